import ast
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.submission.scanner import logical_lines
from autograder.submission.statements import split_statements
from tests.support import ROOT

BEFORE = '''\
"""A problem set."""
import math

def first(x):
    """One more than x."""
    return x + 1

'''
AFTER = '''
answer = 42

def last(x):
    """Twice x. Not to be confused with:

def first(x):
    return "from a docstring"
answer = 0
    """
    return math.floor(2 * x)
'''


def run(source, boundaries=()):
    namespace, broken = {}, []
    for statement in split_statements(source, "work.py", boundaries):
        assert (statement.code is None) != (statement.error is None)
        if statement.code:
            try:
                exec(statement.code, namespace)
            except NameError:
                pass
        else:
            broken.append(statement)
    return namespace, broken


# Each has `middle`'s text, and the line within it that Python would blame.
BROKEN_FUNCTIONS = {
    "missing colon": ("def middle(x)\n    return x", 1),
    "no body": ("def middle(x):\n    # to do", 1),
    "unclosed bracket": ("def middle(x):\n    y = (x + 1\n    return y", 2),
    "unclosed parameters": ("def middle(x:\n    return x", 1),
    "extra bracket": ("def middle(x):\n    return (x))", 2),
    "wrong bracket": ("def middle(x):\n    return (x]", 2),
    "unclosed quote": ("def middle(x):\n    print('a)\n    return x", 2),
    "unclosed docstring": ('def middle(x):\n    """Doc.\n    return x', 2),
    "docstring closed short": ('def middle(x):\n    """Doc.""\n    return x', 2),
    "docstring never opened": ('def middle(x):\n    Doc.\n    """\n    return x', 3),
    "other quotes unclosed": ("def middle(x):\n    '''Doc.\n    return x", 2),
    "four quotes": ('def middle(x):\n    """Doc.""""\n    return x', 2),
    "too much indentation": ("def middle(x):\n    y = x\n      return y", 3),
    "too little indentation": ("def middle(x):\n    y = x\n  return y", 3),
    "first line too deep": ("def middle(x):\n     y = x\n    return y", 3),
    "inner def too shallow": (
        "def middle(x):\n    y = x\n   def g():\n        return y\n    return g",
        3,
    ),
    "tabs": ("def middle(x):\n    y = x\n\treturn y", 3),
    "tab first": ("def middle(x):\n\ty = x\n    return y", 3),
    "no-break spaces": ("def middle(x):\n    y = x\n\xa0\xa0\xa0\xa0return y", 3),
    "dedented return": ("def middle(x):\n    y = x\nreturn y", 3),
    "dedented line": ("def middle(x):\n    y = x\ny += 1\n    return y", 4),
    "dedented lines": ("def middle(x):\n    y = x\ny += 1\n\ny += 2\nreturn y", 6),
    "dedented loop": ("def middle(x):\n    y = x\nfor i in x:\n    y += i\n    return y", 5),
    "dedented else": ("def middle(x):\n    if x:\n        return 1\nelse:\n        return 2", 4),
    "dedented last case": ("def middle(x):\n    if x:\n        return 1\nreturn 2", 4),
    "dedented, with no return": ("def middle(x):\n    x.sort()\nx.pop()\n    x.pop()", 4),
    "dedented inner def": (
        "def middle(x):\n    y = x\ndef g():\n        return y\n    return g",
        5,
    ),
    "prose inside": ("def middle(x):\n    y = x\nNow we're done (almost\n    return y", 3),
    "prose with a colon": ("def middle(x):\n    y = x\nThen do this:\n    return y", 3),
    "nul": ("def middle(x):\n    y = x\0\n    return y", 2),
    "surrogate": ("def middle(x):\n    return '\ud800'", 1),
    "curly quotes": ("def middle(x):\n    return \u201cx\u201d", 2),
    "python 2": ("def middle(x):\n    print x\n    return x", 2),
    "break outside a loop": ("def middle(x):\n    break", 2),
    "repeated parameter": ("def middle(x, x):\n    return x", 1),
    "trailing backslash": ("def middle(x):\n    return x + \\", 2),
    "decorated": ("@staticmethod\n\ndef middle(x):\n    return x +", 4),
    "indented def": (" def middle(x):\n    return x", 1),
    "capital def": ("Def middle(x):\n    return x", 1),
    "deep brackets": ("def middle(x):\n    return " + "(" * 5000 + ")" * 5000, 2),
    "deep operators": ("def middle(x):\n    return " + "-" * 50_000 + "x", 1),
    "endless sum": ("def middle(x):\n    return " + "x+" * 200_000 + "x", 1),
    "conflict inside": (
        "def middle(x):\n    y = x\n<<<<<<< HEAD\n    return 1\n=======\n    return 2\n>>>>>>> b",
        3,
    ),
    "conflict around": (
        "<<<<<<< HEAD\ndef middle(x):\n    return 1\n=======\n"
        "def middle(x):\n    return 2\n>>>>>>> b",
        1,
    ),
    "code in a sound string": ('def middle(x)\n    """\nimport this\nanswer = 1\n    """', 1),
}


@pytest.mark.parametrize("kind", BROKEN_FUNCTIONS)
def test_a_broken_function_costs_only_itself(kind):
    text, line = BROKEN_FUNCTIONS[kind]
    namespace, broken = run(BEFORE + text + "\n" + AFTER)
    assert (namespace["first"](1), namespace["last"](2), namespace["answer"]) == (2, 4, 42)
    assert "middle" not in namespace
    assert "this" not in namespace
    [statement] = broken
    assert "middle" in statement.defines
    assert (statement.error.filename, statement.error.lineno) == ("work.py", 7 + line)


@pytest.mark.parametrize(
    "text",
    [
        "Here's the code that you asked for:",
        "1) first (see above",
        "```python",
        "!pip install scipy",
        "%matplotlib inline",
        "!echo it's (fine",
        ">>> first(1)\n2",
        "@@ -1,2 +1,3 @@",
        "return 3",
        "\0\0\0",
        "other = [1, 2,",
        "other = f(1,",
        "other = 'text",
        'other = """text',
        " other = 3",
        "print(first(1))\n    print(first(2))",
        "if __name__ == '__main__'\n    print(1)",
        "=======",
    ],
)
def test_junk_between_functions_costs_nothing_else(text):
    namespace, broken = run(BEFORE + text + "\n" + AFTER)
    assert (namespace["first"](1), namespace["last"](2), namespace["answer"]) == (2, 4, 42)
    assert broken
    assert all(8 <= each.error.lineno <= 9 for each in broken)


@pytest.mark.parametrize(
    "junk",
    [
        "!pip install x",
        "```",
        "Some prose.",
        "x = 1 +",
        " def g():\n    return 1",
        "\nx = 1\n y = 2",
    ],
)
def test_a_function_that_returns_nothing_survives_junk_after_it(junk):
    namespace, broken = run(f"def fill(x):\n    x.append(1)\n{junk}\n")
    assert "fill" in namespace
    assert len(broken) == 1


def test_an_unclosed_module_docstring_keeps_the_imports():
    namespace, broken = run(BEFORE.replace('set."""', "set.") + AFTER)
    assert (namespace["first"](1), namespace["last"](2)) == (2, 4)
    assert [each.error.lineno for each in broken] == [1]


def test_commented_out_code_stays_out_after_an_unclosed_docstring():
    source = 'def f():\n    """Doc\n\ndef g():\n    return 1\n"""\ndef g():\n    return 2\n"""\n'
    assert run(source)[0]["g"]() == 1


def test_half_an_assignment_is_not_the_assignment():
    namespace, [broken] = run("answer = 1\n    + 2\n")
    assert "answer" not in namespace
    assert broken.defines == ("answer",)


def test_nothing_crosses_a_cell_boundary():
    source = 'def f():\n    x = 1\nreturn 2\ny = """\ndef g(): return 3\nz = """\n'
    namespace, broken = run(source, [1, 3, 4, 5, 6])
    assert (namespace["f"](), namespace["g"]()) == (None, 3)
    assert [each.error.lineno for each in broken] == [3, 4, 6]


def test_line_numbers_are_the_files():
    source = "x = '\f\u2028'\r\nbad bad\r\n\r\ndef f():\r\n    return 1 / 0\r\nif x:\r\ny = 1\r\n"
    namespace, broken = run(source)
    with pytest.raises(ZeroDivisionError) as caught:
        namespace["f"]()
    assert caught.tb.tb_next.tb_lineno == 5
    assert "on line 6" in broken[1].error.msg
    assert broken[0].error.text == "bad bad\n"


def test_future_imports_hold_for_later_statements_only():
    function = "def f(x: Unknown): pass\n"
    assert "f" in run("from __future__ import annotations\nbad bad\n" + function)[0]
    assert "f" not in run(function)[0]


@pytest.mark.filterwarnings("error")
def test_warnings_are_not_errors():
    assert run('def f():\n    "\\sum"\n    return 1 is 1\n')[0]["f"]() is True


@pytest.mark.parametrize(
    ("source", "defines", "is_definition"),
    [
        ("import os.path", ("os",), True),
        ("import numpy as np", ("np",), True),
        ("from math import *", (), True),
        ("@print\ndef f(): y = 1", ("f",), True),
        ("class A:\n    b = 1", ("A",), True),
        ("a, (b, *c) = d = 1, (2, 3)", ("a", "b", "c", "d"), True),
        ("a: int = 3 / 216", ("a",), True),
        ("a = [i for i in (1, 2)]", ("a",), True),
        ("f = lambda x: print(x)", ("f",), True),
        ("a = input()", ("a",), False),
        ("print(1)", (), False),
        ("for i in x:\n    total = i", ("i", "total"), False),
        ("a, b = 1 +", ("a", "b"), True),
    ],
)
def test_what_a_statement_defines(source, defines, is_definition):
    [statement] = split_statements(source, "work.py")
    assert (statement.defines, statement.is_definition) == (defines, is_definition)


@pytest.mark.parametrize("module", ["textwrap", "fractions", "statistics", "random", "doctest"])
def test_recovery_agrees_with_python_on_real_code(module):
    source = Path(textwrap.__file__).with_name(f"{module}.py").read_text("utf-8")
    expected = [node.end_lineno + 1 for node in ast.parse(source).body]
    junk, *rest = split_statements("$\n" + source, "work.py")
    assert junk.error
    # An import gives one statement for each name.
    assert list(dict.fromkeys(each.last_line for each in rest if each.code)) == expected


@pytest.mark.parametrize("line", ["x = (1\n", "def f(:\n", '"""a\n', "    return\n", "<<<<<<<\n"])
def test_thousands_of_faults_cost_nothing_else(line):
    assert run(line * 4000 + "def last(): return 1\n")[0]["last"]() == 1


FRAGMENTS = [
    *("def f():", "class A:", "if x:", "else:", "return", "x = 1", "@a", "<<<<<<<", ">>>>>>>"),
    *("\n", "\n", "\n    ", "\n ", "\t", "\f", "\r", "\0", "\\", "#", "!", "%", "\xa0"),
    *("(", ")", "[", ",", '"', "'", '"""', "'''"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), st.sets(st.integers(0, 9)))
def test_any_text_gives_statements_in_order(source, boundaries):
    statements = split_statements(source, "work.py", sorted(boundaries))
    lines = [line for each in statements for line in (each.first_line, each.last_line)]
    assert lines == sorted(lines)
    for each in statements:
        assert not any(each.first_line < line <= each.last_line for line in boundaries)
        assert each.code or each.first_line <= each.error.lineno <= each.last_line


def test_a_logical_line_spans_brackets_strings_and_backslashes():
    source = "a = (1,\n2)  # (\n\nb = '''\n'''\nif a and \\\nb:  # c\n"
    assert logical_lines(source) == [(0, 2, ")"), (3, 5, "'"), (5, 7, ":")]


def test_the_worker_gets_no_other_imports_from_it():
    code = "import sys, autograder.submission.statements; print('msgspec' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"
