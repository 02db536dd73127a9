"""Grading one upload, as run_autograder asks. What this prints, only staff see."""

import gc
import os
import sys
import time

from autograder.assignment.shipped import KEY_FILE
from autograder.sandbox.host import open_sandbox

_PRIVATE = ("source", f"source/{KEY_FILE}", "results", "submission", "submission_metadata.json")


def main() -> None:
    root, seconds = os.path.abspath(sys.argv[1]), float(sys.argv[2])
    deadline = time.monotonic() + seconds
    private = [f"{root}/{name}" for name in _PRIVATE]
    # First, so that the fork server loads NumPy while this process loads the rest.
    with open_sandbox(confined=True, secrets=private) as sandbox:
        # Gradescope makes most of these anew for each run. Where the kernel has no Landlock,
        # their modes alone keep the student's uid out.
        for path in filter(os.path.exists, private):
            os.chmod(path, os.stat(path).st_mode & 0o700)
        gc.disable()  # imports make many objects and no garbage
        from pathlib import Path

        from autograder.gradescope.attempt import grade_attempt

        gc.freeze()
        gc.enable()
        graded = grade_attempt(Path(root), sandbox, deadline=deadline)
    sys.stdout.flush()
    os._exit(0 if graded else 2)  # a tidy exit would add several milliseconds
