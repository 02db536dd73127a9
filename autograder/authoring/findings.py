"""What `verify` reports."""

from msgspec import Struct


class Finding(Struct, frozen=True):
    """One reason not to release an assignment or, if only a warning, to look again."""

    place: str  # FILE or FILE:LINE of the part at fault
    problem: str
    fix: str
    evidence: str = ""  # a diff, or the report of the checks that failed
    entry: str = ""  # an item for `equivalent` in hidden.yaml
    warning: bool = False
