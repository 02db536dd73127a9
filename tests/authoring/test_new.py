import ast
import json
import textwrap

import pytest

from autograder.assignment.loader import load_assignment
from autograder.authoring.source import Source
from autograder.authoring.stub import stub_text
from tests.support import autograder, write_tree

SOLUTION = '''
    """SECRET: the whole method."""
    from __future__ import annotations

    import math
    import statistics as SECRET_statistics
    from dataclasses import dataclass
    from functools import lru_cache as SECRET_cache

    import numpy as np
    from scipy.special import comb as SECRET_comb

    Vector = list[float]
    SECRET_TABLE = [math.factorial(n) for n in range(5)]
    SECRET_answer = 0.25
    sides = "SECRET"


    def _SECRET_helper(p):
        return 1 - p


    @SECRET_cache(None)
    def pmf(
        n: int,  # SECRET
        k: int,
        p: float = 0.5,
        *,
        rest=_SECRET_helper,
    ) -> float:
        """The chance of k in n, écrit \\\\(p\\\\).

        >>> pmf(2, 1, p=0.25)
        0.375
        >>> round(pmf(3, 1), 2)
        0.38
        >>> pmf(-1, 0)
        Traceback (most recent call last):
        ValueError: negative
        """
        # SECRET
        if n < 0:
            raise ValueError("SECRET")
        return SECRET_comb(n, k) * p**k * rest(p) ** (n - k)


    def mean(probs: Vector, values: np.ndarray): return values @ probs  # SECRET


    def draw(probs, size, rng):
        return rng.choice(len(probs), size=size, p=probs)


    def shout(line: str, times=2):
        return line.upper() * times


    @dataclass
    class Die:
        sides: int = 6

        @property
        def middle(self):
            return "SECRET"

        def _SECRET_method(self):
            pass


    if __name__ == "__main__":
        print("SECRET")
'''


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    folder = write_tree(tmp_path_factory.mktemp("course"), {"solution.py": SOLUTION})
    run = autograder("new", "chance", "--from", "solution.py", cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder


def test_nothing_of_the_solution_reaches_the_students_folder(drafted):
    for path, content in contents(drafted / "assignments").items():
        assert b"SECRET" not in content, path
    assert (drafted / "reference/chance/chance.py").read_bytes() == textwrap.dedent(
        SOLUTION
    ).encode()


def test_the_stub_keeps_signatures_and_docstrings_and_runs(drafted):
    text = (drafted / "assignments/chance/chance.py").read_text(encoding="utf-8")
    assert "def mean(probs: Vector, values: np.ndarray):" in text
    assert "    p: float = 0.5,\n    *,\n    rest=None,\n) -> float:" in text
    stub, solution = Source("", text.encode()), Source("", textwrap.dedent(SOLUTION).encode())
    docstrings = [ast.get_docstring(each.functions()["pmf"]).strip() for each in (stub, solution)]
    assert docstrings[0] == docstrings[1]
    scope = {}
    exec(text, scope)
    assert {"np", "Vector"} <= scope.keys() and "math" not in scope
    assert scope["Die"]().sides == 6
    with pytest.raises(NotImplementedError):
        scope["pmf"](2, 1)


def test_a_default_that_is_computed_is_not_copied():
    text = "LIMIT = 3\nBEST = max(1, LIMIT)\ndef f(a=LIMIT, b=BEST): return a\n"
    assert stub_text(Source("", text.encode())) == (
        "LIMIT = 3\n\n\ndef f(a=LIMIT, b=None):\n    raise NotImplementedError\n"
    )


def test_the_draft_takes_doctests_and_guesses_generators(drafted):
    spec = load_assignment(drafted / "assignments/chance").spec
    assert list(spec.exercises) == ["pmf", "mean", "draw", "shout"]
    assert spec.requires == ["scipy"]
    written, rounded, raising = spec.exercises["pmf"].examples
    assert (written.args, written.kwargs, written.expect) == ([2, 1], {"p": 0.25}, 0.375)
    assert (rounded.args, raising.raises) == ([3, 1], "ValueError")
    assert spec.exercises["pmf"].generate["k"].int_ == [0, "n"]
    assert spec.exercises["mean"].arrays == ["values"]
    assert spec.exercises["mean"].generate["probs"].simplex.length == "k"
    assert spec.exercises["draw"].sampler.size == "size"


def test_the_draft_grades_its_own_solution_in_full(drafted):
    run = autograder("grade", "assignments/chance", "reference/chance/chance.py", cwd=drafted)
    assert "Score: 4 / 4" in run.stdout, run.stdout + run.stderr


def test_a_parameter_that_is_called_is_drafted_as_a_function(tmp_path):
    write_tree(tmp_path, {"s.py": "def midpoint(f, a, b): return (b - a) * f((a + b) / 2)"})
    autograder("new", "rules", "--from", "s.py", cwd=tmp_path)
    run = autograder("verify", "assignments/rules", cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr


def test_each_assignment_gets_its_own_seed_and_schemas(tmp_path):
    seeds = set()
    for name in ("No", "second_set"):
        assert autograder("new", name, cwd=tmp_path).returncode == 0
        seeds.add(load_assignment(tmp_path / "assignments" / name).hidden.seed)
    assert len(seeds - {None}) == 2
    for path in tmp_path.glob("*/No/*.yaml"):
        named = path.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
        assert json.loads((path.parent / named).read_bytes())["title"] == path.name


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["week-1"], "cannot be the name of a module"),
        (["../up"], "cannot be the name of a module"),
        (["class"], "cannot be the name of a module"),
        (["random"], "would hide the module `random`"),
        (["checks"], "would hide the module `checks`"),
        (["test_one"], "staff tests"),
        (["taken"], "already exists"),
        (["fresh", "--from", "absent.py"], "absent.py: No such file"),
        (["fresh", "--from", "broken.py"], "broken.py:2: "),
        (["fresh", "--from", "empty.py"], "defines no function"),
        (["fresh", "--from", "notes.ipynb"], "Export it"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(tmp_path, arguments, reason):
    files = {"reference/taken/mine.py": "x = 1", "broken.py": "\ndef f(:", "empty.py": "x = 1"}
    before = contents(write_tree(tmp_path, {**files, "notes.ipynb": "{}"}))
    run = autograder("new", *arguments, cwd=tmp_path)
    assert (run.returncode, reason in run.stderr) == (2, True), run.stderr
    assert contents(tmp_path) == before and not (tmp_path / "assignments").exists()
