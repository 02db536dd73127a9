"""What a test does to its own interpreter and means for student code too: seeds and patches."""

import os
import random
import sys
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

import numpy.random
import pytest
from gradescope_utils.autograder_utils import files

from autograder.checks.staff_tests.remote import Remote

_GENERATORS = ((random, "getstate", "setstate"), (numpy.random, "get_state", "set_state"))
_CAPTURED = (("sys", "stdout"), ("sys", "stderr"))  # prints are written to these as they arrive


class Ambience:
    def __init__(self, remote: Remote, is_library: Callable[[str], bool]) -> None:
        self.seeded = False  # by the staff's own code
        self._remote, self._is_library = remote, is_library
        self._states_due: dict[ModuleType, tuple[str, str]] = {}
        self._originals: dict[tuple[str, str], Any] = {("sys", "stdin"): sys.stdin}
        self._sent: dict[tuple[str, str], Any] = dict(self._originals)

    def install(self, mentioned: list[str]) -> None:
        self._remote.before_call = self._catch_up
        for module, getter, setter in _GENERATORS:
            self._watch_seed(module, getter, setter)
        # Neither library has a hook for this.
        _after(pytest.MonkeyPatch, "setattr", lambda patch: self._watch(*patch._setattr[-1]))
        if "unittest.mock" in mentioned:
            from unittest import mock

            _after(
                mock._patch,
                "__enter__",
                lambda patch: self._watch(patch.target, patch.attribute, patch.temp_original),
            )

    def _watch_seed(self, module: ModuleType, getter: str, setter: str) -> None:
        def note(*_: Any) -> None:
            self.seeded = True
            self._states_due[module] = getter, setter

        _after(module, "seed", note)

    def forget_seeds(self) -> None:
        """The grader's own seed would let student code foresee the inputs."""
        self.seeded = False
        self._states_due.clear()

    def _watch(self, target: Any, name: str, original: Any) -> None:
        if type(target) is ModuleType and self._is_library(target.__name__):
            place = target.__name__, name
            if place not in _CAPTURED:
                self._originals.setdefault(place, original)
                self._sent.setdefault(place, original)

    def _catch_up(self) -> None:
        while self._states_due:
            module, (getter, setter) = self._states_due.popitem()
            self._remote.ask("seed", module.__name__, setter, getattr(module, getter)())
        for place, original in self._originals.items():
            now = getattr(sys.modules[place[0]], place[1], original)
            if type(now).__module__ == "_pytest.capture":  # its stdin, which only refuses
                now = original
            if now is not self._sent[place]:
                self._sent[place] = now
                self._remote.ask("patch", *place, *([] if now is original else [now]))


def _after(owner: Any, name: str, then: Callable[..., None]) -> None:
    """Follow each call of a function by a call of `then`, with its first argument."""
    original = getattr(owner, name)

    @wraps(original)
    def followed(*args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        then(*args[:1])
        return result

    setattr(owner, name, followed)


def answer_for_files(uploaded: list[str]) -> None:
    """`check_submitted_files` looks in a folder that only Gradescope has."""
    on_disk = files.check_submitted_files

    def check_submitted_files(paths: Any, base: str = files.SUBMISSION_BASE) -> Any:
        inside = os.path.relpath(base, files.SUBMISSION_BASE)
        if inside.startswith(os.pardir):
            return on_disk(paths, base)
        present = set(map(os.path.normpath, uploaded))
        return [p for p in paths if os.path.normpath(os.path.join(inside, p)) not in present]

    files.check_submitted_files = check_submitted_files
