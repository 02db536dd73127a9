"""Holds what a random function returned against a plan."""

from typing import Any

import numpy as np

from autograder.checks.sampling.draws import (
    Malformed,
    count_events,
    described,
    read_sample,
    same_calls,
    same_draws,
)
from autograder.checks.sampling.independence import dependence
from autograder.checks.sampling.plan import Events, Finding, SamplePlan, Support
from autograder.checks.sampling.tails import Flags, Floats
from autograder.checks.sampling.wording import counted, entry_name, interval_text, percent

__all__ = ["Finding", "judge_sample"]


# Untrusted values may be large enough to overflow a measure, and then they are in no interval.
@np.errstate(over="ignore", invalid="ignore")
def judge_sample(plan: SamplePlan, returned: list[Any]) -> list[Finding]:
    """What is wrong with `returned`, which has a value for each call; most basic first."""
    try:
        sample = read_sample(plan, returned)
    except Malformed as error:
        return [Finding("shape", str(error))]
    if impossible := _impossible_draw(plan, sample, returned):
        return [Finding("support", impossible)]

    # One finding about the distribution and one about independence: more would be their echoes.
    faults = _wrong_share(plan, sample) or _repeats(plan, sample), dependence(plan, sample)
    findings = [finding for finding in faults if finding is not None]
    if findings and (note := _repetition(plan, sample)):
        findings[0] = Finding(findings[0].kind, f"{findings[0].message} ({note})")
    return findings


def _possible(support: Support, values: Floats) -> Flags:
    possible = (values >= support.low - support.slack) & (values <= support.high + support.slack)
    if support.whole:
        possible &= values == np.rint(values)
    if support.only is not None:
        only = np.array(support.only)
        nearest = only.take(only.searchsorted(values - support.slack), mode="clip")
        possible &= np.abs(nearest - values) <= support.slack
    return possible


def _impossible_draw(plan: SamplePlan, sample: Floats, returned: list[Any]) -> str | None:
    form = plan.form
    checks = [(entry_name(form, at), each, sample[:, at]) for at, each in enumerate(form.supports)]
    if form.total is not None:
        checks.append(("the sum of a draw's entries", form.total, sample.sum(axis=1)))
    for subject, support, values in checks:
        possible = _possible(support, values)
        if possible.all():
            continue
        at = int(possible.argmin())
        value = float(values[at])
        shown = f"{value:.16g}"
        if form.labels is not None:
            call, place = divmod(at, plan.size or 1)
            shown = described(returned[call][place] if plan.size else returned[call])
            rule = "that has probability 0"
        elif support.whole and value % 1:
            rule = "it should be a whole number"
        elif support.low <= value <= support.high:
            rule = "that has probability 0"
        else:
            rule = f"it should always be {interval_text(form, support.low, support.high)}"
        share = f"{np.count_nonzero(~possible):,} of {counted(len(values), 'draw')}"
        return f"{subject} was {shown}, but {rule} (impossible values came up in {share})"
    return None


def _wrong_share(plan: SamplePlan, sample: Floats) -> Finding | None:
    """Of the events that came up too seldom or too often, the easiest to understand."""
    failed: list[tuple[tuple[bool, bool, float], Events, int, float]] = []
    for tally in plan.tallies:
        events = tally.events
        counts = count_events(events, sample)
        for at in np.flatnonzero(~((counts >= tally.fewest) & (counts <= tally.most))).tolist():
            share = counts[at] / len(sample)
            single = at < len(events.phrases) or events.lows[at] == events.highs[at]
            clarity = (events.kind == "marginal", single, abs(share - events.chances[at]))
            failed.append((clarity, events, at, share))
    if not failed:
        return None
    _, events, at, share = max(failed, key=lambda failure: failure[0])
    if at < len(events.phrases):
        event = events.phrases[at]
    else:
        interval = interval_text(plan.form, events.lows[at], events.highs[at])
        event = f"{events.measure.subject} was {interval}"
    if events.kind == "columns":
        event = f"the entries of a draw do not vary together as they should: {event}"
    return Finding(
        events.kind,
        f"{event} in {percent(share)} of {counted(len(sample), 'draw')}; "
        f"it should be about {percent(round(events.chances[at], 9))}",
    )


def _repeats(plan: SamplePlan, sample: Floats) -> Finding | None:
    for column, most in enumerate(plan.most_repeats):
        distinct = len(np.unique(sample[:, column]))
        if len(sample) - distinct > most:
            message = (
                f"{entry_name(plan.form, column)} took only {counted(distinct, 'different value')} "
                f"in {len(sample):,} draws; a continuous distribution hardly ever repeats a value, "
                "unless it is rounded or reused"
            )
            return Finding("marginal", message)
    return None


def _repetition(plan: SamplePlan, sample: Floats) -> str:
    """A plain fact that often explains a failure better than the test that found it."""
    calls = sample.reshape(plan.calls, plan.size or 1, -1)
    if plan.calls > 1 and same_calls(calls):
        return f"all {plan.calls:,} calls returned the same result"
    if calls.shape[1] > 1 and same_draws(calls):
        return "within each call, all the draws were the same"
    steps = np.diff(calls[..., 0])
    if plan.form.labels is None and steps.shape[1] >= 10 and steps.min() >= 0 and steps.any():
        return "the draws of each call were in sorted order"
    return ""
