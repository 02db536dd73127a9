"""Whether a submission behaves like one of the instructor's named mistakes."""

from typing import Any

from autograder import wire
from autograder.checks.feedback import Subject, error_name
from autograder.checks.judge import figure_problem, is_right
from autograder.checks.records import Check, Drawn, Mistake, Sampled, Values
from autograder.checks.sampling.plan import Likeness
from autograder.compare import Comparison, agrees, numbers_in
from autograder.sandbox.protocol import Reply

_unpack_reply = wire.decoder(Reply)
_LOOSE = 1e-7  # two routes to one wrong answer round differently


def matching_mistake(
    mistakes: list[Mistake], checks: list[Check], replies: list[Reply | None], subject: Subject
) -> Mistake | None:
    """For work that failed a check. Of several that fit, the one whose answers are closest."""
    if not mistakes:
        return None
    wrong = [
        {index for index in range(check.batch.count) if not is_right(check, reply, subject, index)}
        if reply and type(check.rule) is Values
        else set()
        for check, reply in zip(checks, replies)
    ]
    best, best_closeness = None, 0
    for mistake in mistakes:
        overlap = _Overlap()
        for place, (check, reply) in enumerate(zip(checks, replies)):
            if type(check.rule) not in (Values, Sampled, Drawn):
                continue
            if reply is None:
                return None
            theirs = _unpack_reply(mistake.replies[place])
            if type(check.rule) is Values:
                fits = overlap.add(theirs, check, reply, wrong[place], subject)
            else:
                shared = (
                    _shared_figures(theirs, check.rule, reply)
                    if type(check.rule) is Drawn
                    else _shared_draws(theirs, mistake.likenesses[place], check, reply)
                )
                fits = shared is not None
                overlap.values += shared or 0
            if not fits:
                break
        else:
            if overlap.closeness > best_closeness:
                best, best_closeness = mistake, overlap.closeness
    return best


class _Overlap:
    """A tally of the wrong answers that a submission and a mistake have in common."""

    def __init__(self) -> None:
        self.values = self.exceptions = 0
        self.exceptions_differ = False

    @property
    def closeness(self) -> int:
        # A hint about a formula stays true whatever becomes of invalid inputs.
        return self.values + (0 if self.exceptions_differ else self.exceptions)

    def add(
        self, theirs: Reply, check: Check, reply: Reply, wrong: set[int], subject: Subject
    ) -> bool:
        """False if they part ways on a valid input."""
        assert isinstance(check.rule, Values)
        by_outcome = subject.comparison.mode == "shape"  # then a value can be wrong and pass here
        for index in range(check.batch.count):
            ours_wrong = index in wrong or (by_outcome and index not in check.raises)
            theirs_wrong = not is_right(check, theirs, subject, index)
            if not (ours_wrong or theirs_wrong):
                continue
            comparison = check.rule.comparisons.get(index, subject.comparison)
            mode = "ordered" if by_outcome else comparison.mode
            loose = Comparison(max(_LOOSE, comparison.rel), 2 * comparison.abs, mode)
            same = _same_outcome(theirs, reply, index, loose)
            if index in check.raises:
                # A hint may say what is returned in place of the exception, so that must agree too.
                self.exceptions += 1
                self.exceptions_differ |= not same
            elif not (same or (_undefined(theirs, index) and _undefined(reply, index))):
                return False
            elif ours_wrong and (theirs_wrong or by_outcome):  # a near miss shares no fault
                self.values += 1 + same + (theirs.values[index] == reply.values[index])
        return True


def _same_conduct(theirs: Reply, ours: Reply, index: int) -> bool:
    """The same exception or none, and the same change to an argument or none."""
    errors = [
        error_name(each.raised[index]) if index in each.raised else "" for each in (theirs, ours)
    ]
    return errors[0] == errors[1] and theirs.changed.get(index) == ours.changed.get(index)


def _same_outcome(theirs: Reply, ours: Reply, index: int, comparison: Comparison) -> bool:
    if not _same_conduct(theirs, ours, index):
        return False
    wanted, found = theirs.values[index], ours.values[index]
    return agrees(wanted, found, comparison) or agrees(
        _comparable(wanted), _comparable(found), comparison
    )


def _undefined(reply: Reply, index: int) -> bool:
    """Where `math` raises, NumPy gives NaN."""
    if raised := reply.raised.get(index):
        return "ZeroDivisionError" in raised.types or raised.text == "math domain error"
    return any(number != number for number in numbers_in(reply.values[index]))


def _comparable(value: Any, depth: int = 0) -> Any:
    """NaN and values that cannot cross are never right, but they can be the same mistake."""
    if type(value) is list and depth < wire.MAX_DEPTH:
        return [_comparable(item, depth + 1) for item in value]
    if type(value) is dict and depth < wire.MAX_DEPTH:
        return {key: _comparable(item, depth + 1) for key, item in value.items()}
    if type(value) is wire.Opaque:
        return f"<{value.type_name}>"
    return "<nan>" if type(value) is float and value != value else value


def _shared_figures(theirs: Reply, rule: Drawn, reply: Reply) -> int | None:
    def problem(each: Reply, index: int) -> str | None:
        if index in each.raised:
            return error_name(each.raised[index])
        return figure_problem(rule, index, each.values[index])

    shared = 0
    for index in range(len(rule.expected)):
        if (ours := problem(reply, index)) != problem(theirs, index):
            return None
        shared += ours is not None
    return shared


def _shared_draws(
    theirs: Reply, likenesses: list[Likeness | None], check: Check, reply: Reply
) -> int | None:
    from autograder.checks.sampling.likeness import behaves_like

    assert isinstance(check.rule, Sampled)
    for index, (plan, likeness) in enumerate(zip(check.rule.plans, likenesses)):
        if not _same_conduct(theirs, reply, index):
            return None
        if plan is None or index in reply.raised:
            continue
        if not (likeness and behaves_like(likeness, plan, reply.values[index])):
            return None
    return 1
