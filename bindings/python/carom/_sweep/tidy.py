"""From the outcomes of runs to the two tables."""

import math
import statistics
from collections.abc import Sequence
from typing import Any

from .job import Outcome, Run
from .table import Table

OWN_COLUMNS = ("seed", "runs", "failed", "failure")

Point = Sequence[tuple[Run, Outcome]]
"""The runs that have the same parameters."""


def tables_of(points: Sequence[Point]) -> tuple[Table, Table]:
    """The table of means, and that of single runs."""
    finished = [pair for point in points for pair in point]
    parameters = list(finished[0][0].parameters)
    columns = _result_columns(finished)
    runs = [
        {
            **run.parameters,
            "seed": run.seed,
            **{column: outcome.results.get(name) for name, column in columns.items()},
            "failure": outcome.failure,
        }
        for run, outcome in finished
    ]
    averaged = [
        column
        for column in columns.values()
        if not (column.endswith("_error") and column.removesuffix("_error") in runs[0])
        and not any(isinstance(row[column], str) for row in runs)
    ]
    means = []
    first = 0
    for point in points:
        means.append(_mean_row(runs[first : first + len(point)], parameters, averaged))
        first += len(point)
    return Table(list(means[0]), means), Table(list(runs[0]), runs)


def _result_columns(finished: Point) -> dict[str, str]:
    """The column of each result. One that merely repeats a parameter gets none."""
    taken = {*finished[0][0].parameters, *OWN_COLUMNS}
    columns = {}
    for run, outcome in finished:
        given = {**run.parameters, "seed": run.seed}
        for name, value in outcome.results.items():
            if name not in given or given[name] != value:
                columns[name] = f"result_{name}" if name in taken else name
    return columns


def _mean_row(
    rows: Sequence[dict[str, Any]], parameters: Sequence[str], averaged: Sequence[str]
) -> dict[str, Any]:
    failures = [row["failure"] for row in rows if row["failure"]]
    mean_row = {name: rows[0][name] for name in parameters}
    mean_row.update(runs=len(rows) - len(failures), failed=len(failures))
    for column in averaged:
        error = f"{column}_error"
        mean_row[column], mean_row[error] = mean_and_error(rows, column, error)
    return {**mean_row, "failure": failures[0] if failures else ""}


def mean_and_error(
    rows: Sequence[dict[str, Any]], column: str, error_column: str
) -> tuple[float | None, float | None]:
    """Of the rows that have a value. A single one keeps its own error."""
    having = [row for row in rows if row.get(column) is not None]
    values = [float(row[column]) for row in having]
    if len(values) < 2:
        return (values[0], having[0].get(error_column)) if values else (None, None)
    if not all(map(math.isfinite, values)):
        return sum(values), None
    return statistics.mean(values), statistics.stdev(values) / math.sqrt(len(values))
