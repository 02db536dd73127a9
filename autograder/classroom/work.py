"""What a download holds: pieces of work, and the students that each belongs to."""

import re
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from autograder.classroom.people import Student

_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ]+(\d\d:\d\d(?::\d\d)?)(?:\.(\d+))? *(?:Z|UTC|([+-]\d\d):?(\d\d))",
    re.ASCII,
)


class Part(Struct, frozen=True):
    """A file or folder of the download."""

    name: str  # in a Work, its name within the submission: "" for the submission's own folder
    path: str  # by which the download finds it again
    is_folder: bool


class Scores(Struct, frozen=True):
    total: float | None
    exercises: dict[str, float] = {}


class Work(Struct, frozen=True):
    """One submission. With no parts, its students sent nothing."""

    name: str  # unique, and the same in the next download
    students: tuple[Student, ...]
    parts: tuple[Part, ...] = ()
    submitted: datetime | None = None
    extension_days: float = 0.0
    marked_late: bool = False  # Canvas says this much, but not how late
    exported: Scores | None = None  # what Gradescope gave it


class Notice(Struct, frozen=True):
    """Something that the TA should look at, with whom or what it concerns."""

    text: str
    items: tuple[str, ...] = ()


class ClassList(Struct, frozen=True):
    layout: str
    works: list[Work]
    notices: list[Notice]


def listing(text: str, items: Sequence[str]) -> list[Notice]:
    """A notice, if it concerns anyone."""
    return [Notice(text, tuple(items))] if items else []


def read_time(text: str) -> datetime | None:
    """A time with its offset from UTC, as Gradescope or a person writes it."""
    found = _TIME.fullmatch(text)
    if not found:
        return None
    day, clock, fraction, hours, minutes = found.groups()
    # Python 3.10 reads only its own spelling.
    micro = f".{fraction[:6]:0<6}" if fraction else ""
    try:
        return datetime.fromisoformat(f"{day}T{clock}{micro}{hours or '+00'}:{minutes or '00'}")
    except ValueError:
        return None
