"""The last step of setup.sh: prove that this image grades rightly, before any student finds out."""

import sys
from importlib.metadata import files
from pathlib import Path

from autograder.assignment.key import Key, decode_key
from autograder.assignment.requirements import package_name, student_requirements
from autograder.assignment.shipped import KEY_FILE, REFERENCE_FOLDER
from autograder.errors import AutograderError
from autograder.grading.submission import grade_path
from autograder.report.text import points, result_text
from autograder.results import Status
from autograder.sandbox.host import Sandbox, open_sandbox
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import largest_limits
from autograder.sandbox.session import Session
from autograder.submission.upload import Upload

_IMPORT_SECONDS = 120


def self_test(source: Path) -> str:
    with open_sandbox(confined=True, secrets=[source, source / KEY_FILE]) as sandbox:
        key = decode_key((source / KEY_FILE).read_bytes())
        _import_requirements(key, sandbox)
        result = grade_path(key, source / REFERENCE_FOLDER, sandbox)
    perfect = result.score >= result.max_score and all(each.passed for each in result.exercises)
    if result.status is not Status.GRADED or not perfect:
        raise AutograderError(f"{result_text(result)}\nThe reference did not earn full marks here.")
    return (
        f"Self-test passed: the reference earns {points(result.score)} of "
        f"{points(result.max_score)}. Confinement: {', '.join(result.confinement)}"
    )


def _import_requirements(key: Key, sandbox: Sandbox) -> None:
    """The reference may use none of them. This also leaves matplotlib's font list in the image."""
    packages = ["numpy", *map(package_name, student_requirements(key))]
    code = "".join(f"import {module}\n" for name in packages for module in _modules_of(name))
    limits = largest_limits([each.limits for each in key.exercises])
    upload = Upload({"requires.py": code.encode()})
    with Session(
        sandbox, upload, entries=["requires.py"], limits=limits, load_seconds=_IMPORT_SECONDS
    ) as session:
        try:
            session.load()
            problems = [problem.raised.text for problem in session.problems]
        except Fault as fault:
            problems = [f"importing {fault.reason}"]
    if problems:
        raise AutograderError(f"Students could not import {', '.join(packages)}: {problems[0]}")


def _modules_of(package: str) -> list[str]:
    """The names to import, such as `sklearn` for scikit-learn."""
    paths = [path for path in files(package) or () if path.suffix == ".py"]
    tops = {path.parts[0].removesuffix(".py") for path in paths}
    public = {top for top in tops if top.isidentifier() and not top.startswith("_")}
    return sorted(public & {package.replace("-", "_")} or public)


if __name__ == "__main__":
    try:
        print(self_test(Path(sys.argv[1])))
    except AutograderError as error:
        sys.exit(str(error))
