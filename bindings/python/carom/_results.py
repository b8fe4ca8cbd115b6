"""What a measured run gives."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import FLOAT, Records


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
    counts = ("balls", "asleep", "pocketed")
    for key, value in values.items():
        if type(value) is int and key not in counts and "_collisions" not in key:
            values[key] = float(value)
    return RunResult(values, dict(zip(names, map(_records, tables), strict=True)))


def _records(columns: dict[str, bytes]) -> Records:
    values = np.column_stack([np.frombuffer(column, FLOAT) for column in columns.values()])
    return np.frombuffer(values.tobytes(), [(name, FLOAT) for name in columns])
