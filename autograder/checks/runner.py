"""Running an exercise's checks in a session, and judging each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.checks.feedback import Subject
from autograder.checks.judge import judge
from autograder.checks.records import Check, Custom, Failure
from autograder.results import Verdict
from autograder.sandbox.process import Budget
from autograder.sandbox.protocol import Reply, Target
from autograder.sandbox.session import Session


class Judged(NamedTuple):
    check: Check
    reply: Reply | None
    failure: Failure | None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.PASSED


def not_run(checks: list[Check], verdict: Verdict = Verdict.NOT_RUN) -> list[Judged]:
    return [Judged(check, None, Failure(verdict, [])) for check in checks]


def run_checks(
    checks: list[Check],
    *,
    session: Session,
    target: Target,
    subject: Subject,
    budget: Budget,
    hidden: bool,
    staff_function: Callable[[str], Callable[..., Any]],
) -> list[Judged]:
    """One entry for each check, in order. Those after a time-out are not run."""
    judged: list[Judged] = []
    while len(judged) < len(checks) and not timed_out(judged):
        left = checks[len(judged) :]
        if type(rule := left[0].rule) is Custom:
            from autograder.checks.custom import judge_custom

            failure = judge_custom(
                left[0],
                staff_function(rule.function),
                subject,
                lambda batch: session.run(target, [batch], budget, hidden=hidden)[0],
            )
            judged.append(Judged(left[0], None, failure))
            continue
        stop = next((i for i, check in enumerate(left) if type(check.rule) is Custom), len(left))
        outcomes = session.run(target, [c.batch for c in left[:stop]], budget, hidden=hidden)
        for check, outcome in zip(left, outcomes):
            reply = outcome if type(outcome) is Reply and not outcome.missing else None
            judged.append(Judged(check, reply, judge(check, outcome, subject)))
    return judged + not_run(checks[len(judged) :])


def timed_out(judged: list[Judged]) -> bool:
    return any(each.failure and each.failure.verdict is Verdict.TIMED_OUT for each in judged)
