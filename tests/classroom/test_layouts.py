"""Whose work is whose. Every layout must read the same from a folder and from a zip."""

import io
import zipfile
from datetime import datetime, timezone

import pytest

from autograder.classroom.download import list_work, open_download
from autograder.errors import AutograderError
from tests.classroom.course import class_in, export_entry, write_zip
from tests.support import write_tree


@pytest.fixture(params=["folder", "zip", "zip with a wrapper"])
def download(request, tmp_path):
    def make(files):
        if request.param == "folder":
            return write_tree(tmp_path / "class", files)
        if "wrapper" in request.param:
            files = {f"export/{name}": text for name, text in files.items()}
            files["__MACOSX/export/._x"] = ""
        return write_zip(tmp_path / "class.zip", files)

    return make


def files_by_student(path):
    with open_download(path) as opened:
        return {
            student.key: {
                entry.path: entry.read().decode(errors="replace")
                for entry in list_work(opened, work.parts).entries
                if not entry.path.endswith(".zip")
            }
            for work in class_in(path).works
            for student in work.students
        }


def notices(path):
    return {notice.text: notice.items for notice in class_in(path).notices}


def test_plain_layout_names_students_by_folder_or_stem(download):
    inner = io.BytesIO()
    write_zip(inner, {"coins.py": "z"})
    path = download(
        {
            "007/coins.py": "a",
            "007/data/x.csv": "b",
            "s.two.py": "c",
            "Three.py": "d",
            "three.py.txt": "e",
            "four.zip": inner.getvalue(),
            "five.py": "f",
            "five/coins.py": "g",
            ".DS_Store": "",
            "Thumbs.db": "",
        }
    )
    assert files_by_student(path) == {
        "007": {"coins.py": "a", "data/x.csv": "b"},
        "s.two": {"s.two.py": "c"},
        "Three": {"Three.py": "d"},
        "three": {"three.py.txt": "e"},
        "four": {"four.zip/coins.py": "z"},
        "five": {"five.py": "f", "five/coins.py": "g"},
    }
    assert notices(path) == {"Taken together as one student's upload": ("five + five.py",)}


@pytest.mark.parametrize(
    "files",
    [
        ["coins.py"],
        ["coins.py", "notes.txt"],
        ["hw/coins.py"],
        ["mine.py"],
        ["coins (1).py", "a.md"],
    ],
)
def test_an_only_student_is_not_taken_for_a_wrapper(tmp_path, files):
    write_tree(tmp_path, {f"s01/{name}": "" for name in files})
    assert list(files_by_student(tmp_path)) == ["s01"]


def test_canvas(download):
    path = download(
        {
            "onestudent_1001_55501_coins-1.py": "a",
            "onestudent_1001_55502_2024_data.csv": "b",
            "onestudent_LATE_1002_55503_coins.py": "same name, another person",
            "team_1_1003_55504_coins.py": "older",
            "team_1_1003_55599_coins-2.py": "newer",
            "müllerstudent_1004_text.html": "text",
            "LATE_anon_x7Kp2_55505_coins.py": "anonymous",
            "by email.py": "added by the TA",
        }
    )
    assert files_by_student(path) == {
        "onestudent_1001": {"coins-1.py": "a", "2024_data.csv": "b"},
        "onestudent_1002": {"coins.py": "same name, another person"},
        "team_1_1003": {"coins-2.py": "newer"},
        "müllerstudent_1004": {"text.html": "text"},
        "anon_x7Kp2": {"coins.py": "anonymous"},
        "by email": {"by email.py": "added by the TA"},
    }
    late = {work.name for work in class_in(path).works if work.marked_late}
    assert late == {"onestudent_1002", "anon_x7Kp2"}
    assert set(notices(path).values()) == {("team_1_1003_55504_coins.py",), ("by email",)}


def test_moodle(download):
    path = download(
        {
            "Student 01_4711_assignsubmission_file/coins.py": "a",
            "Student 01_4711_assignsubmission_onlinetext/onlinetext.html": "b",
            "Student 01_4712_assignsubmission_file_/coins.py": "c",
            "Student 03_4713_assignsubmission_file_coins.py": "d",
            "Student 03_4713_assignsubmission_file_my_helpers.py": "e",
        }
    )
    assert files_by_student(path) == {
        "Student 01_4711": {"coins.py": "a", "onlinetext/onlinetext.html": "b"},
        "Student 01_4712": {"coins.py": "c"},
        "Student 03_4713": {"coins.py": "d", "my_helpers.py": "e"},
    }


def test_gradescope(download):
    one, two = ("Student 01", "010", "s01@example.edu"), ("Student 02", "'00123'", "")
    metadata = [
        "---\n",
        export_entry(1, ("Student 01", "010", "S01@example.edu"), time="2026-02-01 00:00:00 Z"),
        export_entry(2, one, two, score=7.5),
        "...\n",
        export_entry(3, ("!binary U3R1ZGVudCDDnA==", "", "")),
        export_entry(4, ("Student Ü", "", "")),
        export_entry(5),
        export_entry(6, ("Student 06", "", "s06@example.edu")),
    ]
    files = {f"submission_{number}/coins.py": str(number) for number in (1, 2, 3, 4, 5, 9)}
    path = download({**files, "submission_metadata.yml": "".join(metadata).encode()})
    assert {key: each.get("coins.py") for key, each in files_by_student(path).items()} == {
        "s01@example.edu": "2",
        "00123": "2",
        "Student Ü": "3",
        "Student Ü (2)": "4",
        "submission_5": "5",
        "s06@example.edu": None,
        "submission_9": "9",
    }
    group = class_in(path).works[0]
    assert [student.id for student in group.students] == ["010", "00123"]
    assert group.submitted == datetime(2026, 3, 1, 12, 0, 0, 143363, timezone.utc)
    assert (group.exported.total, group.exported.exercises) == (7.5, {"mean": 4, "variance": 3.5})
    assert len(notices(path)) == 3


@pytest.mark.parametrize("metadata", ["a: [", "submission_1: 3", "", b"\xff\xfe"])
def test_broken_metadata_is_refused(tmp_path, metadata):
    write_tree(tmp_path, {"submission_metadata.yml": metadata, "submission_1/coins.py": ""})
    with pytest.raises(AutograderError, match=r"submission_metadata\.yml|no submissions"):
        class_in(tmp_path)


def test_the_tas_own_files_are_nobodys_work(tmp_path):
    header = '{"autograder_class_results":1}\n'
    files = ["s01/coins.py", "s02.py", "roster.csv", "runs/new/x"]
    write_tree(tmp_path, {**dict.fromkeys(files, ""), "old run/results.jsonl": header})
    found = class_in(tmp_path, not_work=[tmp_path / "roster.csv", tmp_path / "runs/new"])
    assert [work.name for work in found.works] == ["s01", "s02"]


def test_a_link_is_not_followed(tmp_path):
    write_tree(tmp_path, {"class/s01.py": "mine", "secret/coins.py": "the reference"})
    (tmp_path / "class/s02").symlink_to(tmp_path / "secret")
    assert files_by_student(tmp_path / "class") == {"s01": {"s01.py": "mine"}, "s02": {}}


def test_what_is_no_download_is_refused(tmp_path):
    whole = write_zip(tmp_path / "whole.zip", {"s01.py": "x" * 500}).read_bytes()
    write_tree(tmp_path, {"cut.zip": whole[:300], "one.py": "", "empty/.DS_Store": ""})
    for name, message in [
        ("cut.zip", "download it again"),
        ("one.py", "autograder grade"),
        ("empty", "no submissions"),
        ("absent", "does not exist"),
    ]:
        with pytest.raises(AutograderError, match=message):
            class_in(tmp_path / name)


def test_a_zip_with_too_many_names_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for number in range(280):
            archive.writestr(f"{number}{'x' * 60_000}", "")
    with pytest.raises(AutograderError, match="16 MB, which is the limit"):
        class_in(tmp_path / "class.zip")
