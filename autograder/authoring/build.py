"""The two zips of an assignment: one for Gradescope, and the handout for students."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from autograder.assignment.cache import cached_key
from autograder.assignment.compiler import reference_files
from autograder.assignment.key import Key, encode_key, public_key
from autograder.assignment.loader import Assignment, load_assignment
from autograder.assignment.requirements import package_name, student_requirements
from autograder.assignment.shipped import CHECKER_FOLDER, KEY_FILE, PUBLIC_KEY, REFERENCE_FOLDER
from autograder.authoring.modules import PACKAGE, imports_of, modules_needed_by
from autograder.authoring.pins import HANDOUT, PINS, pinned
from autograder.authoring.public_files import answer_findings, leak_findings
from autograder.authoring.source import Source
from autograder.errors import AssignmentError, AutograderError
from autograder.files import files_under, write_atomically
from autograder.grading.submission import grade_upload, ungraded
from autograder.report.text import points
from autograder.results import Status
from autograder.sandbox.host import open_sandbox
from autograder.submission.upload import Upload

_SCRIPTS = ("setup.sh", "run_autograder")
_HANDOUT_FILES = Path(__file__).with_name("handout_files")
# The last two are started by name, so no import leads to them.
_CHECKER_MODULES = (
    "autograder.pytest_plugin",
    "autograder.sandbox.server",
    "autograder.sandbox.portable_worker",
)


def build(folder: Path, reference: Path | None, *, out: Path) -> list[str]:
    """Write both zips, and return what to tell the author."""
    assignment = load_assignment(folder, reference)
    for source in (assignment.folder, assignment.reference):
        if out.resolve().is_relative_to(source.resolve()):
            raise AutograderError(
                f"--out {out} is inside {source}, so the answers would become one of the "
                "assignment's own files. Choose another folder."
            )
    # The fingerprint serves the cache, and differs between machines.
    key = replace(cached_key(folder, reference), fingerprint="")
    _refuse_leaks(assignment, key)
    _refuse_working_stub(assignment, key)
    grader, handout = out / f"{key.name}-autograder.zip", out / f"{key.name}-handout.zip"
    zips = {grader: _grader_files(assignment, key), handout: _handout_files(assignment, key)}
    out.mkdir(parents=True, exist_ok=True)
    for path, files in zips.items():
        write_atomically(path, _zipped(files))
    total = points(ungraded(key, Status.GRADED, "").max_score)
    return [
        f"{grader}: for Gradescope, worth {total} points. It holds the answers.",
        f"{handout}: for students.",
        *_warnings(assignment, key),
    ]


def _refuse_leaks(assignment: Assignment, key: Key) -> None:
    """Code only: prose can match by chance, so `verify` reports that without forbidding a build."""
    reference = assignment.reference
    solutions = [Source(name, (reference / name).read_bytes()) for name in key.submission]
    shipped = {str(assignment.folder / name) for name in (*key.stubs, *key.files)}
    for leak in leak_findings(assignment.folder, solutions, key.graded_names):
        if leak.place in shipped and leak.place.endswith((".py", ".ipynb")):
            raise AssignmentError(f"{leak.place}: {leak.problem} {leak.fix}")
    if graded := [question.name for question in key.questions if not question.practice]:
        for name, data in key.stubs.items():
            for leak in answer_findings(Source(str(assignment.folder / name), data), graded):
                raise AssignmentError(f"{leak.place}: {leak.problem} {leak.fix}")


def _refuse_working_stub(assignment: Assignment, key: Key) -> None:
    """An earlier draft of the solution shares no text with the reference."""
    functions = replace(key, questions=(), staff_tests=())
    with open_sandbox(confined=False) as sandbox:
        result = grade_upload(functions, Upload(key.stubs), sandbox)
    if solved := [each.name for each in result.exercises if each.passed and each.score]:
        raise AssignmentError(
            f"{assignment.folder}: the stub earns full marks for {', '.join(solved)}, so the "
            "handout would give a solution away. Take the work out of it."
        )


def _warnings(assignment: Assignment, key: Key) -> Iterator[str]:
    for name in ("README.md", *key.submission):
        if not (assignment.folder / name).is_file():
            yield f"Warning: there is no {assignment.folder / name} to put in the handout."
    for requirement in key.requires:
        if package_name(requirement) not in PINS and "==" not in requirement:
            yield (
                f"Warning: `{requirement}` in `requires` has no exact version, so a rebuild on "
                "Gradescope may install a different one."
            )


def _grader_files(assignment: Assignment, key: Key) -> dict[str, bytes]:
    packaged = Path(__file__).with_name("scripts")  # where a wheel has them
    scripts = packaged if packaged.is_dir() else PACKAGE.parent
    solution = reference_files(assignment)
    return {
        **{name: (scripts / name).read_bytes() for name in _SCRIPTS},
        **{
            f"autograder/{name}": Path(path).read_bytes()
            for name, path in files_under(PACKAGE).items()
            if name.endswith(".py")
        },
        **{f"{REFERENCE_FOLDER}/{name}": data for name, data in solution.items()},
        KEY_FILE: encode_key(key),
        "requirements.txt": _lines(pinned(_grader_requirements(key))),
    }


def _grader_requirements(key: Key) -> list[str]:
    staff_code = {name: data for name, data in key.trusted.items() if name.endswith(".py")}
    needed = ["numpy", "msgspec", *student_requirements(key)]
    if key.staff_tests:
        needed += ["pytest", "gradescope-utils"]
    # checks.py and staff tests may use SciPy, say, though students are not promised it.
    for name, data in staff_code.items():
        if name not in key.files:
            modules = imports_of(Source(name, data).tree)
            needed += PINS.keys() & {module.partition(".")[0] for module in modules}
    return needed


def _handout_files(assignment: Assignment, key: Key) -> dict[str, bytes]:
    """Each file is named here, so nothing gets in by merely lying in a folder."""
    checker = modules_needed_by(_CHECKER_MODULES)
    own = {
        "check.py": (_HANDOUT_FILES / "check.py.in").read_bytes(),
        "conftest.py": (_HANDOUT_FILES / "conftest.py.in").read_bytes(),
        "requirements.txt": _lines([*HANDOUT, *student_requirements(key)]),
        PUBLIC_KEY: encode_key(public_key(key)),
        **{f"{CHECKER_FOLDER}/{path}": source for path, source in checker.items()},
    }
    if taken := own.keys() & key.files.keys():
        raise assignment.error(f"the handout has its own `{min(taken)}`. Rename yours", "files")
    return {**key.files, **key.stubs, **own, "README.md": _readme(assignment)}


def _readme(assignment: Assignment) -> bytes:
    path = assignment.folder / "README.md"
    text = path.read_bytes() if path.is_file() else f"# {assignment.spec.title}\n".encode()
    if b"check.py" in text:
        return text
    return text.rstrip() + b"\n" + (_HANDOUT_FILES / "checking.md").read_bytes()


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no times or modes of this machine, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or unzip would ignore the mode
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
