"""A download as a tree of files, whether it is a folder or a zip. Nothing is unpacked to disk."""

import io
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from autograder.classroom.store import is_run_folder
from autograder.classroom.work import Part
from autograder.errors import AutograderError, UploadError
from autograder.submission.listing import MEGABYTE, Listing, Parts, add_path, as_text

if TYPE_CHECKING:
    import zipfile

MAX_METADATA_BYTES = 512 * MEGABYTE
_MAX_DEPTH = 100


class Download(Protocol):
    root: Part
    strays: list[str]  # entries of a zip that lie in nobody's folder

    def children(self, folder: Part) -> list[Part]:
        """Without debris, and without what the TA named on the command line."""

    def read(self, file: Part) -> bytes: ...

    def add(self, listing: Listing, part: Part) -> None: ...


@contextmanager
def open_download(path: Path, *, not_work: Collection[Path] = ()) -> Iterator[Download]:
    if path.is_dir():
        yield _Folder(path, not_work)
        return
    if not path.exists():
        raise AutograderError(f"{path} does not exist.")
    import zipfile

    from autograder.submission.archives import DAMAGE, MAX_INDEX_BYTES, Guarded

    with Guarded(io.FileIO(path)) as file:
        try:
            archive = zipfile.ZipFile(file)
        except UploadError:
            raise AutograderError(
                f"The list of names in {path} is over {MAX_INDEX_BYTES // MEGABYTE} MB, which is "
                "the limit. Unzip it, and give the folder."
            ) from None
        except DAMAGE:
            raise AutograderError(
                f"{path} is neither a folder nor a whole zip. If it was cut short, download it "
                "again. To grade one submission, use `autograder grade`."
            ) from None
        yield _Zip(archive)


def list_work(download: Download, parts: Sequence[Part]) -> Listing:
    listing = Listing()
    for part in parts:
        download.add(listing, part)
    return listing


class _Folder:
    def __init__(self, path: Path, not_work: Collection[Path]) -> None:
        self.root = Part("", os.path.realpath(path), is_folder=True)
        self.strays: list[str] = []
        self._not_work = {os.path.realpath(each) for each in not_work}

    def children(self, folder: Part) -> list[Part]:
        with os.scandir(folder.path) as entries:
            found = [
                Part(as_text(entry.name), entry.path, entry.is_dir(follow_symlinks=False))
                for entry in entries
            ]
        return [part for part in _without_debris(found) if not self._is_the_tas(part)]

    def _is_the_tas(self, part: Part) -> bool:
        if part.path in self._not_work or not part.is_folder:
            return part.path in self._not_work
        if any(path.startswith(part.path + os.sep) for path in self._not_work):
            return not self.children(part)
        return is_run_folder(part.path)

    def read(self, file: Part) -> bytes:
        _check_size(file, os.path.getsize(file.path))
        return Path(file.path).read_bytes()

    def add(self, listing: Listing, part: Part) -> None:
        if os.path.islink(part.path):
            listing.leave_out((as_text(os.path.basename(part.path)),), "it is a link")
        else:
            add_path(listing, part.path, _inside(part))


class _Zip:
    def __init__(self, archive: "zipfile.ZipFile") -> None:
        from autograder.submission.archives import split_name

        self.root = Part("", "", is_folder=True)
        self.strays: list[str] = []
        self._archive = archive
        self._children: dict[str, dict[Part, None]] = {}  # by folder
        self._members: dict[str, zipfile.ZipInfo] = {}
        for member in archive.infolist():
            names = split_name(member.filename)
            if ".." in names or len(names) > _MAX_DEPTH:
                self.strays.append(member.filename[:200])
                continue
            is_folder = member.filename.endswith(("/", "\\"))
            path = ""
            for depth, name in enumerate(names, 1):
                child = Part(name, f"{path}/{name}", is_folder or depth < len(names))
                self._children.setdefault(path, {})[child] = None
                path = child.path
            if not is_folder:
                self._members[path] = member

    def children(self, folder: Part) -> list[Part]:
        return _without_debris(list(self._children.get(folder.path, ())))

    def read(self, file: Part) -> bytes:
        from autograder.submission.archives import DAMAGE

        _check_size(file, self._members[file.path].file_size)
        try:
            return self._archive.read(self._members[file.path])
        except (*DAMAGE, RuntimeError) as error:  # RuntimeError: it needs a password
            raise AutograderError(f"Cannot read {file.name} in the zip: {error}.") from None

    def add(self, listing: Listing, part: Part) -> None:
        from autograder.submission.archives import add_members

        add_members(listing, self._archive, list(self._files(part, _inside(part))))

    def _files(self, part: Part, inside: Parts) -> Iterator[tuple[Parts, "zipfile.ZipInfo"]]:
        if not part.is_folder:
            yield inside, self._members[part.path]
            return
        for child in self._children.get(part.path, ()):
            yield from self._files(child, (*inside, child.name))


def _without_debris(parts: list[Part]) -> list[Part]:
    listing = Listing()
    kept = [part for part in parts if not listing.skips((part.name,), ())]
    return sorted(kept, key=lambda part: (part.name, part.path))


def _inside(part: Part) -> Parts:
    return (part.name,) if part.name else ()


def _check_size(file: Part, size: int) -> None:
    if size > MAX_METADATA_BYTES:
        raise AutograderError(
            f"{file.name} is over {MAX_METADATA_BYTES // MEGABYTE} MB, which is the limit."
        )
