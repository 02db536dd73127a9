import json

import pytest

from tests.homework import grade_source, make_course
from tests.support import autograder, write_tree

YAML = """\
title: T
submission: work.py
questions:
  exact: {ask: A, points: 1}
  rough: {ask: B, points: 1, digits: 3}
  one: {ask: C, points: 1, choices: {a: binomial, b: categorical}}
  many: {ask: D, points: 1, several: true, choices: {a: x, b: y, c: z}}
  warm_up: {ask: E, practice: true, wrong: [{answer: 0.8, hint: That is the rest.}]}
"""
ANSWERS = {
    "exact": "3 / 216",
    "rough": "420 / 6**7",
    "one": "'b'",
    "many": "['a', 'c']",
    "warm_up": "0.2",
}
HIDDEN = "questions: {one: {wrong: [{answer: a, hint: Count the outcomes.}], solution: It is b.}}"


def source(**changes):
    return "".join(f"{name} = {value}\n" for name, value in (ANSWERS | changes).items())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("questions"), YAML, source(), HIDDEN)


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        ({"exact": "'3/216'", "rough": "0.0015", "one": "' B '", "many": "{'C', 'a'}"}, 1),
        (
            {
                "exact": "__import__('fractions').Fraction(1, 72)",
                "one": "'categorical'",
                "many": "'a, c'",
            },
            1,
        ),
        ({"exact": "0.0139", "rough": "0.00151", "one": "['a', 'b']", "many": "['a']"}, 0),
        ({"exact": "float('nan')", "rough": "10**400", "one": "None", "many": "'abc'"}, 0),
    ],
)
def test_ways_to_write_an_answer(course, tmp_path, answers, points):
    earned, _ = grade_source(course, source(**answers), tmp_path)
    assert {earned[name] for name in answers} == {points}


def test_what_a_student_sees_is_the_same_for_a_right_and_a_wrong_choice(course, tmp_path):
    def visible(choice):
        results = grade_source(course, source(one=repr(choice)), tmp_path)[1]
        tests = [t for t in results["tests"] if t.get("visibility", "visible") == "visible"]
        return json.dumps([tests, results.get("output")]).replace(f"recorded: {choice!r}", "CHOICE")

    assert visible("a") == visible("b")
    assert "answer CHOICE" in visible("a")


def test_a_practice_question_gives_its_hint_locally(course, tmp_path):
    write_tree(tmp_path, {"work.py": source(warm_up="0.8", one="'a'")})
    run = autograder("check", course, tmp_path / "work.py")
    assert run.returncode == 1
    assert "That is the rest." in run.stdout
    assert "Count the outcomes" not in run.stdout
