"""Wrong solutions that students write. Work that behaves like one gets its hint.

Different code can behave alike, so a hint says what goes wrong and only suggests why.
"""

import math

import inference as right
import numpy as np

from autograder import mistake

NOT_NORMALISED = "You return prior times likelihood. What must a posterior add up to?"
PRIOR_IGNORED = "Your answer is right only for a uniform prior. Where does `prior` come in?"


def entropy(probs):
    return -sum(p * math.log2(p) for p in probs if p > 0)


def uniform(items):
    return [1 / len(items)] * len(items)


def survival(age):
    return 0.5 ** (age / right.HALF_LIFE)


def dated(ages, prior, atoms, left, survives):
    def likelihood(age):
        return right.binomial_between(atoms, survives(age), left, left)

    return right.update_belief(ages, prior, likelihood)


def answers(prior, yes_probs):
    """The probability of each answer that can happen, and the entropy after it."""
    yes = [p * q for p, q in zip(prior, yes_probs)]
    no = [p * (1 - q) for p, q in zip(prior, yes_probs)]
    return [(sum(row), entropy(p / sum(row) for p in row)) for row in (yes, no) if any(row)]


# bayes_rule


@mistake("bayes_rule", hint="This is P(H and E). What share of P(E) is it?", credit=0.25)
def numerator_only(prior, if_true, if_false):
    return prior * if_true


@mistake("bayes_rule", hint="Your answer ignores the prior. A rare H should stay unlikely.")
def base_rate_ignored(prior, if_true, if_false):
    return right.bayes_rule(0.5, if_true, if_false)


@mistake(
    "bayes_rule",
    hint="You take P(E | not H) to be 1 - `if_false`, but it is `if_false` itself.",
    credit=0.25,
)
def false_alarms_complemented(prior, if_true, if_false):
    return right.bayes_rule(prior, if_true, 1 - if_false)


# event_relation


@mistake(
    "event_relation",
    hint="You treat `p_either` as P(A and B). It is P(A or B): find the overlap from it first.",
)
def either_read_as_both(p_a, p_b, p_either):
    return abs(p_either - p_a * p_b) < 1e-9, p_either < 1e-9


@mistake(
    "event_relation",
    hint="Your answers depend on rounding, as with `==` on floats. Allow a difference of 1e-9.",
    credit=0.5,
)
def floats_compared_exactly(p_a, p_b, p_either):
    p_both = p_a + p_b - p_either
    return p_both == p_a * p_b, p_both == 0


NEVER_BOTH = "You never say that events are both. Try the two definitions with P(A) = 0."


@mistake("event_relation", hint=NEVER_BOTH, credit=0.5)
def exclusive_so_not_independent(p_a, p_b, p_either):
    independent, exclusive = right.event_relation(p_a, p_b, p_either)
    return independent and not exclusive, exclusive


@mistake("event_relation", hint=NEVER_BOTH, credit=0.5)
def independent_so_not_exclusive(p_a, p_b, p_either):
    independent, exclusive = right.event_relation(p_a, p_b, p_either)
    return independent, exclusive and not independent


# hand_probability


@mistake("hand_probability", hint="This is a binomial, as if each card went back into the deck.")
def cards_put_back(deck, special, hand, wanted):
    return right.binomial_between(hand, special / deck, wanted, wanted)


@mistake(
    "hand_probability",
    hint="You choose the special cards only. In how many ways can the rest of the hand be filled?",
    credit=0.25,
)
def other_cards_not_chosen(deck, special, hand, wanted):
    return math.comb(special, wanted) / math.comb(deck, hand)


@mistake(
    "hand_probability",
    hint="You let the rest of the hand hold more special cards. Which cards may it come from?",
    credit=0.25,
)
def rest_from_the_whole_deck(deck, special, hand, wanted):
    ways = math.comb(special, wanted) * math.comb(deck - wanted, hand - wanted)
    return ways / math.comb(deck, hand)


@mistake(
    "hand_probability",
    hint="An impossible hand raises an error, as a negative factorial does. In how many ways can "
    "you choose 5 cards from 4?",
    credit=0.5,
)
def negative_factorial(deck, special, hand, wanted):
    if wanted > special or hand - wanted > deck - special:
        raise ValueError("factorial() not defined for negative values")
    return right.hand_probability(deck, special, hand, wanted)


# binomial_between


@mistake("binomial_between", hint="You leave out `high`. Where does a `range` stop?", credit=0.5)
def high_left_out(n, p, low, high):
    return right.binomial_between(n, p, low, high - 1)


@mistake(
    "binomial_between",
    hint="You leave out `low`. Subtracting P(X ≤ low) takes P(X = low) away too.",
    credit=0.5,
)
def low_left_out(n, p, low, high):
    return right.binomial_between(n, p, low + 1, high)


@mistake(
    "binomial_between",
    hint="You count one ordering for each number of successes. How many are there?",
    credit=0.25,
)
def one_ordering(n, p, low, high):
    return sum(p**k * (1 - p) ** (n - k) for k in range(low, high + 1))


# poisson_at_least


@mistake("poisson_at_least", hint="This is P(X > k). Exactly k events count too.", credit=0.5)
def more_than_k(rate, duration, k):
    return right.poisson_at_least(rate, duration, k + 1)


@mistake(
    "poisson_at_least",
    hint="This is the answer for one hour. How many events do you expect in `duration` hours?",
    credit=0.25,
)
def duration_ignored(rate, duration, k):
    return right.poisson_at_least(rate, 1, k)


@mistake("poisson_at_least", hint="This is P(X = k). Larger counts belong in it too.", credit=0.25)
def exactly_k(rate, duration, k):
    return math.exp(-rate * duration) * (rate * duration) ** k / math.factorial(k)


# normal_between


@mistake(
    "normal_between",
    hint="You use the variance as the standard deviation. Take its square root first.",
    credit=0.5,
)
def variance_as_deviation(mean, variance, low, high):
    return right.normal_between(mean, variance**2, low, high)


@mistake("normal_between", hint="Your bell is too narrow. Is the √2 inside erf there?", credit=0.5)
def root_two_left_out(mean, variance, low, high):
    return right.normal_between(mean, variance / 2, low, high)


@mistake(
    "normal_between",
    hint="You widen the interval by 0.5 at each end. That is for approximating a count.",
    credit=0.5,
)
def continuity_corrected(mean, variance, low, high):
    return right.normal_between(mean, variance, low - 0.5, high + 0.5)


# expectation


@mistake("expectation", hint="This is g(E[X]). Apply g to each value, then average.", credit=0.25)
def g_of_the_mean(values, probs, g):
    return g(right.expectation(values, probs, float))


@mistake("expectation", hint="This is E[X]. You never use `g`.", credit=0.25)
def g_ignored(values, probs, g):
    return right.expectation(values, probs, float)


@mistake(
    "expectation",
    hint="A value that is listed twice loses one of its probabilities, as it does in a dict.",
    credit=0.5,
)
def repeated_values_merged(values, probs, g):
    return sum(g(value) * p for value, p in dict(zip(values, probs)).items())


# Tables


@mistake(
    "normalise_table",
    hint="Each of your rows adds up to 1. In a joint distribution, the whole table does.",
)
def each_row_normalised(table):
    return [[entry / sum(row) for entry in row] for row in table]


@mistake("marginals", hint="The two are swapped. X picks the row, and comes first.", credit=0.5)
def marginals_swapped(joint):
    return right.marginals(joint)[::-1]


@mistake(
    "conditional_expectation",
    hint="You weight by the joint probabilities. Given the row, what should they add up to?",
    credit=0.25,
)
def row_not_normalised(joint, y_values, row):
    return right.expectation(y_values, joint[row], float)


@mistake("conditional_expectation", hint="This is E[Y] over the whole table. Use only `row`.")
def condition_ignored(joint, y_values, row):
    return right.expectation(y_values, right.marginals(joint)[1], float)


# update_belief


@mistake("update_belief", hint=NOT_NORMALISED, credit=0.25)
def products_only(grid, prior, likelihood):
    return [p * likelihood(point) for point, p in zip(grid, prior)]


@mistake("update_belief", hint=PRIOR_IGNORED, credit=0.25)
def likelihood_only(grid, prior, likelihood):
    return right.update_belief(grid, uniform(grid), likelihood)


@mistake(
    "update_belief",
    hint="You give `likelihood` the position of a point. It needs the point itself.",
    credit=0.25,
)
def likelihood_of_the_index(grid, prior, likelihood):
    return right.update_belief(range(len(grid)), prior, likelihood)


@mistake(
    "update_belief",
    hint="You seem to give `likelihood` the whole grid. Call it once for each point.",
    credit=0.25,
)
def whole_grid_at_once(grid, prior, likelihood):
    (posterior,) = right.normalise_table([likelihood(np.array(grid)) * np.array(prior)])
    return posterior


@mistake(
    "update_belief",
    hint="You raise an error when the total is tiny. Only exactly 0 is impossible.",
    credit=0.5,
)
def tiny_total_refused(grid, prior, likelihood):
    if sum(products_only(grid, prior, likelihood)) < 1e-12:
        raise ValueError("the observation is impossible")
    return right.update_belief(grid, prior, likelihood)


# carbon_date


@mistake(
    "carbon_date",
    hint="You use exp(-t / 5730), but after one half-life exactly half should survive.",
    credit=0.5,
)
def half_life_as_mean_life(ages, prior, atoms, left):
    return dated(ages, prior, atoms, left, lambda age: math.exp(-age / right.HALF_LIFE))


@mistake(
    "carbon_date",
    hint="You treat `left` as the atoms that decayed. They are the ones that survived.",
    credit=0.25,
)
def survivors_as_decayed(ages, prior, atoms, left):
    return right.carbon_date(ages, prior, atoms, atoms - left)


@mistake(
    "carbon_date",
    hint="You use only the atoms that survived. Those that decayed are evidence too.",
    credit=0.25,
)
def decayed_atoms_ignored(ages, prior, atoms, left):
    return right.update_belief(ages, prior, lambda age: survival(age) ** left)


@mistake(
    "carbon_date",
    hint="Your decay is very slightly too slow, as with a mean life rounded to 8267 years. "
    "Work from the half-life.",
    credit=0.75,
)
def mean_life_rounded(ages, prior, atoms, left):
    return dated(ages, prior, atoms, left, lambda age: math.exp(-age / 8267))


@mistake("carbon_date", hint=PRIOR_IGNORED, credit=0.25)
def all_ages_alike(ages, prior, atoms, left):
    return right.carbon_date(ages, uniform(ages), atoms, left)


# delivery_date


@mistake(
    "delivery_date",
    hint="You treat `today` as still to come. It has ended, so its news would have been sent.",
    credit=0.5,
)
def today_still_open(days, prior, today, missed):
    return right.delivery_date(days, prior, today - 1, missed)


@mistake(
    "delivery_date",
    hint="You rule out all past days. The baby may have come and the message been missed.",
    credit=0.25,
)
def no_message_is_missed(days, prior, today, missed):
    return right.delivery_date(days, prior, today, 0)


@mistake(
    "delivery_date",
    hint="You weight later days by 1 - `missed`. If the birth is still to come, how likely is "
    "silence?",
    credit=0.25,
)
def likelihoods_add_to_one(days, prior, today, missed):
    return right.update_belief(days, prior, lambda day: missed if day <= today else 1 - missed)


@mistake(
    "delivery_date",
    hint="You take the first entries of `days` to be the past ones. They come in any order.",
    credit=0.5,
)
def days_taken_as_sorted(days, prior, today, missed):
    return right.delivery_date(sorted(days), prior, today, missed)


@mistake("delivery_date", hint=NOT_NORMALISED, credit=0.25)
def past_days_only_scaled(days, prior, today, missed):
    return [p * missed if day <= today else p for day, p in zip(days, prior)]


# information_gain and best_question


@mistake(
    "information_gain",
    hint="This is the entropy that is left after the answer. By how much has it fallen?",
    credit=0.5,
)
def entropy_left(prior, yes_probs):
    return entropy(prior) - right.information_gain(prior, yes_probs)


@mistake(
    "information_gain",
    hint="You average the two answers equally. Weight each by how likely it is.",
    credit=0.25,
)
def answers_weighted_equally(prior, yes_probs):
    return entropy(prior) - sum(after for _, after in answers(prior, yes_probs)) / 2


@mistake(
    "information_gain",
    hint="This is the entropy of the answer. It equals the gain only if the truth settles the "
    "answer: a coin toss has 1 bit, and tells you nothing.",
    credit=0.25,
)
def entropy_of_the_answer(prior, yes_probs):
    return entropy(chance for chance, _ in answers(prior, yes_probs))


@mistake(
    "information_gain",
    hint="You raise an error when one answer cannot happen. It has no posterior, and needs none.",
    credit=0.5,
)
def update_on_an_impossible_answer(prior, yes_probs):
    if len(answers(prior, yes_probs)) < 2:
        raise ValueError("the observation is impossible")
    return right.information_gain(prior, yes_probs)


@mistake("best_question", hint="You pick the question that gains least. Is a sign reversed?")
def least_informative(prior, questions):
    return min(questions, key=lambda name: right.information_gain(prior, questions[name]))


@mistake(
    "best_question",
    hint="You pick the question that is nearest to an even split. A coin toss splits evenly too.",
    credit=0.25,
)
def most_even_split(prior, questions):
    return max(questions, key=lambda name: entropy_of_the_answer(prior, questions[name]))


@mistake(
    "best_question",
    hint="When the only question gains nothing, you return None. It is still the best there is.",
    credit=0.5,
)
def gain_must_be_positive(prior, questions):
    best = right.best_question(prior, questions)
    return best if right.information_gain(prior, questions[best]) > 0 else None
