"""The multinomial set: its reference against independent sources, and its grades."""

import itertools
import math
import runpy
from collections import Counter
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from tests.support import ROOT, diagnoses, graded, scores

ASSIGNMENT = ROOT / "assignments/multinomial"
REFERENCE = ROOT / "reference/multinomial"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "multinomial.py")))

SPINNER = [0.5, 0.3, 0.2]
DIE = [1 / 6] * 6
quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)


@st.composite
def counts_and_probs(draw, largest):
    k = draw(st.integers(2, 6))
    # Sixty-fourths add up exactly, so SciPy has no reason to adjust the last probability.
    cuts = [0, *sorted(draw(st.lists(st.integers(0, 64), min_size=k - 1, max_size=k - 1))), 64]
    probs = [(high - low) / 64 for low, high in itertools.pairwise(cuts)]
    return draw(st.lists(st.integers(0, largest), min_size=k, max_size=k).filter(any)), probs


@pytest.mark.parametrize(
    ("function", "args", "known"),
    [
        ("multinomial_coefficient", [[4, 6]], 210),
        ("multinomial_coefficient", [[3, 5, 2]], 2520),
        ("multinomial_coefficient", [[4, 1, 5]], 1260),
        ("multinomial_coefficient", [[0, 0]], 1),
        ("sequence_probability", [[0, 0, 1], SPINNER], 0.075),
        ("sequence_probability", [[0, 1, 0], [0.6, 0.4]], 0.144),
        ("sequence_probability", [[], SPINNER], 1),
        ("count_probability", [[2, 1, 0], SPINNER], 0.225),
        ("count_probability", [[1, 1, 0], SPINNER], 0.3),
        ("count_probability", [[1, 1, 0, 2, 0, 3], DIE], 420 / 6**7),
        ("count_probability", [[0, 1, 0, 0, 2, 0], DIE], 3 / 216),
        ("count_probability", [[0, 0, 1, 1, 1, 0], DIE], 6 / 216),
        ("count_probability", [[1, 1, 1, 1, 1, 1], DIE], 720 / 6**6),
        ("count_probability", [[0, 0, 0, 0, 0, 6], DIE], 1 / 6**6),
        ("count_probability", [[0, 2, 0, 2, 0, 2], [0.2, 0.3, 0.1, 0.1, 0.1, 0.2]], 0.00324),
        ("count_probability", [[100, 0], [0.01, 0.99]], 1e-200),
        ("count_probability", [[3, 0], [1.0, 0.0]], 1),
        ("log_count_probability", [[0, 0], [1.0, 0.0]], 0),
        ("log_count_probability", [[1, 1], [1.0, 0.0]], -math.inf),
        ("count_table_size", [100, 6], 96_560_646),
    ],
)
def test_known_values(function, args, known):
    assert getattr(solution, function)(*args) == pytest.approx(known, rel=1e-12, abs=0)


@quick
@given(counts_and_probs(largest=16))
def test_coefficients_and_probabilities_agree_with_scipy(case):
    counts, probs = case
    totals = itertools.accumulate(counts)
    orderings = math.prod(special.comb(n, c, exact=True) for n, c in zip(totals, counts))
    assert solution.multinomial_coefficient(counts) == orderings
    expected = pytest.approx(stats.multinomial.pmf(counts, sum(counts), probs), rel=1e-11, abs=0)
    assert solution.count_probability(counts, probs) == expected
    sequence = list(Counter(dict(enumerate(counts))).elements())
    assert orderings * solution.sequence_probability(sequence, probs) == expected


@quick
@given(counts_and_probs(largest=16_000))
def test_log_probabilities_agree_with_scipy(case):
    counts, probs = case
    expected = stats.multinomial.logpmf(counts, sum(counts), probs)
    assert solution.log_count_probability(counts, probs) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(("n", "k"), [(0, 2), (1, 6), (3, 6), (4, 4), (7, 3)])
def test_grouping_all_sequences_by_their_counts_gives_the_table(n, k):
    table = {}
    for sequence in itertools.product(range(k), repeat=n):
        table.setdefault(tuple(map(sequence.count, range(k))), []).append(sequence)
    assert solution.count_table_size(n, k) == len(table)
    for counts, sequences in table.items():
        assert sorted(solution.sequences_with_counts(list(counts))) == sequences


def test_the_answers():
    def dice(counts):
        return stats.multinomial.pmf(counts, sum(counts), DIE)

    assert solution.orderings_of_wins == math.comb(10, 4) * math.comb(6, 1)
    assert solution.two_fives_and_a_two == pytest.approx(dice([0, 1, 0, 0, 2, 0]))
    assert solution.joint_table_entries == 9_765_625
    ratio = dice([1, 1, 1, 1, 1, 1]) / dice([0, 0, 0, 0, 0, 6])
    assert solution.each_face_against_all_sixes == pytest.approx(ratio)
    assert solution.seven_rolls == pytest.approx(dice([1, 1, 0, 2, 0, 3]))


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert {
        "count_probability": "one_ordering",
        "log_count_probability": "unused_category_impossible",
        "sequences_with_counts": "repeated_orderings",
    }.items() <= named.items()
    earned = scores(results)
    assert earned["multinomial_coefficient"] == 3
    assert earned["sequence_probability"] == earned["count_table_size"] == 2
    assert (earned["each_face_against_all_sixes"], earned["seven_rolls"]) == (1, 0)
    assert 8 < results["score"] < 15
