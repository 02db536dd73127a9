import pytest

from tests.classroom.course import write_course


@pytest.fixture(scope="session")
def assignment(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))
