import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.compare import Comparison, agrees, difference, explain, plainly_agree
from autograder.wire import Bag, Opaque

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
DEFAULT, EXACT, UNORDERED = Comparison(), Comparison(0, 0), Comparison(mode="unordered")
finite = st.floats(-1e300, 1e300, allow_subnormal=False)
anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.just(10**400)
    | st.floats()
    | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.text(max_size=2), inner, max_size=3)
        | st.lists(inner, max_size=3).map(Bag)
    ),
    max_leaves=12,
)


@pytest.mark.parametrize(
    ("expected", "returned", "comparison", "verdict"),
    [
        (1e-30, 0.0, DEFAULT, False),
        (0.0, 1e-300, DEFAULT, False),
        (0.3, 0.1 + 0.2, DEFAULT, True),
        (25.0, 25, DEFAULT, True),
        (25, 25.00000000001, DEFAULT, True),
        (-math.inf, -math.inf, DEFAULT, True),
        ([-math.inf], [-1e308], DEFAULT, False),
        ([-math.inf, 1.0], [math.inf, 1.0], DEFAULT, False),
        (1.0, math.nan, Comparison(0.5, 1e9), False),
        (6, 6.0, EXACT, True),
        (10**30 + 1, 1e30, EXACT, False),
        (10**400, 10**400 + 1, EXACT, False),
        (1.0, 10**400, DEFAULT, False),
        (True, 1, DEFAULT, True),
        (False, None, DEFAULT, False),
        (False, 1e-9, Comparison(0, 1e-6), False),
        ([1.0, 1.0], 1.0, DEFAULT, False),
        ([1.0], [[1.0]], DEFAULT, False),
        (["a"], "a", DEFAULT, False),
        ([1], Bag([1]), DEFAULT, False),
        ([[0, 1], [1, 0]], Bag([[1, 0], [0, 1]]), UNORDERED, True),
        ([[0, 1]], [[1, 0]], UNORDERED, False),
        ([1, 1, 2], [1, 2, 2], UNORDERED, False),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, EXACT, True),
        ({"a": 1}, {"a": 1, "b": 0}, EXACT, False),
        ([1.0], [Opaque("Sly")], DEFAULT, False),
        ([1.0], [7], Comparison(mode="shape"), True),
        ([1.0], [math.nan], Comparison(mode="shape"), False),
    ],
)
def test_verdicts(expected, returned, comparison, verdict):
    assert agrees(expected, returned, comparison) is verdict
    assert verdict or not plainly_agree([expected], [returned], comparison)


@seeded
@given(finite, st.floats(-3e-9, 3e-9))
def test_the_tolerance_matches_exact_arithmetic(expected, error):
    returned = expected * (1 + error)
    gap, allowed = abs(Fraction(returned) - Fraction(expected)), abs(Fraction(expected)) / 10**9
    if abs(gap - allowed) > allowed / 1000:
        assert agrees(expected, returned, DEFAULT) is (gap <= allowed)
        assert agrees([expected], [returned], DEFAULT) is (gap <= allowed)
        assert plainly_agree([[[expected]]], [[[returned]]], DEFAULT) is (gap <= allowed)


@seeded
@given(st.lists(st.lists(finite, max_size=3), max_size=8), st.randoms(use_true_random=False))
def test_unordered_allows_any_order_and_rounding_but_no_extra(items, random):
    returned = [[number * (1 + random.uniform(-1e-12, 1e-12)) for number in row] for row in items]
    random.shuffle(returned)
    assert agrees(items, returned, UNORDERED)
    assert not agrees(items, [*returned, *(returned[:1] or [[]])], UNORDERED)


@seeded
@given(anything, anything, st.sampled_from([DEFAULT, EXACT, UNORDERED]))
def test_every_difference_can_be_explained(expected, returned, comparison):
    found = difference(expected, returned, comparison)
    assert found is None or explain(found, comparison).endswith((".", "?"))


@pytest.mark.parametrize(
    ("expected", "returned", "sentence"),
    [
        ([1], 1, "The result should be a list, but it is a number."),
        (
            [[1, 2, 3]],
            [[1], [2], [3]],
            "The result should have shape (1, 3), but it has shape (3, 1).",
        ),
        ([[1, 2]], [[1, 5]], "result[0][1] should be 2, but it is 5: too large by 3."),
        ({"a": 1}, {}, "The result lacks the key 'a'."),
        (1.0, 0.999999, "The result is too small by 1e-06, where 1e-09 is allowed."),
    ],
)
def test_it_says_what_differs_first(expected, returned, sentence):
    assert explain(difference(expected, returned, DEFAULT), DEFAULT) == sentence
