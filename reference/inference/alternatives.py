"""Other right solutions. `autograder verify` demands full marks for each."""

import math
from fractions import Fraction
from statistics import NormalDist

import inference as right
import numpy as np

from autograder import alternative


@alternative("bayes_rule")
def as_a_grid_of_two(prior, if_true, if_false):
    return right.update_belief([0, 1], [prior, 1 - prior], [if_true, if_false].__getitem__)[0]


@alternative("event_relation")
def by_complements(p_a, p_b, p_either):
    return np.isclose([(1 - p_a) * (1 - p_b), 1 - p_a - p_b], 1 - p_either, rtol=0, atol=1e-9)


@alternative("hand_probability")
def one_card_at_a_time(deck, special, hand, wanted):
    one_order = math.perm(special, wanted) * math.perm(deck - special, hand - wanted)
    return Fraction(math.comb(hand, wanted) * one_order, math.perm(deck, hand))


@alternative("binomial_between")
def one_trial_at_a_time(n, p, low, high):
    pmf = np.ones(1)
    for _ in range(n):
        pmf = np.convolve(pmf, [1 - p, p])
    return 1 - pmf[:low].sum() - pmf[high + 1 :].sum()


@alternative("poisson_at_least")
def upper_tail(rate, duration, k):
    mean = rate * duration
    return math.exp(-mean) * np.cumprod([1, *(mean / np.arange(1, 300))])[k:].sum()


@alternative("normal_between")
def standard_library(mean, variance, low, high):
    cdf = NormalDist(mean, math.sqrt(variance)).cdf
    return cdf(high) - cdf(low)


@alternative("normal_between")
def midpoint_rule(mean, variance, low, high):
    start, end = np.clip((np.array([low, high]) - mean) / math.sqrt(variance), -8, 8)
    z = start + (end - start) * (np.arange(4000) + 0.5) / 4000
    return (end - start) * np.exp(-z * z / 2).mean() / math.sqrt(2 * math.pi)


@alternative("expectation")
def vectorised(values, probs, g):
    return np.average(np.vectorize(g)(values), weights=probs)


@alternative("marginals")
def along_axes(joint):
    return np.sum(joint, axis=1), np.sum(joint, axis=0)


@alternative("update_belief")
def in_logs(grid, prior, likelihood):
    with np.errstate(divide="ignore"):
        logs = np.log(prior) + np.log([likelihood(point) for point in np.array(grid, dtype=float)])
    if logs.max() == -math.inf:
        raise ValueError("the observation is impossible")
    return np.exp(logs - np.logaddexp.reduce(logs))


@alternative("carbon_date")
def without_the_coefficient(ages, prior, atoms, left):
    decay = -np.array(ages) * math.log(2) / 5730
    weights = prior * np.exp(left * decay) * (-np.expm1(decay)) ** (atoms - left)
    return weights / weights.sum()


@alternative("delivery_date")
def two_kinds_of_silence(days, prior, today, missed):
    later = np.array(days) > today
    weights = missed * np.array(prior) + (1 - missed) * later * prior
    return right.normalise_table([weights])[0]


@alternative("information_gain")
def by_posteriors(prior, yes_probs):
    def entropy(probs):
        return -np.sum(probs[probs > 0] * np.log2(probs[probs > 0]))

    joint = np.array([yes_probs, 1 - np.array(yes_probs)]) * prior
    after = sum(row.sum() * entropy(row / row.sum()) for row in joint if row.any())
    return entropy(np.array(prior)) - after


@alternative("best_question")
def sorted_by_gain(prior, questions):
    return sorted((by_posteriors(prior, each), name) for name, each in questions.items())[-1][1]
