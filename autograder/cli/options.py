"""Arguments that several commands share."""

import argparse
from pathlib import Path


def add_assignment(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", type=Path, help="a folder such as assignments/NAME")
    parser.add_argument(
        "--reference", type=Path, help="the solution's folder (default: ../../reference/NAME)"
    )


def add_unconfined(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="run student code with your own rights: it can read the answers and your files",
    )
