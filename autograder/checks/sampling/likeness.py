"""Decides whether a submission draws as a named mistake does. It affects hints, not verdicts."""

import math
import zlib
from itertools import chain
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.checks.sampling.draws import (
    NUMBERS,
    all_lists_of,
    as_floats,
    count_events,
    read_sample,
    same_calls,
    same_draws,
)
from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.plan import Kind, Likeness, SamplePlan
from autograder.checks.sampling.tails import Floats

_MOST_COLUMNS = 8
_MOST_CUTS = 16
# Two samples of one distribution differ in a share by this many standard errors 4 times in 10**8,
# and an assignment's mistakes have tens of thousands of shares.
_STANDARD_ERRORS = 5.5
# In a smaller sample, it is a matter of luck whether a fault of dependence is found.
_LARGE_SAMPLE = 5000
# A rare value that comes up fewer times than this in one sample may not come up in the next.
_FEW_DRAWS = 20
# Anything but a number of ordinary size is given a code above this.
_CODES = 1e15


class Returns(Struct, frozen=True):
    """Any returned values at all, as numbers by call, draw and entry."""

    layout: str
    values: Floats
    short_draws: int = 0


def fingerprint_mistake(plan: SamplePlan, returned: list[Any]) -> Likeness | None:
    """None if the mistake did not return from every call."""
    if len(returned) != plan.calls:
        return None
    returns = _read(plan, returned)
    return _summary(plan, returned, returns, [_cuts(view) for view in _views(returns.values)])


def behaves_like(likeness: Likeness, plan: SamplePlan, returned: list[Any]) -> bool:
    if len(returned) != plan.calls:
        return False
    returns = _read(plan, returned)
    if returns.layout != likeness.layout:
        return False
    values = returns.values
    calls, size, _ = values.shape
    # Copies and near copies are no new evidence: two fixed seeds give two different samples.
    one_call = likeness.same_calls and same_calls(values)
    one_draw = likeness.clumped and _clumped(values)
    independent = (1 if one_call else calls) * (1 if one_draw else size)
    if independent == 1 and calls >= 4 and (plan.size is None or size >= 4):
        independent = calls * size  # One value throughout, as from argmax: it must be the same one.

    # The cuts were fitted to the mistake's sample, whose outermost shares are 0 and 1 by design.
    shares = np.array([likeness.shares, _shares(values, likeness.cuts)])
    angles = 2 * np.arcsin(np.sqrt((shares * independent + 1) / (independent + 2)))
    if not np.abs(angles[0] - angles[1]).max() <= _STANDARD_ERRORS * math.sqrt(2 / independent):
        return False
    if independent < calls * size:
        return True
    other = _summary(plan, returned, returns, likeness.cuts)
    large = independent >= _LARGE_SAMPLE
    if large and other.fault and likeness.fault:
        return other.fault == likeness.fault
    # A fault near its bound is found in one sample and only suspected in the next.
    return all(
        second.suspect
        for first, second in ((other, likeness), (likeness, other))
        if first.fault in ("shape", "support", "marginal") or (large and first.fault)
    )


def _summary(
    plan: SamplePlan, returned: list[Any], returns: Returns, cuts: list[list[float]]
) -> Likeness:
    findings = judge_sample(plan, returned)
    fault: Kind | None = findings[0].kind if findings else None
    if fault == "marginal" and _rests_on_few_draws(plan, read_sample(plan, returned)):
        fault = None
    if fault == "shape" and 0 < returns.short_draws < _FEW_DRAWS:
        fault = None
    values = returns.values
    return Likeness(
        layout=returns.layout,
        cuts=cuts,
        shares=_shares(values, cuts),
        same_calls=same_calls(values),
        clumped=_clumped(values),
        fault=fault,
        suspect=bool(findings) or _halfway_to_failing(plan, read_sample(plan, returned)),
    )


@np.errstate(over="ignore", invalid="ignore")
def _halfway_to_failing(plan: SamplePlan, sample: Floats) -> bool:
    for tally in plan.tallies:
        doubled = 2 * count_events(tally.events, sample)
        doubled -= len(sample) * np.array(tally.events.chances)
        if ((doubled < np.subtract(tally.fewest, 1)) | (doubled > np.add(tally.most, 1))).any():
            return True
    return False


@np.errstate(over="ignore", invalid="ignore")
def _rests_on_few_draws(plan: SamplePlan, sample: Floats) -> bool:
    """Whether some counts are out of bounds, and all of those are near what was expected."""
    gaps: list[float] = []
    for tally in plan.tallies:
        counts = count_events(tally.events, sample)
        outside = (counts < tally.fewest) | (counts > tally.most)
        gaps += np.abs(counts - len(sample) * np.array(tally.events.chances))[outside].tolist()
    return bool(gaps) and max(gaps) < _FEW_DRAWS


def _clumped(values: Floats) -> bool:
    """Whether the draws of a call are copies, or some entry has a correlation above 1/2."""
    if same_draws(values):
        return True
    return bool(((np.diff(values, axis=1) ** 2).mean(axis=(0, 1)) < values.var(axis=(0, 1))).any())


def _read(plan: SamplePlan, returned: list[Any]) -> Returns:
    shape, items = [], returned
    while items and isinstance(items[0], list) and all_lists_of(len(items[0]), items):
        shape.append(len(items[0]))
        items = list(chain.from_iterable(items))
    # Whether any draw comes out short may be luck, so that must not change the layout.
    width, short = plan.form.width or 0, 0
    if width and len(shape) == (plan.size is not None) and set(map(type, items)) == {list}:
        short = sum(len(draw) < width for draw in items)
        if max(map(len, items)) <= width:
            shape.append(width)
            items = [entry for draw in items for entry in draw + [None] * (width - len(draw))]
    if not items:
        return Returns(str(shape), np.zeros((plan.calls, 1, 1)))
    if not set(map(type, items)) <= NUMBERS:
        items = [item if type(item) in NUMBERS else _code(item) for item in items]
    values = np.nan_to_num(as_floats(items), nan=-_CODES).clip(-2 * _CODES, 2 * _CODES)
    size = plan.size if plan.size and shape[:1] == [plan.size] else 1
    return Returns(str(shape), values.reshape(plan.calls, size, -1), short)


def _code(item: Any) -> float:
    name = item if isinstance(item, str) else f"<{type(item).__name__}>"
    return _CODES + 1e5 * zlib.crc32(name[:200].encode("utf-8", "replace"))


def _views(values: Floats) -> list[Floats]:
    """Some entries; for a vector also sums, which show how the entries vary together."""
    draws = values.reshape(-1, values.shape[2])
    columns = list(draws.T[:_MOST_COLUMNS])
    if len(columns) == 1:
        return columns
    return [*columns, draws.sum(axis=1), *map(np.add, columns, columns[1:])]


def _cuts(view: Floats) -> list[float]:
    """Just below and just above some of the values, so that rounding errors do not matter."""
    values = np.unique(view)
    if len(values) > _MOST_CUTS:
        values = np.unique(np.quantile(view, np.linspace(0, 1, _MOST_CUTS), method="lower"))
    slack = 1e-9 * np.abs(values) + 1e-12
    return list(np.concatenate([values - slack, values + slack]).tolist())


def _shares(values: Floats, cuts: list[list[float]]) -> list[float]:
    shares: list[float] = []
    for view, places in zip(_views(values), cuts):
        shares += (np.sort(view).searchsorted(places) / len(view)).tolist()
    # How a draw compares with the next in its call, and with its like in the next call.
    for earlier, later in (values[:, :-1], values[:, 1:]), (values[:-1], values[1:]):
        if earlier.size:
            shares.append(float((earlier == later).all(axis=2).mean()))
            shares.append(float((earlier[..., 0] < later[..., 0]).mean()))
    return shares
