"""The types whose values are copied between a staff test and student code, and how."""

import builtins
import datetime
import decimal
import io
import json
import pathlib
import random
import statistics
import types
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain
from operator import attrgetter, eq, is_
from typing import Any, NamedTuple

import numpy
import numpy.random

_BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "SFC64")
_PLAIN_DTYPES = "biufcmMSU"


class Kind(NamedTuple):
    """`make(*parts(value))` gives a copy or, for a value that can change, a blank to `fill`."""

    type: type
    parts: Callable[[Any], Iterable[Any]]
    make: Callable[..., Any]
    contents: Callable[[Any], list[Any]] | None = None
    fill: Callable[[Any, list[Any]], None] = lambda value, contents: None
    same: Callable[[Any, Any], bool] = is_  # of two items of the contents


def _nothing(value: Any) -> tuple[()]:
    return ()


def _collection(kind: type) -> Kind:
    return Kind(kind, iter, lambda *items: kind(items))


def _record(kind: type, fields: str) -> Kind:
    return Kind(kind, attrgetter(*fields.split()), kind)


def _text(kind: type, make: Callable[[str], Any]) -> Kind:
    return Kind(kind, lambda value: [str(value)], make)


def _refill(add: str) -> Callable[[Any, list[Any]], None]:
    def fill(value: Any, items: list[Any]) -> None:
        value.clear()
        getattr(value, add)(items)

    return fill


def _mapping(kind: type, parts: Callable[[Any], Iterable[Any]] = _nothing) -> Kind:
    def fill(value: Any, items: list[Any]) -> None:
        value.clear()
        for key, item in zip(items[::2], items[1::2]):
            value[key] = item

    return Kind(kind, parts, kind, lambda value: list(chain.from_iterable(value.items())), fill)


def _stream(kind: type) -> Kind:
    def contents(value: Any) -> list[Any]:
        return [] if value.closed else [value.getvalue(), value.tell()]

    def fill(value: Any, contents: list[Any]) -> None:
        if contents:
            value.seek(0)
            value.truncate()
            value.write(contents[0])
            value.seek(contents[1])
        else:
            value.close()

    return Kind(kind, _nothing, kind, contents, fill, eq)


def _dtype(text: str) -> Any:
    dtype = numpy.dtype(str(text))
    if dtype.kind not in _PLAIN_DTYPES:  # raw bytes must never be taken for pointers
        raise ValueError(f"{dtype} is not a plain dtype")
    return dtype


def _scalar(dtype: str, data: bytes) -> Any:
    return numpy.frombuffer(data, _dtype(dtype))[0] if data else _dtype(dtype).type()


def _fill_array(array: Any, contents: list[Any]) -> None:
    shape, writeable, data = contents
    if array.shape != shape:
        array.shape = shape
    array[...] = numpy.frombuffer(data, array.dtype).reshape(shape)
    array.flags.writeable = writeable


def _fill_objects(array: Any, items: list[Any]) -> None:
    for index, item in zip(numpy.ndindex(array.shape), items):
        array[index] = item


def _set_state(generator: Any, state: Any) -> None:
    # NumPy would read outside its buffer from a wrong position.
    if not 0 <= state["state"].get("pos", 0) <= 624:
        raise ValueError("not a generator's state")
    if isinstance(generator, numpy.random.RandomState):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


def _numpy_generator(kind: type, state: Callable[[Any], Any]) -> Kind:
    def make(name: str) -> Any:
        return kind(getattr(numpy.random, _BIT_GENERATORS[_BIT_GENERATORS.index(name)])(0))

    return Kind(
        kind,
        lambda value: [state(value)["bit_generator"]],
        make,
        lambda value: [json.dumps(state(value), default=numpy.ndarray.tolist)],
        lambda value, contents: _set_state(value, json.loads(contents[0])),
        eq,
    )


_NO_ITEMS: dict[Any, Any] = {}
KINDS: dict[str, Kind] = {
    "tuple": _collection(tuple),
    "frozenset": _collection(frozenset),
    "keys": Kind(type(_NO_ITEMS.keys()), iter, lambda *keys: dict.fromkeys(keys).keys()),
    "values": Kind(type(_NO_ITEMS.values()), iter, lambda *items: dict(enumerate(items)).values()),
    "items": Kind(type(_NO_ITEMS.items()), iter, lambda *pairs: dict(pairs).items()),
    "complex": _record(complex, "real imag"),
    "range": _record(range, "start stop step"),
    "slice": _record(slice, "start stop step"),
    "Fraction": Kind(Fraction, lambda value: map(int, value.as_integer_ratio()), Fraction),
    "timedelta": _record(datetime.timedelta, "days seconds microseconds"),
    "Decimal": _text(decimal.Decimal, decimal.Decimal),
    "date": _text(datetime.date, datetime.date.fromisoformat),
    "time": _text(datetime.time, datetime.time.fromisoformat),
    "datetime": _text(datetime.datetime, datetime.datetime.fromisoformat),
    "Path": _text(type(pathlib.Path()), pathlib.Path),
    "Ellipsis": Kind(types.EllipsisType, _nothing, lambda: ...),
    "NotImplemented": Kind(types.NotImplementedType, _nothing, lambda: NotImplemented),
    "list": Kind(list, _nothing, list, list, _refill("extend")),
    "set": Kind(set, _nothing, set, list, _refill("update")),
    "bytearray": Kind(bytearray, _nothing, bytearray, list, _refill("extend")),
    "deque": Kind(deque, lambda value: [(), value.maxlen], deque, list, _refill("extend")),
    "dict": _mapping(dict),
    "Counter": _mapping(Counter),
    "OrderedDict": _mapping(OrderedDict),
    "defaultdict": _mapping(defaultdict, lambda value: [value.default_factory]),
    "StringIO": _stream(io.StringIO),
    "BytesIO": _stream(io.BytesIO),
    "dtype": Kind(numpy.dtype, lambda value: [value.str], _dtype),
    "scalar": Kind(numpy.generic, lambda value: [value.dtype.str, value.tobytes()], _scalar),
    "array": Kind(
        numpy.ndarray,
        lambda value: [value.shape, value.dtype.str],
        lambda shape, dtype: numpy.zeros(shape, _dtype(dtype)),
        lambda value: [value.shape, value.flags.writeable, value.tobytes()],
        _fill_array,
        eq,
    ),
    "objects": Kind(
        numpy.ndarray,
        lambda value: [value.shape],
        lambda shape: numpy.empty(shape, object),
        lambda value: list(value.flat),
        _fill_objects,
    ),
    "Generator": _numpy_generator(numpy.random.Generator, attrgetter("bit_generator.state")),
    "RandomState": _numpy_generator(
        numpy.random.RandomState, lambda value: value.get_state(legacy=False)
    ),
    "Random": Kind(
        random.Random,
        _nothing,
        random.Random,
        lambda value: [value.getstate()],
        lambda value, contents: value.setstate(contents[0]),
        eq,
    ),
}
_NAMES = {kind.type: name for name, kind in KINDS.items()}


def kind_name(value: Any) -> str | None:
    """None for a value that is not copied."""
    kind = type(value)
    if kind is numpy.ndarray:
        code = value.dtype.kind
        return "array" if code in _PLAIN_DTYPES else "objects" if code == "O" else None
    if kind in _NAMES:
        return _NAMES[kind]
    if issubclass(kind, numpy.generic) and kind.__module__ == "numpy":
        return "scalar" if value.dtype.kind in _PLAIN_DTYPES else None
    return "dtype" if issubclass(kind, numpy.dtype) and value.kind in _PLAIN_DTYPES else None


def _exceptions_in(*modules: Any) -> list[type]:
    found = [each for module in modules for each in vars(module).values()]
    return [
        each
        for each in found
        if isinstance(each, type) and issubclass(each, Exception) and "Group" not in each.__name__
    ]


# Classes that are the same on both sides. No exception that steers a test run is among them, and
# no class that does anything, when called, but make a value.
COMMON_TYPES: dict[str, type] = {
    f"{each.__module__}.{each.__name__}": each
    for each in (
        *(bool, int, float, complex, str, bytes, tuple, frozenset, list, set, dict, bytearray),
        *(Fraction, decimal.Decimal, Counter, OrderedDict, defaultdict, deque, range, type(None)),
        *(each for each in numpy.sctypeDict.values() if issubclass(each, numpy.number)),
        *(numpy.bool_, numpy.linalg.LinAlgError, statistics.StatisticsError, SystemExit),
        *_exceptions_in(builtins, decimal, json, getattr(numpy, "exceptions", numpy)),
    )
}
COMMON_NAMES = {kind: name for name, kind in COMMON_TYPES.items()}
