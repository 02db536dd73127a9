title: Learning from examples
submission: learning.py
requires: [scipy]
tolerance: {rel: 1e-8, abs: 1e-10}

# All data is synthetic. The generators need Python, and are named in hidden.yaml.
exercises:
  word_likelihoods:
    points: 2
    examples:
      - args: [[[win, win, cash], [lunch, cash]], [1, 0], 1]
        expect: &table {win: [1/5, 3/6], cash: [2/5, 2/6], lunch: [2/5, 1/6]}
      - args: [[[hi], [buy, now], [hi, now]], [0, 1, 0], 0.5]
        expect: {hi: [5/9, 1/7], buy: [1/9, 3/7], now: [3/9, 3/7]}

  bag_spam_probability:
    points: 3
    examples:
      - {args: [[win, cash, today], *table, 0.25], expect: 25/61}
      - {args: [[win, win], *table, 0.5], expect: 25/29}

  text_log_probability:
    points: 3
    examples:
      - args:
          - ab
          - &model !function >-
            lambda prefix: {"a": 0.1, "b": 0.6, "$": 0.3} if prefix.endswith("a")
            else {"a": 0.5, "$": 0.5}
        expect: -1.897119984886
      - {args: [b, *model], expect: -inf}

  text_spam_probability:
    points: 2
    examples:
      - args: [ab, *model, &spam !function 'lambda prefix: {"a": 0.4, "b": 0.5, "$": 0.1}', 0.6]
        expect: 1/6
      - {args: [b, *model, *spam, 0.6], expect: 1}

  softmax:
    points: 2
    examples:
      - {args: [[0, &log3 1.0986122886681098]], expect: [0.25, 0.75]}
      - {args: [[2, 2, 2, 2]], expect: [0.25, 0.25, 0.25, 0.25]}

  log_likelihood:
    points: 3
    examples:
      - {args: [[0, *log3], [[1], [2]], [1, 0]], expect: -2.590267165446}
      - {args: [[1, 2, -1], [[0, 1], [1, 3], [-1, -1]], [1, 0, 0]], expect: -2.07944154168}

  gradient:
    points: 2
    examples:
      - {args: [[0, *log3], [[1], [2]], [1, 0]], expect: [-0.65, -1.55]}
      - {args: [[1, 2, -1], [[0, 1], [1, 3], [-1, -1]], [1, 0, 0]], expect: [-0.5, 0, -0.5]}

  train_logistic:
    points: 4
    compare: shape  # a property judges the log likelihood that the weights reach
    tolerance: {abs: 0.02}  # only for telling whether weights are those of a named mistake
    limits: {cpu_seconds: 60}  # room for gradient ascent in plain Python
    examples:
      # All weights that are good enough lie within these tolerances.
      - args: [[[0], [0], [0], [0], [1], [1], [1], [1]], [1, 0, 0, 0, 1, 1, 1, 0]]
        expect: [-1.1, 2.2]
        tolerance: {abs: 0.23}

  train_test_accuracy:
    points: 2
    examples:
      - args:
          - !function "lambda rows, labels: lambda row: sum(labels) / len(labels)"
          - [[1], [2], [3], [4], [5]]
          - [1, 1, 0, 0, 0]
          - 3
        expect: [2/3, 0]

  calibration_table:
    points: 2
    examples:
      - args: [[0.9, 0.1, 0.7, 0.8], [1, 0, 0, 1], [0, 0.3, 0.6, 1]]
        expect: [[1, 0.1, 0], [3, 0.8, 2/3]]

  forward_pass:
    points: 2
    examples:
      - args: [[1, 2], [[0, 1, 1], [1, -1, -1]], [[0, 1, 5], [1, 0, 2]]]
        expect: [0.880797077978, 0.119202922022]

questions:
  two_prizes:
    ask: >-
      "prize" is 4 times as likely in spam as in ham, and a third of all mail is spam.
      What probability of spam does naive Bayes give the message "prize prize"?
    practice: true
    digits: 3
    wrong:
      - {answer: 2/3, hint: "The word occurs twice, and each occurrence is a factor."}
      - {answer: 16/17, hint: That leaves out the prior.}
      - {answer: 16/19, hint: "A probability of 1/3 is odds of 1 to 2, not 1 to 3."}
      - {answer: 8, hint: Those are the odds. Turn them into a probability.}
    hint: Start from the prior odds, and multiply by a likelihood ratio for each word.
    solution: The odds are 1/2 × 4 × 4 = 8, so the probability is 8/9.

  shifted_scores:
    ask: You add 5 to every score. What happens to their softmax?
    practice: true
    choices:
      a: It moves towards equal probabilities.
      b: It moves towards the largest score.
      c: Nothing.
    wrong:
      - {answer: a, hint: "That would be so for scores divided by their sum. What is exp(z + 5)?"}
      - {answer: b, hint: "Multiplying the scores by 5 would do that. What is exp(z + 5)?"}
    hint: Write exp(z + 5) as a product.
    solution: Top and bottom both gain a factor exp(5), which cancels. So you may subtract any number too.

  network_size:
    ask: >-
      A network has 4 inputs, 5 hidden units and 3 outputs. How many weights has it,
      intercepts included?
    practice: true
    wrong:
      - {answer: 35, hint: Every hidden unit and every output unit has an intercept too.}
      - {answer: 37, hint: "There is an intercept for each unit, not for each layer."}
      - {answer: 60, hint: That counts paths through the network. Count each layer's weights.}
    hint: How long is one row of `hidden_weights`, and how many rows are there?
    solution: 5 × (1 + 4) + 3 × (1 + 5) = 43.

  spam_from_text:
    ask: >-
      Whatever came before, a spam model gives a, b and $ the probabilities 0.6, 0.3 and 0.1, and
      a ham model gives 0.3, 0.3 and 0.4. A tenth of all mail is spam. What is P(spam | "aaba")?
    points: 1
    digits: 3

  two_more_links:
    ask: >-
      In a logistic regression, the number of links has weight log 3. A message has probability 0.2
      of being spam. What is the probability for one with two more links, and otherwise the same
      features?
    points: 1
    digits: 3

  perfect_on_training:
    ask: >-
      A model has accuracy 1.0 on its training set and 0.7 on a large test set from the same source.
      Which statements are justified?
    points: 1
    several: true
    choices:
      a: It is calibrated.
      b: It will get about 70% of new rows right.
      c: It will get about 85% of new rows right.
      d: A model with lower training accuracy could do better on new rows.
