"""What assignment.yaml and hidden.yaml may hold. docs/yaml.md explains every key."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct

from autograder.policies import Policies

NonNegative = Annotated[float, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0)]
Count = Annotated[int, Meta(ge=1, le=10_000)]
Name = Annotated[str, Meta(pattern=r"^[^\W\d]\w*$", description="a Python name")]
# A number, or an expression over the values generated before it, such as `k - 1`.
Amount = float | int | str
Range = Amount | Annotated[list[Amount], Meta(min_length=2, max_length=2)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class OneOf(Section, frozen=True):
    """A mapping that takes exactly one of its keys."""


MISSING: Any = UNSET  # tells an absent key from one that is `null`


class ToleranceSpec(Section, frozen=True):
    """Two numbers agree when they are within `rel` (relative) or within `abs` (absolute)."""

    rel: Annotated[float, Meta(ge=0, lt=1)] = 1e-9
    abs: NonNegative = 0.0


class LimitsSpec(Section, frozen=True):
    """Limits for each exercise. One that is not given is inherited."""

    cpu_seconds: Positive | None = None
    clock_seconds: Positive | None = None
    memory_mb: Annotated[int, Meta(ge=16, le=1_000_000)] | None = None
    output_kb: Annotated[int, Meta(ge=0, le=50)] | None = None
    files: Annotated[int, Meta(ge=0)] | None = None
    disk_mb: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    processes: Annotated[int, Meta(ge=1, le=256)] | None = None


class Case(Section, frozen=True):
    """One call. With neither `expect` nor `raises`, the reference gives the expected value."""

    args: list[Any] = []
    kwargs: dict[Name, Any] = {}
    expect: Any = MISSING
    raises: Name | None = None
    tolerance: ToleranceSpec | None = None


class Simplex(Section, frozen=True):
    """A probability vector."""

    length: Range
    floor: NonNegative = 0.0
    zeros: bool = False


class Counts(Section, frozen=True):
    """A vector of non-negative integers."""

    length: Range
    total: Range


class Sequence(Section, frozen=True):
    """A list of category indices."""

    length: Range
    categories: Amount


class ListOf(Section, frozen=True):
    length: Range
    of: "Generator"


class Matrix(Section, frozen=True):
    rows: Range
    columns: Range
    of: "Generator"


class MappingOf(Section, frozen=True):
    keys: str | list[Any]
    of: "Generator"


class Words(Section, frozen=True):
    """A list of lower-case words."""

    length: Range
    distinct: bool = False
    among: str | list[str] | None = None


class WordCounts(Section, frozen=True):
    """A mapping from word to count."""

    length: Range
    count: Range
    among: str | list[str] | None = None


class Text(Section, frozen=True):
    """ASCII text with mixed case, punctuation, digits and line breaks."""

    words: Range


class Generator(OneOf, frozen=True, rename=lambda name: name.rstrip("_")):
    int_: Range | None = None
    float_: Range | None = None
    log_float: Range | None = None
    choice: Annotated[list[Any], Meta(min_length=1)] | str | None = None
    value: Any = MISSING
    expr: str | None = None
    simplex: Simplex | None = None
    counts: Counts | None = None
    sequence: Sequence | None = None
    list_: ListOf | None = None
    matrix: Matrix | None = None
    mapping: MappingOf | None = None
    words: Words | None = None
    word_counts: WordCounts | None = None
    text: Text | None = None
    data: str | None = None
    python: Name | None = None


# A generator for each name, or the name of a Python function that returns a whole case.
Recipe = dict[Name, Generator] | Name


class Group(Section, frozen=True):
    """One more hidden check, of written cases, generated cases or both."""

    cases: list[Case] = []
    generate: Recipe | None = None
    where: str | None = None
    count: Count = 12
    raises: Name | None = None


PlainProperty = Literal[
    "probability",
    "sums_to_one",
    "non_negative",
    "symmetric",
    "positive_semidefinite",
    "repeatable",
]


class Property(OneOf, frozen=True):
    rows_sum_to: Amount | None = None
    shape: list[Amount] | None = None
    sums_to_one_over: Name | None = None
    permutation_invariant: Annotated[list[Name], Meta(min_length=1)] | None = None
    python: Name | None = None


class Sampler(Section, frozen=True):
    """A random function, judged by its distribution."""

    main: dict[Name, Any]
    distribution: dict[Name, list[Amount]] | Name | None = None
    size: Name | None = None
    draws: Annotated[int, Meta(ge=1000, le=1_000_000)] = 40_000
    small_draws: Annotated[int, Meta(ge=20, le=100_000)] = 400


class Histograms(Section, frozen=True):
    """One histogram for each column of `data`, with any bins."""

    data: Name
    labels: Name | None = None


class Plot(Section, frozen=True):
    """A figure. Without `histograms`, it must show the same data as the reference's."""

    histograms: Histograms | None = None
    require: list[Literal["xlabel", "ylabel", "title", "legend"]] = []


class HiddenChecks(Section, frozen=True):
    """The keys of an exercise that may stand in either file."""

    generate: Recipe | None = None
    where: str | None = None
    count: Count | None = None
    groups: dict[str, Group] = {}
    properties: list[PlainProperty | Property] = []
    counterexamples: list[Case] = []


class Exercise(HiddenChecks, frozen=True, kw_only=True):
    points: NonNegative
    examples: list[Case] = []
    tolerance: ToleranceSpec | None = None
    compare: Literal["ordered", "unordered", "shape"] = "ordered"
    arrays: list[Name] = []
    may_change: list[Name] = []
    ban: list[str] = []
    limits: LimitsSpec = LimitsSpec()
    sampler: Sampler | None = None
    estimate: Name | None = None
    plot: Plot | None = None


class HiddenExercise(HiddenChecks, frozen=True):
    cases: list[Case] = []


class WrongAnswer(Section, frozen=True):
    answer: Any
    hint: str


class QuestionNotes(Section, frozen=True):
    """What gives an answer away: in hidden.yaml for a graded question."""

    wrong: list[WrongAnswer] = []
    hint: str = ""
    solution: str = ""


class Question(QuestionNotes, frozen=True, kw_only=True):
    """Answered by a variable of this name. The reference's variable is the right answer."""

    ask: str
    points: NonNegative = 0
    practice: bool = False
    choices: dict[str, str] = {}
    several: bool = False
    tolerance: ToleranceSpec | None = None
    digits: Annotated[int, Meta(ge=1, le=15)] | None = None


class Equivalent(Section, frozen=True):
    """A mutant of the reference that behaves the same in the whole domain."""

    function: str
    change: str
    reason: Annotated[str, Meta(min_length=1)]


class AssignmentFile(Section, frozen=True):
    title: str
    submission: str | Annotated[list[str], Meta(min_length=1)]
    exercises: dict[Name, Exercise] = {}
    questions: dict[Name, Question] = {}
    requires: list[str] = []
    files: list[str] = []
    tolerance: ToleranceSpec = ToleranceSpec()
    limits: LimitsSpec = LimitsSpec()
    load_seconds: Positive = 10
    policies: Policies = Policies()


class HiddenFile(Section, frozen=True):
    seed: str | None = None
    exercises: dict[Name, HiddenExercise] = {}
    questions: dict[Name, QuestionNotes] = {}
    equivalent: list[Equivalent] = []
