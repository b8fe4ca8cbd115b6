"""Runs the Python programs of a Markdown page, and checks their comments `# Prints: ...`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def check(page):
    programs = re.findall(r"```python\n(import .*?)```", page.read_text(), re.DOTALL)
    assert programs, f"{page} shows no program"
    for program in programs:
        expected = re.findall(r"# Prints: (.*)", program)
        assert expected, f"this program does not say what it prints:\n{program}"
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output(
                [sys.executable, "-c", program], cwd=folder, text=True
            )
        assert printed.splitlines() == expected, f"{program}\nprinted:\n{printed}"


if __name__ == "__main__":
    check(Path(sys.argv[1]))
