"""Whose work is whose, in the downloads of Gradescope, Canvas and Moodle or in a plain folder."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from autograder.classroom.download import Download
from autograder.classroom.people import Student, unused
from autograder.classroom.work import ClassList, Notice, Part, Work, listing
from autograder.errors import AutograderError
from autograder.report.text import printable
from autograder.submission.candidates import is_copy_of
from autograder.submission.listing import is_zip

TITLES = {
    "gradescope": "Gradescope export",
    "canvas": "Canvas download",
    "moodle": "Moodle download",
    "plain": "One file or folder each",
}
_METADATA = "submission_metadata.yml"
_CANVAS_END = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_CANVAS = [
    re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<anonymous>[^\W_]+){_CANVAS_END}", re.S),
    # A name may itself end in a small number, as in team_1, so long ids are tried first.
    re.compile(rf"(?P<name>[^\sA-Z.]*?)(?P<late>_LATE|_late)?_(?P<id>\d{{3,}}){_CANVAS_END}", re.S),
    re.compile(rf"(?P<name>[^\sA-Z.]*?)(?P<late>_LATE|_late)?_(?P<id>\d+){_CANVAS_END}", re.S),
]
_CANVAS_COPY = re.compile(r"-(?:\d+|[0-9a-f]{8}-[0-9a-f-]{27})(?=\.(?:py|ipynb|zip)$)")
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?", re.S
)
_SUFFIX = re.compile(r"(?<=.)(?:\.(?:py|ipynb|tar))?\.\w+$")

Found = tuple[list[Work], list[Notice]]


def find_class(download: Download, *, wanted: Sequence[str], layout: str | None) -> ClassList:
    """`layout` is told from the names unless it is given."""
    parts = _unwrapped(download, wanted)
    layout = layout or _layout_of(parts)
    if layout == "gradescope":
        works, notices, rest = _gradescope(download, parts)
    else:
        fits, gather = _PLATFORMS[layout]
        rest = [part for part in parts if not fits(part)]
        works, notices = gather([part for part in parts if fits(part)])
    if not works:
        raise AutograderError(f"The download holds no submissions ({TITLES[layout]}).")
    extra, more = _plain(rest)
    notices += more
    notices += listing(
        f"Not named as in a {TITLES[layout]}, so each was taken as one student's",
        [work.name for work in extra],
    )
    notices += listing(
        "Left out of the zip, since the path leads out of it or is too deep",
        [_line(name) for name in download.strays],
    )
    if layout == "plain" and any(part.name in wanted for part in parts):
        notices.append(Notice(f"{' or '.join(wanted)} lies at the top and was taken as a student"))
    if layout == "plain" and len(parts) == 1 and is_zip((parts[0].name,)):
        name = _line(parts[0].name)
        advice = "If it holds the class, give it as the download"
        notices.append(Notice(f"{name} was taken as one student's. {advice}"))

    keys: set[str] = set()
    names: set[str] = set()
    distinct = [
        replace(
            work,
            name=unused(_line(work.name), names),
            students=tuple(
                replace(each, key=unused(_line(each.key), keys), name=_line(each.name))
                for each in work.students
            ),
        )
        for work in sorted(works + extra, key=lambda work: work.name)
    ]
    return ClassList(TITLES[layout], distinct, notices)


def _unwrapped(download: Download, wanted: Sequence[str]) -> list[Part]:
    """A lone folder is a wrapper round the class, unless it is the only student's."""
    top = parts = download.children(download.root)
    while len(parts) == 1 and parts[0].is_folder and _layout_of(parts) == "plain":
        parts = download.children(parts[0])
    if _layout_of(parts) != "plain":
        return parts
    files = [part.name for part in parts if not part.is_folder]
    # Several near names, like hw_01.py and hw_02.py, are several students.
    is_work = any(
        name in files or sum(is_copy_of(file, name) for file in files) == 1 for name in wanted
    )
    return top if is_work or len(parts) < 2 else parts


def _layout_of(parts: list[Part]) -> str:
    if any(part.name == _METADATA for part in parts):
        return "gradescope"
    if 2 * sum(map(_is_moodle, parts)) > len(parts):
        return "moodle"
    canvas = [found for part in parts if not part.is_folder and (found := _canvas_name(part))]
    # A date, as in s01_2026_03_01.py, also fits. But Canvas numbers each file, and never as 03.
    files = {found["attachment"] or found[0] for found in canvas}
    return "canvas" if 2 * sum(each[0] != "0" for each in files) > len(parts) else "plain"


def _gradescope(
    download: Download, parts: list[Part]
) -> tuple[list[Work], list[Notice], list[Part]]:
    from autograder.classroom.gradescope_export import latest_only, read_metadata

    rest = {part.name: part for part in parts}
    if _METADATA not in rest:
        raise AutograderError(f"The download has no {_METADATA}.")
    rest.pop("submission_metadata.csv", None)
    works = read_metadata(download.read(rest.pop(_METADATA)), where=_METADATA)
    works = [
        replace(work, parts=(_as_whole(rest.pop(work.name)),)) if work.name in rest else work
        for work in works
    ]
    works, notices = latest_only(works)
    notices += listing(
        f"In {_METADATA}, but their folder is not in the export",
        [student.label for work in works if not work.parts for student in work.students],
    )
    return works, notices, list(rest.values())


def _canvas_name(part: Part) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(part.name) for pattern in _CANVAS)), None)


def _is_canvas(part: Part) -> bool:
    return not part.is_folder and _canvas_name(part) is not None


def _canvas(parts: list[Part]) -> Found:
    by_student = defaultdict(list)
    for part in parts:
        if found := _canvas_name(part):
            facts = found.groupdict()
            # By name too, so that two people are never merged on a misread number.
            number = facts.get("id") or f"anon_{facts['anonymous']}"
            by_student[facts["name"], number].append((facts, part))
    works, superseded = [], []
    for (_, number), files in by_student.items():
        # Two downloads unzipped into one folder hold two attempts. Later ones have higher numbers.
        files.sort(key=lambda file: int(file[0]["attachment"] or 0), reverse=True)
        latest: dict[str, Part] = {}
        for facts, part in files:
            name = facts["file"] or facts["entry"]
            if (original := _CANVAS_COPY.sub("", name)) in latest:
                superseded.append(_line(part.name))
            latest.setdefault(original, replace(part, name=name))
        facts = files[0][0]
        student = (
            Student(f"{facts['name']}_{number}", facts["name"], platform="canvas", number=number)
            if "id" in facts
            else Student(number)
        )
        late = any(facts["late"] for facts, _ in files)
        works.append(Work(student.key, (student,), tuple(latest.values()), marked_late=late))
    return works, listing("Left out for a later upload of the same file", superseded)


def _is_moodle(part: Part) -> bool:
    return _MOODLE.fullmatch(part.name) is not None


def _moodle(parts: list[Part]) -> Found:
    by_student = defaultdict(list)
    for part in parts:
        if found := _MOODLE.fullmatch(part.name):
            own = "" if part.is_folder and found["plugin"] == "file" else found["plugin"]
            by_student[found["name"], found["id"] or ""].append(
                replace(part, name=found["file"] or own)
            )
    works = []
    for (name, number), files in by_student.items():
        key = f"{name}_{number}" if number else name
        student = Student(key, name, platform="moodle", number=number)
        works.append(Work(key, (student,), _apart(files)))
    return works, []


def _plain(parts: list[Part]) -> Found:
    by_student = defaultdict(list)
    for part in parts:
        by_student[part.name if part.is_folder else _SUFFIX.sub("", part.name)].append(part)
    works = [
        Work(key, (Student(key),), (_as_whole(files[0]),) if len(files) == 1 else tuple(files))
        for key, files in by_student.items()
    ]
    joined = [" + ".join(_line(p.name) for p in w.parts) for w in works if len(w.parts) > 1]
    return works, listing("Taken together as one student's upload", joined)


def _as_whole(part: Part) -> Part:
    return replace(part, name="") if part.is_folder else part


def _apart(parts: list[Part]) -> tuple[Part, ...]:
    """Two folders of one student must not hide each other's files."""
    taken: set[str] = set()
    return tuple(replace(part, name=unused(part.name, taken)) for part in parts)


def _line(name: str) -> str:
    return printable(name).replace("\n", "\\n")


_PLATFORMS: dict[str, tuple[Callable[[Part], bool], Callable[[list[Part]], Found]]] = {
    "canvas": (_is_canvas, _canvas),
    "moodle": (_is_moodle, _moodle),
    "plain": (lambda _: True, _plain),
}
