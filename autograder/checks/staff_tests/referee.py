"""The judge's part in staff tests: it stands between the tester and the worker, and times both."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from autograder import wire
from autograder.checks.staff_tests.messages import Ask, Done, Importing, Outcome, Plan, Testing
from autograder.checks.staff_tests.records import WORKER_MODULE, StaffTest, Suite
from autograder.errors import AutograderError
from autograder.results import Verdict
from autograder.sandbox import protocol
from autograder.sandbox.loading import modules_to_preload
from autograder.sandbox.process import Budget, Fault, Process
from autograder.sandbox.protocol import Limits
from autograder.sandbox.session import Session

_TESTER_MODULE = "autograder.checks.staff_tests.tester"
# What pytest would import anew for each submission. A name that it no longer has does no harm.
_IMPORTED_LATER = [
    *("_pytest._argcomplete", "_pytest.helpconfig", "_pytest.skipping", "_pytest.unittest", "pdb"),
    "gradescope_utils.autograder_utils.decorators",
]
_ADAPTED = ("unittest.mock", "doctest")
_LARGEST_LETTER = 128 << 20
_STARTING = Limits(cpu_seconds=60, clock_seconds=120)
_unpack = wire.decoder(Importing | Testing | Ask | Outcome | Done)


class Bench(Struct, frozen=True):
    """All that a run of the tests needs."""

    session: Session
    suite: Suite
    trusted: dict[str, bytes]
    submission: Sequence[str]
    uploaded: Sequence[str]
    deadline: Callable[[], float | None] = lambda: None  # for a test that begins now


class Referee:
    def __init__(self, bench: Bench) -> None:
        self.done = Done()
        self._bench = bench
        limits = bench.suite.limits
        # A test does work of its own, and holds the expected values beside the student's.
        self._tester_limits = replace(
            limits,
            cpu_seconds=2 * limits.cpu_seconds,
            clock_seconds=2 * limits.clock_seconds,
            memory_mb=2 * limits.memory_mb + 256,
        )

    def list_tests(self, files: list[str]) -> tuple[str, Outcome] | None:
        """Leaves the tests in `done`, or returns the file at fault and why."""
        with closing(self._run(files, None, lambda: False)) as events:
            return next(((file or "conftest.py", outcome) for file, outcome in events), None)

    def outcomes(self, tests: Sequence[StaffTest], *, fail_fast: bool) -> dict[str, Outcome]:
        """After a fault, both processes start again with the tests that are left."""
        pending = sorted((each for each in tests if not each.skipped), key=lambda each: each.turn)
        found: dict[str, Outcome] = {}
        while pending:
            files = list(dict.fromkeys(test.file for test in pending))
            # Nothing runs after the last test, but an exposed session must stay so.
            events = self._run(files, list(pending), lambda: not pending or pending[0].hidden)
            with closing(events):
                for file, outcome in events:
                    struck = [test for test in pending if test.file == file or file == ""]
                    struck = pending[:1] if file is None else struck
                    found |= dict.fromkeys((test.name for test in struck), outcome)
                    pending[:] = [test for test in pending if test.name not in found]
                    if fail_fast and any(not earns_all(test, outcome) for test in struck):
                        return found
        return found

    def _run(
        self, files: list[str], tests: list[StaffTest] | None, hidden: Callable[[], bool]
    ) -> Generator[tuple[str | None, Outcome], None, None]:
        bench = self._bench
        trusted = {n: data for n, data in bench.trusted.items() if n not in bench.submission}
        code = b"\n".join(data for name, data in trusted.items() if name.endswith(".py"))
        preload = [_TESTER_MODULE, *_IMPORTED_LATER, *modules_to_preload(code)]
        mentioned = [name for name in _ADAPTED if name.rpartition(".")[2].encode() in code]
        preload += mentioned
        modules = list(map(protocol.module_name, bench.submission))
        suite = bench.suite
        plan = Plan(
            files, modules, list(bench.uploaded), suite.seed, mentioned, suite.precedent, tests
        )
        tester = bench.session.sandbox.companion().start(trusted, self._tester_limits, preload)
        try:
            with bench.session.isolated():
                yield from self._relay(tester, plan, hidden)
        finally:
            tester.stop()

    def _relay(
        self, tester: Process, plan: Plan, hidden: Callable[[], bool]
    ) -> Iterator[tuple[str | None, Outcome]]:
        """Outcomes, each for a whole file, for every test left (""), or for the next (None)."""
        bench, session = self._bench, self._bench.session
        own, theirs = Budget(_STARTING), Budget(bench.suite.limits, bench.deadline())
        scope: str | None = ""
        asked = False
        tester.send(self._for_tester(wire.pack(plan)), own)
        while True:
            try:
                message = _unpack(tester.receive(own, most=_LARGEST_LETTER))
            except Fault as fault:
                if own.limits is _STARTING:
                    raise AutograderError(
                        f"The process for staff tests {fault.reason} as it started. "
                        "Are pytest and gradescope-utils installed?"
                    ) from None
                late = own.deadline is not None and time.monotonic() > own.deadline
                verdict = fault.verdict if asked or late else Verdict.GRADER_ERROR
                yield scope, Outcome(verdict, f"The test {fault.reason}.")
                session.abandon()
                return
            if type(message) is Ask:
                asked = True
                request = protocol.Say(WORKER_MODULE, message.letter, theirs.limits.memory_mb)
                answer = session.say(request, theirs, hidden=hidden(), most=_LARGEST_LETTER)
                if isinstance(answer, Fault):
                    yield scope, _about(answer)
                    return
                tester.send(self._for_tester(answer), own)
            elif type(message) is Outcome:
                excess = session.inspect(theirs.limits) if asked else None
                yield scope, _about(excess) if excess else message
                if excess or message.spoilt or scope == "":
                    session.abandon()
                    return
            elif type(message) is Done:
                self.done = message
                return
            else:
                scope, asked = message.file if type(message) is Importing else None, False
                deadline = bench.deadline()
                own = Budget(self._tester_limits, deadline)
                theirs = Budget(bench.suite.limits, deadline)

    def _for_tester(self, payload: bytes) -> bytes:
        return wire.pack(protocol.Say(_TESTER_MODULE, payload, self._tester_limits.memory_mb))


def _about(fault: Fault) -> Outcome:
    frames = tuple((file, line) for file, line, _ in fault.stack)
    return Outcome(fault.verdict, f"Your code {fault.reason}.", frames=frames)


def earns_all(test: StaffTest, outcome: Outcome) -> bool:
    if test.column:
        return True
    # A sum of parts, such as ten times 0.1, may fall short by a rounding error.
    enough = outcome.score is None or outcome.score >= test.points * (1 - 1e-9)
    return outcome.verdict is Verdict.PASSED and enough
