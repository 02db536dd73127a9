"""Importing a student's files so that a failing statement costs only what depends on it."""

import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from autograder.sandbox.protocol import Load, Problem, Raised, Step, module_name
from autograder.sandbox.surroundings import describe_error
from autograder.submission.statements import split_statements

_MOST_PROBLEMS = 100
# Python has loaded these before any script starts, so no file of a student's can stand in for them.
_NEVER_SHADOWED = frozenset({*sys.builtin_module_names, "abc", "codecs", "io", "os", "stat"})


class Importer:
    """A finder and loader, in the sense of importlib, for the student's own Python files."""

    def __init__(self, request: Load, announce: Callable[[Step], None]) -> None:
        self.request = request
        self.sources = frozenset(request.sources)
        self.modules: dict[str, ModuleType] = {}
        self.problems: list[Problem] = []
        self._announce = announce
        self._files = {module_name(file): file for file in request.sources}
        self._namesakes = {
            name
            for name, file in self._files.items()
            if "/" not in file and (name in sys.modules or name in sys.stdlib_module_names)
        }
        self._folder = os.getcwd()
        self._running: Step | None = None
        self._loading = True

    def load(self) -> None:
        sys.meta_path.insert(0, self)
        sys.path.append(self._folder)
        for file in self.request.entries:
            self._module(module_name(file))
        self._loading = False

    def _module(self, name: str) -> ModuleType:
        if name not in self.modules:
            module = ModuleType(name)
            module.__file__ = os.path.join(self._folder, self._files[name])
            if name not in self._namesakes:
                sys.modules[name] = module
            self.exec_module(module)
        return self.modules[name]

    def _import(self, name: str, *context: Any, **options: Any) -> Any:
        """A student's `tokenize.py` is theirs alone. Libraries, and we, keep the real one."""
        relative = options.get("level", context[3] if len(context) > 3 else 0)
        if name in self._namesakes and name not in _NEVER_SHADOWED and not relative:
            return self._module(name)
        return builtins.__import__(name, *context, **options)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        file = self._files.get(name)
        if file is None or name in self._namesakes:
            return None
        spec = ModuleSpec(name, self, origin=os.path.join(self._folder, file))  # type: ignore[arg-type]
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.join(self._folder, os.path.dirname(file))]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = self._files[module.__name__]
        self.modules[module.__name__] = module
        if self._namesakes:
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        with open(os.path.join(self._folder, file), "rb", buffering=0) as handle:
            source = handle.read()
        done_through = 0
        if not (self.request.stepwise or file in self.request.cell_starts):
            done_through = self._run_whole(file, source, vars(module))
        if done_through < sys.maxsize:
            outer = self._running
            self._run_statements(file, source, vars(module), done_through)
            if outer:
                self._step(outer)

    def _run_whole(self, file: str, source: bytes, namespace: dict[str, Any]) -> int:
        """The quick way, for a file with no fault. Returns the last line that has had its turn."""
        try:
            code = compile(source, file, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return 0
        try:
            exec(code, namespace)
        except BaseException as error:
            self._record(error, ())
            inside = error.__traceback__.tb_next if error.__traceback__ else None
            return inside.tb_lineno if inside else 0
        return sys.maxsize

    def _run_statements(
        self, file: str, source: bytes, namespace: dict[str, Any], done_through: int
    ) -> None:
        from importlib.util import decode_source

        request = self.request
        skip = [line for name, line in request.skip if name == file]
        cell_starts = request.cell_starts.get(file, ())
        for statement in split_statements(decode_source(source), file, cell_starts):
            # An import can be repeated, and those beside one that failed have not run.
            again = statement.is_import and statement.first_line == done_through
            if statement.first_line <= done_through and not again:
                continue
            self._step(Step(file, statement.first_line))
            if any(statement.first_line <= line <= statement.last_line for line in skip):
                continue
            if statement.code is None:
                line = getattr(statement.error, "lineno", None) or statement.first_line
                text = str(getattr(statement.error, "msg", ""))[:300]
                raised = Raised([type(statement.error).__name__], text, [(file, line)])
                self._add(Problem(raised, list(statement.defines)))
            elif statement.is_definition or not request.definitions_only:
                try:
                    exec(statement.code, namespace)
                except BaseException as error:
                    self._record(error, statement.defines)

    def _step(self, step: Step) -> None:
        self._running = step
        if self._loading:  # a helper may also be imported later, from inside a function
            self._announce(step)

    def _record(self, error: BaseException, defines: tuple[str, ...]) -> None:
        if isinstance(error, MemoryError):
            # What it took may still be held, and would starve the rest. Only a new process helps.
            raise error
        self._add(Problem(describe_error(error, self.sources), list(defines)))

    def _add(self, problem: Problem) -> None:
        if len(self.problems) < _MOST_PROBLEMS and all(
            each.raised != problem.raised for each in self.problems
        ):
            self.problems.append(problem)
