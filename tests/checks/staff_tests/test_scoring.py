"""Scores from gradescope-utils' decorators: as its own runner gives them, without its defects."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import autograder, graded, write_tree

RIGHT = """
    def mean(values):
        if not values:
            raise ValueError("no values")
        return sum(values) / len(values)

    def top(values):
        return max(values)
"""
WRONG = """
    def mean(values):
        print("averaging", values)
        return sum(values) // len(values)

    def top(values):
        return max(values)
"""
ORDINARY = '''
    from gradescope_utils.autograder_utils.files import check_submitted_files
    import hw

    class TestTop(unittest.TestCase):
        @weight(1.5)
        @number("2.1")
        @tags("easy", "max")
        def test_top(self):
            """The largest value

            More text."""
            self.assertEqual(hw.top([1, 3, 2]), 3)

        @leaderboard("error", "asc")
        def test_board(self, set_leaderboard_value=None):
            set_leaderboard_value(abs(hw.mean([1, 2]) - 1.5))

    class TestMean(unittest.TestCase):
        def setUp(self):
            self.values = [1, 2]

        @weight(2)
        def test_half(self):
            """A mean that is not whole"""
            self.assertAlmostEqual(hw.mean(self.values), 1.5)

        @weight(1)
        @visibility("after_due_date")
        def test_empty(self):
            """No values"""
            with self.assertRaises(ValueError):
                hw.mean([])

        @partial_credit(4)
        def test_parts(self, set_score=None):
            """Several means"""
            set_score(2 * (hw.mean([2, 4]) == 3) + 2 * (hw.mean([2, 3]) == 2.5))

        @weight(1)
        @hide_errors("Think of fractions")
        def test_secret(self):
            """A secret"""
            self.assertEqual(hw.mean([0, 1]), 0.5)

        def test_files(self):
            """Files"""
            self.assertEqual(check_submitted_files(["essay.txt"]), ["essay.txt"])
'''
RUNNER = """
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
JSONTestRunner().run(unittest.defaultTestLoader.discover("."))
"""


@pytest.mark.parametrize("code", [RIGHT, WRONG], ids=["right", "wrong"])
def test_agrees_with_json_test_runner(make_course, code):
    course = make_course(RIGHT, ORDINARY)
    ours = course.results(code)
    shutil.copy(course.reference / "test_hw.py", course.root / "upload")
    theirs = json.loads(
        subprocess.check_output([sys.executable, "-c", RUNNER], cwd=course.root / "upload")
    )
    defaults = {"name": "", "score": 0, "max_score": 0, "status": "", "number": ""}
    defaults["visibility"] = "visible"

    def comparable(results):
        return [{k: test.get(k, v) for k, v in defaults.items()} for test in results["tests"]]

    assert comparable(ours) == comparable(theirs)
    assert (ours["score"], ours["leaderboard"]) == (theirs["score"], theirs["leaderboard"])
    for mine, other in zip(ours["tests"], theirs["tests"]):
        assert mine["tags"][1:] == other.get("tags", [])
        if "Test Failed: " in other.get("output", ""):
            assert other["output"].partition("Test Failed: ")[2].strip() in mine["output"]
    assert ("averaging [1, 2]" in ours["tests"][2]["output"]) == (code is WRONG)


AWKWARD = """
    import functools
    from fractions import Fraction
    from hw import mean, top

    def right():
        return mean([1, 2]) == 1.5

    def logged(test):
        @functools.wraps(test)
        def wrapper(*args, **kwargs):
            return test(*args, **kwargs)
        return wrapper

    class Awkward(unittest.TestCase):
        @weight(1)
        def test_skips_itself(self):
            if not right():
                self.skipTest("not there yet")

        @weight(1)
        @unittest.skip("next year")
        def test_always_skipped(self): pass

        @weight(1)
        @unittest.expectedFailure
        def test_expected_failure(self): self.assertFalse(right())

        @weight(1)
        def test_subtests(self):
            for values, expected in ([2, 4], 3), ([1, 2], 1.5), ([4], 4):
                with self.subTest(values):
                    self.assertEqual(mean(values), expected)

        @partial_credit(2)
        def test_never_sets(self, set_score=None):
            if right():
                set_score(2)

        @partial_credit(2)
        def test_sets_then_fails(self, set_score=None):
            set_score(2)
            self.assertTrue(right())

        @partial_credit(2)
        def test_too_much(self, set_score=None): set_score(50)

        @partial_credit(2)
        def test_too_little(self, set_score=None): set_score(2 if right() else -1)

        @logged
        @partial_credit(2)
        def test_wrapped(self, set_score=None): set_score(2 if right() else Fraction(1, 2))

        @weight(1)
        def test_interrupts(self):
            if not right():
                raise KeyboardInterrupt

    class BrokenSetUp(unittest.TestCase):
        @classmethod
        def setUpClass(cls): assert right()
        @weight(1)
        def test_first(self): pass
        @weight(1)
        def test_second(self): pass

    class BrokenTearDown(unittest.TestCase):
        def tearDown(self): assert right()
        @partial_credit(2)
        def test_both_fail(self, set_score=None):
            set_score(2)
            assert right()

    @visibility("hidden")
    @weight(3)
    class TestMarkedClass:
        def test_inherits(self): assert top([1]) == 1

    @pytest.mark.parametrize("values", [[2, 4], [1, 2]])
    @partial_credit(1)
    def test_each(values, set_score):
        if mean(values) * 2 == sum(values):
            set_score(1)
"""


def test_has_none_of_its_defects(make_course):
    tests = make_course(RIGHT, AWKWARD).tests(WRONG)
    assert {name: (each["score"], each["max_score"]) for name, each in tests.items()} == {
        "test_skips_itself": (0, 1),
        "test_always_skipped": (0, 0),
        "test_expected_failure": (0, 0),
        "test_subtests": (0, 1),
        "test_never_sets": (0, 2),
        "test_sets_then_fails": (0, 2),
        "test_too_much": (2, 2),
        "test_too_little": (0, 2),
        "test_wrapped": (0.5, 2),
        "test_interrupts": (0, 1),
        "test_first": (0, 1),
        "test_second": (0, 1),
        "test_both_fail": (0, 2),
        "test_inherits": (3, 3),
        "test_each[1]": (1, 1),
        "test_each[2]": (0, 1),
    }
    assert "1 != 1.5" in tests["test_subtests"]["output"]
    assert "not there yet" in tests["test_skips_itself"]["output"]
    assert tests["test_inherits"]["visibility"] == "hidden"


TWO_NAMES = """
    from hw import mean, top

    @weight(2)
    def test_mean(): assert mean([1, 2]) == 1.5
    @weight(1)
    def test_mean_exists(): assert mean is not None
    @weight(4)
    def test_top(): assert top([1, 2]) == 2
"""


def test_every_test_is_listed_whatever_is_missing(make_course):
    on_import = "import hw\nFOUND = hw.mean([2])\ndef test_import(): assert FOUND == 2"
    course = make_course(RIGHT, TWO_NAMES, files={"more/test_import.py": on_import})
    tests = course.tests("def mean(values:\n    pass\n\ndef top(values):\n    return max(values)")
    assert [each["score"] for each in tests.values()] == [0, 0, 0, 4]
    assert "hw.py does not define `mean`" in tests["test_mean"]["output"]
    assert "no attribute 'mean'" in tests["test_import"]["output"]

    (course.root / "empty").mkdir()
    empty = graded(course.folder, course.root / "empty", course.root)
    assert [(t["score"], t["max_score"]) for t in empty["tests"]] == [
        (0, 0),
        (0, 2),
        (0, 1),
        (0, 4),
    ]

    check = autograder("check", course.folder, course.reference / "hw.py")
    assert "4 hidden checks" in check.stdout and "test_top" not in check.stdout


def test_a_conftest_of_the_staff_is_read_and_no_other(make_course, tmp_path):
    fixture = """
        import pytest
        from hw import mean
        START = mean([2])
        @pytest.fixture(scope="session")
        def half(): return mean([0, 1])
    """
    tests = "@weight(1)\ndef test_half(half): assert half == 0.5"
    files = {"conftest.py": fixture, "test_more.py": tests.partition("\n")[2].replace("t_h", "t_H")}
    course = make_course(RIGHT, tests, files=files)
    stray = {"conftest.py": "raise SystemExit", "pytest.ini": "[pytest]\naddopts = --wrong"}
    write_tree(tmp_path, stray), write_tree(tmp_path / "upload", stray)
    environment = {**os.environ, "PYTEST_ADDOPTS": "--wrong", "TMPDIR": str(tmp_path)}
    tests = course.tests(RIGHT, cwd=tmp_path, env=environment)
    assert [each["status"] for each in tests.values()] == ["passed", "passed"]
    assert "ZeroDivisionError" in course.tests("def mean(v): 1 / 0")["test_half"]["output"]


@pytest.mark.parametrize(
    ("tests", "expected"),
    [
        ("import not_installed", "test_hw.py:4: this file cannot be used\n  ModuleNotFoundError"),
        ("def test_a(:", "SyntaxError"),
        ("", "pytest finds no tests"),
        ("import hw\ndef test_a(): assert hw.top([1]) == 2", "test_hw.py:5: the reference does"),
        ("@weight('2')\ndef test_a(): pass", "test_a: its weight is '2'"),
        ("@visibility('hiden')\ndef test_a(): pass", "its visibility is 'hiden'"),
        ("@hide_errors\ndef test_a(): pass", "@hide_errors needs parentheses"),
        ("@partial_credit(2)\ndef test_a(set_score): pass", "without setting a score"),
        ("def test_a(): open('hw.py')", "cannot read its text"),
    ],
)
def test_a_fault_of_the_staff_stops_the_compiling(make_course, tests, expected):
    assert expected in make_course(RIGHT, tests).complaint()


def test_what_cannot_cross_is_named(make_course):
    solution = """
        class Half:
            def __eq__(self, other): return other == 0.5
        def size(thing): return thing.size
    """
    tests = """
        import doctest, importlib, inspect, hw
        class Box: size = 1
        def test_own_object(): hw.size(Box())
        def test_subclass(): type("Mine", (hw.Half,), {})
        def test_mixed_comparison(): assert hw.Half() == 0.5
        def test_reload(): importlib.reload(hw)
        def test_doctests(): doctest.testmod(hw)
        def test_source(): inspect.getsource(hw.size)
    """
    complaint = make_course(solution, tests).complaint()
    assert "`size` of the test's Box cannot be reached" in complaint
    assert "Mine cannot extend a class of the submission" in complaint
    assert "Half object from the submission was compared with the test's float" in complaint
    assert "cannot run the doctests" in complaint
    assert "a test cannot reload it" in complaint and "cannot read its text" in complaint


@pytest.mark.parametrize("score", ["float('nan')", "'2'", "misspelt"])
def test_a_score_that_is_no_number_is_a_grader_error(make_course, score):
    tests = f"""
        from hw import mean
        @partial_credit(2)
        def test_a(set_score): set_score(2 if mean([1, 2]) == 1.5 else {score})
    """
    expected = "NameError" if score == "misspelt" else "set_score was given"
    assert expected in make_course(RIGHT, tests).complaint(WRONG)


def test_an_import_that_fails_only_when_grading_is_a_grader_error(make_course, tmp_path):
    (tmp_path / "data").touch()
    course = make_course(RIGHT, f"import hw\nopen({str(tmp_path / 'data')!r})\ndef test_a(): pass")
    assert course.tests(RIGHT)["test_a"]["status"] == "passed"
    (tmp_path / "data").unlink()
    assert "FileNotFoundError" in course.complaint(RIGHT)
