"""The late policy, from the dates in submission_metadata.json."""

from datetime import datetime

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from autograder.policies import LatePolicy, Moment, apply_late_penalty
from autograder.results import Result


class _Dates(Struct):
    due_date: Moment | None = None


class _User(Struct):
    assignment: _Dates | None = None  # this student's own dates, with any extension


class _Metadata(Struct):
    created_at: Moment
    assignment: _Dates | None = None
    users: list[_User] | None = None


def judge_lateness(result: Result, policy: LatePolicy, metadata_json: bytes) -> Result:
    """Raises msgspec.DecodeError if the dates cannot be read."""
    metadata = msgspec.json.decode(metadata_json, type=_Metadata)
    class_due = _due(metadata.assignment) or policy.due
    own_dues = [_due(user.assignment) or class_due for user in metadata.users or [_User()]]
    # One member's extension covers the group, which hands in one piece of work.
    due = max(filter(None, own_dues), default=None)
    if due is None:
        note = "No late penalty was applied: the assignment has no due date."
        return replace(result, staff_notes=(*result.staff_notes, note))
    return apply_late_penalty(result, policy, submitted=metadata.created_at, due=due)


def _due(dates: _Dates | None) -> datetime | None:
    return dates.due_date if dates else None
