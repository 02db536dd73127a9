import os
import subprocess
import sys
import zipfile
from importlib.util import decode_source

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.errors import UploadError
from autograder.submission.archives import add_members, split_name
from autograder.submission.intake import EmptyUpload, read_listing, read_upload
from autograder.submission.listing import Listing
from autograder.submission.sources import read_script
from tests.submission.uploads import (
    DOUBLE,
    RENAMED,
    SQUARE,
    STUB,
    USES_HELPER,
    WORK,
    WRONG,
    notebook,
    upload_folder,
    zipped,
)
from tests.support import ROOT

ONE_FILE = {
    "wanted": ["work.py"],
    "stubs": {"work.py": STUB.encode()},
    "names": {"work.py": ["double", "square"]},
}
TWO_FILES = {
    "wanted": ["a.py", "b.py"],
    "stubs": {},
    "names": {"a.py": ["double"], "b.py": ["square"]},
}
MEGABYTE = 1 << 20
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    def read(files, assignment=ONE_FILE):
        if request.param == "zip":
            return read_upload(
                upload_folder(tmp_path, {"u.zip": zipped(files)}) / "u.zip", **assignment
            )
        return read_upload(upload_folder(tmp_path, files), **assignment)

    return read


def test_a_clean_upload_has_no_notes(tmp_path):
    upload_folder(tmp_path, {"work.py": WORK, "__pycache__/work.pyc": ""})
    for path in (tmp_path, tmp_path / "work.py"):
        upload = read_upload(path, **ONE_FILE)
        assert (upload.files, upload.notes) == ({"work.py": WORK.encode()}, ())


@pytest.mark.parametrize("name", RENAMED)
def test_a_renamed_copy_is_taken_with_a_note(read, name):
    upload = read({name: WORK, "work.py": STUB})
    assert upload.files == {"work.py": WORK.encode()}
    assert upload.notes[0].endswith(f"{name} as work.py.")
    assert "untouched" in upload.notes[1]


def test_a_stub_is_graded_as_it_is_whatever_lies_beside_it(read):
    others = {
        "plot.py": "import work\ndouble = work.double",
        "work.txt": "notes",
        "work_test.py": "assert True",
        "README.md": WORK,
    }
    assert read({"work.py": STUB, **others}).files["work.py"] == STUB.encode()


def test_companions_are_relative_to_the_main_file(read):
    files = {"hw/work.py": WORK, "hw/d/é.csv": b"\xff", "hw/_selfcheck/a.py": "", "outside.txt": ""}
    assert read(files).files == {"work.py": WORK.encode(), "d/é.csv": b"\xff"}


def test_a_zip_of_data_stays_a_zip(read):
    data = zipped({"table.csv": "1"})
    assert read({"work.py": WORK, "d.zip": data}).files == {"work.py": WORK.encode(), "d.zip": data}


def test_renamed_data_gets_the_name_that_the_code_opens(read):
    upload = read({"work.py": "open('a.csv')", "a-1.csv": "1", "b-1.csv": "2"})
    assert (upload.files["a.csv"], "b.csv" in upload.files) == (b"1", False)


@pytest.mark.parametrize(
    "files",
    [
        {"work (1).py": WORK, "work (2).py": WRONG},
        {"work.py": WORK, "old/work.py": WRONG},
        {"work-1.py": WORK, "final.py": WRONG},
        {"work-1.py": WORK, "work.ipynb": notebook(WRONG)},
        {"a.py": DOUBLE, "b.py": SQUARE},
    ],
)
def test_several_candidates_are_named_and_none_is_chosen(read, files):
    with pytest.raises(UploadError, match=r"Several .* named work\.py") as caught:
        read(files)
    assert all(name in str(caught.value) for name in files)


@pytest.mark.parametrize(
    "files",
    [
        {"work.py": USES_HELPER, "helpers-1.py": "TWO = 2", "helpers-2.py": "TWO = 3"},
        {
            "a/work.py": USES_HELPER,
            "a/helpers.py": "TWO = 2",
            "b/work.py": USES_HELPER,
            "b/helpers.py": "TWO = 3",
        },
    ],
)
def test_nor_is_one_of_several_helpers_chosen(read, files):
    with pytest.raises(UploadError, match="Several"):
        read(files)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            {"essay.pdf": "%PDF", "other.py": "x = 1"},
            r"Found: .*essay\.pdf, .*other\.py.* work\.py",
        ),
        ({"hw.rar": "Rar!"}, "only archives that can be opened are zips"),
        ({"work.py": "{\\rtf1 def"}, "rich text"),
        ({"work.py": zipped({"a": ""})}, "Word document"),
        ({"work.py": STUB, "work.ipynb": notebook(WORK)[:-40]}, "damaged notebook"),
        ({"hw.zip": zipped({"work.py": WORK})[:-30]}, r"hw\.zip cannot be opened: it is damaged"),
        ({"hw.zip": zipped({"work.py": WORK}, zipfile.ZIP_BZIP2)}, "Deflate"),
        ({"work.py": "#" * (2 * MEGABYTE + 1)}, "more than 2 MB of code"),
        ({"work.py": WORK, "big.py": "#" * (2 * MEGABYTE + 1)}, "more than 2 MB of code"),
        ({"work.py": WORK, **{f"{n}.txt": "" for n in range(2001)}}, "more than 2000 files"),
        ({"a/" * 21 + "work.py": WORK}, "nested more than 20 deep"),
    ],
)
def test_refusals_name_the_cause(read, files, message):
    with pytest.raises(UploadError, match=message) as caught:
        read(files)
    assert not isinstance(caught.value, EmptyUpload)


def test_an_empty_upload(read):
    with pytest.raises(EmptyUpload, match=r"Send work\.py"):
        read({})


def test_debris_does_not_count_against_limits(read):
    environment = {f"env/lib/{n}.py": "" for n in range(2001)}
    upload = read({"work.py": WORK, "env/pyvenv.cfg": "", **environment})
    assert list(upload.files) == ["work.py"]
    assert upload.notes[-1].endswith("env.")


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    upload_folder(tmp_path, {"work.py": WORK, "video.mp4": ""})
    os.truncate(tmp_path / "video.mp4", 65 * MEGABYTE)
    with pytest.raises(UploadError, match=r"video\.mp4.* 64 MB"):
        read_upload(tmp_path, **ONE_FILE)


def read_zip(tmp_path, data):
    return read_upload(upload_folder(tmp_path, {"u.zip": bytes(data)}), **ONE_FILE)


def patched(data, offset, value):
    """The zip with bytes changed in the index's record of its first member."""
    start = data.index(b"PK\1\2") + offset
    return data[:start] + value + data[start + len(value) :]


@pytest.mark.parametrize(
    ("offset", "value", "message"),
    [
        (8, b"\1", "needs a password"),
        (16, b"\0\0\0\0", "damaged"),
        (24, (1 << 31).to_bytes(4, "little"), "64 MB"),
        (24, (10).to_bytes(4, "little"), "damaged"),  # it expands to more than it says
    ],
)
def test_zips_that_cannot_be_read(tmp_path, offset, value, message):
    with pytest.raises(UploadError, match=message):
        read_zip(tmp_path, patched(zipped({"work.py": WORK}), offset, value))


def test_damage_anywhere_in_a_zip_gives_the_work_or_a_refusal(tmp_path):
    sound = zipped({"work.py": WORK})
    for place in range(len(sound)):
        try:
            upload = read_zip(tmp_path, sound[:place] + b"\xff" + sound[place + 1 :])
        except UploadError:
            continue
        assert upload.files == {"work.py": WORK.encode()}


def test_zips_nest_four_deep(tmp_path):
    data = zipped({"work.py": WORK})
    for _ in range(3):
        data = zipped({"inner.zip": data})
    assert list(read_zip(tmp_path, data).files) == ["work.py"]
    with pytest.raises(UploadError, match="zips are nested more than 4 deep"):
        read_zip(tmp_path, zipped({"inner.zip": data}))


def test_a_huge_index_is_refused_unread(tmp_path):
    size = 17 * MEGABYTE
    end = b"PK\5\6" + bytes(8) + size.to_bytes(4, "little") + bytes(6)
    with pytest.raises(UploadError, match="list of names is over 16 MB"):
        read_zip(tmp_path, bytes(size) + end)


def test_odd_names_in_a_zip_reach_nowhere(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    odd = ["../up.py", "a/../../up.py", "..\\b.py", "n" * 300, link, "a", "a/b", "work.py/c"]
    upload = read_zip(tmp_path, zipped({"work.py": WORK, "/top": "", **dict.fromkeys(odd, "x")}))
    assert sorted(upload.files) == ["a", "top", "work.py"]
    assert sum(note.startswith("Left out") for note in upload.notes) == 5


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_one_name_twice_in_a_zip_is_two_candidates(tmp_path):
    with pytest.raises(UploadError, match="Several"):
        read_zip(tmp_path, zipped({"work.py": WORK, zipfile.ZipInfo("work.py"): WRONG}))


@posix_only
def test_links_and_fifos_are_never_opened(tmp_path):
    outside = upload_folder(tmp_path / "outside", {"work.py": WRONG})
    folder = upload_folder(tmp_path / "upload", {"work-1.py": WORK})
    (folder / "work.py").symlink_to(outside / "work.py")
    (folder / "more").symlink_to(outside)
    os.mkfifo(folder / "pipe.py")
    upload = read_upload(folder, **ONE_FILE)
    assert upload.files == {"work.py": WORK.encode()}
    assert sum("link or a special file" in note for note in upload.notes) == 3
    with pytest.raises(UploadError, match="not a file, a folder or a zip"):
        read_upload(folder / "pipe.py", **ONE_FILE)


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are not text")
def test_a_name_that_is_not_utf8_becomes_text(tmp_path):
    upload = read_upload(upload_folder(tmp_path, {"caf\udce9.py": WORK}), **ONE_FILE)
    assert upload.notes == ("Took caf\ufffd.py as work.py.",)


def test_one_absent_file_leaves_the_other(read):
    upload = read({"a.py": WORK}, TWO_FILES)
    assert list(upload.files) == ["a.py"]
    assert upload.notes[-1].startswith("b.py is not in the upload")


def test_one_ambiguous_file_leaves_the_other(read):
    upload = read({"a.py": DOUBLE, "b-1.py": SQUARE, "b-2.py": "square = 1"}, TWO_FILES)
    assert ("a.py" in upload.files, "b.py" in upload.files) == (True, False)
    assert upload.notes[0].startswith("Several different files could be your b.py")


def test_two_files_are_told_apart_by_what_they_define(read):
    upload = read({"x/one.py": SQUARE, "y/two.py": DOUBLE}, TWO_FILES)
    assert upload.files == {"a.py": DOUBLE.encode(), "b.py": SQUARE.encode()}


def test_one_notebook_can_stand_for_two_files(read):
    assert list(read({"a.ipynb": notebook(WORK)}, TWO_FILES).notebooks) == ["a.py", "b.py"]


def test_part_of_an_open_zip(tmp_path):
    upload_folder(tmp_path, {"class.zip": zipped({"01/work.py": WORK, "02/work.py": WRONG})})
    listing = Listing()
    with zipfile.ZipFile(tmp_path / "class.zip") as archive:
        add_members(listing, archive, [(split_name("work.py"), archive.getinfo("01/work.py"))])
    assert read_listing(listing, **ONE_FILE).files == {"work.py": WORK.encode()}


def test_a_coding_line_is_honoured_and_a_stray_byte_is_noted(read):
    upload = read({"work.py": b"# coding: cp1251\nx = '\xe6'", "b.py": b"\n\n# \xe9"})
    assert decode_source(upload.files["work.py"]).endswith("x = '\u0436'")
    assert "first on line 3" in upload.notes[-1]


PARTS = [b"# coding: ", b"rot13", b"utf-16", b"latin-1", b"\xef\xbb\xbf", b"\xff\xfe", b"\n", b"\r"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS) | st.binary(max_size=2), max_size=8).map(b"".join))
def test_python_can_decode_whatever_comes_out(data):
    code = read_script(data, name="work.py").code
    assert decode_source(code).split() == code.decode("utf-8").split()


def test_the_common_case_imports_no_parser_or_zip_reader(tmp_path):
    code = (
        "import sys, autograder.submission.upload; before = set(sys.modules)\n"
        "from autograder.submission.intake import read_upload\n"
        "read_upload(sys.argv[1], wanted=['work.py'], stubs={}, names={})\n"
        "print({'ast', 'json', 'zipfile'} & sys.modules.keys() - before)"
    )
    folder = upload_folder(tmp_path, {"work.py": WORK})
    assert (
        subprocess.check_output([sys.executable, "-c", code, folder], cwd=ROOT).strip() == b"set()"
    )
