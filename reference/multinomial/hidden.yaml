seed: multinomial-960ab1c9f8ce06caeb4a25b0  # a course sets its own

exercises:
  multinomial_coefficient:
    groups:
      zeros and equal counts:
        cases:
          - {args: [[0, 0]]}
          - {args: [[0, 0, 0, 0, 0, 0]]}
          - {args: [[0, 1]]}
          - {args: [[9, 0]]}
          - {args: [[0, 4, 3]]}
          - {args: [[4, 0, 3, 2]]}
          - {args: [[3, 3]]}
          - {args: [[2, 2, 2, 1, 0]]}
          - {args: [[1, 1, 1, 1, 1, 1]]}
      large totals:
        cases:
          - {args: [[10, 11]]}  # 21! is the first factorial past 64 bits
          - {args: [[11, 12]]}  # 23! is the first that a float rounds
          - {args: [[28, 29]]}  # the answer is just past 53 bits
          - {args: [[33, 34]]}  # and past 63
          - {args: [[100, 0]]}
          - {args: [[1, 99]]}
          - {args: [[50, 50]]}
          - {args: [[17, 17, 17, 17, 16, 16]]}
    counterexamples:
      - {args: [[0, 0, 0]]}
      - {args: [[2, 2]]}
      - {args: [[20, 2]]}
      - {args: [[40, 40]]}
      - {args: [[15, 15, 15]]}
      - {args: [[40, 30, 30]]}

  sequence_probability:
    cases:
      - {args: [[1, 0, 2, 1], [0.2, 0.6, 0.2]]}
      - {args: [[3, 3, 1, 0, 2], [0.15, 0.15, 0.35, 0.35]]}
      - {args: [[5, 4, 3, 2, 1, 0, 5], [1/6, 1/6, 1/6, 1/6, 1/6, 1/6]]}
    groups:
      empty and impossible sequences:
        cases:
          - {args: [[], [0.35, 0.65]]}
          - {args: [[], [0.0, 0.1, 0.2, 0.3, 0.4, 0.0]]}
          - {args: [[0], [0.35, 0.65]]}
          - {args: [[0], [0.0, 1.0]]}
          - {args: [[1, 1, 1], [0.0, 1.0]]}
          - {args: [[0, 2, 2], [0.45, 0.0, 0.55]]}
          - {args: [[1, 0, 1], [0.45, 0.55, 0.0]]}
          - {args: [[0, 1, 2], [0.0, 0.45, 0.55]]}
          - {args: [[0, 1, 2], [0.45, 0.0, 0.55]]}
          - {args: [[0, 1, 2], [0.45, 0.55, 0.0]]}
      tiny probabilities:
        generate:
          sequence: {sequence: {length: 100, categories: k - 1}}
          probs: {expr: "[0.01] * (k - 1) + [1 - 0.01 * (k - 1)]"}
        count: 6
    counterexamples:
      - {args: [[], [0.5, 0.5]]}
      - {args: [[0, 0], [1.0, 0.0]]}
      - {args: [[0, 1], [1.0, 0.0]]}
      - {args: [[0, 1], [1/3, 2/3]]}
      - {args: [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0.01, 0.99]]}

  count_probability:
    # A method may take the last probability to be 1 minus the rest. A 0 must survive that.
    where: &last_zero_is_exact probs[-1] > 0 or np.sum(probs) == math.fsum(probs) == 1
    groups:
      zero counts and zero probabilities:
        cases: &zeros
          - {args: [[0, 0], [0.35, 0.65]]}
          - {args: [[0, 0, 0, 0, 0, 0], [0.0, 0.1, 0.2, 0.3, 0.4, 0.0]]}
          - {args: [[0, 1], [0.35, 0.65]]}
          - {args: [[7, 0], [1.0, 0.0]]}
          - {args: [[0, 100, 0], [0.0, 1.0, 0.0]]}
          - {args: [[0, 3, 2], [0.0, 0.45, 0.55]]}
          - {args: [[3, 0, 2], [0.45, 0.0, 0.55]]}
          - {args: [[3, 2, 0], [0.45, 0.55, 0.0]]}
          - {args: [[0, 4, 0, 4, 0], [0.1, 0.25, 0.3, 0.25, 0.1]]}
          # Impossible.
          - {args: [[0, 4], [1.0, 0.0]]}
          - {args: [[1, 3, 2], [0.0, 0.45, 0.55]]}
          - {args: [[3, 2, 2], [0.45, 0.0, 0.55]]}
          - {args: [[3, 2, 1], [0.45, 0.55, 0.0]]}
          - {args: [[0, 3, 1, 2], [0.0, 0.45, 0.0, 0.55]]}
      large totals and tiny probabilities:
        cases: &extremes
          - {args: [[10, 11], [0.35, 0.65]]}
          - {args: [[50, 50], [0.5, 0.5]]}
          - {args: [[100, 0], [0.01, 0.99]]}
          - {args: [[0, 100], [0.01, 0.99]]}
          - {args: [[1, 0, 99], [0.49, 0.5, 0.01]]}
          - {args: [[20, 20, 20, 20, 20, 0], [0.01, 0.01, 0.01, 0.01, 0.01, 0.95]]}
          - {args: [[17, 17, 17, 17, 16, 16], [1/6, 1/6, 1/6, 1/6, 1/6, 1/6]]}
    counterexamples:
      - {args: [[0, 0], [0.5, 0.5]]}
      - {args: [[2, 0], [1.0, 0.0]]}
      - {args: [[1, 1], [1.0, 0.0]]}
      - {args: [[0, 1, 1], [0.0, 0.0, 1.0]]}
      - {args: [[40, 40], [0.5, 0.5]]}
      - {args: [[15, 15, 15], [0.5, 0.25, 0.25]]}
      - {args: [[99, 0], [0.01, 0.99]]}

  log_count_probability:
    where: *last_zero_is_exact
    groups:
      zero counts and zero probabilities: {cases: *zeros}
      tiny probabilities: {cases: *extremes}
      large totals:
        # Few of them, and the largest with probabilities that are short in binary, so that exact
        # factorials and fractions stay affordable. Counts near their means keep the log small,
        # where the relative tolerance cannot hide an approximation.
        cases:
          - {args: [[80, 91], [0.45, 0.55]]}  # 171! is the first factorial too large for a float
          - {args: [[160, 0], [0.01, 0.99]]}  # 1e-320, which a float holds to three digits
          - {args: [[400, 0, 3], [0.01, 0.0, 0.99]]}
          - {args: [[700, 1, 800], [0.45, 0.0, 0.55]]}
          - {args: [[510, 0, 1490, 1, 999], [0.17, 0.01, 0.49, 0.01, 0.32]]}
          - {args: [[4010, 5020, 2970], [1/3, 5/12, 1/4]]}
          - {args: [[0, 100000, 0], [0.984375, 0.015625, 0.0]]}
          - args:
              - [25100, 12400, 37450, 6300, 1570, 17180]
              - [0.25, 0.125, 0.375, 0.0625, 0.015625, 0.171875]
            tolerance: {abs: 4e-6}  # adding 300,000 logs one by one drifts a little past 1e-6
    counterexamples:
      - {args: [[0, 0], [0.5, 0.5]]}
      - {args: [[2, 0], [1.0, 0.0]]}
      - {args: [[40, 40], [0.5, 0.5]]}
      - {args: [[200, 0], [0.01, 0.99]]}
      - {args: [[161, 0], [0.01, 0.99]]}
      - {args: [[0, 1, 1], [0.0, 0.0, 1.0]]}
      - {args: [[2000, 0], [1.0, 0.0]]}
      - {args: [[2000, 1], [1.0, 0.0]]}
      - {args: [[3000, 0], [0.015625, 0.984375]]}
      - {args: [[6000, 6000], [0.5, 0.5]]}

  sequences_with_counts:
    cases:
      - {args: [[0, 0]]}
      - {args: [[0, 0, 0, 0, 0, 0]]}
      - {args: [[0, 1]]}
      - {args: [[0, 0, 0, 0, 0, 3]]}
      - {args: [[0, 2, 0, 2, 0]]}
    groups:
      the largest totals:
        # Only one case has 6^7 sequences to filter.
        cases:
          - {args: [[7, 0]]}
          - {args: [[3, 4]]}
          - {args: [[2, 2, 2]]}
          - {args: [[2, 0, 3, 2]]}
          - {args: [[1, 1, 1, 1, 1, 1]]}
          - {args: [[1, 1, 1, 2, 1, 1]]}
    counterexamples:
      - {args: [[0, 0, 0]]}
      - {args: [[2, 0]]}
      - {args: [[2, 2]]}
      - {args: [[6, 1]]}
      - {args: [[2, 1, 1, 1, 1, 1]]}

  count_table_size:
    count: 2000  # nearly every input, as truncating a float goes wrong only here and there
    groups:
      five or six categories:
        generate: {n: {int: [0, 25]}, k: {int: [5, 6]}}
        cases: [{args: [0, 5]}, {args: [0, 6]}, {args: [1, 6]}]
        count: 400
      the largest tables:
        cases:
          - {args: [100, 5]}
          - {args: [100, 6]}
    counterexamples:
      - {args: [0, 3]}
      - {args: [1, 3]}
      - {args: [30, 3]}
      - {args: [9, 6]}
      - {args: [23, 6]}
      - {args: [45, 5]}
      - {args: [99, 4]}

questions:
  each_face_against_all_sixes:
    wrong:
      - {answer: 1, hint: "Any two sequences are equally likely. How many give one of each face?"}
      - {answer: 1/720, hint: The ratio is upside down.}
    solution: >-
      Every sequence has probability 1/6^6. One of each face has 6! = 720 orderings,
      and six sixes has one.
  seven_rolls:
    wrong:
      - {answer: 1/279936, hint: "That is one ordering. How many share these counts?"}
      - {answer: 5040/279936, hint: Swapping equal faces does not make a new ordering.}
    solution: 7! / (1! 1! 2! 3!) = 420 orderings, each of probability 1/6^7, give about 0.00150.

equivalent:
  - function: sequences_with_counts
    change: "sorted(set(itertools.permutations(outcomes))) -> set(itertools.permutations(outcomes))"
    reason: Any order is right. Sorting only makes the expected value easier to read in feedback.
