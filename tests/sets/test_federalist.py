"""The federalist set: its data, its reference against independent sources, and its grades."""

import json
import math
import runpy
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import pytest
from scipy import special, stats

from tests.support import ROOT, diagnoses, graded, scores, write_tree

ASSIGNMENT = ROOT / "assignments/federalist"
REFERENCE = ROOT / "reference/federalist"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "federalist.py")))

ESSAYS = {e["number"]: e for e in json.loads((ASSIGNMENT / "essays.json").read_bytes())["essays"]}
DISPUTED = [*range(49, 59), 62, 63]
NO_53 = ESSAYS[53]["counts"]


def by(author):
    return [number for number, essay in ESSAYS.items() if essay["author"] == author]


def corpus(numbers):
    total = Counter()
    for number in numbers:
        total.update(ESSAYS[number]["counts"])
    return total


HAMILTON, MADISON = corpus(by("Hamilton")), corpus(by("Madison"))


def models(first, second, size):
    vocabulary = solution.top_words(first + second, size)
    return [solution.word_probabilities(counts, vocabulary, 1) for counts in (first, second)]


def run(script, *args, cwd):
    command = [sys.executable, "-B", script, *args]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def test_the_word_counts_and_their_labels():
    assert list(ESSAYS) == list(range(1, 86))
    assert by("Jay") == [2, 3, 4, 5, 64]
    assert by("Madison") == [10, 14, *range(37, 49)]
    assert (by("joint"), by("disputed"), len(by("Hamilton"))) == ([18, 19, 20], DISPUTED, 51)
    assert (corpus(ESSAYS).total(), len(corpus(ESSAYS))) == (188_148, 8_507)
    assert (HAMILTON.total(), MADISON.total(), sum(NO_53.values())) == (111_316, 38_765, 2_165)
    assert (HAMILTON["upon"], MADISON["upon"]) == (372, 7)


@pytest.mark.parametrize(
    ("first", "second", "size", "words", "known"),
    [
        (HAMILTON, MADISON, 200, 200, [-6261.66717, -6217.00639]),
        (HAMILTON, MADISON, 10_000, 7_828, [-13007.04358, -13094.42259]),
        (corpus([11]), corpus([10]), 10_000, 1_397, [-9659.39316, -9490.41433]),
    ],
)
def test_the_known_scores_of_no_53(first, second, size, words, known):
    fitted = models(first, second, size)
    assert len(fitted[0]) == words
    assert [solution.log_score(NO_53, each) for each in fitted] == pytest.approx(known, abs=1e-5)


@pytest.mark.parametrize(("size", "known"), [(200, 12), (7_828, 2)])
def test_how_many_disputed_essays_go_to_madison(size, known):
    authors = {"Hamilton": HAMILTON, "Madison": MADISON}
    verdicts = [solution.attribute(ESSAYS[n]["counts"], authors, size, 1) for n in DISPUTED]
    assert verdicts.count("Madison") == known


def test_log_odds_agree_with_scipys_multinomial_whose_coefficient_cancels():
    a, b = models(HAMILTON, MADISON, 200)
    counts = [NO_53.get(word, 0) for word in a]
    logs = [stats.multinomial.logpmf(counts, sum(counts), list(each.values())) for each in (a, b)]
    expected = logs[0] - logs[1] + special.logit(0.2)
    assert solution.log_odds(NO_53, a, b, 0.2) == pytest.approx(expected, abs=1e-8)
    assert math.prod(p ** NO_53.get(word, 0) for word, p in a.items()) == 0


@pytest.mark.parametrize("logs", [[-12925, -11581], [-13000.5, -13002], [0, -1]])
def test_the_posterior_agrees_with_scipy(logs):
    found = solution.posterior(dict(zip("HM", logs)), {"M": 0.3, "H": 0.7})
    expected = special.softmax([logs[0] + math.log(0.7), logs[1] + math.log(0.3)])
    assert found == pytest.approx(dict(zip("HM", expected)), rel=1e-10)


def test_small_cases_worked_exactly():
    assert solution.tokenize("It's No_1, x2Y.\n") == ["it", "s", "no", "x", "y"]
    assert solution.word_counts(["to", "be", "to"]) == {"to": 2, "be": 1}
    assert solution.top_words({"to": 2, "be": 2, "or": 3, "not": 1}, 3) == ["or", "be", "to"]
    smoothed = solution.word_probabilities({"by": 2, "navy": 9}, ["by", "upon"], Fraction(1, 2))
    assert smoothed == {"by": Fraction(5, 6), "upon": Fraction(1, 6)}
    assert solution.log_score({"by": 1, "upon": 0}, {"by": 1.0, "upon": 0.0}) == 0
    assert solution.log_score({"by": 1, "upon": 1}, {"by": 1.0, "upon": 0.0}) == -math.inf
    assert solution.chance_of_madison == pytest.approx(special.expit(2))
    assert solution.madison_with_all_words == 2


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert named["top_words"] == "ties_in_dict_order"
    assert named["word_probabilities"] == "total_of_all_words"
    assert named["log_odds"] == "no_prior"
    assert named["posterior"] == "exp_underflows"
    earned = scores(results)
    assert (earned["tokenize"], earned["log_score"], earned["attribute"]) == (2, 3, 0)
    assert 9 < results["score"] < 16


@pytest.fixture
def solved(tmp_path):
    shutil.copytree(ASSIGNMENT, tmp_path, dirs_exist_ok=True)
    shutil.copy(REFERENCE / "federalist.py", tmp_path)
    return tmp_path


def test_the_script_gives_all_twelve_to_madison_and_draws_them(solved):
    rows = [line.split() for line in run("who_wrote_it.py", cwd=solved).stdout.splitlines()[1:-1]]
    assert [(int(row[1]), row[3]) for row in rows] == [(n, "Madison") for n in DISPUTED]
    assert ["No.", "53", "-44.66", "Madison"] in rows
    assert (solved / "log_odds.png").read_bytes().startswith(b"\x89PNG")


def test_the_script_takes_any_three_texts(solved):
    texts = {
        "a.txt": "\ufeffBy, by \u2014 upon upon\r\nupon upon UPON".encode(),
        "b.txt": "by by by by by \u201cwhilst\u201d whilst".encode("cp1252"),
        "note.txt": b"By the navy, by, upon.",
    }
    done = run("who_wrote_it.py", *texts, cwd=write_tree(solved, texts))
    assert done.stdout.splitlines()[1].split() == ["note.txt", f"{math.log(1.5):.2f}", "a.txt"]


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["README.md"], "three text files"),
        (["README.md", "README.md", "federalist.py"], "different files"),
        (["README.md", "federalist.py", "absent.txt"], "absent.txt"),
        (["README.md", "federalist.py", "wide.txt"], "Save it as UTF-8"),
    ],
)
def test_the_script_explains_a_wrong_call(solved, args, reason):
    write_tree(solved, {"wide.txt": "by upon".encode("utf-16")})
    done = run("who_wrote_it.py", *args, cwd=solved)
    assert done.returncode == 2
    assert reason in done.stderr


def test_the_recount_reads_from_salutation_to_signature(tmp_path):
    essay = (
        "FEDERALIST No. {}\r\nTitle\r\nTo the People of the State of New York:\r\nWe, we few\r\n"
    )
    essays = [essay.format(n) + "PUBLIUS\r\n1. A note\r\n" * (n != 37) for n in range(1, 86)]
    write_tree(tmp_path, {"all": "".join(essays).encode(), "cut": "".join(essays[1:]).encode()})

    assert "Nos. 1 to 85" in run(REFERENCE / "recount.py", "cut", "out", cwd=tmp_path).stderr
    assert not (tmp_path / "out").exists()
    run(REFERENCE / "recount.py", "all", "out", cwd=tmp_path)
    counted = json.loads((tmp_path / "out").read_bytes())
    assert counted["essays"] == [e | {"counts": {"few": 1, "we": 2}} for e in ESSAYS.values()]
    assert "Project Gutenberg" in counted["credit"]
