import shutil

from tests.homework import DOUBLE, FULL, MEAN, STUB, YAML, grade_source, make_course, mean_that
from tests.support import autograder, graded, scores, write_tree


def test_an_empty_upload_lists_every_exercise(homework, tmp_path):
    (tmp_path / "empty").mkdir()
    assert scores(graded(homework, tmp_path / "empty", tmp_path)) == {"mean": 0, "double": 0}


def test_a_stub_earns_nothing(homework, tmp_path):
    assert grade_source(homework, STUB, tmp_path)[0] == {"mean": 0, "double": 0}


def test_points_are_split_among_the_checks(homework, tmp_path):
    source = mean_that("return 0 if values == [5, 6] else sum(values) / len(values)")
    assert grade_source(homework, source, tmp_path)[0] == {"mean": 3, "double": 6}


def test_an_exception_shows_the_students_own_lines_and_prints(homework, tmp_path):
    source = mean_that("import statistics\nprint('got', values)\nreturn statistics.mean([])")
    printed = grade_source(homework, source, tmp_path)[1]["printed"]
    assert "work.py, line 4: return statistics.mean([])\n    StatisticsError" in printed
    assert "got [1, 2, 6]" in printed
    assert "statistics.py" not in printed


def test_an_edit_to_the_reference_is_never_graded_from_the_cache(tmp_path):
    course = make_course(tmp_path)
    assert grade_source(course, MEAN + DOUBLE, tmp_path)[0] == FULL
    make_course(tmp_path, solution=MEAN + DOUBLE.replace("2 * n", "2 + n"))
    assert grade_source(course, MEAN + DOUBLE, tmp_path)[0] == {"mean": 4, "double": 0}


def test_arrays_functions_keywords_and_permitted_changes(tmp_path):
    yaml = """\
    title: T
    submission: work.py
    exercises:
      apply:
        points: 1
        arrays: [xs]
        may_change: [xs]
        examples:
          - args: [!function "lambda x: np.sqrt(x)", [4.0, 9.0]]
            kwargs: {scale: 2}
            expect: [4, 6]
    """
    solution = "def apply(f, xs, *, scale=1):\n    xs[:] = scale * f(xs)\n    return xs.tolist()\n"
    course = make_course(tmp_path, yaml, solution, None)
    assert grade_source(course, solution.replace("xs", "renamed"), tmp_path)[0] == {"apply": 1}


def test_check_works_without_the_reference(tmp_path):
    course = make_course(tmp_path, YAML)
    shutil.rmtree(tmp_path / "reference")
    assert autograder("check", course).returncode == 1
    write_tree(course, {"work.py": MEAN + DOUBLE})
    assert autograder("check", course).returncode == 0
    run = autograder("grade", course, course)
    assert run.returncode == 2
    assert "--reference" in run.stderr


def test_a_wrong_call_has_status_2(homework, tmp_path):
    for arguments in ([], ["grade", homework, tmp_path / "absent"], ["grade", tmp_path, tmp_path]):
        run = autograder(*arguments)
        assert run.returncode == 2
        assert "Traceback" not in run.stderr
