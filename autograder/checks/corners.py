"""Finding the corner of the domain that holds all of a function's failures, if there is one."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from msgspec import Struct

from autograder.checks.attempts import ENOUGH, Attempt
from autograder.compare import NUMBERS, numbers_in

_CHANCE = 0.002  # that failures at random would all land in the corner
_LARGEST_INPUT = 20_000  # numbers


class Corner(NamedTuple):
    name: str
    description: str  # completes "It goes wrong only when ..."
    inside: list[bool]


class _Facts(Struct, frozen=True):
    """About one value."""

    value: Any
    numbers: list[Any]
    is_number: bool


def _misses_one(numbers: list[Any]) -> bool:
    if not all(0 <= number <= 1 for number in numbers):
        return False
    total = reduce(add, numbers, 0.0)
    return abs(total - 1) < 1e-9 and (total != 1 or math.fsum(numbers) != 1)


def _has_equal(numbers: list[Any]) -> bool:
    return len(set(numbers)) < len(numbers)


def _farthest(facts: _Facts) -> Any:
    """Nobody would call a probability far from 0, even where it is the largest number about."""
    size = max(map(abs, facts.numbers), default=0)
    return None if facts.is_number or size < 2 else size


_KINDS: list[tuple[str, str, Callable[[_Facts], bool]]] = [
    ("empty_input", "is empty", lambda f: f.value in ([], {}, "")),
    ("zero_input", "is 0", lambda f: f.is_number and f.value == 0),
    ("zero_input", "holds nothing but zeros", lambda f: bool(f.numbers) and not any(f.numbers)),
    ("zero_input", "holds a zero", lambda f: not f.is_number and 0 in f.numbers),
    ("one_input", "is 1", lambda f: f.is_number and f.value == 1),
    (
        "single_entry",
        "has one entry",
        lambda f: type(f.value) in (list, dict) and len(f.value) == 1,
    ),
    (
        "certain_outcome",
        "holds a 1.0",
        lambda f: any(type(n) is float and n == 1 for n in f.numbers),
    ),
    ("negative_input", "is or holds a negative number", lambda f: any(n < 0 for n in f.numbers)),
    (
        "not_finite_input",
        "holds inf or NaN",
        lambda f: any(n != n or abs(n) == math.inf for n in f.numbers),
    ),
    ("equal_entries", "has equal entries", lambda f: _has_equal([n for n in f.numbers if n])),
    ("equal_entries", "has equal entries", lambda f: _has_equal(f.numbers)),
    ("inexact_sum", "adds up to 1 only within rounding", lambda f: _misses_one(f.numbers)),
]
# What to measure, and how to say that it is high and that it is low.
_SCALES: list[tuple[str, str, Callable[[_Facts], Any]]] = [
    ("is large", "is small", lambda f: f.value if f.is_number else None),
    ("is long", "is short", lambda f: len(f.value) if type(f.value) in (list, dict, str) else None),
    (
        "has a large total",
        "has a small total",
        lambda f: sum(f.numbers) if not f.is_number and {*map(type, f.numbers)} == {int} else None,
    ),
    ("holds a number far from 0", "", _farthest),
    (
        "",
        "holds a number near 0",
        lambda f: None if f.is_number else min(filter(None, map(abs, f.numbers)), default=None),
    ),
]


def find_corner(valued: list[Attempt], *, names: tuple[str, ...] = ()) -> Corner | None:
    """The narrowest corner, of those in `names` if given. Simple kinds win ties."""
    wrong = [index for index, each in enumerate(valued) if not each.right]
    # A case that is shown may also be a hidden one, and is no more evidence for that.
    distinct = len({repr(valued[index].arguments)[:500] for index in wrong[:40]})
    if len(valued) - len(wrong) < 2 * ENOUGH:
        return None
    best = None
    for corner, fitted in _candidates(valued, wrong):
        within, total = sum(corner.inside), len(valued)
        if (names and corner.name not in names) or total - within < max(2 * ENOUGH, total / 4):
            continue
        whole = within == len(wrong) and 4 * within < total
        if fitted:  # a threshold is placed to fit the failures, so it must prove more
            unlikely = (within / total) ** (distinct - 1) < _CHANCE / 10
            convincing = (whole and distinct > 1) or (unlikely and 2 * len(wrong) >= within)
            convincing = convincing and 2 * within <= total
        else:
            convincing = whole or (within / total) ** distinct < _CHANCE
        if convincing and (best is None or within * (1.5 if fitted else 1) < sum(best.inside)):
            best = corner
    return best


def _facts(value: Any) -> _Facts:
    return _Facts(value, numbers_in(value)[:_LARGEST_INPUT], type(value) in NUMBERS)


def _candidates(valued: list[Attempt], wrong: list[int]) -> Iterator[tuple[Corner, bool]]:
    """Every corner that holds all failures, and whether its edge was fitted to them."""
    columns = {
        f"`{name}`": [_facts(each.arguments.get(name)) for each in valued]
        for name in valued[wrong[0]].arguments
    }
    for name, description, test in _KINDS:
        for subject, column in columns.items():
            if all(test(column[index]) for index in wrong):
                yield Corner(name, f"{subject} {description}", list(map(test, column))), False
    if type(valued[wrong[0]].expected) in (int, float):
        zero = [each.expected == 0 for each in valued]
        if all(zero[index] for index in wrong):
            yield Corner("zero_result", "the right result is 0", zero), False
        else:
            columns["the right result"] = [_facts(each.expected) for each in valued]
    for high, low, measure in _SCALES:
        for subject, column in columns.items():
            failing = [measure(column[index]) for index in wrong]
            if any(size is None or size != size for size in failing):
                continue
            sizes, least, most = list(map(measure, column)), min(failing), max(failing)
            if high:
                inside = [size is not None and size >= least for size in sizes]
                yield Corner("large_input", f"{subject} {high}", inside), True
            if low:
                inside = [size is not None and size <= most for size in sizes]
                words = "is very negative" if most < -2 else low  # "small" would suggest near 0
                yield Corner("small_input", f"{subject} {words}", inside), True
