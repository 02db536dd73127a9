"""Generators that YAML cannot state.

Typical inputs keep out of the corners, so that a slip in one corner does not cost every point.
"""

import inference

from autograder import Function

RAREST = 1e-6
QUESTIONS = ["barks", "purrs", "swims", "flies", "furry", "asleep", "noisy", "large"]


def _pick(rng, options):
    return options[rng.integers(len(options))]


def chance(rng, mode):
    if mode == "small":
        return _pick(rng, [0.0, 1.0, 0.1, 0.2, 0.25, 0.4, 0.5, 0.75, 0.9])
    usual = rng.uniform(0.01, 0.99)
    return usual if mode == "typical" else _pick(rng, [0.0, 1.0, RAREST, 1 - RAREST, 0.5, usual])


def two_events(rng, mode):
    """In ten-thousandths, so that the overlap is exactly what it is meant to be, or just misses."""
    step = 10 if mode == "small" else 1
    a, b = (step * int(rng.integers(1, 100 // step)) for _ in range(2))
    if mode == "edge":
        a = _pick(rng, [a, a, 0, 1, 99, 100])
        b = _pick(rng, [b, b, 0, 1, 99, 100, a, 100 - a])
    least, most = 100 * max(0, a + b - 100), 100 * min(a, b)
    miss = 1 if mode == "edge" else 100
    both = _pick(rng, [a * b, a * b, a * b - miss, a * b + miss, 0, 0, miss, most])
    both = min(most, max(least, both))
    return {"p_a": a / 100, "p_b": b / 100, "p_either": (100 * (a + b) - both) / 10_000}


def transform(rng, mode):
    c = int(rng.integers(1, 5 if mode == "small" else 30))
    bodies = [
        "x * x",
        f"{c} - 3 * x",
        f"abs(x - {c})",
        f"max(x - {c}, 0.0)",
        f"1.0 if x > {c} else -0.5",
        f"math.sin(x / {c})",
    ]
    return Function(f"lambda x: {_pick(rng, bodies)}")


def points(rng, size, low, high, mode):
    """Different whole numbers: evenly spaced, sorted or shuffled."""
    if mode == "small" and size <= 5:
        low, high = max(low, -4), min(high, 6)
    order = _pick(rng, ["even", "sorted", "shuffled"])
    if order == "even":
        return [low + i * (high - low) // max(1, size - 1) for i in range(size)]
    chosen = (low + rng.choice(high - low + 1, size, replace=False)).tolist()
    return sorted(chosen) if order == "sorted" else chosen


def grid(rng, size, mode):
    unit = _pick(rng, [1, 0.25])
    return [unit * point for point in points(rng, size, -100, 200, mode)]


def likelihood(rng, grid, mode):
    centre = _pick(rng, grid)
    width = 4 if mode == "small" else 1 + max(grid) - min(grid)
    bodies = [
        f"math.exp(-abs(x - {centre}) / {width})",
        f"3 / (1 + (x - {centre}) ** 2)",
        f"0.9 if x >= {centre} else 0.2",
        f"0.0 if x > {centre} else 0.5",
    ]
    return Function(f"lambda x: {_pick(rng, bodies).replace('- -', '+ ')}")


def scaled_likelihood(rng, grid, scale):
    return Function(f"lambda x: {scale} * (0.6 + 0.4 * math.cos(x + {rng.integers(1, 9)}))")


def likelihood_against_prior(grid, prior):
    """0 wherever the prior is not."""
    ruled_out = [point for point, p in zip(grid, prior) if p == 0]
    return Function(f"lambda x: 0.5 if x in {ruled_out} else 0.0")


def ages(rng, size, mode):
    if mode == "small" and size <= 5:
        return [2865 * point for point in points(rng, size, 0, 6, mode)]
    youngest = 50 if mode == "typical" else 0
    return points(rng, size, youngest, _pick(rng, [2000, 15_000, 50_000]), mode)


def atoms_left(rng, ages, prior, atoms):
    """As the model would give them, so that the observation is never too unlikely."""
    age = ages[rng.choice(len(ages), p=prior)]
    return int(rng.binomial(atoms, 0.5 ** (age / inference.HALF_LIFE)))


def days(rng, size, mode):
    return points(rng, size, -30, 30, mode)


def today(rng, days):
    return _pick(rng, days) + _pick(rng, [0, 0, -1, 1])


def yes_probs(rng, prior, mode):
    if mode != "typical" and rng.random() < 0.25:
        return [float(rng.integers(2)) for _ in prior]
    return [chance(rng, mode) for _ in prior]


def close_call(rng, prior, number, mode):
    """Questions with similar gains, so that a slip in the gain is likely to change the winner."""
    field = [yes_probs(rng, prior, mode) for _ in range(3 * number)]
    gains = [inference.information_gain(prior, each) for each in field]
    pivot = _pick(rng, gains)
    nearest = sorted(range(len(field)), key=lambda i: abs(gains[i] - pivot))[:number]
    best = max(nearest, key=gains.__getitem__)
    kept = [i for i in nearest if i == best or gains[best] - gains[i] > 2e-6]
    names = rng.permutation(QUESTIONS).tolist()
    return {name: field[i] for name, i in zip(names, rng.permutation(kept))}
