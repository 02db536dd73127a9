"""Other right solutions. `autograder verify` demands full marks for each."""

import bisect
import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np

from autograder import alternative


@alternative("complete_distribution")
def exact_remainder(probs):
    known = [Fraction(p) for p in probs if p is not None]
    if probs.count(None) != 1 or min(known) < 0 or sum(known) > 1 + Fraction(1, 10**9):
        raise ValueError
    return tuple(max(1 - sum(known), 0) if p is None else p for p in probs)


@alternative("complete_distribution")
def masked_array(probs):
    vector = np.array(probs, dtype=float)
    gaps = np.isnan(vector)
    if gaps.sum() != 1 or (vector < 0).any() or np.nansum(vector) > 1 + 1e-9:
        raise ValueError
    vector[gaps] = np.clip(1 - np.nansum(vector), 0, 1)
    return vector


@alternative("is_distribution")
def careful_sum(probs):
    return all(0 <= p < math.inf for p in probs) and math.isclose(math.fsum(probs), 1)


@alternative("one_hot")
def row_of_the_identity(index, k):
    if index not in range(k):
        raise ValueError
    return np.eye(k)[index]


@alternative("category_counts")
def with_a_counter(sequence, k):
    tally = Counter(sequence)
    return tuple(tally[category] for category in range(k))


@alternative("category_counts")
def sum_of_one_hot_vectors(sequence, k):
    return np.eye(k)[sequence].sum(axis=0)


@alternative("empirical_proportions")
def exact_proportions(counts):
    if not any(counts):
        raise ValueError
    return [Fraction(count, sum(counts)) for count in counts]


@alternative("sample_categorical")
def running_totals(probs, rng):
    cuts = list(itertools.accumulate(probs))
    return bisect.bisect(cuts, rng.random() * cuts[-1])


@alternative("sample_categorical")
def rejection(probs, rng):
    while True:
        index = rng.integers(len(probs))
        if rng.random() < probs[index]:
            return index


@alternative("sample_categorical")
def standard_library(probs, rng):
    return random.choices(range(len(probs)), weights=probs)[0]


@alternative("sample_categorical")
def one_multinomial_trial(probs, rng):
    return rng.multinomial(1, probs).argmax()
