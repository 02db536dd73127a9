"""From evidence to belief: the reference solution."""

import math

HALF_LIFE = 5730


def bayes_rule(prior, if_true, if_false):
    evidence = prior * if_true + (1 - prior) * if_false
    if evidence == 0:
        raise ValueError("the evidence is impossible")
    return prior * if_true / evidence


def event_relation(p_a, p_b, p_either):
    p_both = p_a + p_b - p_either
    return round(p_both - p_a * p_b, 9) == 0, round(p_both, 9) == 0


def hand_probability(deck, special, hand, wanted):
    ways = math.comb(special, wanted) * math.comb(deck - special, hand - wanted)
    return ways / math.comb(deck, hand)


def _binomial_pmf(n, p, k):
    return math.comb(n, k) * p**k * (1 - p) ** (n - k)


def binomial_between(n, p, low, high):
    return math.fsum(_binomial_pmf(n, p, k) for k in range(low, high + 1))


def poisson_at_least(rate, duration, k):
    mean = rate * duration
    return 1 - math.exp(-mean) * sum(mean**i / math.factorial(i) for i in range(k))


def normal_between(mean, variance, low, high):
    scale = math.sqrt(2 * variance)
    return (math.erf((high - mean) / scale) - math.erf((low - mean) / scale)) / 2


def expectation(values, probs, g):
    return sum(g(value) * p for value, p in zip(values, probs))


def normalise_table(table):
    total = sum(map(sum, table))
    if total == 0:
        raise ValueError("every entry is 0")
    return [[entry / total for entry in row] for row in table]


def marginals(joint):
    return [sum(row) for row in joint], [sum(column) for column in zip(*joint)]


def conditional_expectation(joint, y_values, row):
    (given_row,) = normalise_table([joint[row]])
    return expectation(y_values, given_row, float)


def update_belief(grid, prior, likelihood):
    weights = [p * likelihood(point) for point, p in zip(grid, prior)]
    (posterior,) = normalise_table([weights])
    return posterior


def carbon_date(ages, prior, atoms, left):
    def likelihood(age):
        return _binomial_pmf(atoms, 0.5 ** (age / HALF_LIFE), left)

    return update_belief(ages, prior, likelihood)


def delivery_date(days, prior, today, missed):
    return update_belief(days, prior, lambda day: missed if day <= today else 1.0)


def _entropy(probs):
    return -sum(p * math.log2(p) for p in probs if p)


def information_gain(prior, yes_probs):
    # Information is mutual, so this measures the answer's entropy and needs no posterior.
    yes = sum(p * q for p, q in zip(prior, yes_probs))
    no = sum(p * (1 - q) for p, q in zip(prior, yes_probs))
    noise = sum(p * _entropy([q, 1 - q]) for p, q in zip(prior, yes_probs))
    return _entropy([yes, no]) - noise


def best_question(prior, questions):
    return max(questions, key=lambda name: information_gain(prior, questions[name]))


two_alarms = 81 / 180
exclusive_and_independent = "b"
full_house = 3744 / 2598960
most_bits = 1

second_ace = 1 / 33
quiet_minutes = math.exp(-1.5)
days_still_to_wait = 5 / 3
posterior_unchanged = ["a", "d"]
