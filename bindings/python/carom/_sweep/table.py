"""A tidy table, and its forms as text."""

import csv
import html
import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._sources import Path, file_name, plain

_MOST_ROWS_SHOWN = 60


@dataclass(frozen=True, repr=False)
class Table:
    """Rows with the same named columns. For pandas: `DataFrame(table.rows)`."""

    columns: list[str]
    rows: list[dict[str, Any]]
    """A value that a row lacks is `None`."""

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, column: str) -> NDArray[Any]:
        """One column as an array. Among numbers, a lacking value is NaN."""
        self._require([column])
        values = [row[column] for row in self.rows]
        if all(isinstance(value, int | float | None) for value in values):
            return np.array([np.nan if value is None else value for value in values])
        if all(isinstance(value, str) for value in values):
            return np.array(values)
        return np.fromiter(values, object, len(values))

    def where(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> "Table":
        """The rows that have these values: `where(packing=0.3)`, `where({"gravity.1": -9})`."""
        wanted = {name: plain(value, name) for name, value in {**(values or {}), **more}.items()}
        self._require(wanted)
        rows = [row for row in self.rows if all(row[name] == wanted[name] for name in wanted)]
        return Table(self.columns, rows)

    def _require(self, columns: Iterable[str]) -> None:
        for column in columns:
            if column not in self.columns:
                raise KeyError(f"no column {column!r}; the columns are {', '.join(self.columns)}")

    def to_csv(self, path: Path) -> None:
        """Write the file whole or not at all, with numbers that read back to the same doubles."""
        text = io.StringIO()
        lines = [self.columns, *([row[name] for name in self.columns] for row in self.rows)]
        csv.writer(text).writerows([_csv_cell(value) for value in line] for line in lines)
        _core.write_file(file_name(path), text.getvalue().encode(errors="replace"))

    def __repr__(self) -> str:
        lines = self._shown()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip()
            for line in lines
        )

    def _repr_html_(self) -> str:
        def markup(tag: str, line: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in line)}</tr>"

        head, *body = self._shown()
        return f"<table>{markup('th', head)}{''.join(markup('td', line) for line in body)}</table>"

    def _shown(self) -> list[list[str]]:
        rows = self.rows
        if len(rows) > _MOST_ROWS_SHOWN:
            half = _MOST_ROWS_SHOWN // 2
            rows = [*rows[:half], dict.fromkeys(self.columns, "..."), *rows[-half:]]
        lines = [self.columns, *([row[name] for name in self.columns] for row in rows)]
        return [[shown(value) for value in line] for line in lines]


def shown(value: Any) -> str:
    """Short, on one line, and unable to steer a terminal."""
    if isinstance(value, float):
        return f"{value:.6g}"
    text = "" if value is None else str(value)
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def _csv_cell(value: Any) -> str:
    if isinstance(value, str):
        # A spreadsheet would run it as a formula.
        return f"'{value}" if value.lstrip(" ").startswith(tuple("=+-@\t\r")) else value
    if isinstance(value, float):
        return repr(value)
    return "" if value is None else json.dumps(value)
