"""Rosters and adjustments, and matching them with a download's students."""

import re
from datetime import datetime, timezone

import pytest

from autograder.classroom.adjustments import Adjustment, read_adjustments
from autograder.classroom.feedback import feedback_names
from autograder.classroom.people import Student, match
from autograder.classroom.roster import add_roster, read_roster
from autograder.classroom.tables import as_text
from autograder.classroom.work import ClassList, Part, Work
from autograder.errors import AutograderError
from tests.support import ROOT

CLASS = [
    Student("s01@example.edu", "Student One", "00123", "s01@example.edu"),
    Student("s02@example.edu", "Student Two", "00456", "s02@example.edu"),
    Student("other@example.edu", "Student Two", "00789", "other@example.edu"),
]


@pytest.fixture
def sheet(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(content.encode(encoding))
        return tmp_path / "sheet.csv"

    return write


def canvas(name, number):
    return Student(f"{name}_{number}", name, platform="canvas", number=number)


@pytest.mark.parametrize(
    ("student", "line"),
    [
        (Student("x", email="S02@Example.edu"), 1),
        (Student("x", id="123"), 0),
        (Student("456.0"), 1),
        (Student("s01"), 0),
        (Student("One, Student"), 0),
        (Student("student_one"), 0),
        (canvas("onestudent", "1001"), 0),
        (canvas("twostudent", "789"), 2),
        (Student("Student Two"), None),  # fits two
        (Student("x", "Student One", id="999"), None),  # another person of that name
        (canvas("somebodyelse", "123"), None),  # Canvas's number is not the school's
    ],
)
def test_matching(student, line):
    assert match([student], CLASS).pairs.get(0) == line


def test_two_students_who_fit_one_line_both_stay_unmatched():
    assert match([Student("0123"), Student("123")], CLASS).pairs == {}
    assert match([Student("00123"), Student("123")], CLASS).pairs == {0: 0}


def enrolled(roster, *students):
    works = [Work(each.key, (each,), (Part("", each.key, True),)) for each in students]
    found = add_roster(ClassList("", works, []), read_roster(roster))
    owners = {each.key: (work.name, each.name) for work in found.works for each in work.students}
    return owners, [notice.items for notice in found.notices]


def test_roster_adds_the_absent_and_shares_a_groups_work(sheet):
    roster = sheet(
        "First Name;Last Name;SID;Group;Role\n"
        "Student;01;001;Team A;Student\nStudent;02;002;Team A;Student\n"
        "Student;03;003;Tuesday;Student\nStudent;04;004;Tuesday;Student\n"
        "Student;04;004;Friday;Student\nStaff;01;900;;TA\n"
    )
    assert enrolled(roster, Student("team-a"), Student("3"), Student("visitor")) == (
        {
            "001": ("team-a", "Student 01"),
            "002": ("team-a", "Student 02"),
            "3": ("3", "Student 03"),
            "004": ("", "Student 04"),  # sharing a section shares no work
            "visitor": ("visitor", ""),
        },
        [("visitor",)],
    )


def test_namesakes_on_a_roster_get_a_row_each(sheet):
    owners, _ = enrolled(sheet("name\nStudent 01\nStudent 01\n"), Student("s02"))
    assert list(owners) == ["s02", "Student 01", "Student 01 (2)"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("student,manual_points,extension_days\n00123,-1.5,2\n", "utf-8"),
        ("Student;Manual points;Extension days\r\n123;-1,5;2\r\n;;\r\n", "utf-8-sig"),
        ("Week 3\n\nstudent\tmanual_points\textension_days\nS01@example.edu\t-1.5\t2\n", "utf-16"),
        (
            'sep=,\nstudent,manual_points,extension_days,note,\n"One, Student","-1,5",2,ill,\n',
            "utf-8",
        ),
    ],
)
def test_adjustments_however_they_were_saved(sheet, text, encoding):
    assert read_adjustments(sheet(text, encoding), CLASS) == {
        "s01@example.edu": Adjustment(manual_points=-1.5, extension_days=2)
    }


def test_the_manuals_sheets(sheet):
    manual = (ROOT / "docs/tas.md").read_text(encoding="utf-8")
    roster, adjustments = re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)
    students = [*read_roster(sheet(roster)), Student("s03", "Student 03")]
    assert read_adjustments(sheet(adjustments), students) == {
        "s01@example.edu": Adjustment(override=18, comment="Regraded by hand."),
        "s02@example.edu": Adjustment(manual_points=1.5, extension_days=2),
        "s03": Adjustment(excused=True),
    }


def test_an_override_of_zero_is_an_override(sheet):
    path = sheet("student,override,submitted\ns01,0,2026-03-02 17:57:40 -0800\n")
    moment = datetime(2026, 3, 3, 1, 57, 40, tzinfo=timezone.utc)
    assert read_adjustments(path, CLASS)["s01@example.edu"] == Adjustment(0.0, submitted=moment)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,override\ns01,1\n\nnobody,2\n", "line 4: no student is called 'nobody'"),
        ("student,override\n,2\n", "line 2: no student"),
        ("student,override\nStudent Two,1\n", "line 2: .* could be s02@example.edu or other@"),
        ("student,override\ns01,1\n00123,2\n", "line 3: .* also on line 2"),
        ("student,overide\ns01,1\n", "line 1: unknown column 'overide'"),
        ("student,override,Override\ns01,1,2\n", "line 1: two columns"),
        ("student,override\ns01,nan\n", "line 2: override is 'nan'"),
        ("student,override\ns01,80%\n", "line 2: override is '80%'"),
        ("student,override\ns01,-1\n", "line 2: override is '-1'"),
        ("student,override\ns01,7,5\n", "line 2: more cells than headings"),
        ("student,override,note\ns01,7,5,ill\n", "line 2: more cells than headings"),
        ("student,override,manual_points\ns01,1,1\n", "line 2: give only one"),
        ("student,excused\ns01,maybe\n", "line 2: excused is 'maybe'"),
        ("student,submitted\ns01,2026-03-01 10:00\n", "line 2: .* offset from UTC"),
        ('student,comment\ns01,"open\ns02,shut\n', "line 2: check the quotes"),
        ("s01,1\n", "no line of headings"),
        ("PK\x03\x04", "workbook"),
    ],
)
def test_a_bad_adjustment_names_its_line(sheet, text, message):
    with pytest.raises(AutograderError, match=message):
        read_adjustments(sheet(text), CLASS)


def test_a_roster_that_is_not_utf8_is_refused(sheet):
    with pytest.raises(AutograderError, match="Save it as CSV UTF-8"):
        read_roster(sheet("name\nStudent Ü\n", "cp1252"))


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1", "-1", "@x", " =1")),
        ("a;=1", "a;'=1"),
        ("\r=1", "\\r=1"),
        *((text, text) for text in ("00123", "a-b@example.edu")),
    ],
)
def test_cells_are_never_formulas(cell, written):
    assert as_text(cell) == written


def test_feedback_names_are_safe_and_distinct_on_any_system():
    keys = [
        "s01",
        "Ab",
        "aB",
        "a/b",
        "a_b",
        "../x",
        "NUL",
        "-rf",
        "é",
        "e\u0301",
        "x" * 300,
        "x" * 301,
    ]
    names = feedback_names(keys)
    assert names["s01"] == "s01.txt"
    assert len({name.casefold() for name in names.values()}) == len(keys)
    for name in names.values():
        assert len(name.encode()) < 230
        assert "/" not in name and not name.startswith((".", "-", "NUL"))
