"""What `verify` reads in the files that students see: stubs that fit, and no solution."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from autograder.authoring.findings import Finding
from autograder.authoring.source import (
    FunctionNode,
    Source,
    assigned_names,
    parameters,
    without_docstring,
)

# A body as short as `return n` also turns up in prose.
FEWEST_TOKENS = 4


def stub_findings(
    stub: Source,
    solution: Source,
    *,
    exercises: Collection[str],
    questions: Collection[str],
) -> Iterator[Finding]:
    path, offered = stub.name, stub.functions()
    for name, function in solution.functions().items():
        wanted = f"def {name}({ast.unparse(function.args)})"
        if name in exercises and name not in offered:
            yield Finding(path, f"The stub has no function {name}.", f"Add `{wanted}`.")
        elif name in exercises and not _same_signature(offered[name], function):
            yield Finding(
                path,
                f"The stub has `def {name}({ast.unparse(offered[name].args)})`, "
                f"but the solution has `{wanted}`.",
                "Give both the same parameters and defaults.",
            )
    values, answers = _variables(stub), _variables(solution)
    for name in questions:
        if name in answers and name not in values:
            problem = f"The stub has no variable for the question {name}."
            yield Finding(path, problem, f"Write `{name} = None`.")
    yield from answer_findings(stub, questions)


def answer_findings(stub: Source, questions: Collection[str]) -> Iterator[Finding]:
    for name, value in _variables(stub).items():
        if name in questions and value != "None":
            problem = f"The stub answers the question {name}."
            yield Finding(stub.name, problem, f"Write `{name} = None`.")


def _variables(source: Source) -> dict[str, str]:
    return {
        name: ast.unparse(node.value)
        for node in source.tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
        for name in assigned_names(node)
    }


def _same_signature(first: FunctionNode, second: FunctionNode) -> bool:
    """Annotations may differ, and so may defaults that are not written out as values."""

    def outline(signature: ast.arguments) -> tuple[object, ...]:
        names = [(each.arg, default is None) for each, default in parameters(signature)]
        kinds = (len(signature.posonlyargs), len(signature.args))
        return names, kinds, signature.vararg is None, signature.kwarg is None

    def agree(one: ast.expr | None, other: ast.expr | None) -> bool:
        try:
            return not (one and other) or bool(ast.literal_eval(one) == ast.literal_eval(other))
        except ValueError:
            return True

    pairs = zip(parameters(first.args), parameters(second.args))
    return outline(first.args) == outline(second.args) and all(
        agree(one, other) for (_, one), (_, other) in pairs
    )


def leak_findings(
    folder: Path, solutions: Sequence[Source], exercises: Collection[str]
) -> Iterator[Finding]:
    """Files that hold every line of a solution: as code, in comments, in prose or in a notebook."""
    bodies = {
        name: lines
        for solution in solutions
        for name, function in solution.functions().items()
        if name in exercises and (lines := _body_lines(solution, function))
    }
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            text = _tokens(path.read_text(encoding="utf-8", errors="replace"))
            if held := [name for name, body in bodies.items() if all(x in text for x in body)]:
                yield Finding(
                    str(path),
                    f"Students may see this file, and it holds the solution of {', '.join(held)}.",
                    "Take that code out, or move the file to the reference folder.",
                )


def _body_lines(solution: Source, function: FunctionNode) -> list[str]:
    code = "\n".join(solution.code(statement) for statement in without_docstring(function))
    lines = [_tokens(line) for line in code.split("\n")]
    return lines if len("".join(lines).split()) >= FEWEST_TOKENS else []


def _tokens(text: str) -> str:
    """Words and signs between spaces, without what a formatter or JSON's escaping would change."""
    return " ".join(["", *re.findall(r"""\w+|[^\w\s'",\\]""", text), ""])
