"""The requirements.txt of the Gradescope zip and of the handout."""

import re
from collections.abc import Iterable

from autograder.assignment.requirements import package_name

# Each package with all that it depends on. Every version has wheels for Python 3.10 to 3.13.
PINS = {
    "numpy": "numpy==2.2.6",
    "msgspec": "msgspec==0.23.0",
    "scipy": "scipy==1.15.3",
    "gradescope-utils": "gradescope-utils==0.5.0",
    "pytest": (
        "pytest==9.2.0 exceptiongroup==1.3.2 iniconfig==2.3.1 packaging==26.4 pluggy==1.7.0 "
        "pygments==2.21.1 tomli==2.5.0 typing-extensions==4.16.0"
    ),
    "matplotlib": (
        "matplotlib==3.10.9 contourpy==1.3.2 cycler==0.12.1 fonttools==4.65.0 kiwisolver==1.5.1 "
        "packaging==26.4 pillow==12.3.0 pyparsing==3.3.4 python-dateutil==3.0.0 six==1.17.0 "
        "tzdata==2026.6"
    ),
}
# Students' own machines may run a Python that the pins have no wheels for.
HANDOUT = ("numpy>=1.26", "msgspec>=0.19", "pytest>=8")


def pinned(requirements: Iterable[str]) -> list[str]:
    """Pin each known package, unless the author gave it a version of their own."""
    pins: dict[str, str] = {}
    own: dict[str, str] = {}
    for requirement in requirements:
        name = package_name(requirement)
        if name in PINS:
            pins |= {package_name(pin): pin for pin in PINS[name].split()}
        if name not in PINS or not re.fullmatch(r"[\w.-]+", requirement):
            own[name] = requirement
    return sorted((pins | own).values())
