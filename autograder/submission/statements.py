"""A file as top-level statements that can be run one by one.

The worker imports this module and then loses sight of the package, so all our imports come first.
"""

import ast
import copy
import re
import textwrap
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import NamedTuple

from autograder.submission.parsing import Piece, parse_pieces, physical_lines
from autograder.submission.scanner import logical_lines


class Statement(NamedTuple):
    """Exactly one of `code` and `error` is set. Line numbers are the file's, from 1."""

    first_line: int
    last_line: int
    code: CodeType | None
    error: SyntaxError | None
    defines: tuple[str, ...]  # the top-level names that it binds, or seems meant to
    is_definition: bool  # a def, class or import, or an assignment that calls nothing
    is_import: bool


_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
_BROKEN_DEFINITION = re.compile(r"(?i:async\s+def|def|class)\s+(\w+)")
_BROKEN_ASSIGNMENT = re.compile(r"(\w+(?: *, *\w+)*) *(?::[^=]+)?=(?!=)")


def split_statements(source: str, filename: str, boundaries: Sequence[int] = ()) -> list[Statement]:
    """Compile each top-level statement by itself. None crosses the start of a `boundaries` line."""
    lines = physical_lines(source)
    return [
        _describe(part, lines)
        for piece in parse_pieces(lines, filename, boundaries)
        for part in _imports_apart(piece, lines, filename)
    ]


def _imports_apart(piece: Piece, lines: list[str], filename: str) -> Iterator[Piece]:
    """Much depends on an import, so neither a bad name beside it nor a stray indent loses it."""
    first, last, node, _, error = piece
    if isinstance(node, _IMPORTS) and len(node.names) > 1:
        for alias in node.names:
            single = copy.copy(node)
            single.names = [alias]
            code = compile(ast.Module([single], []), filename, "exec", dont_inherit=True)
            yield Piece(first, last, single, code)
        return
    yield piece
    if isinstance(error, IndentationError):
        text = textwrap.dedent("\n".join(lines[first - 1 : last]))
        parts = parse_pieces(physical_lines("\n" * (first - 1) + text), filename)
        if all(isinstance(each.node, _IMPORTS) for each in parts):
            yield from parts


def _describe(piece: Piece, lines: list[str]) -> Statement:
    first, last, node, code, error = piece
    if node is None:
        names = _intended_names(lines[first - 1 : last])
        is_definition = bool(names)
    elif isinstance(node, _DEFINITIONS):
        names, is_definition = [node.name], True
    else:
        parts = list(_run_at_once(node))
        names = [name for part in parts if (name := _bound_name(part))]
        is_definition = isinstance(node, _IMPORTS) or (
            isinstance(node, _ASSIGNMENTS) and not any(isinstance(p, ast.Call) for p in parts)
        )
    defines = tuple(dict.fromkeys(names))
    return Statement(first, last, code, error, defines, is_definition, isinstance(node, _IMPORTS))


def _run_at_once(statement: ast.stmt) -> Iterator[ast.AST]:
    """The statement's nodes in order, without inner scopes' bodies and variables."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif isinstance(node, ast.AnnAssign) and node.value is None:
            continue
        elif not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.Constant, ast.Name)):
            pending += reversed(list(ast.iter_child_nodes(node)))


def _bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else None
    if isinstance(node, ast.alias) and node.name != "*":
        return node.asname or node.name.partition(".")[0]
    return node.name if isinstance(node, _DEFINITIONS) else None


def _intended_names(lines: list[str]) -> list[str]:
    """What a broken statement was to define: its `def`s or, failing those, its assignments."""
    heads = [lines[line.start] for line in logical_lines("\n".join(lines))] or [""]
    margin = heads[0][: len(heads[0]) - len(heads[0].lstrip())]
    heads = [head.removeprefix(margin) for head in heads]
    defined = [found[1] for head in heads if (found := _BROKEN_DEFINITION.match(head))]
    targets = [found[1] for head in heads if (found := _BROKEN_ASSIGNMENT.match(head))]
    return defined or [name.strip() for target in targets for name in target.split(",")]
