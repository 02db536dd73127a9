"""The one record of a grade. Every output is rendered from it."""

import math
from enum import Enum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Visibility = Literal["visible", "after_due_date", "after_published", "hidden"]


class Verdict(Enum):
    """How a check ended. The values are the words that reports use."""

    PASSED = "passed"
    WRONG = "failed"
    RAISED = "raised an exception"
    MISSING = "not written"
    BANNED = "uses something banned"
    OVER_LIMIT = "went over a limit"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    NOT_RUN = "not run"
    GRADER_ERROR = "grader error"


class Status(Enum):
    """How a whole submission ended. The values are the `status` column of grades.csv."""

    GRADED = "graded"
    TIMED_OUT = "timed_out"  # graded, but something in it ran out of time
    MISSING = "missing"
    UNREADABLE = "unreadable"
    GRADER_ERROR = "grader_error"


class CheckResult(Struct, frozen=True, omit_defaults=True):
    name: str
    verdict: Verdict
    hidden: bool = False
    detail: str = ""  # of a hidden check, for staff only


class ExerciseResult(Struct, frozen=True, omit_defaults=True):
    """A function, a question or one staff test."""

    name: str
    score: float
    max_score: float
    checks: tuple[CheckResult, ...]
    kind: Literal["function", "question", "practice", "test"] = "function"
    note: str = ""  # about the exercise as a whole; safe to show
    counterexample: str = ""  # from the pool that carries no points; safe to show
    mistake: str = ""  # the name of the diagnosis
    hint: str = ""
    behaviour: str = ""  # equal for wrong work that gives the same answers; for staff only
    hidden_checks_left: int = 0  # what a run of the public checks did not cover
    visibility: Visibility = "visible"  # of the score, the hidden checks and the diagnosis
    receipt: str = ""  # what a graded question shows until grades are published
    title: str = ""  # a staff test's docstring line
    number: str = ""
    tags: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return all(check.verdict is Verdict.PASSED for check in self.checks)


class LeaderboardEntry(Struct, frozen=True):
    name: str
    value: float | str
    order: Literal["asc", "desc"] = "desc"


class Result(Struct, frozen=True, omit_defaults=True):
    title: str
    exercises: tuple[ExerciseResult, ...]
    status: Status = Status.GRADED
    notes: tuple[str, ...] = ()  # for the student: what was assumed, what failed at the top level
    staff_notes: tuple[str, ...] = ()  # the cause of a grader error, say
    confinement: tuple[str, ...] = ()  # the layers that took effect
    leaderboard: tuple[LeaderboardEntry, ...] = ()
    penalty: float = 0.0  # points taken off the sum

    @property
    def score(self) -> float:
        return max(0.0, _total([each.score for each in self.exercises] + [-self.penalty]))

    @property
    def max_score(self) -> float:
        return _total([each.max_score for each in self.exercises])


def for_student(result: Result) -> Result:
    """Remove all that could reveal a hidden input. Nothing else in the package does this."""
    exercises = tuple(
        replace(
            exercise,
            behaviour="",
            checks=tuple(
                replace(check, detail="") if check.hidden and check.detail else check
                for check in exercise.checks
            ),
        )
        for exercise in result.exercises
    )
    return replace(result, exercises=exercises, staff_notes=(), confinement=())


def before_release(exercise: ExerciseResult) -> ExerciseResult:
    """What is left of an exercise while its `visibility` withholds the score."""
    public = tuple(check for check in exercise.checks if not check.hidden)
    return ExerciseResult(
        name=exercise.name,
        score=0.0,
        max_score=exercise.max_score,
        checks=public,
        kind=exercise.kind,
        note=exercise.receipt,
        hidden_checks_left=len(exercise.checks) - len(public),
    )


def _total(points: list[float]) -> float:
    # Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004 in a gradebook.
    return round(math.fsum(points), 9)
