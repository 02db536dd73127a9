"""Right and wrong samplers, for the tests and for tests/benchmarks/sampler_power.py.

Each takes a generator and a number of draws, and returns that many draws.
"""

import itertools

import numpy as np
from scipy import special

from autograder.checks.sampling.laws import OBSERVED_FACTOR, named_law, observed_law
from autograder.checks.sampling.planning import plan_sample

PROBS = np.array([0.5, 0.3, 0.2])
RARE = np.array([0.6, 0.0, 0.39, 0.01])
SIX = np.array([0.3, 0.2, 0.2, 0.1, 0.1, 0.1])
COVARIANCE = np.array([[4.0, 1.0], [1.0, 1.0]])


def category(probs):
    return lambda rng, size: rng.choice(len(probs), size, p=probs)


def by_inversion(uniforms):
    return lambda rng, size: PROBS.cumsum().searchsorted(uniforms(rng, size))


def gumbel_max(rng, size):
    return (np.log(PROBS) + rng.gumbel(size=(size, 3))).argmax(axis=1)


def counts_by_trials(rng, size):
    return np.eye(6)[rng.choice(6, (size, 3), p=SIX)].sum(axis=1)


def box_muller(rng, size):
    return 1 + 2 * np.sqrt(-2 * np.log(rng.random(size))) * np.cos(2 * np.pi * rng.random(size))


def stick_breaking(rng, size):
    first, second = rng.beta(0.05, 2.1, size), rng.beta(2, 0.1, size)
    return np.column_stack([first, (1 - first) * second, (1 - first) * (1 - second)])


def stratified(rng, size):
    return rng.permutation((np.arange(size) + rng.random(size)) / size)


def antithetic(rng, size):
    half = rng.random((size + 1) // 2)
    return np.concatenate([half, 1 - half])[:size]


def sticky(draw, stay):
    def sampler(rng, size):
        fresh = rng.random(size) >= stay
        return draw(rng, size)[np.maximum.accumulate(np.arange(size) * fresh)]

    return sampler


def shuffled_decks(rng, size):
    deck = np.repeat(range(3), [26, 16, 10])
    return np.concatenate([rng.permutation(deck) for _ in range(size // 52 + 1)])[:size]


def recoupled_counts(rng, size):
    """Moves mass among vectors of equal total, so that every column keeps its binomial."""
    vectors = np.array([v for v in itertools.product(range(4), repeat=3) if sum(v) == 3])
    masses = 6 / special.factorial(vectors).prod(axis=1) * (PROBS**vectors).prod(axis=1)
    signs = [(b - a) % 3 * -2 + 3 if {a, b, c} == {0, 1, 2} else 0 for a, b, c in vectors]
    return rng.choice(vectors, size, p=masses + 0.03 * np.array(signs))


def normal(rng, size):
    return rng.normal(1, 2, size)


def counts(rng, size):
    return rng.multinomial(3, PROBS, size)


# Each law: its name and parameters, a reference sampler, and a right one by another route.
LAWS = {
    "coin": ("bernoulli", [0.5], category([0.5, 0.5]), lambda r, n: r.random(n) < 0.5),
    "category": ("categorical", [PROBS], category(PROBS), gumbel_max),
    "deck": (
        "categorical",
        [[26 / 52, 16 / 52, 10 / 52]],
        category(np.array([26, 16, 10]) / 52),
        lambda r, n: np.digitize(r.integers(52, size=n), [26, 42]),
    ),
    "rare": (
        "categorical",
        [RARE],
        category(RARE),
        lambda r, n: r.multinomial(1, RARE, n).argmax(1),
    ),
    "counts": (
        "multinomial",
        [3, PROBS],
        counts,
        lambda r, n: np.eye(3)[r.choice(3, (n, 3), p=PROBS)].sum(axis=1),
    ),
    "six counts": (
        "multinomial",
        [3, SIX],
        lambda r, n: r.multinomial(3, SIX, n),
        counts_by_trials,
    ),
    "poisson": (
        "poisson",
        [4],
        lambda r, n: r.poisson(4, n),
        lambda r, n: (r.exponential(size=(n, 40)).cumsum(axis=1) < 4).sum(axis=1),
    ),
    "normal": ("normal", [1, 2], normal, box_muller),
    "dirichlet": (
        "dirichlet",
        [[0.05, 2, 0.1]],
        lambda r, n: r.dirichlet([0.05, 2, 0.1], n),
        stick_breaking,
    ),
    "two normals": (
        "multivariate_normal",
        [[0, 0], COVARIANCE],
        lambda r, n: r.multivariate_normal([0, 0], COVARIANCE, n),
        lambda r, n: r.normal(size=(n, 2)) @ np.linalg.cholesky(COVARIANCE).T,
    ),
}

# Each fault: the law it should follow, the kind of finding that names it, and the sampler.
FAULTS = {
    "coin, 0.5 to 0.52": ("coin", "marginal", category([0.48, 0.52])),
    "0.5 to 0.52, taken from both others": ("category", "marginal", category([0.52, 0.29, 0.19])),
    "0.3 to 0.28, given to both others": ("category", "marginal", category([0.51, 0.28, 0.21])),
    "counts, 0.5 to 0.48": (
        "counts",
        "marginal",
        lambda r, n: r.multinomial(3, [0.48, 0.31, 0.21], n),
    ),
    "a 1% category never drawn": ("rare", "marginal", category([0.605, 0, 0.395, 0])),
    "an impossible category, 0.1% of draws": (
        "rare",
        "support",
        category([0.599, 0.001, 0.39, 0.01]),
    ),
    "sorted": ("category", "successive", lambda r, n: np.sort(gumbel_max(r, n))),
    "quotas, shuffled": ("category", "successive", by_inversion(stratified)),
    "stratified normals": (
        "normal",
        "successive",
        lambda r, n: 1 + 2 * special.ndtri(stratified(r, n)),
    ),
    "dealt from decks of 52": ("deck", "successive", shuffled_decks),
    "second half mirrors the first": ("category", "successive", by_inversion(antithetic)),
    "each row twice": ("counts", "successive", lambda r, n: counts(r, n).repeat(2, axis=0)[:n]),
    "two rows alternate": ("counts", "successive", lambda r, n: np.resize(counts(r, 2), (n, 3))),
    "repeats the last draw 10% of the time": ("category", "successive", sticky(gumbel_max, 0.1)),
    "a fixed seed inside": ("counts", "calls", lambda r, n: counts(np.random.default_rng(0), n)),
    "independent binomials": ("counts", "support", lambda r, n: r.binomial(3, PROBS, (n, 3))),
    "right columns and total, wrong joint": ("counts", "columns", recoupled_counts),
    "correlation 0.4, not 0.5": (
        "two normals",
        "columns",
        lambda r, n: r.multivariate_normal([0, 0], [[4, 0.8], [0.8, 1]], n),
    ),
    "normal rounded to 3 places": ("normal", "marginal", lambda r, n: normal(r, n).round(3)),
    "normal, sd 5% too large": ("normal", "marginal", lambda r, n: r.normal(1, 2.1, n)),
    "normal, mean off by 0.07 sd": ("normal", "marginal", lambda r, n: r.normal(1.14, 2, n)),
    "t with 8 degrees, of the normal's variance": (
        "normal",
        "marginal",
        lambda r, n: 1 + 3**0.5 * r.standard_t(8, n),
    ),
    "normal clipped at 3 sd": ("normal", "marginal", lambda r, n: normal(r, n).clip(-5, 7)),
    "binomial(20, 0.2) for Poisson(4)": (
        "poisson",
        "marginal",
        lambda r, n: r.binomial(20, 0.2, n),
    ),
}


def make_plan(law, *, calls, size, alpha, observed_with=None):
    """From the stated law, or from the reference's draws if given a generator for them."""
    name, parameters, reference, _ = LAWS[law]
    if observed_with is None:
        found = named_law(name, parameters)
    else:
        draws = OBSERVED_FACTOR * calls * (size or 1)
        found = observed_law(reference(observed_with, draws).tolist())
    return plan_sample(found, calls=calls, size=size, alpha=alpha)


def run(sampler, plan, rng):
    """With no size, one batch stands for all the calls."""
    if plan.size is None:
        return sampler(rng, plan.calls).tolist()
    return [sampler(rng, plan.size).tolist() for _ in range(plan.calls)]
