"""Exercises off the beaten track: sets, tiny domains, and properties that meet odd answers."""

import pytest

from tests.homework import FULL, MEAN, feedback, grade_source, make_course
from tests.support import autograder, write_tree


def course_of(root, exercise, solution, **reference_files):
    yaml = f"title: T\nsubmission: work.py\nexercises:\n  f: {{points: 6, {exercise}}}\n"
    return make_course(root, yaml, solution, "seed: s", **reference_files)


PROPERTIES = {
    "pytest.raises": ("with pytest.raises(ValueError): f(-n)", "return 0"),
    "StopIteration in a generator": ("assert sum(f(k) for k in [n]) == n", "next(iter([]))"),
    "an array of verdicts": ("return np.isclose(f(n), n)", "return [n, n]"),
    "a falsy verdict": ("return f(n) and True", "return 0"),
    "a loop that never ran": ("for _ in range(f(n)): last = 1\n    assert last", "return 0"),
    "a result as arguments": ("f(*np.ravel(f(n)))", "return [1, 2]"),
    "an exception group": ("f(n)", "raise ExceptionGroup('odd', [ValueError()])"),
}


@pytest.mark.parametrize(("holds", "body"), PROPERTIES.values(), ids=PROPERTIES)
def test_a_property_that_trips_on_a_wrong_answer_is_no_grader_error(tmp_path, holds, body):
    course = course_of(
        tmp_path,
        "generate: {n: {int: [1, 99]}}, count: 4, properties: [{python: holds}]",
        "def f(n):\n    if n < 0:\n        raise ValueError\n    return n\n",
        checks=f"import numpy as np\nimport pytest\ndef holds(f, n):\n    {holds}\n",
    )
    earned, results = grade_source(course, f"def f(n):\n    {body}\n", tmp_path)
    assert earned == {"f": 0}
    assert "holds (hidden): passed" not in feedback(results, "f")["output"]


@pytest.mark.parametrize("key", ["frozenset({k, 8 * k})", "bytes([k])"])
def test_keys_that_are_not_plain_stay_apart(tmp_path, key):
    source = "def f(n):\n    return {{{}: 1 / k for k in {}}}\n".format
    course = course_of(tmp_path, "generate: {n: {int: [2, 30]}}", source(key, "range(1, n + 1)"))
    backwards = source(key.replace("k, 8 * k", "8 * k, k"), "range(n, 0, -1)")
    assert grade_source(course, backwards, tmp_path)[0] == {"f": 6}
    assert grade_source(course, source(key, "[n]"), tmp_path)[0] == {"f": 0}


@pytest.mark.parametrize("result", ["set(x)", "list(dict.fromkeys(x))"])
def test_a_set_is_the_same_in_any_order(tmp_path, result):
    course = course_of(
        tmp_path,
        "generate: {x: {list: {length: [1, 6], of: {int: [0, 50]}}}}, "
        "properties: [repeatable, {permutation_invariant: [x]}]",
        "def f(x):\n    return set(x)\n",
    )
    assert grade_source(course, f"def f(x):\n    return {result}\n", tmp_path)[0] == {"f": 6}


def test_a_huge_unordered_result_is_refused_by_its_length(tmp_path):
    solution = "def f(n):\n    return range(n)\n"
    course = course_of(tmp_path, "compare: unordered, examples: [{args: [3]}]", solution)
    same_hash = "def f(n):\n    return [k * (2**61 - 1) for k in range(5000)]\n"
    results = grade_source(course, same_hash, tmp_path)[1]
    assert "should have length 3, but it has length 5000" in feedback(results, "f")["output"]


def test_counterexamples_do_not_give_away_a_tiny_domain(tmp_path):
    exercise = "examples: [{args: [1]}], generate: {n: {choice: [7919, 6133, 4177]}}"
    course = course_of(tmp_path, exercise, "def f(n):\n    return 1 / n\n")
    earned, results = grade_source(course, "def f(n):\n    return 1\n", tmp_path)
    assert earned == {"f": 0}
    assert "called:" not in feedback(results, "f")["output"]


def test_a_reference_that_only_prints_is_refused(tmp_path):
    course = course_of(tmp_path, "generate: {n: {int: [1, 9]}}", "def f(n):\n    print(n)\n")
    run = autograder("grade", course, course)
    assert run.returncode == 2
    assert "an empty function would earn full marks" in run.stderr


def test_a_fraction_of_zero_leaves_an_exercise_exact(tmp_path):
    solution = "from fractions import Fraction\ndef f(n):\n    return Fraction(n) * 3**40\n"
    course = course_of(tmp_path, "examples: [{args: [0]}, {args: [1]}]", solution)
    assert grade_source(course, "def f(n):\n    return n * 3**40 + n\n", tmp_path)[0] == {"f": 0}


def test_a_table_may_have_spaces_but_not_two_columns_of_one_name(tmp_path):
    case = "examples: [{args: [!data t.csv], expect: [{a: x, b: y}]}]"
    course = course_of(tmp_path, case, "def f(rows):\n    return rows\n")
    write_tree(course, {"t.csv": b"a, b\n  \nx, y\n"})
    assert grade_source(course, "def f(rows):\n    return rows\n", tmp_path)[0] == {"f": 6}
    write_tree(course, {"t.csv": b"a,b,a\nz,y,x\n"})
    assert "two columns are named `a`" in autograder("grade", course, course).stderr


def test_one_functions_garbage_does_not_starve_another(homework, tmp_path):
    """Each takes 120 of the 200 MB. The inner function's cycle keeps `table` after the call."""
    keeps = (
        "    if values == [1, 2, 6]:\n        table = numpy.zeros(15_000_000)\n"
        "        def walk(k):\n            return walk(k - 1) if k else table[0]\n"
    )
    source = (
        "import numpy\n"
        + MEAN.replace(":\n", f":\n{keeps}")
        + "def double(n):\n    return 2 * n + numpy.zeros(15_000_000 if n == 2 else 1)[0]\n"
    )
    assert grade_source(homework, source, tmp_path)[0] == FULL


def test_rounding_noise_is_no_expected_value_but_a_tiny_probability_is(tmp_path):
    two_pass = (
        "def f(v):\n    m = sum(v) / len(v)\n    return sum((x - m) ** 2 for x in v) / len(v)\n"
    )
    exact = "import statistics\nf = statistics.pvariance\n"
    cases = "examples: [{args: [[0.1, 0.1, 0.1]]}, {args: [[1e-15, 3e-15]], expect: 1e-30}]"
    course = course_of(tmp_path, cases, two_pass.replace("sum(v)", "(v[0] + sum(v[1:]))"))
    assert grade_source(course, exact, tmp_path)[0] == {"f": 6}
    rounded = "import statistics\ndef f(v):\n    return round(statistics.pvariance(v), 20)\n"
    assert grade_source(course, rounded, tmp_path)[0] == {"f": 0}


def test_an_array_holds_floats_in_every_case_or_in_none(tmp_path):
    exercise = "arrays: [x], examples: [{args: [[1, 3]]}], generate: {x: {simplex: {length: 3}}}"
    course = course_of(tmp_path, exercise, "def f(x):\n    return x / x.sum()\n")
    in_place = "def f(x):\n    y = x.copy()\n    y /= y.sum()\n    return y\n"
    assert grade_source(course, in_place, tmp_path)[0] == {"f": 6}


@pytest.mark.parametrize(
    ("command", "exercise", "status", "says"),
    [
        (
            "check",
            "arrays: [x], examples: [{args: [[[1], [2, 3]]]}]",
            2,
            ":4: `x` cannot be an array",
        ),
        ("check", "generate: {x: {python: leave}}", 2, "sys.exit"),
        ("verify", "generate: {x: {int: [1, 99]}}", 1, "a constant would pass"),
    ],
)
def test_more_slips_of_the_staffs(tmp_path, command, exercise, status, says):
    checks = "def leave():\n    raise SystemExit\n"
    run = autograder(
        command, course_of(tmp_path, exercise, "def f(x):\n    return x > 0\n", checks=checks)
    )
    assert run.returncode == status
    assert says in run.stdout + run.stderr
