"""Other right solutions. Each must earn full marks, which keeps the tolerances honest."""

import math
from fractions import Fraction

import numpy as np

from autograder import alternative


def _pmf_from_logs(n, p):
    if p in (0, 1):
        return np.eye(n + 1)[round(n * p)]
    x = np.arange(n + 1)
    log_factorials = np.array([math.lgamma(i + 1) for i in x])
    log_orderings = log_factorials[n] - log_factorials - log_factorials[::-1]
    return np.exp(log_orderings + x * math.log(p) + (n - x) * math.log1p(-p))


@alternative("count_mean")
def mean_from_the_pmf(n, probs):
    return [_pmf_from_logs(n, p) @ np.arange(n + 1) for p in probs]


@alternative("count_variance")
def variance_from_raw_moments(n, probs):
    x = np.arange(n + 1)
    return [pmf @ x**2 - (pmf @ x) ** 2 for pmf in (_pmf_from_logs(n, p) for p in probs)]


@alternative("count_covariance")
def covariance_from_raw_moments(n, probs):
    means = n * np.array(probs)
    return n * (n - 1) * np.outer(probs, probs) + np.diag(means) - np.outer(means, means)


@alternative("proportion_covariance")
def exact_fractions(n, probs):
    total = sum(map(Fraction, probs))
    exact = [Fraction(p) / total for p in probs]
    return [[p * ((i == j) - q) / n for j, q in enumerate(exact)] for i, p in enumerate(exact)]


@alternative("marginal_pmf")
def scipy_binomial(n, probs, category):
    from scipy.stats import binom

    return binom.pmf(range(n + 1), n, probs[category])


@alternative("marginal_pmf")
def from_logs(n, probs, category):
    return _pmf_from_logs(n, probs[category])


@alternative("marginal_pmf")
def one_trial_at_a_time(n, probs, category):
    miss = sum(p for j, p in enumerate(probs) if j != category)
    pmf = [1.0]
    for _ in range(n):
        pmf = np.convolve(pmf, [miss, probs[category]])
    return pmf


@alternative("sample_counts")
def tallies_the_trials(n, probs, size, rng):
    trials = rng.choice(len(probs), size=(size, n), p=probs)
    return (trials[:, :, None] == np.arange(len(probs))).sum(axis=1)


@alternative("plot_count_histograms")
def side_by_side_densities(samples, labels):
    import matplotlib.pyplot as plt

    plt.hist(np.array(samples), density=True)
    plt.xlabel("count")
    plt.ylabel("density")
    plt.legend(labels)
    return plt.gcf()
