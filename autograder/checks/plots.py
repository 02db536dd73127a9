"""Judges a figure by what it shows, from the description that sandbox/figures.py makes."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

# The bounds keep a forged description from costing time, or overflowing a sum.
_MOST_SERIES = 200
_MOST_MARKS = 200_000
Numbers = list[Annotated[float, Meta(ge=-1e100, le=1e100)]]
# Heights may have passed through float32, or through the subtraction that undoes stacking.
_SLACK = 1e-6

_MISSING = {
    "xlabel": "The x axis has no label.",
    "ylabel": "The y axis has no label.",
    "title": "The plot has no title.",
    "legend": "The plot has no legend, or an empty one.",
}


class Series(Struct, frozen=True):
    """Marks at `x` with the values `y`. A bar's `x` is its centre and its `y` is its length."""

    kind: Literal["bars", "steps", "spikes", "points"]
    label: str
    x: Numbers
    y: Numbers
    width: Numbers
    x_by_ticks: Numbers = []  # as read off tick labels that were set by hand

    def __post_init__(self) -> None:
        if not 0 < len(self.x) == len(self.y) == len(self.width):
            raise ValueError("every mark has a position, a value and a width")


class Axes(Struct, frozen=True):
    title: str
    xlabel: str
    ylabel: str
    legend: list[str]
    series: list[Series]


class Figure(Struct, frozen=True):
    axes: list[Axes]


Bar = tuple[float, float, float]  # centre, height, width


def plot_problem(
    *,
    expected: object,
    returned: object,
    require: Sequence[str],
    columns_of: object | None,
    labels: object | None,
) -> str | None:
    """Tell the student the first thing that is wrong with the figure, if anything is.

    With `columns_of` (rows of numbers, or a flat list) it must show one histogram for each column,
    named by `labels`. Without, it must show the data of `expected`, the reference's figure.
    """
    if returned is None:
        return "The function returned None. Return the figure; showing it is not enough."
    try:
        figure = msgspec.convert(returned, Figure)
    except (msgspec.ValidationError, ValueError):
        return "The function did not return a matplotlib figure."
    series = [each for axes in figure.axes for each in axes.series]
    if not series:
        return "The figure shows no bars, lines or points."
    if len(series) > _MOST_SERIES or sum(len(each.x) for each in series) > _MOST_MARKS:
        return f"The figure has over {_MOST_SERIES} series or {_MOST_MARKS:,} points."

    wanted = msgspec.convert(expected, Figure).axes if columns_of is None else figure.axes[:1]
    if len(figure.axes) != len(wanted):
        return f"The figure draws on {len(figure.axes)} axes; it should draw on {len(wanted)}."
    for number, (axes, model) in enumerate(zip(figure.axes, wanted), start=1):
        if columns_of is None:
            problem = _data_problem(axes, model, labelled="legend" in require)
        else:
            problem = _histograms_problem(axes, _columns(columns_of), _names(labels))
        problem = problem or _missing_part(axes, require)
        if problem:
            return problem if len(wanted) == 1 else f"Axes {number}: {problem}"
    return None


def _missing_part(axes: Axes, require: Sequence[str]) -> str | None:
    return next((_MISSING[p] for p in require if not "".join(getattr(axes, p)).strip()), None)


def _data_problem(axes: Axes, model: Axes, *, labelled: bool) -> str | None:
    if len(axes.series) != len(model.series):
        return f"The plot shows {len(axes.series)} series; it should show {len(model.series)}."
    unused = list(axes.series)
    model_labels = {each.label for each in model.series if each.label}
    for number, wanted in enumerate(model.series, start=1):
        name = repr(wanted.label) if wanted.label else str(number)
        same = [each for each in unused if _same_points(each, wanted)]
        if not same:
            x, y = wanted.x[0], wanted.y[0]
            return (
                f"Nothing in the plot has the data of series {name}: "
                f"{len(wanted.x)} points, starting at ({x:.6g}, {y:.6g})."
            )
        found = next((each for each in same if each.label == wanted.label), same[0])
        unused.remove(found)
        # The wording of a label is free, unless it is the name of another series.
        if found.label != wanted.label and found.label in model_labels:
            return f"The data of series {name} is labelled {found.label!r}."
        if labelled and axes.legend and wanted.label and not found.label:
            return f"The legend has no entry for series {name}."
    return None


def _same_points(series: Series, wanted: Series) -> bool:
    if len(series.x) != len(wanted.x):
        return False
    pairs = zip(zip(*_sorted_points(series)), zip(*_sorted_points(wanted)))
    for values, targets in pairs:
        noise = 1e-12 * max(map(abs, targets))
        if not all(
            math.isclose(a, b, rel_tol=_SLACK, abs_tol=noise) for a, b in zip(values, targets)
        ):
            return False
    return True


def _sorted_points(series: Series) -> list[tuple[float, float]]:
    return sorted(zip(series.x, series.y))


def _columns(data: Any) -> list[list[float]]:
    rows = [row if hasattr(row, "__len__") else [row] for row in data]
    return [sorted(map(float, column)) for column in zip(*rows)]


def _names(labels: Any) -> list[str]:
    if labels is None:
        return []
    return [labels] if isinstance(labels, str) else [str(label) for label in labels]


def _histograms_problem(axes: Axes, columns: list[list[float]], names: list[str]) -> str | None:
    drawn = [each for each in axes.series if each.kind != "points"]
    if not drawn:
        return "The plot shows lines or points, but no histogram."
    shown = [_columns_shown(each, drawn, columns) for each in drawn]
    for column in range(len(columns)):
        if not any(column in each for each in shown):
            name = f" ({names[column]!r})" if names else ""
            return (
                f"No histogram shows column {column}{name} of the data. "
                "Each column (not each row) needs its own, with bins that count all of its values."
            )
    # Steps and spikes that show no column are taken for annotations, such as a mark at the mean.
    if any(each.kind == "bars" and not found for each, found in zip(drawn, shown)):
        return "One of the histograms shows no column of the data."
    if sum(map(bool, shown)) < len(columns):
        return f"The plot has fewer histograms than the {len(columns)} columns of the data."
    for column, name in enumerate(names):
        texts = [each.label for each, found in zip(drawn, shown) if column in found]
        if not any(_is_named(text, name, names) for text in texts):
            label = f"is labelled {texts[0][:60]!r}" if texts[0] else "has no label"
            return f"The histogram of column {column} {label}; it should be labelled {name!r}."
    return None


def _is_named(text: str, name: str, names: list[str]) -> bool:
    """A label may say more than the name, as "red (mean 2.5)" does, unless it is another name."""
    if text in names:
        return text == name
    # The longest name comes first, so that "dark red" is not read as "red".
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)(?:{any_name})(?!\w)", text[:1000], re.IGNORECASE)
    return name.lower() in map(str.lower, found)


def _columns_shown(series: Series, drawn: list[Series], columns: list[list[float]]) -> set[int]:
    return {
        number
        for bars in _readings(series, drawn)
        for number, values in enumerate(columns)
        if _is_histogram(bars, values, sharing=len(columns))
    }


def _readings(series: Series, drawn: list[Series]) -> Iterator[list[Bar]]:
    """The bars that a series may stand for."""
    bars = sorted(zip(series.x, series.y, series.width))
    yield bars
    if len(series.x_by_ticks) == len(bars):
        yield sorted(zip(series.x_by_ticks, series.y, series.width))
    if series.kind == "steps" and len(bars) > 1:
        # A step line through the bin edges has one point more than there are bins.
        for heights in (bars[:-1], bars[1:]):
            yield [
                ((left[0] + right[0]) / 2, bar[1], right[0] - left[0])
                for (left, right), bar in zip(pairwise(bars), heights)
            ]
    # Stacked outlines give running totals: take away the next outline down.
    total = sum(series.y)
    below = [each.y for each in drawn if each.x == series.x and sum(each.y) < total * (1 - _SLACK)]
    if below:
        own = [top - foot for top, foot in zip(series.y, max(below, key=sum))]
        yield sorted(zip(series.x, own, series.width))


def _is_histogram(bars: list[Bar], values: list[float], *, sharing: int) -> bool:
    """Whether some choice of bins turns the sorted `values` into these bars.

    The bins cannot be read off, because bars may be narrowed or moved aside to make room for
    others. But the heights say how many values each bar holds, and so which ones.
    """
    heights = [height for _, height, _ in bars]
    areas = [height * width for _, height, width in bars]
    reaches = _reaches(bars, sharing)
    counts_or_shares = any(
        math.isclose(sum(heights), total, rel_tol=_SLACK) for total in (len(values), 1, 100)
    )
    if counts_or_shares and _holds(bars, heights, reaches, values):
        return True
    # A density has area 1, or less if its bars are narrowed or share that area with others.
    return sum(areas) <= 1 + _SLACK and any(
        _holds(bars, masses, reaches, values) for masses in (areas, heights)
    )


def _reaches(bars: list[Bar], sharing: int) -> list[float]:
    """How far from its centre each bar's values may lie: one bin's width."""
    if len(bars) == 1:
        # hist leaves a fifth of a shared bin empty; offsets from a whole number stay below 1.
        return [max(1.0, bars[0][2] * sharing / 0.8)]
    gaps = [right[0] - left[0] for left, right in pairwise(bars)]
    return [max(bar[2], *gaps[max(i - 1, 0) : i + 1]) for i, bar in enumerate(bars)]


def _holds(bars: list[Bar], masses: list[float], reaches: list[float], values: list[float]) -> bool:
    """Deal the values out to the bars, in order and in proportion to `masses`."""
    total = sum(masses)
    if not total > 0 or min(masses) < -_SLACK * total:
        return False
    start, aligned = 0, False
    for (centre, _, _), mass, reach in zip(bars, masses, reaches):
        share = mass / total * len(values)
        end = start + round(share)
        if abs(share - round(share)) > _SLACK * len(values) or end > len(values):
            return False
        if end > start:
            distances = [abs(values[index] - centre) for index in (start, end - 1)]
            splits_a_tie = start > 0 and values[start - 1] == values[start]
            if splits_a_tie or max(distances) > reach * (1 + _SLACK):
                return False
            # If no value is nearer than a whole bin, the histogram is shifted by one.
            aligned = aligned or min(distances) < reach * (1 - _SLACK)
        start = end
    return aligned and start == len(values)
