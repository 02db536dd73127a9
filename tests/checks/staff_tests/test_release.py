"""`verify` and `build` on an assignment that has staff tests and nothing else."""

import subprocess
import sys
import zipfile

from tests.support import autograder, write_tree

SOLUTION = """
    class Die:
        def __init__(self, sides):
            self.sides = sides

        def mean(self):
            return (self.sides + 1) / 2
"""
STUB = """
    class Die:
        def __init__(self, sides):
            pass

        def mean(self):
            pass
"""
WEAK = """
    from hw import Die
    @weight(1)
    def test_exists(): Die(6).mean()
    @weight(2)
    def test_positive(): assert Die(6).mean() > 0
"""
STRONG = """
    from hw import Die
    @weight(3)
    def test_secret_mean(): assert Die(6).mean() == 3.5
"""


def test_verify_finds_weak_tests(make_course):
    course = make_course(SOLUTION, WEAK)
    write_tree(course.folder, {"hw.py": STUB})
    run = autograder("verify", course.folder)
    assert run.returncode == 1
    assert "The stub earns 1 of 1 for test_hw.py::test_exists" in run.stdout
    assert "With this change, Die would still earn full marks" in run.stdout


def test_strong_tests_are_verified_and_built(make_course, tmp_path):
    course = make_course(SOLUTION, STRONG)
    write_tree(course.folder, {"hw.py": STUB})
    run = autograder("verify", course.folder)
    assert run.returncode == 0 and "1 staff test," in run.stdout, run.stdout

    assert "worth 3 points" in autograder("build", course.folder, "--out", tmp_path).stdout
    with zipfile.ZipFile(tmp_path / "hw-autograder.zip") as grader:
        pins = grader.read("requirements.txt").decode()
    assert "pytest==" in pins and "gradescope-utils==" in pins
    with zipfile.ZipFile(tmp_path / "hw-handout.zip") as handout:
        assert not any(b"secret_mean" in handout.read(name) for name in handout.namelist())
        handout.extractall(tmp_path / "handout")
    check = subprocess.run(
        [sys.executable, "check.py"], cwd=tmp_path / "handout", capture_output=True, text=True
    )
    assert "1 hidden check" in check.stdout, check.stdout + check.stderr
    assert "staff tests" not in check.stdout
