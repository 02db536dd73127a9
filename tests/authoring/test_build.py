import struct
import zipfile

import pytest

from tests.small_set import SOLUTION, built, write_course
from tests.support import ROOT, autograder

CANARIES = [
    b"CANARY",
    b"max(values) - min(values)",
    b"no_division",
    *(form for x in (86421.5, 97531.25) for form in (str(x).encode(), struct.pack(">d", x))),
]


def contents(dist, kind):
    with zipfile.ZipFile(dist / f"averages-{kind}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("course"))


def test_the_zip_has_the_root_scripts_and_only_the_packages_that_grading_needs(dist):
    files = contents(dist, "autograder")
    for script in ("setup.sh", "run_autograder"):
        assert files[script] == (ROOT / script).read_bytes()
    pins = [line.split(b"==") for line in files["requirements.txt"].split()]
    assert [name for name, _version in pins] == [b"msgspec", b"numpy"]


def test_the_handout_holds_nothing_of_the_reference(dist):
    files = contents(dist, "handout")
    assert {name.partition("/")[0] for name in files} == {
        *("README.md", "averages.py", "weights.txt"),
        *("check.py", "conftest.py", "requirements.txt", "_selfcheck"),
    }
    assert not [(name, x) for name, data in files.items() for x in CANARIES if x in data]
    assert not [name for name in files if "/authoring/" in name or "/classroom/" in name]
    # The search would find them: the other zip holds them in these forms.
    grader = b"".join(contents(dist, "autograder").values())
    assert all(x in grader for x in CANARIES if x != b"86421.5")


def test_the_same_sources_give_the_same_bytes_anywhere(dist, tmp_path):
    again = built(tmp_path / "elsewhere")
    for name in ("averages-autograder.zip", "averages-handout.zip"):
        assert (again / name).read_bytes() == (dist / name).read_bytes()


def test_requires_reaches_both_zips(tmp_path):
    course = write_course(tmp_path, "requires: [SciPy, numpy==2.1.3, sympy]\n")
    run = autograder("build", course, "--out", tmp_path)
    assert "worth 10 points" in run.stdout and "`sympy` in `requires` has no exact" in run.stdout
    pins = contents(tmp_path, "autograder")["requirements.txt"].decode().split()
    assert pins[1:] == ["numpy==2.1.3", "scipy==1.15.3", "sympy"]
    assert {b"SciPy", b"sympy"} < set(contents(tmp_path, "handout")["requirements.txt"].split())


def test_a_solved_stub_is_refused(tmp_path):
    course = write_course(tmp_path, more_files={"assignments/averages/averages.py": SOLUTION})
    run = autograder("build", course, "--out", tmp_path / "dist")
    assert run.returncode == 2 and "holds the solution of mean, spread" in run.stderr
    assert not (tmp_path / "dist").exists()


def test_a_stub_that_works_in_other_words_is_refused(tmp_path):
    stub = {"assignments/averages/averages.py": "from statistics import mean\n"}
    run = autograder("build", write_course(tmp_path, more_files=stub), "--out", tmp_path / "dist")
    assert run.returncode == 2 and "the stub earns full marks for mean, so" in run.stderr
    assert not (tmp_path / "dist").exists()


def test_the_answers_are_not_written_where_students_may_look(tmp_path):
    course = write_course(tmp_path)
    run = autograder("build", course, "--out", course / "dist")
    assert run.returncode == 2 and not (course / "dist").exists()


def test_staff_tests_bring_their_packages_and_stay_out_of_the_handout(tmp_path):
    staff_test = """
        import scipy.special
        from gradescope_utils.autograder_utils.decorators import weight
        from averages import mean

        @weight(3)
        def test_CANARY():
            assert mean([2, 4]) == scipy.special.comb(3, 1)
    """
    course = write_course(tmp_path, more_files={"reference/averages/test_more.py": staff_test})
    assert "worth 13 points" in autograder("build", course, "--out", tmp_path).stdout
    pins = contents(tmp_path, "autograder")["requirements.txt"].split()
    assert {b"pytest", b"gradescope-utils", b"scipy"} < {pin.split(b"==")[0] for pin in pins}
    assert not any(b"test_CANARY" in data for data in contents(tmp_path, "handout").values())
