"""The built-in properties. Each returns what is wrong with a trial's results, or None.

None is stricter than the comparison: results that are all within the tolerance always pass.
"""

import math
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from autograder.checks.feedback import Subject, call_line
from autograder.checks.records import Failure, Holds
from autograder.compare import NUMBERS, Comparison, agrees, numbers_in, shape_of
from autograder.display import show
from autograder.results import Verdict
from autograder.sandbox.protocol import Batch, Reply
from autograder.wire import MAX_DEPTH, Bag

_ROUNDING = 1e-12
_CALLS_SHOWN = 2

TITLES = {
    "probability": "is a probability",
    "sums_to_one": "sums to one",
    "non_negative": "is never negative",
    "symmetric": "is symmetric",
    "positive_semidefinite": "is positive semi-definite",
    "rows_sum_to": "has rows with the right sum",
    "shape": "has the right shape",
    "sums_to_one_over": "sums to one over all outcomes",
    "permutation_invariant": "does not depend on the order",
    "repeatable": "gives the same answer again",
}


class _NotNumbersError(Exception):
    pass


def violation(rule: Holds, batch: Batch, reply: Reply, subject: Subject) -> Failure | None:
    for trial in rule.trials:
        results = reply.values[trial.start : trial.stop]
        try:
            problem = _TESTS[rule.property](results, trial.parameter, subject.comparison)
        except _NotNumbersError as error:
            problem = f"The result should be {error}."
        if problem:
            lines = []
            for index in range(trial.start, trial.stop)[:_CALLS_SHOWN]:
                returned = f"returned: {show(reply.values[index])}"
                lines += [call_line(subject, batch, index), returned]
            return Failure(Verdict.WRONG, [*lines, problem])
    return None


def _all_numbers(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, dict, Bag) and depth < MAX_DEPTH:
        items = value.values() if type(value) is dict else getattr(value, "items", value)
        return all(type(item) in NUMBERS or _all_numbers(item, depth + 1) for item in items)
    return type(value) in NUMBERS


def _finite(value: Any) -> list[float]:
    numbers = numbers_in(value)
    if not (_all_numbers(value) and all(abs(number) < 1e300 for number in numbers)):
        raise _NotNumbersError("made of finite numbers")
    return numbers


def _slack(numbers: list[float], comparison: Comparison) -> float:
    """How far the sum of these numbers may be from the true sum."""
    size = math.fsum(map(abs, numbers))
    return len(numbers) * comparison.abs + 2 * (comparison.rel + _ROUNDING) * size


def _matrix(value: Any, *, square: bool) -> list[list[float]]:
    shape = shape_of(value)
    if len(shape) != 2 or (square and shape[0] != shape[1]):
        raise _NotNumbersError("a square matrix" if square else "a matrix")
    if len(_finite(value)) != shape[0] * shape[1] or not all(
        NUMBERS.issuperset(map(type, row)) for row in value
    ):
        raise _NotNumbersError("a matrix of numbers")
    matrix: list[list[float]] = value
    return matrix


def _within(results: list[Any], low: float, high: float, comparison: Comparison) -> str | None:
    slack = max(comparison.abs, comparison.rel + _ROUNDING)
    for number in _finite(results[0]):
        if not low - comparison.abs <= number <= high + slack:
            return f"{show(number)} is {'negative' if number < low else 'more than 1'}."
    return None


def _sums_to(numbers: list[float], total: float, comparison: Comparison, what: str) -> str | None:
    found = math.fsum(numbers)
    if abs(found - total) <= _slack(numbers, comparison):
        return None
    return f"{what} add up to {found:.12g}, not {total:g}."


def _rows_sum_to(results: list[Any], total: float, comparison: Comparison) -> str | None:
    if results[0] == []:
        return None
    for index, row in enumerate(_matrix(results[0], square=False)):
        if problem := _sums_to(row, total, comparison, f"The entries of row {index}"):
            return problem
    return None


def _symmetric(results: list[Any], _: None, comparison: Comparison) -> str | None:
    matrix = _matrix(results[0], square=True)
    for i, row in enumerate(matrix):
        for j in range(i):
            if not abs(row[j] - matrix[j][i]) <= _slack([row[j], matrix[j][i]], comparison):
                return f"result[{i}][{j}] and result[{j}][{i}] should be equal."
    return None


def _positive_semidefinite(results: list[Any], _: None, comparison: Comparison) -> str | None:
    import numpy

    matrix = numpy.array(_matrix(results[0], square=True), dtype=float)
    lowest = numpy.linalg.eigvalsh(matrix / 2 + matrix.T / 2).min()
    if lowest >= -_slack(matrix.ravel().tolist(), comparison):
        return None
    return f"It has the eigenvalue {lowest:.3g}, so some weighted sum has a negative variance."


def _shape(results: list[Any], wanted: list[int], _: Comparison) -> str | None:
    found = shape_of(results[0])
    # As a list, an array with no rows has lost the length of its rows.
    if list(found) == (wanted[: wanted.index(0) + 1] if 0 in wanted else wanted):
        return None
    return f"The result should have shape {tuple(wanted)}, but it has shape {found}."


def _alike(problem: str) -> Callable[[list[Any], bool, Comparison], str | None]:
    def test(results: list[Any], is_set: bool, comparison: Comparison) -> str | None:
        # Two results may err in opposite directions.
        mode = "ordered" if comparison.mode == "shape" else comparison.mode
        wide = replace(comparison, rel=3 * comparison.rel, abs=2 * comparison.abs, mode=mode)
        first = Bag(results[0]) if is_set and type(results[0]) is list else results[0]
        try:
            return None if results[0] is not None and agrees(first, results[1], wide) else problem
        except RecursionError:
            return problem

    return test


_TESTS: dict[str, Callable[[list[Any], Any, Comparison], str | None]] = {
    "probability": lambda results, _, comparison: _within(results, 0, 1, comparison),
    "non_negative": lambda results, _, comparison: _within(results, 0, math.inf, comparison),
    "sums_to_one": lambda results, _, comparison: _sums_to(
        _finite(results[0]), 1, comparison, "The entries"
    ),
    "sums_to_one_over": lambda results, name, comparison: _sums_to(
        _finite(results), 1, comparison, f"Over all {len(results)} values of `{name}`, the results"
    ),
    "symmetric": _symmetric,
    "positive_semidefinite": _positive_semidefinite,
    "rows_sum_to": _rows_sum_to,
    "shape": _shape,
    "permutation_invariant": _alike("The second call only reorders the first, so they must agree."),
    "repeatable": _alike("The same call must give the same answer each time."),
}
