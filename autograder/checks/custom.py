"""Properties written in Python. They run here, and each call of theirs goes to the worker."""

import builtins
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from autograder import wire
from autograder.checks.feedback import Subject, call_line, error_name
from autograder.checks.judge import judge
from autograder.checks.records import Check, Custom, Failure, Holds
from autograder.checks.signature import batch_of
from autograder.display import show
from autograder.results import Verdict
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import Batch, Reply

_CALLS_SHOWN = 3


class _Stop(BaseException):
    """Not an Exception, so that the property cannot catch it by accident."""


class _Proxy:
    """Stands in for the student's function."""

    def __init__(
        self, check: Check, subject: Subject, run: Callable[[Batch], Reply | Fault]
    ) -> None:
        self._check, self._subject, self._run = check, subject, run
        self.history: list[tuple[Batch, Any]] = []
        self.failure: Failure | None = None
        self.reraised: BaseException | None = None
        self.answered = False  # whether the student's function has had a say on this input
        self._calls = 0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        signature, template = self._subject.signature, self._check.batch
        self._calls += 1
        try:
            call = signature.call(signature.bind(args, kwargs), kwargs)
        except TypeError as error:
            verdict = Verdict.WRONG if self.answered else Verdict.GRADER_ERROR
            self.failure = Failure(verdict, [*self.story(), f"A call cannot be made: {error}"])
            raise _Stop from None
        batch = batch_of([call], seed=template.seed + self._calls, room=template.room)
        outcome = self._run(batch)
        self.answered = True
        bare = replace(self._check, rule=Holds("", []), batch=batch)
        self.failure = judge(bare, outcome, self._subject)
        if self.failure is None and isinstance(outcome, Reply):
            self.history = [*self.history[1 - _CALLS_SHOWN :], (batch, outcome.values[0])]
            value = outcome.values[0]
            return value.items if type(value) is wire.Bag else value
        if self.failure and self.failure.verdict is Verdict.RAISED and isinstance(outcome, Reply):
            raised = outcome.raised[0]
            bases = (getattr(builtins, name, None) for name in raised.types)
            for base in bases:  # so that a property can say `except ValueError`
                if isinstance(base, type) and issubclass(base, Exception):
                    try:
                        self.reraised = base.__new__(base, f"{error_name(raised)}: {raised.text}")
                    except TypeError:  # an ExceptionGroup wants members
                        continue
                    raise self.reraised
        raise _Stop

    def story(self) -> list[str]:
        return [
            line
            for batch, value in self.history
            for line in (call_line(self._subject, batch, 0), f"returned: {show(value)}")
        ]


def judge_custom(
    check: Check,
    function: Callable[..., Any],
    subject: Subject,
    run: Callable[[Batch], Reply | Fault],
) -> Failure | None:
    """The property has held for the reference on these inputs, so a new error is the answer's."""
    assert isinstance(check.rule, Custom)
    proxy = _Proxy(check, subject, run)
    for inputs in wire.unpack_arguments(check.rule.inputs):
        proxy.history, proxy.answered = [], False
        try:
            verdict = function(proxy, **inputs)
        except _Stop:
            return proxy.failure
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # pytest's failures are not Exceptions
            # Inside a generator, a StopIteration becomes the cause of another error.
            if proxy.failure and proxy.reraised and proxy.reraised in (error, error.__cause__):
                return proxy.failure
            problem = f"{type(error).__name__}: {error}"[:600]
            if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
                problem = str(error)[:600] or f"This does not hold: {check.name}."
            elif not proxy.answered or type(error) is NameError or isinstance(error, ImportError):
                return Failure(Verdict.GRADER_ERROR, [f"{check.rule.function} raised {problem}"])
            else:
                problem = f"The result is not of the kind that this check needs ({problem})."
            return Failure(Verdict.WRONG, [*proxy.story(), problem])
        verdict = wire.plain(verdict)
        if verdict is False:
            return Failure(Verdict.WRONG, [*proxy.story(), f"This does not hold: {check.name}."])
        if not (verdict is None or verdict is True):
            problem = f"{check.rule.function} returned {show(verdict)}, not True, False or None"
            if verdict != verdict or not proxy.answered:
                return Failure(Verdict.GRADER_ERROR, [problem])
            problem = f"The result is not of the kind that this check needs ({problem})."
            return Failure(Verdict.WRONG, [*proxy.story(), problem])
    return None
