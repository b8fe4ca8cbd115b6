"""The functions that make a world from a file, a dict or a recipe."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from . import _core, _sources
from ._arrays import floats
from ._core import Error
from ._world import World


def load(
    scene: _sources.Path | Mapping[str, Any],
    *,
    box: ArrayLike | None = None,
    periodic: bool | str | None = None,
    gravity: ArrayLike | None = None,
    restitution: float | None = None,
    radius: float | None = None,
    well: Mapping[str, float] | None = None,
    thermostat: Mapping[str, float] | None = None,
    wall_temperature: float | None = None,
    shear_rate: float | None = None,
    seed: int | None = None,
    separate: bool = False,
    columns: Sequence[str] | None = None,
    frame: int | None = None,
) -> World:
    """Read a file in any format of the command line, a built-in scene, or a scene's dict.

    Each keyword is the flag of the same name, and beats the file:

    box          A length for each axis, or the lower and the upper corner.
    periodic     True, False, or the axes that wrap round, such as "xy".
    radius       Of every ball.
    well         A dict of `range` and `depth`.
    thermostat   A dict of `temperature` and `rate`.
    separate     Move overlapping balls apart and into the box, with a warning.
    columns      The names of a table's columns, in order.
    frame        Of a trajectory, counted from 0. By default, the last.

    Raises `Error` with all the problems of a bad scene, and `OSError` for a file that
    can't be opened.
    """
    given = {
        "box": None if box is None else floats("box", box).ravel(),
        "periodic": None if periodic is None else _axes(periodic),
        "gravity": None if gravity is None else floats("gravity", gravity).ravel(),
        "restitution": restitution,
        "radius": radius,
        "well": well,
        "thermostat": thermostat,
        "wall_temperature": wall_temperature,
        "shear_rate": shear_rate,
        "seed": seed,
        "separate": bool(separate),
        "columns": columns.split(",") if isinstance(columns, str) else columns,
        "frame": frame,
    }
    options = {key: value for key, value in given.items() if value is not None}
    if isinstance(scene, Mapping):
        return World._around(_sources.from_dict(scene, options))
    return World._around(_sources.from_file(scene, options))


def _axes(periodic: bool | str) -> str:
    if isinstance(periodic, str):
        if re.fullmatch("all|none|[xyz]+", periodic):
            return periodic
    elif isinstance(_sources.plain(periodic, "periodic"), bool):
        return "all" if periodic else "none"
    raise Error(f'periodic must be True, False, or axes such as "xy", not {periodic!r}')


def gas(
    balls: int,
    *,
    dimensions: int,
    packing: float,
    periodic: bool = False,
    radii: ArrayLike = 0.5,
    masses: ArrayLike = 1,
    mixture: float | None = None,
    names: Sequence[str] | None = None,
    lattice: str | None = None,
    grow: bool = False,
    growth_rate: float | None = None,
    seed: int = 1,
) -> World:
    """The gas of `carom make gas`: balls at kT = 1, with no overlap or momentum.

    packing      The share of the box that the balls fill.
    periodic     A box that wraps round, in place of walls.
    radii        One radius, or the two ends of an even spread.
    masses       One mass, or those that go with the two radii. Between them it is linear in
                 the volume. With one radius, the masses are spread evenly.
    mixture      Two species in place of a spread: this share of the balls has the second
                 radius and the second mass.
    names        Of the two species.
    lattice      "square" or "hexagonal" in 2D, "cubic" or "fcc" in 3D.
    grow         A random packing, by growing the balls as they collide, at `growth_rate`.

    Raises `Error` for a packing that it can't reach, and says what it did reach.
    """
    min_radius, max_radius = _ends("radii", radii)
    small_mass, large_mass = _ends("masses", masses)
    species = ["", ""] if names is None else _sources.plain(names, "names")
    if not isinstance(species, list) or [type(name) for name in species] != [str, str]:
        raise Error(f"names must be two texts, not {names!r}")
    if growth_rate is not None and not grow:
        raise Error("growth_rate needs grow=True")
    options = {
        "balls": balls,
        "dimensions": dimensions,
        "packing": packing,
        "periodic": _flag("periodic", periodic),
        "min_radius": min_radius,
        "max_radius": max_radius,
        "small_mass": small_mass,
        "large_mass": large_mass,
        "small_name": species[0],
        "large_name": species[1],
        "mixture": mixture,
        "lattice": lattice,
        "grow": _flag("grow", grow),
        "growth_rate": growth_rate,
        "seed": seed,
    }
    return World._around(_core.gas(options))


def _ends(name: str, given: ArrayLike) -> tuple[float, float]:
    ends = floats(name, given)
    if ends.shape not in ((), (2,)):
        raise Error(f"{name} must be one number or two, not of the shape {ends.shape}")
    return float(ends.flat[0]), float(ends.flat[-1])


def _flag(name: str, given: object) -> bool:
    if given not in (True, False):
        raise Error(f"{name} must be True or False, not {given!r}")
    return bool(given)


def scenes() -> list[str]:
    """The names of the built-in scenes, for `load`."""
    return _core.scenes()
