"""A Result as Gradescope's results.json."""

import math
from pathlib import Path
from typing import Any

import msgspec

from autograder.files import write_atomically
from autograder.report.text import exercise_text, printable
from autograder.results import ExerciseResult, Result, Status, Verdict, before_release, for_student

Document = dict[str, Any]

MAX_BYTES = 1_000_000
MAX_OUTPUT = 90_000  # characters; Gradescope itself cuts at 100,000
MAX_LABEL = 200
GRADER_ERROR_NOTICE = (
    "GRADER ERROR: the fault is the autograder's, not yours. This score is not final, and this "
    "attempt does not count toward any limit. Please tell the course staff."
)


def write_results(result: Result, path: Path) -> None:
    write_atomically(path, results_json(result))


def results_json(result: Result) -> bytes:
    return encode_document(results_document(result))


def results_document(result: Result) -> Document:
    result = for_student(result)
    failed = result.status is Status.GRADER_ERROR or any(map(_grader_failed, result.exercises))
    # Students may always be able to read the top-level output, so it never holds the total.
    notes = (GRADER_ERROR_NOTICE, *result.notes) if failed else result.notes
    return {
        "score": result.score,
        "output": "\n\n".join(notes),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"grader_error": failed},
        "tests": [entry for exercise in result.exercises for entry in _entries(exercise)],
        "leaderboard": [
            {
                "name": _label(entry.name),
                "value": _label(entry.value) if isinstance(entry.value, str) else entry.value,
                "order": entry.order,
            }
            for entry in result.leaderboard
            if isinstance(entry.value, str) or math.isfinite(entry.value)
        ],
    }


def encode_document(document: Document) -> bytes:
    """Encode as strict JSON, shortening the longest outputs until the whole fits."""
    limit = MAX_OUTPUT
    while True:
        tests = [_with_short_output(test, limit) for test in document["tests"]]
        data = msgspec.json.encode({**_with_short_output(document, limit), "tests": tests})
        if len(data) < MAX_BYTES or limit == 0:
            return data
        limit //= 2


def _entries(exercise: ExerciseResult) -> list[Document]:
    scored: Document = _entry(exercise) | {
        "score": exercise.score,
        "max_score": exercise.max_score,
        "status": "passed" if exercise.passed else "failed",
        "visibility": exercise.visibility,
    }
    if exercise.mistake:
        scored["extra_data"] = {"mistake": _label(exercise.mistake)}
    if _grader_failed(exercise):
        scored.setdefault("extra_data", {})["grader_error"] = True
    # A withheld staff test has no public part, and its very name may give a case away.
    if exercise.visibility == "visible" or exercise.kind == "test":
        return [scored]
    public = before_release(exercise)
    meanwhile = _entry(public) | {"visibility": "visible"}
    if not public.passed:  # never "passed": the hidden checks may say otherwise
        meanwhile["status"] = "failed"
    meanwhile["name"] += " (received)" if exercise.kind == "question" else " (public checks)"
    return [scored, meanwhile]


def _entry(exercise: ExerciseResult) -> Document:
    entry: Document = {
        "name": _label(exercise.title or exercise.name),
        "tags": [_label(tag) for tag in dict.fromkeys((exercise.name, *exercise.tags))],
        "output": exercise_text(exercise),
    }
    if exercise.number:
        entry["number"] = _label(exercise.number)
    return entry


def _grader_failed(exercise: ExerciseResult) -> bool:
    return any(check.verdict is Verdict.GRADER_ERROR for check in exercise.checks)


def _with_short_output(entry: Document, limit: int) -> Document:
    text = printable(entry.get("output", ""))
    if len(text) > limit:
        text = f"{text[: limit // 2]}\n[shortened]\n{text[len(text) - limit // 2 :]}"
    return entry | {"output": text}


def _label(text: str) -> str:
    return printable(text)[:MAX_LABEL]
