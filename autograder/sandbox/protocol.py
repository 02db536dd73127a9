"""The messages between the judge and a worker. All that a worker sends is untrusted."""

import struct
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

# Each frame starts with a mark, its serial number and its length, so stray bytes are noticed.
HEADER = struct.Struct("<4sII")
MARK = b"\xa7gr\x01"
SMALL_FRAME = 1 << 20
BYTES_PER_ITEM = 10

# Where a forked worker finds its pipes, and the file that tells how far it got.
REQUEST_FD, REPLY_FD, TRACE_FD = 40, 41, 42
CALL_STARTED = b"\x01"


def frame(serial: int, payload: bytes) -> bytes:
    return HEADER.pack(MARK, serial, len(payload)) + payload


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Limits(Struct, frozen=True):
    cpu_seconds: float = 5.0
    clock_seconds: float = 15.0
    memory_mb: int = 512
    output_kb: int = 2
    files: int = 1000
    disk_mb: int = 64
    processes: int = 16


def largest_limits(limits: list[Limits]) -> Limits:
    return Limits(*map(max, zip(*map(astuple, limits))))


class Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class Load(Message, frozen=True):
    """Run the top level of `entries`. Answered by any number of Step, then Loaded."""

    entries: list[str]
    sources: list[str]  # all of the student's Python files
    cell_starts: dict[str, list[int]]
    skip: list[tuple[str, int]]
    stepwise: bool
    definitions_only: bool
    reseed: bool


class Batch(Struct, frozen=True, array_like=True):
    """The calls of one check."""

    calls: bytes  # a packed list of [args, kwargs]
    count: int
    seed: int
    room: int  # how many items the returned values may hold in all
    repeats: list[int] = []  # if given, each call is repeated and its value is the list of returns


class Target(Struct, frozen=True, array_like=True):
    module: str
    function: str
    may_change: list[int | str] = []  # positions and keywords
    figure: bool = False


class Run(Message, frozen=True):
    """Answered by one Reply for each batch."""

    target: Target
    batches: list[Batch]
    output_bytes: int
    memory_mb: int


class Fetch(Message, frozen=True):
    """Read a variable. Answered by a Reply with one value."""

    module: str
    name: str


class Say(Message, frozen=True):
    """For the function `converse` of a module, which gives the frames their meaning."""

    module: str
    payload: bytes
    memory_mb: int


class Branch(Message, frozen=True):
    """Until Merge, work in a copy of this process. No answer."""


class Merge(Message, frozen=True):
    """Answered by an empty frame, or by the worker's end if its state could not be kept."""


class Raised(Struct, frozen=True, array_like=True):
    types: list[str]  # the exception's class, then its bases
    text: str
    frames: list[tuple[str, int]]  # the student's own files and lines, innermost last


class Step(Message, frozen=True):
    """A top-level statement is about to run."""

    file: str
    line: int


class Problem(Struct, frozen=True, array_like=True):
    """A top-level statement that failed, and the names that it would have bound."""

    raised: Raised
    defines: list[str]


class Loaded(Message, frozen=True):
    problems: list[Problem]
    stateful: list[tuple[str, str]]  # module and name of each function that needs a branch


class Reply(Struct, frozen=True, array_like=True):
    """What a batch gave. The dicts are by index of the call."""

    values: list[Any]
    raised: dict[int, Raised] = {}
    changed: dict[int, int | str] = {}  # an argument that the call modified
    printed: dict[int, str] = {}
    missing: bool = False  # no such function or variable
