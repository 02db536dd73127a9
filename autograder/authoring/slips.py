"""Settings that are well formed but unlikely to do what their author meant."""

import builtins
import pkgutil
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from autograder.assignment.compiler import reference_files
from autograder.assignment.key import Key
from autograder.assignment.loader import Assignment
from autograder.assignment.requirements import package_name, student_requirements
from autograder.authoring.draft import PACKAGES
from autograder.authoring.findings import Finding
from autograder.authoring.source import Source
from autograder.checks.answers import Question, same_answer
from autograder.files import files_under

_HOMES = {
    "mistake": "mistakes.py",
    "alternative": "alternatives.py",
    "weight": "test_*.py",
    "partial_credit": "test_*.py",
}
_DECORATOR = re.compile(rf"^\s*@(?:\w+\.)*({'|'.join(_HOMES)})\(".encode(), re.MULTILINE)


def slip_findings(assignment: Assignment, key: Key, solution: list[Source]) -> Iterator[Finding]:
    """Warnings only: a name may exist in another Python, and one package may bring another."""
    for exercise in key.exercises:
        for name in exercise.banned:
            if not _exists(name):
                yield Finding(
                    assignment.where("exercises", exercise.name, "ban"),
                    f"Nothing installed is called `{name}`, so this ban may forbid nothing.",
                    "Write the full name: numpy.linalg.inv, not np.linalg.inv or inv.",
                    warning=True,
                )
    imported = {module for source in solution for module in source.imported_modules()}
    provided = set(map(package_name, student_requirements(key)))
    for module in sorted(imported & PACKAGES.keys()):
        if PACKAGES[module] not in provided:
            yield Finding(
                assignment.where("requires"),
                f"The solution imports {module}, which Gradescope and students may not have.",
                f"Add {PACKAGES[module]} to `requires`.",
                warning=True,
            )
    for name in map(package_name, key.requires):
        if name in sys.stdlib_module_names or PACKAGES.get(name, name) != name:
            yield Finding(
                assignment.where("requires"),
                f"`{name}` is a module's name, so pip will fail or install something else.",
                f"Write {PACKAGES[name]}."
                if name in PACKAGES
                else "It comes with Python. Drop it.",
                warning=True,
            )
    yield from _unread_files(assignment, key)
    for question in key.questions:
        if not assignment.spec.questions[question.name].tolerance and _fails_if_rounded(question):
            yield Finding(
                assignment.where("questions", question.name),
                f"An answer to {question.name} that is right to six digits would earn nothing.",
                "Give the question `digits` or `tolerance`.",
                warning=True,
            )
    if (late := key.policies.late) and 0 < late.percent_per_day < 1:
        yield Finding(
            assignment.where("policies", "late", "percent_per_day"),
            f"A late day costs only {late.percent_per_day:g}% of the score.",
            f"For {late.percent_per_day:.0%}, write {100 * late.percent_per_day:g}.",
            warning=True,
        )


def _unread_files(assignment: Assignment, key: Key) -> Iterator[Finding]:
    """Tests and marked functions count only under the right name, in the reference folder."""
    private = reference_files(assignment)
    code = {assignment.reference / n: data for n, data in private.items() if n.endswith(".py")}
    imports = b" ".join(
        re.findall(rb"(?m)^(?!from autograder ).*\bimport .*", b"\n".join(code.values()))
    )
    imported = re.findall(r"\w+", imports.decode(errors="replace"))
    unread = {p: data for p, data in code.items() if not (p.match("test_*") or p.stem in imported)}
    for name, path in files_under(assignment.folder).items():
        if name.endswith(".py") and name not in key.files:
            unread[Path(path)] = Path(path).read_bytes()
    for file, data in unread.items():
        if file.name not in key.submission and (found := _DECORATOR.search(data)):
            decorator = found[1].decode()
            yield Finding(
                str(file),
                f"This file uses @{decorator}, but grading never reads it.",
                f"Save it as {assignment.reference / _HOMES[decorator]}.",
                warning=True,
            )


def _fails_if_rounded(question: Question) -> bool:
    answer = question.answer
    if question.practice or question.digits or not isinstance(answer, float) or answer.is_integer():
        return False
    return not same_answer(question, answer, float(f"{answer:.6g}"))


def _exists(dotted: str) -> bool:
    if hasattr(builtins, dotted.partition(".")[0]):
        dotted = f"builtins.{dotted}"
    try:
        pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, ValueError):
        return False
    return True
