"""From an assignment and its reference to the answer key."""

from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from autograder.assignment.cache import fingerprint
from autograder.assignment.definitions import Definitions, limits_of, parse
from autograder.assignment.exercises import ExerciseCompiler
from autograder.assignment.inputs import Inputs
from autograder.assignment.key import Exercise, Key
from autograder.assignment.loader import Assignment
from autograder.assignment.marked import compile_mistake, marked_functions
from autograder.assignment.oracle import Oracle, load_staff_code, patient
from autograder.assignment.questions import compile_question
from autograder.assignment.reader import suggestion
from autograder.assignment.staff_tests import with_staff_tests
from autograder.checks.records import Custom
from autograder.checks.staff_code import importable, staff_module
from autograder.compare import Comparison
from autograder.files import files_under
from autograder.sandbox.host import Sandbox, open_sandbox
from autograder.sandbox.protocol import largest_limits
from autograder.sandbox.session import Session
from autograder.submission.upload import Upload

FALSE_FAILURE = 1e-6  # the chance that a right submission loses a point, over all random checks
_AUTHORING_ONLY = ("mistakes.py", "alternatives.py", "hidden.yaml")


def compile_key(assignment: Assignment) -> Key:
    reference = assignment.reference
    definitions = Definitions(assignment, reference)
    key = blank_key(assignment, definitions)
    with open_sandbox(confined=False) as sandbox, importable(reference.absolute()):
        with _session(assignment, key, sandbox, list(assignment.submission)) as session:
            load_staff_code(session, reference)
            questions = tuple(
                compile_question(assignment, name, definitions.file_of_variable(name), session)
                for name in assignment.spec.questions
            )
            exercises = tuple(_with_checks(assignment, each, session) for each in key.exercises)
        key = replace(key, exercises=exercises, questions=questions)
        key = replace(key, exercises=_with_marked_functions(assignment, key, sandbox))
        key = with_staff_tests(assignment, key, sandbox, reference_files(assignment))
    if not (key.exercises or key.questions or key.staff_tests):
        raise assignment.error(
            "there is nothing to grade. Add `exercises` or `questions`, or test_*.py files "
            f"in {reference}"
        )
    needs_staff_code = any(type(c.rule) is Custom for each in exercises for c in each.hidden)
    return replace(
        key,
        trusted={**key.files, **reference_files(assignment)} if needs_staff_code else key.trusted,
        fingerprint=fingerprint(assignment.folder, reference),
    )


def blank_key(assignment: Assignment, definitions: Definitions) -> Key:
    """All that needs no code to be run."""
    spec = assignment.spec
    exercises = []
    for name, exercise in spec.exercises.items():
        file, signature, target = definitions.function(name)
        limits = limits_of(spec.limits, exercise.limits)
        exercises.append(
            Exercise(
                name,
                file,
                exercise.points,
                target,
                signature,
                Comparison(),
                limits,
                exercise.ban,
                [],
            )
        )
    stubs = {file: assignment.folder / file for file in assignment.submission}
    return Key(
        name=assignment.name,
        title=spec.title,
        submission=assignment.submission,
        exercises=tuple(exercises),
        questions=(),
        stubs={file: path.read_bytes() for file, path in stubs.items() if path.is_file()},
        files=assignment.given_files(),
        requires=spec.requires,
        load_seconds=spec.load_seconds,
        policies=spec.policies,
    )


def reference_files(assignment: Assignment) -> dict[str, bytes]:
    """The solution with its helpers and data."""
    return {
        name: Path(path).read_bytes()
        for name, path in files_under(assignment.reference).items()
        if name not in _AUTHORING_ONLY and not name.startswith("samples/")
    }


def _session(assignment: Assignment, key: Key, sandbox: Sandbox, entries: list[str]) -> Session:
    files = {**key.files, **reference_files(assignment)}
    files |= {name: (assignment.reference / name).read_bytes() for name in entries}
    for name in entries:
        parse(assignment.reference / name)
    limits = patient(largest_limits([each.limits for each in key.exercises]))
    return Session(sandbox, Upload(files), entries=entries, limits=limits, load_seconds=120)


def _staff_functions(assignment: Assignment) -> Callable[[str], Any]:
    def staff_function(name: str) -> Any:
        path = assignment.reference / "checks.py"
        known = vars(staff_module(assignment.reference, "checks")) if path.exists() else {}
        if not callable(known.get(name)):
            own = [n for n, f in known.items() if getattr(f, "__module__", "") == "checks"]
            raise ValueError(f"there is no function `{name}` in {path}{suggestion(name, own)}")
        return known[name]

    return staff_function


def _with_checks(assignment: Assignment, blank: Exercise, session: Session) -> Exercise:
    solution = (decode_source(session.upload.files[file]) for file in assignment.submission)
    secret = assignment.hidden.seed or "\n".join(solution)
    staff_function = _staff_functions(assignment)
    inputs = Inputs(
        assignment, blank.name, blank.signature, secret=secret, staff_function=staff_function
    )
    oracle = Oracle(session, blank.target, blank.limits, assignment.reference)
    random = sum(bool(e.sampler or e.estimate) for e in assignment.spec.exercises.values())
    with session.isolated():
        compiler = ExerciseCompiler(assignment, blank, inputs, oracle, staff_function)
        return compiler.compile(FALSE_FAILURE / max(1, random))


def _with_marked_functions(
    assignment: Assignment, key: Key, sandbox: Sandbox
) -> tuple[Exercise, ...]:
    exercises = {each.name: each for each in key.exercises}
    for name, mark, _ in marked_functions(assignment, "alternatives"):
        each = exercises[mark.exercise]
        exercises[each.name] = replace(each, alternatives=[*each.alternatives, name])
    if mistakes := marked_functions(assignment, "mistakes"):
        with _session(assignment, key, sandbox, ["mistakes.py"]) as session:
            load_staff_code(session, assignment.reference)
            for name, mark, origin in mistakes:
                each = exercises[mark.exercise]
                target = replace(each.target, module="mistakes", function=name)
                oracle = Oracle(session, target, each.limits, assignment.reference)
                with session.isolated():
                    mistake = compile_mistake(each, name, mark, origin, oracle)
                exercises[each.name] = replace(each, mistakes=[*each.mistakes, mistake])
    return tuple(exercises.values())
