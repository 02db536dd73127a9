"""Tests that draws are independent, whatever their distribution.

Given which values were drawn, independent draws are equally likely to come in any order. Both
tests are exact under that shuffle, so they may cut the values at the sample's own quantiles.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.checks.sampling.draws import same_calls
from autograder.checks.sampling.plan import Finding, Kind, SamplePlan
from autograder.checks.sampling.tails import Floats, fisher_tail, log_table_chance
from autograder.checks.sampling.wording import entry_name, interval_text, percent

_MOST_COLUMNS = 8
_BLOCK_LENGTHS = (10, 100, 1000)
# How much counts vary between blocks, in units of their root. Chance gives about 0.7.
_SPREADS = np.array([0.002, 0.02, 0.1, 0.3, 1.5, 5.0])


class Pairing(Struct, frozen=True):
    """Disjoint pairs of draws, as positions in the sample."""

    kind: Kind
    lag: int
    earlier: Any
    later: Any


def dependence(plan: SamplePlan, sample: Floats) -> Finding | None:
    cuts = _cuts(sample)
    if not cuts:
        return None
    pairings = list(_pairings(plan))
    if same_calls(sample.reshape(plan.calls, 1, -1)):
        # Chance patterns in the one repeated call would otherwise be blamed first.
        pairings.sort(key=lambda pairing: pairing.kind != "calls")
    alpha = plan.independence_alpha / 2
    return _paired(plan, sample, cuts, pairings, alpha) or _blocks(plan, sample, cuts, alpha)


def _cuts(sample: Floats) -> dict[int, Floats]:
    """For some columns, values that split the draws into parts, none of them empty."""
    varying = np.flatnonzero((sample != sample[0]).any(axis=0))
    columns = varying[:: math.ceil(len(varying) / _MOST_COLUMNS) or 1].tolist()
    parts = 8 if len(columns) == 1 else 4
    cuts = {}
    for column in columns:
        values = np.sort(sample[:, column])
        below_top = values[values.searchsorted(values[-1]) - 1]
        quantiles = values[np.arange(1, parts) * len(values) // parts]
        cuts[column] = np.unique(np.minimum(quantiles, below_top))
    return cuts


def _pairings(plan: SamplePlan) -> Iterator[Pairing]:
    size = plan.size or 1
    positions = np.arange(plan.calls * size).reshape(plan.calls, size)
    axes: dict[Kind, Any] = {"successive": positions.T, "calls": positions}
    for kind, rows in axes.items():
        # The last lag finds a second half that copies or mirrors the first.
        for lag, start in dict.fromkeys([(1, 0), (1, 1), (2, 0), (3, 0), (len(rows) // 2 or 1, 0)]):
            firsts = np.arange(start, len(rows) - lag)
            firsts = firsts[(firsts - start) // lag % 2 == 0]
            if len(firsts):
                yield Pairing(kind, lag, rows[firsts].ravel(), rows[firsts + lag].ravel())


def _paired(
    plan: SamplePlan, sample: Floats, cuts: dict[int, Floats], pairings: list[Pairing], alpha: float
) -> Finding | None:
    """Fisher's exact test of "the earlier draw is below a cut" against the same for the later."""
    splits = [(column, cut) for column, values in cuts.items() for cut in values.tolist()]
    below = np.ones((len(sample), len(splits) + 1), dtype=np.float32)  # Exact up to 2**24 pairs.
    for at, (column, cut) in enumerate(splits):
        below[:, at] = sample[:, column] <= cut
    for pairing in pairings:
        sums = (below.take(pairing.earlier, 0).T @ below.take(pairing.later, 0)).astype(float)
        both, first, second, pairs = sums[:-1, :-1], sums[:-1, -1:], sums[-1:, :-1], sums[-1, -1]
        variance = first * (pairs - first) * second * (pairs - second) / pairs**3
        scores = (both - first * second / pairs) / np.sqrt(variance + 1)
        # Testing only the most striking table saves time, and can only lower the error rate.
        i, j = np.unravel_index(np.abs(scores).argmax(), scores.shape)
        if abs(scores[i, j]) < 2:
            continue
        a, b, c = both[i, j], first[i, 0] - both[i, j], second[0, j] - both[i, j]
        d = pairs - a - b - c
        table = np.array([a, b, c, d] if scores[i, j] > 0 else [b, a, d, c])
        if fisher_tail(*table[:, None])[0] <= alpha / (2 * both.size * len(pairings)):
            events = [
                f"{entry_name(plan.form, column)} was {interval_text(plan.form, -math.inf, cut)}"
                for column, cut in (splits[i], splits[j])
            ]
            return _pair_finding(plan, pairing, events, a / (a + b), c / (c + d))
    return None


def _pair_finding(
    plan: SamplePlan, pairing: Pairing, events: list[str], after: float, otherwise: float
) -> Finding:
    within = pairing.kind == "successive"
    unit = "draw" if within else "call"
    later = f"one {unit} later" if pairing.lag == 1 else f"{pairing.lag:,} {unit}s later"
    place = "" if within or plan.size is None else " in the same position"
    return Finding(
        pairing.kind,
        f"{'the draws of one call' if within else 'the calls'} are not independent: when "
        f"{events[0]}, then {later}{place} {events[1]} in {percent(after)} of cases, against "
        f"{percent(otherwise)} otherwise; the two should be about the same",
    )


def _blocks(
    plan: SamplePlan, sample: Floats, cuts: dict[int, Floats], alpha: float
) -> Finding | None:
    """Finds stretches of draws whose make-up varies too little, as with quotas, or too much."""
    lengths = {*_BLOCK_LENGTHS, plan.size or 1}
    # Thousands of short blocks would be slow, and show little that longer ones do not.
    usable = [n for n in sorted(lengths, reverse=True) if 2 <= len(sample) // n <= 500 and n > 1]
    for column, values in cuts.items():
        parts, width = values.searchsorted(sample[:, column]), len(values) + 1
        for length in usable:
            blocks = len(sample) // length
            cells = np.arange(blocks).repeat(length) * width + parts[: blocks * length]
            table = np.bincount(cells, minlength=blocks * width).reshape(blocks, width)
            evidence = _log_likelihood_ratios(table.astype(float))
            if evidence.max() >= math.log(len(cuts) * len(usable) * len(_SPREADS) / alpha):
                even = bool(_SPREADS[evidence.argmax()] < 1)
                return _block_finding(plan, length, even=even)
    return None


def _log_likelihood_ratios(table: Floats) -> Floats:
    """For each spread, log Q(table) / P(table). By Markov, Q / P >= x with probability <= 1 / x.

    P is the shuffle. Under Q, each count that the margins leave free is the integer nearest its
    expected value, or one of the two nearest, plus two-sided geometric noise.
    """
    centres = np.rint(2 * table.mean(axis=0)[:-1]) / 2
    misses = np.floor(np.abs(table[:-1, :-1] - centres)).sum(axis=0)
    scales = _SPREADS[:, None] * np.sqrt(centres + 1)
    decay = np.exp(-1 / scales)
    peaks = (1 - decay) / np.where(centres % 1, 2, 1 + decay)
    log_q = (len(table) - 1) * np.log(peaks) - misses / scales
    return np.asarray(log_q.sum(axis=1) - log_table_chance(table))


def _block_finding(plan: SamplePlan, length: int, *, even: bool) -> Finding:
    stretch = "call" if length == plan.size else f"run of {length:,} draws"
    if even:
        problem = f"too even: every {stretch} has nearly the same mix of values"
    else:
        problem = f"too uneven: the mix of values changes greatly from one {stretch} to the next"
    return Finding(
        "calls" if plan.size is None else "successive",
        f"the draws are {problem}, which independent draws would not do",
    )
