"""The staff's tests on one submission, from running them to their results."""

from collections.abc import Callable

from msgspec.structs import replace

from autograder.assignment.key import Key
from autograder.checks.feedback import places
from autograder.checks.staff_tests.messages import Outcome
from autograder.checks.staff_tests.records import SECRET, StaffTest
from autograder.checks.staff_tests.referee import Bench, Referee, earns_all
from autograder.results import CheckResult, ExerciseResult, LeaderboardEntry, Verdict
from autograder.sandbox.session import Session
from autograder.submission.upload import Upload


def run_tests(
    key: Key,
    upload: Upload,
    session: Session,
    deadline: Callable[[], float | None],
    *,
    fail_fast: bool,
    run: bool,
) -> tuple[list[ExerciseResult], tuple[LeaderboardEntry, ...]]:
    """`deadline` gives that of a test which begins now."""
    bench = Bench(session, key.suite, key.trusted, key.submission, list(upload.files), deadline)
    outcomes = Referee(bench).outcomes(key.staff_tests, fail_fast=fail_fast) if run else {}
    leaderboard = tuple(
        LeaderboardEntry(test.column, value, "asc" if test.ascending else "desc")
        for test in key.staff_tests
        if test.name in outcomes and (value := outcomes[test.name].value) is not None
    )
    return _results(key, outcomes, session.upload), leaderboard


def ungraded_tests(key: Key, verdict: Verdict) -> list[ExerciseResult]:
    outcomes = {test.name: Outcome(verdict) for test in key.staff_tests}
    return [replace(each, note="Not graded.") for each in _results(key, outcomes, Upload({}))]


def _results(key: Key, outcomes: dict[str, Outcome], upload: Upload) -> list[ExerciseResult]:
    results = []
    for test in key.staff_tests:
        if not test.column:
            outcome = outcomes.get(test.name, Outcome(Verdict.NOT_RUN))
            results.append(
                _result(test, outcome, _text(outcome, upload, key.suite.limits.output_kb))
            )
    if left := key.suite.left_out:
        results.append(
            ExerciseResult("staff tests", 0.0, 0.0, (), kind="test", hidden_checks_left=left)
        )
    return results


def _result(test: StaffTest, outcome: Outcome, text: str) -> ExerciseResult:
    verdict, score, note = outcome.verdict, 0.0, ""
    if earns_all(test, outcome):
        score = test.points
    elif verdict is Verdict.PASSED:
        verdict, score = Verdict.WRONG, max(0.0, outcome.score or 0.0)
    hidden = test.hidden or verdict is Verdict.GRADER_ERROR
    if test.skipped:
        note = "This test is skipped, and carries no points."
    elif test.turn == SECRET and verdict is not Verdict.PASSED:
        note = test.hide_errors
    elif test.hidden and test.turn != SECRET and verdict is not Verdict.GRADER_ERROR:
        text, note = "", text  # released with the test itself: nothing more secret had run by then
    return ExerciseResult(
        test.name,
        score,
        test.points,
        () if test.skipped else (CheckResult("test", verdict, hidden=hidden, detail=text),),
        kind="test",
        note=note,
        visibility=test.visibility,
        title=test.title,
        number=test.number,
        tags=test.tags,
    )


def _text(outcome: Outcome, upload: Upload, output_kb: int) -> str:
    lines = [*places(upload, list(outcome.frames)), outcome.message]
    if outcome.verdict is Verdict.GRADER_ERROR:
        lines.insert(0, outcome.place)
    room = output_kb * 1024
    if printed := outcome.printed[:room].rstrip():
        cut = ["[...]"] if len(outcome.printed) > room else []
        lines += ["It printed:", *(f"  {line}" for line in (*printed.split("\n"), *cut))]
    return "\n".join(filter(None, lines))
