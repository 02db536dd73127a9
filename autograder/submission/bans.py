"""Uses of banned names in one function and all that it reaches, found by reading the code.

A false accusation is a wrong grade, so what cannot be resolved counts for nothing.
"""

import ast
import builtins
import importlib
import sys
from collections.abc import Container, Mapping, Sequence
from importlib.util import decode_source
from typing import NamedTuple

from autograder.submission.parsing import parse_pieces, physical_lines
from autograder.submission.scopes import SCOPES, Binding, Scope, inside, outside, read_scopes
from autograder.submission.upload import Notebook


class BannedUse(NamedTuple):
    name: str  # as the ban spells it
    file: str
    line: int


Path = tuple[str, ...]
Place = tuple[str, int]

_MAX_STEPS = 1_000_000  # real work takes thousands; this bounds the time that any file can cost
_AFTER_LOADING = (sys.maxsize, 0)
# Safe to import in the judge, to see which names `from ... import *` brings.
_LIBRARIES = frozenset(
    {"cmath", "collections", "fractions", "functools", "itertools", "math", "operator", "random"}
    | {"statistics", "numpy", "numpy.linalg", "numpy.random"}
    | {"scipy", "scipy.linalg", "scipy.special", "scipy.stats"}
)


def find_banned(
    files: Mapping[str, bytes],
    *,
    file: str,
    function: str,
    banned: Sequence[str],
    notebooks: Mapping[str, Notebook] | None = None,
) -> list[BannedUse]:
    """In order of file and line. A ban covers all below it: `scipy.stats` covers its `binom`."""
    if not banned or file not in files:
        return []
    search = _Search(files, banned, notebooks or {})
    search.read_name(function, search.module(file), _AFTER_LOADING, (), None)
    while search.pending and search.steps < _MAX_STEPS:
        search.visit(*search.pending.pop())
    return sorted(search.uses, key=lambda use: (use.file, use.line, use.name))


class _Search:
    """Follows each expression back to its origin, along with the attributes taken from it."""

    def __init__(
        self, files: Mapping[str, bytes], banned: Sequence[str], notebooks: Mapping[str, Notebook]
    ) -> None:
        self.files = files
        self.notebooks = notebooks
        self.steps = 0
        self.bans = {tuple(name.removeprefix("builtins.").split(".")): name for name in banned}
        self.uses: set[BannedUse] = set()
        self.pending: list[tuple[ast.AST | str, Scope, Path, Place | None]] = []
        self._seen: set[tuple[ast.AST | str, Scope, Path, Place | None]] = set()
        self._modules: dict[str, Scope] = {}
        self._attributes: set[str] = set()
        self._uncalled_methods: dict[str, list[tuple[ast.AST, Scope]]] = {}

    def module(self, file: str) -> Scope:
        if file not in self._modules:
            cells = self.notebooks[file].cells if file in self.notebooks else ()
            lines = physical_lines(decode_source(self.files[file]))
            pieces = parse_pieces(lines, file, [cell.first_line for cell in cells])
            self._modules[file] = read_scopes(file, [each.node for each in pieces if each.node])
        return self._modules[file]

    def follow(
        self, value: ast.AST | str, scope: Scope, attributes: Path = (), place: Place | None = None
    ) -> None:
        # An expression is visited once for each chain of attributes, wherever that was written.
        key = (value, scope, attributes, place if isinstance(value, str) else None)
        if key not in self._seen:
            self._seen.add(key)
            self.pending.append((value, scope, attributes, place))

    def visit(
        self, node: ast.AST | str, scope: Scope, attributes: Path, place: Place | None
    ) -> None:
        if isinstance(node, str):
            self._read_dotted((*node.split("."), *attributes), place)
            return
        if place is None or not attributes:
            place = (scope.file, getattr(node, "lineno", 0))
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Load):
                now = (node.lineno, node.col_offset) if scope.runs_on_import else _AFTER_LOADING
                self.read_name(node.id, scope, now, attributes, place)
        elif access := _attribute_access(node):
            owner, name = access
            self._attributes.add(name)
            for method in self._uncalled_methods.pop(name, ()):
                self.follow(*method)
            self.follow(owner, scope, (name, *attributes)[:8], place)
            if isinstance(node, ast.Call):
                for default in node.args[2:]:
                    self.follow(default, scope)
        elif module := _imported_by(node):
            self.follow(module, scope, attributes, place)
        elif isinstance(node, SCOPES):
            self._enter(node, scope)
        else:
            for child in ast.iter_child_nodes(node):
                if child is not getattr(node, "annotation", None):
                    self.follow(child, scope)

    def _enter(self, node: ast.AST, scope: Scope) -> None:
        inner = scope.children.get(node)
        if inner is None:  # under `if __name__ == "__main__"`
            return
        for part in outside(node):
            self.follow(part, scope)
        for part in inside(node):
            # Exercises may share a class, so a method counts only once something names it.
            name = getattr(part, "name", "__") if isinstance(node, ast.ClassDef) else "__"
            if name.startswith("__") or name in self._attributes:
                self.follow(part, inner)
            else:
                self._uncalled_methods.setdefault(name, []).append((part, inner))

    def read_name(
        self, name: str, scope: Scope, now: tuple[int, int], attributes: Path, place: Place | None
    ) -> None:
        holder = scope.holder(name)
        bindings = holder.bindings.get(name, [])
        self.steps += 1 + len(bindings)
        if holder.parent is None:
            # A notebook may write itself to a file, then import its own functions from that.
            itself = f"{holder.file.removesuffix('.py')}.{name}"
            starred = [
                star._replace(value=f"{star.value}.{name}")
                for star in holder.stars
                if self.steps < _MAX_STEPS and self._exports(str(star.value), name)
            ]
            bindings = _in_force([each for each in bindings + starred if each.value != itself], now)
            if name == "__builtins__":
                self.follow("builtins", scope, attributes, place)
            elif not bindings and hasattr(builtins, name):
                self.follow(f"builtins.{name}", scope, attributes, place)
        for value, origin, end, _ in bindings:
            if isinstance(value, str):
                self.follow(value, origin, attributes, place or (origin.file, end[0]))
            elif value is not None:
                self.follow(value, origin, self._telling(attributes), place)

    def _telling(self, attributes: Path) -> Path:
        """Drop attributes that cannot matter, or `x = x.a; x = x.b` would multiply without end."""
        keep = 1
        while keep < len(attributes) and any(attributes[keep] in ban for ban in self.bans):
            keep += 1
        return attributes[: min(keep, max(map(len, self.bans)))]

    def _read_dotted(self, path: Path, place: Place | None) -> None:
        for length in range(len(path), 0, -1):
            if file := self._file_of(path[:length]):
                if length < len(path):
                    module, rest = self.module(file), self._telling(path[length + 1 :])
                    self.read_name(
                        path[length], module, _AFTER_LOADING, rest, place if rest else None
                    )
                return
        if path[0] == "builtins":
            path = path[1:]
        for ban, spelling in self.bans.items():
            if path[: len(ban)] == ban and place:
                self.uses.add(BannedUse(spelling, *place))

    def _file_of(self, module: Path) -> str | None:
        stem = "/".join(module)
        files = (f"{stem}/__init__.py", f"{stem}.py")
        return next((file for file in files if file in self.files), None)

    def _exports(self, module: str, name: str) -> bool:
        """Whether `from module import *` brings the name."""
        modules = [module]
        for each in modules:
            self.steps += len(modules)
            path = tuple(each.split("."))
            if file := self._file_of(path):
                scope = self.module(file)
                if name in scope.bindings:
                    return True
                modules += {str(star.value) for star in scope.stars}.difference(modules)
                continue
            known = each in _LIBRARIES or any(ban[: len(path)] == path for ban in self.bans)
            if known and name in _public_names(each):
                return True
        return False


def _public_names(library: str) -> Container[str]:
    try:
        module = importlib.import_module(library)
    except ImportError:
        return ()
    return getattr(module, "__all__", vars(module))


def _in_force(bindings: list[Binding], now: tuple[int, int]) -> list[Binding]:
    """At the top level, the last definition wins."""
    earlier = [each for each in bindings if each.end <= now]
    since = max((each.end for each in earlier if each.replaces), default=(0, 0))
    return [each for each in earlier if each.end >= since or each.end == (0, 0)]


def _attribute_access(node: ast.AST) -> tuple[ast.expr, str] | None:
    match node:
        case ast.Attribute(owner, name):
            return owner, name
        case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
            return owner, name
        case ast.Subscript(
            ast.Attribute(owner, "__dict__") | ast.Call(ast.Name("vars"), [owner]),
            ast.Constant(str(name)),
        ):
            return owner, name
    return None


def _imported_by(node: ast.AST) -> str | None:
    """The module that an expression imports by a literal name."""
    match node:
        case ast.Subscript(ast.Attribute(_, "modules"), ast.Constant(str(module))):
            return module
        case ast.Call(
            ast.Name(called) | ast.Attribute(_, called), [ast.Constant(str(module)), *rest]
        ):
            if called == "import_module":
                return module
            if called == "__import__":
                has_list = len(rest) > 2 or any(each.arg == "fromlist" for each in node.keywords)
                return module if has_list else module.partition(".")[0]
    return None
