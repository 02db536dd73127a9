"""What a staff test holds in the place of a student's object or class.

No student code decides a comparison with a value of the test's. Where the reference gave plain
data and the student gives an object, that object is a stand-in: it may yield data, and no more.
"""

import copy
import operator
import sys
from collections.abc import Callable
from types import GeneratorType
from typing import TYPE_CHECKING, Any, NoReturn

from msgspec import Struct

from autograder.sandbox.copies import COMMON_TYPES
from autograder.sandbox.crossing import items_of
from autograder.sandbox.objects import (
    ARITHMETIC,
    COMPARISONS,
    CONVERSIONS,
    DATA_BASES,
    SPECIAL_METHODS,
)

if TYPE_CHECKING:
    from autograder.checks.staff_tests.remote import Handle, Remote

# Libraries look for other double-underscore names, such as `__array_interface__`, and obey them.
_HARMLESS = {"__name__", "__qualname__", "__slots__", "__annotations__", "__defaults__"}
_HARMLESS |= {"__members__", "__wrapped__"}
_ASSERTING_PACKAGES = ("unittest", "_pytest", "numpy")
_YIELDING = {"iter", "next", "reversed", "getitem"}


class Link(Struct):
    """How to reach a student's object, and how far to trust it."""

    remote: "Remote"
    handle: "Handle"
    origin: str  # such as `mean()`, `total` or `walk()[]`
    stand_in: bool = False
    sealed: bool = False  # a method of a stand-in: arguments could be the expected values


class Description(Struct, frozen=True):
    """A class, as the worker describes it."""

    name: str
    module: str
    doc: str | None
    bases: list[list[Any]]
    common: list[str]  # its ancestors that both sides have
    methods: list[str]
    data: str  # the type of plain data that it extends
    exact: bool  # it is the first of `common`


def link_of(value: Any) -> Link | None:
    kind = type(value)
    if isinstance(kind, Mirror):
        link: Link | None = object.__getattribute__(value, "_link_")
        return link
    return vars(value)["_class_link_"] if kind is Mirror else None


def _link(value: Any) -> Link:
    link = link_of(value)
    assert link
    return link


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def attribute(link: Link, name: str) -> Any:
    if _is_special(name) and name not in _HARMLESS:
        raise AttributeError(f"`{name}` of the submission's objects cannot be read by a test")
    value = link.remote.ask("get", link.handle, name, origin=name)
    if link.stand_in and not link.remote.gave_builtin(link.origin) and (inner := link_of(value)):
        return link.remote.sealed(value, inner)
    return value


def _call(link: Link, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if link.sealed and (args or kwargs):
        link.remote.refuse(
            f"the test calls `{link.origin}` on plain data, but your code gave another object"
        )
    keywords = tuple(kwargs.items())
    return link.remote.ask("call", link.handle, args, keywords, origin=f"{link.origin}()")


class _Attributes:
    def __getattr__(self, name: str) -> Any:
        return attribute(_link(self), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(self, BaseException) and _is_special(name):  # such as its traceback
            object.__setattr__(self, name, value)
        else:
            _link(self).remote.ask("set", _link(self).handle, name, value)

    def __delattr__(self, name: str) -> None:
        _link(self).remote.ask("delete", _link(self).handle, name)


class Mirror(type):
    """The class of a class that stands for one of the student's."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "Mirror":
        if "_class_link_" not in namespace:
            raise TypeError(
                f"{name} cannot extend a class of the submission, which is in another process"
            )
        return super().__new__(cls, name, bases, namespace)

    __getattr__ = _Attributes.__getattr__
    __setattr__ = _Attributes.__setattr__
    __delattr__ = _Attributes.__delattr__

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return _call(_link(cls), args, kwargs)

    def __dir__(cls) -> Any:
        return _link(cls).remote.ask("dir", _link(cls).handle)

    def __iter__(cls) -> Any:  # for an Enum
        return _special(_link(cls), "iter", (), {})

    def __getitem__(cls, name: str) -> Any:
        return _special(_link(cls), "getitem", (name,), {})


class Proxy(_Attributes):
    """An instance. Its class has just the special methods that the student's class has."""

    _description_: Description

    def __dir__(self) -> Any:
        return _link(self).remote.ask("dir", _link(self).handle)

    def __repr__(self) -> str:
        return str(_special(_link(self), "repr", (), {}))

    def __eq__(self, other: object) -> Any:
        return _compare(self, "eq", other)

    def __hash__(self) -> int:
        return _link(self).handle.number

    def __copy__(self) -> Any:
        return _copied(_link(self), copy.copy)

    def __deepcopy__(self, memo: Any) -> Any:
        return _copied(_link(self), copy.deepcopy)

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError("the submission's objects are in another process, and cannot be pickled")

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return _link(self).remote.ask("get", _link(self).handle, "__dict__", origin="__dict__")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` consults this after the real class."""
        description = type(self)._description_
        if (description.module, description.name) == ("builtins", "generator"):
            return GeneratorType
        if description.data:
            return type(description.name, (DATA_BASES[description.data],), {})
        return type(self)


class _Docstring:
    """A function has its own, which is not its class's."""

    def __init__(self, of_class: str | None) -> None:
        self._of_class = of_class

    def __get__(self, instance: Any, owner: type) -> Any:
        link = link_of(instance)
        return link.remote.ask("get", link.handle, "__doc__") if link else self._of_class


class ErrorProxy(_Attributes):
    _text_: str

    def __str__(self) -> str:
        return self._text_


def mirror(description: Description, bases: list[type], link: Link, *, error: bool) -> type:
    namespace: dict[str, Any] = {
        "_class_link_": link,
        "_description_": description,
        "__module__": description.module,
        "__doc__": _Docstring(description.doc),
    }
    if error:
        common = [COMMON_TYPES[name] for name in description.common]
        common = [each for each in common if issubclass(each, BaseException)]
        roots = [ErrorProxy, *(common or [Exception])]  # KeyboardInterrupt would end the run
    else:
        roots = [Proxy]
        namespace |= {
            f"__{name}__": _method(name)
            for name in SPECIAL_METHODS.intersection(description.methods)
        }
        if "hash" not in description.methods:
            namespace["__hash__"] = None if "eq" in description.methods else Proxy.__hash__
    bases = [base for base in bases if issubclass(base, BaseException) == error]
    return Mirror(description.name, (*bases, *roots), namespace)


def _copied(link: Link, how: Callable[[Any], Any]) -> Any:
    return link.remote.ask("call", how, (link.handle,), (), origin=link.origin)


def _special(link: Link, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if name in ("iter", "reversed"):
        origin = link.origin
    elif name in _YIELDING:
        origin = items_of(link.origin)
    else:  # `a += b` gives what `a + b` does, whichever of the two a class defines
        operand = " object" if args and link_of(args[0]) else ""
        origin = f"operator {name[1:] if name[1:] in ARITHMETIC else name}{operand}"
    keywords = tuple(kwargs.items())
    return link.remote.ask(
        "special", link.handle, name, args, keywords, origin=origin, stops=name == "next"
    )


def _method(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        link = _link(self)
        if name == "call":
            return _call(link, args, kwargs)
        if name in COMPARISONS:
            return _compare(self, name, *args)
        if name == "exit":  # a traceback leads to the test's variables
            _special(link, name, (None, None, None) if args[1] is None else (*args[:2], None), {})
            return False  # or it could swallow a failed assertion
        if name in CONVERSIONS or name in _YIELDING:
            return _special(link, name, args, kwargs)
        if link.stand_in:
            return _for_stand_in(self, name, args)
        if name in ("sub", "rsub") and not link_of(args[0]):
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if caller.partition(".")[0] in _ASSERTING_PACKAGES:  # it is the expected value
                data = _data(self, args[0])
                return data - args[0] if name == "sub" else args[0] - data
        return _special(link, name, args, kwargs)

    return method


def _for_stand_in(proxy: Any, name: str, args: tuple[Any, ...]) -> Any:
    """What can be worked out from the data that it yields."""
    link, methods = _link(proxy), type(proxy)._description_.methods
    if name == "hash":
        return link.handle.number
    if name == "len" and "next" in methods:  # counting would use it up
        raise TypeError("an iterator has no len()")
    if name in ("len", "bool", "contains") and "iter" in methods:
        items = [item for item in proxy]  # noqa: C416 (`list` would ask for the length)
        return args[0] in items if args else len(items) if name == "len" else bool(items)
    source = link.origin.replace("[]", "")
    return link.remote.refuse(
        f"`{source}` gave a {type(proxy).__name__} object, where the test needs plain data such as "
        "a number, a bool, a string, a list or an array"
    )


def _compare(proxy: Any, name: str, other: Any) -> Any:
    link, theirs = _link(proxy), link_of(other)
    description = type(proxy)._description_
    if theirs and not (link.stand_in or theirs.stand_in) and name in description.methods:
        return _special(link, name, (other,), {})
    if theirs:
        return (name == "eq" and link.handle is theirs.handle) or NotImplemented
    if description.data:
        return getattr(operator, name)(_data(proxy, other), other)
    if other is not None and name in description.methods:
        link.remote.remark = _compared(proxy, other)
    return NotImplemented


def _data(proxy: Any, other: Any) -> Any:
    """The tuple in a named tuple, say, to be compared with `other`."""
    link = _link(proxy)
    if type(proxy)._description_.data:
        data = link.remote.ask("data", link.handle, origin=link.origin)
        if not link_of(data):
            return data
    return link.remote.refuse(_compared(proxy, other))


def _compared(proxy: Any, other: Any) -> str:
    return (
        f"a {type(proxy).__name__} object from the submission was compared with the test's "
        f"{type(other).__name__}. Its own comparison is not used for that: only plain data, such "
        "as numbers, strings, lists and arrays, can match the test's values"
    )
