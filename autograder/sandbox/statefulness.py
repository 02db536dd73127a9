"""Which of a submission's functions could change what another does.

The others share one process, which is several times faster than a fork for each. Anything
unfamiliar counts as state. This guards honest work only: code that hides its state from this
test can harm no score but its own.
"""

from opcode import opmap
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

_WRITES = frozenset(
    opmap[name] for name in ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR")
)
_IMPORT = opmap["IMPORT_NAME"]
_QUIET_PACKAGES = frozenset(
    {"bisect", "builtins", "cmath", "collections", "copy", "decimal", "fractions", "functools"}
    | {"heapq", "itertools", "math", "numbers", "numpy", "operator", "random", "re", "scipy"}
    | {"statistics", "string", "typing", "_bisect", "_functools", "_heapq", "_operator"}
)
# The ways to reach state from those packages and from the builtins.
_LOUD_NAMES = frozenset(
    {"delattr", "eval", "exec", "getattr", "globals", "open", "setattr", "vars"}
    | {"getcontext", "setcontext", "DefaultContext", "seterr", "seterrcall", "set_printoptions"}
    | {"save", "savetxt", "savez", "tofile", "dump", "memmap", "modules", "register"}
    | {"__builtins__", "__dict__", "__enter__", "__globals__", "__import__", "__setattr__"}
)
_IMMUTABLE = frozenset({type(None), bool, int, float, complex, str, bytes, range})
_IMMUTABLE_NAMES = frozenset({"Decimal", "Fraction", "Pattern", "float64", "int64", "ufunc"})


def stateful_functions(
    modules: dict[str, ModuleType], sources: frozenset[str]
) -> list[tuple[str, str]]:
    seen: set[int] = set()

    def quiet_value(value: Any) -> bool:
        kind = type(value)
        if kind in _IMMUTABLE or id(value) in seen:
            return True
        seen.add(id(value))
        if kind is tuple or kind is frozenset:
            return all(map(quiet_value, value))
        if kind is ModuleType:
            return _quiet_package(value.__name__) and value not in modules.values()
        if kind is FunctionType and value.__code__.co_filename in sources:
            return (
                not (value.__closure__ or value.__dict__)
                and quiet_value(value.__defaults__)
                and all(map(quiet_value, (value.__kwdefaults__ or {}).values()))
                and quiet_code(value.__code__, value.__globals__)
            )
        if kind.__name__ in _IMMUTABLE_NAMES:
            return _quiet_package(kind.__module__)
        if kind is BuiltinFunctionType and not isinstance(value.__self__, ModuleType):
            return False  # a bound method, such as `history.append`
        return (
            callable(value)
            and getattr(value, "__name__", "") not in _LOUD_NAMES
            and _quiet_package(getattr(value, "__module__", None) or "")
            and kind.__module__ != "functools"  # a partial or a cache holds values
        )

    def quiet_code(code: CodeType, namespace: dict[str, Any]) -> bool:
        names, instructions = code.co_names, code.co_code
        operations = instructions[::2]
        if not (_WRITES.isdisjoint(operations) and _LOUD_NAMES.isdisjoint(names)):
            return False
        if _IMPORT in operations and not all(
            len(names) < 256 and _quiet_package(names[argument])
            for operation, argument in zip(operations, instructions[1::2])
            if operation == _IMPORT
        ):
            return False
        return all(quiet_value(namespace[name]) for name in names if name in namespace) and all(
            quiet_code(inner, namespace) for inner in code.co_consts if type(inner) is CodeType
        )

    stateful = []
    for module_name, module in modules.items():
        for name, value in list(vars(module).items()):
            try:
                quiet = not callable(value) or quiet_value(value)
            except Exception:
                quiet = False
            if not quiet:
                stateful.append((module_name, name))
                seen.clear()  # what was seen on the way is not known to be quiet
    return stateful


def _quiet_package(name: str) -> bool:
    return name.partition(".")[0] in _QUIET_PACKAGES
