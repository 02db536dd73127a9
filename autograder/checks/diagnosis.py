"""Diagnoses that need no authoring. Each is given only if it is true of every case that was run.

A hint never holds a number that came from a hidden case: that would be a way to send one out.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from autograder.checks.feedback import Subject, error_name
from autograder.checks.judge import is_right
from autograder.checks.records import Check, Values
from autograder.checks.signature import calls_in
from autograder.compare import NUMBERS, Comparison, agrees, close, numbers_in, shape_of
from autograder.sandbox.protocol import Reply
from autograder.wire import Array

_ENOUGH = 3  # different wrong answers, below which a pattern may be chance
_LOOSE = 1e-7


class Diagnosis(NamedTuple):
    name: str
    hint: str


class Attempt(NamedTuple):
    """One call, and how it went."""

    arguments: dict[str, Any]
    expected: Any
    must_raise: str | None
    returned: Any
    error: str | None
    changed: bool
    right: bool
    shown: bool


class _Pair(NamedTuple):
    expected: float
    returned: float
    shown: bool


def attempts_in(check: Check, reply: Reply, subject: Subject, *, shown: bool) -> Iterator[Attempt]:
    assert isinstance(check.rule, Values)
    for index, (args, kwargs) in enumerate(calls_in(check.batch)):
        yield Attempt(
            {**dict(zip(subject.signature.positional, args)), **kwargs},
            check.rule.expected[index],
            check.raises.get(index),
            reply.values[index],
            error_name(reply.raised[index]) if index in reply.raised else None,
            index in reply.changed,
            is_right(check, reply, subject, index),
            shown,
        )


def diagnose(attempts: list[Attempt], comparison: Comparison) -> Diagnosis | None:
    valued = [each for each in attempts if not each.must_raise]
    wrong = [each for each in valued if not each.right]
    if not wrong:
        return _about_exceptions([each for each in attempts if not each.right])
    if all(each.returned is None and not each.error for each in valued):
        return Diagnosis("no_return", "Your function returns None. Printing is not returning.")
    if all(not each.error and agrees(each.expected, each.returned, comparison) for each in wrong):
        hint = "Your results are right, but you modify an argument. Copy it first."
        return Diagnosis("changed_argument", hint)
    found = None
    if comparison.mode != "shape":
        if not any(each.error for each in valued):
            found = _about_numbers(valued, comparison) or _about_layout(valued, wrong, comparison)
        found = found or _about_extremes(valued, wrong, comparison)
    return found or _about_corners(valued, wrong)


def _about_exceptions(wrong: list[Attempt]) -> Diagnosis | None:
    wanted = " or ".join(sorted({str(each.must_raise) for each in wrong}))
    if wrong and not any(each.error for each in wrong):
        hint = (
            f"You are right on valid inputs, but some invalid input should raise {wanted} "
            "and does not. Go through each condition in the problem text."
        )
        return Diagnosis("missing_exception", hint)
    if wrong and not any(each.changed for each in wrong):
        hint = (
            f"You are right on valid inputs, but some invalid input raises another error "
            f"than {wanted}. Test for it first, and raise {wanted} yourself."
        )
        return Diagnosis("wrong_exception", hint)
    return None


def _pairs(attempts: list[Attempt]) -> list[_Pair] | None:
    """Each expected number beside the returned one, if all results have the right shape."""
    pairs: list[_Pair] = []
    for each in attempts:
        expected, returned = each.expected, each.returned
        if type(expected) is dict and type(returned) is dict and expected.keys() == returned.keys():
            expected, returned = list(expected.values()), [returned[key] for key in expected]
        wanted, found = numbers_in(expected), numbers_in(returned)
        if len(wanted) != len(found) or shape_of(expected) != shape_of(returned):
            return None
        pairs += (_Pair(*both, each.shown) for both in zip(wanted, found))
    return pairs


def _explains(
    transform: Callable[[float], float], pairs: list[_Pair], comparison: Comparison
) -> bool:
    try:
        return all(close(transform(pair.expected), pair.returned, comparison) for pair in pairs)
    except (ArithmeticError, ValueError):
        return False


def _log(x: float) -> float:
    return math.log(x) if x else -math.inf


_TRANSFORMS: list[tuple[str, Callable[[float], float], str]] = [
    ("sign", lambda x: -x, "Your result has the right size and the opposite sign."),
    ("complement", lambda x: 1 - x, "Your result is 1 minus the right one: the opposite event."),
    (
        "off_by_one",
        lambda x: x + 1,
        "Your result is always 1 too large. Where does counting start?",
    ),
    ("off_by_one", lambda x: x - 1, "Your result is always 1 too small. Is one end left out?"),
    ("log_base", lambda x: x / math.log(2), "You use base-2 logs. Natural logs are wanted."),
    ("log_base", lambda x: x / math.log(10), "You use base-10 logs. Natural logs are wanted."),
    ("log_base", lambda x: x * math.log(2), "You use natural logs. Base 2 is wanted."),
    ("log_base", lambda x: x * math.log(10), "You use natural logs. Base 10 is wanted."),
    ("log_base", lambda x: x * math.log10(2), "You use base-10 logs. Base 2 is wanted."),
    ("square_root", math.sqrt, "Your result is the square root of the right one."),
    ("squared", lambda x: x * x, "Your result is the square of the right one."),
    ("reciprocal", lambda x: 1 / x, "Your result is 1 over the right one. Is a ratio upside down?"),
    ("extra_log", _log, "Your result is the log of the right one."),
    ("missing_log", math.exp, "Your result is e to the power of the right one: a log is missing."),
]


def _about_numbers(valued: list[Attempt], comparison: Comparison) -> Diagnosis | None:
    different = {repr(each.expected) for each in valued[:200] if type(each.expected) is not int}
    different |= {str(each.expected % 997) for each in valued if type(each.expected) is int}
    alike = all(agrees(valued[0].returned, each.returned, Comparison()) for each in valued)
    if alike and len(different) > 1 and len(valued) >= _ENOUGH:
        return Diagnosis("constant", "Your function returns the same value for every input.")
    pairs = _pairs(valued)
    wrong = [pair for pair in pairs or () if not close(pair.expected, pair.returned, comparison)]
    if not pairs or len(wrong) < _ENOUGH:
        return None
    if all(type(pair.expected) is bool for pair in pairs):
        opposite = all(pair.returned == (not pair.expected) for pair in pairs)
        return Diagnosis("complement", "Your True and False are swapped.") if opposite else None
    if len({pair.expected for pair in wrong}) < _ENOUGH and len(different) < 2 * _ENOUGH:
        return None
    exact = comparison.rel == comparison.abs == 0
    loose = comparison if exact else Comparison(max(_LOOSE, comparison.rel), comparison.abs)
    for name, transform, hint in _TRANSFORMS:
        cancels = name in ("complement", "off_by_one") and not exact
        if _explains(transform, pairs, Comparison(loose.rel, 1e-12) if cancels else loose):
            return Diagnosis(name, hint)
    return _about_rounding(pairs, wrong, exact=exact) or _about_scale(valued, pairs, wrong, loose)


def _about_rounding(pairs: list[_Pair], wrong: list[_Pair], *, exact: bool) -> Diagnosis | None:
    finite = [pair for pair in pairs if abs(pair.expected) < 1e300]
    if len({pair.returned for pair in finite}) < 2:
        return None
    if exact:
        if all(abs(pair.expected) > 1e11 for pair in wrong) and _explains(
            float, wrong, Comparison(1e-10)
        ):
            hint = (
                "Large results are nearly right, but a float keeps only about 16 digits. "
                "Stay with Python integers: // rather than /."
            )
            return Diagnosis("float_precision", hint)
        return None
    for digits in range(13):
        step = 10.0**-digits
        if all(
            abs(pair.returned - pair.expected) <= step * (1.0 if digits == 0 else 0.51)
            and round(pair.returned, digits) == pair.returned
            for pair in finite
            if abs(pair.returned) < 1e300 or pair in wrong[:1]
        ) and all(abs(pair.returned) < 1e300 for pair in wrong):
            hint = "Your result is rounded. Return it in full, with no round(), int() or //."
            return Diagnosis("rounded", hint)
    return None


def _about_scale(
    valued: list[Attempt], pairs: list[_Pair], wrong: list[_Pair], loose: Comparison
) -> Diagnosis | None:
    loose = Comparison(max(_LOOSE, loose.rel), loose.abs)
    usable = [p for p in wrong if all(1e-300 < abs(number) < 1e300 for number in p[:2])]
    if not usable:
        return None
    sample = max(usable, key=lambda pair: (pair.shown, abs(pair.expected)))
    factor = sample.returned / sample.expected
    if abs(factor - 1) > 1e-4 and _explains(lambda x: x * factor, pairs, loose):
        times = f"{factor:.6g} times" if sample.shown else "the same multiple of"
        return Diagnosis("constant_factor", f"Your result is always {times} the right one.")
    for each in valued:
        own = _pairs([each]) or []
        if not all(abs(number) < 1e300 for pair in own for number in pair[:2]):
            return None
        total = math.fsum(pair.returned for pair in own)
        sums_to_one = abs(math.fsum(pair.expected for pair in own) - 1) < 1e-9
        if not (sums_to_one and total > 0 and _explains(total.__mul__, own, loose)):
            return None
    if sum(len(numbers_in(each.expected)) > 1 for each in valued) < _ENOUGH:
        return None
    hint = "Your entries are in the right proportions but do not add up to 1. Check the divisor."
    return Diagnosis("not_normalised", hint)


def _transposed(value: Any) -> Any:
    return [list(row) for row in zip(*value)] if len(shape_of(value)) == 2 else value


_LAYOUTS: list[tuple[str, Callable[[list[Any]], Any], str]] = [
    ("transposed", _transposed, "Your rows and columns are swapped."),
    ("reversed", lambda items: items[::-1], "Your entries are right, but in reverse order."),
    ("shifted", lambda items: items[1:] + items[:1], "Your entries stand one place too early."),
    ("shifted", lambda items: items[-1:] + items[:-1], "Your entries stand one place too late."),
    ("last_missing", lambda items: items[:-1], "The last entry is missing. Where does range stop?"),
    ("first_missing", lambda items: items[1:], "The first entry is missing. Counting starts at 0."),
    (
        "extra_nesting",
        lambda items: [items],
        "Your result is wrapped in one more list than needed.",
    ),
]


def _about_layout(
    valued: list[Attempt], wrong: list[Attempt], comparison: Comparison
) -> Diagnosis | None:
    if len(wrong) < _ENOUGH or not all(type(each.expected) is list for each in valued):
        return None
    if comparison.mode == "unordered":
        return None
    for name, rearrange, hint in _LAYOUTS:
        if all(agrees(rearrange(each.expected), each.returned, comparison) for each in valued):
            return Diagnosis(name, hint)
    if all(type(each.returned) is list for each in valued):
        for ours, theirs, word in (
            (slice(1, None), slice(-1), "late"),
            (slice(-1), slice(1, None), "early"),
        ):
            if sum(len(each.expected) > 2 for each in wrong) >= _ENOUGH and all(
                agrees(each.expected[theirs], each.returned[ours], comparison) for each in valued
            ):
                return Diagnosis("shifted", f"Your entries stand one place too {word}.")
    any_order = Comparison(comparison.rel, comparison.abs, "unordered")
    if all(agrees(each.expected, each.returned, any_order) for each in wrong):
        return Diagnosis("wrong_order", "You return the right entries, but not in the right order.")
    return None


def _about_extremes(
    valued: list[Attempt], wrong: list[Attempt], comparison: Comparison
) -> Diagnosis | None:
    errors = {each.error for each in wrong if each.error}
    pairs = _pairs([each for each in wrong if not each.error])
    if pairs is None or len(wrong) == len(valued):
        return None
    bad = [pair for pair in pairs if not close(pair.expected, pair.returned, comparison)]
    if not errors and bad and all(pair.returned != pair.returned for pair in bad):
        if all(any(map(_has_zero, each.arguments.values())) for each in wrong) and _corner(
            valued, wrong
        ):
            hint = "You get NaN when an input has a zero. Look for 0 * log(0), 0 / 0 or inf - inf."
            return Diagnosis("nan_at_zeros", hint)
        return None
    if not errors and bad and all(p.returned == 0 and abs(p.expected) < 1e-12 for p in bad):
        hint = (
            "You return 0 where the right value is tiny but not 0. Something underflows, or "
            "small values are cut off. Logs keep them."
        )
        return Diagnosis("underflow", hint)
    vanished = errors == {"ValueError"} or any(pair.returned == -math.inf for pair in bad)
    too_small = all(type(e.expected) is float and -math.inf < e.expected < -700 for e in wrong)
    if vanished and too_small and errors <= {"ValueError"}:
        hint = "A product underflows to 0 before you take its log. Add up logs instead."
        return Diagnosis("underflow", hint)
    if errors == {"OverflowError"} and not bad:
        hint = "On large inputs a number in between gets too big for a float. Work with logs."
        return Diagnosis("overflow", hint)
    whole = all(type(number) is int for pair in bad for number in pair[:2])
    if not errors and bad and whole and all((p.expected - p.returned) % 2**64 == 0 for p in bad):
        hint = "Large results overflow NumPy's 64-bit integers. Python's own have no limit."
        return Diagnosis("overflow", hint)
    return None


def _is_empty(value: Any) -> bool:
    return value in ([], {}, "")


def _is_zero(value: Any) -> bool:
    numbers = numbers_in(value)
    return bool(numbers) and not any(numbers)


def _has_zero(value: Any) -> bool:
    return 0 in numbers_in(value.items if type(value) is Array else value)


_CORNERS: list[tuple[str, Callable[[Any], bool], str]] = [
    ("empty_input", _is_empty, "is empty"),
    ("zero_input", lambda value: type(value) in NUMBERS and value == 0, "is 0"),
    ("zero_input", _is_zero, "holds nothing but zeros"),
    ("zero_input", _has_zero, "holds a zero"),
]


def _corner(valued: list[Attempt], wrong: list[Attempt]) -> tuple[str, str, str] | None:
    """An argument and a corner in which all failures lie, by more than chance."""
    for name, test, description in _CORNERS:
        for argument in wrong[0].arguments:

            def inside(each: Attempt, test: Any = test, argument: str = argument) -> bool:
                value = each.arguments.get(argument)
                return bool(test(value.items if type(value) is Array else value))

            if all(map(inside, wrong)):
                within = sum(map(inside, valued))
                chance = (within / len(valued)) ** len(
                    {repr(each.arguments)[:2000] for each in wrong}
                )
                whole_corner = within == len(wrong) and 4 * within < len(valued)
                if len(valued) - within >= 2 * _ENOUGH and (chance < 0.005 or whole_corner):
                    return name, argument, description
    return None


def _about_corners(valued: list[Attempt], wrong: list[Attempt]) -> Diagnosis | None:
    if corner := _corner(valued, wrong):
        name, argument, description = corner
        hint = (
            f"Your function goes wrong only when `{argument}` {description}. "
            "Work out by hand what should happen then."
        )
        return Diagnosis(name, hint)
    return None
