"""A notebook as one Python file, in which each cell keeps its own lines."""

import json
import re
from typing import NamedTuple

from autograder.errors import UploadError
from autograder.submission.parsing import physical_lines
from autograder.submission.scanner import logical_lines
from autograder.submission.upload import Cell, Notebook


class Converted(NamedTuple):
    code: bytes
    notes: tuple[str, ...]
    notebook: Notebook
    written: tuple[tuple[str, bytes], ...]


_RUN_THEIR_BODY = frozenset({"time", "timeit", "capture", "prun", "python", "python3"})
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_WRITTEN_FILE = re.compile(r"\s*(-a\s+|--append\s+)?[\"']?(?:\S*/)?(\w[\w.-]{0,99})[\"']?\s*")
_ASSIGNED = r"(\w[\w., ]*= *)?"
_TIMED = re.compile(_ASSIGNED + r"%(?:time|timeit|prun) +(?:-[nrpls] *\w+ +|-[tcqo]+ +)*(\S.*)")
_RUN = re.compile(r"%run +(?:-i +)?(?:\./)?(\w+)\.py\s*")
# None of these can begin a line of Python.
_ESCAPED = re.compile(_ASSIGNED + r"[!%]|\?|[\w.*]+\?\??\s*$")
_BARE_COMMAND = re.compile(
    r"(?:pip3?|conda) +(?:un)?install\b|(?:cd|ls|mkdir|matplotlib|load_ext) +[\w~][\w~./-]*\s*$"
)
_PROMPT = re.compile(r"^(?:>>>|\.\.\.)(?: |$)")
_COMMENTED_CELL = re.compile(r"# %%(\w+)(.*)")
_MAX_PLACES = 5


def convert_notebook(data: bytes, *, name: str, wanted: str) -> Converted:
    """Only the cells' type and text are read: no metadata, outputs or execution counts."""
    lines: list[str] = []
    cells: list[Cell] = []
    skipped: list[str] = []
    written: dict[str, bytes] = {}
    for number, text in _code_cells(data, name):
        body = physical_lines(text)
        row = next((row for row, line in enumerate(body) if line.strip()[:1] not in "#"), 0)
        if magic := _CELL_MAGIC.match(body[row]):
            body[row] = ""
            target = _WRITTEN_FILE.fullmatch(magic[2]) if magic[1] == "writefile" else None
            if target and target[2] != wanted:
                earlier = written.get(target[2], b"") if target[1] else b""
                written[target[2]] = earlier + _encode(body[row + 1 :])
                continue
            if not target and magic[1] not in _RUN_THEIR_BODY:
                skipped.append(f"cell {number} (%%{magic[1]})")
                continue
        if body[row].startswith(">>> "):  # IPython runs code that is pasted with its prompts
            body = [_PROMPT.sub("", line) for line in body]
        skipped += [f"cell {number} line {row + 1}" for row in _make_python(body)]
        cells.append(Cell(number, len(lines) + 1))
        lines += body
    notes: tuple[str, ...] = ()
    if skipped:
        more = f" and {len(skipped) - _MAX_PLACES} more" if len(skipped) > _MAX_PLACES else ""
        places = ", ".join(skipped[:_MAX_PLACES])
        notes = (f"Skipped shell commands and magics in {name}: {places}{more}.",)
    return Converted(_encode(lines), notes, Notebook(name, tuple(cells)), tuple(written.items()))


def restore_cells(code: bytes, *, mark: str, wanted: str) -> tuple[bytes, list[int]]:
    """Colab's export turns a cell with a `%%` magic into comments, under the line `mark`.

    Returns the code as the notebook would have had it, and the lines where such cells begin.
    """
    lines, restored = physical_lines(code.decode()), []
    for row in range(1, len(lines)):
        if lines[row - 1] != mark or not (magic := _COMMENTED_CELL.match(lines[row])):
            continue
        target = _WRITTEN_FILE.fullmatch(magic[2]) if magic[1] == "writefile" else None
        if magic[1] in _RUN_THEIR_BODY or (target and target[2] == wanted):
            stop = row + 1
            while stop < len(lines) and lines[stop][:2] in ("#", "# "):
                stop += 1
            body = [line[2:] for line in lines[row + 1 : stop]]
            _make_python(body)
            lines[row:stop] = ["", *body]
            restored.append(row + 1)
    return "\n".join(lines).encode(), restored


def _code_cells(data: bytes, name: str) -> list[tuple[int, str]]:
    try:
        cells = json.loads(data, strict=False)["cells"]
        return [
            (number, "".join(cell.get("source") or ""))
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "code"
        ]
    except json.JSONDecodeError as error:
        fault = f"its JSON breaks at line {error.lineno}"
    except (LookupError, TypeError, ValueError, RecursionError):
        fault = "it has no list of cells in notebook format 4"
    raise UploadError(f"{name} is a damaged notebook: {fault}. Save it again and send that.")


def _make_python(lines: list[str]) -> list[int]:
    """Rewrite IPython's syntax in place, and return the rows that had to be skipped."""
    logical = logical_lines("\n".join(lines))
    if logical and (margin := _margin(lines[logical[0].start])):
        lines[:] = [line.removeprefix(margin) for line in lines]  # as IPython does
    skipped = []
    for start, stop, _ in logical:
        margin = _margin(lines[start])
        code = lines[start].removeprefix(margin)
        if timed := _TIMED.match(code):
            lines[start] = margin + (timed[1] or "") + timed[2]
        elif script := _RUN.fullmatch(code):
            lines[start] = f"{margin}from {script[1]} import *"
        elif _ESCAPED.match(code) or _BARE_COMMAND.match(code):
            lines[start:stop] = [margin + "pass", *[""] * (stop - start - 1)]
            skipped.append(start)
    return skipped


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _encode(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode("utf-8", "replace")
