"""What a file's statements amount to, for choosing among several files."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress

from autograder.submission.parsing import parse_pieces, physical_lines


def holds_work(code: bytes, *, stub: bytes, names: Collection[str]) -> bool:
    """Whether any of `names` gets more than a placeholder or what the stub gave it."""
    given = {text for text, _ in _statements(stub)}
    for text, node in _statements(code):
        if text in given or _is_placeholder(node):
            continue
        if node is None and any(name in text for name in names):
            return True
        if node and any(name == "*" or name in names for name in _bound_names(node)):
            return True
    return False


def _statements(code: bytes) -> Iterator[tuple[str, ast.stmt | None]]:
    """Each as text, without comments or layout. One with a syntax error has no node."""
    lines = physical_lines(code.decode())
    for first, last, node, _, _ in parse_pieces(lines, ""):
        text = "\n".join(lines[first - 1 : last])
        with suppress(RecursionError, ValueError):
            text = ast.unparse(node) if node else text
        yield text, node


def _is_placeholder(node: ast.stmt | None) -> bool:
    match node:
        case ast.FunctionDef(body=body):
            return all(map(_is_placeholder, body))
        case ast.Assign(value=value) | ast.AnnAssign(value=value) | ast.Return(value=value):
            return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))
        case ast.Raise(exc=ast.Name(name) | ast.Call(func=ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def _bound_names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, asname):
                yield asname or name
