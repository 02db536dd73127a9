"""Partial credit for estimates, whose cases each have a tolerance of their own."""

import pytest

from tests.support import graded, scores, write_tree

FILES = {
    "assignments/noise/assignment.yaml": """
        title: Noise
        submission: noise.py
        exercises:
          centre: {points: 2, estimate: truth}
    """,
    "reference/noise/hidden.yaml": """
        exercises:
          centre:
            cases: [{args: [100, 50]}, {args: [1, 0.01]}, {args: [2, 0.01]}]
            groups:
              negative: {cases: [{args: [-1, 0.01]}, {args: [-1.1, 0.01]}]}
    """,
    "reference/noise/noise.py": "def centre(mean, sd, rng): return rng.normal(mean, sd)",
    "reference/noise/checks.py": "def truth(mean, sd): return mean, sd",
}


@pytest.mark.parametrize(("answer", "score"), [("abs(mean)", 1), ("-1.05", 0)])
def test_one_noisy_case_does_not_close_the_credit_nor_a_constant_open_it(tmp_path, answer, score):
    work = {"work/noise.py": f"def centre(mean, sd, rng): return {answer}"}
    write_tree(tmp_path, FILES | work)
    results = graded(tmp_path / "assignments/noise", tmp_path / "work", tmp_path)
    assert scores(results) == {"centre": score}
