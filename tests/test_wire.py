import collections
import decimal
import fractions
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder import wire
from autograder.display import show

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
integers = st.integers() | st.integers(-(2**300), 2**300)
scalars = st.none() | st.booleans() | integers | st.floats() | st.text()
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.text() | integers, inner),
    max_leaves=20,
)


@seeded
@given(values)
def test_plain_data_crosses_unchanged(value):
    assert repr(wire.unpack(wire.pack(wire.plain(value)))) == repr(value)


@seeded
@given(values, st.data())
def test_damaged_bytes_give_data_or_a_wire_error(value, data):
    packed = bytearray(wire.pack([value, wire.Bag([1])]))
    packed[data.draw(st.integers(0, len(packed) - 1))] = data.draw(st.integers(0, 255))
    try:
        assert isinstance(show(wire.unpack(bytes(packed))), str)
    except wire.WireError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ((1, (2, 3)), [1, [2, 3]]),
        (np.arange(4).reshape(2, 2), [[0, 1], [2, 3]]),
        (np.array([10**30], dtype=object), [10**30]),
        (np.array(["a", "b"]), ["a", "b"]),
        (np.array(0.5), 0.5),
        (np.longdouble(0.5), 0.5),
        (np.bool_(True), True),
        (fractions.Fraction(10**30), 10**30),
        (fractions.Fraction(1, 4), 0.25),
        (decimal.Decimal(10**20 + 1), 10**20 + 1),
        (decimal.Decimal("-Infinity"), -math.inf),
        (collections.Counter([np.str_("a")]), {"a": 1}),
        ({(np.int64(1), 2): np.float64(3)}, {(1, 2): 3.0}),
        ({"a": 1}.keys(), ["a"]),
        (map(abs, [-1]), [1]),
        ("\ud800", "\\ud800"),
    ],
)
def test_other_types_become_plain(value, expected):
    assert repr(wire.unpack(wire.pack(wire.plain(value)))) == repr(expected)


def test_a_value_is_copied_when_it_is_returned():
    shared = [[1]]
    copy = wire.plain(shared)
    shared[0].append(2)
    assert copy == [[1]]


def test_deep_nesting_in_the_bytes_is_refused():
    with pytest.raises(wire.WireError):
        wire.unpack(b"\x91" * 1_000_000 + b"\x00")
