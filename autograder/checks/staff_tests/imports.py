"""Importing the submission from a staff test."""

import builtins
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, NoReturn

from autograder.checks.staff_tests.proxies import link_of
from autograder.checks.staff_tests.remote import Remote


class Absent:
    """Imported in the place of a missing name, which then costs only the tests that use it."""

    def __init__(self, remote: Remote, reason: str) -> None:
        self._remote, self._reason = remote, reason
        remote.gave_values = True  # an error from now on may be the student's doing

    def refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._remote.refuse(self._reason)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_") or name == "pytestmark":  # pytest is looking around
            raise AttributeError(name)
        self.refuse()

    __call__ = __bool__ = __eq__ = __iter__ = __getitem__ = __len__ = __float__ = refuse
    __hash__ = object.__hash__


class Importer:
    """A finder and loader, in the sense of importlib, for the submission's modules."""

    def __init__(self, remote: Remote, modules: list[str]) -> None:
        self.lenient = False  # while a file of tests is being imported
        self._remote, self._names = remote, modules
        self._loaded: set[str] = set()
        self._import = builtins.__import__

    def install(self) -> None:
        for name in self._names:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        vars(builtins)["__import__"] = self._import_statement

    def forbid_doctests(self) -> None:
        """doctest would run the student's examples here, beside the answers."""
        import doctest

        find = doctest.DocTestFinder.find

        def find_in_staff_code(finder: Any, source: Any, *args: Any, **kwargs: Any) -> Any:
            if link_of(source) or getattr(source, "__name__", None) in self._names:
                self._remote.refuse("a staff test cannot run the doctests of the submission")
            return find(finder, source, *args, **kwargs)

        doctest.DocTestFinder.find = find_in_staff_code  # type: ignore[assignment, method-assign]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._names else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        target = self._remote.ask("import", spec.name, origin="import")
        if target is None and not self.lenient:
            self._remote.refuse(_not_uploaded(spec.name))
        return _module(spec.name, target, self._remote)

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self._loaded:
            self._remote.refuse(f"{module.__name__} is loaded once, and a test cannot reload it")
        self._loaded.add(module.__name__)

    def _import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        if level or name not in self._names:
            return self._import(name, globals, locals, fromlist, level)
        module = import_module(name)
        if vars(module)["_target_"] is None and not self.lenient:
            self._remote.refuse(_not_uploaded(name))
        if not (fromlist and self.lenient):
            return module
        precedent, names = self._remote.precedent, ModuleType(name)
        if self._remote.recording:
            exports = self._remote.ask("exports", vars(module)["_target_"])
            precedent.exports[name] = dict(exports)
        # `*` means the reference's names, or a student could replace the test's `abs` or `np`.
        exports = precedent.exports.get(name, {})
        vars(names)["__all__"] = list(exports)
        for each in exports if "*" in fromlist else fromlist:
            library, _, member = exports.get(each, "").partition(":")
            if library and not member:
                vars(names)[each] = import_module(library)
            elif member == each and "*" in fromlist:
                vars(names)[each] = getattr(import_module(library), member)
            else:
                vars(names)[each] = self._member(module, each)
        return names

    def _member(self, module: ModuleType, name: str) -> Any:
        if vars(module)["_target_"] is None:
            return Absent(self._remote, _not_uploaded(module.__name__))
        try:
            return getattr(module, name)
        except AttributeError:
            if self._remote.recording:
                raise
            return Absent(self._remote, f"{module.__name__}.py does not define `{name}`")


def _not_uploaded(module: str) -> str:
    return f"{module}.py is not in the upload"


def _module(name: str, target: Any, remote: Remote) -> ModuleType:
    class Submission(ModuleType):
        def __getattr__(self, attribute: str) -> Any:
            if attribute == "__file__":
                raise AttributeError(f"the text of {name}.py is not available to staff tests")
            if attribute.startswith(("__", "_pytest")):
                raise AttributeError(attribute)
            if target is None:
                remote.refuse(_not_uploaded(name))
            value = remote.ask("get", target, attribute, origin=attribute)
            if remote.recording:
                remote.precedent.used.setdefault(name, set()).add(attribute)
            return value

        def __setattr__(self, attribute: str, value: Any) -> None:
            if attribute.startswith("__"):  # the import system's own
                super().__setattr__(attribute, value)
            else:
                setattr(target, attribute, value)

        def __delattr__(self, attribute: str) -> None:
            delattr(target, attribute)

        def __dir__(self) -> list[str]:
            return dir(target)

        @property
        def __doc__(self) -> Any:  # type: ignore[override]
            return target and remote.ask("get", target, "__doc__")

    module = Submission(name)
    vars(module)["_target_"] = target
    return module


def refuse_absent_names(function: Any) -> None:
    """Otherwise `assertIsNotNone(name)` or `callable(name)` would pass for a missing one."""
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if type(each) is CodeType]
    # A name may be in `co_names` as an attribute, so the instructions decide.
    if any(type(value) is Absent for value in function.__globals__.values()):
        from dis import get_instructions

        for instruction in (each for code in codes for each in get_instructions(code)):
            if instruction.opname == "LOAD_GLOBAL":
                value = function.__globals__.get(instruction.argval)
                if type(value) is Absent:
                    value.refuse()
