"""Reading what gradescope-utils' decorators leave on a test."""

import math
import unittest
from collections import Counter
from decimal import Decimal
from numbers import Real
from typing import Any, get_args

import pytest

from autograder.checks.staff_tests.proxies import link_of
from autograder.checks.staff_tests.records import StaffTest
from autograder.results import Visibility

_SET_DURING_A_TEST = ("__score__", "__leaderboard_value__")
UNSET = object()


def named(items: list[Any]) -> dict[str, Any]:
    """Parameters are left out of the names: they may be hidden inputs, or differ between runs."""
    seen: Counter[str] = Counter()
    by_name = {}
    for item in sorted(items, key=_unittest_order):
        name = f"{item.parent.nodeid}::{item.originalname}"
        seen[name] += 1
        by_name[f"{name}[{seen[name]}]" if hasattr(item, "callspec") else name] = item
    return by_name


def _unittest_order(item: Any) -> str:
    return item.cls.__name__ if item.cls and issubclass(item.cls, unittest.TestCase) else ""


def layers(item: pytest.Function) -> list[Any]:
    """The test's function and those that it wraps, outermost first."""
    function = getattr(item.cls, item.originalname) if item.cls else item.function
    found = [getattr(function, "__func__", function)]
    while hasattr(found[-1], "__wrapped__"):
        found.append(found[-1].__wrapped__)
    return found


def describe(name: str, item: pytest.Function) -> StaffTest:
    """Raises ValueError for a decorator with a wrong argument."""
    functions = layers(item)

    def mark(attribute: str, default: Any) -> Any:
        owners = (*functions, item.cls)
        return next((getattr(o, attribute) for o in owners if hasattr(o, attribute)), default)

    weight, visibility = mark("__weight__", 0), mark("__visibility__", "visible")
    points = as_number(weight)
    if points is None or points < 0:
        raise ValueError(f"its weight is {weight!r}. Use a number, 0 or more")
    if visibility not in get_args(Visibility):
        known = ", ".join(get_args(Visibility))
        raise ValueError(f"its visibility is {visibility!r}. Use one of {known}")
    order = mark("__leaderboard_sort_order__", "desc")
    if order not in ("asc", "desc"):
        raise ValueError(f"its leaderboard's order is {order!r}. Use asc or desc")
    hide_errors, column = mark("__hide_errors__", ""), mark("__leaderboard_column__", "")
    title = name.partition("::")[2].replace("::", ".").partition("[")[0]
    title = (functions[0].__doc__ or "").strip().partition("\n")[0].strip() or title
    if hasattr(item, "callspec"):
        shown = visibility == "visible" and not hide_errors
        title += f" [{item.callspec.id}]" if shown else f" [{name.rpartition('[')[2]}"
    codes = [getattr(each, "__code__", None) for each in functions]
    return StaffTest(
        name,
        title,
        0.0 if column else points,
        number=str(mark("__number__", "")),
        tags=tuple(map(str, mark("__tags__", ()))),
        visibility=visibility,
        hide_errors=str(hide_errors or ""),
        partial=any(code and "set_score" in code.co_freevars for code in codes),
        column=str(column),
        ascending=order == "asc",
    )


def clear(item: pytest.Function) -> None:
    """Several tests may share one function, through parameters or inheritance."""
    for function in layers(item):
        for attribute in _SET_DURING_A_TEST:
            vars(function).pop(attribute, None)


def value_set(item: pytest.Function, attribute: str) -> Any:
    """The decorator sets it on its own wrapper, which need not be the outermost."""
    return next((vars(f)[attribute] for f in layers(item) if attribute in vars(f)), UNSET)


def as_number(value: Any) -> float | None:
    if link_of(value) or not (isinstance(value, (Real, Decimal)) or _is_numpy_bool(value)):
        return None
    try:
        return float(value) if math.isfinite(value) else None
    except (OverflowError, ValueError):
        return None


def _is_numpy_bool(value: Any) -> bool:
    return type(value).__module__ == "numpy" and type(value).__name__.startswith("bool")
