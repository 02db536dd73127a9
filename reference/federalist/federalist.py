"""Who wrote the Federalist Papers? The reference solution."""

import math
import re
from collections import Counter


def tokenize(text):
    """Lower-case the ASCII text and return its maximal runs of the letters a to z, in order."""
    return re.findall("[a-z]+", text.lower())


def word_counts(tokens):
    """Return a dict from each word in `tokens` to the number of times it occurs."""
    return dict(Counter(tokens))


def top_words(counts, size):
    """Return the `size` most frequent words, most frequent first, ties in alphabetical order."""
    return sorted(counts, key=lambda word: (-counts[word], word))[:size]


def word_probabilities(counts, vocabulary, alpha):
    """Return a dict from each vocabulary word to its probability, smoothed by `alpha`."""
    smoothed = {word: counts.get(word, 0) + alpha for word in vocabulary}
    total = sum(smoothed.values())
    return {word: count / total for word, count in smoothed.items()}


def log_score(doc_counts, word_probs):
    """Return the natural log of the probability of the document's words that the model knows."""
    score = 0.0
    for word, count in doc_counts.items():
        if count > 0 and word in word_probs:
            if word_probs[word] == 0:
                return -math.inf
            score += count * math.log(word_probs[word])
    return score


def log_odds(doc_counts, probs_a, probs_b, prior_a):
    """Return the natural log of the posterior odds of author a over author b."""
    evidence = log_score(doc_counts, probs_a) - log_score(doc_counts, probs_b)
    return evidence + math.log(prior_a / (1 - prior_a))


def posterior(log_scores, priors):
    """Return a dict from each author to their posterior probability."""
    best = max(log_scores.values())
    weights = {author: priors[author] * math.exp(log_scores[author] - best) for author in priors}
    total = sum(weights.values())
    return {author: weight / total for author, weight in weights.items()}


def attribute(doc_counts, author_counts, size, alpha):
    """Return the likeliest author, with equal priors, on the pooled authors' `size` top words."""
    pooled = Counter()
    for counts in author_counts.values():
        pooled.update(counts)
    vocabulary = top_words(pooled, size)
    scores = {
        author: log_score(doc_counts, word_probabilities(counts, vocabulary, alpha))
        for author, counts in author_counts.items()
    }
    return max(scores, key=scores.get)


plain_product = "b"
no_coefficient = "c"
chance_of_madison = 1 / (1 + math.exp(-2))
madison_with_all_words = 2
why_the_change = "c"
