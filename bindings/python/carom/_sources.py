"""Files, dicts and arrays as the compiled module's worlds."""

import json
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import _core
from ._arrays import Floats, triples
from ._core import Error
from ._messages import DICT_NAME, with_keywords, without_file

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
MESH_LISTS = ("vertices", "triangles")


def file_name(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error(f"a file's name can't hold a zero byte: {path!r}")
    return name


def from_file(path: Path, options: dict[str, Any]) -> _core.Session:
    name = file_name(path)
    with opening(name), _in_python_terms():
        return _core.load(name, options)


@contextmanager
def opening(name: bytes) -> Iterator[None]:
    """Turn a failure to open that file into Python's own kind of `OSError`."""
    try:
        yield
    except Error as error:
        if str(error).startswith("cannot read "):
            try:
                open(name, "rb").close()
            except OSError as cause:
                raise type(cause)(cause.errno, str(error)) from None
        raise


def from_dict(scene: Mapping[str, Any], options: dict[str, Any]) -> _core.Session:
    scene, meshes = _set_meshes_apart(scene)
    with _in_python_terms():
        return _core.read(scene_text(scene), DICT_NAME, {**options, "meshes": meshes})


def from_arrays(
    settings: Mapping[str, Any], count: int, columns: dict[str, Floats]
) -> _core.Session:
    settings, meshes = _set_meshes_apart(settings)
    with _in_python_terms():
        text = scene_text(settings)
        return _core.from_arrays(text, DICT_NAME, {"meshes": meshes}, count, columns)


def _set_meshes_apart(scene: Mapping[str, Any]) -> tuple[Mapping[str, Any], dict[str, Any]]:
    """Put a name in the place of each mesh's arrays, which would be slow to spell out as JSON."""
    if not isinstance(scene.get("obstacles"), list | tuple):
        return scene, {}
    obstacles, meshes = list(scene["obstacles"]), {}
    for index, keys in enumerate(obstacles):
        if not isinstance(keys, Mapping) or keys.get("file") is not None:
            continue
        if any(keys.get(key) is None for key in MESH_LISTS) or str(keys.get("type")) != "mesh":
            continue
        name = f"obstacles[{index}]"
        lists: dict[str, Any] = {key: triples(f"{name}.{key}", keys[key]) for key in MESH_LISTS}
        meshes[name] = {"type": "mesh", **lists}
        obstacles[index] = {**keys, "vertices": None, "triangles": None, "file": name}
    return {**scene, "obstacles": obstacles}, meshes


@contextmanager
def _in_python_terms() -> Iterator[None]:
    try:
        yield
    except Error as error:
        error.args = (with_keywords(without_file(str(error))),)
        raise


def scene_text(scene: Mapping[str, Any]) -> str:
    """As JSON on one line. A key whose value is `None` is left out."""
    return json.dumps(plain(scene, ""))


def plain(value: Any, place: str) -> Any:
    """With only the types of JSON. `place` is the way to `value`, for a message."""
    if isinstance(value, np.ndarray | np.generic):
        value = float(value) if isinstance(value, np.floating) else value.tolist()
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise Error(f"{place} must be finite, not {value}")
    if value is None or isinstance(value, float | int | str):
        return value
    if place.count(".") + place.count("[") > 32:
        raise Error(f"{place[:40]}... is nested too deeply")
    if isinstance(value, Mapping):
        start = f"{place}." if place else ""
        return {
            str(key): plain(item, f"{start}{key}")
            for key, item in value.items()
            if item is not None
        }
    if isinstance(value, list | tuple | range):
        return [plain(item, f"{place}[{index}]") for index, item in enumerate(value)]
    raise Error(f"{place} must be a number, text, a list or a dict, not {type(value).__name__}")
