"""The fork server: a fresh interpreter with NumPy loaded, which forks a worker on request.

No answer, hidden input or student's code ever passes through it, so its children inherit none.
"""

import _socket
import faulthandler
import gc
import os
import struct
import sys
from importlib import import_module
from typing import NoReturn

from autograder import wire
from autograder.sandbox import kernel
from autograder.sandbox.confine import Confinement, limit_resources, narrow_memory
from autograder.sandbox.control import CONTROL_FD, DUMP_SIGNAL, Ready, Start, kill_group
from autograder.sandbox.folders import remove_folder
from autograder.sandbox.protocol import REPLY_FD, REQUEST_FD, TRACE_FD
from autograder.sandbox.surroundings import install_builtins
from autograder.sandbox.worker import Worker

_unpack_start = wire.decoder(Start)
_PIPES = struct.Struct("3i")
_WORKER_FDS = (REQUEST_FD, REPLY_FD, TRACE_FD)
_RULESET_FD = TRACE_FD + 1


class _Server:
    def __init__(self, scratch: str, *, confined: bool, uid: int | None) -> None:
        self.scratch = scratch
        self.null = os.open(os.devnull, os.O_RDWR)
        for fd in (*_WORKER_FDS, _RULESET_FD):  # reserved, so that nothing else lands there
            os.dup2(self.null, fd)
        self.confinement, self.refusal = None, ""
        try:
            self.confinement = Confinement(uid) if confined else None
        except OSError as error:
            self.refusal = str(error)
        self.memory_in_use = 0
        self.memory_mb = 0
        self.preloaded: set[str] = set()
        self.worker = Worker(*_WORKER_FDS, self._narrow_memory)
        faulthandler.enable(TRACE_FD, all_threads=False)
        faulthandler.register(DUMP_SIGNAL, TRACE_FD, all_threads=False)
        install_builtins()
        # Orphans become this process's children, so that it can wait for the last of them.
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)

    def preload(self, modules: list[str], *, for_many: bool) -> None:
        if self.memory_in_use and self.preloaded.issuperset(modules):
            return
        self.preloaded.update(modules)
        for name in modules:
            try:
                import_module(name)
            except Exception:  # the student's own import will report it, with its line
                pass
        if for_many:
            from autograder.sandbox.rehearsal import rehearse

            rehearse(self.scratch, self.null)
        gc.freeze()  # or a child's collector would copy every page that it walks
        with open("/proc/self/statm", "rb") as statm:
            self.memory_in_use = int(statm.read().split()[0]) * os.sysconf("SC_PAGESIZE")

    def fork(self, start: Start, pipes: tuple[int, ...]) -> int:
        ruleset = self.confinement.ruleset_for(start.folder) if self.confinement else None
        pid = os.fork()
        if pid == 0:
            try:
                self._become_worker(start, pipes, ruleset)
            finally:
                os._exit(1)
        for fd in pipes if ruleset is None else (*pipes, ruleset):
            os.close(fd)
        return pid

    def _become_worker(self, start: Start, pipes: tuple[int, ...], ruleset: int | None) -> NoReturn:
        os.setsid()
        kept = (self.null, self.null, self.null, *pipes, ruleset or self.null)
        for fd, place in zip(kept, (0, 1, 2, *_WORKER_FDS, _RULESET_FD)):
            os.dup2(fd, place)
        refusal = self.refusal
        try:
            os.chdir(start.folder)
            os.closerange(3, REQUEST_FD)
            os.closerange(_RULESET_FD + 1, 256)
            if self.confinement:
                self.confinement.apply(None if ruleset is None else _RULESET_FD, start.limits)
            os.close(_RULESET_FD)
            limit_resources(start.limits, memory_in_use=self.memory_in_use)
        except OSError as error:
            refusal = str(error)
        self.memory_mb = start.limits.memory_mb
        for name in ("HOME", "TMPDIR", "MPLCONFIGDIR"):
            os.environ[name] = start.folder
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = None
        sys.dont_write_bytecode = True
        gc.enable()
        layers = self.confinement.layers if self.confinement else []
        ready = Ready(layers, refusal, next(filter(_readable, start.probe), b""))
        self.worker.serve(greeting=wire.pack(ready))

    def _narrow_memory(self, megabytes: int) -> None:
        if megabytes != self.memory_mb:
            self.memory_mb = megabytes
            narrow_memory(self.memory_in_use + (megabytes << 20))


def _readable(path: bytes) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True


def _reap(group: int) -> None:
    kill_group(group)
    for target in (group, -group):
        try:
            while True:
                os.waitpid(target, 0)
        except ChildProcessError:
            pass


def main(scratch: str, confined: str, uid: str) -> NoReturn:
    """Serve until the judge hangs up, for whatever reason, and leave nothing behind."""
    control = _socket.socket(fileno=CONTROL_FD)
    child = 0
    try:
        server = _Server(scratch, confined=bool(confined), uid=int(uid) if uid else None)
        while True:
            message, ancillary, _, _ = control.recvmsg(1 << 17, _socket.CMSG_SPACE(_PIPES.size))
            if not message:
                break
            if child:
                _reap(child)
            start = _unpack_start(message)
            server.preload(start.preload, for_many=start.one_of_many)
            child = server.fork(start, _PIPES.unpack(ancillary[0][2]))
            control.send(str(child).encode())
    except (ConnectionError, FileNotFoundError):  # the judge was stopped, and took the folder
        pass
    except BaseException as error:
        os.write(2, f"The fork server failed: {error!r}\n".encode(errors="replace"))
    finally:
        if child:
            _reap(child)
        remove_folder(scratch)
        os._exit(0)
