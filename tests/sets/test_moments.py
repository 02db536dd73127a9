"""The moments set: its reference against independent sources, and its grades."""

import itertools
import math
import runpy
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from tests.support import ROOT, diagnoses, graded, scores

ASSIGNMENT = ROOT / "assignments/moments"
REFERENCE = ROOT / "reference/moments"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "moments.py")))


def close(expected):
    return pytest.approx(np.array(expected, dtype=float), rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("n", "weights"),
    [(1, [1, 3]), (5, [5, 3, 2]), (4, [0, 1, 0]), (4, [1, 1, 1, 0]), (3, [1, 2, 3, 4, 5, 85])],
)
def test_the_formulas_agree_with_exact_sums_over_every_sequence(n, weights):
    exact = [Fraction(weight, sum(weights)) for weight in weights]
    probs, k = list(map(float, exact)), len(weights)
    sequences = list(itertools.product(range(k), repeat=n))
    chances = np.array([math.prod(exact[j] for j in sequence) for sequence in sequences])
    counts = np.array([[sequence.count(j) for j in range(k)] for sequence in sequences], object)
    mean = chances @ counts
    covariance = (counts - mean).T * chances @ (counts - mean)
    shares = (counts - mean) / n

    assert solution.count_mean(n, probs) == close(mean)
    assert solution.count_variance(n, probs) == close(covariance.diagonal())
    assert solution.count_covariance(n, probs) == close(covariance)
    assert solution.proportion_covariance(n, probs) == close(shares.T * chances @ shares)
    for j in range(k):
        pmf = [chances[counts[:, j] == x].sum() for x in range(n + 1)]
        assert solution.marginal_pmf(n, probs, j) == close(pmf)


@pytest.mark.parametrize("probs", [[0.01, 0.99], [1 / 6] * 6, [0.0, 0.25, 0.75]])
def test_the_largest_n_agrees_with_scipy(probs):
    assert solution.count_covariance(100, probs) == close(stats.multinomial.cov(100, probs))
    for j, p in enumerate(probs):
        assert solution.marginal_pmf(100, probs, j) == close(stats.binom.pmf(range(101), 100, p))


def test_samples_fit_scipys_multinomial():
    probs, size = [0.5, 0.3, 0.2], 20_000
    samples = solution.sample_counts(3, probs, size, np.random.default_rng(0))
    rows, seen = np.unique(samples, axis=0, return_counts=True)
    assert stats.chisquare(seen, size * stats.multinomial.pmf(rows, 3, probs)).pvalue > 0.001


def test_the_answers_and_the_worked_example():
    assert solution.second_mean == solution.count_mean(100, [0.6, 0.25, 0.15])[1] == 25
    assert solution.proportion_covariance(200, [0.5, 0.5])[0][0] == pytest.approx(0.00125)
    assert solution.proportion_variance == 0.00125
    assert round(solution.marginal_pmf(10, [0.5, 0.3, 0.2], 2)[2], 3) == 0.302


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert named["count_covariance"] == "diagonal_found_by_value"
    assert named["proportion_covariance"] == "divides_by_n_once"
    assert named["marginal_pmf"] == "stops_before_n"
    earned = scores(results)
    assert earned["count_mean"] == earned["count_variance"] == earned["plot_count_histograms"] == 2
    assert earned["sample_counts"] == earned["proportion_variance"] == 0
    assert 7 < results["score"] < 14
