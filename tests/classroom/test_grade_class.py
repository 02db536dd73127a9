"""The whole command, on small classes whose grades follow from the assignment's points."""

import os
import shutil
from pathlib import Path

import pytest

from tests.classroom.course import (
    ODD_MEAN,
    ONE_TOSS,
    RIGHT,
    export_entry,
    grade_class,
    overview,
    read_csv,
    rows,
    scores,
    solution,
    write_course,
    write_zip,
)
from tests.support import autograder, write_tree

LATE = "policies: {late: {percent_per_day: 10, due: 2026-03-01T23:59:00-08:00}}\n"


def test_one_faulty_submission_in_ten_gets_the_same_grades_with_one_worker_and_two(
    assignment, tmp_path
):
    faulty = [
        (ONE_TOSS, ("4", "graded")),
        (ODD_MEAN, ("6", "graded")),
        (solution(mean="1 / 0"), ("6", "graded")),
        (solution(mean="os._exit(3)", top="import os"), ("6", "graded")),
        (solution(variance="sum(1 for _ in range(10**10))"), ("4", "timed_out")),
        (solution(variance="len(bytearray(1 << 30))"), ("4", "graded")),
        (solution(mean="print('\\ud800\\x1b[2J' * 999)"), ("6", "graded")),
        (solution(mean="math.__dict__.clear()", top="import math"), ("6", "graded")),
        (b"%PDF-1.7", ("0", "unreadable")),
        ("", ("0", "graded")),
    ]
    files, expected = {}, {}
    for number in range(100):
        right = f"# {number}\n{RIGHT}", ("10", "graded")
        code, expected[f"{number:03}"] = right if number % 10 else faulty[number // 10]
        files[f"{number:03}/coins.py"] = code
    download = write_tree(tmp_path / "class", files)
    for jobs in (1, 2):
        grade_class(assignment, download, tmp_path / f"{jobs}", jobs=jobs)
        assert scores(tmp_path / f"{jobs}") == expected
    assert (tmp_path / "1/grades.csv").read_bytes() == (tmp_path / "2/grades.csv").read_bytes()
    row = rows(tmp_path / "2")["000"]
    assert (row["max_score"], row["mean"], row["variance"]) == ("10", "4", "0")


def test_a_gradescope_export_with_everything(tmp_path):
    assignment = write_course(tmp_path, policies=LATE)
    people = {n: (f"Student 0{n}", f"'00{n}'", f"s0{n}@example.edu") for n in range(1, 8)}
    late = "2026-03-03 08:00:00.000000000 Z"  # a day and a minute after the due date
    metadata = [
        export_entry(1, people[1], people[2], time=late),
        export_entry(2, people[3], people[4], time=late),
        export_entry(3, people[5], time="2026-03-02 07:59:00.000000000 Z"),
        export_entry(4, people[6], people[7]),
    ]
    files = {f"submission_{n}/coins.py": ONE_TOSS if n == 3 else RIGHT for n in (1, 2, 3, 4)}
    files["submission_metadata.yml"] = "".join(metadata)
    download = write_zip(tmp_path / "a.zip", {f"export/{n}": text for n, text in files.items()})
    book = "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (7)\nPoints Possible,,,,,10\n"
    write_tree(
        tmp_path,
        {
            "book.csv": book + "".join(f'"0{n}, Student",10{n},{n},,A,\n' for n in range(1, 9)),
            "adjust.csv": """\
                student,override,manual_points,extension_days,excused,comment,note
                s02@example.edu,,1.5,,,Good plots.,private remark
                003,,,2,,,
                Student 06,9,,,,,
                7,,,,yes,,
                """,
        },
    )
    out, book = tmp_path / "out", tmp_path / "book.csv"
    sheets = "--roster", book, "--gradebook", book, "--adjustments", tmp_path / "adjust.csv"
    grade_class(assignment, download, out, *sheets)

    expected = ["8", "9.5", "10", "10", "4", "9", "EX", "0"]
    assert [row["HW 1 (7)"] for row in read_csv(out / "canvas-upload.csv")[1:]] == expected
    table = rows(out)
    assert [table[f"s0{n}@example.edu"]["id"] for n in (1, 2)] == ["001", "002"]
    assert table["s01@example.edu"]["late_penalty"] == "2"
    assert scores(out)["s07@example.edu"] == ("", "excused")
    assert scores(out)["08student_108"] == ("0", "missing")

    feedback = {key[:3]: (out / row["feedback"]).read_text("utf-8") for key, row in table.items()}
    assert "2 days late" in feedback["s02"] and "Final score: 9.5 / 10" in feedback["s02"]
    assert "Good plots." in feedback["s02"] and "Good plots." not in feedback["s01"]
    assert "That is one toss." in feedback["s05"]
    assert not any("73119" in text or "private" in text for text in feedback.values())
    assert "73119" in (out / "report.html").read_text("utf-8")

    report = overview(out)
    [export] = report["comparisons"]
    changes = {
        report["grades"][each["student"]]["student"]["id"]: each for each in export["changes"]
    }
    assert sorted(changes) == ["001", "002", "005", "006", "007"]
    assert changes["005"]["where"] == [["variance", 6, 0]]
    assert changes["001"]["where"] == [["late penalty 2", None, None]]

    # An upload with the grades of an earlier run must not lie about.
    run = grade_class(assignment, download, out, "--late", "ignore")
    assert "--adjustments is missing:\n  s02@example.edu" in run.stdout
    assert scores(out)["s01@example.edu"] == ("10", "graded")
    assert not (out / "canvas-upload.csv").exists()
    assert len(list((out / "feedback").iterdir())) == 7


def test_a_late_policy_is_never_dropped_silently(tmp_path):
    assignment = write_course(tmp_path, policies="policies: {late: {percent_per_day: 25}}\n")
    files = {"one_1001_501_coins.py": RIGHT, "two_LATE_1002_502_coins-1.py": RIGHT}
    download, out = write_tree(tmp_path / "class", files), tmp_path / "out"
    assert "--due" in grade_class(assignment, download, out, status=2).stderr
    due = "--due", "2026-03-01 23:59 +01:00"
    assert "--late where-known" in grade_class(assignment, download, out, *due, status=2).stderr
    assert not out.exists()
    write_tree(tmp_path, {"times.csv": "student,submitted\n1002,2026-03-01T23:00:00Z\n"})
    times = "--late", "where-known", "--adjustments", tmp_path / "times.csv"
    grade_class(assignment, download, out, *due, *times)
    assert scores(out) == {"one_1001": ("10", "graded"), "two_1002": ("7.5", "graded")}


def test_a_regrade_reuses_only_what_is_unchanged_and_shows_what_changed(tmp_path):
    assignment = write_course(tmp_path)
    files = {"s01.py": RIGHT, "s02.py": ONE_TOSS, "s03/coins.py": "from mine import *\n"}
    download = write_tree(tmp_path / "class", {**files, "s03/mine.py": RIGHT})
    out = download / "out"
    grade_class(assignment, download, out)
    shutil.copytree(out, tmp_path / "first")

    write_tree(download, {"s03/mine.py": ODD_MEAN})
    with (out / "results.jsonl").open("ab") as journal:
        journal.write(b'{"type":"graded","submission":"s01","dig')
    run = grade_class(assignment, download, out)
    assert "2 reused" in run.stdout and "1 of 3 changed from the last run" in run.stdout
    assert [row["score"] for row in rows(out).values()] == ["10", "4", "6"]
    assert overview(out)["comparisons"][0]["changes"] == [
        {"student": 2, "before": 10, "where": [["mean", 4, 0]]}
    ]

    mistakes = tmp_path / "reference/coins/mistakes.py"
    mistakes.write_text(mistakes.read_text("utf-8").replace('.")', '.", credit=0.5)'), "utf-8")
    run = grade_class(assignment, download, out, "--compare", tmp_path / "first")
    assert "reused" not in run.stdout and "2 of 3 changed" in run.stdout
    assert [row["score"] for row in rows(out).values()] == ["10", "7", "6"]


def test_results_in_the_first_format_still_open(assignment, tmp_path):
    download = write_tree(tmp_path / "class", {"s01.py": RIGHT})
    stored = Path(__file__).with_name("results-format-1.jsonl")
    grade_class(assignment, download, tmp_path / "out", "--compare", stored)
    [comparison] = overview(tmp_path / "out")["comparisons"]
    assert comparison["changes"] == [{"student": 0, "before": 4, "where": [["variance", 0, 6]]}]

    write_tree(tmp_path, {"later/results.jsonl": '{"autograder_class_results":2}\n'})
    assert "later release" in grade_class(assignment, download, tmp_path / "later", status=2).stderr


def test_another_assignments_grades_are_not_replaced(assignment, tmp_path):
    write_tree(tmp_path, {"class/s01.py": RIGHT})
    write_tree(
        tmp_path, {"out/results.jsonl": '{"autograder_class_results":1,"assignment":"dice"}\n'}
    )
    run = grade_class(assignment, tmp_path / "class", tmp_path / "out", status=2)
    assert "holds the grades for dice" in run.stderr


def test_the_tas_files_are_never_lost(assignment, tmp_path):
    download = write_tree(tmp_path / "class", {f"s0{n}.py": RIGHT for n in (1, 2, 3)})
    out = write_tree(tmp_path / "out", {"grades.csv": "mine", "notes.txt": "mine"})
    assert "already holds grades.csv" in grade_class(assignment, download, out, status=2).stderr
    assert (out / "grades.csv").read_text("utf-8") == "mine"
    (out / "grades.csv").unlink()
    grade_class(assignment, download, out)

    edited = ["grades.csv", "feedback/s01.txt", "feedback/s02.txt"]
    for name in edited:
        (out / name).write_bytes(b"mine\n" + (out / name).read_bytes())
    write_tree(out, {"feedback/extra.txt": "mine", "canvas-upload.csv": "mine"})
    write_tree(out, {"feedback/.s01.txt.0123456789ab.tmp": "left by a kill"})
    for name in ("s02.py", "s03.py"):
        (download / name).unlink()
    assert "grades.edited-1.csv" in grade_class(assignment, download, out).stdout
    is_mine = {
        path.relative_to(out).as_posix(): path.read_bytes().startswith(b"mine")
        for path in out.rglob("*.*")
    }
    assert is_mine == {
        **dict.fromkeys(["grades.csv", "report.html", "results.jsonl", "feedback/s01.txt"], False),
        **dict.fromkeys(["grades.edited-1.csv", "notes.txt", "canvas-upload.csv"], True),
        **dict.fromkeys([f"feedback/{n}.txt" for n in ("s01.edited-1", "s02", "extra")], True),
    }


def test_one_bad_entry_of_a_zip_costs_one_student(assignment, tmp_path):
    files = {
        "s01/coins.py": RIGHT,
        "s02/coins.py": RIGHT + "# soon damaged",
        "s03.zip": "not a zip",
        "=HYPERLINK(1)\x1b[2J/notes.txt": "",
        "s01/../../escaped.py": RIGHT,
    }
    download = write_zip(tmp_path / "class.zip", files)
    download.write_bytes(download.read_bytes().replace(b"soon", b"now!"))
    run = grade_class(assignment, download, tmp_path / "deep/out")
    assert scores(tmp_path / "deep/out") == {
        "s01": ("10", "graded"),
        **dict.fromkeys(["s02", "s03", "'=HYPERLINK(1)\\x1b[2J"], ("0", "unreadable")),
    }
    assert "escaped.py" in run.stdout and "\x1b" not in run.stdout
    assert not list(tmp_path.parent.rglob("escaped.py"))


def test_a_moodle_download_in_an_ascii_locale(assignment, tmp_path):
    folders = {"Stüdent 01_4711": RIGHT, "Team A_4711": ONE_TOSS}
    files = {f"class/{name}_assignsubmission_file/coins.py": code for name, code in folders.items()}
    files["sheet.csv"] = """\
        Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)
        Participant 4711,Stüdent 01,Submitted,,,10.00,-
        Participant 4712,Student 02,Submitted,Team A,,10.00,-
        Participant 4713,Student 03,Submitted,Team A,,10.00,-
        """
    sheet, out = write_tree(tmp_path, files) / "sheet.csv", tmp_path / "out"
    run = autograder(
        *("grade-class", assignment, tmp_path / "class", "--out", out),
        *("--roster", sheet, "--gradebook", sheet),
        env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    )
    assert run.returncode == 0, run.stderr
    assert [row["Grade"] for row in read_csv(out / "moodle-upload.csv")] == ["10", "4", "4"]
    assert "Stüdent 01" in (out / rows(out)["Stüdent 01_4711"]["feedback"]).read_text("utf-8")


def test_exercises_hidden_for_good_stay_out_of_feedback(tmp_path):
    assignment = write_course(tmp_path, policies="policies: {visibility: hidden}\n")
    grade_class(assignment, write_tree(tmp_path / "class", {"s01.py": ONE_TOSS}), tmp_path / "out")
    feedback = (tmp_path / "out/feedback/s01.txt").read_text("utf-8")
    assert scores(tmp_path / "out") == {"s01": ("4", "graded")}
    assert "0.75" in feedback  # the public example
    assert "one toss" not in feedback and "4 /" not in feedback


def test_students_can_read_neither_each_other_nor_the_results(assignment, tmp_path):
    download, out = tmp_path / "class", tmp_path / "out"
    peek = "n * p if open({!r}).read() else 0".format
    targets = {"s02.py": download / "s01.py", "s03.py": out / "results.jsonl"}
    write_tree(download, {name: solution(peek(str(path))) for name, path in targets.items()})
    write_tree(download, {"s01.py": RIGHT})
    grade_class(assignment, download, out)
    assert [row["mean"] for row in rows(out).values()] == ["4", "0", "0"]
    assert overview(out)["confinement"]
    assert "unconfined" in grade_class(assignment, download, out, "--unconfined").stdout
    assert [row["mean"] for row in rows(out).values()] == ["4", "4", "4"]
    assert overview(out)["confinement"] == []


@pytest.mark.parametrize(("out", "message"), [("", "download itself"), ("s01/out", "work of s01")])
def test_an_out_folder_that_would_mix_with_work_is_refused(assignment, tmp_path, out, message):
    write_tree(tmp_path, {"s01/coins.py": RIGHT, "s02/coins.py": RIGHT})
    assert message in grade_class(assignment, tmp_path, tmp_path / out, status=2).stderr


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["a_2026_03_01.py", "b_2026_04_01.py"], ["a_2026_03_01", "b_2026_04_01"]),
        (["hw_2026_11_a.py", "hw_2026_11_b.py"], ["hw_2026_11_a", "hw_2026_11_b"]),
        (["a_2026_11_30.py", "b_2026_12_01.py"], ["a_2026", "b_2026"]),
    ],
)
def test_dates_in_file_names_do_not_merge_students(assignment, tmp_path, names, students):
    download = write_tree(tmp_path / "class", dict(zip(names, [RIGHT, ONE_TOSS])))
    grade_class(assignment, download, tmp_path / "out")
    assert scores(tmp_path / "out") == dict(zip(students, [("10", "graded"), ("4", "graded")]))


@pytest.mark.parametrize(
    "header", ["Name,SID,Email,Exam (100)", "Student,ID,Email,Section", "name,id,email,HW (10)"]
)
def test_a_roster_is_not_taken_for_a_canvas_gradebook(assignment, tmp_path, header):
    files = {"class/s01.py": RIGHT, "roster.csv": f"{header}\nOne,007,s01@example.edu,9\n"}
    write_tree(tmp_path, files)
    out = tmp_path / "out"
    grade_class(assignment, tmp_path / "class", out, "--roster", tmp_path / "roster.csv")
    [row] = rows(out).values()
    assert (row["id"], row["email"], row["score"]) == ("007", "s01@example.edu", "10")


def test_an_override_or_excusal_shows_no_late_penalty(tmp_path):
    people = [(f"Student {n}", n, "") for n in "123"]
    files = {
        "class/submission_metadata.yml": export_entry(1, *people, time="2026-03-02 12:00:00 Z"),
        "class/submission_1/coins.py": RIGHT,
        "adjust.csv": "student,override,excused\n1,10,\n2,,yes\n",
    }
    assignment, out = write_course(write_tree(tmp_path, files), policies=LATE), tmp_path / "out"
    grade_class(assignment, tmp_path / "class", out, "--adjustments", tmp_path / "adjust.csv")
    table = rows(out).values()
    assert [row["late_penalty"] for row in table] == ["", "", "1"]
    told = ["day late" in (out / row["feedback"]).read_text("utf-8") for row in table]
    assert told == [False, False, True]


def test_a_version_that_was_not_graded_is_listed(assignment, tmp_path):
    sent = {"s01": (ONE_TOSS, RIGHT), "s02": (RIGHT, ONE_TOSS), "s03": (ONE_TOSS, ONE_TOSS)}
    for student, versions in sent.items():
        write_tree(tmp_path / "class" / student, dict(zip(["coins.py", "coins (1).py"], versions)))
    for _ in ("graded", "reused"):
        run = grade_class(assignment, tmp_path / "class", tmp_path / "out")
        assert "that was not graded:\n  s01: coins (1).py\n\n" in run.stdout


def test_a_folder_with_only_the_zip_in_it_is_pointed_out(assignment, tmp_path):
    (tmp_path / "class").mkdir()
    write_zip(tmp_path / "class/all.zip", {"a_1001_1_coins.py": RIGHT, "b_1002_2_coins.py": RIGHT})
    run = grade_class(assignment, tmp_path / "class", tmp_path / "out")
    assert "all.zip was taken as one student's" in run.stdout


@pytest.mark.parametrize(
    "header", ["Section,SIS Login ID,Student,ID,HW (7)", "Section,ID,Student,SIS Login ID,HW (7)"]
)
def test_a_canvas_gradebook_with_moved_columns_is_refused(assignment, tmp_path, header):
    write_tree(tmp_path, {"class/s01.py": RIGHT, "book.csv": f"{header}\nA,s01,One,1001,\n"})
    book = "--gradebook", tmp_path / "book.csv"
    run = grade_class(assignment, tmp_path / "class", tmp_path / "out", *book, status=2)
    assert "Student column first" in run.stderr


def test_a_top_level_that_runs_out_of_time_shows_in_the_status(tmp_path):
    assignment = write_course(tmp_path, policies="load_seconds: 1\n")
    work = {"s1/coins.py": solution(top="__import__('time').sleep(60)")}
    grade_class(assignment, write_tree(tmp_path / "download", work), tmp_path / "out")
    assert scores(tmp_path / "out") == {"s1": ("10", "timed_out")}
