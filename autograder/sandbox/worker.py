"""The loop that runs beside student code. It holds no answers and gives no verdicts."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from autograder import wire
from autograder.sandbox import protocol
from autograder.sandbox.calls import Caller
from autograder.sandbox.protocol import Branch, Fetch, Load, Loaded, Merge, Reply, Run, Say
from autograder.sandbox.statefulness import stateful_functions
from autograder.sandbox.surroundings import describe_error, reseed
from autograder.sandbox.toplevel import Importer

_unpack_request = wire.decoder(Load | Run | Fetch | Say | Branch | Merge)
_MERGED = 75  # the exit status of a branch that ended when it was told to
_ABSENT = object()


class Line(NamedTuple):
    """What a module's `converse` is given."""

    hear: Callable[[], bytes]
    say: Callable[[bytes], None]
    modules: dict[str, Any]  # the student's
    sources: frozenset[str]


class Worker:
    def __init__(
        self, request_fd: int, reply_fd: int, trace_fd: int, limit_memory: Callable[[int], None]
    ) -> None:
        self._request_fd, self._reply_fd, self._trace_fd = request_fd, reply_fd, trace_fd
        self._limit_memory = limit_memory
        self._caller = Caller(trace_fd)
        self._modules: dict[str, Any] = {}
        self._reseed = False
        self._serial = 0
        self._pid = os.getpid()

    def serve(self, *, greeting: bytes) -> NoReturn:
        self._pid = os.getpid()
        try:
            self.send(greeting)
            while True:
                self.answer_one()
        except MemoryError:
            os.write(self._trace_fd, b"Fatal Python error: out of memory\n")
        finally:
            os._exit(1)  # skipping whatever student code registered to run at exit

    def answer_one(self) -> None:
        self._handle(self._receive())

    def send(self, payload: bytes) -> None:
        if os.getpid() != self._pid:
            os._exit(0)  # student code forked, and its copy came back here too
        data = protocol.frame(self._serial, payload)
        while data:
            data = data[os.write(self._reply_fd, data) :]

    def _receive(self) -> Any:
        _, self._serial, size = protocol.HEADER.unpack(self._read(protocol.HEADER.size))
        return _unpack_request(self._read(size))

    def _read(self, size: int) -> bytes:
        parts = []
        while size:
            parts.append(os.read(self._request_fd, min(size, 1 << 16)))
            if not parts[-1]:
                raise EOFError
            size -= len(parts[-1])
        return b"".join(parts)

    def _handle(self, request: Any) -> None:
        if type(request) is Run:
            self._run(request)
        elif type(request) is Load:
            self._load(request)
        elif type(request) is Fetch:
            self._fetch(request)
        elif type(request) is Say:
            self._converse(request)
        elif type(request) is Branch:
            self._branch()
        else:
            os._exit(_MERGED)

    def _load(self, request: Load) -> None:
        importer = Importer(request, lambda step: self.send(wire.pack(step)))
        self._modules, self._reseed = importer.modules, request.reseed
        self._caller.sources = importer.sources
        self._caller.output.listen(0)
        if self._reseed:
            reseed(0)
        importer.load()
        self.send(
            wire.pack(
                Loaded(importer.problems, stateful_functions(importer.modules, importer.sources))
            )
        )

    def _lookup(self, module: str, name: str) -> Any:
        return (
            vars(self._modules[module]).get(name, _ABSENT) if module in self._modules else _ABSENT
        )

    def _run(self, request: Run) -> None:
        function = self._lookup(request.target.module, request.target.function)
        self._limit_memory(request.memory_mb)
        for batch in request.batches:
            if not callable(function):
                self.send(wire.pack(Reply([], missing=True)))
                continue
            if self._reseed:
                reseed(batch.seed)
            reply = self._caller.run(function, request.target, batch, request.output_bytes)
            self.send(wire.pack(reply))

    def _fetch(self, request: Fetch) -> None:
        value = self._lookup(request.module, request.name)
        try:
            values = [] if value is _ABSENT else [wire.Flattener(1000).plain(value)]
            reply = Reply(values, missing=not values)
        except BaseException as error:
            reply = Reply([None], {0: describe_error(error, self._caller.sources)})
        self.send(wire.pack(reply))

    def _converse(self, opening: Say) -> None:
        """It lasts until Merge or the end of the process."""
        unheard = [opening]

        def hear() -> bytes:
            while type(request := unheard.pop() if unheard else self._receive()) is not Say:
                self._handle(request)
            return request.payload

        self._limit_memory(opening.memory_mb)
        line = Line(hear, self.send, self._modules, self._caller.sources)
        import_module(opening.module).converse(line)

    def _branch(self) -> None:
        """Without a fork this process does the work itself, and Merge ends it."""
        if sys.platform != "linux" or not hasattr(os, "fork"):
            return
        try:
            child = os.fork()
        except OSError:
            return
        if child == 0:
            self._pid = os.getpid()
            return
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != _MERGED:
            os._exit(1)
        self._serial = 0
        self.send(b"")
