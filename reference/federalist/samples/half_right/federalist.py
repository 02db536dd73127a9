"""A model-written sample submission, with mistakes on purpose. It is no student's work."""

import math
import re
from collections import Counter


def tokenize(text):
    return re.findall("[a-z]+", text.lower())


def word_counts(tokens):
    return Counter(tokens)


def top_words(counts, size):
    return [word for word, _ in Counter(counts).most_common(size)]


def word_probabilities(counts, vocabulary, alpha):
    total = sum(counts.values()) + alpha * len(vocabulary)
    return {word: (counts.get(word, 0) + alpha) / total for word in vocabulary}


def log_score(doc_counts, word_probs):
    score = 0
    for word, p in word_probs.items():
        if doc_counts.get(word):
            score += doc_counts[word] * (math.log(p) if p else -math.inf)
    return score


def log_odds(doc_counts, probs_a, probs_b, prior_a):
    return log_score(doc_counts, probs_a) - log_score(doc_counts, probs_b)


def posterior(log_scores, priors):
    joint = {author: priors[author] * math.exp(log_scores[author]) for author in priors}
    return {author: joint[author] / sum(joint.values()) for author in joint}


def attribute(doc_counts, author_counts, size, alpha):
    raise NotImplementedError


plain_product = "b"
no_coefficient = "b"
chance_of_madison = 0.881
madison_with_all_words = 12
why_the_change = None
