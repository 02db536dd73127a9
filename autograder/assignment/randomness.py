"""Checks of samplers and Monte Carlo estimates, within the assignment's false-failure budget."""

import math
from collections.abc import Callable
from typing import Any

from autograder import wire
from autograder.assignment.expectations import check_of, room_for
from autograder.assignment.generators import call_with_names, evaluate
from autograder.assignment.inputs import Input, Inputs, Suite
from autograder.assignment.oracle import Oracle
from autograder.assignment.schema import MISSING, Sampler
from autograder.checks.records import Check, Sampled, Values
from autograder.checks.sampling import laws
from autograder.checks.sampling.judge import judge_sample
from autograder.checks.sampling.plan import SamplePlan
from autograder.checks.sampling.planning import estimate_multiple, plan_sample
from autograder.compare import Comparison, agrees, numbers_in
from autograder.display import show
from autograder.errors import AssignmentError

MAIN = "distribution"
_LARGE_CALLS, _SHORT_CALLS = 4, 200
_FEWEST_CALLS = 4


def main_suite(sampler: Sampler, inputs: Inputs) -> Suite:
    """Its input stands in assignment.yaml, so it is public, and students can run it themselves."""
    origin = inputs.where("sampler", "main")
    sizes = [math.ceil(sampler.draws / _LARGE_CALLS), 1]
    cases = (
        [sampler.main | {sampler.size: size} for size in sizes] if sampler.size else [sampler.main]
    )
    return Suite(MAIN, [inputs.of(values, origin) for values in cases])


class RandomChecks:
    def __init__(
        self,
        inputs: Inputs,
        oracle: Oracle,
        staff_function: Callable[[str], Any],
        *,
        budget: float,
        input_count: int,
    ) -> None:
        """`budget` is this exercise's share of the chance that right work fails."""
        self._inputs, self._oracle, self._staff_function = inputs, oracle, staff_function
        # The large sample needs most of it for its power. Small ones hardly notice.
        self._large_alpha, self._alpha = 0.8 * budget, 0.2 * budget / input_count

    def sampled(self, suite: Suite, sampler: Sampler, *, main: bool) -> Check:
        sizes = [each.values.get(sampler.size) if sampler.size else None for each in suite.inputs]
        repeats = [
            1 if each.raises else max(_FEWEST_CALLS, math.ceil(sampler.small_draws / (size or 1)))
            for each, size in zip(suite.inputs, sizes)
        ]
        if main:
            repeats = [_LARGE_CALLS, _SHORT_CALLS] if sampler.size else [sampler.draws]
        factor = 1 if sampler.distribution else laws.OBSERVED_FACTOR
        drawn = [count * factor for count in repeats]
        seed = self._inputs.seed(f"reference {suite.name}")
        results = self._oracle.answers(suite.inputs, seed=seed, repeats=drawn).values
        plans = [
            None
            if each.raises
            else self._plan(
                each,
                sampler,
                returned,
                calls=calls,
                size=size,
                large=main and each is suite.inputs[0],
            )
            for each, returned, calls, size in zip(suite.inputs, results, repeats, sizes)
        ]
        seed, room = self._inputs.seed(suite.name), room_for(results)
        return check_of(suite, Sampled(plans), seed=seed, room=room, repeats=repeats)

    def _plan(
        self,
        each: Input,
        sampler: Sampler,
        returned: list[Any],
        *,
        calls: int,
        size: int | None,
        large: bool,
    ) -> SamplePlan:
        if each.expect is not MISSING:
            raise AssignmentError(f"{each.origin}: a sampler's case takes no `expect`")
        if sampler.size and not (isinstance(size, int) and size >= 1):
            raise AssignmentError(f"{each.origin}: `{sampler.size}` must be given, and at least 1")
        stated = sampler.distribution
        with self._inputs.blaming(self._inputs.where("sampler", "distribution")):
            if isinstance(stated, str):
                law = laws.scipy_law(call_with_names(self._staff_function(stated), each.values))
            elif stated:
                if len(stated) != 1:
                    raise ValueError("name one distribution, such as {binomial: [n, p]}")
                ((name, amounts),) = stated.items()
                parameters = [wire.plain(evaluate(amount, each.values)) for amount in amounts]
                law = laws.named_law(name, parameters)
            else:
                law = laws.observed_law(
                    [d for call in returned for d in call] if size else returned
                )
            plan = plan_sample(
                law, calls=calls, size=size, alpha=self._large_alpha if large else self._alpha
            )
        if findings := judge_sample(plan, returned[:calls]):
            fault = "does not follow `distribution`"
            if not stated:
                fault = "makes draws that are not independent. Without `size`, a result is one draw"
            raise self._oracle.fault(each, f"{fault}: {findings[0].message}")
        return plan

    def estimated(self, suite: Suite, function: str, usual: Comparison) -> Check:
        seed = self._inputs.seed(suite.name)
        results = self._oracle.answers(suite.inputs, seed=seed).values
        expected: list[Any] = []
        comparisons = {}
        for index, (each, result) in enumerate(zip(suite.inputs, results)):
            if each.raises:
                expected.append(None)
                continue
            with self._inputs.blaming(self._inputs.where("estimate")):
                truth, error = wire.plain(
                    call_with_names(self._staff_function(function), each.values)
                )
                error = max(numbers_in(error))
                if not (math.isfinite(error) and error >= 0):
                    raise ValueError(f"{function} gave the standard error {error}")
            alpha = self._alpha / max(1, len(numbers_in(truth)))
            allowed = max(usual.abs, estimate_multiple(alpha) * error)
            comparisons[index] = Comparison(usual.rel, allowed)
            expected.append(truth)
            for value in (result, *([] if each.expect is MISSING else [each.expect])):
                if not agrees(truth, value, comparisons[index]):
                    what = f"gives {show(value)}, not within {allowed:.3g} of {show(truth)}"
                    raise self._oracle.fault(each, what)
        return check_of(suite, Values(expected, comparisons), seed=seed, room=room_for(results))
