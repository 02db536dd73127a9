"""The sandbox on Linux: fork servers, an unused uid for root, and a probe of the secrets."""

from __future__ import annotations

import _socket
import os
import pwd

from autograder.errors import AutograderError, ConfinementError
from autograder.sandbox.folders import cache_folder, contents, open_to_others
from autograder.sandbox.host import Sandbox, refusal
from autograder.sandbox.launch import Server

TYPE_CHECKING = False  # importing `typing` here would delay the server's start
if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from autograder.sandbox.process import Process
    from autograder.sandbox.protocol import Limits

_UIDS = range(60100, 61100)  # within what containers map, and clear of systemd's ranges
_MOST_PROBES = 300
# Loaded ahead for a class, or every worker would import them anew.
_COMMON_MODULES = [
    *("bisect", "copy", "dataclasses", "decimal", "fractions", "heapq", "importlib.util", "json"),
    *("linecache", "string", "typing", "__future__"),
]


class LinuxSandbox(Sandbox):
    def __init__(self, *, confined: bool, secrets: Sequence[Path | str], many: bool) -> None:
        self._confined, self._many = confined, many
        self._unproved = [os.path.abspath(path) for path in secrets] if confined else []
        self._uid_lock = _socket.socket(_socket.AF_UNIX) if confined and not os.geteuid() else None
        self._uid = _claim_uid(self._uid_lock) if self._uid_lock else None
        self._servers = [self._launch()]
        self._started = 0
        self.scratch = self._servers[0].scratch
        if many:
            from autograder.sandbox.protocol import Limits

            try:
                self.start({}, Limits(), []).stop()
            except BaseException:
                self.close()
                raise

    def _launch(self) -> Server:
        # The new uid must be able to reach its folder, which it might not under root's TMPDIR.
        parent = os.environ.get("TMPDIR", "")
        if not os.path.isdir(parent) or (self._uid is not None and not open_to_others(parent)):
            parent = "/tmp"
        scratch = os.path.join(os.path.abspath(parent), f"autograder-{os.urandom(8).hex()}")
        return Server(scratch, confined=self._confined, uid=self._uid, cache=cache_folder())

    def start(self, files: dict[str, bytes], limits: Limits, preload: list[str]) -> Process:
        from autograder.sandbox.control import Start
        from autograder.sandbox.forked import fork_worker

        server = self._servers[0]
        if self._many:
            preload = [name for name in preload if name not in _COMMON_MODULES]
            if preload:  # SciPy and the like make forks slower, so they get a server of their own
                if len(self._servers) == 1:
                    self._servers.append(self._launch())
                server = self._servers[1]
            if preload or not self._started:
                preload += _COMMON_MODULES
        self._started += 1
        folder = f"{server.scratch}/{self._started}"
        start = Start(folder, limits, preload, self._probes(), self._many)
        process, ready = fork_worker(server, start, files, owner=self._uid)
        if ready.refusal or ready.readable:
            process.stop()
            if not ready.refusal:
                raise ConfinementError(
                    f"Student code could read {os.fsdecode(ready.readable)}, so nothing was "
                    "graded. Close its folder to other users (chmod 700), and keep it out of "
                    "Python's and the system's library folders."
                )
            raise refusal(ready.refusal) if self._confined else AutograderError(ready.refusal)
        self._unproved, self.layers = [], tuple(ready.layers)
        if not any(layer.startswith("Landlock") for layer in self.layers):
            process.stray_uid = self._uid
        return process

    def _probes(self) -> list[bytes]:
        """Files too, since a folder that cannot be listed may still let them be opened."""
        if not self._unproved:
            return []
        most = _MOST_PROBES // len(self._unproved)
        inside = [path for secret in self._unproved for path in contents(secret, most=most)]
        return [os.fsencode(path) for path in (*self._unproved, *inside) if len(path) < 300]

    def close(self) -> None:
        for server in self._servers:
            server.close()
        if self._uid_lock:
            self._uid_lock.close()


def _claim_uid(lock: _socket.socket) -> int:
    """No account has it, and no other grader: the kernel frees the name when we end."""
    for uid in _UIDS:
        try:
            pwd.getpwuid(uid)
        except KeyError:
            try:
                lock.bind(f"\0autograder-uid-{uid}")
            except OSError:
                continue
            return uid
    raise refusal("no unused uid is left")
