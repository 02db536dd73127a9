"""One function exercise: its public turn, its hidden turn, and the credit that follows."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from autograder.assignment.key import Exercise
from autograder.checks.feedback import Subject, place
from autograder.checks.records import Check
from autograder.checks.runner import Judged, not_run, run_checks, timed_out
from autograder.results import CheckResult, ExerciseResult, Verdict
from autograder.sandbox.process import Budget
from autograder.sandbox.session import Session

_POOL_SECONDS = 2.0


class ExerciseRun:
    def __init__(
        self, exercise: Exercise, session: Session, staff_function: Callable[[str], Any]
    ) -> None:
        self._exercise, self._session, self._staff_function = exercise, session, staff_function
        self._subject = Subject(
            exercise.name, exercise.signature, exercise.comparison, session.upload
        )
        self._budget = Budget(exercise.limits)
        self._note = self._ban_note()
        verdict = Verdict.BANNED if self._note else Verdict.NOT_RUN
        self._public = not_run(exercise.public, verdict)
        self._hidden = not_run(exercise.hidden, verdict)
        self._pool: list[Judged] = []

    def _ban_note(self) -> str:
        exercise, upload = self._exercise, self._session.upload
        if not exercise.banned or exercise.file not in upload.files:
            return ""
        from autograder.submission.bans import find_banned

        file = f"{exercise.target.module.replace('.', '/')}.py"
        uses = find_banned(
            upload.files,
            file=file,
            function=exercise.target.function,
            banned=exercise.banned,
            notebooks=upload.notebooks,
        )
        return "\n".join(
            f"{place(upload, use.file, use.line)}: `{use.name}` may not be used in this exercise."
            for use in uses[:10]
        )

    def _run(self, checks: list[Check], budget: Budget, *, hidden: bool) -> list[Judged]:
        return run_checks(
            checks,
            session=self._session,
            target=self._exercise.target,
            subject=self._subject,
            budget=budget,
            hidden=hidden,
            staff_function=self._staff_function,
        )

    def run_public(self, deadline: float | None, *, with_pool: bool) -> bool:
        """Returns whether all passed. The pool must run now: later, nothing can be shown."""
        if self._note:
            return False
        exercise = self._exercise
        self._budget.deadline = deadline
        with self._session.isolated():
            self._public = self._run(exercise.public, self._budget, hidden=False)
            passed = not any(each.failure for each in self._public)
            if passed and with_pool:
                # Its own budget, so that it can cost no points.
                seconds = min(exercise.limits.cpu_seconds, _POOL_SECONDS)
                limits = replace(exercise.limits, cpu_seconds=seconds, clock_seconds=seconds)
                self._pool = self._run(exercise.pool, Budget(limits, deadline), hidden=False)
        return passed

    def run_hidden(self, deadline: float | None) -> bool:
        if self._note or timed_out(self._public):
            return False
        self._budget.deadline = deadline
        with self._session.isolated():
            self._hidden = self._run(self._exercise.hidden, self._budget, hidden=True)
        return not any(each.failure for each in self._hidden)

    def result(self) -> ExerciseResult:
        exercise, judged = self._exercise, self._public + self._hidden
        checks = tuple(
            CheckResult(
                each.check.name,
                each.verdict,
                hidden=index >= len(self._public),
                detail="\n".join(each.failure.lines) if each.failure else "",
            )
            for index, each in enumerate(judged)
        )
        result = ExerciseResult(
            exercise.name,
            self._earned(judged),
            exercise.points,
            checks,
            note=self._note,
            hidden_checks_left=exercise.hidden_left_out,
        )
        if self._note or not any(each.failure for each in judged):
            return result
        from autograder.grading.explain import explained

        return explained(
            result,
            exercise,
            self._subject,
            public=self._public,
            hidden=self._hidden,
            pool=self._pool,
            problems=self._session.problems,
        )

    def _earned(self, judged: list[Judged]) -> float:
        passed = [each.check for each in judged if each.failure is None]
        if self._exercise.hidden_left_out or not passed:
            return 0.0
        if len(passed) == len(judged):
            return self._exercise.points
        if self._hidden and not any(check.decisive for check in passed):
            return 0.0
        return share_of(self._exercise.points, len(passed) / len(judged))


def share_of(points: float, fraction: float) -> float:
    """To a hundredth of a point, where that neither reaches the maximum nor loses it all."""
    exact = points * fraction
    return round(exact, 2) if 0 < round(exact, 2) < points else exact
