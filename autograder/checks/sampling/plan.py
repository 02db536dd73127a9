"""What an answer key holds about one sample. Every run decodes it, so it needs no NumPy."""

from typing import Literal

from msgspec import Struct

Label = str | int | float | None
# From the most basic fault to the least.
Kind = Literal["shape", "support", "marginal", "columns", "successive", "calls"]


class Finding(Struct, frozen=True):
    kind: Kind
    message: str


class Support(Struct, frozen=True):
    """The values that one entry of a draw can take, give or take `slack` for rounding."""

    low: float
    high: float
    whole: bool = False
    only: list[float] | None = None
    slack: float = 0.0


class Form(Struct, frozen=True):
    """What is true of every single draw."""

    width: int | None = None  # None for a draw that is not a list
    labels: list[Label] | None = None  # Each is read as its position here, and any other as len().
    supports: list[Support] = []  # One for each entry, or none if they are not known.
    total: Support | None = None


class Measure(Struct, frozen=True):
    """One number taken from each draw: a weighted sum of some of its entries."""

    subject: str
    columns: list[int]
    weights: list[float]
    decimals: int | None = None  # If set, the measure is how far the sum is from being so rounded.


class Events(Struct, frozen=True):
    """Events of the form `low <= measure <= high`, each with its probability."""

    kind: Kind
    measure: Measure
    lows: list[float]
    highs: list[float]
    chances: list[float]
    slack: float = 0.0  # Widens every interval, so that rounding cannot move a value out of it.
    phrases: list[str] = []  # Wording for the first events, where an interval would say little.


class Tally(Struct, frozen=True):
    """How often each event may happen in the whole sample."""

    events: Events
    fewest: list[int]
    most: list[int]


class SamplePlan(Struct, frozen=True):
    """Make `calls` calls. Each returns a list of `size` draws or, if that is None, one draw."""

    calls: int
    size: int | None
    form: Form
    tallies: list[Tally]
    most_repeats: list[int]  # For each entry of a continuous draw.
    independence_alpha: float

    @property
    def rules_out_constants(self) -> bool:
        """Whether some event must happen in some draws and not in others."""
        draws = self.calls * (self.size or 1)
        bounds = (both for tally in self.tallies for both in zip(tally.fewest, tally.most))
        return any(fewest > 0 and most < draws for fewest, most in bounds)


class Likeness(Struct, frozen=True):
    """A summary of what a named mistake returned on one plan's input."""

    layout: str
    cuts: list[list[float]]
    shares: list[float]
    same_calls: bool
    clumped: bool
    fault: Kind | None
    suspect: bool
