"""Other right solutions. `autograder verify` demands full marks for each."""

import functools
import itertools
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from autograder import alternative


@alternative("multinomial_coefficient")
def product_of_binomials(counts):
    return math.prod(map(math.comb, itertools.accumulate(counts), counts))


@alternative("sequence_probability")
def sum_of_logs(sequence, probs):
    with np.errstate(divide="ignore"):
        return np.exp(np.log(probs)[sequence].sum())


@alternative("sequence_probability")
def in_decimals(sequence, probs):
    return math.prod(Decimal(str(probs[category])) for category in sequence)


@alternative("count_probability")
def in_fractions(counts, probs):
    return product_of_binomials(counts) * math.prod(Fraction(p) ** c for c, p in zip(counts, probs))


@alternative("count_probability")
def scipy_pmf(counts, probs):
    from scipy.stats import multinomial

    return multinomial.pmf(counts, sum(counts), probs)


@alternative("log_count_probability")
def scipy_logpmf(counts, probs):
    from scipy.stats import multinomial

    return multinomial.logpmf(counts, sum(counts), probs)


@alternative("log_count_probability")
def exact_factorials(counts, probs):
    if any(c > 0 and p == 0 for c, p in zip(counts, probs)):
        return -math.inf
    orderings = math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
    return math.log(orderings) + sum(c * math.log(p) for c, p in zip(counts, probs) if c > 0)


@alternative("log_count_probability")
def one_trial_at_a_time(counts, probs):
    total = sum(math.log(trial) for trial in range(1, sum(counts) + 1))
    for count, p in zip(counts, probs):
        for seen in range(1, count + 1):
            total += math.log(p / seen) if p else -math.inf
    return total


@alternative("sequences_with_counts")
def filter_all_sequences(counts):
    categories = range(len(counts))
    candidates = itertools.product(categories, repeat=sum(counts))
    return {each for each in candidates if [each.count(i) for i in categories] == counts}


@alternative("sequences_with_counts")
def choose_the_first_outcome(counts):
    if not any(counts):
        return [[]]
    return [
        [first, *rest]
        for first, count in enumerate(counts)
        if count > 0
        for rest in choose_the_first_outcome([c - (i == first) for i, c in enumerate(counts)])
    ]


@alternative("count_table_size")
def choose_the_first_count(n, k):
    @functools.cache
    def size(n, k):
        return 1 if k == 1 else sum(size(n - first, k - 1) for first in range(n + 1))

    return size(n, k)


@alternative("count_table_size")
def true_division(n, k):
    return math.factorial(n + k - 1) / (math.factorial(n) * math.factorial(k - 1))
