"""`autograder build`: the Gradescope zip and the handout."""

import argparse
from pathlib import Path

from autograder.cli.options import add_assignment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_assignment(parser)
    parser.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="default: dist"
    )


def run(arguments: argparse.Namespace) -> int:
    from autograder.authoring.build import build
    from autograder.report.text import printable

    for line in build(arguments.assignment, arguments.reference, out=arguments.out):
        print(printable(line))
    return 0
