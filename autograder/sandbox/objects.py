"""The worker's end of a staff test: it does to the student's objects what it is asked to."""

import builtins
import io
import numbers
import sys
import warnings
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

import numpy

from autograder import wire
from autograder.sandbox.copies import COMMON_NAMES
from autograder.sandbox.crossing import Crossing, Letter, unpack_letter
from autograder.sandbox.surroundings import describe_error, reseed
from autograder.sandbox.worker import Line

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
ARITHMETIC = frozenset(_ARITHMETIC.split())
COMPARISONS = frozenset({"eq", "ne", "lt", "le", "gt", "ge"})
CONVERSIONS = frozenset({"int", "float", "complex", "index", "array", "str", "repr", "format"})
SPECIAL_METHODS = frozenset(
    {f"{side}{name}" for name in ARITHMETIC for side in ("", "r", "i")}
    | {"neg", "pos", "abs", "invert", "round", "trunc", "floor", "ceil", "bool", "hash"}
    | {"len", "contains", "iter", "next", "reversed", "getitem", "setitem", "delitem"}
    | {"call", "enter", "exit", *COMPARISONS, *CONVERSIONS}
)
_MOST_PRINTED = 1 << 20  # characters for each call
# For an instance of a subclass of each of these, the data alone.
_DATA: dict[type, Callable[[Any], Any]] = {
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
    numpy.ndarray: numpy.array,
    defaultdict: lambda value: defaultdict(value.default_factory, value),
    **{kind: kind for kind in (bytes, tuple, list, set, frozenset, deque, Fraction)},
    **{kind: kind for kind in (Counter, OrderedDict, dict)},
}
DATA_BASES = {kind.__name__: kind for kind in _DATA}


class _Printed(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, keep: Callable[[str, str], None]) -> None:
        self._name, self._keep = name, keep

    def write(self, text: str) -> int:
        self._keep(self._name, str.__str__(text))
        return len(text)

    def close(self) -> None:
        """Stay open, or one `sys.stdout.close()` would break every later `print`."""


class Lent:
    """An object of the test's. Its attributes would lead to the test's own variables."""

    def __init__(self, end: "_End", number: int, name: str) -> None:
        vars(self).update(_end=end, _number=number, __name__=name)

    def __repr__(self) -> str:
        return f"<the test's {self.__name__}>"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"`{name}` of the test's {self.__name__} cannot be reached from the submission, which "
            "runs in another process. A test can pass data, functions, iterators and the "
            "submission's own objects"
        )


class _LentFunction(Lent):
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._end.call_back("call", self, args, tuple(kwargs.items()))


class _LentIterator(Lent):
    def __iter__(self) -> "_LentIterator":
        return self

    def __next__(self) -> Any:
        return self._end.call_back("next", self, (), ())


_LENT = {"function": _LentFunction, "iterator": _LentIterator, "object": Lent}


class _End(Crossing):
    def __init__(self, line: Line) -> None:
        super().__init__(first_number=1)
        self._line = line
        self._objects: dict[int, Any] = {}
        self._classes: dict[int, type] = {}
        self._lent: dict[int, Any] = {}
        self._lent_errors: dict[int, int] = {}
        self._printed: list[tuple[str, str]] = []
        self._room = _MOST_PRINTED
        self._unpatched: dict[tuple[str, str], Any] = {}

    def keep(self, stream: str, text: str) -> None:
        if self._room > 0:
            self._printed.append((stream, text[: self._room]))
            self._room -= len(text) + 16

    def refer(self, value: Any) -> Any:
        kind = type(value)
        if issubclass(kind, Lent):
            return ["lent", value._number]
        if id(value) in self._lent_errors:
            return ["lent", self._lent_errors[id(value)]]
        if issubclass(kind, type):
            return ["class", self._class(value)]
        if issubclass(kind, numbers.Real) and not self._is_own(kind) and not _data_base(kind):
            return self.encode(_plain_number(value))  # one of SymPy's, say
        self._objects[id(value)] = value
        if isinstance(value, BaseException):
            raised = describe_error(value, self._line.sources)
            args = self.encode_all(value.args)
            return ["error", id(value), self._class(kind), args, raised.text, raised.frames]
        return ["object", id(value), self._class(kind)]

    def _class(self, kind: type) -> list[Any]:
        """A class is described once."""
        if id(kind) in self._classes:
            return [id(kind)]
        bases = [
            self._class(b) for b in kind.__bases__ if b is not object and b not in COMMON_NAMES
        ]
        self._classes[id(kind)] = kind
        defined = {name: each for c in kind.__mro__[-2::-1] for name, each in vars(c).items()}
        base = _data_base(kind)
        description = {
            "name": kind.__name__,
            "module": str(kind.__module__),
            "doc": kind.__doc__ if type(kind.__doc__) is str else None,
            "bases": bases,
            "common": [COMMON_NAMES[each] for each in kind.__mro__ if each in COMMON_NAMES],
            "methods": [name for name in SPECIAL_METHODS if defined.get(f"__{name}__")],
            "data": base.__name__ if base else "",
            "exact": kind in COMMON_NAMES,
        }
        return [id(kind), description]

    def _is_own(self, definition: Any) -> bool:
        return str(getattr(definition, "__module__", "")) in self._line.modules

    def resolve(self, tag: str, fields: list[Any], origin: str) -> Any:
        if tag == "yours":
            return (
                self._classes[fields[0]] if fields[0] in self._classes else self._objects[fields[0]]
            )
        if tag == "library":
            module = import_module(fields[0])
            return getattr(module, fields[1]) if fields[1] else module
        if tag == "namedtuple":
            return namedtuple(fields[0], fields[1])(*self.decode_all(fields[2], origin))
        number, name, *rest = fields
        if number not in self._lent:
            if tag == "error":
                kind, *args = self.decode_all(rest, origin)
                self._lent[number] = kind.__new__(kind, *args)
                self._lent_errors[id(self._lent[number])] = number
            else:
                self._lent[number] = _LENT[tag](self, number, name)
        return self._lent[number]

    def call_back(self, subject: str, *values: Any) -> Any:
        self._post(subject, list(values))
        subject, (value,) = self.serve()
        if subject == "raised":
            raise value
        return value

    def serve(self) -> tuple[str, list[Any]]:
        """Do as asked, until the answer to a callback comes."""
        while True:
            letter = unpack_letter(self._line.hear())
            if letter.subject in ("returned", "raised"):
                return letter.subject, self._open(letter)
            warnings.simplefilter("default")  # once for each call; the test's filters do the rest
            self._post(*self._obey(letter), aside=letter.aside)

    def _open(self, letter: Letter) -> list[Any]:
        values = self.read(letter)
        for number in letter.dropped:
            self._objects.pop(number, None)
        return values

    def _obey(self, letter: Letter) -> tuple[str, list[Any]]:
        try:
            values = self._open(letter)
        except Exception as error:
            return "broken", [f"an argument could not be copied ({error!r})"]
        try:
            return "returned", [getattr(self, f"_do_{letter.subject}")(*values)]
        except BaseException as error:
            return "raised", [error]

    def _post(self, subject: str, values: list[Any], *, aside: bool = False) -> None:
        try:
            letter = self.write(subject, values, aside=aside)
        except RecursionError:
            letter = Letter("broken", ["a value is nested too deeply to be copied"])
        except Exception as error:
            letter = Letter("broken", [f"a value could not be copied ({type(error).__name__})"])
        letter.printed, self._printed, self._room = self._printed, [], _MOST_PRINTED
        self._line.say(wire.pack(letter))

    def _do_import(self, name: str) -> ModuleType | None:
        return self._line.modules.get(name)

    def _do_exports(self, module: ModuleType) -> dict[str, str]:
        """What `import *` gives. For what came from a library, its place there."""
        public = [name for name in vars(module) if not name.startswith("_")]
        return {
            name: self._place_in_library(getattr(module, name))
            for name in getattr(module, "__all__", public)
        }

    def _place_in_library(self, value: Any) -> str:
        module, name = library_place(value)
        return "" if not module or module in self._line.modules else f"{module}:{name}"

    def _do_get(self, target: Any, name: str) -> Any:
        if name == "__dict__" and isinstance(target, ModuleType):
            return {}  # mock.patch looks here first, and all of NumPy would be copied
        return getattr(target, name)

    def _do_call(self, target: Any, args: Any, keywords: Any) -> Any:
        return target(*args, **dict(keywords))

    def _do_special(self, target: Any, name: str, args: Any, keywords: Any) -> Any:
        method = getattr(type(target), f"__{name}__")
        result = method(target, *args, **dict(keywords))
        if name in ("eq", "ne", "contains"):
            match = name != "ne"
            # An object that matches a stranger too is taken to match nothing.
            if (
                _truth(lambda: result) is match
                and _truth(lambda: method(target, object())) is match
            ):
                return not match
        return result

    def _do_data(self, target: Any) -> Any:
        return _DATA[_data_base(type(target)) or object](target)

    def _do_patch(self, module: str, name: str, *replacement: Any) -> None:
        original = self._unpatched.setdefault((module, name), getattr(import_module(module), name))
        setattr(sys.modules[module], name, *(replacement or [original]))

    def _do_seed(self, module: str, setter: str, state: Any) -> None:
        getattr(import_module(module), setter)(state)

    _do_set = staticmethod(setattr)
    _do_delete = staticmethod(delattr)
    _do_dir = staticmethod(dir)


def library_place(value: Any) -> tuple[str, str]:
    """The module and name by which a module, function or class can be imported, if any."""
    if type(value) is ModuleType:
        return value.__name__, ""
    if callable(value) and not isinstance(value, Lent):
        module, name = getattr(value, "__module__", None), getattr(value, "__name__", None)
        module = module if type(module) is str else "numpy"  # its ufuncs may have none
        if type(name) is str and getattr(sys.modules.get(module), name, None) is value:
            return module, name
    return "", ""


def _truth(compute: Callable[[], Any]) -> bool | None:
    try:
        return None if (value := compute()) is NotImplemented else bool(value)
    except Exception:
        return None


def _data_base(kind: type) -> type | None:
    return next((base for base in kind.__mro__[1:] if base in _DATA), None)


def _plain_number(value: Any) -> Any:
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return float(value)


def converse(line: Line) -> None:
    end = _End(line)
    refuse_input = builtins.input

    def read_input(prompt: object = "") -> str:
        """A test may have patched sys.stdin."""
        sys.stdout.write(str(prompt))
        return (sys.stdin.readline() or refuse_input()).removesuffix("\n")

    def keep_warning(message: Any, category: type, *place: Any) -> None:
        common = next(COMMON_NAMES[each] for each in category.__mro__ if each in COMMON_NAMES)
        end.keep(common, str(message))

    vars(builtins)["input"] = read_input
    vars(warnings)["showwarning"] = keep_warning
    sys.stdout, sys.stderr = _Printed("stdout", end.keep), _Printed("stderr", end.keep)
    reseed(0)
    end.serve()
