"""The tester: a process on the trusted side that runs pytest once, for one submission."""

import copy
import io
import os
import sys
import traceback
import unittest
import zlib
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from autograder import wire
from autograder.checks.staff_tests import marks
from autograder.checks.staff_tests.ambience import Ambience, answer_for_files
from autograder.checks.staff_tests.imports import Absent, Importer, refuse_absent_names
from autograder.checks.staff_tests.messages import Ask, Done, Importing, Outcome, Plan, Testing
from autograder.checks.staff_tests.proxies import link_of
from autograder.checks.staff_tests.records import StaffTest
from autograder.checks.staff_tests.remote import Refusal, Remote
from autograder.results import Verdict
from autograder.sandbox.surroundings import reseed
from autograder.sandbox.worker import Line

_UNWANTED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath pastebin "
    "setuponly setupplan stepwise threadexception unraisableexception warnings"
)
_LONGEST_MESSAGE, _MOST_PRINTED = 4000, 60_000
_SKIPS = (unittest.SkipTest, pytest.skip.Exception, pytest.xfail.Exception)
_FAILURES = (AssertionError, pytest.fail.Exception)
# What student code gives cannot be the cause of these, unless it raised them itself.
_STAFF_FAULTS = (ImportError, OSError, SyntaxError)


class _Tester:
    """A pytest plugin."""

    def __init__(self, line: Line, plan: Plan) -> None:
        self._line, self._plan = line, plan
        self._folder = os.getcwd()
        self._remote = Remote(self._exchange, plan.precedent, is_library=self._is_library)
        self._importer = Importer(self._remote, plan.modules)
        self._ambience = Ambience(self._remote, self._is_library)
        self._unanswered = False
        self._errors: list[BaseException] = []
        self._reports: list[pytest.TestReport] = []

    def run(self) -> None:
        self._importer.install()
        self._ambience.install(self._plan.mentioned)
        if "doctest" in self._plan.mentioned:
            self._importer.forbid_doctests()
        answer_for_files(self._plan.uploaded)
        sys.path.insert(0, self._folder)
        _run_pytest(self)

    def _say(self, message: Any) -> None:
        if self._unanswered:  # an alarm of the test's own cut the wait short
            self._unanswered = False
            self._line.hear()
        self._line.say(wire.pack(message))

    def _exchange(self, letter: bytes) -> bytes:
        self._say(Ask(letter))
        self._unanswered = True
        answer = self._line.hear()
        self._unanswered = False
        return answer

    def _is_library(self, module: str) -> bool:
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        return module not in self._plan.modules and not file.startswith(self._folder + os.sep)

    @pytest.fixture
    def set_score(self) -> None:
        """The decorator passes the real one. This is for a parameter with no default."""

    @pytest.fixture
    def set_leaderboard_value(self) -> None:
        """As `set_score`."""

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, Any]:
        self._begin(Importing(""), "conftest.py")
        self._importer.lenient = True
        try:
            return (yield)
        except BaseException as error:
            self._errors.append(getattr(error, "cause", error))
            self._say(self._import_failure())
            raise

    def pytest_collection(self) -> bool:
        """A file is imported when its first test is due, since importing may call student code."""
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, name: str, obj: Any) -> list[Any] | None:
        if link_of(obj) or type(obj) is Absent:  # a student's `test_statistic` is no test
            return []
        for wrong in (obj, *(vars(obj).values() if type(obj) is type else ())):
            if type(wrong).__module__.startswith("gradescope_utils") and name != "_":
                raise TypeError(f"in {name}, @{type(wrong).__name__} needs parentheses")
        if type(obj).__name__ == "function" and type(getattr(obj, "__wrapped__", 0)) is type:
            raise TypeError(f"{name}: partial_credit and leaderboard are for tests, not classes")
        return None

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = call.excinfo.value
            wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
            self._errors.append(wrapped or error)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if self._plan.tests is None:
            self._list_tests(session)
        else:
            self._run_tests(session, self._plan.tests)
        return True

    def _begin(self, message: Importing | Testing, name: str) -> None:
        self._say(message)
        self._errors, self._reports = [], []
        self._remote.start_afresh()
        if not self._ambience.seeded:
            reseed(self._plan.seed + zlib.crc32(name.encode()))
            self._ambience.forget_seeds()

    def _collect(self, session: pytest.Session, file: str) -> dict[str, Any] | None:
        self._begin(Importing(file), file)
        self._importer.lenient = True
        try:
            items = session.perform_collect([os.path.join(self._folder, file)])
        except BaseException as error:
            self._errors.append(error)
        self._importer.lenient = False
        if not self._errors:
            return marks.named(list(items))
        self._say(self._import_failure())
        return None

    def _import_failure(self) -> Outcome:
        error, outcome = self._errors[0], self._failure()
        theirs = self._remote.refusal or self._frames(error) is not None
        if not theirs and (isinstance(error, _STAFF_FAULTS) or not self._remote.gave_values):
            return replace(outcome, verdict=Verdict.GRADER_ERROR)
        return outcome

    def _list_tests(self, session: pytest.Session) -> None:
        tests = []
        for file in self._plan.files:
            for name, item in (self._collect(session, file) or {}).items():
                try:
                    tests.append(marks.describe(name, item))
                except ValueError as error:
                    self._say(Outcome(Verdict.GRADER_ERROR, f"{item.name}: {error}", place=file))
        self._say(Done(tuple(tests), self._remote.precedent))

    def _run_tests(self, session: pytest.Session, tests: list[StaffTest]) -> None:
        files: dict[str, dict[str, Any] | None] = {}
        for index, test in enumerate(tests):
            if test.file not in files:
                files[test.file] = self._collect(session, test.file)
            if (items := files[test.file]) is None:
                continue
            self._begin(Testing(), test.name)
            if test.name not in items:
                self._say(Outcome(Verdict.NOT_RUN, "This test could not be set up for your code."))
                continue
            following = items.get(tests[index + 1].name) if index + 1 < len(tests) else None
            self._say(self._run_test(test, items[test.name], following))
        self._say(Done(precedent=self._remote.precedent if self._remote.recording else None))

    def _run_test(self, test: StaffTest, item: pytest.Function, following: Any) -> Outcome:
        marks.clear(item)
        try:
            item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        except (KeyboardInterrupt, pytest.exit.Exception) as error:
            self._errors.append(error)
            return replace(self._failure(), spoilt=True)
        return self._outcome(test, item)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, Any, Any]:
        function = marks.layers(item)[-1]
        if hasattr(function, "__code__"):
            refuse_absent_names(function)
        return (yield)

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """In the place of pytest's own, which spends long on a traceback that is never shown."""
        quiet = copy.copy(call)
        quiet.excinfo = None
        report = pytest.TestReport.from_item_and_call(item, quiet)
        if call.excinfo:
            self._errors.append(call.excinfo.value)
            report.outcome, report.longrepr = "failed", "failed"
        self._reports.append(report)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and not self._errors:  # a success that was declared a failure
            self._errors.append(AssertionError(str(report.longrepr)))

    def _outcome(self, test: StaffTest, item: pytest.Function) -> Outcome:
        last = self._reports[-1]
        printed = (last.capstdout + last.capstderr)[:_MOST_PRINTED]
        if self._errors or self._remote.refusal or self._remote.spoilt:
            expected = any(hasattr(report, "wasxfail") for report in self._reports)
            skipped = expected or all(isinstance(error, _SKIPS) for error in self._errors)
            skipped = skipped and not self._remote.refusal
            return replace(self._failure(), printed=printed, skipped=skipped)
        outcome = Outcome(Verdict.PASSED, printed=printed)
        if test.column:
            value = marks.value_set(item, "__leaderboard_value__")
            return replace(
                outcome, value=value[:200] if type(value) is str else marks.as_number(value)
            )
        if (given := marks.value_set(item, "__score__")) is marks.UNSET:
            message = "The test ended without setting a score."
            return Outcome(Verdict.WRONG, message, printed) if test.partial else outcome
        if (score := marks.as_number(given)) is None:
            shown = given if isinstance(given, float) else f"a {type(given).__name__}"
            return Outcome(Verdict.GRADER_ERROR, f"set_score was given {shown}, not a number")
        return replace(outcome, score=score)

    def _frames(self, error: BaseException) -> list[tuple[str, int]] | None:
        """None unless student code raised it."""
        return next((frames for each, frames in self._remote.raised if each is error), None)

    def _failure(self) -> Outcome:
        remote = self._remote
        error = Refusal(remote.refusal) if remote.refusal or not self._errors else self._errors[0]
        frames, text = self._frames(error), _text_of(error)
        if frames is None and isinstance(error, _SKIPS):
            verdict, message = Verdict.NOT_RUN, f"Skipped: {text}"
        elif frames is None and isinstance(error, _FAILURES):
            verdict, message = Verdict.WRONG, text or "An assertion failed."
        elif frames is None and type(error) in (ModuleNotFoundError, NameError):
            verdict, message = Verdict.GRADER_ERROR, f"{type(error).__name__}: {text}"
        elif isinstance(error, MemoryError):
            verdict, message = Verdict.OVER_LIMIT, "It needs more memory than a test may use."
        else:
            verdict, message = Verdict.RAISED, f"{type(error).__name__}: {text}".removesuffix(": ")
        message = message.replace(self._folder + os.sep, "")[:_LONGEST_MESSAGE]
        if remote.remark and not remote.refusal:
            message += f"\nNote: {remote.remark}."
        place = self._place(self._errors[0]) if self._errors else ""
        # Memory that is still held would starve the next tests.
        spoilt = remote.spoilt or verdict is Verdict.OVER_LIMIT
        return Outcome(verdict, message, frames=tuple(frames or ()), place=place, spoilt=spoilt)

    def _place(self, error: BaseException) -> str:
        steps = traceback.walk_tb(error.__traceback__)
        places = [(Path(frame.f_code.co_filename), line) for frame, line in steps]
        own = [(file, line) for file, line in places if file.is_relative_to(self._folder)]
        return f"{own[-1][0].relative_to(self._folder).as_posix()}:{own[-1][1]}" if own else ""


def _text_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def _run_pytest(plugin: object) -> None:
    """With no settings and no plugins but those in this folder's conftest.py files."""
    for name in [name for name in os.environ if name.startswith("PYTEST_")]:
        del os.environ[name]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = ["-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--capture=sys", "-qq", "--tb=no"]
    options += [f"-pno:{name}" for name in _UNWANTED_PLUGINS.split()]
    sys.stdout = sys.stderr = complaints = io.StringIO()
    pytest.main(options, plugins=[plugin])
    raise RuntimeError(complaints.getvalue())  # the judge ends a run that went well


def converse(line: Line) -> None:
    try:
        _Tester(line, wire.decoder(Plan)(line.hear())).run()
    except BaseException:
        line.say(wire.pack(Outcome(Verdict.GRADER_ERROR, traceback.format_exc(), spoilt=True)))
