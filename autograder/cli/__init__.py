"""The `autograder` command. Only the chosen subcommand's module is imported."""

import argparse
import io
import os
import sys
from importlib import import_module

from autograder.errors import AutograderError

_COMMANDS = {
    "grade": "Run all checks on one submission",
    "check": "Run the public checks, as a student would",
    "grade-class": "Grade a whole download, and write gradebooks and a report",
    "verify": "Prove an assignment fit to release",
    "build": "Write the Gradescope zip and the handout",
    "new": "Start an assignment that works",
    "schema": "Print the JSON Schema of the YAML files",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # There is already a judge for each core, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="autograder", description="An autograder for probability and numerical courses."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        if argv[:1] == [name]:
            module = import_module(f"autograder.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
    arguments = parser.parse_args(argv)
    try:
        return int(module.run(arguments))
    except KeyboardInterrupt:
        return 130
    except SystemExit as stop:
        if stop.code:
            raise
        print("autograder: the staff's code called sys.exit(). Remove that call", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the output went to `head`, say
        sys.stdout = io.StringIO()
        return 2
    except (AutograderError, OSError) as error:
        from autograder.report.text import printable

        print(f"autograder: {printable(str(error))}", file=sys.stderr)
        return 2
    except Exception:  # a fault of ours: status 1 would claim that a check failed
        import traceback

        traceback.print_exc()
        return 2
