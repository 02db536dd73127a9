"""A first assignment.yaml and README.md, guessed from a solution's text without running it."""

import ast
import doctest
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from autograder.authoring.source import FunctionNode, Source, called_name, parameters
from autograder.marks import Function


class Guess(NamedTuple):
    generator: str
    sample: Any  # one value in its range, for a sampler's main input


NUMBER = Guess("{float: [0.1, 10]}", 2.5)
INTEGER = Guess("{int: [1, 20]}", 3)
PROBABILITY = Guess("{float: [0.01, 0.99]}", 0.3)
NUMBERS = Guess("{list: {length: k, of: {float: [0.1, 10]}}}", [1.5, 2.0, 4.0])
INTEGERS = Guess("{list: {length: k, of: {int: [0, 20]}}}", [1, 2, 4])
MATRIX = Guess(
    "{matrix: {rows: [2, 4], columns: [2, 4], of: {float: [0.1, 10]}}}", [[1.0, 2.0], [3.0, 4.0]]
)
TEXT = Guess("{text: {words: [0, 20]}}", "to be or not to be")
WORDS = Guess("{words: {length: [0, 20]}}", ["to", "be", "or", "not", "to", "be"])
WORD_COUNTS = Guess("{word_counts: {length: [1, 8], count: [1, 20]}}", {"to": 2, "be": 1})
FLAG = Guess("{choice: [true, false]}", True)
SIMPLEX = Guess("{simplex: {length: k, floor: 0.01}}", [0.5, 0.3, 0.2])
FUNCTION = Guess(
    '{choice: [!function "lambda x: x * x - 2", !function "lambda x: math.exp(-x)"]}',
    Function("lambda x: x * x - 2"),
)
LENGTH = Guess("{int: [2, 6]}", 3)

# The first row fits whose pattern matches the name and that allows the parameter's type.
BY_NAME = [
    (r"(\w+_)?(probs|probabilities|pmf|priors|weights|dist|distribution|[pq]s)", "list", SIMPLEX),
    (r"(\w+_)?counts", "list", Guess("{counts: {length: k, total: [1, 50]}}", [2, 1, 0])),
    (r"seq|sequence", "list", Guess("{sequence: {length: [0, 20], categories: k}}", [0, 0, 1])),
    (r"index|category|i|j", "int", Guess("{int: [0, k - 1]}", 0)),
    (r"n|m|size|trials|steps|n_\w+|num_\w+", "int", INTEGER),
    (r"p|q|prob|probability|prior|theta|(p|prob|prior)_\w+", "float", PROBABILITY),
    (r"p|q|prior", "list", SIMPLEX),
    (r"x|y|t|mu|mean|sigma|sd|std|var|variance|rate|lam|lambda_|alpha|beta", "float", NUMBER),
    (r"xs|ys|values|data|samples|scores|likelihoods", "list", NUMBERS),
    (r"matrix|table|joint", "list", MATRIX),
    (r"text|document|message", "str", TEXT),
    (r"words|tokens|vocabulary", "list", WORDS),
]
# The first row fits whose pattern is found in the type.
BY_TYPE = [
    (r"^dict", WORD_COUNTS),
    (r"^list.*list", MATRIX),
    (r"^list.*str", WORDS),
    (r"^list.*\bint", INTEGERS),
    (r"^list", NUMBERS),
    (r"^bool", FLAG),
    (r"^int", INTEGER),
    (r"^float", NUMBER),
    (r"^str", TEXT),
]
PACKAGES = {"sklearn": "scikit-learn"} | {
    name: name for name in ("matplotlib", "networkx", "pandas", "scipy", "statsmodels", "sympy")
}


def draft_yaml(source: Source) -> str:
    """All that follows `title` and `submission`."""
    lines = []
    if packages := sorted(PACKAGES[name] for name in source.imported_modules() & PACKAGES.keys()):
        lines.append(f"requires: [{', '.join(packages)}]")
    lines.append("exercises:  # EDIT: the points, and every range: each is a guess at the domain")
    for function in source.public_functions():
        lines += [f"  {function.name}:", *(f"    {line}" for line in _exercise(source, function))]
    return "\n".join(lines) + "\n"


def draft_readme(source: Source, *, title: str, file: str) -> str:
    parts = [
        f"# {title}",
        f"Complete `{file}` and hand it in. To run the public checks on your own computer:",
        "```\npip install -r requirements.txt\npython check.py\n```",
    ]
    for function in source.public_functions():
        names = ", ".join(each.arg for each, _ in parameters(function.args))
        parts += [f"## `{function.name}({names})`", ast.get_docstring(function) or ""]
    return "\n\n".join(part for part in parts if part) + "\n"


def _exercise(source: Source, function: FunctionNode) -> Iterator[str]:
    named = parameters(function.args)
    types = {each.arg: _type(each, default) for each, default in named}
    called = {ast.unparse(each.func) for each in ast.walk(function) if isinstance(each, ast.Call)}
    functions = [each.arg for each, default in named if each.arg in called and default is None]
    guesses = _guesses(types) | dict.fromkeys(functions, FUNCTION)
    # A parameter that nothing is known about is safest at its default.
    unknown = [
        each.arg
        for each, default in named
        if each.arg not in guesses and each.arg != "rng" and default is None
    ]
    guesses |= dict.fromkeys(unknown, NUMBER)
    samples = {name: guess.sample for name, guess in guesses.items() if name in types}

    yield "points: 1"
    if arrays := [each.arg for each, _ in named if _is_array(each)]:
        yield f"arrays: [{', '.join(arrays)}]"
    if "rng" in types:
        size = "size: size, " if "size" in samples else ""
        main = _flow({name: value for name, value in samples.items() if name != "size"})
        yield f"sampler: {{{size}main: {main}}}  # EDIT: the input that gets the large sample"
    elif any(
        isinstance(each, ast.Call) and called_name(each) in ("subplots", "figure", "Figure")
        for each in ast.walk(function)
    ):
        yield "plot: {require: [xlabel, ylabel]}"

    if examples := list(_doctest_examples(function, random="rng" in types)):
        yield "examples:"
        yield from (f"  - {example}" for example in examples)
    else:
        yield f"examples: [{_sample_call(function, samples)}]  # EDIT: students see these"
    if guesses:
        yield "generate:"
    for name, guess in guesses.items():
        doubt = "  # EDIT: nothing says what this is" if name in unknown else ""
        yield f"  {name}: {guess.generator}{doubt}"


def _is_array(parameter: ast.arg) -> bool:
    return bool(parameter.annotation and "ndarray" in ast.unparse(parameter.annotation).lower())


def _type(parameter: ast.arg, default: ast.expr | None) -> str:
    """The parameter's type, such as `list[int]`, or empty if nothing shows it."""
    if parameter.annotation:
        written = re.sub(r"\w+\.|'|optional\[", "", ast.unparse(parameter.annotation).lower())
        written = re.sub(r"sequence|iterable|tuple|ndarray|arraylike", "list", written)
        written = re.sub(r"mapping|counter", "dict", written)
        return written if re.match(r"list|dict|bool|int|float|str", written) else ""
    # A default string is a mode and a tiny float a tolerance: a guess would miss the domain.
    if isinstance(default, ast.Constant) and isinstance(default.value, int):
        return type(default.value).__name__
    return ""


def _guesses(types: dict[str, str]) -> dict[str, Guess]:
    guesses = {}
    for name, kind in types.items():
        fitting = [
            guess
            for pattern, allowed, guess in BY_NAME
            if re.fullmatch(pattern, name) and (kind or allowed).startswith(allowed)
        ]
        fitting += [guess for pattern, guess in BY_TYPE if re.search(pattern, kind)]
        if fitting and name not in ("k", "rng"):
            guesses[name] = fitting[0]
    # `k` is the length that vectors share; without vectors it is a number of successes.
    if any(re.search(r"\bk\b", guess.generator) for guess in guesses.values()):
        return {"k": LENGTH, **guesses}
    if "k" in types:
        guesses["k"] = Guess("{int: [0, n]}", 2) if guesses.get("n") is INTEGER else INTEGER
    return guesses


def _sample_call(function: FunctionNode, samples: dict[str, Any]) -> str:
    args = []
    rest = dict(samples)
    for parameter in [*function.args.posonlyargs, *function.args.args]:
        if parameter.arg in rest:
            args.append(rest.pop(parameter.arg))
        elif parameter.arg != "rng":
            break
    return _flow({"args": args} | ({"kwargs": rest} if rest else {}))


def _doctest_examples(function: FunctionNode, *, random: bool) -> Iterator[str]:
    try:
        examples = doctest.DocTestParser().get_examples(ast.get_docstring(function) or "")
    except ValueError:  # badly indented: they stay in the docstring, as prose
        return
    for example in examples:
        try:
            yield _flow(_case(function.name, example, random=random))
        except (SyntaxError, ValueError, TypeError):  # not one call with plain arguments
            continue


def _case(name: str, example: doctest.Example, *, random: bool) -> dict[str, Any]:
    shown = ast.parse(example.source, mode="eval").body
    (call,) = (
        each for each in ast.walk(shown) if isinstance(each, ast.Call) and called_name(each) == name
    )
    case: dict[str, Any] = {"args": [ast.literal_eval(each) for each in call.args]}
    if call.keywords:
        case["kwargs"] = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    if example.exc_msg:
        case["raises"] = re.split(r"[:\s]", example.exc_msg)[0].rpartition(".")[2]
    elif call is shown and not random:
        try:
            expected = ast.literal_eval(example.want.strip())
            if "..." not in example.want and _flow(expected):
                case["expect"] = expected
        except (SyntaxError, ValueError, TypeError):  # an array, say: the solution will give it
            pass
    return case


def _flow(value: Any) -> str:
    """One line of YAML. Raises TypeError for a value that YAML cannot hold."""
    if isinstance(value, Function):
        return f"!function {json.dumps(value.source)}"
    if isinstance(value, dict):
        items = (f"{_key(key)}: {_flow(each)}" for key, each in value.items())
        return "{" + ", ".join(items) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _key(key: Any) -> str:
    bare = isinstance(key, str) and key.isidentifier()
    special = str(key).lower() in ("null", "none", "true", "false", "inf", "nan")
    return str(key) if bare and not special else _flow(key)
