"""The class list: who sent nothing, who belongs to a group, and everyone's name."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from autograder.classroom.gradebook import is_gradebook_header, listed_students
from autograder.classroom.people import Student, match, squashed, unused
from autograder.classroom.tables import Table, heading, read_table
from autograder.classroom.work import ClassList, Work, listing
from autograder.errors import AutograderError

# The headings accepted for each fact, the preferred first.
_HEADINGS = {
    "key": ("student",),
    "id": ("id", "sid", "studentid", "sisuserid", "idnumber", "studentnumber", "rosteridentifier"),
    "email": ("email", "emailaddress"),
    "login": ("login", "username", "netid", "githubusername", "sisloginid"),
    "name": ("name", "fullname", "studentname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "group": ("group", "team", "groupname", "studentrepositoryname"),
    "role": ("role",),
}
_IDENTIFYING = {
    name for fact, names in _HEADINGS.items() if fact not in ("group", "role") for name in names
}
_STAFF = {"instructor", "ta", "reader", "teacher"}


def read_roster(path: Path) -> list[Student]:
    table = read_table(
        path,
        lambda row, following: (
            is_gradebook_header(row, following) or not _IDENTIFYING.isdisjoint(map(heading, row))
        ),
        expected="student, name, id, email or login",
    )
    from_platform = listed_students(table)
    listed = from_platform if from_platform is not None else _plain_roster(table)
    if not listed:
        raise AutograderError(f"{path} lists no students.")
    # A student in two sections is listed twice. Two lines with only a name may be two people.
    seen: dict[object, Student] = {}
    for row, student in listed.items():
        identity = (student.key, student.id, student.email.casefold(), student.number)
        seen.setdefault(
            identity if student.key != student.name or any(identity[1:]) else row, student
        )
    return list(seen.values())


def _plain_roster(table: Table) -> dict[int, Student]:
    columns = {fact: table.column(*names) for fact, names in _HEADINGS.items()}
    listed = {}
    for row in table.body():
        table.require_width(row)
        facts = {fact: table.text(row, column) for fact, column in columns.items()}
        full_name = f"{facts.pop('first')} {facts.pop('last')}".strip()
        facts["name"] = facts["name"] or full_name
        facts["key"] = next(
            (facts[fact] for fact in ("key", "email", "login", "id", "name") if facts[fact]), ""
        )
        if not squashed(facts["key"]):
            raise table.error(row, "this line has no student, name, id, email or login.")
        if facts.pop("role").casefold() not in _STAFF:
            listed[row] = Student(**facts)
    return listed


def add_roster(found: ClassList, roster: list[Student]) -> ClassList:
    """Fill in names, share each group's work among its members, and add who sent nothing."""
    groups = defaultdict(list)
    for line, listed in enumerate(roster):
        groups[squashed(listed.group)].append(line)
    groups.pop("", None)

    def group_of(work: Work) -> list[int]:
        # Only work handed in under the group's name: a `group` may be just a tutorial section.
        first = work.students[0]
        return [] if first.email else groups.get(squashed(first.name or first.key), [])

    alone = [student for work in found.works if not group_of(work) for student in work.students]
    matching = match(alone, roster)
    known = {alone[at].key: roster[line] for at, line in matching.pairs.items()}
    placed = set(matching.pairs.values())
    keys = {student.key for work in found.works for student in work.students}

    def enrol(lines: list[int]) -> tuple[Student, ...]:
        new = [line for line in lines if line not in placed]
        placed.update(new)
        return tuple(replace(roster[line], key=unused(roster[line].key, keys)) for line in new)

    works = []
    for work in found.works:
        students = enrol(group_of(work)) or tuple(
            _completed(student, known.get(student.key)) for student in work.students
        )
        if len(students) == 1 and group_of(work):
            students = (replace(students[0], key=work.students[0].key),)
        works.append(replace(work, students=students))
    works += [Work("", (student,)) for student in enrol(list(range(len(roster))))]
    notices = [
        *listing("Not on the roster", [each.label for each in alone if each.key not in known]),
        *listing(
            "Matched with the roster by name alone",
            [f"{alone[at].key} = {known[alone[at].key].label}" for at in matching.by_name],
        ),
    ]
    return replace(found, works=works, notices=found.notices + notices)


def _completed(student: Student, listed: Student | None) -> Student:
    if listed is None:
        return student
    numbered = student if student.number else listed
    return Student(
        key=student.key,
        name=listed.name or student.name,
        id=student.id or listed.id,
        email=student.email or listed.email,
        login=listed.login,
        platform=numbered.platform,
        number=numbered.number,
        group=listed.group,
    )
