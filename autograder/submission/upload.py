"""A submission as the worker receives it."""

from msgspec import Struct


class Cell(Struct, frozen=True):
    """Where a notebook's code cell begins in the Python file made from the notebook."""

    number: int  # as a person counts cells from the top, from 1
    first_line: int  # from 1


class Notebook(Struct, frozen=True):
    name: str
    cells: tuple[Cell, ...]


class Upload(Struct, frozen=True):
    """Files by relative POSIX path. Each wanted file that was found is there under its wanted name.

    Python files are as Python can read them: `importlib.util.decode_source` succeeds.
    """

    files: dict[str, bytes]
    notebooks: dict[str, Notebook] = {}  # for each Python file that was made from a notebook
    notes: tuple[str, ...] = ()  # what was assumed, for the student
    rivals: tuple[str, ...] = ()  # other versions of the work that were not graded, for the TA
