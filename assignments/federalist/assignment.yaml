title: Who wrote the Federalist Papers?
submission: federalist.py
requires: [matplotlib, scipy]
files: [essays.json, who_wrote_it.py]
limits: {cpu_seconds: 20}   # room for exact arithmetic on whole essays

exercises:
  tokenize:
    points: 2
    examples:
      - {args: ["We the People"], expect: [we, the, people]}
      - {args: ["A well-armed nation's 13 States."], expect: [a, well, armed, nation, s, states]}
    generate:
      text: {text: {words: [0, 60]}}

  word_counts:
    points: 1
    examples:
      - {args: [[by, the, people, for, the, people]], expect: {by: 1, the: 2, people: 2, for: 1}}
    generate:
      tokens: {words: {length: [0, 100]}}

  top_words:
    points: 2
    examples:
      - {args: [{upon: 2, the: 9, by: 2, of: 5}, 3], expect: [the, of, by]}
      - {args: [{union: 1, state: 4}, 5], expect: [state, union]}
    generate:
      counts: {word_counts: {length: [0, 20], count: [1, 12]}}
      size: {int: [1, 25]}

  word_probabilities:
    points: 3
    examples:
      - args: [{by: 2, upon: 5, navy: 4}, [by, upon, whilst], 1]
        expect: {by: 0.3, upon: 0.6, whilst: 0.1}
    generate:
      words: &words {words: {length: 12, distinct: true}}
      counts: &counts {word_counts: {length: [0, 10], count: [0, 30], among: words}}
      vocabulary: &vocabulary {words: {length: [1, 10], distinct: true, among: words}}
      alpha: {log_float: [0.001, 100]}
    properties: [sums_to_one]

  log_score:
    points: 3
    tolerance: &logs {rel: 1e-9, abs: 1e-6}
    examples:
      - {args: [{by: 2, upon: 1, navy: 7}, {by: 0.3, upon: 0.6, whilst: 0.1}], expect: -2.9187712}
      - {args: [{whilst: 1}, {by: 1.0, whilst: 0.0}], expect: -inf}
    generate:
      words: *words
      doc_counts: *counts
      vocabulary: *vocabulary
      word_probs: {python: model_with_zeros}

  log_odds:
    points: 3
    tolerance: *logs
    examples:
      - args: [{by: 2, upon: 1}, {by: 0.3, upon: 0.6, whilst: 0.1}, {by: 0.6, upon: 0.1, whilst: 0.3}, 0.5]
        expect: 0.4054651
    generate:
      words: *words
      doc_counts: *counts
      vocabulary: *vocabulary
      probs_a: {python: model}
      probs_b: {python: model}
      prior_a: {float: [0.001, 0.999]}
    properties: [{python: swapping_the_authors}]

  posterior:
    points: 3
    tolerance: {rel: 1e-9, abs: 1e-12}
    examples:
      - args: [{Hamilton: -3.0, Madison: -3.0}, {Hamilton: 0.75, Madison: 0.25}]
        expect: {Hamilton: 0.75, Madison: 0.25}
      - args: [{Hamilton: -12925.0, Madison: -11581.0}, {Hamilton: 0.5, Madison: 0.5}]
        expect: {Hamilton: 0, Madison: 1}
    generate: scores_and_priors
    properties: [sums_to_one]

  attribute:
    points: 3
    examples:
      - args: [{by: 2, upon: 1}, {Hamilton: {by: 2, upon: 5}, Madison: {by: 5, whilst: 2}}, 3, 1]
        expect: Hamilton
      - args: [{by: 3, upon: 1}, {Hamilton: {by: 2, upon: 5}, Madison: {by: 5, whilst: 2}}, 3, 1]
        expect: Madison
    # A wrong method often names the right author, so it takes many close calls to tell.
    generate: close_call
    count: 300

questions:
  plain_product:
    ask: What does Python give for the product of 2,000 probabilities of 0.01 each?
    practice: true
    choices: {a: "1e-4000", b: "0.0", c: An exception}
    wrong:
      - {answer: a, hint: "That is the true value. Can a float hold it?"}
      - {answer: c, hint: "Try it: math.prod([0.01] * 2000)."}
    hint: The smallest positive float is about 5e-324.
    solution: b. The product underflows to 0.0 with no warning, for every author alike. Add logs instead.

  no_coefficient:
    ask: Why may log_score leave out the multinomial coefficient?
    practice: true
    choices:
      a: It is close to 1 for a long document.
      b: It is too large to compute.
      c: It depends only on the document, so it cancels when authors are compared.
    wrong:
      - {answer: a, hint: "It counts the orderings of the words. Are there few?"}
      - {answer: b, hint: "Its log is easy to compute. Would adding it change the log odds?"}
    hint: Which of its ingredients would change if you tried another author?
    solution: c. The same factor stands above and below the line in the likelihood ratio.

  chance_of_madison:
    ask: The log odds of Hamilton over Madison are -2. What is the probability of Madison?
    points: 1
    digits: 3

  madison_with_all_words:
    ask: With all 7,828 words and alpha = 1, how many of the 12 disputed essays go to Madison?
    points: 1

  why_the_change:
    ask: What best explains the change from 200 words to all of them?
    points: 1
    choices:
      a: More words are more evidence, so the larger vocabulary gives the sounder verdict.
      b: The scores underflow when the vocabulary is large.
      c: Smoothing takes more probability away from the common words of the author with less text.
      d: Hamilton wrote more essays, so his prior is higher.
