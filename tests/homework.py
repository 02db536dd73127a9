"""A small assignment with two independent exercises, and ways to grade variations of it."""

import textwrap

from tests.support import graded, scores, write_tree

YAML = """\
title: Two functions
submission: work.py
limits: {cpu_seconds: 0.6, clock_seconds: 1, memory_mb: 200, files: 50, disk_mb: 4, processes: 4}
load_seconds: 0.6
exercises:
  mean:
    points: 4
    examples:
      - {args: [[1, 2, 6]], expect: 3}
    generate:
      values: {list: {length: [1, 8], of: {float: [-50, 50]}}}
  double:
    points: 6
    examples:
      - {args: [2], expect: 4}
    generate:
      n: {int: [-1000, 1000]}
"""
SECRET_INPUT = "73519.25"
HIDDEN = f"""\
seed: a-private-seed
exercises:
  mean:
    cases:
      - {{args: [[{SECRET_INPUT}, 1]]}}
      - {{args: [[5, 6]]}}
"""
MEAN = "def mean(values):\n    return sum(values) / len(values)\n"
DOUBLE = "def double(n):\n    return 2 * n\n"
STUB = (
    "def mean(values):\n    raise NotImplementedError\n\n\n"
    "def double(n):\n    raise NotImplementedError\n"
)
FULL = {"mean": 4, "double": 6}
ONLY_DOUBLE = {"mean": 0, "double": 6}


def make_course(root, yaml=YAML, solution=MEAN + DOUBLE, hidden=HIDDEN, **reference_files):
    """Returns the assignment's folder. Further reference files are named by keyword, less .py."""
    files = {
        "assignments/work/assignment.yaml": yaml,
        "assignments/work/work.py": STUB,
        "reference/work/work.py": solution,
        **({"reference/work/hidden.yaml": hidden} if hidden else {}),
        **{f"reference/work/{name}.py": text for name, text in reference_files.items()},
    }
    return write_tree(root, files) / "assignments" / "work"


def mean_that(body):
    """A submission whose `mean` has this body, and whose `double` is right."""
    return "def mean(values):\n" + textwrap.indent(textwrap.dedent(body), "    ") + "\n" + DOUBLE


def grade_source(assignment, source, folder, *args, **options):
    write_tree(folder, {"upload/work.py": source})
    results = graded(assignment, folder / "upload", folder, *args, **options)
    return scores(results), results


def feedback(results, exercise):
    return next(test for test in results["tests"] if exercise in test["tags"])
