import textwrap

import pytest

from autograder.submission.bans import BannedUse, find_banned
from autograder.submission.upload import Cell, Notebook

BANNED = ["math.comb", "scipy.stats", "sorted", "sum", "numpy.random.multinomial"]


def uses(source, **others):
    texts = {"work": source, **others}
    files = {f"{name}.py": textwrap.dedent(text).encode() for name, text in texts.items()}
    return find_banned(files, file="work.py", function="f", banned=BANNED)


# The line that should be reported ends in a comment that names the ban.
USED = [
    "import math\ndef f(): return math.comb(4, 2)  # math.comb",
    "import math as m\ndef f(): return m.comb(4, 2)  # math.comb",
    "from math import comb as c\ndef f(): return c(4, 2)  # math.comb",
    "from math import *\ndef f(): return comb(4, 2)  # math.comb",
    "from scipy.stats import *\ndef f(): return binom.pmf(1, 2, 0.5)  # scipy.stats",
    "from scipy import stats\ndef f(): return stats.binom.pmf(1, 2, 0.5)  # scipy.stats",
    "import scipy.special\ndef f(): return scipy.stats.norm().pdf(0)  # scipy.stats",
    "import numpy as np\nr = np.random\ndef f(): r.multinomial(1)  # numpy.random.multinomial",
    "def f():\n    from math import comb\n    return comb(4, 2)  # math.comb",
    "def f(x): return sorted(x)  # sorted",
    "def f(x): return map(sorted, x)  # sorted",
    "import builtins\ndef f(x): return builtins.sorted(x)  # sorted",
    "def f(x): return __builtins__.sorted(x)  # sorted",
    "def g(x): return sorted(x)  # sorted\ndef f(x): return f(g(x))",
    "import math\nc = math.comb  # math.comb\ndef f(): return c(4, 2)",
    "import math\nf = math.comb  # math.comb",
    "from math import comb as f  # math.comb",
    "import math\ndef f():\n    m = math\n    return m.comb(4, 2)  # math.comb",
    "import math\ndef f(m=math):\n    return m.comb(4, 2)  # math.comb",
    "def f(x, order=sorted):  # sorted\n    return order(x)",
    "f = lambda x: [sorted(y) for y in x]  # sorted",
    "import math\nT = [math.comb(9, k) for k in range(9)]  # math.comb\ndef f(k): return T[k]",
    "T = {}\nfor k in 'ab':\n    T[k] = sorted(k)  # sorted\ndef f(k): return T[k]",
    "T = []\nT.append(sorted('ab'))  # sorted\ndef f(): return T",
    "def g():\n    global T\n    T = sorted('ab')  # sorted\nT = 0\ng()\ndef f(): return T",
    "import math\ndef f(): return getattr(math, 'comb')(4, 2)  # math.comb",
    "import math\ndef f(): return vars(math)['comb'](4, 2)  # math.comb",
    "def f(): return __import__('math').comb(4, 2)  # math.comb",
    "def f(): return __import__('scipy.stats', fromlist=['x']).norm  # scipy.stats",
    "import importlib\nm = importlib.import_module('math')\ndef f(): m.comb(4, 2)  # math.comb",
    "import sys\ndef f(): return sys.modules['math'].comb(4, 2)  # math.comb",
    "try:\n    from math import comb\nexcept:\n    comb = None\ndef f(): comb(4, 2)  # math.comb",
    "def wrap(g): return lambda x: sorted(g(x))  # sorted\n@wrap\ndef f(x): return x",
    "class A:\n    def go(self, x): return sorted(x)  # sorted\ndef f(x): return A().go(x)",
    "def f(x): return sorted(x)  # sorted\nold = f\ndef f(x): return old(x)",
    "def f(x):\n    [0 for sorted in x]\n    return sorted(x)  # sorted",
    "def g(:\n    pass\ndef f(x): return sorted(x)  # sorted\nprint('unclosed",
    "def f(x): return sorted(x)  # sorted\nfrom work import f",
]

NOT_USED = [
    "import scipy.stats\nfrom math import comb\ndef f(): return 1",
    "def f():\n    import scipy.stats\n    return 1",
    "import math\ndef f(): return math.factorial(3)\ndef g(): return math.comb(4, 2)",
    "import math\ndef f(): return 1\nprint(f(), math.comb(4, 2))",
    "def f(sorted): return sorted",
    "def f(x):\n    sum = 0\n    def g(): return sum\n    return g()",
    "def f(x): return [sum for sum in x]",
    "def f(x): return x.sum() + x.sorted",
    "def sorted(x): return x\ndef f(x): return sorted(x)",
    "from math import comb\ndef comb(n, k): return 1\ndef f(): return comb(4, 2)",
    "from math import *\ndef comb(n, k): return 1\ndef f(): return comb(4, 2)",
    "import math\ndef f(math): return math.comb",
    "from numpy import *\ndef f(x): return sum(x)",
    "from math import *\nfrom scipy.stats import *\ndef f(): return factorial(len('a'))",
    "from scipy.special import comb\ndef f(): return comb(4, 2)",
    "def f(x): return sorted(x)\ndef f(x): return x",
    "def f(x):\n    'Not sorted(x), nor math.comb.'\n    return x  # sorted(x)",
    "import scipy.stats\ndef f(x: scipy.stats.norm) -> scipy.stats.norm: return x",
    "N = 1\ndef f(): return N\nif __name__ == '__main__':\n    N = sum([1])",
    "class A:\n    def a(s): return 1\n    def b(s): return sum(s)\ndef f(): return A().a()",
    "import numpy as np\nnp.append([], sum([1]))\ndef f(x): return np.array(x)",
    "def f(x):\n    x = x.a\n    x = x.b\n    x = x.c.d\n    return x.e",
    "def g(x): return sorted(x)",
]


@pytest.mark.parametrize("source", USED)
def test_a_use_is_found_with_its_line(source):
    marked = [(row, line.partition("# ")[2]) for row, line in enumerate(source.split("\n"), 1)]
    assert uses(source) == [BannedUse(name, "work.py", row) for row, name in marked if name]


@pytest.mark.parametrize("source", NOT_USED)
def test_innocent_code_is_not_accused(source):
    assert uses(source) == []


@pytest.mark.parametrize(
    ("imports", "call"),
    [
        ("import tools", "tools.{}"),
        ("import tools\nt = tools", "t.{}"),
        ("from tools import good, bad", "{}"),
        ("from tools import *", "{}"),
        ("import package", "package.{}"),
        ("from package.inner import *", "{}"),
    ],
)
def test_the_students_own_modules_are_followed(imports, call):
    modules = {
        "tools": "from work import *\ndef good(x): return x\ndef bad(x): return sorted(x)",
        "package/__init__": "from .inner import good, bad",
        "package/inner": "from tools import *",
    }
    source = f"{imports}\ndef f(x): return {call}(x)"
    assert uses(source.format("bad"), **modules) == [BannedUse("sorted", "tools.py", 3)]
    assert uses(source.format("good"), **modules) == []


def test_a_module_of_their_own_is_not_the_library():
    assert uses("import math\ndef f(): return math.comb()", math="def comb(): return 1") == []


def test_cells_are_split_as_the_worker_splits_them():
    files = {"work.py": b'x = """\ndef f(x): return sorted(x)\n"""\n'}
    notebooks = {"work.py": Notebook("a.ipynb", (Cell(1, 1), Cell(2, 2), Cell(3, 3)))}
    found = find_banned(files, file="work.py", function="f", banned=BANNED, notebooks=notebooks)
    assert found == [BannedUse("sorted", "work.py", 2)]


def test_long_chains_need_no_deep_stack():
    chain = "".join(f"def g{n}(x): return g{n + 1}(x)\n" for n in range(2000))
    source = f"def f(x): return g0(x)\n{chain}g2000 = sorted"
    assert uses(source) == [BannedUse("sorted", "work.py", 2002)]
