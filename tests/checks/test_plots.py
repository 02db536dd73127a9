"""Real matplotlib figures, described as the worker does and judged as the grader does."""

import copy
import math

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

matplotlib.use("Agg")

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from autograder.checks.plots import plot_problem
from autograder.sandbox.figures import close_figures, describe_figure

NAMES = ["red", "dark red", "blue"]
SPREAD = np.random.default_rng(1).multinomial(12, [0.6, 0.3, 0.1], size=40)
SAMPLES = {
    "spread": SPREAD,
    "one row": np.array([[5, 0, 2]]),
    "equal and constant columns": np.array([[0, 0, 4]] * 3),
}


def new_axes():
    return Figure().subplots()


def finish(ax):
    ax.set(xlabel="count", ylabel="samples")
    if ax.get_legend() is None and not ax.figure.legends:
        ax.legend()
    return ax.figure


def judge(returned, data=SPREAD, labels=NAMES, require=("xlabel", "ylabel", "legend")):
    return plot_problem(
        expected=None,
        returned=describe_figure(returned),
        require=require,
        columns_of=data.tolist(),
        labels=labels,
    )


def together(**options):
    return lambda ax, data: ax.hist(data, label=NAMES, **options)


def each(draw):
    def draw_all(ax, data):
        for j, name in enumerate(NAMES):
            draw(ax, data[:, j], j, name)

    return draw_all


def overlaid(**options):
    return each(lambda ax, column, j, name: ax.hist(column, label=name, **options))


def unique_bars(ax, column, j, name):
    values, counts = np.unique(column, return_counts=True)
    ax.bar(values + 0.25 * j, counts, width=0.25, label=name)


def grouped_bars_with_ticks(ax, data):
    values = np.unique(data)
    places = np.arange(len(values)) + 10
    for j, name in enumerate(NAMES):
        ax.bar(places + 0.3 * j, (data[:, [j]] == values).sum(axis=0), 0.3, label=name)
    ax.set_xticks(places + 0.3, values)


def bars_over_text(ax, column, j, name):
    values, counts = np.unique(column, return_counts=True)
    ax.bar(values.astype(str), counts, alpha=0.5, label=name)


def single_bars(ax, column, j, name):
    for i, (value, count) in enumerate(zip(*np.unique(column, return_counts=True))):
        ax.bar(value, count, color=f"C{j}", label=None if i else name)


def step_through_edges(ax, column, j, name):
    counts, edges = np.histogram(column, bins=5)
    ax.step(edges, [*counts, counts[-1]], where="post", label=name)


def filled_steps(ax, column, j, name):
    counts, edges = np.histogram(column, bins=5)
    ax.fill_between(edges, [*counts, 0], step="post", label=name)


def legend_from_list(ax, data):
    for column in data.T:
        ax.hist(column, alpha=0.5)
    ax.legend(NAMES)


def legend_from_patches(ax, data):
    ax.hist(data, color=["r", "g", "b"])
    ax.legend(handles=[Patch(color=c, label=name) for c, name in zip("bgr", NAMES[::-1])])


def figure_legend(ax, data):
    ax.hist(data, label=NAMES)
    ax.figure.legend()


def annotated(ax, column, j, name):
    ax.hist(column, label=f"{name.title()} (mean {column.mean():.1f})")
    ax.axvline(column.mean(), color=f"C{j}", label="mean")
    ax.axvspan(1, 2, alpha=0.1)
    ax.plot([0, 5, 9], [1, 3, 2], label="theory")


HONEST = {
    "overlaid": overlaid(alpha=0.5),
    "one colour": overlaid(color="grey"),
    "narrowed": overlaid(bins=np.arange(14) - 0.5, rwidth=0.3),
    "aligned left": overlaid(align="left"),
    "uneven density": overlaid(bins=[0, 1, 3, 4, 9, 12], density=True),
    "outlines": overlaid(histtype="step", bins="auto"),
    "side by side": together(),
    "side by side, uneven density": together(bins=[0, 1, 3, 4, 9, 12], density=True),
    "one bin": together(bins=1),
    "stacked": together(stacked=True),
    "stacked density": together(stacked=True, density=True),
    "stacked outlines": together(stacked=True, histtype="step"),
    "stacked filled": together(stacked=True, histtype="stepfilled"),
    "log scale": together(log=True, histtype="stepfilled"),
    "horizontal": together(orientation="horizontal"),
    "horizontal outlines": together(orientation="horizontal", histtype="step"),
    "stairs": each(lambda ax, c, j, name: ax.stairs(*np.histogram(c), label=name)),
    "unique": each(unique_bars),
    "percentages": each(
        lambda ax, c, j, name: ax.bar(range(c.max() + 1), np.bincount(c) / c.size * 100, label=name)
    ),
    "spikes": each(
        lambda ax, c, j, name: ax.vlines(range(c.max() + 1), 0, np.bincount(c), label=name)
    ),
    "step line": each(
        lambda ax, c, j, name: ax.step(range(c.max() + 1), np.bincount(c), label=name)
    ),
    "step through edges": each(step_through_edges),
    "filled steps": each(filled_steps),
    "grouped, with ticks": grouped_bars_with_ticks,
    "over text": each(bars_over_text),
    "single bars": each(single_bars),
    "legend from a list": legend_from_list,
    "legend from patches": legend_from_patches,
    "figure legend": figure_legend,
    "annotated": each(annotated),
}


@pytest.mark.parametrize("way", HONEST)
def test_an_honest_histogram_passes(way):
    for name, data in SAMPLES.items():
        ax = new_axes()
        HONEST[way](ax, data)
        assert judge(finish(ax), data) is None, name


def legend_in_the_wrong_order(ax, data):
    ax.hist(data, label=NAMES)
    ax.legend(NAMES[::-1])


def with_a_total(ax, data):
    ax.hist(data, label=NAMES)
    ax.hist(data.ravel(), label="all")


def shifted(ax, column, j, name):
    ax.bar(np.arange(column.max() + 1) + 1, np.bincount(column), label=name)


def swapped_and_decorated(ax, data):
    ax.hist(data, label=[f"{name} balls" for name in ("dark red", "red", "blue")])


WRONG = {
    "rows": (lambda ax, data: ax.hist(data[:3].T, label=NAMES), "shows column 0"),
    "pooled": (lambda ax, data: ax.hist(data.ravel(), label="red"), "shows column 0"),
    "last column missing": (lambda ax, d: ax.hist(d[:, :2], label=NAMES[:2]), "column 2 ('blue')"),
    "last row dropped": (lambda ax, data: ax.hist(data[:-1], label=NAMES), "shows column 0"),
    "bins too short": (together(bins=range(9)), "shows column 0"),
    "density with bins too short": (together(bins=range(1, 14), density=True), "shows column 2"),
    "cumulative": (together(cumulative=True), "shows column 0"),
    "doubled": (lambda ax, data: ax.hist(np.tile(data, (2, 1)), label=NAMES), "shows column 0"),
    "proportions": (lambda ax, data: ax.hist(data / 12, label=NAMES), "shows column 0"),
    "shifted": (each(shifted), "shows column 0"),
    "means": (lambda ax, data: ax.bar(NAMES, data.mean(axis=0), label="mean"), "shows column 0"),
    "lines": (lambda ax, data: ax.plot(data, label=NAMES), "no histogram"),
    "extra": (with_a_total, "shows no column"),
    "swapped": (lambda ax, data: ax.hist(data, label=NAMES[::-1]), "0 is labelled 'blue'"),
    "swapped and decorated": (swapped_and_decorated, "0 is labelled 'dark red balls'"),
    "swapped in the legend": (legend_in_the_wrong_order, "0 is labelled 'blue'"),
    "unlabelled": (lambda ax, data: ax.hist(data, label=NAMES[:2]), "2 has no label"),
}


@pytest.mark.parametrize("way", WRONG)
def test_a_wrong_histogram_is_told_why(way):
    draw, reason = WRONG[way]
    ax = new_axes()
    draw(ax, SPREAD)
    assert reason in judge(finish(ax))


def test_histograms_on_several_axes_fail():
    figure = Figure()
    for ax, column, name in zip(figure.subplots(3), SPREAD.T, NAMES):
        ax.hist(column, label=name)
        finish(ax)
    assert judge(figure) == "The figure draws on 3 axes; it should draw on 1."


def test_each_required_part_is_asked_for_until_it_is_there():
    ax = new_axes()
    ax.hist(SPREAD, label=NAMES)
    ax.set_xlabel(" ")
    steps = {
        "x axis": lambda: ax.set_xlabel("count"),
        "y axis": lambda: ax.figure.supylabel("samples"),
        "title": lambda: ax.set_title("Counts", loc="left"),
        "legend": ax.legend,
    }
    require = ["xlabel", "ylabel", "title", "legend"]
    for part, add in steps.items():
        assert part in judge(ax, require=require)
        add()
    assert judge(ax, require=require) is None


def test_a_flat_list_is_one_column():
    values = np.random.default_rng(2).normal(size=500)
    ax = new_axes()
    ax.hist(values, bins=30, density=True)
    assert judge(ax, values, labels=None, require=[]) is None
    assert "column 0" in judge(ax, values + 1, labels=None, require=[])


def test_any_handle_on_the_figure_will_do_and_figures_are_closed():
    figure, ax = plt.subplots()
    ax.hist(SPREAD, label=NAMES)
    finish(ax)
    assert [judge(handle) for handle in (figure, ax, (figure, ax), plt)] == [None] * 4
    close_figures()
    assert plt.get_fignums() == []
    assert "no bars" in judge(plt)
    close_figures()


@pytest.mark.parametrize("value", [None, 3, "figure", [1, 2], {"a": 1}])
def test_other_values_come_back_unchanged_and_fail(value):
    assert describe_figure(value) is value
    assert ("returned None" if value is None else "not return a matplotlib") in judge(value)


X = [0.0, 1.0, 2.0]
PRIOR, POSTERIOR = [0.2, 0.5, 0.3], [1e-5, 0.9, 0.1]


def curves(*series, method="plot"):
    ax = new_axes()
    for x, y, label in series:
        getattr(ax, method)(x, y, label=label)
    ax.axhline(0)
    return describe_figure(finish(ax))


def compare(returned):
    expected = curves((X, PRIOR, "prior"), (X, POSTERIOR, "posterior"))
    return plot_problem(
        expected=expected, returned=returned, require=["legend"], columns_of=None, labels=None
    )


@pytest.mark.parametrize("method", ["plot", "scatter", "bar", "barh", "step", "stem"])
def test_the_same_data_passes_in_any_order_and_wording(method):
    drawn = curves((X[::-1], POSTERIOR[::-1], "after"), (X, PRIOR, "before"), method=method)
    assert compare(drawn) is None


@pytest.mark.parametrize(
    ("series", "reason"),
    [
        ([(X, PRIOR, "prior")], "shows 1 series"),
        ([(X, PRIOR, "prior"), (X, [0, 0.9, 0.1], "posterior")], "data of series 'posterior'"),
        ([(PRIOR, X, "prior"), (X, POSTERIOR, "posterior")], "data of series 'prior'"),
        ([(X[:2], PRIOR[:2], "prior"), (X, POSTERIOR, "posterior")], "data of series 'prior'"),
        ([(X, PRIOR, "posterior"), (X, POSTERIOR, "prior")], "is labelled 'posterior'"),
        ([(X, PRIOR, "prior"), (X, POSTERIOR, None)], "no entry for series 'posterior'"),
    ],
)
def test_other_data_fails(series, reason):
    assert reason in compare(curves(*series))


def test_a_forged_description_gets_a_sentence_and_never_an_exception():
    ax = new_axes()
    ax.hist(SPREAD, bins=2, label=NAMES)
    honest = describe_figure(finish(ax))
    number = st.floats() | st.sampled_from([0, 10**400, 5e-324, 1e100, -1e100, math.nan, None])

    @settings(derandomize=True, max_examples=150, deadline=None, database=None)
    @given(st.lists(number, min_size=2, max_size=2), st.lists(number, max_size=3), st.data())
    def check(heights, others, data):
        forged = copy.deepcopy(honest)
        series = forged["axes"][0]["series"][0]
        series[data.draw(st.sampled_from(["x", "width"]))] = others
        series.update(y=heights, kind=data.draw(st.sampled_from(["bars", "steps"])))
        assert isinstance(judge(forged), str)

    check()
