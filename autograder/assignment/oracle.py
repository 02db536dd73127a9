"""Running the staff's solutions at compile time, by the same route as a student's."""

from pathlib import Path

from msgspec.structs import replace

from autograder.assignment.inputs import Input
from autograder.checks.feedback import error_name
from autograder.checks.judge import raises_as_wanted
from autograder.checks.signature import batch_of
from autograder.display import show_call
from autograder.errors import AssignmentError
from autograder.sandbox.process import Budget, Fault
from autograder.sandbox.protocol import Batch, Limits, Raised, Reply, Target
from autograder.sandbox.session import Session

LARGEST_RESULT = 30_000_000  # items, in one check
_PATIENCE = 10  # `verify` holds the reference to the real limits; here it need only finish


def patient(limits: Limits) -> Limits:
    return replace(
        limits,
        cpu_seconds=_PATIENCE * limits.cpu_seconds,
        clock_seconds=_PATIENCE * limits.clock_seconds,
        memory_mb=4 * limits.memory_mb,
    )


def raised_at(folder: Path, raised: Raised) -> str:
    file, line = raised.frames[-1] if raised.frames else ("", 0)
    error = ": ".join(filter(None, [error_name(raised), raised.text]))
    return f"{folder / file}:{line}: {error}" if file else error


def load_staff_code(session: Session, folder: Path) -> None:
    try:
        session.load()
    except Fault as fault:
        raise AssignmentError(f"{folder}: the staff's code {fault.reason}") from None
    if session.problems:
        raise AssignmentError(raised_at(folder, session.problems[0].raised))


class Oracle:
    def __init__(self, session: Session, target: Target, limits: Limits, folder: Path) -> None:
        self.session, self.target, self.limits = session, target, patient(limits)
        self.folder = folder

    def run(self, batch: Batch, origin: str) -> Reply:
        outcome = self.session.run(self.target, [batch], Budget(self.limits), hidden=True)[0]
        if isinstance(outcome, Fault) or outcome.missing:
            reason = outcome.reason if isinstance(outcome, Fault) else "is not a function"
            raise AssignmentError(f"{origin}: {self.target.module}.{self.target.function} {reason}")
        return outcome

    def answers(self, inputs: list[Input], *, seed: int, repeats: list[int] | None = None) -> Reply:
        """The reference's, which must raise just where a case says so."""
        calls = [each.call for each in inputs]
        batch = batch_of(calls, seed=seed, room=LARGEST_RESULT, repeats=repeats)
        reply = self.run(batch, inputs[0].origin)
        for index, each in enumerate(inputs):
            raised = reply.raised.get(index)
            if raised and not raises_as_wanted(raised, each.raises):
                fix = (
                    f"not {each.raises}" if each.raises else "Fix it, or the input, or add `raises`"
                )
                raise self.fault(each, f"raised {raised_at(self.folder, raised)}. {fix}")
            if each.raises and not raised:
                raise self.fault(each, f"does not raise {each.raises}")
            if index in reply.changed:
                raise self.fault(each, "changes an argument. Copy it, or list it in `may_change`")
        return reply

    def fault(self, each: Input, what: str) -> AssignmentError:
        call = show_call(self.target.function, *each.call)
        return AssignmentError(f"{each.origin}: for {call} the reference {what}")
