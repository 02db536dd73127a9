"""Diagnoses that need no authoring. Each is given only if it is true of every case that was run.

A hint never holds a number that came from a hidden case: that would be a way to send one out.
"""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise, repeat
from typing import Any

from msgspec import Struct

from autograder.checks.attempts import ENOUGH, Attempt, Diagnosis
from autograder.checks.corners import find_corner
from autograder.compare import Comparison, agrees, close, difference, numbers_in, shape_of
from autograder.display import kind_of
from autograder.wire import Opaque

_LOOSE = 1e-7
_MOST_ENTRIES = 10_000  # of one result; a larger one is sampled evenly
_MOST_TWINS = 30  # wrong calls for which a right call with the same input is sought
_TINY = 1e-5

NO_RETURN = Diagnosis(
    "no_return", "Your function returns None. Is the result printed, not returned, or never set?"
)


class _Pair(Struct, frozen=True, gc=False):
    expected: float
    returned: float
    shown: bool


def diagnose(attempts: list[Attempt], comparison: Comparison) -> Diagnosis | None:
    valued = [each for each in attempts if not each.must_raise]
    wrong = [each for each in valued if not each.right]
    if not wrong:
        return _about_exceptions([each for each in attempts if not each.right])
    if all(each.returned is None and not each.error for each in valued):
        return NO_RETURN
    if all(each.changed for each in wrong):
        hint = "You modify an argument, which belongs to the caller. Copy it first."
        return Diagnosis("changed_argument", hint)
    found = None
    if comparison.mode != "shape":
        if _is_inconsistent(valued, wrong):
            hint = (
                "The same input gives a right result on one call and a wrong one on another. Does "
                "a default argument or a global variable keep something, or is a step random?"
            )
            return Diagnosis("inconsistent", hint)
        if not any(each.error for each in valued):
            found = _about_numbers(valued, comparison) or _about_layout(valued, wrong, comparison)
        found = found or _about_extremes(valued, wrong, comparison)
    return found or _about_corners(valued) or _about_kind(attempts, wrong, comparison)


def _is_inconsistent(valued: list[Attempt], wrong: list[Attempt]) -> bool:
    return any(
        good.arguments == bad.arguments
        and good.returned != bad.returned
        # Equality overlooks the order of keys, and 1 against 1.0.
        and repr(good.arguments) == repr(bad.arguments)
        for bad in wrong[:_MOST_TWINS]
        for good in valued
        if good.right
    )


def _about_exceptions(wrong: list[Attempt]) -> Diagnosis | None:
    wanted = " or ".join(sorted({str(each.must_raise) for each in wrong}))
    if wrong and all(
        type(each.returned) is Opaque and each.returned.type_name == each.must_raise
        for each in wrong
    ):
        return Diagnosis("returned_exception", f"You return the {wanted}. Use `raise` instead.")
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
        step = 1 + len(wanted) // _MOST_ENTRIES
        pairs += map(_Pair, wanted[::step], found[::step], repeat(each.shown))
    return pairs


def _explains(
    transform: Callable[[float], float], pairs: Iterable[_Pair], comparison: Comparison
) -> bool:
    try:
        return all(close(transform(pair.expected), pair.returned, comparison) for pair in pairs)
    except (ArithmeticError, ValueError):
        return False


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
    ("missing_log", math.exp, "Your result is e to the power of the right one: a log is missing."),
]


def _about_numbers(valued: list[Attempt], comparison: Comparison) -> Diagnosis | None:
    changes = sum(one.expected != other.expected for one, other in pairwise(valued))
    alike = all(agrees(valued[0].returned, each.returned, Comparison()) for each in valued)
    if alike and changes and len(valued) >= ENOUGH:
        return Diagnosis("constant", "Your function returns the same value for every input.")
    pairs = _pairs(valued)
    wrong = [pair for pair in pairs or () if not close(pair.expected, pair.returned, comparison)]
    if not pairs or len(wrong) < ENOUGH:
        return None
    if all(type(pair.expected) is bool for pair in pairs):
        opposite = all(pair.returned == (not pair.expected) for pair in pairs)
        return Diagnosis("complement", "Your True and False are swapped.") if opposite else None
    if len({pair.expected for pair in wrong}) < ENOUGH and changes < 2 * ENOUGH:
        return None
    exact = comparison.rel == comparison.abs == 0
    loose = comparison if exact else Comparison(max(_LOOSE, comparison.rel), comparison.abs)
    for name, transform, hint in _TRANSFORMS:
        cancels = name in ("complement", "off_by_one") and not exact
        if _explains(transform, pairs, Comparison(loose.rel, 1e-12) if cancels else loose):
            return Diagnosis(name, hint)
    # Undo the log, as the right value may have underflowed where its log has not.
    swapped = (_Pair(pair.returned, pair.expected, pair.shown) for pair in pairs)
    if not exact and _explains(math.exp, swapped, loose):
        return Diagnosis("extra_log", "Your result is the log of the right one.")
    if found := _about_rounding(pairs, wrong, exact=exact):
        return found
    if not exact and _explains(float, pairs, Comparison(1e-5, max(comparison.abs, 1e-8))):
        tiny_only = all(abs(pair.expected) < 1e-8 for pair in wrong)
        hint = (
            "You are right to a few digits only. Is there a float32, an epsilon, a cut-off, "
            "or a difference of two nearly equal numbers?"
        )
        return None if tiny_only else Diagnosis("imprecise", hint)
    return _about_scale(valued, pairs, wrong, loose)


def _about_rounding(pairs: list[_Pair], wrong: list[_Pair], *, exact: bool) -> Diagnosis | None:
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
    if not _explains(float, wrong, Comparison(0, 1)):
        return None
    # Entries that are passed through escape the rounding. Varied wrong ones prove it without them.
    varied = len({pair.returned for pair in wrong}) > ENOUGH
    finite = [pair for pair in (wrong if varied else pairs) if abs(pair.expected) < 1e300]
    for digits in range(13):
        step = 10.0**-digits * (0.51 if digits else 1)
        if all(
            abs(pair.returned - pair.expected) <= step
            and round(pair.returned, digits) == pair.returned
            for pair in finite
        ):
            hint = "Your result is rounded. Return it in full, with no round(), int() or //."
            return Diagnosis("rounded", hint)
    return None


def _about_scale(
    valued: list[Attempt], pairs: list[_Pair], wrong: list[_Pair], loose: Comparison
) -> Diagnosis | None:
    loose = Comparison(max(_LOOSE, loose.rel), loose.abs)
    usable = [p for p in wrong if 1e-300 < abs(p.expected) < 1e300 > abs(p.returned) > 1e-300]
    if not usable:
        return None
    sample = max(usable, key=lambda pair: (pair.shown, abs(pair.expected)))
    factor = sample.returned / sample.expected
    if abs(factor - 1) > 1e-4 and _explains(lambda x: x * factor, pairs, loose):
        times = f"{factor:.6g} times" if sample.shown else "the same multiple of"
        return Diagnosis("constant_factor", f"Your result is always {times} the right one.")
    for each in valued:
        own = _pairs([each]) or []
        if not all(abs(pair.expected) < 1e300 > abs(pair.returned) for pair in own):
            return None
        total = math.fsum(pair.returned for pair in own)
        sums_to_one = abs(math.fsum(pair.expected for pair in own) - 1) < 1e-9
        if not (sums_to_one and total > 0 and _explains(total.__mul__, own, loose)):
            return None
    if sum(len(numbers_in(each.expected)) > 1 for each in valued) < ENOUGH:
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
    if len(wrong) < ENOUGH or not all(type(each.expected) is list for each in valued):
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
            if sum(len(each.expected) > 2 for each in wrong) >= ENOUGH and all(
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
    if len(wrong) == len(valued) or (pairs := _pairs([e for e in wrong if not e.error])) is None:
        return None
    bad = [pair for pair in pairs if not close(pair.expected, pair.returned, comparison)]
    if not errors and bad and all(pair.returned != pair.returned for pair in bad):
        if find_corner(valued, names=("zero_input",)):
            hint = "You get NaN when an input has a zero. Look for 0 * log(0), 0 / 0 or inf - inf."
            return Diagnosis("nan_at_zeros", hint)
        hint = "You get NaN on some inputs. Look for 0 / 0, inf / inf, inf - inf or 0 * log(0)."
        return Diagnosis("nan", hint)
    if not errors and bad and all(p.returned == 0 and abs(p.expected) < _TINY for p in bad):
        hint = (
            "You return 0 where the right value is tiny but not 0. Does something underflow, "
            "or are small values cut off?"
        )
        return Diagnosis("underflow", hint)
    if not errors and bad and all(p.expected == -math.inf < p.returned < math.inf for p in bad):
        hint = (
            "You return a finite number where the right value is -inf. "
            "Is a probability of 0 skipped, or replaced by a small one?"
        )
        return Diagnosis("finite_for_impossible", hint)
    vanished = (errors or bad) and all(pair.returned == -math.inf for pair in bad)
    too_small = all(type(e.expected) is float and -math.inf < e.expected < -700 for e in wrong)
    if vanished and too_small and errors <= {"ValueError"}:
        hint = (
            "You go wrong only where the right value is a very negative log. Does a product "
            "underflow to 0 before you take its log, or are small values cut off?"
        )
        return Diagnosis("underflow", hint)
    if errors == {"OverflowError"} and not bad:
        hint = (
            "On some inputs a number in between gets too big for a float. "
            "Can you keep it as a log, or scale it down first?"
        )
        return Diagnosis("overflow", hint)
    if not errors and bad and all(abs(p.expected) < p.returned == math.inf for p in bad):
        hint = "You get inf on some inputs. Does a product overflow, or is a divisor 0?"
        return Diagnosis("overflow", hint)
    if errors == {"RecursionError"} and not bad:
        hint = "Your recursion goes too deep on some inputs. Check its base cases, or use a loop."
        return Diagnosis("recursion", hint)
    whole = all(type(pair.expected) is type(pair.returned) is int for pair in bad)
    if not errors and bad and whole and all((p.expected - p.returned) % 2**64 == 0 for p in bad):
        hint = "Large results overflow NumPy's 64-bit integers. Python's own have no limit."
        return Diagnosis("overflow", hint)
    return None


def _about_corners(valued: list[Attempt]) -> Diagnosis | None:
    if corner := find_corner(valued):
        hint = f"In the cases tried, you go wrong only when {corner.description}. Try one yourself."
        return Diagnosis(corner.name, hint)
    return None


def _about_kind(
    attempts: list[Attempt], wrong: list[Attempt], comparison: Comparison
) -> Diagnosis | None:
    """All failures may be of one narrow kind, even if their inputs have nothing in common."""
    named = {each.must_raise for each in attempts if each.must_raise}
    if any(each.error for each in wrong):
        sometimes_right = any(each.right and not each.must_raise for each in attempts)
        if sometimes_right and all(each.error in named for each in wrong):
            hint = "You raise an error for some valid input. Check the bounds of each condition."
            return Diagnosis("rejects_valid_input", hint)
        return None
    if all(type(e.expected) is bool and type(e.returned) is bool for e in wrong):
        if len({each.returned for each in wrong}) > 1:
            return None
        if wrong[0].returned:
            hint = "You say True where it should be False. Is a condition missing, or too loose?"
            return Diagnosis("too_lenient", hint)
        return Diagnosis(
            "too_strict", "You say False where it should be True. Is a test too strict?"
        )
    differences = [difference(each.expected, each.returned, comparison) for each in wrong]
    kinds = {found.kind if found and not found.path else None for found in differences}
    if kinds == {"type"} and len({kind_of(each.expected) for each in wrong}) == 1:
        hint = f"Your result is of the wrong type. It should be {kind_of(wrong[0].expected)}."
        return Diagnosis("wrong_type", hint)
    if kinds == {"extra"}:
        return Diagnosis("extra_items", "Your result holds all that it should, and then more.")
    if kinds == {"extra key"}:
        return Diagnosis("extra_keys", "Your result has keys that do not belong.")
    if kinds == {"missing key"}:
        return Diagnosis("missing_keys", "Your result lacks some keys. Which ones do you skip?")
    return None
