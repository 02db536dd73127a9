"""Spends a false-failure budget on bounds. docs/statistics.md derives them."""

import math
from collections.abc import Callable

import numpy as np

from autograder.checks.sampling.events import Law
from autograder.checks.sampling.plan import SamplePlan, Tally
from autograder.checks.sampling.tails import Floats, first_true, fisher_tail

# Shares of the budget, which add up to 1. A bound grows only with the root of log(1 / share), so
# small shares cost little, and most can go where a shift in one probability is hardest to see.
_HARDEST, _ALL_EVENTS, _INDEPENDENCE, _REPEATS = 0.8, 0.1, 0.09, 0.01
# Covers rounding in the parameters and in SciPy's distribution functions.
_CHANCE_ERROR = 1e-9
# The most that one simulated value may move a Monte Carlo estimate, in standard errors.
_LARGEST_STEP = 0.2


def plan_sample(law: Law, *, calls: int, size: int | None, alpha: float) -> SamplePlan:
    """A plan that independent draws from `law` fail with probability at most `alpha`."""
    _check_alpha(alpha)
    if calls < 1 or (size is not None and size < 1):
        raise ValueError("a sample needs at least one call and one draw a call")
    draws = calls * (size or 1)
    groups = [forecast.events for forecast in law.forecasts]
    chances = np.concatenate([events.chances for events in groups]).clip(0, 1)
    each_side = alpha * _event_shares(law, chances) / 2

    if law.observations is None:
        doubts = _CHANCE_ERROR + np.concatenate(
            [np.broadcast_to(each.doubts, len(each.events.lows)) for each in law.forecasts]
        )
        most = _binomial_most(draws, chances + doubts, each_side)
        fewest = draws - _binomial_most(draws, 1 - chances + doubts, each_side)
    else:
        seen = np.rint(chances * law.observations)
        unseen = law.observations - seen
        most = _two_sample_most(draws, seen, unseen, each_side)
        fewest = draws - _two_sample_most(draws, unseen, seen, each_side)

    ends = np.cumsum([len(events.lows) for events in groups])[:-1]
    tallies = [
        Tally(events, low.astype(int).tolist(), high.astype(int).tolist())
        for events, low, high in zip(groups, np.split(fewest, ends), np.split(most, ends))
        if events.lows
    ]
    # Whatever came before, a draw repeats an earlier one with probability below draws * atom.
    repeat_alphas = np.full(len(law.atoms), alpha * _REPEATS) / len(law.atoms)
    repeats = _binomial_most(draws, draws * np.array(law.atoms), repeat_alphas)
    most_repeats = repeats.astype(int).tolist()
    return SamplePlan(calls, size, law.form, tallies, most_repeats, alpha * _INDEPENDENCE)


def estimate_multiple(alpha: float) -> float:
    """How many standard errors a right Monte Carlo estimate exceeds with probability <= `alpha`.

    This is Bernstein's inequality. It holds for an unbiased mean of independent terms, none of
    which can move the mean by more than a fifth of a standard error: for a proportion, when
    n p (1 - p) >= 25. For any other estimator it is only a margin over the normal approximation.
    """
    _check_alpha(alpha)
    exponent = math.log(2 / alpha)
    skew = exponent * _LARGEST_STEP / 3
    return skew + math.sqrt(skew**2 + 2 * exponent)


def _check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must be between 0 and 1, not {alpha}")


def _event_shares(law: Law, chances: Floats) -> Floats:
    """Any shares with the right sum are valid. These favour single values of probability 1/2."""
    groups = [forecast.events for forecast in law.forecasts]
    marginal = np.concatenate([np.full(len(g.lows), g.kind == "marginal") for g in groups])
    single = np.concatenate([np.equal(events.lows, events.highs) for events in groups])
    favoured = marginal & single if (marginal & single).any() else marginal
    weights = favoured * (4 * chances * (1 - chances)) ** 16 + 1e-12
    return np.asarray(_HARDEST * weights / weights.sum() + _ALL_EVENTS / len(chances))


def _most(tail: Callable[[Floats], Floats], draws: int, alphas: Floats) -> Floats:
    """The largest counts to accept, given the probability of reaching each count."""
    return first_true(lambda counts: tail(counts) <= alphas, np.ones(len(alphas)), draws) - 1


def _binomial_most(draws: int, chances: Floats, alphas: Floats) -> Floats:
    from scipy.special import betainc

    return _most(lambda count: betainc(count, draws - count + 1, chances.clip(0, 1)), draws, alphas)


def _two_sample_most(draws: int, seen: Floats, unseen: Floats, alphas: Floats) -> Floats:
    return _most(lambda count: fisher_tail(count, draws - count, seen, unseen), draws, alphas)
