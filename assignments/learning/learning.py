"""Learning from examples. README.md has the lesson and each function's full contract.

Label 0 is ham and label 1 is spam. A list of weights starts with the intercept.
"""

END = "$"  # the token with which a next-token model ends a text


def word_likelihoods(messages, labels, alpha):
    """Return {word: [P(word | ham), P(word | spam)]} for every word in `messages`.

    Each message is a list of words. Smooth by adding `alpha` to every count.
    """
    raise NotImplementedError


def bag_spam_probability(message, likelihoods, prior):
    """Return P(spam | message) by naive Bayes, where `prior` is P(spam).

    Skip words that are not in `likelihoods`. A message may have 2,000 words.
    """
    raise NotImplementedError


def text_log_probability(text, next_token):
    """Return the natural log of the probability that the model writes `text` and then END.

    next_token(prefix) takes a string and returns a dict from token to probability.
    Return -inf if the text is impossible.
    """
    raise NotImplementedError


def text_spam_probability(text, ham_model, spam_model, prior):
    """Return P(spam | text), from a next-token model of each class and the prior P(spam).

    One of the models may find the text impossible, but not both.
    """
    raise NotImplementedError


def softmax(scores):
    """Return probabilities in proportion to exp(score). Scores are between -1000 and 1000."""
    raise NotImplementedError


def log_likelihood(weights, features, labels):
    """Return the sum over rows of log P(label | row) under logistic regression.

    A row's score may be beyond 1000 in either direction.
    """
    raise NotImplementedError


def gradient(weights, features, labels):
    """Return the derivative of log_likelihood with respect to each weight, intercept first."""
    raise NotImplementedError


def train_logistic(features, labels):
    """Return weights whose log likelihood is within 0.001 per row of the largest possible."""
    raise NotImplementedError


def train_test_accuracy(fit, features, labels, train_size):
    """Fit to the first `train_size` rows. Return [accuracy on those, accuracy on the rest].

    fit(features, labels) returns a function from one row to P(label is 1).
    Guess 1 when that is at least 0.5.
    """
    raise NotImplementedError


def calibration_table(probs, labels, edges):
    """Return [count, mean probability, share of 1s] for each bin that is not empty, lowest first.

    A bin includes its lower edge. Only the last includes its upper edge.
    """
    raise NotImplementedError


def forward_pass(inputs, hidden_weights, output_weights):
    """Return the class probabilities from one hidden layer of ReLU units and a softmax.

    Each row of weights belongs to one unit, and starts with its intercept.
    """
    raise NotImplementedError


# The questions are in README.md. Replace each None with a number, a fraction such as 5 / 36,
# a letter such as "a", or a list of letters.

# Practice
two_prizes = None
shifted_scores = None
network_size = None

# Graded
spam_from_text = None
two_more_links = None
perfect_on_training = None
