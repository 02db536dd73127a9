"""What the submission's files define, read from their text."""

import ast
from pathlib import Path

from msgspec.structs import replace

from autograder.assignment.loader import Assignment
from autograder.assignment.reader import suggestion
from autograder.assignment.schema import LimitsSpec
from autograder.checks.signature import Signature
from autograder.errors import AssignmentError
from autograder.sandbox.protocol import Limits, Target, module_name


def parse(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), str(path))
    except FileNotFoundError:
        raise AssignmentError(f"{path}: there is no such file, but `submission` names it") from None
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None) or 1
        raise AssignmentError(f"{path}:{line}: {getattr(error, 'msg', error)}") from None


class Definitions:
    """The functions and variables of the reference, or of the stubs."""

    def __init__(self, assignment: Assignment, folder: Path) -> None:
        self._assignment, self._folder = assignment, folder
        self._functions: dict[str, tuple[str, ast.arguments]] = {}
        self._variables: dict[str, str] = {}
        for file in assignment.submission:
            for node in parse(folder / file).body:
                if isinstance(node, ast.FunctionDef):
                    self._functions[node.name] = file, node.args
                elif isinstance(node, (ast.Assign, ast.AnnAssign)):
                    for name in ast.walk(node):
                        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                            self._variables[name.id] = file

    def _missing(self, what: str, name: str, known: list[str], section: str) -> AssignmentError:
        files = " or ".join(str(self._folder / file) for file in self._assignment.submission)
        message = f"there is no {what} `{name}` in {files}{suggestion(name, known)}"
        return self._assignment.error(message, section, name)

    def file_of_variable(self, name: str) -> str:
        if name not in self._variables:
            raise self._missing("variable", name, list(self._variables), "questions")
        return self._variables[name]

    def function(self, name: str) -> tuple[str, Signature, Target]:
        if name not in self._functions:
            raise self._missing("function", name, list(self._functions), "exercises")
        file, arguments = self._functions[name]
        spec = self._assignment.spec.exercises[name]
        positional = [each.arg for each in (*arguments.posonlyargs, *arguments.args)]
        keyword_only = [each.arg for each in arguments.kwonlyargs]
        required = positional[: len(positional) - len(arguments.defaults)]
        required += [
            n for n, default in zip(keyword_only, arguments.kw_defaults) if default is None
        ]
        open_ended = bool(arguments.vararg or arguments.kwarg)
        signature = Signature(positional, keyword_only, required, open_ended, spec.arrays)
        named = {"arrays": spec.arrays, "may_change": spec.may_change}
        if spec.sampler:
            named["sampler"] = [*spec.sampler.main, *filter(None, [spec.sampler.size])]
        if spec.plot and (histograms := spec.plot.histograms):
            named["plot"] = list(filter(None, [histograms.data, histograms.labels]))
        for key, parameters in named.items():
            for each in parameters:
                if each not in signature.names:
                    message = f"{name} has no parameter `{each}`{suggestion(each, signature.names)}"
                    raise self._assignment.error(message, "exercises", name, key)
        places = [positional.index(each) for each in spec.may_change if each in positional]
        may_change: list[int | str] = [*places, *spec.may_change]
        return file, signature, Target(module_name(file), name, may_change, spec.plot is not None)


def limits_of(*layers: LimitsSpec) -> Limits:
    """Later layers win."""
    given = {
        name: value
        for layer in layers
        for name in layer.__struct_fields__
        if (value := getattr(layer, name)) is not None
    }
    limits = Limits(**given)
    return replace(limits, clock_seconds=given.get("clock_seconds", 3 * limits.cpu_seconds))
