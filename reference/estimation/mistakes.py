"""Wrong solutions that students write, each with the hint that it earns."""

import math
from statistics import NormalDist

import estimation
import numpy as np

from autograder import mistake

# beta_posterior


@mistake("beta_posterior", hint="Successes multiply the density by x. Which parameter is that?")
def successes_and_failures_swapped(a, b, outcomes):
    return a + outcomes.count(0), b + outcomes.count(1)


@mistake("beta_posterior", hint="b grows with the failures only, not with every trial.")
def adds_all_trials(a, b, outcomes):
    return a + sum(outcomes), b + len(outcomes)


@mistake("beta_posterior", hint="You start from Beta(1, 1), whatever the prior is.", credit=0.25)
def always_a_uniform_prior(a, b, outcomes):
    return estimation.beta_posterior(1, 1, outcomes)


@mistake("beta_posterior", hint="With no outcomes, the posterior should be the prior itself.")
def adds_one_more(a, b, outcomes):
    return estimation.beta_posterior(a + 1, b + 1, outcomes)


# credible_interval


@mistake("credible_interval", hint="The two tails share what is left, 1 - level.", credit=0.25)
def whole_rest_in_each_tail(a, b, level):
    return estimation.credible_interval(a, b, 2 * level - 1)


@mistake("credible_interval", hint="`level` is the share inside the interval, not outside it.")
def level_as_the_tails(a, b, level):
    return estimation.credible_interval(a, b, 1 - level)


@mistake("credible_interval", hint="A Beta is not normal. Use its own quantiles.")
def normal_interval(a, b, level):
    normal = NormalDist(a / (a + b), math.sqrt(a * b / (a + b + 1)) / (a + b))
    return normal.inv_cdf((1 - level) / 2), normal.inv_cdf((1 + level) / 2)


# clt_probability


def _area(values, probs, n, low, high, spread=math.sqrt):
    mean = np.dot(values, probs)
    variance = np.dot((values - mean) ** 2, probs)
    total = NormalDist(n * mean, spread(n * variance))
    return total.cdf(high) - total.cdf(low)


@mistake("clt_probability", hint="If low = high you get 0. Correct for continuity.", credit=0.5)
def no_continuity_correction(values, probs, n, low, high):
    return _area(values, probs, n, low, high)


@mistake("clt_probability", hint="Both ends count, so both move outwards.", credit=0.5)
def corrects_inwards(values, probs, n, low, high):
    return _area(values, probs, n, low + 0.5, high - 0.5)


@mistake("clt_probability", hint="You leave out `low` itself. Where does it begin?", credit=0.5)
def leaves_out_low(values, probs, n, low, high):
    return _area(values, probs, n, low + 0.5, high + 0.5)


@mistake("clt_probability", hint="You use the variance as a standard deviation.", credit=0.25)
def variance_as_sd(values, probs, n, low, high):
    return _area(values, probs, n, low - 0.5, high + 0.5, float)


@mistake("clt_probability", hint="Over n draws, variances add. Standard deviations do not.")
def standard_deviations_add(values, probs, n, low, high):
    return _area(values, probs, n, low - 0.5, high + 0.5, lambda total: math.sqrt(n * total))


# sample_size


def _needed(sd, margin, confidence):
    return (NormalDist().inv_cdf((1 + confidence) / 2) * sd / margin) ** 2


@mistake("sample_size", hint="The average can miss on either side.", credit=0.25)
def one_sided(sd, margin, confidence):
    return math.ceil(_needed(sd, margin, 2 * confidence - 1))


@mistake("sample_size", hint="Rounding down leaves you short of the confidence.", credit=0.5)
def rounds_down(sd, margin, confidence):
    return int(_needed(sd, margin, confidence))


@mistake("sample_size", hint="The nearest whole number may be too few.", credit=0.5)
def rounds_to_nearest(sd, margin, confidence):
    return round(_needed(sd, margin, confidence))


@mistake("sample_size", hint="1.96 belongs to a confidence of 0.95 only.", credit=0.25)
def always_95_percent(sd, margin, confidence):
    return math.ceil((1.96 * sd / margin) ** 2)


@mistake("sample_size", hint="The standard error falls with the square root of n, not with n.")
def not_squared(sd, margin, confidence):
    return math.ceil(math.sqrt(_needed(sd, margin, confidence)))


# bootstrap_standard_error


@mistake(
    "bootstrap_standard_error",
    hint="""Your answers are 0, or nearly. Without replacement, a resample is just the data in
    another order. And do not divide the spread by the root of `resamples`.""",
)
def almost_no_spread(data, statistic, resamples, rng):
    return 0.0


@mistake(
    "bootstrap_standard_error",
    hint="The spread over resamples is already the standard error. Do not divide it again.",
    credit=0.25,
)
def divides_by_root_n(data, statistic, resamples, rng):
    return estimation.bootstrap_standard_error(data, statistic, resamples, rng) / len(data) ** 0.5


@mistake("bootstrap_standard_error", hint="This is the variance over resamples.", credit=0.5)
def variance_over_resamples(data, statistic, resamples, rng):
    return estimation.bootstrap_standard_error(data, statistic, resamples, rng) ** 2


@mistake("bootstrap_standard_error", hint="You take the mean, whatever `statistic` is.")
def always_the_mean(data, statistic, resamples, rng):
    return rng.choice(data, (resamples, len(data))).mean(axis=1).std()


# bootstrap_p_value


def _differences(first, second, resamples, rng, pools=None):
    """Of the means: the resampled ones, and the observed one."""
    one, other = pools or [first + second] * 2
    firsts = rng.choice(one, (len(first), resamples)).mean(axis=0)
    seconds = rng.choice(other, (len(second), resamples)).mean(axis=0)
    return firsts - seconds, np.mean(first) - np.mean(second)


@mistake("bootstrap_p_value", hint="A difference in the other direction counts too.", credit=0.25)
def one_tail(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng)
    return np.mean(differences >= abs(observed) - 1e-9)


@mistake("bootstrap_p_value", hint="Compare distances, which have no sign.", credit=0.25)
def signed_differences(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng)
    return np.mean(differences >= observed - 1e-9)


@mistake("bootstrap_p_value", hint="Take the observed difference as a distance too, with no sign.")
def observed_keeps_its_sign(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng)
    return np.mean(abs(differences) >= observed - 1e-9)


@mistake("bootstrap_p_value", hint="A distance equal to the observed one counts.", credit=0.5)
def ties_left_out(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng)
    return np.mean(abs(differences) > abs(observed))


@mistake(
    "bootstrap_p_value",
    hint="Rounding hides some of your ties. Count a distance that is short by less than 1e-9.",
    credit=0.75,
)
def ties_lost_to_rounding(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng)
    return np.mean(abs(differences) >= abs(observed))


@mistake(
    "bootstrap_p_value", hint="Suppose that the groups do not differ: draw both from the pool."
)
def groups_not_pooled(first, second, resamples, rng):
    differences, observed = _differences(first, second, resamples, rng, (first, second))
    return np.mean(abs(differences) >= abs(observed) - 1e-9)


@mistake(
    "bootstrap_p_value",
    hint="Shuffling the pool is a permutation test. The bootstrap draws with replacement.",
    credit=0.5,
)
def permutation_test(first, second, resamples, rng):
    rows, m = rng.permuted(np.tile(first + second, (resamples, 1)), axis=1), len(first)
    distances = abs(rows[:, :m].mean(axis=1) - rows[:, m:].mean(axis=1))
    return np.mean(distances >= abs(np.mean(first) - np.mean(second)) - 1e-9)


# sample_pareto


@mistake("sample_pareto", hint="NumPy's `pareto` starts at 0, not at 1.", credit=0.25)
def starts_at_zero(shape, minimum, size, rng):
    return minimum * rng.pareto(shape, size)


@mistake("sample_pareto", hint="The minimum scales the distribution. It does not shift it.")
def shifted_by_the_minimum(shape, minimum, size, rng):
    return minimum + rng.pareto(shape, size)


@mistake("sample_pareto", hint="To undo a power, raise to its reciprocal.", credit=0.25)
def power_not_inverted(shape, minimum, size, rng):
    return estimation.sample_pareto(1 / shape, minimum, size, rng)


@mistake("sample_pareto", hint="Your draws lie below the minimum. Check the exponent's sign.")
def below_the_minimum(shape, minimum, size, rng):
    return minimum * rng.random(size) ** (1 / shape)


# pareto_log_likelihood


@mistake("pareto_log_likelihood", hint="What is the density below the minimum?", credit=0.5)
def ignores_the_support(data, shape, minimum):
    return sum(math.log(shape / x) + shape * math.log(minimum / x) for x in data)


@mistake("pareto_log_likelihood", hint="The minimum itself is a possible value.", credit=0.5)
def minimum_is_impossible(data, shape, minimum):
    return ignores_the_support(data, shape, minimum) if min(data) > minimum else -math.inf


@mistake("pareto_log_likelihood", hint="One impossible point makes the whole data impossible.")
def skips_impossible_points(data, shape, minimum):
    return ignores_the_support([x for x in data if x >= minimum], shape, minimum)


@mistake("pareto_log_likelihood", hint="A long product underflows. Add logs instead.", credit=0.5)
def log_of_the_product(data, shape, minimum):
    return np.log(math.prod((x >= minimum) * shape / x * (minimum / x) ** shape for x in data))


@mistake("pareto_log_likelihood", hint="This is the average log density, not the sum.", credit=0.5)
def average_log_density(data, shape, minimum):
    return estimation.pareto_log_likelihood(data, shape, minimum) / len(data)


# fit_pareto


@mistake("fit_pareto", hint="Your shape is the one for a minimum of 1.", credit=0.25)
def shape_ignores_the_minimum(data):
    return len(data) / np.log(data).sum(), min(data)


@mistake("fit_pareto", hint="You have 1 / shape. A larger spread means a smaller shape.")
def reciprocal_shape(data):
    shape, minimum = estimation.fit_pareto(data)
    return 1 / shape, minimum


@mistake("fit_pareto", hint="This matches the mean. It does not maximise the likelihood.")
def shape_from_the_mean(data):
    return np.mean(data) / (np.mean(data) - min(data)), min(data)


# gradient_ascent


@mistake("gradient_ascent", hint="You walk downhill. This is ascent.", credit=0.25)
def descends(gradient, start, rate, steps):
    return estimation.gradient_ascent(gradient, start, -rate, steps)


@mistake("gradient_ascent", hint="The slope changes as you move. Ask for it at every step.")
def gradient_taken_once(gradient, start, rate, steps):
    return estimation.gradient_ascent(gradient, start, rate * steps, 1)


@mistake(
    "gradient_ascent",
    hint="Later coordinates see the earlier ones already moved. Take the gradient once a step.",
    credit=0.5,
)
def one_coordinate_at_a_time(gradient, start, rate, steps):
    point = list(start)
    for _ in range(steps):
        for i in range(len(point)):
            point[i] += rate * gradient(point)[i]
    return point


@mistake("gradient_ascent", hint="`point = start` makes no copy, so `start` moves.", credit=0.75)
def moves_the_start(gradient, start, rate, steps):
    start[:] = estimation.gradient_ascent(gradient, start, rate, steps)
    return start


@mistake("gradient_ascent", hint="You take one step too few.", credit=0.5)
def one_step_short(gradient, start, rate, steps):
    return estimation.gradient_ascent(gradient, start, rate, steps - 1)


# fit_beta


@mistake("fit_beta", hint="This matches the mean and variance. Other parameters are likelier.")
def method_of_moments(data):
    mean = np.mean(data)
    total = mean * (1 - mean) / np.var(data) - 1
    return mean * total, (1 - mean) * total


@mistake("fit_beta", hint="These are log a and log b. Turn them back.", credit=0.5)
def returns_the_logs(data):
    return np.log(estimation.fit_beta(data))


@mistake("fit_beta", hint="a goes with log x, and b with log(1 - x).", credit=0.5)
def a_and_b_swapped(data):
    return estimation.fit_beta(data)[::-1]


# thompson_choice


@mistake("thompson_choice", hint="You always play the best mean, so you never explore. Draw.")
def greedy(successes, failures, rng):
    means = [(won + 1) / (won + lost + 2) for won, lost in zip(successes, failures)]
    return means.index(max(means))


@mistake("thompson_choice", hint="Beta(0, b) does not exist. Add the uniform prior.", credit=0.25)
def no_prior(successes, failures, rng):
    return estimation.thompson_choice([s - 1 for s in successes], [f - 1 for f in failures], rng)


@mistake("thompson_choice", hint="Beta's b counts the failures, not all trials.", credit=0.25)
def trials_as_failures(successes, failures, rng):
    return estimation.thompson_choice(successes, [*map(sum, zip(successes, failures))], rng)


@mistake("thompson_choice", hint="You favour the arms that fail most.", credit=0.25)
def plays_the_worst(successes, failures, rng):
    return estimation.thompson_choice(failures, successes, rng)


@mistake("thompson_choice", hint="Return the arm's index, not its draw.", credit=0.5)
def returns_the_draw(successes, failures, rng):
    return max(rng.beta(won + 1, lost + 1) for won, lost in zip(successes, failures))
