"""Reading YAML into the schema's records. Every error gives the file, the line and the fix."""

import ast
from collections.abc import Callable, Iterable
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import yaml
from msgspec import inspect as kinds
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from autograder.assignment.scalars import read_scalar
from autograder.assignment.schema import OneOf
from autograder.errors import AssignmentError
from autograder.marks import Function

Section = TypeVar("Section")
Place = tuple[str | int, ...]
_MOST_BYTES = 20 << 20
_MOST_VALUES = 5_000_000  # aliases can make a short file endless
_STANDARD_TAG = "tag:yaml.org,2002:"
_PROSE = frozenset({"ask", "choices", "hint", "solution"})
_NAMES = {
    kinds.IntType: "a whole number",
    kinds.FloatType: "a number",
    kinds.StrType: "text",
    kinds.BoolType: "true or false",
    kinds.ListType: "a list, like [a, b]",
    kinds.DictType: "a mapping, like {key: value}",
    kinds.StructType: "a mapping, like {key: value}",
    kinds.DateTimeType: "a date and time",
}


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    if close := get_close_matches(word, known, n=1):
        return f", did you mean `{close[0]}`?"
    return f". Choose from: {', '.join(known)}" if known else ""


def read_yaml(
    path: Path, section: type[Section], read_data: Callable[[str], Any]
) -> tuple[Section, dict[Place, int]]:
    """The record, and the line of each key and list item in it."""
    if path.stat().st_size > _MOST_BYTES:
        raise AssignmentError(f"{path}: over 20 MB. Put large inputs in a data file")
    reader = _Reader(path, read_data)
    try:
        root = yaml.compose(path.read_bytes(), Loader=yaml.CSafeLoader)
        empty = MappingNode("", [], yaml.Mark("", 0, 0, 0, None, 0))
        return reader.read(root or empty, kinds.type_info(section), ()), reader.lines
    except yaml.MarkedYAMLError as error:
        raise AssignmentError(_syntax_message(path, error)) from None
    except yaml.reader.ReaderError as error:
        line = path.read_bytes().count(b"\n", 0, error.position) + 1
        raise AssignmentError(f"{path}:{line}: {error.reason}. Save the file as UTF-8") from None
    except RecursionError:
        raise AssignmentError(
            f"{path}:1: a value contains itself or is nested too deeply"
        ) from None


def _syntax_message(path: Path, error: yaml.MarkedYAMLError) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    start = (
        f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
    )
    lines = path.read_bytes().splitlines()
    if b"\t" in b"".join(lines[line - 1 : line]):
        fix = "Indent with spaces, not tabs"
    elif "\u00a0".encode() in b"".join(lines[max(0, line - 2) : line]):  # it may show a line late
        fix = "Replace the non-breaking spaces with plain ones"
    else:
        fix = "Check the indentation and the brackets, and quote text that holds `: `, `?` or `[`"
    return f"{path}:{line}: {error.problem}{start}. {fix}"


class _Reader:
    def __init__(self, path: Path, read_data: Callable[[str], Any]) -> None:
        self.lines: dict[Place, int] = {(): 1}
        self._path, self._read_data = path, read_data
        self._values = 0
        self._text = path.read_bytes().splitlines()

    def _fail(self, node: Node, message: str) -> NoReturn:
        raise AssignmentError(f"{self._path}:{node.start_mark.line + 1}: {message}")

    def _wrong_kind(self, node: Node, kind: kinds.Type, place: Place) -> NoReturn:
        options = kind.types if isinstance(kind, kinds.UnionType) else (kind,)
        wanted = dict.fromkeys(_NAMES[type(each)] for each in options if type(each) in _NAMES)
        found = f"`{node.value}`" if isinstance(node, ScalarNode) else f"a {node.id}"  # type: ignore[attr-defined]
        if isinstance(node, ScalarNode) and node.style in ("'", '"'):
            found = f'the quoted text "{node.value}"'
        found = {"``": "nothing", "a sequence": "a list"}.get(found, found)
        records = [each for each in options if isinstance(each, kinds.StructType)]
        keys = ", ".join(field.encode_name for each in records for field in each.fields)
        message = f"{_subject(place)} should be {' or '.join(wanted)}, not {found}"
        self._fail(node, f"{message}. Choose keys from: {keys}" if keys else message)

    def read(self, node: Node, kind: kinds.Type, place: Place) -> Any:
        if isinstance(kind, kinds.Metadata):
            kind = kind.type
        if isinstance(kind, kinds.AnyType):
            return self._value(node)
        if isinstance(kind, kinds.UnionType):
            return self._union(node, kind, place)
        if _is_blank(node):
            if isinstance(kind, kinds.ListType):
                node = SequenceNode("", [], node.start_mark)
            elif isinstance(kind, (kinds.StructType, kinds.DictType)):
                node = MappingNode("", [], node.start_mark)
        if isinstance(kind, kinds.StructType) and isinstance(node, MappingNode):
            return self._record(node, kind, place)
        if isinstance(kind, kinds.DictType) and isinstance(node, MappingNode):
            return {
                self.read(key, kind.key_type, place): self._at(key, item, kind.value_type, place)
                for key, item in self._pairs(node)
            }
        if isinstance(kind, kinds.ListType) and isinstance(node, SequenceNode):
            return self._list(node, kind, place)
        containers = (kinds.StructType, kinds.DictType, kinds.ListType)
        if isinstance(node, ScalarNode) and not isinstance(kind, containers):
            return self._scalar(node, kind, place)
        self._wrong_kind(node, kind, place)

    def _at(self, key: Node, node: Node, kind: kinds.Type, place: Place) -> Any:
        place = (*place, key.value)
        self.lines[place] = key.start_mark.line + 1
        return self.read(node, kind, place)

    def _list(self, node: Node, kind: kinds.ListType, place: Place) -> list[Any]:
        least, most = kind.min_length or 0, kind.max_length
        if len(node.value) < least or (most is not None and len(node.value) > most):
            size = "two items, [low, high]" if most == 2 else "at least one item"
            self._fail(node, f"{_subject(place)} should have {size}")
        self.lines |= {(*place, i): item.start_mark.line + 1 for i, item in enumerate(node.value)}
        return [self.read(item, kind.item_type, (*place, i)) for i, item in enumerate(node.value)]

    def _union(self, node: Node, union: kinds.UnionType, place: Place) -> Any:
        options = [each.type if isinstance(each, kinds.Metadata) else each for each in union.types]
        by_class = {type(each): each for each in options}
        wanted: tuple[type, ...] = (kinds.StructType, kinds.DictType)
        if isinstance(node, SequenceNode):
            wanted = (kinds.ListType,)
        elif isinstance(node, ScalarNode):
            try:
                value = node.value if node.style else read_scalar(node.value, expression=True)
            except ValueError as error:
                self._fail(node, str(error))
            if value is None and kinds.NoneType in by_class:
                return None
            numeric = {
                int: (kinds.IntType, kinds.FloatType),
                float: (kinds.FloatType, kinds.IntType),
            }
            text = (kinds.StrType, kinds.LiteralType, kinds.DateTimeType, kinds.BoolType)
            wanted = (*numeric.get(type(value), ()), *text)
        for each in wanted:
            if each in by_class:
                return self.read(node, by_class[each], place)
        self._wrong_kind(node, kinds.UnionType(tuple(options)), place)

    def _record(self, node: Node, kind: kinds.StructType, place: Place) -> Any:
        fields = {field.encode_name: field for field in kind.fields}
        given = {}
        for key, item in self._pairs(node):
            if key.value not in fields:
                self._fail(key, f"unknown key `{key.value}`{suggestion(key.value, fields)}")
            given[fields[key.value].name] = self._at(key, item, fields[key.value].type, place)
        for field in kind.fields:
            if field.required and field.name not in given:
                line = self.lines.get(place, node.start_mark.line + 1)
                message = f"{_subject(place)} needs the key `{field.encode_name}`"
                raise AssignmentError(f"{self._path}:{line}: {message}")
        if issubclass(kind.cls, OneOf) and (
            len(given) != 1 or (None in list(given.values()) and "value" not in given)
        ):
            self._fail(node, f"{_subject(place)} takes exactly one of: {', '.join(fields)}")
        return kind.cls(**given)

    def _pairs(self, node: Node) -> list[tuple[Node, Node]]:
        own: dict[str, tuple[Node, Node]] = {}
        merged: dict[str, tuple[Node, Node]] = {}
        for key, item in node.value:
            if not isinstance(key, ScalarNode):
                self._fail(key, "a key must be a word or a number")
            if node.flow_style and _is_blank(item):  # type: ignore[attr-defined]
                fix = "Put a space after each colon, and quote text that holds a comma"
                self._fail(key, f"`{key.value}` is read as a key with no value. {fix}")
            if key.tag == f"{_STANDARD_TAG}merge":
                for source in item.value if isinstance(item, SequenceNode) else [item]:
                    if not isinstance(source, MappingNode):
                        self._fail(source, "`<<` takes a mapping, such as *name")
                    merged = {pair[0].value: pair for pair in self._pairs(source)} | merged
            elif key.value in own:
                first = own[key.value][0].start_mark.line + 1
                self._fail(key, f"the key `{key.value}` is already on line {first}. Remove one")
            else:
                own[key.value] = key, item
        return list((merged | own).values())

    def _scalar(self, node: Node, kind: kinds.Type, place: Place) -> Any:
        text = node.value
        if isinstance(kind, kinds.LiteralType):
            if text not in kind.values:
                self._fail(node, f"unknown value `{text}`{suggestion(text, map(str, kind.values))}")
            return text
        if isinstance(kind, kinds.StrType):
            if kind.pattern and not text.isidentifier():
                self._fail(node, f"`{text}` should be a Python name, such as my_function")
            if kind.min_length and not text.strip():
                self._fail(node, f"{_subject(place)} should not be empty")
            if "questions" in place and not (node.style or _PROSE.isdisjoint(place)):  # type: ignore[attr-defined]
                self._refuse_cut_text(node)
            return text
        if isinstance(kind, kinds.DateTimeType):
            return self._moment(node)
        try:
            value = read_scalar(text, expression=True)
        except ValueError as error:
            self._fail(node, str(error))
        if isinstance(kind, kinds.BoolType) and type(value) is bool:
            return value
        if isinstance(kind, kinds.IntType) and type(value) is float and value.is_integer():
            value = int(value)
        if not isinstance(kind, (kinds.IntType, kinds.FloatType)) or not (
            type(value) is int or (type(value) is float and isinstance(kind, kinds.FloatType))
        ):
            self._wrong_kind(node, kind, place)
        return self._bounded(node, value, kind, place)

    def _refuse_cut_text(self, node: Node) -> None:
        """In "the expected # of heads", YAML sees a comment."""
        line = b"".join(self._text[node.end_mark.line : node.end_mark.line + 1])
        if line.partition(b" #")[0].endswith(node.value[-1:].encode()) and b" #" in line:
            fix = "Quote the text or, for a comment, put two spaces before the `#`"
            self._fail(node, f"`#` ends this text after `{node.value}`. {fix}")

    def _bounded(self, node: Node, value: Any, kind: Any, place: Place) -> Any:
        bounds = (
            ("finite", abs(value) < 1e308),
            (f"at least {kind.ge}", kind.ge is None or value >= kind.ge),
            (f"more than {kind.gt}", kind.gt is None or value > kind.gt),
            (f"at most {kind.le}", kind.le is None or value <= kind.le),
            (f"less than {kind.lt}", kind.lt is None or value < kind.lt),
        )
        for wanted, holds in bounds:
            if not holds:
                self._fail(node, f"{_subject(place)} should be {wanted}, not {node.value}")
        return float(value) if isinstance(kind, kinds.FloatType) else value

    def _moment(self, node: Node) -> Any:
        example = "such as 2027-03-01T23:59:00-08:00"
        try:
            moment = datetime.fromisoformat(node.value.replace("Z", "+00:00"))
        except ValueError:
            self._fail(node, f"`{node.value}` should be a date with a time and a zone, {example}")
        if moment.tzinfo is None:
            self._fail(node, f"`{node.value}` has no time zone. Add its offset, {example}")
        return moment

    def _value(self, node: Node) -> Any:
        """An argument or an expected value."""
        self._values += 1
        if self._values > _MOST_VALUES:
            self._fail(node, f"more than {_MOST_VALUES:,} values. Use a generator or a data file")
        if node.tag in ("!function", "!data") and isinstance(node, ScalarNode):
            try:
                if node.tag == "!data":
                    return self._read_data(node.value)
                statements = ast.parse(node.value.strip(), "!function").body
            except (SyntaxError, ValueError) as error:
                self._fail(node, str(error))
            ends_in_def = bool(statements) and isinstance(statements[-1], ast.FunctionDef)
            if not (ends_in_def or node.value.lstrip().startswith("lambda")):
                self._fail(node, '`!function` takes a `def` or a lambda: "lambda x: math.exp(x)"')
            return Function(node.value)
        if not node.tag.startswith(_STANDARD_TAG) or "python" in node.tag:
            self._fail(node, f"unknown tag `{node.tag}`. There are `!function` and `!data`")
        if isinstance(node, SequenceNode):
            return [self._value(item) for item in node.value]
        if isinstance(node, MappingNode):
            for key, item in self._pairs(node):
                if _is_blank(item):
                    self._fail(key, f"`{key.value}` has no value. Write `key: value`, with a space")
            return {self._key(key): self._value(item) for key, item in self._pairs(node)}
        assert isinstance(node, ScalarNode)
        if node.tag == f"{_STANDARD_TAG}str" and node.value.isdigit() and node.value[0] != "0":
            return node.value  # only quotes or `!!str` give digits this tag
        try:
            return node.value if node.style else read_scalar(node.value)
        except ValueError as error:
            self._fail(node, str(error))

    def _key(self, node: Node) -> Any:
        return node.value if node.value.lower() in ("yes", "no", "on", "off") else self._value(node)


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def _subject(place: Place) -> str:
    names = [step for step in place if isinstance(step, str)]
    if not names:
        return "the file"
    return f"each item of `{names[-1]}`" if isinstance(place[-1], int) else f"`{names[-1]}`"
