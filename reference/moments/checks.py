"""Generators and properties that YAML cannot state."""

import numpy as np

LABELS = ["walk", "bus", "bike", "train", "car", "ferry"]


def labelled_samples(rng, mode):
    if mode == "small":
        return _samples(rng, n=6, k=2, size=int(rng.integers(3, 6)))
    n = rng.choice([1, 2, 100]) if mode == "edge" else rng.integers(5, 60)
    return _samples(rng, n=n, k=rng.integers(2, 6), size=rng.integers(40, 60))


def many_samples(rng):
    return _samples(rng, n=100, k=6, size=120)


def _samples(rng, *, n, k, size):
    # Well-separated probabilities, so that no column's histogram can pass for another's.
    weights = rng.permutation(np.arange(1, k + 1) ** 2)
    return {
        "samples": rng.multinomial(n, weights / weights.sum(), size).tolist(),
        "labels": rng.permutation(LABELS)[:k].tolist(),
    }


def shrinks_with_n(proportion_covariance, n, probs):
    """is the matrix of one trial divided by n"""
    one, many = proportion_covariance(1, probs), proportion_covariance(n, probs)
    assert np.allclose(np.divide(one, n), many, rtol=1e-8, atol=1e-11), (
        f"got {one} for one trial and {many} for {n}"
    )
