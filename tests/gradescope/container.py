"""Gradescope's folders, and what its harness does with them."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.small_set import unzipped
from tests.support import write_tree


def unpack(dist, root):
    unzipped(dist, "autograder", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    return root


def quick_image(dist, root):
    """The tests' own Python stands in for the venv, which takes seconds to make."""
    write_tree(root, {"venv/bin/python": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n'})
    (root / "venv/bin/python").chmod(0o755)
    return unpack(dist, root)


def submit(root, code, metadata=None, *, status=0, **environment):
    """results.json, with what staff would see under "stdout"."""
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    (root / "submission_metadata.json").unlink(missing_ok=True)
    if metadata is not None:
        write_tree(root, {"submission_metadata.json": json.dumps(metadata)})
    if code is not None:
        write_tree(root, {"submission/averages.py": code})
    run = subprocess.run(
        ["./run_autograder"],
        cwd=root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    )
    assert run.returncode == status, run.stdout
    text = (root / "results/results.json").read_text(encoding="utf-8")
    return json.loads(text, parse_constant=pytest.fail) | {"stdout": run.stdout}
