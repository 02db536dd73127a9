"""Running the real command line on files made for a test."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "autograder"]


def autograder(*args, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 280, **options}
    return subprocess.run([*COMMAND, *map(str, args)], check=False, **options)


def write_tree(root, files):
    """Text is dedented; bytes are written as they are."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).encode()
        path.write_bytes(content)
    return Path(root)


def graded(assignment, submission, folder, *args, **options):
    """results.json from `autograder grade`, with what it printed under "printed"."""
    results = Path(folder, "results.json")
    run = autograder("grade", assignment, submission, "--results", results, *args, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return {**json.loads(results.read_bytes()), "printed": run.stdout}


def scores(results):
    return {test["tags"][0]: test["score"] for test in results["tests"] if "score" in test}


def diagnoses(results):
    return {
        test["tags"][0]: mistake
        for test in results["tests"]
        if (mistake := test.get("extra_data", {}).get("mistake"))
    }
