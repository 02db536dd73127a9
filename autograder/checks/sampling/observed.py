"""A law known only from the reference's own draws."""

from collections import Counter
from itertools import chain
from typing import Any

import numpy as np
from msgspec.structs import replace

from autograder.checks.sampling.draws import (
    LABELS,
    NUMBERS,
    Malformed,
    count_events,
    measured,
    read_draws,
)
from autograder.checks.sampling.events import (
    COARSE,
    FINE,
    MOST_VALUES,
    ROUNDING,
    Forecast,
    Law,
    column_pairs,
    entry,
    intervals,
    pair,
)
from autograder.checks.sampling.plan import Events, Form, Kind, Label, Measure
from autograder.checks.sampling.tails import Floats
from autograder.checks.sampling.wording import number_text

# With ten times the student's draws, the reference's own noise widens the bounds by about 5%.
OBSERVED_FACTOR = 10
_PILOT_SHARE = 20
_FEWEST_DRAWS = 20


def observed_law(draws: list[Any]) -> Law:
    """The first draws choose the events and only the others count them, so no event is
    chosen for its luck. No value is ruled out: one never seen is merely known to be rare.
    """
    if len(draws) < _FEWEST_DRAWS:
        raise ValueError(f"a distribution cannot be learnt from fewer than {_FEWEST_DRAWS} draws")
    if all(draw is None for draw in draws):
        raise ValueError("the reference returned only None, which is not a distribution")
    split = max(len(draws) // _PILOT_SHARE, _FEWEST_DRAWS // 2)
    form = _form(draws, split)
    try:
        sample = read_draws(form, draws)
    except Malformed as error:
        raise ValueError(
            "the reference's draws must be finite numbers, labels, or lists of those that all "
            f"have one length: {error}"
        ) from None
    pilot, rest = sample[:split], sample[split:]
    forecasts = [
        Forecast(replace(events, chances=(count_events(events, rest) / len(rest)).tolist()))
        for events in _chosen_events(form, pilot)
    ]
    return Law(form, forecasts, observations=len(rest))


def _form(draws: list[Any], split: int) -> Form:
    width = (len(draws[0]) or None) if isinstance(draws[0], list) else None
    entries = draws
    if width is not None:
        entries = list(chain.from_iterable(draw for draw in draws if isinstance(draw, list)))
    if not set(map(type, entries)) & (LABELS - NUMBERS):
        return Form(width)
    seen = Counter(each for each in entries[: split * (width or 1)] if type(each) in LABELS)
    return Form(width, [as_label(label) for label, _ in seen.most_common(4 * MOST_VALUES)])


def as_label(value: Any) -> Label:
    """True is 1, and the plan's encoding holds no integer past 64 bits."""
    if isinstance(value, int) and abs(value) >= 2**63:
        raise ValueError("a number among labels must be smaller than 2**63")
    label: Label = int(value) if isinstance(value, bool) else value
    return label


def _chosen_events(form: Form, pilot: Floats) -> list[Events]:
    columns = list(range(pilot.shape[1]))
    chosen = [_cut(entry(form, column), "marginal", pilot) for column in columns]
    if form.labels is None:
        chosen += chain.from_iterable(_roundings(entry(form, each), pilot) for each in columns)
    if len(columns) == 1:
        return chosen

    spreads = pilot.std(axis=0)
    for i, j in column_pairs(columns):
        if form.labels is not None:
            phrases = [f"entries {i} and {j} were the same"]
            chosen.append(Events("columns", pair(i, j, -1), [0.0], [0.0], [], phrases=phrases))
            continue
        ratio = spreads[i] / spreads[j] if spreads[i] and spreads[j] else 1.0
        # Entries of like size are compared as they are, which also tests whether they are equal.
        weight = 1.0 if 1 / 3 < ratio < 3 else float(f"{ratio:.3g}")
        chosen += [_cut(pair(i, j, sign * weight), "columns", pilot) for sign in (1, -1)]
    if form.labels is None and len(columns) > 2:
        total = Measure("the sum of the entries", columns, [1.0] * len(columns))
        chosen.append(_cut(total, "columns", pilot))
    return [*chosen, _whole_draws(form, pilot)]


def _slack(measure: Measure, pilot: Floats) -> float:
    sizes = np.quantile(np.abs(pilot[:, measure.columns]), 0.9, axis=0)
    return ROUNDING * (float(sizes @ np.abs(measure.weights)) or 1e-6)


def _repeated(values: Floats, most: int) -> Any:
    """The position of one instance of each of the commonest values that came up twice."""
    _, positions, counts = np.unique(values, return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:most]
    return positions[commonest[counts[commonest] > 1]]


def _cut(measure: Measure, kind: Kind, pilot: Floats) -> Events:
    values = measured(measure, pilot)
    levels, most = (FINE, MOST_VALUES) if kind == "marginal" else (COARSE, 8)
    cuts = np.quantile(values, [0, *levels, 1], method="inverted_cdf")
    singles = values[_repeated(values, most)]
    if (values % 1 == 0).all() and cuts[-1] - cuts[0] < most:
        singles = np.arange(cuts[0], cuts[-1] + 1)  # With the gaps, where a wrong value would show.
    lows, highs = intervals(singles, cuts)
    return Events(kind, measure, lows.tolist(), highs.tolist(), [], _slack(measure, pilot))


def _roundings(measure: Measure, pilot: Floats) -> list[Events]:
    # Beyond this size, rounding errors would decide whether a value looks round.
    largest = float(np.abs(measured(measure, pilot)).max())
    wordings = {0: "was a whole number", 4: "had at most 4 decimal places"}
    return [
        Events(
            "marginal",
            replace(measure, decimals=decimals),
            [0.0],
            [1e-6],
            [],
            phrases=[f"{measure.subject} {wording}"],
        )
        for decimals, wording in wordings.items()
        if largest * 10**decimals < 1e8
    ]


def _whole_draws(form: Form, pilot: Floats) -> Events:
    """Arbitrary weights give each distinct draw a sum of its own."""
    width = pilot.shape[1]
    weights = 1 + np.random.default_rng(0).random(size=(width,))
    measure = Measure("the draw", list(range(width)), weights.tolist())
    codes = measured(measure, pilot)
    positions = _repeated(codes, MOST_VALUES)
    names = [*map(repr, form.labels or []), "another label"]
    phrases = []
    for draw in pilot[positions].tolist():
        entries = [number_text(x) if form.labels is None else names[int(x)] for x in draw]
        phrases.append(f"the draw [{', '.join(entries)}] came up")
    common = codes[positions].tolist()
    return Events("columns", measure, common, common, [], _slack(measure, pilot), phrases)
