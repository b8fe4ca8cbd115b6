"""What a sweep adds to each run, and what a batch of shots saves."""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

import carom

sys.path.append(str(Path(__file__).parents[1] / "tests/python"))
from loopback import loopback_cluster

REPEATS = 3
RUNS = 3000


def nothing(seed: int) -> dict[str, int]:
    return {f"result {index}": seed for index in range(12)}


def cpu_seconds(process_ids: list[int]) -> float:
    return float(sum(sum(psutil.Process(number).cpu_times()[:2]) for number in process_ids))


def ms_per_run(clocks: dict[str, Callable[[], float]], address: str | None) -> str:
    """The CPU time of each kind of process, for runs that do no work but are kept in a file."""
    spent: dict[str, list[float]] = {name: [] for name in clocks}
    for _ in range(REPEATS):
        before = {name: clock() for name, clock in clocks.items()}
        with TemporaryDirectory() as folder:
            keep = Path(folder, "runs.jsonl")
            result = carom.sweep(nothing, seeds=RUNS, scheduler=address, keep=keep, progress=False)
        assert result.means["runs"][0] == RUNS
        for name, clock in clocks.items():
            spent[name].append(1000 * (clock() - before[name]) / RUNS)
    medians = {name: f"{statistics.median(times):.2f}" for name, times in spent.items()}
    return " | ".join(medians.get(name, "") for name in ("caller", "scheduler", "workers"))


def measure_sweeps() -> None:
    def children() -> float:
        return float(sum(psutil.Process().cpu_times()[2:4]))

    local = {"caller": time.process_time, "workers": children}
    print("| CPU ms for a run | Caller | Scheduler | Worker |\n|---|---|---|---|")
    print(f"| Local processes | {ms_per_run(local, None)} |", flush=True)

    with TemporaryDirectory() as folder, loopback_cluster(Path(folder)) as cluster:
        remote = {
            "caller": time.process_time,
            "scheduler": lambda: cpu_seconds([cluster.scheduler.pid]),
            "workers": lambda: cpu_seconds([worker.pid for worker in cluster.workers]),
        }
        print(f"| Dask | {ms_per_run(remote, cluster.address)} |", flush=True)


def measure_shots() -> None:
    table = carom.load("pool-break")
    table.advance(60, until_rest=True)
    angles = np.linspace(0, 2 * np.pi, 10_000)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])

    def one_by_one() -> None:
        for direction in directions:
            copy = table.copy()
            copy.strike(0, speed=1.5, direction=direction)
            copy.advance(60, until_rest=True)
            _ = copy.positions, copy.pocketed

    ways: dict[str, Callable[[], object]] = {
        "A Python loop": one_by_one,
        "`play_shots` on one thread": lambda: table.play_shots(
            0, speed=1.5, direction=directions, threads=1
        ),
        "`play_shots` on all cores": lambda: table.play_shots(0, speed=1.5, direction=directions),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(REPEATS):
        for name, way in ways.items():
            began = time.perf_counter()
            way()
            times[name].append(time.perf_counter() - began)
    print("\n| Played by | Shots a second |\n|---|---|")
    for name, taken in times.items():
        print(f"| {name} | {len(angles) / statistics.median(taken):,.0f} |")


if __name__ == "__main__":
    measure_sweeps()
    measure_shots()
