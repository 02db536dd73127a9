"""A worker forked by the fork server, on Linux: its pipes, and what /proc says of it."""

import _socket
import os
import select
import struct
import time
from collections.abc import Iterable

from autograder import wire
from autograder.errors import AutograderError
from autograder.files import write_files
from autograder.sandbox.control import DUMP_SIGNAL, Ready, Start, kill_group
from autograder.sandbox.folders import remove_folder, remove_strays
from autograder.sandbox.kernel import memory_file
from autograder.sandbox.launch import Server
from autograder.sandbox.process import Process, Usage

_TICKS = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGESIZE")
_LONGEST_TRACE = 1 << 18
_FEW_PIDS = 100
_YOUNG_SECONDS = 0.1
# Places in /proc/PID/stat, counted from the field after the command's name.
_STATE, _CPU, _THREADS, _RESIDENT = 0, slice(11, 15), 17, 21


class ForkedProcess(Process):
    def __init__(self, folder: str, files: dict[str, bytes], *, server_pid: int) -> None:
        super().__init__(folder, files)
        self.pid = 0
        self.stray_uid: int | None = None  # set where the worker can write outside its folder
        self._server_pid = server_pid
        self._young_until = time.monotonic() + _YOUNG_SECONDS
        request_end, self._request = os.pipe()
        self._reply, reply_end = os.pipe()
        self._trace = memory_file()
        self.worker_fds = request_end, reply_end, self._trace
        os.set_blocking(self._request, False)
        self._replies = select.poll()
        self._replies.register(self._reply, select.POLLIN)

    def read(self, seconds: float) -> bytes | None:
        return os.read(self._reply, 1 << 16) if self._replies.poll(seconds * 1000) else None

    def write(self, data: memoryview, seconds: float) -> int:
        try:
            return os.write(self._request, data)
        except BlockingIOError:
            room = select.poll()
            room.register(self._request, select.POLLOUT)
            room.poll(seconds * 1000)
            return 0

    def usage(self) -> Usage:
        members = {pid: fields for pid in self._group() if (fields := _stat(f"/proc/{pid}"))}
        server = _stat(f"/proc/{self._server_pid}")
        interpreter = int(server[_RESIDENT]) if server else 0
        ticks = sum(int(part) for fields in members.values() for part in fields[_CPU])
        pages = sum(max(0, int(fields[_RESIDENT]) - interpreter) for fields in members.values())
        runnable = any(_runnable(pid, fields) for pid, fields in members.items())
        queued = sum(map(_queued_seconds, (*members, os.getpid())))
        return Usage(ticks / _TICKS, runnable, pages * _PAGE, queued)

    def processes(self) -> int:
        return len(self._group())

    def _group(self) -> list[int]:
        members = []
        for pid in self._possible_pids():
            try:
                if os.getpgid(pid) == self.pid:
                    members.append(pid)
            except OSError:
                continue
        return members

    def _possible_pids(self) -> Iterable[int]:
        """Pids are handed out in order, and cannot have gone full circle in a young worker."""
        if time.monotonic() < self._young_until:
            with open("/proc/loadavg", "rb", buffering=0) as file:
                newest = int(file.read().split()[-1])
            if self.pid <= newest < self.pid + _FEW_PIDS:
                return range(self.pid, newest + 1)
        return map(int, filter(str.isdigit, os.listdir("/proc")))

    def trace(self, *, with_stack: bool) -> bytes:
        if with_stack:
            before = os.fstat(self._trace).st_size
            try:
                # A branch is doing the work if there is one; its parent's stack says nothing.
                os.kill(min(set(self._group()) - {self.pid}, default=self.pid), DUMP_SIGNAL)
            except ProcessLookupError:
                pass
            size = before
            for _ in range(40):
                time.sleep(0.005)
                size, earlier = os.fstat(self._trace).st_size, size
                if before < size == earlier:
                    break
        start = max(0, os.fstat(self._trace).st_size - _LONGEST_TRACE)
        return os.pread(self._trace, _LONGEST_TRACE, start)

    def stop(self) -> None:
        if self.pid:
            kill_group(self.pid)
        for fd in (self._request, self._reply, self._trace):
            os.close(fd)
        remove_folder(self.folder)
        if self.stray_uid is not None:
            remove_strays(self.stray_uid)


def fork_worker(
    server: Server, start: Start, files: dict[str, bytes], *, owner: int | None
) -> tuple[ForkedProcess, Ready]:
    write_files(start.folder, files, owner=owner)
    process = ForkedProcess(start.folder, files, server_pid=server.pid)
    try:
        rights = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("3i", *process.worker_fds)
        try:
            server.control.sendmsg([wire.pack(start)], [rights])
        finally:
            for fd in process.worker_fds[:2]:
                os.close(fd)
        process.pid = int(server.control.recv(32) or 0)
        if not process.pid:
            raise AutograderError("The fork server has stopped.")
        return process, process.greeting()
    except BaseException:
        process.stop()
        raise


def _stat(folder: str) -> list[bytes]:
    try:
        with open(f"{folder}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].split()
    except OSError:
        return []


def _queued_seconds(pid: int) -> float:
    try:
        with open(f"/proc/{pid}/schedstat", "rb") as file:
            return int(file.read().split()[1]) / 1e9
    except (OSError, IndexError):  # it has ended, or this kernel does not count
        return 0.0


def _runnable(pid: int, fields: list[bytes]) -> bool:
    if fields[_STATE] == b"R" or int(fields[_THREADS]) == 1:
        return fields[_STATE] == b"R"
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return False
    return any(_stat(f"/proc/{pid}/task/{thread}")[:1] == [b"R"] for thread in threads)
