"""The inference set: its reference against independent sources, and its grades."""

import itertools
import math
import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import special, stats
from scipy.stats import contingency

from autograder.assignment.cache import cached_key
from autograder.checks.signature import calls_in
from autograder.marks import Function
from tests.support import ROOT, diagnoses, graded, scores

ASSIGNMENT = ROOT / "assignments/inference"
REFERENCE = ROOT / "reference/inference"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "inference.py")))


def posterior(prior, log_likelihoods):
    with np.errstate(divide="ignore"):
        return special.softmax(np.log(prior) + log_likelihoods)


def bayes_rule(prior, if_true, if_false):
    return posterior([prior, 1 - prior], stats.bernoulli.logpmf(1, [if_true, if_false]))[0]


def event_relation(p_a, p_b, p_either):
    a, b, either = (round(10_000 * p) for p in (p_a, p_b, p_either))
    table = np.array([[a + b - either, either - b], [either - a, 10_000 - either]])
    assert table.min() >= 0, "no such events exist"
    return (contingency.expected_freq(table) == table).all(), table[0, 0] == 0


def hand_probability(deck, special, hand, wanted):
    return stats.hypergeom.pmf(wanted, deck, special, hand)


def binomial_between(n, p, low, high):
    return stats.binom.cdf(high, n, p) - stats.binom.cdf(low - 1, n, p)


def poisson_at_least(rate, duration, k):
    return stats.poisson.sf(k - 1, rate * duration)


def normal_between(mean, variance, low, high):
    return np.diff(stats.norm.cdf([low, high], mean, math.sqrt(variance)))[0]


def expectation(values, probs, g):
    return np.average([g(value) for value in values], weights=probs)


def normalise_table(table):
    return posterior(table, 0)


def marginals(joint):
    return [margin.ravel() for margin in contingency.margins(np.array(joint))]


def conditional_expectation(joint, y_values, row):
    return np.average(y_values, weights=joint[row])


def update_belief(grid, prior, likelihood):
    likelihoods = [likelihood(point) for point in grid]
    assert np.dot(prior, likelihoods) >= 1e-200, "the problem text promises this"
    return posterior(prior, special.xlogy(1, likelihoods))


def carbon_date(ages, prior, atoms, left):
    logs = stats.binom.logpmf(left, atoms, stats.expon.sf(ages, scale=5730 / math.log(2)))
    assert np.dot(prior, np.exp(logs)) >= 1e-30, "the problem text promises this"
    return posterior(prior, logs)


def delivery_date(days, prior, today, missed):
    return posterior(prior, special.xlogy(np.array(days) <= today, missed))


def information_gain(prior, yes_probs):
    joint = np.array([yes_probs, 1 - np.array(yes_probs)]) * prior
    after = sum(row.sum() * stats.entropy(row, base=2) for row in joint if row.any())
    return stats.entropy(prior, base=2) - after


def best_question(prior, questions):
    gains = {name: information_gain(prior, each) for name, each in questions.items()}
    best = max(gains, key=gains.get)
    assert all(gains[best] - gains[name] >= 1e-6 for name in gains.keys() - {best}), "a near tie"
    return best


ORACLES = [
    bayes_rule,
    event_relation,
    hand_probability,
    binomial_between,
    poisson_at_least,
    normal_between,
    expectation,
    normalise_table,
    marginals,
    conditional_expectation,
    update_belief,
    carbon_date,
    delivery_date,
    information_gain,
    best_question,
]


@pytest.fixture(scope="module")
def exercises():
    return {exercise.name: exercise for exercise in cached_key(ASSIGNMENT).exercises}


@pytest.mark.parametrize("oracle", ORACLES, ids=lambda oracle: oracle.__name__)
def test_the_reference_agrees_with_scipy_on_every_graded_input(oracle, exercises):
    exercise = exercises[oracle.__name__]
    inputs = [
        [each.make() if isinstance(each, Function) else each for each in args]
        for check in (*exercise.public, *exercise.hidden)
        for index, (args, _) in enumerate(calls_in(check.batch))
        if index not in check.raises
    ]
    assert len(inputs) > 30
    for args in inputs:
        found, expected = getattr(solution, exercise.name)(*args), oracle(*args)
        if oracle is best_question:
            assert found == expected, args
        else:
            pairs = (
                zip(found, expected, strict=True) if oracle is marginals else [(found, expected)]
            )
            for ours, theirs in pairs:
                np.testing.assert_allclose(ours, theirs, rtol=1e-10, atol=1e-12, err_msg=str(args))


def test_the_answers():
    assert solution.two_alarms == pytest.approx(bayes_rule(bayes_rule(0.01, 0.9, 0.1), 0.9, 0.1))
    given_ranks = stats.multivariate_hypergeom.pmf([3, 2, 0], [4, 4, 44], 5)
    assert solution.full_house == pytest.approx(13 * 12 * given_ranks)
    assert solution.most_bits == pytest.approx(information_gain([0.5, 0.5], [1, 0]))
    aces = [sum(card < 4 for card in hand) for hand in itertools.combinations(range(52), 2)]
    assert solution.second_ace == pytest.approx(aces.count(2) / np.count_nonzero(aces))
    assert solution.quiet_minutes == pytest.approx(stats.poisson.pmf(0, 18 * 5 / 60))
    belief = delivery_date(range(5), [0.15, 0.25, 0.3, 0.2, 0.1], 1, 0)
    assert solution.days_still_to_wait == pytest.approx(belief @ np.arange(5) - 1)


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert {
        "event_relation": "floats_compared_exactly",
        "binomial_between": "high_left_out",
        "normal_between": "variance_as_deviation",
        "conditional_expectation": "row_not_normalised",
        "carbon_date": "half_life_as_mean_life",
        "delivery_date": "today_still_open",
    }.items() <= named.items()
    earned = scores(results)
    assert earned["update_belief"] == 4
    assert 0 < earned["normalise_table"] < 1
    assert (earned["quiet_minutes"], earned["second_ace"]) == (1, 0)
    assert 15 < results["score"] < 25
