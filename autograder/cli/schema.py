"""Print the JSON Schema of assignment.yaml or hidden.yaml, for an editor."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=lambda name: name.removesuffix(".yaml"),
        choices=["assignment", "hidden"],
        default="assignment",
        help="the file to describe (default: assignment)",
    )


def run(arguments: argparse.Namespace) -> int:
    from autograder.authoring.json_schema import schema_text

    print(schema_text(arguments.file), end="")
    return 0
