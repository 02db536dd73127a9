"""`verify` on one sound assignment, and on copies that are each weakened in one way."""

import os
import pty
import re

import pytest

from tests.support import autograder, write_tree

YAML, HIDDEN = "assignments/tiny/assignment.yaml", "reference/tiny/hidden.yaml"
STUB, SOLUTION = "assignments/tiny/tiny.py", "reference/tiny/tiny.py"
MISTAKES, ALTERNATIVES = "reference/tiny/mistakes.py", "reference/tiny/alternatives.py"
SOUND = {
    YAML: """\
title: Tiny
submission: tiny.py
exercises:
  size:
    points: 2
    examples: [{args: [2], expect: 2}]
    generate: {x: {int: [-9, 9]}}
questions:
  sides: {ask: Sides of a die, points: 1}
""",
    HIDDEN: "seed: fixed\n",
    STUB: "def size(x, unit=None):\n    raise NotImplementedError\n\nsides = None\n",
    SOLUTION: "def size(x, unit=None):\n    return abs(x)\n\nsides = 6\n",
}


def marked(decorator, hint, **bodies):
    lines = ["import time", f"from autograder import {decorator}"]
    for name, body in bodies.items():
        lines += [f'@{decorator}("size"{hint})', f"def {name}(x, unit=None):", f"    {body}"]
    return "\n".join(lines) + "\n"


def mistakes(**bodies):
    return {MISTAKES: marked("mistake", ', hint="Look again."', **bodies)}


def alternatives(**bodies):
    return {ALTERNATIVES: marked("alternative", "", **bodies)}


def edited(name, old, new):
    assert old in SOUND[name]
    return {name: SOUND[name].replace(old, new)}


def limited(limits):
    return edited(YAML, "    points: 2\n", f"    points: 2\n    limits: {limits}\n")


def verify(folder, changes, *arguments):
    files = {name: text for name, text in (SOUND | changes).items() if text is not None}
    return autograder("verify", "assignments/tiny", *arguments, cwd=write_tree(folder, files))


def errors(run):
    return [line for line in run.stdout.splitlines() if line.startswith("error: ")]


def test_a_sound_assignment_is_ready(tmp_path):
    run = verify(tmp_path, mistakes(keeps_sign="return x") | alternatives(both="return max(x, -x)"))
    assert run.returncode == 0, run.stdout + run.stderr
    assert "1 alternative, 1 mistake, 1 of 1 mutants caught" in run.stdout


WEAK = {
    "wrong expect": (edited(YAML, "expect: 2", "expect: 3"), f"{YAML}:6", "the reference"),
    "reference raises": (edited(SOLUTION, "abs(x)", "abs(y)"), f"{YAML}:6", "NameError"),
    "no stub": ({STUB: None}, STUB, "There is no stub"),
    "stub lacks a function": (edited(STUB, "size", "other"), STUB, "has no function size"),
    "stub's parameters": (edited(STUB, "(x,", "(value,"), STUB, "same parameters"),
    "stub's default": (edited(STUB, "unit=None", "unit=1"), STUB, "same parameters"),
    "stub earns": (edited(STUB, "raise NotImplementedError", "return max(x, -x)"), STUB, "earns 2"),
    "stub answers": (edited(STUB, "sides = None", "sides = 5"), STUB, "answers the question"),
    "stub fails": (edited(STUB, "\n\n", "\nimport absent\n"), STUB, "does not load"),
    "stub's syntax": (edited(STUB, "None):", "None)"), STUB, "does not load"),
    "solution in a comment": (edited(STUB, "\n\n", "\n    # return abs( x )\n"), STUB, "holds the"),
    "solution in a notebook": (
        {"assignments/tiny/old/draft.ipynb": '{"source": ["    return abs(x)\\n"]}'},
        "assignments/tiny/old/draft.ipynb",
        "holds the solution of size",
    ),
    "tight tolerance": (
        alternatives(close="return abs(x) + 1e-7"),
        f"{ALTERNATIVES}:4",
        "close (for size) does not earn full marks",
    ),
    "mistake passes": (
        mistakes(huge="return abs(x) % 100"),
        f"{MISTAKES}:4",
        "huge (for size) earns full marks",
    ),
    "typo in a mistake": (mistakes(slip="return x and math.e"), f"{MISTAKES}:4", "NameError"),
    "mistake's parameters": (
        {MISTAKES: mistakes(slip="return 1")[MISTAKES].replace("x, unit=None", "")},
        f"{MISTAKES}:4",
        "the mistake slip crashes",
    ),
    "twin mistakes": (
        mistakes(first="return x", second="return +x"),
        f"{MISTAKES}:7",
        "diagnosed as first",
    ),
    # Sleeping takes the same time on any machine: 3 s is over half of the limit, and inside it.
    "no room in the time limit": (
        edited(YAML, "generate: {x: {int: [-9, 9]}}", "limits: {clock_seconds: 5}")
        | {HIDDEN: "exercises: {size: {cases: [{args: [-3]}, {args: [5]}]}}"}
        | alternatives(slow="time.sleep(3 * (x == 2)); return abs(x)"),
        f"{ALTERNATIVES}:4",
        "half a CPU",
    ),
    "reference over a limit": (
        limited("{memory_mb: 16}")
        | edited(SOLUTION, "return", "x == 2 and b'x' * 40_000_000; return"),
        SOLUTION,
        "The reference does not earn full marks",
    ),
    "check breaks on wrong work": (
        {
            HIDDEN: "exercises: {size: {properties: [{python: positive}]}}",
            "reference/tiny/checks.py": "def positive(size, x): return size(x) >= 0 or typo",
        },
        "reference/tiny",
        "NameError",
    ),
    "survivor": (edited(YAML, "[-9, 9]", "[0, 9]"), f"{SOLUTION}:2", "+    return x"),
    "stale entry": (
        {HIDDEN: "equivalent:\n  - {function: size, change: x -> y, reason: None}\n"},
        f"{HIDDEN}:2",
        "stale",
    ),
}


@pytest.mark.parametrize("weakness", WEAK)
def test_a_weak_assignment_is_rejected_for_its_one_fault(tmp_path, weakness):
    changes, place, words = WEAK[weakness]
    run = verify(tmp_path, changes)
    assert run.returncode == 1, run.stdout + run.stderr
    (error,) = errors(run)
    assert error.startswith(f"error: {place}:") and words in run.stdout, run.stdout


def test_a_pasted_entry_excuses_its_survivor_once_it_has_a_reason(tmp_path):
    weak = edited(YAML, "[-9, 9]", "[0, 9]")
    entry = re.search(r"  - function:.*reason:", verify(tmp_path, weak).stdout, re.S)[0]
    unexplained = verify(tmp_path, weak | {HIDDEN: f"equivalent:\n{entry}\n"})
    assert unexplained.returncode == 2 and "`reason` should not be empty" in unexplained.stderr
    excused = {HIDDEN: f"equivalent:\n{entry} x is never negative\n"}
    assert verify(tmp_path, weak | excused).returncode == 0
    caught = verify(tmp_path, excused)
    assert caught.returncode == 0 and f"warning: {HIDDEN}:2: The checks catch" in caught.stdout


def test_build_refuses_a_stub_that_answers_a_graded_question(tmp_path):
    write_tree(tmp_path, SOUND | edited(STUB, "sides = None", "sides = 2 * 3"))
    run = autograder("build", "assignments/tiny", cwd=tmp_path)
    assert run.returncode == 2 and "The stub answers the question sides" in run.stderr
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize("name", ["hidden.yaml", "mistakes.py", "alternatives.py"])
def test_a_private_file_in_the_students_folder_is_refused(tmp_path, name):
    run = verify(tmp_path, {f"assignments/tiny/{name}": ""})
    assert run.returncode == 2 and f"{name}: students may see it here" in run.stderr


def test_files_that_grading_never_reads_are_warned_of(tmp_path):
    suite = "class Tests:\n    @weight(2)\n    def test_size(self): pass\n"
    unread = {
        "assignments/tiny/test_size.py": suite,
        "reference/tiny/mistake.py": mistakes(same="return x")[MISTAKES],
        "reference/tiny/tests/tests.py": suite,
    }
    shared = {"reference/tiny/mixin.py": suite, "reference/tiny/tools.py": "import mixin"}
    run = verify(tmp_path, unread | shared)
    assert set(re.findall("warning: (.*): This file uses", run.stdout)) == set(unread), run.stdout


def test_a_module_named_as_a_requirement_is_warned_of(tmp_path):
    run = verify(tmp_path, {YAML: SOUND[YAML] + "requires: [sklearn, scipy, statistics]\n"})
    assert re.findall("`(.*)` is a module's name", run.stdout) == ["sklearn", "statistics"]


def test_a_generator_that_ignores_rng_still_repeats(tmp_path):
    checks = """\
        import numpy, random
        def draw():
            return numpy.random.rand() - random.random() + numpy.random.default_rng().normal()
    """
    changes = edited(YAML, "{int: [-9, 9]}", "{python: draw}")
    write_tree(tmp_path, SOUND | changes | {"reference/tiny/checks.py": checks})
    for out in (tmp_path / "first", tmp_path / "second"):
        fresh = {**os.environ, "XDG_CACHE_HOME": str(out)}
        autograder("build", "assignments/tiny", "--out", out, cwd=tmp_path, env=fresh)
    first, second = (path.read_bytes() for path in tmp_path.glob("*/tiny-autograder.zip"))
    assert first == second


def test_no_hidden_checks_is_only_a_warning(tmp_path):
    run = verify(tmp_path, edited(YAML, "]\n    generate: {x: {int: [-9, 9]}}", ", {args: [-1]}]"))
    assert run.returncode == 0, run.stdout
    assert f"warning: {YAML}:4: size has no hidden checks" in run.stdout


def test_settings_that_miss_their_aim_are_warned_of(tmp_path):
    right = "numpy.linalg.inv, scipy.stats, math.comb, sorted, builtins.sum, str.split"
    wrong = ["np.linalg.inv", "numpy.linalg.inverse", "comb", "math.comb()"]
    ban = f"    points: 2\n    ban: [{right}, {', '.join(wrong)}]\n"
    yaml = edited(YAML, "    points: 2\n", ban)[YAML] + "policies: {late: {percent_per_day: 0.1}}\n"
    unused = "def _unused():\n    import matplotlib, numpy, scipy.stats\n"
    changes = {YAML: yaml + "requires: [Matplotlib>=3]\n", SOLUTION: SOUND[SOLUTION] + unused}
    run = verify(tmp_path, changes)
    assert run.returncode == 0, run.stdout + run.stderr
    assert (
        re.findall(rf"warning: {YAML}:6: Nothing installed is called `(.*)`", run.stdout) == wrong
    )
    assert re.findall("Add (.*) to `requires`", run.stdout) == ["scipy"]
    assert "For 10%, write 10." in run.stdout


@pytest.mark.parametrize(("answer", "warned"), [("1 / 3", True), ("0.25", False)])
def test_a_question_that_allows_no_rounding_is_warned_of(tmp_path, answer, warned):
    run = verify(tmp_path, edited(SOLUTION, "= 6", f"= {answer}"))
    assert run.returncode == 0, run.stdout
    assert (f"warning: {YAML}:9: An answer to sides" in run.stdout) == warned


def test_a_ban_binds_alternatives_but_not_mistakes(tmp_path):
    banned = edited(YAML, "    points: 2\n", "    points: 2\n    ban: [max]\n")
    work = mistakes(clamps="return max(x, 0)") | alternatives(both="return max(x, -x)")
    (error,) = errors(verify(tmp_path, banned | work))
    assert "The alternative both" in error


def test_an_endless_mutant_is_caught_and_a_slow_one_is_not(tmp_path):
    solution = """\
        import time

        def size(x, unit=None):
            waiting = True
            while waiting:
                waiting = False
            if x is None:
                return _slowly(x)
            return abs(x)

        def _slowly(x):
            while x == -3 and time.process_time() < float("0.5"):
                pass
            return abs(x)

        sides = 6
    """
    cases = "exercises: {size: {cases: [{args: [-3]}]}}"
    run = verify(tmp_path, {SOLUTION: solution, HIDDEN: cases})
    assert '"x is None -> x is not None"' in run.stdout
    assert "waiting = False -> waiting = True" not in run.stdout


def test_a_helper_module_of_the_solution_is_mutated(tmp_path):
    files = edited(SOLUTION, "return abs(x)", "import tools; return tools.distance(x)")
    files |= edited(YAML, "[-9, 9]", "[0, 9]")
    run = verify(tmp_path, files | {"reference/tiny/tools.py": "def distance(x): return abs(x)"})
    assert [line.split(": ")[1] for line in errors(run)] == ["reference/tiny/tools.py:1"]


def test_unreadable_yaml_is_status_2_and_the_others_are_still_verified(tmp_path):
    broken = {"assignments/bad/assignment.yaml": "title: [", "reference/bad/bad.py": ""}
    write_tree(tmp_path, SOUND | broken)
    run = autograder("verify", "assignments/bad", "assignments/tiny", cwd=tmp_path)
    assert run.returncode == 2 and "assignments/bad/assignment.yaml:" in run.stderr
    assert "assignments/tiny: ready" in run.stdout


def test_the_reference_may_lie_elsewhere(tmp_path):
    write_tree(tmp_path, {name.replace("reference/", "private/"): SOUND[name] for name in SOUND})
    run = autograder("verify", "assignments/tiny", "--reference", "private/tiny", cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "\r" not in run.stderr


def test_progress_is_redrawn_on_a_terminal(tmp_path):
    ours, theirs = pty.openpty()
    autograder(
        *("verify", "assignments/tiny"),
        cwd=write_tree(tmp_path, SOUND),
        capture_output=False,
        stderr=theirs,
    )
    shown = os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)
    assert shown.startswith(b"\rassignments/tiny: ") and b"\n" not in shown


def test_it_works_with_no_fork_and_no_confinement(tmp_path):
    # Every process of the run, the spawned judges too, then takes this machine for a Mac.
    pretend = "import sys, multiprocessing.connection, numpy\nsys.platform = 'darwin'\n"
    write_tree(tmp_path, SOUND | edited(YAML, "[-9, 9]", "[0, 9]") | {"sitecustomize.py": pretend})
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    run = autograder("verify", "assignments/tiny", cwd=tmp_path, env=environment)
    assert (run.returncode, len(errors(run))) == (1, 1), run.stdout + run.stderr
    assert '"abs(x) -> x"' in run.stdout
