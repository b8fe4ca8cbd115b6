"""What a call costs from Python, beside the same call in C++: python_calls.py BENCH_CALLS."""

import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

import carom

REPEATS = 5
COUNT = 50_000
CALLS = {
    "advance": "world.advance(1 / 60)",
    "advance, with hits": "world.advance(1 / 60, record='hit')",
    "time": "world.time",
    "positions": "world.positions",
    "events": "world.events",
    "position": "world.position(0)",
    "ball": "world.ball(0)",
    "set_velocity": "world.set_velocity(0, (1, 2))",
    "set_ball": "world.set_ball(0, mass=2)",
    "add_ball, remove_ball": "world.remove_ball(world.add_ball((15, 8), 0.25, velocity=(1, 2)))",
    "set_motion": "world.set_motion(0, velocity=(0.5, 0))",
    "cast": "world.cast((15, 4), (-1, 0))",
    "overlapping": "world.overlapping((2, 2), 1)",
    "copy": "world.copy()",
    "assign": "world.assign(start)",
}


def small_world() -> carom.World:
    world = carom.World(
        [(2 + 2 * x, 1 + 2 * y) for x in range(4) for y in range(4)],
        velocities=np.random.default_rng(1).normal(size=(16, 2)),
        radii=0.5,
        box={"min": [0, 0], "max": [16, 9]},
        obstacles=[{"type": "peg", "position": [12, 4], "radius": 1}],
    )
    world.advance(1, record="hit")
    return world


def in_python(snapshot: Path, statement: str) -> float:
    names = {"world": carom.load(snapshot), "start": carom.load(snapshot)}
    return timeit.timeit(statement, timer=time.process_time, number=COUNT, globals=names) / COUNT


def in_cpp(program: str, snapshot: Path, name: str) -> float:
    return float(subprocess.check_output([program, snapshot, name, str(COUNT)]))


def main(program: str) -> None:
    print("| Call | µs in C++ | µs in Python | More, for each call |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder, "world.carom")
        small_world().save(snapshot)
        for name, statement in CALLS.items():
            turns = [
                (in_cpp(program, snapshot, name), in_python(snapshot, statement))
                for _ in range(REPEATS)
            ]
            cpp, python = (1e6 * statistics.median(times) for times in zip(*turns, strict=True))
            more = (python - cpp) / statement.count("world.")
            print(f"| `{statement}` | {cpp:.2f} | {python:.2f} | {more:.2f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
