"""Fill in a Canvas gradebook or a Moodle grading worksheet, changing nothing but the grades."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from autograder.classroom.grades import Grade
from autograder.classroom.people import Student, match, squashed
from autograder.classroom.tables import Table, csv_text, heading, number, points, read_table
from autograder.classroom.work import Notice, listing
from autograder.errors import AutograderError

UPLOADS = {"canvas": "canvas-upload.csv", "moodle": "moodle-upload.csv"}
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)")
_PARTICIPANT = re.compile(r"[^\d,;\t|@]{3,}(\d+)\s*")
_NOT_IN_CANVAS = {"email", "emailaddress", "name", "fullname", "sid", "login", "username", "group"}
_NOT_A_NAME = re.compile(r"\bSIS\b|\bSection\b|\(\d+\)", re.IGNORECASE)
_PLACES = 4


class Gradebook(Struct, frozen=True):
    table: Table
    platform: str
    students: dict[int, Student]  # by row
    column: int
    maximum: float | None
    factor: float  # what scores are multiplied by
    decimal_mark: str


def read_gradebook(
    path: Path, *, titles: Sequence[str], max_score: float, column: str | None, scale: str | None
) -> Gradebook:
    """`titles` are the assignment's names, by which a Canvas column may be found."""
    expected = (
        "a Canvas gradebook (Student, ID, ...) or a Moodle worksheet (Identifier, ...), "
        "with its columns in the order in which it was downloaded"
    )
    table = read_table(path, is_gradebook_header, expected=expected, keep_bytes=True)
    students = listed_students(table)
    if not students:
        raise AutograderError(f"{path} lists no students: expected {expected}.")
    platform = next(iter(students.values())).platform
    if platform == "canvas":
        target = _canvas_column(table, titles, column)
        limits = [table.cell(row, target) for row in table.body() if row < min(students)]
    else:
        target = _moodle_column(table, list(students))
        limits = [table.cell(row, target + 1) for row in students]
    maximum = next((value for value in map(number, limits) if value is not None), None)

    differs = maximum is not None and abs(maximum - max_score) > 0.005
    if maximum is not None and differs and scale is None:
        raise table.error(
            table.top,
            f"{table.header[target]!r} is out of {points(maximum)}, but the assignment is out of "
            f"{points(max_score)}. Add --gradebook-scale keep to write the points as they are, or "
            "--gradebook-scale rescale to write the same share of the gradebook's maximum.",
        )
    factor = 1.0
    if scale == "rescale":
        if not (maximum and max_score):
            raise table.error(table.top, "there is no maximum to rescale to.")
        factor = maximum / max_score
    samples = limits + [table.cell(row, target) for row in students]
    marks = [mark for cell in samples if number(cell) is not None for mark in ",." if mark in cell]
    mark = marks[0] if marks else "," if table.delimiter == ";" else "."
    return Gradebook(table, platform, students, target, maximum, factor, mark)


def fill_in(book: Gradebook, grades: Sequence[Grade]) -> tuple[bytes, list[Notice]]:
    """The sheet to upload, and what the TA should know before doing so."""
    table, listed = book.table, list(book.students.items())
    matching = match([grade.student for grade in grades], [student for _, student in listed])
    rows = [list(row) for row in table.rows]
    left, replaced, too_high = [], [], []
    for position, line in sorted(matching.pairs.items()):
        grade, row = grades[position], listed[line][0]
        if grade.score is not None:
            score = round(grade.score * book.factor, _PLACES)
            cell = points(score).replace(".", book.decimal_mark)
            if book.platform == "moodle" and book.maximum is not None and score > book.maximum:
                too_high.append(grade.student.label)
        elif grade.status == "excused" and book.platform == "canvas":
            cell = "EX"
        else:
            left.append(f"{grade.student.label}: {grade.status}")
            continue
        before = table.cell(row, book.column)
        if before.upper() == "EX" and cell != "EX":
            left.append(f"{grade.student.label}: excused in the gradebook")
            continue
        if before not in ("", "-", cell) and number(before) != number(cell):
            replaced.append(f"{grade.student.label}: {before} to {cell}")
        rows[row] += [""] * (book.column + 1 - len(rows[row]))
        rows[row][book.column] = cell

    paired = set(matching.pairs.values())
    notices = [
        *listing(
            "Graded, but not found in the gradebook",
            [each.student.label for at, each in enumerate(grades) if at not in matching.pairs],
        ),
        *listing(
            "In the gradebook, but with no work found (cell left as it was)",
            [student.label for line, (_, student) in enumerate(listed) if line not in paired],
        ),
        *listing(
            "Matched with the gradebook by name alone",
            [
                f"{grades[at].student.key} = {listed[matching.pairs[at]][1].label}"
                for at in matching.by_name
            ],
        ),
        *listing("Gradebook cell left as it was", left),
        *listing("The upload replaces a grade that is in the gradebook", replaced),
        *listing("Above the maximum, so Moodle will skip them", too_high),
    ]
    # Both platforms want the headings first, and read UTF-8.
    text = csv_text(rows[table.top :], delimiter=table.delimiter)
    encoding = "utf-8-sig" if table.encoding == "utf-8-sig" else "utf-8"
    return text.encode(encoding, "surrogateescape"), notices


def is_gradebook_header(row: list[str], following: list[str]) -> bool:
    return _is_canvas(row) or _is_moodle(row, following)


def listed_students(table: Table) -> dict[int, Student] | None:
    """The students by row, or None if the table comes from neither platform."""
    body = table.body()
    if _is_canvas(table.header):
        return _canvas_students(table)
    if body and _is_moodle(table.header, table.rows[body[0]]):
        return _moodle_students(table)
    return None


def _is_canvas(row: list[str]) -> bool:
    headings = [heading(cell) for cell in row]
    starts = headings[:2] == ["student", "id"] and "section" in headings
    graded = [at for at in range(2, len(row)) if _CANVAS_ASSIGNMENT.fullmatch(row[at].strip())]
    # A TA's own list may have a Section, or a column like "Exam (100)".
    identity = headings[: min(graded, default=None)]
    is_roster = not (_NOT_IN_CANVAS.isdisjoint(identity) or any("sis" in each for each in identity))
    return (starts or bool(graded)) and not is_roster


def _is_moodle(row: list[str], following: list[str]) -> bool:
    """Every heading is translated, so a worksheet is known by its shape."""
    if heading(row[0]) == "identifier" and "grade" in map(heading, row):
        return True
    if not following or not _PARTICIPANT.fullmatch(following[0]):
        return False
    if heading(row[0]) in ("student", "login", "username", "name") or len(row) < 6:
        return False  # a roster
    has_numbers = any(number(cell.strip()) is not None for cell in row)
    return not has_numbers and _maximum_column([following]) is not None


def _canvas_students(table: Table) -> dict[int, Student]:
    id_column = 1 if (found := table.column("id")) is None else found
    names = table.header[:id_column]  # Student, or the last name and the first
    if len(names) not in (1, 2) or any(_NOT_A_NAME.search(cell) for cell in names):
        raise table.error(table.top, "Canvas needs the Student column first, and then ID.")
    sis = [at for at, cell in enumerate(table.header[:6]) if re.search(r"\bSIS\b", cell, re.I)]
    school_id, login = (*sis, None, None)[:2]
    if len(sis) == 1 and "login" in heading(table.header[sis[0]]):
        school_id, login = None, sis[0]
    students = {}
    for row in table.body():
        table.require_width(row)
        name = ", ".join(filter(None, (table.text(row, at) for at in range(id_column))))
        canvas_id, sis_id, user = (table.text(row, at) for at in (id_column, school_id, login))
        # The rows for Points Possible and Manual Posting have no identifier.
        if canvas_id or sis_id or user:
            students[row] = Student(
                key=f"{squashed(name)}_{canvas_id or sis_id or user}",
                name=name,
                id=sis_id,
                login=user,
                platform="canvas",
                number=canvas_id,
            )
    return students


def _canvas_column(table: Table, titles: Sequence[str], wanted: str | None) -> int:
    columns = {
        at: found
        for at, cell in enumerate(table.header)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(cell.strip()))
    }
    if wanted is None and len(columns) == 1:
        return next(iter(columns))
    names = {heading(name) for name in (titles if wanted is None else [wanted])}
    fitting = [
        at
        for at, cell in enumerate(table.header)
        if not names.isdisjoint(
            map(heading, [cell, *(columns[at].groups() if at in columns else ())])
        )
        and (at in columns or at > (table.column("section") or 1))
    ]
    if len(fitting) == 1:
        return fitting[0]
    choices = ", ".join(repr(found[0]) for found in columns.values())
    raise table.error(
        table.top,
        f"name the assignment's column with --column, by title or number. There are: {choices}."
        if columns
        else "there is no assignment's column. Publish the assignment and export the grades again.",
    )


def _moodle_students(table: Table) -> dict[int, Student]:
    group = table.column("group")
    # Under blind marking there is no name, and the status comes second.
    seconds = [cell for row in table.body() if "@" not in (cell := table.cell(row, 1))]
    named = heading(table.header[1]) != "status" and len(set(seconds)) * 2 >= len(table.body())
    students = {}
    for row in table.body():
        table.require_width(row)
        identifier = table.text(row, 0)
        participant = _PARTICIPANT.fullmatch(identifier)
        if not participant:
            raise table.error(row, f"{identifier!r} is not like 'Participant 4711'.")
        emails = [text for at in range(1, 5) if "@" in (text := table.text(row, at))]
        students[row] = Student(
            key=identifier,
            name=table.text(row, 1) if named else "",
            id=table.text(row, table.column("idnumber")),
            email=emails[0] if emails else "",
            platform="moodle",
            number=participant[1],
            group=table.text(row, group),
        )
    return students


def _moodle_column(table: Table, rows: list[int]) -> int:
    grade = table.column("grade")
    if grade is not None and table.column("maximumgrade") == grade + 1:
        if number(table.cell(rows[0], grade + 1)) is None:
            raise table.error(rows[0], "the maximum grade is not a number.")
        return grade
    maximum = _maximum_column([table.rows[row] for row in rows])
    if maximum is None:
        raise table.error(
            table.top,
            "found no grade column with the maximum grade after it. Set the assignment's grade "
            "type to points, and download the worksheet again.",
        )
    return maximum - 1


def _maximum_column(rows: list[list[str]]) -> int | None:
    """The column of one number throughout, between the grades and "Grade can be changed"."""

    def fits(row: list[str], at: int) -> bool:
        grade, maximum, after = (cell.strip() for cell in row[at - 1 : at + 2])
        return (
            (not grade or number(grade) is not None)
            and bool(number(maximum))
            and number(maximum) == number(rows[0][at].strip())
            and bool(after)
            and not re.search(r"[\d@]", after)
        )

    columns = range(3, min(map(len, rows)) - 1)
    return next((at for at in columns if all(fits(row, at) for row in rows)), None)
