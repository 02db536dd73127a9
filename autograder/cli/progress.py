"""How far a long job has come."""

import sys
import time


class Progress:
    """One line that is redrawn in a terminal, or a line now and then in a log."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._live = sys.stderr.isatty()
        self._interval = 0.1 if self._live else 5.0
        self._started = self._shown = time.monotonic()
        self._width = 0

    def show(self, done: int, total: int) -> None:
        now = time.monotonic()
        if not done:
            self._started = self._shown = now
        elif now - self._shown >= self._interval:
            self._shown = now
            left = (now - self._started) * (total - done) / done
            self.say(f"{self._label} {done:,} of {total:,}, about {left:.0f} s left")

    def say(self, line: str) -> None:
        if self._live:
            self._width = max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
