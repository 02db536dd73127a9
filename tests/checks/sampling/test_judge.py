import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.laws import named_law, observed_law
from autograder.checks.sampling.likeness import behaves_like, fingerprint_mistake
from autograder.checks.sampling.planning import plan_sample
from autograder.wire import Bag, Opaque
from tests.checks.sampling.samplers import FAULTS, LAWS, make_plan, run, stratified

MAIN = {"calls": 4, "size": 10_000, "alpha": 2e-7}


@pytest.mark.parametrize("law", LAWS)
def test_a_right_sampler_by_another_route_passes(law):
    rng = np.random.default_rng(1)
    for calls, size in (4, 10_000), (200, 1), (200, 2), (1, 400), (7, 57), (400, None), (1, 1):
        plan = make_plan(law, calls=calls, size=size, alpha=1e-5)
        assert judge_sample(plan, run(LAWS[law][-1], plan, rng)) == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_sampler_fails_for_the_true_reason(fault):
    law, kind, sampler = FAULTS[fault]
    plan = make_plan(law, **MAIN)
    findings = judge_sample(plan, run(sampler, plan, np.random.default_rng(2)))
    assert kind in [finding.kind for finding in findings]


@pytest.mark.parametrize("fault", ["sorted", "dealt from decks of 52", "each row twice"])
def test_state_kept_between_single_draws_is_found(fault):
    law, _, sampler = FAULTS[fault]
    plan = make_plan(law, calls=40_000, size=None, alpha=2e-7)
    assert judge_sample(plan, run(sampler, plan, np.random.default_rng(3)))[-1].kind == "calls"


@pytest.mark.parametrize(("calls", "size"), [(80, 5), (40, 10), (20, 20), (20, 2001)])
def test_quotas_of_two_categories_show_over_many_calls(calls, size):
    plan = make_plan("coin", calls=calls, size=size, alpha=1e-9)
    returned = run(lambda rng, n: stratified(rng, n) < 0.5, plan, np.random.default_rng(3))
    assert [finding.kind for finding in judge_sample(plan, returned)] == ["successive"]


def test_the_independence_tests_keep_to_their_share_of_a_loose_budget():
    rng = np.random.default_rng(4)
    plan = make_plan("normal", calls=10, size=40, alpha=0.9)
    reports = [judge_sample(plan, run(LAWS["normal"][-1], plan, rng)) for _ in range(500)]
    failed = sum(any(each.kind in ("successive", "calls") for each in found) for found in reports)
    assert 0 < failed <= 500 * plan.independence_alpha


def first_message(law, returned, size=None):
    plan = plan_sample(law, calls=len(returned), size=size, alpha=1e-8)
    return judge_sample(plan, returned)[0].message


CATEGORY = named_law("categorical", [[0.5, 0, 0.3, 0.2]])
COUNTS = named_law("multinomial", [3, [0.5, 0.3, 0.2]])
WORDS = named_law("categorical", [{"red": 0.5, "green": 0.5}])


@pytest.mark.parametrize(
    ("law", "returned", "size", "text"),
    [
        (CATEGORY, [0, None], None, "a draw should be one number, but one was None"),
        (CATEGORY, [[0]], None, "but one was a list of 1 item"),
        (CATEGORY, ["0"], None, "but one was the text '0'"),
        (CATEGORY, [math.nan], None, "only finite numbers, but one held nan"),
        (CATEGORY, [10**5000], None, "a number of over 300 digits"),
        (CATEGORY, [0, 4], None, "was 4, but it should always be between 0 and 3"),
        (CATEGORY, [0, 1], None, "was 1, but that has probability 0"),
        (CATEGORY, [0.5], None, "was 0.5, but it should be a whole number"),
        (CATEGORY, [0] * 400, None, "in 100% of 400 draws; it should be about 50% (all 400 calls"),
        (WORDS, [["red", "Red"]], 2, "was the text 'Red', but that has probability 0"),
        (WORDS, ["red"] * 400, None, "the draw was 'red' in 100% of 400 draws"),
        (COUNTS, [[[1, 1]] * 3], 2, "list of 2 draws, but one was a table of 3 rows and 2 columns"),
        (COUNTS, [[1, 1, 1]], 3, "a draw should be a list of 3 numbers, but one was 1"),
        (COUNTS, [[1, 1, 0]], None, "the sum of a draw's entries was 2, but it should always be 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_messages(law, returned, size, text):
    assert text in first_message(law, returned, size)


def test_a_wrong_share_is_told_in_plain_numbers():
    draws = np.random.default_rng(5).permutation([0] * 17_000 + [2] * 10_520 + [3] * 12_480)
    message = "category 3 came up in 31.2% of 40,000 draws; it should be about 20%"
    assert first_message(CATEGORY, draws.tolist()) == message


def test_floats_and_booleans_count_as_integers():
    plan = plan_sample(named_law("binomial", [2, 0.5]), calls=4, size=None, alpha=1e-8)
    assert judge_sample(plan, [2.0, True, False, -0.0]) == []


def test_missing_calls_never_pass():
    plan = plan_sample(CATEGORY, calls=4, size=None, alpha=1e-8)
    assert judge_sample(plan, [])[0].kind == judge_sample(plan, [0])[0].kind == "shape"


NUMBERS = st.integers(-1, 3) | st.floats() | st.sampled_from([10**400, 1e300, -1e300, True])
ODDITIES = st.sampled_from([None, "red", "\ud800", {}, Bag([1]), Opaque("Figure")])
JUNK = st.recursive(NUMBERS | ODDITIES, lambda inner: st.lists(inner, max_size=3), max_leaves=8)
PAIRS = st.lists(NUMBERS, min_size=2, max_size=2)
OBSERVED = observed_law(np.random.default_rng(6).normal(size=(200, 2)).tolist())
PLANS = [
    plan_sample(law, calls=2, size=size, alpha=0.5)
    for law in (CATEGORY, WORDS, OBSERVED, named_law("normal", [0, 1]))
    for size in (None, 2)
]


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(JUNK | PAIRS | st.lists(PAIRS, min_size=2, max_size=2), min_size=2, max_size=2))
def test_any_returns_can_be_judged_and_are_like_themselves(returned):
    for plan in PLANS:
        assert all(len(each.message.encode()) < 400 for each in judge_sample(plan, returned))
        assert behaves_like(fingerprint_mistake(plan, returned), plan, returned)
