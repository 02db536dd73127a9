"""Turning the `generate` section into values."""

import inspect
import math
import re
from collections.abc import Callable
from typing import Any

import numpy

from autograder.assignment import vectors, words
from autograder.assignment.dealer import Dealer
from autograder.assignment.reader import suggestion
from autograder.assignment.schema import MISSING, Amount, Generator, Range

_CARET_AS_POWER = re.compile(r"""^[^'"]*(\w *\^|\^ *[-\w])""")


def evaluate(amount: Amount, values: dict[str, Any]) -> Any:
    """Expressions are the instructor's own Python. Raises ValueError with the fix."""
    if not isinstance(amount, str):
        return amount
    if _CARET_AS_POWER.search(amount):
        raise ValueError(f"`{amount}`: in Python `^` is not a power. Write `**`, or (a) ^ (b)")
    try:
        return eval(amount, {"math": math, "np": numpy, **values})
    except NameError as error:
        name = error.name or amount
        raise ValueError(f"`{name}` is not defined above this{suggestion(name, values)}") from None
    except Exception as error:
        raise ValueError(f"`{amount}` raised {type(error).__name__}: {error}") from None


def call_with_names(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    return function(**wanted_by(function, values))


def wanted_by(
    function: Callable[..., Any], values: dict[str, Any], *, skip: int = 0
) -> dict[str, Any]:
    """The values that a staff function names as parameters."""
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return dict(values)
    for each in parameters:
        if each.name not in values and each.default is each.empty:
            known = suggestion(each.name, values)
            raise ValueError(f"{function.__name__} asks for `{each.name}`, which is unknown{known}")
    return {each.name: values[each.name] for each in parameters if each.name in values}


class Drawing:
    """The values of one case so far, and the means to draw the next."""

    def __init__(
        self, dealer: Dealer, staff_function: Callable[[str], Any], data: Callable[[str], Any]
    ) -> None:
        self.values: dict[str, Any] = {}
        self._dealer, self._staff_function, self._data = dealer, staff_function, data

    def python(self, name: str) -> Any:
        dealer = self._dealer
        mode = "small" if dealer.small else "edge" if dealer.edgy else "typical"
        context = {**self.values, "rng": dealer.rng, "mode": mode}
        return call_with_names(self._staff_function(name), context)

    def _bounds(self, bounds: Range) -> tuple[Any, Any]:
        ends = bounds if isinstance(bounds, list) else [bounds, bounds]
        low, high = (evaluate(end, self.values) for end in ends)
        if not low <= high:
            raise ValueError(f"the range [{low}, {high}] is empty")
        return low, high

    def _integer(self, site: str, bounds: Range) -> int:
        low, high = self._bounds(bounds)
        if low != int(low) or high != int(high):
            raise ValueError(f"[{low}, {high}] should be whole numbers")
        return self._dealer.integer(site, int(low), int(high))

    def _length(self, site: str, bounds: Range) -> int:
        if not 0 <= (length := self._integer(f"{site} length", bounds)) <= 10_000_000:
            raise ValueError(f"a length of {length} is not between 0 and 10,000,000")
        return length

    def _items(self, given: str | list[Any] | None) -> Any:
        return list(evaluate(given, self.values)) if isinstance(given, str) else given

    def _several(self, site: str, of: Generator, count: int) -> list[Any]:
        pattern = self._dealer.pattern(f"{site} items", ("all equal", "a tie", "edges"))
        if count and pattern == "all equal":
            return [self.draw(f"{site} item", of)] * count
        edgy, self._dealer.edgy = self._dealer.edgy, pattern == "edges"
        items = [self.draw(f"{site} item", of) for _ in range(count)]
        self._dealer.edgy = edgy
        if count > 1 and pattern == "a tie":
            items[-1] = items[0]
        return items

    def draw(self, site: str, spec: Generator) -> Any:
        dealer = self._dealer
        if spec.int_ is not None:
            return self._integer(site, spec.int_)
        if (bounds := spec.log_float if spec.float_ is None else spec.float_) is not None:
            low, high = map(float, self._bounds(bounds))
            if spec.float_ is None and not low > 0:
                raise ValueError("`log_float` needs a range above 0")
            return dealer.real(site, low, high, logarithmic=spec.float_ is None)
        if spec.choice is not None:
            if not (options := self._items(spec.choice)):
                raise ValueError("there is nothing to choose from")
            return dealer.deal(site, options)
        if spec.value is not MISSING:
            return spec.value
        if spec.expr is not None:
            return evaluate(spec.expr, self.values)
        if spec.data is not None:
            return self._data(spec.data)
        if spec.python is not None:
            return self.python(spec.python)
        return self._collection(site, spec)

    def _collection(self, site: str, spec: Generator) -> Any:
        dealer = self._dealer
        if simplex := spec.simplex:
            length = self._length(site, simplex.length)
            return vectors.simplex(dealer, site, length, floor=simplex.floor, zeros=simplex.zeros)
        if counts := spec.counts:
            length = self._length(site, counts.length)
            return vectors.counts(
                dealer, site, length, self._integer(f"{site} total", counts.total)
            )
        if sequence := spec.sequence:
            categories = self._integer(site, sequence.categories)
            return vectors.sequence(dealer, site, self._length(site, sequence.length), categories)
        if spec.list_:
            return self._several(site, spec.list_.of, self._length(site, spec.list_.length))
        if matrix := spec.matrix:
            rows = self._length(f"{site} rows", matrix.rows)
            columns = self._length(f"{site} columns", matrix.columns)
            cells = self._several(site, matrix.of, rows * columns)
            return [cells[row * columns : (row + 1) * columns] for row in range(rows)]
        if spec.mapping:
            keys = self._items(spec.mapping.keys)
            return dict(zip(keys, self._several(site, spec.mapping.of, len(keys))))
        if spec.text:
            return words.text(dealer, site, self._length(site, spec.text.words))
        source = spec.words or spec.word_counts
        assert source is not None
        distinct = spec.words is None or spec.words.distinct
        length, among = self._length(site, source.length), self._items(source.among)
        chosen = words.words(dealer, site, length, distinct=distinct, among=among)
        if spec.word_counts is None:
            return chosen
        count = Generator(int_=spec.word_counts.count)
        return dict(zip(chosen, self._several(site, count, len(chosen))))
