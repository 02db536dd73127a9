"""The one judge: an answer key and a submission in, a Result out."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from autograder.assignment.key import Exercise, Key
from autograder.checks.feedback import error_lines
from autograder.checks.staff_tests.records import WORKER_MODULE
from autograder.errors import ConfinementError, UploadError
from autograder.grading.exercise import ExerciseRun
from autograder.grading.questions import grade_question, question_result
from autograder.results import (
    CheckResult,
    ExerciseResult,
    LeaderboardEntry,
    Result,
    Status,
    Verdict,
)
from autograder.sandbox.host import Sandbox
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import largest_limits
from autograder.sandbox.session import Session
from autograder.submission.intake import EmptyUpload, read_upload
from autograder.submission.upload import Upload

_MOST_PROBLEMS_SHOWN = 8


def grade_path(key: Key, path: Path, sandbox: Sandbox, *, deadline: float | None = None) -> Result:
    """`deadline` is a reading of time.monotonic() by which there must be a result."""
    try:
        upload = read_upload(path, wanted=key.submission, stubs=key.stubs, names=names_by_file(key))
    except UploadError as error:
        return refused(key, error)
    return grade_upload(key, upload, sandbox, deadline=deadline)


def names_by_file(key: Key) -> dict[str, list[str]]:
    """What each submitted file should define."""
    parts = [(each.file, each.name) for each in key.exercises]
    parts += [(each.file, each.name) for each in key.questions]
    parts += [(file, name) for file, names in key.suite.names.items() for name in names]
    return {wanted: [name for file, name in parts if file == wanted] for wanted in key.submission}


def refused(key: Key, error: UploadError) -> Result:
    status = Status.MISSING if isinstance(error, EmptyUpload) else Status.UNREADABLE
    return ungraded(key, status, str(error))


def ungraded(key: Key, status: Status, note: str) -> Result:
    """Every exercise is listed, with no points."""
    verdict = Verdict.GRADER_ERROR if status is Status.GRADER_ERROR else Verdict.NOT_RUN
    exercises = [
        ExerciseResult(
            each.name,
            0.0,
            each.points,
            tuple(CheckResult(check.name, verdict) for check in each.public)
            + tuple(CheckResult(check.name, verdict, hidden=True) for check in each.hidden),
            note="Not graded.",
            hidden_checks_left=each.hidden_left_out,
        )
        for each in key.exercises
    ]
    exercises += [question_result(each, verdict, "Not graded.") for each in key.questions]
    if key.staff_tests or key.suite.left_out:
        from autograder.grading.staff_tests import ungraded_tests

        exercises += ungraded_tests(key, verdict)
    return Result(key.title, _with_visibility(key, exercises), status, notes=(note,))


def grade_upload(
    key: Key,
    upload: Upload,
    sandbox: Sandbox,
    *,
    deadline: float | None = None,
    aliases: Mapping[str, str] | None = None,
    fail_fast: bool = False,
) -> Result:
    """`aliases` grades "module.function" in an exercise's place. `fail_fast` stops at a failure."""
    try:
        with ExitStack() as cleanup:
            return _grade(key, upload, sandbox, cleanup, deadline, aliases or {}, fail_fast)
    except ConfinementError:
        raise
    except Exception:
        import traceback

        result = ungraded(key, Status.GRADER_ERROR, "Please tell the course staff.")
        return replace(result, staff_notes=(traceback.format_exc(),))


def _grade(
    key: Key,
    upload: Upload,
    sandbox: Sandbox,
    cleanup: ExitStack,
    deadline: float | None,
    aliases: Mapping[str, str],
    fail_fast: bool,
) -> Result:
    exercises = [_aliased(each, aliases.get(each.name)) for each in key.exercises]
    entries = [*key.submission, *(f"{alias.rpartition('.')[0]}.py" for alias in aliases.values())]
    limits = [each.limits for each in exercises]
    if key.staff_tests:
        sandbox.companion()  # it starts up while the submission loads
        limits.append(key.suite.limits)
    session = Session(
        sandbox,
        replace(upload, files=_with_given_files(key, upload)),
        entries=entries,
        limits=largest_limits(limits),
        load_seconds=key.load_seconds,
        deadline=_halfway_to(deadline),
        preload=[WORKER_MODULE] if key.staff_tests else [],
    )
    cleanup.enter_context(session)
    notes = list(upload.notes)
    try:
        session.load()
    except Fault as fault:
        notes.append(f"Nothing could be graded: your code {fault.reason}.")
    session.deadline = deadline
    answers = [grade_question(each, session, _halfway_to(deadline)) for each in key.questions]
    staff_function = _staff_functions(key, sandbox, cleanup)
    runs = [ExerciseRun(each, session, staff_function) for each in exercises]
    # All that will be shown comes first: no process or folder has seen a hidden input by then.
    going = True
    for run in runs:
        going = going and (
            run.run_public(_halfway_to(deadline), with_pool=not fail_fast) or not fail_fast
        )
    tests: list[ExerciseResult] = []
    leaderboard: tuple[LeaderboardEntry, ...] = ()
    if key.staff_tests or key.suite.left_out:
        from autograder.grading.staff_tests import run_tests

        # Their visible ones end the public phase, and the others begin the hidden one.
        share = partial(_halfway_to, _halfway_to(deadline) if runs else deadline)
        tests, leaderboard = run_tests(key, upload, session, share, fail_fast=fail_fast, run=going)
        going = going and (all(each.passed for each in tests) or not fail_fast)
    for run in runs:
        limit = deadline if run is runs[-1] else _halfway_to(deadline)
        going = going and (run.run_hidden(limit) or not fail_fast)
    results = [*(run.result() for run in runs), *answers, *tests]
    verdicts = {check.verdict for each in results for check in each.checks}
    timed_out = Verdict.TIMED_OUT in verdicts or session.top_level_timed_out
    status = Status.TIMED_OUT if timed_out else Status.GRADED
    faults = tuple(
        f"The check `{check.name}` of {each.name} is broken: {check.detail}"
        for each in results
        for check in each.checks
        if check.verdict is Verdict.GRADER_ERROR
    )
    return Result(
        key.title,
        _with_visibility(key, results),
        Status.GRADER_ERROR if faults else status,
        notes=(*notes, *_top_level_notes(session)),
        staff_notes=faults,
        confinement=sandbox.layers,
        leaderboard=leaderboard,
    )


def _halfway_to(deadline: float | None) -> float | None:
    """No step may use more than half of the time left, so a slow one cannot starve the rest."""
    return None if deadline is None else (deadline + time.monotonic()) / 2


def _aliased(exercise: Exercise, alias: str | None) -> Exercise:
    if alias is None:
        return exercise
    module, _, function = alias.rpartition(".")
    return replace(exercise, target=replace(exercise.target, module=module, function=function))


def _with_given_files(key: Key, upload: Upload) -> dict[str, bytes]:
    """A student's own file wins over ours, as it did on their machine."""
    if not key.files:
        return upload.files

    def clashes(given: str) -> bool:
        return any(
            f"{own}/".startswith(f"{given}/") or given.startswith(f"{own}/") for own in upload.files
        )

    return {**{name: data for name, data in key.files.items() if not clashes(name)}, **upload.files}


def _staff_functions(key: Key, sandbox: Sandbox, cleanup: ExitStack) -> Callable[[str], Any]:
    """Looks up a function of checks.py, which is imported only if a check needs it."""
    loaded: dict[str, Any] = {}

    def staff_function(name: str) -> Any:
        if not loaded:
            import shutil

            from autograder.checks.staff_code import importable, staff_module
            from autograder.files import write_files

            folder = Path(sandbox.scratch, f"staff-{os.urandom(6).hex()}")
            write_files(str(folder), key.trusted)
            cleanup.callback(shutil.rmtree, folder)
            cleanup.enter_context(importable(folder))
            loaded.update(vars(staff_module(folder, "checks")))
        return loaded[name]

    return staff_function


def _top_level_notes(session: Session) -> list[str]:
    problems = session.problems
    notes = [
        "This part of your file failed and was left out; the rest was graded:\n  "
        + "\n  ".join(error_lines(session.upload, problem.raised))
        for problem in problems[:_MOST_PROBLEMS_SHOWN]
    ]
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        notes.append(f"{len(problems) - _MOST_PROBLEMS_SHOWN} more parts failed.")
    return notes


def _with_visibility(key: Key, exercises: list[ExerciseResult]) -> tuple[ExerciseResult, ...]:
    policy = key.policies.visibility
    return tuple(
        replace(each, visibility=policy)
        if policy != "visible"
        and each.kind != "practice"
        and (each.visibility == "visible" or policy == "hidden")
        else each
        for each in exercises
    )
