title: Moments of multinomial counts
submission: moments.py
requires: [matplotlib, scipy]
# E[N^2] - E[N]^2 is a right way to a variance, and may leave 1e-9 where the answer is 0.
tolerance: {rel: 1e-9, abs: 1e-8}
limits: {cpu_seconds: 15}

exercises:
  count_mean:
    points: 2
    examples:
      - {args: [10, [0.5, 0.3, 0.2]], expect: [5, 3, 2]}
      - {args: [3, [0.25, 0.0, 0.75]], expect: [0.75, 0, 2.25]}
    generate: &trials
      n: {int: [1, 100]}
      k: {int: [2, 6]}
      probs: {simplex: {length: k, floor: 0.01, zeros: true}}

  count_variance:
    points: 2
    examples:
      - {args: [10, [0.5, 0.3, 0.2]], expect: [2.5, 2.1, 1.6]}
      - {args: [4, [1.0, 0.0]], expect: [0, 0]}
    generate: *trials

  count_covariance:
    points: 3
    examples:
      - args: [10, [0.5, 0.3, 0.2]]
        expect: [[2.5, -1.5, -1.0], [-1.5, 2.1, -0.6], [-1.0, -0.6, 1.6]]
    generate: *trials
    properties: [symmetric, positive_semidefinite, {rows_sum_to: 0}]

  proportion_covariance:
    points: 2
    tolerance: {rel: 1e-9, abs: 1e-12}
    examples:
      - {args: [10, [0.6, 0.4]], expect: [[0.024, -0.024], [-0.024, 0.024]]}
    generate: *trials
    properties: [{python: shrinks_with_n}]

  marginal_pmf:
    points: 3
    tolerance: {rel: 1e-9, abs: 0}
    limits: {cpu_seconds: 30}
    examples:
      - {args: [2, [0.5, 0.3, 0.2], 1], expect: [0.49, 0.42, 0.09]}
      - {args: [3, [0.0, 0.4, 0.6], 0], expect: [1, 0, 0, 0]}
    generate:
      <<: *trials
      category: {int: [0, k - 1]}
    count: 40
    properties: [sums_to_one]

  sample_counts:
    points: 4
    limits: {cpu_seconds: 60}   # room for one call of rng.choice for each trial
    sampler:
      distribution: {multinomial: [n, probs]}
      size: size
      main: {n: 3, probs: [0.5, 0.3, 0.2]}
    examples:
      - {args: [10, [0.5, 0.3, 0.2], 4]}
    generate:
      <<: *trials
      n: {int: [1, 30]}
      size: {int: [1, 50]}

  plot_count_histograms:
    points: 2
    plot:
      histograms: {data: samples, labels: labels}
      require: [xlabel, ylabel, legend]
    examples:
      - args: [[[5, 3, 2], [6, 3, 1], [4, 2, 4], [5, 4, 1]], [walk, bus, bike]]
    generate: labelled_samples

questions:
  second_mean:
    ask: With n = 100 and probabilities (0.6, 0.25, 0.15), what is the mean of the second count?
    practice: true
    wrong:
      - {answer: 0.25, hint: That is the mean of one trial. There are 100 of them.}
      - {answer: 15, hint: "The second count is the one at index 1."}
      - {answer: 18.75, hint: That is its variance.}
    hint: Each trial adds 1 to this count with the same probability.
    solution: Means add, so the mean is 100 * 0.25 = 25.

  why_dependent:
    ask: The trials are independent. Why are the counts dependent?
    practice: true
    choices:
      a: The categories have different probabilities.
      b: The counts add up to n, so a trial that lands in one category is lost to the others.
      c: A category that has come up often becomes less likely on the next trial.
    wrong:
      - {answer: a, hint: Heads and tails of a fair coin have dependent counts too.}
      - {answer: c, hint: Independent trials have no memory.}
    hint: You toss a coin 10 times and see 7 heads. What do you know about the tails?
    solution: b. Given one count, the other categories share only the trials that are left.

  proportion_variance:
    ask: What is the variance of the proportion of heads in 200 tosses of a fair coin?
    points: 1
    digits: 3

  broken_by_text:
    ask: Model the word counts of an essay as multinomial. Which assumptions does real text break?
    points: 1
    several: true
    choices:
      a: Each word is drawn independently of the words before it.
      b: Each word belongs to exactly one category, given a category for "any other word".
      c: The counts add up to the number of words.
      d: The probabilities of the words stay the same from the first paragraph to the last.
