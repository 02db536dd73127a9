"""Small wrong edits of the solution. Good checks notice every one that changes an answer.

Edits are made in the text, not the tree. The diff then shows only the edit, and its description,
which authors paste into hidden.yaml, does not depend on how a Python version prints a tree.
"""

import ast
import difflib
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import decode_source
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from autograder.authoring.reach import reached_code
from autograder.authoring.source import Located, Source, Span, called_name, parameters


def _both_ways(*pairs: str) -> dict[str, str]:
    one_way = dict(pair.split("/") for pair in pairs)
    return one_way | {second: first for first, second in one_way.items()}


OPERATORS = {"*": "/", "/": "*", "//": "/", "%": "//", "**": "*", "@": "*"} | _both_ways(
    "+/-", "&/|", "<</>>", "and/or", "==/!=", "is/is not", "in/not in"
)
ORDERINGS = {"<": ("<=", ">"), "<=": ("<", ">="), ">": (">=", "<"), ">=": (">", "<=")}
CALLS = {"log": "log2", "log2": "log", "log10": "log", "mean": "sum", "fsum": "prod"} | _both_ways(
    *("min/max", "argmin/argmax", "minimum/maximum", "any/all", "floor/ceil", "comb/perm"),
    *("zeros/ones", "cdf/sf", "std/var", "lower/upper"),
)
DROPPABLE_CALLS = {"abs", "fabs", "sqrt", "exp", "log", "sorted", "reversed"}
CLAMPS = {"min", "max", "minimum", "maximum"}
LONGEST_QUOTE = 200  # characters: a table is not quoted whole for each of its entries
MESSAGES = {"print", "warn"}
# Code that computes no answer. Positions inside f-strings also differ between Python versions.
SKIPPED_NODES = (ast.Raise, ast.Assert, ast.JoinedStr)
SKIPPED_FIELDS = {"annotation", "returns", "decorator_list", "type_params"}


class Mutant(Struct, frozen=True):
    file: str
    line: int
    function: str  # or the constant or class that holds the change
    change: str  # unique within `function`
    data: bytes  # the whole file
    exercises: tuple[str, ...]  # those that reach the change
    loops: bool  # whether they reach a `while`, so that it may never end


class Edit(NamedTuple):
    span: Span
    new: str
    shown: Span  # the surroundings that make its description readable
    prefix: str = ""


def mutants(sources: Sequence[Source], exercises: Mapping[str, bool]) -> list[Mutant]:
    """Every mutant of the code that `exercises` (name: whether it is a plot) reach."""
    reached: dict[tuple[Source, str, Edit], dict[str, None]] = {}
    looping = set()
    for exercise, plot in exercises.items():
        for source, owner, root in reached_code(sources, exercise, plot=plot):
            for node, parent in _walk(root, root):
                if isinstance(node, ast.While):
                    looping.add(exercise)
                for edit in _edits(source, node, parent):
                    reached.setdefault((source, owner, edit), {})[exercise] = None

    seen = {(source, _meaning(source.text)) for source in sources}
    found = []
    for source, owner, edit in sorted(reached, key=lambda each: (each[0].name, each[2])):
        text = source.text[: edit.span.start] + edit.new + source.text[edit.span.end :]
        meaning = _meaning(text)
        if meaning and (source, meaning) not in seen:
            seen.add((source, meaning))
            names = tuple(reached[source, owner, edit])
            loops = not looping.isdisjoint(names)
            line = 1 + source.text.count("\n", 0, edit.span.start)
            change, data = _describe(source, edit), source.encoded(text)
            found.append(Mutant(source.name, line, owner, change, data, names, loops))
    return list(_numbered(found))


def _numbered(found: Sequence[Mutant]) -> Iterator[Mutant]:
    """Tell apart changes that read alike, by their order in the function."""
    totals = Counter((each.function, each.change) for each in found)
    so_far: Counter[tuple[str, str]] = Counter()
    for mutant in found:
        label = (mutant.function, mutant.change)
        so_far[label] += 1
        place = f" ({so_far[label]} of {totals[label]})" if totals[label] > 1 else ""
        yield replace(mutant, change=mutant.change + place)


def diff(original: Source, mutant: Mutant) -> str:
    lines = difflib.unified_diff(
        original.text.split("\n"), decode_source(mutant.data).split("\n"), lineterm="", n=1
    )
    return "\n".join(list(lines)[2:])  # without the two lines that name the file


def _meaning(text: str) -> str:
    """Equal for texts that differ only in layout; empty if the text is not Python."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.dump(ast.parse(text))
    except SyntaxError:
        return ""


def _describe(source: Source, edit: Edit) -> str:
    before = edit.prefix + source.bare[edit.shown.start : edit.span.start]
    after = source.bare[edit.span.end : edit.shown.end]
    old = source.bare[edit.span.start : edit.span.end]
    return f"{_one_line(before + old + after)} -> {_one_line(before + edit.new + after)}"


def _one_line(code: str) -> str:
    """The same text however a formatter has wrapped the code."""
    code = re.sub(r",?\s*\n\s*(?=[)\]}])|(?<=[(\[{])\s+", "", code.replace("\\\n", " "))
    return " ".join(code.split())


def _walk(node: ast.AST, parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each node that bears on an answer, with the node that gives it context."""
    call = node.value if isinstance(node, ast.Expr) else node
    if isinstance(node, SKIPPED_NODES) or (
        isinstance(call, ast.Call) and called_name(call) in MESSAGES
    ):
        return
    yield node, parent
    # `-1` and `1:` say too little by themselves.
    context = parent if isinstance(node, ast.UnaryOp | ast.Slice) else node
    for field, value in ast.iter_fields(node):
        if field not in SKIPPED_FIELDS:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _walk(child, context)


def _edits(source: Source, node: ast.AST, parent: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.comprehension):
        for condition in node.ifs:
            yield _condition(source, condition, "True")
    if not isinstance(node, Located):
        return
    whole = source.span(node)
    for span, new in _swaps(source, node):
        yield Edit(span, new, whole)
    for new in _remainders(source, node):
        yield Edit(whole, new.strip(), whole)
    match node:
        case ast.Constant(value):
            for new in _other_constants(value):
                yield Edit(whole, new, *_surroundings(source, node, parent))
        case ast.If(test, _, otherwise):
            yield _condition(source, test, "False")
            if otherwise:
                yield _condition(source, test, "True")


def _surroundings(source: Source, constant: ast.expr, parent: ast.AST) -> tuple[Span, str]:
    if isinstance(parent, ast.arguments):
        for parameter, default in parameters(parent):
            if default and constant in ast.walk(default):
                return source.span(default), f"{parameter.arg}="
    if isinstance(parent, Located) and not isinstance(getattr(parent, "body", None), list):
        short = len(_one_line(source.code(parent))) <= LONGEST_QUOTE
        return source.span(parent if short else constant), ""
    return source.span(constant), ""


def _condition(source: Source, test: ast.expr, new: str) -> Edit:
    span = source.span(test)
    return Edit(span, new, span, "if ")


def _operator(source: Source, left: Located, right: Located) -> tuple[Span, str]:
    """Where the operator between two operands is, and how it is spelled."""
    start, end = source.span(left).end, source.span(right).start
    match = re.compile(r"[^\s()\\]+(\s+(not|in)\b)?").search(source.bare, start, end)
    assert match is not None
    return Span(*match.span()), " ".join(match.group().split())


def _swaps(source: Source, node: Located) -> Iterator[tuple[Span, str]]:
    """Operators and functions exchanged for their opposites."""
    operands: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right):
            operands = [left, right]
        case ast.Compare(left, _, others):
            operands = [left, *others]
        case ast.BoolOp(_, values):
            operands = values
        case ast.AugAssign(target, _, value):
            span, operator = _operator(source, target, value)
            if operator[:-1] in OPERATORS:
                yield span, OPERATORS[operator[:-1]] + "="
        case ast.Call(function) if (name := called_name(node)) in CALLS:
            end = source.span(function).end
            yield Span(end - len(name), end), CALLS[name]
    for left, right in pairwise(operands):
        span, operator = _operator(source, left, right)
        if operator in OPERATORS:
            yield span, OPERATORS[operator]
        for new in ORDERINGS.get(operator, ()):
            yield span, new


def _remainders(source: Source, node: Located) -> Iterator[str]:
    """What is left of a node when a term, a factor, a condition or a step is dropped."""
    start, end = source.span(node)
    match node:
        case ast.BinOp(left, operator, right):
            between, _ = _operator(source, left, right)
            yield source.bare[start : between.start]
            if isinstance(operator, ast.Add | ast.Sub | ast.Mult | ast.BitAnd | ast.BitOr):
                yield source.bare[between.end : end]
        case ast.BoolOp(_, values):
            gaps = [_operator(source, *pair)[0] for pair in pairwise(values)]
            yield source.bare[gaps[0].end : end]
            for gap, stop in zip(gaps, [*(each.start for each in gaps[1:]), end]):
                yield source.bare[start : gap.start] + source.bare[stop:end]
        case ast.UnaryOp(ast.Not()):
            yield source.bare[start + len("not") : end]
        case ast.UnaryOp(ast.USub() | ast.Invert(), operand):
            if not (isinstance(operand, ast.Constant) and isinstance(operand.value, int)):
                yield source.bare[start + 1 : end]
        case ast.IfExp(_, body, otherwise):
            yield from (source.code(body), source.code(otherwise))
        case ast.Attribute(value, "T"):
            yield _operand(source, value)
        case ast.Call(_, [argument]) if called_name(node) in DROPPABLE_CALLS:
            yield _operand(source, argument)
        case ast.Call(_, [first, second]) if called_name(node) in CLAMPS:
            yield from (_operand(source, first), _operand(source, second))
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Continue() | ast.Break():
            yield "pass"


def _operand(source: Source, node: ast.expr) -> str:
    """The node's code, safe to put where a call stood."""
    loose = ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp
    return f"({source.code(node)})" if isinstance(node, loose) else source.code(node)


def _other_constants(value: object) -> list[str]:
    if isinstance(value, bool):
        return [str(not value)]
    if not isinstance(value, int | float):
        return []
    if 0 < value < 1e-3:  # a threshold, where only the order of magnitude is meant
        return [f"{value * 10:.6g}", f"{value / 10:.6g}"]
    if 0 < value < 1:
        return [repr(value * 2), repr(value / 2)]
    if isinstance(value, float) and value >= 1e6:
        return [f"{value * 10:.6g}", f"{value / 10:.6g}"]
    return [f"{each:.15g}" if value % 1 else repr(each) for each in (value + 1, value - 1)]
