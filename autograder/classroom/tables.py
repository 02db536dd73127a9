"""CSV files, read as a spreadsheet may have saved them and written so that text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from autograder.errors import AutograderError
from autograder.report.text import printable

MAX_TABLE_BYTES = 64 << 20
_LINES_BEFORE_HEADER = 10
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", re.ASCII)
# A spreadsheet set to semicolons starts a new cell at one, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[=+\-@])")


class Table(Struct, frozen=True):
    path: Path
    rows: list[list[str]]  # all of them, exactly as in the file
    lines: list[int]  # where each row starts
    top: int  # the position of the header among the rows
    delimiter: str
    encoding: str

    @property
    def header(self) -> list[str]:
        return self.rows[self.top]

    def body(self) -> list[int]:
        """Positions of the rows that hold something, other than the header once more."""
        below = range(self.top + 1, len(self.rows))
        return [
            at for at in below if "".join(self.rows[at]).strip() and self.rows[at] != self.header
        ]

    def column(self, *names: str) -> int | None:
        """The position of the first of these headings that the table has."""
        headings = [heading(cell) for cell in self.header]
        for name in names:
            if headings.count(name) > 1:
                raise self.error(self.top, f"two columns are headed {name!r}. Keep one.")
            if name in headings:
                return headings.index(name)
        return None

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column].strip() if column is not None and column < len(cells) else ""

    def text(self, row: int, column: int | None) -> str:
        """A cell as one line that is safe to show."""
        return printable(" ".join(self.cell(row, column).split()))

    def error(self, row: int, message: str) -> AutograderError:
        return AutograderError(printable(f"{self.path}, line {self.lines[row]}: {message}"))

    def require_width(self, row: int) -> None:
        if "".join(self.rows[row][len(self.header) :]).strip():
            raise self.error(
                row,
                f"more cells than headings. Put quotes round a cell that holds {self.delimiter!r}.",
            )


def read_table(
    path: Path,
    is_header: Callable[[list[str], list[str]], bool],
    *,
    expected: str,
    keep_bytes: bool = False,
) -> Table:
    """`is_header` is asked about a row, given the next. `expected` says what it looks for.

    With `keep_bytes`, bytes that are not UTF-8 pass through, to be written back as they were.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
        if len(data) > MAX_TABLE_BYTES:
            raise AutograderError(f"{path} is larger than {MAX_TABLE_BYTES >> 20} MB.")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise AutograderError(f"{path} is a workbook. Save it as CSV UTF-8.")
        encoding = json.detect_encoding(data)
        text = data.decode(encoding, "surrogateescape" if keep_bytes else "strict")
    except OSError as error:
        raise AutograderError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise AutograderError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None

    readings = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            first = [row for _, row in zip(range(_LINES_BEFORE_HEADER), reader)]
        except csv.Error:
            continue
        filled = [(at, row) for at, row in enumerate(first) if "".join(row).strip()]
        for (at, row), (_, following) in zip(filled, [*filled[1:], (0, [])]):
            if is_header(row, following):
                readings.append((sum(map(bool, row)), -at, delimiter))
    if not readings:
        raise AutograderError(f"{path} has no line of headings: expected {expected}.")
    _, top, delimiter = max(readings, key=lambda reading: reading[:2])
    return Table(path, *_rows(path, text, delimiter), -top, delimiter, encoding)


def _rows(path: Path, text: str, delimiter: str) -> tuple[list[list[str]], list[int]]:
    # Strict, since an unclosed quote would otherwise swallow every student after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows, lines = [], [1]
    csv.field_size_limit(MAX_TABLE_BYTES)  # Moodle puts whole online texts in a cell
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise AutograderError(f"{path}, line {lines[-1]}: check the quotes ({error}).") from None
    return rows, lines


def heading(cell: str) -> str:
    """`First Name`, `first_name` and `FirstName` are one heading."""
    return re.sub(r"[\W_]", "", cell.casefold())


def number(cell: str) -> float | None:
    """A number, with either decimal mark."""
    cell = cell.replace("\u2212", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def points(value: float, *, places: int = 9) -> str:
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    return _FORMULA.sub(r"\1'", printable(cell))


def csv_text(rows: Iterable[Sequence[str]], *, delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()
