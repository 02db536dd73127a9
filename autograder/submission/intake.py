"""From a file, folder or zip as a student sent it to the files that the worker needs."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.errors import UploadError
from autograder.submission.candidates import (
    Candidate,
    choose,
    imported,
    is_copy_of,
    listed,
    original_name,
)
from autograder.submission.listing import Entry, Listing, is_zip, list_upload
from autograder.submission.sources import check_size, read_script
from autograder.submission.upload import Upload

_MAX_PROBLEMS = 5


class EmptyUpload(UploadError):
    """There are no files at all."""


def read_upload(
    path: Path,
    *,
    wanted: Sequence[str],
    stubs: Mapping[str, bytes],
    names: Mapping[str, Sequence[str]],
) -> Upload:
    """Find the `wanted` files, with the student's own modules and data beside them.

    `stubs` are the untouched starters. `names` are what each file should define, by which a
    renamed file is recognised.
    """
    return read_listing(list_upload(os.fspath(path)), wanted=wanted, stubs=stubs, names=names)


def read_listing(
    listing: Listing,
    *,
    wanted: Sequence[str],
    stubs: Mapping[str, bytes],
    names: Mapping[str, Sequence[str]],
) -> Upload:
    """As `read_upload`, for files that are already listed."""
    found: dict[str, Candidate] = {}
    refusals: list[str] = []
    notes: list[str] = []
    rivals: list[str] = []
    for name in wanted:
        entries, telling = listing.entries, set(names.get(name, ()))
        for other in wanted:
            if other != name:
                telling.difference_update(names.get(other, ()))
                entries = [each for each in entries if not _belongs_to(each, other, not_to=name)]
        try:
            choice = choose(entries, name, stub=stubs.get(name, b""), names=telling)
        except UploadError as refusal:  # it costs this file, and not the others
            refusals.append(str(refusal))
            continue
        if choice is None:
            notes.append(f"{name} is not in the upload, so its exercises could not be graded.")
            continue
        entry, source = found[name] = choice.chosen
        if entry.parts != (name,):
            notes.append(f"Took {entry.path} as {name}.")
        notes += choice.notes + source.notes
        rivals += choice.rivals
    if not found:
        message = " ".join(dict.fromkeys(refusals))
        raise UploadError(message) if message else _nothing_found(listing, wanted)

    files = {name: each.source.code for name, each in found.items()}
    if len(listing.entries) > len(found) or any(each.source.written for each in found.values()):
        notes += _add_companions(files, listing.entries, list(found.values()), wanted)
    notes += listing.problems[:_MAX_PROBLEMS]
    if listing.debris:
        notes.append(f"Ignored system, editor and environment files: {listed(listing.debris)}.")
    notebooks = {name: book for name, each in found.items() if (book := each.source.notebook)}
    return Upload(files, notebooks, tuple(dict.fromkeys(refusals + notes)), tuple(rivals))


def _belongs_to(entry: Entry, wanted: str, *, not_to: str) -> bool:
    """A notebook may hold the work for several files, whatever its name."""
    name = entry.parts[-1]
    return name != not_to and is_copy_of(name, wanted) and not name.endswith(".ipynb")


def _add_companions(
    files: dict[str, bytes], entries: list[Entry], chosen: list[Candidate], wanted: Sequence[str]
) -> list[str]:
    """Add what lies in or under the chosen files' folders, and return notes."""
    extra = dict(file for each in chosen for file in each.source.written)
    taken = {each.entry for each in chosen}
    for main, _ in chosen:
        folder = main.parts[:-1]
        for entry in entries:
            if entry.parts[: len(folder)] == folder and entry.archive == main.archive:
                path = "/".join(entry.parts[len(folder) :])
                if entry not in taken and path not in extra and not path.endswith(".ipynb"):
                    extra[path] = entry.read()

    notes = _restore_names(extra, b"\n".join(files.values()), wanted)
    for path, data in extra.items():
        # A zip can hold a file and a folder of one name; a disk cannot.
        parents = (path[:end] for end, character in enumerate(path) if character == "/")
        if path in wanted or any(parent in extra or parent in wanted for parent in parents):
            continue
        if path.endswith(".py"):
            check_size(data, name=path)
            source = read_script(data, name=path)
            data = source.code
            notes += source.notes
        files[path] = data
    return notes


def _restore_names(extra: dict[str, bytes], code: bytes, wanted: Sequence[str]) -> list[str]:
    """Give helpers and data the names by which the code asks for them.

    Canvas renames them too, and on Windows and macOS a file opens in any letter case.
    """
    copies: dict[str, list[str]] = {}
    for path in extra:
        if "/" not in path:
            copies.setdefault(original_name(path).lower(), []).append(path)
    if not copies:
        return []
    asked_for = imported(code).union(re.findall(r"[\"'/]([\w.-]+)(?=[\"'])", code.decode()))
    notes = []
    for original in sorted(asked_for.difference(extra, wanted)):
        if not (paths := copies.get(original.lower())):
            continue
        if len({extra[path] for path in paths}) > 1:
            raise UploadError(
                f"Several different files could be your {original}: {listed(paths)}. "
                f"Send only the right one, named {original}."
            )
        extra[original] = extra[paths[0]]
        notes.append(f"Took {paths[0]} as {original}.")
    return notes


def _nothing_found(listing: Listing, wanted: Sequence[str]) -> UploadError:
    request = f"Send {' and '.join(wanted)}, or a notebook with the same functions."
    paths = [each.path for each in listing.entries if not is_zip(each.parts)] or [*listing.debris]
    if not paths and not listing.problems:
        return EmptyUpload(f"The upload is empty. {request}")
    sentences = [f"No file in the upload is {' or '.join(wanted)} or defines its functions."]
    if paths:
        sentences.append(f"Found: {listed(paths)}.")
    if any(path.lower().endswith((".rar", ".7z", ".tar", ".gz", ".tgz")) for path in paths):
        sentences.append("The only archives that can be opened are zips.")
    return UploadError(" ".join([*sentences, *listing.problems[:_MAX_PROBLEMS], request]))
