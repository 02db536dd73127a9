"""Other right solutions. Each must earn full marks, which keeps the tolerances honest."""

import math
import random

import estimation
import numpy as np
from scipy import special

from autograder import alternative


@alternative("beta_posterior")
def one_outcome_at_a_time(a, b, outcomes):
    for outcome in outcomes:
        a, b = a + outcome, b + 1 - outcome
    return [a, b]


@alternative("credible_interval")
def interval_by_bisection(a, b, level):
    shares, low, width = np.array([1 - level, 1 + level]) / 2, np.zeros(2), 1.0
    while width > 5e-7:
        width /= 2
        low += width * (special.betainc(a, b, low + width) < shares)
    return low


@alternative("clt_probability")
def standardised_average(values, probs, n, low, high):
    mean = np.dot(values, probs)
    error = math.sqrt((np.dot(np.square(values), probs) - mean**2) / n)
    below, above = ((low - 0.5) / n - mean) / error, (mean - (high + 0.5) / n) / error
    return 1 - special.ndtr(below) - special.ndtr(above)


@alternative("sample_size")
def first_size_that_suffices(sd, margin, confidence):
    n = 1
    while math.erf(margin / sd * math.sqrt(n / 2)) < confidence:
        n += 1
    return n


@alternative("bootstrap_standard_error")
def sample_deviation_with_plain_python(data, statistic, resamples, rng):
    draw = random.Random(int(rng.integers(2**62))).choices
    return np.std([statistic(draw(data, k=len(data))) for _ in range(resamples)], ddof=1)


@alternative("bootstrap_p_value")
def one_added_to_the_count(first, second, resamples, rng):
    pool, m = first + second, len(first)
    rows = rng.choice(pool, (resamples, len(pool)))
    distances = abs(rows[:, :m].mean(axis=1) - rows[:, m:].mean(axis=1))
    count = np.sum(distances > abs(np.mean(first) - np.mean(second)) - 1e-9)
    return (count + 1) / (resamples + 1)


@alternative("sample_pareto")
def inverse_of_the_cdf(shape, minimum, size, rng):
    return [minimum / (1 - u) ** (1 / shape) for u in rng.random(size).tolist()]


@alternative("pareto_log_likelihood")
def logs_of_the_densities(data, shape, minimum):
    x = np.array(data)
    with np.errstate(divide="ignore"):
        return np.log((x >= minimum) * shape * minimum**shape / x ** (shape + 1)).sum()


@alternative("fit_pareto")
def shape_from_the_mean_log(data):
    return [1 / (np.log(data).mean() - math.log(min(data))), min(data)]


@alternative("gradient_ascent")
def slopes_added_up_first(gradient, start, rate, steps):
    slopes = np.zeros(len(start))
    for _ in range(steps):
        slopes += gradient(start + rate * slopes)
    return start + rate * slopes


@alternative("fit_beta")
def climbs_as_the_problem_text_suggests(data):
    mean_logs = np.log(data).mean(), np.log(1 - np.array(data)).mean()

    def gradient(logs):
        a, b = map(math.exp, logs)
        both = special.digamma(a + b)
        return [x * (each - special.digamma(x) + both) for x, each in zip((a, b), mean_logs)]

    return np.exp(estimation.gradient_ascent(gradient, [0.0, 0.0], 0.05, 2000))


@alternative("thompson_choice")
def largest_odds_of_gamma_draws(successes, failures, rng):
    odds = [rng.gamma(won + 1) / rng.gamma(lost + 1) for won, lost in zip(successes, failures)]
    return max(range(len(odds)), key=odds.__getitem__)
