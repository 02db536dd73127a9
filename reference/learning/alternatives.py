"""Other right solutions. `autograder verify` demands full marks for each."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np

from autograder import alternative


def with_ones(features):
    return np.column_stack([np.ones(len(features)), features])


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


@alternative("word_likelihoods")
def normalised_table(messages, labels, alpha):
    words = sorted({word for message in messages for word in message})
    counts = [[message.count(word) for message in messages] for word in words]
    table = counts @ np.eye(2)[labels] + alpha
    return dict(zip(words, table / table.sum(axis=0)))


@alternative("bag_spam_probability")
def products_in_decimals(message, likelihoods, prior):
    ham, spam = 1 - Decimal(prior), Decimal(prior)
    for word in filter(likelihoods.__contains__, message):
        ham *= Decimal(likelihoods[word][0])
        spam *= Decimal(likelihoods[word][1])
    return spam / (ham + spam)


@alternative("bag_spam_probability")
def two_log_scores(message, likelihoods, prior):
    scores = np.log([1 - prior, prior])
    for word in message:
        scores += np.log(likelihoods.get(word, 1))
    return np.exp(scores[1] - np.logaddexp(*scores))


def exact_probability(text, next_token):
    steps = (next_token(text[:i]).get(token, 0) for i, token in enumerate(text + "$"))
    return math.prod(map(Decimal, steps))


@alternative("text_log_probability")
def log_of_a_decimal(text, next_token):
    return float(exact_probability(text, next_token).ln())


@alternative("text_spam_probability")
def bayes_in_decimals(text, ham_model, spam_model, prior):
    spam = Decimal(prior) * exact_probability(text, spam_model)
    return spam / (spam + (1 - Decimal(prior)) * exact_probability(text, ham_model))


@alternative("softmax")
def minus_the_log_of_the_sum(scores):
    return np.exp(scores - np.logaddexp.reduce(scores))


@alternative("log_likelihood")
def label_times_score(weights, features, labels):
    scores = with_ones(features) @ weights
    return np.sum(labels * scores - np.logaddexp(0, scores))


@alternative("gradient")
def by_matrices(weights, features, labels):
    design = with_ones(features)
    return (labels - sigmoid(design @ weights)) @ design


@alternative("train_logistic")
def recipe_of_the_readme(features, labels):
    design = with_ones(features)
    weights = np.zeros(design.shape[1])
    for _ in range(2000):
        weights += 0.2 * (labels - sigmoid(design @ weights)) @ design / len(labels)
    return weights


@alternative("train_logistic")
def one_weight_at_a_time_from_elsewhere(features, labels):
    """Stops early, so its weights differ visibly from the best."""
    design = with_ones(features)
    weights = np.ones(design.shape[1])
    while np.abs(by_matrices(weights, features, labels)).max() > 0.001 * len(labels):
        for place, column in enumerate(design.T):
            weights[place] += 4 * (labels - sigmoid(design @ weights)) @ column / (column @ column)
    return weights


@alternative("train_test_accuracy")
def one_minus_the_error_rate(fit, features, labels, train_size):
    predict = fit(np.array(features[:train_size]), np.array(labels[:train_size]))
    errors = np.array([predict(row) < 0.5 for row in features]) == labels
    return tuple(1 - part.mean() for part in np.split(errors, [train_size]))


@alternative("calibration_table")
def by_histograms(probs, labels, edges):
    counts = np.histogram(probs, edges)[0]
    sums = [np.histogram(probs, edges, weights=each)[0] for each in (probs, labels)]
    return [
        (n, total / n, Fraction(int(ones), int(n))) for n, total, ones in zip(counts, *sums) if n
    ]


@alternative("forward_pass")
def layers_as_matrices(inputs, hidden_weights, output_weights):
    hidden = np.dot(hidden_weights, [1, *inputs]).clip(min=0)
    return minus_the_log_of_the_sum(np.dot(output_weights, [1, *hidden]))
