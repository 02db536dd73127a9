"""What each name in a module, class or function may stand for, read from the syntax alone."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)
_FILLS = frozenset({"add", "append", "extend", "insert", "setdefault", "update"})


class Binding(NamedTuple):
    """One way in which a name gets its value."""

    value: ast.AST | str | None  # an expression or definition; an imported dotted name; unknown
    scope: "Scope"  # in which `value` is read
    end: tuple[int, int] = (0, 0)  # the line and column from which it holds
    replaces: bool = False  # it surely runs, so earlier bindings no longer hold


class Scope:
    def __init__(self, file: str, node: ast.AST, parent: "Scope | None" = None) -> None:
        self.file = file
        self.node = node
        self.parent = parent
        self.module: Scope = parent.module if parent else self
        self.bindings: dict[str, list[Binding]] = {}
        self.stars: list[Binding] = []
        self.children: dict[ast.AST, Scope] = {}
        self.outer_names: set[str] = set()  # declared global or nonlocal
        self.fills: list[tuple[str, Binding]] = []  # as in `table[k] = v` and `table.append(v)`

    def holder(self, name: str) -> "Scope":
        """The scope in which Python would find the name, when it is read in this one."""
        scope = self
        while scope.parent is not None:
            visible = scope is self or not isinstance(scope.node, ast.ClassDef)
            if visible and name in scope.bindings and name not in scope.outer_names:
                break
            scope = scope.parent
        return scope

    @property
    def runs_on_import(self) -> bool:
        if isinstance(self.node, FUNCTIONS):
            return False
        return self.parent is None or self.parent.runs_on_import


def read_scopes(file: str, statements: list[ast.stmt]) -> Scope:
    """The module's scope, with all those inside it."""
    module = Scope(file, ast.Module(statements, []))
    scopes = [module]
    for scope in scopes:
        _collect(scope)
        scopes += scope.children.values()
    for scope in scopes[1:]:
        for name in scope.outer_names & scope.bindings.keys():
            moved = [each._replace(end=(0, 0)) for each in scope.bindings.pop(name)]
            scope.holder(name).bindings.setdefault(name, []).extend(moved)
    # Only what the top level puts in: what another exercise adds is that exercise's affair.
    for name, binding in module.fills:
        bindings = module.bindings.get(name, [])
        if not any(isinstance(each.value, str) for each in bindings):  # np.append fills no table
            bindings.append(binding)
    return module


def inside(node: ast.AST) -> list[ast.AST]:
    """The parts of a scope's node that are read in that scope."""
    if isinstance(node, COMPREHENSIONS):
        return list(ast.iter_child_nodes(node))
    body = getattr(node, "body", [])
    return body if isinstance(body, list) else [body]


def outside(node: ast.AST) -> list[ast.AST]:
    """The parts that are read in the scope around it. Annotations compute nothing."""
    parts = [*getattr(node, "decorator_list", ()), *getattr(node, "bases", ())]
    if isinstance(node, FUNCTIONS):
        parts += [each for each in node.args.defaults + node.args.kw_defaults if each]
    return parts


def _collect(scope: Scope) -> None:
    if isinstance(scope.node, FUNCTIONS) and scope.parent:
        for name, default in _parameters(scope.node.args):
            scope.bindings[name] = [Binding(default, scope.parent)]
    body = inside(scope.node)
    certain = set(body) if scope.parent is None else set()
    pending = list(body)
    while pending:
        node = pending.pop()
        end = (getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0))
        if isinstance(node, ast.For | ast.AsyncFor):
            end = (node.iter.end_lineno or 0, node.iter.end_col_offset or 0)
        replaces = node in certain and not isinstance(node, ast.AugAssign | ast.For)
        for target, value in _assignments(node, scope.file):
            binding = Binding(value, scope, end, replaces)
            if target == "*":
                scope.stars.append(binding)
            elif isinstance(target, str):
                scope.bindings.setdefault(target, []).append(binding)
            elif root := _root(target):
                scope.fills.append((root, binding._replace(replaces=False)))
        if isinstance(node, ast.Global | ast.Nonlocal):
            scope.outer_names.update(node.names)
        elif isinstance(node, SCOPES):
            scope.children[node] = Scope(scope.file, node, scope)
            pending += outside(node)
        elif isinstance(node, ast.If) and _is_main_guard(node.test):
            pending += node.orelse
        else:
            pending += ast.iter_child_nodes(node)


def _assignments(node: ast.AST, file: str) -> Iterable[tuple[str | ast.AST, ast.AST | str | None]]:
    """Each name, or part of an object, that the node sets, with what it is set to."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [(node.name, node)]
        case ast.Import(names):
            roots = [each.name.partition(".")[0] for each in names]
            return [
                (each.asname, each.name) if each.asname else (root, root)
                for each, root in zip(names, roots)
            ]
        case ast.ImportFrom(module, names, level):
            package = [*(file.split("/")[:-level] if level else ()), *([module] if module else ())]
            return [
                (each.asname or each.name, ".".join([*package, each.name]).removesuffix(".*"))
                for each in names
            ]
        case ast.Assign(targets, value):
            return [pair for target in targets for pair in _unpack(target, value)]
        case ast.AugAssign() | ast.NamedExpr() | ast.AnnAssign() if node.value:
            return _unpack(node.target, node.value)
        case ast.For() | ast.AsyncFor() | ast.comprehension():
            return _unpack(node.target, node.iter)
        case ast.withitem(value, target) if target:
            return _unpack(target, value)
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            return [(name, None)]
        case ast.Call(ast.Attribute(owner, method), arguments) if method in _FILLS:
            return [(owner, argument) for argument in arguments]
    return ()


def _unpack(target: ast.expr, value: ast.expr) -> Iterator[tuple[str | ast.AST, ast.AST]]:
    if isinstance(target, ast.Tuple | ast.List):
        values = [value] * len(target.elts)
        if isinstance(value, ast.Tuple | ast.List) and len(value.elts) == len(values):
            values = value.elts
        for pair in zip(target.elts, values):
            yield from _unpack(*pair)
    elif isinstance(target, ast.Starred):
        yield from _unpack(target.value, value)
    else:
        yield (target.id if isinstance(target, ast.Name) else target), value


def _parameters(arguments: ast.arguments) -> list[tuple[str, ast.expr | None]]:
    positional = arguments.posonlyargs + arguments.args
    required = [None] * (len(positional) - len(arguments.defaults))
    every = [*positional, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg]
    defaults = [*required, *arguments.defaults, *arguments.kw_defaults, None, None]
    return [(each.arg, default) for each, default in zip(every, defaults) if each]


def _root(target: ast.AST) -> str | None:
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    return target.id if isinstance(target, ast.Name) else None


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False
