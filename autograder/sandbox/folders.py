"""The folders that workers use: who can reach them, what they hold, and their removal."""

import os
import stat

_SCRATCH_SPACES = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


def cache_folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(home, "autograder")


def open_to_others(folder: str) -> bool:
    path = os.path.realpath(folder)
    if not os.stat(path).st_mode & stat.S_IROTH:
        return False
    while os.stat(path).st_mode & stat.S_IXOTH:
        if path == "/":
            return True
        path = os.path.dirname(path)
    return False


def contents(folder: str, *, most: int) -> dict[str, tuple[int, int]]:
    """Size and time of change by path, stopping after `most` entries. Links are not followed."""
    found: dict[str, tuple[int, int]] = {}
    pending = [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    status = entry.stat(follow_symlinks=False)
                    found[entry.path] = status.st_size, status.st_mtime_ns
                    if len(found) > most:
                        return found
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except OSError:  # it is changing as we look
            continue
    return found


def remove_folder(folder: str) -> None:
    try:
        for name in os.listdir(folder):
            os.unlink(f"{folder}/{name}")
        os.rmdir(folder)
    except OSError:
        if os.path.lexists(folder):
            _remove_whatever(folder)


def remove_strays(uid: int) -> None:
    """Without Landlock, a worker can write wherever anyone can."""
    for space in filter(os.path.isdir, _SCRATCH_SPACES):
        with os.scandir(space) as entries:
            for entry in entries:
                try:
                    if entry.stat(follow_symlinks=False).st_uid == uid:
                        _remove_whatever(entry.path)
                except FileNotFoundError:
                    continue


def _remove_whatever(path: str) -> None:
    """Unlike shutil.rmtree, these cope with any depth and with folders that cannot be listed."""
    import subprocess

    unlock = [] if os.geteuid() == 0 else [["/bin/chmod", "-R", "u+rwX", "--", path]]
    for command in (*unlock, ["/bin/rm", "-rf", "--", path]):
        subprocess.run(command, stderr=subprocess.DEVNULL, check=False)
