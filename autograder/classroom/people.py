"""Students, and how one list of them is matched with another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct


class Student(Struct, frozen=True, omit_defaults=True):
    """What a download or a sheet says about a person. All but `key` may be empty."""

    key: str  # the `student` column of grades.csv
    name: str = ""
    id: str = ""  # the school's number
    email: str = ""
    login: str = ""
    platform: str = ""  # "canvas" or "moodle", which number people in their own ways
    number: str = ""  # the platform's number
    group: str = ""

    @property
    def label(self) -> str:
        return f"{self.key} ({self.name})" if self.name not in self.key else self.key


class Matching(Struct, frozen=True):
    pairs: dict[int, int]  # position in the first list -> position in the second
    by_name: list[int]  # those of the first list whom nothing but a name matched


Tokens = Callable[[Student], Iterable[str]]


def match(students: Sequence[Student], listed: Sequence[Student]) -> Matching:
    """Pair students with a sheet's lines, by the strongest evidence first.

    Evidence that fits two people pairs nobody: an unmatched student is reported, whereas a wrong
    match would be a wrong grade.
    """
    pairs: dict[int, int] = {}
    for ours, theirs, plausible in _EVIDENCE:
        _pair_up(students, listed, pairs, ours, theirs, plausible)
    certain = set(pairs)
    _pair_up(students, listed, pairs, _names, _names, _nothing_differs)
    return Matching(pairs, [index for index in pairs if index not in certain])


def find(students: Sequence[Student]) -> Callable[[str], list[int]]:
    """A look-up of what a TA might type for a student. It gives everyone who fits best."""
    ways: list[tuple[Tokens, Tokens]] = [
        (lambda each: [each.key], lambda typed: [typed.key]),
        (lambda each: [*_identifiers(each), each.number], _key),
        (_loose_identifiers, _loose_key),
        (_names, _names),
    ]
    indexes = [(_index(students, range(len(students)), ours), theirs) for ours, theirs in ways]

    def look_up(text: str) -> list[int]:
        for index, tokens in indexes:
            found = {each for token in tokens(Student(text)) for each in index.get(token, ())}
            if found:
                return sorted(found)
        return []

    return look_up


def squashed(name: str) -> str:
    """A name as Canvas puts it in a file name, but also without accents."""
    return "".join(_words(name))


def unused(wanted: str, taken: set[str]) -> str:
    """`wanted`, numbered if need be. It is added to `taken`."""
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted} ({count})"
    taken.add(name)
    return name


def _pair_up(
    students: Sequence[Student],
    listed: Sequence[Student],
    pairs: dict[int, int],
    ours: Tokens,
    theirs: Tokens,
    plausible: Callable[[Student, Student], bool],
) -> None:
    taken = set(pairs.values())
    lines = _index(listed, (each for each in range(len(listed)) if each not in taken), theirs)
    suitors = defaultdict(list)
    for position, student in enumerate(students):
        if position not in pairs:
            near = {line for token in ours(student) for line in lines.get(token, ())}
            fitting = [line for line in near if plausible(student, listed[line])]
            for line in fitting:
                suitors[line].append((position, len(fitting)))
    for line, [(position, choices), *rivals] in suitors.items():
        if choices == 1 and not rivals:
            pairs[position] = line


def _index(
    people: Sequence[Student], positions: Iterable[int], tokens: Tokens
) -> dict[str, set[int]]:
    index = defaultdict(set)
    for position in positions:
        for token in tokens(people[position]):
            if token:
                index[token].add(position)
    return index


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def _loose(identifier: str) -> str:
    """An identifier as it survives a spreadsheet, which turns 00123 into 123 or 123.0."""
    number = re.fullmatch(r"'?0*(\d+)(?:[.,]0+)?", identifier)
    return number[1] if number else identifier.casefold()


def _key(student: Student) -> list[str]:
    return [student.key.casefold()]


def _loose_key(student: Student) -> list[str]:
    return [_loose(student.key)]


def _identifiers(student: Student) -> list[str]:
    # Moodle's number changes with each assignment, so no folder is named by it.
    number = "" if student.platform == "moodle" else student.number
    known = (student.key, student.id, student.email, student.login, number)
    return [each.casefold() for each in known]


def _loose_identifiers(student: Student) -> list[str]:
    return [*map(_loose, _identifiers(student)), student.email.casefold().partition("@")[0]]


def _platform_number(student: Student) -> list[str]:
    return [f"{student.platform} {_loose(student.number)}"] if student.number else []


def _emails(student: Student) -> list[str]:
    return [each.casefold() for each in (student.email, student.login) if "@" in each]


def _school_ids(student: Student) -> list[str]:
    return [student.id.casefold(), student.login.casefold()]


def _loose_school_ids(student: Student) -> list[str]:
    return [_loose(each) for each in _school_ids(student)]


def _names(student: Student) -> list[str]:
    words = _words(student.name or student.key)
    # Canvas runs the words together, surname first, and a surname may be several words.
    turns = ["".join(words[start:] + words[:start]) for start in range(len(words))]
    return [" ".join(sorted(words)), *turns]


def _names_overlap(one: Student, other: Student) -> bool:
    ours, theirs = _words(one.name), _words(other.name)
    return not (ours and theirs) or any(
        word in "".join(ours) for word in theirs if len(word) > 1 or not word.isascii()
    )


def _same_number(one: Student, other: Student) -> bool:
    # Moodle numbers a team's folder by the group, and that number may also be a participant's.
    blind = other.key.startswith(one.name)
    may_be_a_team = not _names_overlap(one, other) or (other.group and not other.name)
    return one.platform != "moodle" or blind or not may_be_a_team


def _numbers_agree(one: Student, other: Student) -> bool:
    return one.platform != other.platform or not _differ(one.number, other.number)


def _ids_agree(one: Student, other: Student) -> bool:
    return _numbers_agree(one, other) and not _differ(one.id, other.id)


def _nothing_differs(one: Student, other: Student) -> bool:
    return _ids_agree(one, other) and not _differ(one.email, other.email)


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and _loose(one) != _loose(other)


_EVIDENCE: list[tuple[Tokens, Tokens, Callable[[Student, Student], bool]]] = [
    (_platform_number, _platform_number, _same_number),
    (_emails, _emails, _numbers_agree),
    (_school_ids, _school_ids, _numbers_agree),
    (_loose_school_ids, _loose_school_ids, _numbers_agree),
    (lambda each: [each.key], lambda each: [each.key, each.id, each.login], _ids_agree),
    (_key, _identifiers, _ids_agree),
    (_loose_key, _loose_identifiers, _ids_agree),
    # A roster's `id` may be the platform's number, or only happen to equal it.
    (lambda each: [_loose(each.number)], _loose_school_ids, _names_overlap),
]
