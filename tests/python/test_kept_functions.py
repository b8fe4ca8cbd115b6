"""Which functions a file of kept runs belongs to. Each sweep is a process, as when it resumes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import carom
import recipes

IMPORTS = "import carom, dataclasses, enum, functools, logging, pathlib, threading, numpy as np\n"

# Each has a number that decides its result.
FUNCTIONS = {
    "lambda": "f = lambda: {'y': NUMBER}",
    "edited": "def f(): return {'y': NUMBER}",
    "default": "f = lambda y=NUMBER: {'y': y}",
    "closure": "f = (lambda y: lambda: {'y': y})(NUMBER)",
    "global": "y = NUMBER\nf = lambda: {'y': [y for _ in 'a'][0]}",
    "array": "a = np.array([0.0, NUMBER])[::-1]\nf = lambda: {'y': a[0]}",
    "world": "w = carom.World([[NUMBER, 0]], radii=1)\nf = lambda: {'y': w.positions[0, 0]}",
    "helper": "g = lambda n: g(n - 1) if n else NUMBER\nf = lambda: {'y': g(2)}",
    "cached helper": "@functools.cache\ndef g(): return NUMBER\nf = lambda: {'y': g()}",
    "module": "open('m.py', 'w').write('y = NUMBER')\nimport m\nf = lambda: {'y': m.y}",
    "partial": "f = functools.partial(lambda g: {'y': g()}, lambda: NUMBER)",
    "object": "@dataclasses.dataclass\nclass C:\n y: int\n def __call__(self): return {'y': self.y}"
    "\nf = C(NUMBER)",
    "method": "class C:\n @staticmethod\n def g(): return NUMBER\n"
    " def run(self): return {'y': self.g()}\nf = C().run",
    "odd company": "E = enum.Enum('E', 'a b')\n"
    "things = {'a', 'b', 'c'}, E.a, threading.Lock(), logging.getLogger(), pathlib.Path(), np.sin\n"
    "f = lambda: {'y': NUMBER if things and 'a' in {'a', 'b', 'c', 'd'} else 0}",
}


def sweep_of(source, number, hash_seed, above=""):
    program = IMPORTS + above + source.replace("NUMBER", str(number))
    program += "\nprint(carom.sweep(f, keep='kept').runs['y'][0])"
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    command = [sys.executable, "-B", "-W", "error::UserWarning", "-c", program]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("source", FUNCTIONS.values(), ids=FUNCTIONS)
def test_the_same_function_resumes_and_another_is_refused(source):
    assert float(sweep_of(source, 1, hash_seed=1).stdout) == 1
    kept = Path("kept").read_text()
    again = sweep_of(source, 1, hash_seed=2, above="# A comment\nunrelated = 7\n")
    assert again.returncode == 0, again.stderr
    assert "its runs are of another sweep" in sweep_of(source, 2, hash_seed=1).stderr
    assert Path("kept").read_text() == kept


@pytest.mark.parametrize("code", [{}, {"code": None}, {"code": {"cpython 3.0": "0"}}])
def test_runs_whose_function_cannot_be_checked_count_with_a_warning(code):
    carom.sweep(recipes.noted, {"folder": "."}, seeds=1, keep="kept")
    head, run = map(json.loads, Path("kept").read_text().splitlines())
    del head["code"]
    Path("kept").write_text(f"{json.dumps(head | code)}\n{json.dumps(run)}\n")
    with pytest.warns(UserWarning, match="its runs count unchecked"):
        carom.sweep(recipes.noted, {"folder": "."}, seeds=2, keep="kept")
    assert Path("calls").read_text().split() == ["1", "2"]
