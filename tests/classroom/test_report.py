"""report.html in a real browser."""

import pytest

from tests.classroom.browser import CHROMIUM, open_browser
from tests.classroom.course import (
    ODD_MEAN,
    ONE_TOSS,
    RIGHT,
    grade_class,
    overview,
    solution,
    write_course,
)
from tests.support import write_tree

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")

MARKUP = "</script><!--<script><img src=x onerror=document.title=1>"
ODD_NAME = "<img src=x onerror=document.title=1>"


@pytest.fixture(scope="module")
def run(assignment, tmp_path_factory):
    """120 students: 111 right, 4 with a named mistake, 3 and 1 wrong alike, and 1 with no files."""
    folder = tmp_path_factory.mktemp("report")
    codes = [ONE_TOSS] * 4 + [ODD_MEAN, ODD_MEAN, solution(mean="p * 7 + n")] + [RIGHT] * 111
    files = {f"Student {number:03}.py": code for number, code in enumerate(codes, 1)}
    files[f"{ODD_NAME}.py"] = solution(mean=f"print({MARKUP!r}) or n + 11 * p")
    download = write_tree(folder / "class", {**files, "Student 001.py": RIGHT})
    (download / "Stüdent 999").mkdir()
    grade_class(assignment, download, folder / "out")
    write_tree(download, {"Student 001.py": ONE_TOSS})
    grade_class(assignment, download, folder / "out")
    return folder


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_browser(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture
def page(browser, run):
    path = run / "out/report.html"
    browser.open(path)
    yield browser
    assert browser.evaluate("document.title") == "Coins: class report"
    assert browser.seen("Runtime.exceptionThrown", "Log.entryAdded") == []
    fetched = {each["request"]["url"] for each in browser.seen("Network.requestWillBeSent")}
    assert {url for url in fetched if not url.startswith("data:")} == {path.as_uri()}


def listed(page):
    return page.texts("#list td:first-child")


def test_the_overview(page):
    mean = (111 * 10 + 4 * 4 + 4 * 6) / 119
    assert page.texts("#figures b") == ["120", f"{mean:.2f}", "10", "111", "1"]
    assert [text for text in page.texts(".histogram .bar") if text] == ["4", "4", "111"]
    assert page.texts(".rate") == ["mean96%", "variance96%"]
    assert page.texts("#mistakes .group") == ["4single toss in varianceThat is one toss."]
    assert page.texts("#undiagnosed .tag") == ["3", "1"]
    assert page.texts("#changes td") == ["Student 001", "10", "4", "-6", "variance 6 → 0"]
    assert "none" not in page.texts("#confinement")[0]


def test_searching_narrowing_and_sorting(page):
    assert len(listed(page)) == 100
    page.click("#list .more")
    assert len(listed(page)) == 120
    page.type("#search", "student 99")
    assert listed(page) == ["Student 099", "Stüdent 999"]
    page.type("#search", "single toss")
    assert len(listed(page)) == 4
    page.click("#undiagnosed .tag")
    assert listed(page) == ["Student 005", "Student 006", "Student 007"]
    page.click("#filter")
    page.click("#list th:nth-child(3) button")
    assert listed(page)[:2] == ["Stüdent 999", "Student 001"]


def test_code_opens_beside_feedback(page):
    page.call(
        "Emulation.setDeviceMetricsOverride",
        width=1280,
        height=800,
        deviceScaleFactor=1,
        mobile=False,
    )
    page.click("#mistakes .tag")
    page.click("#list td button")
    assert page.texts("#code .listing pre:last-child") == [ONE_TOSS]
    assert "That is one toss." in page.texts("#feedback")[0]
    edge = "document.getElementById('{}').getBoundingClientRect().{}".format
    assert page.evaluate(f"{edge('code', 'right')} <= {edge('feedback', 'left')}")
    page.click("#next")
    assert page.texts("#who") == ["Student 002 graded"]
    page.click("#close")
    assert page.texts("#who") == []


def test_students_markup_stays_text(page):
    page.type("#search", "<img")
    assert listed(page) == [ODD_NAME]
    page.click("#list td button")
    assert MARKUP in page.texts("#code")[0] and "</script>" in page.texts("#feedback")[0]
    assert page.evaluate("document.images.length") == 0


def test_pasting_a_groups_example_makes_it_a_named_mistake(page, run, tmp_path):
    page.click("#undiagnosed summary")
    assignment = write_course(tmp_path)
    with (tmp_path / "reference/coins/mistakes.py").open("a", encoding="utf-8") as mistakes:
        mistakes.write("\n\n" + page.texts("#undiagnosed pre")[0])
    grade_class(assignment, run / "class", tmp_path / "out")
    groups = {
        each["mistake"]: len(each["students"]) for each in overview(tmp_path / "out")["groups"]
    }
    assert groups == {"single_toss": 4, "name_this_mistake": 3, "": 1}


def test_staff_tests_are_labelled_by_their_own_names(browser, tmp_path):
    assignment = write_course(tmp_path)
    tests = """
        from gradescope_utils.autograder_utils.decorators import weight
        from coins import mean

        class TestCoins:
            @weight(1)
            def test_fair(self):
                assert mean(2, 0.5) == 1
    """
    write_tree(tmp_path, {"reference/coins/test_coins.py": tests, "class/s01.py": RIGHT})
    grade_class(assignment, tmp_path / "class", tmp_path / "out")
    browser.open(tmp_path / "out/report.html")
    assert browser.texts(".rate code")[-1] == "test_fair"
    assert browser.texts("#list th")[-1] == "test fair"
