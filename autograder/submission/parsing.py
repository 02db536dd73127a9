"""A file's top-level statements, parsed so that a syntax error costs only the one that holds it."""

import __future__

import ast
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import CodeType
from typing import NamedTuple

from autograder.submission.scanner import logical_lines


class Piece(NamedTuple):
    """A top-level statement: `node` and `code` if it is sound, and otherwise `error`."""

    first_line: int
    last_line: int
    node: ast.stmt | None = None
    code: CodeType | None = None
    error: SyntaxError | None = None


# Besides SyntaxError: NUL bytes and lone surrogates, and nesting too deep for the compiler.
_FAULTS = (SyntaxError, ValueError, RecursionError, MemoryError)
_SURELY_SHALLOW = 10_000  # characters
_DEFINITION = re.compile(r"(?:async\s+)?def\b|class\b|@\s*\w")
_COMPOUND = re.compile(r"(?:async|def|class|if|for|while|try|with)\b|@\s*\w")
_CARRIES_ON = re.compile(r"(?:else|elif|except|finally)\b")
_OPERATOR = re.compile(r"[-+*/.,&|^)\]}]|(?:and|or)\b")
_MISSPELT_HEADER = re.compile(r"(?!(?:if|while|for|with|return)\b)(?:\w+ +)?\w+ *\(.*: *$")
_RETURNS = re.compile(r"(?:^[^\w#]*|: *)(?:return|yield)\b")


def physical_lines(source: str) -> list[str]:
    """Lines as Python counts them. `str.splitlines` also breaks at form feeds and more."""
    return source.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def parse_pieces(lines: list[str], filename: str, boundaries: Sequence[int] = ()) -> list[Piece]:
    """`boundaries` are line numbers at which a new statement must begin."""
    edges = sorted({0, len(lines), *(line - 1 for line in boundaries if 0 < line <= len(lines))})
    parser = _Parser(lines, filename)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # "\sum" in a docstring is no fault
        return [piece for edge in pairwise(edges) for piece in parser.section(*edge)]


class _Parser:
    def __init__(self, lines: list[str], filename: str) -> None:
        self.lines = lines
        self.filename = filename
        self.future_flags = 0

    def section(self, start: int, stop: int) -> list[Piece]:
        pieces = self._parse(start, stop)
        if all(piece.error is None for piece in pieces):
            return pieces
        spans = _statement_spans(self.lines[start:stop])
        pieces = [each for low, high in spans for each in self._parse(start + low, start + high)]
        return self._rejoin(pieces)

    def _parse(self, start: int, stop: int) -> list[Piece]:
        text = "\n".join(self.lines[start:stop]) + "\n"
        try:
            if sys.version_info < (3, 11) and len(text) > _SURELY_SHALLOW:
                from symtable import symtable

                # There ast.parse crashes the interpreter on a very deep tree, and this raises.
                symtable(text, "", "exec")
            # With no file name, Python cannot quote the wrong line from the disk.
            tree = ast.parse(text, "")
        except _FAULTS as fault:
            return [self._broken(start + 1, stop, fault, shift=start)]
        if start:
            ast.increment_lineno(tree, start)
        return [self._compile(node) for node in tree.body]

    def _compile(self, node: ast.stmt) -> Piece:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        last = node.end_lineno or first
        try:
            module = ast.Module([node], [])
            code = compile(module, self.filename, "exec", self.future_flags, dont_inherit=True)
        except _FAULTS as fault:
            return self._broken(first, last, fault, shift=0)
        self.future_flags |= code.co_flags & __future__.annotations.compiler_flag
        return Piece(first, last, node, code)

    def _broken(self, first: int, last: int, fault: BaseException, *, shift: int) -> Piece:
        kind, line, column = SyntaxError, first, None
        with_nul = [row for row in range(first, last + 1) if "\0" in self.lines[row - 1]]
        if with_nul:
            message, line = "the line holds a NUL character", with_nul[0]
        elif isinstance(fault, SyntaxError):
            kind, column = type(fault), fault.offset
            message = re.sub(r"(?<=line )\d+", lambda row: str(int(row[0]) + shift), fault.msg)
            line = min(max((fault.lineno or 0) + shift, first), last)
        elif isinstance(fault, ValueError):
            message = str(fault)
        else:
            message = "the statement is too long or too deeply nested"
        error = kind(message, (self.filename, line, column, self.lines[line - 1] + "\n"))
        return Piece(first, last, error=error)

    def _rejoin(self, pieces: list[Piece]) -> list[Piece]:
        """Give each function the rest of its body, so that its first half never passes for it."""
        joined: list[Piece] = []
        definitions: list[int] = []  # places in `joined`
        for piece in pieces:
            owner = self._owner(piece, joined, definitions) if piece.error else None
            if owner is None:
                if _DEFINITION.match(self.lines[piece.first_line - 1].lstrip()):
                    definitions.append(len(joined))
                joined.append(piece)
                continue
            error = next(each.error for each in [*joined[owner:], piece] if each.error)
            joined[owner:] = [Piece(joined[owner].first_line, piece.last_line, error=error)]
            while definitions[-1] > owner:
                definitions.pop()
        return joined

    def _owner(self, broken: Piece, before: list[Piece], definitions: list[int]) -> int | None:
        """The place of the definition whose body `broken` seems to continue."""
        text = self.lines[broken.first_line - 1 : broken.last_line]
        head = text[0]
        if not definitions or _DEFINITION.match(head) or head.startswith("if __name__"):
            return None
        owner, outer, indent = definitions[-1], definitions[-2:][0], _indent(head)
        if not indent and _MISSPELT_HEADER.match(head):
            return None
        # The line at column 0 may itself be the `def` of an inner function.
        if indent == _body_column(before[outer]) <= _body_column(before[owner]) // 2:
            owner = owner if _is_finished(before[outer].node) else outer
        column, between = _body_column(before[owner]), len(before) - owner - 1
        if _DEFINITION.match(head.lstrip()):
            # An inner function's body lies deeper than that of one with a stray space before it.
            second = next((line for line in text[1:] if line.strip()), head)
            continues = between == 0 and _indent(second) > column
        else:
            continues = (
                any(_RETURNS.search(line) for line in text)
                or (between <= 1 and indent >= column > 0)
                or (between == 0 and self._cuts_in(broken))
            )
        return owner if continues and not _is_finished(before[owner].node) else None

    def _cuts_in(self, piece: Piece) -> bool:
        """Whether the piece is indented, or comes with no gap and ends as a body's line would."""
        above, head = self.lines[piece.first_line - 2 : piece.first_line]
        last = self.lines[piece.last_line - 1]
        ends_inside = _indent(last) > 0 or last.strip() in ("break", "continue")
        return _indent(head) > 0 or (bool(above.strip()) and ends_inside)


def _statement_spans(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Slices of `lines` that would each be one statement, were there no errors."""
    conflict_ends = [row for row, line in enumerate(lines) if line.startswith(">>>>>>>")]
    start = stop = head_indent = 0
    body_indent: int | None = None
    has_body = decorated = in_conflict = False
    for line in logical_lines("\n".join(lines)):
        text = lines[line.start]
        indent, code = _indent(text), text.lstrip()
        if not stop:
            continues = False
        elif in_conflict or (has_body and _CARRIES_ON.match(code)):
            continues = True
        elif decorated:
            continues = bool(_DEFINITION.match(code))
        elif indent == 0:
            continues = False
        elif has_body:
            body_indent = body_indent or indent
            continues = indent >= body_indent or indent >= head_indent > 0
        else:
            continues = indent >= head_indent > 0 or bool(_OPERATOR.match(code))
        if not continues:
            if stop:
                yield start, stop
            start, head_indent, body_indent = line.start, indent, None
            has_body = line.ending == ":" or bool(_COMPOUND.match(code))
        stop = line.stop
        decorated = indent == head_indent and code[:1] == "@" and bool(_DEFINITION.match(code))
        # Neither side of a merge conflict is the student's last word.
        if text.startswith(("<<<<<<<", ">>>>>>>")):
            in_conflict = text[0] == "<" and bool(conflict_ends) and conflict_ends[-1] > line.start
    if stop:
        yield start, stop


def _indent(line: str) -> int:
    margin = line[: len(line) - len(line.lstrip(" \t\f\xa0"))]
    return len(margin.rpartition("\f")[2].expandtabs())


def _body_column(piece: Piece) -> int:
    body: list[ast.stmt] = getattr(piece.node, "body", [])
    return body[0].col_offset if body else 1


def _is_finished(node: ast.stmt | None) -> bool:
    """Whether every path ends in `return` or `raise`, so that no further line could matter."""
    pending = [node.body[-1] if isinstance(node, ast.FunctionDef) else None]
    while pending:
        last = pending.pop()
        if isinstance(last, ast.If) and last.orelse:
            pending += [last.body[-1], last.orelse[-1]]
        elif isinstance(last, ast.With):
            pending.append(last.body[-1])
        elif isinstance(last, ast.Try):
            pending += [(last.orelse or last.body)[-1], *(each.body[-1] for each in last.handlers)]
        elif not isinstance(last, ast.Return | ast.Raise):
            return False
    return True
