"""Files that the grader writes for itself or its user."""

import os
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    temporary = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
        temporary.replace(path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def write_files(folder: str, files: dict[str, bytes], *, owner: int | None = None) -> None:
    """Make a new private folder that holds `files`, by relative POSIX path."""
    os.mkdir(folder, 0o700)
    made = [folder]
    for name, content in files.items():
        path = folder
        for part in name.split("/")[:-1]:
            path = f"{path}/{part}"
            if not os.path.isdir(path):
                os.mkdir(path)
                made.append(path)
        made.append(f"{folder}/{name}")
        with open(made[-1], "xb") as file:
            file.write(content)
    if owner is not None:
        for path in reversed(made):
            os.chown(path, owner, owner)


def files_under(root: Path) -> dict[str, str]:
    """Paths by relative POSIX name, in order, without hidden files and Python's caches."""
    found = {}
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        prefix = os.path.relpath(folder, root).replace(os.sep, "/") + "/"
        for name in names:
            if name[0] != "." and os.path.isfile(path := os.path.join(folder, name)):
                found[prefix.removeprefix("./") + name] = path
    return dict(sorted(found.items()))
