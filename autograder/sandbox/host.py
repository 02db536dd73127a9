"""Where workers come from. Open a sandbox early: its server loads NumPy while the judge goes on."""

from __future__ import annotations

import os
import sys

from autograder.errors import ConfinementError

TYPE_CHECKING = False  # importing `typing` here would delay the server's start
if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from autograder.sandbox.process import Process
    from autograder.sandbox.protocol import Limits


def refusal(reason: str) -> ConfinementError:
    return ConfinementError(
        f"Student code cannot be confined here: {reason}. Grade on Gradescope, in WSL or in a "
        "Linux container, or pass --unconfined to run it with your own rights."
    )


class Sandbox:
    """Starts one worker at a time."""

    layers: tuple[str, ...] = ()  # the confinement in force, known once a worker has started
    scratch: str  # a folder that is gone when the sandbox is, even after a kill
    _companion: Sandbox | None = None

    def companion(self) -> Sandbox:
        """An unconfined sandbox for the staff's own code. It is closed with this one."""
        self._companion = self._companion or open_sandbox(confined=False)
        return self._companion

    def start(self, files: dict[str, bytes], limits: Limits, preload: list[str]) -> Process:
        """A worker in a private copy of `files`, with the modules in `preload` at hand."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.close()
        finally:
            if self._companion:
                self._companion.close()


def open_sandbox(
    *, confined: bool, secrets: Sequence[Path | str] = (), many: bool = False
) -> Sandbox:
    """`secrets` are proved unreadable before student code runs. `many` tunes it for a class.

    A ConfinementError comes from here if `many` is set, and otherwise from the first `start`.
    """
    if sys.platform == "linux" and hasattr(os, "fork"):
        from autograder.sandbox.linux import LinuxSandbox

        return LinuxSandbox(confined=confined, secrets=secrets, many=many)
    if confined:
        raise refusal("that needs Linux")
    from autograder.sandbox.portable import PortableSandbox

    return PortableSandbox()
