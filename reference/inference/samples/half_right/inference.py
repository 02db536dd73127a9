"""A model-written sample submission: some of it is right, and some has typical mistakes."""

import math

import numpy as np

HALF_LIFE = 5730


def bayes_rule(prior, if_true, if_false):
    with_h, without_h = prior * if_true, (1 - prior) * if_false
    if with_h + without_h == 0:
        raise ValueError("impossible evidence")
    return with_h / (with_h + without_h)


def event_relation(p_a, p_b, p_either):
    overlap = p_a + p_b - p_either
    return overlap == p_a * p_b, overlap == 0


def hand_probability(deck, special, hand, wanted):
    good = math.comb(special, wanted) * math.comb(deck - special, hand - wanted)
    return good / math.comb(deck, hand)


def binomial_between(n, p, low, high):
    total = 0
    for k in range(low, high):
        total += math.comb(n, k) * p**k * (1 - p) ** (n - k)
    return total


def poisson_at_least(rate, duration, k):
    expected = rate * duration
    fewer = 0
    for i in range(k):
        fewer += math.exp(-expected) * expected**i / math.factorial(i)
    return 1 - fewer


def normal_between(mean, variance, low, high):
    def phi(z):
        return (1 + math.erf(z / math.sqrt(2))) / 2

    return phi((high - mean) / variance) - phi((low - mean) / variance)


def expectation(values, probs, g):
    return np.dot([g(value) for value in values], probs)


def normalise_table(table):
    return np.array(table) / np.sum(table)


def marginals(joint):
    return np.sum(joint, axis=1), np.sum(joint, axis=0)


def conditional_expectation(joint, y_values, row):
    return np.dot(joint[row], y_values)


def update_belief(grid, prior, likelihood):
    products = np.array([likelihood(point) for point in grid]) * prior
    if products.sum() == 0:
        raise ValueError("impossible observation")
    return products / products.sum()


def carbon_date(ages, prior, atoms, left):
    def likelihood(age):
        survives = math.exp(-age / HALF_LIFE)
        return survives**left * (1 - survives) ** (atoms - left)

    return update_belief(ages, prior, likelihood)


def delivery_date(days, prior, today, missed):
    return update_belief(days, prior, lambda day: 1 if day >= today else missed)


def information_gain(prior, yes_probs):
    raise NotImplementedError


def best_question(prior, questions):
    raise NotImplementedError


two_alarms = 0.45
exclusive_and_independent = "d"
full_house = None
most_bits = 1

second_ace = 3 / 51
quiet_minutes = 0.223
days_still_to_wait = 1.67
posterior_unchanged = ["a"]
