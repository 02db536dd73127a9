"""One trial, several outcomes. README.md has the lesson and each function's full contract."""


def complete_distribution(probs):
    """Return a new list: `probs` with its one None replaced by the missing mass, never below 0.

    Raise ValueError unless there is exactly one None, no entry is negative, and the known
    entries add up to at most 1 + 1e-9.
    """
    raise NotImplementedError


def is_distribution(probs):
    """Return True if `probs` is non-empty, finite, non-negative and within 1e-9 of summing to 1.

    Return False for any other list of floats.
    """
    raise NotImplementedError


def one_hot(index, k):
    """Return a list of length `k` that is 1 at `index` and 0 elsewhere.

    Raise ValueError unless `index` is one of 0, ..., k - 1.
    """
    raise NotImplementedError


def category_counts(sequence, k):
    """Return how often each of 0, ..., k - 1 occurs in `sequence`, which may be empty."""
    raise NotImplementedError


def empirical_proportions(counts):
    """Return each count divided by the total. Raise ValueError if the total is 0."""
    raise NotImplementedError


def sample_categorical(probs, rng):
    """Return one random index, which is i with probability probs[i].

    `rng` is a numpy.random.Generator.
    """
    raise NotImplementedError


# The questions are in README.md. Replace each None with a number, a letter such as "a",
# or a list of letters.

# Practice
missing_mass = None
expected_one_hot = None
spam_tally = None

# Graded
blood_type = None
shirt_sales = None
trials_in_one_hot = None
unchanged_by_relabelling = None
