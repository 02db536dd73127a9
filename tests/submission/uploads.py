"""One small piece of work, and the many ways in which students send it."""

import io
import json
import zipfile

from tests.support import write_tree

STUB = '''\
def double(x):
    """Twice x."""
    raise NotImplementedError


def square(x):
    """x times x."""
    raise NotImplementedError
'''
DOUBLE = 'def double(x):\n    """Twice x."""\n    return 2 * x\n'
SQUARE = 'def square(x):\n    """x times x."""\n    return x * x\n'
WORK = f"{DOUBLE}\n\n{SQUARE}"
WRONG = WORK.replace("2 * x", "3 * x")
USES_HELPER = "from helpers import TWO\n" + WORK.replace("2 * x", "TWO * x")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells):
    """Text is a code cell; a dict is a cell as it stands."""
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": cell.splitlines(True)}
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1).encode()


def upload_folder(root, files):
    root.mkdir(exist_ok=True)
    return write_tree(root, {n: c.encode() if isinstance(c, str) else c for n, c in files.items()})


RENAMED = [
    *("work (1).py", "work(2).py", "work-1.py", "work copy 2.py", "work - Copy.py", "WORK.PY"),
    *("work.py.txt", "work.py.py", "work", "Copy of work.py", "my_solution.py"),
    "student01_LATE_1001_55501_work-1.py",
    "work-0f8fad5b-d9cb-469f-a165-70867728950e.py",
]

SAME_AS_CLEAN = {
    **{name: {name: WORK} for name in RENAMED[::5]},
    "wrapping folders": {"hw 1/final/work.py": WORK},
    "zip": {"hw.ZIP": zipped({"hw/work.py": WORK, "__MACOSX/hw/._work.py": b"\0\5"})},
    "zip in a zip": {"a.zip": zipped({"b.zip": zipped({"work.py": WORK})})},
    "backslashes in a zip": {
        "a.zip": zipped({"hw\\work.py": USES_HELPER, "hw\\helpers.py": "TWO=2"})
    },
    "debris": {
        "work.py": WORK,
        **dict.fromkeys([".DS_Store", "._work.py", "work.py~", "#work.py#", "Thumbs.db"], WRONG),
    },
    "environments and checkpoints": {
        "hw/work.py": WORK,
        "hw/.ipynb_checkpoints/work-checkpoint.py": WRONG,
        "hw/.git/work.py": WRONG,
        "hw/my env/pyvenv.cfg": "",
        "hw/my env/Lib/work.py": WRONG,
        "hw/conda/conda-meta/history": "",
        "hw/conda/pkgs/work.py": WRONG,
    },
    "environment in the same folder": {"work.py": WORK, "pyvenv.cfg": "", "bin/work.py": WRONG},
    "handout": {
        "work.py": WORK,
        "check.py": "raise SystemExit",
        "conftest.py": "raise SystemExit",
        "requirements.txt": "numpy",
        "_selfcheck/autograder/work.py": WRONG,
    },
    "bom and crlf": {"work.py": WORK.replace("\n", "\r\n").encode("utf-8-sig")},
    "cr": {"work.py": WORK.replace("\n", "\r")},
    "utf-16": {"work.py": WORK.encode("utf-16")},
    "coding line": {"work.py": f"# coding: latin-1\n# café\n{WORK}".encode("latin-1")},
    "wrong coding line": {"work.py": f"# -*- coding: ascii -*-\n# café\n{WORK}"},
    "unknown coding line": {"work.py": f"#!/bin/python\n# coding=ansi\n{WORK}"},
    "stray byte": {"work.py": f"{WORK}# café\n".encode("cp1252")},
    "helper": {"hw/work.py": USES_HELPER, "hw/helpers.py": "TWO = 2  # é".encode("cp1252")},
    "helper package": {"work.py": USES_HELPER, "helpers/__init__.py": "TWO = 2"},
    "helper renamed too": {"work-1.py": USES_HELPER, "helpers-1.py": "TWO = 2"},
    "helper with the functions": {
        "work (1).py": f"from helpers import double\n{SQUARE}",
        "helpers.py": DOUBLE,
    },
    "helper named like ours": {
        "work.py": USES_HELPER.replace("helpers", "autograder"),
        "autograder.py": "TWO = 2",
    },
    "data": {
        "hw/work.py": "TWO = int(open('data/two.txt').read())\n" + WORK.replace("2 *", "TWO *"),
        "hw/data/two.txt": "2",
    },
    "stub beside a copy": {"work.py": STUB.replace("\n", "\r\n"), "work (1).py": WORK},
    "stub above the work": {"work.py": STUB.encode("utf-8-sig"), "mine/work.py": WORK},
    "stub beside a notebook": {"work.py": STUB, "Untitled.ipynb": notebook(WORK)},
    "signed stub beside a notebook": {
        "work.py": f'"""Student 01."""\nimport math\nSee the notebook\n{STUB}print(double(2))\n',
        "work.ipynb": notebook(WORK),
    },
    "stub with other placeholders beside a copy": {
        "work.py": "def double(x):\n    pass\ndef square(x):\n    return None  # to do\n",
        "work (1).py": WORK,
        "Untitled.ipynb": notebook("import math", STUB),
    },
    "stub that imports the work": {
        "work.py": f"{STUB}from one import *\nfrom two import square\n",
        "one.py": DOUBLE,
        "two.py": SQUARE,
    },
    "empty file beside a copy": {"work.py": "", "work-2.py": WORK},
    "identical copies": {"a/work.py": WORK, "b/work.py": WORK.replace("\n", "\r\n")},
    "copy with the helper": {
        "work.py": USES_HELPER,
        "all.zip": zipped({"work.py": USES_HELPER, "helpers.py": "TWO = 2"}),
    },
    "exact name among others": {
        "work.py": WORK,
        "work (1).py": WRONG,
        "work.ipynb": notebook(WRONG),
    },
    "copy beside scratch work": {"work (1).py": WORK, "scratch.py": "def double(x): pass"},
    "notebook": {
        "work.ipynb": notebook(
            {"cell_type": "markdown", "source": "def double(x): return 0"},
            "!pip install numpy\n%matplotlib inline",
            WRONG,
            f"%%time\n{DOUBLE}",
            "display(double(2))\ndouble?",
            "print('a broken cell'",
            "%%bash\ndouble=0",
        )
    },
    "notebook named .py": {"work.py": notebook(WORK)},
    "notebook that writes files": {
        "hw.ipynb": notebook(
            "%%writefile helpers.py\nTWO = 2", f"%%writefile work.py\n{USES_HELPER}", "import work"
        )
    },
    "exported notebook": {
        "work.py": f"# -*- coding: utf-8 -*-\n!pip install numpy\n{DOUBLE}%time double(1)\n"
        f"get_ipython().run_line_magic('matplotlib', 'inline')\n{SQUARE}"
    },
}
