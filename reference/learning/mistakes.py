"""Wrong solutions, each with the hint that a submission like it gets."""

import math
from collections import Counter

import learning as right
import numpy as np

from autograder import mistake

NO_PRIOR = "You treat spam and ham as equally common. Where does `prior` come in?"
OVERFLOW = (
    "math.exp overflows when its argument passes 709. For a very negative z, "
    "can you write the sigmoid so that it never computes exp(-z)?"
)
UNDERFLOW = (
    "Both classes' probabilities underflow to 0 for a long or unlikely message. "
    "Keep their logs, and subtract before you leave logs."
)
NO_END = "That is for texts that start this way. What must the model do after the last character?"
NO_INTERCEPT = "Your scores leave out the intercept, weights[0]."
MEAN = "You take the mean over the rows. This exercise asks for the sum."
UNSHIFTED = (
    "exp overflows for large scores, and gives 0 for very negative ones. "
    "What can you subtract from all the scores without changing the answer?"
)


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def plain_sigmoid(z):
    return 1 / (1 + math.exp(-z))


def log_odds(p):
    return math.log(p / (1 - p))


def with_ones(features):
    return np.column_stack([np.ones(len(features)), features])


# word_likelihoods


def smoothed(messages, labels, estimate):
    """`estimate` takes a word's count, its class's Counter and the size of the vocabulary."""
    classes = [Counter(), Counter()]
    for message, label in zip(messages, labels):
        classes[label].update(message)
    words = classes[0] + classes[1]
    return {word: [estimate(each[word], each, len(words)) for each in classes] for word in words}


@mistake(
    "word_likelihoods",
    hint="You count a word once in each message. In a bag of words, every occurrence counts.",
    credit=0.25,
)
def repeats_not_counted(messages, labels, alpha):
    return right.word_likelihoods([set(message) for message in messages], labels, alpha)


@mistake(
    "word_likelihoods",
    hint="You take V from each class's own words. Both classes share one vocabulary.",
    credit=0.25,
)
def vocabulary_of_one_class(messages, labels, alpha):
    return smoothed(
        messages, labels, lambda c, own, _: (c + alpha) / (own.total() + alpha * len(own))
    )


@mistake(
    "word_likelihoods",
    hint="Your divisor gains V. If every word's count gains alpha, what does their total gain?",
    credit=0.5,
)
def divisor_ignores_alpha(messages, labels, alpha):
    return smoothed(messages, labels, lambda c, own, size: (c + alpha) / (own.total() + size))


@mistake(
    "word_likelihoods",
    hint="Your divisor gains 2 alpha, as for a coin. How many outcomes has the draw of a word?",
    credit=0.25,
)
def smoothed_like_a_coin(messages, labels, alpha):
    return smoothed(messages, labels, lambda c, own, _: (c + alpha) / (own.total() + 2 * alpha))


@mistake("word_likelihoods", hint="Each pair is the wrong way round: ham comes first.", credit=0.5)
def spam_first(messages, labels, alpha):
    return right.word_likelihoods(messages, [1 - label for label in labels], alpha)


# bag_spam_probability


def known_pairs(message, likelihoods):
    return [likelihoods[word] for word in message if word in likelihoods]


@mistake("bag_spam_probability", hint=NO_PRIOR, credit=0.25)
def bag_without_prior(message, likelihoods, prior):
    return right.bag_spam_probability(message, likelihoods, 0.5)


@mistake(
    "bag_spam_probability",
    hint="You use each distinct word once. A word that occurs twice is evidence twice.",
    credit=0.25,
)
def distinct_words_only(message, likelihoods, prior):
    return right.bag_spam_probability(list(dict.fromkeys(message)), likelihoods, prior)


@mistake("bag_spam_probability", hint=UNDERFLOW, credit=0.5)
def bag_products_underflow(message, likelihoods, prior):
    ham, spam = 1 - prior, prior
    for in_ham, in_spam in known_pairs(message, likelihoods):
        ham, spam = ham * in_ham, spam * in_spam
    return spam / (ham + spam)


@mistake("bag_spam_probability", hint=OVERFLOW, credit=0.5)
def bag_sigmoid_overflows(message, likelihoods, prior):
    ratios = [math.log(spam / ham) for ham, spam in known_pairs(message, likelihoods)]
    return plain_sigmoid(log_odds(prior) + sum(ratios))


@mistake(
    "bag_spam_probability",
    hint="A word that is not in the table raises a KeyError. Skip such words.",
    credit=0.25,
)
def unknown_word_raises(message, likelihoods, prior):
    return right.bag_spam_probability(message, {word: likelihoods[word] for word in message}, prior)


@mistake(
    "bag_spam_probability",
    hint="Once a running result rounds to certainty, no later word can move it. Add logs.",
    credit=0.5,
)
def bag_running_probability_sticks(message, likelihoods, prior):
    for ham, spam in (likelihoods[word] for word in message if word in likelihoods):
        prior = prior * spam / (prior * spam + (1 - prior) * ham)
    return prior


# text_log_probability


def steps(text, next_token, end=right.END):
    return [next_token(text[:place]).get(token, 0) for place, token in enumerate(text + end)]


def log_product(probs):
    return sum(math.log(p) if p else -math.inf for p in probs)


@mistake("text_log_probability", hint=NO_END, credit=0.25)
def end_left_out(text, next_token):
    return log_product(steps(text, next_token, end=""))


@mistake(
    "text_log_probability",
    hint="You show the model only the last character. It may depend on all of the text so far.",
    credit=0.25,
)
def last_character_only(text, next_token):
    return right.text_log_probability(text, lambda prefix: next_token(prefix[-1:]))


@mistake(
    "text_log_probability",
    hint="Your prefix already holds the token that you ask about. What is the first prefix?",
)
def prefix_one_too_long(text, next_token):
    return right.text_log_probability(text, lambda prefix: next_token(text[: len(prefix) + 1]))


@mistake(
    "text_log_probability",
    hint="The product underflows to 0 before you take its log. Add the logs of the factors.",
    credit=0.5,
)
def log_taken_last(text, next_token):
    return log_product([math.prod(steps(text, next_token))])


@mistake(
    "text_log_probability",
    hint="You skip a token that the model leaves out. Its probability is 0: what is the text's?",
    credit=0.5,
)
def missing_token_skipped(text, next_token):
    return log_product(next_token(text[:i]).get(token, 1) for i, token in enumerate(text + "$"))


@mistake(
    "text_log_probability",
    hint="A token that the model leaves out raises a KeyError. Its probability is 0.",
    credit=0.5,
)
def missing_token_raises(text, next_token):
    total = 0
    for place, token in enumerate(text + right.END):
        if not (p := next_token(text[:place])[token]):
            return -math.inf
        total += math.log(p)
    return total


@mistake(
    "text_log_probability",
    hint="An impossible text raises an error, as math.log(0) does. What should you return for it?",
    credit=0.5,
)
def log_of_zero(text, next_token):
    return sum(map(math.log, steps(text, next_token)))


# text_spam_probability


@mistake("text_spam_probability", hint=NO_PRIOR, credit=0.25)
def text_without_prior(text, ham_model, spam_model, prior):
    return right.text_spam_probability(text, ham_model, spam_model, 0.5)


@mistake("text_spam_probability", hint=NO_END, credit=0.5)
def compared_without_end(text, ham_model, spam_model, prior):
    return sigmoid(log_odds(prior) + end_left_out(text, spam_model) - end_left_out(text, ham_model))


@mistake("text_spam_probability", hint=UNDERFLOW, credit=0.5)
def text_products_underflow(text, ham_model, spam_model, prior):
    spam = prior * math.prod(steps(text, spam_model))
    return spam / (spam + (1 - prior) * math.prod(steps(text, ham_model)))


@mistake("text_spam_probability", hint=OVERFLOW, credit=0.5)
def text_sigmoid_overflows(text, ham_model, spam_model, prior):
    ham, spam = (right.text_log_probability(text, model) for model in (ham_model, spam_model))
    return plain_sigmoid(log_odds(prior) + spam - ham)


# softmax


def shifted_softmax(scores, shift, exp=math.exp):
    shares = [exp(score - shift) for score in scores]
    return [share / sum(shares) for share in shares]


@mistake("softmax", hint=UNSHIFTED, credit=0.5)
def scores_not_shifted(scores):
    return shifted_softmax(scores, 0)


@mistake("softmax", hint=UNSHIFTED, credit=0.5)
def scores_not_shifted_in_numpy(scores):
    return shifted_softmax(scores, 0, np.exp)


@mistake(
    "softmax",
    hint="exp still overflows when scores are far apart. Which shift leaves none of them positive?",
    credit=0.5,
)
def shifted_by_the_least(scores):
    return shifted_softmax(scores, min(scores))


@mistake(
    "softmax",
    hint="When all scores are very negative, every exp is 0. Does your largest start at 0?",
    credit=0.5,
)
def shift_never_negative(scores):
    weights = np.exp(np.subtract(scores, max(0, *scores)))
    return weights / weights.sum()


# log_likelihood and gradient


@mistake("log_likelihood", hint=MEAN, credit=0.5)
def mean_log_likelihood(weights, features, labels):
    return right.log_likelihood(weights, features, labels) / len(labels)


@mistake("log_likelihood", hint=NO_INTERCEPT, credit=0.25)
def likelihood_without_intercept(weights, features, labels):
    return right.log_likelihood([0, *weights[1:]], features, labels)


@mistake("log_likelihood", hint="Rows with label 0 add nothing to your sum. What is P(label is 0)?")
def zeros_add_nothing(weights, features, labels):
    return -np.logaddexp(0, -with_ones(features) @ weights) @ labels


@mistake(
    "log_likelihood",
    hint="You raise an error for scores far from 0, where a sigmoid overflows or rounds to 0 or 1. "
    "Can you simplify log(1 / (1 + exp(-z))) on paper first, for each sign of z?",
    credit=0.5,
)
def log_of_a_rounded_sigmoid(weights, features, labels):
    probs = map(plain_sigmoid, (with_ones(features) @ weights).tolist())
    return sum(math.log(p if label else 1 - p) for p, label in zip(probs, labels))


@mistake(
    "log_likelihood",
    hint="Far from 0 the sigmoid rounds to 0 or 1, and its log is lost. "
    "Can you get the log from the score without computing the probability?",
    credit=0.5,
)
def cross_entropy_of_a_rounded_sigmoid(weights, features, labels):
    probs, labels = 1 / (1 + np.exp(-with_ones(features) @ weights)), np.array(labels)
    return np.sum(labels * np.log(probs) + (1 - labels) * np.log(1 - probs))


@mistake("gradient", hint=MEAN, credit=0.5)
def mean_gradient(weights, features, labels):
    return np.divide(right.gradient(weights, features, labels), len(labels))


@mistake(
    "gradient",
    hint="This points downhill: it is the gradient of the negative log likelihood.",
    credit=0.5,
)
def prediction_minus_label(weights, features, labels):
    return np.negative(right.gradient(weights, features, labels))


@mistake(
    "gradient",
    hint="One derivative is missing. How does the score change with the intercept?",
    credit=0.25,
)
def no_derivative_for_the_intercept(weights, features, labels):
    return right.gradient(weights, features, labels)[1:]


@mistake(
    "gradient",
    hint="You have an extra factor p(1 - p). The derivative of the log cancels it.",
    credit=0.25,
)
def slope_of_the_sigmoid_kept(weights, features, labels):
    probs = sigmoid(with_ones(features) @ weights)
    return ((labels - probs) * probs * (1 - probs)) @ with_ones(features)


@mistake("gradient", hint=OVERFLOW, credit=0.5)
def gradient_sigmoid_overflows(weights, features, labels):
    probs = [plain_sigmoid(z) for z in with_ones(features) @ weights]
    return np.subtract(labels, probs) @ with_ones(features)


# train_logistic. Only a mistake that ends in one place, whatever the path, can be recognised.


def climbed(design, labels, penalty=0):
    weights = np.zeros(design.shape[1])
    for _ in range(12):
        probs = sigmoid(design @ weights)
        curvature = design.T * (probs * (1 - probs)) @ design + penalty * np.eye(len(weights))
        weights += np.linalg.solve(curvature, (labels - probs) @ design - penalty * weights)
    return weights.tolist()


@mistake("train_logistic", hint="Your intercept stays at 0. It must be learnt too.", credit=0.25)
def intercept_not_learnt(features, labels):
    return [0, *climbed(np.array(features), labels)]


@mistake("train_logistic", hint="Your intercept comes last. It belongs first.", credit=0.5)
def intercept_last(features, labels):
    return np.roll(right.train_logistic(features, labels), -1)


@mistake(
    "train_logistic",
    hint="Your weights are pulled towards 0, as by a penalty. Maximise the log likelihood alone.",
    credit=0.5,
)
def weights_penalised(features, labels):
    return climbed(with_ones(features), labels, penalty=1)


@mistake(
    "train_logistic",
    hint="You return weights of about 0. Is your step tiny, or does the update go somewhere else?",
)
def weights_never_move(features, labels):
    return [0] * (len(features[0]) + 1)


# train_test_accuracy


@mistake(
    "train_test_accuracy",
    hint="You fit to all the rows, so the model has already seen the test set.",
    credit=0.25,
)
def test_set_leaks(fit, features, labels, train_size):
    return right.train_test_accuracy(lambda *_: fit(features, labels), features, labels, train_size)


@mistake(
    "train_test_accuracy",
    hint="You fit a second model to the test set. Both accuracies belong to the first.",
    credit=0.25,
)
def fitted_again(fit, features, labels, train_size):
    swapped = [each[train_size:] + each[:train_size] for each in (features, labels)]
    return [
        right.train_test_accuracy(fit, features, labels, train_size)[0],
        right.train_test_accuracy(fit, *swapped, len(labels) - train_size)[0],
    ]


@mistake(
    "train_test_accuracy",
    hint="At exactly 0.5 you guess 0, as `>` and round() do. This exercise guesses 1.",
    credit=0.5,
)
def half_guessed_as_zero(fit, features, labels, train_size):
    predict = fit(features[:train_size], labels[:train_size])
    return right.train_test_accuracy(
        lambda *_: lambda row: predict(row) > 0.5, features, labels, train_size
    )


# calibration_table


def table_of(probs, labels, places):
    pairs, places = np.column_stack([probs, labels]), np.array(places)
    return [[sum(places == k), *pairs[places == k].mean(axis=0)] for k in np.unique(places)]


@mistake(
    "calibration_table",
    hint="You lose the predictions of exactly 1. They belong in the last bin.",
    credit=0.5,
)
def certainty_dropped(probs, labels, edges):
    kept = [label for p, label in zip(probs, labels) if p < 1]
    return right.calibration_table([p for p in probs if p < 1], kept, edges)


@mistake(
    "calibration_table",
    hint="Predictions of exactly 1 get a bin of their own. They belong in the last bin.",
    credit=0.5,
)
def certainty_in_an_extra_bin(probs, labels, edges):
    return table_of(probs, labels, np.digitize(probs, edges))


@mistake(
    "calibration_table",
    hint="You put a prediction that lies on an edge in the bin below. It belongs in the one above.",
    credit=0.5,
)
def upper_edges_included(probs, labels, edges):
    return table_of(probs, labels, np.searchsorted(edges[1:], probs))


@mistake(
    "calibration_table",
    hint="Your last column is the share of right guesses. It should be the share of 1s.",
    credit=0.25,
)
def accuracy_in_each_bin(probs, labels, edges):
    return right.calibration_table(probs, [(p >= 0.5) == y for p, y in zip(probs, labels)], edges)


# forward_pass


def network(inputs, hidden_weights, output_weights, activation):
    return np.dot(output_weights, [1, *activation(np.dot(hidden_weights, [1, *inputs]))])


def relu(scores):
    return np.maximum(scores, 0)


@mistake(
    "forward_pass",
    hint="Your hidden units pass on negative scores. Without the ReLU, two layers act as one.",
    credit=0.25,
)
def no_activation(*arguments):
    return right.softmax(network(*arguments, np.array))


@mistake("forward_pass", hint="Your hidden units use the sigmoid, not the ReLU.", credit=0.5)
def sigmoid_units(*arguments):
    return right.softmax(network(*arguments, sigmoid))


@mistake(
    "forward_pass",
    hint="You apply the ReLU to the output scores too. They go into softmax as they are.",
    credit=0.5,
)
def outputs_rectified(*arguments):
    return right.softmax(relu(network(*arguments, relu)))


@mistake("forward_pass", hint="These are the output scores. One step remains.", credit=0.25)
def scores_returned(*arguments):
    return network(*arguments, relu)


@mistake("forward_pass", hint=UNSHIFTED, credit=0.5)
def outputs_not_shifted(*arguments):
    return scores_not_shifted(network(*arguments, relu).tolist())
