"""The inputs of an exercise's checks: written ones, and generated ones."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache, partial
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from autograder import wire
from autograder.assignment.dealer import Dealer, Mode
from autograder.assignment.generators import Drawing, evaluate
from autograder.assignment.loader import Assignment, read_data
from autograder.assignment.reader import Place
from autograder.assignment.schema import MISSING, Case, HiddenExercise, Recipe, ToleranceSpec
from autograder.checks.signature import Call, Signature
from autograder.checks.staff_code import staff_error
from autograder.compare import numbers_in
from autograder.errors import AssignmentError
from autograder.sandbox.surroundings import reseed

_TRIES = 300  # for one case that satisfies `where`
_SMALL_CASES, _SMALL_CASES_OF_A_GROUP = 16, 3
_SMALL_BYTES = 700


class Input(Struct, frozen=True):
    values: dict[str, Any]
    call: Call
    identity: bytes  # the call, packed
    origin: str  # FILE:LINE
    expect: Any = MISSING
    raises: str | None = None
    tolerance: ToleranceSpec | None = None


class Suite(NamedTuple):
    name: str
    inputs: list[Input]


class Source(NamedTuple):
    """A `generate` section with its `where`, and the place of each of its names."""

    recipe: Recipe
    where: str | None
    origin: str
    origins: dict[str, str]
    raises: str | None = None


class Inputs:
    def __init__(
        self,
        assignment: Assignment,
        name: str,
        signature: Signature,
        *,
        secret: str,
        staff_function: Callable[[str], Any],
    ) -> None:
        self._assignment, self._name, self.signature = assignment, name, signature
        self._secret, self._staff_function = secret, staff_function
        self._data = cache(partial(read_data, (assignment.reference, assignment.folder)))
        self._spec = assignment.spec.exercises[name]
        self._private = assignment.hidden.exercises.get(name, HiddenExercise())
        self.source: Source | None = None
        if recipe := self._private.generate or self._spec.generate:
            where = self._private.where or self._spec.where
            self.source = self._source(recipe, where, (), hidden=bool(self._private.generate))
        for hidden, section in ((False, self._spec), (True, self._private)):
            for key in ("where", "count"):
                if getattr(section, key) and not self.source:
                    place = self.where(key, hidden=hidden)
                    raise AssignmentError(f"{place}: `{key}` does nothing without `generate`")
        usual = 10 if self._spec.sampler else 6 if self._spec.plot else 60
        self.count = self._private.count or self._spec.count or usual
        if signature.arrays:
            self.signature = replace(signature, float_arrays=self._float_arrays())

    def _float_arrays(self) -> list[str]:
        """So that an example written [1, 2] is a float array if the other cases are."""
        cases = self.examples() + self.written(self._private.cases, "cases", hidden=True)
        cases += self.generated(self.source, "kinds", {"typical": 1}) if self.source else []
        return [
            name
            for name in self.signature.arrays
            if any(float in map(type, numbers_in(wire.plain(c.values.get(name)))) for c in cases)
        ]

    def seed(self, purpose: str) -> int:
        """Seeds cross into the worker, so none may lead back to the secret."""
        digest = sha256(f"{self._secret}\0{self._name}\0{purpose}".encode()).digest()
        return int.from_bytes(digest[:7], "big")

    def where(self, *place: str | int, hidden: bool = False) -> str:
        return self._assignment.where("exercises", self._name, *place, hidden=hidden)

    @contextmanager
    def blaming(self, origin: str) -> Iterator[None]:
        """An error in the instructor's expression or function becomes a message with its place."""
        try:
            yield
        except AssignmentError:
            raise
        except Exception as error:
            text = staff_error(self._assignment.reference, error, origin)
            if text.startswith(origin) and isinstance(error, (ValueError, TypeError)):
                text = f"{origin}: {error}"
            raise AssignmentError(text) from None

    def of(self, values: dict[str, Any], origin: str, raises: str | None = None) -> Input:
        with self.blaming(origin):
            call = self.signature.call(values)
        return Input(values, call, wire.pack(call), origin, raises=raises)

    def written(self, cases: list[Case], *place: str, hidden: bool = False) -> list[Input]:
        inputs = []
        for index, case in enumerate(cases):
            origin = self.where(*place, index, hidden=hidden)
            with self.blaming(origin):
                values = self.signature.bind(case.args, case.kwargs)
                call = self.signature.call(values, case.kwargs)
            inputs.append(
                Input(
                    values, call, wire.pack(call), origin, case.expect, case.raises, case.tolerance
                )
            )
        return inputs

    def _source(self, recipe: Recipe, where: str | None, place: Place, *, hidden: bool) -> Source:
        names = [] if isinstance(recipe, str) else list(recipe)
        origins = {name: self.where(*place, "generate", name, hidden=hidden) for name in names}
        self._refuse_misspelt(origins)
        return Source(recipe, where, self.where(*place, "generate", hidden=hidden), origins)

    def _refuse_misspelt(self, origins: dict[str, str]) -> None:
        """Where the name that was meant has a value anyway, nothing else would notice."""
        known = [*self.signature.names, *(self.source.origins if self.source else ())]
        unset = {name.lower(): name for name in known if name not in origins}
        for name, origin in origins.items():
            meant = [] if name in known else get_close_matches(name.lower(), unset, cutoff=0.7)
            if meant and not self._is_used(name):
                message = f"nothing uses `{name}`, did you mean `{unset[meant[0]]}`?"
                raise AssignmentError(f"{origin}: {message}")

    def _is_used(self, name: str) -> bool:
        """Whether an expression or checks.py mentions it."""
        parts = [
            (each.generate, each.where, each.groups, each.properties)
            for each in (self._spec, self._private)
        ]
        checks = self._assignment.reference / "checks.py"
        code = checks.read_bytes().decode(errors="replace") if checks.exists() else ""
        # In a record's repr, `name=` is a field and `'name': Generator` is a definition.
        in_yaml = re.search(rf"\b{name}\b(?!=[^=]|': Generator)", f"{parts}{self._spec.sampler}")
        return bool(in_yaml or re.search(rf"\b{name}\b", code))

    def generated(
        self, source: Source, purpose: str, counts: dict[Mode, int], *, most_bytes: float = math.inf
    ) -> list[Input]:
        """Up to so many different inputs in each mode. It stops once they exceed `most_bytes`."""
        dealer = Dealer(self.seed(purpose))
        # A generator that ignores `rng`, as SciPy's `rvs` does, must still repeat at a regrade.
        reseed(self.seed(f"global {purpose}"))
        found: dict[bytes, Input] = {}
        for mode, count in counts.items():
            goal = len(found) + count
            for number in range(3 * count):
                if len(found) < goal and most_bytes > 0:
                    each = self._one(source, dealer, mode, number)
                    found.setdefault(each.identity, each)
                    most_bytes -= len(each.identity)
        return list(found.values())

    def _one(self, source: Source, dealer: Dealer, mode: Mode, number: int) -> Input:
        for attempt in range(_TRIES):
            # A corner, or all that is small, may be ruled out by `where`.
            dealer.begin_case(mode if attempt < _TRIES // 2 else "typical", number + 7 * attempt)
            drawing = Drawing(dealer, self._staff_function, self._data)
            if isinstance(source.recipe, str):
                with self.blaming(source.origin):
                    if not isinstance(values := drawing.python(source.recipe), dict):
                        raise TypeError(f"{source.recipe} should return a dict by parameter name")
                    drawing.values = values
            else:
                for name, generator in source.recipe.items():
                    with self.blaming(source.origins[name]):
                        drawing.values[name] = drawing.draw(name, generator)
            with self.blaming(source.origin):
                if source.where is None or evaluate(source.where, drawing.values):
                    return self.of(drawing.values, source.origin, source.raises)
        raise AssignmentError(
            f"{source.origin}: none of {_TRIES} inputs satisfied `{source.where}`. "
            "Narrow the generators"
        )

    def _groups(self) -> Iterator[tuple[str, list[Input], Source | None, int]]:
        for hidden, section in ((False, self._spec), (True, self._private)):
            for title, group in section.groups.items():
                cases = self.written(group.cases, "groups", title, "cases", hidden=hidden)
                if group.raises:
                    cases = [replace(c, raises=c.raises or group.raises) for c in cases]
                source, base = None, self.source
                if group.generate:
                    source = self._source(
                        group.generate, group.where, ("groups", title), hidden=hidden
                    )
                    if base and isinstance(base.recipe, dict) and isinstance(group.generate, dict):
                        recipe = _overridden(base.recipe, group.generate)
                        source = source._replace(
                            recipe=recipe, origins=base.origins | source.origins
                        )
                elif base and group.where:
                    source = base._replace(where=group.where)
                if not (cases or source):
                    origin = self.where("groups", title, hidden=hidden)
                    raise AssignmentError(
                        f"{origin}: the group `{title}` needs `cases` or `generate`"
                    )
                yield title, cases, source and source._replace(raises=group.raises), group.count

    def examples(self) -> list[Input]:
        return self.written(self._spec.examples, "examples")

    def hidden_suites(self) -> list[Suite]:
        suites = [Suite("more cases", self.written(self._private.cases, "cases", hidden=True))]
        if self.source:
            count = self.count
            edges = count // 2
            typical = self.generated(self.source, "typical", {"typical": count - edges})
            modes: dict[Mode, int] = {"edge": edges - edges // 5, "small": edges // 5}
            suites += [Suite("typical inputs", typical)]
            suites += [Suite("edge inputs", self.generated(self.source, "edges", modes))]
        for title, cases, source, count in self._groups():
            modes = {"edge": count // 2, "typical": count - count // 2}
            suites.append(
                Suite(title, cases + (self.generated(source, title, modes) if source else []))
            )
        return [suite for suite in suites if suite.inputs]

    def pool(self) -> list[Input]:
        """Small inputs for counterexamples: the written ones, then the shortest first."""
        costly = 3 if self._spec.sampler else 1 if self._spec.plot else None
        sources = [(self.source, "", costly or max(_SMALL_CASES, self.count // 4))]
        sources += [
            (s, title, 1 if costly else _SMALL_CASES_OF_A_GROUP)
            for title, _, s, _ in self._groups()
        ]
        small = {
            each.identity: each
            for source, title, size in sources
            if source
            for each in self.generated(
                source, f"pool {title}", {"small": size}, most_bytes=50 * _SMALL_BYTES
            )
            if len(each.identity) <= _SMALL_BYTES
        }
        written = self.written(self._spec.counterexamples, "counterexamples")
        written += self.written(self._private.counterexamples, "counterexamples", hidden=True)
        return written + [small[identity] for identity in sorted(small, key=len)]


def _overridden(base: dict[str, Any], group: dict[str, Any]) -> dict[str, Any]:
    """A name that is new in the group stands just before the next one that it overrides."""
    recipe: dict[str, Any] = {}
    for name, generator in base.items():
        if name in group:
            earlier = list(group)[: list(group).index(name)]
            recipe |= {each: group[each] for each in earlier if each not in base}
        recipe[name] = group.get(name, generator)
    return recipe | group
