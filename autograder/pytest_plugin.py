"""A handout's public checks as pytest items. Its conftest.py imports the two hooks."""

import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from autograder.assignment.shipped import PUBLIC_KEY
from autograder.errors import AutograderError
from autograder.grading.submission import ungraded
from autograder.report.text import exercise_text, printable
from autograder.results import Result, Status, Verdict
from autograder.selfcheck import caveat, check_work, handout_key

_CLOSING_LINES = pytest.StashKey[list[str]]()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name == "check.py" and (file_path.parent / PUBLIC_KEY).is_file():
        return Handout.from_parent(parent, path=file_path)
    return None


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    lines = config.stash.get(_CLOSING_LINES, [])
    while lines:  # emptied, since each handout in a run registers this hook
        terminalreporter.write_line(lines.pop(0), yellow=True)


class Handout(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        """Runs none of the student's code, since editors collect at every save."""
        self.key = handout_key(self.path.parent)
        for exercise in ungraded(self.key, Status.GRADED, "").exercises:
            for index, check in enumerate(exercise.checks):
                name = f"{exercise.name}[{check.name}]"
                yield PublicCheck.from_parent(self, name=name, exercise=exercise.name, index=index)

    @cached_property
    def result(self) -> Result:
        """One run serves all of the selected items."""
        selected = {
            item.exercise
            for item in self.session.items
            if isinstance(item, PublicCheck) and item.parent is self
        }
        # A test file of the student's puts their folder on the path, which the worker inherits.
        # There a random.py of theirs would replace Python's own.
        folder = self.path.parent.resolve()
        path = [entry for entry in sys.path if Path(entry).resolve() != folder]
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(sys, "path", path)
                result = check_work(self.key, self.path.parent, only=selected)
        except AutograderError as error:
            pytest.exit(printable(str(error)), returncode=2)
        lines = self.config.stash.setdefault(_CLOSING_LINES, [])
        lines += [*map(printable, result.notes), caveat(result)]
        return result


class PublicCheck(pytest.Item):
    def __init__(self, *, exercise: str, index: int, **options: Any) -> None:
        super().__init__(**options)
        self.exercise, self.index = exercise, index

    def runtest(self) -> None:
        assert isinstance(self.parent, Handout)
        result = self.parent.result
        exercise = next(each for each in result.exercises if each.name == self.exercise)
        check = exercise.checks[self.index]
        if check.verdict is not Verdict.PASSED:
            text = exercise_text(replace(exercise, checks=(check,), hidden_checks_left=0))
            unread = result.status in (Status.MISSING, Status.UNREADABLE)
            pytest.fail(printable("\n".join(result.notes)) if unread else text, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
