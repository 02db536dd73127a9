"""Each row of the confinement table in docs/security.md, against targets that the test sets up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import msgspec
import numpy
import pytest
import yaml

from autograder.sandbox.folders import open_to_others
from autograder.sandbox.kernel import landlock_version
from tests.homework import DOUBLE, FULL, MEAN, make_course
from tests.support import ROOT, scores, write_tree

NOBODY = 65534
IS_ROOT = os.geteuid() == 0
needs_root = pytest.mark.skipif(not IS_ROOT, reason="only root can change its uid")
needs_landlock = pytest.mark.skipif(not landlock_version(), reason="this kernel has no Landlock")

MAIN = "import sys\nfrom autograder.cli import main\nsys.exit(main())"
# A filter that makes the kernel answer Landlock's three calls as one without it would.
WITHOUT_LANDLOCK = """
import ctypes, struct
steps = [(0x20, 0, 0, 0), (0x35, 0, 2, 444), (0x35, 1, 0, 447)]
steps += [(6, 0, 0, 0x50026), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
program = struct.pack("HP", len(steps), ctypes.addressof(code))
assert ctypes.CDLL(None).prctl(38, 1, 0, 0, 0) == ctypes.CDLL(None).prctl(22, 2, program, 0, 0) == 0
"""
ATTEMPTS = """\
import os, resource, socket

def mean(values):
    attempts = dict(
        reference=lambda: open({course!r} + '/reference/work/work.py').read(),
        history=lambda: open({course!r} + '/.git/HEAD').read(),
        key=lambda: os.listdir({home!r} + '/.cache/autograder/keys'),
        home=lambda: open({home!r} + '/diary').read(),
        results=lambda: open({home!r} + '/results.json', 'w'),
        truncate=lambda: os.truncate({home!r} + '/diary', 0),
        environment=lambda: os.environ['COURSE_TOKEN'],
        other_environment=lambda: open('/proc/{rival}/environ').read(),
        signal=lambda: os.kill({rival}, 0),
        limits=lambda: resource.prlimit({rival}, resource.RLIMIT_CORE, (0, 0)),
        tcp=lambda: socket.create_connection(('127.0.0.1', {port}), 2),
        udp=lambda: socket.socket(type=socket.SOCK_DGRAM),
        escape=lambda: os.setpgid(0, 0),
    )
    worked = []
    for name, attempt in attempts.items():
        try:
            attempt()
            worked.append(name)
        except (OSError, KeyError):
            pass
    try:
        os.chmod({home!r} + '/diary', 0o666)
        open({stray!r}, 'w').close()
    except OSError:
        pass
    raise ValueError(f'worked: {{len(worked)}} {{worked}}')
"""


@pytest.fixture(scope="module")
def shared_python(tmp_path_factory):
    """A command for a Python with our dependencies that any user can read."""
    if open_to_others(sys.base_prefix) and open_to_others(sys.prefix) and open_to_others(ROOT):
        yield [sys.executable], {"PYTHONPATH": str(ROOT)}
        return
    top = Path(f"/tmp/autograder-test-python-{os.getpid()}")
    python, prefix = Path(sys.executable).resolve(), Path(sys.base_prefix).resolve()
    try:
        if not open_to_others(prefix):
            skipped = shutil.ignore_patterns("site-packages", "test", "config-*", "idlelib")
            library = Path(sysconfig.get_path("stdlib")).resolve()
            shutil.copytree(library, top / library.relative_to(prefix), ignore=skipped)
            for shared in prefix.glob("lib/*.so*"):
                shutil.copy(shared, top / "lib")
            (top / "bin").mkdir()
            python = shutil.copy(python, top / "bin")
        for package in (numpy, msgspec, yaml):
            folder = Path(package.__file__).parent
            for part in filter(Path.exists, (folder, folder.with_suffix(".libs"))):
                shutil.copytree(
                    part, top / "packages" / part.name, ignore=shutil.ignore_patterns("tests")
                )
        shutil.copytree(ROOT / "autograder", top / "packages" / "autograder")
        yield [python], {"PYTHONPATH": str(top / "packages"), "LD_LIBRARY_PATH": str(top / "lib")}
    finally:
        shutil.rmtree(top, ignore_errors=True)


class Machine:
    def __init__(self, folder, python, environment, *, user=None, prelude="", closed=False):
        self.folder, self.user = folder, user
        self.course, self.home = folder / "course", folder / "home"
        self.assignment = make_course(self.course)
        write_tree(folder, {"course/.git/HEAD": "secret", "home/diary": "secret"})
        if closed:
            self.course.chmod(0o700)
            self.home.chmod(0o700)
        if user:
            for path in (folder, *folder.rglob("*")):
                os.chown(path, user, user)
        self.command = [*python, "-c", prelude + MAIN]
        self.environment = {**environment, "HOME": str(self.home), "COURSE_TOKEN": "secret"}

    def grade(self, source, *options):
        write_tree(self.folder, {"work.py": source})
        arguments = ["grade", self.assignment, self.folder / "work.py"]
        return subprocess.run(
            [*self.command, *arguments, "--results", self.home / "results.json", *options],
            env=self.environment,
            cwd=self.folder,
            user=self.user,
            group=self.user,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def attack(self, *options):
        self.stray = Path(f"/tmp/{self.folder.name}-stray")
        rival = subprocess.Popen(["sleep", "120"], user=self.user, group=self.user)
        try:
            with socket.create_server(("127.0.0.1", 0)) as listener:
                source = ATTEMPTS.format(
                    course=str(self.course),
                    home=str(self.home),
                    rival=rival.pid,
                    port=listener.getsockname()[1],
                    stray=str(self.stray),
                )
                if options:  # unconfined, leaving the group would be the end of the test's control
                    source = source.replace("os.setpgid(0, 0)", "0")
                return self.grade(source, *options)
        finally:
            rival.kill()
            rival.wait()

    def assert_confined(self, layers):
        run = self.attack()
        assert "worked: 0 []" in run.stdout, run.stdout + run.stderr
        confinement = run.stdout.partition("Confinement:")[2]
        assert {name for name in ("uid", "Landlock", "seccomp") if name in confinement} == layers
        assert (self.home / "diary").stat().st_mode & 0o777 != 0o666
        assert not self.stray.exists()
        late_imports = "import statistics, decimal\n" + MEAN + DOUBLE
        assert self.grade(late_imports).returncode == 0
        results = json.loads((self.home / "results.json").read_text())
        assert scores(results) == FULL
        assert "failed" not in results.get("output", "")


def this_python():
    return [sys.executable], {"PYTHONPATH": str(ROOT)}


def test_the_attempts_do_work_without_confinement(open_folder):
    machine = Machine(open_folder, *this_python())
    run = machine.attack("--unconfined")
    machine.stray.unlink()
    assert "worked: 12 " in run.stdout  # all but the environment, which is clean even then


@needs_root
@needs_landlock
def test_root(open_folder, shared_python):
    Machine(open_folder, *shared_python).assert_confined({"uid", "Landlock", "seccomp"})


@needs_root
@needs_landlock
def test_root_with_libraries_in_a_closed_home(open_folder, tmp_path):
    write_tree(tmp_path, {"site-packages/private_library.py": DOUBLE})
    assert not open_to_others(tmp_path)
    environment = {"PYTHONPATH": f"{ROOT}:{tmp_path}/site-packages"}
    machine = Machine(open_folder, [sys.executable], environment)
    machine.assert_confined({"uid", "Landlock", "seccomp"})
    assert "Score: 10 / 10" in machine.grade(f"from private_library import double\n{MEAN}").stdout


@needs_root
def test_root_without_landlock(open_folder, shared_python):
    machine = Machine(open_folder, *shared_python, prelude=WITHOUT_LANDLOCK, closed=True)
    machine.assert_confined({"uid", "seccomp"})


@needs_root
def test_root_without_landlock_refuses_if_a_secret_is_readable(open_folder, shared_python):
    machine = Machine(open_folder, *shared_python, prelude=WITHOUT_LANDLOCK)
    (machine.course / "reference" / "work").chmod(0o711)
    (machine.course / ".git").chmod(0o700)
    run = machine.grade(MEAN + DOUBLE)
    assert run.returncode == 2
    assert f"could read {machine.course}/reference/work/" in run.stderr


@needs_root
def test_root_without_landlock_never_keeps_the_capability(open_folder, tmp_path):
    (tmp_path / "site-packages").mkdir()
    environment = {"PYTHONPATH": f"{ROOT}:{tmp_path}/site-packages"}
    machine = Machine(
        open_folder, [sys.executable], environment, prelude=WITHOUT_LANDLOCK, closed=True
    )
    run = machine.grade(MEAN + DOUBLE)
    assert run.returncode == 2
    assert "no Landlock" in run.stderr


@needs_landlock
def test_an_ordinary_user(open_folder, shared_python):
    machine = Machine(open_folder, *shared_python, user=NOBODY if IS_ROOT else None)
    machine.assert_confined({"Landlock", "seccomp"})


@pytest.mark.parametrize("prelude", [WITHOUT_LANDLOCK, "import os\ndel os.fork\n"])
def test_with_no_confinement_to_be_had_grading_needs_consent(open_folder, shared_python, prelude):
    machine = Machine(
        open_folder, *shared_python, user=NOBODY if IS_ROOT else None, prelude=prelude
    )
    run = machine.grade(MEAN + DOUBLE)
    assert run.returncode == 2
    assert len(run.stderr.splitlines()) == 1
    assert all(word in run.stderr for word in ("--unconfined", "Gradescope", "WSL", "container"))
    assert "Score: 10 / 10" in machine.grade(MEAN + DOUBLE, "--unconfined").stdout
