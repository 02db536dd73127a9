"""The categorical set: its reference against independent sources, and its grades."""

import math
import runpy
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.support import ROOT, diagnoses, graded, scores

ASSIGNMENT = ROOT / "assignments/categorical"
REFERENCE = ROOT / "reference/categorical"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "categorical.py")))

quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)
weights = st.lists(st.integers(0, 16), min_size=2, max_size=6).filter(any)


@quick
@given(weights, st.data())
def test_a_gap_gets_back_the_entry_that_was_removed(weights, data):
    whole = [weight / sum(weights) for weight in weights]
    gap = data.draw(st.integers(0, len(whole) - 1))
    completed = solution.complete_distribution([*whole[:gap], None, *whole[gap + 1 :]])
    assert completed == pytest.approx(whole, abs=1e-15)
    assert min(completed) >= 0


@pytest.mark.parametrize(
    "probs", [[0.5, 0.5], [None, None], [-1e-15, None], [0.5, 0.5 + 2e-9, None]]
)
def test_each_reason_refuses_a_completion(probs):
    with pytest.raises(ValueError):
        solution.complete_distribution(probs)


@quick
@given(weights, st.sampled_from([0, 9e-10, -9e-10, 2e-9, -2e-9, 0.5]))
def test_is_distribution_agrees_with_exact_fractions(weights, error):
    probs = [weight / sum(weights) for weight in weights]
    probs[0] += error
    exact = [Fraction(p) for p in probs]
    expected = min(exact) >= 0 and abs(sum(exact) - 1) <= Fraction(1, 10**9)
    assert solution.is_distribution(probs) is expected


@pytest.mark.parametrize("probs", [[], [1.0, math.nan], [math.inf], [math.inf, -math.inf, 1.0]])
def test_empty_and_non_finite_lists_are_no_distributions(probs):
    assert solution.is_distribution(probs) is False


@pytest.mark.parametrize("k", range(2, 7))
def test_one_hot_vectors_are_the_rows_of_the_identity(k):
    assert [solution.one_hot(index, k) for index in range(k)] == np.eye(k).tolist()
    for index in (-1, k):
        with pytest.raises(ValueError):
            solution.one_hot(index, k)


@quick
@given(weights)
def test_counts_and_proportions_recover_the_weights_of_a_sequence(weights):
    sequence = np.random.default_rng(0).permutation(np.repeat(range(len(weights)), weights))
    assert solution.category_counts(sequence.tolist(), len(weights)) == weights
    exact = [float(Fraction(weight, sum(weights))) for weight in weights]
    assert solution.empirical_proportions(weights) == exact


def test_no_observations_have_counts_but_no_proportions():
    assert solution.category_counts([], 3) == [0, 0, 0]
    with pytest.raises(ValueError):
        solution.empirical_proportions([0, 0, 0])


def test_draws_fit_their_probabilities():
    rng = np.random.default_rng(0)
    counts = np.bincount(
        [solution.sample_categorical([0.2, 0, 0.5, 0.3], rng) for _ in range(5000)]
    )
    assert counts[1] == 0
    assert stats.chisquare(counts[[0, 2, 3]], [1000, 2500, 1500]).pvalue > 0.001


def test_the_numeric_answers():
    assert solution.missing_mass == float(1 - Fraction("0.5") - Fraction("0.3"))
    assert solution.expected_one_hot == stats.multinomial(1, [0.2, 0.5, 0.3]).mean()[1]
    one_roll = stats.multinomial(solution.trials_in_one_hot, [1 / 6] * 6)
    assert one_roll.pmf(np.eye(6)) == pytest.approx([1 / 6] * 6)


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert {
        "complete_distribution": "negative_mass",
        "is_distribution": "exact_sum",
        "one_hot": "only_the_upper_end_checked",
        "sample_categorical": "no_running_total",
    }.items() <= named.items()
    earned = scores(results)
    assert earned["category_counts"] == earned["empirical_proportions"] == 2
    assert (earned["blood_type"], earned["shirt_sales"]) == (1, 0)
    assert 7 < results["score"] < 14
