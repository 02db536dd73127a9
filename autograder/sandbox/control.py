"""What the judge and the fork server say to each other. No student code has a part in it."""

import os

from msgspec import Struct

from autograder.sandbox.protocol import Limits

CONTROL_FD = 3
DUMP_SIGNAL = 60  # a real-time signal that nothing else uses: the worker writes down its stack
_SIGKILL = 9


class Start(Struct, frozen=True, array_like=True):
    """Sent with the worker's request pipe, reply pipe and trace file. Answered by its pid."""

    folder: str
    limits: Limits
    preload: list[str]
    probe: list[bytes]  # paths that the worker must be unable to open
    one_of_many: bool


class Ready(Struct, frozen=True, array_like=True):
    """A worker's first frame, sent before it has read any student code."""

    layers: list[str]
    refusal: str = ""
    readable: bytes = b""


def kill_group(leader: int) -> None:
    for target in (leader, -leader):  # the leader may not have made its group yet
        try:
            os.kill(target, _SIGKILL)
        except ProcessLookupError:
            pass
