"""The estimation set: its reference and its exact laws against other sources, and its grades."""

import itertools
import math
import runpy
import sys
from fractions import Fraction
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from tests.support import ROOT, diagnoses, graded, scores

ASSIGNMENT = ROOT / "assignments/estimation"
REFERENCE = ROOT / "reference/estimation"


def load(name):
    return SimpleNamespace(**runpy.run_path(str(REFERENCE / f"{name}.py")))


solution = load("estimation")
with patch.dict(sys.modules, estimation=solution):
    checks, alternatives = load("checks"), load("alternatives")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_posterior_is_the_prior_times_the_likelihood():
    x = np.linspace(0.1, 0.9, 5)
    posterior = stats.beta(*solution.beta_posterior(0.5, 3.0, [1, 0, 1, 1, 0]))
    ratios = posterior.pdf(x) / (stats.beta.pdf(x, 0.5, 3) * stats.binom.pmf(3, 5, x))
    assert ratios == pytest.approx(ratios[0])


@pytest.mark.parametrize(("a", "b", "level"), [(8, 4, 0.9), (0.5, 300, 0.99), (300, 300, 0.5)])
def test_the_interval_leaves_equal_tails(a, b, level):
    low, high = solution.credible_interval(a, b, level)
    tails = [stats.beta.cdf(low, a, b), stats.beta.sf(high, a, b)]
    assert tails == pytest.approx([(1 - level) / 2] * 2)


def test_the_normal_approximation_is_scipys_and_near_the_binomial():
    found = solution.clt_probability([5, 3], [0.4, 0.6], 1000, 3780, 3851)
    heads = stats.binom(1000, 0.4)
    normal = stats.norm(3000 + 2 * heads.mean(), 2 * heads.std())
    assert found == pytest.approx(normal.cdf(3851.5) - normal.cdf(3779.5), abs=1e-12)
    assert found == pytest.approx(heads.cdf(425) - heads.cdf(389), abs=0.01)


@pytest.mark.parametrize(("sd", "margin", "confidence"), [(0.5, 0.03, 0.95), (50, 0.5, 0.999)])
def test_the_sample_size_is_the_least_that_suffices(sd, margin, confidence):
    n = solution.sample_size(sd, margin, confidence)
    short, enough = 1 - 2 * stats.norm.sf(margin, scale=sd / np.sqrt([n - 1, n]))
    assert short < confidence <= enough


@pytest.mark.parametrize("statistic", [np.mean, np.median, max])
def test_the_standard_error_agrees_with_every_resample(statistic, rng):
    data = [4.0, 1.0, 9.0, 4.0]
    truth, error = checks.exact_standard_error(data, statistic, 2000)
    assert truth == pytest.approx(np.std([*map(statistic, itertools.product(data, repeat=4))]))
    found = solution.bootstrap_standard_error(data, statistic, 2000, rng)
    assert found == pytest.approx(truth, abs=3 * error)


@pytest.mark.parametrize(("first", "second"), [([7, 7, 8], [7, 8]), ([20], [3, 5, 0]), ([0], [0])])
def test_the_p_value_agrees_with_every_resample(first, second, rng):
    def distance(row):
        return abs(Fraction(sum(row[:m]), m) - Fraction(sum(row[m:]), len(second)))

    pool, m = first + second, len(first)
    share = np.mean(
        [distance(r) >= distance(pool) for r in itertools.product(pool, repeat=len(pool))]
    )
    truth, error = checks.exact_p_value(first, second, 20_000)
    assert truth == pytest.approx(share)
    found = solution.bootstrap_p_value(first, second, 20_000, rng)
    assert found == pytest.approx(share, abs=4 * error)


def test_right_work_all_but_never_varies_too_little():
    def chance_within(calls, width, values, chances):
        # Some value is the least of all, and the others lie within `width` above it.
        windows = [(v <= values) & (values <= v + width) for v in set(values)]
        return sum(chances[window].sum() ** calls for window in windows)

    tallies = np.array([(i, j, 10 - i - j) for i in range(11) for j in range(11 - i)])
    chances = stats.multinomial.pmf(tallies, 10, [0.25, 0.5, 0.25])
    for ddof in (0, 1):
        errors = np.array([np.repeat([0, 0.5, 1], each).std(ddof=ddof) for each in tallies])
        assert chance_within(100, 0.11, errors.round(12), chances) < 1e-10
    counts = np.arange(11)
    for shares in (counts / 10, (counts + 1) / 11):
        assert chance_within(60, 0.15, shares, stats.binom.pmf(counts, 10, 0.5)) < 1e-10


def test_the_pareto_functions_agree_with_scipy(rng):
    data, law = solution.sample_pareto(1.5, 2.5, 5000, rng).tolist(), stats.pareto(1.5, scale=2.5)
    assert stats.kstest(data, law.cdf).pvalue > 0.001
    assert solution.pareto_log_likelihood(data, 1.5, 2.5) == pytest.approx(law.logpdf(data).sum())
    assert solution.pareto_log_likelihood([*data, 2.4], 1.5, 2.5) == -math.inf
    assert solution.fit_pareto(data) == pytest.approx(stats.pareto.fit(data, floc=0)[::2])


def test_gradient_ascent_follows_the_closed_form_on_a_quadratic():
    curvature, start = np.array([[2, -1], [-1, 3]]), [4.0, -7.0]
    expected = np.linalg.matrix_power(np.eye(2) - 0.1 * curvature, 9) @ start
    assert solution.gradient_ascent(lambda p: -curvature @ p, start, 0.1, 9) == pytest.approx(
        expected
    )


def test_fit_beta_agrees_with_scipy_and_the_suggested_climb_suffices(rng):
    for data in [*checks.HARD_TO_FIT, *(checks.proportions(rng, "typical") for _ in range(10))]:
        best = stats.beta.fit(data, floc=0, fscale=1)[:2]
        assert 0.5 <= min(best) <= max(best) <= 20
        assert solution.fit_beta(data) == pytest.approx(best, rel=1e-6)
        checks.reaches_the_maximum(alternatives.climbs_as_the_problem_text_suggests, data)


def test_every_fit_that_is_likely_enough_passes_the_public_example():
    data, written = [0.2, 0.5, 0.6, 0.9, 0.99], np.array([1.225, 0.635])
    best = stats.beta.logpdf(data, *solution.fit_beta(data)).mean()
    for held, factor in itertools.product((0, 1), (0.95, 1.05)):

        def shortfall(other, held=held, factor=factor):
            fit = np.where(np.arange(2) == held, factor * written, other)
            return best - stats.beta.logpdf(data, *fit).mean()

        assert optimize.minimize_scalar(shortfall, bounds=(0.1, 5), method="bounded").fun > 1e-4


@pytest.mark.parametrize(
    ("successes", "failures"),
    [([0, 2, 30], [1, 0, 10]), ([150, 200, 170], [200] * 3), ([200, 20], [0, 0])],
)
def test_thompson_plays_each_arm_with_the_chance_that_it_is_best(successes, failures, rng):
    a, b = np.add(successes, 1), np.add(failures, 1)

    def first_arm_wins_at(x):
        return stats.beta.pdf(x, a[0], b[0]) * stats.beta.cdf(x, a[1:], b[1:]).prod()

    chances = checks.best_arm_law(successes, failures).pk
    assert chances[0] == pytest.approx(integrate.quad(first_arm_wins_at, 0, 1)[0], abs=1e-9)
    plays = [solution.thompson_choice(successes, failures, rng) for _ in range(5000)]
    assert stats.chisquare(np.bincount(plays), 5000 * chances).pvalue > 0.001


def test_the_answers_and_the_worked_example():
    assert solution.posterior_mean == pytest.approx(stats.beta.mean(7, 3))
    assert solution.left_out == pytest.approx(stats.binom.pmf(0, 8, 1 / 8))
    assert solution.underdog_chance == pytest.approx(checks.best_arm_law([0, 1], [1, 0]).pmf(0))
    assert checks.best_arm_law([7, 0], [3, 0]).pmf(1) == pytest.approx(1 / 3)
    climbed = solution.gradient_ascent(lambda p: [7 / p[0] - 3 / (1 - p[0])], [0.5], 0.01, 2)
    assert round(climbed[0], 3) == 0.629


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert named["clt_probability"] == "no_continuity_correction"
    assert named["bootstrap_standard_error"] == "divides_by_root_n"
    assert named["sample_pareto"] == "starts_at_zero"
    assert named["gradient_ascent"] == "moves_the_start"
    assert named["thompson_choice"] == "greedy"
    earned = scores(results)
    assert earned["beta_posterior"] == earned["sample_size"] == earned["fit_pareto"] == 2
    assert (earned["left_out"], earned["p_value_meaning"]) == (1, 0)
    assert 10 < results["score"] < 20
