"""The start of a worker that is a plain subprocess."""

import faulthandler
import gc
import os
import sys
import threading
import time
from typing import NoReturn

from autograder import wire
from autograder.sandbox.control import Ready
from autograder.sandbox.surroundings import install_builtins
from autograder.sandbox.worker import Worker


def _report_cpu_time(path: str) -> None:
    """The standard library cannot measure another process here. The code is the user's own."""
    with open(path, "r+b", buffering=0) as file:
        while True:
            file.seek(0)
            file.write(b"%012.3f" % time.process_time())
            time.sleep(0.05)


def main(cpu_file: str) -> NoReturn:
    request_fd, reply_fd, trace_fd = map(os.dup, (0, 1, 2))
    if sys.platform == "win32":
        import msvcrt

        for fd in (request_fd, reply_fd, trace_fd):
            msvcrt.setmode(fd, os.O_BINARY)
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1, 2):
        os.dup2(null, fd)
    faulthandler.enable(trace_fd, all_threads=False)
    install_builtins()
    sys.dont_write_bytecode = True
    gc.enable()
    threading.Thread(target=_report_cpu_time, args=(cpu_file,), daemon=True).start()
    worker = Worker(request_fd, reply_fd, trace_fd, lambda megabytes: None)
    worker.serve(greeting=wire.pack(Ready([])))
