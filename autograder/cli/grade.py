"""`autograder grade`: all checks on one submission."""

import argparse
from pathlib import Path

from autograder.assignment.places import secret_paths
from autograder.cli.options import add_assignment, add_unconfined
from autograder.errors import AssignmentError, AutograderError
from autograder.sandbox.host import open_sandbox


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_assignment(parser)
    parser.add_argument("submission", type=Path, help="a file, a notebook, a folder or a zip")
    parser.add_argument("--results", type=Path, help="write Gradescope's results.json here")
    parser.add_argument(
        "--show-hidden", action="store_true", help="also print why hidden checks failed (for staff)"
    )
    add_unconfined(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.submission.exists():
        raise AutograderError(f"{arguments.submission}: there is no such file or folder")
    if arguments.results:
        if arguments.results.is_dir():
            raise AutograderError(f"--results {arguments.results} is a folder. Name a file")
        arguments.results.parent.mkdir(parents=True, exist_ok=True)
    secrets = secret_paths(arguments.assignment, arguments.reference)
    # First, so that the fork server loads NumPy while this process loads the rest.
    with open_sandbox(confined=not arguments.unconfined, secrets=secrets) as sandbox:
        from msgspec.structs import replace

        from autograder.assignment.cache import cached_key
        from autograder.grading.submission import grade_path
        from autograder.report.gradescope import write_results
        from autograder.report.text import result_text
        from autograder.results import Result, Status, for_student

        try:
            key = cached_key(arguments.assignment, arguments.reference)
        except AssignmentError:
            if arguments.results:
                note = "The assignment itself is broken. Please tell the course staff."
                write_results(Result("", (), Status.GRADER_ERROR, (note,)), arguments.results)
            raise
        result = grade_path(key, arguments.submission, sandbox)
    if arguments.results:
        write_results(result, arguments.results)
    shown = result if arguments.show_hidden else for_student(result)
    confinement = result.confinement or (("none",) if arguments.unconfined else ())
    print(result_text(replace(shown, confinement=confinement)), end="")
    if result.status is Status.GRADER_ERROR:
        raise AutograderError("\n".join(result.staff_notes))
    return 0
