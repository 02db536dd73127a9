"""A model-written sample submission, with mistakes on purpose. It is no student's work."""

import math
import statistics

import numpy as np


def beta_posterior(a, b, outcomes):
    wins = sum(outcomes)
    return a + wins, b + len(outcomes) - wins


def clt_probability(values, probs, n, low, high):
    mean = np.average(values, weights=probs)
    sd = math.sqrt(np.average((np.array(values) - mean) ** 2, weights=probs))
    bell = statistics.NormalDist(n * mean, sd * math.sqrt(n))
    return bell.cdf(high) - bell.cdf(low)


def sample_size(sd, margin, confidence):
    z = statistics.NormalDist().inv_cdf(0.5 + confidence / 2)
    return int(z * z * sd * sd / margin**2) + 1


def bootstrap_standard_error(data, statistic, resamples, rng):
    picks = rng.integers(len(data), size=(resamples, len(data)))
    results = [statistic(row) for row in np.array(data)[picks].tolist()]
    return np.std(results) / math.sqrt(len(data))


def sample_pareto(shape, minimum, size, rng):
    return rng.pareto(shape, size) * minimum


def fit_pareto(data):
    smallest = min(data)
    return 1 / np.mean(np.log(np.array(data) / smallest)), smallest


def gradient_ascent(gradient, start, rate, steps):
    point = start
    for _ in range(steps):
        slopes = gradient(point)
        for i in range(len(point)):
            point[i] += rate * slopes[i]
    return point


def thompson_choice(successes, failures, rng):
    return np.argmax((np.array(successes) + 1) / (np.array(successes) + np.array(failures) + 2))


posterior_mean = 0.7
left_out = 0.344
p_value_meaning = ["a", "b", "d"]
