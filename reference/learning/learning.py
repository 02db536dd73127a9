"""Learning from examples: the reference solution."""

import bisect
import math
from collections import Counter

import numpy as np

END = "$"


def _score(weights, row):
    return weights[0] + sum(weight * value for weight, value in zip(weights[1:], row))


def _log_sigmoid(z):
    return min(z, 0) - math.log1p(math.exp(-abs(z)))


def _sigmoid(z):
    return math.exp(_log_sigmoid(z))


def _posterior(log_ratio, prior):
    return _sigmoid(log_ratio + math.log(prior / (1 - prior)))


def word_likelihoods(messages, labels, alpha):
    classes = [Counter(), Counter()]
    for message, label in zip(messages, labels):
        classes[label].update(message)
    vocabulary = Counter(word for message in messages for word in message)
    totals = [counts.total() + alpha * len(vocabulary) for counts in classes]
    return {
        word: [(counts[word] + alpha) / total for counts, total in zip(classes, totals)]
        for word in vocabulary
    }


def bag_spam_probability(message, likelihoods, prior):
    pairs = [likelihoods[word] for word in message if word in likelihoods]
    return _posterior(sum(math.log(spam / ham) for ham, spam in pairs), prior)


def text_log_probability(text, next_token):
    steps = [next_token(text[:place]).get(token, 0) for place, token in enumerate(text + END)]
    return sum(map(math.log, steps)) if all(steps) else -math.inf


def text_spam_probability(text, ham_model, spam_model, prior):
    ham, spam = text_log_probability(text, ham_model), text_log_probability(text, spam_model)
    return _posterior(spam - ham, prior)


def softmax(scores):
    shares = [math.exp(score - max(scores)) for score in scores]
    return [share / sum(shares) for share in shares]


def log_likelihood(weights, features, labels):
    scores = [_score(weights, row) for row in features]
    return sum(_log_sigmoid(z if label else -z) for z, label in zip(scores, labels))


def gradient(weights, features, labels):
    errors = [label - _sigmoid(_score(weights, row)) for row, label in zip(features, labels)]
    return [sum(errors)] + [float(np.dot(errors, column)) for column in zip(*features)]


def train_logistic(features, labels):
    """Newton's method: the checks need the maximum to many more digits than students do."""
    design = np.array([[1, *row] for row in features])
    weights = np.zeros(design.shape[1])
    for _ in range(12):
        probs = np.array([_sigmoid(z) for z in design @ weights])
        curvature = design.T * (probs * (1 - probs)) @ design
        weights += np.linalg.solve(curvature, (labels - probs) @ design)
    return weights.tolist()


def train_test_accuracy(fit, features, labels, train_size):
    predict = fit(features[:train_size], labels[:train_size])
    hits = [(predict(row) >= 0.5) == label for row, label in zip(features, labels)]
    return [sum(part) / len(part) for part in (hits[:train_size], hits[train_size:])]


def calibration_table(probs, labels, edges):
    bins = {}
    for p, label in sorted(zip(probs, labels)):
        bins.setdefault(bisect.bisect_right(edges[:-1], p), []).append((p, label))
    return [[len(pairs), *np.mean(pairs, axis=0).tolist()] for pairs in bins.values()]


def forward_pass(inputs, hidden_weights, output_weights):
    hidden = [max(0, _score(weights, inputs)) for weights in hidden_weights]
    return softmax([_score(weights, hidden) for weights in output_weights])


two_prizes = 8 / 9
shifted_scores = "c"
network_size = 43

spam_from_text = 2 / 11
two_more_links = 9 / 13
perfect_on_training = ["b", "d"]
