"""How to load a submission, learning from each attempt which top-level statements to leave out."""

import re

from autograder.results import Verdict
from autograder.sandbox.process import Fault
from autograder.sandbox.protocol import Load, Problem, Raised, Step
from autograder.submission.upload import Upload

_MOST_FAULTS = 30
_MOST_TIME_OUTS = 6
_SECONDS_AFTER_TIME_OUT = 2.0
_HEAVY_IMPORT = re.compile(rb"(?:import|from|,) +(scipy|matplotlib|pandas|seaborn)\b")


class LoadPlan:
    def __init__(self, upload: Upload, entries: list[str]) -> None:
        self._sources = [name for name in upload.files if name.endswith(".py")]
        self._entries = [name for name in entries if name in self._sources]
        self._cell_starts = {
            file: [cell.first_line for cell in notebook.cells]
            for file, notebook in upload.notebooks.items()
        }
        self.preload = modules_to_preload(b"\n".join(upload.files[f] for f in self._sources))
        self.problems: list[Problem] = []
        self._skip: list[tuple[str, int]] = []
        self._stepwise = self._definitions_only = False
        self.time_outs = 0
        self._last_step: Step | None = None
        self._hurried = False

    def request(self) -> Load:
        self._last_step = None
        self._hurried = self.time_outs > 0 and not self._skip
        return Load(
            self._entries,
            self._sources,
            self._cell_starts,
            self._skip,
            self._stepwise,
            self._definitions_only,
            reseed="numpy.random" in self.preload,
        )

    def allowance(self, step: Step) -> float | None:
        """Once the top level has used up its time, each later statement gets only a little."""
        if self.time_outs and self._skip and self._last_step:
            file, line = self._skip[0]
            self._hurried |= step.file == file and step.line > line
        self._last_step = step
        return _SECONDS_AFTER_TIME_OUT if self._hurried else None

    def learn_from(self, fault: Fault) -> bool:
        """Whether another attempt is worth making."""
        self.time_outs += fault.verdict is Verdict.TIMED_OUT
        frames = [(file, line) for file, line, _ in fault.stack]
        statements = [(file, line) for file, line, name in fault.stack if name == "<module>"]
        if self._stepwise and self._last_step:
            statements = [(self._last_step.file, self._last_step.line)]
        was_stepwise, self._stepwise = self._stepwise, True
        if statements and statements[-1] not in self._skip:
            self._skip.append(statements[-1])
            text = f"This statement {fault.reason}."
            self.problems.append(Problem(Raised([], text, frames[-3:] or statements[-1:]), []))
            if len(self._skip) < _MOST_FAULTS and self.time_outs < _MOST_TIME_OUTS:
                return True
        elif not was_stepwise:
            return True
        if self._definitions_only:
            return False
        self._definitions_only = True
        text = "After so many faults, only imports, definitions and plain assignments were run."
        self.problems.append(Problem(Raised([], text, []), []))
        return True


def modules_to_preload(source: bytes) -> list[str]:
    """The server imports these, so that their time and memory are not charged to the student."""
    modules = ["numpy.random", "random"] if b"random" in source else []
    modules += ["statistics"] if b"statistics" in source else []
    if not any(name in source for name in (b"scipy", b"matplotlib", b"pandas", b"seaborn")):
        return modules
    packages = set(_HEAVY_IMPORT.findall(source))
    if b"scipy" in packages:
        parts = ("special", "linalg", "optimize", "integrate", "stats")
        modules += [f"scipy.{part}" for part in parts if part.encode() in source]
    if packages & {b"matplotlib", b"seaborn"}:
        modules += ["matplotlib.pyplot", "matplotlib.backends.backend_agg"]
    if b"pandas" in packages:
        modules.append("pandas")
    return ["numpy.random", "random", *modules] if packages else modules
