"""JSON Schemas of the two YAML files, for editors. They are derived from the model."""

import json
from typing import Any

import msgspec

from autograder.assignment.schema import AssignmentFile, HiddenFile, OneOf

MODELS = {"assignment": AssignmentFile, "hidden": HiddenFile}
# Numbers to the grader, but text to an editor's YAML reader.
NUMBER_AS_TEXT = {"type": "string", "pattern": r"^[-+]?[\d.][\d._eE+-]*( */ *[\d._eE+-]+)?$"}


def schema_text(kind: str) -> str:
    """The schema of `assignment` or `hidden`."""
    _, definitions = msgspec.json.schema_components(
        [MODELS[kind]], ref_template="#/definitions/{name}"
    )
    for section in OneOf.__subclasses__():
        if section.__name__ in definitions:
            definitions[section.__name__] |= {"minProperties": 1, "maxProperties": 1}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **definitions.pop(MODELS[kind].__name__),
        "title": f"{kind}.yaml",
        "definitions": definitions,
    }
    return json.dumps(_as_editors_read(schema), indent=2) + "\n"


def _as_editors_read(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_as_editors_read(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _as_editors_read(value) for key, value in schema.items()}
    schema.pop("propertyNames", None)  # editors would hold the merge key, `<<`, to it
    match schema.get("type"):
        case "number" | "integer":
            return {"anyOf": [schema, NUMBER_AS_TEXT]}
        case "string" if "pattern" not in schema:  # `seed: 2027` and `solution: 0.2` are text here
            return schema | {"type": ["string", "number", "boolean"]}
        case "array" | "object" as kind if not schema.keys() & {"minItems", "minProperties"}:
            # A key with nothing after it is an empty section.
            return schema if schema.get("required") else schema | {"type": [kind, "null"]}
    return schema
