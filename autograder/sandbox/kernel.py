"""Landlock, seccomp and capabilities, which Python's standard library does not wrap."""

import ctypes
import errno
import os
import struct

_libc = ctypes.CDLL(None, use_errno=True)
_syscall, _prctl = _libc.syscall, _libc.prctl
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]

PR_SET_KEEPCAPS, PR_SET_SECCOMP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 8, 22, 36, 38
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
_CLOSE_ON_EXEC = 1
_MAKE_DEVICE = 1 << 6 | 1 << 11


def _checked(result: int, what: str) -> int:
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{what}: {os.strerror(code)}")
    return result


def prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_prctl(option, first, second, 0, 0), f"prctl {option}")


def memory_file() -> int:
    """Conda's Python lacks `os.memfd_create`."""
    return _checked(_libc.memfd_create(b"", _CLOSE_ON_EXEC), "memfd_create")


def landlock_version() -> int:
    """0 where there is none."""
    return max(0, int(_syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)))


def landlock_ruleset(version: int, rules: list[bytes], folder_fd: int) -> int:
    """Denies all that this version can, except `rules` and free use of one folder."""
    files = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    tcp = 3 if version >= 4 else 0
    signals_and_sockets = 3 if version >= 6 else 0
    handled = struct.pack("QQQ", files, tcp, signals_and_sockets)
    size = ctypes.c_size_t(len(handled))
    ruleset = _checked(_syscall(_CREATE_RULESET, handled, size, 0), "Landlock")
    for rule in (*rules, landlock_rule(folder_fd, files & ~_MAKE_DEVICE)):
        _checked(_syscall(_ADD_RULE, ruleset, 1, rule, 0), "Landlock rule")
    return ruleset


def landlock_rule(path_fd: int, rights: int) -> bytes:
    return struct.pack("=Qi", rights, path_fd)


def landlock_restrict(ruleset: int) -> None:
    _checked(_syscall(_RESTRICT_SELF, ruleset, 0), "Landlock")


_CAPABILITY_HEADER = struct.pack("Ii", 0x20080522, 0)
_READ_SEARCH_ONLY = struct.pack("6I", 1 << 2, 1 << 2, 0, 0, 0, 0)
_capset = _libc.capset


def set_capabilities(*, read_search: bool) -> None:
    """Drop them all, except perhaps CAP_DAC_READ_SEARCH."""
    _checked(_capset(_CAPABILITY_HEADER, _READ_SEARCH_ONLY if read_search else bytes(24)), "capset")


# System call numbers on (x86-64, AArch64). None: that processor has no such call.
_Calls = dict[str, tuple[int, int | None]]
_DENIED: _Calls = {
    # No network, and no way to another process's socket.
    "socket": (41, 198),
    "connect": (42, 203),
    "bind": (49, 200),
    "sendmsg": (46, 211),
    "sendmmsg": (307, 269),
    # Every descendant stays in the process group that the judge measures and kills.
    "setsid": (112, 157),
    "setpgid": (109, 154),
    "unshare": (272, 97),
    "setns": (308, 268),
    # Hands off other processes, and no slowing oneself to stretch the clock.
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "perf_event_open": (298, 241),
    "setpriority": (141, 140),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
    "ioprio_set": (251, 30),
    # Storage that outlives the process or escapes its limits.
    "shmget": (29, 194),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "semget": (64, 190),
    "semctl": (66, 191),
    "msgget": (68, 186),
    "msgsnd": (69, 189),
    "msgrcv": (70, 188),
    "msgctl": (71, 187),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "memfd_create": (319, 279),
    "fallocate": (285, 47),
    # Ways to files that Landlock does not cover, or not in every version.
    "truncate": (76, 45),
    "open_by_handle_at": (304, 265),
    "inotify_add_watch": (254, 27),
    "fanotify_init": (300, 262),
    "bpf": (321, 280),
}
# Landlock does not cover these either. They succeed and do nothing, so `shutil.copy` still works.
_IGNORED: _Calls = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
}
_SIGNALS: _Calls = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}
# Denied when this argument has any of these bits.
_DENIED_IF = {
    "prlimit64, on another process": ((302, 261), 0, 0xFFFFFFFF),
    "clone, into new namespaces": ((56, 220), 0, 0x7E020000),
    "sendto, low half of an address": ((44, 206), 4, 0xFFFFFFFF),
    "sendto, high half of an address": ((44, 206), 4.5, 0xFFFFFFFF),
}
_FIRST_RECENT_CALL = 424  # io_uring, clone3, pidfd and all later ones; libc does without them
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_ALLOW, _ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000


class SeccompFilter:
    def __init__(self, *, deny_signals: bool) -> None:
        machine = os.uname().machine
        if machine not in _ARCHITECTURES:
            raise OSError(errno.ENOSYS, f"there is no system call filter for {machine}")
        column, architecture = _ARCHITECTURES[machine]
        program = [
            (_LOAD, 0, 0, 4),
            (_IF_EQUAL, 1, 0, architecture),
            (_RETURN, 0, 0, _KILL),
            (_LOAD, 0, 0, 0),
            (_IF_AT_LEAST, 0, 1, _FIRST_RECENT_CALL),
            (_RETURN, 0, 0, _ERRNO | errno.ENOSYS),
        ]
        denied = {**_DENIED, **(_SIGNALS if deny_signals else {})}
        for calls, code in ((denied, errno.EPERM), (_IGNORED, 0)):
            numbers = [number for pair in calls.values() if (number := pair[column]) is not None]
            for left, number in zip(range(len(numbers), 0, -1), numbers):
                program.append((_IF_EQUAL, left - 1, left == 1, number))
            program.append((_RETURN, 0, 0, _ERRNO | code))
        for pair, argument, bits in _DENIED_IF.values():
            program += [
                (_IF_EQUAL, 0, 4, pair[column]),
                (_LOAD, 0, 0, 16 + int(8 * argument)),
                (_IF_ANY_BIT, 0, 1, bits),
                (_RETURN, 0, 0, _ERRNO | errno.EPERM),
                (_LOAD, 0, 0, 0),
            ]
        program.append((_RETURN, 0, 0, _ALLOW))
        code_bytes = b"".join(struct.pack("HBBI", *step) for step in program)
        self._code = ctypes.create_string_buffer(code_bytes)
        header = struct.pack("HP", len(program), ctypes.addressof(self._code))
        self._header = ctypes.create_string_buffer(header)
        self._address = ctypes.addressof(self._header)

    def install(self) -> None:
        prctl(PR_SET_SECCOMP, 2, self._address)
