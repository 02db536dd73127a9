"""Who wrote the Federalist Papers? README.md has the problem text."""


def tokenize(text):
    """Lower-case the ASCII text and return its maximal runs of the letters a to z, in order."""
    raise NotImplementedError


def word_counts(tokens):
    """Return a dict from each word in `tokens` to the number of times it occurs."""
    raise NotImplementedError


def top_words(counts, size):
    """Return the `size` most frequent words, most frequent first, ties in alphabetical order."""
    raise NotImplementedError


def word_probabilities(counts, vocabulary, alpha):
    """Return a dict from each vocabulary word to its probability, smoothed by `alpha`."""
    raise NotImplementedError


def log_score(doc_counts, word_probs):
    """Return the natural log of the probability of the document's words that the model knows."""
    raise NotImplementedError


def log_odds(doc_counts, probs_a, probs_b, prior_a):
    """Return the natural log of the posterior odds of author a over author b."""
    raise NotImplementedError


def posterior(log_scores, priors):
    """Return a dict from each author to their posterior probability."""
    raise NotImplementedError


def attribute(doc_counts, author_counts, size, alpha):
    """Return the likeliest author, with equal priors, on the pooled authors' `size` top words."""
    raise NotImplementedError


# Practice questions
plain_product = None  # one letter, in quotes
no_coefficient = None  # one letter, in quotes

# Graded questions
chance_of_madison = None  # a number
madison_with_all_words = None  # a number
why_the_change = None  # one letter, in quotes
