"""Exact collisions of balls in 2D and 3D.

>>> import carom
>>> world = carom.load("pool-break")
>>> world.advance(60, until_rest=True).stop
'rest'
>>> world.positions.shape
(16, 2)
"""

from . import _core
from ._core import Error, physics_revision
from ._meshes import Mesh, read_mesh
from ._pictures import Animation
from ._results import RunResult
from ._scenes import gas, load, scenes
from ._shots import Shots
from ._sweep.sweep import Sweep, sweep
from ._sweep.table import Table
from ._world import AdvanceResult, World

__version__: str = _core.version
__all__ = [
    "AdvanceResult",
    "Animation",
    "Error",
    "Mesh",
    "RunResult",
    "Shots",
    "Sweep",
    "Table",
    "World",
    "gas",
    "load",
    "physics_revision",
    "read_mesh",
    "scenes",
    "sweep",
]

# Pickles name a class by its module, and must outlive the layout of this package.
for _class in (AdvanceResult, Animation, Mesh, RunResult, Shots, Sweep, Table, World):
    _class.__module__ = __name__
