import itertools
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from autograder.checks.sampling.independence import _log_likelihood_ratios
from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.laws import named_law, observed_law
from autograder.checks.sampling.planning import estimate_multiple, plan_sample
from autograder.checks.sampling.tails import fisher_tail


def outside(tally, draws, chances):
    return stats.binom.cdf(np.subtract(tally.fewest, 1), draws, chances) + stats.binom.sf(
        tally.most, draws, chances
    )


@pytest.mark.parametrize("draws", [1, 400, 40_000])
@pytest.mark.parametrize(
    ("name", "parameters", "truth"),
    [
        ("bernoulli", [0.5], stats.bernoulli(0.5)),
        ("poisson", [4], stats.poisson(4)),
        ("gamma", [2, 4], stats.gamma(2, scale=1 / 4)),
    ],
)
def test_the_exact_chances_of_all_bounds_add_up_to_less_than_alpha(name, parameters, truth, draws):
    plan = plan_sample(named_law(name, parameters), calls=draws, size=None, alpha=1e-8)
    [tally] = plan.tallies
    below = np.subtract(tally.events.lows, name != "gamma")
    chances = truth.cdf(tally.events.highs) - truth.cdf(below)
    assert tally.events.chances == pytest.approx(chances, abs=1e-12)
    assert outside(tally, draws, chances).sum() + plan.independence_alpha <= 1e-8


def test_a_shift_of_two_hundredths_is_caught_99_times_in_100():
    tables = [[p, 1 - p] for p in np.arange(0.05, 1, 0.05)]
    tables += [[0.5, 0.3, 0.2], [0.48, 0.48, 0.04], [0.5] + [0.025] * 20, [0.25] * 4]
    for probs in tables:
        plan = plan_sample(named_law("categorical", [probs]), calls=40_000, size=None, alpha=4e-8)
        [tally] = plan.tallies
        for shift in -0.02, 0.02:
            shifted = np.add(tally.events.chances, shift).clip(0, 1)
            assert outside(tally, 40_000, shifted)[: len(probs)].min() >= 0.99, probs


@pytest.mark.parametrize("chance", [0.03, 0.5])
def test_two_sample_bounds_hold_over_the_references_luck_too(chance):
    pilot, counted, draws, alpha = [0, 1] * 5, 40, 60, 0.05
    risk = 0.0
    for ones in range(counted + 1):
        law = observed_law(pilot + [1] * ones + [0] * (counted - ones))
        tally = plan_sample(law, calls=draws, size=None, alpha=alpha).tallies[0]
        lows, highs = np.array([tally.events.lows, tally.events.highs])
        chances = (lows <= 0) * (1 - chance) + (highs >= 1) * chance
        risk += stats.binom.pmf(ones, counted, chance) * outside(tally, draws, chances).sum()
    assert 0 < risk <= alpha


@pytest.mark.parametrize("p", [0, 0.01, 0.2, 0.5, 0.99, 1])
def test_a_plan_knows_whether_a_constant_could_pass(p):
    plan = plan_sample(named_law("bernoulli", [p]), calls=400, size=None, alpha=1e-9)
    assert plan.rules_out_constants == all(judge_sample(plan, [value] * 400) for value in (0, 1))


def test_the_fisher_tail_is_a_close_upper_bound():
    for total, marked, drawn in (30, 12, 10), (20_000, 9000, 300), (440_000, 220_000, 40_000):
        counts = np.unique(np.linspace(0, min(marked, drawn), 400).astype(int))
        exact = stats.hypergeom.sf(counts - 1, total, marked, drawn)
        table = [counts, drawn - counts, marked - counts, total - marked - drawn + counts]
        bound = fisher_tail(*np.array(table, dtype=float))
        seen = exact > 1e-200
        assert (bound[seen] >= exact[seen] * (1 - 1e-7)).all()
        assert bound[seen & (exact < 1e-9)] == pytest.approx(exact[seen & (exact < 1e-9)], rel=0.03)


def test_the_block_tests_ratio_has_a_mean_of_at_most_one_over_all_orders():
    orders = set(itertools.permutations([0, 0, 0, 1, 1, 1, 2, 2]))
    tables = np.eye(3)[np.array(list(orders))].reshape(-1, 2, 4, 3).sum(axis=2)
    means = np.mean([np.exp(_log_likelihood_ratios(table)) for table in tables], axis=0)
    assert means.max() == pytest.approx(1)


@pytest.mark.parametrize("alpha", [1e-2, 1e-8, 1e-12])
@pytest.mark.parametrize(("n", "p"), [(100, 0.5), (25_026, 0.001), (10**6, 0.3)])
def test_an_estimated_proportion_stays_within_the_multiple(alpha, n, p):
    reach = estimate_multiple(alpha) * np.sqrt(n * p * (1 - p))
    assert stats.binom.sf(n * p + reach, n, p) + stats.binom.cdf(n * p - reach, n, p) <= alpha
    assert estimate_multiple(alpha) < 1.5 * stats.norm.isf(alpha / 2)


@pytest.mark.parametrize(("module", "unwanted"), [("plan", "numpy"), ("likeness", "scipy")])
def test_grading_imports_no_more_than_it_needs(module, unwanted):
    code = f"import sys, autograder.checks.sampling.{module}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
