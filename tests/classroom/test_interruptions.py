"""Stopped runs, and judge processes that die. Only a test's own processes are signalled."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.classroom.course import RIGHT, grade_class, read_csv, scores, solution
from tests.support import COMMAND, write_tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches processes in /proc")


def slow(seconds):
    return solution(top=f"import time\ntime.sleep({seconds})")


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found


def generations(pid):
    """Judges, then fork servers, then workers."""
    level = children(pid)
    while level:
        yield level
        level = [child for parent in level for child in children(parent)]


def alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0] != b"Z"
    return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@contextmanager
def running(assignment, tmp_path, *args):
    (tmp_path / "tmp").mkdir(exist_ok=True)
    command = [*COMMAND, "grade-class", assignment, tmp_path / "class", "--out", tmp_path / "out"]
    with subprocess.Popen(
        [*command, *args],
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        # A test runner in the background ignores Ctrl-C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def sleeping_worker(process):
    """The judge whose worker is running the slow submission, and the worker's folder."""
    assert process.poll() is None, process.stderr.read()
    for judge in children(process.pid):
        family = [each for level in generations(judge) for each in level]
        for member in family:
            with suppress(OSError):
                if b"time.sleep" in Path(f"/proc/{member}/cwd/coins.py").read_bytes():
                    return judge, Path(os.readlink(f"/proc/{member}/cwd"))
    return None


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_nothing_behind_and_resumes(assignment, tmp_path, stop):
    download = write_tree(tmp_path / "class", {"s01.py": RIGHT, "s02.py": RIGHT, "s03.py": slow(8)})
    out = tmp_path / "out"
    with running(assignment, tmp_path, "--jobs", "2") as process:
        _, workplace = eventually(lambda: sleeping_worker(process))
        eventually(lambda: (out / "results.jsonl").read_bytes().count(b'"graded"') >= 2)
        started = [pid for level in generations(process.pid) for pid in level]
        if stop == signal.SIGTERM:
            assert "Another grade-class" in grade_class(assignment, download, out, status=2).stderr
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        printed = process.stderr.read()
        assert process.wait() == (-stop if stop == signal.SIGKILL else 128 + stop)
    assert "Traceback" not in printed
    eventually(lambda: not any(map(alive, started)))
    assert not workplace.exists() and not list((tmp_path / "tmp").iterdir())
    assert sorted(path.name for path in out.rglob("*.*")) == ["results.jsonl", "s01.txt", "s02.txt"]

    write_tree(download, {"s03.py": RIGHT})
    assert "2 reused" in grade_class(assignment, download, out).stdout
    assert set(scores(out).values()) == {("10", "graded")}


@pytest.mark.parametrize("deaths", [1, 2])
def test_a_judge_that_dies_costs_a_retry_and_then_one_row(assignment, tmp_path, deaths):
    download = write_tree(
        tmp_path / "class", {"s01.py": RIGHT, "s02.py": slow(1.5), "s03.py": RIGHT}
    )
    book = "Student,ID,SIS Login ID,Section,HW (1)\n" + "".join(
        f"x,10{n},s0{n},A,\n" for n in "123"
    )
    write_tree(tmp_path, {"book.csv": book})
    out = tmp_path / "out"
    with running(
        assignment, tmp_path, "--jobs", "1", "--gradebook", tmp_path / "book.csv"
    ) as process:
        for _ in range(deaths):
            judge, workplace = eventually(lambda: sleeping_worker(process))
            os.kill(judge, signal.SIGKILL)
            eventually(lambda workplace=workplace: not workplace.exists())
        printed = process.stderr.read()
        assert process.wait() == (0 if deaths == 1 else 2), printed
    uploaded = [row["HW (1)"] for row in read_csv(out / "canvas-upload.csv")]
    assert uploaded == ["10", "10" if deaths == 1 else "", "10"]
    if deaths == 2:
        assert scores(out)["s02"] == ("", "grader_error")
        assert (out / "report.html").exists()
        assert "2 reused" in grade_class(assignment, download, out).stdout
    assert scores(out)["s02"] == ("10", "graded")


def test_a_fork_server_that_dies_costs_no_grade(assignment, tmp_path):
    write_tree(tmp_path / "class", {"s01.py": slow(1), "s02.py": RIGHT, "s03.py": RIGHT})
    with running(assignment, tmp_path, "--jobs", "1") as process:
        judge, workplace = eventually(lambda: sleeping_worker(process))
        os.kill(children(judge)[0], signal.SIGKILL)
        printed = process.stderr.read()
        assert process.wait() == 0, printed
    assert not workplace.parent.exists()
    assert set(scores(tmp_path / "out").values()) == {("10", "graded")}
