"""Counts and sequences. README.md has the lesson and each function's full contract."""


def multinomial_coefficient(counts):
    """Return the number of distinct sequences with these counts, as an exact integer."""
    raise NotImplementedError


def sequence_probability(sequence, probs):
    """Return the probability that independent trials give `sequence`, in this order.

    The empty sequence has probability 1.
    """
    raise NotImplementedError


def count_probability(counts, probs):
    """Return the probability that sum(counts) independent trials give these counts.

    Take 0 to the power 0 to be 1.
    """
    raise NotImplementedError


def log_count_probability(counts, probs):
    """Return the natural log of the probability of these counts, or -inf if they are impossible.

    The total may be as large as 100,000.
    """
    raise NotImplementedError


def sequences_with_counts(counts):
    """Return every distinct sequence with these counts, once each, in any order.

    A sequence is a list or tuple of category indices. The total is at most 7.
    """
    raise NotImplementedError


def count_table_size(n, k):
    """Return how many different count vectors `n` trials over `k` categories can give."""
    raise NotImplementedError


# The questions are in README.md. Replace each None with a number, or a fraction such as 5 / 36.

# Practice
orderings_of_wins = None
two_fives_and_a_two = None
joint_table_entries = None

# Graded
each_face_against_all_sixes = None
seven_rolls = None
