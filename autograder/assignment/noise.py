"""Finding expected values that are nothing but rounding noise.

The variance of three equal floats may come out as 8e-31 or as 0.0, and neither is wrong. Such a
value moves by its own size when the inputs move in their last bit. A tiny probability does not.
"""

import math
import random
from typing import Any

from autograder import wire
from autograder.assignment.expectations import leaves
from autograder.assignment.inputs import Suite
from autograder.assignment.oracle import LARGEST_RESULT, Oracle
from autograder.checks.signature import batch_of
from autograder.compare import Comparison, close

_NEAR_ZERO = 1e-6
_LARGEST_NOISE = 1e-12  # times the largest input; a greater change is a jump, as at a tie
_MARGIN = 8
_NUDGES = 6
_LARGEST_CASE = 20_000  # bytes


def noise_levels(
    suite: Suite, results: list[Any], usual: Comparison, oracle: Oracle
) -> dict[int, float]:
    """An absolute tolerance for each case that needs one."""
    chance = random.Random(0)
    indices, calls, scales = [], [], {}
    for index, (each, result) in enumerate(zip(suite.inputs, results)):
        if each.tolerance or len(each.identity) > _LARGEST_CASE:
            continue
        if any(type(leaf) is float and abs(leaf) < _NEAR_ZERO for leaf in leaves(result)):
            sizes = [1.0]
            nudged = [_nudged(list(each.call), chance, sizes) for _ in range(_NUDGES)]
            if len(sizes) > 1:
                indices += [index] * _NUDGES
                calls += nudged
                scales[index] = max(sizes)
    if not calls:
        return {}
    reply = oracle.run(batch_of(calls, seed=0, room=LARGEST_RESULT), suite.inputs[0].origin)
    levels: dict[int, float] = {}
    for index, moved in zip(indices, reply.values):
        for old, new in zip(leaves(results[index]), leaves(moved)):
            if type(old) is type(new) is float and not close(old, new, usual):
                noise = abs(new - old)
                if noise < _LARGEST_NOISE * scales[index]:
                    levels[index] = max(levels.get(index, 0.0), _MARGIN * noise)
    return levels


def _nudged(value: Any, chance: random.Random, sizes: list[float]) -> Any:
    """Whole numbers are exact, and stay. The sizes of the others are added to `sizes`."""
    if type(value) is float and math.isfinite(value) and not value.is_integer():
        sizes.append(abs(value))
        return math.nextafter(value, chance.choice((-math.inf, math.inf)))
    if type(value) is list:
        return [_nudged(item, chance, sizes) for item in value]
    if type(value) is dict:
        return {key: _nudged(item, chance, sizes) for key, item in value.items()}
    if type(value) is wire.Array:
        return wire.Array(_nudged(value.items, chance, sizes))
    return value
