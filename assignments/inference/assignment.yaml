title: From evidence to belief
submission: inference.py
requires: [scipy]
tolerance: {rel: 1e-9, abs: 1e-10}

# The generators are in hidden.yaml, since most of them need checks.py.
exercises:
  bayes_rule:
    points: 2
    examples:
      - {args: [0.01, 0.9, 0.1], expect: 1/12}
      - {args: [0.5, 0.2, 0.6], expect: 0.25}
      - {args: [0.3, 0.0, 0.0], raises: ValueError}

  event_relation:
    points: 2
    examples:
      - {args: [0.5, 0.5, 0.75], expect: [true, false]}
      - {args: [0.1, 0.2, 0.3], expect: [false, true]}
      - {args: [0.5, 0.4, 0.6], expect: [false, false]}

  hand_probability:
    points: 2
    examples:
      - {args: [5, 2, 3, 1], expect: 0.6}
      - {args: [52, 4, 5, 2], expect: 103776/2598960}

  binomial_between:
    points: 2
    examples:
      - {args: [4, 0.5, 1, 2], expect: 0.625}
      - {args: [3, 0.2, 2, 3], expect: 0.104}
    limits: {cpu_seconds: 20}  # room for exact fractions

  poisson_at_least:
    points: 2
    examples:
      - {args: [4.0, 0.5, 1], expect: 0.8646647168}
      - {args: [1.5, 2.0, 3], expect: 0.5768099189}

  normal_between:
    points: 2
    tolerance: {abs: 1e-6}  # room for numerical integration
    examples:
      - {args: [0.0, 1.0, -1.0, 1.0], expect: 0.6826895}
      - {args: [100.0, 225.0, 130.0, inf], expect: 0.0227501}
    limits: {cpu_seconds: 20}

  expectation:
    points: 2
    examples:
      - {args: [[0, 10], [0.75, 0.25], !function "lambda x: x"], expect: 2.5}
      - {args: [[-1, 0, 2], [0.5, 0.3, 0.2], !function "lambda x: x * x"], expect: 1.3}

  normalise_table:
    points: 1
    examples:
      - {args: [[[6, 3, 1], [2, 3, 5]]], expect: &weather [[0.3, 0.15, 0.05], [0.1, 0.15, 0.25]]}
      - {args: [[[0, 0], [0, 0]]], raises: ValueError}

  marginals:
    points: 1
    examples:
      - {args: [*weather], expect: [[0.5, 0.5], [0.4, 0.3, 0.3]]}

  conditional_expectation:
    points: 2
    examples:
      - {args: [*weather, [0, 10, 20], 1], expect: 13.0}
      - {args: [[[0.0, 0.0], [0.4, 0.6]], [1, 2], 0], raises: ValueError}

  update_belief:
    points: 4
    examples:
      - args: [[0.2, 0.5, 0.8], [0.25, 0.5, 0.25], !function "lambda bias: bias"]
        expect: [0.1, 0.5, 0.4]
      - args: [[1, 2], [1.0, 0.0], !function "lambda x: float(x == 2)"]
        raises: ValueError

  carbon_date:
    points: 3
    examples:
      - {args: [[5730, 11460], [0.5, 0.5], 2, 1], expect: [4/7, 3/7]}
      - {args: [[0, 5730, 11460], [0.2, 0.4, 0.4], 2, 2], expect: [8/13, 4/13, 1/13]}
    limits: {cpu_seconds: 20}

  delivery_date:
    points: 3
    examples:
      - {args: [[-1, 0, 1, 2], [0.2, 0.4, 0.3, 0.1], 0, 0.0], expect: [0.0, 0.0, 0.75, 0.25]}
      - {args: [[-1, 0, 1, 2], [0.25, 0.25, 0.25, 0.25], 0, 0.25], expect: [0.1, 0.1, 0.4, 0.4]}

  information_gain:
    points: 3
    examples:
      - {args: [[0.5, 0.25, 0.25], [0.0, 1.0, 0.0]], expect: 0.8112781245}
      - {args: [[0.5, 0.5], [0.9, 0.1]], expect: 0.5310044064}

  best_question:
    points: 2
    examples:
      - args: [[0.5, 0.25, 0.25], {barks: [0.0, 1.0, 0.0], purrs: [1.0, 0.0, 0.0]}]
        expect: purrs
      - args: [[0.5, 0.25, 0.25], {barks: [0.0, 1.0, 0.0], asleep: [0.6, 0.4, 0.4]}]
        expect: barks

questions:
  two_alarms:
    ask: >-
      1% of parts are faulty. A test flags 90% of faulty parts and 10% of sound ones. A part is
      flagged in two tests, which are independent given its state. How likely is it to be faulty?
    practice: true
    digits: 3
    wrong:
      - {answer: 1/12, hint: That is the belief after one test. Use it as the prior for the second.}
      - {answer: 0.81, hint: "That is P(two flags | faulty). You need the reverse."}
      - {answer: 1/144, hint: Posteriors do not multiply. Likelihoods do.}
    hint: Two flags have probability 0.9 × 0.9 for a faulty part. What about a sound one?
    solution: 0.01 × 0.81 / (0.01 × 0.81 + 0.99 × 0.01) = 0.45.

  exclusive_and_independent:
    ask: When are two exclusive events also independent?
    practice: true
    choices:
      a: always
      b: just when at least one has probability 0
      c: just when their probabilities add up to 1
      d: never
    wrong:
      - {answer: a, hint: "If you learn that one has happened, what do you know about the other?"}
      - {answer: c, hint: "Heads and tails add up to 1. Does one tell you about the other?"}
      - {answer: d, hint: "Nearly. Can P(A) × P(B) be 0?"}
    hint: Each word gives a value for P(A and B). When do the two agree?
    solution: P(A and B) must be both 0 and P(A) × P(B), so one of the factors is 0.

  full_house:
    ask: >-
      You are dealt 5 of 52 cards (13 ranks in 4 suits). What is the probability of three of one
      rank and two of another?
    practice: true
    digits: 3
    wrong:
      - {answer: 1872/2598960, hint: Three kings with two fives differs from three fives with two kings.}
      - {answer: 24/2598960, hint: That is for two given ranks. In how many ways can they be chosen?}
    hint: Choose the rank of the three and their suits, then the rank of the two and theirs.
    solution: 13 × C(4, 3) × 12 × C(4, 2) = 3,744 hands out of C(52, 5) = 2,598,960.

  most_bits:
    ask: What is the most information, in bits, that one yes-or-no question can be expected to give?
    practice: true
    wrong:
      - {answer: 2, hint: "There are two answers. How many bits does it take to write one down?"}
      - {answer: 0.5, hint: That is the best probability for a yes. What is its entropy?}
    hint: Try two equally likely hypotheses, and a question that tells them apart.
    solution: 1 bit, when the truth settles the answer and both answers are equally likely.

  second_ace:
    ask: >-
      You are dealt 2 of 52 cards, of which 4 are aces. Given that at least one of yours is an ace,
      what is the probability that both are?
    points: 1
    digits: 3

  quiet_minutes:
    ask: >-
      Calls arrive as a Poisson process, at 18 an hour. What is the probability of no call in the
      next 5 minutes?
    points: 1
    digits: 3

  days_still_to_wait:
    ask: >-
      A baby will be born on day 0, 1, 2, 3 or 4 with probabilities 0.15, 0.25, 0.3, 0.2 and 0.1.
      Day 1 ends, and it is not born yet. What is the expectation of (day of birth − 1)?
    points: 1
    digits: 3

  posterior_unchanged:
    ask: Which of these never change the final posterior over a grid?
    points: 1
    several: true
    choices:
      a: multiplying every likelihood by 10
      b: adding 0.1 to every likelihood
      c: updating twice on one and the same observation
      d: swapping the order of two observations that are independent given the hypothesis
      e: replacing the prior with a uniform one
