"""What a measured run gives."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import FLOAT, Records

_COUNTS = ("balls", "asleep", "pocketed", "poured", "removed", "well_events")


@dataclass(frozen=True, eq=False)
class RunResult:
    """The measurements of `World.run`."""

    summary: dict[str, Any]
    """What `carom run --json` prints. A value that the scene does not define is `None`."""
    tables: dict[str, Records]
    """A structured array for each table that was asked for, with the columns of its CSV file."""


def result_of(summary: str, names: list[str], tables: list[dict[str, bytes]]) -> RunResult:
    # JSON drops the point of a whole number, but only a count should be an integer.
    values = json.loads(summary)
    for key, value in values.items():
        if key not in _COUNTS and "_collisions" not in key:
            values[key] = _with_floats(value)
    return RunResult(values, dict(zip(names, map(_records, tables), strict=True)))


def _with_floats(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    if isinstance(value, dict):
        return {key: _with_floats(item) for key, item in value.items()}
    return float(value) if type(value) is int else value


def _records(columns: dict[str, bytes]) -> Records:
    values = np.column_stack([np.frombuffer(column, FLOAT) for column in columns.values()])
    return np.frombuffer(values.tobytes(), [(name, FLOAT) for name in columns])
