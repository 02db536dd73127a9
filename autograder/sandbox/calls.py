"""Calling a student's function on one batch of arguments, inside the worker."""

import os
from collections.abc import Callable
from typing import Any

import numpy

from autograder import wire
from autograder.marks import Function
from autograder.sandbox.figures import close_figures, describe_figure
from autograder.sandbox.protocol import CALL_STARTED, Batch, Raised, Reply, Target
from autograder.sandbox.surroundings import Output, describe_error


class _Arguments:
    """Turns the tagged arguments of a batch into live objects."""

    def __init__(self) -> None:
        self.seed = 0
        self.rng: Any = None
        self.unpack = wire.decoder(Any, self._make)

    def _make(self, code: int, data: memoryview) -> Any:
        if code == wire.ARRAY:
            return numpy.array(self.unpack(data))
        if code == wire.BAG:
            return {tuple(each) if type(each) is list else each for each in self.unpack(data)}
        if code == wire.FUNCTION:
            return Function(str(data, "utf-8")).make()
        if code == wire.RNG:
            if self.rng is None:
                self.rng = numpy.random.default_rng(self.seed)
            return self.rng
        return wire.from_extension(code, data)


class Caller:
    def __init__(self, trace_fd: int) -> None:
        self.output = Output()
        self.sources: frozenset[str] = frozenset()
        self._arguments = _Arguments()
        self._trace_fd = trace_fd

    def run(self, function: Any, target: Target, batch: Batch, output_bytes: int) -> Reply:
        self._arguments.seed, self._arguments.rng = batch.seed, None
        calls = self._arguments.unpack(batch.calls)
        plain = wire.Flattener(batch.room).plain
        if target.figure:
            function = _drawing(function)
        values: list[Any] = []
        raised: dict[int, Raised] = {}
        printed: dict[int, str] = {}
        self.output.listen(output_bytes)
        for index, (args, kwargs) in enumerate(calls):
            try:
                if output_bytes >= 0:
                    os.write(self._trace_fd, CALL_STARTED)
                if batch.repeats:
                    once = _on_copies(function) if target.may_change else function
                    value = [plain(once(*args, **kwargs)) for _ in range(batch.repeats[index])]
                else:
                    value = plain(function(*args, **kwargs))
            except BaseException as error:
                value = None
                raised[index] = describe_error(error, self.sources)
            values.append(value)
            if output_bytes > 0 and (text := self.output.take(output_bytes)):
                printed[index] = text
        changed = _changed(calls, self._arguments.unpack(batch.calls), target.may_change)
        return Reply(values, raised, changed, printed)


def _drawing(function: Callable[..., Any]) -> Callable[..., Any]:
    def draw(*args: Any, **kwargs: Any) -> Any:
        close_figures()  # the top level, or the last call, may have left one open
        return describe_figure(function(*args, **kwargs))

    return draw


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    from copy import deepcopy

    def fresh(value: Any) -> Any:
        return deepcopy(value) if _is_container(value) else value

    return lambda *args, **kwargs: function(
        *map(fresh, args), **{name: fresh(value) for name, value in kwargs.items()}
    )


def _is_container(value: Any) -> bool:
    return type(value) in (list, dict, set, numpy.ndarray)


def _changed(calls: Any, pristine: Any, allowed: list[int | str]) -> dict[int, int | str]:
    try:
        if calls == pristine:
            return {}
    except Exception:  # arrays do not compare this way
        pass
    changed = {}
    for index, ((args, kwargs), (old_args, old_kwargs)) in enumerate(zip(calls, pristine)):
        now = {**dict(enumerate(args)), **kwargs}
        for place, old in {**dict(enumerate(old_args)), **old_kwargs}.items():
            if _is_container(old) and place not in allowed and not _same(old, now[place]):
                changed[index] = place
    return changed


def _same(old: Any, new: Any) -> bool:
    if type(old) is numpy.ndarray:
        return bool(old.shape == new.shape and old.tobytes() == new.tobytes())
    try:
        if old == new:
            return True
    except Exception:
        pass
    # NaN and functions are unequal to their own copies, but their bytes are alike.
    return wire.pack(wire.plain(old)) == wire.pack(wire.plain(new))
