"""The lines that tell a student about one call, and about a place in their own code."""

from importlib.util import decode_source

from msgspec import Struct

from autograder.checks.records import Failure
from autograder.checks.signature import Signature, calls_in
from autograder.compare import Comparison
from autograder.display import show_call
from autograder.results import Verdict
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import Batch, Raised, Reply
from autograder.submission.upload import Upload

_LONGEST_LINE = 200
_MOST_FRAMES = 4


class Subject(Struct, frozen=True):
    """The function that is being judged."""

    name: str
    signature: Signature
    comparison: Comparison
    upload: Upload


def call_line(subject: Subject, batch: Batch, index: int) -> str:
    return f"called:   {show_call(subject.name, *calls_in(batch)[index])}"


def about_call(
    subject: Subject, batch: Batch, reply: Reply, index: int, verdict: Verdict, *lines: str
) -> Failure:
    printed = reply.printed.get(index, "")[:60_000].rstrip()
    output = ["It printed:", *(f"  {line}" for line in printed.split("\n")[:40])] if printed else []
    return Failure(verdict, [call_line(subject, batch, index), *lines, *output])


def about_fault(subject: Subject, batch: Batch, fault: Fault) -> Failure:
    known = 0 < fault.calls_started <= batch.count
    call = [call_line(subject, batch, fault.calls_started - 1)] if known else []
    frames = [(file, line) for file, line, _ in fault.stack]
    return Failure(fault.verdict, [*call, f"It {fault.reason}.", *places(subject.upload, frames)])


def error_lines(upload: Upload, raised: Raised) -> list[str]:
    """The student's own lines, then the exception."""
    text = raised.text[:600]
    if "MemoryError" in raised.types:
        text = "it needs more memory than this exercise may use"
    headline = ": ".join(filter(None, [error_name(raised), text]))
    return [*places(upload, raised.frames), headline]


def error_name(raised: Raised) -> str:
    return next((name[:100] for name in raised.types if not name.startswith("_")), "")


def places(upload: Upload, frames: list[tuple[str, int]]) -> list[str]:
    lines = []
    for file, line in list(dict.fromkeys(frames))[-_MOST_FRAMES:]:
        if file.endswith(".py") and file in upload.files:
            source = decode_source(upload.files[file]).split("\n")
            code = source[line - 1].strip()[:_LONGEST_LINE] if 0 < line <= len(source) else ""
            lines.append(f"{place(upload, file, line)}: {code}")
    return lines


def place(upload: Upload, file: str, line: int) -> str:
    notebook = upload.notebooks.get(file)
    for cell in reversed(notebook.cells if notebook else ()):
        if notebook and cell.first_line <= line:
            return f"{notebook.name}, cell {cell.number}, line {line - cell.first_line + 1}"
    return f"{file}, line {line}"
