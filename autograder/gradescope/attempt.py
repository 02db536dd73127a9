"""From Gradescope's folders to its results.json, under the course's policies."""

from pathlib import Path

from msgspec import DecodeError
from msgspec.structs import replace

from autograder.assignment.key import Key, decode_key
from autograder.assignment.shipped import KEY_FILE
from autograder.files import write_atomically
from autograder.grading.submission import grade_path, ungraded
from autograder.policies import add_to_leaderboard
from autograder.report.gradescope import Document, encode_document, results_document
from autograder.report.text import printable
from autograder.results import Result, Status
from autograder.sandbox.host import Sandbox


def grade_attempt(root: Path, sandbox: Sandbox, *, deadline: float) -> bool:
    """Write results.json. Returns False after a fault of the grader."""
    key = decode_key((root / "source" / KEY_FILE).read_bytes())
    document = _document(key, root, sandbox, deadline)
    write_atomically(root / "results" / "results.json", encode_document(document))
    return not document["extra_data"].get("grader_error")


def _document(key: Key, root: Path, sandbox: Sandbox, deadline: float) -> Document:
    policies, metadata = key.policies, root / "submission_metadata.json"
    standing, faults = None, []
    if policies.quota:
        from autograder.gradescope.quota import read_standing, repeat_last_results

        try:
            standing = read_standing(policies.quota, metadata.read_bytes())
        except (OSError, DecodeError) as error:
            faults.append(f"The quota was not applied: {metadata.name}: {error}")
        if standing and not standing.allowed:
            print(standing.notice)
            return repeat_last_results(standing, results_document(ungraded(key, Status.GRADED, "")))

    result = _grade(key, root / "submission", sandbox, deadline)
    if policies.late:
        from autograder.gradescope.lateness import judge_lateness

        try:
            result = judge_lateness(result, policies.late, metadata.read_bytes())
        except (OSError, DecodeError) as error:
            faults.append(f"The late policy was not applied: {metadata.name}: {error}")
    if faults:  # the work keeps its points, but nobody should take them as final
        result = replace(result, status=Status.GRADER_ERROR)
    if policies.leaderboard:
        result = add_to_leaderboard(result)
    if standing and result.status is not Status.GRADER_ERROR:
        result = replace(result, notes=(*result.notes, standing.notice))

    for note in (*result.staff_notes, *faults):
        print(printable(note))
    print(f"Confinement: {', '.join(result.confinement) or 'no code was run'}")
    document = results_document(result)
    if standing:
        document["extra_data"]["uncounted"] = standing.uncounted
    return document


def _grade(key: Key, submission: Path, sandbox: Sandbox, deadline: float) -> Result:
    try:
        return grade_path(key, submission, sandbox, deadline=deadline)
    except Exception:  # no confinement, say
        import traceback

        result = ungraded(key, Status.GRADER_ERROR, "Nothing was graded.")
        return replace(result, staff_notes=(traceback.format_exc(),))
