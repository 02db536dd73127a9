"""The --out folder. Only files that the grader wrote, and nobody changed, are ever replaced."""

import errno
import hashlib
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from autograder.classroom.gradebook import UPLOADS
from autograder.classroom.store import (
    STORE,
    Stored,
    Wrote,
    header,
    is_run_folder,
    lines,
    read_store,
)
from autograder.errors import AutograderError
from autograder.files import write_atomically

GRADES, REPORT, FEEDBACK = "grades.csv", "report.html", "feedback"
_CLASS_FILES = (GRADES, REPORT, *UPLOADS.values())
_HALF_WRITTEN = re.compile(r"\..+\.[0-9a-f]{12}\.tmp")  # left by a kill inside write_atomically


class OutFolder:
    def __init__(self, path: Path, journal: BinaryIO, stored: Stored) -> None:
        self.path = path
        self.stored = stored
        self._journal = journal
        self._marks: list[Wrote] = []

    def record(self, records: bytes) -> None:
        self._journal.write(records)
        self._journal.flush()

    def publish(self, files: Mapping[str, bytes]) -> list[str]:
        """Write the files for the whole class. Gives the names of edited ones that were kept."""
        # Noted first, so that after a kill no file of ours is taken for the TA's.
        self._marks = [_mark(name, data) for name, data in files.items()]
        self.record(lines(self._marks))
        kept = []
        for name in _CLASS_FILES:
            path = self.path / name
            if path.exists() and _mark(name, path.read_bytes()) not in self.stored.wrote:
                if name in files:
                    kept.append(set_aside(path))
            elif name not in files:
                path.unlink(missing_ok=True)  # an upload with the grades of an earlier run
            if name in files:
                write_atomically(path, files[name])
        return kept

    def finish(self, records: Iterable[bytes]) -> None:
        """Replace the journal by the record of this run."""
        self._journal.close()  # Windows replaces no open file
        parts = [header(self.stored.assignment), lines(self._marks), *records]
        write_atomically(self.path / STORE, b"".join(parts))
        for folder in (self.path, self.path / FEEDBACK):
            for name in filter(_HALF_WRITTEN.fullmatch, os.listdir(folder)):
                (folder / name).unlink()


@contextmanager
def open_out_folder(path: Path, *, assignment: str) -> Iterator[OutFolder]:
    if not is_run_folder(path):
        _claim(path, assignment)
    (path / FEEDBACK).mkdir(exist_ok=True)
    with (path / STORE).open("r+b") as journal:
        _lock(journal, path)
        stored = read_store(journal, path / STORE)
        if stored.assignment != assignment:
            raise AutograderError(
                f"{path} holds the grades for {stored.assignment}. Choose another --out."
            )
        journal.seek(-1, os.SEEK_END)
        if journal.read() != b"\n":
            journal.write(b"\n")  # or a torn record would take the next with it
        yield OutFolder(path, journal, stored)


def set_aside(path: Path) -> str:
    """Rename a file that somebody edited, and give its new name."""
    names = (f"{path.stem}.edited-{count}{path.suffix}" for count in itertools.count(1))
    name = next(name for name in names if not os.path.lexists(path.with_name(name)))
    path.rename(path.with_name(name))
    return name


def _claim(path: Path, assignment: str) -> None:
    in_the_way = [name for name in (*_CLASS_FILES, STORE, FEEDBACK) if os.path.lexists(path / name)]
    if in_the_way:
        raise AutograderError(
            f"{path} already holds {', '.join(in_the_way)}, and not from grade-class as far as it "
            "can tell. Choose another --out."
        )
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path / STORE, header(assignment))


def _lock(journal: BinaryIO, path: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            # Unlike flock, this lock is not inherited: it ends with the process, however that ends.
            fcntl.lockf(journal, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):  # some network disks have no locks
                raise AutograderError(f"Another grade-class is writing to {path}.") from None


def _mark(name: str, data: bytes) -> Wrote:
    return Wrote(name, hashlib.sha256(data).hexdigest())
