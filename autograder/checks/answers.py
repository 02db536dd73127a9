"""Questions that are answered by a variable: reading the answer, and whether it is right."""

import math
import re
from typing import Any

from msgspec import Struct

from autograder.compare import Comparison, close
from autograder.display import show
from autograder.wire import Bag

Answer = float | list[str]  # a number, or the chosen labels in order


class Question(Struct, frozen=True):
    name: str
    file: str
    ask: str
    points: float
    practice: bool
    choices: dict[str, str]
    several: bool
    answer: Answer | None = None  # None in the public key, unless it is for practice
    comparison: Comparison = Comparison()
    digits: int | None = None
    wrong: list[tuple[Answer, str]] = []
    hint: str = ""
    solution: str = ""


def read_answer(question: Question, value: Any) -> Answer:
    """Raises ValueError with a sentence that says what is wanted, and nothing of what is right."""
    return _read_choices(question, value) if question.choices else _read_number(value)


def _read_number(value: Any) -> float:
    try:
        if type(value) in (int, float) and not math.isnan(value):
            return float(value)
        if type(value) is str:
            top, slash, bottom = value.partition("/")
            return _read_number(float(top) / float(bottom) if slash else float(top))
    except (ValueError, ArithmeticError):
        pass
    raise ValueError(f"The answer should be a number, such as 0.25 or 1/4, not {show(value, 80)}.")


def _read_choices(question: Question, value: Any) -> list[str]:
    labels = {label.casefold(): label for label in question.choices}
    spellings = {text.casefold(): label for label, text in question.choices.items()} | labels
    items = value.items if type(value) is Bag else value if type(value) is list else [value]
    if type(value) is str and value.strip().casefold() not in spellings:
        items = re.findall(r"[^\s,;()]+", value)
        if question.several and len(items) == 1 and all(len(label) == 1 for label in labels):
            items = list(items[0])
    chosen = [spellings.get(_spelling(item)) for item in items]
    if None in chosen or not (question.several or len(chosen) == 1):
        wanted = "a list of any" if question.several else "one"
        options = ", ".join(map(repr, question.choices))
        raise ValueError(f"The answer should be {wanted} of {options}, not {show(value, 80)}.")
    return sorted(set(filter(None, chosen)))


def _spelling(item: Any) -> str:
    return (item if type(item) is str else show(item)).strip().casefold()


def same_answer(question: Question, wanted: Answer, given: Answer) -> bool:
    if isinstance(wanted, list) or isinstance(given, list) or wanted == given:
        return wanted == given
    if question.digits is None or wanted == 0 or math.isinf(wanted):
        return close(wanted, given, question.comparison)
    last_digit = 10.0 ** (math.floor(math.log10(abs(wanted))) + 1 - question.digits)
    rounded_alike = f"{wanted:.{question.digits}g}" == f"{given:.{question.digits}g}"
    return rounded_alike or abs(given - wanted) <= last_digit * (0.5 + 1e-9)
