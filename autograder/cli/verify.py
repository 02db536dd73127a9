"""`autograder verify`: prove assignments fit to release."""

import argparse
import sys
import textwrap
import time
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.cli.progress import Progress
from autograder.errors import AssignmentError, AutograderError

if TYPE_CHECKING:
    from autograder.authoring.findings import Finding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "assignments",
        nargs="+",
        type=Path,
        metavar="ASSIGNMENT",
        help="a folder such as assignments/NAME",
    )
    parser.add_argument(
        "--reference", type=Path, help="the solution's folder (default: ../../reference/NAME)"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.reference and len(arguments.assignments) > 1:
        raise AutograderError("--reference belongs to one assignment. Verify them one at a time.")
    return max([_verify_one(each, arguments.reference) for each in arguments.assignments])


def _verify_one(folder: Path, reference: Path | None) -> int:
    from autograder.authoring.verify import verify
    from autograder.report.text import printable

    started = time.monotonic()
    progress = Progress(printable(f"{folder}: tried"))
    progress.say(printable(f"{folder}: running the solution and the mistakes"))
    try:
        report = verify(folder, reference, progress=progress.show)
    except AssignmentError as error:  # the other assignments still get their turn
        print(f"autograder: {printable(str(error))}", file=sys.stderr)
        return 2
    finally:
        progress.clear()
    faults = sum(not each.warning for each in report.findings)
    verdict = f"not ready, {faults} to fix" if faults else "ready"
    details = "; ".join(filter(None, [report.summary, f"{time.monotonic() - started:.1f} s"]))
    blocks = [*map(_finding_text, report.findings), f"{folder}: {verdict} ({details})"]
    print(printable("\n\n".join(blocks)), flush=True)
    return 1 if faults else 0


def _finding_text(finding: "Finding") -> str:
    kind = "warning" if finding.warning else "error"
    lines = [
        ": ".join(filter(None, [kind, finding.place, finding.problem])),
        textwrap.indent(finding.evidence, "    "),
        textwrap.indent(finding.fix, "  "),
        textwrap.indent(finding.entry, "  "),
    ]
    return "\n".join(filter(None, lines))
