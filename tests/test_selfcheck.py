"""The handout, as a student runs it: through check.py and through pytest."""

import json
import os
import re
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.small_set import ANSWERS, MEAN, SOLUTION, SPREAD, built, unzipped
from tests.support import autograder, graded, write_tree

HALF_RIGHT = "def mean(values):\n    return values[1]\n" + SPREAD + ANSWERS
LIKE_WINDOWS = """
import os as _os, signal as _signal, select as _select, sys as _sys
for _name in ("resource", "fcntl", "pwd", "grp", "termios", "pty"):
    _sys.modules[_name] = None
for _module, _names in {
    _os: "fork forkpty setsid killpg getuid geteuid posix_spawn memfd_create sysconf getpgid",
    _signal: "SIGKILL SIGALRM SIGUSR1 alarm setitimer",
    _select: "poll epoll",
}.items():
    for _name in _names.split():
        vars(_module).pop(_name, None)
import subprocess as _subprocess
_subprocess.Popen.kill = lambda self: self.send_signal(9)  # as on Windows, needing no SIGKILL
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A Python that has what requirements.txt names, but not this project."""
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/*/site-packages"))
    wanted = "numpy msgspec pytest _pytest py pluggy iniconfig packaging pygments"
    wanted += " exceptiongroup tomli typing_extensions"
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if re.split("[-.]", path.name)[0] in wanted.split():
            (packages / path.name).symlink_to(path)
    return folder / "bin/python"


@pytest.fixture
def handout(dist, tmp_path):
    return unzipped(dist, "handout", tmp_path / "my w\u00f6rk")


@pytest.fixture
def run(python, tmp_path):
    def run(*arguments, cwd=tmp_path, **environment):
        done = subprocess.run(
            [python, *arguments],
            cwd=cwd,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        return done.returncode, done.stdout

    return run


def test_passing_is_never_called_a_grade(handout, run):
    write_tree(handout, {"averages.py": SOLUTION, "argparse.py": "raise SystemExit('mine')"})
    for command, tally in ([handout / "check.py"], "4 of 4"), (["-m", "pytest"], "4 passed"):
        status, output = run(*command)
        assert status == 0 and tally in output, output
        assert "not your grade: Gradescope also runs 3 hidden checks" in output


def test_own_tests_do_not_let_own_modules_replace_pythons(handout, run):
    mine = {"test_mine.py": "def test_it(): pass", "random.py": "", "numbers.py": ""}
    write_tree(handout, {"averages.py": SOLUTION, **mine})
    status, output = run("-m", "pytest", handout)
    assert status == 0 and "5 passed" in output, output


def test_the_words_are_those_of_gradescope(dist, handout, run, tmp_path):
    write_tree(handout, {"averages.py": HALF_RIGHT})
    course = dist.parent / "assignments/averages"
    online = graded(course, handout, tmp_path)["tests"][0]["output"]
    public_part = online.partition("\nmore cases")[0].split("\n")
    assert "  returned: 2" in public_part

    status, output = run(handout / "check.py")
    assert status == 1 and all(line in output for line in public_part)
    assert autograder("check", course, handout).stdout == output
    status, output = run("-m", "pytest", handout, cwd="/")
    assert status == 1 and all(line in output for line in public_part)
    assert "1 failed, 3 passed" in output


def test_a_graded_answer_cannot_be_found_by_trying(handout, run):
    outputs = set()
    for guess in ("97531.25", "12345.25"):
        write_tree(handout, {"averages.py": f"secret_number = {guess}\n"})
        status, output = run(handout / "check.py", "secret_number")
        outputs.add((status, output.replace(guess, "GUESS")))
    assert len(outputs) == 1


def test_some_exercises_can_be_chosen(handout, run):
    write_tree(handout, {"averages.py": HALF_RIGHT})
    status, output = run(handout / "check.py", "spread", "warm_up")
    assert status == 0 and "mean" not in output
    for choice in (["-k", "spread"], ["check.py::spread[examples]"]):
        status, output = run("-m", "pytest", *choice, cwd=handout)
        assert status == 0 and "1 passed" in output
    status, output = run(handout / "check.py", "meen")
    assert status == 2 and "Choose from: mean, spread" in output


def test_collecting_runs_no_student_code(handout, run, tmp_path):
    write_tree(handout, {"averages.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n"})
    status, output = run("-m", "pytest", "--collect-only", "-q", cwd=handout)
    assert status == 0 and "check.py::mean[examples]" in output
    assert not (tmp_path / "ran").exists()


def test_help_is_given_for_practice_questions_only(handout, run):
    assert run(handout / "check.py", "--hint", "warm_up") == (
        0,
        "What is half of 1?\nHint: Halve it.\n",
    )
    assert "Solution: 1 / 2 = 0.5" in run(handout / "check.py", "--solution", "warm_up")[1]
    status, output = run(handout / "check.py", "--solution", "secret_number")
    assert status == 2 and "Only practice questions" in output


def test_a_notebook_beside_the_untouched_stub_is_found(handout, run):
    cells = [{"cell_type": "code", "source": code} for code in (MEAN, SPREAD, ANSWERS)]
    write_tree(handout, {"Untitled.ipynb": json.dumps({"nbformat": 4, "cells": cells})})
    status, output = run(handout / "check.py")
    assert status == 0 and "Untitled.ipynb" in output


def test_it_needs_no_fork_or_unix_module(handout, run):
    checks = "import os, sys\nassert not hasattr(os, 'fork') and sys.modules['fcntl'] is None\n"
    write_tree(handout, {"averages.py": checks + HALF_RIGHT + "warm_up = '\U0001f3b2'\n"})
    # Both processes import the package first, so there the change reaches both.
    package = handout / "_selfcheck/autograder/__init__.py"
    package.write_bytes(LIKE_WINDOWS.encode() + package.read_bytes())
    status, output = run(handout / "check.py", PYTHONIOENCODING="cp1252")
    assert status == 1 and "returned: 2" in output and "2 of 4 public checks passed" in output
    assert "AssertionError" not in output
    assert "2 failed, 2 passed" in run("-m", "pytest", cwd=handout)[1]


def test_a_missing_package_gets_a_plain_message(handout, run, tmp_path):
    status, output = run("-S", handout / "check.py")
    assert status == 2 and "pip install -r requirements.txt" in output
    needy = unzipped(built(tmp_path, "requires: [scipy]\n"), "handout", tmp_path / "needy")
    for command in ([needy / "check.py"], ["-m", "pytest", needy]):
        status, output = run(*command)
        assert status == 2 and "pip install scipy" in output and "Traceback" not in output
