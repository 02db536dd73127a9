"""Starting the fork server's interpreter. This imports little, so that it can come first."""

import _socket
import os
import sys

from autograder.sandbox.folders import remove_folder

_LIBRARY_FOLDERS = ("site-packages", "dist-packages", "lib-dynload")
_PASSED_ON = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_PACKAGE_PARENT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
WORKER_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # the order of a set of strings must not change a regrade
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
}
# The package's parent may be a checkout, which holds `reference/`, so it leaves the path at once.
_BOOTSTRAP = """\
import gc, sys
gc.disable()
parent, path, *settings = sys.argv[1:]
sys.argv[:] = [""]
sys.path[:] = [*filter(None, sys.path), parent]
import autograder, os
os.closerange(4, 4096)
sys.path[:] = path.split(os.pathsep)
from autograder.sandbox.{module} import main
main(*settings)
"""


def worker_command(module: str, *settings: str, confined: bool) -> list[str]:
    path = os.pathsep.join(_library_path() if confined else filter(os.path.isabs, sys.path))
    bootstrap = _BOOTSTRAP.format(module=module)
    return [sys.executable, "-S", "-c", bootstrap, _PACKAGE_PARENT, path, *settings]


def _library_path() -> list[str]:
    """The standard library and installed packages, but no checkout or script folder."""
    return [
        entry
        for entry in filter(os.path.isabs, sys.path)
        if os.path.basename(entry) in _LIBRARY_FOLDERS
        or any(os.path.exists(f"{entry}/{sign}") for sign in ("os.py", "numpy", "msgspec"))
    ]


class Server:
    """A fork server's process, its control socket and its scratch folder."""

    def __init__(self, scratch: str, *, confined: bool, uid: int | None, cache: str) -> None:
        self.scratch = scratch
        os.mkdir(scratch)
        os.chmod(scratch, 0o700 if uid is None else 0o711)
        self.control, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        environment = {
            **WORKER_ENVIRONMENT,
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            "PATH": "/usr/bin:/bin",
            "LC_ALL": "C.UTF-8",
            "HOME": scratch,
            "TMPDIR": scratch,
            "MPLCONFIGDIR": os.path.join(cache, "matplotlib"),
        }
        settings = scratch, "yes" if confined else "", "" if uid is None else str(uid)
        command = worker_command("server", *settings, confined=confined)
        descriptors = [
            (os.POSIX_SPAWN_DUP2, theirs.fileno(), 3),
            (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        ]
        # In a group of its own, it outlives a Ctrl-C or a kill just long enough to clean up.
        self.pid = os.posix_spawn(
            sys.executable, command, environment, file_actions=descriptors, setpgroup=0
        )
        theirs.close()

    def close(self) -> None:
        self.control.close()
        if os.waitpid(self.pid, 0)[1]:  # it was killed before it could clean up
            remove_folder(self.scratch)
