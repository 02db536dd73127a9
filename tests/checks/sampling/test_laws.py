import math

import msgspec
import numpy as np
import pytest
from scipy import stats

from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.laws import NAMED, named_law, observed_law, scipy_law
from autograder.checks.sampling.plan import SamplePlan
from autograder.checks.sampling.planning import plan_sample

DRAWS = 4000
SINGULAR = [[1, 2, 0], [2, 4, 0], [0, 0, 0]]


def judge(law, draws):
    """Through the plan's encoding, as in grading."""
    plan = plan_sample(law, calls=len(draws), size=None, alpha=1e-5)
    decoded = msgspec.msgpack.decode(msgspec.msgpack.encode(plan), type=SamplePlan)
    assert decoded == plan
    return judge_sample(decoded, draws.tolist() if isinstance(draws, np.ndarray) else draws)


def words(rng, probs, size=DRAWS):
    return rng.choice(["red", "green", "blue"], size, p=probs)


# A name, its parameters, a sampler from NumPy, and other parameters that the sampler does not fit.
ORDINARY = [
    ("bernoulli", [0.3], lambda r: r.random(DRAWS) < 0.3, [0.4]),
    ("binomial", [10, 0.3], lambda r: r.binomial(10, 0.3, DRAWS), [11, 0.3]),
    ("categorical", [[0.2, 0.8]], lambda r: r.choice(2, DRAWS, p=[0.2, 0.8]), [[0.3, 0.7]]),
    (
        "categorical",
        [{"red": 0.2, "green": 0.8, "blue": 0}],
        lambda r: words(r, [0.2, 0.8, 0]),
        [{"red": 0.8, "green": 0.2}],
    ),
    (
        "choice",
        [[0.3, -1, 0.3], [0.25, 0.5, 0.25]],
        lambda r: r.choice([0.1 + 0.2, -1], DRAWS),
        [[0.3, -1], [0.25, 0.75]],
    ),
    ("discrete_uniform", [-2, 3], lambda r: r.integers(-2, 4, DRAWS), [-2, 4]),
    ("geometric", [0.2], lambda r: r.geometric(0.2, DRAWS), [0.25]),
    ("negative_binomial", [3, 0.4], lambda r: 3 + r.negative_binomial(3, 0.4, DRAWS), [2, 0.4]),
    ("hypergeometric", [52, 13, 5], lambda r: r.hypergeometric(13, 39, 5, DRAWS), [52, 13, 6]),
    ("poisson", [4], lambda r: r.poisson(4, DRAWS), [4.5]),
    ("uniform", [2, 5], lambda r: r.uniform(2, 5, DRAWS), [2, 5.1]),
    ("normal", [1, 2], lambda r: r.normal(1, 2, DRAWS), [1, 2.4]),
    ("lognormal", [1, 0.5], lambda r: r.lognormal(1, 0.5, DRAWS), [0.5, 1]),
    ("exponential", [4], lambda r: r.exponential(1 / 4, DRAWS), [1 / 4]),
    ("gamma", [2, 4], lambda r: r.gamma(2, 1 / 4, DRAWS), [2, 3]),
    ("chi_square", [3], lambda r: r.chisquare(3, DRAWS), [4]),
    ("student_t", [3], lambda r: r.standard_t(3, DRAWS), [10]),
    ("beta", [2, 5], lambda r: r.beta(2, 5, DRAWS), [3, 6]),
    (
        "multinomial",
        [5, [0.2, 0, 0.3, 0.5]],
        lambda r: r.multinomial(5, [0.2, 0, 0.3, 0.5], DRAWS),
        [5, [0.25, 0, 0.3, 0.45]],
    ),
    ("dirichlet", [[1, 2, 3]], lambda r: r.dirichlet([1, 2, 3], DRAWS), [[2, 4, 6]]),
    (
        "multivariate_normal",
        [[1, 2, 3], SINGULAR],
        lambda r: r.multivariate_normal([1, 2, 3], SINGULAR, DRAWS),
        [[1, 2, 3], np.diag([1, 4, 0])],
    ),
]


def test_every_name_is_tried():
    assert {name for name, *_ in ORDINARY} == set(NAMED)


@pytest.mark.parametrize(("name", "parameters", "draw", "others"), ORDINARY)
def test_a_named_law_fits_numpy_and_its_parameters_matter(name, parameters, draw, others):
    draws = draw(np.random.default_rng(1))
    assert judge(named_law(name, parameters), draws) == []
    assert judge(named_law(name, others), draws) != []


@pytest.mark.parametrize(("name", "parameters", "draw", "others"), ORDINARY)
def test_a_law_can_be_learnt_from_draws(name, parameters, draw, others):
    rng = np.random.default_rng(2)
    assert judge(observed_law(draw(rng).tolist()), draw(rng)) == []


@pytest.mark.parametrize(
    ("name", "parameters", "only", "other"),
    [
        ("bernoulli", [0], 0, 1),
        ("bernoulli", [1], 1, 0),
        ("binomial", [0, 0.5], 0, 1),
        ("binomial", [7, 1], 7, 6),
        ("categorical", [[0, 1, 0]], 1, 2),
        ("categorical", [[1]], 0, 1),
        ("categorical", [{"a": 1, "b": 0}], "a", "b"),
        ("discrete_uniform", [-3, -3], -3, -2),
        ("geometric", [1], 1, 2),
        ("hypergeometric", [0, 0, 0], 0, 1),
        ("hypergeometric", [9, 9, 4], 4, 3),
        ("hypergeometric", [9, 2, 9], 2, 1),
        ("poisson", [0], 0, 1),
        ("uniform", [2, 2], 2.0, 2.1),
        ("normal", [0, 0], 0.0, 0.1),
        ("multinomial", [0, [0.5, 0.5]], [0, 0], [1, 0]),
        ("multinomial", [4, [0, 1, 0]], [0, 4, 0], [1, 3, 0]),
        ("multinomial", [4, [1]], [4], [3]),
        ("dirichlet", [[2]], [1.0], [0.5]),
        ("multivariate_normal", [[1, 2], [[0, 0], [0, 0]]], [1, 2], [1, 2.1]),
    ],
)
def test_a_certain_outcome_passes_and_one_exception_fails(name, parameters, only, other):
    law = named_law(name, parameters)
    assert judge(law, [only] * 400) == judge(law, [only]) == []
    assert [finding.kind for finding in judge(law, [only] * 399 + [other])] == ["support"]


@pytest.mark.parametrize(
    ("name", "parameters", "draw"),
    [
        ("beta", [0.005, 0.005], lambda r, n: r.beta(0.005, 0.005, n)),
        ("beta", [0.05, 2], lambda r, n: 1 - r.beta(2, 0.05, n)),
        ("beta", [1e6, 1], lambda r, n: r.beta(1e6, 1, n)),
        ("gamma", [0.001, 1], lambda r, n: r.gamma(0.001, 1, n)),
        ("gamma", [1e-6, 1], lambda r, n: r.gamma(1e-6, 1, n)),
        ("dirichlet", [[0.01] * 3], lambda r, n: r.dirichlet([0.01] * 3, n)),
        ("normal", [1e9, 1e-6], lambda r, n: r.normal(1e9, 1e-6, n)),
        ("normal", [0, 1e-200], lambda r, n: r.normal(0, 1e-200, n)),
        ("normal", [170, 1], lambda r, n: r.normal(170, 1, n).astype(np.float32)),
        ("uniform", [0, 1], lambda r, n: r.random(n, dtype=np.float32)),
        ("poisson", [1e9], lambda r, n: r.poisson(1e9, n)),
        ("geometric", [1e-9], lambda r, n: r.geometric(1e-9, n)),
        ("binomial", [10**9, 1e-9], lambda r, n: r.binomial(10**9, 1e-9, n)),
        ("discrete_uniform", [0, 2**52], lambda r, n: r.integers(0, 2**52, n)),
        ("categorical", [[0.001] * 1000], lambda r, n: r.integers(1000, size=n)),
        ("multinomial", [10**6, [0.1] * 10], lambda r, n: r.multinomial(10**6, [0.1] * 10, n)),
        ("multinomial", [2, [1, 1e-20]], lambda r, n: r.multinomial(2, [1, 1e-20], n)),
    ],
)
def test_extreme_parameters_and_rounding_do_not_fail_a_right_sampler(name, parameters, draw):
    assert judge(named_law(name, parameters), draw(np.random.default_rng(3), 20_000)) == []


@pytest.mark.parametrize(
    ("frozen", "other"),
    [
        (stats.laplace(1, 2), stats.norm(1, 2.8)),
        (stats.cauchy(), stats.t(2)),
        (stats.pareto(0.5), stats.pareto(0.6)),
        (stats.skellam(2, 3), stats.skellam(3, 2)),
        (stats.poisson(3, loc=-5), stats.poisson(3, loc=-4)),
        (stats.binom(5, 0), stats.binom(5, 0.1)),
        (stats.poisson(0), stats.poisson(1)),
        (stats.rv_discrete(values=([0.5, 4], [0.3, 0.7])), stats.randint(0, 5)),
        (stats.multinomial(4, [0.3, 0.7, 0]), stats.multinomial(4, [0.4, 0.6, 0])),
        (stats.dirichlet([1, 2]), stats.dirichlet([2, 2])),
        (
            stats.multivariate_normal([0, 0], [[1, 0.3], [0.3, 1]]),
            stats.multivariate_normal([0, 0]),
        ),
    ],
)
def test_scipy_distributions(frozen, other):
    def draws(source):
        if hasattr(source, "xk"):  # Its rvs would round the values.
            return np.random.default_rng(4).choice(source.xk, DRAWS, p=source.pk)
        return source.rvs(size=DRAWS, random_state=4)

    assert judge(scipy_law(frozen), draws(frozen)) == []
    assert judge(scipy_law(frozen), draws(other)) != []


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: named_law("Poison", [1]), "did you mean poisson"),
        (lambda: named_law("zzz", [1]), "the names are bernoulli, binomial"),
        (lambda: named_law("normal", [1]), r"normal takes \[mean, sd\]"),
        (lambda: named_law("normal", [0, -1]), "normal: sd must be"),
        (lambda: named_law("normal", [math.nan, 1]), "mean must be a number"),
        (lambda: named_law("binomial", [2.5, 0.5]), "n must be a whole number"),
        (lambda: named_law("poisson", [[1, 2]]), "rate must be a number"),
        (lambda: named_law("poisson", [None]), "rate must be a number"),
        (lambda: named_law("categorical", [[0.5, 0.6]]), "add up to 1"),
        (lambda: named_law("categorical", [[]]), "add up to 1"),
        (lambda: named_law("choice", [[1], [0.5, 0.5]]), "as long as probs"),
        (lambda: named_law("choice", [[[1], [2]], [0.5, 0.5]]), "numbers or text"),
        (lambda: named_law("uniform", [2, 1]), "must not be above"),
        (lambda: named_law("hypergeometric", [5, 6, 1]), "at most population"),
        (lambda: named_law("multivariate_normal", [[0, 0], [[1, 2], [2, 1]]]), "semi-definite"),
        (lambda: named_law("multivariate_normal", [[0], np.eye(2)]), "a row for each"),
        (lambda: scipy_law(stats.norm), "frozen SciPy distribution"),
        (lambda: scipy_law(stats.norm([0, 1])), "single numbers"),
        (lambda: scipy_law(stats.norm(0, -1)), "in its domain"),
        (lambda: scipy_law(stats.poisson(1, loc=0.5)), "whole numbers"),
        (lambda: observed_law([1, 2]), "fewer than 20"),
        (lambda: observed_law([[1], [1, 2]] * 20), "one length.*a list of 2 items"),
        (lambda: observed_law([[[1]]] * 40), "a list of 1 item"),
        (lambda: observed_law([{"a": 1}] * 40), "a dict"),
        (lambda: observed_law([1.0] * 40 + [math.inf]), "finite"),
        (lambda: observed_law([None] * 40), "only None"),
    ],
)
def test_a_law_that_cannot_be_used_is_refused_with_the_reason(make, text):
    with pytest.raises(ValueError, match=text):
        make()


def test_an_observed_law_rules_nothing_out_but_notices_a_common_stranger():
    rng = np.random.default_rng(5)
    for reference, stranger in (rng.integers(3, size=4000), 7.5), (words(rng, None), "pink"):
        law, draws = observed_law(reference.tolist()), rng.permutation(reference)[:400].tolist()
        assert judge(law, [stranger, *draws]) == []
        assert judge(law, [stranger] * 20 + draws)[0].kind == "marginal"


def test_an_observed_law_sees_sampling_with_replacement():
    rng = np.random.default_rng(6)
    for deck in list(range(13)), list("A23456789TJQK"):
        law = observed_law([rng.permutation(deck)[:3].tolist() for _ in range(4000)])
        assert judge(law, [rng.permutation(deck)[:3].tolist() for _ in range(1000)]) == []
        assert judge(law, rng.choice(deck, (1000, 3)))[0].kind == "columns"


def test_an_observed_law_sees_the_naive_shuffle():
    rng = np.random.default_rng(7)

    def naive(swaps):
        cards = [0, 1, 2]
        for i, j in enumerate(swaps):
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    law = observed_law(rng.permuted(np.tile(range(3), (60_000, 1)), axis=1).tolist())
    assert judge(law, [naive(swaps) for swaps in rng.integers(3, size=(20_000, 3))]) != []


def test_an_observed_law_ignores_rounding_errors():
    rng = np.random.default_rng(8)
    law = observed_law((rng.multinomial(10, [0.2, 0.3, 0.5], DRAWS) / 10).tolist())
    assert judge(law, rng.multinomial(10, [0.2, 0.3, 0.5], DRAWS) * 0.1 + 1 - 1) == []
