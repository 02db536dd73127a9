"""The files in a folder or zip, less debris and within limits. No link is ever followed."""

import os
import stat
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice
from typing import NamedTuple

from autograder.errors import UploadError

MEGABYTE = 1 << 20
MAX_FILES = 2000  # folders count too
MAX_BYTES = 64 * MEGABYTE
MAX_FOLDER_DEPTH = 20
_MAX_IN_FOLDER = 10 * MAX_FILES  # debris included, which is known only once a folder is listed

Parts = tuple[str, ...]

# Running the self-check makes these, so a note about them would be on every report.
_UNREMARKABLE = frozenset({"__pycache__", "_selfcheck", ".pytest_cache"})
_DEBRIS = _UNREMARKABLE | {
    *("__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"),
    *("node_modules", "site-packages", "__pypackages__", "pyvenv.cfg"),
}
_DEBRIS_ENDINGS = (".pyc", ".pyo", ".swp", ".egg-info", ".dist-info", "~", "#", ":zone.identifier")
_IN_VENV = frozenset({"bin", "etc", "include", "lib", "lib64", "man", "scripts", "share"})
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


class Entry(NamedTuple):
    parts: Parts  # a zip counts as a folder
    read: Callable[[], bytes]
    archive: Parts = ()  # the innermost zip that holds it

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class Listing:
    """Gathers an upload's entries, and refuses it as soon as it passes a limit."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.debris: dict[str, None] = {}  # paths, in order and without repeats
        self.problems: list[str] = []  # sentences about what could not be taken
        self._count = 0
        self._bytes = 0

    def count(self, parts: Parts, size: int = 0) -> None:
        self._count += 1
        self._bytes += size
        if self._bytes > MAX_BYTES:
            raise UploadError(
                f"With {'/'.join(parts)}, the upload holds more than {MAX_BYTES // MEGABYTE} MB "
                "once unpacked, which is the limit. Leave out files that your code does not need."
            )
        if self._count > MAX_FILES:
            raise _too_many()
        if len(parts) > MAX_FOLDER_DEPTH:
            raise UploadError(
                f"The upload's folders are nested more than {MAX_FOLDER_DEPTH} deep, which is "
                "the limit. Send only your own work."
            )

    def skips(self, parts: Parts, siblings: Collection[str]) -> bool:
        """Whether the file or folder is debris. `siblings` include any environment's marks."""
        name = parts[-1].lower()
        if not (
            name in _DEBRIS
            or name.startswith((".", "~$"))
            or name.endswith(_DEBRIS_ENDINGS)
            or "conda-meta" in siblings
            # Not the whole folder: `python -m venv .` puts an environment beside the work.
            or ("pyvenv.cfg" in siblings and name in _IN_VENV)
        ):
            return False
        if name not in _UNREMARKABLE:
            in_environment = len(parts) > 1 and any(mark in siblings for mark in ENVIRONMENT_MARKS)
            self.debris["/".join(parts[:-1] if in_environment else parts)] = None
        return True

    def leave_out(self, parts: Parts, reason: str) -> None:
        self.count(parts)
        self.problems.append(f"Left out {'/'.join(parts)[:200]}: {reason}.")


def list_upload(path: str) -> Listing:
    listing = Listing()
    add_path(listing, path, ())
    return listing


def add_path(listing: Listing, path: str, parts: Parts) -> None:
    """Add a file or folder under the name `parts`; with `()`, it is the whole upload.

    `path` itself may be a link, since it is not the student who names it.
    """
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            _add_folder(listing, path, parts)
        elif stat.S_ISREG(status.st_mode):
            _add_file(listing, path, parts or (as_text(os.path.basename(path)),), status.st_size)
        else:
            raise UploadError("The upload is not a file, a folder or a zip.")
    except OSError as error:
        raise _unreadable(error.filename or path, error) from None


def _add_folder(listing: Listing, folder: str, parents: Parts) -> None:
    with os.scandir(folder) as scan:
        children = {child.name: child for child in islice(scan, _MAX_IN_FOLDER + 1)}
    if len(children) > _MAX_IN_FOLDER:
        raise _too_many()
    for name in sorted(children):
        child, parts = children[name], (*parents, as_text(name))
        if listing.skips(parts, children):
            continue
        if child.is_file(follow_symlinks=False):
            _add_file(listing, child.path, parts, child.stat(follow_symlinks=False).st_size)
        elif child.is_dir(follow_symlinks=False):
            listing.count(parts)
            _add_folder(listing, child.path, parts)
        else:
            listing.leave_out(parts, "it is a link or a special file")


def _add_file(listing: Listing, path: str, parts: Parts, size: int) -> None:
    if is_zip(parts):
        from autograder.submission.archives import add_zip_file

        add_zip_file(listing, path, parts, size)
    else:
        listing.count(parts, size)
        listing.entries.append(Entry(parts, partial(read_file, path, size)))


def is_zip(parts: Parts) -> bool:
    return parts[-1].lower().endswith(".zip")


def read_file(path: str, size: int) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(size)
    except OSError as error:
        raise _unreadable(path, error) from None


def _too_many() -> UploadError:
    return UploadError(
        f"The upload holds more than {MAX_FILES} files and folders, which is the limit. "
        "Send only your own work."
    )


def _unreadable(path: str, error: OSError) -> UploadError:
    return UploadError(f"{as_text(os.path.basename(path))} cannot be read: {error.strerror}.")


def as_text(name: str) -> str:
    """The same text in any locale, and with no lone surrogates."""
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "replace")
