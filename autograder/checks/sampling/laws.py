"""The three ways to state what a random function should draw. Used at compile time only."""

import difflib
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.checks.sampling import curves, families
from autograder.checks.sampling.draws import LABELS
from autograder.checks.sampling.events import Curve, Law, law_of_entries
from autograder.checks.sampling.observed import OBSERVED_FACTOR, as_label, observed_law
from autograder.checks.sampling.plan import Support
from autograder.checks.sampling.tails import Floats

__all__ = ["NAMED", "OBSERVED_FACTOR", "Law", "named_law", "observed_law", "scipy_law"]


class Domain(Struct, frozen=True):
    """What a parameter may be."""

    wording: str
    holds: Callable[[Any], Any] = lambda _: True
    dimensions: int = 0
    convert: Callable[[Any], Any] = float

    def read(self, name: str, value: Any) -> Any:
        try:
            array = np.array(value, dtype=float)
        except (TypeError, ValueError, OverflowError):
            array = np.array(math.nan)
        usable = array.ndim == self.dimensions and array.size and np.isfinite(array).all()
        if not (usable and np.all(self.holds(array))):
            raise ValueError(f"{name} must be {self.wording}, not {value!r:.80}")
        return self.convert(array)


def _whole_from(least: float, wording: str) -> Domain:
    return Domain(wording, lambda x: x % 1 == 0 and x >= least and abs(x) < 2**53, convert=int)


def _is_covariance(matrix: Floats) -> bool:
    slack = 1e-9 * np.abs(matrix).max()
    return bool(
        matrix.shape == matrix.T.shape
        and np.abs(matrix - matrix.T).max() <= slack
        and matrix.diagonal().min() >= 0
        and np.linalg.eigvalsh(matrix).min() >= -slack
    )


_REAL = Domain("a number")
_POSITIVE = Domain("a number above 0", lambda x: x > 0)
_NON_NEGATIVE = Domain("a number that is 0 or more", lambda x: x >= 0)
_CHANCE = Domain("a number from 0 to 1", lambda x: 0 <= x <= 1)
_SOME_CHANCE = Domain("a number above 0 and at most 1", lambda x: 0 < x <= 1)
_WHOLE = _whole_from(-math.inf, "a whole number")
_COUNT = _whole_from(0, "a whole number that is 0 or more")
_SOME = _whole_from(1, "a whole number that is 1 or more")
_VECTOR = Domain("a list of numbers", dimensions=1, convert=np.asarray)
_WEIGHTS = Domain("a list of numbers above 0", lambda x: x > 0, 1, np.asarray)
_COVARIANCE = Domain("a symmetric, positive semi-definite matrix", _is_covariance, 2, np.asarray)
_PROBS = Domain(
    "a list of probabilities that add up to 1",
    lambda x: x.min() >= 0 and abs(x.sum() - 1) <= 1e-6,
    1,
    lambda x: x / x.sum(),
)


def _choice(values: Any, probs: Any) -> Law:
    probs = _PROBS.read("probs", probs)
    if not isinstance(values, list | tuple | range | np.ndarray) or len(values) != len(probs):
        raise ValueError("values must be a list as long as probs")
    plain = [value.item() if isinstance(value, np.generic) else value for value in values]
    infinite = any(isinstance(value, float) and not math.isfinite(value) for value in plain)
    if infinite or not set(map(type, plain)) <= LABELS:
        raise ValueError("values must be finite numbers or text")
    return families.categorical(probs, list(map(as_label, plain)))


def _categorical(probs: Any) -> Law:
    if isinstance(probs, dict):
        return _choice(list(probs), list(probs.values()))
    return families.categorical(_PROBS.read("probs", probs))


def _ordered(build: Callable[[Any, Any], Curve]) -> Callable[[float, float], Curve]:
    def checked(low: float, high: float) -> Curve:
        if low > high:
            raise ValueError(f"low ({low}) must not be above high ({high})")
        return build(low, high)

    return checked


def _multivariate_normal(mean: Floats, covariance: Floats) -> Law:
    if len(mean) != len(covariance):
        raise ValueError("covariance must have a row for each entry of mean")
    return families.multivariate_normal(mean, covariance)


def _from_scipy(name: str, *parameters: float, **options: float) -> Law:
    from scipy import stats

    return scipy_law(getattr(stats, name)(*parameters, **options))


def _hypergeometric(population: int, successes: int, draws: int) -> Law | Curve:
    if max(successes, draws) > population:
        raise ValueError("successes and draws must be at most population")
    if {successes, draws} & {0, population}:  # SciPy gives NaN for some of these.
        return curves.discrete_uniform(min(successes, draws), min(successes, draws))
    return _from_scipy("hypergeom", population, successes, draws)


# For each name, a builder and its parameters. One with no domain is checked by the builder.
NAMED: dict[str, tuple[Callable[..., Law | Curve], dict[str, Domain | None]]] = {
    "bernoulli": (lambda p: curves.binomial(1, p), {"p": _CHANCE}),
    "binomial": (curves.binomial, {"n": _COUNT, "p": _CHANCE}),
    "categorical": (_categorical, {"probs": None}),
    "choice": (_choice, {"values": None, "probs": None}),
    "discrete_uniform": (_ordered(curves.discrete_uniform), {"low": _WHOLE, "high": _WHOLE}),
    "geometric": (lambda p: curves.negative_binomial(1, p), {"p": _SOME_CHANCE}),
    "negative_binomial": (curves.negative_binomial, {"successes": _SOME, "p": _SOME_CHANCE}),
    "hypergeometric": (
        _hypergeometric,
        {"population": _COUNT, "successes": _COUNT, "draws": _COUNT},
    ),
    "poisson": (curves.poisson, {"rate": _NON_NEGATIVE}),
    "uniform": (_ordered(curves.uniform), {"low": _REAL, "high": _REAL}),
    "normal": (curves.normal, {"mean": _REAL, "sd": _NON_NEGATIVE}),
    "lognormal": (
        lambda mean, sd: _from_scipy("lognorm", sd, scale=np.exp(mean)),
        {"log_mean": _REAL, "log_sd": _POSITIVE},
    ),
    "exponential": (lambda rate: curves.gamma(1, rate), {"rate": _POSITIVE}),
    "gamma": (curves.gamma, {"shape": _POSITIVE, "rate": _POSITIVE}),
    "chi_square": (lambda degrees: curves.gamma(degrees / 2, 0.5), {"degrees": _POSITIVE}),
    "student_t": (lambda degrees: _from_scipy("t", degrees), {"degrees": _POSITIVE}),
    "beta": (curves.beta, {"a": _POSITIVE, "b": _POSITIVE}),
    "multinomial": (families.multinomial, {"n": _COUNT, "probs": _PROBS}),
    "dirichlet": (families.dirichlet, {"alphas": _WEIGHTS}),
    "multivariate_normal": (_multivariate_normal, {"mean": _VECTOR, "covariance": _COVARIANCE}),
}


def named_law(name: str, parameters: list[Any]) -> Law:
    if name not in NAMED:
        close = difflib.get_close_matches(name.lower(), NAMED, n=1)
        advice = f"did you mean {close[0]}?" if close else f"the names are {', '.join(NAMED)}"
        raise ValueError(f"no distribution is called {name!r}; {advice}")
    build, domains = NAMED[name]
    if len(parameters) != len(domains):
        raise ValueError(f"{name} takes [{', '.join(domains)}], but got {len(parameters)} values")
    try:
        values = [
            value if domain is None else domain.read(parameter, value)
            for (parameter, domain), value in zip(domains.items(), parameters)
        ]
        built = build(*values)
        return law_of_entries([built], width=None) if isinstance(built, Curve) else built
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def scipy_law(frozen: Any) -> Law:
    from scipy import stats

    match type(frozen).__name__:
        case "multinomial_frozen":
            # SciPy replaces the last probability by 1 minus the rest, which may be -1e-17.
            return named_law("multinomial", [frozen.n, np.maximum(frozen.p, 0)])
        case "dirichlet_frozen":
            return named_law("dirichlet", [frozen.alpha])
        case "multivariate_normal_frozen":
            return named_law("multivariate_normal", [frozen.mean, frozen.cov])
        case "rv_sample":
            frozen = frozen()
    family = getattr(frozen, "dist", None)
    if not isinstance(family, stats.rv_discrete | stats.rv_continuous):
        raise ValueError(
            "expected a frozen SciPy distribution, such as scipy.stats.norm(0, 1): one of a single "
            f"number, or multinomial, dirichlet or multivariate_normal; got {type(frozen).__name__}"
        )
    low, high = frozen.support()
    if np.ndim(low) or not low <= high:
        raise ValueError(f"the parameters of {family.name} must be single numbers in its domain")
    if hasattr(family, "xk"):
        return _choice(family.xk + (low - family.xk[0]), family.pk)
    if isinstance(family, stats.rv_continuous):
        support = curves.between(float(low), float(high))
    elif frozen.median() % 1 == 0:
        support = Support(float(low), float(high), whole=True)
    else:
        raise ValueError(f"{family.name} must take whole numbers: check its parameters and loc")
    return law_of_entries([Curve(support, frozen.cdf, frozen.ppf)], width=None)
