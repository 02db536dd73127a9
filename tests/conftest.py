import os
import tempfile
from pathlib import Path

import pytest

from tests.homework import make_course


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Compiled keys go to a folder of this run, shared by its parallel workers."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        yield


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    """The folder of the two-exercise assignment in tests/homework.py."""
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def open_folder():
    """Unlike tmp_path, other users can reach it, so file modes alone do not protect it."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)
