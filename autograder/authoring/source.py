"""Python source as text and tree together, so that an edit keeps the author's own layout."""

import ast
import io
import itertools
import tokenize
from collections.abc import Iterable
from importlib.util import decode_source
from typing import NamedTuple

from autograder.errors import AssignmentError

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
Located = ast.expr | ast.stmt | ast.keyword


class Span(NamedTuple):
    """Offsets into the text, in characters."""

    start: int
    end: int


class Source:
    """A parsed file. `bare` is `text` with its comments turned into spaces."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        try:
            self.text = decode_source(data)
            self.tree = ast.parse(self.text, name)
        except (SyntaxError, ValueError) as error:
            line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
            raise AssignmentError(f"{name}:{line}: Python cannot read this: {reason}") from None
        self._lines = self.text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self._lines)]
        bare = list(self._lines)
        for token in tokenize.generate_tokens(io.StringIO(self.text).readline):
            if token.type == tokenize.COMMENT:
                row = token.start[0] - 1
                bare[row] = bare[row].removesuffix(token.string) + " " * len(token.string)
        self.bare = "\n".join(bare)

    def encoded(self, text: str) -> bytes:
        """An edited copy, in the encoding that the file declares."""
        return text.encode(tokenize.detect_encoding(io.BytesIO(self.data).readline)[0])

    def span(self, node: Located) -> Span:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return Span(
            self._offset(node.lineno, node.col_offset),
            self._offset(node.end_lineno, node.end_col_offset),
        )

    def code(self, node: Located) -> str:
        """The node as it is written, without comments."""
        start, end = self.span(node)
        return self.bare[start:end]

    def functions(self) -> dict[str, FunctionNode]:
        return {node.name: node for node in self.tree.body if isinstance(node, FunctionNode)}

    def public_functions(self) -> list[FunctionNode]:
        """Those that could be exercises. `main` runs the file as a script."""
        return [
            node
            for name, node in self.functions().items()
            if not name.startswith("_") and name != "main"
        ]

    def imported_modules(self) -> set[str]:
        modules = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                modules += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules.append(node.module or "")
        return {module.partition(".")[0] for module in modules}

    def _offset(self, line: int, column: int) -> int:
        # The tree counts columns in UTF-8 bytes.
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def assigned_names(statement: ast.AST) -> set[str]:
    """The variables that an assignment sets or changes."""
    if isinstance(statement, ast.Assign):
        return names_in(statement.targets)
    if isinstance(statement, ast.AnnAssign | ast.AugAssign):
        return names_in([statement.target])
    return set()


def called_name(call: ast.Call) -> str:
    """The last part of the name: `log` for `np.log(x)`."""
    return getattr(call.func, "attr", None) or str(getattr(call.func, "id", ""))


def without_docstring(node: FunctionNode | ast.ClassDef) -> list[ast.stmt]:
    return node.body if ast.get_docstring(node) is None else node.body[1:]


def parameters(signature: ast.arguments) -> list[tuple[ast.arg, ast.expr | None]]:
    """Each named parameter with its default."""
    positional = [*signature.posonlyargs, *signature.args]
    required: list[ast.expr | None] = [None] * (len(positional) - len(signature.defaults))
    defaults = [*required, *signature.defaults, *signature.kw_defaults]
    return list(zip([*positional, *signature.kwonlyargs], defaults))
