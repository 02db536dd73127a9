"""A model-written sample submission: some of it is right, and some has typical mistakes."""


def complete_distribution(probs):
    if probs.count(None) != 1:
        raise ValueError("need exactly one None")
    known = [p for p in probs if p is not None]
    if min(known) < 0 or sum(known) > 1 + 1e-9:
        raise ValueError("not part of a distribution")
    return [1 - sum(known) if p is None else p for p in probs]


def is_distribution(probs):
    total = 0
    for p in probs:
        if p < 0:
            return False
        total += p
    return total == 1


def one_hot(index, k):
    if index >= k:
        raise ValueError("index too large")
    vector = [0] * k
    vector[index] = 1
    return vector


def category_counts(sequence, k):
    counts = [0] * k
    for category in sequence:
        counts[category] += 1
    return counts


def empirical_proportions(counts):
    if sum(counts) == 0:
        raise ValueError("no data")
    return [count / sum(counts) for count in counts]


def sample_categorical(probs, rng):
    point = rng.random()
    for index, p in enumerate(probs):
        if point < p:
            return index
    return len(probs) - 1


missing_mass = 0.2
expected_one_hot = 1.1
spam_tally = "b"

blood_type = "c"
shirt_sales = "b"
trials_in_one_hot = 1
unchanged_by_relabelling = None
