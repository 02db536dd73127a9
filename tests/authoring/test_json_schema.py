import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from tests.support import ROOT, autograder


class EditorLoader(yaml.CSafeLoader):
    """YAML 1.2, as editors read it: 1e-9 is a number, while 1/3 and dates are text."""


EditorLoader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?[\d.]+[eE][-+]?\d+$"), list("-+.0123456789")
)
for tag in ("!function", "!data", "tag:yaml.org,2002:timestamp"):
    EditorLoader.add_constructor(tag, EditorLoader.construct_scalar)


@pytest.fixture(scope="module")
def complaints():
    schemas = {
        name: json.loads(autograder("schema", name).stdout)
        for name in ("assignment.yaml", "hidden.yaml")
    }
    for schema in schemas.values():
        Draft7Validator.check_schema(schema)

    def check(name, text):
        errors = Draft7Validator(schemas[name]).iter_errors(yaml.load(text, EditorLoader))
        return [error.message for error in errors]

    return check


def test_every_shipped_file_is_accepted(complaints):
    paths = [*ROOT.glob("assignments/*/assignment.yaml"), *ROOT.glob("reference/*/hidden.yaml")]
    assert paths
    for path in paths:
        assert not complaints(path.name, path.read_text(encoding="utf-8")), path


def with_exercise(text):
    return f"title: 2027\nsubmission: a.py\nexercises:\n  f: {text}\n"


@pytest.mark.parametrize(
    "exercise",
    [
        "{points: 1/3, tolerance: {rel: 1e-9}, count: 1_000}",
        "{points: 1, examples: [{args: [1/3], expect: -inf}], groups: }",
        "{points: 1, generate: {x: {float: [0, 1/3]}, y: {value: null}}}",
        "{points: 1, generate: {'<<': {int: 1}}}",  # editors check a merge's key too
    ],
)
def test_the_graders_own_spellings_are_accepted(complaints, exercise):
    assert not complaints("assignment.yaml", with_exercise(exercise))


@pytest.mark.parametrize(
    "exercise",
    [
        "{}",
        "{points: many}",
        "{points: -1}",
        "{points: 1, exampels: []}",
        "{points: 1, cases: []}",
        "{points: 1, properties: [probable]}",
        "{points: 1, generate: {x: {int: 1, float: 1}}}",
    ],
)
def test_faults_are_marked(complaints, exercise):
    assert complaints("assignment.yaml", with_exercise(exercise))


def test_the_two_files_differ(complaints):
    assert not complaints("hidden.yaml", "seed: 2027\nexercises: {f: {cases: [{args: [1]}]}}")
    assert complaints("hidden.yaml", "exercises: {f: {points: 1}}")
