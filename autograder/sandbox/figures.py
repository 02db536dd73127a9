"""Turns a matplotlib figure into plain data, in the worker. checks/plots.py judges that data."""

import math
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

Series = dict[str, Any]


def describe_figure(returned: object) -> object:
    """Describe the figure that `returned` is or belongs to. Anything else comes back as it is."""
    figure = _figure_of(returned)
    if figure is None:
        return returned
    described = [_describe_axes(axes, figure) for axes in figure.axes if axes.get_visible()]
    return {"axes": [axes for axes in described if axes["series"]]}


def close_figures() -> None:
    """Keep one call's drawing out of the next call's figure."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is not None:
        pyplot.close("all")


def _figure_of(returned: object) -> Any:
    if "matplotlib.figure" not in sys.modules:
        return None
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    if isinstance(returned, tuple | list) and len(returned) == 2:
        returned = returned[0]
    if isinstance(returned, Axes):
        return returned.figure.figure  # twice, in case the axes is in a subfigure
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot is not None and returned is pyplot:
        return pyplot.gcf()
    return returned if isinstance(returned, Figure) else None


def _describe_axes(axes: Any, figure: Any) -> dict[str, object]:
    from matplotlib.legend import Legend

    entries = [
        (text.get_text(), _style(handle))
        for legend in [*axes.get_children(), *figure.legends]
        if isinstance(legend, Legend) and legend.get_visible()
        for text, handle in zip(legend.get_texts(), legend.legend_handles)
    ]
    series = [each for each in (*_bar_series(axes), *_other_series(axes)) if each["x"]]
    _label_from_legend(series, entries)
    if ticks := _numbered_ticks(axes.xaxis):
        for each in series:
            each["x_by_ticks"] = [_read_off(ticks, x) for x in each["x"]]
    titles = [axes.get_title(side) for side in ("center", "left", "right")]
    return {
        "title": "".join(titles) or figure.get_suptitle(),
        "xlabel": axes.get_xlabel() or figure.get_supxlabel(),
        "ylabel": axes.get_ylabel() or figure.get_supylabel(),
        "legend": [text for text, _ in entries],
        "series": series,
    }


def _numbered_ticks(axis: Any) -> list[tuple[float, float]]:
    """Position and number of ticks set by hand, as under bars at 0, 1, 2 that stand for 3, 4, 7."""
    from matplotlib.category import StrCategoryLocator
    from matplotlib.ticker import FixedLocator

    if not isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
        return []
    places = list(map(float, axis.get_majorticklocs()))
    try:
        numbers = list(map(float, axis.get_major_formatter().format_ticks(places)))
    except ValueError:  # names, not numbers
        return []
    return [tick for tick in zip(places, numbers) if math.isfinite(tick[1])]


def _read_off(ticks: list[tuple[float, float]], x: float) -> float:
    place, number = min(ticks, key=lambda tick: abs(tick[0] - x))
    return x - place + number


def _label_from_legend(series: list[Series], entries: list[tuple[str, object]]) -> None:
    """Name each series as a reader would: by the legend entry that looks like it.

    An artist's own label is not enough, since `legend(labels)` neither sets nor obeys it.
    """
    styles = [each.pop("style") for each in series]
    if not entries:
        return
    for position, (each, style) in enumerate(zip(series, styles)):
        alike = [text for text, look in entries if look == style]
        if each["label"] not in (alike or [text for text, _ in entries]):
            earlier = styles[:position].count(style)
            each["label"] = alike[earlier] if earlier < len(alike) else ""


def _style(artist: Any) -> object:
    """The colour and pattern by which a reader matches an artist with its legend entry."""
    from matplotlib.colors import to_hex, to_rgba_array

    for getter in ("get_facecolor", "get_edgecolor", "get_color"):
        if hasattr(artist, getter):
            colours = to_rgba_array(getattr(artist, getter)())
            if len(colours) and colours[0][3] > 0:
                hatch = artist.get_hatch() if hasattr(artist, "get_hatch") else None
                return getter == "get_color", to_hex(colours[0]), hatch
    return None


def _own_label(*artists: Any) -> str:
    labels = [str(artist.get_label() or "") for artist in artists]
    return next((label for label in labels if label and not label.startswith("_")), "")


def _series(kind: str, artist: Any, x: Any, y: Any, width: Any = 0.0) -> Series:
    """Marks at `x` with the values `y`. NaN leaves a gap in a plot, so it is left out."""
    import numpy as np

    marks = np.array(np.broadcast_arrays(x, y, width), dtype=float)
    x, y, width = marks[:, np.isfinite(marks).all(axis=0)].tolist()
    label, style = _own_label(artist), _style(artist)
    return {"kind": kind, "label": label, "style": style, "x": x, "y": y, "width": width}


def _bar_series(axes: Any) -> list[Series]:
    from matplotlib.container import BarContainer

    found: list[Series] = []
    drawn_singly: dict[object, Series] = {}
    for container in axes.containers:
        if not isinstance(container, BarContainer):
            continue
        bars = [bar for bar in container if bar.axes is axes and bar.get_visible()]
        if not bars:
            continue
        across = container.orientation == "horizontal"
        sizes = [(bar.get_width(), bar.get_height())[:: -1 if across else 1] for bar in bars]
        centres = [bar.get_center()[int(across)] for bar in bars]
        heights, widths = [size[1] for size in sizes], [abs(size[0]) for size in sizes]
        series = _series("bars", bars[0], centres, heights, widths)
        series["label"] = _own_label(container, bars[0])
        # A loop may draw a series one bar at a time, in one colour.
        first = drawn_singly.setdefault(series["style"], series) if len(bars) == 1 else series
        if first is not series and series["label"] in ("", first["label"]):
            for key in ("x", "y", "width"):
                first[key] += series[key]
        else:
            found.append(series)
    return found


def _other_series(axes: Any) -> Iterator[Series]:
    from matplotlib.collections import LineCollection, PathCollection, PolyCollection
    from matplotlib.container import StemContainer
    from matplotlib.lines import Line2D
    from matplotlib.patches import Polygon, StepPatch

    stems = [each for each in axes.containers if isinstance(each, StemContainer)]
    for stem in stems:
        yield _spikes(stem.stemlines) | {"label": _own_label(stem)}
    in_a_stem = [part for stem in stems for part in stem]
    for artist in [*axes.lines, *axes.patches, *axes.collections]:
        if not artist.get_visible() or artist in in_a_stem:
            continue
        if isinstance(artist, PathCollection):
            yield _series("points", artist, *artist.get_offsets().T)  # type: ignore[union-attr]
        elif not artist.get_transform().contains_branch(axes.transData):
            continue  # a guide, such as axvline or axhspan
        elif isinstance(artist, Line2D):
            kind = "steps" if str(artist.get_drawstyle()).startswith("steps") else "points"
            yield _series(kind, artist, artist.get_xdata(orig=False), artist.get_ydata(orig=False))
        elif isinstance(artist, StepPatch):
            yield _stairs(artist)
        elif isinstance(artist, Polygon):
            corners = artist.get_xy().tolist()
            # In the outline that hist draws, the second stroke runs along the first bin.
            if len(corners) > 2 and corners[1][0] == corners[2][0]:
                corners = [corner[::-1] for corner in corners]
            yield _outline(artist, corners)
        elif isinstance(artist, PolyCollection) and len(artist.get_paths()) == 1:
            yield _outline(artist, artist.get_paths()[0].vertices.tolist())  # type: ignore[union-attr]
        elif isinstance(artist, LineCollection):
            yield _spikes(artist)


def _stairs(patch: Any) -> Series:
    values, edges, baseline = patch.get_data()
    heights = values if baseline is None else values - baseline
    return _series("bars", patch, (edges[:-1] + edges[1:]) / 2, heights, edges[1:] - edges[:-1])


def _outline(artist: Any, corners: list[list[float]]) -> Series:
    """The bars inside a staircase. A shape with a slanting side is shading, and has none."""
    levels: dict[tuple[float, float], list[float]] = {}
    for (x0, y0), (x1, y1) in pairwise(corners):
        if x0 != x1 and y0 != y1:
            return _series("bars", artist, [], [])
        if x0 != x1:
            levels.setdefault((min(x0, x1), max(x0, x1)), []).append(y0)
    return _series(
        "bars",
        artist,
        [(left + right) / 2 for left, right in levels],
        [max(ys) - min(ys) if len(ys) > 1 else ys[0] for ys in levels.values()],
        [right - left for left, right in levels],
    )


def _spikes(collection: Any) -> Series:
    upright = [ends for ends in collection.get_segments() if len(ends) == 2]
    upright = [(foot, top) for foot, top in upright if foot[0] == top[0]]
    positions = [foot[0] for foot, _ in upright]
    return _series("spikes", collection, positions, [top[1] - foot[1] for foot, top in upright])
