"""One run of grade-class: check every input, grade, then write the files for the whole class."""

import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from autograder.assignment.key import Key
from autograder.assignment.places import reference_folder, secret_paths
from autograder.classroom import summary
from autograder.classroom.adjustments import Adjustment, read_adjustments
from autograder.classroom.download import open_download
from autograder.classroom.feedback import feedback_names, remove_stale_feedback
from autograder.classroom.folder import FEEDBACK, GRADES, REPORT, OutFolder, open_out_folder
from autograder.classroom.gradebook import UPLOADS, Gradebook, fill_in, read_gradebook
from autograder.classroom.grades import Grade, grades_csv
from autograder.classroom.lateness import policy_in_force, with_times
from autograder.classroom.layouts import find_class
from autograder.classroom.marking import Outcome, Plan, decode_outcome, open_judge, without_grading
from autograder.classroom.page import Overview, report_html
from autograder.classroom.roster import add_roster, read_roster
from autograder.classroom.store import Row, lines, read_finished_run
from autograder.classroom.work import ClassList, Notice, listing
from autograder.errors import AutograderError
from autograder.grading.judges import judging
from autograder.grading.submission import ungraded
from autograder.report.text import printable
from autograder.results import Status
from autograder.submission.candidates import listed

Progress = Callable[[int, int], None]


class Options(Struct, frozen=True, kw_only=True):
    """As on the command line."""

    assignment: Path
    reference: Path | None
    download: Path
    out: Path
    jobs: int
    unconfined: bool
    fresh: bool
    layout: str | None
    roster: Path | None
    adjustments: Path | None
    late: str
    due: datetime | None
    gradebook: Path | None
    column: str | None
    gradebook_scale: str | None
    compare: Path | None


class Finished(Struct, frozen=True):
    overview: Overview
    reused: int
    files: list[str]
    column: str  # of the gradebook


def grade_class(key: Key, options: Options, progress: Progress) -> Finished:
    max_score = ungraded(key, Status.MISSING, "").max_score
    found, adjustments = _class_list(key, options)
    late, notices = policy_in_force(
        key.policies.late, found.works, choice=options.late, due=options.due
    )
    if key.policies.quota:
        notices.append(Notice("The quota is not applied to a download: each one here is graded"))
    book = _gradebook(key, options, max_score)
    named_run = read_finished_run(options.compare) if options.compare else None

    with open_out_folder(options.out, assignment=printable(key.name)) as out:
        plan = Plan(
            key=key,
            download=options.download,
            out=options.out,
            works=found.works,
            adjustments=adjustments,
            late=late,
            feedback_names=feedback_names([s.key for work in found.works for s in work.students]),
            confined=not options.unconfined,
            secrets=[
                *secret_paths(options.assignment, options.reference),
                options.download,
                options.out,
            ],
            earlier={} if options.fresh else out.stored.graded,
        )
        outcomes = _grade(plan, out, jobs=options.jobs, progress=progress)
        out.stored.graded.clear()  # the outcomes now hold what was reused

        rows = [(grade, at) for at, outcome in enumerate(outcomes) for grade in outcome.grades]
        rows.sort(key=lambda row: (row[0].student.key.casefold(), row[0].student.key))
        grades, sources = [grade for grade, _ in rows], [at for _, at in rows]
        files = {GRADES: grades_csv(grades)}
        notices = found.notices + notices + _notices(grades, outcomes, options)
        if not options.adjustments:
            dropped = [each.student.label for each in out.stored.grades or () if each.adjustment]
            notices += listing("Adjusted in the last run, but --adjustments is missing", dropped)
        if book:
            files[UPLOADS[book.platform]], more = fill_in(book, grades)
            notices += more

        comparisons = []
        if earlier := named_run or out.stored.grades:
            label = f"the run in {options.compare}" if named_run else "the last run"
            comparisons.append(summary.against_run(printable(label), grades, earlier))
        if any(exported := [found.works[at].exported for at in sources]):
            comparisons.append(summary.against_export(grades, exported))
        rates, groups = summary.rates_and_groups(grades, [outcomes[at].findings for at in sources])
        overview = Overview(
            title=key.title,
            max_score=max_score,
            graded_at=time.strftime("%Y-%m-%d %H:%M"),
            layout=found.layout,
            confinement=[] if options.unconfined else _confinement(outcomes),
            notices=notices,
            distribution=summary.distribution(grades, max_score),
            exercises=rates,
            groups=groups,
            comparisons=comparisons,
            grades=grades,
            details=sources,
        )
        files[REPORT] = report_html(overview, [outcome.details for outcome in outcomes])

        kept, written = out.publish(files), list(files)
        files.clear()  # the report is as large as all the code
        remove_stale_feedback(options.out / FEEDBACK, plan.feedback_names.values())
        out.finish([*(outcome.record for outcome in outcomes), lines(map(Row, grades))])
    return Finished(
        overview=replace(overview, notices=notices + _set_aside(kept)),
        reused=sum(outcome.reused for outcome in outcomes),
        files=written,
        column=book.table.header[book.column] if book else "",
    )


def _class_list(key: Key, options: Options) -> tuple[ClassList, dict[str, Adjustment]]:
    out = options.out.resolve()
    if out == options.download.resolve():
        raise AutograderError("--out is the download itself. Give a folder of its own.")
    named = (options.roster, options.adjustments, options.gradebook, options.compare)
    reference = reference_folder(options.assignment, options.reference)
    not_work = [options.assignment, reference, out, *filter(None, named)]
    with open_download(options.download, not_work=not_work) as download:
        found = find_class(download, wanted=key.submission, layout=options.layout)
    around_out = set(map(str, out.parents)) if options.download.is_dir() else set()
    for work in found.works:
        if any(part.path in around_out for part in work.parts):
            raise AutograderError(f"--out lies in the work of {work.name}. Choose another folder.")

    if options.roster:
        found = add_roster(found, read_roster(options.roster))
    if not options.adjustments:
        return found, {}
    students = [student for work in found.works for student in work.students]
    adjustments = read_adjustments(options.adjustments, students)
    works = [with_times(work, adjustments) for work in found.works]
    return replace(found, works=works), adjustments


def _gradebook(key: Key, options: Options, max_score: float) -> Gradebook | None:
    if options.gradebook is None:
        if options.column or options.gradebook_scale:
            raise AutograderError("--column and --gradebook-scale need --gradebook.")
        return None
    return read_gradebook(
        options.gradebook,
        titles=(key.title, key.name),
        max_score=max_score,
        column=options.column,
        scale=options.gradebook_scale,
    )


def _grade(plan: Plan, out: OutFolder, *, jobs: int, progress: Progress) -> list[Outcome]:
    tasks = [at for at, work in enumerate(plan.works) if work.parts]
    outcomes: dict[int, Outcome] = {}
    with judging(partial(open_judge, plan), tasks, jobs=jobs) as batches:
        for batch in batches:
            records = []
            for at, answer in batch:
                work = plan.works[at]
                if answer is None:
                    note = "The grader's own process ended twice while grading this submission."
                    outcomes[at] = without_grading(plan, work, Status.GRADER_ERROR, note)
                else:
                    outcomes[at] = outcome = decode_outcome(answer)
                    if not outcome.reused:
                        records.append(outcome.record)
            out.record(b"".join(records))
            progress(len(outcomes), len(tasks))
    return [
        outcomes.get(at) or without_grading(plan, work, Status.MISSING, "No submission was found.")
        for at, work in enumerate(plan.works)
    ]


def _notices(grades: list[Grade], outcomes: list[Outcome], options: Options) -> list[Notice]:
    def having(status: Status) -> list[str]:
        return [grade.student.label for grade in grades if grade.status == status.value]

    above = [grade.student.label for grade in grades if (grade.score or 0) > grade.max_score]
    rivals = [
        f"{grade.student.label}: {printable(listed(outcome.rivals))}"
        for outcome in outcomes
        if outcome.rivals
        for grade in outcome.grades
    ]
    return [
        *([Notice("Student code ran unconfined")] if options.unconfined else []),
        *listing("The grader failed; running again retries these", having(Status.GRADER_ERROR)),
        *listing("Could not be read, so nothing was graded", having(Status.UNREADABLE)),
        *listing("Lost points, and also sent another version that was not graded", rivals),
        *listing("Adjusted to above the maximum", above),
        *_set_aside([name for outcome in outcomes for name in outcome.set_aside]),
    ]


def _set_aside(names: list[str]) -> list[Notice]:
    return listing("Changed by hand since the last run, so kept under a new name", names)


def _confinement(outcomes: list[Outcome]) -> list[str] | None:
    """The confinement that held for every submission."""
    distinct = sorted({each.confinement for each in outcomes if each.confinement})
    if not distinct:
        return None
    return [layer for layer in distinct[0] if all(layer in each for each in distinct)]
