"""Speed beside gradescope-utils, with confinement on: python -m tests.benchmarks.speed [PART...]

The parts are class, upload, scale, load, sets and commands. Each ratio comes from one run.
"""

import csv
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.workload import make_class, make_course, submission
from tests.support import COMMAND, ROOT, write_tree

JOBS = 2
# The peer gets one BLAS thread, as our workers do. Without that it starts more slowly.
PEER_ENVIRONMENT = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}


def timed(*command, **options):
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)
    return time.perf_counter() - started


def grade_class(assignment, download, out, jobs=JOBS):
    shutil.rmtree(out, ignore_errors=True)
    seconds = timed(*COMMAND, "grade-class", assignment, download, "--out", out, "--jobs", jobs)
    with open(out / "grades.csv", encoding="utf-8-sig") as file:
        return seconds, {row["student"]: float(row["score"]) for row in csv.DictReader(file)}


def peer_class(root, folders):
    def one(folder):
        results = root / "peer" / f"{folder.name}.json"
        timed(sys.executable, root / "peer.py", folder, results, env=PEER_ENVIRONMENT)
        return folder.name, json.loads(results.read_text())["score"]

    (root / "peer").mkdir(exist_ok=True)
    started = time.perf_counter()
    with ThreadPoolExecutor(JOBS) as workers:
        grades = dict(workers.map(one, folders))
    return time.perf_counter() - started, grades


def part_class(root, assignment, size=1000, rounds=5):
    """A machine's speed drifts, so in turns the peer grades a share of the class, and we all."""
    kinds = {
        "one in ten wrong": {},
        "all wrong": {"wrong_share": 1},
        "stateful": {"stateful": True},
    }
    downloads = {name: make_class(root / name, size, **options) for name, options in kinds.items()}
    folders = sorted(downloads["one in ten wrong"].iterdir())
    theirs, ours = 0, {name: [] for name in kinds}
    for turn in range(rounds):
        seconds, their_grades = peer_class(root, folders[turn::rounds])
        theirs += seconds
        for name, download in downloads.items():
            seconds, grades = grade_class(assignment, download, root / "out")
            ours[name].append(seconds)
            if not kinds[name]:
                assert all((grades[s] == 4) == (score == 4) for s, score in their_grades.items())
    print(f"class of {size}: gradescope-utils {theirs:.1f} s")
    for name, times in ours.items():
        median = statistics.median(times)
        spread = f"{min(times):.2f} to {max(times):.2f}"
        print(f"  {name}: {median:.2f} s ({spread}): {theirs / median:.1f}x")


def part_upload(root, assignment, runs=40):
    layout = root / "autograder"
    timed(*COMMAND, "build", assignment, "--out", root / "dist")
    zipfile.ZipFile(root / "dist" / "counts-autograder.zip").extractall(layout / "source")
    timed("bash", layout / "source" / "setup.sh")
    shutil.copy(layout / "source" / "run_autograder", layout)
    (layout / "run_autograder").chmod(0o755)
    (layout / "results").mkdir(exist_ok=True)
    write_tree(layout, {"submission/counts.py": submission(1, wrong_share=0).encode()})
    # The peer runs on the same interpreter and NumPy as the zip.
    python = layout / "venv" / "bin" / "python"
    timed(python, "-m", "pip", "install", "gradescope-utils")
    peer = python, root / "peer.py", layout / "submission", root / "peer.json"
    cores = sorted(os.sched_getaffinity(0))
    for label, allowed in ((f"{len(cores)} cores", cores), ("one core", cores[:1])):
        os.sched_setaffinity(0, allowed)
        pairs = [
            (timed(*peer, env=PEER_ENVIRONMENT), timed(layout / "run_autograder", cwd=layout))
            for _ in range(runs)
        ]
        assert json.loads((layout / "results" / "results.json").read_text())["score"] == 4
        theirs, ours = (1000 * statistics.median(column) for column in zip(*pairs))
        print(
            f"one upload, {label}: gradescope-utils {theirs:.0f} ms, "
            f"ours {ours:.0f} ms: {ours / theirs:.2f}x"
        )
    os.sched_setaffinity(0, cores)


def descendants_memory():
    """Proportional set size, in MB, of all processes below this one."""
    parents, total = {}, 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(stat.parent.name)] = int(stat.read_bytes().rpartition(b")")[2].split()[1])
        except (OSError, IndexError):
            continue
    family = {os.getpid()}
    while more := {pid for pid, parent in parents.items() if parent in family} - family:
        family |= more
    for pid in family - {os.getpid()}:
        try:
            total += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        except (OSError, IndexError):
            continue
    return total / 1024


def with_peak_memory(work, every):
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(every):
            peak.append(descendants_memory())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        return work(), max(peak)
    finally:
        done.set()
        watcher.join()


def part_scale(root, assignment):
    def measure(size):
        download = make_class(root / f"class{size}", size)
        return with_peak_memory(
            lambda: grade_class(assignment, download, root / f"out{size}")[0], 0.25
        )

    (small, _), (large, memory) = measure(1000), measure(10_000)
    print(f"10,000: {large:.1f} s, {large / small:.1f}x the time of 1,000; peak {memory:.0f} MB")


def part_load(root, assignment):
    """Not a speed: whether load or the number of workers changes any grade."""
    faults = [
        "return 1 / 0",
        "__import__('os')._exit(0)",
        "return bytearray(2**32)",
        "__import__('ctypes').string_at(0)",
        "return (",
        "return None",
        "return mean(n, probs)",
        "return input()",
        "return __import__('itertools').count()",
        "sum(range(10**11))",
    ]
    download = make_class(root / "faulty", 500, wrong_share=0)
    for number in range(0, 500, 10):
        file = download / f"s{number:05}" / "counts.py"
        faulty = f"def mean(n, probs):\n    {faults[number // 10 % len(faults)]}\n\ndef unused("
        file.write_text(file.read_text().replace("def mean(", faulty))
    runs = [grade_class(assignment, download, root / "out", jobs) for jobs in (1, 2)]
    spin = "import time\nend = time.time() + 400\nwhile time.time() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(6)]
    try:
        runs.append(grade_class(assignment, download, root / "out"))
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert runs[0][1] == runs[1][1] == runs[2][1]
    assert sorted(runs[0][1].values()) == [3] * 50 + [4] * 450
    times = ", ".join(f"{seconds:.0f} s" for seconds, _ in runs)
    print(f"500 with 50 faulty: same grades with one worker, two, and six rivals ({times})")


def cpu_of(*command):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    timed(*command)
    return used() - before


def part_sets(root, assignment):
    for folder in sorted((ROOT / "assignments").iterdir()):
        name = folder.name
        command = *COMMAND, "grade", folder, ROOT / "reference" / name / f"{name}.py"
        first = cpu_of(*command)
        cpu, memory = with_peak_memory(lambda command=command: cpu_of(*command), 0.03)
        verify = timed(*COMMAND, "verify", folder)
        copies = {f"s{n}/{name}.py": command[-1].read_bytes() + b"# %d" % n for n in range(100)}
        whole, _ = grade_class(folder, write_tree(root / name, copies), root / "out")
        print(
            f"{name}: {cpu:.2f} s of CPU, {memory:.0f} MB; "
            f"{first:.1f} s with compiling; verify {verify:.1f} s; a class of 100 {whole:.1f} s"
        )


def part_commands(root, assignment):
    def report(label, *command, **options):
        times = [timed(*command, **options) for _ in range(4)]
        print(f"{label}: {statistics.median(times[1:]):.2f} s (first run {times[0]:.2f} s)")

    source = submission(1, wrong_share=0)
    cells = [source, *(f"x{n} = np.arange({n})\nprint(x{n})" for n in range(300))]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    big = "import numpy as np\ndef scaled(xs):\n    return {}\n"
    files = {
        "right/counts.py": source.encode(),
        "wrong/counts.py": submission(1, wrong_share=1).encode(),
        "counts.ipynb": json.dumps(notebook),
        "assignments/big/assignment.yaml": "title: Big\nsubmission: big.py\nexercises:\n"
        "  scaled: {points: 1, arrays: [xs], count: 2, generate: {n: {int: [1000000, 1000001]},"
        " xs: {expr: 'np.linspace(1, 2, n)'}}}",
        "reference/big/big.py": big.format("xs / 3"),
        "big_right/big.py": big.format("xs * (1 / 3)"),
        "big_wrong/big.py": big.format("xs / 2"),
    }
    write_tree(root, files)
    report("--help", *COMMAND, "--help")
    report("grade", *COMMAND, "grade", assignment, root / "right")
    report("grade, a wrong answer", *COMMAND, "grade", assignment, root / "wrong")
    report("grade, a notebook of 300 cells", *COMMAND, "grade", assignment, root / "counts.ipynb")
    for kind in ("right", "wrong"):
        label = f"grade, two arrays of a million, {kind}"
        report(label, *COMMAND, "grade", root / "assignments/big", root / f"big_{kind}")
    report("check", *COMMAND, "check", assignment, root / "right")
    report("build", *COMMAND, "build", assignment, "--out", root / "dist")
    zipfile.ZipFile(root / "dist" / "counts-handout.zip").extractall(root / "handout")
    handout = next((root / "handout").rglob("check.py")).parent
    shutil.copy(root / "right" / "counts.py", handout)
    report("check.py", sys.executable, "check.py", cwd=handout)
    report("pytest in the handout", sys.executable, "-m", "pytest", cwd=handout)


def main():
    parts = {name[5:]: part for name, part in globals().items() if name.startswith("part_")}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["XDG_CACHE_HOME"] = str(root / "cache")
        assignment = make_course(root)
        for name in sys.argv[1:] or parts:
            parts[name](root, assignment)


if __name__ == "__main__":
    main()
