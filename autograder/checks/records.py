"""A check as the key stores it: the calls to make, and the rule that judges their results."""

from typing import Any

from msgspec import Struct

from autograder.checks.sampling.plan import Likeness, SamplePlan
from autograder.compare import Comparison
from autograder.results import Verdict
from autograder.sandbox.protocol import Batch


class Record(Struct, frozen=True, array_like=True, tag=True):
    pass


class Values(Record, frozen=True):
    """Each call must return its expected value."""

    expected: list[Any]
    comparisons: dict[int, Comparison] = {}  # for calls that do not use the exercise's


class Trial(Record, frozen=True):
    """The calls that one instance of a property is about."""

    start: int
    stop: int
    parameter: Any = None


class Holds(Record, frozen=True):
    """A built-in property must hold in each trial."""

    property: str
    trials: list[Trial]


class Custom(Record, frozen=True):
    """A property in checks.py. It makes its own calls, so the check's batch gives only a seed."""

    function: str
    inputs: bytes  # a packed list of its keyword arguments


class Sampled(Record, frozen=True):
    """The repeats of each call must fit its plan."""

    plans: list[SamplePlan | None]  # None where the call must raise


class Drawn(Record, frozen=True):
    """Each call must return a figure that shows the right data."""

    expected: list[Any]
    require: list[str]
    columns_of: list[Any]
    labels: list[Any]


Rule = Values | Holds | Custom | Sampled | Drawn


class Check(Record, frozen=True):
    name: str
    rule: Rule
    batch: Batch
    raises: dict[int, str] = {}  # the calls that must raise, and what
    decisive: bool = False  # neither a constant nor a table of the shown cases passes it


class Mistake(Record, frozen=True):
    """A named wrong solution, and what it did on the exercise's checks, in their order."""

    name: str
    hint: str
    credit: float
    replies: list[bytes]  # a packed Reply, or nothing for a check that cannot tell mistakes apart
    likenesses: list[list[Likeness | None]] = []  # for a sampler, in place of `replies`


class Failure(Struct, frozen=True):
    """Why a check failed, as the lines to show."""

    verdict: Verdict
    lines: list[str]
