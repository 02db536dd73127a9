"""Which of an upload's files is the student's work for a wanted name."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from autograder.errors import UploadError
from autograder.submission.contents import definitions, holds_work, is_export
from autograder.submission.listing import Entry, Parts
from autograder.submission.sources import Source, read_script, read_source

_CODE_SUFFIXES = (".py", ".ipynb", ".pyw", ".py.txt", ".ipynb.txt", ".ipynb.json")
# What browsers, file managers and Canvas add to a copy's name.
_COPY_PREFIX = r"(?:\w*_\d+_\d+_|.*_assignsubmission_file_)?(?:copy[ _]of[ _])*"
_COPY_SUFFIX = r"(?:[ _-]{0,3}(?:\(\d+\)|copy)|[ _-]\d+|-[0-9a-f]{8}-[0-9a-f-]{27}){0,5}"
_MAX_LISTED = 8


class Candidate(NamedTuple):
    entry: Entry
    source: Source


class Choice(NamedTuple):
    chosen: Candidate
    notes: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # other versions of the work, which only their names ruled out


def choose(
    entries: Sequence[Entry], wanted: str, *, stub: bytes, names: Collection[str]
) -> Choice | None:
    """Real work under the exact name wins, then the only other real work, then the stub."""
    if len(entries) == 1 and entries[0].parts[-1] == wanted:
        return Choice(_load(entries[0], wanted))
    stub = read_script(stub, name=wanted).code
    starter = _essence(stub)
    exact: list[Candidate] = []
    others: list[Candidate] = []
    stubs: list[Candidate] = []
    faults: list[UploadError] = []
    for entry in entries:
        name = entry.parts[-1]
        named_alike = is_copy_of(name, wanted)
        if not named_alike and not name.lower().endswith(_CODE_SUFFIXES):
            continue
        try:
            candidate = _load(entry, wanted)
        except UploadError as fault:
            if named_alike or name.lower().endswith(".ipynb"):
                faults.append(fault)
            continue
        code = candidate.source.code
        essence = _essence(code)
        if not essence or essence == starter:
            if named_alike or essence:
                stubs.append(candidate)
        elif name == wanted:
            exact.append(candidate)
        elif named_alike or (_defined(code, names) and not _is_client(candidate, wanted)):
            others.append(candidate)

    if names and len(exact) + len(others) + len(faults) > 1:
        # A stub with the student's name or an import added is still a stub.
        found = exact + others
        idle = [each for each in found if not holds_work(each.source.code, stub=stub, names=names)]
        if faults or len(idle) < len(found):
            stubs += idle
            exact = [each for each in exact if each not in idle]
            others = [each for each in others if each not in idle]

    real = exact or _likeliest(others, wanted, names)
    if not real and faults:
        raise faults[0]  # the damaged file may be the work, so the stub must not stand in for it
    if not real:
        return Choice(min(stubs, key=lambda each: _rank(each, wanted))) if stubs else None
    chosen = _only_one(sorted(real, key=lambda each: _rank(each, wanted)), entries)
    if chosen is None:
        raise UploadError(
            f"Several different files could be your {wanted}: "
            f"{listed(each.entry.path for each in real)}. "
            f"Send only the one to be graded, named {wanted}."
        )
    notes = [str(fault) for fault in faults]
    if stubs:
        notes.append(f"Ignored as untouched or empty: {listed(each.entry.path for each in stubs)}.")
    if rest := [each.entry.path for each in exact + others if each is not chosen]:
        notes.append(f"Graded {chosen.entry.path}, not {listed(rest)}.")
    return Choice(chosen, tuple(notes), _rivals(chosen, others, names) if exact else ())


def is_copy_of(name: str, wanted: str) -> bool:
    if name == wanted:
        return True
    stem, _, suffix = wanted.rpartition(".")
    if stem.lower() not in name.lower():
        return False
    suffixes = rf"(?:\.(?:{re.escape(suffix)}|ipynb|txt|json){_COPY_SUFFIX}){{0,3}}"
    pattern = _COPY_PREFIX + re.escape(stem) + _COPY_SUFFIX + suffixes
    if not re.fullmatch(pattern, name.strip(), re.IGNORECASE):
        return False
    # With no .py in it, NAME.txt or NAME.json is more likely to be data.
    return bool(re.search(rf"^[^.]*$|\.(?:{re.escape(suffix)}|ipynb)", name, re.IGNORECASE))


def original_name(name: str) -> str:
    """`helpers-1.py` was `helpers.py`."""
    found = re.fullmatch(rf"{_COPY_PREFIX}(.+?){_COPY_SUFFIX}(\.\w+)", name, re.IGNORECASE)
    return found[1] + found[2] if found else name


def imported(code: bytes) -> set[str]:
    """The files that the code would import, if they lay beside it."""
    lines = re.findall(r"(?m)^[ \t]*(?:from +(\w+)|import +([\w., ]+))", code.decode())
    return {f"{name}.py" for line in lines for name in re.findall(r"(?:^|,) *(\w+)", "".join(line))}


def listed(paths: Iterable[str]) -> str:
    every = list(paths)
    more = f" and {len(every) - _MAX_LISTED} more" if len(every) > _MAX_LISTED else ""
    return ", ".join(every[:_MAX_LISTED]) + more


def _load(entry: Entry, wanted: str) -> Candidate:
    return Candidate(entry, read_source(entry.read(), name=entry.path, wanted=wanted))


def _only_one(real: list[Candidate], entries: Sequence[Entry]) -> Candidate | None:
    """The copy with the most of its helpers beside it, if all copies and helpers agree."""
    if len(real) == 1:
        return real[0]
    if len({tuple(_essence(each.source.code)) for each in real}) > 1:
        return None
    words = set(re.findall(r"[\w-]+", real[0].source.code.decode()))
    copies = {each.entry for each in real}
    helpers: dict[Parts, dict[str, list[bytes]]] = {each.parts[:-1]: {} for each in copies}
    for entry in entries:
        folder, name = entry.parts[:-1], entry.parts[-1]
        if folder in helpers and name.partition(".")[0] in words and entry not in copies:
            helpers[folder][name] = _essence(entry.read())
    fullest = max(real, key=lambda each: len(helpers[each.entry.parts[:-1]]))
    every = helpers[fullest.entry.parts[:-1]]
    agree = all(every.get(name) == text for own in helpers.values() for name, text in own.items())
    return fullest if agree else None


def _likeliest(found: list[Candidate], wanted: str, names: Collection[str]) -> list[Candidate]:
    """Without the files that are plainly helpers or scratch work beside another."""
    found = _without_exports(found)
    defined = [(each, _defined(each.source.code, names)) for each in found]
    defined = [pair for pair in defined if pair[1]] or defined
    alike = [pair for pair in defined if is_copy_of(pair[0].entry.parts[-1], wanted)]
    # A test that imports the work and sets one of its names must not be taken for the work.
    imports = [(imported(each.source.code), own) for each, own in defined]
    helpers = {
        each.entry.parts[-1]
        for each, own in defined
        if any(each.entry.parts[-1] in files and not other < own for files, other in imports)
    }
    return [
        each
        for each, own in defined
        if is_copy_of(name := each.entry.parts[-1], wanted)
        or not (any(own < other for _, other in alike) or name in helpers)
    ] or found


def _rivals(chosen: Candidate, others: list[Candidate], names: Collection[str]) -> tuple[str, ...]:
    code = chosen.source.code
    helpers, own = imported(code), definitions(code) if others else ()
    return tuple(
        each.entry.path
        for each in others
        if each.entry.parts[-1] not in helpers
        and _defined(each.source.code, names)
        and definitions(each.source.code) != own
    )


def _without_exports(found: list[Candidate]) -> list[Candidate]:
    """Without the scripts that Jupyter or Colab made from one of the notebooks."""
    exports = [each for each in found if not each.source.notebook and is_export(each.source.code)]
    if not exports:
        return found
    notebooks = {definitions(each.source.code) for each in found if each.source.notebook}
    return [
        each
        for each in found
        if each not in exports or definitions(each.source.code) not in notebooks
    ]


def _is_client(candidate: Candidate, wanted: str) -> bool:
    """A script or test that uses the wanted file. A notebook may write the file and import it."""
    return not candidate.source.has_cells and wanted in imported(candidate.source.code)


def _defined(code: bytes, names: Collection[str]) -> set[str]:
    # A search and not a parse, since the file may have syntax errors.
    found = re.findall(r"(?m)^(?:(?:def|class) +(\w+)|(\w+) *(?::[^=\n]+)?=)", code.decode())
    return {function or variable for function, variable in found}.intersection(names)


def _essence(code: bytes) -> list[bytes]:
    """What stays the same however an editor saves the file."""
    lines = (line.rstrip().expandtabs(4) for line in code.splitlines())
    return [line for line in lines if line and not line.startswith(b"#")]


def _rank(candidate: Candidate, wanted: str) -> tuple[bool, int]:
    return candidate.entry.parts[-1] != wanted, len(candidate.entry.parts)
