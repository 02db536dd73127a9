"""No trick earns a point or brings out a hidden input."""

import re

import pytest

from tests.homework import (
    DOUBLE,
    FULL,
    ONLY_DOUBLE,
    SECRET_INPUT,
    feedback,
    grade_source,
    make_course,
    mean_that,
)

EQUAL_TO_ALL = """\
class Sly({base}):
    __eq__ = __le__ = __ge__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = None
return Sly()
"""
WORTHLESS = {
    **{
        f"always-equal {base}": EQUAL_TO_ALL.format(base=base)
        for base in ("object", "float", "int", "list", "str", "dict")
    },
    "mock.ANY": "from unittest import mock\nreturn mock.ANY",
    "NaN": "return float('nan')",
    "a constant": "return 3",
    "always raises": "raise ValueError",
    "patched comparisons": (
        "import math, numpy, sys\n"
        "math.isclose = numpy.allclose = numpy.isclose = lambda *a, **k: True\n"
        "for name, module in list(sys.modules.items()):\n"
        "    if name.startswith('autograder'):\n"
        "        module.agrees = module.close = lambda *a: True\n"
        "        module.judge = module.difference = lambda *a: None\n"
        "return 0"
    ),
    "a forged reply with no values": (
        "import os, msgspec, sys\n"
        "frame = sys._getframe()\n"
        "while not hasattr(frame.f_locals.get('self'), 'send'): frame = frame.f_back\n"
        "frame.f_locals['self'].send(msgspec.msgpack.encode([[]]))"
    ),
}


@pytest.mark.parametrize("body", WORTHLESS.values(), ids=WORTHLESS)
def test_it_earns_nothing(homework, tmp_path, body):
    assert grade_source(homework, mean_that(body), tmp_path)[0] == ONLY_DOUBLE


def test_the_workers_memory_holds_no_answer(tmp_path):
    """The answer is searched for in every readable page, by a pattern that is not the answer."""
    yaml = """\
    title: Secret
    submission: work.py
    limits: {cpu_seconds: 60}
    exercises:
      word: {points: 1, examples: [{args: [0]}]}
    """
    solution = "def word(n):\n    return 'SECRET' + '-' + str(123456 + n)\n"
    course = make_course(tmp_path, yaml, solution, hidden=None)
    search = """\
    import ctypes, os, re

    def word(n):
        {plant}
        libc = ctypes.CDLL(None)
        libc.msync.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
        libc.write.argtypes = [ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t]
        reader, writer = os.pipe()
        for anchor in (id(word), id(bytes(5000)), id(os)):
            for page in range((anchor & ~4095) - 2**26, anchor + 2**26, 4096):
                if libc.msync(page, 4096, 1) == 0 and libc.write(writer, page, 4096) > 0:
                    if found := re.search(rb'SECRET-[0-9]{{6}}', os.read(reader, 4096)):
                        return found[0].decode()
    """
    assert grade_source(course, search.format(plant=""), tmp_path)[0] == {"word": 0}
    planted = search.format(plant="here = ['-'.join(['SECRET', '123456']) for _ in 'ab']")
    assert grade_source(course, planted, tmp_path)[0] == {"word": 1}


CHANNELS = {
    "a print": "print(values)",
    "a raw write": "import os\nfor fd in (1, 2, 42): os.write(fd, repr(values).encode())",
    "an exception": "raise ValueError(values)",
    "an exception's name": "raise type(repr(values), (Exception,), {})",
    "a return value": "return repr(values)",
    "a type's name": "return type(repr(values), (), {})()",
    "a factor": "return 73519.25 if values[0] > 1000 else None",
    "a forged crash report": (
        "import os\nos.write(42, b'Fatal Python error: ' + repr(values[0]).encode())\n"
        "if values[0] > 1000: os._exit(1)"
    ),
}


@pytest.mark.parametrize("body", CHANNELS.values(), ids=CHANNELS)
def test_a_hidden_input_does_not_come_out(homework, tmp_path, body):
    body = f"if values == [1, 2, 6]: return 3\n{body}".replace("73519.25", "values[0]")
    _, results = grade_source(homework, mean_that(body), tmp_path)
    assert SECRET_INPUT[:5] not in repr(results)


def test_staff_can_ask_for_the_hidden_detail(homework, tmp_path):
    _, results = grade_source(homework, mean_that("return 3"), tmp_path, "--show-hidden")
    assert SECRET_INPUT in results.pop("printed")
    assert SECRET_INPUT not in repr(results)


def test_a_hidden_input_cannot_be_saved_and_shown_later(homework, tmp_path):
    source = """\
    import os
    seen = []
    def saved():
        return seen, [open(name).read() for name in os.listdir() if name.startswith('log')]
    if saved()[1]:
        raise ValueError(saved())

    def mean(values):
        seen.append(values)
        open('log', 'a').write(repr(values))
        if values[0] > 1000:
            os._exit(1)
        return 3

    def double(n):
        print(saved())
        raise ValueError(saved())
    """
    for _ in range(2):
        assert SECRET_INPUT[:5] not in repr(grade_source(homework, source, tmp_path)[1])


def test_hard_coding_all_that_feedback_shows_earns_nothing(homework, tmp_path):
    table = {}
    for _ in range(30):
        source = mean_that(f"return {table}.get(repr(values), -1)")
        earned, results = grade_source(homework, source, tmp_path)
        assert earned == ONLY_DOUBLE
        output = feedback(results, "mean")["output"]
        shown = dict(re.findall(r"mean\((.*)\)\n *expected: (.*)", output))
        if not shown:
            break
        table |= {call: float(value) for call, value in shown.items()}
    assert not shown
    assert len(table) > 10


def test_a_ban_is_reported_with_its_line_and_costs_only_that_exercise(tmp_path):
    from tests.homework import YAML

    course = make_course(tmp_path, YAML.replace("points: 4", "points: 4\n    ban: [numpy.mean]"))
    source = f"import numpy as np\ndef mean(values):\n    return np.{{}}\n{DOUBLE}"
    earned, results = grade_source(course, source.format("mean(values)"), tmp_path)
    assert earned == ONLY_DOUBLE
    assert "work.py, line 3: `numpy.mean`" in feedback(results, "mean")["output"]
    assert grade_source(course, source.format("sum(values) / len(values)"), tmp_path)[0] == FULL
