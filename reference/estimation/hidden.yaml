seed: estimation, example seed; a course sets its own

exercises:
  beta_posterior:
    cases:
      - {args: [1.0, 1.0, []]}
      - {args: [0.5, 0.5, [1]]}
      - {args: [100.0, 0.5, [0]]}
      - {args: [0.75, 100.0, [1, 1, 1]]}
      - {args: [3.0, 3.0, [0, 1, 1, 0]]}

  credible_interval:
    cases:
      - {args: [0.5, 0.5, 0.99]}
      - {args: [0.5, 300.0, 0.99]}
      - {args: [300.0, 0.5, 0.5]}
      - {args: [300.0, 300.0, 0.95]}
      - {args: [1.0, 1.0, 0.5]}
      - {args: [1.0, 12.0, 0.95]}
      - {args: [12.0, 1.0, 0.975]}
    counterexamples:
      - {args: [0.5, 200.0, 0.98]}
      - {args: [200.0, 0.5, 0.98]}

  clt_probability:
    cases:
      - {args: [[0, 1], [0.5, 0.5], 1, 1, 1]}
      - {args: [[1, 0], [0.01, 0.99], 1, 0, 0]}
      - {args: [[1, 2, 3, 4, 5, 6], [1/6, 1/6, 1/6, 1/6, 1/6, 1/6], 10, 30, 40]}
      - {args: [[-10, 10], [0.5, 0.5], 10000, -1000, 0]}
      - {args: [[9, 10], [0.01, 0.99], 10000, 99900, 99900]}
      - {args: [[-3, -7], [0.4, 0.6], 29, -160, -150]}
    groups:
      tails and unreachable sums:
        cases:
          - {args: [[0, 1], [0.9, 0.1], 5, -4, 0]}
          - {args: [[0, 1], [0.2, 0.8], 4, 3, 1000]}
          - {args: [[0, 1], [0.5, 0.5], 2, 3, 5]}
          - {args: [[0, 1], [0.5, 0.5], 100, 73, 100]}
          - {args: [[0, 1], [0.5, 0.5], 100, 0, 27]}
          - {args: [[2, 5], [0.5, 0.5], 400, -100000, 100000]}
          - {args: [[2, 5], [0.5, 0.5], 400, 0, 10]}
    counterexamples:
      - {args: [[0, 1], [0.5, 0.5], 2, -3, 5]}
      - {args: [[0, 1], [0.5, 0.5], 64, 51, 64]}

  sample_size:
    cases:
      - {args: [1.0, 0.01, 0.95]}
      - {args: [1.0, 0.01, 0.99]}
      - {args: [50.0, 0.5, 0.999]}
      - {args: [0.1, 0.5, 0.5]}
      - {args: [3.0, 3.0, 0.9]}
    counterexamples:
      - {args: [2.0, 0.02, 0.95]}
      - {args: [1.0, 4.0, 0.5]}
      - {args: [2.0, 0.02, 0.9985]}

  bootstrap_standard_error:
    cases:
      - {args: [[-100.0, 100.0], &mean !function "lambda xs: sum(xs) / len(xs)", 20000]}
      - {args: [[0.011, 0.012, 0.017], *mean, 2000]}
      - {args: [[1.0, 2.0, 3.0, 4.0, 5.0], !function "lambda xs: sum(x > 2 for x in xs)", 2000]}
      - {args: [[4.0, 1.0, 9.0, 3.0], !function "lambda xs: sum(sorted(xs)[1:3]) / 2", 2000]}
    groups:
      repeated values:
        cases:
          - {args: [[3.0, 3.0, 3.0], *mean, 100]}
          - {args: [[5.0, 5.0, 5.0, 0.0], !function "lambda xs: min(xs)", 2000]}
          - {args: [[0.0, 0.0, 0.0, 0.0, 7.5], !function "lambda xs: max(xs)", 2000]}
          - args:
              - [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 2.0, 2.0, 2.0, 2.0, 9.0, 9.0, 9.0, 9.0]
              - !function "lambda xs: sum(xs)"
              - 4000
    counterexamples:
      - {args: [[0.001, 0.004], *mean, 8000]}
      - {args: [[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 5.0, 5.0], *mean, 2000]}

  bootstrap_p_value:
    cases:
      - {args: [[0], [20], 2000]}
      - {args: [[20], [3, 5, 4, 9, 0, 12], 4000]}
      - {args: [[7, 9, 8, 6, 7, 8, 7, 20], [2], 4000]}
      - {args: [[0, 1, 0, 2, 1, 0, 1, 1], [19, 20, 18, 20, 19, 20, 17, 20], 2000]}
      - {args: [[2, 3], [17, 19], 20000]}
      - args:
          - [9, 12, 7, 10, 11, 8, 13, 10, 9, 12, 6, 11, 10, 14, 9, 8, 12, 17, 19, 20]
          - [10, 11, 9, 12, 8, 10, 13, 9, 11, 10, 12, 7, 10, 11, 9, 13, 8, 10, 3, 0]
          - 2000
    groups:
      ties:
        cases:
          - {args: [[4, 4], [4, 4, 4], 1000]}
          - {args: [[0], [0], 1000]}
          - {args: [[1, 5, 3], [2, 4], 2000]}
          - {args: [[0, 1], [1, 1], 2000]}
          - {args: [[0, 0, 1], [0, 1, 1], 2000]}
          - {args: [[7, 7, 8], [7, 8, 8], 2000]}
          - {args: [[16, 15, 16], [15, 15, 16], 2000]}
          - {args: [[3, 3, 3, 3, 4], [3, 3, 3, 4, 4], 4000]}
          # Distances just short of the observed one, which are no ties
          - {args: [[1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 0, 0, 0], 4000]}
    counterexamples:
      - {args: [[2, 4], [3], 1000]}

  sample_pareto:
    cases:
      - {args: [0.5, 100.0, 2500]}
      - {args: [10.0, 0.1, 2500]}
      - {args: [1.0, 1.0, 500]}
      - {args: [2.0, 7.0, 1]}
      - {args: [0.5, 0.1, 2]}

  pareto_log_likelihood:
    cases:
      - {args: [[1.0], 1.0, 1.0]}
      - {args: [[0.1, 0.1, 0.1], 10.0, 0.1]}
      - {args: [[1000000.0], 10.0, 0.1]}
      - {args: [[100.0, 250.0, 250.0], 0.5, 100.0]}
    groups:
      data below the minimum:
        cases:
          - {args: [[0.1], 2.0, 100.0]}
          - {args: [[1.0, 5.0, 7.0], 0.5, 2.0]}
          - {args: [[5.0, 1.9999999, 7.0], 1.0, 2.0]}
          - {args: [[5.0, 7.0, 0.5], 10.0, 2.0]}
          - {args: [[5.0, 7.0, 2.0], 10.0, 2.0]}
      long data:
        generate: {data: {list: {length: 500, of: {log_float: [minimum, 1000000]}}}}
        count: 3
    counterexamples:
      - {args: [[2.0, 2.0, 1.9999999], 1.0, 2.0]}

  fit_pareto:
    cases:
      - {args: [[0.1, 1000000.0]]}
      - {args: [[11.5, 10.0]]}
      - {args: [[3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 3.4]]}
      - {args: [[7.0, 7.0, 2.0, 7.0]]}
      - {args: [[1000000.0, 800000.0, 900000.0]]}
    counterexamples:
      - {args: [[5.0, 5.0, 5.0, 5.6]]}
    groups:
      long data:
        generate: {data: {list: {length: 500, of: {log_float: [least, 1000000]}}}}
        where: max(data) >= 1.1 * min(data)
        count: 3

  gradient_ascent:
    cases:
      - {args: [!function "lambda p: [1 - p[0]]", [3.0], 0.5, 0]}
      - {args: [!function "lambda p: [-p[0], -p[1]]", [0.0, 0.0], 1.0, 3]}
      - {args: [!function "lambda p: [0.0, 2 - p[1]]", [-10.0, 10.0], 0.5, 4]}
      - {args: [!function "lambda p: [p[0] - p[0] ** 3]", [0.25], 0.1, 12]}
      - {args: [!function "lambda p: [math.cos(p[0]), -math.sin(p[1])]", [0.0, 2.0], 1.0, 2]}
    groups:
      slow climbs and overshoots:
        cases:
          - {args: [!function "lambda p: [5 - p[0], -p[1] / 2]", [-10.0, 10.0], 0.001, 500]}
          - {args: [!function "lambda p: [1e-7]", [1.0], 0.01, 500]}
          - {args: [!function "lambda p: [-2 * p[0]]", [1.0], 1.0, 7]}
          - {args: [!function "lambda p: [-3 * p[0]]", [1.0], 1.0, 9]}
          - {args: [!function "lambda p: [2000 - 300 * p[0]]", [-5.0], 0.001, 3]}
    counterexamples:
      - {args: [!function "lambda p: [-3 * p[0]]", [1.0], 1.0, 3]}
      - {args: [!function "lambda p: [1e-7]", [0.0], 0.01, 400]}
      - {args: [!function "lambda p: [0.0, 500 - p[1]]", [1.0, 0.0], 0.5, 2]}

  fit_beta:
    properties: [{python: reaches_it_at_the_edges}]

  thompson_choice:
    cases:
      - {args: [[3], [4]]}
      - {args: [[0, 0], [0, 0]]}
      - {args: [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]}
      - {args: [[200, 200], [200, 200]]}
      - {args: [[0, 0, 0], [200, 20, 200]]}
      - {args: [[200, 20], [0, 0]]}
      - {args: [[200, 200, 200, 200, 200], [0, 0, 0, 0, 0]]}
      - {args: [[200, 0], [0, 0]]}
      - {args: [[0, 0], [0, 200]]}
      - {args: [[150, 200, 170], [200, 200, 200]]}
      - {args: [[0, 3, 1, 2, 200], [200, 9, 8, 7, 0]]}
    counterexamples:
      - {args: [[0, 0, 0], [0, 0, 0]]}
      - {args: [[2], [1]]}
      - {args: [[110, 190], [190, 190]]}

equivalent:
  - function: sample_size
    change: "1 + confidence -> 1 - confidence"
    reason: That gives -z, and z is squared.
  - function: fit_beta
    change: "np.full(2, 0.25) -> np.full(2, 0.125)"
    reason: Newton's method reaches the same maximum from there.
  - function: fit_beta
    change: "range(15) -> range(14)"
    reason: Twelve steps are enough in the whole domain.
  - function: fit_beta
    change: "range(15) -> range(16)"
    reason: It has converged by then.

questions:
  left_out:
    wrong:
      - {answer: 0.875, hint: "That is the chance that one draw misses it. How many draws are there?"}
      - {answer: 0.368, hint: That is the limit for a very large sample. This one has 8 points.}
      - {answer: 0.656, hint: That is the chance that it is in the resample.}
    solution: Each of 8 independent draws misses it with chance 7/8, and (7/8)^8 = 0.344.
  p_value_meaning:
    wrong:
      - {answer: [b], hint: "Does the distance between two means depend on which comes first?"}
      - {answer: [a, b, d], hint: "The p-value assumes one population, so it cannot say how likely that is."}
    solution: >-
      b and d. b is the definition, and the test is two-sided. a reverses the conditioning and would
      need a prior. With enough data even a trivial difference has a small p-value, so c does not follow.
  underdog_chance:
    wrong:
      - {answer: 1/3, hint: "That is arm 0's posterior mean. How often is its draw the larger one?"}
      - {answer: 5/6, hint: That is the chance of arm 1.}
      - {answer: 0, hint: "Thompson sampling compares draws, not means."}
    solution: >-
      Arm 0 has the density 2(1 - x), and arm 1's draw is below x with chance x^2.
      The integral of 2(1 - x) x^2 from 0 to 1 is 1/6.
