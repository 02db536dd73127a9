import os
import subprocess
import sys

import pytest

from tests.gradescope.container import quick_image, submit, unpack
from tests.small_set import ANSWERS, MEAN, SOLUTION, SPREAD, built
from tests.support import scores

FULL_MARKS = {"mean": 4, "spread": 4, "warm_up": 0, "secret_number": 2}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("course"))


@pytest.fixture
def image(dist, tmp_path):
    return quick_image(dist, tmp_path / "auto grader")


def run(*command, **environment):
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=280
    )


def test_setup_makes_an_image_that_grades(dist, tmp_path):
    """This one installs the pinned packages, so it needs pip's index."""
    root = unpack(dist, tmp_path / "auto grader")
    setup = run("bash", root / "source/setup.sh", PYTHON=sys.executable)
    assert setup.returncode == 0, setup.stdout + setup.stderr
    assert "the reference earns 10 of 10" in setup.stdout
    assert run(root / "venv/bin/python", "-I", "-c", "import yaml").returncode == 1

    results = submit(root, "import decimal, statistics, numpy.linalg\n" + SOLUTION)
    assert (results["score"], scores(results)) == (10, FULL_MARKS)
    assert results["output"] == "" and "seccomp" in results["stdout"]


def test_setup_fails_loudly_with_no_suitable_python(image):
    setup = run("bash", image / "source/setup.sh", PYTHON="false")
    assert setup.returncode == 1 and "SETUP FAILED: Python 3.10 to 3.13" in setup.stderr


def self_test(root):
    return run(sys.executable, "-m", "autograder.gradescope.selftest", root / "source")


def test_the_self_test_wants_full_marks(image):
    (image / "source/reference/averages.py").write_text(MEAN + ANSWERS, encoding="utf-8")
    failed = self_test(image)
    assert failed.returncode == 1 and "Score: 6 / 10" in failed.stderr


def test_the_self_test_imports_what_is_required_though_the_reference_does_not(tmp_path):
    root = quick_image(built(tmp_path, "requires: [PyYAML, broken-thing]\n"), tmp_path / "image")
    packages = tmp_path / "site-packages"
    (packages / "broken_thing-1.dist-info").mkdir(parents=True)
    (packages / "broken_thing-1.dist-info/RECORD").write_text("thing.py,,\n", encoding="utf-8")
    (packages / "thing.py").write_text("raise ImportError('no libthing')\n", encoding="utf-8")
    command = sys.executable, "-m", "autograder.gradescope.selftest", root / "source"
    failed = run(*command, PYTHONPATH=str(packages))
    assert failed.returncode == 1 and "no libthing" in failed.stderr


def test_a_mistake_is_named_and_a_graded_answer_is_withheld(image):
    results = submit(image, "mean = sum\n" + SPREAD + "secret_number = 7\n")
    assert results["tests"][0]["extra_data"] == {"mistake": "no_division"}
    shown = str([test for test in results["tests"] if test["visibility"] == "visible"])
    assert "answer recorded" in shown and "CANARY-hint" not in shown
    assert "CANARY-working" not in shown and "86421" not in str(results)


def test_an_empty_upload_lists_every_exercise(image):
    results = submit(image, None)
    assert scores(results) == dict.fromkeys(FULL_MARKS, 0) and "empty" in results["output"]
    assert not results["extra_data"]["grader_error"]


def test_student_code_cannot_open_the_graders_files(image):
    private = ["source/answer.key", "results/results.json", "submission_metadata.json"]
    code = f"""
def spread(values):
    for path in {[str(image / name) for name in private]}:
        for mode in "ra":
            try:
                open(path, mode)
            except OSError:
                continue
            return path
    return max(values) - min(values)
"""
    assert scores(submit(image, code, {}))["spread"] == 4
    for name in ("source", "results", "submission", "submission_metadata.json"):
        assert not (image / name).stat().st_mode & 0o077


def test_finished_exercises_keep_their_points_when_time_runs_out(image):
    code = "import time\ndef mean(values):\n    time.sleep(60)\n" + SPREAD + ANSWERS
    assert scores(submit(image, code, TIMEOUT_SECONDS="8")) == FULL_MARKS | {"mean": 0}


@pytest.mark.parametrize("value", ["", "0", "soon", "600.0"])
def test_an_odd_time_limit_does_no_harm(image, value):
    assert submit(image, SOLUTION, TIMEOUT_SECONDS=value)["score"] == 10


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("source/answer.key", "damaged"),
        ("venv/bin/python", "#!/no/such/python\n"),
        ("venv/bin/python", "#!/bin/sh\nexec sleep 60\n"),
    ],
)
def test_a_broken_grader_still_leaves_strict_json(image, path, content):
    (image / path).write_text(content, encoding="utf-8")
    results = submit(image, SOLUTION, status=2, TIMEOUT_SECONDS="2")
    assert results["extra_data"]["grader_error"] and results["output"].startswith("GRADER ERROR")
