"""Diagnoses of a random function that need no authoring."""

from typing import Any

from autograder.checks.attempts import Diagnosis
from autograder.checks.diagnosis import NO_RETURN
from autograder.checks.records import Sampled
from autograder.checks.runner import Judged
from autograder.checks.sampling.plan import SamplePlan

# By kind of finding, the most basic first. Wrong frequencies alone name no cause, so get no hint.
_BY_FINDING = {
    "shape": Diagnosis("wrong_shape", "Your result does not have the type or shape asked for."),
    "support": Diagnosis("impossible_draw", "You sometimes draw a value that cannot occur."),
    "successive": Diagnosis(
        "dependent_draws", "Your draws are not independent. Do you sort, reuse or balance them?"
    ),
    "calls": Diagnosis(
        "dependent_calls",
        "Your calls are not independent. Do you seed a generator inside, or keep earlier draws?",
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
        return NO_RETURN
    failed = [(each, findings) for each in samples if (findings := judge_sample(*each))]
    kinds = {finding.kind for _, findings in failed for finding in findings}
    if kinds and all(calls.count(calls[0]) == len(calls) for _, calls in samples):
        hint = "Each input always gives the same result. Draw from `rng`, and do not seed it."
        return Diagnosis("not_random", hint)
    if kinds == {"columns"}:
        hint = "Each entry of a draw looks right alone, but not together with others."
        return Diagnosis("wrong_dependence", hint)
    if kinds == {"marginal"} and all(_lacks_a_value(*each) for each, _ in failed):
        hint = "Some value never comes up where it could. Can you draw the first, last or rarest?"
        return Diagnosis("never_drawn", hint)
    return next((found for kind, found in _BY_FINDING.items() if kind in kinds), None)


def _lacks_a_value(plan: SamplePlan, calls: list[Any]) -> bool:
    """Whether a single value that must come up in so many draws never does."""
    from autograder.checks.sampling.draws import count_events, read_sample

    sample = read_sample(plan, calls)
    return any(
        low == high and count == 0 < fewest
        for tally in plan.tallies
        if tally.events.kind == "marginal" and tally.events.measure.decimals is None
        for low, high, count, fewest in zip(
            tally.events.lows, tally.events.highs, count_events(tally.events, sample), tally.fewest
        )
    )
