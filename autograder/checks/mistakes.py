"""Whether a submission behaves like one of the instructor's named mistakes."""

from typing import Any

from autograder import wire
from autograder.checks.feedback import Subject, error_name
from autograder.checks.judge import figure_problem, is_right
from autograder.checks.records import Check, Drawn, Mistake, Sampled, Values
from autograder.compare import Comparison, agrees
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
        closeness = 0
        for place, (check, reply) in enumerate(zip(checks, replies)):
            if type(check.rule) not in (Values, Sampled, Drawn):
                continue
            if reply is None:
                return None
            if type(check.rule) is Sampled:
                shared = _shared_draws(mistake, place, check, reply)
            elif type(check.rule) is Drawn:
                shared = _shared_figures(_unpack_reply(mistake.replies[place]), check.rule, reply)
            else:
                theirs = _unpack_reply(mistake.replies[place])
                shared = _shared_values(theirs, check, reply, wrong[place], subject)
            if shared is None:
                break
            closeness += shared
        else:
            if closeness > best_closeness:
                best, best_closeness = mistake, closeness
    return best


def _shared_values(
    theirs: Reply, check: Check, reply: Reply, wrong: set[int], subject: Subject
) -> int | None:
    """A score for the wrong answers that both give. None if they part ways."""
    assert isinstance(check.rule, Values)
    by_outcome = subject.comparison.mode == "shape"  # then a value can be wrong and yet pass here
    shared = 0
    for index in range(check.batch.count):
        ours_wrong = index in wrong or (by_outcome and index not in check.raises)
        # A missing exception does not make the diagnosis of a formula untrue.
        excusable = not ours_wrong or index in check.raises
        if excusable and is_right(check, theirs, subject, index):
            continue
        comparison = check.rule.comparisons.get(index, subject.comparison)
        mode = "ordered" if by_outcome else comparison.mode
        loose = Comparison(max(_LOOSE, comparison.rel), 2 * comparison.abs, mode)
        if not _same_outcome(theirs, reply, index, loose, any_value=index in check.raises):
            return None
        if ours_wrong:
            shared += 1 + (theirs.values[index] == reply.values[index])
    return shared


def _same_outcome(
    theirs: Reply, ours: Reply, index: int, comparison: Comparison, *, any_value: bool
) -> bool:
    if theirs.changed.get(index) != ours.changed.get(index):
        return False
    errors = [error_name(each.raised[index]) for each in (theirs, ours) if index in each.raised]
    if errors:
        return len(errors) == 2 and errors[0] == errors[1]
    wanted, found = theirs.values[index], ours.values[index]
    if any_value or agrees(wanted, found, comparison):
        return True
    return agrees(_comparable(wanted), _comparable(found), comparison)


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


def _shared_draws(mistake: Mistake, place: int, check: Check, reply: Reply) -> int | None:
    from autograder.checks.sampling.likeness import behaves_like

    assert isinstance(check.rule, Sampled)
    theirs = _unpack_reply(mistake.replies[place])
    for index, (plan, likeness) in enumerate(zip(check.rule.plans, mistake.likenesses[place])):
        if index in theirs.raised or index in reply.raised or plan is None:
            alike = _same_outcome(theirs, reply, index, Comparison(), any_value=True)
        else:
            alike = theirs.changed.get(index) == reply.changed.get(index) and (
                likeness is not None and behaves_like(likeness, plan, reply.values[index])
            )
        if not alike:
            return None
    return 1
