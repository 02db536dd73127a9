"""The messages between the judge and the tester, which is the process that runs pytest."""

from autograder.checks.staff_tests.records import Precedent, StaffTest
from autograder.results import Verdict
from autograder.sandbox.protocol import Message


class Plan(Message, frozen=True):
    """The judge's first message."""

    files: list[str]  # of tests
    modules: list[str]  # the submission's
    uploaded: list[str]
    seed: int
    mentioned: list[str]  # of the modules that are slow to import, and must be adapted if used
    precedent: Precedent | None
    tests: list[StaffTest] | None  # None to list them and run none


class Importing(Message, frozen=True):
    """An Outcome follows only if the import fails."""

    file: str  # empty for a conftest.py that all the tests depend on


class Testing(Message, frozen=True):
    """The next test of the plan begins."""


class Ask(Message, frozen=True):
    """To be passed to the worker. The judge answers with what the worker says."""

    letter: bytes


class Outcome(Message, frozen=True):
    """Of the test, or of the failed import, that was last announced."""

    verdict: Verdict
    message: str = ""
    printed: str = ""
    frames: tuple[tuple[str, int], ...] = ()  # of the student's
    place: str = ""  # the staff's file and line
    score: float | None = None
    value: float | str | None = None  # for the leaderboard
    skipped: bool = False
    spoilt: bool = False  # the two sides are out of step, and both must start again


class Done(Message, frozen=True):
    tests: tuple[StaffTest, ...] = ()
    precedent: Precedent | None = None
