"""What student code finds around it in a worker: streams, builtins and random state."""

import builtins
import io
import sys
from typing import Any

from autograder.sandbox.protocol import Raised

_LONGEST_MESSAGE = 600
_FRAMES_SHOWN = 4


class _Sink(io.RawIOBase):
    name = "<output>"

    def __init__(self) -> None:
        self.room = 0
        self.kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.kept += bytes(data[: self.room])
            self.room -= len(data)
        return len(data)

    def close(self) -> None:
        """Stay open, or one `sys.stdout.close()` would break every later `print`."""


class Output:
    """Keeps the start of what is printed and drops the rest."""

    def __init__(self) -> None:
        self._sink = _Sink()
        self._stream = self._new_stream()

    def _new_stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._sink, encoding="utf-8", errors="backslashreplace")

    def listen(self, room: int) -> None:
        try:
            self._stream.flush()
        except ValueError:  # student code detached it
            self._stream = self._new_stream()
        self._sink.room, self._sink.kept = room, b""
        sys.stdout = sys.stderr = self._stream

    def take(self, room: int) -> str:
        """What was printed since the last time."""
        self._stream.flush()
        sink = self._sink
        if not sink.kept:
            return ""
        text = sink.kept.decode(errors="replace") + ("\n[...]" if sink.room < 0 else "")
        sink.room, sink.kept = room, b""
        return text


def install_builtins() -> None:
    """Nothing may wait for a person, and what notebooks take for granted is there."""

    def no_input(prompt: object = "") -> str:
        raise EOFError("input() was called, but nobody is there to type while your work is graded")

    def ignore(*args: object, **kwargs: object) -> None:
        return None

    class Shell:
        """A notebook exported as a script has its timed code in calls of these."""

        def run_line_magic(self, magic: str, line: str, cell: str | None = None) -> None:
            if magic in ("time", "timeit", "capture", "prun"):
                exec(line if cell is None else cell, sys._getframe(1).f_globals)

        run_cell_magic = run_line_magic

        def __getattr__(self, name: str) -> Any:
            return ignore

    def leave(code: object = None) -> None:
        raise SystemExit(code)

    sys.breakpointhook = ignore
    vars(builtins).update(input=no_input, display=ignore, get_ipython=Shell, exit=leave, quit=leave)


def reseed(seed: int) -> None:
    """Make a regrade repeat, even for code that ignores the `rng` that it is given."""
    import random

    import numpy.random

    random.seed(seed)
    numpy.random.seed(seed % 2**32)
    # An unseeded `default_rng()` takes its entropy from here.
    vars(numpy.random.bit_generator)["randbits"] = random.Random(seed + 1).getrandbits


def describe_error(error: BaseException, sources: frozenset[str]) -> Raised:
    frames: list[tuple[str, int]] = []
    traceback = error.__traceback__
    while traceback:
        place = traceback.tb_frame.f_code.co_filename, traceback.tb_lineno or 0
        if place[0] in sources and frames[-1:] != [place]:
            frames.append(place)
        traceback = traceback.tb_next
    try:
        text = str(error)
    except BaseException:
        text = ""
    if isinstance(error, SyntaxError) and error.filename in sources:
        frames.append((str(error.filename), error.lineno or 0))
        text = str(error.msg)
    types = [kind.__name__[:100] for kind in type(error).__mro__[:20]]
    return Raised(types, text[:_LONGEST_MESSAGE], frames[-_FRAMES_SHOWN:])
