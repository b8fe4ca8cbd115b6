"""Where NumPy meets the compiled module, which takes and gives plain bytes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error, quaternions_of
from ._keys import BALL_VECTORS

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Handles = NDArray[np.int64]
Records = NDArray[np.void]

FLOAT = np.dtype(np.float64)
FLAG = np.dtype(np.bool_)
HANDLE = np.dtype(np.int64)
SPIN = np.dtype((FLOAT, (3,)))
QUATERNION = np.dtype((FLOAT, (4,)))

_THING = [("kind", "U8"), ("other", HANDLE)]
THING = np.dtype(_THING)


class RowTypes(NamedTuple):
    """The twins of core/records.hpp, for 2D or for 3D."""

    vector: np.dtype[Any]
    event: np.dtype[Any]
    contact: np.dtype[Any]
    cast: np.dtype[Any]
    leg: np.dtype[Any]


def _row_types(dimensions: int) -> RowTypes:
    vector = np.dtype((FLOAT, (dimensions,)))
    touch = [("point", vector), ("normal", vector)]
    start = [("time", FLOAT), ("type", "U14"), ("ball", HANDLE)]
    strength = [("impulse", FLOAT), ("closing_speed", FLOAT)]
    path = [("position", vector), ("velocity", vector), ("acceleration", vector)]
    return RowTypes(
        vector,
        np.dtype([*start, *_THING, *touch, *strength, ("joint", HANDLE)]),
        np.dtype([("ball", HANDLE), *_THING, *touch, ("force", vector)]),
        np.dtype([*_THING, ("distance", FLOAT), *touch]),
        np.dtype([("time", FLOAT), *path, *_THING]),
    )


ROW_TYPES = {dimensions: _row_types(dimensions) for dimensions in (2, 3)}


def floats(name: str, given: ArrayLike) -> Floats:
    """Real numbers of any dtype, order or stride, as doubles in C's order."""
    try:
        if isinstance(given, np.ma.MaskedArray) and np.any(given.mask):
            raise ValueError("some are masked")
        array = np.asarray(given)
        if array.dtype.kind not in "biufO":
            raise ValueError(f"its dtype is {array.dtype}")
        return np.asarray(array, FLOAT, order="C")
    except (TypeError, ValueError, OverflowError) as cause:
        raise Error(f"{name} must be an array of real numbers, but {cause}") from None


def rows(name: str, given: ArrayLike, count: int, row: tuple[int, ...]) -> Floats:
    """`count` rows of the shape `row`, or one that stands for all."""
    array = floats(name, given)
    if array.shape not in (row, (count, *row)):
        one = f"{row[0]} numbers" if row else "one number"
        raise Error(f"{name} must be {one} or have the shape {(count, *row)}, not {array.shape}")
    return array


def tensor_of(content: bytes, dimensions: int) -> Floats:
    """The library's tensors have three rows and three columns, also in 2D."""
    return np.frombuffer(content, FLOAT).reshape(3, 3)[:dimensions, :dimensions]


def texts(name: str, given: object, count: int) -> list[str]:
    """`count` texts, from as many or from one that stands for all."""
    items = np.asarray(given, object)
    if items.shape not in ((), (count,)):
        raise Error(f"{name} must be one text or have the shape {(count,)}, not {items.shape}")
    listed = np.broadcast_to(items, count).tolist()
    for row, item in enumerate(listed):
        if not isinstance(item, str):
            raise Error(f"{name} must be text, but row {row} is {item!r}")
    return list(map(str, listed))


def triples(name: str, given: ArrayLike) -> Floats:
    """The vertices or the triangles of a mesh."""
    array = floats(name, given)
    if array.ndim != 2 or array.shape[1] != 3:
        raise Error(f"{name} must have the shape (count, 3), not {array.shape}")
    return array


def ball_columns(
    positions: ArrayLike, dimensions: int | None, others: Mapping[str, ArrayLike | None]
) -> tuple[int, dict[str, Floats]]:
    """The number of balls, and their arrays under the keys that a ball has in a scene."""
    centres = floats("positions", positions)
    allowed = (dimensions,) if dimensions in (2, 3) else (2, 3)
    if centres.ndim != 2 or centres.shape[1] not in allowed:
        shapes = " or ".join(f"(balls, {axes})" for axes in allowed)
        raise Error(f"positions must have the shape {shapes}, not {centres.shape}")
    count, axes = centres.shape
    keys = {"velocities": "velocity", "radii": "radius", "masses": "mass"}
    columns = {"position": centres}
    for name, given in others.items():
        if given is None:
            continue
        key = keys.get(name, name)
        if key in columns:
            raise Error(f"{key} is given twice")
        if BALL_VECTORS.get(key) == "spin":
            columns[key] = spins_of(key, given, count, axes)
        elif BALL_VECTORS.get(key) == "orientation":
            columns[key] = _orientations(key, given, count, axes)
        else:
            columns[key] = rows(name, given, count, (axes,) if key in BALL_VECTORS else ())
    if "radius" not in columns:
        raise Error("radii must be given: one number, or one for each ball")
    return count, columns


def _orientations(name: str, given: ArrayLike, count: int, axes: int) -> Floats:
    turns = floats(name, given)
    if axes == 2 and turns.shape in ((), (count,)):
        turns = np.frombuffer(quaternions_of(np.full(count, turns)), QUATERNION)
    return rows(name, turns, count, (4,))


def spins_of(name: str, given: ArrayLike, count: int, axes: int) -> Floats:
    spins = floats(name, given)
    if axes == 2 and spins.shape in ((), (count,)):
        about_z = spins
        spins = np.zeros((count, 3))
        spins[:, 2] = about_z
    return rows(name, spins, count, (3,))
