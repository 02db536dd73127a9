"""Filling in Canvas's gradebook and Moodle's worksheet."""

import pytest

from autograder.classroom.gradebook import fill_in, read_gradebook
from autograder.classroom.grades import Grade
from autograder.classroom.people import Student
from autograder.errors import AutograderError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41),Coins (4242),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Öne, Student",1001,00123,s01,A,4.50,{},90.00
"Two, Student",1002,00456,s02,A,,{},
"Three, Student",1003,00789,s03,A,EX,{},
"Four, Student",1004,00012,s04,A,1.00,3.00,20.00
"Five, Student",1005,00034,s05,A,,,
"""
RESAVED = """\
Estudiante;ID;ID de usuario de SIS;ID de inicio de SIS;Sección;Quiz (41);Coins (4242);Nota
Puntos posibles;;;;;5;10;
Öne, Student;1001;123;s01;A;4,5;{};90
Two, Student;1002;456;s02;A;;{};
Three, Student;1003;789;s03;A;EX;{};
Four, Student;1004;12;s04;A;1;3;20
Five, Student;1005;34;s05;A;;;
"""
MOODLE = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 4711,Student One,s01@example.edu,Submitted,{},10.00,Yes,"Monday, 2 March",-,"a\r
b"
Participant 4712,Student One,s02@example.edu,Submitted,{},10.00,Yes,-,-,
"""
GERMAN = """\
ID;Vollständiger Name;Matrikelnummer;E-Mail-Adresse;Status;Bewertung;Bestwertung;\
Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in4711;Student One;123;s01@example.edu;Abgegeben;{};10,00;Ja;-;-
Teilnehmer/in4712;Student One;456;s02@example.edu;Abgegeben;{};10,00;Ja;-;-
"""
BLIND = """\
Identifiant,Statut,Note,Note maximale,La note peut être modifiée,Dernière modification (note)
Participant 4711,Remis,{},"10,00",Oui,-
Participant 4712,Remis,{},"10,00",Oui,-
"""


def grade(student, score, status="graded"):
    return Grade(student, status, score, 10, {})


def as_saved(text, encoding):
    return text.replace("\r\n", "\n").replace("\n", "\r\n").encode(encoding)


@pytest.fixture
def filled(tmp_path):
    def fill(content, grades, *, column=None, scale=None, titles=("Coins",)):
        path = tmp_path / "book.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        book = read_gradebook(path, titles=titles, max_score=10, column=column, scale=scale)
        data, notices = fill_in(book, grades)
        return data, {notice.text.split(",")[0]: notice.items for notice in notices}

    return fill


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize(("sheet", "score"), [(CANVAS, "7.5"), (RESAVED, "7,5")])
def test_canvas_keeps_every_other_cell(filled, sheet, score, encoding):
    grades = [
        grade(Student("a", platform="canvas", number="1001"), 7.5),
        grade(Student("b", id="00456"), 0.0, "missing"),
        grade(Student("s03"), None, "excused"),
        grade(Student("s04"), None, "grader_error"),
        grade(Student("visitor"), 10.0),
    ]
    data, notices = filled(as_saved(sheet.format("", "", ""), encoding), grades)
    assert data == as_saved(sheet.format(score, "0", "EX"), encoding)
    assert notices == {
        "Graded": ("visitor",),
        "In the gradebook": ("fivestudent_1005 (Five, Student)",),
        "Gradebook cell left as it was": ("s04: grader_error",),
    }


def test_a_replaced_grade_is_reported_and_an_excusal_stays(filled):
    grades = [grade(Student("s01"), 9.0), grade(Student("s02"), 0.0), grade(Student("s04"), 3.0)]
    data, notices = filled(CANVAS.format("8.00", "EX", ""), grades)
    assert data == as_saved(CANVAS.format("9", "EX", "").replace(",3.00,", ",3,"), "utf-8")
    assert notices["The upload replaces a grade that is in the gradebook"] == ("s01: 8.00 to 9",)


@pytest.mark.parametrize(
    ("sheet", "name", "score"),
    [
        (MOODLE, "Student One", "7.5"),
        (GERMAN, "Student One", "7,5"),
        (BLIND, "Participant", '"7,5"'),
    ],
)
@pytest.mark.parametrize("before", ["", "10"])
def test_moodle_in_any_language(filled, sheet, name, score, before):
    grades = [
        grade(Student(f"{name}_{number}", name, platform="moodle", number=number), points)
        for number, points in [("4712", 0.0), ("4711", 7.5)]
    ]
    data, _ = filled(as_saved(sheet.format(before, before), "utf-8-sig"), grades)
    assert data == as_saved(sheet.format(score, "0"), "utf-8-sig")


@pytest.mark.parametrize(
    "student",
    [
        Student("Team A_4711", "Team A", platform="moodle", number="4711"),
        Student("Student One_9000", "Student One", platform="moodle", number="9000"),
        Student("Student One"),
    ],
)
def test_a_group_id_another_assignments_id_or_a_shared_name_matches_nobody(filled, student):
    data, notices = filled(MOODLE.format("", ""), [grade(student, 10.0)])
    assert data == as_saved(MOODLE.format("", ""), "utf-8")
    assert notices["Graded"] == (student.key,)


def test_the_canvas_column_is_never_guessed(filled):
    sheet = CANVAS.format("", "", "")
    for column in (None, "Coin"):
        with pytest.raises(AutograderError, match=r"--column.*'Quiz \(41\)', 'Coins \(4242\)'"):
            filled(sheet, [], titles=["HW 1"], column=column)
    for column in ("4242", "coins", "Coins (4242)"):
        data, _ = filled(sheet, [grade(Student("s01"), 1.0)], titles=["HW 1"], column=column)
        assert data == as_saved(CANVAS.format("1", "", ""), "utf-8")


def test_another_maximum_needs_a_decision(filled):
    sheet, grades = MOODLE.replace("10.00", "100.00"), [grade(Student("s01"), 7.5)]
    with pytest.raises(AutograderError, match="out of 100, but the assignment is out of 10"):
        filled(sheet.format("", ""), grades)
    for scale, cell in [("keep", "7.5"), ("rescale", "75")]:
        data, _ = filled(sheet.format("", ""), grades, scale=scale)
        assert data == as_saved(sheet.format(cell, ""), "utf-8")


def test_another_sheet_is_refused(filled):
    with pytest.raises(AutograderError, match=r"a Canvas gradebook .* or a Moodle worksheet"):
        filled("name,score\nStudent 01,3\n", [])
