"""Generators and properties that YAML cannot state."""

import json
import math
from collections import Counter
from functools import cache
from pathlib import Path

import federalist

ESSAYS = Path(__file__).parents[2] / "assignments" / "federalist" / "essays.json"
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


@cache
def _essays(author):
    essays = json.loads(ESSAYS.read_bytes())["essays"]
    return [essay["counts"] for essay in essays if essay["author"] == author]


def _corpus(rng, author, fewest, most):
    return dict(_shuffled(rng, pooled(_some(rng, _essays(author), fewest, most)).items()))


def essay(rng):
    return _corpus(rng, "disputed", 1, 1)


def essay_words(rng):
    return list(essay(rng))


def essay_tokens(rng):
    return _shuffled(rng, Counter(essay(rng)).elements())


def an_author(rng):
    return _corpus(rng, "Madison", 14, 14)


def essay_and_model(rng):
    case = essay_and_two_models(rng)
    return {"doc_counts": case["doc_counts"], "word_probs": case["probs_a"]}


def essay_and_two_models(rng):
    hamilton, madison = _corpus(rng, "Hamilton", 2, 4), _corpus(rng, "Madison", 2, 4)
    vocabulary = federalist.top_words(pooled([hamilton, madison]), 1500)
    return {
        "doc_counts": essay(rng),
        "probs_a": federalist.word_probabilities(hamilton, vocabulary, 1),
        "probs_b": federalist.word_probabilities(madison, _shuffled(rng, vocabulary), 1),
        "prior_a": 0.7,
    }


def real_authors(rng):
    while True:
        authors = _shuffled(rng, AUTHORS[:3])
        case = {
            "doc_counts": _corpus(rng, authors[rng.integers(3)], 1, 1),
            "author_counts": {author: _corpus(rng, author, 1, 2) for author in authors},
            "size": int(rng.choice([50, 200, 3000])),
            "alpha": 1,
        }
        # When all scores underflow, the first author wins, and must not be right by luck.
        if _lead(**case) > 1 and federalist.attribute(**case) != authors[0]:
            return case


def disputed_essay(rng):
    author_counts = {author: pooled(_essays(author)) for author in ("Hamilton", "Madison")}
    return {"doc_counts": essay(rng), "author_counts": author_counts, "size": 200, "alpha": 1}


def swapping_the_authors(log_odds, doc_counts, probs_a, probs_b, prior_a):
    """changes sign when the authors change places"""
    forward = log_odds(doc_counts, probs_a, probs_b, prior_a)
    backward = log_odds(doc_counts, probs_b, probs_a, 1 - prior_a)
    assert math.isclose(forward, -backward, rel_tol=2e-9, abs_tol=2e-6), (
        f"got {forward} for a over b, and {backward} for b over a"
    )
