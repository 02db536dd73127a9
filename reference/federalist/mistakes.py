"""Wrong solutions that students write, each with the hint that it earns."""

import math
import re
import string
from collections import Counter
from itertools import groupby

import federalist
import numpy as np
from checks import pooled, scores

from autograder import mistake

SEPARATES = "Every character other than a to z separates words"
SKIP_UNKNOWN = "A document may have words that the model does not know. Skip them."
USE_LOGS = "The product of so many probabilities underflows to 0. Add their logs instead."
DOES_NOT_OCCUR = "A word listed with the count 0 does not occur, whatever its p."
SHIFT = "exp(-13000) is 0.0, but only the differences between the scores matter."
BY_KEY = "Two dicts with the same keys may list them in different orders. Look values up by key."

# tokenize


@mistake("tokenize", hint=f"{SEPARATES}, and not only white space.")
def splits_on_spaces(text):
    return text.lower().split()


@mistake("tokenize", hint=f"Deleting punctuation glues words together. {SEPARATES}.")
def deletes_punctuation(text):
    return text.lower().translate(str.maketrans("", "", string.punctuation)).split()


@mistake("tokenize", hint=f"Deleting what is not a letter glues words together. {SEPARATES}.")
def deletes_other_characters(text):
    return re.sub(r"[^a-z\s]", "", text.lower()).split()


@mistake("tokenize", hint=f"You clean only the ends of a word. {SEPARATES}, inside one too.")
def strips_the_ends(text):
    stripped = (piece.strip(string.punctuation) for piece in text.lower().split())
    return [word for word in stripped if word]


@mistake("tokenize", hint=f"{SEPARATES}, digits and underscores too.", credit=0.5)
def word_characters(text):
    return re.findall(r"\w+", text.lower())


@mistake("tokenize", hint=f"{SEPARATES}, digits too.", credit=0.5)
def keeps_digits(text):
    return re.findall("[a-z0-9]+", text.lower())


@mistake("tokenize", hint=f"{SEPARATES}, apostrophes too.", credit=0.5)
def keeps_apostrophes(text):
    return re.findall("[a-z']+", text.lower())


@mistake("tokenize", hint=f"{SEPARATES}, control characters too.", credit=0.75)
def keeps_control_characters(text):
    return re.sub(f"[{re.escape(string.punctuation)}0-9]", " ", text.lower()).split()


@mistake("tokenize", hint="You lose letters that touch a digit or an underscore.", credit=0.5)
def word_boundaries(text):
    return re.findall(r"\b[a-z]+\b", text.lower())


@mistake("tokenize", hint='"The" and "the" should be the same word.', credit=0.5)
def keeps_capitals(text):
    return re.findall("[A-Za-z]+", text)


@mistake("tokenize", hint="Capital letters go missing. Lower-case the text first.")
def loses_capitals(text):
    return re.findall("[a-z]+", text)


@mistake("tokenize", hint="A separator at either end leaves you an empty word.", credit=0.5)
def empty_tokens(text):
    return re.split("[^a-z]+", text.lower())


@mistake("tokenize", hint="You lose the last word when nothing follows it.", credit=0.5)
def loses_the_last_word(text):
    return re.findall("[a-z]+(?=[^a-z])", text.lower())


@mistake("tokenize", hint='A single letter, such as "a", is a word too.', credit=0.5)
def drops_single_letters(text):
    return re.findall("[a-z]{2,}", text.lower())


@mistake("tokenize", hint=f"{SEPARATES}, apostrophes too.", credit=0.5)
def keeps_inner_apostrophes(text):
    return re.findall("[a-z]+(?:'[a-z]+)?", text.lower())


@mistake("tokenize", hint=f"Deleting an apostrophe glues words together. {SEPARATES}.", credit=0.5)
def deletes_apostrophes(text):
    return federalist.tokenize(text.replace("'", ""))


@mistake("tokenize", hint=f"{SEPARATES}, underscores too.", credit=0.5)
def keeps_underscores(text):
    return re.findall("[a-z_]+", text.lower())


@mistake("tokenize", hint="In ASCII, six signs lie between Z and a.", credit=0.5)
def range_from_capital_a_to_z(text):
    return re.findall("[A-z]+", text.lower())


@mistake("tokenize", hint=f"{SEPARATES}, digits and control characters too.", credit=0.5)
def splits_on_punctuation_only(text):
    return re.sub(f"[{re.escape(string.punctuation)}]", " ", text.lower()).split()


@mistake("tokenize", hint="A text with no letters has no words, not one empty word.", credit=0.5)
def one_empty_token(text):
    return federalist.tokenize(text) or [""]


# word_counts


@mistake("word_counts", hint="You count only a word's last run of repeats. It may come back later.")
def counts_runs(tokens):
    return {word: len(list(run)) for word, run in groupby(tokens)}


@mistake("word_counts", hint="Every count is 1. What should happen when a word comes again?")
def never_counts_up(tokens):
    return dict.fromkeys(tokens, 1)


@mistake("word_counts", hint="These are proportions. The exercise asks for counts.")
def proportions(tokens):
    return {word: count / len(tokens) for word, count in Counter(tokens).items()}


@mistake("word_counts", hint='You also count a word inside longer ones, such as "he" in "the".')
def counts_substrings(tokens):
    text = " ".join(tokens)
    return {word: text.count(word) for word in dict.fromkeys(tokens)}


# top_words


@mistake("top_words", hint="Your ties keep the dict's order. Make them alphabetical.", credit=0.5)
def ties_in_dict_order(counts, size):
    return [word for word, _ in Counter(counts).most_common(size)]


@mistake("top_words", hint="Reversing the whole sort also reverses the alphabet.", credit=0.5)
def ties_backwards(counts, size):
    return sorted(counts, key=lambda word: (counts[word], word), reverse=True)[:size]


@mistake("top_words", hint="Settle the ties before you cut the list, not after.", credit=0.5)
def cuts_before_settling_ties(counts, size):
    return federalist.top_words(dict(Counter(counts).most_common(size)), size)


@mistake("top_words", hint="These are the rarest words. Which way does your sort run?")
def rarest_first(counts, size):
    return sorted(counts, key=lambda word: (counts[word], word))[:size]


@mistake("top_words", hint="Return the words alone, without their counts.", credit=0.5)
def words_with_counts(counts, size):
    return [(word, counts[word]) for word in federalist.top_words(counts, size)]


@mistake("top_words", hint="There may be fewer words than `size`.", credit=0.5)
def runs_off_the_end(counts, size):
    ranked = federalist.top_words(counts, size)
    return [ranked[i] for i in range(size)]


@mistake("top_words", hint="A tie at the cut makes your list longer than `size`.", credit=0.5)
def keeps_all_ties(counts, size):
    ranked = federalist.top_words(counts, len(counts))
    return [word for word in ranked if counts[word] >= counts[ranked[:size][-1]]]


# word_probabilities


def _smoothed(counts, words, alpha, total):
    return {word: (counts.get(word, 0) + alpha) / total for word in words}


def _in_vocabulary(counts, vocabulary):
    return sum(counts.get(word, 0) for word in vocabulary)


@mistake("word_probabilities", hint="Words outside the vocabulary do not count in N.", credit=0.5)
def total_of_all_words(counts, vocabulary, alpha):
    return _smoothed(counts, vocabulary, alpha, sum(counts.values()) + alpha * len(vocabulary))


@mistake(
    "word_probabilities", hint="You add alpha to every count. By how much does the total grow?"
)
def total_not_smoothed(counts, vocabulary, alpha):
    return _smoothed(counts, vocabulary, alpha, _in_vocabulary(counts, vocabulary))


@mistake("word_probabilities", hint="Your total gains alpha once. How many counts gained it?")
def alpha_added_once(counts, vocabulary, alpha):
    return _smoothed(counts, vocabulary, alpha, _in_vocabulary(counts, vocabulary) + alpha)


@mistake("word_probabilities", hint="Your total is right only when alpha is 1.", credit=0.5)
def total_assumes_alpha_one(counts, vocabulary, alpha):
    return _smoothed(
        counts, vocabulary, alpha, _in_vocabulary(counts, vocabulary) + len(vocabulary)
    )


@mistake("word_probabilities", hint="V is the size of the vocabulary, not of `counts`.", credit=0.5)
def size_of_the_counts(counts, vocabulary, alpha):
    total = _in_vocabulary(counts, vocabulary) + alpha * len(counts)
    return _smoothed(counts, vocabulary, alpha, total)


@mistake("word_probabilities", hint="You always add 1, whatever alpha is.", credit=0.5)
def always_adds_one(counts, vocabulary, alpha):
    return federalist.word_probabilities(counts, vocabulary, 1)


@mistake("word_probabilities", hint="A word missing from `counts` has the count 0.", credit=0.5)
def unseen_word_raises(counts, vocabulary, alpha):
    return federalist.word_probabilities({w: counts[w] for w in vocabulary}, vocabulary, alpha)


@mistake("word_probabilities", hint="Words that the author never used need a probability too.")
def leaves_out_unseen_words(counts, vocabulary, alpha):
    probs = federalist.word_probabilities(counts, vocabulary, alpha)
    return {word: p for word, p in probs.items() if word in counts}


@mistake(
    "word_probabilities",
    hint="You drop the fractional part of alpha. Is it stored in an array of integers?",
    credit=0.5,
)
def alpha_truncated(counts, vocabulary, alpha):
    return federalist.word_probabilities(counts, vocabulary, int(alpha))


# log_score


def _product(doc_counts, word_probs):
    return math.prod(p ** doc_counts.get(word, 0) for word, p in word_probs.items())


def _once_each(doc_counts):
    return {word: min(count, 1) for word, count in doc_counts.items()}


@mistake("log_score", hint="A word that occurs three times is three rolls of the die.")
def each_word_once(doc_counts, word_probs):
    return federalist.log_score(_once_each(doc_counts), word_probs)


@mistake("log_score", hint=USE_LOGS, credit=0.5)
def log_of_the_product(doc_counts, word_probs):
    product = _product(doc_counts, word_probs)
    return math.log(product) if product else -math.inf


@mistake("log_score", hint="math.log(0) raises an error. What should the score be?", credit=0.5)
def log_of_zero(doc_counts, word_probs):
    return sum(c * math.log(word_probs[w]) for w, c in doc_counts.items() if c and w in word_probs)


@mistake(
    "log_score", hint="A word with p = 0 makes the document impossible. Do not skip it.", credit=0.5
)
def skips_impossible_words(doc_counts, word_probs):
    return federalist.log_score(doc_counts, {word: p for word, p in word_probs.items() if p})


@mistake("log_score", hint=DOES_NOT_OCCUR, credit=0.5)
def zero_count_is_impossible(doc_counts, word_probs):
    impossible = any(word_probs.get(word) == 0 for word in doc_counts)
    return -math.inf if impossible else federalist.log_score(doc_counts, word_probs)


@mistake("log_score", hint="A word with p = 0 matters only if the document has it.", credit=0.5)
def any_zero_is_impossible(doc_counts, word_probs):
    return -math.inf if 0 in word_probs.values() else federalist.log_score(doc_counts, word_probs)


@mistake("log_score", hint=SKIP_UNKNOWN, credit=0.5)
def unknown_word_raises(doc_counts, word_probs):
    return federalist.log_score(doc_counts, {word: word_probs[word] for word in doc_counts})


@mistake("log_score", hint=SKIP_UNKNOWN, credit=0.5)
def unknown_word_is_impossible(doc_counts, word_probs):
    return federalist.log_score(doc_counts, dict.fromkeys(doc_counts, 0) | word_probs)


@mistake("log_score", hint=f"0 * log(0) is NaN. {DOES_NOT_OCCUR}", credit=0.5)
def zero_times_log_of_zero(doc_counts, word_probs):
    return sum(c * np.log(word_probs[w]) for w, c in doc_counts.items() if w in word_probs)


@mistake("log_score", hint="Leave out the multinomial coefficient, as the text does.", credit=0.5)
def with_the_coefficient(doc_counts, word_probs):
    counts = [count for word, count in doc_counts.items() if word in word_probs]
    orderings = math.lgamma(sum(counts) + 1) - sum(math.lgamma(count + 1) for count in counts)
    return orderings + federalist.log_score(doc_counts, word_probs)


# log_odds


def _evidence(doc_counts, probs_a, probs_b):
    return federalist.log_odds(doc_counts, probs_a, probs_b, 0.5)


@mistake(
    "log_odds", hint="This is the log likelihood ratio. Where does the prior come in?", credit=0.5
)
def no_prior(doc_counts, probs_a, probs_b, prior_a):
    return _evidence(doc_counts, probs_a, probs_b)


@mistake("log_odds", hint="Author b has a prior too. Odds compare the two.", credit=0.5)
def prior_of_a_only(doc_counts, probs_a, probs_b, prior_a):
    return _evidence(doc_counts, probs_a, probs_b) + math.log(prior_a)


@mistake("log_odds", hint="A higher prior for a should raise the odds of a.", credit=0.5)
def prior_upside_down(doc_counts, probs_a, probs_b, prior_a):
    return _evidence(doc_counts, probs_a, probs_b) - math.log(prior_a / (1 - prior_a))


@mistake("log_odds", hint="The scores are logs, so the prior odds must be a log as well.")
def prior_odds_not_logged(doc_counts, probs_a, probs_b, prior_a):
    return _evidence(doc_counts, probs_a, probs_b) + prior_a / (1 - prior_a)


@mistake("log_odds", hint="Each occurrence of a word is evidence, and not only the first.")
def evidence_once_a_word(doc_counts, probs_a, probs_b, prior_a):
    return federalist.log_odds(_once_each(doc_counts), probs_a, probs_b, prior_a)


@mistake("log_odds", hint=SKIP_UNKNOWN, credit=0.5)
def odds_of_an_unknown_word(doc_counts, probs_a, probs_b, prior_a):
    return federalist.log_odds(doc_counts, {w: probs_a[w] for w in doc_counts}, probs_b, prior_a)


@mistake("log_odds", hint=BY_KEY, credit=0.5)
def models_paired_by_position(doc_counts, probs_a, probs_b, prior_a):
    return federalist.log_odds(doc_counts, probs_a, dict(zip(probs_a, probs_b.values())), prior_a)


@mistake("log_odds", hint=USE_LOGS, credit=0.5)
def ratio_of_products(doc_counts, probs_a, probs_b, prior_a):
    a, b = (np.exp(federalist.log_score(doc_counts, probs)) for probs in (probs_a, probs_b))
    return np.log(a * prior_a / (b * (1 - prior_a)))


@mistake("log_odds", hint="A product of many ratios ends as 0 or inf. Add their logs.", credit=0.5)
def product_of_ratios(doc_counts, probs_a, probs_b, prior_a):
    ratios = [np.float64(p / probs_b[w]) ** doc_counts.get(w, 0) for w, p in probs_a.items()]
    return np.log(prior_a / (1 - prior_a) * np.prod(ratios))


# posterior


def _normalised(weights):
    total = sum(weights.values())
    return {author: weight / total for author, weight in weights.items()}


def _shifted(log_scores, priors, shift):
    return {author: priors[author] * math.exp(log_scores[author] - shift) for author in priors}


@mistake("posterior", hint=SHIFT, credit=0.5)
def exp_underflows(log_scores, priors):
    return _normalised(_shifted(log_scores, priors, 0))


@mistake(
    "posterior", hint="Your shift makes exp overflow. Which score should become 0?", credit=0.5
)
def shifts_by_the_lowest(log_scores, priors):
    return _normalised(_shifted(log_scores, priors, min(log_scores.values())))


@mistake("posterior", hint="You treat the authors as equally likely beforehand.", credit=0.5)
def ignores_the_priors(log_scores, priors):
    return federalist.posterior(log_scores, dict.fromkeys(priors, 1))


@mistake("posterior", hint="The scores are logs and the priors are not. Put them on one scale.")
def adds_the_plain_prior(log_scores, priors):
    return federalist.posterior(log_scores, {author: math.exp(p) for author, p in priors.items()})


@mistake("posterior", hint="You divide logs by their sum. It is probabilities that add up to 1.")
def normalises_the_logs(log_scores, priors):
    return _normalised({author: log_scores[author] + math.log(priors[author]) for author in priors})


@mistake("posterior", hint="The ratios are right, but probabilities add up to 1.", credit=0.25)
def not_normalised(log_scores, priors):
    return _shifted(log_scores, priors, max(log_scores.values()))


@mistake("posterior", hint=BY_KEY, credit=0.5)
def priors_paired_by_position(log_scores, priors):
    return federalist.posterior(log_scores, dict(zip(log_scores, priors.values())))


@mistake("posterior", hint=SHIFT, credit=0.5)
def underflows_to_nan(log_scores, priors):
    return _normalised({author: np.exp(log_scores[author]) * priors[author] for author in priors})


@mistake("posterior", hint=SHIFT, credit=0.25)
def falls_back_on_the_priors(log_scores, priors):
    weights = _shifted(log_scores, priors, 0)
    return _normalised(weights) if any(weights.values()) else priors


@mistake("posterior", hint="An author whose probability is 0.0 still needs an entry.", credit=0.5)
def drops_hopeless_authors(log_scores, priors):
    return {author: p for author, p in federalist.posterior(log_scores, priors).items() if p}


# attribute


def _best(by_author):
    return max(by_author, key=by_author.get)


def _vocabulary(author_counts, size):
    return federalist.top_words(pooled(author_counts.values()), size)


@mistake("attribute", hint="This is the least likely author. Is -10 or -20 the better score?")
def lowest_score(doc_counts, author_counts, size, alpha):
    found = scores(doc_counts, author_counts, _vocabulary(author_counts, size), alpha)
    return min(found, key=found.get)


@mistake("attribute", hint="Scores can be compared only if all authors share one vocabulary.")
def a_vocabulary_each(doc_counts, author_counts, size, alpha):
    found = {}
    for author, counts in author_counts.items():
        found |= scores(doc_counts, {author: counts}, federalist.top_words(counts, size), alpha)
    return _best(found)


@mistake("attribute", hint="Merging dicts overwrites a shared word's count. Add them.", credit=0.5)
def pooling_overwrites(doc_counts, author_counts, size, alpha):
    merged = {word: count for counts in author_counts.values() for word, count in counts.items()}
    return _best(scores(doc_counts, author_counts, federalist.top_words(merged, size), alpha))


@mistake("attribute", hint="You keep a shared word's largest count. Add them.", credit=0.5)
def pooling_keeps_the_largest(doc_counts, author_counts, size, alpha):
    merged = Counter()
    for counts in author_counts.values():
        merged |= Counter(counts)
    return _best(scores(doc_counts, author_counts, federalist.top_words(merged, size), alpha))


@mistake("attribute", hint="You pool two authors' counts, but there may be more.", credit=0.5)
def pools_two_authors(doc_counts, author_counts, size, alpha):
    vocabulary = _vocabulary(dict(list(author_counts.items())[:2]), size)
    return _best(scores(doc_counts, author_counts, vocabulary, alpha))


@mistake("attribute", hint="Your vocabulary has one word more than `size`.", credit=0.5)
def one_word_too_many(doc_counts, author_counts, size, alpha):
    return federalist.attribute(doc_counts, author_counts, size + 1, alpha)


@mistake("attribute", hint="The document has no say in the choice of vocabulary.", credit=0.5)
def pools_the_document(doc_counts, author_counts, size, alpha):
    vocabulary = federalist.top_words(pooled([doc_counts, *author_counts.values()]), size)
    return _best(scores(doc_counts, author_counts, vocabulary, alpha))


@mistake("attribute", hint="Ties for a place in the vocabulary go by the alphabet.", credit=0.5)
def vocabulary_ties_in_dict_order(doc_counts, author_counts, size, alpha):
    vocabulary = ties_in_dict_order(pooled(author_counts.values()), size)
    return _best(scores(doc_counts, author_counts, vocabulary, alpha))


@mistake("attribute", hint="You use every word, whatever `size` is.", credit=0.25)
def ignores_size(doc_counts, author_counts, size, alpha):
    return federalist.attribute(doc_counts, author_counts, None, alpha)


@mistake("attribute", hint="You always smooth with 1, whatever alpha is.", credit=0.5)
def ignores_alpha(doc_counts, author_counts, size, alpha):
    return federalist.attribute(doc_counts, author_counts, size, 1)


@mistake("attribute", hint="You compare two authors, but there may be more.", credit=0.5)
def first_two_authors(doc_counts, author_counts, size, alpha):
    found = scores(doc_counts, author_counts, _vocabulary(author_counts, size), alpha)
    return max(list(found)[:2], key=found.get)


@mistake("attribute", hint=USE_LOGS, credit=0.5)
def compares_products(doc_counts, author_counts, size, alpha):
    found = scores(doc_counts, author_counts, _vocabulary(author_counts, size), alpha)
    return _best({author: math.exp(score) for author, score in found.items()})


@mistake("attribute", hint="The vocabulary comes from the authors' counts, not the document's.")
def vocabulary_of_the_document(doc_counts, author_counts, size, alpha):
    return _best(scores(doc_counts, author_counts, federalist.top_words(doc_counts, size), alpha))


@mistake("attribute", hint="Add up the authors' counts first, and then take the top words.")
def union_of_top_words(doc_counts, author_counts, size, alpha):
    words = [w for counts in author_counts.values() for w in federalist.top_words(counts, size)]
    return _best(scores(doc_counts, author_counts, sorted(set(words)), alpha))


@mistake("attribute", hint="Words outside the vocabulary do not count in N.", credit=0.5)
def models_count_all_words(doc_counts, author_counts, size, alpha):
    words = _vocabulary(author_counts, size)
    models = {a: total_of_all_words(counts, words, alpha) for a, counts in author_counts.items()}
    return _best({a: federalist.log_score(doc_counts, model) for a, model in models.items()})


@mistake("attribute", hint="V is the number of vocabulary words: `size` at most.", credit=0.5)
def takes_size_for_v(doc_counts, author_counts, size, alpha):
    words = _vocabulary(author_counts, size)
    unused = [str(number) for number in range(size - len(words))]
    return _best(scores(doc_counts, author_counts, words + unused, alpha))


@mistake("attribute", hint="The priors are equal, however much each author wrote.", credit=0.5)
def priors_by_length(doc_counts, author_counts, size, alpha):
    found = scores(doc_counts, author_counts, _vocabulary(author_counts, size), alpha)
    return max(found, key=lambda a: found[a] + np.log(sum(author_counts[a].values())))
