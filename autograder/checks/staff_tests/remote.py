"""The test's end of the line to student code. All that arrives is untrusted."""

import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from msgspec import convert
from msgspec.structs import replace

from autograder import wire
from autograder.checks.staff_tests.proxies import Description, Link, link_of, mirror
from autograder.checks.staff_tests.records import Precedent
from autograder.sandbox.copies import COMMON_NAMES, COMMON_TYPES
from autograder.sandbox.crossing import CHANGED, Crossing, Letter, items_of, unpack_letter
from autograder.sandbox.objects import library_place

_MOST_PRINTED = 1 << 22  # characters in one test
_Frames = list[tuple[str, int]]


class Refusal(AssertionError):
    """It fails the test, even one that catches it."""


class Handle:
    """While this lives, the worker keeps its object."""

    def __init__(self, number: int, dropped: list[int]) -> None:
        self.number, self._dropped = number, dropped

    def __del__(self) -> None:
        self._dropped.append(self.number)


class Remote(Crossing):
    def __init__(
        self,
        exchange: Callable[[bytes], bytes],
        precedent: Precedent | None,
        *,
        is_library: Callable[[str], bool],
    ) -> None:
        super().__init__(first_number=2)
        self.recording = precedent is None
        self.precedent = precedent or Precedent()
        self.before_call: Callable[[], None] = lambda: None
        self.spoilt = False
        self._exchange, self._is_library = exchange, is_library
        self._handles: WeakValueDictionary[int, Handle] = WeakValueDictionary()
        self._proxies: WeakValueDictionary[tuple[int, str], Any] = WeakValueDictionary()
        self._classes: dict[int, Any] = {}
        self._dropped: list[int] = []
        self._lent: dict[int, Any] = {}
        self._warned: dict[Any, Any] = {}
        self._depth = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what happened in the last test."""
        self.refusal = self.remark = ""
        self.raised: list[tuple[BaseException, _Frames]] = []
        self.gave_values = False  # anything but modules, functions and classes
        self._room = _MOST_PRINTED

    def refuse(self, reason: str) -> NoReturn:
        self.refusal = self.refusal or reason
        raise Refusal(reason)

    def gave_builtin(self, origin: str) -> bool:
        return origin in self.precedent.builtins

    def sealed(self, value: Any, link: Link) -> Any:
        kind = self._plain_class() if isinstance(value, (type, BaseException)) else type(value)
        return _instance(kind, replace(link, stand_in=True, sealed=True))

    def ask(self, subject: str, *values: Any, origin: str = "", stops: bool = False) -> Any:
        """Have the worker do something. Returns or raises as the student's code did."""
        if subject in ("call", "special") and not self._reading:
            self.before_call()
        if self.spoilt:
            self.refuse("an earlier call was interrupted")
        self._depth += 1
        try:
            ending, value, warned = self._converse(subject, values, origin)
        except BaseException:
            self.spoilt = True
            raise
        finally:
            self._depth -= 1
        for category, text in warned:
            warnings.warn_explicit(text, category, "submission", 0, registry=self._warned)
        if ending == "returned":
            fetched = subject == "import" or (subject == "get" and callable(value))
            self.gave_values = self.gave_values or not fetched
            return value
        if isinstance(value, StopIteration) and not stops:
            if self.recording:
                self.precedent.stops.add(origin)
            elif origin not in self.precedent.stops:  # it would end a `map` or `zip` unnoticed
                self.refuse(f"`{origin}` raised StopIteration")
        raise value

    def _converse(self, subject: str, values: Any, origin: str) -> tuple[str, Any, list[Any]]:
        warned: list[tuple[type, str]] = []
        trim = self._depth == 1
        while True:
            letter = self.write(subject, values, trim=trim)
            if not letter.aside:
                gone, self._dropped[:] = self._dropped[:], []
                letter.dropped = [number for number in gone if number not in self._handles]
            subject, values = self._open(self._exchange(wire.pack(letter)), origin, warned)
            if subject in ("returned", "raised"):
                return subject, values[0], warned
            subject, values, trim = *self._call_back(subject, *values), False

    def _open(self, data: bytes, origin: str, warned: list[Any]) -> tuple[str, list[Any]]:
        try:
            letter: Letter = unpack_letter(data)
            self._print(letter.printed, warned)
            if letter.subject in ("call", "next"):
                origin = "a callback's argument"
            elif letter.subject == "raised":
                origin = "an exception"
            values = self.read(letter, origin)
            if _well_formed(letter.subject, values):
                return letter.subject, values
            reason = str(values[0])[:300] if letter.subject == "broken" else "it was garbled"
        except Refusal:
            raise
        except (RecursionError, MemoryError):
            reason = "a value is too large, or nested too deeply, to be copied"
        except Exception:
            reason = "it was garbled"
        self.refuse(f"the answer from the submission could not be used: {reason}")

    def _print(self, printed: list[tuple[str, str]], warned: list[Any]) -> None:
        for stream, text in printed:
            if stream not in ("stdout", "stderr"):
                warned.append((_warning_class(stream), text))
            elif self._room > 0:
                self._room -= len(text)
                getattr(sys, stream).write(text)

    def _call_back(self, subject: str, target: Any, args: Any, keywords: Any) -> tuple[str, Any]:
        if id(target) not in self._lent:
            self.refuse("the submission tried to call something that the test had not given it")
        try:
            value = next(target) if subject == "next" else target(*args, **dict(keywords))
        except Exception as error:
            return "raised", [error]
        return "returned", [value]

    def refer(self, value: Any) -> Any:
        kind = type(value)
        if kind is Handle:
            return ["yours", value.number]
        if link := link_of(value):
            return ["yours", link.handle.number]
        module, name = library_place(value)
        if module and self._is_library(module):
            return ["library", module, name]
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return ["namedtuple", kind.__name__, value._fields, self.encode_all(value)]
        self._lent[id(value)] = value
        if issubclass(kind, BaseException):
            common = next((each for each in kind.__mro__ if each in COMMON_NAMES), Exception)
            # The text of a failed assertion holds the expected value.
            args = () if common is AssertionError else value.args
            return ["error", id(value), kind.__name__, *self.encode_all([common, *args])]
        if callable(value):
            return ["function", id(value), str(getattr(value, "__name__", kind.__name__))]
        return ["iterator" if isinstance(value, Iterator) else "object", id(value), kind.__name__]

    def resolve(self, tag: str, fields: list[Any], origin: str) -> Any:
        if tag == "lent":
            return self._lent[fields[0]]
        if tag == "class":
            kind = self._class(fields[0])
            if self._expected(origin, builtin=False):
                link = vars(kind)["_class_link_"]
                link.origin = link.origin or origin
                return kind
            return self._proxy(fields[0][0], self._plain_class(), origin)
        number, kind = fields[0], self._class(fields[1])
        if tag == "error":
            return self._error(kind, origin, number, *fields[2:])
        return self._proxy(number, kind, origin)

    def _handle(self, number: int) -> Handle:
        handle = self._handles.get(number)
        if handle is None:
            handle = self._handles[number] = Handle(int(number), self._dropped)
        return handle

    def _expected(self, origin: str, *, builtin: bool) -> bool:
        """Whether the reference gave an instance or a class here."""
        if self.recording:
            (self.precedent.builtins if builtin else self.precedent.objects).add(origin)
        return origin in self.precedent.objects and not (self.recording and builtin)

    def _class(self, fields: list[Any]) -> Any:
        number, *described = fields
        if described:
            description = convert(described[0], Description)
            bases = [self._class(base) for base in description.bases]
            error = description.name == "BaseException" or any(
                issubclass(each, BaseException)
                for each in (*bases, *map(COMMON_TYPES.__getitem__, description.common))
            )
            link = Link(self, self._handle(number), "")
            self._classes[number] = mirror(description, bases, link, error=error)
        return self._classes[number]

    def _plain_class(self) -> Any:
        """For something of which only calls and attributes are wanted."""
        if 0 not in self._classes:
            description = Description("type", "builtins", None, [], [], ["call"], "", False)
            link = Link(self, self._handle(0), "type")
            self._classes[0] = mirror(description, [], link, error=False)
        return self._classes[0]

    def _proxy(self, number: int, kind: Any, origin: str) -> Any:
        description: Description = kind._description_
        builtin = description.module == "builtins" and "len" not in description.methods
        if origin.startswith(CHANGED):
            known = self._proxies.get((number, ""))
            if known is not None:
                return known
        expected = self._expected(origin, builtin=builtin)
        key = number, "" if expected else origin
        proxy = self._proxies.get(key)
        if proxy is None:
            link = Link(self, self._handle(number), origin, stand_in=not expected)
            proxy = self._proxies[key] = _instance(kind, link)
        if description.data and not expected:
            data = self.ask("data", proxy, origin=origin)
            return proxy if link_of(data) else data
        return proxy

    def _error(
        self, kind: Any, origin: str, number: int, trees: list[Any], text: str, frames: Any
    ) -> BaseException:
        args = self.decode_all(trees, items_of(origin))
        error = _common_error(kind._description_, args, text)
        if error is None:
            error = kind.__new__(kind)
            stand_in = not self._expected(origin, builtin=False)
            object.__setattr__(error, "_link_", Link(self, self._handle(number), origin, stand_in))
            object.__setattr__(error, "_text_", str(text))
            object.__setattr__(error, "args", tuple(args))
        self.raised = [*self.raised[-20:], (error, convert(frames, _Frames))]
        return error  # type: ignore[no-any-return]


def _instance(kind: Any, link: Link) -> Any:
    proxy = object.__new__(kind)
    object.__setattr__(proxy, "_link_", link)
    return proxy


def _common_error(description: Description, args: list[Any], text: str) -> Any:
    """The very class, if both sides have it and its arguments are all that there is to it."""
    if description.exact and issubclass(COMMON_TYPES[description.common[0]], BaseException):
        try:
            error = COMMON_TYPES[description.common[0]](*args)
        except TypeError:
            return None
        if str(error)[: len(text) or None] == text:
            return error
    return None


def _warning_class(name: str) -> type:
    kind = COMMON_TYPES[name]
    return kind if issubclass(kind, Warning) else UserWarning


def _well_formed(subject: str, values: list[Any]) -> bool:
    if subject in ("call", "next"):
        return len(values) == 3
    if subject == "raised":
        return len(values) == 1 and issubclass(type(values[0]), BaseException)
    return subject == "returned" and len(values) == 1
