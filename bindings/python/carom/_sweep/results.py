"""What a run gives, in the plain forms that a sweep keeps."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .._arrays import floats
from .._core import Error

Curves = dict[str, list[float | None]]
"""The columns of a table of one run. The first is its axis."""

MOST_OBSTACLE_FORCES = 20
"""A board of pegs would otherwise fill the tables with thousands of columns."""


def flat_summary(summary: Mapping[str, Any]) -> dict[str, Any]:
    """With a name for each number, such as `stress.0.1` and `stress.0.1_error`."""
    # The first would make no two tables equal, and the second is false without a callback.
    left_out = {"simulate_seconds", "interrupted"}
    if len(summary.get("obstacle_forces") or ()) > MOST_OBSTACLE_FORCES:
        left_out.add("obstacle_forces")
    flat = {}
    for key, value in summary.items():
        name = key.removesuffix("_error")
        if name not in left_out:
            flat.update({way + key[len(name) :]: leaf for way, leaf in _leaves(name, value)})
    return flat


def _leaves(way: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{way}.{step}", item)
    else:
        yield way, value


def curves_of(name: object, table: object) -> Curves:
    """From a structured array, or a dict of columns."""
    if isinstance(table, np.ndarray) and table.dtype.names:
        table = {key: table[key] for key in table.dtype.names}
    if not isinstance(table, Mapping):
        raise Error(
            f"the result {name!r} must be a number, text or a table with named columns, "
            f"not {type(table).__name__}"
        )
    columns = {str(key): floats(f"{name}.{key}", values) for key, values in table.items()}
    axis = next(iter(columns.values()), np.zeros(()))
    if len(columns) < 2 or axis.ndim != 1 or any(it.shape != axis.shape for it in columns.values()):
        raise Error(f"the table {name!r} must have two or more columns, all of one length")
    if "runs" in columns or not np.isfinite(axis).all():
        raise Error(f'the table {name!r} needs a finite first column, and none called "runs"')
    return {
        key: [None if math.isnan(value) else value for value in values.tolist()]
        for key, values in columns.items()
    }
