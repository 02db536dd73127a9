"""Laws that are more than one curve: a table of outcomes, and the laws of vectors."""

import math
from itertools import combinations_with_replacement

import numpy as np
from scipy import special

from autograder.checks.sampling import curves
from autograder.checks.sampling.draws import NUMBERS
from autograder.checks.sampling.events import (
    FINE,
    MOST_VALUES,
    ROUNDING,
    Curve,
    Forecast,
    Law,
    column_pairs,
    entry,
    forecast,
    intervals,
    law_of_entries,
    pair,
)
from autograder.checks.sampling.plan import Events, Form, Label, Measure, Support
from autograder.checks.sampling.tails import Floats
from autograder.checks.sampling.wording import number_text


def categorical(probs: Floats, outcomes: list[Label] | None = None) -> Law:
    noun = "category" if outcomes is None else "the value"
    table: dict[Label, float] = {}
    for outcome, chance in zip(outcomes or range(len(probs)), probs.tolist()):
        if chance > 0:
            table[outcome] = table.get(outcome, 0.0) + chance
    labels = None if set(map(type, table)) <= NUMBERS else list(table)
    values = np.array(list(table) if labels is None else range(len(table)), dtype=float)
    order = values.argsort()
    values, masses = values[order], np.array(list(table.values()))[order]

    whole = bool((values == np.rint(values)).all())
    gap = np.diff(values).min(initial=math.inf)
    slack = 0.0 if whole else float(min(ROUNDING * np.abs(values).max(), gap / 4))
    support = Support(float(values[0]), float(values[-1]), whole, values.tolist(), slack)
    form = Form(labels=labels, supports=[support])

    likeliest = values[np.sort(np.argsort(-masses, kind="stable")[:MOST_VALUES])]
    running = np.concatenate([[0.0], masses.cumsum()])
    lows, highs = intervals(likeliest, values[running[1:].searchsorted(FINE)])
    chances = running[values.searchsorted(highs, "right")] - running[values.searchsorted(lows)]
    phrases = [
        f"{noun} {number_text(value)} came up"
        for value in (likeliest.tolist() if labels is None else [])
    ]
    spans = lows.tolist(), highs.tolist()
    events = Events("marginal", entry(form, 0), *spans, chances.tolist(), slack, phrases)
    return Law(form, [Forecast(events)])


def multinomial(n: int, probs: Floats) -> Law:
    possible = np.flatnonzero(probs).tolist()
    # A probability just below 1 may have been rounded to it.
    top = 1.0 if len(possible) == 1 else math.nextafter(1, 0)
    joint = [
        forecast(curves.binomial(n, min(probs[i] + probs[j], top)), pair(i, j), "columns")
        for i, j in column_pairs(possible)
    ]
    if math.comb(n + len(possible) - 1, n) <= MOST_VALUES and (n + 1) ** len(possible) < 2**53:
        joint.append(_every_count_vector(n, probs, possible))
    entries = [curves.binomial(n, min(p, top)) for p in probs.tolist()]
    total = Support(float(n), float(n))
    return law_of_entries(entries, width=len(probs), total=total, joint=joint)


def _every_count_vector(n: int, probs: Floats, possible: list[int]) -> Forecast:
    """Tells the vectors apart by reading each as a number in base n + 1."""
    picks = combinations_with_replacement(possible, n) if len(possible) > 1 else []
    vectors = np.array([np.bincount(np.array(pick, int), minlength=len(probs)) for pick in picks])
    vectors = vectors.reshape(-1, len(probs))
    terms = special.xlogy(vectors, probs) - special.gammaln(vectors + 1)
    chances = np.exp(special.gammaln(n + 1) + terms.sum(axis=1))
    weights = (n + 1.0) ** np.arange(len(possible))
    codes = (vectors[:, possible] @ weights).tolist()
    phrases = [f"the draw {vector} came up" for vector in vectors.tolist()]
    measure = Measure("the draw", possible, weights.tolist())
    return Forecast(Events("columns", measure, codes, codes, chances.tolist(), phrases=phrases))


def dirichlet(alphas: Floats) -> Law:
    def share(*columns: int) -> Curve:
        inside, outside = alphas[list(columns)], np.delete(alphas, columns)
        return curves.beta(float(inside.sum()), float(outside.sum()))

    columns = range(len(alphas))
    joint = [forecast(share(i, j), pair(i, j), "columns") for i, j in column_pairs(columns)]
    total = Support(1.0, 1.0, slack=1e-6)
    return law_of_entries(list(map(share, columns)), width=len(alphas), total=total, joint=joint)


def multivariate_normal(mean: Floats, covariance: Floats) -> Law:
    sds = np.sqrt(covariance.diagonal())

    def curve(columns: list[int], weights: list[float]) -> Curve:
        centre = float(mean[columns] @ weights)
        variance = float(covariance[np.ix_(columns, columns)] @ weights @ weights)
        scale = float(np.abs(mean[columns]) @ np.abs(weights))
        # Factoring a singular matrix leaves noise of about the square root of a rounding error.
        noise = 1e-6 * float(sds.max() * np.abs(weights).sum())
        if variance > noise**2:
            return curves.normal(centre, math.sqrt(variance), scale=scale)
        return curves.constant(centre, slack=20 * noise + ROUNDING * scale)

    measures = [
        pair(i, j, sign * float(f"{sds[i] / sds[j]:.3g}"))
        for i, j in column_pairs(np.flatnonzero(sds).tolist())
        for sign in (1, -1)
    ]
    joint = [forecast(curve(each.columns, each.weights), each, "columns") for each in measures]
    entries = [curve([column], [1.0]) for column in range(len(mean))]
    return law_of_entries(entries, width=len(mean), joint=joint)
