"""Synthetic inputs, and the property that judges a trained model by its outcome."""

import math
import string

import learning as right
import numpy as np

from autograder import Function

SHORTFALL = 0.001  # of log likelihood, for each row
WORDS = "win cash free lunch now a the meeting prize notes offer click hello i soon".split()


def _distribution(rng, size, parts=1000):
    """Positive and in short decimals, so that a student can read it."""
    cuts = np.sort(rng.choice(np.arange(1, parts), size - 1, replace=False))
    return (np.diff([0, *cuts, parts]) / parts).tolist()


def _nudged(rng, probs):
    """So close to `probs` that even a long message leaves the class in doubt."""
    shares = np.array(probs) * rng.uniform(0.97, 1.03, len(probs))
    return (shares / shares.sum()).tolist()


# Bags of words


def corpus(rng, mode, n):
    words = WORDS[: rng.integers(2, 5 if mode == "small" else len(WORDS) + 1)]
    lengths = rng.choice({"small": [1, 2, 3], "edge": [0, 1, 30], "typical": range(31)}[mode], n)
    return [rng.choice(words, length).tolist() for length in lengths]


def word_table(rng, mode, words):
    parts = 10 if mode == "small" else 1000
    columns = [_distribution(rng, len(words), parts) for _ in range(2)]
    return {word: list(pair) for word, *pair in zip(words, *columns)}


def close_word_table(rng, words):
    ham = _distribution(rng, len(words))
    return {word: list(pair) for word, *pair in zip(words, ham, _nudged(rng, ham))}


def message(rng, words, length):
    return rng.choice([*words, "unheard"], length).tolist()


# Next-token models


def alphabet(rng, mode):
    if mode == "small":
        return "ab"
    return "".join(rng.choice(list(string.ascii_lowercase), 7, replace=False)) + " "


def text(rng, letters, length):
    return "".join(rng.choice(list(letters), length))


def tables(rng, mode, letters):
    tokens = letters + right.END
    count, parts = (2, 10) if mode == "small" else (7, 1000)
    return [dict(zip(tokens, _distribution(rng, len(tokens), parts))) for _ in range(count)]


def _model(options):
    # Modulo 7, the number that a prefix spells depends on all its characters and on their order.
    state = "prefix.count('a')" if len(options) == 2 else "int.from_bytes(prefix.encode(), 'big')"
    return Function(f"lambda prefix: {options}[{state} % {len(options)}]")


def model(rng, mode, letters):
    return _model(tables(rng, mode, letters))


def model_of_tables(base):
    return _model(base)


def close_model(rng, base):
    return _model([dict(zip(each, _nudged(rng, list(each.values())))) for each in base])


# Classifiers

LEARNERS = [
    "lambda rows, labels: lambda row: sum(labels) / len(labels)",
    # The nearest row's label, and the mean label of the two nearest.
    "lambda rows, labels: lambda row: min(zip([math.dist(r, row) for r in rows], labels))[1]",
    "lambda rows, labels: lambda row: "
    "sum(y for _, y in sorted(zip([math.dist(r, row) for r in rows], labels))[:2]) / 2",
    "lambda rows, labels: lambda row: 0.5 + "
    "math.tanh(sum((y - 0.5) * (r[0] * row[0] + 1) for r, y in zip(rows, labels)) / 50) / 2",
]


def learner(kind):
    return Function(LEARNERS[kind])


def edges(rng, mode, bins):
    if mode == "typical":
        return [0, *sorted((rng.choice(99, bins - 1, replace=False) + 1) / 100), 1]
    return [place / bins for place in range(bins + 1)]


def forecasts(rng, mode, n, edges):
    if mode == "edge":
        return np.clip(rng.choice(edges, n) + rng.choice([0, 0, -1e-12, 1e-12], n), 0, 1).tolist()
    return rng.random(n).round(1 if mode == "small" else 6).tolist()


def _in_training_domain(features, labels):
    """One maximum, within the stated bounds, and curved enough for the README's recipe."""
    try:
        best = right.train_logistic(features.tolist(), labels.tolist())
    except np.linalg.LinAlgError:
        return False
    if not np.abs(best).max() <= 4:
        return False
    design = np.column_stack([np.ones(len(labels)), features])
    probs = 1 / (1 + np.exp(-design @ best))
    curvature = design.T * (probs * (1 - probs)) @ design / len(labels)
    at_the_top = np.abs((labels - probs) @ design).max() < 1e-9
    # Something must be left to learn, or weights of 0 would pass.
    gain = right.log_likelihood(best, features, labels) / len(labels) + math.log(2)
    return at_the_top and np.linalg.eigvalsh(curvature)[0] > 0.008 and gain > 0.05


def _training_set(rng, rows, columns, *, low=-2, digits=2, least_weight=0):
    while True:
        features = rng.uniform(low, 2, (rows, columns)).round(digits)
        truth = rng.uniform(-2, 2, columns + 1)
        labels = (rng.logistic(size=rows) < truth[0] + features @ truth[1:]).astype(int)
        if not _in_training_domain(features, labels):
            continue
        order = np.argsort(labels, kind="stable")  # so that a part of the rows is no fair sample
        case = {"features": features[order].tolist(), "labels": labels[order].tolist()}
        if np.abs(right.train_logistic(**case)).max() >= least_weight:
            return case


def training_set(rng, mode):
    if mode == "small":
        return _training_set(rng, 6, 1, digits=0)
    if mode == "edge":
        return _training_set(rng, 60, 4, least_weight=2)
    return _training_set(rng, rng.integers(15, 30), rng.integers(2, 4))


def slow_training_set(rng, mode):
    """Features that are not centred, and a large weight, make a long and narrow ridge to climb."""
    if mode == "small":
        return _training_set(rng, 6, 1, low=0, digits=1, least_weight=2)
    return _training_set(rng, 25, 1 if mode == "edge" else 2, low=0, least_weight=3.2)


def reaches_the_maximum(train_logistic, features, labels):
    """reaches the largest log likelihood"""
    weights, best = train_logistic(features, labels), right.train_logistic(features, labels)
    assert len(weights) == len(best), f"There should be {len(best)} weights, the intercept first."
    assert all(map(math.isfinite, weights)), "The weights should be finite. Is your step too large?"
    reached, largest = (right.log_likelihood(each, features, labels) for each in (weights, best))
    needed = largest - SHORTFALL * len(labels)
    if reached < -math.log(2) * len(labels):
        advice = "Weights of 0 would do better. Do you step downhill, or overshoot?"
    else:
        advice = "Do you stop too soon, take too large a step, or climb another function?"
    assert reached >= needed, (
        f"These weights have a log likelihood of {reached:.4f}. The largest is {largest:.4f}, "
        f"so you need {needed:.4f}. {advice}"
    )
