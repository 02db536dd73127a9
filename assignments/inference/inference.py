"""From evidence to belief. README.md has the lesson and each function's full contract."""

HALF_LIFE = 5730  # of carbon-14, in years


def bayes_rule(prior, if_true, if_false):
    """Return P(H | E), from P(H), P(E | H) and P(E | not H).

    Raise ValueError if the evidence has probability 0.
    """
    raise NotImplementedError


def event_relation(p_a, p_b, p_either):
    """Return the pair (independent, exclusive), from P(A), P(B) and P(A or B).

    Probabilities that differ by less than 1e-9 count as equal.
    """
    raise NotImplementedError


def hand_probability(deck, special, hand, wanted):
    """Return the probability of exactly `wanted` special cards in a hand of `hand` cards.

    The deck has `deck` cards, of which `special` are special. No card is put back.
    """
    raise NotImplementedError


def binomial_between(n, p, low, high):
    """Return the probability of `low` to `high` successes, both included, in `n` trials."""
    raise NotImplementedError


def poisson_at_least(rate, duration, k):
    """Return the probability of `k` or more events in `duration` hours, at `rate` an hour."""
    raise NotImplementedError


def normal_between(mean, variance, low, high):
    """Return the probability that a normal variable lies between `low` and `high`.

    `low` may be -inf, and `high` may be inf.
    """
    raise NotImplementedError


def expectation(values, probs, g):
    """Return E[g(X)], where X is values[i] with probability probs[i]. `g` takes one number."""
    raise NotImplementedError


def normalise_table(table):
    """Return a new table in the same proportions, whose entries add up to 1.

    Raise ValueError if every entry is 0.
    """
    raise NotImplementedError


def marginals(joint):
    """Return the pair (distribution of X, distribution of Y). X picks the row, Y the column."""
    raise NotImplementedError


def conditional_expectation(joint, y_values, row):
    """Return the expectation of Y given that X picks `row`. In column j, Y is y_values[j].

    Raise ValueError if that row has probability 0.
    """
    raise NotImplementedError


def update_belief(grid, prior, likelihood):
    """Return the posterior probability of each point of `grid`, in the same order.

    likelihood(point) says how likely the observation is if that one point is the truth.
    Raise ValueError if the observation has probability 0.
    """
    raise NotImplementedError


def carbon_date(ages, prior, atoms, left):
    """Return the posterior over `ages`, given that `left` of `atoms` atoms have not decayed."""
    raise NotImplementedError


def delivery_date(days, prior, today, missed):
    """Return the posterior over the day of birth, given no news by the end of `today`.

    News of a birth reaches you on the same day or, with probability `missed`, never.
    Raise ValueError if having no news has probability 0.
    """
    raise NotImplementedError


def information_gain(prior, yes_probs):
    """Return the expected fall in entropy, in bits, from hearing the answer to a question.

    If hypothesis i is true, the answer is yes with probability yes_probs[i], and otherwise no.
    """
    raise NotImplementedError


def best_question(prior, questions):
    """Return the name of the most informative question. `questions` maps names to yes_probs."""
    raise NotImplementedError


# The questions are in README.md. Replace each None with a number, a fraction such as 5 / 36,
# a label such as "c", or a list of labels.

# Practice
two_alarms = None
exclusive_and_independent = None
full_house = None
most_bits = None

# Graded
second_ace = None
quiet_minutes = None
days_still_to_wait = None
posterior_unchanged = None
