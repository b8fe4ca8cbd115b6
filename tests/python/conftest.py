import os
import subprocess

import numpy as np
import pytest

import carom

os.environ["CAROM"] = os.path.abspath(os.environ.get("CAROM", "build/bin/carom"))


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command_line():
    """Runs the `carom` that was built from the same sources, and returns what it prints."""
    return lambda *words: subprocess.check_output([os.environ["CAROM"], *map(str, words)])


@pytest.fixture
def pair():
    """Two equal balls. At time 1.5 the first stops at x = 5, and the second leaves x = 6."""
    box = {"min": [0, 0], "max": [16, 9]}
    return carom.World([[2, 5], [6, 5]], velocities=[[2, 0], [0, 0]], radii=0.5, box=box)


@pytest.fixture
def discs():
    """A hundred elastic discs in a box, whose collisions never end."""
    places = [(1 + 2 * x, 1 + 2 * y) for x in range(10) for y in range(10)]
    velocities = np.random.default_rng(1).normal(size=(100, 2))
    box = {"min": [0, 0], "max": [20, 20]}
    return carom.World(places, velocities=velocities, radii=0.5, box=box)
