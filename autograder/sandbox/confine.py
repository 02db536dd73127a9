"""Taking away a forked worker's access to everything but its folder and the libraries."""

import os
import resource
import sys

from autograder.sandbox import kernel
from autograder.sandbox.folders import open_to_others
from autograder.sandbox.protocol import Limits

_MB = 1 << 20
_SYSTEM_FOLDERS = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/bin", "/usr/bin")
_SYSTEM_DATA = ("/usr/share/fonts", "/usr/local/share/fonts", "/usr/share/zoneinfo")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/dev/urandom", "/dev/zero")
_OPEN_FILES = 64
_THREADS = 48  # the kernel counts them as processes


class Confinement:
    """Made once in the fork server, so that each worker has little left to do."""

    def __init__(self, uid: int | None) -> None:
        self.uid = uid
        self.landlock = kernel.landlock_version()
        libraries = [path for path in sys.path if os.path.isdir(path)]
        # An interpreter inside a 0700 home is out of the new uid's reach without this capability.
        self.read_search = uid is not None and not all(map(open_to_others, libraries))
        if not self.landlock and uid is None:
            raise OSError("this kernel has no Landlock, and only root can do without it")
        if not self.landlock and self.read_search:
            raise OSError(
                f"this kernel has no Landlock, and other users cannot read {sys.base_prefix}"
            )
        self._filter = kernel.SeccompFilter(deny_signals=uid is None and self.landlock < 6)
        self._rules = _library_rules(libraries) if self.landlock else []
        self._tasks_elsewhere = 0 if uid is not None else _tasks_of_this_user() + 256

    @property
    def layers(self) -> list[str]:
        return [
            *(["unused uid"] if self.uid is not None else []),
            *([f"Landlock (version {self.landlock})"] if self.landlock else []),
            "seccomp",
            "resource limits",
        ]

    def ruleset_for(self, folder: str) -> int | None:
        if not self.landlock:
            return None
        folder_fd = os.open(folder, os.O_PATH)
        try:
            return kernel.landlock_ruleset(self.landlock, self._rules, folder_fd)
        finally:
            os.close(folder_fd)

    def apply(self, ruleset: int | None, limits: Limits) -> None:
        """Any step that fails raises, and then no student code runs."""
        _limit(resource.RLIMIT_NPROC, self._tasks_elsewhere + limits.processes + _THREADS)
        if self.uid is not None:
            if self.read_search:
                kernel.prctl(kernel.PR_SET_KEEPCAPS, 1)
            os.setgroups([])
            os.setresgid(self.uid, self.uid, self.uid)
            os.setresuid(self.uid, self.uid, self.uid)
        kernel.set_capabilities(read_search=self.read_search)
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        if ruleset is not None:
            kernel.landlock_restrict(ruleset)
        self._filter.install()


def limit_resources(limits: Limits, *, memory_in_use: int) -> None:
    _limit(resource.RLIMIT_AS, memory_in_use + limits.memory_mb * _MB)
    _limit(resource.RLIMIT_FSIZE, limits.disk_mb * _MB)
    _limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
    _limit(resource.RLIMIT_CORE, 0)


def narrow_memory(total_bytes: int) -> None:
    """Set one exercise's memory limit, within the largest that the assignment has."""
    ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (min(total_bytes, ceiling), ceiling))


def _limit(kind: int, value: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    resource.setrlimit(kind, (value, value))


def _library_rules(libraries: list[str]) -> list[bytes]:
    # Conda and pyenv keep the shared libraries that extension modules need beside the interpreter.
    shared = os.path.join(sys.base_prefix, "lib")
    folders = {os.path.realpath(p) for p in (*libraries, shared, *_SYSTEM_FOLDERS, *_SYSTEM_DATA)}
    outermost = [f for f in folders if not any(f.startswith(other + "/") for other in folders)]
    rights = dict.fromkeys(outermost, kernel.READ_FILE | kernel.READ_DIR | kernel.EXECUTE)
    rights |= dict.fromkeys(_SYSTEM_FILES, kernel.READ_FILE)
    rights[os.devnull] = kernel.READ_FILE | kernel.WRITE_FILE
    return [
        kernel.landlock_rule(os.open(path, os.O_PATH), allowed)
        for path, allowed in rights.items()
        if os.path.exists(path)
    ]


def _tasks_of_this_user() -> int:
    """RLIMIT_NPROC counts all of a user's threads, not only the worker's."""
    total = 0
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            tasks = os.stat(f"/proc/{name}/task")
        except OSError:
            continue
        if tasks.st_uid == os.getuid():
            total += max(1, tasks.st_nlink - 2)
    return total
