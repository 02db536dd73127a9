seed: categorical-3d18939e043ba540b59c7efb  # a course sets its own

exercises:
  complete_distribution:
    cases:
      # The gap in each position, beside zeros and equal entries.
      - {args: [[null, 0.0]]}
      - {args: [[0, null]]}
      - {args: [[null, 1]]}
      - {args: [[1.0, null]]}
      - {args: [[0.0, 0.35, null]]}
      - {args: [[0.25, null, 0.25, 0.25]]}
      - {args: [[0.0, 0.0, 0.0, null, 0.0, 0.0]]}
      - {args: [[1/6, 1/6, 1/6, 1/6, null, 1/6]]}
      - {args: [[0.01, 0.01, 0.01, 0.01, 0.01, null]]}
      - {args: [[null, 0.4, 0.0, 0.3, 0.29, 0.0]]}
      # A small missing mass is still a mass.
      - {args: [[1/3, null, 0.66666]]}
      - {args: [[0.6, 0.39999996, null]]}
      - {args: [[null, 0.45, 0.54999999955]]}
      - {args: [[0.45, null, 0.54999999998]]}
    groups:
      known entries that just exceed 1:
        cases:
          - {args: [[0.33, 0.56, 0.11, null]]}
          - {args: [[0.4, null, 0.6000000009]]}
          - {args: [[null, 0.2, 0.3, 0.1, 0.15, 0.2500000007]]}
          - {args: [[1.0000000009, null]]}
          # The usual tolerance would let -2e-16 pass for 0.
          - {args: [[0.5, 0.5000000000000002, null]], tolerance: {rel: 1e-12, abs: 0}}
          - {args: [[null, 0.75, 0.2500000000000004]], tolerance: {rel: 1e-12, abs: 0}}
      each reason for a ValueError:
        cases:
          # No gap.
          - {args: [[0.4, 0.6]], raises: ValueError}
          - {args: [[0.2, 0.3, 0.1]], raises: ValueError}
          - {args: [[0.5, 0.0, 0.25]], raises: ValueError}
          # Several gaps.
          - {args: [[null, null]], raises: ValueError}
          - {args: [[null, 0.4, null]], raises: ValueError}
          - {args: [[1.0, null, null]], raises: ValueError}
          - {args: [[0.1, null, null, 0.2, null, 0.3]], raises: ValueError}
          # A negative entry.
          - {args: [[null, -0.25]], raises: ValueError}
          - {args: [[-0.1, 0.5, null]], raises: ValueError}
          - {args: [[0.3, null, -0.2, 0.4]], raises: ValueError}
          - {args: [[1.2, -0.2, null]], raises: ValueError}
          - {args: [[0.2, 0.2, null, 0.2, 0.2, -0.01]], raises: ValueError}
          - {args: [[0.5, -1e-18, null]], raises: ValueError}
          # Too much mass.
          - {args: [[null, 1.5]], raises: ValueError}
          - {args: [[0.55, null, 0.55]], raises: ValueError}
          - {args: [[0.2, 0.2, 0.2, 0.2, 0.35, null]], raises: ValueError}
          - {args: [[0.4, null, 0.6000000011]], raises: ValueError}
    counterexamples:
      - {args: [[0.0, 0.5, null]]}
      - {args: [[0.5, 0.5, null]]}
      - {args: [[0.0, null, 0.0]]}
      - {args: [[0.5, 0.5]], raises: ValueError}
      - {args: [[0.5, 0.25]], raises: ValueError}
      - {args: [[0.5, null, null]], raises: ValueError}
      - {args: [[-0.5, 0.5, null]], raises: ValueError}
      - {args: [[null, 0.5, -0.5]], raises: ValueError}
      - {args: [[-1e-18, null]], raises: ValueError}
      - {args: [[0.5, 0.5000000008, null]]}
      - {args: [[0.5, 0.5000000012, null]], raises: ValueError}
      - {args: [[0.5, 0.49999999997, null]]}
      - {args: [[1.0000000000000002, null]], tolerance: {rel: 1e-12, abs: 0}}

  is_distribution:
    cases:
      - {args: [[]], expect: false}
      - {args: [[1.0]], expect: true}
      - {args: [[0.5]], expect: false}
      - {args: [[0.0, 0.0]], expect: false}
      - {args: [[1.0, 1.0]], expect: false}
      - {args: [[0.0, 1.0, 0.0]], expect: true}
      - {args: [[-0.0, 0.25, 0.75]], expect: true}
      - {args: [[0.25, 0.25, 0.25, 0.25]], expect: true}
      - {args: [[1e-300, 0.4, 0.6]], expect: true}
      - {args: [[1e300, 0.5, 1e300]], expect: false}
      - {args: [[0.5, 0.5, 0.0, 0.0, 0.0, 0.0, 0.5]], expect: false}
      # A negative entry in each position, though the sum is 1.
      - {args: [[-0.1, 0.5, 0.6]], expect: false}
      - {args: [[0.7, -0.4, 0.7]], expect: false}
      - {args: [[0.5, 0.5, 0.25, -0.25]], expect: false}
      - {args: [[0.4, -1e-18, 0.6]], expect: false}
    groups:
      sums close to 1:
        # All at about one distance from the threshold, so that every wrong tolerance behaves like
        # one of two named mistakes.
        cases:
          - {args: [[0.33, 0.56, 0.11]], expect: true}
          - {args: [[0.4, 0.6000000009]], expect: true}
          - {args: [[0.4, 0.5999999991]], expect: true}
          - {args: [[1.0000000009]], expect: true}
          - {args: [[0.4, 0.6000000011]], expect: false}
          - {args: [[0.4, 0.5999999989]], expect: false}
      entries that are not finite:
        cases:
          - {args: [[nan]], expect: false}
          - {args: [[nan, 0.4, 0.6]], expect: false}
          - {args: [[0.4, nan, 0.6]], expect: false}
          - {args: [[0.4, 0.6, nan]], expect: false}
          - {args: [[inf]], expect: false}
          - {args: [[0.4, 0.6, inf]], expect: false}
          - {args: [[-inf, 1.0]], expect: false}
          - {args: [[inf, 1.0, -inf]], expect: false}
      long lists:
        generate:
          whole: {simplex: {length: [20, 100]}}
          scale: {choice: [1, 1.0000000011]}
          probs: {expr: "[scale * p for p in whole]"}
        count: 8
    counterexamples:
      - {args: [[]]}
      - {args: [[1.0]]}
      - {args: [[0.0, 1.0]]}
      - {args: [[-0.0, 1.0]]}
      - {args: [[0.6, 0.6, -0.2]]}
      - {args: [[1.0, -1e-18]]}
      - {args: [[1.0, nan]]}
      - {args: [[inf, -inf]]}
      - {args: [[1e300, 1.0]]}
      - {args: [[1.0000000008, 0.0]]}
      - {args: [[0.5, 0.4999999992]]}
      - {args: [[0.5, 0.5000000012]]}
      - {args: [[0.5, 0.4999999988]]}

  one_hot:
    groups:
      # A large `count` on the exercise would let feedback show all 20 inputs, and then being right
      # on them would earn nothing.
      every index:
        generate: {k: {int: [2, 6]}}
        count: 600
      indices out of range:
        cases:
          - {args: [-1, 2], raises: ValueError}
          - {args: [-1, 6], raises: ValueError}
          - {args: [-2, 5], raises: ValueError}
          - {args: [-4, 4], raises: ValueError}
          - {args: [-7, 3], raises: ValueError}
          - {args: [2, 2], raises: ValueError}
          - {args: [6, 6], raises: ValueError}
          - {args: [5, 4], raises: ValueError}
          - {args: [100, 5], raises: ValueError}
    counterexamples:
      - {args: [-1, 3], raises: ValueError}
      - {args: [4, 3], raises: ValueError}

  category_counts:
    cases:
      - {args: [[], 2]}
      - {args: [[], 6]}
      - {args: [[0], 2]}
      - {args: [[5], 6]}
      - {args: [[0, 0, 0], 5]}
      - {args: [[3, 0, 3, 0], 4]}
      - {args: [[2, 1, 2, 2], 3]}
      - {args: [[5, 4, 3, 2, 1, 0], 6]}
    groups:
      the longest sequences:
        generate: {sequence: {sequence: {length: 100, categories: k}}}
    counterexamples:
      - {args: [[], 3]}
      - {args: [[0, 0], 3]}
      - {args: [[2, 0], 3]}

  empirical_proportions:
    cases:
      - {args: [[1, 0]]}
      - {args: [[0, 1]]}
      - {args: [[1, 99]]}
      - {args: [[2, 0, 5]]}
      - {args: [[7, 7, 7]]}
      - {args: [[0, 0, 0, 0, 0, 100]]}
      - {args: [[1, 1, 1, 1, 1, 1]]}
    groups:
      no observations:
        generate: {counts: {counts: {length: [2, 6], total: 0}}}
        count: 40  # enough to reach each length
        raises: ValueError

  sample_categorical:
    cases:
      - {args: [[0.01, 0.99]]}
      - {args: [[0.98, 0.01, 0.01]]}
      - {args: [[0.5, 0.5]]}
      - {args: [[0.0, 0.0, 1.0, 0.0]]}
      - {args: [[0.0, 0.7, 0.2, 0.1, 0.0]]}
      - {args: [[1/6, 1/6, 1/6, 1/6, 1/6, 1/6]]}
    counterexamples:
      - {args: [[0.01, 0.98, 0.01]]}

questions:
  blood_type:
    wrong:
      - {answer: a, hint: A Bernoulli trial has only two outcomes.}
      - {answer: d, hint: There is one donor. That special case has its own name.}
    solution: One trial with four possible outcomes is categorical.
  shirt_sales:
    wrong:
      - {answer: b, hint: "That describes the count of one size, but all three are recorded."}
      - {answer: c, hint: That describes one customer. The record is about 50.}
    solution: Counts over 50 independent trials, each with three outcomes, are multinomial.
  trials_in_one_hot:
    wrong:
      - {answer: 6, hint: "That is k, the number of categories. How often is the die rolled?"}
    solution: A one-hot vector holds the counts of a single trial, so n = 1.
  unchanged_by_relabelling:
    wrong:
      - {answer: [b], hint: "Does the chance of a match depend on what the categories are called?"}
      - {answer: [b, c, e], hint: "A median needs an order, and the order comes from the codes."}
    solution: >-
      b and e depend only on how likely each way to commute is. A mean, a median and a distance
      use the order or spacing of the codes, which is arbitrary.

equivalent:
  - function: complete_distribution
    change: "missing < -SLACK -> missing <= -SLACK"
    reason: &unreachable A float near 1 differs from 1 by a multiple of 2^-53, and 1e-9 is not one.
  - function: is_distribution
    change: "abs(sum(probs) - 1) <= SLACK -> abs(sum(probs) - 1) < SLACK"
    reason: *unreachable
