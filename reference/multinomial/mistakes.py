"""Wrong solutions that students write. Work that behaves like one gets its hint.

Different code can behave alike, so a hint says what goes wrong and only suggests why.
"""

import itertools
import math

import multinomial as right
import numpy as np

from autograder import mistake

NUMPY_PRODUCT = (
    "Large totals go wrong as they do when factorials are multiplied in NumPy, whose integers "
    "wrap round near 9e18. Python's own have no limit."
)
ZEROS_SKIPPED = (
    "You skip categories of probability 0, even when they occur. Can such counts happen?"
)


def factorials(counts):
    return [math.factorial(count) for count in counts]


def numpy_factorial(n):
    return np.prod(np.arange(1, n + 1))


def one_ordering_of(counts, probs):
    return math.prod(p**count for count, p in zip(counts, probs))


def possible_categories(counts, probs):
    """The arguments without the categories of probability 0."""
    return [count for count, p in zip(counts, probs) if p > 0], [p for p in probs if p > 0]


def unused_zero(counts, probs):
    return any(count == 0 and p == 0 for count, p in zip(counts, probs))


def wrapped_coefficient(counts):
    """What a product of binomial coefficients comes to in 64-bit integers."""
    return (right.multinomial_coefficient(counts) + 2**63) % 2**64 - 2**63


# multinomial_coefficient


@mistake(
    "multinomial_coefficient",
    hint="Large answers are close, but their last digits are wrong. A float keeps only about 16, "
    "and rounding cannot bring the rest back. Can every step, division included, stay in integers?",
    credit=0.5,
)
def last_digits_lost(counts):
    return int(math.factorial(sum(counts)) / math.prod(factorials(counts)))


@mistake("multinomial_coefficient", hint=NUMPY_PRODUCT, credit=0.5)
def denominator_wraps(counts):
    return math.factorial(sum(counts)) // np.prod(factorials(counts))


@mistake("multinomial_coefficient", hint=NUMPY_PRODUCT, credit=0.5)
def denominator_wraps_before_conversion(counts):
    return math.factorial(sum(counts)) // int(np.prod(factorials(counts)))


@mistake("multinomial_coefficient", hint=NUMPY_PRODUCT, credit=0.25)
def factorials_wrap(counts):
    return numpy_factorial(sum(counts)) // np.prod([numpy_factorial(count) for count in counts])


@mistake(
    "multinomial_coefficient",
    hint="Large answers wrap round, as NumPy's 64-bit integers do. Python's own have no limit.",
    credit=0.5,
)
def wraps_at_64_bits(counts):
    return wrapped_coefficient(counts)


@mistake(
    "multinomial_coefficient",
    hint="You return n!, which treats all outcomes as different. "
    "Does swapping two outcomes of one category give a new sequence?",
)
def repeats_not_divided_out(counts):
    return math.factorial(sum(counts))


@mistake(
    "multinomial_coefficient",
    hint="You choose places for the first category only. The others need places too.",
)
def first_category_only(counts):
    return math.comb(sum(counts), counts[0])


@mistake(
    "multinomial_coefficient",
    hint="Each category chooses among all n places. How many are still free after the first?",
)
def places_never_used_up(counts):
    return math.prod(math.comb(sum(counts), count) for count in counts)


@mistake(
    "multinomial_coefficient",
    hint="You divide by the counts themselves. In how many ways can c like outcomes be rearranged?",
)
def divided_by_counts(counts):
    return math.factorial(sum(counts)) // math.prod(count for count in counts if count)


@mistake(
    "multinomial_coefficient",
    hint="You add up the factorials of the counts. Each category can be rearranged whatever the "
    "others do: how do such choices combine?",
)
def factorials_added(counts):
    return math.factorial(sum(counts)) // sum(factorials(counts))


@mistake(
    "multinomial_coefficient",
    hint="When two categories have the same count, you divide for only one of them. "
    "Do the counts pass through a set or a dict?",
)
def equal_counts_merged(counts):
    return math.factorial(sum(counts)) // math.prod(factorials(set(counts)))


@mistake(
    "multinomial_coefficient",
    hint="With no trials you return 0. Does the empty sequence have these counts? What is 0!?",
    credit=0.5,
)
def no_empty_ordering(counts):
    return right.multinomial_coefficient(counts) if any(counts) else 0


@mistake(
    "multinomial_coefficient",
    hint="You return 0 as soon as one count is 0. A category may go unused. What is 0!?",
)
def zero_count_gives_zero(counts):
    return right.multinomial_coefficient(counts) if all(counts) else 0


# sequence_probability


@mistake(
    "sequence_probability",
    hint="This is the probability of the counts, in any order. How many orderings are asked about?",
    credit=0.25,
)
def all_orderings(sequence, probs):
    return right.count_probability([sequence.count(i) for i in range(len(probs))], probs)


@mistake(
    "sequence_probability",
    hint="You add the probabilities. Adding is for 'or'; here every outcome has to happen.",
)
def probabilities_added(sequence, probs):
    return sum(probs[category] for category in sequence)


@mistake(
    "sequence_probability",
    hint="A category that occurs several times gives you only one factor. How many trials is that?",
)
def repeats_ignored(sequence, probs):
    return right.sequence_probability(set(sequence), probs)


@mistake(
    "sequence_probability",
    hint="You give the empty sequence probability 0. With no trials, what else could happen?",
    credit=0.5,
)
def empty_sequence_impossible(sequence, probs):
    return right.sequence_probability(sequence, probs) if sequence else 0.0


@mistake(
    "sequence_probability",
    hint="You skip outcomes of probability 0. How likely is a sequence that holds one?",
    credit=0.5,
)
def impossible_outcomes_skipped(sequence, probs):
    return right.sequence_probability([i for i in sequence if probs[i] > 0], probs)


@mistake(
    "sequence_probability",
    hint="You return 0 whenever some category has probability 0. "
    "Does that matter if the sequence never uses it?",
    credit=0.5,
)
def unused_category_zeroes_the_sequence(sequence, probs):
    return 0.0 if 0 in probs else right.sequence_probability(sequence, probs)


@mistake(
    "sequence_probability",
    hint="An impossible sequence raises an error, as math.log(0) does. What is its probability?",
    credit=0.5,
)
def log_of_an_impossible_outcome(sequence, probs):
    return math.exp(sum(math.log(probs[category]) for category in sequence))


@mistake(
    "sequence_probability",
    hint="Each outcome gets the probability of the category before it. Indices start at 0 here.",
)
def categories_counted_from_one(sequence, probs):
    return math.prod(probs[category - 1] for category in sequence)


# count_probability


@mistake(
    "count_probability",
    hint="This is the probability of one ordering. How many orderings share these counts?",
    credit=0.25,
)
def one_ordering(counts, probs):
    return one_ordering_of(counts, probs)


@mistake(
    "count_probability",
    hint="You multiply by n!, which counts some orderings many times. Which swaps change nothing?",
    credit=0.25,
)
def too_many_orderings(counts, probs):
    return math.factorial(sum(counts)) * one_ordering_of(counts, probs)


@mistake(
    "count_probability",
    hint="You count the places of the first category only, which is enough for two categories. "
    "How many orderings are there with more?",
    credit=0.25,
)
def binomial_coefficient(counts, probs):
    return math.comb(sum(counts), counts[0]) * one_ordering_of(counts, probs)


@mistake(
    "count_probability",
    hint="You multiply one binomial probability for each category, as if the counts were "
    "independent. Once you know all but one, how free is the last?",
)
def counts_taken_as_independent(counts, probs):
    n = sum(counts)
    return math.prod(math.comb(n, c) * p**c * (1 - p) ** (n - c) for c, p in zip(counts, probs))


@mistake(
    "count_probability",
    hint="You multiply each probability by its count. How likely is one outcome c times in a row?",
)
def times_instead_of_power(counts, probs):
    return right.multinomial_coefficient(counts) * math.prod(p * c for c, p in zip(counts, probs))


@mistake(
    "count_probability",
    hint="You add the powers of the probabilities. Adding is for 'or'; here all must happen.",
)
def powers_added(counts, probs):
    return right.multinomial_coefficient(counts) * sum(p**c for c, p in zip(counts, probs))


@mistake(
    "count_probability",
    hint="You return 0 when a category has probability 0, even if it never occurs. What is 0^0?",
    credit=0.5,
)
def zero_to_the_zero(counts, probs):
    return 0.0 if 0 in probs else right.count_probability(counts, probs)


@mistake("count_probability", hint=ZEROS_SKIPPED, credit=0.5)
def impossible_factor_skipped(counts, probs):
    ordering = one_ordering_of(*possible_categories(counts, probs))
    return right.multinomial_coefficient(counts) * ordering


@mistake(
    "count_probability",
    hint="You leave out categories of probability 0 along with their counts. "
    "What if such a count is not 0?",
    credit=0.5,
)
def impossible_category_removed(counts, probs):
    return right.count_probability(*possible_categories(counts, probs))


@mistake(
    "count_probability",
    hint="A probability of 0 raises an error, as math.log(0) does. "
    "There are two cases: the category occurs, or it does not.",
    credit=0.5,
)
def log_of_a_zero_probability(counts, probs):
    logs = [count * math.log(p) for count, p in zip(counts, probs)]
    return right.multinomial_coefficient(counts) * math.exp(sum(logs))


@mistake(
    "count_probability",
    hint="With no trials you return 0. What other counts could no trials give?",
    credit=0.5,
)
def no_trials_impossible(counts, probs):
    return right.count_probability(counts, probs) if any(counts) else 0.0


@mistake(
    "count_probability",
    hint="Your coefficient wraps round for large totals, as NumPy's 64-bit integers do. "
    "Python's own have no limit.",
    credit=0.5,
)
def coefficient_wraps(counts, probs):
    return wrapped_coefficient(counts) * one_ordering_of(counts, probs)


@mistake("count_probability", hint=NUMPY_PRODUCT, credit=0.5)
def product_of_factorials_wraps(counts, probs):
    orderings = math.factorial(sum(counts)) / np.prod(factorials(counts))
    return orderings * one_ordering_of(counts, probs)


@mistake("count_probability", hint=NUMPY_PRODUCT, credit=0.25)
def each_factorial_wraps(counts, probs):
    orderings = numpy_factorial(sum(counts)) / np.prod([numpy_factorial(c) for c in counts])
    return orderings * one_ordering_of(counts, probs)


@mistake(
    "count_probability",
    hint="Impossible counts raise an error, as math.log(0) does. They are a valid input: "
    "what is their probability?",
    credit=0.5,
)
def impossible_counts_refused(counts, probs):
    logs = [count * math.log(p) for count, p in zip(counts, probs) if count > 0]
    return right.multinomial_coefficient(counts) * math.exp(sum(logs))


@mistake(
    "count_probability",
    hint="Categories with equal counts all get the probability of the first of them. "
    "Do you look an index up by its count?",
)
def probability_found_by_count(counts, probs):
    return right.count_probability(counts, [probs[counts.index(count)] for count in counts])


# log_count_probability


def log_coefficient(counts):
    return math.lgamma(sum(counts) + 1) - sum(math.lgamma(count + 1) for count in counts)


def log_or_minus_infinity(number):
    return math.log(number) if number > 0 else -math.inf


def log_ordering(counts, probs):
    return sum(c * log_or_minus_infinity(p) for c, p in zip(counts, probs) if c > 0)


def plain_probability(counts, probs):
    # The same overflow as count_probability's, without the wait for huge factorials.
    return math.exp(log_coefficient(counts)) * one_ordering_of(counts, probs)


LOG_TAKEN_LAST = (
    "Large totals fail because the probability, or a factor of it, does not fit in a float. "
    "Taking the log at the end is too late. What is the log of a product?"
)


@mistake("log_count_probability", hint=LOG_TAKEN_LAST, credit=0.25)
def log_taken_last(counts, probs):
    return log_or_minus_infinity(plain_probability(counts, probs))


@mistake(
    "log_count_probability",
    hint="You seem to take the log of the finished probability. That fails when it is 0 and when "
    "its factors do not fit in a float. What is the log of a product?",
)
def log_taken_last_unguarded(counts, probs):
    return math.log(plain_probability(counts, probs))


@mistake("log_count_probability", hint=LOG_TAKEN_LAST, credit=0.25)
def probability_underflows(counts, probs):
    return log_or_minus_infinity(math.exp(right.log_count_probability(counts, probs)))


@mistake("log_count_probability", hint=LOG_TAKEN_LAST, credit=0.25)
def ordering_underflows(counts, probs):
    return log_coefficient(counts) + log_or_minus_infinity(one_ordering_of(counts, probs))


@mistake(
    "log_count_probability",
    hint="For large counts, a power of a probability underflows to 0 before you take its log. "
    "What is the log of p to the power c?",
    credit=0.5,
)
def power_underflows(counts, probs):
    if log_ordering(counts, probs) == -math.inf:
        return -math.inf
    return log_coefficient(counts) + sum(math.log(p**c) for c, p in zip(counts, probs))


@mistake(
    "log_count_probability",
    hint="Large totals go past Python's limit of about 1,000 nested calls. "
    "Can you get a factorial, or its log, without recursion?",
    credit=0.5,
)
def recursive_factorial(counts, probs):
    def log_factorial(n):
        return math.log(n) + log_factorial(n - 1) if n else 0.0

    if log_ordering(counts, probs) == -math.inf:
        return -math.inf
    orderings = log_factorial(sum(counts)) - sum(map(log_factorial, counts))
    return orderings + log_ordering(counts, probs)


@mistake(
    "log_count_probability",
    hint="For large totals your coefficient is too large for a float. "
    "Can you get its log from the logs of the factorials?",
    credit=0.5,
)
def coefficient_overflows(counts, probs):
    return math.log(math.exp(log_coefficient(counts))) + log_ordering(counts, probs)


@mistake(
    "log_count_probability",
    hint="This is the log probability of one ordering. How many orderings share these counts?",
    credit=0.25,
)
def log_of_one_ordering(counts, probs):
    return log_ordering(counts, probs)


@mistake(
    "log_count_probability",
    hint="Each category's log probability enters once, however often it occurs. "
    "What is the log of p to the power c?",
)
def each_log_taken_once(counts, probs):
    coefficient = math.lgamma(sum(counts) + 1) - sum(math.lgamma(c + 1) for c in counts)
    return coefficient + log_ordering([min(count, 1) for count in counts], probs)


@mistake(
    "log_count_probability",
    hint="You add log n!, which counts some orderings many times. What became of the denominator?",
    credit=0.25,
)
def log_of_too_many_orderings(counts, probs):
    return math.lgamma(sum(counts) + 1) + log_ordering(counts, probs)


@mistake(
    "log_count_probability",
    hint="Each log factorial is one step short. Which factorial is the gamma function of m?",
    credit=0.25,
)
def gamma_off_by_one(counts, probs):
    short = math.lgamma(max(sum(counts), 1)) - sum(math.lgamma(c) for c in counts if c > 0)
    return short + log_ordering(counts, probs)


@mistake(
    "log_count_probability",
    hint="You return -inf when a category has probability 0, even if it never occurs. "
    "Which counts are really impossible?",
    credit=0.5,
)
def unused_category_impossible(counts, probs):
    return -math.inf if 0 in probs else right.log_count_probability(counts, probs)


@mistake(
    "log_count_probability",
    hint="An unused category of probability 0 gives you nan, as 0 * -inf does. "
    "What factor does it contribute to the probability, and what is the log of that?",
    credit=0.5,
)
def zero_times_log_zero(counts, probs):
    return math.nan if unused_zero(counts, probs) else right.log_count_probability(counts, probs)


@mistake(
    "log_count_probability",
    hint="A probability of 0 raises an error, as math.log(0) does. "
    "There are two cases: the category occurs, or it does not.",
    credit=0.5,
)
def log_of_zero(counts, probs):
    return log_coefficient(counts) + sum(c * math.log(p) for c, p in zip(counts, probs))


@mistake(
    "log_count_probability",
    hint="Impossible counts raise an error, as math.log(0) does. What should you return for them?",
    credit=0.5,
)
def impossible_counts_raise(counts, probs):
    return log_coefficient(counts) + sum(c * math.log(p) for c, p in zip(counts, probs) if c > 0)


@mistake("log_count_probability", hint=ZEROS_SKIPPED, credit=0.5)
def impossible_category_skipped(counts, probs):
    terms = [c * math.log(p) - math.lgamma(c + 1) for c, p in zip(counts, probs) if p > 0]
    return math.lgamma(sum(counts) + 1) + sum(terms)


@mistake("log_count_probability", hint=ZEROS_SKIPPED, credit=0.5)
def impossible_term_skipped(counts, probs):
    return log_coefficient(counts) + log_ordering(*possible_categories(counts, probs))


@mistake(
    "log_count_probability",
    hint="You return 0 for impossible counts, but a log of 0 means a probability of 1. "
    "What is the log of a probability of 0?",
    credit=0.5,
)
def zero_for_impossible(counts, probs):
    return np.nan_to_num(right.log_count_probability(counts, probs), neginf=0.0)


@mistake(
    "log_count_probability",
    hint="With no trials you return -inf. What other counts could no trials give?",
    credit=0.5,
)
def log_of_no_trials(counts, probs):
    return right.log_count_probability(counts, probs) if any(counts) else -math.inf


# sequences_with_counts


def outcomes(counts):
    return [category for category, count in enumerate(counts) for _ in range(count)]


@mistake(
    "sequences_with_counts",
    hint="You list a sequence several times. Does swapping two equal outcomes make a new one?",
    credit=0.25,
)
def repeated_orderings(counts):
    return list(itertools.permutations(outcomes(counts)))


@mistake(
    "sequences_with_counts",
    hint="With no trials you list nothing. There is one sequence then: what is its length?",
    credit=0.5,
)
def empty_sequence_left_out(counts):
    return right.sequences_with_counts(counts) if any(counts) else []


@mistake(
    "sequences_with_counts",
    hint="You list only the sorted sequence. The same outcomes in another order are a new one.",
)
def sorted_ordering_only(counts):
    return [outcomes(counts)]


@mistake(
    "sequences_with_counts",
    hint="After a count of 0, your indices are too small. An unused category keeps its number.",
    credit=0.25,
)
def categories_renumbered(counts):
    return right.sequences_with_counts([count for count in counts if count])


@mistake(
    "sequences_with_counts",
    hint="You number the categories from 1. Here they start at 0.",
    credit=0.5,
)
def labels_from_one(counts):
    return right.sequences_with_counts([0, *counts])


@mistake(
    "sequences_with_counts",
    hint="Categories with equal counts all come out as the first of them. "
    "Do you look an index up by its count?",
)
def category_found_by_count(counts):
    return set(itertools.permutations(counts.index(c) for c in counts for _ in range(c)))


@mistake(
    "sequences_with_counts",
    hint="Your sequences are strings. Each must be a list or tuple of integers.",
    credit=0.5,
)
def sequences_as_text(counts):
    return ["".join(map(str, sequence)) for sequence in right.sequences_with_counts(counts)]


# count_table_size


@mistake(
    "count_table_size",
    hint="That is the number of sequences. Many sequences share one count vector.",
)
def sequences_counted(n, k):
    return k**n


@mistake(
    "count_table_size",
    hint="You let each count run from 0 to n on its own. What must the counts add up to?",
)
def total_ignored(n, k):
    return (n + 1) ** k


@mistake(
    "count_table_size",
    hint="You count only vectors in which every category occurs. A count may be 0.",
)
def zeros_not_allowed(n, k):
    return math.comb(n - 1, k - 1) if n > 0 else 0


@mistake(
    "count_table_size",
    hint="This is the answer for k + 1 categories. How many bars separate k groups of stars?",
    credit=0.25,
)
def one_bar_too_many(n, k):
    return right.count_table_size(n, k + 1)


@mistake(
    "count_table_size",
    hint="Your row of stars and bars has the right length, but you choose k places in it. "
    "How many of the places are bars?",
    credit=0.25,
)
def k_places_chosen(n, k):
    return math.comb(n + k - 1, k)


@mistake(
    "count_table_size",
    hint="This is the answer for n + 1 trials. How many stars and how many bars make up a row?",
    credit=0.25,
)
def one_place_too_many(n, k):
    return math.comb(n + k, k - 1)


@mistake(
    "count_table_size",
    hint="With no trials you return 0. Is there a count vector with a total of 0?",
    credit=0.5,
)
def no_vector_of_zeros(n, k):
    return right.count_table_size(n, k) if n > 0 else 0


TRUNCATED = (
    "Now and then your answer is 1 too small, as when int() cuts a float such as 23.999999 down. "
    "Can every step stay in integers?"
)


@mistake("count_table_size", hint=TRUNCATED, credit=0.5)
def quotient_truncated(n, k):
    return int(math.factorial(n + k - 1) / math.factorial(k - 1) / math.factorial(n))


@mistake("count_table_size", hint=TRUNCATED, credit=0.5)
def product_truncated(n, k):
    return int(math.prod((n + i) / i for i in range(1, k)))
