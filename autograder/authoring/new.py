"""Write the files of a new assignment."""

import keyword
import secrets
import shutil
import sys
from pathlib import Path

from autograder.authoring import starter
from autograder.authoring.draft import draft_readme, draft_yaml
from autograder.authoring.json_schema import schema_text
from autograder.authoring.source import Source
from autograder.authoring.stub import stub_text
from autograder.errors import AutograderError

Files = dict[str, str | bytes]
SCHEMA_FILE = ".schema.json"
SCHEMA_LINE = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"
# Modules that the grader, the handout or the reference folder needs for itself.
RESERVED = {
    *("alternatives", "autograder", "check", "checks", "conftest", "mistakes"),
    *("matplotlib", "msgspec", "numpy", "pytest", "scipy", "yaml"),
}


def create_assignment(course: Path, name: str, *, solution: Path | None = None) -> list[Path]:
    """Make both folders, or neither. Returns the files that the author may want to edit."""
    _check_name(name)
    folders = (course / "assignments" / name, course / "reference" / name)
    for folder in folders:
        if folder.exists() or folder.is_symlink():
            raise AutograderError(f"{folder} already exists. Choose another name, or move it away.")

    title = name.replace("_", " ").capitalize()
    if solution is None:
        source = Source(f"{name}.py", starter.SOLUTION.encode())
        exercises, hidden = starter.EXERCISES, starter.HIDDEN
        answers = starter.QUESTIONS
        extras = {"mistakes.py": starter.MISTAKES, "alternatives.py": starter.ALTERNATIVES}
    else:
        source = _read_solution(solution)
        exercises, hidden, answers, extras = draft_yaml(source), "", (), {}
    public: Files = {
        "assignment.yaml": f"{SCHEMA_LINE}title: {_quoted(title)}\n"
        f"submission: {name}.py\n{exercises}",
        "README.md": draft_readme(source, title=title, file=f"{name}.py"),
        f"{name}.py": stub_text(source, answers=answers),
        SCHEMA_FILE: schema_text("assignment"),
    }
    private: Files = {
        f"{name}.py": source.data,
        "hidden.yaml": f'{SCHEMA_LINE}seed: "{secrets.token_hex(16)}"\n{hidden}',
        **extras,
        SCHEMA_FILE: schema_text("hidden"),
    }
    return _write(dict(zip(folders, (public, private))))


def _quoted(title: str) -> str:
    # One bare word, such as No or Null, may not be read as text.
    return title if " " in title.strip() else f'"{title}"'


def _check_name(name: str) -> None:
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name) or name[0] == "_":
        raise AutograderError(
            f"{name!r} cannot be the name of a module. Start with a letter and use only "
            "letters, digits and underscores, as in dice_games, and no Python keyword."
        )
    if name.lower() in sys.stdlib_module_names | RESERVED:
        raise AutograderError(
            f"{name}.py would hide the module `{name.lower()}`. "
            f"Choose another name, such as {name}_set."
        )
    if name.startswith("test_"):
        raise AutograderError(f"{name}.py would be taken for staff tests. Choose another name.")


def _read_solution(path: Path) -> Source:
    if path.suffix == ".ipynb":
        raise AutograderError(f"{path} is a notebook. Export it as a Python file, and name that.")
    try:
        source = Source(str(path), path.read_bytes())
    except OSError as error:
        raise AutograderError(f"{path}: {error.strerror}") from None
    if not source.public_functions():
        raise AutograderError(
            f"{path} defines no function at its top level whose name starts with a letter, "
            "so there is nothing to make an exercise of."
        )
    return source


def _write(folders: dict[Path, Files]) -> list[Path]:
    made = []
    try:
        for folder, files in folders.items():
            folder.mkdir(parents=True)
            made.append(folder)
            for name, content in files.items():
                data = content.encode() if isinstance(content, str) else content
                (folder / name).write_bytes(data)
    except OSError as error:
        for folder in made:
            shutil.rmtree(folder)
        raise AutograderError(f"{error.filename}: {error.strerror}") from None
    return [folder / name for folder in folders for name in folders[folder] if name != SCHEMA_FILE]
