"""What the key holds of the staff's tests."""

from msgspec import Struct

from autograder.results import Visibility
from autograder.sandbox.protocol import Limits

WORKER_MODULE = "autograder.sandbox.objects"  # a confined worker could not import it for itself
# Tests run in these turns, so that what a student is shown never follows what they are not.
OPEN, LEADERBOARD, AFTER_DUE_DATE, AFTER_PUBLISHED, SECRET = range(5)


class StaffTest(Struct, frozen=True):
    name: str  # pytest's id, with a serial number in the place of any parameters
    title: str
    points: float = 0.0
    number: str = ""
    tags: tuple[str, ...] = ()
    visibility: Visibility = "visible"
    hide_errors: str = ""
    partial: bool = False
    column: str = ""  # of the leaderboard
    ascending: bool = False
    skipped: bool = False  # even for the reference, so it carries no points

    @property
    def file(self) -> str:
        return self.name.partition("::")[0]

    @property
    def turn(self) -> int:
        if self.column:
            return LEADERBOARD
        if self.hide_errors or self.visibility == "hidden":
            return SECRET
        turns = {"after_due_date": AFTER_DUE_DATE, "after_published": AFTER_PUBLISHED}
        return turns.get(self.visibility, OPEN)

    @property
    def hidden(self) -> bool:
        return self.turn > LEADERBOARD


class Precedent(Struct, frozen=True):
    """What the reference did under the tests. It sets what a student's objects may do."""

    objects: set[str] = set()  # calls and attributes that gave instances or classes
    builtins: set[str] = set()  # those that gave functions, generators or modules
    stops: set[str] = set()  # calls that raised StopIteration
    exports: dict[str, dict[str, str]] = {}  # for each module, as `import *` finds them
    used: dict[str, set[str]] = {}  # for each module, the names that the tests took from it


class Suite(Struct, frozen=True):
    """What all the tests have in common."""

    limits: Limits = Limits()  # for each test
    precedent: Precedent | None = None  # None while it is being recorded
    seed: int = 0
    names: dict[str, list[str]] = {}  # what the tests need each submitted file to define
    left_out: int = 0  # how many tests a public key lacks
