"""What a judge process does with one submission: read it, grade it, and write the feedback."""

import hashlib
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from autograder.assignment.key import Key
from autograder.classroom.adjustments import Adjustment
from autograder.classroom.download import Download, list_work, open_download
from autograder.classroom.feedback import feedback_text, write_feedback
from autograder.classroom.folder import FEEDBACK
from autograder.classroom.grades import Grade, grader_failed, make_grade
from autograder.classroom.lateness import with_penalty
from autograder.classroom.page import code_allowance, details
from autograder.classroom.store import Graded, lines
from autograder.classroom.summary import Finding, findings_in
from autograder.classroom.work import Work
from autograder.errors import ConfinementError, UploadError
from autograder.grading.submission import grade_upload, names_by_file, refused, ungraded
from autograder.policies import LatePolicy
from autograder.report.text import printable
from autograder.results import Result, Status
from autograder.sandbox.host import Sandbox, open_sandbox
from autograder.submission.intake import read_listing
from autograder.submission.upload import Upload


class Plan(Struct, frozen=True):
    """All that is settled before grading starts."""

    key: Key
    download: Path
    out: Path
    works: list[Work]
    adjustments: dict[str, Adjustment]
    late: LatePolicy | None
    feedback_names: dict[str, str]
    confined: bool
    secrets: list[Path]
    earlier: dict[str, Graded]


class Outcome(Struct, array_like=True):
    """Rendered by the judge, so that the main process has little to do and to hold."""

    grades: list[Grade]
    findings: list[Finding]
    confinement: tuple[str, ...]
    details: bytes
    set_aside: list[str]
    record: bytes = b""  # its line of results.jsonl, unless the result must not be reused
    reused: bool = False
    rivals: tuple[str, ...] = ()


_NO_ADJUSTMENT = Adjustment()
decode_outcome = msgspec.msgpack.Decoder(Outcome).decode
_decode_result = msgspec.json.Decoder(Result).decode


@contextmanager
def open_judge(plan: Plan) -> Iterator[Callable[[int], bytes]]:
    with ExitStack() as running, open_download(plan.download) as download:

        def new_sandbox() -> Sandbox:
            running.close()
            return running.enter_context(
                open_sandbox(confined=plan.confined, secrets=plan.secrets, many=True)
            )

        sandbox = new_sandbox()

        def grade(upload: Upload) -> Result:
            nonlocal sandbox
            result = grade_upload(plan.key, upload, sandbox)
            # Had the fork server died, every later submission would fail too.
            if result.status is Status.GRADER_ERROR and not result.confinement:
                sandbox = new_sandbox()
                result = grade_upload(plan.key, upload, sandbox)
            return result

        yield lambda task: msgspec.msgpack.encode(_mark(plan, plan.works[task], download, grade))


def without_grading(plan: Plan, work: Work, status: Status, note: str) -> Outcome:
    return _conclude(plan, work, ungraded(plan.key, status, note))


def _mark(plan: Plan, work: Work, download: Download, grade: Callable[[Upload], Result]) -> Outcome:
    files: dict[str, bytes] = {}
    rivals: tuple[str, ...] = ()
    key, digest, reused = plan.key, "", False
    try:
        listing = list_work(download, work.parts)
        upload = read_listing(
            listing, wanted=key.submission, stubs=key.stubs, names=names_by_file(key)
        )
        files, rivals = upload.files, upload.rivals
        # Of the very bytes that are graded, so a file that changes meanwhile cannot mislead.
        graded = msgspec.msgpack.encode((key.fingerprint, plan.confined, upload))
        digest = hashlib.sha256(graded).hexdigest()
        earlier = plan.earlier.get(work.name)
        if earlier is not None and earlier.digest == digest:
            result, reused = _decode_result(earlier.result), True
        else:
            result = grade(upload)
    except UploadError as error:
        result = refused(key, error)
    except ConfinementError:
        raise
    except Exception:  # one submission must not end the run
        result = ungraded(key, Status.GRADER_ERROR, "The grader failed on this submission.")
        result = replace(result, staff_notes=(printable(traceback.format_exc()),))
    outcome = _conclude(plan, work, result, files)
    if result.score < result.max_score:
        outcome.rivals = rivals
    if digest and not grader_failed(result):
        outcome.record = lines([Graded(work.name, digest, Raw(msgspec.json.encode(result)))])
        outcome.reused = reused
    return outcome


def _conclude(
    plan: Plan, work: Work, result: Result, files: dict[str, bytes] | None = None
) -> Outcome:
    final = with_penalty(result, work, plan.late)
    grades, set_aside = [], []
    for student in work.students:
        adjustment = plan.adjustments.get(student.key, _NO_ADJUSTMENT)
        name = f"{FEEDBACK}/{plan.feedback_names[student.key]}"
        own = result if adjustment.excused or adjustment.override is not None else final
        grade = make_grade(student, work, own, adjustment, feedback=name)
        text = feedback_text(grade, own, comment=adjustment.comment)
        if kept := write_feedback(plan.out / name, text):
            set_aside.append(f"{FEEDBACK}/{kept}")
        grades.append(grade)
    page = details(final, files or {}, plan.key.submission, room=code_allowance(len(plan.works)))
    return Outcome(grades, findings_in(result), result.confinement, page, set_aside)
