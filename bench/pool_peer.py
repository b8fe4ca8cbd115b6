"""Plays breaks in pooltool for bench-pool.

Each line of the input is a shot: x, y, vx and vy of every ball, on carom's table. Each line of the
output is the CPU seconds that pooltool took, and the collisions between balls that it found.
"""

import sys
import time

import pooltool as pt  # type: ignore[import-not-found]
from pooltool.physics.resolve.ball_cushion import han_2005  # type: ignore[import-not-found]


def system_of(numbers: list[float]) -> pt.System:
    table = pt.Table.default()
    balls = []
    for first in range(0, len(numbers), 4):
        x, y, vx, vy = numbers[first : first + 4]
        # Its table has a corner at the origin, and its length along y.
        ball = pt.Ball.create(str(len(balls)), xy=(table.w / 2 - y, table.l / 2 + x))
        if vx or vy:
            ball.state.rvw[1] = (-vy, vx, 0)
            ball.state.s = pt.constants.sliding
        balls.append(ball)
    return pt.System(cue=pt.Cue(cue_ball_id="0", V0=0), table=table, balls=balls)


def main() -> None:
    # The cushions that carom has, which also cost less than its default ones.
    engine = pt.evolution.SimulationEngine()
    engine.resolver.ball_linear_cushion = han_2005.Han2005Linear()
    engine.resolver.ball_circular_cushion = han_2005.Han2005Circular()
    for line in sys.stdin:
        system = system_of([float(word) for word in line.split()])
        start = time.process_time()
        pt.simulate(system, engine=engine, inplace=True)
        seconds = time.process_time() - start
        hits = sum(event.event_type == pt.EventType.BALL_BALL for event in system.events)
        print(seconds, hits, flush=True)


if __name__ == "__main__":
    main()
