"""A Result as plain text. Gradescope, the terminal, pytest and feedback files all use it."""

import re

from autograder.results import CheckResult, ExerciseResult, Result, Status, Verdict

# Control characters, lone surrogates, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def points(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def check_text(check: CheckResult) -> str:
    line = f"{check.name}{' (hidden)' if check.hidden else ''}: {check.verdict.value}"
    return printable(f"{line}\n{_indented(check.detail)}" if check.detail else line)


def exercise_text(exercise: ExerciseResult) -> str:
    parts = [exercise.note] if exercise.note else []
    # When no check could say anything of its own, the note has said it all.
    if not (parts and all(_says_nothing(check) for check in exercise.checks)):
        parts += map(check_text, exercise.checks)
    if exercise.counterexample:
        parts.append(f"A small case that shows the problem:\n{_indented(exercise.counterexample)}")
    if exercise.hint:
        parts.append(f"Hint: {exercise.hint}")
    if left := exercise.hidden_checks_left:
        parts.append(f"{left} hidden check{'s' if left > 1 else ''} not shown here.")
    return printable("\n".join(parts))


def result_text(result: Result) -> str:
    parts = [printable(result.title)]
    if result.status is Status.GRADER_ERROR:
        parts.append("The grader failed. That is not the student's fault, and this is not a grade.")
    parts += map(printable, result.notes)
    for exercise in result.exercises:
        heading = printable(exercise.title or exercise.name)
        score = f"{points(exercise.score)} / {points(exercise.max_score)}"
        score = "practice" if exercise.kind == "practice" else score
        parts.append(f"{heading}: {score}\n{_indented(exercise_text(exercise))}")
    parts += map(printable, result.staff_notes)
    if result.confinement:
        parts.append(f"Confinement: {', '.join(result.confinement)}")
    parts.append(f"Score: {points(result.score)} / {points(result.max_score)}")
    return "\n\n".join(parts) + "\n"


def _says_nothing(check: CheckResult) -> bool:
    return check.verdict in (Verdict.MISSING, Verdict.NOT_RUN) and not check.detail


def _indented(text: str) -> str:
    return "  " + text.replace("\n", "\n  ")
