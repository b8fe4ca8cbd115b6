"""The command `carom-sweep`."""

import argparse
import json
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .._core import Error, version
from .._running import TABLES
from .sweep import MOST_RUNS, Sweep, sweep
from .table import Table, shown

_EXAMPLES = """\
VALUES are separated by commas: 0.1,0.2 or [0,-1],[0,-9.81] or true. FROM:TO:COUNT gives evenly
spaced numbers.

  carom-sweep gas balls=1000 dimensions=2 periodic=true packing=0.1:0.6:6 \\
      --seeds 8 --warmup 10 --until 60 --out eos.csv
  carom-sweep pile restitution=0.2,0.5 'balls.*.mass=2' --until rest

Exit status: 0 done; 1 a run failed, or the sweep could not go on; 2 bad input or usage."""


def main(arguments: Sequence[str] | None = None) -> int:
    command = _parser().parse_intermixed_args(arguments)
    keep = command.keep or (command.out and command.out.with_suffix(".jsonl"))
    signal.signal(signal.SIGTERM, _interrupt)
    tables = {name: getattr(command, name) for name in TABLES if getattr(command, name)}
    try:
        _check_outputs(command.scene, [command.out, command.runs, keep, *tables.values()])
        result = sweep(
            command.scene,
            _grid(command.parameters),
            seeds=command.seeds,
            until=command.until,
            warmup=command.warmup,
            tables=tables,
            samples=command.samples,
            rdf_range=command.rdf_range,
            rdf_bin=command.rdf_bin,
            profile_axis=command.profile_axis,
            profile_bin=command.profile_bin,
            by=command.by,
            keep=keep,
            workers=command.workers,
            scheduler=command.scheduler,
        )
        for name in tables.keys() & result.tables.keys():  # A failed run has none.
            result.tables[name].to_csv(tables[name])
        return _report(result, command)
    except KeyboardInterrupt as interruption:
        kept = f"; {keep} has the finished runs, so the same command resumes" if keep else ""
        _say(f"interrupted{kept}")
        return 128 + (signal.SIGTERM if interruption.args else signal.SIGINT)
    except (ValueError, OSError, ImportError) as error:
        _say(str(error))
        return 2 if isinstance(error, ValueError | FileNotFoundError | IsADirectoryError) else 1


def _interrupt(number: int, _frame: object) -> None:
    raise KeyboardInterrupt(number)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="carom-sweep",
        description="Runs a scene over a grid of parameters and seeds, and gives a table of "
        "means and errors.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("scene", metavar="SCENE", help="gas, a file, or a built-in scene")
    add(
        "parameters",
        metavar="NAME=VALUES",
        nargs="*",
        default=[],
        help="a parameter to set or vary",
    )
    add("--seeds", metavar="N", type=int, help="run each point with the seeds 1 to N")
    add("--until", metavar="T", type=_time_or_rest, help="the time to stop at, or rest")
    add("--warmup", metavar="T", type=float, help="measurements start at T")
    add("--out", metavar="FILE", type=Path, help="the means as CSV, in place of printing them")
    add("--runs", metavar="FILE", type=Path, help="a row for each run, as CSV")
    for name, meaning in TABLES.items():
        add(f"--{name}", metavar="FILE", type=Path, help=f"{meaning}, over the seeds, as CSV")
    add("--samples", metavar="N", type=int, help="for each table but --msd (default: 100)")
    add("--rdf-range", metavar="R", type=float, help="default: 5 diameters, or half the box")
    add("--rdf-bin", metavar="W", type=float, help="default: 1/50 of a diameter")
    add("--profile-axis", choices=["x", "y", "z"], help="across the layers (default: y)")
    add("--profile-bin", metavar="W", type=float, help="the thickness of a layer")
    add("--by", choices=["name"], help="also measure each species, by the balls' names")
    add("--keep", metavar="FILE", type=Path, help="for finished runs (default: --out, as .jsonl)")
    add("--workers", metavar="N", type=int, help="local processes (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
    add("--version", action="version", version=version)
    return parser


def _time_or_rest(text: str) -> float | str:
    try:
        return text if text == "rest" else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a number or rest, not {text!r}") from None


def _grid(words: Sequence[str]) -> dict[str, list[Any]]:
    grid = {}
    for word in words:
        name, _, text = word.partition("=")
        if not name or not text:
            raise Error(f"a parameter is NAME=VALUES, such as packing=0.1,0.2, not {word!r}")
        if name in grid:
            raise Error(f"the parameter {name} is given twice")
        grid[name] = _values(name, text)
    return grid


def _values(name: str, text: str) -> list[Any]:
    try:
        if text.count(":") == 2 and text[0] not in '[{"':
            return _evenly_spaced(*text.split(":"))
        if re.search(r'[\[{"]', text):
            return list(json.loads(f"[{text}]"))
    except ValueError as error:
        raise Error(f"the values of {name} make no sense: {text!r}: {error}") from None
    return [_value(word.strip()) for word in text.split(",")]


def _evenly_spaced(first: str, last: str, count: str) -> list[float]:
    if not 0 < int(count) <= MOST_RUNS:
        raise ValueError(f"COUNT must be from 1 to {MOST_RUNS:,}")
    # Rounded, so that 0.3 is 0.3 in the table, and the same in a finer grid.
    values = [float(f"{x:.15g}") for x in np.linspace(float(first), float(last), int(count))]
    return [int(x) if x.is_integer() else x for x in values]


def _value(word: str) -> Any:
    for read in (int, float):
        try:
            return read(word)
        except ValueError:
            continue
    return {"true": True, "false": False}.get(word.lower(), word)


def _check_outputs(scene: str, outputs: Sequence[Path | None]) -> None:
    """Before the runs, which may take hours."""
    paths = [path for path in outputs if path]
    for path in paths:
        if path.is_dir() or not path.parent.is_dir():
            cause = "it is a folder" if path.is_dir() else "its folder does not exist"
            raise OSError(f"cannot write {path}: {cause}")
    if len({path.resolve() for path in [Path(scene), *paths]}) <= len(paths):
        raise Error("the scene, --out, --runs, --keep and the tables must be different files")


def _report(result: Sweep, command: argparse.Namespace) -> int:
    if command.runs:
        result.runs.to_csv(command.runs)
    if command.out:
        result.means.to_csv(command.out)
    else:
        print(_brief(result.means))
    failures = [row["failure"] for row in result.runs.rows if row["failure"]]
    if failures:
        _say(f"{len(failures):,} of {len(result.runs):,} runs failed, the first so: {failures[0]}")
    return 1 if failures else 0


def _brief(means: Table) -> str:
    """A block for each point, since a terminal has no room for all the columns."""
    parameters = means.columns[: means.columns.index("runs")]
    results = [name for name in means.columns if f"{name}_error" in means.columns]
    width = max(map(len, [*results, "failure"]))
    blocks = []
    for row in means.rows:
        point = [f"{shown(name)}={shown(row[name])}" for name in [*parameters, "runs"]]
        lines = [" ".join(point)]
        for name in results:
            error = row[f"{name}_error"]
            if row[name] is not None:
                spread = f" +- {error:.2g}" if error else ""
                lines.append(f"  {name:<{width}}  {shown(row[name])}{spread}")
        if row["failure"]:
            lines.append(f"  {'failure':<{width}}  {shown(row['failure'])}")
        blocks.append("\n".join(lines))
    return "\n".join(blocks)


def _say(message: str) -> None:
    for line in message.splitlines():
        print(f"carom-sweep: {shown(line)}", file=sys.stderr)
