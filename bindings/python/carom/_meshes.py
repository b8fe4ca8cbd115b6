"""Meshes as arrays and as files."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import FLOAT, Floats, triples
from ._core import Error
from ._sources import MESH_LISTS, Path, file_name, opening


class Mesh(NamedTuple):
    """Two arrays of the shape (count, 3). A triangle is three rows of `vertices`."""

    vertices: Floats
    triangles: NDArray[np.uint32]


def read_mesh(path: Path) -> Mesh:
    """All the faces of an OBJ, STL or glTF file, in the file's own units and axes.

    Raises `Error` for a bad file, and `OSError` for one that can't be opened.
    """
    name = file_name(path)
    with opening(name):
        return mesh_of(*_core.read_mesh(name))


def mesh_of(vertices: bytes, triangles: bytes) -> Mesh:
    return Mesh(
        np.frombuffer(vertices, FLOAT).reshape(-1, 3),
        np.frombuffer(triangles, np.uint32).reshape(-1, 3),
    )


def with_mesh_arrays(keys: Mapping[str, Any]) -> Mapping[str, Any]:
    """The keys of an obstacle, with any mesh as the arrays that the compiled module takes."""
    if "file" not in keys and "vertices" not in keys and "triangles" not in keys:
        return keys
    others = dict(keys)
    lists = {key: keys[key] for key in MESH_LISTS if keys.get(key) is not None}
    if (file := others.pop("file", None)) is not None:
        if lists or keys.get("type", "mesh") != "mesh":
            raise Error("only a mesh takes a file, in place of vertices and triangles")
        lists = read_mesh(file)._asdict()
    return others | {key: triples(key, given) for key, given in lists.items()}
