"""The small assignment that `autograder new` writes when it is given no solution."""

QUESTIONS: tuple[str, ...] = ("two_sixes",)

SOLUTION = '''\
def at_least_one(n, p):
    """The probability of at least one success in n independent trials, each with probability p.

    n is 0 to 50. Raise ValueError if it is negative.
    """
    if n < 0:
        raise ValueError("n is negative")
    return 1 - (1 - p) ** n


def normalize(weights):
    """Scale 1 to 6 positive weights so that they add up to 1."""
    total = sum(weights)
    return [weight / total for weight in weights]


two_sixes = 1 / 36
'''

EXERCISES = """\
exercises:
  at_least_one:  # a function of the solution
    points: 4
    tolerance: {rel: 1e-9, abs: 1e-12}
    examples:  # students see these
      - {args: [2, 0.5], expect: 0.75}
      - {args: [4, 1/6]}  # the solution gives the expected value
      - {args: [-1, 0.5], raises: ValueError}
    generate:  # hidden inputs, typical ones and edges
      n: {int: [0, 50]}
      p: {float: [0, 1]}
    properties: [probability]
  normalize:
    points: 4
    examples:
      - {args: [[1, 3]], expect: [0.25, 0.75]}
    generate:
      weights: {list: {length: [1, 6], of: {float: [0.1, 100]}}}
    properties: [sums_to_one]
questions:
  two_sixes:  # a variable of the solution
    ask: What is the probability that two fair dice both show a six?
    points: 2
    digits: 3
"""

HIDDEN = """\
exercises:
  at_least_one:
    cases:  # hidden, written like examples
      - {args: [0, 0.3], expect: 0}
      - {args: [-3, 0.2], raises: ValueError}
questions:
  two_sixes:
    wrong:
      - {answer: 1/3, hint: Probabilities of independent events multiply.}
    solution: 1/6 times 1/6
"""

MISTAKES = '''\
"""Wrong solutions. A submission that behaves like one of them gets its hint."""

from autograder import mistake


@mistake("at_least_one", hint="Adding counts some outcomes twice. Try the complement.", credit=0.25)
def adds_the_probabilities(n, p):
    if n < 0:
        raise ValueError("n is negative")
    return n * p
'''

ALTERNATIVES = '''\
"""Other right solutions. `autograder verify` demands full marks for each."""

from autograder import alternative


@alternative("at_least_one")
def by_first_success(n, p):
    if n < 0:
        raise ValueError("n is negative")
    return sum((1 - p) ** failures * p for failures in range(n))
'''
