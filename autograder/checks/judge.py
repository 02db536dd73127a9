"""Judging what a worker returned for one check."""

from autograder.checks.feedback import Subject, about_call, about_fault, error_lines, error_name
from autograder.checks.records import Check, Drawn, Failure, Holds, Sampled, Values
from autograder.compare import agrees, difference, explain, plainly_agree
from autograder.display import show
from autograder.results import Verdict
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import Raised, Reply


def judge(check: Check, outcome: Reply | Fault, subject: Subject) -> Failure | None:
    """None only if every call did what it should."""
    if isinstance(outcome, Fault):
        return about_fault(subject, check.batch, outcome)
    if outcome.missing:
        return Failure(Verdict.MISSING, [])
    rule = check.rule
    if check.raises or outcome.raised or outcome.changed:
        for index in range(check.batch.count):
            failure = _misbehaviour(check, outcome, subject, index)
            if failure := failure or _wrong_result(check, outcome, subject, index):
                return failure
    elif (
        type(rule) is Values
        and not rule.comparisons
        and plainly_agree(rule.expected, outcome.values, subject.comparison)
    ):
        return None
    elif type(rule) is not Holds:
        for index in range(check.batch.count):
            if failure := _wrong_result(check, outcome, subject, index):
                return failure
    if type(rule) is Holds:
        from autograder.checks.properties import violation

        return violation(rule, check.batch, outcome, subject)
    return None


def is_right(check: Check, reply: Reply, subject: Subject, index: int) -> bool:
    """For one call of a check with expected values."""
    assert isinstance(check.rule, Values)
    if index in reply.changed:
        return False
    if index in check.raises or index in reply.raised:
        return raises_as_wanted(reply.raised.get(index), check.raises.get(index))
    comparison = check.rule.comparisons.get(index, subject.comparison)
    return agrees(check.rule.expected[index], reply.values[index], comparison)


def raises_as_wanted(raised: Raised | None, wanted: str | None) -> bool:
    # A stub's NotImplementedError is also a RuntimeError, and must not pass for one.
    if raised is None or ("NotImplementedError" in raised.types) != (
        wanted == "NotImplementedError"
    ):
        return False
    return wanted in raised.types


def about_exception(check: Check, reply: Reply, subject: Subject, index: int) -> Failure:
    raised = reply.raised[index]
    if "NotImplementedError" in raised.types:
        verdict = Verdict.MISSING
    else:
        verdict = Verdict.OVER_LIMIT if "MemoryError" in raised.types else Verdict.RAISED
    expected = []
    if index in check.raises:
        expected = [f"It should raise {check.raises[index]}, not {error_name(raised)}."]
    elif type(check.rule) is Values and subject.comparison.mode != "shape":
        expected = [f"expected: {show(check.rule.expected[index])}"]
    lines = *expected, *error_lines(subject.upload, raised)
    return about_call(subject, check.batch, reply, index, verdict, *lines)


def _misbehaviour(check: Check, reply: Reply, subject: Subject, index: int) -> Failure | None:
    wanted = check.raises.get(index)
    if index in reply.raised and not raises_as_wanted(reply.raised[index], wanted):
        return about_exception(check, reply, subject, index)
    if wanted and index not in reply.raised:
        line = f"It should raise {wanted}, but it returned {show(reply.values[index])}."
    elif index in reply.changed:
        name = subject.signature.name_of(reply.changed[index])[:100]
        line = f"It changed `{name}`, which belongs to the caller. Work on a copy."
    else:
        return None
    return about_call(subject, check.batch, reply, index, Verdict.WRONG, line)


def _wrong_result(check: Check, reply: Reply, subject: Subject, index: int) -> Failure | None:
    rule, returned = check.rule, reply.values[index]
    if index in check.raises:
        return None
    lines: list[str] = []
    if type(rule) is Values:
        comparison = rule.comparisons.get(index, subject.comparison)
        if found := difference(rule.expected[index], returned, comparison):
            lines = [f"returned: {show(returned)}", explain(found, comparison)]
            if lines[1].endswith(f"but it is {show(returned)}.") and not found.path:
                del lines[1]  # it would only repeat the lines above
            if comparison.mode != "shape":
                lines.insert(0, f"expected: {show(rule.expected[index])}")
    elif type(rule) is Sampled and (plan := rule.plans[index]):
        from autograder.checks.sampling.judge import judge_sample

        lines = [finding.message for finding in judge_sample(plan, returned)[:2]]
    elif type(rule) is Drawn and (problem := figure_problem(rule, index, returned)):
        lines = [problem]
    return about_call(subject, check.batch, reply, index, Verdict.WRONG, *lines) if lines else None


def figure_problem(rule: Drawn, index: int, returned: object) -> str | None:
    from autograder.checks.plots import plot_problem

    return plot_problem(
        expected=rule.expected[index],
        returned=returned,
        require=rule.require,
        columns_of=rule.columns_of[index],
        labels=rule.labels[index],
    )
