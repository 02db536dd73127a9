import numpy as np
import pytest

from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.laws import named_law
from autograder.checks.sampling.likeness import behaves_like, fingerprint_mistake
from autograder.checks.sampling.planning import plan_sample

INPUTS = [[0.2, 0.5, 0.3], [0.5, 0.5], [0, 1, 0], [0.1, 0, 0.6, 0.29, 0.01], [0.98, 0.02]]


def choose(rng, probs, calls):
    return rng.choice(len(probs), calls, p=probs)


def not_accumulating(rng, probs, calls, otherwise):
    points = rng.random(calls).tolist()
    return [next((i for i, p in enumerate(probs) if point < p), otherwise) for point in points]


# Each gives the returns of all the calls at once.
ONE_DRAW = {
    "uniform": lambda rng, probs, calls: rng.integers(len(probs), size=calls),
    "argmax": lambda rng, probs, calls: [int(np.argmax(probs))] * calls,
    "from one": lambda rng, probs, calls: choose(rng, probs, calls) + 1,
    "reversed": lambda rng, probs, calls: choose(rng, probs[::-1], calls),
    "not accumulating": lambda rng, probs, calls: not_accumulating(rng, probs, calls, 0),
    "falling through": lambda rng, probs, calls: not_accumulating(rng, probs, calls, None),
    "seeded": lambda rng, probs, calls: (
        [int(choose(np.random.default_rng(3), probs, None))] * calls
    ),
    "the probability": lambda rng, probs, calls: np.take(probs, choose(rng, probs, calls)),
    "smoothed": lambda rng, p, calls: choose(rng, np.add(p, 0.1) / (1 + 0.1 * len(p)), calls),
    "zeros dropped": lambda rng, probs, calls: choose(rng, [p for p in probs if p], calls),
    "no return": lambda rng, probs, calls: [None] * calls,
}


def seeded(rng, probs, size):
    # Each submission has a seed of its own.
    return np.random.default_rng(rng.bit_generator.seed_seq).multinomial(3, probs, size)


# Each gives the return of one call.
MANY_DRAWS = {
    "uniform": lambda rng, probs, size: rng.multinomial(3, [1 / len(probs)] * len(probs), size),
    "seeded": seeded,
    "one row": lambda rng, probs, size: np.tile(rng.multinomial(3, probs), (size, 1)),
    "binomials": lambda rng, probs, size: rng.binomial(3, probs, (size, len(probs))),
    "proportions": lambda rng, probs, size: rng.multinomial(3, probs, size) / 3,
    "a trial short": lambda rng, probs, size: rng.multinomial(2, probs, size),
    "transposed": lambda rng, probs, size: rng.multinomial(3, probs, size).T,
    "size ignored": lambda rng, probs, size: rng.multinomial(3, probs),
    "one category": lambda rng, probs, size: 3 * rng.multinomial(1, probs, size),
    "never reset": lambda rng, probs, size: rng.multinomial(3, probs, size).cumsum(axis=0),
    "sorted rows": lambda rng, probs, size: sorted(rng.multinomial(3, probs, size).tolist()),
    "the mean": lambda rng, probs, size: np.tile(np.rint(3 * np.array(probs)), (size, 1)),
}


def plain(value):
    return value.tolist() if isinstance(value, np.ndarray) else value


def trials(sized):
    """Plans as the engine makes them, with a smaller main sample."""
    if not sized:
        shapes = [(6000, None)] + [(400, None)] * 4
        laws = [named_law("categorical", [probs]) for probs in INPUTS]
        inputs = INPUTS
    else:
        shapes = [(4, 1500), (200, 2), (400, 1), (20, 20), (8, 50), (80, 5)]
        inputs = [INPUTS[0], *INPUTS]
        laws = [named_law("multinomial", [3, probs]) for probs in inputs]
    plans = [plan_sample(law, calls=c, size=s, alpha=1e-9) for law, (c, s) in zip(laws, shapes)]
    return list(zip(plans, inputs))


def returns(mistake, plan, probs, rng):
    if plan.size is None:
        return plain(mistake(rng, probs, plan.calls))
    return [plain(mistake(rng, probs, plan.size)) for _ in range(plan.calls)]


def hints(mistakes, seed):
    """For each mistake as a submission with other luck, the mistakes that it is taken for."""
    cases = trials(sized=mistakes is MANY_DRAWS)
    staff, student = np.random.default_rng([seed, 0]), np.random.default_rng([seed, 1])
    known = {
        name: [fingerprint_mistake(plan, returns(each, plan, p, staff)) for plan, p in cases]
        for name, each in mistakes.items()
    }
    given = {}
    for name, mistake in mistakes.items():
        runs = [(plan, returns(mistake, plan, probs, student)) for plan, probs in cases]
        assert any(judge_sample(*run) for run in runs), name
        given[name] = [
            other
            for other, likenesses in known.items()
            if all(behaves_like(likeness, *run) for likeness, run in zip(likenesses, runs))
        ]
    return given


@pytest.mark.parametrize("mistakes", [ONE_DRAW, MANY_DRAWS], ids=["one draw", "many draws"])
def test_each_usual_mistake_is_taken_for_itself_alone(mistakes):
    assert hints(mistakes, seed=0) == {name: [name] for name in mistakes}


def test_a_slight_fault_is_not_taken_for_a_mistake_that_is_right_on_that_input():
    rng = np.random.default_rng(1)
    plan = plan_sample(named_law("categorical", [[0.5, 0, 0.5]]), calls=400, size=None, alpha=1e-9)
    likeness = fingerprint_mistake(plan, choose(rng, [0.5, 0, 0.5], 400).tolist())
    assert behaves_like(likeness, plan, choose(rng, [0.5, 0, 0.5], 400).tolist())
    assert not behaves_like(likeness, plan, choose(rng, [0.49, 0.02, 0.49], 400).tolist())


def test_luck_with_a_rare_value_does_not_part_a_mistake_from_itself():
    law = named_law("categorical", [[1e-6, 1 - 1e-6]])
    plan = plan_sample(law, calls=400, size=None, alpha=1e-9)
    never, sometimes, often = ([0] * count + [1] * (400 - count) for count in (0, 6, 22))
    assert judge_sample(plan, sometimes)
    assert behaves_like(fingerprint_mistake(plan, sometimes), plan, never)
    assert behaves_like(fingerprint_mistake(plan, never), plan, sometimes)
    assert not behaves_like(fingerprint_mistake(plan, never), plan, often)


def test_luck_with_a_short_row_does_not_part_a_mistake_from_itself():
    rng = np.random.default_rng(0)
    plan = plan_sample(named_law("multinomial", [9, [0.5, 0.5]]), calls=400, size=1, alpha=1e-9)

    def with_short_rows(count):
        rows = rng.multinomial(9, [0.5, 0.5], 400).tolist()
        return [[[9]]] * count + [[row] for row in rows[count:]]

    never, twice, often = map(with_short_rows, (0, 2, 100))
    assert behaves_like(fingerprint_mistake(plan, twice), plan, never)
    assert behaves_like(fingerprint_mistake(plan, never), plan, twice)
    assert not behaves_like(fingerprint_mistake(plan, never), plan, often)


def test_an_unfinished_run_is_like_nothing():
    plan = plan_sample(named_law("bernoulli", [0.5]), calls=3, size=None, alpha=1e-9)
    assert fingerprint_mistake(plan, [0]) is None
    assert not behaves_like(fingerprint_mistake(plan, [0, 0, 0]), plan, [0])
