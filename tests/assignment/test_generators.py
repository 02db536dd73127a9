import math

import pytest

from autograder.assignment.compiler import compile_key
from autograder.assignment.loader import load_assignment
from autograder.checks.signature import calls_in
from tests.homework import make_course
from tests.support import write_tree

GENERATORS = {
    "integer": "{int: [-5, 1000]}",
    "real": "{float: [-2, 7]}",
    "tiny": "{log_float: [1e-30, 1]}",
    "probs": "{simplex: {length: k, floor: 0.01, zeros: true}}",
    "counts": "{counts: {length: k, total: [0, 100]}}",
    "sequence": "{sequence: {length: [0, 100], categories: k}}",
    "index": "{int: [0, k - 1]}",
    "matrix": "{matrix: {rows: k, columns: [1, 3], of: {int: [0, 9]}}}",
    "tally": "{word_counts: {length: [0, 9], count: [1, 50]}}",
    "weights": "{mapping: {keys: tally, of: {float: [0, 1]}}}",
    "text": "{text: {words: [0, 20]}}",
    "row": "{choice: table}",
    "custom": "{python: one_more}",
}


def generated(folder, seed):
    lines = "".join(f"      {name}: {spec}\n" for name, spec in GENERATORS.items())
    yaml = (
        "title: T\nsubmission: work.py\nexercises:\n  f:\n    points: 1\n    where: integer != 0\n"
        f"    generate:\n      k: {{int: [2, 6]}}\n      table: {{data: rows.csv}}\n{lines}"
    )
    solution = f"def f({', '.join(GENERATORS)}):\n    return integer\n"
    checks = "def one_more(integer):\n    return integer + 1\n"
    course = make_course(folder, yaml, solution, f"seed: {seed}\n", checks=checks)
    write_tree(
        folder, {"reference/work/rows.csv": "id,name\r\n007,a\r\n2,b\r\n".encode("utf-8-sig")}
    )
    hidden = compile_key(load_assignment(course)).exercises[0].hidden
    return [dict(zip(GENERATORS, args)) for check in hidden for args, _ in calls_in(check.batch)]


@pytest.fixture(scope="module", params=["one", "two", "three"])
def cases(request, tmp_path_factory):
    return generated(tmp_path_factory.mktemp("generators"), request.param)


def test_every_value_is_in_its_domain(cases):
    assert len(cases) == 60
    for case in cases:
        k = len(case["probs"])
        assert -5 <= case["integer"] <= 1000 and case["integer"] != 0
        assert -2 <= case["real"] <= 7 and 1e-30 <= case["tiny"] <= 1
        assert 2 <= k <= 6 and len(case["counts"]) == len(case["matrix"]) == k > case["index"]
        assert abs(math.fsum(case["probs"]) - 1) < 1e-14
        assert all(p == 0 or p >= 0.01 for p in case["probs"])
        assert min(case["counts"]) >= 0 and sum(case["counts"]) <= 100
        assert set(case["sequence"]) <= set(range(k)) and len(case["sequence"]) <= 100
        assert case["weights"].keys() == case["tally"].keys()
        assert case["text"].isascii()
        assert case["row"] in ({"id": "007", "name": "a"}, {"id": "2", "name": "b"})
        assert case["custom"] == case["integer"] + 1


def test_the_edges_come_up_with_any_seed(cases):
    edges = {
        "lowest": lambda c: c["integer"] == -5,
        "highest": lambda c: c["integer"] == 1000,
        "zero": lambda c: c["real"] == 0,
        "tiniest": lambda c: c["tiny"] == 1e-30,
        "impossible": lambda c: 0 in c["probs"],
        "certain": lambda c: 1 in c["probs"],
        "equal": lambda c: len(set(c["probs"])) == 1,
        "0 to the 0": lambda c: (0, 0) in zip(c["counts"], c["probs"]),
        "no trials": lambda c: sum(c["counts"]) == 0,
        "most trials": lambda c: sum(c["counts"]) == 100,
        "empty sequence": lambda c: c["sequence"] == [],
        "no words": lambda c: c["tally"] == {},
        "tied words": lambda c: len(set(c["tally"].values())) < len(c["tally"]),
        "digits": lambda c: any(map(str.isdigit, c["text"])),
    }
    assert [name for name, hit in edges.items() if not any(map(hit, cases))] == []


def test_the_seed_alone_decides_the_inputs(tmp_path):
    first = generated(tmp_path / "a", "one")
    assert generated(tmp_path / "b", "one") == first
    assert generated(tmp_path / "c", "two") != first
