"""A model-written sample submission: some of it is right, and some has typical mistakes."""

import math

END = "$"


def sigmoid(z):
    return 1 / (1 + math.exp(-z))


def word_likelihoods(messages, labels, alpha):
    bags = [[], []]
    for message, label in zip(messages, labels):
        bags[label] += message
    words = set(bags[0] + bags[1])
    return {
        word: [(bag.count(word) + alpha) / (len(bag) + alpha * len(words)) for bag in bags]
        for word in words
    }


def bag_spam_probability(message, likelihoods, prior):
    ham, spam = 1 - prior, prior
    for word in message:
        if word in likelihoods:
            ham *= likelihoods[word][0]
            spam *= likelihoods[word][1]
    return spam / (ham + spam)


def text_log_probability(text, next_token):
    total = 0
    for i in range(len(text)):
        p = next_token(text[:i]).get(text[i], 0)
        if p == 0:
            return -math.inf
        total += math.log(p)
    return total


def text_spam_probability(text, ham_model, spam_model, prior):
    raise NotImplementedError


def softmax(scores):
    top = max(scores)
    total = sum(math.exp(score - top) for score in scores)
    return [math.exp(score - top) / total for score in scores]


def log_likelihood(weights, features, labels):
    total = 0
    for row, label in zip(features, labels):
        p = sigmoid(sum(w * x for w, x in zip(weights, [1, *row])))
        total += math.log(p) if label == 1 else math.log(1 - p)
    return total


def gradient(weights, features, labels):
    result = [0] * len(weights)
    for row, label in zip(features, labels):
        p = sigmoid(sum(w * x for w, x in zip(weights, [1, *row])))
        for j, x in enumerate([1, *row]):
            result[j] += (label - p) * x
    return result


def train_logistic(features, labels):
    weights = [0] * (len(features[0]) + 1)
    for _ in range(600):
        slopes = gradient(weights, features, labels)
        weights = [w + slope / len(labels) for w, slope in zip(weights, slopes)]
    return weights


def train_test_accuracy(fit, features, labels, train_size):
    predict = fit(features, labels)
    right = [int(predict(row) >= 0.5) == label for row, label in zip(features, labels)]
    test_size = len(labels) - train_size
    return [sum(right[:train_size]) / train_size, sum(right[train_size:]) / test_size]


def calibration_table(probs, labels, edges):
    table = []
    for k in range(len(edges) - 1):
        inside = [i for i, p in enumerate(probs) if edges[k] <= p < edges[k + 1]]
        if inside:
            n = len(inside)
            table.append([n, sum(probs[i] for i in inside) / n, sum(labels[i] for i in inside) / n])
    return table


def forward_pass(inputs, hidden_weights, output_weights):
    def layer(rows, values):
        return [row[0] + sum(w * x for w, x in zip(row[1:], values)) for row in rows]

    return softmax(layer(output_weights, [max(z, 0) for z in layer(hidden_weights, inputs)]))


two_prizes = 2 / 3
shifted_scores = "c"
network_size = None

spam_from_text = 8 / 17
two_more_links = 0.692
perfect_on_training = ["b"]
