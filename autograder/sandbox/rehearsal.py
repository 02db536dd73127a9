"""A dry run in the fork server, which spares each worker of a class dozens of page faults.

The first calls of any code write to the interpreter's caches, and a fork copies each page that it
writes to.
"""

import os
import sys

from autograder import wire
from autograder.sandbox.protocol import Batch, Load, Run, Target, frame
from autograder.sandbox.worker import Worker

_ROUNDS = 10  # Python specialises code only after several calls
_MODULE, _FILE = "_rehearsal", "_rehearsal.py"
_SOURCE = """
import math
import numpy as np

def vectors(n, ps):
    p = np.array(ps)
    return n * (np.diag(p) - np.outer(p, np.log(p))) / p.sum()

def lists(n, ps):
    return [math.exp(math.log(n * p)) + math.factorial(n) for p in ps]
"""


def rehearse(folder: str, null_fd: int) -> None:
    batch = Batch(wire.pack([[[3, [0.25, 0.75]], {}]]), count=1, seed=0, room=100)
    requests = [
        Load([_FILE], [_FILE], {}, [], stepwise=False, definitions_only=False, reseed=False),
        *(Run(Target(_MODULE, name), [batch], 1, 0) for name in ("vectors", "lists")),
    ]
    before = sys.meta_path[:], sys.path[:], sys.stdout, sys.stderr
    os.chdir(folder)
    with open(_FILE, "x") as file:
        file.write(_SOURCE)
    reading, writing = os.pipe()
    for _ in range(_ROUNDS):
        worker = Worker(reading, null_fd, null_fd, lambda megabytes: None)
        for request in requests:
            os.write(writing, frame(0, wire.pack(request)))
            worker.answer_one()
        del sys.modules[_MODULE]
        sys.meta_path[:], sys.path[:], sys.stdout, sys.stderr = before
    os.close(reading)
    os.close(writing)
    os.unlink(_FILE)
