"""Importing the staff's own Python files on the trusted side."""

import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from autograder.errors import AssignmentError


@contextmanager
def importable(folder: Path) -> Iterator[None]:
    """The folder's modules come first, and are forgotten after: each set has its own `checks`."""
    names = {path.stem for path in folder.glob("*.py")}
    displaced = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        sys.dont_write_bytecode = wrote_bytecode
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(displaced)


def staff_module(folder: Path, name: str) -> ModuleType:
    """Call this inside `importable(folder)`."""
    try:
        with redirect_stdout(io.StringIO()):
            return import_module(name)
    except (Exception, SystemExit) as error:
        raise AssignmentError(staff_error(folder, error, f"{folder / name}.py")) from None


def staff_error(folder: Path, error: BaseException, otherwise: str) -> str:
    """`FILE:LINE: Error: text`, at the innermost line of the staff's."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((str(error.filename), error.lineno))
    own = [
        f"{folder / Path(file).name}:{line}"
        for file, line in frames
        if Path(file).parent == folder.absolute()
    ]
    return f"{own[-1] if own else otherwise}: {type(error).__name__}: {error}"
