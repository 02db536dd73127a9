"""Zips, read into memory. Nothing is ever unpacked onto the disk."""

import io
import stat
import struct
import zipfile
import zlib
from functools import partial
from typing import IO

from autograder.errors import UploadError
from autograder.submission.listing import (
    ENVIRONMENT_MARKS,
    MAX_FOLDER_DEPTH,
    MEGABYTE,
    Entry,
    Listing,
    Parts,
    is_zip,
    read_file,
)

MAX_ZIP_DEPTH = 4
MAX_NAME_BYTES = 255  # as file systems have it
MAX_INDEX_BYTES = 16 * MEGABYTE  # about 100,000 names, debris included

Members = list[tuple[Parts, zipfile.ZipInfo]]

DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, NotImplementedError),
    *(EOFError, OSError, OverflowError, ValueError),
)
_ENCRYPTED = 0x1


class _Unsupported(zipfile.BadZipFile):
    """A sound zip that is not opened. The text says why."""


class Guarded(io.BufferedReader):
    """ZipFile reads a zip's index in one piece and builds an object for each name in it."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > MAX_INDEX_BYTES:
            raise UploadError(
                f"A zip's list of names is over {MAX_INDEX_BYTES // MEGABYTE} MB, which is the "
                "limit. Send only your own work."
            )
        return super().read(size)


def add_zip_file(listing: Listing, path: str, parts: Parts, size: int) -> None:
    with Guarded(io.FileIO(path)) as file:
        _add_zip(listing, file, parts, depth=1)
    listing.count(parts)

    def read_as_data() -> bytes:
        # Its own size counts only if it goes to the worker: it may be mostly debris.
        listing.count(parts, size)
        return read_file(path, size)

    listing.entries.append(Entry(parts, read_as_data))


def add_members(listing: Listing, archive: zipfile.ZipFile, named: Members) -> None:
    """Add chosen members of an open zip, such as one student's part of a class download."""
    try:
        _add_members(listing, archive, named, (), depth=0)
    except DAMAGE as error:
        raise UploadError(f"The zip cannot be read: {_reason(error)}.") from None


def _add_zip(listing: Listing, file: IO[bytes], parts: Parts, *, depth: int) -> None:
    if depth > MAX_ZIP_DEPTH:
        raise UploadError(
            f"The upload's zips are nested more than {MAX_ZIP_DEPTH} deep, which is the limit. "
            "Send the files themselves."
        )
    try:
        with zipfile.ZipFile(file) as archive:
            named = [(parts + split_name(each.filename), each) for each in archive.infolist()]
            _add_members(listing, archive, named, parts, depth=depth)
    except DAMAGE as error:
        listing.problems.append(f"{'/'.join(parts)} cannot be opened: {_reason(error)}.")


def _reason(error: Exception) -> str:
    return str(error) if isinstance(error, _Unsupported) else "it is damaged or not a zip"


def _add_members(
    listing: Listing, archive: zipfile.ZipFile, named: Members, parents: Parts, *, depth: int
) -> None:
    # All are read before any is added, so that half of a damaged zip is never graded.
    contents = [(path, _read(archive, each)) for path, each in _admit(listing, named, parents)]
    for path, data in contents:
        listing.entries.append(Entry(path, partial(bytes, data), archive=parents))
        if is_zip(path):
            _add_zip(listing, Guarded(io.BytesIO(data)), path, depth=depth + 1)


def _admit(listing: Listing, named: Members, parents: Parts) -> Members:
    """The files worth reading. Limits are checked on their stated sizes, before any is read."""
    marks: dict[Parts, set[str]] = {}
    for parts, _ in named:
        for mark in ENVIRONMENT_MARKS:
            if mark in parts:
                marks.setdefault(parts[: parts.index(mark)], set()).add(mark)
    members = []
    for parts, member in sorted(named, key=lambda pair: pair[0]):
        if parts == parents or member.filename.endswith(("/", "\\")):
            continue
        if ".." in parts:
            listing.leave_out(parts, "its path leads out of the zip")
            continue
        ends = range(len(parents), min(len(parts), MAX_FOLDER_DEPTH))
        if any(listing.skips(parts[: end + 1], marks.get(parts[:end], ())) for end in ends):
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            listing.leave_out(parts, "it is a link")
        elif any(len(part.encode()) > MAX_NAME_BYTES for part in parts):
            listing.leave_out(parts, "its name is too long")
        else:
            listing.count(parts, member.file_size)
            members.append((parts, member))
    return members


def split_name(name: str) -> Parts:
    # Some Windows programs write backslashes.
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", "."))


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise _Unsupported("it needs a password")
    # For the other methods, zipfile puts no bound on what one read expands to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _Unsupported("it is not compressed in the ordinary way (Deflate)")
    with archive.open(member) as file:
        return b"".join(iter(partial(file.read, MEGABYTE), b""))
