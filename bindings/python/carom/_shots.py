"""Batches of shots from one state."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import FLAG, FLOAT, HANDLE, ROW_TYPES, Flags, Floats, Handles, Records, floats, rows
from ._core import Error

CUE_MASS = 0.567
_USUAL: dict[str, ArrayLike] = {"tip": (0, 0), "elevation": 0, "cue_mass": CUE_MASS}


@dataclass(frozen=True, eq=False)
class Shots:
    """How each shot of `World.play_shots` ended. Balls are in the order of `World.balls`.

    Balls that sources pour during a shot have no row.
    """

    time: Floats
    """For each shot, the world's time at its end."""
    at_rest: Flags
    """Whether it came to rest within the duration."""
    first_hit: Handles
    """The first ball that the shot's ball hit, or -1."""
    positions: Floats
    """Of shape (shots, balls, dimensions). They are NaN for a ball that a pocket has removed."""
    pocketed: Flags
    """Of shape (shots, balls). It includes the balls that were down before."""
    events: Records
    """Those that `record` asked for, shot after shot, with the fields of `World.events`."""
    event_shots: Handles
    """For each event, the number of its shot."""

    def __len__(self) -> int:
        return len(self.time)


def aims_of(given: Mapping[str, ArrayLike], dimensions: int) -> tuple[int, dict[str, Floats]]:
    """The number of shots, and their arrays."""
    vectors = {"velocity": (dimensions,), "direction": (2,), "tip": (2,)}
    aims = {name: floats(name, array) for name, array in given.items()}
    lengths = (len(array) for name, array in aims.items() if array.ndim > (name in vectors))
    count = next(lengths, 1)
    return count, {name: rows(name, aims[name], count, vectors.get(name, ())) for name in aims}


def choose_aims(
    velocity: ArrayLike | None, cue: Mapping[str, ArrayLike | None]
) -> Mapping[str, ArrayLike]:
    given = {name: value for name, value in cue.items() if value is not None}
    if velocity is not None and not given:
        return {"velocity": velocity}
    if velocity is None and "speed" in given and "direction" in given:
        return {**given, **{name: given.get(name, usual) for name, usual in _USUAL.items()}}
    raise Error("give either the cue's speed and direction, or the ball's velocity")


def shots_of(
    outcomes: tuple[bytes, bytes, bytes, bytes, bytes, bytes, bytes, int], dimensions: int
) -> Shots:
    time, at_rest, first_hit, positions, pocketed, events, event_shots, balls = outcomes
    return Shots(
        np.frombuffer(time, FLOAT),
        np.frombuffer(at_rest, FLAG),
        np.frombuffer(first_hit, HANDLE),
        np.frombuffer(positions, FLOAT).reshape(-1, balls, dimensions),
        np.frombuffer(pocketed, FLAG).reshape(-1, balls),
        np.frombuffer(events, ROW_TYPES[dimensions].event),
        np.frombuffer(event_shots, HANDLE),
    )
