"""Wrong solutions that students write. Work that behaves like one gets its hint.

Different code can behave alike, so a hint says what goes wrong and only suggests why.
"""

import functools
import itertools
import math
import operator
from collections import Counter

import categorical as right
import numpy as np

from autograder import mistake

# complete_distribution


def known(probs):
    return [p for p in probs if p is not None]


def filled(probs, mass):
    return [mass if p is None else p for p in probs]


def remainder(probs):
    return max(1 - sum(known(probs)), 0.0)


def refuse_if(condition):
    if condition:
        raise ValueError


@mistake(
    "complete_distribution",
    hint="When the known entries add up to just over 1, your missing mass is negative. "
    "What is the least that a probability can be?",
    credit=0.5,
)
def negative_mass(probs):
    right.complete_distribution(probs)
    return filled(probs, 1 - sum(known(probs)))


@mistake(
    "complete_distribution",
    hint="When the known entries add up to just over 1, you turn the excess into a positive mass. "
    "Is anything missing then?",
    credit=0.5,
)
def excess_as_mass(probs):
    right.complete_distribution(probs)
    return filled(probs, abs(1 - sum(known(probs))))


@mistake(
    "complete_distribution",
    hint="You refuse known entries that add up to a hair over 1. Rounding can cause that. "
    "How much does the contract allow?",
    credit=0.5,
)
def no_room_for_rounding(probs):
    refuse_if(sum(known(probs)) > 1)
    return right.complete_distribution(probs)


@mistake(
    "complete_distribution",
    hint="You refuse known entries that add up to less than 1 + 1e-9. "
    "Compare your allowance for rounding with the contract's.",
    credit=0.5,
)
def allowance_too_narrow(probs):
    refuse_if(sum(known(probs)) > 1 + 1e-12)
    return right.complete_distribution(probs)


@mistake(
    "complete_distribution",
    hint="You refuse known entries that add up to 1. Can the missing probability be 0?",
)
def mass_must_be_positive(probs):
    refuse_if(sum(known(probs)) >= 1)
    return right.complete_distribution(probs)


@mistake(
    "complete_distribution",
    hint="You accept known entries that add up to more than 1 + 1e-9. "
    "No value for the gap can mend those.",
)
def excess_accepted(probs):
    refuse_if(probs.count(None) != 1 or min(known(probs)) < 0)
    return filled(probs, remainder(probs))


@mistake(
    "complete_distribution",
    hint="You accept known entries that add up to a little more than 1 + 1e-9. "
    "Compare your allowance for rounding with the contract's.",
    credit=0.5,
)
def allowance_too_wide(probs):
    refuse_if(sum(known(probs)) > 1 + 1e-6)
    return excess_accepted(probs)


@mistake(
    "complete_distribution",
    hint="You accept a negative entry. A sum that looks fine does not make each entry fine.",
)
def negative_entry_accepted(probs):
    refuse_if(probs.count(None) != 1 or sum(known(probs)) > 1 + 1e-9)
    return filled(probs, remainder(probs))


@mistake(
    "complete_distribution",
    hint="You accept an entry that is very slightly negative. "
    "The allowance for rounding is for the sum alone.",
    credit=0.5,
)
def slightly_negative_accepted(probs):
    refuse_if(any(p < -1e-9 for p in known(probs)))
    return negative_entry_accepted(probs)


@mistake(
    "complete_distribution",
    hint="You return an answer when there is no None. The contract asks for exactly one.",
)
def no_gap_accepted(probs):
    return right.complete_distribution(probs) if None in probs else list(probs)


@mistake(
    "complete_distribution",
    hint="You fill in every None with the same mass. With two unknowns, does one sum settle both?",
)
def every_gap_filled(probs):
    refuse_if(None not in probs)
    return filled(probs, right.complete_distribution([*known(probs), None])[-1])


@mistake(
    "complete_distribution",
    hint="With several Nones you fill in only the first. The contract asks for exactly one.",
)
def first_gap_filled(probs):
    gap = probs.index(None)
    return [*probs[:gap], every_gap_filled(probs)[gap], *probs[gap + 1 :]]


@mistake(
    "complete_distribution",
    hint="You refuse a vector that holds a 0, which is a valid probability. "
    "Does a test of yours treat 0 as negative, or as missing? `not 0` is True, like `not None`.",
)
def zero_entry_refused(probs):
    refuse_if(0 in probs)
    return right.complete_distribution(probs)


@mistake(
    "complete_distribution",
    hint="You overwrite entries of 0 as if they were missing. `not 0` is True, like `not None`: "
    "how else can you test for None?",
)
def zeros_filled_too(probs):
    return [p or mass_alone(probs) for p in probs]


@mistake(
    "complete_distribution",
    hint="You refuse a None in first place. Its index is 0: how does an `if` treat that?",
)
def first_place_refused(probs):
    refuse_if(probs[0] is None)
    return right.complete_distribution(probs)


@mistake(
    "complete_distribution",
    hint="The missing mass is right, but you put it last. Which category does it belong to?",
)
def mass_put_last(probs):
    return right.complete_distribution([*known(probs), *[None] * probs.count(None)])


@mistake(
    "complete_distribution",
    hint="You return the missing mass alone. The contract asks for the whole vector.",
    credit=0.5,
)
def mass_alone(probs):
    return right.complete_distribution(probs)[probs.index(None)]


@mistake(
    "complete_distribution",
    hint="You turn a missing mass below 1e-9 into 0. Only a negative one needs mending.",
    credit=0.5,
)
def small_mass_dropped(probs):
    whole = right.complete_distribution(probs)
    return filled(probs, 0.0) if remainder(probs) < 1e-9 else whole


# is_distribution


def sums_to_one(probs):
    return abs(sum(probs) - 1) <= 1e-9


def no_negatives(probs):
    return all(p >= 0 for p in probs)


EXACTLY_ONE = "You demand a sum of exactly 1, which rounding can spoil. How close is close enough?"


@mistake("is_distribution", hint=EXACTLY_ONE)
def exact_sum(probs):
    return no_negatives(probs) and functools.reduce(operator.add, probs, 0) == 1


# From Python 3.12, sum() rounds like this and no longer like a loop.
@mistake("is_distribution", hint=EXACTLY_ONE)
def exact_compensated_sum(probs):
    return no_negatives(probs) and math.fsum(probs) == 1


@mistake(
    "is_distribution",
    hint="You refuse sums that are within 1e-9 of 1. Compare your tolerance with the contract's.",
    credit=0.5,
)
def tolerance_too_tight(probs):
    return no_negatives(probs) and abs(sum(probs) - 1) <= 1e-12


@mistake(
    "is_distribution",
    hint="You accept sums that are further than 1e-9 from 1. Check your tolerance. "
    "If you use np.isclose, look up its defaults: it adds two tolerances.",
    credit=0.5,
)
def tolerance_too_loose(probs):
    return no_negatives(probs) and bool(np.isclose(sum(probs), 1))


@mistake("is_distribution", hint="You accept a sum below 1. A sum can miss 1 on either side.")
def short_sum_accepted(probs):
    return bool(probs) and no_negatives(probs) and sum(probs) - 1 <= 1e-9


@mistake("is_distribution", hint="You accept a sum above 1. A sum can miss 1 on either side.")
def excess_sum_accepted(probs):
    return all(0 <= p < math.inf for p in probs) and 1 - sum(probs) <= 1e-9


@mistake(
    "is_distribution",
    hint="You accept negative entries when the sum is 1. What must hold of each entry?",
)
def only_the_sum_checked(probs):
    return sums_to_one(probs)


@mistake(
    "is_distribution",
    hint="You check that no entry exceeds 1, but a negative one gets through. "
    "Which of the two does the contract forbid?",
)
def only_the_upper_bound_checked(probs):
    return all(p <= 1 for p in probs) and sums_to_one(probs)


@mistake(
    "is_distribution",
    hint="You accept an entry that is very slightly negative. The tolerance is for the sum alone.",
    credit=0.5,
)
def tolerance_on_entries(probs):
    return all(p >= -1e-9 for p in probs) and sums_to_one(probs)


@mistake(
    "is_distribution",
    hint="You refuse an entry of 0. A category may be impossible: non-negative includes 0.",
)
def zero_refused(probs):
    return all(p > 0 for p in probs) and sums_to_one(probs)


@mistake(
    "is_distribution",
    hint="You refuse an entry a hair above 1, though the sum is close enough. "
    "Which conditions does the contract put on a single entry?",
    credit=0.5,
)
def entry_capped_at_one(probs):
    return all(0 <= p <= 1 for p in probs) and sums_to_one(probs)


@mistake("is_distribution", hint="You refuse an entry of 1. An outcome may be certain.")
def certainty_refused(probs):
    return all(0 <= p < 1 for p in probs) and sums_to_one(probs)


@mistake(
    "is_distribution",
    hint="You accept nan. It is neither less nor greater than anything, so it slips past tests "
    "that look for something wrong. Can you test that things are right instead?",
    credit=0.5,
)
def nan_accepted(probs):
    return not (any(p < 0 for p in probs) or abs(sum(probs) - 1) > 1e-9)


@mistake(
    "is_distribution",
    hint="You accept a list with nan in it when the other entries add up to 1. "
    "Every entry must be finite.",
    credit=0.5,
)
def nan_skipped(probs):
    return right.is_distribution([p for p in probs if not math.isnan(p)])


@mistake(
    "is_distribution",
    hint="You accept the empty list. Can a trial have no outcomes at all?",
    credit=0.5,
)
def empty_accepted(probs):
    return not probs or right.is_distribution(probs)


@mistake(
    "is_distribution",
    hint="You refuse a list of one entry. An outcome that is certain has a distribution too.",
    credit=0.5,
)
def single_entry_refused(probs):
    return len(probs) > 1 and right.is_distribution(probs)


# one_hot


@mistake(
    "one_hot",
    hint="You accept a negative index, which Python counts from the end of a list. "
    "Is -1 a category?",
    credit=0.5,
)
def negative_index_wraps(index, k):
    return right.one_hot(index + k if index < 0 else index, k)


@mistake(
    "one_hot",
    hint="You check only the upper end of the range. What does a list do with a negative index?",
    credit=0.5,
)
def only_the_upper_end_checked(index, k):
    refuse_if(index >= k)
    return range_left_to_the_list(index, k)


@mistake(
    "one_hot",
    hint="You leave the range check to the list, which raises the wrong exception and accepts "
    "negative indices. Check both ends yourself.",
)
def range_left_to_the_list(index, k):
    vector = [0] * k
    vector[index] = 1
    return vector


@mistake(
    "one_hot",
    hint="An index out of range gives a vector of zeros, which is not one-hot. "
    "What does the contract ask for?",
)
def zeros_when_out_of_range(index, k):
    return [int(category == index) for category in range(k)]


@mistake(
    "one_hot",
    hint="A negative index gives a vector of zeros. The range of categories has two ends.",
    credit=0.5,
)
def zeros_when_negative(index, k):
    refuse_if(index >= k)
    return zeros_when_out_of_range(index, k)


@mistake(
    "one_hot",
    hint="Too large an index gives a vector of zeros. The range of categories has two ends.",
    credit=0.5,
)
def zeros_when_too_large(index, k):
    refuse_if(index < 0)
    return zeros_when_out_of_range(index, k)


LAST_CATEGORY = "An index equal to k gets past your check. Counting from 0, which is the last?"


@mistake("one_hot", hint=LAST_CATEGORY, credit=0.5)
def index_k_accepted(index, k):
    refuse_if(not 0 <= index <= k)
    return zeros_when_out_of_range(index, k)


@mistake("one_hot", hint=LAST_CATEGORY, credit=0.5)
def index_k_reaches_the_list(index, k):
    refuse_if(not 0 <= index <= k)
    return range_left_to_the_list(index, k)


@mistake("one_hot", hint="You refuse the index 0. Which is the first category?")
def first_category_refused(index, k):
    refuse_if(index == 0)
    return right.one_hot(index, k)


@mistake("one_hot", hint="You refuse the index k - 1. Which is the last category?")
def last_category_refused(index, k):
    refuse_if(index == k - 1)
    return right.one_hot(index, k)


@mistake("one_hot", hint="You number the categories from 1. Here they start at 0.")
def counted_from_one(index, k):
    return right.one_hot(index - 1, k)


# category_counts

KEEP_THE_LENGTH = "Your vector stops at the largest category seen. What should fix its length?"


@mistake("category_counts", hint=KEEP_THE_LENGTH)
def length_from_the_data(sequence, k):
    return right.category_counts(sequence, max(sequence, default=-1) + 1)


@mistake("category_counts", hint=KEEP_THE_LENGTH)
def length_from_the_data_unless_empty(sequence, k):
    return right.category_counts(sequence, max(sequence, default=k - 1) + 1)


@mistake("category_counts", hint=KEEP_THE_LENGTH)
def length_from_the_maximum(sequence, k):
    return right.category_counts(sequence, max(sequence) + 1)


@mistake(
    "category_counts",
    hint="You leave out categories that never occur, so later counts slide into the wrong places. "
    "What is the count of an unseen category?",
)
def unseen_categories_dropped(sequence, k):
    return [count for count in right.category_counts(sequence, k) if count]


@mistake(
    "category_counts",
    hint="Your counts come in the order in which categories first appear. "
    "Entry i must belong to category i, seen or not.",
)
def order_of_appearance(sequence, k):
    return list(Counter(sequence).values())


@mistake(
    "category_counts",
    hint="No count of yours exceeds 1: you record whether a category occurs, not how often. "
    "(In NumPy, `a[indices] += 1` adds only once for a repeated index.)",
)
def presence_only(sequence, k):
    return [int(category in sequence) for category in range(k)]


@mistake(
    "category_counts",
    hint="Your counts land in the wrong places when the first or last category is unseen. "
    "Do your bins span the data, or all k categories?",
    credit=0.5,
)
def bins_span_the_data(sequence, k):
    return np.histogram(sequence, bins=k)[0]


@mistake(
    "category_counts",
    hint="An empty sequence gives an empty vector. There are still k categories to report on.",
    credit=0.5,
)
def empty_for_no_data(sequence, k):
    return right.category_counts(sequence, k) if sequence else []


@mistake(
    "category_counts",
    hint="You return a mapping. The contract asks for a vector, with the count of i at index i.",
    credit=0.5,
)
def counts_as_a_mapping(sequence, k):
    return dict(enumerate(right.category_counts(sequence, k)))


@mistake("category_counts", hint="You never count category 0. Does an `if` or a range skip it?")
def category_zero_skipped(sequence, k):
    return [0, *right.category_counts(sequence, k)[1:]]


@mistake("category_counts", hint="You miss the last outcome. Where does your loop stop?")
def last_outcome_skipped(sequence, k):
    return right.category_counts(sequence[:-1], k)


@mistake(
    "category_counts",
    hint="You count only a category's last unbroken run. Do you group without sorting first?",
)
def last_run_only(sequence, k):
    runs = {category: len(list(run)) for category, run in itertools.groupby(sequence)}
    return [runs.get(category, 0) for category in range(k)]


# empirical_proportions


@mistake(
    "empirical_proportions",
    hint="With a total of 0 you divide by zero. Look at the total first: which exception is due?",
    credit=0.5,
)
def division_by_zero(counts):
    return [count / sum(counts) for count in counts]


@mistake(
    "empirical_proportions",
    hint="With a total of 0 you return nan, as NumPy does for 0 / 0. Which exception is due?",
    credit=0.5,
)
def nan_for_no_data(counts):
    return right.empirical_proportions(counts) if any(counts) else [math.nan] * len(counts)


@mistake(
    "empirical_proportions",
    hint="With a total of 0 you return zeros, which do not add up to 1. "
    "Is there anything to estimate from?",
    credit=0.5,
)
def zeros_for_no_data(counts):
    return right.empirical_proportions(counts) if any(counts) else list(counts)


@mistake(
    "empirical_proportions",
    hint="With a total of 0 you return equal shares. That is a guess, not an observation: "
    "see what the contract asks for.",
    credit=0.5,
)
def uniform_for_no_data(counts):
    return right.empirical_proportions(counts if any(counts) else [1] * len(counts))


@mistake(
    "empirical_proportions",
    hint="You refuse counts as soon as one is 0. Which number are you dividing by?",
)
def zero_count_refused(counts):
    refuse_if(0 in counts)
    return right.empirical_proportions(counts)


@mistake(
    "empirical_proportions",
    hint="You leave out categories whose count is 0. Each category keeps its place.",
)
def zero_counts_dropped(counts):
    return [share for share in right.empirical_proportions(counts) if share]


@mistake(
    "empirical_proportions",
    hint="You divide by the number of categories. How many trials were there?",
)
def divided_by_k(counts):
    refuse_if(not any(counts))
    return [count / len(counts) for count in counts]


@mistake(
    "empirical_proportions",
    hint="Your proportions are cut down to whole numbers. Did you use //, or an integer array?",
)
def whole_number_division(counts):
    return [math.floor(share) for share in right.empirical_proportions(counts)]


@mistake(
    "empirical_proportions",
    hint="You add 1 to every count. That is smoothing; here an unseen category gets exactly 0.",
)
def smoothed(counts):
    refuse_if(not any(counts))
    return right.empirical_proportions([count + 1 for count in counts])


# sample_categorical


def draw(probs, rng):
    """Several times as fast as the reference, which counts over 60,000 draws for each mistake."""
    return int(rng.multinomial(1, probs).argmax())


@mistake(
    "sample_categorical",
    hint="Your draws are spread evenly over the categories. Where do the probabilities come in?",
)
def probabilities_ignored(probs, rng):
    return int(rng.integers(len(probs)))


@mistake(
    "sample_categorical",
    hint="You always return the likeliest category. The others must turn up too, "
    "each as often as its probability says.",
)
def always_the_likeliest(probs, rng):
    return probs.index(max(probs))


@mistake(
    "sample_categorical",
    hint="Your draws behave as if the random point were compared with each probability on its "
    "own. Where on the interval from 0 to 1 does the second category's piece end?",
)
def no_running_total(probs, rng):
    point = rng.random()
    return next((index for index, p in enumerate(probs) if point < p), len(probs) - 1)


@mistake(
    "sample_categorical",
    hint="Your draws behave as if each running total were compared with a new random number. "
    "How many random points does one trial need?",
)
def new_point_for_each_category(probs, rng):
    return next((i for i in range(len(probs)) if rng.random() < sum(probs[: i + 1])), 0)


@mistake(
    "sample_categorical",
    hint="Your draws behave as if each category got its own coin flip, in turn. "
    "A later category then also needs all the earlier flips to fail.",
)
def coin_for_each_category(probs, rng):
    return next((index for index, p in enumerate(probs) if rng.random() < p), len(probs) - 1)


@mistake("sample_categorical", hint="Your draws run from 1 to k. Indices start at 0.")
def draws_counted_from_one(probs, rng):
    return draw(probs, rng) + 1


@mistake(
    "sample_categorical",
    hint="Categories with equal probabilities all come out as the first of them. "
    "Do you look an index up by its probability?",
)
def index_found_by_value(probs, rng):
    return probs.index(probs[draw(probs, rng)])


@mistake(
    "sample_categorical",
    hint="After a category of probability 0, your indices are too small. "
    "An impossible category still keeps its number.",
)
def zeros_removed_first(probs, rng):
    return draw([p for p in probs if p > 0], rng)


@mistake(
    "sample_categorical",
    hint="Your draws follow the probabilities in sorted order. Each belongs to its own index.",
)
def probabilities_sorted(probs, rng):
    return draw(sorted(probs), rng)


@mistake(
    "sample_categorical",
    hint="Your draws behave as if you took the largest of probability times a random number. "
    "That favours likely categories too much: try it by hand on (0.8, 0.2).",
)
def largest_weighted_number(probs, rng):
    scores = [p * rng.random() for p in probs]
    return scores.index(max(scores))


@mistake(
    "sample_categorical",
    hint="You return a one-hot vector. The contract asks for the index of its 1.",
    credit=0.5,
)
def one_hot_draw(probs, rng):
    return rng.multinomial(1, probs)


@mistake(
    "sample_categorical",
    hint="You return a list or array that holds the index. Return the index itself.",
    credit=0.5,
)
def draw_in_a_list(probs, rng):
    return [draw(probs, rng)]
