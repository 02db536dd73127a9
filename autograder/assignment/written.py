"""A public key from `assignments/NAME` alone: the examples whose answers are written there."""

from pathlib import Path

from msgspec.structs import replace

from autograder.assignment.compiler import blank_key
from autograder.assignment.definitions import Definitions
from autograder.assignment.expectations import (
    check_of,
    comparison_for,
    room_for,
    written_comparison,
)
from autograder.assignment.inputs import Inputs, Suite
from autograder.assignment.key import Key
from autograder.assignment.loader import load_assignment
from autograder.assignment.schema import MISSING
from autograder.checks.records import Values
from autograder.compare import Comparison


def written_key(folder: Path) -> Key:
    assignment = load_assignment(folder, public_only=True)
    key = blank_key(assignment, Definitions(assignment, folder))
    exercises = []
    for blank in key.exercises:
        spec = assignment.spec.exercises[blank.name]
        inputs = Inputs(assignment, blank.name, blank.signature, secret="", staff_function=str)
        cases = [each for each in inputs.examples() if each.raises or each.expect is not MISSING]
        cases = [each for each in cases if each.raises or not spec.estimate]
        expected = [None if each.raises else each.expect for each in cases]
        # Only the reference can tell that an exercise is exact.
        usual: Comparison = comparison_for(spec, assignment.spec.tolerance, [])
        rule = Values(
            expected, {i: written_comparison(each, usual) for i, each in enumerate(cases)}
        )
        check = check_of(Suite("examples", cases), rule, seed=0, room=room_for(expected))
        public = [check] if cases else []
        exercises.append(replace(blank, comparison=usual, public=public, hidden_left_out=1))
    return replace(key, exercises=tuple(exercises))
