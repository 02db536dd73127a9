"""The late policy for a download, which has no due date and often no times."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from msgspec.structs import replace

from autograder.classroom.adjustments import Adjustment
from autograder.classroom.work import Notice, Work, listing
from autograder.errors import AutograderError
from autograder.policies import LatePolicy, apply_late_penalty
from autograder.results import Result


def with_times(work: Work, adjustments: Mapping[str, Adjustment]) -> Work:
    """As on Gradescope, one member's extension covers the group."""
    given = [adjustments[each.key] for each in work.students if each.key in adjustments]
    if not given:
        return work
    return replace(
        work,
        submitted=max((each.submitted for each in given if each.submitted), default=work.submitted),
        extension_days=max(each.extension_days for each in given),
    )


def policy_in_force(
    policy: LatePolicy | None, works: list[Work], *, choice: str, due: datetime | None
) -> tuple[LatePolicy | None, list[Notice]]:
    """`choice` is the value of --late. Raises where a penalty would be dropped unasked."""
    if policy is None:
        if due is not None:
            raise AutograderError("--due has no effect: the assignment has no late policy.")
        extended = [work.students[0].label for work in works if work.extension_days]
        return None, listing("Given an extension, though there is no late policy", extended)
    if choice == "ignore":
        return None, [Notice("The late policy was not applied (--late ignore)")]
    if (due or policy.due) is None:
        raise AutograderError(
            "The assignment has a late policy, but a download carries no due date. Give it with "
            "--due '2026-03-01 23:59 -08:00' or as `due` in the policy, or grade with no "
            "penalties with --late ignore."
        )
    untimed = [work for work in works if work.parts and work.submitted is None]
    if untimed and choice != "where-known":
        raise AutograderError(
            f"The assignment has a late policy, but the download gives no submission time for "
            f"{len(untimed)} submission(s), such as that of {untimed[0].students[0].label}. "
            "Give times in the `submitted` column of --adjustments. If it lists only the late "
            "ones, add --late where-known. To grade with no penalties, add --late ignore."
        )
    notices = listing(
        "Marked late by Canvas, but not penalised for want of a `submitted` time",
        [work.students[0].label for work in untimed if work.marked_late],
    )
    if untimed:
        notices.append(Notice(f"{len(untimed)} submission(s) with no time were taken as on time"))
    return replace(policy, due=due or policy.due), notices


def with_penalty(result: Result, work: Work, policy: LatePolicy | None) -> Result:
    if policy is None or policy.due is None or work.submitted is None or not work.parts:
        return result
    due = policy.due + timedelta(days=work.extension_days)
    return apply_late_penalty(result, policy, submitted=work.submitted, due=due)
