"""The figures of the class report. Students are named by their position in the class."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from autograder.classroom.grades import Grade, scored_exercises
from autograder.classroom.people import match
from autograder.classroom.work import Scores
from autograder.report.text import points, printable
from autograder.results import Result, Status, Verdict

_RAN = (Status.GRADED.value, Status.TIMED_OUT.value)
_MOST_BINS = 20
_SAME_SCORE = 1e-6


class Finding(Struct, frozen=True, array_like=True, gc=False):
    """All that the figures need of one exercise of one submission."""

    exercise: str
    kind: str  # the exercise's, or "timeout"
    score: float
    max_score: float
    passed: bool
    mistake: str
    hint: str
    likeness: str  # equal for work that is wrong in the same way


class Distribution(Struct, frozen=True):
    """Of the students who handed something in and have a score."""

    mean: float
    median: float
    step: float
    bins: list[list[int]]  # from each multiple of `step`; the last holds full marks and above


class ExerciseRate(Struct, frozen=True):
    name: str
    max_score: float
    passed: int
    partial: int
    failed: list[int]  # includes the partial ones
    mean: float


class Group(Struct, frozen=True):
    """Students with the same named mistake or, where `mistake` is empty, the same wrong answers."""

    exercise: str
    kind: str
    mistake: str
    hint: str
    students: list[int]


class Change(Struct, frozen=True):
    student: int
    before: float | None
    where: list[tuple[str, float | None, float | None]]  # an exercise, before, now


class Comparison(Struct, frozen=True):
    label: str
    compared: int
    changes: list[Change]
    new: list[int] = []
    gone: list[str] = []


def distribution(grades: Sequence[Grade], max_score: float) -> Distribution | None:
    scores = {
        at: grade.score
        for at, grade in enumerate(grades)
        if grade.score is not None and (grade.status != Status.MISSING.value or grade.score)
    }
    if not scores:
        return None
    steps = (factor * 10.0**power for power in range(-1, 12) for factor in (1, 2, 5))
    step = next((each for each in steps if max_score / each <= _MOST_BINS), max_score)
    full = math.ceil(max_score / step - 1e-9)
    bins: list[list[int]] = [[] for _ in range(full + 1)]
    for at, score in scores.items():
        bins[full if score >= max_score else min(full - 1, int(score / step + 1e-9))].append(at)
    ordered = sorted(scores.values())
    median = (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
    return Distribution(math.fsum(ordered) / len(ordered), median, step, bins)


def findings_in(result: Result) -> list[Finding]:
    findings = []
    for name, each in scored_exercises(result).items():
        kind: str = each.kind
        likeness = each.mistake or each.behaviour
        if kind == "question":
            wrong = any(check.verdict is Verdict.WRONG for check in each.checks)
            likeness = each.hint or (each.receipt if wrong else "")
        elif any(check.verdict is Verdict.TIMED_OUT for check in each.checks):
            kind = "timeout"
        words = map(printable, (each.mistake, each.hint, likeness))
        findings.append(Finding(name, kind, each.score, each.max_score, each.passed, *words))
    return findings


def rates_and_groups(
    grades: Sequence[Grade], findings: Sequence[list[Finding]]
) -> tuple[list[ExerciseRate], list[Group]]:
    """Pass rates and groups of like errors, among the students whose code ran."""
    attempts: dict[str, dict[int, Finding]] = defaultdict(dict)
    for at, (grade, found) in enumerate(zip(grades, findings)):
        if grade.status in _RAN:
            for each in found:
                attempts[each.exercise][at] = each
    rates = []
    groups = []
    for name, by_student in attempts.items():
        failed = {at: each for at, each in by_student.items() if not each.passed}
        rates.append(
            ExerciseRate(
                name=name,
                max_score=max(each.max_score for each in by_student.values()),
                passed=len(by_student) - len(failed),
                partial=sum(each.score > 0 for each in failed.values()),
                failed=list(failed),
                mean=math.fsum(each.score for each in by_student.values()) / len(by_student),
            )
        )
        alike = defaultdict(list)
        for at, each in failed.items():
            if each.likeness:
                alike[each.kind, each.mistake, each.likeness].append(at)
        for (kind, mistake, _), students in alike.items():
            [(hint, _)] = Counter(failed[at].hint for at in students).most_common(1)
            groups.append(Group(name, kind, mistake, hint, students))
    return rates, sorted(groups, key=lambda group: -len(group.students))


def against_run(label: str, grades: Sequence[Grade], earlier: Sequence[Grade]) -> Comparison:
    positions = {grade.student.key: at for at, grade in enumerate(earlier)}
    pairs = {
        at: positions.pop(g.student.key)
        for at, g in enumerate(grades)
        if g.student.key in positions
    }
    # The rest may have another key this time: the roster's, say, before their work came in.
    ours, theirs = [at for at in range(len(grades)) if at not in pairs], list(positions.values())
    rest = match([grades[at].student for at in ours], [earlier[at].student for at in theirs])
    pairs |= {ours[one]: theirs[other] for one, other in rest.pairs.items()}

    changes = []
    for at, position in sorted(pairs.items()):
        now, before = grades[at], earlier[position]
        where = _differences(before.exercises, now.exercises, before.exercises | now.exercises)
        if _changed(before.late_penalty, now.late_penalty):
            where.append(("late penalty", before.late_penalty, now.late_penalty))
        if before.adjustment != now.adjustment:
            where.append((now.adjustment or "adjustment removed", None, None))
        if before.status != now.status:
            where.append((f"was {before.status}", None, None))
        if where or _changed(before.score, now.score):
            changes.append(Change(at, before.score, where))
    paired = set(pairs.values())
    return Comparison(
        label,
        len(pairs),
        changes,
        new=[at for at in ours if at not in pairs],
        gone=[earlier[at].student.label for at in theirs if at not in paired],
    )


def against_export(grades: Sequence[Grade], exported: Sequence[Scores | None]) -> Comparison:
    changes = []
    for at, (grade, before) in enumerate(zip(grades, exported)):
        if before is not None:
            shared = [name for name in grade.exercises if name in before.exercises]
            where = _differences(before.exercises, grade.exercises, shared)
            if where or _changed(before.total, grade.score):
                if grade.late_penalty:
                    # The export does not say what penalty its own score includes.
                    where.append((f"late penalty {points(grade.late_penalty)}", None, None))
                if grade.adjustment:
                    where.append((grade.adjustment, None, None))
                changes.append(Change(at, before.total, where))
    return Comparison("Gradescope's scores", sum(each is not None for each in exported), changes)


def _differences(
    before: Mapping[str, float | None], now: Mapping[str, float | None], names: Iterable[str]
) -> list[tuple[str, float | None, float | None]]:
    scores = ((name, before.get(name), now.get(name)) for name in names)
    return [each for each in scores if _changed(each[1], each[2])]


def _changed(before: float | None, now: float | None) -> bool:
    if before is None or now is None:
        return before is not now
    return abs(before - now) > _SAME_SCORE
