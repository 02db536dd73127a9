"""Moments of multinomial counts: the reference solution."""

import math

import numpy as np


def count_mean(n, probs):
    """Return the expected count of each category in n trials."""
    return [n * p for p in probs]


def count_variance(n, probs):
    """Return the variance of each category's count in n trials."""
    return [n * p * (1 - p) for p in probs]


def count_covariance(n, probs):
    """Return the k by k covariance matrix of the counts in n trials."""
    return n * (np.diag(probs) - np.outer(probs, probs))


def proportion_covariance(n, probs):
    """Return the k by k covariance matrix of the proportions, the counts divided by n."""
    return count_covariance(n, probs) / n**2


def marginal_pmf(n, probs, category):
    """Return the probabilities that `category` comes up 0, 1, ..., n times in n trials."""
    p = probs[category]
    return [math.comb(n, x) * p**x * (1 - p) ** (n - x) for x in range(n + 1)]


def sample_counts(n, probs, size, rng):
    """Return `size` independent count vectors of n trials each, one in each row."""
    return rng.multinomial(n, probs, size)


def plot_count_histograms(samples, labels):
    """Return a matplotlib figure with one histogram for each column of `samples`."""
    from matplotlib.figure import Figure

    figure = Figure()
    axes = figure.subplots()
    for column, label in zip(np.transpose(samples), labels):
        axes.hist(column, bins="auto", histtype="step", label=label)
    axes.set(xlabel="Count", ylabel="Number of samples")
    axes.legend()
    return figure


second_mean = 25
why_dependent = "b"
proportion_variance = 0.00125
broken_by_text = ["a", "d"]
