"""A model-written sample submission: some of it is right, and some has typical mistakes."""

import itertools
import math


def multinomial_coefficient(counts):
    result = math.factorial(sum(counts))
    for count in counts:
        result //= math.factorial(count)
    return result


def sequence_probability(sequence, probs):
    result = 1.0
    for category in sequence:
        result *= probs[category]
    return result


def count_probability(counts, probs):
    result = 1.0
    for count, p in zip(counts, probs):
        result *= p**count
    return result


def log_count_probability(counts, probs):
    result = math.lgamma(sum(counts) + 1)
    for count, p in zip(counts, probs):
        if p == 0:
            return -math.inf
        result += count * math.log(p) - math.lgamma(count + 1)
    return result


def sequences_with_counts(counts):
    outcomes = []
    for category, count in enumerate(counts):
        outcomes += [category] * count
    return list(itertools.permutations(outcomes))


def count_table_size(n, k):
    return math.comb(n + k - 1, k - 1)


orderings_of_wins = 1260
two_fives_and_a_two = 1 / 216
joint_table_entries = None

each_face_against_all_sixes = 720
seven_rolls = 1 / 6**7
