"""Compiling one exercise: its public checks, its hidden checks and its pool of small cases."""

import inspect
from collections.abc import Callable, Container
from typing import Any

from msgspec.structs import replace

from autograder import wire
from autograder.assignment import expectations
from autograder.assignment.expectations import check_of, room_for
from autograder.assignment.generators import wanted_by
from autograder.assignment.inputs import Input, Inputs, Suite
from autograder.assignment.key import Exercise
from autograder.assignment.loader import Assignment
from autograder.assignment.noise import noise_levels
from autograder.assignment.oracle import Oracle
from autograder.assignment.schema import HiddenExercise
from autograder.assignment.trials import property_calls
from autograder.checks.custom import judge_custom
from autograder.checks.feedback import Subject
from autograder.checks.judge import judge
from autograder.checks.properties import TITLES
from autograder.checks.records import Check, Custom, Rule
from autograder.checks.signature import RNG, batch_of
from autograder.compare import agrees
from autograder.errors import AssignmentError
from autograder.sandbox.protocol import Batch, Reply

_POOL = "small cases"
_PROPERTY_CASES = 12
_PROPERTY_ROOM = 3_000_000


class ExerciseCompiler:
    def __init__(
        self,
        assignment: Assignment,
        blank: Exercise,
        inputs: Inputs,
        oracle: Oracle,
        staff_function: Callable[[str], Any],
    ) -> None:
        """`blank` has no checks yet."""
        self._assignment, self._exercise = assignment, blank
        self._spec = assignment.spec.exercises[blank.name]
        self._inputs, self._oracle, self._staff_function = inputs, oracle, staff_function

    def compile(self, false_failure: float, withheld: Container[bytes] = ()) -> Exercise:
        """The inputs in `withheld` stay out of the pool."""
        spec, inputs = self._spec, self._inputs
        public = [Suite("examples", examples)] if (examples := inputs.examples()) else []
        hidden = inputs.hidden_suites()
        small = [each for each in inputs.pool() if each.identity not in withheld] if hidden else []
        pool = [Suite(_POOL, small)] if small else []
        if spec.sampler:
            from autograder.assignment.randomness import main_suite

            public.append(main_suite(spec.sampler, inputs))
        if not (public or hidden):
            raise AssignmentError(
                f"{inputs.where()}: it has no checks. Add `examples` or `generate`"
            )
        suites = [*public, *hidden, *pool]
        checks = self._checks(suites, false_failure, main=len(public) - 1)
        known = [each for suite in (*public, *pool) for each in suite.inputs]
        written = [each for suite in hidden for each in suite.inputs]
        properties, small_properties, small_inputs = self._properties(written or known, known)
        shown = {each.identity for each in (*known, *small_inputs)}
        comparison = self._exercise.comparison
        hidden_checks = [
            replace(check, decisive=expectations.is_decisive(check, suite, shown, comparison))
            for check, suite in zip(checks[len(public) :], hidden)
        ]
        if spec.compare != "shape" and not any(check.decisive for check in hidden_checks):
            # With few possible inputs, counterexamples would give all the hidden ones away.
            secret = {each.identity for each in written}
            if any(each.identity in secret for each in small):
                return self.compile(false_failure, withheld=secret)
        return replace(
            self._exercise,
            signature=inputs.signature,
            public=checks[: len(public)],
            hidden=hidden_checks + properties,
            pool=checks[len(public) + len(hidden) :] + small_properties,
        )

    def _checks(self, suites: list[Suite], false_failure: float, *, main: int) -> list[Check]:
        spec, inputs, oracle = self._spec, self._inputs, self._oracle
        default = self._assignment.spec.tolerance
        self._exercise = replace(
            self._exercise, comparison=expectations.comparison_for(spec, default, [])
        )
        if spec.sampler or spec.estimate:
            from autograder.assignment.randomness import RandomChecks

            count = sum(len(suite.inputs) for suite in suites)
            random = RandomChecks(
                inputs, oracle, self._staff_function, budget=false_failure, input_count=count
            )
            if spec.sampler:
                return [
                    random.sampled(s, spec.sampler, main=i == main) for i, s in enumerate(suites)
                ]
            return [
                random.estimated(s, str(spec.estimate), self._exercise.comparison) for s in suites
            ]
        results = [oracle.answers(s.inputs, seed=inputs.seed(s.name)).values for s in suites]
        cases = [each for suite in suites for each in suite.inputs]
        if all(value is None for values in results for value in values) and not any(
            each.raises or each.expect is None for each in cases
        ):
            raise oracle.fault(
                cases[0],
                "returns None, as in every case, so an empty function would earn full marks. "
                "Only returned values are graded: add a `return`",
            )
        comparison = expectations.comparison_for(spec, default, results)
        self._exercise = replace(self._exercise, comparison=comparison)
        checks = []
        for suite, values in zip(suites, results):
            rule: Rule
            if spec.plot:
                rule = expectations.drawn_rule(suite, values, spec.plot, oracle)
            else:
                by_default = spec.tolerance is None and spec.compare != "shape"
                noise = noise_levels(suite, values, comparison, oracle) if by_default else {}
                rule = expectations.values_rule(suite, values, comparison, oracle, noise)
            checks.append(
                check_of(suite, rule, seed=inputs.seed(suite.name), room=room_for(values))
            )
        if spec.compare != "shape" and not spec.plot:
            self._refuse_chance(suites[0], results[0])
        return checks

    def _refuse_chance(self, suite: Suite, values: list[Any]) -> None:
        """Or every right answer that draws its numbers another way would fail."""
        again = self._oracle.answers(suite.inputs, seed=1).values
        comparison = self._exercise.comparison
        if RNG in self._exercise.signature.names or not all(
            agrees(first, second, comparison) for first, second in zip(values, again)
        ):
            raise AssignmentError(
                f"{self._inputs.where()}: {self._exercise.name} is random, so its values cannot be "
                "compared. Judge it with `sampler`, `estimate`, or `compare: shape` and properties"
            )

    def _properties(
        self, written: list[Input], known: list[Input]
    ) -> tuple[list[Check], list[Check], list[Input]]:
        """The hidden checks, their twins on small inputs, and those inputs."""
        inputs = self._inputs
        private = self._assignment.hidden.exercises.get(self._exercise.name, HiddenExercise())
        listed = [(p, inputs.where("properties", i)) for i, p in enumerate(self._spec.properties)]
        listed += [
            (p, inputs.where("properties", i, hidden=True))
            for i, p in enumerate(private.properties)
        ]
        checks, twins, shown = [], [], []
        for entry, origin in listed:
            name, setting = str(entry), None
            if not isinstance(entry, str):
                fields = ((field, getattr(entry, field)) for field in entry.__struct_fields__)
                name, setting = next(pair for pair in fields if pair[1] is not None)
            cases, small = self._property_inputs(name, f"{name} {setting}", written, known)
            check = self._property(name, setting, cases, origin)
            if check is None:
                raise AssignmentError(
                    f"{origin}: no input is small enough, or valid, for this property"
                )
            checks.append(check)
            if twin := self._property(name, setting, small, origin):
                twins.append(twin)
                shown += small
        return checks, twins, shown

    def _property_inputs(
        self, name: str, purpose: str, written: list[Input], known: list[Input]
    ) -> tuple[list[Input], list[Input]]:
        source = self._inputs.source
        if source is None:
            return [e for e in written if not e.raises], [e for e in known if not e.raises][:3]
        draw = self._inputs.generated
        # A low `count` says that calls are costly.
        count = min(_PROPERTY_CASES, 2 if self._spec.plot else self._inputs.count)
        cases = draw(source, purpose, {"typical": max(1, count * 5 // 12), "edge": count * 7 // 12})
        if name == "sums_to_one_over":
            cases = draw(source, purpose, {"small": _PROPERTY_CASES})
        small = draw(source, f"pool {purpose}", {"small": max(1, count // 3)})
        small.sort(key=lambda each: len(each.identity))
        return cases, small[:2] if name == "sums_to_one_over" else small

    def _property(self, name: str, setting: Any, cases: list[Input], origin: str) -> Check | None:
        exercise, oracle = self._exercise, self._oracle
        subject = Subject(
            exercise.name, exercise.signature, exercise.comparison, oracle.session.upload
        )
        seed = self._inputs.seed(f"{name} {setting} {len(cases)}")
        if not cases:
            return None
        if name == "python":
            check = self._custom(setting, cases, origin, seed)
            function = self._staff_function(setting)
            first: list[Reply] = []

            def run(batch: Batch) -> Reply:
                first.append(oracle.run(batch, origin))
                return first[-1]

            failure = judge_custom(check, function, subject, run)
            if not (failure or first):
                raise AssignmentError(
                    f"{origin}: {setting} never calls the function, so it cannot fail"
                )
            if (
                not failure and self._spec.compare == "shape"
            ):  # then properties must open the credit
                constant_fails = judge_custom(check, function, subject, lambda _: first[0])
                check = replace(check, decisive=constant_fails is not None)
        else:
            rule, calls = property_calls(name, setting, cases, self._inputs, origin)
            if not calls:
                return None
            reply = oracle.answers(calls, seed=seed)
            if name in ("repeatable", "permutation_invariant"):  # a list may stand for a set
                is_set = [type(value) is wire.Bag for value in reply.values]
                trials = [replace(each, parameter=is_set[each.start]) for each in rule.trials]
                rule = replace(rule, trials=trials)
            check = check_of(
                Suite(TITLES[name], calls), rule, seed=seed, room=room_for(reply.values)
            )
            failure = judge(check, reply, subject)
        if failure:
            lines = "\n  ".join(failure.lines)
            raise AssignmentError(f"{origin}: this property fails for the reference:\n  {lines}")
        return check

    def _custom(self, name: str, cases: list[Input], origin: str, seed: int) -> Check:
        with self._inputs.blaming(origin):
            function = self._staff_function(name)
            inputs = [wire.plain(wanted_by(function, each.values, skip=1)) for each in cases]
        distinct = list({wire.pack(each): each for each in inputs}.values())
        title = (inspect.getdoc(function) or name.replace("_", " ")).partition("\n")[0].rstrip(".")
        batch = batch_of([], seed=seed, room=_PROPERTY_ROOM)
        return Check(title, Custom(name, wire.pack(distinct)), batch)
