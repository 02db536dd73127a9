"""The examples in the manuals, run as a reader would run them."""

import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests import small_set
from tests.classroom.course import read_csv, rows, write_zip
from tests.gradescope.container import quick_image, submit
from tests.support import ROOT, autograder, graded, scores, write_tree

BLOCK = re.compile(r"(?P<before>[^\n]*)\n\n```(?P<language>\w*)\n(?P<text>.*?)^```$", re.S | re.M)


def blocks(page):
    return list(BLOCK.finditer((ROOT / "docs" / page).read_text(encoding="utf-8")))


def shell(command, folder, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env={**os.environ, "PATH": path, **environment},
        capture_output=True,
        encoding="utf-8",
    )


def succeed(commands, folder, **environment):
    run = shell(f"set -e\n{commands}", folder, **environment)
    assert run.returncode == 0, commands + run.stdout + run.stderr
    return run.stdout


def run_console(text, folder):
    """Each command must print the lines that are shown after it, and more if it likes."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
        run = shell(command, folder)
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


def test_the_readme(tmp_path):
    grading, testing, feedback, yaml = (each["text"] for each in blocks("../README.md"))
    assert testing.strip() in (ROOT / ".ci/run").read_text(encoding="utf-8")
    printed = succeed(grading.removeprefix("./setup.sh && .venv/bin/"), ROOT)
    assert set(feedback.splitlines()) <= set(printed.splitlines())
    files = {"assignments/m/assignment.yaml": yaml, "reference/m/multinomial.py": SOLUTION}
    write_tree(tmp_path, files)
    assert "Score: 4 / 4" in succeed("autograder grade assignments/m reference/m", tmp_path)


def test_every_link_leads_to_a_file():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)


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
        "This is a known near miss, which earns partial credit.",
        "negative counts (hidden): failed",
        "doubles when n doubles (hidden): failed",
    ):
        assert line in results["printed"]


STUDENTS_QUESTIONS = """\
  chance_of_three_sixes: {ask: How likely, practice: true, digits: 3}
  one_roll: {ask: Which, practice: true, choices: {a: x, b: y}}
  true_statements: {ask: Which, practice: true, several: true, choices: {a: x, b: y, c: z}}
"""
THEIR_ANSWERS = "chance_of_three_sixes, one_roll, true_statements = 0.00463, 'b', ['c', 'a']\n"


def test_the_students_guide(tmp_path):
    commands, answers = (each["text"] for each in blocks("students.md"))
    solution = {"reference/averages/averages.py": small_set.SOLUTION + THEIR_ANSWERS}
    dist = small_set.built(tmp_path, STUDENTS_QUESTIONS, solution)
    handout = small_set.unzipped(dist, "handout", tmp_path / "handout")
    write_tree(handout, {"averages.py": small_set.SOLUTION + answers})
    # pip only confirms that what is installed meets requirements.txt.
    assert "7 of 7 public" in succeed(commands, handout, PIP_NO_INDEX="1", PIP_DRY_RUN="1")

    page = (ROOT / "docs/students.md").read_text(encoding="utf-8")
    printed = {
        "python check.py": "7 of 7 public",
        "python check.py NAME ...": "2 of 2 public",
        "python check.py --hint NAME": "Halve it.",
        "python check.py --solution NAME": "1 / 2 = 0.5",
        "pytest": "7 passed",
        "pytest -k NAME": "1 passed",
    }
    assert set(re.findall(r"`((?:python|pytest)\b.*?)`", page)) == set(printed)
    for command, words in printed.items():
        assert words in succeed(command.replace("NAME", "warm_up").replace("...", "mean"), handout)


def test_the_gradescope_guide(tmp_path):
    commands, policies = (each["text"] for each in blocks("gradescope.md"))
    small_set.write_course(tmp_path, policies)
    assert "worth 10 points" in succeed(commands.replace("NAME", "averages"), tmp_path)
    image = quick_image(tmp_path / "dist", tmp_path / "image")
    metadata = {
        "assignment": {"due_date": "2026-03-01T12:00:00-08:00"},
        "created_at": "2026-03-02T12:10:00-08:00",  # within the grace of the first late day
    }
    results = submit(image, small_set.SOLUTION, metadata)
    assert results["score"] == 9
    assert "1 of the 5 allowed in any 24 hours" in results["output"]
    shown = {test["tags"][0]: test["visibility"] for test in results["tests"] if "score" in test}
    assert shown["mean"] == "after_due_date"


def test_the_tas_guide(tmp_path):
    plain, roster, adjustments, gradebook = (each["text"] for each in blocks("tas.md"))
    small_set.write_course(tmp_path)
    work = {
        "01student_11_91_averages.py": small_set.SOLUTION,
        "02student_12_92_averages.py": small_set.MEAN,
    }
    write_zip(tmp_path / "submissions.zip", work)
    sheets = {
        "roster.csv": roster.replace("Team A", "") + "Student 03,00789,s03@example.edu,\n",
        "adjustments.csv": adjustments,
        "export.csv": """\
            Student,ID,SIS User ID,SIS Login ID,Section,Averages (7)
            Points Possible,,,,,10
            "01, Student",11,00123,s01,A,
            "02, Student",12,00456,s02,A,
            "03, Student",13,00789,s03,A,
        """,
    }
    write_tree(tmp_path, sheets)
    succeed(plain.replace("multinomial", "averages"), tmp_path)
    assert [row["score"] for row in rows(tmp_path / "graded").values()] == ["10", "4"]
    options = " --roster roster.csv --adjustments adjustments.csv"
    succeed(gradebook.replace("multinomial", "averages").strip() + options, tmp_path)
    upload = read_csv(tmp_path / "graded/canvas-upload.csv")
    assert [row["Averages (7)"] for row in upload[1:]] == ["18", "5.5", "EX"]


DICE = """
    from fractions import Fraction

    class NotADie(Exception):
        pass

    class Die:
        def __init__(self, sides):
            if sides < 1:
                raise NotADie
            self.sides = sides

        def mean(self):
            return Fraction(self.sides + 1, 2)
"""


def test_the_staff_tests_guide(tmp_path):
    examples = [each["text"] for each in blocks("staff-tests.md")]
    files = {text.split()[1]: text for text in examples}  # each names itself in its first line
    lenient = DICE.replace("sides < 1", "sides < 0")
    write_tree(tmp_path, files | {"reference/dice/dice.py": DICE, "work/dice.py": lenient})
    results = graded(tmp_path / "assignments/dice", tmp_path / "work", tmp_path)
    assert [(test["name"], test["score"], test["visibility"]) for test in results["tests"]] == [
        ("The mean of a fair die", 2, "visible"),
        ("A die needs sides", 0, "after_due_date"),
    ]


def score_of(work, yaml, solution, folder):
    files = {
        "assignments/work/assignment.yaml": f"title: T\nsubmission: work.py\n{yaml}",
        "reference/work/work.py": solution,
        "sent/work.py": work,
    }
    write_tree(folder, files)
    return graded(folder / "assignments/work", folder / "sent", folder)["score"]


def test_the_plots_guide(tmp_path):
    [exercise] = (each["text"] for each in blocks("plots.md"))
    solution = (ROOT / "reference/moments/moments.py").read_text(encoding="utf-8")
    unlabelled = solution + "\nimport matplotlib.axes\nmatplotlib.axes.Axes.legend = print\n"
    assert score_of(solution, f"exercises:\n{exercise}", solution, tmp_path) == 3
    assert score_of(unlabelled, f"exercises:\n{exercise}", solution, tmp_path) == 0


def test_the_submissions_guide(tmp_path):
    [bans] = (each["text"] for each in blocks("submissions.md"))
    yaml = bans + "    examples: [{args: [[2, 1], [0.5, 0.5]]}]\n"
    with_comb = SOLUTION.replace("math.factorial(sum(counts)) //", "math.comb(3, 1) * 2 //")
    assert score_of(SOLUTION, yaml, SOLUTION, tmp_path) == 4
    assert score_of(with_comb, yaml, SOLUTION, tmp_path) == 0
