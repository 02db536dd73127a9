"""The packages that students' code may need."""

import re

from autograder.assignment.key import Key


def student_requirements(key: Key) -> list[str]:
    """As pip reads them. NumPy is not among them, since the grader itself needs it."""
    plots = any(exercise.target.figure for exercise in key.exercises)
    named = "matplotlib" in map(package_name, key.requires)
    return [*key.requires, "matplotlib"] if plots and not named else key.requires


def package_name(requirement: str) -> str:
    """`Scikit_Learn>=1.5` gives `scikit-learn`."""
    name = re.split(r"[^\w.-]", requirement)[0]
    return re.sub(r"[-_.]+", "-", name).lower()
