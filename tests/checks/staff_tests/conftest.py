import textwrap

import pytest

from tests.support import autograder, graded, write_tree

HEADER = """\
import unittest
import pytest
from gradescope_utils.autograder_utils.decorators import *
"""


class Course:
    """An assignment whose submission is hw.py, and whose tests have the usual imports."""

    def __init__(self, root, solution, tests, settings="", files=None):
        self.root, self.folder, self.reference = (
            root,
            root / "assignments/hw",
            root / "reference/hw",
        )
        write_tree(self.folder, {"assignment.yaml": f"title: T\nsubmission: hw.py\n{settings}"})
        tests = HEADER + textwrap.dedent(tests)
        write_tree(self.reference, {"hw.py": solution, "test_hw.py": tests, **(files or {})})

    def upload(self, code):
        return write_tree(self.root / "upload", {"hw.py": code})

    def results(self, code, **options):
        return graded(self.folder, self.upload(code), self.root, **options)

    def tests(self, code, **options):
        """The entries of results.json, by the name of the test's function."""
        entries = self.results(code, **options)["tests"]
        return {entry["tags"][0].rpartition("::")[2]: entry for entry in entries}

    def scores(self, code, **options):
        return {name: entry["score"] for name, entry in self.tests(code, **options).items()}

    def complaint(self, code=""):
        run = autograder("grade", self.folder, self.upload(code))
        assert run.returncode == 2, run.stdout
        return run.stderr


@pytest.fixture
def make_course(tmp_path):
    return lambda *args, **kwargs: Course(tmp_path, *args, **kwargs)
