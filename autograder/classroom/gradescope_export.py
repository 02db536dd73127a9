"""Gradescope's export, in which only submission_metadata.yml says whose each folder is."""

import base64
import math
import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec.structs import replace

from autograder.classroom.people import Student
from autograder.classroom.work import Notice, Scores, Work, listing, read_time
from autograder.errors import AutograderError
from autograder.report.text import printable

_NULLS = ("", "~", "null")
_NO_KEY = object()


def read_metadata(data: bytes, *, where: str) -> list[Work]:
    """One Work for each entry, named as its folder is, and still without parts."""
    try:
        # Gradescope sometimes ends the document between two entries.
        text = re.sub(r"(?m)^(\.\.\.|---)[ \t\r]*$", "", data.decode("utf-8-sig"))
        return [_work(name, entry) for name, entry in _entries(text)]
    except (yaml.YAMLError, ValueError) as error:
        raise AutograderError(printable(f"Cannot read {where}: {error}")) from None


def _entries(text: str) -> Iterator[tuple[str, Any]]:
    """The top-level pairs, one at a time, with every scalar as text.

    The file holds every result of every attempt: as one YAML document it takes gigabytes for a
    large class. And the loader would read the id 010 as 8.
    """
    anchors: dict[str, Any] = {}
    open_nodes: list[list[Any]] = []  # each a collection, and the key that awaits its value
    parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    while event := parser.get_event():
        kind = type(event)
        value: Any
        if kind is yaml.ScalarEvent:
            value = event.value
            if event.tag and event.tag.endswith("binary"):
                value = base64.b64decode(value).decode(errors="replace")
            elif value in _NULLS and not event.style:
                value = ""
            if event.anchor:
                anchors[event.anchor] = value
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            open_nodes.append([{} if kind is yaml.MappingStartEvent else [], _NO_KEY])
            if event.anchor:
                anchors[event.anchor] = open_nodes[-1][0]
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = open_nodes.pop()[0]
        elif kind is yaml.AliasEvent:
            value = anchors.get(event.anchor, "")
        else:
            continue
        if not open_nodes:
            continue
        node = open_nodes[-1]
        if type(node[0]) is list:
            node[0].append(value)
        elif node[1] is _NO_KEY:
            node[1] = value if type(value) is str else ""
        else:
            if len(open_nodes) == 1:
                yield node[1], value
            else:
                node[0][node[1]] = value
            node[1] = _NO_KEY


def _work(name: str, entry: Any) -> Work:
    if not isinstance(entry, dict) or ":submitters" not in entry:
        raise ValueError(f"{name} has no :submitters. Export the submissions again.")
    students = []
    for person in _part(entry, ":submitters", list):
        full_name, sid, email = (
            printable(_part(person, field, str)).strip() for field in (":name", ":sid", ":email")
        )
        students.append(Student(email or sid or full_name or name, full_name, sid, email))
    results = _part(entry, ":results", dict)
    by_exercise: dict[str, float] = {}
    for test in _part(results, "tests", list):
        # Our own results.json names the exercise in its first tag.
        label = [*_part(test, "tags", list), _part(test, "name", str)][0]
        if isinstance(label, str) and (score := _score(test, "score")) is not None:
            by_exercise[printable(label)] = by_exercise.get(printable(label), 0) + score
    total = _score(results, "score")
    total = _score(entry, ":score") if total is None else total
    return Work(
        name=name,
        students=tuple(students) or (Student(name),),
        submitted=read_time(_part(entry, ":created_at", str)),
        exported=None if total is None else Scores(total, by_exercise),
    )


def _part(mapping: Any, key: str, kind: type) -> Any:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, kind) else kind()


def _score(mapping: Any, key: str) -> float | None:
    try:
        score = float(_part(mapping, key, str))
    except ValueError:
        return None
    return score if math.isfinite(score) else None


def latest_only(works: list[Work]) -> tuple[list[Work], list[Notice]]:
    """Leave someone who is named in several submissions in only the latest."""
    latest_first = sorted(
        works, key=lambda work: work.submitted.timestamp() if work.submitted else 0
    )
    latest_first.reverse()
    chosen: dict[object, str] = {}
    kept, repeats = [], []
    for work in latest_first:
        students = []
        for student in work.students:
            # A name alone may belong to two people.
            identity = student.email.casefold() or student.id or (work.name, student.name)
            if identity not in chosen:
                chosen[identity] = work.name
                students.append(student)
            elif chosen[identity] != work.name:
                repeats.append(f"{student.label}: {chosen[identity]}, not {work.name}")
        if students:
            kept.append(replace(work, students=tuple(students)))
    return kept, listing("In several submissions, of which the latest counts", repeats)
