"""The function `sweep`."""

import itertools
import operator
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from tqdm import tqdm

from .._core import Error
from .._running import check_choices, table_names
from .._scenes import load
from .._sources import Path, plain
from .._world import World
from .cluster import run_on_cluster
from .curves import mean_tables
from .job import Job, Recipe, Run
from .journal import Journal
from .local import core_count, run_locally
from .table import Table
from .tidy import OWN_COLUMNS, tables_of

MOST_RUNS = 10_000_000


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # No thread of its own, because local workers are forked.


@dataclass(frozen=True, repr=False)
class Sweep:
    """The tables of a sweep. Rows are in the order of the grid, however the runs finished."""

    means: Table
    """A row for each point of the grid: its parameters; how many `runs` succeeded and how
    many `failed`; for each result X its mean, and `X_error`; and the first `failure`.

    The error is the standard error across the seeds. For a single run it is that run's
    own `X_error`, if it has one.
    """
    runs: Table
    """A row for each run: its parameters, `seed`, its results, and the reason of a `failure`."""
    tables: dict[str, Table] = field(default_factory=dict)
    """For each table of the runs, such as "rdf", its mean over the seeds. A row has the
    parameters, a place on the axis, how many `runs` reach it, and each X with `X_error`.
    """

    def __repr__(self) -> str:
        return repr(self.means)

    def _repr_html_(self) -> str:
        return self.means._repr_html_()


def sweep(
    scene: Path | Mapping[str, Any] | World | Recipe,
    grid: Mapping[str, Any] | None = None,
    *,
    seeds: int | Iterable[int] | None = None,
    until: float | Literal["rest"] | None = None,
    warmup: float | None = None,
    tables: str | Iterable[str] = (),
    samples: int | None = None,
    rdf_range: float | None = None,
    rdf_bin: float | None = None,
    profile_axis: str | None = None,
    profile_bin: float | None = None,
    by: Literal["name"] | None = None,
    keep: Path | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: bool | None = None,
) -> Sweep:
    """Run a scene at every combination of parameters and seeds, and return tables.

    scene      "gas": the parameters are those of `gas`, and keys of a scene.
               A world, or what `load` takes: the parameters are keys of the scene, such as
               "restitution", "gravity.1" or "balls.*.radius". A seed moves each ball by up
               to the parameter `jitter`, by default 0.001 radii, along each axis. It is also
               the `seed` of thermal walls, the thermostat and sources.
               A function: it gets the parameters and `seed` as keywords, and returns a world
               to run, the result of a run, or a dict of its own results. Each of those is a
               number, text, or a table: a structured array or a dict of columns.
    grid       For each parameter a list of values, or one value.
    seeds      The seeds, or a count N for 1 to N. By default there is none.
    until, warmup  As in `World.run`, whose summary gives the results.
    tables, samples, rdf_range, rdf_bin, profile_axis, profile_bin, by  As there too.
    keep       A file that gets each run as it finishes. Runs that it holds are not done
               again, unless they failed. So a sweep resumes, or grows, if it is called again.
    workers    How many local processes to use. By default, one for each core.
    scheduler  In their place, the address of a Dask scheduler, or a `distributed.Client`.
    progress   Whether to draw a bar. By default, in a terminal or a notebook.

    A run that fails is a row with its reason, and the rest go on.
    """
    points = _points(grid or {}, _seeds(seeds))
    check_choices(profile_axis, by)
    measures = {
        "tables": sorted(set(table_names(tables))) or None,
        "samples": None if samples is None else _whole("samples", samples, least=1),
        "rdf_range": _number("rdf_range", rdf_range),
        "rdf_bin": _number("rdf_bin", rdf_bin),
        "profile_axis": profile_axis,
        "profile_bin": _number("profile_bin", profile_bin),
        "by": by,
    }
    job = Job(_scene(scene), _until(until), _number("warmup", warmup), plain(measures, ""))
    if job.scene == "gas":
        _check_mixture(point[0].parameters for point in points)
    if workers is not None and scheduler is not None:
        raise Error("workers counts local processes, so it does not go with a scheduler")
    workers = core_count() if workers is None else _whole("workers", workers, least=1)
    if progress is None and "ipykernel" in sys.modules:
        progress = True
    hidden = None if progress is None else not progress  # `None`: unless on a terminal.

    with ExitStack() as stack:
        journal = None
        if keep is not None:
            journal = stack.enter_context(closing(Journal(keep, job.identity())))
        kept = journal.outcomes.items() if journal else ()
        outcomes = {key: outcome for key, outcome in kept if not outcome.failure}
        runs = {run.key: run for point in points for run in point}
        left = [run for key, run in runs.items() if key not in outcomes]
        bar = stack.enter_context(
            _Bar(
                total=len(runs),
                initial=len(runs) - len(left),
                unit="run",
                disable=hidden,
                miniters=1,
            )
        )
        failed = 0
        if scheduler is None or not left:
            arrivals = run_locally(job, left, workers)
        else:
            arrivals = run_on_cluster(job, left, scheduler)
        for run, outcome in stack.enter_context(closing(arrivals)):
            outcomes[run.key] = outcome
            if journal:
                journal.add(run, outcome)
            if outcome.failure:
                failed += 1
                bar.set_postfix_str(f"{failed:,} failed", refresh=False)
            bar.update()
    finished = [[(run, outcomes[run.key]) for run in point] for point in points]
    return Sweep(*tables_of(finished), mean_tables(finished))


def _scene(scene: Path | Mapping[str, Any] | World | Recipe) -> World | Literal["gas"] | Recipe:
    if isinstance(scene, str) and scene == "gas":
        return "gas"
    if isinstance(scene, str | bytes | os.PathLike | Mapping):
        return load(scene)
    if isinstance(scene, World) or callable(scene):
        return scene
    raise Error(f"scene must be a name, a path, a dict, a World or a function, not {scene!r}")


def _check_mixture(points: Iterable[Mapping[str, Any]]) -> None:
    """A bare pair of radii is two values to try, though `gas` takes it for one."""
    mixtures = [point for point in points if point.get("mixture") is not None]
    pairs = (point.get(name) for point in mixtures for name in ("radii", "masses", "names"))
    if not mixtures or any(isinstance(pair, list) for pair in pairs):
        return
    radii = tuple(dict.fromkeys(repr(point.get("radii")) for point in mixtures))
    small, large = radii if len(radii) == 2 else ("small", "large")
    raise Error(
        "a mixture needs a pair of radii, but each of these gases would have one size; put the "
        f"pair inside a list, radii=[({small}, {large})], or for carom-sweep "
        f"'radii=[{small},{large}]'"
    )


def _until(until: float | str | None) -> float | Literal["rest"] | None:
    return "rest" if until == "rest" else _number("until", until)


def _number(name: str, given: object) -> float | None:
    value = plain(given, name)
    if not isinstance(value, float | int | None):
        raise Error(f"{name} must be a number, not {given!r}")
    return None if value is None else float(value)


def _whole(name: str, given: Any, least: int) -> int:
    if not hasattr(given, "__index__") or given < least:
        raise Error(f"{name} must be a whole number, {least} or more, not {given!r}")
    return operator.index(given)


def _seeds(seeds: int | Iterable[int] | None) -> Sequence[int | None]:
    if seeds is None:
        return [None]
    if not isinstance(seeds, Iterable):
        return range(1, _whole("seeds", seeds, least=1) + 1)
    listed = [_whole("a seed", seed, least=0) for seed in itertools.islice(seeds, MOST_RUNS + 1)]
    if not listed or len(set(listed)) < len(listed):
        raise Error("seeds must be one or more, and differ: a repeat would shrink the errors")
    return listed


def _points(grid: Mapping[str, Any], seeds: Sequence[int | None]) -> list[list[Run]]:
    axes = {}
    count = len(seeds)
    for name, given in grid.items():
        if not isinstance(name, str) or name in OWN_COLUMNS:
            raise Error(f"{name!r} can't be a parameter: the table has {', '.join(OWN_COLUMNS)}")
        is_list = isinstance(given, list | tuple | range) or np.ndim(given) > 0
        axes[name] = given if is_list else [given]
        if len(axes[name]) == 0:
            raise Error(f"the parameter {name} has no values")
        count *= len(axes[name])
    if count > MOST_RUNS:
        raise Error(f"a sweep can have at most {MOST_RUNS:,} runs, not {count:,}")
    values = ([plain(value, name) for value in axis] for name, axis in axes.items())
    points = (dict(zip(axes, point, strict=True)) for point in itertools.product(*values))
    return [[Run(parameters, seed) for seed in seeds] for parameters in points]
