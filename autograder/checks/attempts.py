"""The evidence for a diagnosis: every call with an expected value, and how it went."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from autograder.checks.feedback import Subject, error_name
from autograder.checks.judge import is_right
from autograder.checks.records import Check, Values
from autograder.checks.signature import calls_in
from autograder.sandbox.protocol import Reply
from autograder.wire import Array

ENOUGH = 3  # different wrong answers, below which a pattern may be chance


class Diagnosis(NamedTuple):
    name: str
    hint: str


class Attempt(Struct, frozen=True):
    arguments: dict[str, Any]
    expected: Any
    must_raise: str | None
    returned: Any
    error: str | None
    changed: bool
    right: bool
    shown: bool


def attempts_in(check: Check, reply: Reply, subject: Subject, *, shown: bool) -> Iterator[Attempt]:
    assert isinstance(check.rule, Values)
    for index, (args, kwargs) in enumerate(calls_in(check.batch)):
        named = (*zip(subject.signature.positional, args), *kwargs.items())
        yield Attempt(
            {name: value.items if type(value) is Array else value for name, value in named},
            check.rule.expected[index],
            check.raises.get(index),
            reply.values[index],
            error_name(reply.raised[index]) if index in reply.raised else None,
            index in reply.changed,
            is_right(check, reply, subject, index),
            shown,
        )
