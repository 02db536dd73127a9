"""report.html: one file that holds its data as JSON, which page.js shows only ever as text."""

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from autograder.classroom.grades import Grade, scored_exercises
from autograder.classroom.summary import Comparison, Distribution, ExerciseRate, Group
from autograder.classroom.work import Notice
from autograder.report.text import exercise_text, printable
from autograder.results import Result

_CODE_FOR_ONE = 100_000  # bytes
_CODE_FOR_ALL = 100_000_000


class Overview(Struct, frozen=True):
    title: str
    max_score: float
    graded_at: str
    layout: str
    confinement: list[str] | None  # None if no code was run
    notices: list[Notice]
    distribution: Distribution | None
    exercises: list[ExerciseRate]
    groups: list[Group]
    comparisons: list[Comparison]
    grades: list[Grade]
    details: list[int]  # for each student, the position of their submission's details


def code_allowance(submissions: int) -> int:
    return min(_CODE_FOR_ONE, _CODE_FOR_ALL // max(1, submissions))


def details(result: Result, files: dict[str, bytes], wanted: Sequence[str], *, room: int) -> bytes:
    """One submission's code and staff feedback, as an element that is parsed only when opened."""
    code = []
    for name in sorted(files, key=lambda name: name not in wanted):
        if name.endswith(".py") and room > 0:
            text = files[name].decode(errors="replace").replace("\r\n", "\n")
            cut = "\n# ... The rest is too long for this report." if len(text) > room else ""
            code.append((printable(name), printable(text[:room]) + cut))
            room -= len(text) + len(name)
    exercises = [
        (name, each.score, each.max_score, each.passed, "" if each.passed else exercise_text(each))
        for name, each in scored_exercises(result).items()
    ]
    notes = [printable(note) for note in (*result.notes, *result.staff_notes)]
    return _element(b"details", {"code": code, "exercises": exercises, "notes": notes})


def report_html(overview: Overview, submissions: Sequence[bytes]) -> bytes:
    template, style, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
        for suffix in (".html", ".css", ".js")
    )
    # The page's policy lets this one script run, and nothing be fetched.
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    head, tail = (
        part.format(style=style, script=script, script_hash=digest).encode()
        for part in template.split("{data}")
    )
    return b"".join([head, _element(b"overview", overview), *submissions, tail])


def _element(kind: bytes, data: object) -> bytes:
    # With no "<" in it, no text can close the element.
    text = msgspec.json.encode(data).replace(b"<", b"\\u003c")
    return b'<script type="application/json" class="%s">%s</script>\n' % (kind, text)
