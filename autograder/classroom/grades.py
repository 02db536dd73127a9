"""From a submission's result to each of its students' rows in grades.csv."""

from collections.abc import Sequence

from msgspec import Struct

from autograder.classroom.adjustments import Adjustment
from autograder.classroom.people import Student, unused
from autograder.classroom.tables import as_text, csv_text, points
from autograder.classroom.work import Work
from autograder.results import ExerciseResult, Result, Status, Verdict

EXCUSED = "excused"
_BEFORE = ("student", "name", "id", "email", "score", "max_score", "status")
_AFTER = ("late_penalty", "adjustment", "submitted", "submission", "feedback")


class Grade(Struct, frozen=True, omit_defaults=True):
    """One student's row. It is stored, so later releases may add only fields with defaults."""

    student: Student
    status: str
    score: float | None  # None if there is no grade to give: excused, or a grader error
    max_score: float
    exercises: dict[str, float | None]
    late_penalty: float = 0.0
    adjustment: str = ""
    submitted: str = ""
    submission: str = ""
    feedback: str = ""


def grader_failed(result: Result) -> bool:
    return result.status is Status.GRADER_ERROR or any(
        check.verdict is Verdict.GRADER_ERROR
        for exercise in result.exercises
        for check in exercise.checks
    )


def scored_exercises(result: Result) -> dict[str, ExerciseResult]:
    """The exercises that get a column, by a name that is theirs alone."""
    taken: set[str] = set()
    return {unused(each.name, taken): each for each in result.exercises if each.kind != "practice"}


def make_grade(
    student: Student, work: Work, result: Result, adjustment: Adjustment, *, feedback: str
) -> Grade:
    failed = grader_failed(result)
    status = (Status.GRADER_ERROR if failed else result.status).value
    score = None if failed else result.score
    decisions = []
    if adjustment.extension_days:
        decisions.append(f"extension of {points(adjustment.extension_days)} day(s)")
    if adjustment.excused:
        status, score = EXCUSED, None
        decisions.append(EXCUSED)
    elif adjustment.override is not None:
        score = adjustment.override
        decisions.append(f"score set to {points(score)}")
    elif adjustment.manual_points:
        change = adjustment.manual_points
        score = None if score is None else max(0.0, round(score + change, 9))
        decisions.append(f"{points(abs(change))} point(s) {'added' if change > 0 else 'taken off'}")
    return Grade(
        student=student,
        status=status,
        score=score,
        max_score=result.max_score,
        exercises={
            name: None if failed else each.score for name, each in scored_exercises(result).items()
        },
        late_penalty=0.0 if failed else round(result.penalty, 9),
        adjustment=", ".join(decisions),
        submitted=work.submitted.isoformat(" ", "seconds") if work.submitted else "",
        submission=work.name,
        feedback=feedback,
    )


def grades_csv(grades: Sequence[Grade]) -> bytes:
    exercises = list(dict.fromkeys(name for grade in grades for name in grade.exercises))
    taken = {*_BEFORE, *_AFTER}
    rows = [[*_BEFORE, *(as_text(unused(name, taken)) for name in exercises), *_AFTER]]
    for grade in grades:
        student = grade.student
        identity = (student.key, student.name, student.id or student.number, student.email)
        rows.append(
            [
                *map(as_text, identity),
                _cell(grade.score),
                _cell(grade.max_score),
                grade.status,
                *(_cell(grade.exercises.get(name)) for name in exercises),
                _cell(grade.late_penalty or None),
                grade.adjustment,
                grade.submitted,
                as_text(grade.submission),
                as_text(grade.feedback),
            ]
        )
    return csv_text(rows).encode()


def _cell(value: float | None) -> str:
    return "" if value is None else points(value)
