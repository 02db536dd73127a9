"""The students' starter file, made from the solution.

It is built from an allow-list: public signatures, their docstrings, and the imports and literal
constants that the signatures mention. Nothing else of the solution is copied.
"""

import ast
import copy
import textwrap
from collections.abc import Iterator, Sequence

from autograder.authoring.source import FunctionNode, Source, assigned_names, names_in

INDENT = "    "
# Decorators that shape a class's interface. Others, such as a cache, hint at the solution.
INTERFACE = {"classmethod", "dataclass", "property", "setter", "staticmethod"}
COMPUTED = (ast.Call, ast.Lambda, ast.comprehension)


def stub_text(source: Source, *, answers: Sequence[str] = ()) -> str:
    """`answers` are the variables of questions, which are set to None."""
    providers = _providers(source)
    public = [
        node
        for node in source.tree.body
        if isinstance(node, FunctionNode | ast.ClassDef) and not node.name.startswith("_")
    ]
    withheld = _bound_names(source) - providers.keys() - {node.name for node in public}
    blocks = [_definition(source, node, withheld) for node in public]

    needed = {"annotations"} | {
        node.id
        for node in ast.walk(ast.parse("\n".join(blocks)))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    header = []
    for name, statement in reversed(providers.items()):
        if name in needed:
            needed |= names_in([statement])
            copied = not isinstance(statement, ast.Import | ast.ImportFrom)
            header.append(source.code(statement) if copied else ast.unparse(statement))
    preamble = "\n".join(reversed(header))
    questions = "\n".join(f"{name} = None" for name in answers)
    return "\n\n\n".join(block for block in [preamble, *blocks, questions] if block) + "\n"


def _providers(source: Source) -> dict[str, ast.stmt]:
    """For each name that a signature may use, a statement that defines only that name."""
    providers: dict[str, ast.stmt] = {}
    bound = _bound_names(source)
    for node in source.tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                providers[name] = single = copy.copy(node)
                single.names = [alias]
        elif isinstance(node, ast.Assign | ast.AnnAssign) and len(assigned_names(node)) == 1:
            (name,) = assigned_names(node)
            literal = not any(isinstance(each, COMPUTED) for each in ast.walk(node))
            if literal and (names_in([node]) & bound) - {name} <= providers.keys():
                providers.setdefault(name, node)
    return providers


def _bound_names(source: Source) -> set[str]:
    names: set[str] = set()
    for node in source.tree.body:
        named = isinstance(node, FunctionNode | ast.ClassDef)
        names |= {getattr(node, "name", "")} if named else assigned_names(node)
    return names


def _definition(source: Source, node: FunctionNode | ast.ClassDef, withheld: set[str]) -> str:
    decorators = [
        f"@{source.code(each)}"
        for each in node.decorator_list
        if ast.unparse(each).partition("(")[0].rpartition(".")[2] in INTERFACE
    ]
    body = [] if (docstring := ast.get_docstring(node)) is None else [_docstring(docstring)]
    if isinstance(node, ast.ClassDef):
        body = ["\n\n".join([*body, *_members(source, node, withheld)]) or "pass"]
    else:
        body.append("raise NotImplementedError")
    indented = textwrap.indent("\n".join(body), INDENT)
    return "\n".join([*decorators, _signature(source, node, withheld), indented])


def _members(source: Source, node: ast.ClassDef, withheld: set[str]) -> Iterator[str]:
    """Public methods, and the fields that make up a dataclass's signature."""
    for member in node.body:
        if isinstance(member, FunctionNode):
            if not member.name.startswith("_") or member.name.endswith("__"):
                yield _definition(source, member, withheld)
        elif isinstance(member, ast.AnnAssign) and node.decorator_list:
            if names_in([member.annotation, member.value or member.annotation]) & withheld:
                yield f"{source.code(member.target)}: object{' = None' if member.value else ''}"
            else:
                yield ast.unparse(member)


def _signature(source: Source, node: FunctionNode | ast.ClassDef, withheld: set[str]) -> str:
    """The lines from `def` to the colon, with stand-ins for what the stub will not define."""
    first = node.body[0]
    start = source.span(node).start
    end = source.span((getattr(first, "decorator_list", None) or [first])[0]).start
    text = source.bare[start : source.bare.rindex(":", start, end) + 1]

    if isinstance(node, ast.ClassDef):
        parts = [(base, "object") for base in node.bases]
    else:
        defaults = [*node.args.defaults, *node.args.kw_defaults]
        kinds = [getattr(each, "annotation", None) for each in ast.iter_child_nodes(node.args)]
        parts = [(each, "None") for each in defaults if each]
        parts += [(each, "object") for each in [*kinds, node.returns] if each]
    for part, stand_in in sorted(parts, key=lambda each: source.span(each[0]), reverse=True):
        if names_in([part]) & withheld:
            span = source.span(part)
            text = text[: span.start - start] + stand_in + text[span.end - start :]
    return "\n".join(line.rstrip() for line in text.split("\n") if line.strip())


def _docstring(text: str) -> str:
    ending = "\n" if "\n" in text else ""
    return ast.unparse(ast.Module([ast.Expr(ast.Constant(text + ending))], []))
