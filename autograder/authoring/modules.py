"""The package's own source, for shipping as much of it as some modules need."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.files import files_under

PACKAGE = Path(__file__).parent.parent


def modules_needed_by(roots: Iterable[str]) -> dict[str, bytes]:
    """Source by path, such as `autograder/wire.py`. Imports inside functions count too."""
    paths = {
        f"autograder/{name}".removesuffix(".py").removesuffix("/__init__").replace("/", "."): name
        for name in files_under(PACKAGE)
        if name.endswith(".py")
    }
    needed: dict[str, bytes] = {}
    pending = list(roots)
    while pending:
        module = pending.pop()
        if module in paths and (path := f"autograder/{paths[module]}") not in needed:
            needed[path] = (PACKAGE / paths[module]).read_bytes()
            pending += [module.rpartition(".")[0], *imports_of(ast.parse(needed[path]))]
    return needed


def imports_of(tree: ast.Module) -> Iterator[str]:
    """Dotted names. `from a import b` gives `a` and `a.b`, since `b` may be a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
