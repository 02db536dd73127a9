"""Other right solutions. Each must earn full marks, which keeps the tolerances honest."""

import heapq
import math
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

import numpy as np

from autograder import alternative


@alternative("tokenize")
def runs_of_letters(text):
    return ["".join(run).lower() for letters, run in groupby(text, str.isalpha) if letters]


@alternative("word_counts")
def numpy_unique(tokens):
    return dict(zip(*np.unique(tokens, return_counts=True)))


@alternative("top_words")
def from_a_heap(counts, size):
    return tuple(word for _, word in heapq.nsmallest(size, ((-c, w) for w, c in counts.items())))


@alternative("word_probabilities")
def exact_fractions(counts, vocabulary, alpha):
    total = sum(c for word, c in counts.items() if word in vocabulary)
    total += Fraction(alpha) * len(vocabulary)
    return {word: (counts.get(word, 0) + Fraction(alpha)) / total for word in vocabulary}


def _decimal_product(doc_counts, word_probs):
    factors = (Decimal(p) ** doc_counts[w] for w, p in word_probs.items() if doc_counts.get(w))
    return math.prod(factors, start=Decimal(1))


@alternative("log_score")
def log_of_a_decimal_product(doc_counts, word_probs):
    return _decimal_product(doc_counts, word_probs).ln()


@alternative("log_score")
def scipy_xlogy(doc_counts, word_probs):
    from scipy.special import xlogy

    return xlogy([doc_counts.get(word, 0) for word in word_probs], list(word_probs.values())).sum()


@alternative("log_odds")
def word_by_word(doc_counts, probs_a, probs_b, prior_a):
    terms = [doc_counts.get(word, 0) * math.log(p / probs_b[word]) for word, p in probs_a.items()]
    return math.fsum(terms) + math.log(prior_a) - math.log1p(-prior_a)


@alternative("posterior")
def log_sum_exp(log_scores, priors):
    joint = np.array([log_scores[author] + math.log(priors[author]) for author in priors])
    return dict(zip(priors, np.exp(joint - np.logaddexp.reduce(joint))))


@alternative("posterior")
def bayes_rule_in_decimals(log_scores, priors):
    joint = {a: Decimal(score).exp() * Decimal(priors[a]) for a, score in log_scores.items()}
    return {author: weight / sum(joint.values()) for author, weight in joint.items()}


@alternative("attribute")
def with_matrices(doc_counts, author_counts, size, alpha):
    words = sorted(set().union(*author_counts.values()))
    table = np.array([[counts.get(w, 0) for w in words] for counts in author_counts.values()])
    top = np.argsort(-table.sum(axis=0), kind="stable")[:size]
    smoothed = table[:, top] + alpha
    log_probs = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
    return list(author_counts)[np.argmax(log_probs @ [doc_counts.get(words[i], 0) for i in top])]
