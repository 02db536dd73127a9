"""Estimation: the reference solution."""

import math
from statistics import NormalDist

import numpy as np
from scipy import special


def beta_posterior(a, b, outcomes):
    """Return the posterior's (a, b), given a Beta(a, b) prior and outcomes of 1 and 0."""
    return a + outcomes.count(1), b + outcomes.count(0)


def credible_interval(a, b, level):
    """Return (low, high), which holds `level` of Beta(a, b) and leaves equal tails."""
    tail = (1 - level) / 2
    return special.betaincinv(a, b, [tail, 1 - tail])


def clt_probability(values, probs, n, low, high):
    """Return the normal approximation to P(low <= the sum of n draws <= high)."""
    mean = sum(value * p for value, p in zip(values, probs))
    variance = sum((value - mean) ** 2 * p for value, p in zip(values, probs))
    total = NormalDist(n * mean, math.sqrt(n * variance))
    return total.cdf(high + 0.5) - total.cdf(low - 0.5)


def sample_size(sd, margin, confidence):
    """Return the fewest measurements whose average is within `margin` with this confidence."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    return math.ceil((z * sd / margin) ** 2)


def bootstrap_standard_error(data, statistic, resamples, rng):
    """Return the standard deviation of `statistic` over resamples of `data`."""
    rows = rng.choice(data, (resamples, len(data))).tolist()
    return np.std(list(map(statistic, rows)))


def bootstrap_p_value(first, second, resamples, rng):
    """Return the share of pooled resamples whose means are at least as far apart as these."""
    pool, m, n = first + second, len(first), len(second)
    firsts, seconds = rng.choice(pool, (m, resamples)), rng.choice(pool, (n, resamples))
    # Differences of means, times m n: integers, so that ties are exact.
    return np.mean(abs(n * sum(firsts) - m * sum(seconds)) >= abs(n * sum(first) - m * sum(second)))


def sample_pareto(shape, minimum, size, rng):
    """Return `size` independent draws from the Pareto distribution."""
    return minimum * np.exp(rng.standard_exponential(size) / shape)


def pareto_log_likelihood(data, shape, minimum):
    """Return the sum of the Pareto log densities of `data`, or -inf if it is impossible."""
    if min(data) < minimum:
        return -math.inf
    return sum(math.log(shape / x) + shape * math.log(minimum / x) for x in data)


def fit_pareto(data):
    """Return the (shape, minimum) under which `data` is likeliest."""
    minimum = min(data)
    return len(data) / sum(math.log(x / minimum) for x in data), minimum


def gradient_ascent(gradient, start, rate, steps):
    """Return the point that `steps` steps of gradient ascent reach from `start`."""
    point = start
    for _ in range(steps):
        point = [x + rate * slope for x, slope in zip(point, gradient(point))]
    return point


def fit_beta(data):
    """Return the (a, b) under which `data` is likeliest."""
    mean_logs = np.array([np.log(data).mean(), np.log1p(np.negative(data)).mean()])
    # Newton's method, from below the whole domain: from above, it can step past 0.
    point = np.full(2, 0.25)
    for _ in range(15):
        slope = mean_logs - special.digamma(point) + special.digamma(point.sum())
        curvature = np.diag(special.zeta(2, point)) - special.zeta(2, point.sum())
        point += np.linalg.solve(curvature, slope)
        assert point.min() > 0  # zeta takes minutes far below 0
    return point


def thompson_choice(successes, failures, rng):
    """Return the index of the arm that one round of Thompson sampling plays."""
    draws = [rng.beta(won + 1, lost + 1) for won, lost in zip(successes, failures)]
    return draws.index(max(draws))


posterior_mean = 0.7
more_resamples = "b"
left_out = (7 / 8) ** 8
p_value_meaning = ["b", "d"]
underdog_chance = 1 / 6
