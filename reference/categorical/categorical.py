"""One trial, several outcomes: the reference solution."""

SLACK = 1e-9


def complete_distribution(probs):
    known = [p for p in probs if p is not None]
    if len(probs) - len(known) != 1:
        raise ValueError("exactly one entry must be None")
    if any(p < 0 for p in known):
        raise ValueError("a probability cannot be negative")
    missing = 1 - sum(known)
    if missing < -SLACK:
        raise ValueError("the known entries add up to more than 1")
    return [max(missing, 0.0) if p is None else p for p in probs]


def is_distribution(probs):
    # An empty list sums to 0, nan fails the first test and inf the second.
    return all(p >= 0 for p in probs) and abs(sum(probs) - 1) <= SLACK


def one_hot(index, k):
    if not 0 <= index < k:
        raise ValueError("the index is not one of the k categories")
    return [int(category == index) for category in range(k)]


def category_counts(sequence, k):
    return [sequence.count(category) for category in range(k)]


def empirical_proportions(counts):
    total = sum(counts)
    if total == 0:
        raise ValueError("there are no observations")
    return [count / total for count in counts]


def sample_categorical(probs, rng):
    return int(rng.choice(len(probs), p=probs))


missing_mass = 0.2
expected_one_hot = 0.5
spam_tally = "b"

blood_type = "c"
shirt_sales = "d"
trials_in_one_hot = 1
unchanged_by_relabelling = ["b", "e"]
