import pytest

from tests.gradescope.container import quick_image, submit
from tests.small_set import MEAN, SOLUTION, built
from tests.support import scores

POLICIES = """\
policies:
  late: {percent_per_day: 10}
  quota: {submissions: 2, per_hours: 24}
  leaderboard: true
"""
TEST_KEYS = "name score max_score status output number tags visibility extra_data".split()


def at(day, hour=12):
    return f"2026-03-{day:02}T{hour:02}:00:00.000000-08:00"


def metadata(created, *, previous=(), **fields):
    return {
        "created_at": created,
        "assignment": {"due_date": at(10), "late_due_date": None, "total_points": "10.0"},
        "users": [{"id": 1, "name": "Student 01", "sid": ""}],
        "previous_submissions": list(previous),
        **fields,
    }


def stored(time, results):
    """As Gradescope hands an attempt back: the score as text, and absent keys as null."""
    tests = [dict.fromkeys(TEST_KEYS) | test for test in results["tests"]]
    kept = {"visibility": None, **results, "tests": tests}
    del kept["stdout"]
    return {"submission_time": time, "score": str(results["score"]), "results": kept}


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    return quick_image(built(folder, POLICIES), folder / "image")


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({}, 8),
        ({"users": []}, 8),
        ({"users": None, "previous_submissions": None}, 8),
        ({"users": [{"assignment": {"due_date": at(11)}}]}, 9),
        ({"users": [{"assignment": {"due_date": at(9)}}]}, 7),
        ({"users": [{"assignment": None}, {"assignment": {"due_date": at(12)}}]}, 10),
        ({"created_at": "2026-03-10T20:00:00.000000000Z"}, 10),
        ({"assignment": {"due_date": None}}, 10),
    ],
)
def test_lateness_goes_by_each_students_own_due_date(image, fields, score):
    results = submit(image, SOLUTION, metadata(at(12), **fields))
    assert results["score"] == score
    assert ("late" in results["output"]) == (score < 10)
    assert results["leaderboard"][0]["value"] == pytest.approx(0.8 * score)  # 2 are withheld


@pytest.mark.parametrize("given", [None, [], {}, metadata("2026-03-12T12:00:00")])
def test_unreadable_metadata_is_a_grader_error_that_costs_no_points(image, given):
    results = submit(image, SOLUTION, given, status=2)
    assert results["score"] == 10 and results["extra_data"]["grader_error"]
    assert "The late policy was not applied" in results["stdout"]


@pytest.mark.parametrize("only_latest_has_results", [False, True])
def test_the_quota_counts_graded_attempts_only(image, only_latest_has_results):
    previous = []

    def attempt(time, code, *, status=0, **fields):
        results = submit(image, code, metadata(time, previous=previous, **fields), status=status)
        if only_latest_has_results and previous:
            del previous[0]["results"]
        previous.insert(0, stored(time, results))
        return results

    assert attempt(at(1, 8), SOLUTION, status=2, users="odd")["extra_data"]["grader_error"]
    assert "submission 1 of the 2" in attempt(at(1, 9), "")["output"]
    last = attempt(at(1, 10), MEAN)
    for hour in (11, 12):
        over = attempt(at(1, hour), SOLUTION)
        assert (over["score"], over["tests"]) == (4, last["tests"])
        assert over["output"].count("NOT graded") == 1 and "2026-03-02 09:00" in over["output"]
    assert attempt(at(2, 9), SOLUTION)["score"] == 10
    # A regrade of an early attempt is not refused because of later ones.
    assert submit(image, SOLUTION, metadata(at(1, 10), previous=previous))["score"] == 10


def test_attempts_that_gradescope_marks_as_errors_do_not_count(image):
    failed = [{"submission_time": at(1, hour), "autograder_error": True} for hour in (1, 2)]
    assert submit(image, SOLUTION, metadata(at(1), previous=failed))["score"] == 10


@pytest.mark.parametrize(("score", "kept"), [("6.5", 6.5), (6.5, 6.5), (None, 0)])
def test_over_quota_with_no_stored_results_keeps_the_score(image, score, kept):
    previous = [{"submission_time": at(1, hour), "score": score, "results": {}} for hour in (1, 2)]
    results = submit(image, SOLUTION, metadata(at(1), previous=previous))
    assert results["score"] == kept and "NOT graded" in results["output"]
    assert set(scores(results)) == {"mean", "spread", "warm_up", "secret_number"}


def test_a_withheld_score_leaves_the_public_checks_visible(tmp_path):
    dist = built(tmp_path, "policies: {visibility: after_due_date, leaderboard: true}\n")
    image = quick_image(dist, tmp_path / "image")
    right = submit(image, SOLUTION)
    wrong = submit(image, SOLUTION + "def mean(values):\n    return 3\n")
    assert (right["score"], wrong["score"], right["leaderboard"]) == (10, 6, [])
    shown = [[t for t in each["tests"] if t["visibility"] == "visible"] for each in (right, wrong)]
    assert shown[0] == shown[1] and "examples: passed" in shown[0][0]["output"]
