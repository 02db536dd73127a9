"""Logical lines of source that need not be valid Python.

`tokenize` stops at the first fault. This scanner carries on past unclosed brackets and quotes,
and knows IPython's `%` and `!` lines.
"""

import re
from bisect import bisect_left
from typing import NamedTuple


class Line(NamedTuple):
    """One logical line, as a slice of the physical ones."""

    start: int
    stop: int
    ending: str  # its last character outside comments


_TOKEN = re.compile(
    r"""
      (?P<triple> "{3} | '{3} )
    | (?P<comment> \# [^\n]* )
    | (?P<open> [(\[{] )
    | (?P<close> [)\]}] )
    | (?P<joint> \\\n )
    | (?P<newline> \n )
    | " (?: [^"\\\n]+ | \\. )* "?
    | ' (?: [^'\\\n]+ | \\. )* '?
    | [^"'\#()\[\]{}\\\n]+
    | \\
    """,
    re.VERBOSE | re.DOTALL,
)
_STRING_END = {quotes: re.compile(rf"\\.|({quotes})", re.DOTALL) for quotes in ('"""', "'''")}
_IPYTHON_LINE = re.compile(r"[ \t]*(?:\w[\w., ]*= *)?[!%](?:\\\n|[^\n])*")
_NEVER_CONTINUES = re.compile(r"(?:async +def|def|class|import) +\w|from +[\w.]+ +import\b")
_STARTS_STATEMENT = re.compile(rf"^(?:{_NEVER_CONTINUES.pattern}|@\w|\w+ *=(?!=))", re.MULTILINE)
_MIGHT_START_STATEMENT = re.compile(r"[^\W\d]|@\w")
_BEFORE_OPENING_QUOTES = re.compile(
    r"(?:(?:\)|->.*|class .*):[ \t]*(?:#.*)?\n\s*[ \t]|[=(] *|return +)[rRfFbB]{0,2}\Z"
)
_AFTER_OPENING_QUOTES = re.compile(r" *(?!(?:if|else|for|in|is|not|and|or)\b)[\w\\]")


def logical_lines(source: str) -> list[Line]:
    """The lines that hold code, in order. Newlines in `source` must be `\\n`."""
    source += "\n"
    starts: set[int] = set()
    endings: dict[int, str] = {}  # by physical line
    brackets: list[list[tuple[int, int]]] = []  # the (row, position) of lines directly in each
    quotes = {kind: [each.start() for each in re.finditer(kind, source)] for kind in _STRING_END}
    row = position = 0
    at_line_start, joined = True, False

    def abandon_brackets() -> None:
        # They never close, so what seemed to be in them is code from the first likely statement.
        resumed = False
        for inner_row, inner_position in (line for lines in brackets for line in lines):
            resumed = resumed or bool(
                _MIGHT_START_STATEMENT.match(source, inner_position)
                and endings.get(inner_row) != ","
            )
            if resumed:
                starts.add(inner_row)
        brackets.clear()

    while position < len(source):
        token = None
        if at_line_start:
            if _NEVER_CONTINUES.match(source, position) and (brackets or not joined):
                abandon_brackets()
                starts.add(row)
            elif brackets and not joined:
                brackets[-1].append((row, position))
            elif not joined:
                starts.add(row)
                token = _IPYTHON_LINE.match(source, position)
        token = token or _TOKEN.match(source, position)
        assert token is not None
        kind, end = token.lastgroup, token.end()
        at_line_start, joined = kind in ("newline", "joint"), kind == "joint"
        if kind == "triple":
            end = _string_end(source, position, quotes[token.group()])
        elif kind == "open":
            brackets.append([])
        elif kind == "close" and brackets:
            brackets.pop()
        text = source[position:end]
        if kind != "comment" and (code := text.rstrip(" \t\f\n")):
            endings[row] = endings[row + code.count("\n")] = code[-1]
        row += text.count("\n")
        position = end
    abandon_brackets()

    lines: list[Line] = []
    for start, stop in zip(ordered := sorted(starts), [*ordered[1:], row]):
        if rows := [each for each in range(start, stop) if each in endings]:
            lines.append(Line(rows[0], rows[-1] + 1, endings[rows[-1]]))
    return lines


def _string_end(source: str, opening: int, quotes: list[int]) -> int:
    """Where the triple-quoted string ends or, if it was left open, where code starts again."""
    marks = _STRING_END[source[opening : opening + 3]].finditer(source, opening + 3)
    closing = next((mark.start() for mark in marks if mark.group(1)), None)
    if closing is not None and not _opens_another(source, opening, closing, quotes):
        return closing + 3
    limit = len(source) if closing is None else closing
    resumed = _STARTS_STATEMENT.search(source, opening, limit)
    return resumed.start() - 1 if resumed else limit


def _opens_another(source: str, opening: int, closing: int, quotes: list[int]) -> bool:
    """Whether the quotes that Python would take for the string's end begin the next string.

    One unclosed docstring turns the rest of a file inside out. Any one sign of that also occurs
    in sound code, so two are needed.
    """
    if source.find("\n", opening, closing) < 0:
        return False
    unpaired = (len(quotes) - bisect_left(quotes, closing + 3)) % 2 == 1
    before_opening = source[source.rfind("\n", 0, opening) + 1 : opening]
    placed_to_open = bool(
        _BEFORE_OPENING_QUOTES.search(source, max(opening, closing - 200), closing)
    ) or (before_opening.isspace() and source[closing - 1] == "\n")
    followed_by_text = bool(_AFTER_OPENING_QUOTES.match(source, closing + 3))
    return unpaired + placed_to_open + followed_by_text >= 2
