"""Puts an event into words."""

import math

from autograder.checks.sampling.draws import number_text
from autograder.checks.sampling.plan import Form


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
