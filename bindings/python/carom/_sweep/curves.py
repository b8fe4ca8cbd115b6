"""The tables of single runs, such as g(r), averaged over the seeds."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._arrays import Floats
from .results import Curves
from .table import Table
from .tidy import Point, mean_and_error

_ROUND_OFF = 1e-9
"""Places on an axis count as one if they differ by this share of its extent."""

Columns = dict[str, Floats]
"""The first is the axis. NaN stands for a value that is missing."""


def mean_tables(points: Sequence[Point]) -> dict[str, Table]:
    names = (name for point in points for _, outcome in point for name in outcome.tables)
    return {name: _mean_table(name, points) for name in dict.fromkeys(names)}


def _mean_table(name: str, points: Sequence[Point]) -> Table:
    parameters = list(points[0][0][0].parameters)
    columns = dict.fromkeys(parameters)
    rows = []
    for point in points:
        given = [outcome.tables[name] for _, outcome in point if name in outcome.tables]
        runs = [_columns_of(curves) for curves in given if any(curves.values())]
        is_speeds = name == "speeds" and all("speed" in run for run in runs)
        for means in _mean_rows(
            (_on_same_bins if is_speeds else _on_same_axis)(runs) if runs else []
        ):
            own = {f"result_{key}" if key in parameters else key: x for key, x in means.items()}
            columns.update(dict.fromkeys(own))
            rows.append({**point[0][0].parameters, **own})
    return Table(list(columns), [{**columns, **row} for row in rows])


def _columns_of(curves: Curves) -> Columns:
    return {name: np.array(values, float) for name, values in curves.items()}


def _axis_of(run: Columns) -> Floats:
    return next(iter(run.values()))


def _on_same_axis(runs: Sequence[Columns]) -> list[Columns]:
    """That of the run with the most rows. The others are interpolated, up to their ends."""
    axis = max(map(_axis_of, runs), key=len)
    slack = _ROUND_OFF * np.abs(axis).max()
    moved = []
    for run in runs:
        own = _axis_of(run)
        name, *others = run
        if np.allclose(own, axis[: len(own)], rtol=0, atol=slack):
            padding = np.full(len(axis) - len(own), np.nan)
            values = {key: np.concatenate([run[key], padding]) for key in others}
        else:
            order = np.argsort(own, kind="stable")
            is_within = (axis >= own.min() - slack) & (axis <= own.max() + slack)
            values = {
                key: np.where(is_within, np.interp(axis, own[order], run[key][order]), np.nan)
                for key in others
            }
        moved.append({name: axis, **values})
    return moved


def _on_same_bins(runs: Sequence[Columns]) -> list[Columns]:
    """For speeds, whose bins differ by powers of two, and end after the fastest ball."""
    width = 2 * max(run["speed"][0] for run in runs)
    count = max(int(run["speed"][-1] / width) + 1 for run in runs)
    moved = []
    for run in runs:
        merged = round(width / (2 * run["speed"][0]))
        columns = {"speed": (np.arange(count) + 0.5) * width}
        for key in list(run)[1:]:
            # No ball was faster, but of the theory there the run says nothing.
            values = np.full(count * merged, 0.0 if key.startswith("density") else np.nan)
            values[: len(run[key])] = run[key]
            columns[key] = values.reshape(count, merged).mean(axis=1)
        moved.append(columns)
    return moved


def _error_of(column: str) -> str:
    """As in the tables of a run, where `g[A][B]` has `g_error[A][B]`."""
    stem, bracket, species = column.partition("[")
    return f"{stem}_error{bracket}{species}"


def _mean_rows(runs: Sequence[Columns]) -> list[dict[str, Any]]:
    if not runs:
        return []
    axis = next(iter(runs[0]))
    names = list(dict.fromkeys(name for run in runs for name in list(run)[1:]))
    errors = set(map(_error_of, names))
    averaged = [name for name in names if name not in errors]
    rows = []
    for index, place in enumerate(runs[0][axis].tolist()):
        cells = [
            {name: float(run[name][index]) for name in run if not np.isnan(run[name][index])}
            for run in runs
        ]
        counted = sum(any(name in cell for name in averaged) for cell in cells)
        row = {axis: place, "runs": counted}
        for name in averaged:
            row[name], row[_error_of(name)] = mean_and_error(cells, name, _error_of(name))
        rows.append(row)
    return rows
