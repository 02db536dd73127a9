"""Moments of multinomial counts. README.md has the problem text."""


def count_mean(n, probs):
    """Return the expected count of each category in n trials."""
    raise NotImplementedError


def count_variance(n, probs):
    """Return the variance of each category's count in n trials."""
    raise NotImplementedError


def count_covariance(n, probs):
    """Return the k by k covariance matrix of the counts in n trials."""
    raise NotImplementedError


def proportion_covariance(n, probs):
    """Return the k by k covariance matrix of the proportions, the counts divided by n."""
    raise NotImplementedError


def marginal_pmf(n, probs, category):
    """Return the probabilities that `category` comes up 0, 1, ..., n times in n trials."""
    raise NotImplementedError


def sample_counts(n, probs, size, rng):
    """Return `size` independent count vectors of n trials each, one in each row.

    `rng` is a numpy.random.Generator.
    """
    raise NotImplementedError


def plot_count_histograms(samples, labels):
    """Return a matplotlib figure with one histogram for each column of `samples`.

    All are on one axes, which has a label on each axis and a legend that shows `labels`.
    """
    raise NotImplementedError


# Practice questions
second_mean = None  # a number
why_dependent = None  # one letter, in quotes

# Graded questions
proportion_variance = None  # a number
broken_by_text = None  # a list of letters, each in quotes
