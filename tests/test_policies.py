from datetime import datetime, timedelta, timezone

import msgspec
import pytest

from autograder.policies import LatePolicy, add_to_leaderboard, apply_late_penalty
from autograder.results import ExerciseResult, Result

DUE = datetime(2026, 3, 1, 23, 59, tzinfo=timezone(timedelta(hours=-8)))


@pytest.mark.parametrize(
    ("minutes", "score"),
    [(-60, 20), (15, 20), (15.01, 18), (24 * 60 + 15, 18), (24 * 60 + 16, 16), (10**6, 13)],
)
def test_each_started_day_after_the_grace_time_costs_a_share(minutes, score):
    policy = LatePolicy(percent_per_day=10, grace_minutes=15, max_percent=35)
    submitted = (DUE + timedelta(minutes=minutes)).astimezone(timezone.utc)
    result = Result("Title", (ExerciseResult("mean", 20, 25, ()),))
    assert apply_late_penalty(result, policy, submitted=submitted, due=DUE).score == score


def test_a_due_date_needs_a_time_zone():
    with pytest.raises(msgspec.ValidationError, match="timezone"):
        msgspec.convert({"percent_per_day": 10, "due": "2026-03-01T23:59:00"}, LatePolicy)


@pytest.mark.parametrize("withheld", [0, 7])
def test_the_leaderboard_does_not_depend_on_withheld_points(withheld):
    question = ExerciseResult("roll", withheld, 7, (), visibility="after_published")
    result = Result("Title", (ExerciseResult("mean", 20, 25, ()), question))
    late = apply_late_penalty(result, LatePolicy(10), submitted=DUE + timedelta(hours=1), due=DUE)
    assert [entry.value for entry in add_to_leaderboard(late).leaderboard] == [18]
    assert add_to_leaderboard(Result("Title", (question,))).leaderboard == ()
