"""Listing the reference's test_*.py files for the key, and proving that the reference passes."""

import re
from hashlib import blake2b

from msgspec.structs import replace

from autograder.assignment.definitions import limits_of
from autograder.assignment.key import Key
from autograder.assignment.loader import Assignment
from autograder.assignment.oracle import patient
from autograder.checks.feedback import places
from autograder.checks.staff_tests.messages import Outcome
from autograder.checks.staff_tests.records import WORKER_MODULE, Precedent, StaffTest, Suite
from autograder.checks.staff_tests.referee import Bench, Referee, earns_all
from autograder.errors import AssignmentError
from autograder.results import Verdict
from autograder.sandbox.host import Sandbox
from autograder.sandbox.session import Session
from autograder.submission.upload import Upload

_MOST_PROBLEMS = 10
_ADVICE = (
    "The submission runs in a process and a folder of its own, so a test cannot read its text, "
    "share a file with it or run it as a script. See docs/staff-tests.md"
)
_OUT_OF_REACH = ("FileNotFoundError", "PermissionError", "OSError", "TypeError: module, class")


def with_staff_tests(
    assignment: Assignment, key: Key, sandbox: Sandbox, reference: dict[str, bytes]
) -> Key:
    files = [name for name in reference if _is_test_file(name, key)]
    if not files:
        return key
    limits = limits_of(assignment.spec.limits)
    written = b"\n".join(reference[file] for file in files)
    secret = (assignment.hidden.seed or "").encode() or written
    seed = int.from_bytes(blake2b(secret, digest_size=7).digest(), "big")
    suite = Suite(patient(limits), seed=seed)
    trusted = {**key.files, **reference}
    upload = Upload({**key.files, **_solution(key, reference)})
    with Session(
        sandbox,
        upload,
        entries=list(key.submission),
        limits=suite.limits,
        load_seconds=120,
        preload=[WORKER_MODULE],
    ) as session:
        referee = Referee(Bench(session, suite, trusted, key.submission, list(reference)))
        if fault := referee.list_tests(files):
            raise _error(assignment, upload, *fault, "this file cannot be used")
        tests = referee.done.tests
        for file in files:
            if not any(test.file == file for test in tests):
                message = "pytest finds no tests here. Add one, or rename the file"
                raise AssignmentError(f"{assignment.reference / file}: {message}")
        outcomes = referee.outcomes(tests, fail_fast=False)
    problems = [
        str(_error(assignment, upload, test.file, outcomes[test.name], problem))
        for test in tests
        if (problem := _shortfall(test, outcomes[test.name]))
    ]
    if problems:
        raise AssignmentError("\n".join(problems[:_MOST_PROBLEMS]))
    return replace(
        key,
        staff_tests=tuple(
            replace(each, points=0.0, skipped=True) if outcomes[each.name].skipped else each
            for each in tests
        ),
        suite=Suite(limits, referee.done.precedent, seed, _names(referee.done.precedent, written)),
        trusted=trusted,
    )


def _names(precedent: Precedent | None, tests: bytes) -> dict[str, list[str]]:
    """`import *` takes the reference's helpers too, so the tests must also mention a name."""
    words = set(re.findall(r"\w+", tests.decode(errors="replace")))
    used = precedent.used if precedent else {}
    return {f"{module}.py": sorted(names & words) for module, names in used.items()}


def _is_test_file(name: str, key: Key) -> bool:
    is_test = name.rpartition("/")[2].startswith("test_") and name.endswith(".py")
    return is_test and name not in key.submission and name not in key.files


def _solution(key: Key, reference: dict[str, bytes]) -> dict[str, bytes]:
    """With only the files that it names: a student's folder will not have the tests' data."""
    files = {name: reference[name] for name in key.submission}
    while True:
        code = b"\n".join(data for name, data in files.items() if name.endswith(".py"))
        named = {
            name: data
            for name, data in reference.items()
            if name not in files and name.partition("/")[0].partition(".")[0].encode() in code
        }
        if not named:
            return files
        files |= named


def _shortfall(test: StaffTest, outcome: Outcome) -> str:
    name = test.name.partition("::")[2]
    if outcome.skipped:
        return ""
    if outcome.verdict is not Verdict.PASSED:
        return f"the reference does not pass {name}"
    if not earns_all(test, outcome):
        return f"the reference earns {outcome.score:g} of {test.points:g} in {name}"
    if test.column and outcome.value is None:
        return f"{name} gives the leaderboard neither a finite number nor a string"
    return ""


def _error(
    assignment: Assignment, upload: Upload, file: str, outcome: Outcome, problem: str
) -> AssignmentError:
    lines = [*places(upload, list(outcome.frames)), *outcome.message.splitlines()]
    if outcome.message.startswith(_OUT_OF_REACH):
        lines.append(_ADVICE)
    headline = f"{assignment.reference / (outcome.place or file)}: {problem}"
    return AssignmentError("\n  ".join([headline, *lines]))
