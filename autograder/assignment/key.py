"""The answer key: everything that grading needs, as plain data."""

from msgspec import Struct

from autograder import wire
from autograder.checks.answers import Question
from autograder.checks.records import Check, Mistake
from autograder.checks.signature import Signature
from autograder.checks.staff_tests.records import StaffTest, Suite
from autograder.compare import Comparison
from autograder.policies import Policies
from autograder.sandbox.protocol import Limits, Target


class Exercise(Struct, frozen=True):
    name: str
    file: str
    points: float
    target: Target
    signature: Signature
    comparison: Comparison
    limits: Limits
    banned: list[str]
    public: list[Check]
    hidden: list[Check] = []
    pool: list[Check] = []  # small cases for feedback; they carry no points
    mistakes: list[Mistake] = []
    alternatives: list[str] = []  # functions in alternatives.py
    hidden_left_out: int = 0  # in a public key


class Key(Struct, frozen=True):
    name: str
    title: str
    submission: tuple[str, ...]
    exercises: tuple[Exercise, ...]
    questions: tuple[Question, ...]
    stubs: dict[str, bytes]
    files: dict[str, bytes]  # the assignment's data and scripts
    requires: list[str]
    load_seconds: float
    policies: Policies
    fingerprint: str = ""
    trusted: dict[str, bytes] = {}  # the staff's files that run during grading
    staff_tests: tuple[StaffTest, ...] = ()
    suite: Suite = Suite()

    @property
    def graded_names(self) -> list[str]:
        """The definitions that an exercise or a staff test grades."""
        tested = [name for names in self.suite.names.values() for name in names]
        return list(dict.fromkeys([*(each.name for each in self.exercises), *tested]))


encode_key = wire.pack
_unpack_key = wire.decoder(Key)


def decode_key(data: bytes) -> Key:
    key: Key = _unpack_key(data)
    return key


def public_key(key: Key) -> Key:
    """Built from a list of what students may see, so that a new field is private by default."""
    exercises = tuple(
        Exercise(
            name=each.name,
            file=each.file,
            points=each.points,
            target=each.target,
            signature=each.signature,
            comparison=each.comparison,
            limits=each.limits,
            banned=each.banned,
            public=each.public,
            hidden_left_out=each.hidden_left_out + len(each.hidden),
        )
        for each in key.exercises
    )
    questions = tuple(
        each
        if each.practice
        else Question(
            each.name, each.file, each.ask, each.points, False, each.choices, each.several
        )
        for each in key.questions
    )
    tests = sum(not test.column for test in key.staff_tests)
    return Key(
        name=key.name,
        title=key.title,
        submission=key.submission,
        exercises=exercises,
        questions=questions,
        stubs=key.stubs,
        files=key.files,
        requires=key.requires,
        load_seconds=key.load_seconds,
        policies=Policies(),
        suite=Suite(names=key.suite.names, left_out=key.suite.left_out + tests),
    )
