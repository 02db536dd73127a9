"""Plain data, and its form as bytes. Decoding builds values and never runs code.

Plain data is None, bool, int, float, str, list, dict, Bag and Opaque.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from itertools import chain, islice
from numbers import Integral, Number, Real
from typing import Any

from msgspec import DecodeError, Raw, msgpack

from autograder.marks import Function

BIG_INT, BAG, OPAQUE, ARRAY, FUNCTION, RNG = range(1, 7)
MAX_DEPTH = 40
_NUMBERS = frozenset({float, int, bool})
_TEXT = frozenset({str})
_ROWS = frozenset({list, tuple})
_SCALARS = _NUMBERS | {type(None)}


class Bag:
    """A set: items in no order."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


class Opaque:
    """A value that cannot cross. It equals nothing."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name


class Array:
    """An argument that the student's function receives as a NumPy array."""

    def __init__(self, items: Any) -> None:
        self.items = items


class Rng:
    """An argument that the student's function receives as a seeded NumPy generator."""


class WireError(Exception):
    """The bytes are not what this module writes."""


class _TooLargeError(Exception):
    pass


class Flattener:
    """Copies values into plain data, until `room` items have been copied in all."""

    def __init__(self, room: int = sys.maxsize - 1) -> None:
        self.room = room
        self._array_type = getattr(sys.modules.get("numpy"), "ndarray", None)

    def plain(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        room = self.room
        try:
            if kind is self._array_type:
                return self._copy_array(value, 0)
            return self._copy(value, 0)
        except _TooLargeError as reason:
            self.room = room // 2  # so that many endless values cannot each use all of it
            return Opaque(f"{type(value).__name__} {reason}")

    def _spend(self, items: int) -> None:
        self.room -= items
        if self.room < 0:
            raise _TooLargeError("that is far too large, or endless")

    def _copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if depth > MAX_DEPTH:
            raise _TooLargeError("that contains itself, or is nested too deeply")
        if kind is list or kind is tuple:
            self._spend(len(value))
            if _NUMBERS.issuperset(map(type, value)):
                return list(value)
            if _TEXT.issuperset(map(type, value)):
                self._spend(sum(map(len, value)) // 8)
                return list(value)
            if _ROWS.issuperset(map(type, value)):  # a matrix, without a call for each row
                self._spend(sum(map(len, value)))
                if _NUMBERS.issuperset(map(type, chain.from_iterable(value))):
                    return list(map(list, value))
                self.room += sum(map(len, value))
            return [self._copy(item, depth + 1) for item in value]
        if isinstance(value, float):
            return float.__float__(value)
        if isinstance(value, str):
            self._spend(len(value) // 8)
            return str.__str__(value)
        numpy = sys.modules.get("numpy")
        if numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
            return self._copy_array(value, depth)
        return self._copy_other(value, depth + 1)

    def _copy_array(self, array: Any, depth: int) -> Any:
        self._spend(array.size)
        code = array.dtype.char
        if code in "dl?":
            return array.tolist()
        return self._copy((array.astype(float) if code == "g" else array).tolist(), depth + 1)

    def _copy_other(self, value: Any, depth: int) -> Any:
        if isinstance(value, Mapping):
            self._spend(2 * len(value))
            pairs = dict(islice(value.items(), len(value)))
            keys = list(pairs)
            if not _TEXT.issuperset(map(type, keys)):
                keys = [self._key(key, depth) for key in keys]
            return dict(zip(keys, self._copy(list(pairs.values()), depth - 1)))
        if isinstance(value, Number) and not isinstance(value, complex):
            return _plain_number(value)
        if isinstance(value, Function):
            return value
        if isinstance(value, (bytes, bytearray)):
            return Opaque("bytes")
        if isinstance(value, (Sequence, Set, MappingView, Iterator)):
            items = self._copy(list(islice(value, self.room + 1)), depth)  # type: ignore[arg-type]
            is_set = isinstance(value, Set) and not isinstance(value, MappingView)
            return Bag(items) if is_set else items
        if hasattr(type(value), "__array__"):  # pandas and other array libraries
            return self._copy(value.__array__(), depth)
        if hasattr(type(value), "__float__") and not isinstance(value, complex):
            return float(value)
        return Opaque(type(value).__name__)

    def _key(self, key: Any, depth: int) -> Any:
        if isinstance(key, tuple):
            return tuple(self._key(part, depth + 1) for part in key)
        # Other keys cross as text, which must be alike just where the keys are.
        if isinstance(key, frozenset):
            self._spend(len(key))
            parts = sorted(repr(self._key(part, depth + 1)) for part in key)
            return f"frozenset({{{', '.join(parts)}}})"
        copy = self._copy(key, depth)
        return copy if type(copy) in _SCALARS or type(copy) is str else f"<{key!r}>"


def _plain_number(value: Any) -> Any:
    """A whole Fraction or Decimal stays exact."""
    if isinstance(value, Integral):
        return int(value)
    try:
        rounded = float(value)
    except OverflowError:
        rounded = float("inf") if value > 0 else float("-inf")
    except (TypeError, ValueError):
        return Opaque(type(value).__name__)
    if isinstance(value, Real) or hasattr(value, "as_integer_ratio"):
        try:
            if value == 0 or (abs(rounded) >= 1 and value == int(value)):
                return int(value)
        except (OverflowError, ValueError):
            pass
    return rounded


def plain(value: Any) -> Any:
    return Flattener().plain(value)


def _to_extension(value: Any) -> msgpack.Ext:
    if isinstance(value, Bag):
        return msgpack.Ext(BAG, pack(value.items))
    if isinstance(value, Array):
        return msgpack.Ext(ARRAY, pack(value.items))
    if isinstance(value, Function):
        return msgpack.Ext(FUNCTION, value.source.encode())
    if isinstance(value, Rng):
        return msgpack.Ext(RNG, b"")
    name = value.type_name if isinstance(value, Opaque) else type(value).__name__
    return msgpack.Ext(OPAQUE, name.encode(errors="replace"))


_encode = msgpack.Encoder(enc_hook=_to_extension).encode


def pack(value: Any) -> bytes:
    try:
        return _encode(value)
    except (OverflowError, UnicodeEncodeError):
        return _encode(_encodable(value))


def _encodable(value: Any) -> Any:
    """MessagePack has neither integers beyond 64 bits nor lone surrogates."""
    kind = type(value)
    if kind is int and value.bit_length() > 63:
        size = value.bit_length() // 8 + 1
        return msgpack.Ext(BIG_INT, value.to_bytes(size, "big", signed=True))
    if kind is str:
        return value.encode(errors="backslashreplace").decode()
    if kind is list or kind is tuple:
        return kind(map(_encodable, value))
    if kind is dict:
        # Pair by pair, since an extension value cannot be a key in Python.
        pairs = b"".join(pack(key) + pack(item) for key, item in value.items())
        return Raw(b"\xdf" + len(value).to_bytes(4, "big") + pairs)
    if hasattr(kind, "__struct_fields__"):
        return kind(**{name: _encodable(getattr(value, name)) for name in kind.__struct_fields__})
    return value


def from_extension(code: int, data: memoryview) -> Any:
    """The tagged values that a worker may send."""
    if code == BIG_INT:
        return int.from_bytes(data, "big", signed=True)
    if code == BAG:
        return Bag(_decode_items(data))
    return Opaque(str(data[:200], "utf-8", "replace") if code == OPAQUE else "function")


def _from_argument_extension(code: int, data: memoryview) -> Any:
    if code == ARRAY:
        return Array(unpack_arguments(data))
    if code == FUNCTION:
        return Function(str(data, "utf-8"))
    return Rng() if code == RNG else from_extension(code, data)


def decoder(kind: Any, hook: Callable[[int, memoryview], Any] = from_extension) -> Any:
    """A function from bytes to `kind`, which raises WireError on anything else."""
    decode = msgpack.Decoder(kind, ext_hook=hook).decode

    def unpack(data: bytes) -> Any:
        try:
            return decode(data)
        except (DecodeError, RecursionError, TypeError, ValueError, OverflowError) as error:
            raise WireError(str(error)) from None

    return unpack


_decode_items = decoder(list)
unpack = decoder(Any)
unpack_arguments = decoder(Any, _from_argument_extension)
