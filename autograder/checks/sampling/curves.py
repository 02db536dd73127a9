"""Distributions of one number, from scipy.special: importing scipy.stats takes thrice as long."""

import math
from collections.abc import Callable

import numpy as np
from scipy import special

from autograder.checks.sampling.events import ROUNDING, Curve
from autograder.checks.sampling.plan import Support
from autograder.checks.sampling.tails import Floats, first_true


def between(low: float, high: float) -> Support:
    ends = [abs(end) for end in (low, high) if math.isfinite(end)]
    return Support(float(low), float(high), slack=ROUNDING * max(ends, default=0.0))


def _whole(cdf: Callable[[Floats], Floats], low: float, high: float, *, far: float) -> Curve:
    """`far` is a value that is hardly ever exceeded."""

    def quantile(levels: Floats) -> Floats:
        lows = np.full(len(levels), float(low))
        return first_true(lambda k: curve.at_most(k) >= levels, lows, math.ceil(far))

    curve = Curve(Support(float(low), float(high), whole=True), cdf, quantile)
    return curve


def constant(value: float, *, slack: float) -> Curve:
    support = Support(value, value, slack=slack)
    return Curve(support, np.ones_like, lambda levels: np.full(len(levels), value))


def binomial(n: int, p: float) -> Curve:
    low, high = (n if p >= 1 else 0), (n if p > 0 else 0)
    return _whole(lambda k: special.betainc(n - k, k + 1, 1 - p), low, high, far=high)


def poisson(rate: float) -> Curve:
    high = math.inf if rate else 0
    return _whole(lambda k: special.gammaincc(k + 1, rate), 0, high, far=2 * rate + 50)


def negative_binomial(successes: int, p: float) -> Curve:
    return _whole(
        lambda k: special.betainc(successes, k - successes + 1, p),
        successes,
        math.inf if p < 1 else successes,
        far=(2 * successes + 50) / p,
    )


def discrete_uniform(low: int, high: int) -> Curve:
    return _whole(lambda k: (k - low + 1) / (high - low + 1), low, high, far=high)


def uniform(low: float, high: float) -> Curve:
    return Curve(
        between(low, high), lambda x: (x - low) / (high - low), lambda q: low + q * (high - low)
    )


def normal(mean: float, sd: float, *, scale: float = 0.0) -> Curve:
    if sd == 0:
        return constant(mean, slack=ROUNDING * abs(mean))
    return Curve(
        between(-math.inf, math.inf),
        lambda x: special.ndtr((x - mean) / sd),
        lambda q: mean + sd * special.ndtri(q),
        scale,
    )


def gamma(shape: float, rate: float) -> Curve:
    return Curve(
        between(0, math.inf),
        lambda x: special.gammainc(shape, x * rate),
        lambda q: special.gammaincinv(shape, q) / rate,
    )


def beta(a: float, b: float) -> Curve:
    if b == 0:  # The sum of all the entries of a Dirichlet draw.
        return constant(1.0, slack=1e-6)
    return Curve(
        between(0, 1), lambda x: special.betainc(a, b, x), lambda q: special.betaincinv(a, b, q), 1
    )
