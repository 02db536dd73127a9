"""Checks of ordinary functions and plots: what each call should give."""

from itertools import chain
from typing import Any

from msgspec.structs import replace

from autograder import wire
from autograder.assignment.inputs import Input, Suite
from autograder.assignment.oracle import Oracle
from autograder.assignment.schema import MISSING, Exercise, Plot, ToleranceSpec
from autograder.checks.judge import figure_problem
from autograder.checks.records import Check, Drawn, Rule, Sampled, Values
from autograder.checks.signature import batch_of
from autograder.compare import Comparison, agrees, difference, explain
from autograder.display import show

_CONTAINERS = frozenset({list, dict, wire.Bag})
_SPARE_ROOM = 300_000  # items, for wrong answers that are longer than the right ones


def leaves(value: Any) -> list[Any]:
    if type(value) not in _CONTAINERS:
        return [value]
    items = list(value.values() if type(value) is dict else getattr(value, "items", value))
    if _CONTAINERS.isdisjoint(map(type, items)):
        return items
    return [*chain.from_iterable(map(leaves, items))]


def room_for(values: list[Any]) -> int:
    # An item takes a byte at least, so the packed size bounds their number.
    return _SPARE_ROOM + 2 * len(wire.pack(values))


def check_of(
    suite: Suite, rule: Rule, *, seed: int, room: int, repeats: list[int] | None = None
) -> Check:
    batch = batch_of([each.call for each in suite.inputs], seed=seed, room=room, repeats=repeats)
    raises = {index: each.raises for index, each in enumerate(suite.inputs) if each.raises}
    return Check(suite.name, rule, batch, raises)


def comparison_for(spec: Exercise, default: ToleranceSpec, results: list[Any]) -> Comparison:
    """Exactness belongs to the exercise: it holds if the reference only ever gives integers."""
    kinds = set(map(type, leaves(results)))
    if spec.tolerance is None and int in kinds and float not in kinds and not spec.estimate:
        return Comparison(0.0, 0.0, spec.compare)
    tolerance = spec.tolerance or default
    return Comparison(tolerance.rel, tolerance.abs, spec.compare)


def written_comparison(each: Input, usual: Comparison) -> Comparison:
    """A value that is written down is compared as a value, even where only the shape counts."""
    mode = "ordered" if usual.mode == "shape" and each.expect is not MISSING else usual.mode
    if each.tolerance:
        return Comparison(each.tolerance.rel, each.tolerance.abs, mode)
    return replace(usual, mode=mode)


def values_rule(
    suite: Suite, results: list[Any], usual: Comparison, oracle: Oracle, noise: dict[int, float]
) -> Values:
    expected, comparisons = [], {}
    for index, (each, result) in enumerate(zip(suite.inputs, results)):
        for leaf in leaves(result):
            if leaf != leaf or type(leaf) is wire.Opaque:
                raise oracle.fault(each, f"returns {show(leaf)}, which no answer can equal")
        comparison = written_comparison(each, usual)
        as_written = each.expect is not MISSING and comparison != usual
        if index in noise:
            comparison = replace(comparison, abs=noise[index])
        # YAML has no sets, so a written list stands for one.
        as_set = type(result) is wire.Bag and type(each.expect) is list
        written = wire.Bag(each.expect) if as_set else each.expect
        if written is not MISSING and (found := difference(written, result, comparison)):
            why = explain(found, comparison)
            raise oracle.fault(each, f"returns {show(result)}, not {show(written)}. {why}")
        if comparison != usual:
            comparisons[index] = comparison
        expected.append(written if as_written else result)
    return Values(expected, comparisons)


def drawn_rule(suite: Suite, results: list[Any], plot: Plot, oracle: Oracle) -> Drawn:
    def argument(name: str | None) -> list[Any]:
        return [wire.plain(each.values.get(name)) if name else None for each in suite.inputs]

    data, labels = (
        (plot.histograms.data, plot.histograms.labels) if plot.histograms else (None, None)
    )
    rule = Drawn(results, list(plot.require), argument(data), argument(labels))
    for index, each in enumerate(suite.inputs):
        if not each.raises and (problem := figure_problem(rule, index, results[index])):
            raise oracle.fault(each, f"draws a figure that fails: {problem}")
    return rule


def is_decisive(check: Check, suite: Suite, shown: set[bytes], usual: Comparison) -> bool:
    """Whether a table of the shown cases, with one constant for all others, must fail."""
    unseen = [index for index, each in enumerate(suite.inputs) if each.identity not in shown]
    valued = [index for index in unseen if index not in check.raises]
    rule = check.rule
    if not valued:
        return False
    if isinstance(rule, Sampled):
        return any(plan.rules_out_constants for index in valued if (plan := rule.plans[index]))
    if not isinstance(rule, Values):
        return len(valued) > 1
    if usual.mode == "shape":
        return False
    if len(valued) < len(unseen):
        return True
    # Estimates differ widely in their tolerances, so each case is set against the tightest.
    cases = [(rule.expected[index], rule.comparisons.get(index, usual)) for index in valued]
    anchor, tightest = min(cases, key=lambda case: case[1].abs)
    for expected, comparison in cases:
        wide = Comparison(3 * max(tightest.rel, comparison.rel), 2 * comparison.abs, usual.mode)
        if not agrees(anchor, expected, wide):
            return True
    return False
