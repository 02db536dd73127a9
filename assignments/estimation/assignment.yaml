title: Estimation
submission: estimation.py
requires: [scipy]
tolerance: {rel: 0, abs: 1e-9}
limits: {cpu_seconds: 15}

exercises:
  beta_posterior:
    points: 2
    examples:
      - {args: [1.0, 1.0, [1, 1, 0, 1, 0, 1, 1, 1, 0, 1]], expect: [8, 4]}
      - {args: [0.5, 2.5, []], expect: [0.5, 2.5]}
    generate:
      a: {log_float: [0.5, 100]}
      b: {log_float: [0.5, 100]}
      outcomes: {sequence: {length: [0, 200], categories: 2}}
    count: 40

  credible_interval:
    points: 2
    tolerance: {rel: 0, abs: 1e-6}
    examples:
      - {args: [1.0, 1.0, 0.9], expect: [0.05, 0.95]}
      - {args: [8.0, 4.0, 0.9], expect: [0.4356258, 0.8649245]}
    generate:
      a: {log_float: [0.5, 300]}
      b: {log_float: [0.5, 300]}
      level: {float: [0.5, 0.99]}
    count: 40

  clt_probability:
    points: 3
    tolerance: {rel: 0, abs: 1e-7}
    examples:
      - {args: [[0, 1], [0.3, 0.7], 100, 65, 75], expect: 0.7699377}
      - {args: [[-1, 0, 2], [0.5, 0.25, 0.25], 6, 0, 0], expect: 0.13236767}
    generate:
      k: {int: [2, 6]}
      values: {python: different_values}
      probs: {simplex: {length: k, floor: 0.01}}
      n: {int: [1, 10000]}
      low: {python: likely_sum}
      high: {int: [low, low + 10 * math.isqrt(n)]}

  sample_size:
    points: 2
    examples:
      - {args: [0.5, 0.03, 0.95], expect: 1068}
      - {args: [2.0, 1.0, 0.9], expect: 11}
    generate:
      sd: {log_float: [0.1, 50]}
      ratio: {log_float: [0.01, 5]}
      margin: {expr: ratio * sd}
      confidence: {float: [0.5, 0.999]}
      far_from_a_tie: {python: far_from_a_tie}
    where: far_from_a_tie

  bootstrap_standard_error:
    points: 3
    limits: {cpu_seconds: 60}
    estimate: exact_standard_error
    examples:
      - args: [[1.0, 1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 0.0, 1.0], !function "lambda xs: sum(xs) / len(xs)", 4000]
        expect: 0.145
      - args: [[2.0, 9.0, 4.0], !function "lambda xs: max(xs)", 4000]
        expect: 2.42
    generate: resampling_problem
    count: 6
    properties: [{python: standard_error_varies}]

  bootstrap_p_value:
    points: 3
    limits: {cpu_seconds: 60}
    estimate: exact_p_value
    examples:
      - {args: [[12, 15, 9, 14], [8, 11, 10, 13, 7], 5000], expect: 0.124}
      - {args: [[1, 1, 2], [1, 2, 2], 5000], expect: 0.6875}
    generate: two_groups
    count: 8
    properties: [{python: p_value_varies}]

  sample_pareto:
    points: 2
    limits: {cpu_seconds: 60}
    sampler:
      distribution: pareto_law
      size: size
      main: {shape: 1.5, minimum: 2.5}
    examples:
      - {args: [3.0, 1.0, 5]}
    generate:
      <<: &pareto
        shape: {log_float: [0.5, 10]}
        minimum: {log_float: [0.1, 100]}
      size: {int: [1, 50]}
    count: 6

  pareto_log_likelihood:
    points: 2
    tolerance: {rel: 1e-9, abs: 1e-6}
    examples:
      - {args: [[2.0, 4.0], 3.0, 2.0], expect: -1.9616585}
      - {args: [[3.0, 1.5], 3.0, 2.0], expect: -inf}
    generate:
      <<: *pareto
      data: {list: {length: [1, 50], of: {log_float: [minimum, 1000000]}}}
    count: 40

  fit_pareto:
    points: 2
    tolerance: {rel: 1e-4, abs: 0}
    examples:
      - {args: [[4.0, 2.0, 8.0]], expect: [1.442695, 2]}
    generate:
      least: {log_float: [0.1, 1000]}
      spread: {log_float: [2, 1000]}
      data: {list: {length: [2, 50], of: {log_float: [least, least * spread]}}}
    where: max(data) >= 1.1 * min(data)
    count: 40

  gradient_ascent:
    points: 3
    examples:
      - {args: [!function "lambda p: [7 / p[0] - 3 / (1 - p[0])]", [0.5], 0.01, 1], expect: [0.58]}
      - args: [!function "lambda p: [p[1] - 2 * p[0], p[0] - 2 * p[1] + 4]", [4.0, 0.0], 0.25, 2]
        expect: [1.5, 2.5]
    generate:
      k: {int: [1, 5]}
      gradient: {python: hill}
      start: {list: {length: k, of: {float: [-10, 10]}}}
      rate: {log_float: [0.001, 0.3]}
      steps: {int: [0, 40]}
    count: 30

  fit_beta:
    points: 3
    limits: {cpu_seconds: 60}
    compare: shape
    examples:
      # Every answer that is likely enough lies within this tolerance.
      - {args: [[0.2, 0.5, 0.6, 0.9, 0.99]], expect: [1.225, 0.635], tolerance: {rel: 0.05}}
    generate: {data: {python: proportions}}
    count: 2
    properties: [{python: reaches_the_maximum}]

  thompson_choice:
    points: 3
    limits: {cpu_seconds: 90}
    sampler:
      distribution: best_arm_law
      main: {successes: [0, 2, 30], failures: [1, 0, 10]}
      draws: 12000
    examples:
      - {args: [[7, 0], [3, 0]]}
    generate:
      k: {int: [2, 5]}
      most: {choice: [2, 10, 200]}
      successes: {list: {length: k, of: {int: [0, most]}}}
      failures: {list: {length: k, of: {int: [0, most]}}}
    count: 8

questions:
  posterior_mean:
    ask: Your prior for a coin's chance of heads is Beta(2, 2). You see 5 heads and 1 tail. What is the posterior mean?
    practice: true
    digits: 3
    wrong:
      - {answer: 5/6, hint: That is the maximum-likelihood estimate. The prior counts too.}
      - {answer: 0.75, hint: "That is the posterior's mode, or the mean from a uniform prior."}
    hint: Find the posterior's a and b first.
    solution: The posterior is Beta(7, 3), whose mean is 7 / 10.

  more_resamples:
    ask: You raise the number of bootstrap resamples from 1,000 to 100,000. What happens to the standard error that you report?
    practice: true
    choices:
      a: It becomes about a tenth as large.
      b: It stays about the same, and varies less from run to run.
      c: It grows, because more extreme resamples turn up.
    wrong:
      - {answer: a, hint: That would take 100 times the data. Resamples add no data.}
      - {answer: c, hint: "More ordinary ones turn up too, in the same proportion."}
    hint: Does the distribution of one resample depend on how many you draw?
    solution: b. The data fixes the spread of the statistic. More resamples only measure it better.

  left_out:
    ask: What is the chance that a given one of 8 data points is missing from a bootstrap resample?
    points: 1
    digits: 3

  p_value_meaning:
    ask: bootstrap_p_value returns 0.03. Which statements follow?
    points: 1
    several: true
    choices:
      a: The chance that the groups come from one population is about 3%.
      b: If both groups were drawn from the pooled scores, their means would be at least this far apart about 3% of the time.
      c: The difference is large enough to matter in practice.
      d: Swapping the two groups would give about the same p-value.

  underdog_chance:
    ask: With uniform priors, arm 0 has had one failure and arm 1 one success. What is the chance that Thompson sampling plays arm 0 next?
    points: 1
    digits: 3
