"""Grading the staff's own code for `verify`, in parallel, with the judge that students get."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

from msgspec import Struct, msgpack
from msgspec.structs import replace

from autograder.assignment.key import Exercise, Key
from autograder.authoring.mutation import Mutant
from autograder.errors import AutograderError, ConfinementError
from autograder.grading.judges import judging
from autograder.grading.submission import grade_upload
from autograder.results import Result
from autograder.sandbox.host import Sandbox, open_sandbox
from autograder.sandbox.protocol import Limits
from autograder.submission.upload import Upload

# A mutant that may never end gets at least this long, and this many times the solution's time.
SHORTEST_SECONDS = 0.2
SLOWDOWN = 10
MOST_JUDGES = 8  # more would spend longer starting than grading


class Trial(Struct, frozen=True):
    """A solution to grade: the whole reference or stub, or one function in an exercise's place."""

    kind: Literal["reference", "stub", "alternative", "mistake"]
    files: dict[str, bytes]
    exercise: str = ""
    function: str = ""


class Outcome(Struct, frozen=True):
    result: Result
    hurried: Result | None = None  # with half the time, if that was not enough


def all_passed(result: Result) -> bool:
    return all(each.passed for each in result.exercises)


@contextmanager
def outcomes(
    key: Key, solution: dict[str, bytes], trials: Sequence[Trial | Mutant]
) -> Iterator[Iterator[tuple[int, Outcome]]]:
    """Each trial's index and outcome, as they finish."""

    def decoded(index: int, answer: bytes | None) -> tuple[int, Outcome]:
        if answer is None:
            raise AutograderError(f"{key.name}: the judge's process ended twice on one trial.")
        return index, msgpack.decode(answer, type=Outcome)

    open_judge = partial(_open_judge, key, solution, trials)
    jobs = min(os.cpu_count() or 1, MOST_JUDGES)
    with judging(open_judge, range(len(trials)), jobs=jobs) as batches:
        yield (decoded(*each) for batch in batches for each in batch)


@contextmanager
def _open_judge(
    key: Key, solution: dict[str, bytes], trials: Sequence[Trial | Mutant]
) -> Iterator[Callable[[int], bytes]]:
    try:
        sandbox = open_sandbox(confined=True, many=True)
    except ConfinementError:  # all of this is the user's own code
        sandbox = open_sandbox(confined=False, many=True)
    with sandbox:
        judge = _Judge(key, solution, sandbox)
        yield lambda index: msgpack.encode(judge.outcome(trials[index]))


class _Judge:
    def __init__(self, key: Key, solution: dict[str, bytes], sandbox: Sandbox) -> None:
        self._key, self._solution, self._sandbox = key, solution, sandbox
        self._seconds: dict[str, float] = {}

    def outcome(self, trial: Trial | Mutant) -> Outcome:
        if isinstance(trial, Mutant):
            return Outcome(self._mutant(trial))
        key = _only(self._key, [trial.exercise]) if trial.exercise else self._key
        if trial.kind == "mistake":  # only its answers matter, so it may use a banned shortcut
            key = replace(key, exercises=tuple(replace(each, banned=[]) for each in key.exercises))
        aliases = {trial.exercise: f"{trial.kind}s.{trial.function}"} if trial.exercise else {}
        grade = partial(
            grade_upload, upload=Upload(trial.files), sandbox=self._sandbox, aliases=aliases
        )
        if trial.kind in ("stub", "mistake"):
            return Outcome(grade(key))
        # Right work passes with half the time too, so the usual case needs one run.
        hurried = grade(_with_half_the_time(key))
        if all_passed(hurried):
            return Outcome(hurried)
        return Outcome(grade(key), hurried)

    def _mutant(self, mutant: Mutant) -> Result:
        upload = Upload({**self._solution, mutant.file: mutant.data})
        key = _only(self._key, mutant.exercises)
        result = self._by_exercises(key, mutant, upload) if key.exercises else None
        if result and not (all_passed(result) and self._key.staff_tests):
            return result
        return self._by_staff_tests(mutant, upload)

    def _by_staff_tests(self, mutant: Mutant, upload: Upload) -> Result:
        key = replace(self._key, exercises=(), questions=())
        if mutant.loops:
            if "" not in self._seconds:
                self._seconds[""] = min(self._time(key) for _ in range(2))
            limits = key.suite.limits
            seconds = min(max(SHORTEST_SECONDS, SLOWDOWN * self._seconds[""]), limits.cpu_seconds)
            key = replace(
                key, suite=replace(key.suite, limits=replace(limits, cpu_seconds=seconds))
            )
        return grade_upload(key, upload, self._sandbox, fail_fast=True)

    def _by_exercises(self, key: Key, mutant: Mutant, upload: Upload) -> Result:
        if mutant.loops:
            # Waiting out the limit for each endless loop would take minutes.
            quick = replace(key, exercises=tuple(map(self._examples_in_haste, key.exercises)))
            result = grade_upload(quick, upload, self._sandbox, fail_fast=True)
            if not all_passed(result):
                return result
        return grade_upload(key, upload, self._sandbox, fail_fast=True)

    def _examples_in_haste(self, exercise: Exercise) -> Exercise:
        """The public checks, with their share of the time: slower work cannot finish them all."""
        examples = replace(exercise, hidden=[], pool=[], mistakes=[])
        if exercise.name not in self._seconds:
            key = replace(self._key, exercises=(examples,), questions=(), staff_tests=())
            self._seconds[exercise.name] = min(self._time(key) for _ in range(2))
        share = _calls(examples) / max(1, _calls(exercise))
        allowed = exercise.limits.cpu_seconds
        seconds = max(SHORTEST_SECONDS, SLOWDOWN * self._seconds[exercise.name], share * allowed)
        return replace(examples, limits=replace(exercise.limits, cpu_seconds=min(seconds, allowed)))

    def _time(self, key: Key) -> float:
        started = time.monotonic()
        grade_upload(key, Upload(self._solution), self._sandbox, fail_fast=True)
        return time.monotonic() - started


def _calls(exercise: Exercise) -> int:
    batches = [check.batch for check in (*exercise.public, *exercise.hidden)]
    return sum(sum(batch.repeats) or batch.count for batch in batches)


def _only(key: Key, names: Sequence[str]) -> Key:
    exercises = tuple(each for each in key.exercises if each.name in names)
    return replace(key, exercises=exercises, questions=(), staff_tests=())


def _with_half_the_time(key: Key) -> Key:
    def halved(limits: Limits) -> Limits:
        cpu, clock = limits.cpu_seconds, limits.clock_seconds
        return replace(limits, cpu_seconds=cpu / 2, clock_seconds=clock / 2)

    return replace(
        key,
        exercises=tuple(replace(each, limits=halved(each.limits)) for each in key.exercises),
        suite=replace(key.suite, limits=halved(key.suite.limits)),
        load_seconds=key.load_seconds / 2,
    )
