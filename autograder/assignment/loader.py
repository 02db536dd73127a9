"""An assignment's two folders, read and checked for consistency. Nothing is run."""

import csv
import io
import json
import re
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import Struct

from autograder.assignment.places import reference_folder
from autograder.assignment.reader import Place, read_yaml, suggestion
from autograder.assignment.schema import MISSING, AssignmentFile, Case, HiddenFile
from autograder.errors import AssignmentError
from autograder.files import files_under

_REQUIREMENT = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w, .-]+\])? *([<>=!~]=?=? *[\w.*+!]+ *,? *)*")
# The names of our own files, and of modules that the reference and its libraries need.
_RESERVED = """
    alternatives autograder check checks conftest copy decimal fractions functools itertools json
    math matplotlib mistakes numbers numpy operator os random re scipy string sys time types typing
""".split()
_PRIVATE = ("hidden.yaml", "hidden.yml", "mistakes.py", "alternatives.py")


class Assignment(Struct, frozen=True):
    name: str
    folder: Path
    reference: Path
    spec: AssignmentFile
    hidden: HiddenFile
    lines: dict[Place, int]
    hidden_lines: dict[Place, int]

    @property
    def submission(self) -> tuple[str, ...]:
        names = self.spec.submission
        return (names,) if isinstance(names, str) else tuple(names)

    def where(self, *place: str | int, hidden: bool = False) -> str:
        """`FILE:LINE` of a key, or of the nearest one above it that is written."""
        lines = self.hidden_lines if hidden else self.lines
        line = next(lines[place[:n]] for n in range(len(place), -1, -1) if place[:n] in lines)
        path = self.reference / "hidden.yaml" if hidden else self.folder / "assignment.yaml"
        return f"{path}:{line}"

    def error(self, message: str, *place: str | int, hidden: bool = False) -> AssignmentError:
        return AssignmentError(f"{self.where(*place, hidden=hidden)}: {message}")

    def given_files(self) -> dict[str, bytes]:
        """What `files` names, with folders expanded."""
        paths: dict[str, Path] = {}
        for name in self.spec.files:
            path, name = self.folder / name, PurePosixPath(name).as_posix()
            inside = {f"{name}/{inner}": Path(found) for inner, found in files_under(path).items()}
            paths |= inside if path.is_dir() else {name: path}
        for name, path in paths.items():
            if not path.resolve().is_relative_to(self.folder.resolve()):
                raise self.error(f"`{name}` is a link out of the folder. Copy the file", "files")
        return {name: path.read_bytes() for name, path in paths.items()}


def read_data(folders: tuple[Path, ...], name: str) -> Any:
    """Raises ValueError with the fix."""
    path = next((folder / name for folder in folders if (folder / name).is_file()), None)
    if path is None:
        raise ValueError(f"there is no `{name}` in {' or '.join(map(str, folders))}")
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix.lower() == ".csv":
            return _read_table(text)
        return json.loads(text) if path.suffix.lower() == ".json" else text
    except UnicodeError:
        raise ValueError(f"{path} is not UTF-8. Save it as UTF-8") from None
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _read_table(text: str) -> list[dict[str, str]]:
    lines = csv.reader(io.StringIO(text), skipinitialspace=True)
    header, *rows = [row for row in lines if any(row)] or [[]]
    names = [name.strip() for name in header]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise ValueError(f"two columns are named `{twice}`. Rename one")
    if len(header) == 1 and re.search("[;\t]", header[0]):
        raise ValueError("separate the columns with commas")
    for number, row in enumerate(rows, 1):
        if len(row) != len(header):
            raise ValueError(f"row {number} has {len(row)} cells, but the header has {len(header)}")
    return [dict(zip(names, row)) for row in rows]


def load_assignment(
    folder: Path, reference: Path | None = None, *, public_only: bool = False
) -> Assignment:
    if not (folder / "assignment.yaml").is_file():
        if (folder / "assignment.yml").exists():
            raise AssignmentError(f"{folder / 'assignment.yml'}: rename it to assignment.yaml")
        if folder.is_file():
            raise AssignmentError(f"{folder}: this is a file. Name the assignment's folder")
        raise AssignmentError(
            f"{folder}: there is no assignment.yaml here. Name a folder such as assignments/NAME"
        )
    reference = reference_folder(folder, reference)
    if not (public_only or reference.is_dir()):
        raise AssignmentError(f"{reference}: there is no such folder. Name it with --reference")
    # A public example must not draw on a private file.
    public_data = cache(partial(read_data, (folder,)))
    spec, lines = read_yaml(folder / "assignment.yaml", AssignmentFile, public_data)
    hidden, hidden_lines = HiddenFile(), {(): 1}
    for misplaced in (folder / name for name in _PRIVATE):
        if misplaced.exists() and folder.resolve() != reference.resolve():
            raise AssignmentError(f"{misplaced}: students may see it here. Move it to {reference}")
    if (reference / "hidden.yml").exists():
        raise AssignmentError(f"{reference / 'hidden.yml'}: rename it to hidden.yaml")
    if (reference / "hidden.yaml").exists():
        any_data = cache(partial(read_data, (reference, folder)))
        hidden, hidden_lines = read_yaml(reference / "hidden.yaml", HiddenFile, any_data)  # type: ignore[assignment]
    name = folder.resolve().name
    assignment = Assignment(name, folder, reference, spec, hidden, lines, hidden_lines)  # type: ignore[arg-type]
    _check_files(assignment)
    _check_exercises(assignment)
    _check_questions(assignment)
    return assignment


def _check_files(assignment: Assignment) -> None:
    spec = assignment.spec
    for key, names in (("submission", assignment.submission), ("files", spec.files)):
        for name in names:
            path = PurePosixPath(name)
            if path.is_absolute() or ".." in path.parts or "\\" in name or not path.parts:
                raise assignment.error(f"`{name}` should be a path inside the folder, with /", key)
    for name in assignment.submission:
        if not (name.endswith(".py") and name[:-3].isidentifier()) or name[:-3] in _RESERVED:
            advice = "Use a module name that is free, such as homework.py"
            raise assignment.error(f"`{name}` cannot be a submission. {advice}", "submission")
    for index, name in enumerate(spec.files):
        if not (assignment.folder / name).exists():
            known = suggestion(name, files_under(assignment.folder))
            raise assignment.error(f"there is no `{name}` in this folder{known}", "files", index)
    for index, requirement in enumerate(spec.requires):
        if not _REQUIREMENT.fullmatch(requirement):
            message = f"`{requirement}` should be a package's name, such as scipy or scipy>=1.11"
            raise assignment.error(message, "requires", index)


def _check_exercises(assignment: Assignment) -> None:
    spec = assignment.spec
    for name, private in assignment.hidden.exercises.items():
        if name not in spec.exercises:
            message = f"assignment.yaml has no exercise `{name}`{suggestion(name, spec.exercises)}"
            raise assignment.error(message, "exercises", name, hidden=True)
        public = spec.exercises[name]
        twice = [
            k for k in ("generate", "where", "count") if getattr(public, k) and getattr(private, k)
        ]
        for key in (*twice, *(public.groups.keys() & private.groups.keys())):
            message = f"`{key}` is also in assignment.yaml. Keep one"
            raise assignment.error(message, "exercises", name, key, hidden=True)
        written = {("cases",): private.cases, ("counterexamples",): private.counterexamples}
        written |= {("groups", g, "cases"): group.cases for g, group in private.groups.items()}  # type: ignore[misc]
        for place, cases in written.items():
            _check_cases(assignment, cases, ("exercises", name, *place), hidden=True)
    for name, exercise in spec.exercises.items():
        for key in ("examples", "counterexamples"):
            _check_cases(assignment, getattr(exercise, key), ("exercises", name, key), hidden=False)
        for title, group in exercise.groups.items():
            if group.cases:
                message = "students can read this file. Move this group to hidden.yaml"
                raise assignment.error(message, "exercises", name, "groups", title, "cases")
        ways = [key for key in ("sampler", "estimate", "plot") if getattr(exercise, key)]
        if len(ways) > 1:
            raise assignment.error(f"use only one of {' and '.join(ways)}", "exercises", name)


def _check_cases(assignment: Assignment, cases: list[Case], place: Place, *, hidden: bool) -> None:
    for index, case in enumerate(cases):
        if case.raises and case.expect is not MISSING:
            message = "a case has `expect` or `raises`, not both"
            raise assignment.error(message, *place, index, hidden=hidden)


def _check_questions(assignment: Assignment) -> None:
    questions = assignment.spec.questions
    for name in assignment.hidden.questions.keys() - questions.keys():
        message = f"assignment.yaml has no question `{name}`{suggestion(name, questions)}"
        raise assignment.error(message, "questions", name, hidden=True)
    for name, question in questions.items():
        gives_away = question.wrong or question.solution
        problems = {
            "an exercise has this name too. Rename one": name in assignment.spec.exercises,
            "give it either `points` or `practice: true`": question.practice
            == bool(question.points),
            "students can read this file. Move `wrong` and `solution` of a graded question to "
            "hidden.yaml": gives_away and not question.practice,
            "`several` needs `choices`": question.several and not question.choices,
            "use `tolerance` or `digits`, not both": question.tolerance and question.digits,
            "two labels differ only in letter case": len(set(map(str.casefold, question.choices)))
            < len(question.choices),
        }
        for message, found in problems.items():
            if found:
                raise assignment.error(f"question `{name}`: {message}", "questions", name)
