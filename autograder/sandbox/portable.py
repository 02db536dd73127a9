"""The sandbox for Windows and macOS: a plain subprocess, with time limits and no confinement."""

import os
import queue
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path

from autograder.files import write_files
from autograder.sandbox.host import Sandbox
from autograder.sandbox.launch import WORKER_ENVIRONMENT, worker_command
from autograder.sandbox.process import Process, Usage
from autograder.sandbox.protocol import Limits


class PortableProcess(Process):
    """Threads stand in for `poll`, which Windows does not have for pipes."""

    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        super().__init__(folder, files)
        self._trace, self._cpu = Path(f"{folder}.trace"), Path(f"{folder}.cpu")
        self._cpu.touch()
        with self._trace.open("ab") as trace:
            self._child = subprocess.Popen(
                worker_command("portable_worker", str(self._cpu), confined=False),
                cwd=folder,
                env={**os.environ, **WORKER_ENVIRONMENT},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=trace,
                bufsize=0,
            )
        self._incoming: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._stopped = False
        for pump in (self._pump_in, self._pump_out):
            threading.Thread(target=pump, daemon=True).start()

    def _pump_in(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            while not self._stopped and (data := pipe.read(1 << 16)):
                self._incoming.put(data)
        self._incoming.put(b"")

    def _pump_out(self) -> None:
        assert self._child.stdin
        try:
            with self._child.stdin as pipe:
                while data := self._outgoing.get():
                    while data:
                        data = data[pipe.write(data) :]
        except OSError:  # `read` will find the worker gone
            pass

    def read(self, seconds: float) -> bytes | None:
        try:
            return self._incoming.get(timeout=seconds)
        except queue.Empty:
            return None

    def write(self, data: memoryview, seconds: float) -> int:
        self._outgoing.put(bytes(data))
        return len(data)

    def usage(self) -> Usage:
        return Usage(float(self._cpu.read_bytes() or 0), runnable=False)

    def trace(self, *, with_stack: bool) -> bytes:
        return self._trace.read_bytes()

    def stop(self) -> None:
        self._stopped = True
        self._child.kill()
        self._child.wait()
        self._outgoing.put(b"")
        shutil.rmtree(self.folder, ignore_errors=True)


class PortableSandbox(Sandbox):
    def __init__(self) -> None:
        self.scratch = tempfile.mkdtemp(prefix="autograder-")
        self._started = 0

    def start(self, files: dict[str, bytes], limits: Limits, preload: list[str]) -> Process:
        self._started += 1
        folder = os.path.join(self.scratch, str(self._started))
        write_files(folder, files)
        process = PortableProcess(folder, files)
        try:
            process.greeting()
        except BaseException:
            process.stop()
            raise
        return process

    def close(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
