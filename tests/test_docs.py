"""The examples in the manuals, run as a reader would run them."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support import ROOT, autograder, graded, scores, write_tree

BLOCK = re.compile(r"(?P<before>[^\n]*)\n\n```(?P<language>\w*)\n(?P<text>.*?)^```$", re.S | re.M)


def blocks(page):
    return list(BLOCK.finditer((ROOT / "docs" / page).read_text(encoding="utf-8")))


def run_console(text, folder):
    """Each command must print the lines that are shown after it, and more if it likes."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
        run = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env={**os.environ, "PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        assert run.returncode == ("not ready" in shown), command + run.stdout + run.stderr
        for line in shown.splitlines():
            assert line in run.stdout, command + run.stdout


def edit_file(instruction, text, folder):
    action, name = re.fullmatch(r"(Save as|Add to|Change) `(.*)`:", instruction).groups()
    if action != "Save as":
        present = (folder / name).read_text(encoding="utf-8")
        if action == "Add to":
            text = present + text
        else:
            old, new = (line[1:] for line in text.splitlines())
            assert present.count(old) == 1
            text = present.replace(old, new)
    write_tree(folder, {name: text})


def test_the_instructors_guide_from_top_to_bottom(tmp_path):
    for block in blocks("instructors.md"):
        if block["language"] == "console":
            run_console(block["text"], tmp_path)
        else:
            edit_file(block["before"], block["text"], tmp_path)
    built = {path.name for path in (tmp_path / "dist").iterdir()}
    assert built == {"odds-autograder.zip", "odds-handout.zip"}
    written = (tmp_path / "assignments/odds/assignment.yaml").read_text(encoding="utf-8")
    assert len(written.splitlines()) + 1 <= 25  # with the seed


SOLUTION = """
    import math
    import numpy as np

    def multinomial_coefficient(counts):
        return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))

    def count_probability(counts, probs):
        return multinomial_coefficient(counts) * math.prod(p**c for c, p in zip(counts, probs))

    def log_coefficient(counts):
        if min(counts) < 0:
            raise ValueError
        return math.lgamma(sum(counts) + 1) - sum(math.lgamma(c + 1) for c in counts)

    def count_mean(n, probs):
        return [n * p for p in probs]

    def sample_counts(n, probs, size, rng):
        return rng.multinomial(n, np.array(probs) / sum(probs), size)

    missing_mass = 0.2
    one_roll = "b"
"""
WRONG = """
    def count_probability(counts, probs):
        return math.prod(p**c for c, p in zip(counts, probs))

    def log_coefficient(counts):
        return math.lgamma(sum(map(abs, counts)) + 1) - sum(math.lgamma(abs(c) + 1) for c in counts)

    def count_mean(n, probs):
        return [p + n for p in probs]

    def sample_counts(n, probs, size, rng):
        return rng.multinomial(n, [1 / len(probs)] * len(probs), size)

    one_roll = "a"
"""
# The lines that the reference's fragments leave out.
AROUND_GROUPS = """\
  log_coefficient:
    points: 1
    generate: {k: {int: [2, 6]}, counts: {counts: {length: k, total: [0, 100]}}}
"""
AROUND_PROPERTY = """\
  count_mean:
    points: 1
    generate: {n: {int: [1, 50]}, probs: {simplex: {length: [2, 6]}}}
    properties: [{python: scales_with_n}]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """One assignment that is put together from every example in yaml.md."""
    examples = [each["text"] for each in blocks("yaml.md") if each["language"]]
    complete, groups, python_property, sampler, questions, mistakes = examples
    yaml = complete + AROUND_GROUPS + groups + AROUND_PROPERTY + sampler + questions
    files = {
        "assignments/counts/assignment.yaml": yaml,
        "reference/counts/multinomial.py": SOLUTION,
        "reference/counts/checks.py": "import numpy as np\n" + python_property,
        "reference/counts/mistakes.py": mistakes,
        "wrong/multinomial.py": textwrap.dedent(SOLUTION + WRONG),
    }
    return write_tree(tmp_path_factory.mktemp("course"), files)


def test_the_references_examples_pass_right_work(course):
    run = autograder("grade", "assignments/counts", "reference/counts/multinomial.py", cwd=course)
    assert "Score: 11 / 11" in run.stdout, run.stdout + run.stderr


def test_the_references_examples_fail_wrong_work(course):
    results = graded(course / "assignments/counts", course / "wrong", course)
    earned = scores(results)
    assert (earned["sample_counts"], earned["one_roll"]) == (0, 0)
    assert earned["count_probability"] == 1  # the mistake's credit
    for line in (
        "Hint: This is one ordering. How many share these counts?",
        "negative counts (hidden): failed",
        "doubles when n doubles (hidden): failed",
    ):
        assert line in results["printed"]
