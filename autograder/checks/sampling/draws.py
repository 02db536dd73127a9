"""Turns untrusted returns into a matrix with a row for each draw, and counts events in it."""

import math
from itertools import chain
from typing import Any

import numpy as np

from autograder.checks.sampling.plan import Events, Form, Measure, SamplePlan
from autograder.checks.sampling.tails import Floats
from autograder.checks.sampling.wording import counted

NUMBERS = frozenset({bool, int, float})
LABELS = NUMBERS | {str, type(None)}
# Sums of entries must not overflow.
LARGEST = 1e300


class Malformed(ValueError):
    """The values are not draws of the wanted form. The text is for whoever wrote the function."""


def read_sample(plan: SamplePlan, returned: list[Any]) -> Floats:
    if len(returned) != plan.calls:
        raise Malformed(f"{len(returned):,} of {plan.calls:,} calls returned a value")
    if plan.size is not None:
        wanted = f"a call should return a list of {counted(plan.size, 'draw')}"
        returned = _joined(returned, plan.size, wanted)
    return read_draws(plan.form, returned)


def read_draws(form: Form, draws: list[Any]) -> Floats:
    noun = "number" if form.labels is None else "label"
    wanted, entries = f"a draw should be one {noun}", draws
    if form.width is not None:
        wanted = f"a draw should be a list of {counted(form.width, noun)}"
        entries = _joined(draws, form.width, wanted)
        wanted = f"each entry of a draw should be a {noun}"

    allowed = NUMBERS if form.labels is None else LABELS
    if not set(map(type, entries)) <= allowed:
        stray = next(entry for entry in entries if type(entry) not in allowed)
        raise Malformed(f"{wanted}, but one was {described(stray)}")
    if form.labels is not None:
        codes = {label: code for code, label in enumerate(form.labels)}
        entries = [codes.get(entry, len(codes)) for entry in entries]
    values = as_floats(entries)
    usable = np.abs(values) <= LARGEST
    if not usable.all():
        stray = entries[int(usable.argmin())]
        raise Malformed(f"a draw should hold only finite numbers, but one held {described(stray)}")
    return values.reshape(len(draws), form.width or 1)


def as_floats(numbers: list[Any]) -> Floats:
    try:
        return np.array(numbers, dtype=float)
    except OverflowError:
        return np.array([math.inf if abs(x) > LARGEST else x for x in numbers], dtype=float)


def all_lists_of(length: int, values: list[Any]) -> bool:
    return set(map(type, values)) == {list} and set(map(len, values)) == {length}


def _joined(lists: list[Any], length: int, wanted: str) -> list[Any]:
    if not all_lists_of(length, lists):
        stray = next(item for item in lists if not all_lists_of(length, [item]))
        raise Malformed(f"{wanted}, but one was {described(stray)}")
    return list(chain.from_iterable(lists))


def measured(measure: Measure, sample: Floats) -> Floats:
    values: Floats = sample[:, measure.columns] @ np.array(measure.weights)
    if measure.decimals is None:
        return values
    scaled = values * 10.0**measure.decimals
    return np.asarray(np.abs(scaled - np.rint(scaled)))


def count_events(events: Events, sample: Floats) -> Floats:
    values = np.sort(measured(events.measure, sample))
    before = values.searchsorted(np.array(events.lows) - events.slack, side="left")
    through = values.searchsorted(np.array(events.highs) + events.slack, side="right")
    return np.asarray(through - before, dtype=float)


def same_calls(values: Floats) -> bool:
    """Whether every call returned the same, in values arranged by call, draw and entry."""
    return bool((values == values[0]).all())


def same_draws(values: Floats) -> bool:
    return bool((values == values[:, :1]).all())


def described(value: Any) -> str:
    if isinstance(value, list):
        if value and isinstance(value[0], list) and all_lists_of(len(value[0]), value):
            return f"a table of {counted(len(value), 'row')} and {counted(len(value[0]), 'column')}"
        return f"a list of {counted(len(value), 'item')}"
    if isinstance(value, str):
        return f"the text {value[:40]!r}"
    if isinstance(value, int | float) and LARGEST < abs(value) < math.inf:
        return "a number of over 300 digits"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, dict):
        return "a dict"
    name = getattr(value, "type_name", None)
    return "a set" if name is None else f"an object of type {name[:40]!r}"
