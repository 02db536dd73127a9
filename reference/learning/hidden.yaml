seed: learning-9a9e1552bb2bbd80287502e56725cce2  # a course sets its own

exercises:
  word_likelihoods:
    count: 30
    generate:
      n: {int: [1, 20]}
      messages: {python: corpus}
      labels: &labels {list: {length: n, of: {int: [0, 1]}}}
      alpha: {log_float: [0.01, 10]}
    where: any(messages)
    groups:
      empty messages and classes:
        cases:
          - {args: [[[win]], [1], 2]}
          - {args: [[[win, cash, win]], [0], 0.01]}
          - {args: [[[], [win, cash, win], []], [0, 1, 1], 10]}
          - {args: [[[a, b], [a, b], [a, b], [c]], [1, 1, 0, 0], 1]}
    counterexamples:
      - {args: [[[win, win, cash]], [1], 1]}
      - {args: [[[], [win, win, cash]], [0, 1], 1]}

  bag_spam_probability:
    count: 30
    generate:
      words: {words: {length: [2, 50], distinct: true}}
      likelihoods: {python: word_table}
      length: {int: [0, 12]}
      message: {python: message}
      prior: &prior {float: [0.001, 0.999]}
    groups:
      no evidence, and rare words:
        cases:
          - {args: [[], &coins {a: [0.8, 0.1], b: [0.2, 0.9]}, 0.35]}
          - {args: [[c, d], *coins, 0.001]}
          - {args: [[a, a], {a: [1.0, 1.0]}, 0.999]}
          - {args: [[c, a, c, b], *coins, 0.7]}
          - {args: [[a, b], {a: [1e-7, 3e-7], b: [2e-7, 1e-7], c: [0.9999997, 0.9999996]}, 0.4]}
      long messages that leave doubt:
        generate: {likelihoods: {python: close_word_table}, length: {int: [1500, 2000]}}
        count: 4
      overwhelming evidence:
        generate:
          likelihoods: {value: {a: [0.9, 0.1], b: [0.1, 0.9]}}
          # In the last two, the evidence first mounts and then cancels.
          message:
            choice: >-
              [["a"] * 2000, ["b"] * 2000, ["a"] * 1000 + ["b"] * 999, ["b"] * 1000 + ["a"] * 1000]
          prior: {value: 0.3}
        count: 4
    counterexamples:
      - {args: [[], *coins, 0.25]}
      - {args: [[c, a], *coins, 0.25]}
      - args:
          - &fifty [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a,
                    a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]
          - {a: [1e-7, 1.1e-7], b: [0.9999999, 0.99999989]}
          - 0.25
      - {args: [*fifty, {a: [0.9, 1e-7], b: [0.1, 0.9999999]}, 0.25]}
      - {args: [*fifty, {a: [1e-7, 0.9], b: [0.9999999, 0.1]}, 0.25]}

  text_log_probability:
    count: 24
    generate:
      letters: {python: alphabet}
      length: {int: [0, 30]}
      text: {python: text}
      next_token: {python: model}
    groups:
      impossible and certain texts:
        cases:
          - {args: [ab, &zero_b !function "lambda prefix: {'a': 0.7, 'b': 0.0, '$': 0.3}"]}
          - {args: [aa, *zero_b]}
          - {args: [ca, *zero_b]}
          - {args: ["a a", *zero_b]}
          - {args: [a, &two_as !function "lambda prefix: {'$': 1} if prefix == 'aa' else {'a': 1}"]}
          - {args: [aa, *two_as]}
          - {args: [aaa, *two_as]}
          - {args: ["", *two_as]}
          - {args: [aa, &endless !function "lambda prefix: {'a': 1.0, '$': 0.0}"]}
          - {args: ["", *zero_b]}
          - {args: [" a  a ", !function "lambda prefix: {'a': 0.5, ' ': 0.3, '$': 0.2}"]}
      long and unlikely texts:
        generate: {length: {value: 500}}
        count: 2
        cases:
          - {args: [abba, &rare_b !function "lambda prefix: {'a': 0.6, 'b': 1e-30, '$': 0.4}"]}
    counterexamples:
      - {args: ["", *rare_b]}
      - {args: [ba, *zero_b]}
      - {args: [a, *endless]}
      - {args: [b, *rare_b]}
      - {args: [bbbbbbbbbbbb, *rare_b]}

  text_spam_probability:
    count: 20
    generate:
      letters: {python: alphabet}
      length: {int: [0, 12]}
      text: {python: text}
      ham_model: {python: model}
      spam_model: {python: model}
      prior: *prior
    groups:
      one class is ruled out:
        # The other finds the text as unlikely as the domain allows, so no floor can stand in for 0.
        generate:
          text: {expr: "'b' * 500"}
          models:
            choice: [[&only_b !function "lambda prefix: {'b': 1}", *rare_b], [*rare_b, *only_b]]
          ham_model: {expr: "models[0]"}
          spam_model: {expr: "models[1]"}
          prior: {value: 0.4}
        count: 2
        cases:
          - {args: [ab, *zero_b, &even !function "lambda prefix: {'a': 0.4, 'b': 0.4, '$': 0.2}", 0.001]}
          - {args: [ab, *even, *zero_b, 0.999]}
          - {args: [a, *two_as, *even, 0.3]}
          - {args: [a, *even, *two_as, 0.3]}
          - {args: [bbbbbbbbbbbbb, *zero_b, *rare_b, 0.3]}
          - {args: [aa, *even, *two_as, 0.3]}
      long and unlikely texts:
        generate:
          length: {value: 500}
          base: {python: tables}
          ham_model: {python: model_of_tables}
          spam_model: {python: close_model}
        count: 2
        cases:
          - {args: [abbbbbbbbbbbbb, *even, *rare_b, 0.6]}
          - {args: [abbbbbbbbbbbbb, *rare_b, *even, 0.6]}
          - {args: [ab, *rare_b, &rarer !function "lambda prefix: {'a': 0.9, 'b': 2e-30, '$': 0.1}", 0.6]}
          - args:  # the evidence first mounts and then cancels
              - bbbbbbbbbbbbaaaaaaaaaaaa
              - *rare_b
              - !function "lambda prefix: {'a': 1e-30, 'b': 0.65, '$': 0.35}"
              - 0.6
    counterexamples:
      - {args: ["", *even, *zero_b, 0.5]}
      - {args: [b, *even, *zero_b, 0.5]}
      - {args: [b, *zero_b, *even, 0.5]}
      - {args: [bbbbbbbbbbbb, *rare_b, *rarer, 0.5]}
      - {args: [bbbbbbbbbbbb, *even, *rare_b, 0.5]}
      - {args: [bbbbbbbbbbbb, *rare_b, *even, 0.5]}

  softmax:
    count: 40
    generate:
      scores: {list: {length: [1, 10], of: {float: [-12, 12]}}}
    groups:
      scores far from 0:
        cases:
          - {args: [[1000, 999, 997.5]]}
          - {args: [[-1000, -999, -998.5]]}
          - {args: [[-1000, 1000]]}
          - {args: [[1000, -1000, 1000, 0]]}
          - {args: [[-1000, -1000, -1000, -1000, 999, 1000]]}
          - {args: [[-740, -741.5]]}
          - {args: [[709.5, 709.25]]}
          - {args: [[-1000]]}
    counterexamples:
      - {args: [[3]]}
      - {args: [[999, 1000]]}
      - {args: [[-1000, -999]]}
      - {args: [[-900, 900]]}

  log_likelihood:
    count: 30
    generate: &regression
      n: {int: [1, 60]}
      d: {int: [1, 4]}
      weights: {list: {length: d + 1, of: {float: [-1, 1]}}}
      features: {matrix: {rows: n, columns: d, of: {float: [-2, 2]}}}
      labels: *labels
    groups: &regression_groups
      whole numbers, repeats and square tables:
        cases:
          - {args: [[0, 0], [[3]], [1]]}
          - {args: [[1, -1, 2], [[1, 0], [2, 1]], [0, 1]]}
          - {args: [[-1, 1, 2], [[1, 0], [1, 0], [1, 0]], [0, 1, 1]]}
          - {args: [[2, -1, 1], [[1, 5], [1, -5], [1, 0], [1, 2]], [0, 0, 0, 0]]}
      one row at a time:
        # In a long sum, the relative tolerance would hide a cut-off that comes too early.
        generate:
          score: {choice: [-32, -27, -22, -19, -15.2, -13, -11, -8, 8, 11, 13, 15.2, 19, 22, 27, 32]}
          weights: {expr: "[0.25, score / 2]"}
          features: {value: [[2]]}
          labels: {choice: [[0], [1]]}
        count: 64
      scores far from 0:
        generate:
          weights: {list: {length: d + 1, of: {float: [-50, 50]}}}
          features: {matrix: {rows: n, columns: d, of: {float: [-5, 5]}}}
        count: 6
        cases:
          - {args: [[50, 50, 50, 50, 50], &corners [[5, 5, 5, 5], [-5, -5, -5, -5]], [1, 0]]}
          - {args: [[50, 50, 50, 50, 50], *corners, [0, 1]]}
          - {args: [[1, 4], [[4], [-4]], [1, 0]]}
          - {args: [[1, 7], [[4.5], [-5]], [0, 1]]}
    counterexamples: &regression_counterexamples
      - {args: [[0, 4], [[4]], [1]]}
      - {args: [[0, 3], [[4]], [0]]}
      - {args: [[0, 10], [[4]], [0]]}
      - {args: [[0, 10], [[4]], [1]]}
      - {args: [[0, 40, 40, 40, 40], [[5, 5, 5, 5]], [0]]}
      - {args: [[0, 40, 40, 40, 40], [[-5, -5, -5, -5]], [1]]}

  gradient:
    count: 30
    generate: *regression
    groups: *regression_groups
    counterexamples: *regression_counterexamples

  train_logistic:
    # With no `generate` of its own, the property runs on just these few inputs, as training is slow.
    groups:
      a finite weight for the intercept and each feature:
        generate: training_set
        count: 5
        cases:
          - {args: [[[1], [2], [-1], [0], [1]], [1, 0, 0, 1, 1]]}
          # The feature says nothing, so only the intercept has work to do.
          - {args: [[[-1], [1], [-1], [1], [-1], [1], [1], [-1]], [1, 1, 0, 0, 1, 1, 1, 1]]}
          # The intercept's derivative is 0 all the way.
          - {args: [[[-1], [-1], [-1], [1], [1], [1]], [1, 1, 0, 0, 0, 1]]}
          # There is nothing to learn: the gradient is 0 at the usual start.
          - {args: [[[0], [0], [1], [1], [2], [2]], [1, 0, 0, 1, 1, 0]]}
      finite weights when the features are all positive:
        generate: slow_training_set
        count: 4
    properties: [{python: reaches_the_maximum}]
    counterexamples:
      - {args: [[[0.5], [1], [1], [1.5], [2], [2]], [0, 0, 1, 0, 1, 1]]}  # a slow climb
      - args:  # a step of 0.2 times the whole gradient overshoots
          - [[-2], [-2], [-2], [-2], [-2], [-2], [-2], [2], [2], [2], [2], [2], [2], [2]]
          - [0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 1]

  train_test_accuracy:
    count: 30
    generate:
      n: {int: [2, 60]}
      kind: {int: [0, 3]}
      fit: {python: learner}
      features: {matrix: {rows: n, columns: [1, 4], of: {int: [-5, 5]}}}
      labels: *labels
      train_size: {int: [1, n - 1]}
    groups:
      probabilities at and near 0.5:
        cases:
          - args:
              - &given !function "lambda rows, labels: lambda row: row[0]"
              - [[0.5], [0.2], [0.5], [0.5], [0.9]]
              - [1, 0, 1, 0, 1]
              - 2
          - {args: [*given, [[0.5], [0.4999999999], [0.5000000001], [0.5], [0]], [0, 0, 1, 1, 1], 3]}
          - {args: [*given, [[1], [0]], [0, 1], 1]}
    counterexamples:
      - {args: [*given, [[0.5], [0.5]], [1, 0], 1]}

  calibration_table:
    count: 40
    generate:
      n: {int: [1, 100]}
      bins: {int: [1, 10]}
      edges: {python: edges}
      probs: {python: forecasts}
      labels: *labels
    groups:
      predictions on an edge:
        cases:
          - {args: [[0], [1], [0, 1]]}
          - {args: [[1, 1], [0, 1], [0, 0.5, 1]]}
          - {args: [[1, 0.3, 0, 0.7, 0.3, 0.2], [1, 0, 0, 1, 1, 1], [0, 0.3, 0.7, 1]]}
          - {args: [[0, 0, 0.9], [0, 0, 0], [0, 0.001, 0.002, 0.999, 1]]}
    counterexamples:
      - {args: [[0.2, 0.5], [0, 1], [0, 0.5, 1]]}
      - {args: [[0.8, 1.0], [0, 1], [0, 0.5, 1]]}
      - {args: [[0.0, 0.2], [0, 1], [0, 0.5, 1]]}

  forward_pass:
    count: 40
    generate:
      d: {int: [1, 5]}
      h: {int: [1, 6]}
      inputs: {list: {length: d, of: {float: [-2, 2]}}}
      hidden_weights: {matrix: {rows: h, columns: d + 1, of: {float: [-2, 2]}}}
      output_weights: {matrix: {rows: [2, 5], columns: h + 1, of: {float: [-1, 1]}}}
    groups:
      scores far from 0:
        cases:
          - {args: [[10, 10], [[10, 10, 10]], [[0.5, 10], [-1, 10], [0, -10]]]}
          - {args: [[10, -10], [[1, 10, -10], [0, -10, 10]], [[0, -10, 3], [2, -10, 1]]]}
          - args:  # the largest hidden values and scores
              - [10, 10, 10, 10, 10]
              - [&tens [10, 10, 10, 10, 10, 10], *tens, *tens, *tens, *tens, *tens]
              - [[0, 10, 10, 10, 10, 10, 10], [4, 10, 10, 10, 10, 10, 9.99]]
          - {args: [[9, 8], [[3, 10, 7], [-2, 9, 8]], [[0, 1, -1], [1, -0.5, 0.5]]]}
    counterexamples:
      - {args: [[1], [[0, -1]], [[1, 2], [0, 3]]]}
      - {args: [[10], [[0, 10]], [[0, 10], [1, 10]]]}
      - {args: [[10], [[0, 10]], [[0, -10], [1, -10]]]}

questions:
  spam_from_text:
    wrong:
      - {answer: 8/17, hint: "The text also ends, and the models differ on how likely that is."}
      - {answer: 2/3, hint: That leaves out the prior.}
      - {answer: 2/9, hint: Those are the odds. Turn them into a probability.}
    solution: >-
      The tokens a, a, b, a and $ have likelihood ratios 2, 2, 1, 2 and 1/4, whose product is 2.
      Prior odds of 1/9 become 2/9, which is a probability of 2/11.
  two_more_links:
    wrong:
      - {answer: 1.8, hint: "A weight multiplies the odds, not the probability."}
      - {answer: 0.6, hint: "Each link multiplies the odds by 3. What do two links do?"}
      - {answer: 9/4, hint: Those are the odds. Turn them into a probability.}
    solution: The score rises by 2 log 3, so odds of 1/4 become 9/4, which is a probability of 9/13.
  perfect_on_training:
    solution: >-
      b and d. The test set is a sample of new rows, and the training set is not. The gap suggests
      that the model has fitted noise. Accuracy alone says nothing about calibration.

equivalent:
  - function: train_logistic
    change: "range(12) -> range(11)"
    reason: Newton's method has converged by then.
  - function: train_logistic
    change: "range(12) -> range(13)"
    reason: Newton's method has converged by then.
