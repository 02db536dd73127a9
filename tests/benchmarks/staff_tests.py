"""Time a suite of staff tests against gradescope-utils' own runner.

python -m tests.benchmarks.staff_tests
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support import COMMAND, write_tree

SOLUTION = "import numpy\ndef mean(values): return float(numpy.mean(values))\ndef one(): return 1\n"
HEADER = """
import unittest
from gradescope_utils.autograder_utils.decorators import weight
from hw import mean, one
class Means(unittest.TestCase):
"""
TEST = """
    @weight(1)
    def test_{0}(self):
        for n in range({0} + 1, {0} + 11):
            self.assertAlmostEqual(mean(list(range(n))), (n - 1) / 2)
"""
RUNNER = """
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
JSONTestRunner().run(unittest.defaultTestLoader.discover("reference/hw"))
"""
STUDENTS, CALLS = 100, 20_000


def fastest(command, root, runs):
    environment = {**os.environ, "XDG_CACHE_HOME": str(root / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    seconds = []
    for run in range(runs):
        words = [word.replace("RUN", str(run)) for word in command]
        started = time.perf_counter()
        subprocess.run(words, cwd=root, env=environment, check=True, capture_output=True)
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def main(root):
    suite = HEADER + "".join(map(TEST.format, range(20)))
    files = {f"class/s{n}/hw.py": f"{SOLUTION}NUMBER = {n}\n" for n in range(STUDENTS)}
    files["assignments/hw/assignment.yaml"] = "title: Means\nsubmission: hw.py\n"
    write_tree(root, {**files, "reference/hw/hw.py": SOLUTION, "reference/hw/test_hw.py": suite})
    grade = [*COMMAND, "grade", "assignments/hw", "class/s0"]
    whole = [*COMMAND, "grade-class", "assignments/hw", "class", "--out", "outRUN", "--jobs", "1"]

    print(f"JSONTestRunner: {fastest([sys.executable, '-c', RUNNER], root, 10):.3f} s")
    print(f"one upload: {(alone := fastest(grade, root, 10)):.3f} s")
    print(f"each in a class, one judge: {fastest(whole, root, 2) / STUDENTS:.3f} s")
    suite += f"    def test_calls(self):\n        for _ in range({CALLS}): one()\n"
    write_tree(root, {"reference/hw/test_hw.py": suite})
    print(f"each call: {(fastest(grade, root, 4) - alone) / CALLS * 1e6:.0f} microseconds")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
