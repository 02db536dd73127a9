"""Samplers and estimates through the real command line."""

import pytest

from tests.support import autograder, diagnoses, graded, scores, write_tree

ASSIGNMENT = """
    title: Chance
    submission: chance.py
    exercises:
      tosses_until_heads:
        points: 1
        sampler: {distribution: {geometric: [p]}, main: {p: 0.3}}
        generate: {p: {float: [0.1, 1]}}
        count: 4
      waiting_times:
        points: 1
        sampler: {distribution: waiting_law, size: size, main: {rate: 2}}
        generate: {rate: {float: [0.5, 5]}, size: {int: [1, 30]}}
        count: 4
      deal_two:
        points: 1
        sampler: {main: {cards: [A, K, Q, J]}, draws: 2000}
        generate: {cards: {words: {length: [2, 5], distinct: true}}}
        count: 4
      sample_means:
        points: 1
        sampler: {size: size, main: {n: 4}, draws: 8000}
        generate: {n: {int: [1, 9]}, size: {int: [1, 30]}}
        count: 4
      chance_of_a_head:
        points: 1
        estimate: head_truth
        generate: {p: {float: [0.1, 0.4]}, trials: {value: 5000}}
        count: 6
"""
REFERENCE = """
    def tosses_until_heads(p, rng):
        return rng.geometric(p)

    def waiting_times(rate, size, rng):
        return rng.exponential(1 / rate, size)

    def deal_two(cards, rng):
        return [cards[index] for index in rng.permutation(len(cards))[:2]]

    def sample_means(n, size, rng):
        return rng.random((size, n)).mean(axis=1)

    def chance_of_a_head(p, trials, rng):
        return (rng.binomial(2, p, trials) > 0).mean()
"""
CHECKS = """
    def waiting_law(rate):
        from scipy import stats
        return stats.expon(scale=1 / rate)

    def head_truth(p, trials):
        truth = 1 - (1 - p) ** 2
        return truth, (truth * (1 - truth) / trials) ** 0.5
"""
MISTAKES = """
    from autograder import mistake

    @mistake("tosses_until_heads", hint="Count the head too.")
    def tails_only(p, rng):
        return rng.geometric(p) - 1

    @mistake("waiting_times", hint="NumPy takes the mean, not the rate.")
    def rate_as_scale(rate, size, rng):
        return rng.exponential(rate, size)

    @mistake("deal_two", hint="A dealt card does not go back.")
    def with_replacement(cards, rng):
        return [cards[index] for index in rng.integers(len(cards), size=2)]
"""
OTHER_ROUTES = """
    import math, random
    import numpy as np

    def tosses_until_heads(p, rng):
        tosses = 1.0
        while rng.random() >= p:
            tosses += 1
        return tosses

    def waiting_times(rate, size, rng):
        return (-math.log(1 - rng.random()) / rate for _ in range(size))

    def deal_two(cards, rng):
        return tuple(random.sample(cards, 2))

    def sample_means(n, size, rng):
        return sum(rng.random(size, dtype=np.float32) for _ in range(n)) / n

    def chance_of_a_head(p, trials, rng):
        return sum(rng.random() < p or rng.random() < p for _ in range(trials)) / trials
"""
NAMED_MISTAKES = """
    import math, random

    def tosses_until_heads(p, rng):
        tails = 0
        while rng.random() >= p:
            tails += 1
        return tails

    def waiting_times(rate, size, rng):
        return [random.expovariate(1 / rate) for _ in range(size)]

    def deal_two(cards, rng):
        return random.choices(cards, k=2)

    def sample_means(n, size, rng):
        return rng.random(size)

    def chance_of_a_head(p, trials, rng):
        return (rng.binomial(2, p, trials) == 1).mean()
"""
SUBTLE_MISTAKES = """
    import numpy as np

    def tosses_until_heads(p, rng):
        return rng.geometric(min(p + 0.02, 1))

    def waiting_times(rate, size, rng):
        return np.random.default_rng(7).exponential(1 / rate, size)

    def deal_two(cards, rng):
        return sorted(cards[index] for index in rng.permutation(len(cards))[:2])

    def sample_means(n, size, rng):
        return rng.random((size, n)).mean(axis=1).round(3)

    def chance_of_a_head(p, trials, rng):
        return (rng.binomial(2, p, 10) > 0).mean()
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    root = write_tree(
        tmp_path_factory.mktemp("course"),
        {
            "assignments/chance/assignment.yaml": ASSIGNMENT,
            "assignments/chance/chance.py": "",
            "reference/chance/chance.py": REFERENCE,
            "reference/chance/hidden.yaml": "seed: fixed for this test",
            "reference/chance/checks.py": CHECKS,
            "reference/chance/mistakes.py": MISTAKES,
        },
    )

    def run(source):
        upload = write_tree(tmp_path_factory.mktemp("upload"), {"chance.py": source})
        return graded(root / "assignments/chance", upload / "chance.py", upload)

    return run


def test_right_work_by_other_routes_earns_full_marks(grade):
    results = grade(OTHER_ROUTES)
    assert list(scores(results).values()) == [1] * 5, results["printed"]
    assert diagnoses(results) == {}


def test_named_mistakes_written_another_way_get_their_hints(grade):
    results = grade(NAMED_MISTAKES)
    assert max(scores(results).values()) < 1, results["printed"]
    assert diagnoses(results) == {
        "tosses_until_heads": "tails_only",
        "waiting_times": "rate_as_scale",
        "deal_two": "with_replacement",
    }


def test_subtle_faults_lose_points_and_get_reasons_but_no_false_hint(grade):
    results = grade(SUBTLE_MISTAKES)
    assert max(scores(results).values()) < 1, results["printed"]
    # Sorted, the last card of the alphabet never comes first.
    assert diagnoses(results) == {"waiting_times": "not_random", "deal_two": "never_drawn"}
    printed = " ".join(results["printed"].split())
    assert "of 40,000 draws; it should be about 30%" in printed
    assert "all 4 calls returned the same result" in printed
    assert "had at most 4 decimal places in 100% of 8,000 draws" in printed


def one_exercise(root, settings, reference):
    yaml = f"title: T\nsubmission: one.py\nexercises: {{draw: {{points: 1, {settings}}}}}"
    files = {"assignments/one/assignment.yaml": yaml, "assignments/one/one.py": ""}
    return write_tree(root, {**files, "reference/one/one.py": reference}) / "assignments/one"


def test_a_reference_whose_draws_depend_on_each_other_is_refused(tmp_path):
    assignment = one_exercise(
        tmp_path,
        "sampler: {size: size, main: {p: 0.5}, draws: 1000}",
        "def draw(p, size, rng): return (rng.random(size) < p).cumsum()",
    )
    run = autograder("grade", assignment, tmp_path / "reference/one/one.py")
    assert run.returncode == 2
    assert "not independent" in run.stderr


def test_a_constant_earns_nothing_from_inputs_with_a_certain_outcome(tmp_path):
    assignment = one_exercise(
        tmp_path,
        "sampler: {distribution: {binomial: [n, p]}, main: {n: 3, p: 0.5}, draws: 1000}, "
        "generate: {n: {value: 0}, p: {float: [0, 1]}}",
        "def draw(n, p, rng): return rng.binomial(n, p)",
    )
    write_tree(tmp_path, {"one.py": "def draw(n, p, rng): return 0"})
    assert scores(graded(assignment, tmp_path / "one.py", tmp_path)) == {"draw": 0}
