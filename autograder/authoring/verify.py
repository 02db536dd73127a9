"""Proving an assignment fit to release: right work passes, wrong work fails, nothing leaks."""

from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from autograder.assignment.cache import cached_key
from autograder.assignment.compiler import reference_files
from autograder.assignment.key import Exercise, Key
from autograder.assignment.loader import Assignment, load_assignment
from autograder.authoring.findings import Finding
from autograder.authoring.mutation import Mutant, mutants
from autograder.authoring.public_files import leak_findings, stub_findings
from autograder.authoring.slips import slip_findings
from autograder.authoring.source import Source
from autograder.authoring.survivors import survivor_findings
from autograder.authoring.trials import Outcome, Trial, all_passed, outcomes
from autograder.checks.records import Custom, Values
from autograder.errors import AssignmentError
from autograder.report.text import exercise_text, points
from autograder.results import Result, Status, Verdict


class Report(Struct, frozen=True):
    findings: list[Finding]
    summary: str = ""  # what was tried; empty if the reference's own faults ended the run


def verify(folder: Path, reference: Path | None, *, progress: Callable[[int, int], None]) -> Report:
    """Raises AssignmentError if the YAML cannot be read. Every other fault is a finding."""
    assignment = load_assignment(folder, reference)
    try:
        key = cached_key(folder, reference)
    except AssignmentError as error:
        return Report([Finding("", str(error), "")])

    solution = reference_files(assignment)
    sources = _solution_sources(key, solution)
    plots = {each.name for each in key.exercises if each.target.figure}
    changed = mutants(sources, {name: name in plots for name in key.graded_names})
    trials: list[Trial | Mutant] = [*_trials(assignment, key, solution), *changed]
    done: dict[int, Outcome] = {}
    progress(0, len(trials))
    with outcomes(key, solution, trials) as finished:
        for index, outcome in finished:
            done[index] = outcome
            progress(len(done), len(trials))
            if index == 0 and not all_passed(outcome.result):
                break  # nothing can be learned from variations of a failing reference

    findings = list(_file_findings(assignment, key, sources))
    if not all_passed(done[0].result):
        first = Trial("reference", solution)
        return Report([*findings, *_trial_findings(assignment, first, done[0])])
    survivors = []
    for index, trial in enumerate(trials):
        if isinstance(trial, Trial):
            findings += _trial_findings(assignment, trial, done[index])
        elif all_passed(done[index].result):
            survivors.append(trial)
    findings += _broken_checks(assignment, [done[index].result for index in sorted(done)])
    findings += survivor_findings(assignment, sources, mutants=changed, survivors=survivors)
    counts = {
        "exercises": len(key.exercises),
        "questions": len(key.questions),
        "staff tests": len(key.staff_tests),
        "alternatives": sum(len(each.alternatives) for each in key.exercises),
        "mistakes": sum(len(each.mistakes) for each in key.exercises),
    }
    parts = [f"{n} {noun[:-1] if n == 1 else noun}" for noun, n in counts.items() if n]
    parts.append(f"{len(changed) - len(survivors)} of {len(changed)} mutants caught")
    return Report(findings, ", ".join(parts))


def _solution_sources(key: Key, files: dict[str, bytes]) -> list[Source]:
    """The solution's files, and those beside them that they import."""
    names = list(key.submission)
    sources = []
    for name in names:
        sources.append(Source(name, files[name]))
        imported = {f"{module}.py" for module in sources[-1].imported_modules()}
        names += sorted(imported & files.keys() - {*names, *key.files})
    return sources


def _trials(assignment: Assignment, key: Key, solution: dict[str, bytes]) -> Iterator[Trial]:
    def with_file(name: str) -> dict[str, bytes]:
        return {**solution, name: (assignment.reference / name).read_bytes()}

    yield Trial("reference", solution)
    if key.stubs:
        yield Trial("stub", key.stubs)
    for exercise in key.exercises:
        for name in exercise.alternatives:
            yield Trial("alternative", with_file("alternatives.py"), exercise.name, name)
        for mistake in exercise.mistakes:
            yield Trial("mistake", with_file("mistakes.py"), exercise.name, mistake.name)


def _file_findings(assignment: Assignment, key: Key, sources: list[Source]) -> Iterator[Finding]:
    folder, exercises = assignment.folder, key.graded_names
    for solution in sources[: len(key.submission)]:
        place = str(folder / solution.name)
        if solution.name not in key.stubs:
            fix = "Write one, with the solution's signatures and docstrings."
            yield Finding(place, "There is no stub for students to start from.", fix)
            continue
        try:
            stub = Source(place, key.stubs[solution.name])
        except AssignmentError:  # grading the stub reports it, with the line
            continue
        questions = assignment.spec.questions
        yield from stub_findings(stub, solution, exercises=exercises, questions=questions)
    yield from leak_findings(folder, sources, exercises)
    yield from slip_findings(assignment, key, sources)
    for exercise in key.exercises:
        where = assignment.where("exercises", exercise.name)
        if _one_answer_fits_all(exercise):
            problem = (
                f"Every case of {exercise.name} has the same answer, so a constant would pass."
            )
            yield Finding(where, problem, "Add cases with other answers.")
        elif not any(check.decisive for check in exercise.hidden):
            lack = (
                "too few varied hidden cases to give partial credit"
                if exercise.hidden
                else "no hidden checks, so a table of its examples would pass"
            )
            fix = "Add `generate`, or `cases` in hidden.yaml."
            yield Finding(where, f"{exercise.name} has {lack}.", fix, warning=True)


def _one_answer_fits_all(exercise: Exercise) -> bool:
    checks = [*exercise.public, *exercise.hidden]
    if not exercise.hidden or any(c.raises or isinstance(c.rule, Custom) for c in checks):
        return False
    answers = [value for c in checks if isinstance(c.rule, Values) for value in c.rule.expected]
    return len(answers) > 1 and answers.count(answers[0]) == len(answers)


def _trial_findings(assignment: Assignment, trial: Trial, outcome: Outcome) -> Iterator[Finding]:
    result = outcome.result
    if trial.kind == "stub":
        yield from _stub_findings(assignment, result)
    elif trial.kind == "mistake":
        yield from _mistake_findings(_place(assignment, trial), trial, result)
    elif not all_passed(result):
        fix = "Mend it or its checks."
        if trial.kind == "alternative":
            fix = (
                "If it is right, loosen the tolerance or limits, or keep inputs inside the domain."
            )
        problem = f"{_title(trial)} does not earn full marks."
        yield Finding(_place(assignment, trial), problem, fix, evidence=_failures(result))
    elif outcome.hurried:
        yield Finding(
            _place(assignment, trial),
            f"{_title(trial)} passes, but not in half the time, so it would fail at half a CPU.",
            "Raise `limits` or `load_seconds`, or use fewer large cases.",
            evidence=_failures(outcome.hurried),
        )


def _stub_findings(assignment: Assignment, result: Result) -> Iterator[Finding]:
    place = str(assignment.folder / assignment.submission[0])
    if result.notes and result.status is not Status.GRADER_ERROR:
        fix = "Make it run as it is handed out."
        yield Finding(place, "The stub does not load.", fix, evidence="\n".join(result.notes))
    for each in result.exercises:
        if each.score > 0:
            problem = (
                f"The stub earns {points(each.score)} of {points(each.max_score)} for {each.name}."
            )
            yield Finding(place, problem, "Take work out of the stub, or add checks that it fails.")


def _mistake_findings(place: str, trial: Trial, result: Result) -> Iterator[Finding]:
    (graded,) = result.exercises
    if graded.passed:
        fix = "Add a case that it gets wrong or, if it is right, make it an alternative."
        yield Finding(place, f"{_title(trial)} earns full marks.", fix)
    elif graded.mistake != trial.function and result.status is not Status.GRADER_ERROR:
        yield Finding(
            place,
            f"{_title(trial)} is diagnosed as {graded.mistake or 'nothing'}, not as itself.",
            "If it behaves like another mistake, add a case that tells them apart or keep one. "
            "It must also fail on a value, within the limits, and the same way each time.",
            evidence=_failures(result),
        )


def _broken_checks(assignment: Assignment, results: list[Result]) -> Iterator[Finding]:
    """A check that breaks on wrong work would leave a student with no grade."""
    notes = [note for result in results for note in result.staff_notes]
    for note in {note.partition(":")[0]: note for note in notes}.values():
        fix = "Make the check pass or fail, whatever the function returns."
        yield Finding(str(assignment.reference), "Grading broke down.", fix, evidence=note)


def _title(trial: Trial) -> str:
    named = f" {trial.function} (for {trial.exercise})" if trial.function else ""
    return f"The {trial.kind}{named}"


def _place(assignment: Assignment, trial: Trial) -> str:
    if not trial.function:
        return str(assignment.reference / assignment.submission[0])
    file = f"{trial.kind}s.py"
    node = Source(file, trial.files[file]).functions().get(trial.function)
    return f"{assignment.reference / file}{f':{node.lineno}' if node else ''}"


def _failures(result: Result) -> str:
    parts = [*result.notes, *result.staff_notes]
    for each in result.exercises:
        if not each.passed:
            failed = tuple(check for check in each.checks if check.verdict is not Verdict.PASSED)
            text = exercise_text(replace(each, checks=failed, counterexample="", hint=""))
            parts.append(f"{each.name}, {text}")
    return "\n".join(parts)
