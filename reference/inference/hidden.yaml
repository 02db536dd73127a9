seed: inference-ead1db23b935a604f20b8cda  # a course sets its own

exercises:
  bayes_rule:
    generate: {prior: &chance {python: chance}, if_true: *chance, if_false: *chance}
    where: prior * if_true + (1 - prior) * if_false > 0
    groups:
      certain and very rare events:
        cases:
          - {args: [0.0, 0.7, 0.2]}
          - {args: [0.0, 0.0, 0.2]}
          - {args: [1.0, 0.7, 0.2]}
          - {args: [1.0, 0.7, 0.0]}
          - {args: [0.35, 0.0, 0.2]}
          - {args: [0.35, 0.7, 0.0]}
          - {args: [0.35, 0.7, 0.7]}
          - {args: [0.35, 1.0, 1.0]}
          - {args: [1e-6, 1e-6, 0.0]}
          - {args: [1e-6, 0.9, 1e-6]}
          - {args: [0.999999, 0.0, 1e-6]}
      impossible evidence:
        raises: ValueError
        cases: [{args: [0.6, 0.0, 0.0]}, {args: [0.0, 0.7, 0.0]}, {args: [1.0, 0.0, 0.7]}]
    counterexamples:
      - {args: [0.0, 0.5, 0.0], raises: ValueError}
      - {args: [1.0, 0.0, 0.5], raises: ValueError}
      - {args: [1e-6, 2e-6, 0.0]}

  event_relation:
    generate: two_events
    count: 120
    groups:
      certain, impossible and nearly independent events:
        cases:
          - {args: [0.0, 0.0, 0.0], expect: [true, true]}
          - {args: [0.0, 0.37, 0.37], expect: [true, true]}
          - {args: [0.37, 0.0, 0.37], expect: [true, true]}
          - {args: [1.0, 0.0, 1.0], expect: [true, true]}
          - {args: [1.0, 0.37, 1.0], expect: [true, false]}
          - {args: [1.0, 1.0, 1.0], expect: [true, false]}
          - {args: [0.37, 0.63, 1.0], expect: [false, true]}
          - {args: [0.37, 0.37, 0.37], expect: [false, false]}
          - {args: [0.01, 0.01, 0.02], expect: [false, true]}
          - {args: [0.01, 0.01, 0.0199], expect: [true, false]}
          - {args: [0.99, 0.99, 1.0], expect: [false, false]}
          - {args: [0.01, 0.06, 0.07], expect: [false, true]}  # the float sum is too small
          - {args: [0.01, 0.05, 0.06], expect: [false, true]}  # and here too large
    counterexamples:
      - {args: [0.0, 0.5, 0.5]}
      - {args: [0.5, 0.0, 0.5]}
      - {args: [0.1, 0.3, 0.37]}
      - {args: [0.5, 0.5, 0.7501]}
      - {args: [0.5, 0.5, 0.9999]}

  hand_probability:
    generate:
      deck: {int: [1, 104]}
      special: {int: [0, deck]}
      hand: {int: [1, deck]}
      usual: {expr: hand * special // deck}
      wanted: {int: ["max(0, usual - 3)", "min(hand, usual + 3)"]}
    where: wanted <= special and hand - wanted <= deck - special
    groups:
      any number wanted: {generate: {wanted: {int: [0, hand]}}}
      impossible, certain and rare hands:
        cases:
          - {args: [52, 4, 7, 5], expect: 0}
          - {args: [10, 8, 5, 2], expect: 0}
          - {args: [10, 0, 5, 1], expect: 0}
          - {args: [10, 10, 5, 4], expect: 0}
          - {args: [10, 0, 5, 0], expect: 1}
          - {args: [10, 10, 5, 5], expect: 1}
          - {args: [104, 8, 104, 8], expect: 1}
          - {args: [1, 1, 1, 1], expect: 1}
          - {args: [52, 13, 13, 0]}
          - {args: [52, 13, 13, 11]}
          - {args: [52, 4, 4, 4]}
          - {args: [104, 52, 52, 26]}
    counterexamples:
      - {args: [5, 1, 3, 2]}
      - {args: [5, 4, 3, 1]}
      - {args: [100, 50, 40, 20]}

  binomial_between:
    generate:
      n: {int: [0, 60]}
      p: *chance
      low: {int: [0, "min(n, round(n * p) + 3)"]}
      high: {int: ["max(low, round(n * p) - 3)", n]}
    groups:
      ends of the range:
        cases:
          - {args: [0, 0.3, 0, 0], expect: 1}
          - {args: [7, 0.0, 0, 0], expect: 1}
          - {args: [7, 0.0, 1, 7], expect: 0}
          - {args: [7, 1.0, 7, 7], expect: 1}
          - {args: [7, 1.0, 0, 6], expect: 0}
          - {args: [7, 0.3, 0, 7], expect: 1}
          - {args: [7, 0.3, 0, 0]}
          - {args: [7, 0.3, 3, 3]}
          - {args: [7, 0.3, 7, 7]}
      many trials:
        cases:
          - {args: [200, 0.5, 95, 110]}
          - {args: [200, 0.5, 135, 200]}
          - {args: [200, 0.97, 190, 200]}
          - {args: [200, 1e-6, 1, 3]}
          - {args: [171, 0.3, 0, 50]}
    counterexamples: [{args: [2, 0.0, 0, 1]}, {args: [2, 1.0, 1, 2]}, {args: [180, 0.5, 90, 91]}]

  poisson_at_least:
    generate:
      rate: {float: [0, 10]}
      duration: {float: [0.1, 5]}
      k: {int: [0, "round(1.5 * rate * duration) + 4"]}
    groups:
      no events and many events:
        cases:
          - {args: [0.0, 2.0, 0], expect: 1}
          - {args: [0.0, 2.0, 1], expect: 0}
          - {args: [0.0, 2.0, 100], expect: 0}
          - {args: [0.7, 2.0, 0], expect: 1}
          - {args: [1e-5, 0.1, 1]}
          - {args: [0.5, 0.5, 100]}
          - {args: [10.0, 5.0, 1]}
          - {args: [10.0, 5.0, 50]}
          - {args: [10.0, 5.0, 90]}
          - {args: [10.0, 5.0, 100]}
    counterexamples: [{args: [0.0, 1.0, 0]}, {args: [0.0, 1.0, 2]}, {args: [10.0, 5.0, 60]}]

  normal_between:
    generate:
      mean: {float: [-1000, 1000]}
      variance: {log_float: [0.01, 10000]}
      start: {float: [-3, 2]}
      width: {float: [0, 4]}
      low: {expr: "round(mean + start * variance**0.5, 2)"}
      high: {expr: "round(mean + (start + width) * variance**0.5, 2)"}
    count: 40
    groups:
      tails and infinite ends:
        cases:
          - {args: [3.0, 4.0, -inf, inf], expect: 1}
          - {args: [3.0, 4.0, 3.0, 3.0], expect: 0}
          - {args: [3.0, 4.0, -inf, 0.0]}
          - {args: [3.0, 4.0, 0.0, inf]}
          - {args: [-3.0, 4.0, 0.0, 1.0]}
          - {args: [3.0, 4.0, 11.2, inf]}
          - {args: [3.0, 4.0, -inf, -5.2]}
          - {args: [3.0, 4.0, -97.0, 103.0]}
          - {args: [3.0, 4.0, 83.0, 103.0]}
          - {args: [3.0, 4.0, 3.0, 3.0001]}
          - {args: [-1000.0, 10000.0, -inf, -1050.0]}
          - {args: [1000.0, 10000.0, 1050.0, inf]}
          - {args: [1000.0, 0.01, -inf, 1000.1]}
          # A narrow peak far from 0 and from both ends, which a numerical integral can step over.
          - {args: [-700.0, 0.25, -inf, inf], expect: 1}
          - {args: [400.0, 2500.0, -2000.0, inf]}
    counterexamples:
      - {args: [1.0, 4.0, -inf, 0.0]}
      - {args: [1.0, 4.0, 0.0, 2.0]}
      - {args: [900.0, 10000.0, 1000.0, inf]}
      - {args: [500.0, 1.0, -inf, inf]}

  expectation:
    generate:
      size: {int: [1, 20]}
      values: {list: {length: size, of: {int: [-100, 100]}}}
      probs: &belief {simplex: {length: size, floor: 1e-6, zeros: true}}
      g: {python: transform}
    groups:
      fractional and repeated values:
        generate: {values: {list: {length: size, of: {choice: [-2.5, -0.25, 0.0, 1.75, 40.5]}}}}
    counterexamples: [{args: [[0, 100], [0.999999, 1e-6], !function "lambda x: x"]}]

  normalise_table:
    generate:
      table: {matrix: {rows: [1, 6], columns: [1, 6], of: {int: [0, 50]}}}
    where: &not_all_zero any(map(any, table))
    groups:
      tiny and large weights:
        generate:
          scale: {choice: [1e-29, 1e-12, 0.1, 1e6]}
          table: {matrix: {rows: [1, 6], columns: [1, 6], of: {float: [scale / 9, scale]}}}
      zeros and totals near 1:
        cases:
          - {args: [[[0, 0, 0], [1, 0, 3]]]}
          - {args: [[[0, 2], [0, 5], [0, 0]]]}
          - {args: [[[0.25, 0.5], [0.125, 0.125]]]}
          - {args: [[[0.25, 0.5], [0.125, 0.125001]]]}
          - {args: [[[1e6, 0.01], [1e-30, 1]]]}
      nothing to normalise:
        raises: ValueError
        cases: [{args: [[[0]]]}, {args: [[[0.0, 0.0, 0.0]]]}, {args: [[[0, 0], [0, 0], [0, 0]]]}]
    counterexamples: [{args: [[[0.5, 0.500001]]]}, {args: [[[0, 0], [1, 3]]]}]

  marginals:
    generate: &joint
      rows: {int: [1, 6]}
      columns: {int: [1, 6]}
      cells: {simplex: {length: rows * columns, floor: 1e-6, zeros: true}}
      joint: {expr: "np.reshape(cells, (rows, columns)).tolist()"}
    cases:
      - {args: [[[0.0, 0.0, 0.0], [0.3, 0.0, 0.7]]]}
      - {args: [[[0.1, 0.15], [0.1, 0.15], [0.3, 0.2]]]}
      - {args: [[[0.1, 0.2], [0.3, 0.4]]]}

  conditional_expectation:
    generate:
      <<: *joint
      y_values: {list: {length: columns, of: {float: [-100, 100]}}}
      row: {int: [0, rows - 1]}
    where: any(joint[row])
    groups:
      rare rows and an expectation of 0:
        cases:
          - {args: [[[1e-6, 0.0], [0.5, 0.499999]], [3, 8], 0]}
          - {args: [[[0.5, 0.499997], [1e-6, 2e-6]], [3, 8], 1]}
          - {args: [[[0.25, 0.25], [0.1, 0.4]], [-3, 3], 0], expect: 0}
          - {args: [[[0.0, 0.0, 0.0], [0.3, 0.0, 0.7]], [5, 2, 0], 1]}
      impossible rows:
        raises: ValueError
        cases:
          - {args: [[[0.3, 0.7], [0.0, 0.0]], [1, 2], 1]}
          - {args: [[[0.5], [0.0], [0.5]], [0], 1]}
          - {args: [[[0.0, 0.0, 0.0], [0.3, 0.0, 0.7]], [5, 2, 0], 0]}
    counterexamples:
      - {args: [[[0.0, 0.0], [0.5, 0.5]], [1, 2], 1]}
      - {args: [[[1e-6], [0.999999]], [4], 0]}

  update_belief:
    generate:
      size: {int: [1, 12]}
      grid: {python: grid}
      prior: *belief
      likelihood: {python: likelihood}
    where: any(p * likelihood(x) for x, p in zip(grid, prior))
    groups:
      long grids:
        generate: {size: {int: [150, 200]}, likelihood: {python: likelihood}}
        where: any(p * likelihood(x) for x, p in zip(grid, prior))
        count: 4
      tiny likelihoods and large densities:
        generate:
          scale: {choice: [1e-199, 1e-60, 1e-15, 1e6]}
          likelihood: {python: scaled_likelihood}
      impossible observations:
        generate: {likelihood: {python: likelihood_against_prior}}
        cases: [{args: [[3, 4, 5], [0.0, 0.4, 0.6], !function "lambda x: float(x < 4)"]}]
        raises: ValueError
        count: 6
    cases:
      - {args: [[7], [1.0], !function "lambda x: 0.3"]}
      - {args: [[3, 1, 2], [0.2, 0.3, 0.5], !function "lambda x: 0.3"]}
      - {args: [[0, 1, 2], [1e-6, 0.499999, 0.5], !function "lambda x: 10.0 ** (-6 * x)"]}
      - {args: [[0, 1, 2], [0.0, 0.4, 0.6], !function "lambda x: 1.0 if x == 0 else 1e-150 * x"]}
      - {args: [[0.001, 0.002, 0.004], [0.2, 0.3, 0.5], !function "lambda x: x"]}
    counterexamples:
      - {args: [[1, 2], [0.5, 0.5], !function "lambda x: 1e-100 * x"]}
      - {args: [[2, 1], [0.5, 0.5], !function "lambda x: 1.5 * x"]}

  carbon_date:
    generate:
      size: {int: [1, 12]}
      ages: {python: ages}
      prior: *belief
      atoms: {int: [1, 500]}
      left: {python: atoms_left}
    count: 40
    groups:
      long grids:
        generate: {size: {int: [150, 200]}, atoms: {int: [100, 500]}}
        count: 2
      none left, all left and surprising counts:
        cases:
          - {args: [[0, 10, 30], [0.2, 0.3, 0.5], 400, 400]}
          - {args: [[0, 10, 30], [0.2, 0.3, 0.5], 400, 399]}
          - {args: [[0, 50000, 45000], [0.2, 0.3, 0.5], 400, 0]}
          - {args: [[0, 1, 2], [0.2, 0.3, 0.5], 1, 0]}
          - {args: [[0], [1.0], 9, 9]}
          - {args: [[5700, 5730, 5760], [0.2, 0.3, 0.5], 500, 250]}
          - {args: [[5700, 5730, 5760], [0.2, 0.3, 0.5], 500, 130]}  # a probability near 1e-27
          - {args: [[11000, 5730, 5760], [0.0, 0.3, 0.7], 500, 130]}
    counterexamples:
      - {args: [[0, 5730], [0.5, 0.5], 2, 1]}
      - {args: [[5000, 6000], [0.5, 0.5], 400, 200]}
      - {args: [[5700, 5800], [0.5, 0.5], 400, 100]}

  delivery_date:
    generate:
      size: {int: [1, 61]}
      days: {python: days}
      prior: *belief
      today: {python: today}
      missed: *chance
    where: missed > 0 or any(p > 0 and day > today for day, p in zip(days, prior))
    groups:
      before the first day and after the last:
        cases:
          - {args: [[-30, 0, 30], [0.2, 0.3, 0.5], -31, 0.0]}
          - {args: [[-30, 0, 30], [0.2, 0.3, 0.5], -30, 0.0]}
          - {args: [[-30, 0, 30], [0.2, 0.3, 0.5], 29, 0.0]}
          - {args: [[-30, 0, 30], [0.2, 0.3, 0.5], 30, 0.4]}
          - {args: [[-30, 0, 30], [0.2, 0.3, 0.5], 31, 1e-6]}
          - {args: [[4, -2, 1], [0.2, 0.3, 0.5], 0, 1.0]}
          - {args: [[4, -2, 1], [0.0, 0.3, 0.7], 2, 0.1]}
          - {args: [[4, -2, 1], [1e-6, 0.3, 0.699999], 1, 0.0]}
      impossible silence:
        raises: ValueError
        cases:
          - {args: [[-1, 0, 2], [0.2, 0.3, 0.5], 2, 0.0]}
          - {args: [[-1, 0, 2], [0.2, 0.3, 0.5], 31, 0.0]}
          - {args: [[5, -1, 0], [0.0, 0.3, 0.7], 1, 0.0]}
          - {args: [[1, 2, 3, 4], [0.7, 0.2, 0.1, 0.0], 3, 0.0]}  # 1 minus their sum is not 0
    counterexamples:
      - {args: [[0, 1], [0.5, 0.5], 1, 0.0], raises: ValueError}
      - {args: [[0, 1], [1.0, 0.0], 0, 0.0], raises: ValueError}
      - {args: [[0, 1, 2], [0.7, 0.2, 0.1], 2, 0.0], raises: ValueError}
      - {args: [[3, -1], [0.5, 0.5], 0, 0.5]}

  information_gain:
    generate: {size: {int: [1, 12]}, prior: *belief, yes_probs: {python: yes_probs}}
    groups:
      answers that the truth settles:
        generate: {yes_probs: {list: {length: size, of: {choice: [0.0, 1.0]}}}}
      questions whose answer is known:
        cases:
          - {args: [[0.3, 0.7], [1.0, 1.0]], expect: 0}
          - {args: [[0.3, 0.7], [0.0, 0.0]], expect: 0}
          - {args: [[0.3, 0.7], [0.4, 0.4]], expect: 0}
          - {args: [[0.3, 0.0, 0.7], [1.0, 0.0, 1.0]], expect: 0}
          - {args: [[0.3, 0.0, 0.7], [0.0, 1.0, 0.0]], expect: 0}
          - {args: [[1.0], [0.4]], expect: 0}
          # As floats, these priors add up to just under 1 and just over.
          - {args: [[0.7, 0.2, 0.1], [1.0, 1.0, 1.0]], expect: 0}
          - {args: [[0.33, 0.56, 0.11], [1.0, 1.0, 1.0]], expect: 0}
          - {args: [[1e-6, 0.999999], [1.0, 0.0]]}
          - {args: [[0.3, 0.7], [1e-6, 0.0]]}
    counterexamples:
      - {args: [[0.5, 0.5], [1.0, 1.0]]}
      - {args: [[0.5, 0.5], [0.0, 0.0]]}
      - {args: [[0.2, 0.7, 0.1], [1.0, 1.0, 1.0]]}

  best_question:
    generate:
      size: {int: [2, 12]}
      prior: *belief
      number: {int: [2, 8]}
      questions: {python: close_call}
    groups:
      useless questions and narrow leads:
        cases:
          - {args: [[1.0], {flies: [0.4]}]}
          - args:
              - [0.4, 0.6]
              - {a: &weak [0.5, 0.4], b: *weak, c: *weak, d: *weak, e: *weak, f: *weak, g: *weak,
                 h: [0.5, 0.3]}
          - {args: [[0.5, 0.5], {swims: [1.0, 1.0]}]}
          - {args: [[0.3, 0.7], {swims: [1.0, 1.0], furry: [0.6, 0.5], flies: [0.0, 0.0]}]}
          - {args: [[0.3, 0.0, 0.7], {swims: [0.0, 1.0, 0.0], furry: [0.6, 0.0, 0.5]}]}
          - {args: [[0.3, 0.7], {flies: [0.5, 0.5], furry: [0.5, 0.5], large: [0.5, 0.502]}]}
          - {args: [[0.3, 0.7], {flies: [0.9, 0.2], large: [0.900002, 0.2], noisy: [0.9, 0.2]}]}
          - {args: [[0.3, 0.7], {noisy: [0.9, 0.2], large: [0.900002, 0.2], flies: [0.9, 0.2]}]}
    counterexamples:
      - {args: [[0.5, 0.5], {barks: [0.0, 0.0]}]}
      - {args: [[0.5, 0.5], {barks: [0.5, 0.5], purrs: [0.5, 0.51]}]}
      - {args: [[0.5, 0.5], {barks: [0.9, 0.1], purrs: [0.90001, 0.1]}]}

questions:
  second_ace:
    wrong:
      - {answer: 1/17, hint: That is given that the first card is an ace. "At least one" says less.}
      - {answer: 1/221, hint: That is the probability of two aces before you are told anything.}
    solution: Of the C(52, 2) - C(48, 2) = 198 hands with an ace, C(4, 2) = 6 have two, so 1/33.
  quiet_minutes:
    wrong:
      - {answer: 0.777, hint: That is the probability of at least one call.}
      - {answer: 1.523e-8, hint: That is for a whole hour. How many calls do 5 minutes bring?}
    solution: Five minutes bring 1.5 calls on average, and exp(-1.5) = 0.223.
  days_still_to_wait:
    wrong:
      - {answer: 0.85, hint: That uses the prior. Days 0 and 1 are now ruled out.}
      - {answer: 1, hint: "After ruling out days 0 and 1, normalise what is left."}
      - {answer: 8/3, hint: That is the expected day. Count from day 1.}
    solution: Days 2, 3 and 4 now have 1/2, 1/3 and 1/6. The expected day is 8/3, which leaves 5/3.
  posterior_unchanged:
    wrong:
      - {answer: [a, c, d], hint: A second update squares the likelihood. It counts the evidence twice.}
      - {answer: [a, b, d], hint: "Only ratios of likelihoods matter. Does adding 0.1 keep them?"}
    solution: A common factor cancels when you normalise, and a product is the same in any order.

equivalent:
  - function: event_relation
    change: "round(p_both - p_a * p_b, 9) -> round(p_both - p_a * p_b, 10)"
    reason: &coarse In the domain a difference is a rounding error, or at least 0.0001.
  - function: event_relation
    change: "round(p_both - p_a * p_b, 9) -> round(p_both - p_a * p_b, 8)"
    reason: *coarse
  - {function: event_relation, change: "round(p_both, 9) -> round(p_both, 10)", reason: *coarse}
  - {function: event_relation, change: "round(p_both, 9) -> round(p_both, 8)", reason: *coarse}
