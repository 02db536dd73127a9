"""The functions of mistakes.py and alternatives.py, and what each mistake does on the checks."""

import ast
from pathlib import Path

from msgspec.structs import replace

from autograder import wire
from autograder.assignment.definitions import parse
from autograder.assignment.key import Exercise
from autograder.assignment.loader import Assignment
from autograder.assignment.oracle import Oracle, raised_at
from autograder.assignment.reader import suggestion
from autograder.checks.feedback import error_name
from autograder.checks.records import Drawn, Mistake, Sampled, Values
from autograder.checks.sampling.plan import Likeness
from autograder.checks.staff_code import staff_module
from autograder.errors import AssignmentError
from autograder.marks import Mark
from autograder.sandbox.protocol import Raised

_TYPOS = ("NameError", "AttributeError", "ImportError", "ModuleNotFoundError")


def marked_functions(assignment: Assignment, module: str) -> list[tuple[str, Mark, str]]:
    """Name, mark and FILE:LINE. Call this while the reference folder is importable."""
    path = assignment.reference / f"{module}.py"
    if not path.exists():
        return []
    origins: dict[str, str] = {}
    for node in parse(path).body:
        if isinstance(node, ast.FunctionDef):
            if node.name in origins:
                message = f"`{node.name}` is already at {origins[node.name]}. Rename one"
                raise AssignmentError(f"{path}:{node.lineno}: {message}")
            origins[node.name] = f"{path}:{node.lineno}"
    found = []
    for name, function in vars(staff_module(assignment.reference, module)).items():
        for mark in getattr(function, "autograder_marks", []) if callable(function) else []:
            origin, exercises = origins.get(name, str(path)), assignment.spec.exercises
            if mark.exercise not in exercises:
                known = suggestion(str(mark.exercise), exercises)
                raise AssignmentError(f"{origin}: there is no exercise `{mark.exercise}`{known}")
            if (mark.hint is None) != (module == "alternatives"):
                raise AssignmentError(f"{origin}: use @{module[:-1]} in this file")
            if not 0 <= mark.credit < 1:
                raise AssignmentError(f"{origin}: `credit` is a share, from 0 to less than 1")
            found.append((name, mark, origin))
    return found


def compile_mistake(
    exercise: Exercise, name: str, mark: Mark, origin: str, oracle: Oracle
) -> Mistake:
    replies: list[bytes] = []
    likenesses: list[list[Likeness | None]] = []
    errors: list[Raised | None] = []  # one for each valid input
    for check in (*exercise.public, *exercise.hidden):
        rule = check.rule
        likenesses.append([])
        if not isinstance(rule, (Values, Sampled, Drawn)):
            replies.append(b"")
            continue
        if isinstance(rule, Sampled):
            from autograder.checks.sampling.likeness import fingerprint_mistake

            # Other draws than a submission will make, as the likeness's bounds assume.
            reply = oracle.run(replace(check.batch, seed=check.batch.seed + 1), origin)
            likenesses[-1] = [
                fingerprint_mistake(plan, draws) if plan and index not in reply.raised else None
                for index, (plan, draws) in enumerate(zip(rule.plans, reply.values))
            ]
            reply = replace(reply, values=[None] * len(reply.values))
        else:
            reply = oracle.run(check.batch, origin)
        errors += [reply.raised.get(i) for i in range(check.batch.count) if i not in check.raises]
        brief = {
            index: replace(each, text=each.text[:40], frames=[])
            for index, each in reply.raised.items()
        }
        replies.append(wire.pack(replace(reply, raised=brief)))
    _refuse_broken(name, errors, origin, oracle.folder)
    return Mistake(name, " ".join(str(mark.hint).split()), mark.credit, replies, likenesses)


def _refuse_broken(name: str, errors: list[Raised | None], origin: str, folder: Path) -> None:
    """Exceptions match by type, so unrelated crashes would get this mistake's hint and credit."""
    for raised in filter(None, errors):
        if error_name(raised) in _TYPOS or None not in errors:
            raise AssignmentError(
                f"{origin}: the mistake {name} crashes, so its hint would go to any work that "
                f"raises the same type. Make it return a wrong value: {raised_at(folder, raised)}"
            )
