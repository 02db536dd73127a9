import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.assignment.loader import load_assignment
from autograder.errors import AssignmentError
from tests.homework import DOUBLE, FULL, HIDDEN, MEAN, YAML, grade_source, make_course
from tests.support import autograder

seeded = settings(
    derandomize=True,
    max_examples=150,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def argument_read_from(text, folder):
    course = make_course(folder, YAML.replace("[[1, 2, 6]]", f"[{text}]").encode())
    return load_assignment(course).spec.exercises["mean"].examples[0].args[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-9", 1e-9),
        ("1/4", 0.25),
        ("-inf", float("-inf")),
        ("None", None),
        ("100_000", 100000),
        ("!!str 12", "12"),
        ("'no'", "no"),
        ("'010'", "010"),
        ("{no: 1, on: 2, 3: c}", {"no": 1, "on": 2, 3: "c"}),
        ("{<<: {a: 1, b: 2}, b: 3}", {"a": 1, "b": 3}),
    ],
)
def test_values_mean_what_they_seem_to(tmp_path, text, value):
    assert repr(argument_read_from(text, tmp_path)) == repr(value)


@pytest.mark.parametrize(
    "text",
    ["no", "010", "[1,000]", "(1, 2)", "10**6", "12:30", "math.inf", "{a:1}", "!!python/tuple [1]"],
)
def test_what_could_be_misread_is_refused(tmp_path, text):
    with pytest.raises(AssignmentError, match=r"assignment\.yaml:9: "):
        argument_read_from(text, tmp_path)


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(st.characters(max_codepoint=0x2000)),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("abno01 ", max_size=4), inner),
    max_leaves=10,
)


@seeded
@given(json_values)
def test_any_json_reads_as_json_does(tmp_path, value):
    assert repr(argument_read_from(json.dumps(value), tmp_path)) == repr(value)


@seeded
@given(st.integers(0, len(YAML)), st.integers(0, 12), st.text("[]{}:,-&*!? \n\t'ae01", max_size=4))
def test_any_typo_loads_or_names_a_line(tmp_path, start, length, typed):
    course = make_course(tmp_path, (YAML[:start] + typed + YAML[start + length :]).encode())
    try:
        assert load_assignment(course).name == "work"
    except AssignmentError as error:
        assert str(error).partition(".yaml:")[2][0].isdigit()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "points: 4",
            "points: 4\n    tolerence: {rel: 1}",
            ":8: unknown key `tolerence`, did you mean `tolerance`?",
        ),
        ("points: 4", "points: 4\n    points: 5", ":8: the key `points` is already on line 7"),
        ("points: 4", "points: four", ":7: `points` should be a number, not `four`"),
        ("points: 4", "points: 4\n    count: '3'", 'whole number, not the quoted text "3"'),
        ("title: ", "title:\u00a0", "Replace the non-breaking spaces"),
        ("points: 4", "points: -1", ":7: `points` should be at least 0"),
        ("    points: 4\n", "", ":6: `mean` needs the key `points`"),
        ("    points: 4", "\tpoints: 4", "Indent with spaces"),
        ("points: 4", "points: 4\n    properties: [probabilty]", "did you mean `probability`?"),
        ("  double:", "  doubel:", ":12: there is no function `doubel`"),
        ("[2], expect", "[2, 3], expect", ":15: 2 arguments are given"),
        ("expect: 4", "expect: 5", ":15: for double(2) the reference returns 4, not 5"),
        ("expect: 4", "raises: ValueError", ":15: for double(2) the reference does not raise"),
        ("[-1000, 1000]", "[0, k]", ":17: `k` is not defined"),
        ("[-1000, 1000]", "[1, 10^6]", ":17: `10^6`: in Python `^` is not a power"),
        (
            "points: 6",
            "points: 6\n    groups: {large: {generate: {N: {int: [5000, 9000]}}}}",
            ":14: nothing uses `N`, did you mean `n`?",
        ),
        (
            "generate:\n      n: {int: [-1000, 1000]}",
            "where: n > 0",
            ":16: `where` does nothing without `generate`",
        ),
        ("[2], expect", "[!function math.exp], expect", ":15: `!function` takes a `def` or a"),
        ("[-1000, 1000]", "[5, 1]", ":17: the range [5, 1] is empty"),
        ("      n: {", "      m: {", "no value for the parameter `n`"),
        ("length: [1, 8]", "length: [0, 8]", "work.py:2: ZeroDivisionError"),
        (
            "points: 6",
            "points: 6\n    groups: {a: {cases: [{args: [1]}]}}",
            "Move this group to hidden.yaml",
        ),
        (
            "load_seconds: 0.6",
            "policies: {late: {percent_per_day: 5, due: 2027-01-01 10:00}}",
            "no time zone",
        ),
        ("points: 4", "points: 4\n    tolerance: 1e-6", "Choose keys from: rel, abs"),
        ("points: 4", "points: 4\n    tolerance: {rel:1e-6}", "a space after each colon"),
        (
            "load_seconds: 0.6",
            "questions:\n  q:\n    points: 1\n    ask: The expected # of heads?",
            "`#` ends this text after `The expected`",
        ),
        (
            "load_seconds: 0.6",
            "questions: {q: {points: 1, ask: Fair, choices: {a: yes, always, b: never}}}",
            "`always` is read as a key with no value",
        ),
        ("load_seconds: 0.6", "files: [../../reference/work/work.py]", "inside the folder"),
    ],
)
def test_errors_give_file_line_and_fix(tmp_path, old, new, message):
    course = make_course(tmp_path, YAML.replace(old, new).encode())
    run = autograder("grade", course, course)
    assert run.returncode == 2
    assert "assignment.yaml:" in run.stderr
    assert message in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("ask", ["Heads?  # a comment", "'The # of heads?' # a comment"])
def test_a_comment_may_follow_a_question(tmp_path, ask):
    yaml = f"{YAML}questions:\n  q:\n    points: 1\n    ask: {ask}\n"
    course = make_course(tmp_path, yaml.encode())
    assert load_assignment(course).spec.questions["q"].ask.endswith("eads?")


def test_a_wrong_path_is_named_as_such(tmp_path):
    course = make_course(tmp_path)
    yaml = course / "assignment.yaml"
    assert "is a folder" in autograder("grade", course, course, "--results", ".").stderr
    assert "this is a file" in autograder("verify", yaml).stderr
    yaml.rename(yaml.with_suffix(".yml"))
    assert "rename it to assignment.yaml" in autograder("verify", course).stderr


def test_a_bom_crlf_accents_and_a_plain_locale_change_nothing(tmp_path):
    def as_windows_saves(text):
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    yaml = as_windows_saves(YAML.replace("Two functions", "Espérance"))
    course = make_course(
        tmp_path / "été", yaml, as_windows_saves(MEAN + DOUBLE), as_windows_saves(HIDDEN)
    )
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    source = f"print('é')\n{MEAN}{DOUBLE}"
    assert grade_source(course, source, tmp_path, env=plain)[0] == FULL
    assert "Espérance" in grade_source(course, source, tmp_path)[1]["printed"]
