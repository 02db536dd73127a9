title: One trial, several outcomes
submission: categorical.py
requires: [scipy]

exercises:
  complete_distribution:
    points: 3
    tolerance: {rel: 0, abs: 1e-12}
    examples:
      - {args: [[0.1, null, 0.6]], expect: [0.1, 0.3, 0.6]}
      - {args: [[null, 0.25, 0.75]], expect: [0, 0.25, 0.75]}
      - {args: [[0.7, 0.6, null]], raises: ValueError}
    generate:
      whole: {simplex: {length: [2, 6], floor: 0.01, zeros: true}}
      gap: {int: [0, len(whole) - 1]}
      probs: {expr: "whole[:gap] + [None] + whole[gap + 1:]"}

  is_distribution:
    points: 2
    examples:
      - {args: [[0.5, 0.3, 0.2]], expect: true}
      - {args: [[0.7, 0.2, 0.1]], expect: true}
      - {args: [[0.5, 0.3]], expect: false}
      - {args: [[1.2, -0.2]], expect: false}
    generate:
      whole: {simplex: {length: [1, 12], zeros: true}}
      scale: {choice: [1, 1, 1, 0.9, 1.1, -1]}
      probs: {expr: "[scale * p for p in whole]"}

  one_hot:
    points: 2
    examples:
      - {args: [1, 3], expect: [0, 1, 0]}
      - {args: [3, 3], raises: ValueError}
    generate:
      k: {int: [2, 6]}
      index: {int: [0, k - 1]}

  category_counts:
    points: 2
    examples:
      - {args: [[0, 2, 0, 1, 0], 3], expect: [3, 1, 1]}
      - {args: [[1, 1], 4], expect: [0, 2, 0, 0]}
    generate:
      k: {int: [2, 6]}
      sequence: {sequence: {length: [0, 100], categories: k}}

  empirical_proportions:
    points: 2
    tolerance: {abs: 1e-15}
    examples:
      - {args: [[3, 1, 1]], expect: [0.6, 0.2, 0.2]}
      - {args: [[0, 0, 0]], raises: ValueError}
    generate:
      counts: {counts: {length: [2, 6], total: [1, 100]}}
    properties: [sums_to_one]

  sample_categorical:
    points: 4
    sampler:
      distribution: {categorical: [probs]}
      main: {probs: [0.24, 0.0149, 0.0, 0.3551, 0.24, 0.15]}  # a tie, a zero, a rare outcome
      small_draws: 2500  # enough to notice that an outcome of 0.01 never comes
    examples:
      - {args: [[0.5, 0.3, 0.2]]}
    generate:
      probs: {simplex: {length: [2, 6], floor: 0.01, zeros: true}}
    count: 4
    limits: {cpu_seconds: 60}  # room for a new SciPy distribution on every call

questions:
  missing_mass:
    ask: A trial has three outcomes, with probabilities (0.5, 0.3, ?). What is the third?
    practice: true
    wrong:
      - {answer: 0.8, hint: "That is what the first two outcomes take. What is left?"}
      - {answer: 1/3, hint: Three outcomes need not be equally likely.}
    hint: Exactly one outcome happens, so the three probabilities add up to 1.
    solution: 1 - 0.5 - 0.3 = 0.2.

  expected_one_hot:
    ask: >-
      One outcome is drawn with probabilities (0.2, 0.5, 0.3) and written as a one-hot vector.
      What is the second entry (index 1) of that vector's expected value?
    practice: true
    wrong:
      - {answer: 1, hint: "That is the entry's value in some trials. What is its average over all?"}
      - {answer: 1.1, hint: That averages the labels. Average one entry of the vector instead.}
      - {answer: 0.3, hint: That is the entry at index 2. Indices start at 0.}
    hint: The entry is either 1 or 0. How often is it 1?
    solution: The entry is 1 with probability 0.5 and 0 otherwise, so its mean is 0.5.

  spam_tally:
    ask: >-
      Each of 20 independent emails is spam with the same probability. You record how many are
      spam. Which distribution describes the record most specifically?
    practice: true
    choices: &families {a: Bernoulli, b: binomial, c: categorical, d: multinomial}
    wrong:
      - {answer: a, hint: That describes one email. The record is about 20.}
      - {answer: c, hint: "A categorical record is the label of one trial, not a count."}
      - {answer: d, hint: Each email has just two outcomes. That special case has its own name.}
    hint: How many trials are there, and how many outcomes has each?
    solution: One count over many trials, each with two outcomes, is binomial.

  blood_type:
    ask: >-
      You record the blood type (A, B, AB or O) of the next donor at a clinic.
      Which distribution describes the record most specifically?
    points: 1
    choices: *families

  shirt_sales:
    ask: >-
      Each of 50 customers independently buys a small, medium or large shirt, with the same
      probabilities. You record how many of each size were sold.
      Which distribution describes the record most specifically?
    points: 1
    choices: *families

  trials_in_one_hot:
    ask: >-
      The one-hot vector of a roll of a six-sided die has a multinomial distribution.
      What is that multinomial's number of trials, n?
    points: 1

  unchanged_by_relabelling:
    ask: >-
      A survey codes each commute as walk = 0, bus = 1, bike = 2 or car = 3. Which of these are
      sure to stay the same if the four codes are handed out in another order?
    points: 2
    several: true
    choices:
      a: the mean of the codes
      b: the most common way to commute
      c: the way to commute whose code is the median
      d: the distance between the codes for walk and car
      e: the probability that two independent commuters travel the same way
