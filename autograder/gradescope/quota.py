"""The submission quota, from the earlier attempts in submission_metadata.json."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec import Struct

from autograder.policies import Moment, Quota
from autograder.report.gradescope import Document


class _Marks(Struct):
    """What a run leaves in `extra_data` for later runs."""

    grader_error: bool = False
    over_quota: bool = False
    repeats: Moment | None = None  # the attempt whose results these are
    # Gradescope promises the results of the latest attempt only, so each run passes this on.
    uncounted: list[Moment] = []


class _Attempt(Struct):
    submission_time: Moment
    score: float | None = None
    autograder_error: bool | None = None
    results: Document | None = None

    @property
    def marks(self) -> _Marks:
        return msgspec.convert((self.results or {}).get("extra_data") or {}, _Marks)


class _Metadata(Struct):
    created_at: Moment
    previous_submissions: list[_Attempt] | None = None


class Standing(Struct, frozen=True):
    """Where a submission stands against the quota."""

    allowed: bool
    notice: str
    uncounted: list[datetime]
    last_time: datetime | None  # of the last attempt that counted
    last_score: float | None
    last_results: Document | None


def read_standing(quota: Quota, metadata_json: bytes) -> Standing:
    """Raises msgspec.DecodeError if the history cannot be read."""
    # Not strict, since scores come as numbers or as text.
    metadata = msgspec.json.decode(metadata_json, type=_Metadata, strict=False)
    now = metadata.created_at  # never the clock, which would change the answer in a regrade
    others = sorted(metadata.previous_submissions or (), key=lambda each: each.submission_time)
    uncounted = {time for each in others for time in each.marks.uncounted} | {
        each.submission_time
        for each in others
        if each.autograder_error or each.marks.grader_error or each.marks.over_quota
    }
    # In a regrade, the others may include later attempts.
    earlier = [each for each in others if each.submission_time < now]
    counted = [each for each in earlier if each.submission_time not in uncounted]
    used = [each.submission_time for each in counted]
    if quota.per_hours:
        used = [time for time in used if now - time < timedelta(hours=quota.per_hours)]
    return Standing(
        allowed=len(used) < quota.submissions,
        notice=_notice(quota, used),
        uncounted=sorted(uncounted),
        last_time=counted[-1].submission_time if counted else None,
        last_score=counted[-1].score if counted else None,
        last_results=_results_of(counted[-1], others) if counted else None,
    )


def repeat_last_results(standing: Standing, blank: Document) -> Document:
    """The results for an attempt over the quota. `blank` lists every exercise with no points."""
    marks = {"over_quota": True, "uncounted": standing.uncounted}
    if standing.last_results is None:
        outcome = (
            "Gradescope gave no score for your last graded submission. "
            "To keep that one, activate it under Submission History."
            if standing.last_score is None
            else "You keep the score of your last graded submission; open it to see the details."
        )
        output = f"{standing.notice} {outcome}"
        return blank | {"score": standing.last_score or 0, "output": output, "extra_data": marks}

    last = _without_nulls(standing.last_results)
    output = last.get("output", "")
    if last.get("extra_data", {}).get("over_quota"):
        output = output.partition("\n\n")[2]  # that attempt's own notice
    return last | {
        "score": last.get("score", standing.last_score) or 0,
        "output": f"{standing.notice} Below are the results of your last graded one.\n\n{output}",
        "tests": [_without_nulls(test) for test in last["tests"]],
        "extra_data": marks | {"repeats": standing.last_time},
    }


def _results_of(attempt: _Attempt, others: list[_Attempt]) -> Document | None:
    """The attempt's own results or, failing that, a later attempt's copy of them."""
    copies = [each for each in others if each.marks.repeats == attempt.submission_time]
    stored = (each.results for each in (attempt, *copies))
    return next((results for results in stored if results and results.get("tests")), None)


def _notice(quota: Quota, used: list[datetime]) -> str:
    period = f" in any {quota.per_hours:g} hours" if quota.per_hours else ""
    if len(used) < quota.submissions:
        return f"This is submission {len(used) + 1} of the {quota.submissions} allowed{period}."
    notice = f"This submission was NOT graded: the limit is {quota.submissions}{period}."
    if quota.per_hours:
        free = used[-quota.submissions] + timedelta(hours=quota.per_hours)
        notice += f" You can submit again after {free:%Y-%m-%d %H:%M:%S %z}."
    return notice


def _without_nulls(stored: dict[str, Any]) -> Document:
    # Gradescope stores each absent key as null, which it does not promise to accept.
    return {name: value for name, value in stored.items() if value is not None}
