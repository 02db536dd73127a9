"""Puts numbers and events into words."""

import math

import numpy as np

from autograder.checks.sampling.plan import Form


def entry_name(form: Form, column: int) -> str:
    return "the draw" if form.width is None else f"entry {column} of the draw"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number_text(value: float) -> str:
    """Whole numbers in full, and others to at least five digits and three decimal places."""
    digits = 15 if value % 1 == 0 else max(5, len(f"{abs(value):.0f}") + 3)
    return f"{value + 0.0:.{digits}g}"


def percent(share: float) -> str:
    """Never rounds a share to 0% or 100%, which would read as never or always."""
    if 0.99 < share < 1 - 1e-9:
        return f"{100 - float(f'{100 * (1 - share):.2g}'):.12g}%"
    text = np.format_float_positional(100 * share, 3, fractional=False, trim="-")
    return f"{text}%"


def interval_text(form: Form, low: float, high: float) -> str:
    """Completes "the draw was ..."."""
    if form.labels is not None:
        names = [*map(repr, form.labels), "some other value"]
        names = [name for code, name in enumerate(names) if low <= code <= high]
        if len(names) > 4:
            return f"{', '.join(names[:3])} or one of {len(names) - 3:,} others"
        return " or ".join(names)
    if low == high:
        return number_text(low)
    if low == -math.inf:
        return f"at most {number_text(high)}"
    if high == math.inf:
        return f"at least {number_text(low)}"
    return f"between {number_text(low)} and {number_text(high)}"
