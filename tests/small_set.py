"""A small assignment for the tests of `build`, of its two zips and of what runs inside them."""

import zipfile

from tests.support import autograder, write_tree

ASSIGNMENT = """\
title: Averages
submission: averages.py
files: [weights.txt]
exercises:
  mean:
    points: 4
    examples: [{args: [[1, 2, 6]], expect: 3.0}]
  spread:
    points: 4
    examples: [{args: [[1, 2, 6]]}]
questions:
  warm_up: {ask: What is half of 1?, practice: true, hint: Halve it., solution: 1 / 2 = 0.5}
  secret_number: {ask: Which number?, points: 2}
"""
HIDDEN = """\
seed: CANARY-seed
exercises:
  mean: {cases: [{args: [[86421.5, 3]]}, {args: [[5, 8]]}]}
  spread: {cases: [{args: [[86421.5, 3]]}, {args: [[5, 9]]}]}
questions:
  secret_number: {solution: CANARY-working, wrong: [{answer: 7, hint: CANARY-hint}]}
"""
MEAN = "def mean(values):\n    return sum(values) / len(values)  # CANARY-code\n"
SPREAD = "def spread(values):\n    return max(values) - min(values)\n"
ANSWERS = "warm_up = 0.5\nsecret_number = 97531.25\n"
SOLUTION = MEAN + SPREAD + ANSWERS
STUB = """\
def mean(values):
    raise NotImplementedError
def spread(values):
    raise NotImplementedError
warm_up = None
secret_number = None
"""
MISTAKES = """\
from autograder import mistake

@mistake("mean", hint="CANARY-advice")
def no_division(values):
    return sum(values)
"""


def write_course(root, more_yaml="", more_files=None):
    files = {
        "assignments/averages/assignment.yaml": ASSIGNMENT + more_yaml,
        "assignments/averages/README.md": "# Averages\n",
        "assignments/averages/averages.py": STUB,
        "assignments/averages/weights.txt": "1 2 3\n",
        "assignments/averages/draft.txt": "CANARY-draft\n",
        "reference/averages/averages.py": SOLUTION,
        "reference/averages/hidden.yaml": HIDDEN,
        "reference/averages/mistakes.py": MISTAKES,
    }
    return write_tree(root, files | (more_files or {})) / "assignments/averages"


def built(root, more_yaml="", more_files=None):
    """The folder that holds both zips."""
    run = autograder("build", write_course(root, more_yaml, more_files), "--out", root / "dist")
    assert run.returncode == 0, run.stderr
    return root / "dist"


def unzipped(dist, kind, folder):
    with zipfile.ZipFile(dist / f"averages-{kind}.zip") as archive:
        archive.extractall(folder)
    return folder
