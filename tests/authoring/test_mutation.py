import textwrap

import pytest

from autograder.authoring.mutation import diff, mutants
from autograder.authoring.source import Source


def source(text, name="solution.py"):
    return Source(name, textwrap.dedent(text).encode())


def changes(text, *, plot=False):
    return [each.change for each in mutants([source(text)], {"f": plot})]


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("return a + b", {"a + b -> a", "a + b -> b", "a + b -> a - b"}),
        ("return a * b", {"a * b -> a", "a * b -> b", "a * b -> a / b"}),
        ("return (a) // (b)", {"(a) // (b) -> (a)", "(a) // (b) -> (a) / (b)"}),
        ("return a < b", {"a < b -> a <= b", "a < b -> a > b"}),
        ("return a is not b", {"a is not b -> a is b"}),
        ("return a not in b", {"a not in b -> a in b"}),
        ("return not a", {"not a -> a"}),
        ("return -a", {"-a -> a"}),
        ("return a or b", {"a or b -> a", "a or b -> b", "a or b -> a and b"}),
        ("return a[-1]", {"a[-1] -> a[-2]", "a[-1] -> a[-0]"}),
        ("return g(a, 1e-9)", {"g(a, 1e-9) -> g(a, 1e-08)", "g(a, 1e-9) -> g(a, 1e-10)"}),
        ("return g(a, up=True)", {"up=True -> up=False"}),
        ("return np.argmax(a)", {"np.argmax(a) -> np.argmin(a)"}),
        ("return min(a, b)", {"min(a, b) -> a", "min(a, b) -> b", "min(a, b) -> max(a, b)"}),
        ("return a.T", {"a.T -> a"}),
        ("return [x for x in a if x]", {"if x -> if True"}),
        ("if a: raise ValueError(b + 1)", {"if a -> if False"}),
        ("validate(a)", {"validate(a) -> pass"}),
        ("a += b", {"a += b -> pass", "a += b -> a -= b"}),
    ],
)
def test_each_kind_of_change(body, wanted):
    assert set(changes(f"def f(a, b):\n    {body}\n")) == wanted


def test_a_mutant_computes_what_its_description_says():
    solution = source('def f(a, b):\n    s = "é"; return abs(a - b) * 2  # é - 1\n')
    values = {}
    for mutant in mutants([solution], {"f": False}):
        scope = {}
        exec(mutant.data, scope)
        values[mutant.change] = scope["f"](3, 8)
    assert values["abs(a - b) -> (a - b)"] == -10
    assert values["a - b -> a + b"] == 22
    assert values["abs(a - b) * 2 -> abs(a - b) * 3"] == 15


def test_what_computes_no_answer_is_left_alone():
    assert not changes('''
        @lru_cache(maxsize=128)
        def f(a: Literal[1]) -> Annotated[int, 2]:
            """1 + 1"""
            assert a > 0
            print(a + 1)
            raise ValueError(f"{a + 1}" * 2)
        def unused():
            return 1 + 1
        answer = 1 / 6
    ''')


def test_helpers_and_constants_belong_to_the_exercises_that_reach_them():
    first = source("""
        from tools import double as twice
        ON = True
        x = False
        def f(x): return twice(x)
        def g(x): return f(x) if ON else x
        def h(x): return x
    """)
    second = source("def double(x): return -x", "tools.py")
    found = mutants([first, second], dict.fromkeys("fgh", False))
    assert {(each.file, each.function, each.exercises) for each in found} == {
        ("tools.py", "double", ("f", "g")),
        ("solution.py", "ON", ("g",)),
        ("solution.py", "g", ("g",)),
    }


def test_only_the_data_of_a_plot_is_changed():
    text = """
        def f(xs):
            figure, axes = plt.subplots(1, figsize=(6, 4))
            ys = []
            for x in xs:
                ys.append(-x)
            width = 2 * 0.4
            axes.bar(xs, ys, width, alpha=0.5)
            axes.hist(xs, 20)
            axes.grid(True)
            return figure
    """
    assert set(changes(text, plot=True)) == {"-x -> x", "ys.append(-x) -> pass"}


def test_descriptions_survive_reformatting_and_tell_twins_apart():
    tight = "def f(a, b):\n    return g(not a, not a, max(a, b))\n"
    loose = """
        # a new first line

        def f(a, b):
            return g(
                not a,  # one
                not a,
                max(
                    a,
                    b,
                ),
            )
    """
    assert changes(tight) == changes(loose)
    assert changes(tight)[:2] == ["not a -> a (1 of 2)", "not a -> a (2 of 2)"]


def test_a_default_is_described_with_its_parameter():
    assert changes("def f(a, *, on=True): return a") == ["on=True -> on=False"]


def test_a_long_table_is_not_quoted():
    assert changes(f"def f(): return {[7] * 100}")[0] == "7 -> 6 (1 of 100)"


def test_a_declared_encoding_is_kept():
    data = "# coding: latin-1\ndef f(a): return 'é', -a\n".encode("latin-1")
    (mutant,) = mutants([Source("solution.py", data)], {"f": False})
    assert mutant.data == data.replace(b"-a", b"a")


def test_the_diff_keeps_the_authors_text():
    solution = source("def f(a):\n    return not a  # why\n")
    (mutant,) = mutants([solution], {"f": False})
    assert "-    return not a  # why\n+    return a  # why" in diff(solution, mutant)
