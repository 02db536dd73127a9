"""Random choices that reach their edges on purpose."""

import math
from collections.abc import Sequence
from typing import Literal, TypeVar

import numpy

Option = TypeVar("Option")
Mode = Literal["typical", "edge", "small"]
_SMALL_SPAN = 4


class Dealer:
    """Each site deals its edges from a shuffled deck, so all come up before any comes twice."""

    def __init__(self, seed: int) -> None:
        self.rng = numpy.random.default_rng(seed)
        self.edgy = self.small = False
        self.spot = 0.0
        self._corner: Sequence[int] = ()
        self._ranges = 0
        self._decks: dict[tuple[str, int], list[int]] = {}

    def begin_case(self, mode: Mode, number: int) -> None:
        self.small = mode == "small"
        self.edgy = mode == "edge" or (self.small and number % 3 != 0)
        # The first edge cases put every range at an end: all low, all high, then alternating.
        corners = {0: (0,), 1: (1,), 2: (0, 1), 3: (1, 0)} if mode == "edge" else {1: (0,)}
        self._corner = corners.get(number, ()) if self.edgy else ()
        self._ranges = 0
        # Vectors of one case put their zeros at the same place, as in a count of 0 with p = 0.
        self.spot = self.deal("spot", (0.0, 1.0, 0.5))

    def deal(self, site: str, options: Sequence[Option]) -> Option:
        deck = self._decks.setdefault((site, len(options)), [])
        if not deck:
            deck += self.rng.permutation(len(options)).tolist()
        return options[deck.pop()]

    def pattern(self, site: str, edges: Sequence[str]) -> str:
        return self.deal(site, (*edges, "plain")) if self.edgy else "plain"

    def below(self, bound: int) -> int:
        if bound < 2**63:
            return int(self.rng.integers(bound))
        return int.from_bytes(self.rng.bytes(bound.bit_length() // 8 + 8), "big") % bound

    def place(self, length: int) -> int:
        return round(self.spot * (length - 1)) if self.rng.random() < 0.8 else self.below(length)

    def _end(self) -> int | None:
        if not (self._corner and self.edgy):
            return None
        self._ranges += 1
        return self._corner[(self._ranges - 1) % len(self._corner)]

    def integer(self, site: str, low: int, high: int) -> int:
        if low == high:
            return low
        if self.small:
            nearest = min(max(0, low), high)
            low, high = max(low, nearest - _SMALL_SPAN), min(high, nearest + _SMALL_SPAN)
        typical = low + self.below(high - low + 1)
        if (end := self._end()) is not None:
            return (low, high)[end]
        if not self.edgy:
            return typical
        modest = low + self.below(min(high - low, 8) + 1)
        zero = 0 if low < 0 < high else high
        return self.deal(site, (low, high, low + 1, high - 1, zero, modest, typical))

    def real(self, site: str, low: float, high: float, *, logarithmic: bool) -> float:
        if low == high:
            return low
        if logarithmic:
            value = math.exp(self.rng.uniform(math.log(low), math.log(high)))
        elif self.small and low < 10 and high > -10:
            value = self.rng.uniform(max(low, -10), min(high, 10))
        else:
            value = self.rng.uniform(low, high)
        value = min(high, max(low, float(f"{value:.2g}") if self.small else float(value)))
        if (end := self._end()) is not None:
            return (low, high)[end]
        if not self.edgy:
            return value
        inside = [x if low < x < high else value for x in (0.0, 1.0, (low + high) / 2)]
        return self.deal(site, (low, high, *inside, value))
