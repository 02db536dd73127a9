"""Estimation. README.md has the problem text, with each function's domain."""


def beta_posterior(a, b, outcomes):
    """Return the posterior's (a, b), given a Beta(a, b) prior and outcomes of 1 and 0."""
    raise NotImplementedError


def credible_interval(a, b, level):
    """Return (low, high), which holds `level` of Beta(a, b) and leaves equal tails."""
    raise NotImplementedError


def clt_probability(values, probs, n, low, high):
    """Return the normal approximation to P(low <= the sum of n draws <= high).

    A draw takes each of `values` with the matching probability. Use the continuity correction.
    """
    raise NotImplementedError


def sample_size(sd, margin, confidence):
    """Return the fewest measurements whose average is within `margin` with this confidence."""
    raise NotImplementedError


def bootstrap_standard_error(data, statistic, resamples, rng):
    """Return the standard deviation of `statistic` over resamples of `data`.

    `statistic` is a function from one resample to a number. `rng` is a numpy.random.Generator.
    """
    raise NotImplementedError


def bootstrap_p_value(first, second, resamples, rng):
    """Return the share of pooled resamples whose means are at least as far apart as these.

    Either direction counts, and so does a distance that falls short by less than 1e-9.
    """
    raise NotImplementedError


def sample_pareto(shape, minimum, size, rng):
    """Return `size` independent draws from the Pareto distribution."""
    raise NotImplementedError


def pareto_log_likelihood(data, shape, minimum):
    """Return the sum of the Pareto log densities of `data`, or -inf if it is impossible."""
    raise NotImplementedError


def fit_pareto(data):
    """Return the (shape, minimum) under which `data` is likeliest."""
    raise NotImplementedError


def gradient_ascent(gradient, start, rate, steps):
    """Return the point that `steps` steps of gradient ascent reach from `start`.

    `gradient` is a function from a point to the list of partial derivatives there.
    """
    raise NotImplementedError


def fit_beta(data):
    """Return the (a, b) under which `data` is likeliest.

    The average log density must come within 1e-4 of its maximum, by any method.
    """
    raise NotImplementedError


def thompson_choice(successes, failures, rng):
    """Return the index of the arm that one round of Thompson sampling plays.

    Every arm's prior is uniform.
    """
    raise NotImplementedError


# Practice questions
posterior_mean = None  # a number
more_resamples = None  # one letter, in quotes

# Graded questions
left_out = None  # a number
p_value_meaning = None  # a list of letters, each in quotes
underdog_chance = None  # a number
