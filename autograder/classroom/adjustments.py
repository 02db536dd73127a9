"""The TA's decisions about single students, kept in a CSV file so that they survive a regrade."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from autograder.classroom.people import Student, find
from autograder.classroom.tables import heading, number, points, read_table
from autograder.classroom.work import read_time

COLUMNS = (
    "student",
    "override",
    "manual_points",
    "extension_days",
    "excused",
    "submitted",
    "comment",
)
_FOR_THE_TA = ("name", "note", "notes")
_YES, _NO = ("yes", "y", "true", "x", "1", "ex"), ("", "no", "n", "false", "0")
_MAX_EXTENSION_DAYS = 3650


class Adjustment(Struct, frozen=True):
    override: float | None = None
    manual_points: float = 0.0
    extension_days: float = 0.0
    excused: bool = False
    submitted: datetime | None = None
    comment: str = ""


def read_adjustments(path: Path, students: Sequence[Student]) -> dict[str, Adjustment]:
    """The adjustments by student key."""
    table = read_table(
        path,
        lambda row, _: "student" in map(heading, row),
        expected=f"student and any of {', '.join(COLUMNS[1:])}",
    )
    allowed = {heading(name) for name in COLUMNS + _FOR_THE_TA}
    body = table.body()
    for at, cell in enumerate(table.header):
        if heading(cell) not in allowed and (cell.strip() or any(table.cell(r, at) for r in body)):
            raise table.error(
                table.top, f"unknown column {cell!r}. Use {', '.join(COLUMNS)}, name or note."
            )

    columns = {name: table.column(heading(name)) for name in COLUMNS}
    look_up = find(students)
    adjustments: dict[str, Adjustment] = {}
    rows: dict[str, int] = {}
    for row in body:
        table.require_width(row)
        cells = {name: table.cell(row, column) for name, column in columns.items()}
        fitting = [students[each].key for each in look_up(cells["student"])]
        if not fitting:
            raise table.error(
                row,
                f"no student is called {cells['student']!r}. Use the `student` column of "
                "grades.csv, an email or an id. Someone who sent nothing needs --roster.",
            )
        if len(fitting) > 1:
            raise table.error(row, f"{cells['student']!r} could be {' or '.join(fitting)}.")
        [key] = fitting
        if key in rows:
            raise table.error(row, f"{key} is also on line {table.lines[rows[key]]}. Use one line.")
        rows[key] = row
        try:
            adjustments[key] = _adjustment(cells)
        except ValueError as error:
            raise table.error(row, str(error)) from None
    return adjustments


def _adjustment(cells: dict[str, str]) -> Adjustment:
    if cells["excused"].casefold() not in _YES + _NO:
        raise ValueError(f"excused is {cells['excused']!r}. Write yes, or leave it empty.")
    submitted = read_time(cells["submitted"])
    if cells["submitted"] and submitted is None:
        raise ValueError(
            f"submitted is {cells['submitted']!r}. Write it with its offset from UTC, "
            "like 2026-03-01 23:59 -08:00."
        )
    adjustment = Adjustment(
        override=_amount(cells, "override", least=0),
        manual_points=_amount(cells, "manual_points") or 0.0,
        extension_days=_amount(cells, "extension_days", least=0, most=_MAX_EXTENSION_DAYS) or 0.0,
        excused=cells["excused"].casefold() in _YES,
        submitted=submitted,
        comment=cells["comment"],
    )
    decisions = [adjustment.excused, adjustment.override is not None, adjustment.manual_points != 0]
    if sum(decisions) > 1:
        raise ValueError("give only one of override, manual_points and excused.")
    return adjustment


def _amount(
    cells: dict[str, str], column: str, *, least: float = -1e6, most: float = 1e6
) -> float | None:
    cell = cells[column]
    if not cell:
        return None
    value = number(cell)
    if value is None or not least <= value <= most:
        bounds = f" from {points(least)} to {points(most)}" if value is not None else ""
        raise ValueError(f"{column} is {cell!r}. Write a number{bounds}, or leave it empty.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", cell):
        raise ValueError(f"{column} is {cell!r}, where the comma could mark thousands or decimals.")
    return value
