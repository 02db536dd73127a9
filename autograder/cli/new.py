"""Start an assignment in assignments/NAME and reference/NAME."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="students will hand in NAME.py")
    parser.add_argument(
        "--from",
        dest="solution",
        metavar="SOLUTION.py",
        type=Path,
        help="your solution, from which the stub and a YAML draft are written",
    )


def run(arguments: argparse.Namespace) -> int:
    from autograder.authoring.new import create_assignment

    for path in create_assignment(Path(), arguments.name, solution=arguments.solution):
        print(f"wrote {path}")
    first = "settle the lines marked EDIT, then " if arguments.solution else ""
    print(f"Next: {first}run `autograder verify assignments/{arguments.name}`.")
    return 0
