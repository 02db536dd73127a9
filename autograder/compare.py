"""Whether a returned value is the expected one and, if not, what differs first."""

from collections import defaultdict
from itertools import chain
from math import isclose, isfinite
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from autograder.display import kind_of, show
from autograder.wire import MAX_DEPTH, Bag

NUMBERS = frozenset({int, float, bool})
_REL_OF_ISCLOSE = 1e-9
_MOST_EXTRA_ITEMS = 1000


class Comparison(Struct, frozen=True):
    """With both bounds 0, numbers must be equal exactly, at any size."""

    rel: float = 1e-9
    abs: float = 0.0
    mode: Literal["ordered", "unordered", "shape"] = "ordered"


class Difference(Struct, frozen=True):
    kind: Literal["type", "length", "value", "missing", "extra", "missing key", "extra key"]
    expected: Any
    returned: Any
    path: tuple[Any, ...] = ()


def agrees(expected: Any, returned: Any, comparison: Comparison) -> bool:
    return difference(expected, returned, comparison) is None


def plainly_agree(expected: list[Any], returned: list[Any], comparison: Comparison) -> bool:
    """A shortcut at C speed for the results of a whole check. False only means: look closer."""
    if expected == returned:
        return True
    if comparison.rel < _REL_OF_ISCLOSE:
        return False
    try:
        while len(expected) == len(returned) and (kinds := set(map(type, expected))) == {list}:
            if set(map(type, returned)) != kinds or [*map(len, expected)] != [*map(len, returned)]:
                return False
            expected, returned = [*chain(*expected)], [*chain(*returned)]
        return (
            len(expected) == len(returned)
            and kinds == {float}
            and all(map(isclose, expected, returned))
        )
    except (TypeError, OverflowError):
        return False


def close(expected: float, returned: float, comparison: Comparison) -> bool:
    """Every line is a condition for passing, so NaN never does."""
    if returned == expected:
        return True
    try:
        if comparison.mode == "shape":
            return isfinite(returned)
        allowed = max(comparison.abs, comparison.rel * abs(expected))
        return allowed > 0 and isfinite(expected) and abs(returned - expected) <= allowed
    except OverflowError:  # an integer beyond the range of floats
        return False


def difference(expected: Any, returned: Any, comparison: Comparison) -> Difference | None:
    if comparison.mode == "unordered" and type(expected) is list:
        expected = Bag(expected)
    return _differ(expected, returned, comparison)


def _differ(expected: Any, returned: Any, comparison: Comparison) -> Difference | None:
    kind, returned_kind = type(expected), type(returned)
    if kind in NUMBERS and returned_kind in NUMBERS:
        if kind is bool and comparison.mode != "shape":
            same = returned == expected
        else:
            same = close(expected, returned, comparison)
        return None if same else Difference("value", expected, returned)
    if kind is Bag and returned_kind in (list, Bag):
        items = returned.items if returned_kind is Bag else returned
        return _differ_unordered(expected.items, items, comparison)
    if kind is not returned_kind:
        return Difference("type", expected, returned)
    if expected == returned:
        return None
    if kind is list:
        if len(expected) != len(returned):
            return Difference("length", expected, returned)
        return _differ_items(zip(range(len(expected)), expected, returned), comparison)
    if kind is dict:
        for key in expected:
            if key not in returned:
                return Difference("missing key", key, None)
        for key in returned:
            if key not in expected:
                return Difference("extra key", None, key)
        return _differ_items(((k, item, returned[k]) for k, item in expected.items()), comparison)
    if kind is str and comparison.mode == "shape":
        return None
    return Difference("value", expected, returned)


def _differ_items(triples: Any, comparison: Comparison) -> Difference | None:
    rel = comparison.rel
    for place, expected, returned in triples:
        # The commonest case of all, without a call. An infinity gives NaN here, and goes on.
        both_floats = type(expected) is float is type(returned)
        if both_floats and abs(returned - expected) - rel * abs(expected) <= 0:
            continue
        if found := _differ(expected, returned, comparison):
            return replace(found, path=(place, *found.path))
    return None


def _differ_unordered(
    expected: list[Any], returned: list[Any], comparison: Comparison
) -> Difference | None:
    if expected == returned:
        return None
    # Matching can take quadratic time, so a result must not be free to choose its size.
    if len(returned) > 2 * len(expected) + _MOST_EXTRA_ITEMS:
        return Difference("length", expected, returned)
    unmatched = defaultdict(list)
    for item in returned:
        unmatched[_frozen(item)].append(item)
    wanted = []
    for item in expected:
        if twins := unmatched.get(_frozen(item)):
            twins.pop()
        else:
            wanted.append(item)
    # What is left differs by rounding at best. Sorted, a partner is nearly always the first tried.
    left = sorted((item for twins in unmatched.values() for item in twins), key=_sort_key)
    left.reverse()
    for item in sorted(wanted, key=_sort_key):
        for index in reversed(range(len(left))):
            if _differ(item, left[index], comparison) is None:
                del left[index]
                break
        else:
            return Difference("missing", item, None)
    return Difference("extra", expected, left[-1]) if left else None


def _frozen(value: Any, depth: int = 0) -> Any:
    if type(value) is list and depth < MAX_DEPTH:
        if NUMBERS.issuperset(map(type, value)):
            return tuple(value)
        return tuple(_frozen(item, depth + 1) for item in value)
    return value if type(value) in NUMBERS or type(value) is str else id(value)


def _sort_key(value: Any) -> list[float]:
    return [number for number in numbers_in(value) if number == number]


def numbers_in(value: Any, depth: int = 0) -> list[Any]:
    """Every number in a value, in order."""
    if type(value) in NUMBERS:
        return [value]
    if type(value) is dict:
        value = list(value.values())
    elif type(value) is Bag:
        value = value.items
    if type(value) is not list or depth > MAX_DEPTH:
        return []
    kinds = set(map(type, value))
    if kinds <= NUMBERS:
        return value
    if kinds == {list}:
        return numbers_in([*chain.from_iterable(value)], depth + 1)
    return [*chain.from_iterable(numbers_in(item, depth + 1) for item in value)]


def shape_of(value: Any) -> tuple[int, ...]:
    """As NumPy would give it, stopping at the first level whose rows differ in length."""
    if type(value) is not list:
        return ()
    shape: list[int] = []
    level = [value]
    while set(map(type, level)) == {list} and len(set(map(len, level))) == 1:
        shape.append(len(level[0]))
        level = [*chain.from_iterable(level)]
    return tuple(shape)


def explain(found: Difference, comparison: Comparison) -> str:
    """One sentence that a first-year student can act on."""
    place = "result" + "".join(f"[{show(step, 40)}]" for step in found.path)
    subject = place if found.path else "The result"
    expected, returned = found.expected, found.returned
    if found.kind == "type":
        if returned is None and not found.path:
            return "The function returned None. Does every path end in a `return`?"
        wanted = "a list or a set" if type(expected) is Bag else kind_of(expected)
        return f"{subject} should be {wanted}, but it is {kind_of(returned)}."
    if found.kind == "length":
        shapes = shape_of(expected), shape_of(returned)
        if max(map(len, shapes)) > 1:
            return f"{subject} should have shape {shapes[0]}, but it has shape {shapes[1]}."
        return f"{subject} should have length {len(expected)}, but it has length {len(returned)}."
    if found.kind == "missing":
        return f"{subject} lacks {show(expected, 100)}."
    if found.kind == "extra":
        repeated = any(_differ(item, returned, comparison) is None for item in expected)
        reason = " too many times" if repeated else ", which does not belong"
        return f"{subject} holds {show(returned, 100)}{reason}."
    if found.kind == "missing key":
        return f"{subject} lacks the key {show(expected, 100)}."
    if found.kind == "extra key":
        return f"{subject} has the key {show(returned, 100)}, which does not belong."
    if comparison.mode == "shape":
        return f"{subject} should be a finite number, but it is {show(returned, 100)}."
    gap = _by_how_much(expected, returned, comparison)
    if gap and not found.path:
        return f"The result is {gap}."
    sentence = f"{subject} should be {show(expected, 100)}, but it is {show(returned, 100)}"
    return f"{sentence}: {gap}." if gap else f"{sentence}."


def _by_how_much(expected: Any, returned: Any, comparison: Comparison) -> str:
    if type(expected) not in (int, float):
        return ""
    try:
        gap = float(returned - expected)
        relative = abs(gap / expected) if expected else 0.0
    except OverflowError:
        return ""
    if not isfinite(gap):
        return ""
    if comparison.rel == comparison.abs == 0 and relative < 1e-12 and expected:
        return "close, but it must be exact, and a float keeps only about 16 digits"
    text = f"too {'large' if gap > 0 else 'small'} by {abs(gap):.3g}"
    allowed = max(comparison.abs, comparison.rel * abs(expected))
    if allowed and (0 < relative < 1e-3 or abs(gap) < 1000 * allowed):
        text += f", where {allowed:.3g} is allowed"
    return text
