"""One text file for each student, with nothing in it about hidden inputs."""

import hashlib
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from autograder.classroom.folder import set_aside
from autograder.classroom.grades import Grade
from autograder.files import write_atomically
from autograder.report.text import exercise_text, points, printable, result_text
from autograder.results import Result, before_release, for_student

_LONGEST_STEM = 50  # characters, each of up to four bytes
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_SEAL = b"\nFeedback ref. "


def feedback_names(keys: Sequence[str]) -> dict[str, str]:
    """File names that are safe and distinct on any system, also one that ignores letter case."""
    stems = {key: _safe_stem(key) for key in keys}
    uses = Counter(_folded(stem) for stem in stems.values())
    return {
        key: f"{stem}.txt"
        if stem == key and uses[_folded(stem)] == 1
        else f"{stem}~{hashlib.sha256(key.encode()).hexdigest()[:12]}.txt"
        for key, stem in stems.items()
    }


def feedback_text(grade: Grade, result: Result, *, comment: str) -> str:
    result = for_student(result)
    withheld = any(each.visibility == "hidden" for each in result.exercises)
    parts = [
        f"Feedback for {grade.student.label}\n",
        result_text(_without_hidden_exercises(result) if withheld else result),
    ]
    if grade.adjustment:
        parts.append(f"From the course staff: {grade.adjustment}.")
        if grade.score is not None and not withheld:
            parts.append(f"Final score: {points(grade.score)} / {points(grade.max_score)}")
    if comment:
        parts.append(f"Comment: {printable(comment)}")
    return "\n".join(parts).rstrip("\n") + "\n"


def write_feedback(path: Path, text: str) -> str | None:
    """If somebody edited the file there, it is kept under the name returned."""
    data = _sealed(path.name, text.encode())
    kept = None
    try:
        before = path.read_bytes()
    except FileNotFoundError:
        pass
    else:
        if before == data:
            return None
        if not _untouched(path.name, before):
            kept = set_aside(path)
    write_atomically(path, data)
    return kept


def remove_stale_feedback(folder: Path, current: Collection[str]) -> None:
    """Remove what the grader wrote for students who are no longer in the class."""
    for name in set(os.listdir(folder)).difference(current):
        path = folder / name
        if name.endswith(".txt") and path.is_file() and _untouched(name, path.read_bytes()):
            path.unlink()


def _without_hidden_exercises(result: Result) -> Result:
    """`visibility: hidden` holds for good, whereas the others end when feedback is handed out."""
    public = [
        f"{each.name}\n{exercise_text(before_release(each))}"
        for each in result.exercises
        if each.visibility == "hidden" and each.kind != "test"
    ]
    shown = replace(
        result,
        exercises=tuple(each for each in result.exercises if each.visibility != "hidden"),
        notes=(*result.notes, "Some scores are not shown, and the total leaves them out.", *public),
        penalty=0.0,
    )
    earned = replace(result, penalty=0.0).score
    return replace(shown, penalty=shown.score * result.penalty / earned if earned else 0.0)


def _sealed(name: str, body: bytes) -> bytes:
    """A checksum in the last line tells the grader's own files from the TA's, even after a kill."""
    checksum = hashlib.sha256(os.fsencode(name) + body).hexdigest()[:12]
    return body + _SEAL + checksum.encode() + b"\n"


def _untouched(name: str, data: bytes) -> bool:
    return data == _sealed(name, data.rpartition(_SEAL)[0])


def _safe_stem(key: str) -> str:
    stem = re.sub(r"[^\w@.+ -]|^[-+@. ]", "_", key)[:_LONGEST_STEM]
    # The file system's encoding follows the locale, and may lack these letters.
    encoding = sys.getfilesystemencoding()
    stem = stem.encode(encoding, "replace").decode(encoding).replace("?", "_")
    return f"_{stem}" if _DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFKC", stem).casefold()
