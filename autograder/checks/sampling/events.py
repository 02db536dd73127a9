"""A law, as the planner sees it: the form of a draw, and events with known probabilities."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec import Struct

from autograder.checks.sampling.plan import Events, Form, Kind, Measure, Support
from autograder.checks.sampling.tails import Floats
from autograder.checks.sampling.wording import entry_name

# The quantiles at which a distribution is cut. Both lists are symmetric about 1/2.
_LOWER = np.array([1e-4, 1e-3, 0.003, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4])
FINE = np.concatenate([_LOWER, [0.45, 0.5, 0.55], 1 - _LOWER[::-1]])
COARSE = np.array([0.01, 0.07, 0.25, 0.5, 0.75, 0.93, 0.99])
MOST_VALUES = 256
MOST_PAIRS = 30
ROUNDING = 1e-9  # Relative error allowed in a value that has a probability of its own.
_DOUBLE_ERROR = 1e-12
_SINGLE_ERROR = 2.0**-23


class Forecast(Struct, frozen=True):
    """Events, with how far rounding in a right sampler could move the probability of each."""

    events: Events
    doubts: Floats | float = 0.0


class Law(Struct, frozen=True):
    form: Form
    forecasts: list[Forecast]
    # For each entry of a continuous draw, a bound on the probability of any one float.
    atoms: list[float] = []
    # If the probabilities are shares of the reference's draws, the number of those.
    observations: int | None = None


class Curve(Struct, frozen=True):
    """The distribution of one number. `cdf` is only asked about values in the support."""

    support: Support
    cdf: Callable[[Floats], Floats]
    quantile: Callable[[Floats], Floats]
    scale: float = 0.0  # The size of the numbers it is computed from, if above its own spread.

    def at_most(self, values: Floats) -> Floats:
        low, high = self.support.low, self.support.high
        chances = (values >= high).astype(float)
        inside = (values >= low) & (values < high) & np.isfinite(values)
        if inside.any():
            chances[inside] = self.cdf(values[inside])
        if not np.isfinite(chances).all():
            raise ValueError("the distribution's probabilities cannot be computed")
        return chances

    def chance_near(self, values: Floats, error: float) -> Floats:
        """The probability of lying within a relative rounding error of each value."""
        first, last = self.quantile(np.array([0.1, 0.9]))
        finite = np.isfinite(values)
        values = np.where(finite, values, 0)
        reach = error * np.maximum(np.abs(values), max(last - first, self.scale, 1e-280))
        return np.where(finite, self.at_most(values + reach) - self.at_most(values - reach), 0)


def entry(form: Form, column: int) -> Measure:
    return Measure(entry_name(form, column), [column], [1.0])


def pair(first: int, second: int, weight: float = 1.0) -> Measure:
    factor = "" if abs(weight) == 1 else f"{abs(weight):.3g} * "
    subject = f"entry {first} {'+' if weight > 0 else '-'} {factor}entry {second}"
    return Measure(subject, [first, second], [1.0, weight])


def column_pairs(columns: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Neighbours first, since a wide draw has too many pairs to test them all."""
    pairs = (both for gap in range(1, len(columns)) for both in zip(columns, columns[gap:]))
    return islice(pairs, MOST_PAIRS)


def intervals(values: Floats, cuts: Floats) -> tuple[Floats, Floats]:
    """Single values, then all that is below a cut, then all between two opposite cuts.

    The first kind finds a wrong probability, the second a shift, the third a wrong spread.
    """
    spans = [(value, value) for value in values]
    spans += [(-math.inf, cut) for cut in cuts]
    spans += [(low, high) for low, high in zip(cuts, cuts[::-1]) if low < high]
    lows, highs = np.array(list(dict.fromkeys(spans))).reshape(-1, 2).T
    return lows, highs


def forecast(curve: Curve, measure: Measure, kind: Kind) -> Forecast:
    support = curve.support
    cuts = curve.quantile(FINE if kind == "marginal" else COARSE)
    cuts = cuts[np.isfinite(cuts)]
    if support.whole:
        values = _central_values(cuts) if kind == "marginal" else np.empty(0)
        lows, highs = intervals(values, cuts)
        chances = curve.at_most(highs) - curve.at_most(lows - 1)
        return Forecast(Events(kind, measure, lows.tolist(), highs.tolist(), chances.tolist()))
    if support.low == support.high:
        return Forecast(Events(kind, measure, [support.low], [support.low], [1.0], support.slack))
    lows, highs = intervals(np.empty(0), np.array([_tidy(cut, cuts) for cut in cuts]))
    chances = curve.at_most(highs) - curve.at_most(lows)
    doubts = curve.chance_near(lows, _DOUBLE_ERROR) + curve.chance_near(highs, _DOUBLE_ERROR)
    return Forecast(Events(kind, measure, lows.tolist(), highs.tolist(), chances.tolist()), doubts)


def _central_values(cuts: Floats) -> Floats:
    middle, reach = cuts[len(cuts) // 2], MOST_VALUES // 4
    return np.arange(max(cuts[0], middle - reach), min(cuts[-1], middle + reach) + 1, dtype=float)


def _tidy(cut: float, cuts: Floats) -> float:
    """Drops digits that would only clutter a message. Any cut gives a valid test."""
    gaps = np.abs(cuts - cut)
    if not gaps.any():
        return cut
    return round(float(cut), 1 - math.floor(math.log10(gaps[gaps > 0].min())))


def largest_atom(curve: Curve) -> float:
    """Generous enough for a sampler that works in single precision."""
    if curve.support.low == curve.support.high:
        return 1.0
    places = np.append(curve.quantile(FINE), [curve.support.low, curve.support.high])
    return 1e-6 + float(curve.chance_near(places, _SINGLE_ERROR).max())


def law_of_entries(
    curves: list[Curve],
    *,
    width: int | None,
    total: Support | None = None,
    joint: Sequence[Forecast] = (),
) -> Law:
    form = Form(width, supports=[curve.support for curve in curves], total=total)
    marginals = [forecast(curve, entry(form, at), "marginal") for at, curve in enumerate(curves)]
    atoms = [] if curves[0].support.whole else [largest_atom(curve) for curve in curves]
    return Law(form, [*marginals, *joint], atoms)
