"""The decorators of `mistakes.py` and `alternatives.py`, and functions as arguments."""

from __future__ import annotations

TYPE_CHECKING = False  # importing `typing` here would delay the fork server's start
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Solution = TypeVar("Solution", bound=Callable[..., object])


class Mark:
    """Says which exercise a function stands in for. Only a mistake has a hint."""

    def __init__(self, exercise: str, hint: str | None = None, credit: float = 0.0) -> None:
        self.exercise, self.hint, self.credit = exercise, hint, credit


class Function:
    """An argument that is a function, as source text: a lambda, or code that ends in a `def`.

    `math` and `np` are in scope. Example: `Function(f"lambda x: math.exp(-{rate} * x)")`.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._made: Callable[..., Any] | None = None

    def make(self) -> Callable[..., Any]:
        """A new plain function. The source is always the instructor's: a worker cannot send one."""
        import math

        import numpy

        namespace: dict[str, Any] = {"math": math, "np": numpy}
        if self.source.lstrip().startswith("lambda"):
            made: Callable[..., Any] = eval(self.source.strip(), namespace)
        else:
            exec(self.source, namespace)
            made = next(reversed(namespace.values()))
        return made

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """So that generators, properties and true values in checks.py can use the argument."""
        self._made = self._made or self.make()
        return self._made(*args, **kwargs)

    def __repr__(self) -> str:
        return self.source


def mistake(exercise: str, *, hint: str, credit: float = 0.0) -> Callable[[Solution], Solution]:
    """Name a wrong solution. Work that behaves like it gets `hint` and at least `credit` (0-1)."""
    return _marker(Mark(exercise, hint, credit))


def alternative(exercise: str) -> Callable[[Solution], Solution]:
    """Name another right solution. `verify` demands full marks for it."""
    return _marker(Mark(exercise))


def _marker(mark: Mark) -> Callable[[Solution], Solution]:
    def attach(function: Solution) -> Solution:
        vars(function).setdefault("autograder_marks", []).append(mark)
        return function

    return attach
