"""Which top-level definitions of the solution each exercise depends on."""

import ast
from collections.abc import Iterable, Sequence

from autograder.authoring.source import (
    FunctionNode,
    Source,
    assigned_names,
    called_name,
    names_in,
)

# matplotlib's calls that draw data, with how many leading arguments are the data.
DRAWING = {"hist": 1, "imshow": 1, "stairs": 1, "axhline": 1, "axvline": 1} | dict.fromkeys(
    [
        "plot",
        "scatter",
        "bar",
        "barh",
        "step",
        "stem",
        "errorbar",
        "semilogx",
        "semilogy",
        "loglog",
    ],
    2,
)
DATA_KEYWORDS = {"x", "y", "height", "weights"}


def reached_code(
    sources: Sequence[Source], exercise: str, *, plot: bool
) -> list[tuple[Source, str, ast.AST]]:
    """The code that decides what an exercise returns, each piece with its file and owner.

    Names are matched across files without regard to scope, which can only include too much.
    """
    definitions = [
        (source, names, statement)
        for source in sources
        for statement in source.tree.body
        if (names := _defined_names(statement))
    ]
    pieces: list[tuple[Source, str, ast.AST]] = []
    wanted = {exercise}
    while found := [each for each in definitions if each[1] & wanted]:
        definitions = [each for each in definitions if each not in found]
        for source, names, statement in found:
            nodes = _plotted_data(statement) if plot and exercise in names else [statement]
            pieces += [(source, min(names), node) for node in nodes]
            wanted |= _mentioned(nodes)
    return pieces


def _defined_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, FunctionNode | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.ImportFrom):
        return {alias.asname for alias in statement.names if alias.asname}
    if isinstance(statement, ast.For | ast.While):  # a loop that fills a table
        return _changed_names(ast.walk(statement))
    return assigned_names(statement)


def _changed_names(statements: Iterable[ast.AST]) -> set[str]:
    names = set()
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "sort"))):
                names.add(name)
            case _:
                names |= assigned_names(statement)
    return names


def _mentioned(nodes: Sequence[ast.AST]) -> set[str]:
    """The outside names that the code reads."""
    inside = [each for node in nodes for each in ast.walk(node)]
    local = {each.arg for each in inside if isinstance(each, ast.arg)}
    for function in nodes:
        if isinstance(function, FunctionNode):
            local |= {
                each.id
                for each in ast.walk(function)
                if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
            }
    local -= {name for each in inside if isinstance(each, ast.Global) for name in each.names}
    return (
        (names_in(nodes) - local)
        | {each.attr for each in inside if isinstance(each, ast.Attribute)}
        | {each.name for each in inside if isinstance(each, ast.alias)}
    )


def _plotted_data(function: ast.AST) -> list[ast.AST]:
    """The part of a plot function that computes the data. Bins, colours and sizes are free."""
    data: list[ast.AST] = []
    feeders: dict[ast.AST, set[str]] = {}
    for node in ast.walk(function):
        if isinstance(node, ast.Call) and called_name(node) in DRAWING:
            data += node.args[: DRAWING[called_name(node)]]
            data += [each.value for each in node.keywords if each.arg in DATA_KEYWORDS]
        elif isinstance(node, ast.For):
            feeders[node.iter] = names_in([node.target])
        else:
            feeders[node] = _changed_names([node])
    while True:
        used = names_in(data)
        more = [node for node, names in feeders.items() if names & used and node not in data]
        if not more:
            return data
        data += more
