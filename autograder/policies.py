"""Course policies: lateness, quotas, visibility and the leaderboard. All are off by default."""

import math
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from autograder.results import LeaderboardEntry, Result, Visibility

Percent = Annotated[float, Meta(ge=0, le=100)]
Moment = Annotated[datetime, Meta(tz=True)]  # a time with no zone could be off by a day's penalty


class LatePolicy(Struct, frozen=True, forbid_unknown_fields=True):
    """Takes a share of the earned score for each day, or part of a day, after the due date."""

    percent_per_day: Percent
    grace_minutes: Annotated[float, Meta(ge=0)] = 0
    max_percent: Percent = 100
    due: Moment | None = None  # for downloads, which carry no due date


class Quota(Struct, frozen=True, forbid_unknown_fields=True):
    """At most this many graded submissions, in all or in any window of hours."""

    submissions: Annotated[int, Meta(ge=1)]
    per_hours: Annotated[float, Meta(gt=0)] | None = None


class Policies(Struct, frozen=True, forbid_unknown_fields=True):
    late: LatePolicy | None = None
    quota: Quota | None = None
    visibility: Visibility = "visible"  # of scores and hidden checks; public checks always show
    leaderboard: bool = False


def apply_late_penalty(
    result: Result, policy: LatePolicy, *, submitted: datetime, due: datetime
) -> Result:
    late = submitted - due - timedelta(minutes=policy.grace_minutes)
    if late <= timedelta(0):
        return result
    days = math.ceil(late / timedelta(days=1))
    percent = min(policy.max_percent, days * policy.percent_per_day)
    # The note gives no points: they would reveal a score that is still withheld.
    note = (
        f"Submitted {days} day{'s' if days > 1 else ''} late (due {due:%Y-%m-%d %H:%M %z}): "
        f"{percent:g}% is taken off the score."
    )
    return replace(result, penalty=result.score * percent / 100, notes=(*result.notes, note))


def add_to_leaderboard(result: Result) -> Result:
    """Enter the points that the student can already see, since the whole class sees the board."""
    shown = tuple(each for each in result.exercises if each.visibility == "visible")
    if not any(each.max_score for each in shown):
        return result
    earned = replace(result, penalty=0.0).score
    share_kept = result.score / earned if earned else 1.0
    points = replace(result, exercises=shown, penalty=0.0).score * share_kept
    entry = LeaderboardEntry("Score", round(points, 4))
    return replace(result, leaderboard=(entry, *result.leaderboard))
