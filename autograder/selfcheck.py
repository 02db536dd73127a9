"""The public checks on a student's own machine: what check.py and `autograder check` run."""

import argparse
import io
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from textwrap import indent

from msgspec.structs import replace

from autograder.assignment.key import Key, decode_key
from autograder.assignment.requirements import package_name, student_requirements
from autograder.assignment.shipped import PUBLIC_KEY
from autograder.errors import AutograderError, UploadError
from autograder.grading.submission import grade_upload, names_by_file, refused
from autograder.report.text import exercise_text, printable
from autograder.results import ExerciseResult, Result, Status, Verdict
from autograder.sandbox.host import open_sandbox
from autograder.submission.intake import read_upload


def main(folder: str) -> int:
    """The command line of a handout's check.py."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe cannot take every character
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(description="Run the public checks on your work.")
    parser.add_argument("only", nargs="*", metavar="NAME", help="exercises (default: all)")
    parser.add_argument("--hint", metavar="NAME", help="the hint for a practice question")
    parser.add_argument("--solution", metavar="NAME", help="its worked solution")
    arguments = parser.parse_args()
    try:
        return run_check(handout_key(Path(folder)), Path(folder), **vars(arguments))
    except KeyboardInterrupt:
        return 130
    except (AutograderError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        return 2


def handout_key(folder: Path) -> Key:
    return decode_key((folder / PUBLIC_KEY).read_bytes())


def run_check(
    key: Key,
    submission: Path,
    *,
    only: Sequence[str] = (),
    hint: str | None = None,
    solution: str | None = None,
) -> int:
    """Print the report for a public key. Returns 1 if a check failed."""
    if hint is not None:
        print(_help_with(key, hint, "hint"))
    if solution is not None:
        print(_help_with(key, solution, "solution"))
    if hint is not None or solution is not None:
        return 0
    result = check_work(key, submission, only=only)
    print(_report(result))
    ran = result.status in (Status.GRADED, Status.TIMED_OUT)
    return 0 if ran and all(each.passed for each in result.exercises) else 1


def check_work(key: Key, submission: Path, *, only: Collection[str] = ()) -> Result:
    _expect_names(key, only)
    # It is the user's own code, and their machine may have no confinement to offer.
    with open_sandbox(confined=False) as sandbox:
        _expect_packages(key)
        chosen = replace(
            key,
            exercises=tuple(each for each in key.exercises if not only or each.name in only),
            questions=tuple(each for each in key.questions if not only or each.name in only),
        )
        try:  # the work is recognised by all of its names, whichever of them are checked
            names = names_by_file(key)
            upload = read_upload(submission, wanted=key.submission, stubs=key.stubs, names=names)
        except UploadError as error:
            return refused(chosen, error)
        result = grade_upload(chosen, upload, sandbox)
    if result.status is Status.GRADER_ERROR:
        apology = "The checker itself failed, which is not your fault. Show this to the staff:"
        raise AutograderError("\n".join((apology, *result.staff_notes)))
    return result


def caveat(result: Result) -> str:
    """What must be said however well the public checks went."""
    left = sum(exercise.hidden_checks_left for exercise in result.exercises)
    count = f"{left} hidden check{'s' if left > 1 else ''}" if left else "any hidden checks"
    return f"This is not your grade: Gradescope also runs {count}."


def _report(result: Result) -> str:
    parts = [printable(text) for text in (result.title, *result.notes)]
    for exercise in result.exercises:
        if exercise.kind == "test":  # staff tests have no public part
            continue
        text = exercise_text(replace(exercise, hidden_checks_left=0))  # the last line counts them
        parts.append(f"{exercise.name}: {_outcome(exercise)}\n{indent(text, '  ')}".rstrip())
    verdicts = [check.verdict for exercise in result.exercises for check in exercise.checks]
    tally = f"{verdicts.count(Verdict.PASSED)} of {len(verdicts)} public checks passed."
    return "\n\n".join([*parts, f"{tally}\n{caveat(result)}"])


def _outcome(exercise: ExerciseResult) -> str:
    if not exercise.checks:
        return "has hidden checks only"
    if not exercise.passed:
        return "NOT YET"
    if exercise.kind == "question":
        return "answered; whether it is right is not checked here"
    return "passed so far" if exercise.hidden_checks_left else "passed"


def _help_with(key: Key, name: str, kind: str) -> str:
    _expect_names(key, [name])
    practice = {question.name: question for question in key.questions if question.practice}
    if name not in practice:
        others = f"They are: {', '.join(practice)}." if practice else "There are none here."
        raise AutograderError(f"Only practice questions come with a {kind}. {others}")
    question = practice[name]
    if kind == "hint":
        text = f"Hint: {question.hint}" if question.hint else "There is no hint for this question."
    elif question.solution:
        text = f"Solution: {question.solution}"
    elif question.answer is None:
        text = "There is no worked solution for this question."
    else:
        answer = question.answer
        text = f"Answer: {', '.join(answer) if isinstance(answer, list) else answer}"
    return printable(f"{question.ask.strip()}\n{text.strip()}")


def _expect_names(key: Key, names: Collection[str]) -> None:
    known = [each.name for each in key.exercises] + [each.name for each in key.questions]
    if unknown := [name for name in names if name not in known]:
        raise AutograderError(
            f"There is no exercise or question `{unknown[0]}`. Choose from: {', '.join(known)}."
        )


def _expect_packages(key: Key) -> None:
    """Otherwise a missing package would be reported as a fault in the student's code."""
    if not (requirements := student_requirements(key)):
        return
    from importlib.metadata import distributions

    names = map(package_name, requirements)
    if missing := [name for name in names if not list(distributions(name=name))]:
        raise AutograderError(
            "This assignment needs packages that are not installed. Run:\n"
            f"    python -m pip install {' '.join(missing)}"
        )
