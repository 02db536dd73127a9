"""Compile once, replay often: keys are kept in the user's private cache folder."""

import os
import sys
from hashlib import blake2b
from pathlib import Path

from msgspec.structs import replace

from autograder.assignment.key import Key, decode_key, encode_key, public_key
from autograder.assignment.places import key_cache, reference_folder
from autograder.files import files_under, write_atomically
from autograder.wire import WireError

_PACKAGE = Path(__file__).parent.parent


def fingerprint(folder: Path, reference: Path) -> str:
    """Changes whenever the assignment, the reference or the grader does."""
    digest = blake2b(f"{sys.version_info[:2]} {folder.resolve().name}".encode(errors="replace"))
    for root in (folder, reference, _PACKAGE):
        for name, path in files_under(root).items():
            with open(path, "rb") as file:
                content = file.read()
            digest.update(b"%b\0%d\0%b" % (os.fsencode(name), len(content), content))
        digest.update(b"\0")
    return digest.hexdigest()[:32]


def cached_key(folder: Path, reference: Path | None = None) -> Key:
    private = reference_folder(folder, reference)
    # One entry for each assignment, so that edits do not pile up.
    entry = key_cache() / blake2b(os.fsencode(folder.resolve()), digest_size=12).hexdigest()
    current = fingerprint(folder, private) if (folder / "assignment.yaml").is_file() else ""
    try:
        if (key := decode_key(entry.read_bytes())).fingerprint == current:
            return key
    except (OSError, WireError):
        pass
    from autograder.assignment.compiler import compile_key
    from autograder.assignment.loader import load_assignment

    key = replace(compile_key(load_assignment(folder, reference)), fingerprint=current)
    try:
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(entry, encode_key(key))
    except OSError:  # a read-only home costs time and nothing else
        pass
    return key


def cached_public_key(folder: Path, reference: Path | None = None) -> Key:
    """Someone who has `assignments/` alone gets the examples whose answers are written there."""
    if reference is not None or reference_folder(folder, None).is_dir():
        return public_key(cached_key(folder, reference))
    from autograder.assignment.written import written_key

    return written_key(folder)
