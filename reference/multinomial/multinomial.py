"""Counts and sequences: the reference solution."""

import itertools
import math


def multinomial_coefficient(counts):
    return math.factorial(sum(counts)) // math.prod(math.factorial(count) for count in counts)


def sequence_probability(sequence, probs):
    return math.prod(probs[category] for category in sequence)


def count_probability(counts, probs):
    one_ordering = math.prod(p**count for count, p in zip(counts, probs))
    return multinomial_coefficient(counts) * one_ordering


def log_count_probability(counts, probs):
    total = math.lgamma(sum(counts) + 1)
    for count, p in zip(counts, probs):
        if count == 0:
            continue
        if p == 0:
            return -math.inf
        total += count * math.log(p) - math.lgamma(count + 1)
    return total


def sequences_with_counts(counts):
    outcomes = [category for category, count in enumerate(counts) for _ in range(count)]
    return sorted(set(itertools.permutations(outcomes)))


def count_table_size(n, k):
    return math.comb(n + k - 1, n)


orderings_of_wins = 1260
two_fives_and_a_two = 3 / 216
joint_table_entries = 5**10

each_face_against_all_sixes = 720
seven_rolls = 420 / 6**7
