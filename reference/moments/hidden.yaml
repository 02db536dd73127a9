seed: moments, example seed; a course sets its own

exercises:
  count_mean:
    cases: &corners
      # The ends of n and k
      - {args: [1, [0.37, 0.63]]}
      - {args: [1, [0.07, 0.31, 0.13, 0.23, 0.17, 0.09]]}
      - {args: [2, [0.9, 0.1]]}
      - {args: [100, [0.01, 0.99]]}
      - {args: [100, [0.01, 0.01, 0.95, 0.01, 0.01, 0.01]]}
      - {args: [99, [0.0101234567891, 0.0123456789123, 0.9775308642986]]}
      # Equal entries, and n equal to k
      - {args: [7, [0.5, 0.5]]}
      - {args: [3, [1/3, 1/3, 1/3]]}
      - {args: [100, [1/6, 1/6, 1/6, 1/6, 1/6, 1/6]]}
      - {args: [11, [0.3, 0.15, 0.3, 0.15, 0.1]]}
      # Impossible and certain categories, in each position
      - {args: [9, [0.0, 0.45, 0.55]]}
      - {args: [13, [0.8, 0.0, 0.2]]}
      - {args: [17, [0.35, 0.65, 0.0]]}
      - {args: [100, [0.0, 0.5, 0.0, 0.0, 0.5, 0.0]]}
      - {args: [1, [0.0, 1.0]]}
      - {args: [100, [1.0, 0.0]]}
      - {args: [8, [0.0, 0.0, 1.0, 0.0]]}
      # Sums just below and just above 1
      - {args: [21, [0.7, 0.2, 0.1]]}
      - {args: [23, [0.33, 0.56, 0.11]]}
    counterexamples: &small
      - {args: [1, [0.5, 0.5]]}
      - {args: [2, [1.0, 0.0]]}
      - {args: [10, [0.7, 0.2, 0.1]]}
      - {args: [100, [0.01, 0.01, 0.98]]}
      - {args: [100, [0.0, 1.0]]}
  count_variance: {cases: *corners, counterexamples: *small}
  count_covariance: {cases: *corners, counterexamples: *small}
  proportion_covariance: {cases: *corners, counterexamples: *small}

  marginal_pmf:
    cases:
      - {args: [1, [0.37, 0.63], 0]}
      - {args: [1, [0.07, 0.31, 0.13, 0.23, 0.17, 0.09], 5]}
      - {args: [7, [0.5, 0.5], 1]}
      - {args: [11, [0.3, 0.15, 0.3, 0.15, 0.1], 2]}
      - {args: [6, [1/6, 1/6, 1/6, 1/6, 1/6, 1/6], 4]}
      - {args: [9, [0.0, 0.45, 0.55], 1]}
      - {args: [13, [0.8, 0.0, 0.2], 2]}
      - {args: [21, [0.7, 0.2, 0.1], 2]}
      - {args: [23, [0.33, 0.56, 0.11], 0]}
    groups:
      impossible and certain categories:
        cases:
          - {args: [9, [0.0, 0.45, 0.55], 0]}
          - {args: [1, [0.8, 0.0, 0.2], 1]}
          - {args: [100, [0.35, 0.65, 0.0], 2]}
          - {args: [100, [1.0, 0.0], 0]}
          - {args: [1, [0.0, 1.0], 1]}
          - {args: [8, [0.0, 0.0, 1.0, 0.0], 2]}
      tiny probabilities:
        cases:
          - {args: [100, [0.01, 0.99], 0]}
          - {args: [100, [0.01, 0.99], 1]}
          - {args: [100, [0.1, 0.1, 0.1, 0.5, 0.1, 0.1], 3]}
    counterexamples:
      - {args: [2, [0.5, 0.5], 0]}
      - {args: [2, [0.0, 1.0], 1]}
      - {args: [25, [0.01, 0.99], 0]}
      - {args: [90, [0.98, 0.02], 1]}

  sample_counts:
    cases:
      - {args: [1, [0.3, 0.7], 1]}
      # A row of one trial says little, so it takes this many to show a bias of 0.02.
      - {args: [1, [0.05, 0.3, 0.1, 0.25, 0.1, 0.2], 10000]}
      - {args: [100, [0.01, 0.0149, 0.9451, 0.01, 0.01, 0.01], 100]}
      # Enough rows to tell the skewed count of a rare category from a rounded normal.
      - {args: [100, [0.01, 0.535, 0.44, 0.015], 1500]}
      - {args: [5, [0.25, 0.25, 0.25, 0.25], 4]}
      - {args: [2, [0.5, 0.5], 2500]}
      # Many trials a row show a small bias in a shortcut for two categories, or for one row.
      - {args: [100, [0.4, 0.6], 250]}
      - {args: [100, [0.1, 0.8, 0.1], 1]}
      - {args: [6, [0.0, 0.45, 0.0, 0.55], 20]}
      - {args: [4, [0.35, 0.65, 0.0, 0.0], 20]}
      - {args: [3, [1.0, 0.0], 1]}
      - {args: [7, [0.0, 0.0, 1.0], 5]}
      - {args: [4, [0.7, 0.2, 0.1], 40]}
      - {args: [4, [0.33, 0.56, 0.11], 40]}
    counterexamples:
      - {args: [2, [0.5, 0.5, 0.0], 1]}
      - {args: [1, [0.1, 0.9], 10]}
      - {args: [2, [0.1, 0.1, 0.1, 0.1, 0.1, 0.5], 10]}
      - {args: [100, [0.01, 0.495, 0.495], 100]}

  plot_count_histograms:
    cases:
      - {args: [[[1, 0]], [tails, heads]]}
      - {args: [[[0, 100, 0], [0, 100, 0]], [never, always, nowhere]]}
      - {args: [[[7, 1, 0], [5, 1, 2], [7, 0, 1]], [red, green, blue]]}
    groups:
      six categories and many samples: {generate: many_samples, count: 1}
    counterexamples:
      - {args: [[[0, 1, 2, 3, 4, 90], [2, 0, 4, 1, 3, 90], [2, 0, 4, 1, 3, 90]], [f, e, d, c, b, a]]}
      - {args: [[[100, 0]], [all, none]]}

questions:
  proportion_variance:
    wrong:
      - {answer: 50, hint: That is the variance of the count. The proportion is the count over 200.}
      - {answer: 0.25, hint: Dividing a count by n divides its variance by n squared.}
      - {answer: 0.0354, hint: That is the standard deviation.}
    solution: The count has variance 200 * 0.5 * 0.5 = 50, and 50 / 200^2 = 0.00125.
  broken_by_text:
    wrong:
      - {answer: [a], hint: "An essay moves from one topic to the next. Does its vocabulary?"}
      - {answer: [d], hint: 'How likely is "the" straight after "the"?'}
    solution: >-
      a and d. Grammar ties each word to its neighbours, and the topic shifts as an essay goes on.
      b and c hold for any text, by the way the words are counted.
