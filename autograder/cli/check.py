"""`autograder check`: the public checks, as the handout runs them."""

import argparse
from pathlib import Path

from autograder.cli.options import add_assignment
from autograder.errors import AutograderError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_assignment(parser)
    parser.add_argument(
        "submission", type=Path, nargs="?", help="default: the files in the assignment's folder"
    )
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="these exercises")
    parser.add_argument("--hint", metavar="NAME", help="the hint for a practice question")
    parser.add_argument("--solution", metavar="NAME", help="its worked solution")


def run(arguments: argparse.Namespace) -> int:
    from autograder.assignment.cache import cached_public_key
    from autograder.selfcheck import run_check

    submission = arguments.submission or arguments.assignment
    if not submission.exists():
        raise AutograderError(f"{submission}: there is no such file or folder")
    key = cached_public_key(arguments.assignment, arguments.reference)
    return run_check(
        key, submission, only=arguments.only, hint=arguments.hint, solution=arguments.solution
    )
