"""The keywords of a measured run, on their way to the compiled module."""

import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _core
from ._core import Error
from ._messages import with_run_keywords
from ._results import RunResult, result_of
from ._sources import file_name

TABLES = {
    "rdf": "the pair distribution g(r)",
    "msd": "the mean squared displacement",
    "speeds": "the distribution of speeds",
    "energy": "energy and temperature over time",
    "profile": "packing, velocity and temperature by layer",
}

_AXES = {"x": 0, "y": 1, "z": 2}

# Each is of use only with one of the others.
_NEEDS = {"fps": ("trajectory", "callback"), "every": ("callback",)}


def table_names(tables: str | Iterable[str]) -> list[str]:
    is_several = isinstance(tables, Iterable) and not isinstance(tables, str)
    names: list[Any] = list(tables) if is_several else [tables]
    for name in names:
        if not isinstance(name, str) or name not in TABLES:
            *others, last = TABLES
            raise Error(f"a table must be {', '.join(others)} or {last}, not {name!r}")
    return names


def check_choices(profile_axis: object, by: object) -> None:
    if not (profile_axis is None or (isinstance(profile_axis, str) and profile_axis in _AXES)):
        raise Error(f'profile_axis must be "x", "y" or "z", not {profile_axis!r}')
    if not (by is None or (isinstance(by, str) and by == "name")):
        raise Error(f'by must be "name", not {by!r}')


def measured_run(core: _core.Session, world: object, keys: dict[str, Any]) -> RunResult:
    """`keys` are all the arguments of `World.run`."""
    for name, others in _NEEDS.items():
        if keys[name] is not None and all(keys[other] is None for other in others):
            raise Error(f"{name} needs a {' or a '.join(others)}")
    for name in ("trajectory", "events", "checkpoint"):
        if keys[name] is not None:
            keys[name] = _output_name(name, keys[name])
    if keys["checkpoint"] and not keys["checkpoint"].lower().endswith(b".carom"):
        raise Error(f"checkpoint {os.fsdecode(keys['checkpoint'])}: end the name with .carom")
    keys["until_rest"] = isinstance(keys["until"], str) and keys["until"] == "rest"
    if keys["until_rest"]:
        keys["until"] = None
    keys["tables"] = table_names(keys["tables"])
    check_choices(keys["profile_axis"], keys["by"])
    keys["profile_axis"] = _AXES.get(keys["profile_axis"])
    keys.update({name: bool(keys[name]) for name in ("errors", "unwrapped")})
    try:
        summary, columns = core.run(keys, _asks_to_stop(keys["callback"], world))
    except Error as error:
        error.args = (with_run_keywords(str(error)),)
        raise
    return result_of(summary, keys["tables"], columns)


def _output_name(keyword: str, path: object) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike) or not os.fspath(path):
        raise Error(f"{keyword} must be the name of a file, not {path!r}")
    return file_name(path)


def _asks_to_stop(callback: Any, world: object) -> Callable[[], bool] | None:
    if callback is None:
        return None
    if not callable(callback):
        raise Error(f"callback must be a function of the world, not {callback!r}")

    def call() -> bool:
        # Not any true value: `file.write` returns a count.
        answer = callback(world)
        return isinstance(answer, bool | np.bool_) and bool(answer)

    return call
