"""Generators and properties that YAML cannot state."""

import math
from collections import Counter

import federalist

AUTHORS = ["Hamilton", "Madison", "Jay", "Brutus", "Cato", "Agrippa"]
WORDS = ["a", "an", "by", "of", "the", "there", "to", "upon", "while", "whilst"]


def _shuffled(rng, items):
    items = list(items)
    return [items[i] for i in rng.permutation(len(items))]


def _some(rng, items, fewest, most):
    return _shuffled(rng, items)[: rng.integers(fewest, most + 1)]


def _distribution(rng, keys, mode, *, zeros=0):
    """Probabilities by key, in an order of their own: in tenths if small, often tied at an edge."""
    keys = _shuffled(rng, keys)
    k = len(keys) - zeros
    if mode == "small":
        weights = 1 + rng.multinomial(10 - k, [1 / k] * k)
    else:
        weights = rng.integers(1, 3, k) if mode == "edge" else rng.uniform(0.01, 1, k)
    probs = (weights / weights.sum()).tolist() + [0.0] * zeros
    return dict(zip(keys, _shuffled(rng, probs)))


def model(rng, vocabulary, mode):
    return _distribution(rng, vocabulary, mode)


def model_with_zeros(rng, vocabulary, mode):
    has_a_zero = mode != "typical" and len(vocabulary) > 1 and rng.random() < 0.4
    return _distribution(rng, vocabulary, mode, zeros=int(has_a_zero))


def every_character():
    return " ".join(f"a{chr(code)}Z" for code in range(128))


def scores_and_priors(rng, mode):
    authors = _some(rng, AUTHORS, 2, 3 if mode == "small" else 6)
    best = rng.choice([0, -5, -800, -13_000])
    if mode == "typical":
        gaps = rng.uniform(0, 8, len(authors))
    else:
        gaps = rng.choice([0, 0, 1, 2, 20, 2000, 6000], len(authors))
    return {
        "log_scores": {author: float(best - gap) for author, gap in zip(authors, gaps)},
        "priors": _distribution(rng, authors, mode),
    }


def pooled(many_counts):
    total = Counter()
    for counts in many_counts:
        total.update(counts)
    return dict(total)


def scores(doc_counts, author_counts, vocabulary, alpha):
    return {
        author: federalist.log_score(
            doc_counts, federalist.word_probabilities(counts, vocabulary, alpha)
        )
        for author, counts in author_counts.items()
    }


def _lead(doc_counts, author_counts, size, alpha):
    """By how much the likeliest author beats the next."""
    vocabulary = federalist.top_words(pooled(author_counts.values()), size)
    *_, second, first = sorted(scores(doc_counts, author_counts, vocabulary, alpha).values())
    return first - second


def close_call(rng, mode):
    """No near tie, but so small a lead that a slip in any step is likely to change the verdict."""
    small = mode == "small"
    words = _some(rng, WORDS, 3, 4 if small else 10)

    def counts(fewest, most):
        return {w: int(rng.integers(1, most + 1)) for w in _some(rng, words, fewest, len(words))}

    while True:
        # Low counts make ties at the end of the vocabulary; mixed ones make unequal corpora.
        tops = [2, 3] if mode == "edge" else [3, 9]
        fewest = 0 if mode == "edge" else 2
        authors = _some(rng, AUTHORS, 2, 2 if small else rng.choice([2, 3, 6]))
        case = {
            "doc_counts": counts(1, 4) | ({"navy": 2} if rng.random() < 0.3 else {}),
            "author_counts": {author: counts(fewest, rng.choice(tops)) for author in authors},
            "size": int(rng.integers(2, len(words) + 4)),
            "alpha": _shuffled(rng, [1, 1, 0.5, 2] if small else [1, 0.001, 0.1, 0.5, 2, 7.5])[0],
        }
        if 0.05 < _lead(**case) < 1.5:
            return case


# Real word counts. Few cases use them, so that slow but right methods stay within the limit.


def _by(book, author):
    return [essay["counts"] for essay in book["essays"] if essay["author"] == author]


def _corpus(rng, book, author, fewest, most):
    return dict(_shuffled(rng, pooled(_some(rng, _by(book, author), fewest, most)).items()))


def essay(rng, book):
    return _corpus(rng, book, "disputed", 1, 1)


def essay_words(rng, book):
    return list(essay(rng, book))


def longest_essay_tokens(rng, book):
    longest = max((Counter(essay["counts"]) for essay in book["essays"]), key=Counter.total)
    return _shuffled(rng, longest.elements())


def madison(book):
    return pooled(_by(book, "Madison"))


def fitted_model(rng, book, vocabulary):
    counts = _corpus(rng, book, "Hamilton", 2, 4)
    return federalist.word_probabilities(counts, _shuffled(rng, vocabulary), 1)


def both_candidates(book):
    return {author: pooled(_by(book, author)) for author in ("Hamilton", "Madison")}


def three_authors(rng, book):
    authors = _shuffled(rng, AUTHORS[:3])
    return {author: _corpus(rng, book, author, n, n) for author, n in zip(authors, (2, 1, 3))}


def telling_essay(rng, book, author_counts, size, alpha):
    """An essay on which shortcuts show: long, and decided otherwise on another vocabulary."""
    total = pooled(author_counts.values())
    used, other = (federalist.top_words(total, n) for n in (size, 200 if size != 200 else 100))

    def merit(doc_counts):
        found, rival = (scores(doc_counts, author_counts, words, alpha) for words in (used, other))
        best, second, _ = sorted(found, key=found.get, reverse=True)
        return (
            found[best] - found[second] > 0.05,
            # When all scores underflow the first author wins, and must not be right by luck.
            best != next(iter(author_counts)),
            best != max(rival, key=rival.get),
            sum(doc_counts.values()),
        )

    return max((essay["counts"] for essay in _some(rng, book["essays"], 10, 10)), key=merit)


def swapping_the_authors(log_odds, doc_counts, probs_a, probs_b, prior_a):
    """changes sign when the authors change places"""
    forward = log_odds(doc_counts, probs_a, probs_b, prior_a)
    backward = log_odds(doc_counts, probs_b, probs_a, 1 - prior_a)
    assert math.isclose(forward, -backward, rel_tol=2e-9, abs_tol=2e-6), (
        f"got {forward} for a over b, and {backward} for b over a"
    )
