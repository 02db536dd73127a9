"""What an unquoted YAML scalar means. YAML 1.1's surprises are errors here, never misreads."""

import re
from typing import Any

_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]*(_[0-9]+)*)")
_DECIMAL = r"(([0-9]+(_[0-9]+)*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?"
_FLOAT = re.compile(rf"[-+]?{_DECIMAL}")
_FRACTION = re.compile(rf"(?P<top>[-+]?{_DECIMAL}) */ *(?P<bottom>{_DECIMAL})")
_NOT_FINITE = re.compile(r"[-+]?\.?(inf|nan)", re.IGNORECASE)
_LEADING_ZERO = re.compile(r"[-+]?0[0-9_]+")
_ARITHMETIC = re.compile(r"(?=.*[0-9])[-+*/^()%:,0-9.eE \u2212]{2,}")
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL", "None")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}


def read_scalar(text: str, *, expression: bool = False) -> Any:
    """Raises ValueError with the fix. With `expression`, other text is passed on as it is."""
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _LEADING_ZERO.fullmatch(text):
        raise ValueError(
            f"`{text}` has a leading zero. Drop it, or quote the text; write 1000 with no comma"
        )
    if _FLOAT.fullmatch(text):
        return float(text)
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    if (fraction := _FRACTION.fullmatch(text)) and float(fraction["bottom"]):
        return float(fraction["top"]) / float(fraction["bottom"])
    if expression:
        return text
    if text.lower() in ("yes", "no", "on", "off"):
        raise ValueError(f'`{text}` is ambiguous. Write true or false, or "{text}" for the word')
    if text.count("(") != text.count(")") or (text[0], text[-1]) == ("(", ")"):
        raise ValueError(f"`{text}`: YAML has no tuples. Write a list, [1, 2], or quote the text")
    if _ARITHMETIC.fullmatch(text) or re.match(r"-?(math|np|numpy)\.|float\(", text):
        raise ValueError(
            f"`{text}` is not a number as YAML reads it. Write it like 0.25, 1/4 or 1e-9, "
            "or quote it if it is text"
        )
    if re.match("[\u2018\u201c].*[\u2019\u201d]$", text):
        raise ValueError(f"`{text}` has curly quotes. Use straight ones")
    return text
