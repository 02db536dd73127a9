title: Counts and sequences
submission: multinomial.py
requires: [scipy]

exercises:
  multinomial_coefficient:
    points: 3
    examples:
      - {args: [[2, 1, 0]], expect: 3}
      - {args: [[4, 6]], expect: 210}
      - {args: [[3, 5, 2]], expect: 2520}
    generate:
      counts: {counts: {length: [2, 6], total: [0, 100]}}

  sequence_probability:
    points: 2
    examples:
      - {args: [[0, 0, 1], [0.5, 0.3, 0.2]], expect: 0.075}
      - {args: [[0, 1, 0], [0.6, 0.4]], expect: 0.144}
    generate:
      k: {int: [2, 6]}
      sequence: {sequence: {length: [0, 100], categories: k}}
      probs: &probs {simplex: {length: k, floor: 0.01, zeros: true}}

  count_probability:
    points: 4
    examples:
      - {args: [[2, 1, 0], [0.5, 0.3, 0.2]], expect: 0.225}
      - {args: [[1, 1, 0], [0.5, 0.3, 0.2]], expect: 0.3}
      - {args: [[0, 2, 0, 2, 0, 2], [0.2, 0.3, 0.1, 0.1, 0.1, 0.2]], expect: 0.00324}
    generate: &counts_and_probs
      k: {int: [2, 6]}
      counts: {counts: {length: k, total: [0, 100]}}
      probs: *probs
    properties: [{sums_to_one_over: counts}]

  log_count_probability:
    points: 4
    tolerance: {abs: 1e-6}
    examples:
      - {args: [[2, 1, 0], [0.5, 0.3, 0.2]], expect: -1.4916549}
      - {args: [[1, 1], [1.0, 0.0]], expect: -inf}
      - {args: [[1000, 1000], [0.5, 0.5]], expect: -4.0263676}
    generate: *counts_and_probs
    limits: {cpu_seconds: 30}  # room for exact factorials of 100,000

  sequences_with_counts:
    points: 3
    compare: unordered
    examples:
      - {args: [[2, 1, 0]], expect: [[0, 0, 1], [0, 1, 0], [1, 0, 0]]}
      - {args: [[1, 0, 1]], expect: [[0, 2], [2, 0]]}
    generate:
      counts: {counts: {length: [2, 6], total: [0, 5]}}
    limits: {cpu_seconds: 30}  # room for filtering all 6^7 sequences

  count_table_size:
    points: 2
    examples:
      - {args: [2, 3], expect: 6}
      - {args: [10, 2], expect: 11}
    generate:
      n: {int: [0, 100]}
      k: {int: [2, 4]}
    limits: {cpu_seconds: 60}  # room for counting the vectors one by one

questions:
  orderings_of_wins:
    ask: A team wins 4 games, draws 1 and loses 5. In how many orders can that happen?
    practice: true
    wrong:
      - {answer: 3628800, hint: "That is 10!, but swapping two wins gives the same order."}
      - {answer: 210, hint: That places the wins. The draw still needs a place among the rest.}
    hint: Start from all orders of 10 games, then divide out the swaps that change nothing.
    solution: 10! / (4! 1! 5!) = 1260.

  two_fives_and_a_two:
    ask: You roll three fair dice. What is the probability of two fives and a two, in any order?
    practice: true
    digits: 3
    wrong:
      - {answer: 1/216, hint: "That is one ordering. Which die shows the two?"}
      - {answer: 6/216, hint: Swapping the two fives does not make a new ordering.}
    hint: Multiply the probability of one ordering by the number of orderings.
    solution: The two can be on any of 3 dice, and each ordering has probability 1/216, so 3/216.

  joint_table_entries:
    ask: >-
      Ten variables have five values each. How many entries has their joint table, which gives a
      probability for every sequence of ten values?
    practice: true
    wrong:
      - {answer: 50, hint: "Each further variable multiplies the entries; it does not add to them."}
      - {answer: 100000, hint: Base and exponent are swapped. Try one variable with five values.}
      - {answer: 1001, hint: That is the number of count vectors. Here the order matters.}
    hint: How many entries are there for one variable? For two?
    solution: 5^10 = 9,765,625. There are only 1,001 count vectors.

  each_face_against_all_sixes:
    ask: You roll six fair dice. How many times as likely is one of each face as six sixes?
    points: 1

  seven_rolls:
    ask: >-
      You roll a fair die seven times. What is the probability of 1 one, 1 two, 2 fours and
      3 sixes, in any order? Give a fraction, or at least three significant digits.
    points: 1
    digits: 3
