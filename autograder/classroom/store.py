"""results.jsonl: the journal of a run in progress, and the record of a finished one.

The first line gives the format's version. Each later line is one record. A line that cannot be
read, such as one torn by a kill, is passed over: at worst a submission is graded again.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Raw, Struct

from autograder.classroom.grades import Grade
from autograder.errors import AutograderError

STORE = "results.jsonl"
FORMAT = 1


class Header(Struct, frozen=True):
    autograder_class_results: int  # the format's version
    assignment: str = ""


class Graded(Struct, frozen=True, tag="graded"):
    """A submission's Result. It stays encoded, since only the release that wrote it reuses it."""

    submission: str
    digest: str  # of the files, the answer key and the grader
    result: Raw


class Wrote(Struct, frozen=True, tag="wrote"):
    """Marks a file with these contents as the grader's own, and so as free to be replaced."""

    file: str
    sha256: str


class Row(Struct, frozen=True, tag="row"):
    """A student's grade in the last run that finished."""

    grade: Grade


Record = Graded | Wrote | Row


class Stored(Struct, frozen=True):
    assignment: str
    graded: dict[str, Graded] = {}
    wrote: set[Wrote] = set()
    grades: list[Grade] = []


_decode = msgspec.json.Decoder(Record).decode


def header(assignment: str) -> bytes:
    return msgspec.json.encode(Header(FORMAT, assignment)) + b"\n"


def lines(records: Iterable[Record]) -> bytes:
    return msgspec.json.Encoder().encode_lines(list(records))


def read_store(file: BinaryIO, path: Path) -> Stored:
    first = _read_header(file)
    if first is None:
        raise AutograderError(f"{path} does not hold results of grade-class.")
    if first.autograder_class_results > FORMAT:
        raise AutograderError(f"{path} was written by a later release. Upgrade the autograder.")
    stored = Stored(first.assignment)
    for line in file:
        try:
            record = _decode(line)
        except ValueError:
            continue
        if isinstance(record, Graded):
            stored.graded[record.submission] = record
        elif isinstance(record, Wrote):
            stored.wrote.add(record)
        else:
            stored.grades.append(record.grade)
    return stored


def read_finished_run(path: Path) -> list[Grade]:
    """`path` is an earlier run's folder, or the results.jsonl in it."""
    path = path / STORE if path.is_dir() else path
    try:
        with path.open("rb") as file:
            grades = read_store(file, path).grades
    except OSError as error:
        raise AutograderError(f"Cannot read {path}: {error.strerror}.") from None
    if not grades:
        raise AutograderError(f"{path} is from a run that did not finish.")
    return grades


def is_run_folder(folder: Path | str) -> bool:
    path = os.path.join(folder, STORE)
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return _read_header(file) is not None


def _read_header(file: BinaryIO) -> Header | None:
    try:
        return msgspec.json.decode(file.readline(4096), type=Header)
    except ValueError:
        return None
