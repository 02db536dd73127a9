"""General diagnoses, properties and named mistakes: one exercise for each wrong function."""

import pytest

from tests.homework import feedback, grade_source, make_course
from tests.support import autograder

PRELUDE = "import math\nimport numpy as np\nCALLS = iter(range(10**6))\n"
# Each kind of exercise: its parameters, the reference's expression and its generators.
KINDS = {
    "number": ("x", "x / 3", "{x: {float: [0.1, 2.9]}}"),
    "log": ("x", "math.log(x)", "{x: {float: [0.1, 9]}}"),
    "tiny": ("n", "0.01**n", "{n: {int: [1, 100]}}"),
    "loglik": ("n", "n * math.log(0.1)", "{n: {int: [1, 900]}}"),
    "whole": ("n", "math.factorial(n)", "{n: {int: [0, 40]}}"),
    "vector": ("p", "[x / sum(p) for x in p]", "{p: {list: {length: [2, 6], of: {int: [1, 50]}}}}"),
    "matrix": (
        "m",
        "[list(r) for r in m]",
        "{m: {matrix: {rows: [2, 3], columns: [2, 3], of: {int: [0, 99]}}}}",
    ),
    "entropy": (
        "p",
        "-sum(x * math.log(x) for x in p if x)",
        "{p: {simplex: {length: [2, 6], zeros: true}}}",
    ),
    "loglist": (
        "p",
        "sum(math.log(x) if x else -math.inf for x in p)",
        "{p: {simplex: {length: [2, 6], floor: 0.01, zeros: true}}}",
    ),
    "remainder": ("n", "n % 7", "{n: {int: [1, 30]}}"),
    "total": ("v", "sum(v) + 1", "{v: {list: {length: [0, 9], of: {int: [1, 99]}}}}"),
}
WRONG = [
    ("number", "print(x / 3)", "no_return"),
    ("number", "0.5", "constant"),
    ("number", "x * 2", "constant_factor"),
    ("number", "-x / 3", "sign"),
    ("number", "1 - x / 3", "complement"),
    ("number", "math.sqrt(x / 3)", "square_root"),
    ("number", "3 / x", "reciprocal"),
    ("number", "math.log(x / 3)", "extra_log"),
    ("number", "round(x / 3, 4)", "rounded"),
    ("number", "math.sin(x)", None),
    ("number", "x / 3 if x < 2.5 else -x / 3", "large_input"),
    ("number", "x / 3 if int(x * 1e6) % 3 else 7", None),
    ("number", "np.float32(x / 3)", "imprecise"),
    ("number", "str(x / 3)", "wrong_type"),
    ("log", "math.log2(x)", "log_base"),
    ("log", "x", "missing_log"),
    ("tiny", "0.01**n if n < 50 else 0.0", "underflow"),
    ("tiny", "n * math.log(0.01)", "extra_log"),
    ("loglik", "math.log(0.1**n)", "underflow"),
    ("loglik", "np.log(np.float64(10) ** n) - 2 * n * math.log(10)", "overflow"),
    ("loglist", "sum(math.log(x + 1e-300) for x in p)", "finite_for_impossible"),
    ("whole", "math.factorial(n) + 1", "off_by_one"),
    ("whole", "float(math.factorial(n))", "float_precision"),
    ("whole", "np.prod(np.arange(1, n + 1))", "overflow"),
    ("whole", "math.factorial(n) if n else 0", "zero_input"),
    ("vector", "[x / sum(p) for x in p][::-1]", "reversed"),
    ("vector", "[round(p[0] / sum(p), 4)] + [x / sum(p) for x in p[1:]]", "rounded"),
    ("vector", "np.roll(p, 1) / sum(p)", "shifted"),
    ("vector", "[x / len(p) for x in p]", "not_normalised"),
    ("vector", "sorted(x / sum(p) for x in p)", "wrong_order"),
    ("vector", "([x / sum(p) for x in p], p.clear())[0]", "changed_argument"),
    ("matrix", "np.transpose(m)", "transposed"),
    ("entropy", "-np.sum(p * np.log(p))", "nan_at_zeros"),
    ("entropy", "-sum(x * math.log(x) for x in p)", "zero_input"),
    ("total", "v[0] + sum(v[1:]) + 1", "empty_input"),
    ("total", "sum(v[:7]) + 1", "large_input"),
    ("remainder", "n % 7 or 7", "zero_result"),
    ("remainder", "n % 7 + next(CALLS) // 9", "inconsistent"),
    ("total", "sum(v[:1]) + 1", None),
    ("total", "sum(set(v)) + 1", "equal_entries"),
]


def functions(expressions):
    return PRELUDE + "".join(
        f"def f{index}({KINDS[kind][0]}):\n    return {expression}\n"
        for index, ((kind, _, _), expression) in enumerate(zip(WRONG, expressions))
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("diagnosis")
    yaml = "title: T\nsubmission: work.py\nexercises:\n" + "".join(
        f"  f{index}: {{points: 1, generate: {KINDS[kind][2]}}}\n"
        for index, (kind, _, _) in enumerate(WRONG)
    )
    course = make_course(folder, yaml, functions(KINDS[kind][1] for kind, _, _ in WRONG), "seed: s")
    return grade_source(course, functions(wrong for _, wrong, _ in WRONG), folder)[1]


@pytest.mark.parametrize("index", range(len(WRONG)), ids=[wrong for _, wrong, _ in WRONG])
def test_a_diagnosis_is_given_just_when_it_is_true(results, index):
    test = feedback(results, f"f{index}")
    assert test["score"] < 1
    assert test.get("extra_data", {}).get("mistake") == WRONG[index][2]


GUARDED = """\
title: T
submission: work.py
exercises:
  root:
    points: 4
    examples: [{args: [4], expect: 2}, {args: [-1], raises: ValueError}]
    generate: {x: {float: [0, 100]}}
    groups: {negative: {generate: {x: {float: [-9, -1]}}, raises: ValueError}}
"""
ROOT = "def root(x):\n    if x < 0:\n        raise {}\n    return {}\n"
MISTAKES = """\
from autograder import mistake
import work

@mistake("root", hint="Halving is not a root.", credit=0.5)
def halves(x):
    return work.root(x) * 0 + x / 2

@mistake("root", hint="A negative number gives 0.")
def zero_if_negative(x):
    return work.root(max(x, 0))
"""


@pytest.mark.parametrize(
    ("source", "score", "mistake"),
    [
        (ROOT.format("ValueError", "x ** 0.5"), 4, None),
        (ROOT.format("UnicodeError", "x ** 0.5"), 4, None),
        (ROOT.format("KeyError", "x ** 0.5"), 2, "wrong_exception"),
        ("def root(x):\n    return abs(x) ** 0.5\n", 2, "missing_exception"),
        ("def root(x):\n    return max(x, 0) ** 0.5\n", 2, "zero_if_negative"),
        ("def root(x):\n    return ValueError() if x < 0 else x**0.5\n", 2, "returned_exception"),
        (ROOT.format("ValueError", "x ** 0.5 * (1 + 1e-8)"), 0, "imprecise"),
        (ROOT.format("ValueError", "0.5 * x"), 2, "halves"),
        (ROOT.format("ValueError", "0.5 * x if x < 50 else 0"), 0, None),
        ("def root(x):\n    raise ValueError\n", 0, None),
    ],
)
def test_exceptions_and_named_mistakes(tmp_path, source, score, mistake):
    course = make_course(
        tmp_path, GUARDED, ROOT.format("ValueError", "x ** 0.5"), "seed: s", mistakes=MISTAKES
    )
    earned, results = grade_source(course, source, tmp_path)
    assert earned == {"root": score}
    assert feedback(results, "root").get("extra_data", {}).get("mistake") == mistake


COUNTS = "{k: {int: [2, 3]}, c: {counts: {length: k, total: [0, 4]}}, p: {simplex: {length: k}}}"
PMF = "math.factorial(sum(c)) * math.prod(q**n / math.factorial(n) for n, q in zip(c, p))"
PROPERTIES = [
    ("probability", PMF, "1.5", "1.5 is more than 1"),
    ("non_negative", "list(c)", "[-1]", "-1 is negative"),
    ("sums_to_one", "list(p)", "[0.5, 0.25]", "add up to 0.75, not 1"),
    ("symmetric", "np.outer(p, p)", "[[1, 2], [3, 4]]", "result[1][0] and result[0][1]"),
    ("positive_semidefinite", "np.outer(p, p)", "[[1, 2], [2, 1]]", "eigenvalue -1"),
    ("{rows_sum_to: sum(c)}", "[list(c)]", "[[-3, 1]]", "row 0 add up to -2"),
    ("{shape: [k, k]}", "np.outer(p, p)", "list(p)", "but it has shape (2,)"),
    ("{sums_to_one_over: c}", PMF, "0.001", "values of `c`, the results add up to 0.00"),
    ("{permutation_invariant: [c, p]}", PMF, "p[0]", "only reorders"),
    ("repeatable", PMF, "np.random.random()", "the same answer each time"),
    ("{python: linear}", "sum(c)", "sum(c) + 1", "doubling gave"),
]
LINEAR = """\
def linear(f, c, p):
    twice = f([2 * n for n in c], p)
    assert twice == 2 * f(c, p), f"doubling gave {twice}"
"""


def test_each_property_passes_right_work_and_shows_a_small_counterexample(tmp_path):
    def source(column):
        bodies = (
            f"def f{i}(c, p):\n    return {row[column]}\n" for i, row in enumerate(PROPERTIES)
        )
        return PRELUDE + "".join(bodies)

    yaml = "title: T\nsubmission: work.py\nexercises:\n" + "".join(
        f"  f{index}: {{points: 1, generate: {COUNTS}, properties: [{row[0]}]}}\n"
        for index, row in enumerate(PROPERTIES)
    )
    course = make_course(tmp_path, yaml, source(1), "seed: s", checks=LINEAR)
    assert set(grade_source(course, source(1), tmp_path)[0].values()) == {1}
    earned, results = grade_source(course, source(2), tmp_path)
    assert set(earned.values()) == {0}
    for index, row in enumerate(PROPERTIES):
        assert row[3] in feedback(results, f"f{index}")["output"]


@pytest.mark.parametrize(
    ("solution", "checks", "says"),
    [
        ("1 / 0", "return True", "ZeroDivisionError"),
        ("math.nan", "return True", "returns nan"),
        ("np.random.random()", "return True", "is random"),
        ("x", "return f(x) * float('nan')", "returned nan"),
        ("x", "return True if f(x) == x else float('nan')", "returned nan"),
        ("x", "return f(x) == x or misspelt", "NameError"),
    ],
)
def test_a_fault_of_the_staffs_is_a_grader_error(tmp_path, solution, checks, says):
    yaml = (
        "title: T\nsubmission: work.py\nexercises:\n"
        "  f: {points: 1, generate: {x: {float: [1, 2]}}, properties: [{python: holds}]}\n"
    )
    solution = f"{PRELUDE}def f(x):\n    return {solution}\n"
    course = make_course(tmp_path, yaml, solution, None, checks=f"def holds(f, x):\n    {checks}\n")
    (tmp_path / "work.py").write_text("def f(x):\n    return 0\n")
    run = autograder("grade", course, tmp_path / "work.py", "--results", tmp_path / "out.json")
    assert run.returncode == 2
    assert says in run.stderr
    assert "grader_error" in (tmp_path / "out.json").read_text()


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("int(rng.random() < p)", None),
        ("int(np.random.default_rng(0).random() < p)", "not_random"),
        ("print(1)", "no_return"),
        ("int(rng.random() < p) + 2", "impossible_draw"),
        ("int(rng.random() < p > 0.4)", "never_drawn"),
    ],
)
def test_a_sampler_is_diagnosed_without_authoring(tmp_path, body, mistake):
    yaml = (
        "title: T\nsubmission: work.py\nexercises:\n  coin:\n    points: 1\n"
        "    sampler: {distribution: {bernoulli: [p]}, main: {p: 0.3}, draws: 1000}\n"
        "    generate: {p: {float: [0, 1]}}\n"
    )
    source = PRELUDE + "def coin(p, rng):\n    return {}\n"
    course = make_course(tmp_path, yaml, source.format("rng.binomial(1, p)"), "seed: s")
    earned, results = grade_source(course, source.format(body), tmp_path)
    assert (earned["coin"] == 1) == (mistake is None)
    assert earned["coin"] == 0 or mistake in (None, "never_drawn")
    assert feedback(results, "coin").get("extra_data", {}).get("mistake") == mistake
