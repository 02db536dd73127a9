"""Diagnoses of a random function that need no authoring."""

from autograder.checks.attempts import Diagnosis
from autograder.checks.records import Sampled
from autograder.checks.runner import Judged

# By the kind of the most basic finding. Wrong frequencies alone name no cause, so get no hint.
_BY_FINDING = {
    "shape": Diagnosis("wrong_shape", "Your result does not have the type or shape asked for."),
    "support": Diagnosis("impossible_draw", "You sometimes draw a value that cannot occur."),
    "columns": Diagnosis(
        "wrong_dependence", "Each entry of a draw looks right alone, but not together with others."
    ),
    "successive": Diagnosis(
        "dependent_draws", "Your draws are not independent. Do you sort, reuse or balance them?"
    ),
    "calls": Diagnosis(
        "dependent_calls", "Your calls are not independent. Do you seed a generator inside?"
    ),
}


def diagnose_sampler(judged: list[Judged]) -> Diagnosis | None:
    sampled = [(check, reply) for check, reply, _ in judged if type(check.rule) is Sampled]
    if not sampled:
        return None
    from autograder.checks.sampling.judge import judge_sample

    samples = []
    for check, reply in sampled:
        assert isinstance(check.rule, Sampled)
        if reply is None or reply.raised.keys() != check.raises.keys():
            return None
        if reply.changed:
            hint = "You modify an argument, so the next call gets another one. Copy it first."
            return Diagnosis("changed_argument", hint)
        samples += [(plan, calls) for plan, calls in zip(check.rule.plans, reply.values) if plan]
    if not all(type(calls) is list and calls for _, calls in samples):
        return None
    if all(calls.count(None) == len(calls) for _, calls in samples):
        return Diagnosis("no_return", "Your function returns None. Printing is not returning.")
    kinds = {findings[0].kind for each in samples if (findings := judge_sample(*each))}
    if kinds and all(calls.count(calls[0]) == len(calls) for _, calls in samples):
        hint = "Each input always gives the same result. Draw from `rng`, and do not seed it."
        return Diagnosis("not_random", hint)
    return next((found for kind, found in _BY_FINDING.items() if kinds == {kind}), None)
