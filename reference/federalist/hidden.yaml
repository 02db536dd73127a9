seed: federalist, example seed; a course sets its own

exercises:
  tokenize:
    cases:
      - {args: [""]}
      - {args: [" 1787 -- ... \n"]}
      - {args: ["I"]}
      - {args: ["  to be, or NOT to to be\tA  b\r\nZz"]}
      - {args: ["'tis men's o'er-ruling states' \"rights\"; snake_case x2y 3rd U.S.A. &c."]}
      - {args: ["con-\nstitution--McHenry's(1) <b>and/or</b> [sic] a\\nb"]}
      - {args: ["Unconstitutionality abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"]}
    groups:
      every ASCII character: {generate: {text: {python: every_character}}, count: 1}
      whole essays: {generate: {text: {text: {words: 3000}}}, count: 1}
    counterexamples:
      - {args: ["No_1 x2y"]}
      - {args: ["it's well-\nknown"]}
      - {args: ["a\x00b\x7fc"]}
      - {args: ["Antidisestablishmentarianism"]}

  word_counts:
    cases:
      - {args: [[]]}
      - {args: [[a]]}
      - {args: [[the, the, the]]}
      - {args: [[the, then, he, the, other, a, an, he, a, the, zeal]]}
      - {args: [[antidisestablishmentarian, antidisestablishmentarianism]]}
    groups:
      whole essays:
        generate:
          book: &book {data: essays.json}
          tokens: {python: longest_essay_tokens}
        count: 2
    counterexamples:
      - {args: [[the, he, the]]}
      - {args: [[incomprehensibilities, incomprehensibility]]}

  top_words:
    cases:
      - {args: [{}, 3]}
      - {args: [{union: 1}, 1]}
      - {args: [{to: 3, of: 3, by: 3, at: 3}, 1]}
      - {args: [{to: 3, at: 3, of: 3, by: 3}, 4]}
      - {args: [{and: 2, an: 2, any: 2, a: 2, b: 2, am: 2}, 5]}
      - {args: [{nine: 9, ten: 10, hundred: 100, many: 17000, more: 17001, one: 1}, 7]}
      - {args: [{constitutions: 4, constitutional: 4, zeal: 5, constitution: 4, act: 1}, 3]}
    groups:
      whole essays:
        generate: {book: *book, counts: {python: essay}, size: {int: [150, 1500]}}
        count: 4
    counterexamples:
      - {args: [{to: 1, the: 1, they: 1}, 2]}
      - {args: [{by: 9, of: 10, the: 1000}, 3]}

  word_probabilities:
    cases:
      - {args: [{}, [by, upon, to], 1]}
      - {args: [{navy: 8}, [by, upon], 0.5]}
      - {args: [{by: 4, navy: 3}, [by], 2]}
      - {args: [{upon: 3, by: 3, to: 0}, [to, by, upon], 1]}
      - {args: [{upon: 1, by: 6}, [by, upon], 3]}
      - {args: [{upon: 90, by: 6}, [by, whilst, upon], 1e-15]}
      - {args: [{upon: 90, by: 6}, [by, whilst, upon], 1e7]}
    groups:
      whole essays:
        generate: {book: *book, counts: {python: madison}, vocabulary: {python: essay_words}}
        count: 2
    counterexamples:
      - {args: [{by: 3}, [by, upon], 0.5]}
      - {args: [{by: 3}, [by, upon], 1e-14]}

  log_score:
    cases:
      - {args: [{}, {by: 0.4, upon: 0.6}]}
      - {args: [{by: 2}, {}]}
      - {args: [{navy: 3}, {by: 0.4, upon: 0.6}]}
      - {args: [{by: 5}, {by: 1.0}]}
      - {args: [{upon: 3, navy: 1, by: 3}, {by: 0.25, to: 0.25, upon: 0.5}]}
      - {args: [{by: 1, upon: 2}, {upon: 1e-200, by: 1.0}]}
    groups:
      words with probability 0:
        cases:
          - {args: [{by: 2, upon: 1}, {whilst: 0.0, by: 0.4, upon: 0.6}]}
          - {args: [{whilst: 0, by: 2}, {whilst: 0.0, by: 0.4, upon: 0.6}]}
          - {args: [{whilst: 1, by: 2}, {whilst: 0.0, by: 0.4, upon: 0.6}]}
          - {args: [{by: 2, to: 0, whilst: 3}, {by: 0.4, upon: 0.6, to: 0.0, whilst: 0.0}]}
      whole essays:
        generate:
          book: *book
          doc_counts: {python: essay}
          vocabulary: {python: essay_words}
          word_probs: {python: fitted_model}
        count: 3
    counterexamples:
      - {args: [{by: 1, whilst: 0}, {by: 1.0, whilst: 0.0}]}
      - {args: [{by: 2000}, {by: 0.5, upon: 0.5}]}
      - {args: [{by: 1}, {by: 1e-150, upon: 1.0}]}

  log_odds:
    cases:
      - {args: [{}, &a {by: 0.2, to: 0.1, upon: 0.7}, &b {upon: 0.05, by: 0.6, to: 0.35}, 0.3]}
      - {args: [{navy: 4}, *a, *b, 0.8]}
      - {args: [{by: 3, to: 0, upon: 1}, *a, *a, 0.5]}
      - {args: [{by: 3, to: 2}, *a, *a, 0.1]}
      - {args: [{by: 3, upon: 1}, *a, *b, 1e-100]}
      - {args: [{by: 3, upon: 1}, *a, *b, 0.999999999]}
      - {args: [{by: 1, upon: 2}, {by: 1.0, upon: 1e-200}, {by: 0.5, upon: 0.5}, 0.5]}
      - {args: [{by: 1, upon: 2}, {by: 0.5, upon: 0.5}, {by: 1.0, upon: 1e-200}, 0.5]}
    groups:
      whole essays:
        generate:
          book: *book
          doc_counts: {python: essay}
          vocabulary: {python: essay_words}
          probs_a: {python: fitted_model}
          probs_b: {python: fitted_model}
        count: 2
    counterexamples:
      - {args: [{by: 1}, {by: 0.5, upon: 0.5}, {by: 0.25, upon: 0.75}, 0.2]}
      - {args: [{by: 2000}, {by: 0.5, upon: 0.5}, {by: 0.25, upon: 0.75}, 0.5]}
      - {args: [{}, {by: 1.0}, {by: 1.0}, 1e-20]}
      - {args: [{}, {by: 1.0}, {by: 1.0}, 0.99999999]}

  posterior:
    cases:
      - {args: [{Jay: 0.0, Madison: 0.0}, {Madison: 0.9, Jay: 0.1}]}
      - {args: [{Jay: 0.0, Madison: -1.5}, &even {Jay: 0.5, Madison: 0.5}]}
      - {args: [{Jay: -13000.0, Madison: -13000.0}, *even]}
      - {args: [{Jay: -13000.25, Madison: -13025.0}, *even]}
      - {args: [{Jay: -2.0, Madison: -13000.0}, *even]}
      - {args: [{Jay: -13000.0, Madison: -2.0}, *even]}
      - {args: [{Jay: -735.0, Madison: -736.5}, *even]}
      - {args: [{Jay: -9000.0, Madison: -9070.0}, {Jay: 1e-30, Madison: 1.0}]}
      - {args: [{Jay: -230.0, Madison: -1.0}, {Jay: 1.0, Madison: 1e-100}]}
      - args:
          - {Jay: -19000.0, Madison: -13001.0, Hamilton: -13000.0}
          - {Hamilton: 0.1, Madison: 0.2, Jay: 0.7}
      # Priors that do not add up to 1.
      - {args: [{Jay: -800.0, Madison: -800.0}, {Jay: 5, Madison: 14}]}
      - {args: [{Jay: -13002.0, Madison: -13000.0}, {Madison: 0.2, Jay: 0.1}]}
      - {args: [{Jay: -4.0, Madison: -5.0, Hamilton: -7.0}, {Jay: 5, Madison: 14, Hamilton: 51}]}
      - {args: [{Jay: -9000.0, Madison: -9001.0}, {Jay: 1e-20, Madison: 3e-20}]}
      - {args: [{Jay: -100.0, Madison: -190.0}, {Jay: 1e-40, Madison: 0.5}]}
    counterexamples:
      - {args: [{Jay: -1.0, Madison: -2.0}, {Madison: 0.75, Jay: 0.25}]}
      - {args: [{Jay: -740.0, Madison: -741.0}, *even]}
      - {args: [{Jay: -1.0, Madison: -1.0}, {Jay: 1, Madison: 3}]}
      - {args: [{Jay: -1.0, Madison: -61.0}, {Jay: 1e-25, Madison: 1.0}]}
      - {args: [{Jay: -61.0, Madison: -1.0}, {Jay: 1.0, Madison: 1e-25}]}

  attribute:
    groups:
      whole essays:
        generate:
          book: *book
          author_counts: {python: three_authors}
          size: {choice: [200, 3000]}
          alpha: {value: 1}
          doc_counts: {python: telling_essay}
        count: 4
      a disputed essay:
        generate:
          book: *book
          doc_counts: {python: essay}
          author_counts: {python: both_candidates}
          size: {value: 200}
          alpha: {value: 1}
        count: 1
    # Between them, these change their verdict under each slip in choosing the vocabulary.
    counterexamples:
      - {args: [{to: 3, of: 2}, {Jay: {by: 3}, Cato: {to: 4, of: 2, by: 4}, Brutus: {of: 2, by: 2}}, 2, 0.5]}
      - {args: [{of: 3, by: 2}, {Jay: {of: 5, by: 5}, Cato: {to: 2, of: 2}}, 2, 2]}
      # Scores as low as an essay's, with the winner neither first nor last.
      - {args: [{of: 9000, by: 9000}, {Jay: {of: 3}, Cato: {of: 2, by: 2}, Brutus: {by: 3}}, 2, 1]}

questions:
  chance_of_madison:
    wrong:
      - {answer: 0.119, hint: "That is Hamilton's probability. Whom do negative log odds favour?"}
      - {answer: 0.135, hint: Those are the odds of Hamilton. Odds are not yet a probability.}
      - {answer: 0.865, hint: exp(-2) is the ratio of the two probabilities and not one of them.}
      - {answer: 0.990, hint: The logs are natural.}
    solution: The odds are exp(2) = 7.39 to 1 for Madison, and 7.39 / 8.39 = 0.881.
  madison_with_all_words:
    wrong:
      - {answer: 12, hint: That is the result on 200 words. Run the script with --size 7828.}
      - {answer: 10, hint: Positive log odds favour Hamilton.}
    solution: Only 2, against all 12 on the top 200 words.
  why_the_change:
    wrong:
      - {answer: a, hint: "Most of the added words occur once or twice. How good are their estimates?"}
      - {answer: b, hint: The scores are sums of logs. They do not underflow.}
      - {answer: d, hint: The script uses equal priors.}
    solution: >-
      c. Smoothing adds 7,828 made-up words to each author. They are 17% of Madison's total and 7% of
      Hamilton's, so every common word in an essay costs Madison more.
