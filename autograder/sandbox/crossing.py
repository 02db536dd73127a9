"""One end of the line between a staff test and student code. Both ends run this.

Data is copied. Any other object stays where it is, and a subclass says how it is referred to.
A copy that can change stays in step with its original for as long as both sides hold it.
"""

import sys
from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec import Struct

from autograder import wire
from autograder.sandbox.copies import COMMON_NAMES, COMMON_TYPES, KINDS, Kind, kind_name

SCALARS = frozenset({type(None), bool, int, float, str, bytes})
CHANGED = "an argument"  # the origin of what is found in a copy that the other side changed
# Every shared value is examined at every call, so there is a bound on those that outlast one.
_MOST_SHARED, _MOST_SHARED_BYTES = 200, 1 << 20


class Letter(Struct, array_like=True):
    subject: str
    values: list[Any]
    changes: dict[int, list[Any]] = {}
    unshared: list[int] = []
    dropped: list[int] = []  # the other side's objects to which no reference is left
    aside: bool = False  # sent while another letter is half read, so nothing is brought in step
    printed: list[tuple[str, str]] = []  # the stream, or the class of a warning, and the text


unpack_letter = wire.decoder(Letter)


class _Shared:
    def __init__(self, value: Any, kind: Kind) -> None:
        self.value, self.kind = value, kind
        self.known: list[Any] = []  # the contents, as the other side has them

    def contents(self) -> list[Any]:
        assert self.kind.contents
        return self.kind.contents(self.value)

    def holders(self) -> int:
        return sys.getrefcount(self.value)


_UNHELD = _Shared([], KINDS["list"]).holders()


class Crossing:
    def __init__(self, *, first_number: int) -> None:
        self._numbers = count(first_number, 2)
        self._shared: dict[int, _Shared] = {}
        self._number_of: dict[int, int] = {}
        self._reading = 0

    def refer(self, value: Any) -> Any:
        """What stands for a value that is not copied."""
        raise NotImplementedError

    def resolve(self, tag: str, fields: list[Any], origin: str) -> Any:
        """The inverse of the other side's `refer`."""
        raise NotImplementedError

    def write(
        self, subject: str, values: Iterable[Any], *, aside: bool = False, trim: bool = False
    ) -> Letter:
        if aside or self._reading:
            return Letter(subject, self.encode_all(values), aside=True)
        changes, unshared = {}, []
        for number, shared in list(self._shared.items()):
            if (now := self._changed(shared)) is not None:
                changes[number] = self.encode_all(now)
            if shared.holders() <= _UNHELD:
                unshared.append(number)
                self._unshare(number)
        if trim and self._shared:
            unshared += self._trim()
        return Letter(subject, self.encode_all(values), changes, unshared)

    def read(self, letter: Letter, origin: str = "") -> list[Any]:
        """`origin` names the call or attribute that gave the values."""
        self._reading += 1
        try:
            for number, contents in letter.changes.items():
                self._fill(self._shared[number], contents, CHANGED)
            values = self.decode_all(letter.values, origin)
        finally:
            self._reading -= 1
        for number in letter.unshared:
            self._unshare(number)
        return values

    def encode_all(self, values: Iterable[Any]) -> list[Any]:
        values = list(values)
        return values if SCALARS.issuperset(map(type, values)) else list(map(self.encode, values))

    def encode(self, value: Any) -> Any:
        if type(value) in SCALARS:
            return value
        if id(value) in self._number_of:
            return ["shared", self._number_of[id(value)]]
        if type(value) is type and value in COMMON_NAMES:
            return ["type", COMMON_NAMES[value]]
        if (name := kind_name(value)) is None:
            return self.refer(value)
        kind = KINDS[name]
        parts = self.encode_all(kind.parts(value))
        if kind.contents is None:
            return [name, parts]
        number = next(self._numbers)
        shared = self._share(number, value, kind)
        shared.known = shared.contents()
        return [name, parts, number, self.encode_all(shared.known)]

    def decode_all(self, trees: list[Any], origin: str) -> list[Any]:
        if SCALARS.issuperset(map(type, trees)):
            return trees
        return [self.decode(tree, origin) for tree in trees]

    def decode(self, tree: Any, origin: str) -> Any:
        if type(tree) in SCALARS:
            return tree
        tag, *fields = tree
        if tag == "shared":
            return self._shared[fields[0]].value
        if tag == "type":
            return COMMON_TYPES[fields[0]]
        if tag not in KINDS:
            return self.resolve(tag, fields, origin)
        kind, inside = KINDS[tag], items_of(origin)
        value = kind.make(*self.decode_all(fields[0], inside))
        if kind.contents:
            self._fill(self._share(fields[1], value, kind), fields[2], inside)
        return value

    def _fill(self, shared: _Shared, trees: list[Any], origin: str) -> None:
        shared.kind.fill(shared.value, self.decode_all(trees, origin))
        shared.known = shared.contents()

    def _changed(self, shared: _Shared) -> list[Any] | None:
        now = shared.contents()
        if len(now) == len(shared.known) and all(map(shared.kind.same, now, shared.known)):
            return None
        shared.known = now
        return now

    def _share(self, number: int, value: Any, kind: Kind) -> _Shared:
        self._unshare(number)
        self._number_of[id(value)] = number
        shared = self._shared[number] = _Shared(value, kind)
        return shared

    def _unshare(self, number: int) -> None:
        if shared := self._shared.pop(number, None):
            del self._number_of[id(shared.value)]
            shared.value, shared.known = None, []  # so that what it holds is let go too

    def _trim(self) -> list[int]:
        """Keep the newest that fit."""
        places, room, dropped = _MOST_SHARED, _MOST_SHARED_BYTES, []
        for number, shared in reversed(list(self._shared.items())):
            size = getattr(shared.value, "nbytes", 0) + 64 * len(shared.known)
            if places and size <= room:
                places, room = places - 1, room - size
            else:
                dropped.append(number)
                self._unshare(number)
        return dropped


def items_of(origin: str) -> str:
    return origin if origin.endswith("[]") else f"{origin}[]"
