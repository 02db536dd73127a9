"""Plain data as a person would write it, cut to a readable length."""

from collections.abc import Iterator
from typing import Any

from autograder.marks import Function
from autograder.wire import Array, Bag, Opaque, Rng

_LONGEST_INT_BITS = 4000


def show(value: Any, width: int = 400, *, exact: bool = False) -> str:
    """Unless `exact`, 0.22499999999999998 is shown as 0.225."""
    text = ""
    for piece in _pieces(value, width):
        if isinstance(piece, float):
            tidy = repr(float(f"{piece:.14g}"))
            piece = tidy if len(tidy) < 12 and abs(piece) < 1e12 and not exact else repr(piece)
        text += piece
        if len(text) > width:
            items = getattr(value, "items", value) if isinstance(value, (Array, Bag)) else value
            size = f" ({len(items):,} items)" if isinstance(items, (list, dict)) else ""
            return f"{text[:width]}...{size}"
    return text


def show_call(function: str, args: list[Any], kwargs: dict[str, Any]) -> str:
    parts = [show(each, exact=True) for each in args]
    parts += [f"{name}={show(each, exact=True)}" for name, each in kwargs.items()]
    return f"{function}({', '.join(parts)})"


def kind_of(value: Any) -> str:
    if isinstance(value, Opaque):
        return f"a value of type {value.type_name}"
    names = {
        type(None): "None",
        bool: "True or False",
        int: "a number",
        float: "a number",
        str: "a string",
        list: "a list",
        dict: "a dict",
        Bag: "a set",
    }
    return names.get(type(value), "a value of another type")


def _pieces(value: Any, width: int) -> Iterator[str | float]:
    """Lazily, so that showing a huge or deep value costs no more than a short one."""
    if isinstance(value, (list, tuple, dict, Bag)):
        brackets = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        yield brackets[0]
        for index, item in enumerate(value.items if isinstance(value, Bag) else value):
            if index:
                yield ", "
            yield from _pieces(item, width)
            if isinstance(value, dict):
                yield ": "
                yield from _pieces(value[item], width)
        yield brackets[1]
    elif isinstance(value, Array):
        yield "np.array("
        yield from _pieces(value.items, width)
        yield ")"
    elif isinstance(value, Opaque):
        yield f"<{value.type_name}>"
    elif isinstance(value, Function):
        yield value.source
    elif isinstance(value, Rng):
        yield "rng"
    elif isinstance(value, int) and value.bit_length() > _LONGEST_INT_BITS:
        yield f"<an integer of about {int(value.bit_length() * 0.30103):,} digits>"
    elif isinstance(value, (str, bytes)):
        yield repr(value[: width + 1])
    else:
        yield value if isinstance(value, float) else repr(value)
