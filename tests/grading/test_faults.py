"""One fault costs only what depends on it. Every runaway here is bounded, in case a limit fails."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.homework import DOUBLE, FULL, MEAN, ONLY_DOUBLE, feedback, grade_source, mean_that
from tests.support import COMMAND, write_tree

SPIN = "import time\nend = time.time() + 60\nwhile time.time() < end: pass\n"
DEAF = "import signal\nsignal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\n"
ALL_FDS = "import os\nfor fd in range(3, 64):\n    try: {}\n    except OSError: pass\n"

IN_A_FUNCTION = {
    "endless loop": (SPIN, "CPU time"),
    "loop that ignores signals": (DEAF + SPIN, "CPU time"),
    "loop inside C": ("return sum(range(10**10))", "CPU time"),
    "loop in a child": (
        "import os\nif os.fork() == 0:\n    sum(range(10**10))\nos.wait()",
        "timed out",
    ),
    "sleep": ("import time\ntime.sleep(60)", "took more than 1 s"),
    "stopped": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", "took more than"),
    "sys.exit": ("import sys\nsys.exit(0)", "SystemExit"),
    "os._exit": ("import os\nos._exit(0)", "ended the Python process"),
    "os._exit as a merge would": ("import os\nos._exit(75)", "crashed"),
    "kills its group": ("import os\nos.kill(0, 9)", "ended the Python process"),
    "segfault": ("import ctypes\nctypes.string_at(0)", "segmentation fault"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "input": ("return input()", "nobody is there"),
    "recursion": ("return mean(values)", "RecursionError"),
    "4 GB": ("return len(bytearray(4 * 2**30))", "more memory"),
    "4 GB of NumPy": ("import numpy\nreturn numpy.ones(2**29).sum()", "more memory"),
    "flood of output": ("for _ in range(10**8): print('x' * 1000)", "timed out"),
    "flood of files": ("for i in range(500): open(str(i), 'w').close()", "more than 50 files"),
    "huge file": ("open('f', 'wb').write(bytes(2**24))", "File too large"),
    "deep folders": (
        "import os\nfor i in range(1200): os.mkdir('d'); os.chdir('d')",
        "more than 50 files",
    ),
    "flood of processes": (
        "import os, time\nfor _ in range(20):\n    if os.fork() == 0:\n"
        "        time.sleep(30); os._exit(0)",
        "more than 4 processes",
    ),
    "closed pipes": (ALL_FDS.format("os.close(fd)"), "closed its connection"),
    "garbled pipes": (ALL_FDS.format("os.write(fd, b'junk' * 9)"), "wrote into the connection"),
    "huge value": ("return [0.5] * 5_000_000", "too large"),
    "huge string": ("return 'x' * 50_000_000", "too large"),
    "huge integer": ("return 1 << 80_000_000", "far more data"),
    "cyclic value": ("x = []\nx.append(x)\nreturn x", "contains itself"),
    "endless value": ("import itertools\nreturn itertools.count()", "endless"),
    "unprintable exception": (
        "class Odd(Exception):\n    def __str__(self): raise self\nraise Odd",
        "Odd",
    ),
    "NUL and surrogates": (
        "print('\\0\\ud800\\x1b[2J')\nraise ValueError('\\0\\udfff' * 9**6)",
        "ValueError",
    ),
    "patches a library": ("import builtins, math\nbuiltins.int = math.pi = None", "None"),
    "syntax error": ("return sum(values / len(values)", "work.py, line 2"),
}


@pytest.mark.parametrize(("body", "says"), IN_A_FUNCTION.values(), ids=IN_A_FUNCTION)
def test_a_fault_in_one_function_costs_only_that_function(homework, tmp_path, body, says):
    earned, results = grade_source(homework, mean_that(body), tmp_path)
    assert earned == ONLY_DOUBLE
    assert says in feedback(results, "mean")["output"]
    raw = (tmp_path / "results.json").read_bytes()
    assert len(raw) < 1_000_000
    text = json.dumps(json.loads(raw, parse_constant=pytest.fail), ensure_ascii=False).encode()
    assert b"\\u0000" not in text
    assert "\x1b" not in results["printed"]


AT_THE_TOP_LEVEL = {
    "raises": "1 / 0",
    "exits": "exit()",
    "asks for input": "name = input('Name? ')",
    "imports what is not there": "import no_such_package",
    "syntax error": "print 'hello'",
    "os._exit": "__import__('os')._exit(0)",
    "segfault": "__import__('ctypes').string_at(0)",
    "hangs": "sum(range(10**10))",
    "sleeps": "__import__('time').sleep(60)",
    "hangs, deaf to signals": f"exec({DEAF + SPIN!r})",
    "hoards memory": "for _ in range(400): hoard = [globals().get('hoard'), bytearray(2**22)]",
    "closes the pipes": "__import__('os').closerange(0, 64)",
}


@pytest.mark.parametrize("statement", AT_THE_TOP_LEVEL.values(), ids=AT_THE_TOP_LEVEL)
def test_a_fault_at_the_top_level_is_reported_and_costs_nothing(homework, tmp_path, statement):
    earned, results = grade_source(homework, f"{MEAN}{statement}\n{DOUBLE}", tmp_path)
    assert earned == FULL
    assert "work.py, line 3" in results["output"]


@pytest.mark.parametrize(
    "line",
    [
        "import no_such_package, operator",
        "import no_such_package; import operator",
        "from importlib import (\n    no_such_name,\n    import_module as load,\n)\n"
        "operator = load('operator')",
        "  import os\n  import operator",
    ],
)
@pytest.mark.parametrize("ending", ["", "print 'so the file runs statement by statement'"])
def test_a_faulty_import_keeps_its_sound_names(homework, tmp_path, line, ending):
    source = f"{line}\n{MEAN}def double(n):\n    return operator.mul(2, n)\n{ending}\n"
    earned, results = grade_source(homework, source, tmp_path)
    assert earned == FULL
    assert results["output"].count("work.py, line 1:") == 1


HARMLESS = {
    "breakpoint": "breakpoint()",
    "plt.show": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "libraries imported late": "import decimal, statistics, sqlite3, xml.dom.minidom",
    "own files": "open('log', 'a').write('x')\nimport shutil\nshutil.copy('log', 'copy')",
    "temporary files": "import tempfile\ntempfile.TemporaryFile().write(b'x')",
    "threads": "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(int).result()",
    "closes stdout": "import sys\nprint(1)\nsys.stdout.close()",
}


@pytest.mark.parametrize("lines", HARMLESS.values(), ids=HARMLESS)
def test_odd_but_right_work_keeps_its_points(tmp_path, lines):
    from tests.homework import YAML, make_course

    roomy = "\n".join(line for line in YAML.splitlines() if not line.startswith(("limits", "load")))
    course = make_course(tmp_path, roomy.replace("  double:", "    count: 4\n  double:"))
    source = mean_that(f"{lines}\nreturn sum(values) / len(values)")
    assert grade_source(course, source, tmp_path)[0] == FULL


def test_a_hang_names_its_call_and_line_and_stops_that_exercise(homework, tmp_path):
    _, results = grade_source(homework, mean_that("for _ in range(10**10): pass"), tmp_path)
    output = feedback(results, "mean")["output"]
    assert "mean([1, 2, 6])" in output
    assert "work.py, line 2: for _ in range" in output
    assert "typical inputs (hidden): not run" in output


def test_several_hanging_statements_leave_later_definitions_alone(homework, tmp_path):
    hang = "print(sum(range(10**10)))\n"
    source = f"{MEAN}{hang * 2}TWO = int('2')\ndef double(n):\n    return TWO * n\n"
    assert grade_source(homework, source, tmp_path)[0] == FULL


def test_a_fault_in_a_helper_module_costs_only_that_statement(homework, tmp_path):
    write_tree(tmp_path, {"upload/statistics.py": f"input()\n{MEAN}"})
    earned, results = grade_source(homework, f"from statistics import mean\n{DOUBLE}", tmp_path)
    assert earned == FULL
    assert "statistics.py, line 1" in results["output"]


@pytest.mark.parametrize("name", ["random", "tokenize", "numpy", "autograder", "worker"])
def test_a_helper_may_have_any_name(homework, tmp_path, name):
    write_tree(tmp_path, {f"upload/{name}.py": MEAN})
    source = f"# random\nimport {name}\n1 / 0\nmean = {name}.mean\n{DOUBLE}"
    assert grade_source(homework, source, tmp_path)[0] == FULL


SHARED_STATE = {
    "a global": ("FACTOR = 2", "global FACTOR; FACTOR = 3", "FACTOR * n"),
    "a list": ("FACTOR = [2]", "FACTOR[0] = 3", "FACTOR[0] * n"),
    "a default": ("def f(x=[2]): return x", "f()[0] = 3", "f()[0] * n"),
    "a cache": (
        "import functools\n@functools.cache\ndef f(): return [2]",
        "f()[0] = 3",
        "f()[0] * n",
    ),
    "a library": ("import operator", "operator.mul = max", "operator.mul(2, n)"),
    "a context": (
        "import decimal",
        "decimal.setcontext(decimal.Context(1))",
        "decimal.Decimal(n) * 2",
    ),
    "a file": (
        "open('f', 'w').write('2')",
        "open('f', 'w').write('3')",
        "int(open('f').read()) * n",
    ),
}


@pytest.mark.parametrize(("setup", "change", "use"), SHARED_STATE.values(), ids=SHARED_STATE)
def test_each_exercise_starts_from_the_loaded_state(homework, tmp_path, setup, change, use):
    source = (
        f"{setup}\ndef mean(values):\n    {change}\n    return sum(values) / len(values)\n"
        f"def double(n):\n    return {use}\n"
    )
    assert grade_source(homework, source, tmp_path)[0] == FULL


def test_an_exercise_gains_nothing_from_one_that_ran_before(homework, tmp_path):
    source = (
        "def mean(values):\n    global TWO\n    TWO = 2\n    return sum(values) / len(values)\n"
        "def double(n):\n    return TWO * n\n"
    )
    assert grade_source(homework, source, tmp_path)[0] == {"mean": 4, "double": 0}


def test_waiting_for_a_busy_cpu_is_not_charged(homework, tmp_path):
    """Six rivals on one core stretch 0.3 s of work past the 1 s clock limit."""
    body = (
        "import time\nif values == [1, 2, 6]:\n    end = time.process_time() + 0.3\n"
        "    while time.process_time() < end: pass\nreturn sum(values) / len(values)"
    )
    grade_source(homework, MEAN + DOUBLE, tmp_path)  # so that the key is compiled

    def pin():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    spin = [COMMAND[0], "-S", "-c", SPIN]
    rivals = [subprocess.Popen(spin, preexec_fn=pin, start_new_session=True) for _ in range(4)]
    try:
        assert grade_source(homework, mean_that(body), tmp_path, preexec_fn=pin)[0] == FULL
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def processes_under(folder):
    """Fork servers name their scratch folder on the command line, and workers inherit it."""
    found = []
    for entry in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [entry.parent.name] if os.fsencode(folder) in entry.read_bytes() else []
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_run(homework, tmp_path, open_folder, ending):
    leaves_a_child = (
        "import os, time\nif values == [1, 2, 6] and os.fork() == 0:\n"
        "    try: os.setsid()\n    except OSError: pass\n"
        "    open('started', 'w').close(); time.sleep(60); os._exit(0)\n"
        f"time.sleep({0.9 if ending else 0})"
    )
    write_tree(tmp_path, {"work.py": mean_that(leaves_a_child)})
    run = subprocess.Popen(
        [*COMMAND, "grade", homework, tmp_path / "work.py"],
        env={**os.environ, "TMPDIR": str(open_folder)},
        stdout=subprocess.DEVNULL,
    )
    if ending:
        wait_until(lambda: any("started" in files for _, _, files in os.walk(open_folder)))
        assert processes_under(open_folder)
        run.send_signal(ending)
    run.wait()
    if ending == signal.SIGKILL:
        wait_until(lambda: not processes_under(open_folder))
    assert processes_under(open_folder) == []
    assert list(open_folder.iterdir()) == []
