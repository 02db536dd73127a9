"""From inputs by name to the positional calls that a worker makes."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from autograder import wire
from autograder.sandbox.protocol import Batch

RNG = "rng"
_EXTRA = "*"  # the key of positional arguments beyond the named ones
Call = tuple[list[Any], dict[str, Any]]


class Signature(Struct, frozen=True, array_like=True):
    """The reference's parameters. Calls are positional where they can be: students rename them."""

    positional: list[str]
    keyword_only: list[str]
    required: list[str]
    open_ended: bool  # it has *args or **kwargs
    arrays: list[str] = []
    float_arrays: list[str] = []

    @property
    def names(self) -> list[str]:
        return [*self.positional, *self.keyword_only]

    def bind(self, args: Collection[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
        """Raises TypeError, as a call would."""
        names = [name for name in self.positional if name != RNG]
        if len(args) > len(names) and not self.open_ended:
            wanted = ", ".join(names) or "none"
            raise TypeError(f"{len(args)} arguments are given, but the parameters are: {wanted}")
        values = dict(zip(names, args))
        if len(args) > len(names):
            values[_EXTRA] = list(args)[len(names) :]
        for name in kwargs:
            if name in values or not (name in self.names or self.open_ended):
                raise TypeError(f"`{name}` is given twice, or is not a parameter")
        return {**values, **kwargs}

    def call(self, values: dict[str, Any], keywords: Collection[str] = ()) -> Call:
        """Names that are neither parameters nor in `keywords` are left out."""
        args: list[Any] = []
        kwargs = {name: wire.plain(values[name]) for name in keywords if name not in self.names}
        for place, name in enumerate(self.names):
            if name != RNG and name not in values:
                if name in self.required:
                    raise TypeError(f"there is no value for the parameter `{name}`")
                continue
            value = wire.Rng() if name == RNG else wire.plain(values[name])
            value = self._array(name, value) if name in self.arrays else value
            if place == len(args) and name in self.positional and name not in keywords:
                args.append(value)
            else:
                kwargs[name] = value
        return args + wire.plain(values.get(_EXTRA, [])), kwargs

    def _array(self, name: str, items: Any) -> wire.Array:
        import numpy

        try:
            array = numpy.array(items, dtype=float if name in self.float_arrays else None)
        except ValueError:
            raise TypeError(f"`{name}` cannot be an array: are its rows equally long?") from None
        return wire.Array(array.tolist())

    def name_of(self, place: int | str) -> str:
        if isinstance(place, str):
            return place
        return self.positional[place] if 0 <= place < len(self.positional) else "an argument"


def batch_of(calls: list[Call], *, seed: int, room: int, repeats: list[int] | None = None) -> Batch:
    return Batch(wire.pack(calls), len(calls), seed, room, repeats or [])


def calls_in(batch: Batch) -> list[Call]:
    calls: list[Call] = wire.unpack_arguments(batch.calls)
    return calls
