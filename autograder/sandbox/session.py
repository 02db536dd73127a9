"""One submission in the sandbox: loading it, calling it, and starting again after a fault."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from autograder import wire
from autograder.results import Verdict
from autograder.sandbox import protocol
from autograder.sandbox.host import Sandbox
from autograder.sandbox.loading import LoadPlan
from autograder.sandbox.process import Budget, Fault, Process, garbled
from autograder.sandbox.protocol import Batch, Limits, Loaded, Problem, Reply, Step, Target
from autograder.submission.upload import Upload

_unpack_reply = wire.decoder(Reply)
_unpack_progress = wire.decoder(Step | Loaded)
_BRANCH, _MERGE = wire.pack(protocol.Branch()), wire.pack(protocol.Merge())
_STACK_LINE = re.compile(r'File "(.*)", line (\d{1,9}) in (.*)')
_FATAL = re.compile(r"Fatal Python error: ([\w -]{1,40})")


class Session:
    """Keeps one promise about hidden inputs: once one has been sent, nothing more is shown."""

    def __init__(
        self,
        sandbox: Sandbox,
        upload: Upload,
        *,
        entries: list[str],
        limits: Limits,
        load_seconds: float,
        deadline: float | None = None,
        preload: Sequence[str] = (),
    ) -> None:
        """`limits` are the largest that any call will have."""
        self.sandbox, self.upload = sandbox, upload
        self.problems: list[Problem] = []  # of the top level
        self.exposed = False
        self.deadline = deadline  # for loading
        self._limits = limits
        self._load_limits = replace(limits, cpu_seconds=load_seconds, clock_seconds=load_seconds)
        self._plan = LoadPlan(upload, entries)
        self._plan.preload += preload
        self._process: Process | None = None
        self._hopeless: Fault | None = None
        self._stateful: set[tuple[str, str]] = set()
        self._served: set[str] = set()  # the functions that this worker has been asked for
        self._isolating = False
        self._folder_at_branch: object = None
        self._calls_traced = 0

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    @property
    def top_level_timed_out(self) -> bool:
        return self._plan.time_outs > 0

    def load(self) -> Process:
        """The worker, loaded afresh if the last one is gone. Raises Fault if it cannot be."""
        while self._process is None:
            if self._hopeless:
                raise self._hopeless
            self._process = self.sandbox.start(self.upload.files, self._limits, self._plan.preload)
            self._calls_traced = 0
            try:
                self._run_top_level(self._process)
            except Fault as fault:
                self._bury(fault)
                if not self._plan.learn_from(fault):
                    self._hopeless = Fault(fault.verdict, f"{fault.reason} while your file loaded")
                if not self.exposed:
                    self.problems = list(self._plan.problems)
        return self._process

    def _run_top_level(self, process: Process) -> None:
        budget = Budget(self._load_limits, self.deadline)
        process.send(wire.pack(self._plan.request()), budget)
        while type(message := self._receive(process, _unpack_progress, budget)) is Step:
            if seconds := self._plan.allowance(message):
                cpu = min(self._load_limits.cpu_seconds, budget.cpu + seconds)
                clock = min(self._load_limits.clock_seconds, budget.clock + seconds)
                budget.limits = replace(budget.limits, cpu_seconds=cpu, clock_seconds=clock)
        self._stateful = set(message.stateful)
        if not self.exposed:
            self.problems = [*self._plan.problems, *message.problems]

    @contextmanager
    def isolated(self) -> Iterator[None]:
        """Calls made inside start from the loaded state and leave no mark on it."""
        self._isolating = True
        try:
            yield
        finally:
            self._isolating = False
        if self._process and self._folder_at_branch is not None:
            self._merge(self._process)

    def _merge(self, process: Process) -> None:
        before, self._folder_at_branch = self._folder_at_branch, None
        budget = Budget(self._load_limits)
        try:
            process.send(_MERGE, budget)
            process.receive(budget, most=0, unprompted=True)
            clean = process.processes() == 1
        except Fault:
            clean = False
        if not (clean and process.folder_contents(self._limits) == before):
            self._stop()

    def _ready(self, budget: Budget, *, hidden: bool, stateful: bool = False) -> Process:
        if self.exposed and not hidden:
            raise RuntimeError("a call to be shown must not follow a hidden one")
        process = self.load()
        self.exposed = hidden
        if self._isolating and stateful and self._folder_at_branch is None:
            self._folder_at_branch = process.folder_contents(self._limits)
            process.send(_BRANCH, budget)
        return process

    def run(
        self, target: Target, batches: list[Batch], budget: Budget, *, hidden: bool
    ) -> list[Reply | Fault]:
        """One outcome for each batch. The list ends early with a time-out."""
        outcomes: list[Reply | Fault] = []
        limits = budget.limits
        while len(outcomes) < len(batches):
            try:
                self.load()
                stateful = (target.module, target.function) in self._stateful
                process = self._ready(budget, hidden=hidden, stateful=stateful)
                # Code that can make files or processes is inspected after each batch, so that
                # the verdict does not depend on when a sample happened to be taken.
                pending = batches[len(outcomes) : len(outcomes) + 1 if stateful else None]
                output_bytes = -1 if hidden else limits.output_kb * 1024
                request = protocol.Run(target, pending, output_bytes, limits.memory_mb)
                process.send(wire.pack(request), budget)
                self._served.add(target.function)
                for batch in pending:
                    spent = budget.cpu, budget.clock
                    most = protocol.SMALL_FRAME + batch.room * protocol.BYTES_PER_ITEM
                    reply = self._receive(process, _unpack_reply, budget, most)
                    if len(reply.values) != (0 if reply.missing else batch.count):
                        raise garbled()
                    if reply.raised and len(self._served) > 1 and _lacked_memory(reply):
                        self._stop()  # another function's garbage may be to blame, so try alone
                        budget.cpu, budget.clock = spent
                        break
                    if stateful:
                        process.enforce(limits)
                    self._calls_traced += len(reply.values)
                    outcomes.append(reply)
            except Fault as fault:
                outcomes.append(self._bury(fault))
                if fault.verdict is Verdict.TIMED_OUT:
                    break
        return outcomes

    def fetch(self, module: str, name: str, budget: Budget) -> Reply | Fault:
        """The value of a variable."""
        try:
            process = self._ready(budget, hidden=False)
            process.send(wire.pack(protocol.Fetch(module, name)), budget)
            reply: Reply = self._receive(process, _unpack_reply, budget)
            if len(reply.values) != (0 if reply.missing else 1):
                raise garbled()
        except Fault as fault:
            return self._bury(fault)
        return reply

    def say(
        self, request: protocol.Say, budget: Budget, *, hidden: bool, most: int
    ) -> bytes | Fault:
        """One exchange of a conversation, which must be held inside `isolated`."""
        try:
            process = self._ready(budget, hidden=hidden, stateful=True)
            process.send(wire.pack(request), budget)
            return process.receive(budget, most=most)
        except Fault as fault:
            return self._bury(fault)

    def inspect(self, limits: Limits) -> Fault | None:
        """Whether the worker has too many processes or files by now."""
        try:
            if self._process and self._stateful:
                self._process.enforce(limits)
        except Fault as fault:
            return self._bury(fault)
        return None

    def abandon(self) -> None:
        """End the worker. The next call starts another."""
        self._stop()

    def _receive(
        self, process: Process, unpack: Any, budget: Budget, most: int = protocol.SMALL_FRAME
    ) -> Any:
        try:
            return unpack(process.receive(budget, most=most))
        except wire.WireError:
            raise garbled() from None

    def _bury(self, fault: Fault) -> Fault:
        """Note how far the worker got, and end it."""
        if self._process:
            trace = self._process.trace(with_stack=fault.verdict is not Verdict.CRASHED)
            text = trace.decode(errors="replace")
            fault.calls_started = trace.count(protocol.CALL_STARTED) - self._calls_traced
            frames = _STACK_LINE.findall(text)[::-1]
            fault.stack = [
                (f, int(line), name) for f, line, name in frames if f in self.upload.files
            ]
            if fault.verdict is Verdict.CRASHED and (fatal := _FATAL.search(text)):
                fault.reason = f"crashed Python ({fatal[1].lower()})"
        self._stop()
        return fault

    def _stop(self) -> None:
        if self._process:
            self._process.stop()
        self._process = self._folder_at_branch = None
        self._served.clear()


def _lacked_memory(reply: Reply) -> bool:
    return any("MemoryError" in raised.types for raised in reply.raised.values())
