import json

import pytest

from autograder.report.gradescope import results_json
from autograder.results import (
    CheckResult,
    ExerciseResult,
    LeaderboardEntry,
    Result,
    Status,
    Verdict,
)

EXAMPLES = CheckResult("examples", Verdict.PASSED)
RIGHT = CheckResult("typical inputs", Verdict.PASSED, hidden=True)
WRONG = CheckResult("typical inputs", Verdict.WRONG, hidden=True, detail="mean([31337])")


def rendered(*exercises, **fields):
    data = results_json(Result("Title", exercises, **fields))
    assert len(data) < 1_000_000
    return json.loads(data.decode(), parse_constant=pytest.fail)


def visible(document):
    tests = [test for test in document["tests"] if test["visibility"] == "visible"]
    return tests, document["output"], document["extra_data"], document["leaderboard"]


def test_an_entry_has_its_name_score_and_mistake_but_no_hidden_input():
    document = rendered(
        ExerciseResult("mean", 1, 4, (EXAMPLES, WRONG), mistake="no_division", hint="Divide."),
        ExerciseResult("test_sum", 2, 2, (RIGHT,), kind="test", tags=("sums",), number="1.10"),
        staff_notes=("for staff",),
        penalty=0.5,
    )
    mean, staff_test = document["tests"]
    assert document["score"] == 2.5
    assert (mean["tags"], mean["score"], mean["max_score"]) == (["mean"], 1, 4)
    assert (mean["status"], mean["extra_data"]) == ("failed", {"mistake": "no_division"})
    assert (staff_test["tags"], staff_test["number"]) == (["test_sum", "sums"], "1.10")
    assert "31337" not in str(document) and "for staff" not in str(document)


@pytest.mark.parametrize("visibility", ["after_due_date", "after_published", "hidden"])
@pytest.mark.parametrize(("kind", "public"), [("function", (EXAMPLES,)), ("question", ())])
def test_right_and_wrong_look_the_same_while_the_score_is_withheld(visibility, kind, public):
    common = {"kind": kind, "visibility": visibility, "receipt": "Answer recorded."}
    right = rendered(ExerciseResult("mean", 4, 4, (*public, RIGHT), **common))
    wrong = rendered(
        ExerciseResult("mean", 1, 4, (*public, WRONG), mistake="m", hint="Divide.", **common)
    )
    assert visible(right) == visible(wrong)
    scored, shown = right["tests"]
    assert (scored["visibility"], scored["score"]) == (visibility, 4)
    assert not {"score", "status"} & set(shown) and "Answer recorded." in shown["output"]


def test_a_withheld_staff_test_does_not_show_its_name():
    test = ExerciseResult("test_7_gives_13", 1, 1, (RIGHT,), kind="test", visibility="hidden")
    assert "test_7" not in str(visible(rendered(test)))


def test_a_grader_error_is_marked():
    document = rendered(ExerciseResult("mean", 0, 4, ()), status=Status.GRADER_ERROR)
    assert document["output"].startswith("GRADER ERROR") and document["extra_data"]["grader_error"]


@pytest.mark.parametrize("count", [1, 40])
def test_long_and_odd_text_is_made_fit_for_gradescope(count):
    text = "first\0\ud800" + "\U0001f3b2" * 120_000 + "last"
    checks = (CheckResult("examples", Verdict.WRONG, detail=text),)
    document = rendered(
        *(ExerciseResult(f"f{index}", 0, 1, checks, title=text) for index in range(count)),
        notes=(text,),
        leaderboard=(LeaderboardEntry("speed", float("nan")), LeaderboardEntry("name", text)),
    )
    assert len(document["tests"]) == count
    assert [entry["name"] for entry in document["leaderboard"]] == ["name"]
    for output in [document["output"], *(test["output"] for test in document["tests"])]:
        assert len(output) < 100_000 and "\0" not in output
        assert "first" in output and output.endswith("last")
