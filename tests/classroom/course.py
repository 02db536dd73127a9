"""A small assignment, model-written answers to it, and ways to read a run's outputs."""

import csv
import json
import re
import zipfile

from autograder.classroom.download import open_download
from autograder.classroom.layouts import find_class
from tests.support import autograder, write_tree

ASSIGNMENT = """\
title: Coins
submission: coins.py
limits: {cpu_seconds: 0.3}
exercises:
  mean:
    points: 4
    examples: [{args: [4, 0.5], expect: 2.0}]
  variance:
    points: 6
    examples: [{args: [4, 0.25], expect: 0.75}]
"""
HIDDEN = """\
seed: coins
exercises:
  mean:
    cases: [{args: [73119, 0.375]}, {args: [3, 0.1]}]
  variance:
    cases: [{args: [73119, 0.375]}, {args: [3, 0.1]}]
"""
MISTAKES = """\
from autograder import mistake


@mistake("variance", hint="That is one toss.")
def single_toss(n, p):
    return p * (1 - p)
"""


def solution(mean="n * p", variance="n * p * (1 - p)", top=""):
    function = "\ndef {}(n, p):\n    return {}\n".format
    return "\n".join([top + function("mean", mean), function("variance", variance)])


RIGHT = solution()  # 10 points
ONE_TOSS = solution(variance="p * (1 - p)")  # 4 points, and a named mistake
ODD_MEAN = solution(mean="n + 7 * p")  # 6 points, and no diagnosis


def write_course(root, *, policies=""):
    write_tree(
        root,
        {
            "assignments/coins/assignment.yaml": ASSIGNMENT + policies,
            "assignments/coins/README.md": "# Coins\n",
            "assignments/coins/coins.py": solution("None", "None"),
            "reference/coins/coins.py": RIGHT,
            "reference/coins/hidden.yaml": HIDDEN,
            "reference/coins/mistakes.py": MISTAKES,
        },
    )
    return root / "assignments/coins"


def grade_class(assignment, download, out, *args, status=0, jobs=1):
    run = autograder("grade-class", assignment, download, "--out", out, "--jobs", jobs, *args)
    assert run.returncode == status, run.stdout + run.stderr
    assert "Traceback" not in run.stderr
    return run


def read_csv(path, **options):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, **options))


def rows(out):
    table = read_csv(out / "grades.csv")
    by_student = {row["student"]: row for row in table}
    assert len(by_student) == len(table)
    return by_student


def scores(out):
    return {student: (row["score"], row["status"]) for student, row in rows(out).items()}


def overview(out):
    page = (out / "report.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'class="overview">(.*?)</script>', page)[1])


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def class_in(path, **options):
    with open_download(path, **options) as download:
        return find_class(download, wanted=["coins.py"], layout=None)


def export_entry(number, *people, time="2026-03-01 12:00:00.143363000 Z", score=10.0):
    submitters = "".join(
        f"\n  - :name: {name}\n    :sid: {sid}\n    :email: {email}" for name, sid, email in people
    )
    return f"""\
submission_{number}:
  :submitters:{submitters or " []"}
  :created_at: {time}
  :score: {score}
  :status: processed
  :results:
    score: {score}
    tests:
    - name: The mean
      score: 4.0
      tags:
      - mean
      output: |
        ...
    - name: variance
      score: {score - 4}
      tags:
    extra_data:
  :history:
  - :submitters: []
    :created_at: 2026-04-01 04:00:00.000000000 Z
    :score: 1.0
    :results: {{score: 1.0, tests: []}}
    :id: 1
"""
