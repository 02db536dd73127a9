"""A worker as the judge sees it: frames in and out, under limits measured from outside."""

import time
from typing import NamedTuple

from autograder import wire
from autograder.errors import AutograderError
from autograder.results import Verdict
from autograder.sandbox import protocol
from autograder.sandbox.control import Ready
from autograder.sandbox.folders import contents
from autograder.sandbox.protocol import Limits

_SAMPLE_SECONDS = 0.05
_STARVED = 10  # times the clock limit: the end for work that is ready to run and never does
_MB = 1 << 20
_unpack_ready = wire.decoder(Ready)


class Fault(Exception):
    """Student code ended its worker or went over a limit. `reason` completes "It ..."."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        self.verdict, self.reason = verdict, reason
        self.calls_started = 0
        self.stack: list[tuple[str, int, str]] = []  # file, line and function; innermost last


def garbled() -> Fault:
    return Fault(Verdict.CRASHED, "wrote into the connection to the grader")


class Usage(NamedTuple):
    """Of a worker and all its descendants."""

    cpu_seconds: float
    runnable: bool
    memory_bytes: int = 0  # above the interpreter's own
    queued_seconds: float = 0.0  # for which they, and the judge, have waited for a CPU


class Budget:
    """What one exercise may use, and has used, over any number of workers."""

    def __init__(self, limits: Limits, deadline: float | None = None) -> None:
        self.limits, self.deadline = limits, deadline
        self.cpu = self.clock = self.elapsed = 0.0

    def charge(self, *, cpu: float, elapsed: float, queued: float, runnable: bool) -> None:
        limits = self.limits
        self.cpu += cpu
        # Waiting for a busy CPU is not the student's doing.
        self.clock += cpu if runnable else max(cpu, elapsed - queued)
        self.elapsed += elapsed
        if self.cpu > limits.cpu_seconds:
            raise Fault(Verdict.TIMED_OUT, f"used more than {limits.cpu_seconds:g} s of CPU time")
        if self.clock > limits.clock_seconds or self.elapsed > _STARVED * limits.clock_seconds + 60:
            raise Fault(Verdict.TIMED_OUT, f"took more than {limits.clock_seconds:g} s")
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise Fault(Verdict.TIMED_OUT, "was stopped so that the rest could be graded in time")


class Process:
    """Subclasses supply the pipes and the measurements."""

    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self.folder = folder
        self._entries_given = sum(name.count("/") + 1 for name in files)
        self._bytes_given = sum(map(len, files.values()))
        self._buffer = bytearray()
        self._serial = 0
        self._budget: Budget | None = None
        self._seen: Usage | None = None
        self._waited = 0.0

    def read(self, seconds: float) -> bytes | None:
        """None if nothing came in time, and b"" at the end."""
        raise NotImplementedError

    def write(self, data: memoryview, seconds: float) -> int:
        """How many bytes went. Raises OSError if the worker no longer reads."""
        raise NotImplementedError

    def usage(self) -> Usage:
        raise NotImplementedError

    def processes(self) -> int:
        return 1

    def trace(self, *, with_stack: bool) -> bytes:
        raise NotImplementedError

    def stop(self) -> None:
        """Kill the worker with all its descendants and remove its folder."""
        raise NotImplementedError

    def greeting(self) -> Ready:
        """No student code has run yet, so a fault here is the grader's."""
        patience = Budget(Limits(cpu_seconds=60, clock_seconds=120))
        try:
            ready: Ready = _unpack_ready(self.receive(patience, most=1 << 16, unprompted=True))
        except Fault as fault:
            details = self.trace(with_stack=False).decode(errors="replace")
            raise AutograderError(f"A worker {fault.reason} as it started. {details}") from None
        return ready

    def send(self, payload: bytes, budget: Budget) -> None:
        self._serial += 1
        data = memoryview(protocol.frame(self._serial, payload))
        while data:
            started = time.monotonic()
            try:
                data = data[self.write(data, _SAMPLE_SECONDS) :]
            except OSError:
                return  # `receive` will find out why
            self._account(budget, started)

    def receive(self, budget: Budget, *, most: int, unprompted: bool = False) -> bytes:
        """The next frame, which must answer the last request unless it is `unprompted`."""
        self._fill(protocol.HEADER.size, budget)
        mark, serial, size = protocol.HEADER.unpack_from(self._buffer)
        if mark != protocol.MARK or serial != (0 if unprompted else self._serial):
            raise garbled()
        if size > most:
            raise Fault(Verdict.OVER_LIMIT, "returned far more data than any right answer holds")
        end = protocol.HEADER.size + size
        self._fill(end, budget)
        payload = bytes(self._buffer[protocol.HEADER.size : end])
        del self._buffer[:end]
        return payload

    def _fill(self, size: int, budget: Budget) -> None:
        while len(self._buffer) < size:
            started = time.monotonic()
            data = self.read(_SAMPLE_SECONDS)
            if data == b"":
                raise Fault(Verdict.CRASHED, "ended the Python process, or closed its connection")
            if data:
                self._buffer += data
            self._account(budget, started)

    def _account(self, budget: Budget, started: float) -> None:
        """Quick work is never measured, so a budget's first sample only sets its baseline."""
        if budget is not self._budget:
            self._budget, self._seen, self._waited = budget, None, 0.0
        # One wait lasts a sample at most. Far beyond that, the judge itself was suspended.
        self._waited += min(time.monotonic() - started, 2 * _SAMPLE_SECONDS)
        if self._waited >= _SAMPLE_SECONDS:
            self.enforce(budget.limits)
            usage = self.usage()
            seen, self._seen, waited, self._waited = self._seen or usage, usage, self._waited, 0.0
            cpu = max(0.0, usage.cpu_seconds - seen.cpu_seconds)
            queued = max(0.0, usage.queued_seconds - seen.queued_seconds)
            budget.charge(cpu=cpu, elapsed=waited, queued=queued, runnable=usage.runnable)

    def folder_contents(self, limits: Limits) -> dict[str, tuple[int, int]]:
        return contents(self.folder, most=self._entries_given + limits.files)

    def enforce(self, limits: Limits) -> None:
        """Raise a Fault for too many processes, too much memory among them, or too many files."""
        processes = self.processes()
        if processes > limits.processes + 1:  # a branch's parent only waits
            raise Fault(Verdict.OVER_LIMIT, f"started more than {limits.processes} processes")
        if processes > 2 and self.usage().memory_bytes > 2 * limits.memory_mb * _MB:
            raise Fault(Verdict.OVER_LIMIT, f"used more than {limits.memory_mb} MB of memory")
        files = self.folder_contents(limits)
        if len(files) > self._entries_given + limits.files:
            raise Fault(Verdict.OVER_LIMIT, f"made more than {limits.files:,} files")
        if sum(size for size, _ in files.values()) > self._bytes_given + limits.disk_mb * _MB:
            raise Fault(Verdict.OVER_LIMIT, f"wrote more than {limits.disk_mb} MB of files")
