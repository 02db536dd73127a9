"""Generators, exact laws and properties that YAML cannot state. All data is synthetic."""

import math
from collections import Counter
from functools import cache, reduce
from itertools import combinations_with_replacement
from statistics import NormalDist

import estimation
import numpy as np
from scipy import special

from autograder import Function

# The central limit theorem


def different_values(rng, mode, k):
    reach = 3 if mode == "small" else 10
    return rng.choice(np.arange(-reach, reach + 1), k, replace=False).tolist()


def likely_sum(rng, values, probs, n):
    """Far from the mean, every answer is 0."""
    return int(rng.multinomial(n, probs) @ values) - math.isqrt(n)


def far_from_a_tie(sd, margin, confidence):
    needed = (NormalDist().inv_cdf((1 + confidence) / 2) * sd / margin) ** 2
    return 0.01 < needed % 1 < 0.99


# The bootstrap

STATISTICS = [
    "lambda xs: sum(xs) / len(xs)",
    "lambda xs: sorted(xs)[len(xs) // 2]",
    "lambda xs: max(xs) - min(xs)",
    "lambda xs: min(xs)",
]


def resampling_problem(rng, mode):
    reach, resamples = (9, 1000) if mode == "small" else (10 ** rng.uniform(-1, 2), 2000)
    while True:
        size = rng.integers(2, 7 if mode == "typical" else 4)
        data = rng.uniform(-reach, reach, size).round(0 if mode == "small" else 2).tolist()
        statistic = Function(STATISTICS[rng.integers(len(STATISTICS))])
        truth, error = exact_standard_error(data, statistic, resamples)
        if error < truth / 20:  # or the check would let almost anything pass
            return {"data": data, "statistic": statistic, "resamples": resamples}


def resampling_law(data, statistic):
    """The statistic of every resample, up to order, and each one's chance."""
    counts, values, chances = Counter(data), [], []
    for resample in combinations_with_replacement(counts, len(data)):
        weights = (counts[x] ** k / math.factorial(k) for x, k in Counter(resample).items())
        values.append(statistic(resample))
        chances.append(math.prod(weights))
    return np.array(values), np.array(chances) / sum(chances)


def exact_standard_error(data, statistic, resamples):
    """The error is wide enough for Bernstein's bound to hold, although this estimate is no mean.

    Its square is the mean squared distance from the true centre, which is a mean of bounded
    terms, less the squared error of the centre.
    """
    values, chances = resampling_law(data, statistic)
    if np.ptp(values) == 0:
        return 0.0, 0.0
    squares = (values - chances @ values) ** 2
    variance = chances @ squares
    terms = squares - variance
    noise = max(math.sqrt(chances @ terms**2 / resamples), 5 * abs(terms).max() / resamples)
    noise += 20 * variance / resamples  # for a centre that is 12 standard errors off, and ddof
    sd = math.sqrt(variance)
    # |s - sd| = |s^2 - sd^2| / (s + sd). With little noise, only s above sd / 2 can pass.
    return sd, noise / (1.5 * sd if noise < 0.075 * variance else sd)


def two_groups(rng, mode):
    longest, top = {"small": (3, 4), "edge": (4, 20), "typical": (12, 20)}[mode]
    resamples = 2000 if mode == "small" else 4000
    while True:
        first, second = (
            rng.integers(top + 1, size=rng.integers(longest) + 1).tolist() for _ in range(2)
        )
        if 0.05 < exact_p_value(first, second, resamples)[0] < 0.8:
            return {"first": first, "second": second, "resamples": resamples}


def exact_p_value(first, second, resamples):
    m, n = len(first), len(second)
    one_draw = np.bincount(first + second) / (m + n)
    firsts, seconds = (reduce(np.convolve, [one_draw] * size) for size in (m, n))
    gaps = abs(np.subtract.outer(n * np.arange(len(firsts)), m * np.arange(len(seconds))))
    extreme = gaps >= abs(n * sum(first) - m * sum(second))
    p = min(1.0, np.outer(firsts, seconds)[extreme].sum())
    error = max(math.sqrt(p * (1 - p) / resamples), 5 / resamples)
    return p, error + 0.2 / resamples  # (count + 1) / (resamples + 1) is up to 1 / resamples higher


# An accurate answer may still come from a fixed seed, or from another number of resamples than was
# asked for. Right work fails either of these two with a chance below 1e-10.


def standard_error_varies(bootstrap_standard_error):
    """varies from call to call, as 10 resamples should"""
    mean = Function(STATISTICS[0])
    _varies([bootstrap_standard_error([0.0, 1.0], mean, 10) for _ in range(100)], by=0.11)


def p_value_varies(bootstrap_p_value):
    """varies from call to call, as 10 resamples should"""
    _varies([bootstrap_p_value([0], [1], 10) for _ in range(60)], by=0.15)


def _varies(results, *, by):
    assert max(results) - min(results) > by, (
        f"{len(results)} such calls all gave from {min(results):.3g} to {max(results):.3g}. "
        "Does each call draw `resamples` fresh resamples from `rng`?"
    )


# Maximum likelihood


def pareto_law(shape, minimum):
    from scipy import stats

    return stats.pareto(shape, scale=minimum)


def hill(rng, mode, k):
    """The gradient of a concave function, so that rounding errors die out along the path."""
    terms = []
    for i, height in enumerate(rng.integers(1, 10, k)):
        neighbours = "".join(f" + p[{j}]" for j in (i - 1, i + 1) if 0 <= j < k)
        bend = f" - math.tanh(p[{i}])" if mode == "typical" else ""
        terms.append(f"{height} - 3 * p[{i}]{neighbours}{bend}")
    return Function(f"lambda p: [{', '.join(terms)}]")


def proportions(rng, mode):
    while True:
        size = rng.integers(3, 6) if mode == "small" else rng.integers(2, 101)
        data = rng.beta(*np.exp(rng.uniform(math.log(0.5), math.log(20), 2)), size)
        data = data.round(2 if mode == "small" else 6).clip(0.001, 0.999).tolist()
        if np.ptp(data) > 0.1 and all(0.5 <= each <= 20 for each in estimation.fit_beta(data)):
            return data


# The best (a, b) lies near each corner of the domain. Then ties, and the most points.
HARD_TO_FIT = [
    [0.42, 0.58],
    [0.08, 0.92],
    [0.001, 0.001, 0.004, 0.02, 0.05, 0.09],
    [0.999, 0.999, 0.996, 0.98, 0.95, 0.91],
    [0.001, 0.3, 0.4, 0.5, 0.5, 0.5, 0.5, 0.6, 0.7, 0.999],
    [0.4, 0.55] * 48 + [0.2, 0.7, 0.75, 0.8],
]


def reaches_the_maximum(fit_beta, data):
    """comes within 1e-4 of the best average log density"""
    a, b = fit_beta(data)
    assert a > 0 and b > 0, "Both parameters of a Beta distribution are positive."
    found, best = (_mean_log_density(data, *fit) for fit in ((a, b), estimation.fit_beta(data)))
    assert abs(best - found) <= 1e-4, (
        f"The average log density there is {found:.5f}, but {best:.5f} can be reached."
    )


def reaches_it_at_the_edges(fit_beta):
    """does so at the edges of the domain"""
    for data in HARD_TO_FIT:
        reaches_the_maximum(fit_beta, data)


def _mean_log_density(data, a, b):
    logs = sum((a - 1) * math.log(x) + (b - 1) * math.log1p(-x) for x in data)
    return logs / len(data) - float(special.betaln(a, b))


# Thompson sampling


@cache
def _quadrature():
    return special.roots_sh_legendre(300)


def best_arm_law(successes, failures):
    """Arm i wins with the integral of its density times the other arms' CDFs."""
    from scipy import stats

    x, weights = _quadrature()
    a, b = np.add(successes, 1)[:, None], np.add(failures, 1)[:, None]
    densities, cdfs = stats.beta.pdf(x, a, b), special.betainc(a, b, x)
    arms = range(len(successes))
    chances = np.array([weights @ (densities[i] * np.delete(cdfs, i, 0).prod(0)) for i in arms])
    return stats.rv_discrete(values=(arms, chances / chances.sum()))
