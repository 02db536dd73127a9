"""Four functions with 50 cases each, for this grader and for gradescope-utils, and a class."""

import json
import random
from pathlib import Path

from autograder.assignment.cache import cached_key
from autograder.checks.signature import calls_in
from tests.support import write_tree

YAML = """\
title: Benchmark
submission: counts.py
exercises:
  coefficient:
    points: 1
    examples: [{args: [[4, 6]]}, {args: [[3, 5, 2]]}]
    count: 48
    generate: &inputs
      k: {int: [2, 6]}
      n: {int: [1, 100]}
      counts: {counts: {length: k, total: [1, 40]}}
      probs: {simplex: {length: k, floor: 0.01}}
  probability:
    points: 1
    examples: [{args: [[2, 1], [0.5, 0.5]]}, {args: [[1, 1, 0], [0.5, 0.3, 0.2]]}]
    count: 48
    generate: *inputs
  mean:
    points: 1
    examples: [{args: [10, [0.5, 0.5]]}, {args: [7, [0.5, 0.3, 0.2]]}]
    count: 48
    generate: *inputs
  covariance:
    points: 1
    examples: [{args: [10, [0.5, 0.5]]}, {args: [7, [0.5, 0.3, 0.2]]}]
    count: 48
    generate: *inputs
"""
# Model-written. For each function: its parameters, right bodies, and a wrong one.
FUNCTIONS = {
    "coefficient": (
        "counts",
        [
            "return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))",
            "total, ways = 0, 1\n    for c in counts:\n        total += c\n"
            "        ways *= math.comb(total, c)\n    return ways",
        ],
        "return math.factorial(sum(counts))",
    ),
    "probability": (
        "counts, probs",
        [
            "return coefficient(counts) * math.prod(p**c for c, p in zip(counts, probs))",
            "log = math.lgamma(sum(counts) + 1)\n    for c, p in zip(counts, probs):\n"
            "        log += c * math.log(p) - math.lgamma(c + 1)\n    return math.exp(log)",
        ],
        "return math.prod(p**c for c, p in zip(counts, probs))",
    ),
    "mean": (
        "n, probs",
        ["return [n * p for p in probs]", "return n * np.array(probs)"],
        "return [(n - 1) * p for p in probs]",
    ),
    "covariance": (
        "n, probs",
        [
            "p = np.array(probs)\n    return n * (np.diag(p) - np.outer(p, p))",
            "return [[n * p * ((i == j) - q) for j, q in enumerate(probs)]"
            " for i, p in enumerate(probs)]",
        ],
        "return n * np.outer(probs, probs)",
    ),
}
PEER = """\
import json, sys, unittest
import numpy as np
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import counts

with open(__file__.replace("peer.py", "cases.json")) as file:
    CASES = json.load(file)


class Tests(unittest.TestCase):
    def run_cases(self, name):
        for args, expected in CASES[name]:
            returned = getattr(counts, name)(*args)
            if isinstance(expected, int):
                self.assertEqual(returned, expected)
            else:
                self.assertTrue(np.allclose(returned, expected, rtol=1e-9, atol=0))

{tests}
with open(sys.argv[2], "w") as stream:
    JSONTestRunner(stream=stream).run(unittest.defaultTestLoader.loadTestsFromTestCase(Tests))
"""


def submission(number, *, wrong_share=0.1, stateful=False):
    """Each is different. With `stateful`, every exercise needs a process of its own."""
    chance = random.Random(number)
    wrong = chance.choice(list(FUNCTIONS)) if chance.random() < wrong_share else None
    lines = [f'"""Submission {number}."""', "import math", "import numpy as np"]
    for name, (parameters, right, mistaken) in FUNCTIONS.items():
        body = mistaken if name == wrong else chance.choice(right)
        state = "global calls\n    calls = 1\n    " if stateful else ""
        lines.append(f'\ndef {name}({parameters}):\n    """No. {number}."""\n    {state}{body}\n')
    return "\n".join(lines)


def make_course(root):
    """Returns the assignment's folder. `peer.py` in `root` runs the very same cases."""
    stub = "".join(
        f"def {n}({f[0]}):\n    raise NotImplementedError\n" for n, f in FUNCTIONS.items()
    )
    files = {
        "assignments/counts/assignment.yaml": YAML,
        "assignments/counts/README.md": "A benchmark.",
        "assignments/counts/counts.py": stub,
        "reference/counts/counts.py": submission(-1, wrong_share=0),
        "reference/counts/hidden.yaml": "seed: benchmark",
    }
    assignment = write_tree(root, files) / "assignments" / "counts"
    cases = {
        exercise.name: [
            (args, expected)
            for check in (*exercise.public, *exercise.hidden)
            for (args, _), expected in zip(calls_in(check.batch), check.rule.expected)
        ]
        for exercise in cached_key(assignment).exercises
    }
    assert {len(each) for each in cases.values()} == {50}
    test = "    @weight(1)\n    def test_{0}(self):\n        self.run_cases({0!r})\n\n"
    peer = PEER.format(tests="".join(map(test.format, FUNCTIONS)))
    write_tree(root, {"cases.json": json.dumps(cases), "peer.py": peer.encode()})
    return assignment


def make_class(folder, size, **options):
    files = {f"s{n:05}/counts.py": submission(n, **options).encode() for n in range(size)}
    return write_tree(Path(folder), files)
