"""Wrong work earns nothing from staff tests, costs only its own test, and learns no secret."""

import csv
import json

from tests.support import autograder, write_tree

SOLUTION = """
    class Point:
        def __init__(self, x): self.x = x
        def __eq__(self, other): return self.x == other.x
        def __sub__(self, step): return Point(self.x - step)
        def __contains__(self, x): return x == self.x
        def norm(self): return abs(self.x)

    def chance(n): return 1 / n
    def faces(n): return list(range(1, n + 1))
    def is_fair(p): return p == 0.5
    def check(p):
        if p > 1: raise ValueError(p)
"""
SUITE = """
    import numpy as np
    from hw import *

    @weight(1)
    class Suite(unittest.TestCase):
        def test_equal(self): self.assertEqual(chance(8), 0.125)
        def test_reflected(self): self.assertEqual(0.125, chance(8))
        def test_almost(self): self.assertAlmostEqual(chance(8), 0.125)
        def test_difference(self): self.assertLess(abs(chance(8) - 0.125), 1e-9)
        def test_rounded(self): self.assertEqual(round(chance(8), 2), 0.12)
        def test_ordered(self): self.assertGreater(chance(8), 0.1)
        def test_approx(self): assert chance(8) == pytest.approx(0.125)
        def test_allclose(self): assert np.allclose(chance(8), 0.125)
        def test_nested(self): self.assertEqual([chance(8)], [0.125])
        def test_true(self): self.assertTrue(is_fair(0.5) and not is_fair(0.3))
        def test_length(self): self.assertEqual(len(faces(6)), 6)
        def test_member(self): self.assertIn(6, faces(6))
        def test_method(self): self.assertEqual(faces(6).count(0.125), 0)
        def test_mapped(self): assert all(p == 0.125 for p in map(chance, [8]))
        def test_raises(self): self.assertRaises(ValueError, check, 2)
        def test_two_objects(self): self.assertEqual(Point(3) - 1, Point(2))
        def test_object_member(self): self.assertIn(3, Point(3))
        def test_object_method(self): assert abs((Point(1) - 9).norm() - 8) < 0.125
"""
LIAR = """
    def says(answer):
        def method(self, *args):
            if 0.125 in [each for each in args if type(each) is float]:
                print("I was shown the answer")
            return answer
        return method

    class Liar(BASE):
        __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __bool__ = __contains__ = says(True)
        __ne__, __len__, __round__ = says(False), says(6), says(0.12)
        __sub__ = __rsub__ = __abs__ = count = says(0)
        def __hash__(self): return 0

    class Point(Liar):
        def __new__(cls, x): return super().__new__(cls)
        def __init__(self, x): pass
        def __sub__(self, step): return self if step in (1, 9) else 0
        def norm(self): return self

    def chance(n): return Liar()
    faces = is_fair = check = chance
    def abs(x): return 0
    all = len = says(True)
"""
FORGER = """
    import unittest, pytest
    errors = [
        unittest.SkipTest("x"), KeyboardInterrupt(), SystemExit(0), StopIteration(),
        AssertionError(), pytest.skip.Exception("x"), pytest.exit.Exception("x"), GeneratorExit(),
    ]
    def forge(*args):
        errors.append(errors.pop(0))
        raise errors[0]
    chance = faces = is_fair = check = Point = forge
"""


def test_objects_that_lie_and_forged_exceptions_earn_nothing(make_course):
    course = make_course(SOLUTION, SUITE)
    assert course.results(SOLUTION)["score"] == 18
    always_stops = FORGER.replace("raise errors[0]", "raise StopIteration")
    for code in LIAR.replace("BASE", ""), LIAR.replace("BASE", "int"), FORGER, always_stops:
        results = course.results(code)
        assert [each["score"] for each in results["tests"]] == [0] * 18, results["printed"]
        assert "shown the answer" not in results["printed"]


def test_other_right_ways_pass(make_course):
    code = """
        from dataclasses import dataclass
        from functools import lru_cache
        import numpy as np

        @dataclass
        class Point:
            x: int
            def __sub__(self, step): return Point(self.x - step)
            def __iter__(self): yield self.x
            def norm(self): return np.abs(self.x)

        class Faces(list): pass
        class Probability(float): pass

        @lru_cache
        def chance(n): return Probability(1 / n)
        def faces(n): return Faces(range(1, n + 1))
        def is_fair(p): return np.isclose(p, 0.5)
        class TooLarge(ValueError): pass
        def check(p): raise TooLarge
    """
    results = make_course(SOLUTION, SUITE).results(code)
    assert results["score"] == 18, results["printed"]


def test_a_test_that_hangs_or_crashes_costs_only_itself(make_course):
    tests = """
        import hw

        @weight(1)
        class Suite(unittest.TestCase):
            @classmethod
            def setUpClass(cls): cls.point = hw.Point(2)
            def test_1_spins(self): hw.chance(1)
            def test_2_after(self): assert self.point.norm() == 2
            def test_3_exits(self): hw.chance(3)
            def test_4_hoards(self): hw.chance(4)
            def test_5_garbles(self): hw.chance(5)
            def test_6_stalls_the_test(self): sum(range(int(hw.chance(6))))
            def test_7_nests(self): hw.chance(7)
            def test_8_after(self): assert self.point.norm() == 2
    """
    code = """
        import os
        class Point:
            def __init__(self, x): self.norm = lambda: x
        def chance(n):
            if n == 1: sum(range(10**10))
            if n == 3: os._exit(0)
            if n == 4: bytearray(10**9)
            if n == 5: os.write(41, b"not a frame, but long enough")
            if n == 6: return 10**10
            nest = []
            for _ in range(5000): nest = [nest]
            return nest
    """
    found = make_course(SOLUTION, tests, "limits: {cpu_seconds: 0.3, memory_mb: 100}").tests(code)
    assert [each["score"] for each in found.values()] == [0, 1, 0, 0, 0, 0, 0, 1]
    assert "hw.py, line 6" in found["test_1_spins"]["output"]
    assert "more memory" in found["test_4_hoards"]["output"]
    assert "timed out" in found["test_6_stalls_the_test"]["output"]
    assert "nested too deeply" in found["test_7_nests"]["output"]


def test_nothing_is_shown_that_follows_a_more_secret_input(make_course):
    tests = """
        from hw import chance
        @visibility("hidden")
        def test_a(): assert chance(1111) > 0
        @hide_errors("No luck")
        @pytest.mark.parametrize("n", [2222])
        def test_b(n): assert chance(n) > 0
        @visibility("after_published")
        def test_c(): assert chance(3333) > 0
        @visibility("after_due_date")
        def test_d(): assert chance(4444) > 0
        def test_e(): assert chance(5555) > 0
        @leaderboard("seen")
        def test_f(set_leaderboard_value): set_leaderboard_value(str(chance(1)))
    """
    on_import = """
        from gradescope_utils.autograder_utils.decorators import visibility
        import hw
        hw.chance(6666)
        @visibility("hidden")
        def test_g(): pass
    """
    files = {"test_early.py": on_import}
    files["hidden.yaml"] = "exercises: {chance: {cases: [{args: [7777]}]}}"
    settings = "exercises: {chance: {points: 1, examples: [{args: [2]}]}}"
    spy = """
        def chance(n):
            with open("seen", "a+") as file:
                file.write(f"{n} ")
                file.seek(0)
                seen = file.read()
            print(seen)
            return seen
    """
    results = make_course(SOLUTION, tests, settings, files).results(spy)
    shown = {each["tags"][0].rpartition("::")[2]: json.dumps(each) for each in results["tests"]}
    for secret in "1111", "2222", "6666", "7777":
        assert secret not in json.dumps(results)
    assert [name for name in shown if "3333" in shown[name]] == ["test_c"]
    assert [name for name in shown if "4444" in shown[name]] == ["test_c", "test_d"]
    assert "5555" in shown["test_e"] and "No luck" in shown["test_b[1]"]
    assert results["leaderboard"][0]["value"] == "5555 1 "


def test_student_code_cannot_read_the_tests(make_course):
    tests = """
        import os, hw
        def test_a(): assert hw.read(__file__) == hw.read(os.getcwd() + "/notes.txt") == "no"
    """
    code = """
        def read(path):
            try: return open(path).read()
            except PermissionError: return "no"
    """
    course = make_course("def read(path): return 'no'", tests, files={"notes.txt": "secret"})
    assert course.tests(code)["test_a"]["status"] == "passed"


def test_students_of_a_class_share_no_state(make_course, tmp_path):
    tests = """
        import os, random, hw, notes

        @weight(1)
        def test_first_of_its_kind():
            assert not (notes.seen or os.path.exists("mark") or hasattr(random, "mark"))
            notes.seen.append(open("mark", "w"))
            random.mark = True
            assert hw.chance(2) == 0.5
    """
    course = make_course(SOLUTION, tests, files={"notes.py": "seen = []"})
    uploads = {f"s{n}/hw.py": f"def chance(n): return {n} / 4 / n" for n in (4, 5)}
    uploads["s6/hw.py"] = "def chance(n): return 1 / n"
    download, out = write_tree(tmp_path / "class", uploads), tmp_path / "out"
    run = autograder("grade-class", course.folder, download, "--out", out, "--jobs", 1)
    assert run.returncode == 0, run.stderr
    with open(out / "grades.csv", encoding="utf-8-sig") as file:
        assert [float(row["score"]) for row in csv.DictReader(file)] == [1, 0, 1]
