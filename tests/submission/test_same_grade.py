"""Each way of sending the same work, through the real command line."""

import pytest

from tests.submission.uploads import (
    DOUBLE,
    SAME_AS_CLEAN,
    SQUARE,
    STUB,
    WORK,
    WRONG,
    notebook,
    upload_folder,
)
from tests.support import graded, scores, write_tree

ASSIGNMENT = """
title: Two functions
submission: work.py
exercises:
  double:
    points: 1
    examples: [{args: [2], expect: 4}]
    generate: {x: {int: [-50, 50]}}
  square:
    points: 2
    examples: [{args: [3], expect: 9}]
    generate: {x: {int: [-50, 50]}}
    ban: [math.pow]
"""


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    files = {
        "assignments/work/assignment.yaml": ASSIGNMENT,
        "assignments/work/work.py": STUB,
        "reference/work/work.py": WORK,
    }
    return write_tree(tmp_path_factory.mktemp("course"), files) / "assignments/work"


@pytest.fixture
def grade(assignment, tmp_path):
    return lambda files: graded(assignment, upload_folder(tmp_path / "upload", files), tmp_path)


@pytest.mark.parametrize("kind", SAME_AS_CLEAN)
def test_full_marks_however_the_work_is_sent(grade, kind):
    results = grade(SAME_AS_CLEAN[kind])
    assert scores(results) == {"double": 1, "square": 2}, results["printed"]


BANNED = "import math\ndef square(x):\n    return math.pow(x, 2)\n"


@pytest.mark.parametrize(
    ("files", "double", "square", "said"),
    [
        ({"work.py": WORK}, 1, 2, ""),
        ({"work.py": STUB}, 0, 0, ""),
        ({"work.py": WRONG, "work (1).py": WORK}, 0, 2, "not work (1).py"),
        ({"work-1.py": WRONG, "work-2.py": WORK}, 0, 0, "work-1.py, work-2.py"),
        ({"work.py": STUB + SQUARE, "work (1).py": WORK}, 0, 2, "not work (1).py"),
        ({"work.py": f"import math\n{STUB}", "work.ipynb": '{"cells": ['}, 0, 0, "damaged"),
        ({"hw.ipynb": notebook(WRONG), "hw.py": f"# In[1]:\n{WORK}"}, 0, 0, "hw.ipynb, hw.py"),
        ({"hw.py": WORK, "try.py": "import hw\ndouble = hw.double(2)"}, 0, 0, "hw.py, try.py"),
        ({"hw.ipynb": notebook(WORK, WRONG), "hw.py": f"# In[1]:\n{WORK}"}, 0, 0, "Several"),
        ({}, 0, 0, "empty"),
        ({"work.py": WORK.replace("2 * x", "(2 * x")}, 0, 2, "line 3"),
        ({"work.py": WORK.replace('Twice x."""', "Twice x.")}, 0, 2, "line 2"),
        ({"work.py": WORK.replace("    return 2", "return 2")}, 0, 2, "line 3"),
        ({"work.py": WORK.replace("2 * x", "2 * x\0")}, 0, 2, "line 3"),
        ({"work.py": WORK.replace("2 * x", "x+" * 200_000 + "x")}, 0, 2, "too long"),
        ({"work.ipynb": notebook(SQUARE, DOUBLE.replace("2 * x", "2 *"))}, 0, 2, "cell 2"),
        ({"work.py": DOUBLE + BANNED}, 1, 0, "line 6"),
        ({"work.ipynb": notebook(DOUBLE, BANNED)}, 1, 0, "cell 2"),
        ({"work.ipynb": notebook(BANNED, WORK)}, 1, 2, ""),
    ],
)
def test_a_fault_costs_its_own_exercise_and_is_named(grade, files, double, square, said):
    results = grade(files)
    assert scores(results) == {"double": double, "square": square}
    assert said in results["printed"]
