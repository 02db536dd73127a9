"""An uploaded file as Python source in UTF-8."""

import codecs
import re
from typing import NamedTuple

from autograder.errors import UploadError
from autograder.submission.listing import MEGABYTE
from autograder.submission.upload import Notebook

MAX_SOURCE_BYTES = 2 * MEGABYTE

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or a Word document",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}
_SIGNATURES = tuple(_OTHER_FORMATS)
_COLAB_MARK = "# Commented out IPython magic to ensure Python compatibility."


class Source(NamedTuple):
    code: bytes
    notes: tuple[str, ...] = ()
    notebook: Notebook | None = None
    written: tuple[tuple[str, bytes], ...] = ()  # the files that a notebook's cells write
    has_cells: bool = False  # a notebook, or an export whose cells were restored


def read_source(data: bytes, *, name: str, wanted: str) -> Source:
    """Content, not the suffix, tells a notebook from a script, since students rename them."""
    start = data[:200].lstrip()
    if start.startswith(_SIGNATURES):
        kind = next(kind for mark, kind in _OTHER_FORMATS.items() if start.startswith(mark))
        raise UploadError(f"{name} is {kind}, not Python. Send {wanted} as plain text.")
    source = read_script(data, name=name)
    is_json = b"{" in start and re.match(rb'\s*\{\s*["}]', source.code)
    if is_json or (name.lower().endswith(".ipynb") and b'"cell_type"' in source.code):
        from autograder.submission.notebooks import convert_notebook

        converted = convert_notebook(source.code, name=name, wanted=wanted)
        source = Source(
            _without_coding_line(converted.code),
            source.notes + converted.notes,
            converted.notebook,
            converted.written,
            has_cells=True,
        )
    elif _COLAB_MARK.encode() in source.code:
        from autograder.submission.notebooks import restore_cells

        check_size(source.code, name=name)
        code, places = restore_cells(source.code, mark=_COLAB_MARK, wanted=wanted)
        if places:
            note = f"Ran the cells that Colab commented out in {name}, first on line {places[0]}."
            source = Source(code, (*source.notes, note), has_cells=True)
    check_size(source.code, name=name)
    return source


def check_size(code: bytes, *, name: str) -> None:
    if len(code) > MAX_SOURCE_BYTES:
        raise UploadError(
            f"{name} holds more than {MAX_SOURCE_BYTES // MEGABYTE} MB of code, which is the "
            "limit. Keep data in files of its own."
        )


def read_script(data: bytes, *, name: str) -> Source:
    if data.isascii():
        return Source(_without_coding_line(data))
    from importlib.util import decode_source

    notes: tuple[str, ...] = ()
    try:
        text = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        # Python would refuse the whole file, most often for one accent in a comment.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
        if (place := text.find("\ufffd")) >= 0:
            line = text.count("\n", 0, place) + 1
            notes = (f"{name} is not UTF-8: characters were replaced, first on line {line}.",)
    return Source(_without_coding_line(text.lstrip("\ufeff").encode("utf-8", "replace")), notes)


def _without_coding_line(code: bytes) -> bytes:
    """The code is UTF-8 by now, whatever its first two lines say."""
    if b"coding" not in code:
        return code
    lines = code.split(b"\n", 2)
    for row, line in enumerate(lines[:2]):
        if line.lstrip().startswith(b"#"):
            lines[row] = re.sub(rb"coding(?=[:=])", b"coding ", line)
    return b"\n".join(lines)
