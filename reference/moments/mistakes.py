"""Wrong solutions that students write, each with the hint that it earns."""

import math

import moments
import numpy as np

from autograder import mistake

KEEP_ZEROS = "A category with probability 0 still has its place in the result."
BY_POSITION = (
    "Two categories can have the same probability. Tell them apart by position, not value."
)
NOT_ESTIMATED = "n - 1 belongs to a variance estimated from data. This one is exact."
LOG_OF_ZERO = "A probability of 0 or 1 leads you to log(0). Which count is certain then?"


def _possible(probs):
    return [p for p in probs if p > 0]


# count_mean


@mistake("count_mean", hint="These are the means of one trial. What do n trials add up to?")
def mean_of_one_trial(n, probs):
    return list(probs)


@mistake("count_mean", hint="In Python, a number times a list repeats the list. Scale each entry.")
def repeats_the_list(n, probs):
    return n * probs


@mistake("count_mean", hint="A count is whole, but its mean need not be.", credit=0.5)
def mean_cut_to_integers(n, probs):
    return [int(n * p) for p in probs]


@mistake("count_mean", hint="A count is whole, but its mean need not be.", credit=0.5)
def mean_rounded_to_integers(n, probs):
    return [round(n * p) for p in probs]


@mistake("count_mean", hint=KEEP_ZEROS, credit=0.5)
def mean_drops_zeros(n, probs):
    return moments.count_mean(n, _possible(probs))


# count_variance


@mistake("count_variance", hint="This is the mean. Should a certain outcome have any variance?")
def variance_is_the_mean(n, probs):
    return moments.count_mean(n, probs)


@mistake("count_variance", hint="This is the variance of one trial. What do n trials add up to?")
def variance_of_one_trial(n, probs):
    return moments.count_variance(1, probs)


@mistake(
    "count_variance",
    hint="A count is the sum of n independent trials, which is not one trial multiplied by n.",
)
def one_trial_times_n(n, probs):
    return moments.count_variance(n**2, probs)


@mistake("count_variance", hint="This is the variance of the proportion, not of the count.")
def variance_of_the_proportion(n, probs):
    return moments.count_variance(1 / n, probs)


@mistake("count_variance", hint=NOT_ESTIMATED)
def variance_with_n_minus_one(n, probs):
    return moments.count_variance(n - 1, probs)


@mistake("count_variance", hint=KEEP_ZEROS, credit=0.5)
def variance_drops_zeros(n, probs):
    return moments.count_variance(n, _possible(probs))


@mistake("count_variance", hint="This is E[N^2]. A variance measures the spread about the mean.")
def second_moment(n, probs):
    return [n * p * (1 - p) + (n * p) ** 2 for p in probs]


@mistake("count_variance", hint=BY_POSITION, credit=0.5)
def variance_of_others_by_value(n, probs):
    return [n * p * sum(q for q in probs if q != p) for p in probs]


# count_covariance


@mistake(
    "count_covariance",
    hint="The diagonal is right. When one count is high, are the others high or low?",
    credit=0.5,
)
def positive_covariances(n, probs):
    return abs(moments.count_covariance(n, probs))


@mistake(
    "count_covariance",
    hint="The trials are independent, but the counts are not: they share n trials between them.",
    credit=0.25,
)
def independent_counts(n, probs):
    return np.diag(moments.count_variance(n, probs))


@mistake(
    "count_covariance",
    hint="The formula for two different categories fails on the diagonal. What is Cov(N, N)?",
    credit=0.25,
)
def no_variances(n, probs):
    return -n * np.outer(probs, probs)


@mistake("count_covariance", hint="The diagonal holds the variances, not the means.", credit=0.25)
def means_on_the_diagonal(n, probs):
    return moments.count_covariance(n, probs) + np.diag(n * np.square(probs))


@mistake("count_covariance", hint="This is the matrix of one trial. What do n trials add up to?")
def covariance_of_one_trial(n, probs):
    return moments.count_covariance(1, probs)


@mistake("count_covariance", hint="Covariances add over the trials, just as variances do.")
def n_only_on_the_diagonal(n, probs):
    return moments.count_covariance(1, probs) + np.diag(moments.count_variance(n - 1, probs))


@mistake("count_covariance", hint="Your matrix holds integers, which cuts off every fraction.")
def integer_matrix(n, probs):
    return np.trunc(
        [
            [n * p * (1 - p) if i == j else -n * p * q for j, q in enumerate(probs)]
            for i, p in enumerate(probs)
        ]
    )


@mistake("count_covariance", hint="All your rows are the last row. [row] * k repeats one list.")
def shared_rows(n, probs):
    return [moments.count_covariance(n, probs)[-1]] * len(probs)


@mistake("count_covariance", hint=BY_POSITION, credit=0.5)
def diagonal_found_by_value(n, probs):
    return [[n * p * ((p == q) - q) for q in probs] for p in probs]


@mistake("count_covariance", hint=KEEP_ZEROS, credit=0.5)
def covariance_drops_zeros(n, probs):
    return moments.count_covariance(n, _possible(probs))


@mistake("count_covariance", hint=BY_POSITION, credit=0.5)
def diagonal_found_by_index(n, probs):
    first = [p * (probs.index(p) == j) for j, p in enumerate(probs)]
    return n * (np.diag(first) - np.outer(probs, probs))


@mistake("count_covariance", hint="Cov(X, Y) is Cov(Y, X): fill both triangles.", credit=0.5)
def upper_triangle(n, probs):
    return np.triu(moments.count_covariance(n, probs))


@mistake("count_covariance", hint="Cov(X, Y) is Cov(Y, X): fill both triangles.", credit=0.5)
def lower_triangle(n, probs):
    return np.tril(moments.count_covariance(n, probs))


# proportion_covariance


@mistake("proportion_covariance", hint="This is the matrix of the counts, not the proportions.")
def covariance_of_the_counts(n, probs):
    return moments.count_covariance(n, probs)


@mistake(
    "proportion_covariance",
    hint="Both counts in a covariance are divided by n. How many factors of n come out?",
    credit=0.25,
)
def divides_by_n_once(n, probs):
    return moments.count_covariance(n, probs) / n


@mistake(
    "proportion_covariance", hint="You divide by n too often. Which matrix did you start from?"
)
def divides_by_n_too_often(n, probs):
    return moments.proportion_covariance(n, probs) / n


@mistake(
    "proportion_covariance",
    hint="The diagonal is right. When one proportion is high, are the others high or low?",
    credit=0.5,
)
def positive_proportion_covariances(n, probs):
    return abs(moments.proportion_covariance(n, probs))


@mistake(
    "proportion_covariance",
    hint="The proportions add up to 1, so they cannot be independent.",
    credit=0.25,
)
def independent_proportions(n, probs):
    return np.diag(moments.count_variance(1 / n, probs))


@mistake("proportion_covariance", hint=BY_POSITION, credit=0.5)
def proportion_diagonal_found_by_value(n, probs):
    return diagonal_found_by_value(1 / n, probs)


@mistake("proportion_covariance", hint=NOT_ESTIMATED)
def divides_by_n_minus_one(n, probs):
    return moments.count_covariance(1, probs) / (n - 1)


# marginal_pmf


@mistake(
    "marginal_pmf", hint="Each entry is the chance of one ordering. How many orderings give x?"
)
def no_binomial_coefficient(n, probs, category):
    p = probs[category]
    return [p**x * (1 - p) ** (n - x) for x in range(n + 1)]


@mistake("marginal_pmf", hint="The other n - x trials must miss the category. How likely is that?")
def ignores_the_misses(n, probs, category):
    return [math.comb(n, x) * probs[category] ** x for x in range(n + 1)]


@mistake("marginal_pmf", hint="The last value is missing: the count can be n itself.", credit=0.5)
def stops_before_n(n, probs, category):
    return moments.marginal_pmf(n, probs, category)[:-1]


@mistake("marginal_pmf", hint="Categories count from 0, as list positions do.", credit=0.5)
def categories_from_one(n, probs, category):
    return moments.marginal_pmf(n, probs, category - 1)


@mistake("marginal_pmf", hint="You always describe category 0, whichever one is asked for.")
def always_the_first_category(n, probs, category):
    return moments.marginal_pmf(n, probs, 0)


@mistake("marginal_pmf", hint="This is P(N <= x). The exercise asks for P(N = x).", credit=0.25)
def cumulative(n, probs, category):
    return np.cumsum(moments.marginal_pmf(n, probs, category))


@mistake(
    "marginal_pmf",
    hint=LOG_OF_ZERO,
    credit=0.5,
)
def log_of_zero(n, probs, category):
    hit, miss = math.log(probs[category]), math.log(1 - probs[category])
    return [math.comb(n, x) * math.exp(x * hit + (n - x) * miss) for x in range(n + 1)]


@mistake(
    "marginal_pmf",
    hint="You divide by 1 - p, which is 0 for a certain category. Which count is certain then?",
    credit=0.5,
)
def divides_by_the_miss_probability(n, probs, category):
    p = probs[category]
    return [math.comb(n, x) * (p / (1 - p)) ** x * (1 - p) ** n for x in range(n + 1)]


@mistake("marginal_pmf", hint="An impossible category has a count of 0, for certain.", credit=0.5)
def impossible_means_all_zeros(n, probs, category):
    return moments.marginal_pmf(n, probs, category) if probs[category] else [0.0] * (n + 1)


@mistake("marginal_pmf", hint=BY_POSITION, credit=0.5)
def others_found_by_value(n, probs, category):
    p = probs[category]
    miss = sum(q for q in probs if q != p)
    return [math.comb(n, x) * p**x * miss ** (n - x) for x in range(n + 1)]


# sample_counts


@mistake(
    "sample_counts",
    hint="You draw each count on its own, so a row need not add up to n. They share n trials.",
)
def independent_binomials(n, probs, size, rng):
    return rng.binomial(n, probs, (size, len(probs)))


@mistake("sample_counts", hint="All rows of a call are the same. Each needs n fresh trials.")
def repeats_one_row(n, probs, size, rng):
    return [rng.multinomial(n, probs)] * size


@mistake("sample_counts", hint="All n trials of a row land together. Each needs its own draw.")
def one_draw_for_all_trials(n, probs, size, rng):
    return n * rng.multinomial(1, probs, size)


@mistake("sample_counts", hint="Your categories are equally likely, whatever `probs` says.")
def ignores_probs(n, probs, size, rng):
    return rng.multinomial(n, [1 / len(probs)] * len(probs), size)


@mistake("sample_counts", hint="Every call gives the same rows. Use `rng`, and set no seed.")
def own_seed(n, probs, size, rng):
    return np.random.default_rng(0).multinomial(n, probs, size)


@mistake("sample_counts", hint="With size = 1, the result is still a list of rows.", credit=0.5)
def one_row_is_flat(n, probs, size, rng):
    return rng.multinomial(n, probs, size).squeeze()


@mistake("sample_counts", hint="Your samples are columns. Make each one a row.", credit=0.5)
def samples_in_columns(n, probs, size, rng):
    return rng.multinomial(n, probs, size).T


@mistake("sample_counts", hint="A row is too short when the last category never comes up.")
def short_rows(n, probs, size, rng):
    rows = rng.multinomial(n, probs, size).tolist()
    return [row[: max(j for j, count in enumerate(row) if count) + 1] for row in rows]


@mistake("sample_counts", hint="These are the trials' outcomes. How many fell in each category?")
def outcomes_not_counts(n, probs, size, rng):
    return rng.choice(len(probs), (size, n), p=probs)


@mistake("sample_counts", hint="Your counts carry over from row to row. Start each row at zero.")
def counts_carry_over(n, probs, size, rng):
    return rng.multinomial(n, probs, size).cumsum(axis=0)


@mistake(
    "sample_counts",
    hint="A trial that missed the earlier categories is likelier to land in each later one.",
)
def unconditional_binomials(n, probs, size, rng):
    counts = np.zeros((size, len(probs)), dtype=int)
    for j, p in enumerate([*probs[:-1], 1]):
        counts[:, j] = rng.binomial(n - counts.sum(axis=1), p)
    return counts


@mistake(
    "sample_counts",
    hint="You divide by the probability that is left, which is 0 if the last categories are "
    "impossible. How many trials are left then?",
    credit=0.5,
)
def divides_by_no_mass(n, probs, size, rng):
    counts = np.zeros((size, len(probs)), dtype=int)
    for j, p in enumerate(probs):
        counts[:, j] = rng.binomial(n - counts.sum(axis=1), min(1, p / sum(probs[j:])))
    return counts


# plot_count_histograms


@mistake("plot_count_histograms", hint="Return the figure. plt.show() returns None.")
def shows_and_returns_nothing(samples, labels):
    return None


@mistake(
    "plot_count_histograms",
    hint="Your histograms are right. Ask for a legend, after you have drawn them.",
    credit=0.5,
)
def no_legend(samples, labels):
    figure = moments.plot_count_histograms(samples, labels)
    figure.axes[0].get_legend().remove()
    return figure


@mistake("plot_count_histograms", hint="Your histograms are right. Label both axes.", credit=0.5)
def no_axis_labels(samples, labels):
    figure = moments.plot_count_histograms(samples, labels)
    figure.axes[0].set(xlabel="", ylabel="")
    return figure


@mistake(
    "plot_count_histograms",
    hint="Your histograms do not show the columns of `samples`. Does each get one category's count "
    "from every row, and does each bar show how often the values in its own bin occur?",
)
def columns_not_shown(samples, labels):
    return moments.plot_count_histograms(np.transpose(samples), [*labels, *[None] * len(samples)])
