"""Judge processes, each with a sandbox of its own, and the handing out of work among them."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import FrameType

from autograder.errors import AutograderError

# Called in each judge process. It gives the function that does the task with a given number.
OpenJudge = Callable[[], AbstractContextManager[Callable[[int], bytes]]]

_STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_LARGEST_CHUNK = 32
# A judge hands back the rest of its chunk after this long, so that slow work is shared out.
_CHUNK_SECONDS = 0.25
_SECONDS_TO_STOP = 10
_STARTS_TO_TRY = 3
_JUDGE_CPU_SECONDS = 60  # for one task, not counting its worker


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait for no more at once


def _cores_for(judges: int) -> Sequence[int | None]:
    """A judge and its worker take turns. Left free, two pairs often crowd onto one core."""
    if hasattr(os, "sched_getaffinity") and judges == usable_cores():
        return sorted(os.sched_getaffinity(0))
    return [None] * judges


class _Judge:
    def __init__(self, open_judge: OpenJudge, core: int | None) -> None:
        self.core = core
        # A fork saves importing everything again. It is safe: student code runs under a fork
        # server, which is a fresh interpreter.
        fork = sys.platform == "linux"
        context = (
            multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
        )
        self.pipe, theirs = context.Pipe()
        arguments = open_judge, theirs, core
        self.process: BaseProcess = context.Process(target=_serve, args=arguments)
        self.process.start()
        theirs.close()
        self.chunk: list[int] | None = None  # None until it is ready

    def give(self, chunk: list[int]) -> None:
        self.chunk = chunk
        with suppress(OSError):  # its death shows when its answer is due
            self.pipe.send(chunk)

    def end(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while self.process.is_alive() and time.monotonic() < deadline:
            self.process.terminate()  # again, since one that has only just forked loses signals
            self.process.join(0.1)
        self.process.kill()
        self.process.join()
        self.pipe.close()


@contextmanager
def judging(
    open_judge: OpenJudge, tasks: Sequence[int], *, jobs: int
) -> Iterator[Iterator[list[tuple[int, bytes | None]]]]:
    """Gives batches of tasks with their answers. None is for one that ended its judge twice."""
    judges: list[_Judge] = []
    try:
        yield _answers(open_judge, tasks, jobs, judges)
    finally:
        for judge in judges:
            judge.process.terminate()
        for judge in judges:
            judge.end()


def _answers(
    open_judge: OpenJudge, tasks: Sequence[int], jobs: int, judges: list[_Judge]
) -> Iterator[list[tuple[int, bytes | None]]]:
    waiting = deque(tasks)
    suspects: set[int] = set()  # these are tried alone, so that a second death has one cause
    failed_starts = 0

    def next_chunk() -> list[int]:
        size = min(_LARGEST_CHUNK, 1 + len(waiting) // (4 * jobs))
        chunk = [waiting.popleft()] if waiting else []
        while waiting and len(chunk) < size and suspects.isdisjoint((chunk[0], waiting[0])):
            chunk.append(waiting.popleft())
        return chunk

    for core in _cores_for(min(jobs, len(tasks))):
        judges.append(_Judge(open_judge, core))
    while waiting or any(judge.chunk for judge in judges):
        ready = wait([judge.pipe for judge in judges])
        batch: list[tuple[int, bytes | None]] = []
        for judge in [judge for judge in judges if judge.pipe in ready]:
            chunk = judge.chunk or []
            try:
                answers = judge.pipe.recv()
            except (EOFError, OSError):
                judge.end()
                judges.remove(judge)
                failed_starts += judge.chunk is None
                if failed_starts >= _STARTS_TO_TRY * jobs:
                    raise AutograderError(
                        f"The judge processes end as they start (status {judge.process.exitcode})."
                    ) from None
                batch += [(task, None) for task in chunk if task in suspects]
                waiting.extend(task for task in chunk if task not in suspects)
                suspects.update(chunk)
                judges.append(_Judge(open_judge, judge.core))
                continue
            if isinstance(answers, AutograderError):
                raise answers
            batch += zip(chunk, answers)
            waiting.extendleft(reversed(chunk[len(answers) :]))
            judge.chunk = []
        for judge in judges:
            if judge.chunk == [] and waiting:
                judge.give(next_chunk())
        yield batch


def _serve(open_judge: OpenJudge, pipe: Connection, core: int | None) -> None:
    exit_on_signals()
    if core is not None:
        with suppress(OSError):  # some containers forbid it
            os.sched_setaffinity(0, [core])
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        with open_judge() as answer:
            answers: list[bytes] = []
            while True:
                try:
                    pipe.send(answers)
                    chunk = pipe.recv()
                except (EOFError, OSError):
                    _unwind(signal.SIGTERM, None)
                answers, deadline = [], time.monotonic() + _CHUNK_SECONDS
                for task in chunk:
                    _limit_own_cpu()
                    answers.append(answer(task))
                    if time.monotonic() > deadline:
                        break
    except AutograderError as error:
        pipe.send(error)
    except OSError as error:  # a full disk, say, which would end the next judge too
        pipe.send(AutograderError(f"Grading cannot go on: {error}"))


def _limit_own_cpu() -> None:
    """A forged reply can keep a judge busy inside C, where only the kernel can stop it."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, _JUDGE_CPU_SECONDS)


def exit_on_signals() -> None:
    for number in _STOP_SIGNALS:
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:  # as by nohup
            signal.signal(number, _unwind)


def _unwind(number: int, frame: FrameType | None) -> None:
    """Leave by an exception, which cleans up, and let no second signal cut that short."""
    for each in _STOP_SIGNALS:
        signal.signal(each, lambda *_: None)
    raise SystemExit(128 + number)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_SECONDS_TO_STOP)
        os._exit(1)
