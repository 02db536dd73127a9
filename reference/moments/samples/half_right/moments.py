"""A model-written sample submission, with mistakes on purpose. It is no student's work."""

import math

import matplotlib.pyplot as plt


def count_mean(n, probs):
    return [n * p for p in probs]


def count_variance(n, probs):
    return [n * p - n * p * p for p in probs]


def count_covariance(n, probs):
    matrix = []
    for p in probs:
        matrix.append([n * p * (1 - p) if p == q else -n * p * q for q in probs])
    return matrix


def proportion_covariance(n, probs):
    k = len(probs)
    return [[probs[i] * ((i == j) - probs[j]) for j in range(k)] for i in range(k)]


def marginal_pmf(n, probs, category):
    p = probs[category]
    return [math.comb(n, x) * p**x * (1 - p) ** (n - x) for x in range(n)]


def sample_counts(n, probs, size, rng):
    return [[rng.binomial(n, p) for p in probs] for _ in range(size)]


def plot_count_histograms(samples, labels):
    figure, axes = plt.subplots()
    for j, label in enumerate(labels):
        axes.hist([row[j] for row in samples], alpha=0.5, label=label)
    axes.set_xlabel("count")
    axes.set_ylabel("samples")
    axes.legend()
    return figure


second_mean = 25
why_dependent = "c"
proportion_variance = 0.25
broken_by_text = ["a", "d"]
