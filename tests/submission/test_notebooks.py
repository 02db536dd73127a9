import json
import textwrap
from pathlib import Path

import pytest

from autograder.errors import UploadError
from autograder.submission.sources import read_source
from autograder.submission.upload import Cell
from tests.submission.uploads import notebook


def convert(data):
    return read_source(data, name="hw.ipynb", wanted="work.py")


@pytest.mark.parametrize(
    "cell",
    [
        "x = (5\n% 3\n!= 2)",
        "x = 5 \\\n% 3",
        's = """\n!pip install x\n%%bash\n%time y\nwhat?\n"""',
        "x = '%d' % 3  # why?",
        "# really?\n  # !ls\nls = cd = pip = 1\nls\ncd -1",
        "x = 'a\u2028%b\f!c'",
        Path(textwrap.__file__).read_text("utf-8"),
    ],
    ids=lambda cell: cell[:20],
)
def test_valid_python_is_never_altered(cell):
    compile(cell, "cell", "exec")
    source = convert(notebook(cell))
    assert (source.code.decode(), source.notes) == (cell + "\n", ())


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%%time\nx = 1", "\nx = 1"),
        ("\n#@title A\n%%capture out\nx = 1", "\n#@title A\n\nx = 1"),
        ("%time x = f(1,\n  2)", "x = f(1,\n  2)"),
        ("x = %time f()", "x = f()"),
        ("%timeit -n 10 -r3 f()", "f()"),
        ("%run tools.py", "from tools import *"),
        ("if x:\n    !echo it's (\ny = 1", "if x:\n    pass\ny = 1"),
        ("!pip install \\\n  scipy\ny = 1", "pass\n\ny = 1"),
        ("files = !ls\nnp.sum?\n??np.sum\npip install scipy", "pass\npass\npass\npass"),
        ("  x = 1\n  if x:\n      y = 2", "x = 1\nif x:\n    y = 2"),
        ("x = (\r\n1", "x = (\n1"),
        ("%%writefile work.py\nx = 1", "\nx = 1"),
    ],
)
def test_ipython_syntax_becomes_python_on_the_same_lines(cell, python):
    assert convert(notebook(cell)).code.decode() == python + "\n"


def test_cells_are_counted_from_the_top_and_skips_are_noted():
    prose = {"cell_type": "markdown", "source": ["# Title"]}
    source = convert(notebook(prose, "a = 1\n!ls", "%%bash\nb=2", "", "c = 3"))
    assert source.notebook.cells == (Cell(2, 1), Cell(4, 3), Cell(5, 4))
    assert source.code.split(b"\n")[3] == b"c = 3"
    [note] = source.notes
    assert note.endswith("hw.ipynb: cell 2 line 2, cell 3 (%%bash).")


def test_written_files_stay_beside_the_work():
    cells = ["%%writefile ../../t.py\na = 1", "%%writefile -a t.py\nb = 2", "%%writefile ..\nc"]
    source = convert(notebook(*cells))
    assert (source.written, source.code) == ((("t.py", b"a = 1\nb = 2\n"),), b"")


def test_metadata_outputs_and_counts_are_not_trusted():
    cells = [
        {"cell_type": "code", "source": "x = 1", "execution_count": 9, "outputs": [{"text": "x"}]},
        {"cell_type": "code", "source": "x = 2", "metadata": {"tags": ["skip-execution"]}},
    ]
    book = {"nbformat": 4, "metadata": {"kernelspec": {"language": "R"}}, "cells": cells}
    assert convert(json.dumps(book).encode("utf-8-sig")).code == b"x = 1\nx = 2\n"


@pytest.mark.parametrize(
    "data",
    [
        b'{"cells": [',
        b"{}",
        b"<<<<<<< HEAD\n" + notebook("x = 1"),
        b'{"cells": 3}',
        b'{"cells": [3]}',
        b'{"cells": [{"cell_type": "code", "source": [3]}]}',
        b'{"cells": ' + b"[" * 100_000,
    ],
    ids=lambda data: data[:30].decode(),
)
def test_a_damaged_notebook_is_named(data):
    with pytest.raises(UploadError, match=r"hw\.ipynb is a damaged notebook"):
        convert(data)
