"""`autograder grade-class`: grades.csv, a report for staff, and feedback for each student."""

import argparse
import sys
import time
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.cli.options import add_assignment, add_unconfined
from autograder.cli.progress import Progress
from autograder.errors import AutograderError

if TYPE_CHECKING:
    from autograder.classroom.run import Finished

_MOST_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_assignment(parser)
    add(
        "download",
        type=Path,
        help="a folder or zip: from Gradescope, Canvas or Moodle, or one file or folder a student",
    )
    add("--out", metavar="DIR", type=Path, required=True, help="run again with it to resume")
    add("--jobs", metavar="N", type=_count, help="default: all cores")
    add_unconfined(parser)
    add("--fresh", action="store_true", help="reuse no grade of an earlier run")
    add(
        "--layout",
        choices=("gradescope", "canvas", "moodle", "plain"),
        help="default: told from the names in the download",
    )
    add("--roster", metavar="CSV", type=Path, help="the class list; adds those who sent nothing")
    add("--adjustments", metavar="CSV", type=Path, help="overrides, extensions, excusals, points")
    add("--compare", metavar="DIR", type=Path, help="an earlier run; default: the last in --out")

    add = parser.add_argument_group("if the assignment has a late policy").add_argument
    add("--due", metavar="TIME", type=_moment, help="like '2026-03-01 23:59 -08:00'")
    add(
        "--late",
        choices=("apply", "where-known", "ignore"),
        default="apply",
        help="where-known takes work with no submission time as on time; ignore gives no penalty",
    )

    add = parser.add_argument_group("to fill in a gradebook").add_argument
    add("--gradebook", metavar="CSV", type=Path, help="a Canvas gradebook or a Moodle worksheet")
    add("--column", metavar="TITLE", help="the assignment's title or number in Canvas")
    add(
        "--gradebook-scale",
        choices=("keep", "rescale"),
        help="what to do with the points if the gradebook has another maximum",
    )


def run(arguments: argparse.Namespace) -> int:
    from autograder.assignment.cache import cached_key
    from autograder.classroom.run import Options, grade_class
    from autograder.grading.judges import exit_on_signals, usable_cores

    started = time.monotonic()
    key = cached_key(arguments.assignment, arguments.reference)
    arguments.jobs = arguments.jobs or usable_cores()
    options = Options(**{name: getattr(arguments, name) for name in Options.__struct_fields__})
    progress = Progress("Graded")
    exit_on_signals()
    try:
        finished = grade_class(key, options, progress.show)
    except SystemExit:
        progress.clear()
        print("Stopped. Run the same command to go on from here.", file=sys.stderr)
        raise
    finally:
        progress.clear()
    _print_summary(finished, options.out, seconds=time.monotonic() - started)
    grades = finished.overview.grades
    if failed := sum(each.status == "grader_error" and each.score is None for each in grades):
        raise AutograderError(
            f"The grader failed for {failed} student(s), whose scores are left empty. "
            "report.html gives the cause. Run the same command to try them again."
        )
    return 0


def _print_summary(finished: "Finished", out: Path, *, seconds: float) -> None:
    from autograder.report.text import points, printable

    overview = finished.overview
    statuses = Counter(grade.status for grade in overview.grades).most_common()
    reused = f", {finished.reused:,} reused from the last run" if finished.reused else ""
    lines = [
        f"{overview.title}: {len(overview.grades):,} student(s) in {seconds:.1f} s{reused}",
        f"{overview.layout}: {', '.join(f'{count:,} {status}' for status, count in statuses)}",
    ]
    if scores := overview.distribution:
        mean, median = (points(round(value, 2)) for value in (scores.mean, scores.median))
        lines.append(f"Mean {mean}, median {median}, of {points(overview.max_score)}")
    for each in overview.comparisons:
        lines.append(f"{len(each.changes):,} of {each.compared:,} changed from {each.label}")
    for notice in overview.notices:
        lines.append(f"\n{notice.text}{':' if notice.items else '.'}")
        lines += [f"  {item}".replace("\n", " ") for item in notice.items[:_MOST_NAMED]]
        if len(notice.items) > _MOST_NAMED:
            lines.append(f"  and {len(notice.items) - _MOST_NAMED:,} more, listed in report.html")
    lines.append(f"\nWrote {', '.join(finished.files)} and feedback/ in {out}")
    if finished.column:
        lines.append(f"The grades to upload are in the column {finished.column!r}")
    print(printable("\n".join(lines)))


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 256")
    return int(text)


def _moment(text: str) -> datetime:
    from autograder.classroom.work import read_time

    moment = read_time(text.strip())
    if moment is None:
        raise argparse.ArgumentTypeError("give it with its offset, like '2026-03-01 23:59 -08:00'")
    return moment
