"""Where an assignment's private parts lie."""

import os
from pathlib import Path

from autograder.sandbox.folders import cache_folder


def reference_folder(assignment: Path, given: Path | None) -> Path:
    if given is not None:
        return given
    whole = Path(os.path.abspath(assignment))
    found = whole.parent.parent / "reference" / whole.name
    return found if assignment.is_absolute() else Path(os.path.relpath(found))


def key_cache() -> Path:
    return Path(cache_folder(), "keys")


def secret_paths(assignment: Path, reference: Path | None) -> list[Path]:
    """What student code must be unable to read, wherever the grades go."""
    folder = reference_folder(assignment, reference).absolute()
    histories = [parent / ".git" for parent in (folder, *folder.resolve().parents)]
    return [folder, key_cache(), *(path for path in histories if os.path.isdir(path))]
