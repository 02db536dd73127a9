"""What crosses between a staff test and the submission.

The suite below is ordinary pytest. It must pass when the solution is imported directly, which
shows that it asks for nothing but Python's own behaviour, and again through the worker.
"""

import os
import subprocess
import sys

import pytest

from tests.support import graded, write_tree

SOLUTION = """
    import dataclasses, enum, random, sys, warnings
    from collections import namedtuple
    import numpy as np

    LIMIT = 3
    Pair = namedtuple("Pair", "low high")

    class Face(enum.Enum):
        HEADS = 1
        TAILS = 2

    class UrnError(ValueError):
        def __init__(self, wanted):
            super().__init__(f"no {wanted} ball")
            self.wanted = wanted

    class EmptyUrn(UrnError):
        pass

    @dataclasses.dataclass(frozen=True, order=True)
    class Vector:
        x: float
        y: float
        def __add__(self, other): return Vector(self.x + other.x, self.y + other.y)
        def __mul__(self, factor): return Vector(self.x * factor, self.y * factor)
        __rmul__ = __mul__
        def __neg__(self): return self * -1
        def __abs__(self): return (self.x**2 + self.y**2) ** 0.5
        @classmethod
        def zero(cls): return cls(0, 0)

    class Urn:
        "Holds balls."
        def __init__(self, balls): self.balls, self.open = balls, False
        def __len__(self): return len(self.balls)
        def __iter__(self): return iter(self.balls)
        def __contains__(self, ball): return ball in self.balls
        def __getitem__(self, index): return self.balls[index]
        def __enter__(self): self.open = True; return self
        def __exit__(self, *error): self.open = False
        def add(self, ball): self.balls.append(ball); return self
        def draw(self, colour):
            raise (UrnError if self.balls else EmptyUrn)(colour)

    class SealedUrn(Urn):
        def __init__(self, balls): super().__init__(list(balls))

    def same(value): return value
    def describe(value): return type(value).__name__, repr(value)
    def rebuilt(text):
        from collections import Counter, OrderedDict, deque
        from decimal import Decimal
        from fractions import Fraction
        return eval(text)
    def apply(function, *args, **kwargs): return function(*args, **kwargs)
    def guarded(function):
        try: return function()
        except KeyError as error: return f"caught {error}"
    def scale(values, table): values *= 2; table["rows"][0].append(9)
    def evens(n): yield from range(0, n, 2)
    def corners(): return {Vector(0, 0), Vector(1, 1)}
    def bounds(values): return Pair(min(values), max(values))
    def greet(): print("hello", input("name? ")); print("oops", file=sys.stderr)
    def uniform(rng): return rng.random()
    def global_draws(): return random.random(), np.random.rand()
    def helper(): return 1
    def uses_helper(): return helper() + LIMIT
    def careless(): warnings.warn("old", DeprecationWarning)
    def solve(matrix): return np.linalg.inv(matrix)
    def test_statistic(values): return sum(values)
"""

SUITE = """
    import copy, inspect, io, math, random, unittest
    from collections import Counter, OrderedDict, deque, namedtuple
    from collections.abc import Hashable, Iterable, Sized
    from decimal import Decimal
    from fractions import Fraction
    from unittest import mock
    import numpy as np
    import pytest
    import urn
    from urn import EmptyUrn, Face, Urn, UrnError, Vector, same

    VALUES = [
        "(1, [2.5, (None,)], {3}, frozenset({(4, 5)}))", "b'\\\\xff'", "bytearray(b'ab')", "10**40",
        "-0.0", "float('nan')", "2j", "range(1, 9, 2)", "Fraction(1, 3)", "Decimal('0.10')",
        "{(1, 2): {Fraction(1, 2): 'é'}}", "Counter('aab')", "OrderedDict(a=1)", "deque([1], 3)",
        "np.arange(6, dtype='int8').reshape(2, 3).T", "np.float32(0.1)", "np.bool_(True)",
        "np.array(['ab', 'c'])", "np.array([Fraction(1, 2), None])", "np.zeros((0, 2))",
        "np.array(2.0)", "{1: 2}.items()", "int", "np.dtype('f4')",
    ]

    @pytest.mark.parametrize("text", VALUES)
    def test_exact_types_both_ways(text):
        value = eval(text)
        assert urn.describe(value) == (type(value).__name__, repr(value))
        back = urn.rebuilt(text)
        assert type(back) is type(value) and repr(back) == repr(value)

    def test_changes_in_place():
        values, row = np.ones(2), [1]
        urn.scale(values, {"rows": [row]})
        assert values.tolist() == [2, 2] and row == [1, 9]

    def test_identity_and_cycles():
        loop, token = [], object()
        loop.append(loop)
        assert same(loop) is loop and same(token) is token and same([token])[0] is token

    def test_aliasing_outlasts_a_call():
        balls = ["red"]
        plain, sealed = Urn(balls), urn.SealedUrn(balls)
        balls.append("blue")
        assert (len(plain), len(sealed)) == (2, 1)
        plain.add("green")
        assert balls == ["red", "blue", "green"]
        sealed.balls.append("black")
        assert list(sealed) == ["red", "black"]

    def test_classes():
        sealed = urn.SealedUrn([1, 2])
        assert isinstance(sealed, Urn) and type(sealed) is urn.SealedUrn
        assert issubclass(urn.SealedUrn, Urn) and not isinstance(sealed, Vector)
        assert isinstance(sealed, Sized) and not isinstance(Vector(1, 2), Iterable)
        assert sealed.add(3) is sealed and sealed[-1] == 3 and 2 in sealed and 7 not in sealed
        assert not Urn([]) and not hasattr(sealed, "lid") and Urn.__doc__ == "Holds balls."
        assert urn.__doc__ is same.__doc__ is None and Urn([]).draw.__name__ == "draw"
        sealed.lid = 5
        assert vars(sealed)["lid"] == 5 and "add" in dir(sealed)
        with sealed as entered:
            assert entered.open
        assert not sealed.open and list(copy.deepcopy(sealed).add(4)) != list(sealed)

    def test_operators():
        a = Vector(3, 4)
        assert a + a == 2 * a == Vector(6, 8) != a and -a < Vector.zero() and abs(a) == 5
        assert repr(a) == "Vector(x=3, y=4)" and a != (3, 4) and isinstance(a, Hashable)
        assert urn.corners() == {Vector(1, 1), Vector(0, 0)}
        with pytest.raises(AttributeError):
            a.x = 1

    def test_enums_and_named_tuples():
        assert [face.name for face in Face] == ["HEADS", "TAILS"] and Face(1) is Face.HEADS
        pair = low, high = urn.bounds([2, 1, 3])
        assert pair == (1, 3) == (low, pair.high) and isinstance(pair, tuple)
        assert pair == pytest.approx((1, 3))
        assert urn.apply(lambda p: p, namedtuple("P", "a b")(1, 2))[1] == 2

    def test_exceptions():
        with pytest.raises(UrnError, match="no red ball") as caught:
            Urn([]).draw("red")
        assert caught.type is EmptyUrn and isinstance(caught.value, ValueError)
        assert caught.value.wanted == "red"
        with pytest.raises(np.linalg.LinAlgError):
            urn.solve(np.zeros((2, 2)))
        with pytest.raises(KeyError) as caught:
            urn.rebuilt("{}[1, 2]")
        assert caught.type is KeyError and caught.value.args == ((1, 2),)
        with pytest.raises(SystemExit):
            urn.rebuilt("sys.exit(3)")

    def test_generators():
        evens = urn.evens(5)
        assert inspect.isgenerator(evens) and next(evens) == 0 and list(evens) == [2, 4]
        assert urn.apply(sum, (n * n for n in range(4))) == 14

    def test_callbacks():
        seen = []
        assert urn.apply(lambda a, b: seen.append(a) or urn.helper() + b, [1], b=2) == 3
        assert seen == [[1]] and urn.apply(math.sqrt, 4) == 2 and urn.apply(np.exp, 0) == 1
        assert urn.guarded(lambda: {}["key"]) == "caught 'key'"
        class Own(Exception): pass
        def fail(): raise Own
        with pytest.raises(Own):
            urn.apply(fail)

    def test_prints_and_input(capsys, monkeypatch):
        with mock.patch("builtins.input", return_value="A"):
            urn.greet()
        monkeypatch.setattr("sys.stdin", io.StringIO("B\\n"))
        urn.greet()
        assert tuple(capsys.readouterr()) == ("hello A\\nname? hello B\\n", "oops\\noops\\n")

    @pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState, random.Random])
    def test_generators_advance(make):
        ours, theirs = make(5), make(5)
        drawn = [urn.uniform(theirs), theirs.random(), urn.uniform(theirs)]
        assert drawn == [ours.random() for _ in range(3)]

    def test_global_seeds():
        random.seed(1), np.random.seed(2)
        assert urn.global_draws() == (random.Random(1).random(), np.random.RandomState(2).rand())

    def test_patches(monkeypatch):
        with mock.patch("urn.helper", return_value=10) as helper:
            assert urn.uses_helper() == 13
        helper.assert_called_once_with()
        with mock.patch("random.random", return_value=7):
            assert urn.global_draws()[0] == 7
        monkeypatch.setattr(urn, "LIMIT", 0)
        assert urn.uses_helper() == 1 and urn.global_draws()[0] < 1

    class Warnings(unittest.TestCase):
        def test_warns_each_time(self):
            for _ in range(2):
                self.assertWarns(DeprecationWarning, urn.careless)
"""
TESTS = 24 + 3 + 13


@pytest.fixture
def course(tmp_path):
    files = {
        "assignments/urn/assignment.yaml": "title: Urn\nsubmission: urn.py\n",
        "reference/urn/urn.py": SOLUTION,
        "reference/urn/test_urn.py": SUITE,
    }
    return write_tree(tmp_path, files)


def test_the_suite_passes_with_no_grader_between(course):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_urn.py"]
    run = subprocess.run(command, cwd=course / "reference/urn", capture_output=True, text=True)
    assert f"{TESTS} passed" in run.stdout, run.stdout


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_the_suite_passes_through_the_worker(course, platform):
    pretend = f"import sys, multiprocessing.connection, numpy\nsys.platform = {platform!r}\n"
    write_tree(course, {"site/sitecustomize.py": pretend})
    arguments = [course / "assignments/urn", course / "reference/urn/urn.py", course]
    arguments += [] if platform == "linux" else ["--unconfined"]
    results = graded(*arguments, env={**os.environ, "PYTHONPATH": str(course / "site")})
    assert [test["status"] for test in results["tests"]] == ["passed"] * TESTS, results["printed"]
