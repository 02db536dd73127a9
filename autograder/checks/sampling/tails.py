"""Tail probabilities that hold in finite samples, and the search that turns them into bounds."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

_log_gamma = np.frompyfunc(math.lgamma, 1, 1)


def log_factorial(counts: ArrayLike) -> Floats:
    return np.asarray(_log_gamma(np.add(counts, 1.0)), dtype=float)


def log_table_chance(tables: Floats) -> Floats:
    """Log probability of a table of counts (the last two axes), given its row and column sums."""
    rows, columns = tables.sum(axis=-1), tables.sum(axis=-2)
    margins = log_factorial(rows).sum(axis=-1) + log_factorial(columns).sum(axis=-1)
    cells = log_factorial(tables).sum(axis=(-1, -2))
    return np.asarray(margins - log_factorial(rows.sum(axis=-1)) - cells)


def fisher_tail(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """An upper bound on P(top left >= a) in the table [[a, b], [c, d]], given its margins.

    The ratio of successive hypergeometric terms only falls, so a geometric series bounds the
    tail. Six standard deviations out, it is within 3% of the exact sum.
    """
    ratio = b * c / ((a + 1) * (d + 1))
    first = np.exp(log_table_chance(np.stack([a, b, c, d], axis=-1).reshape(-1, 2, 2)))
    return np.where(ratio < 1, first / np.maximum(1 - ratio, 1e-300), 1.0).clip(max=1)


def first_true(holds: Callable[[Floats], Flags], low: Floats, high: float) -> Floats:
    """For each element, the least integer in [low, high] at which a rising condition holds.

    Gives high + 1 where there is none.
    """
    below, above = low - 1, np.full_like(low, high + 1.0)
    for _ in range(int(high + 1 - below.min(initial=high)).bit_length()):
        middle = np.clip((below + above) // 2, low, high)
        found = holds(middle)
        below, above = np.where(found, below, middle), np.where(found, middle, above)
    return above
