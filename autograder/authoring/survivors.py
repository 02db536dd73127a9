"""Mutants that the checks did not catch, against those that the author has excused."""

import json
from collections.abc import Iterator, Sequence

from autograder.assignment.loader import Assignment
from autograder.authoring.findings import Finding
from autograder.authoring.mutation import Mutant, diff
from autograder.authoring.source import Source


def survivor_findings(
    assignment: Assignment,
    sources: Sequence[Source],
    *,
    mutants: Sequence[Mutant],
    survivors: Sequence[Mutant],
) -> Iterator[Finding]:
    excused = {(each.function, each.change) for each in assignment.hidden.equivalent}
    originals = {source.name: source for source in sources}
    for mutant in survivors:
        if (mutant.function, mutant.change) not in excused:
            yield Finding(
                f"{assignment.reference / mutant.file}:{mutant.line}",
                f"With this change, {' and '.join(mutant.exercises)} would still earn full marks.",
                "Add a case that it gets wrong. If the domain has none, give the reason under "
                f"`equivalent:` in {assignment.reference / 'hidden.yaml'}:",
                evidence=diff(originals[mutant.file], mutant),
                entry=_entry(mutant),
            )

    made = {(each.function, each.change) for each in mutants}
    surviving = {(each.function, each.change) for each in survivors}
    for index, entry in enumerate(assignment.hidden.equivalent):
        place = assignment.where("equivalent", index, hidden=True)
        label = f"`{entry.change}` in {entry.function}"
        if (entry.function, entry.change) not in made:
            problem = f"This entry is stale: the solution has no mutant {label}."
            yield Finding(place, problem, "Remove the entry.")
        elif (entry.function, entry.change) not in surviving:
            # Only a warning, since a new seed may catch a mutant that the last one did not.
            problem = f"The checks catch {label}, so it is not equivalent."
            fix = "Remove the entry, or the case if it lies outside the domain."
            yield Finding(place, problem, fix, warning=True)


def _entry(mutant: Mutant) -> str:
    """The reason is left empty, which hidden.yaml refuses until the author gives one."""
    change = json.dumps(mutant.change, ensure_ascii=False)
    return f"- function: {mutant.function}\n  change: {change}\n  reason:"
