"""The class `World`: signatures and docstrings over the compiled module."""

# mypy: enable-incomplete-feature="Unpack"

from __future__ import annotations

import inspect
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy import frombuffer
from numpy.typing import ArrayLike, NDArray

from . import _core, _pictures, _sources
from ._arrays import (
    FLAG,
    FLOAT,
    HANDLE,
    QUATERNION,
    ROW_TYPES,
    SPIN,
    THING,
    Flags,
    Floats,
    Handles,
    Records,
    ball_columns,
    rows,
    spins_of,
    tensor_of,
    texts,
)
from ._core import Error
from ._keys import (
    BallKeys,
    JointKeys,
    MotionKeys,
    ObstacleKeys,
    OptionalBallKeys,
    OptionalJointKeys,
    OptionalObstacleKeys,
)
from ._meshes import mesh_of, with_mesh_arrays
from ._pictures import Animation, Coloring
from ._results import RunResult
from ._running import measured_run
from ._shots import CUE_MASS, Shots, aims_of, choose_aims, shots_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

EventTypes = str | Iterable[str] | None
SomeWorld = TypeVar("SomeWorld", bound="World")
Method = TypeVar("Method", bound=Callable[..., Any])

_PICKLE_VERSION = 1
_new_tuple = tuple.__new__  # Twice as fast as a named tuple's own constructor.


def _with_help_on(keys: type) -> Callable[[Method], Method]:
    def extend(method: Method) -> Method:
        method.__doc__ = "\n\n".join(inspect.cleandoc(it.__doc__ or "") for it in (method, keys))
        return method

    return extend


class AdvanceResult(NamedTuple):
    """The time that an advance reached, and why it stopped."""

    time: float
    stop: Literal["reached", "budget", "rest", "event"]


class World:
    """Balls that move and collide exactly, in 2D or 3D.

    Worlds at the same time, with the same edits at the same times, hold the same bits,
    however their time was sliced. Copies and pickles go on bit for bit.

    A ball, obstacle or joint is named by an integer handle. Until one is removed, by you or by
    a pocket, the handles are 0, 1, 2 and so on, which are also the rows of the arrays. The
    arrays that a world gives are read-only copies. A bad argument raises `Error` and changes
    nothing.
    """

    # Without a __dict__, a misspelt `world.velocites = ...` is an error.
    __slots__ = ("__weakref__", "_core", "_rows")

    def __init__(
        self,
        positions: ArrayLike | None = None,
        *,
        velocities: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        masses: ArrayLike | None = None,
        **settings: Any,
    ) -> None:
        """Make a world from arrays, and the keys of a scene such as `box` and `gravity`.

        `positions` has the shape (balls, 2) or (balls, 3). Each other array has a row for
        each ball, or is one value for all. As in a file, an overlap deeper than 5% of a
        radius is an error, unless `allow_overlap=True`.

        >>> World([[2, 5], [6, 5]], radii=0.5, box={"min": [0, 0], "max": [16, 9]})
        <carom.World: 2 balls in 2D at time 0>
        """
        others = {"velocities": velocities, "radii": radii, "masses": masses}
        if positions is None:
            if any(array is not None for array in others.values()):
                raise Error("velocities, radii and masses need positions")
            self._adopt(_sources.from_dict({**settings, "balls": settings.get("balls", [])}, {}))
            return
        if "balls" in settings:
            raise Error("give either positions or balls")
        count, columns = ball_columns(positions, settings.get("dimensions"), others)
        scene = {"dimensions": columns["position"].shape[1], **settings, "balls": []}
        self._adopt(_sources.from_arrays(scene, count, columns))

    def _adopt(self, core: _core.Session) -> None:
        self._core = core
        self._rows = ROW_TYPES[core.dimensions()]

    @classmethod
    def _around(cls: type[SomeWorld], core: _core.Session) -> SomeWorld:
        world = cls.__new__(cls)
        world._adopt(core)
        return world

    # Time

    def advance(
        self,
        duration: float,
        *,
        record: EventTypes = None,
        stop_at: EventTypes = None,
        until_rest: bool = False,
        max_collisions: int | None = None,
        max_work: int | None = None,
        threads: int = 1,
    ) -> AdvanceResult:
        """Move on by `duration`. Steps are summed with care: 120 of 1/60 reach 2.0.

        record          The types of event to keep in `events`: a name, several, or "all".
                        They are hit, contact_begin, contact_end, sensor_enter, sensor_exit,
                        sleep, wake, jam, pocket, taut and pour.
        stop_at         Stop at the first event of these types, which is then the last of
                        `events`.
        until_rest      Stop at the instant at which the last ball stops.
        max_collisions  Stop after this many.
        max_work        Stop after about this much work. Collisions count, and so do ticks of
                        lasting contacts and laps of a periodic box.
        threads         The most to use, or 0 for one on each core. It changes no bit.

        Other Python threads run meanwhile. After Ctrl-C the world is at some time on the
        way, and goes on from there with the same bits.
        """
        return _new_tuple(
            AdvanceResult,
            self._core.advance(
                True, duration, record, stop_at, until_rest, max_collisions, max_work, threads
            ),
        )

    def advance_to(
        self,
        time: float,
        *,
        record: EventTypes = None,
        stop_at: EventTypes = None,
        until_rest: bool = False,
        max_collisions: int | None = None,
        max_work: int | None = None,
        threads: int = 1,
    ) -> AdvanceResult:
        """Handle every collision up to and including `time`. See `advance`."""
        return _new_tuple(
            AdvanceResult,
            self._core.advance(
                False, time, record, stop_at, until_rest, max_collisions, max_work, threads
            ),
        )

    @property
    def time(self) -> float:
        """The world's clock."""
        return self._core.time()

    @property
    def events(self) -> Records:
        """What the last advance recorded, in time order, as a structured array.

        time, type     When, and what: see `advance`.
        ball           A handle.
        kind, other    "ball" or "obstacle" and its handle; "wall" and 0 to 5 for xmin, xmax,
                       ymin and so on; or "" and -1.
        point, normal  Where the two touch, and the unit vector from `ball` to `other`.
        impulse, closing_speed  Of a hit or of taut, along the normal.
        joint          Of taut, the rope's handle. Otherwise -1.
        """
        return frombuffer(self._core.events(), self._rows.event)

    # All balls at once

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._core.dimensions()

    @property
    def ball_count(self) -> int:
        """The number of balls, pocketed ones included."""
        return self._core.ball_count()

    @property
    def balls(self) -> Handles:
        """The handle of the ball in each row of the arrays."""
        return frombuffer(self._core.balls(), HANDLE)

    @property
    def positions(self) -> Floats:
        """Of shape (balls, dimensions). Assign a whole array to move the balls."""
        return frombuffer(self._core.positions(), self._rows.vector)

    @positions.setter
    def positions(self, positions: Floats) -> None:
        row = (self.dimensions,)
        self._core.set_vectors(True, rows("positions", positions, self.ball_count, row))

    @property
    def unwrapped_positions(self) -> Floats:
        """`positions`, with each lap of a periodic box since the ball was put down."""
        return frombuffer(self._core.unwrapped_positions(), self._rows.vector)

    @property
    def velocities(self) -> Floats:
        """Of shape (balls, dimensions). Assign a whole array to change them."""
        return frombuffer(self._core.velocities(), self._rows.vector)

    @velocities.setter
    def velocities(self, velocities: Floats) -> None:
        row = (self.dimensions,)
        self._core.set_vectors(False, rows("velocities", velocities, self.ball_count, row))

    @property
    def angular_velocities(self) -> Floats:
        """Of shape (balls, 3). In 2D, z is the anticlockwise spin, and you may assign just that."""
        return frombuffer(self._core.column("angular_velocity"), SPIN)

    @angular_velocities.setter
    def angular_velocities(self, angular_velocities: Floats) -> None:
        spins = spins_of("angular_velocities", angular_velocities, self.ball_count, self.dimensions)
        self._core.set_column("angular_velocity", spins)

    @property
    def orientations(self) -> Floats:
        """Of shape (balls, 4): unit quaternions x, y, z, w, which turn with the spin."""
        return frombuffer(self._core.orientations(), QUATERNION)

    @property
    def angles(self) -> Floats:
        """For 2D: each ball's orientation as an angle, anticlockwise from -pi to pi."""
        return frombuffer(self._core.angles(), FLOAT)

    @property
    def radii(self) -> Floats:
        """Each ball's radius. Assign a whole array to change them. The masses stay."""
        return frombuffer(self._core.column("radius"), FLOAT)

    @radii.setter
    def radii(self, radii: Floats) -> None:
        self._core.set_column("radius", rows("radii", radii, self.ball_count, ()))

    @property
    def masses(self) -> Floats:
        """Each ball's mass. Assign a whole array to change them. The velocities stay."""
        return frombuffer(self._core.column("mass"), FLOAT)

    @masses.setter
    def masses(self, masses: Floats) -> None:
        self._core.set_column("mass", rows("masses", masses, self.ball_count, ()))

    @property
    def names(self) -> NDArray[np.str_]:
        """Each ball's name, or "". Assign a whole array to change them."""
        names = np.array(self._core.names(), np.str_)
        names.flags.writeable = False
        return names

    @names.setter
    def names(self, names: NDArray[np.str_]) -> None:
        self._core.set_names(texts("names", names, self.ball_count))

    @property
    def asleep(self) -> Flags:
        """Whether each ball lies still until something wakes it."""
        return frombuffer(self._core.column("asleep"), FLAG)

    @property
    def pocketed(self) -> Flags:
        """Whether each ball is out of play."""
        return frombuffer(self._core.column("pocketed"), FLAG)

    def add_balls(
        self,
        positions: ArrayLike,
        *,
        velocities: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        masses: ArrayLike | None = None,
        **keys: ArrayLike | None,
    ) -> Handles:
        """Add all of these balls or none, and return their handles. Any overlap is taken.

        `keys` are those of `add_ball`, but for color, name and user. Like the arrays, each
        has a row for each ball, or is one value for all.
        """
        others = {"velocities": velocities, "radii": radii, "masses": masses, **keys}
        count, columns = ball_columns(positions, self.dimensions, others)
        return frombuffer(self._core.add_balls(count, columns), HANDLE)

    # One ball

    @_with_help_on(OptionalBallKeys)
    def add_ball(self, position: ArrayLike, radius: float, **keys: Unpack[OptionalBallKeys]) -> int:
        """Add a ball, and return its handle. Any overlap is taken, and eased apart."""
        whole: Any = keys
        whole["position"] = position
        whole["radius"] = radius
        return self._core.add_ball(whole)

    def ball(self, ball: int) -> dict[str, Any]:
        """The ball as it is now, with every key of `add_ball`. What is unset is `None`."""
        return self._core.ball(ball)

    def set_ball(self, ball: int, **keys: Unpack[BallKeys]) -> None:
        """Change some keys of a ball, and wake it. `None` restores a key's default.

        Changing only color, name or user disturbs nothing.
        """
        self._core.set_ball(ball, keys)

    def remove_ball(self, ball: int) -> None:
        """Remove a ball and its joints. Its handle never names another."""
        self._core.remove_ball(ball)

    def has_ball(self, ball: int) -> bool:
        """False once it has been removed, by you or by a pocket."""
        return self._core.has_ball(ball)

    def position(self, ball: int) -> Floats:
        """Along a periodic axis, it lies inside the box."""
        return frombuffer(self._core.position(ball), FLOAT)

    def unwrapped_position(self, ball: int) -> Floats:
        """With each lap of a periodic box that it has made since it was put down."""
        return frombuffer(self._core.unwrapped_position(ball), FLOAT)

    def source(self, ball: int) -> int | None:
        """The place in `sources` that the source which poured it had, if one did."""
        return self._core.source(ball)

    def velocity(self, ball: int) -> Floats:
        """The velocity of one ball."""
        return frombuffer(self._core.velocity(ball), FLOAT)

    def angular_velocity(self, ball: int) -> Floats:
        """About x, y and z. In 2D, z is the anticlockwise spin."""
        return frombuffer(self._core.angular_velocity(ball), FLOAT)

    def orientation(self, ball: int) -> Floats:
        """A unit quaternion x, y, z, w, which turns with the ball's spin."""
        return frombuffer(self._core.orientation(ball), FLOAT)

    def angle(self, ball: int) -> float:
        """For 2D: the ball's orientation as an angle, anticlockwise from -pi to pi."""
        return self._core.angle(ball)

    def set_position(self, ball: int, position: ArrayLike) -> None:
        """Move a ball at once."""
        self._core.set_position(ball, position)

    def set_velocity(self, ball: int, velocity: ArrayLike) -> None:
        """Unlike `set_ball`, this keeps the ball's lasting contacts."""
        self._core.set_velocity(ball, velocity)

    def push(self, ball: int, impulse: ArrayLike) -> None:
        """Add `impulse` to the ball's momentum."""
        self._core.push(ball, impulse)

    def push_at(self, ball: int, impulse: ArrayLike, point: ArrayLike) -> None:
        """Push at `point`, in the world's coordinates. Off the centre, it also spins the ball."""
        self._core.push_at(ball, impulse, point)

    def set_angular_velocity(self, ball: int, angular_velocity: ArrayLike) -> None:
        """This keeps the ball's lasting contacts. In 2D a number serves, anticlockwise."""
        self._core.set_angular_velocity(ball, angular_velocity)

    def twist(self, ball: int, angular_impulse: ArrayLike) -> None:
        """Add to the ball's angular momentum. In 2D a number serves, anticlockwise."""
        self._core.twist(ball, angular_impulse)

    def set_force(self, ball: int, force: ArrayLike) -> None:
        """It acts on the ball's centre until it is changed."""
        self._core.set_force(ball, force)

    def set_torque(self, ball: int, torque: ArrayLike) -> None:
        """It acts until it is changed. In 2D a number serves, anticlockwise."""
        self._core.set_torque(ball, torque)

    def steer(
        self,
        ball: int,
        target: ArrayLike,
        *,
        max_force: float,
        velocity: ArrayLike | None = None,
        duration: float | None = None,
        lag: float | None = None,
    ) -> None:
        """Pull a ball towards a moving point, until it is steered anew or `stop_steering`.

        target     Where the point is now.
        max_force  The most that it pulls with.
        velocity   Of the point.
        duration   The point stops after this long, and the pull goes on. By default, never.
        lag        About the time in which the ball makes up a short distance. By default 0.02.
        """
        self._core.steer(ball, target, max_force, velocity, duration, lag)

    def stop_steering(self, ball: int) -> None:
        """Let the ball go, with the velocity that it has."""
        self._core.stop_steering(ball)

    def steering(self, ball: int) -> dict[str, Any] | None:
        """The keywords of `steer`, with the target where it is now. `None` if it is not steered."""
        found = self._core.steering(ball)
        if found is None:
            return None
        target, max_force, velocity, duration, lag = found
        return {
            "target": tuple(frombuffer(target, FLOAT).tolist()),
            "max_force": max_force,
            "velocity": tuple(frombuffer(velocity, FLOAT).tolist()),
            "duration": duration,
            "lag": lag,
        }

    # Joints

    @property
    def joints(self) -> Handles:
        """The handles of the joints."""
        return frombuffer(self._core.joints(), HANDLE)

    @_with_help_on(OptionalJointKeys)
    def add_joint(
        self, type: str, a: int, b: int | None = None, **keys: Unpack[OptionalJointKeys]
    ) -> int:
        """Add a "rope", "rod" or "spring" from ball `a` to ball `b` or to an `anchor`.

        It returns the joint's handle. The two balls of a rod do not collide with each other.
        """
        return self._core.add_joint({"type": type, "a": a, "b": b, **keys})

    def joint(self, joint: int) -> dict[str, Any]:
        """The joint as it is now, with every key of `add_joint`. What is unset is `None`."""
        return self._core.joint(joint)

    def set_joint(self, joint: int, **keys: Unpack[JointKeys]) -> None:
        """Change some keys of a joint. `None` restores a key's default."""
        self._core.set_joint(joint, keys)

    def remove_joint(self, joint: int) -> None:
        """Cut a joint. Its handle never names another."""
        self._core.remove_joint(joint)

    def has_joint(self, joint: int) -> bool:
        """False once it or one of its balls has been removed."""
        return self._core.has_joint(joint)

    def tension(self, joint: int) -> float:
        """The force with which it pulls its ends together. Below zero it pushes them apart."""
        return self._core.tension(joint)

    # Obstacles

    @property
    def obstacles(self) -> Handles:
        """The handles of the obstacles."""
        return frombuffer(self._core.obstacles(), HANDLE)

    @_with_help_on(OptionalObstacleKeys)
    def add_obstacle(self, type: str, **keys: Unpack[OptionalObstacleKeys]) -> int:
        """Add an obstacle, and return its handle."""
        whole: Any = keys
        whole["type"] = type
        return self._core.add_obstacle(with_mesh_arrays(whole))

    def obstacle(self, obstacle: int) -> dict[str, Any]:
        """Where it is now but for its `displacement`, with the keys of `add_obstacle`."""
        keys = self._core.obstacle(obstacle)
        if keys["type"] == "mesh":
            keys.update(mesh_of(keys["vertices"], keys["triangles"])._asdict())
        return keys

    def set_obstacle(self, obstacle: int, **keys: Unpack[ObstacleKeys]) -> None:
        """Change some keys at once, or with `type` replace it. To push balls, use `set_motion`.

        A `zone`, `hinge`, `slider` or `oscillation` is replaced whole.
        """
        self._core.set_obstacle(obstacle, with_mesh_arrays(keys))

    @_with_help_on(MotionKeys)
    def set_motion(self, obstacle: int, **keys: Unpack[MotionKeys]) -> None:
        """Move an obstacle on from where it is, whatever hits it. With no keys, stop it."""
        self._core.set_motion(obstacle, keys)

    def set_motor(self, obstacle: int, speed: float, strength: float) -> None:
        """Drive a hinge or a slider. `strength` is the most torque or force, and 0 turns it off."""
        self._core.set_motor(obstacle, speed, strength)

    def remove_obstacle(self, obstacle: int) -> None:
        """Remove an obstacle. Its handle never names another."""
        self._core.remove_obstacle(obstacle)

    def has_obstacle(self, obstacle: int) -> bool:
        """False once it has been removed."""
        return self._core.has_obstacle(obstacle)

    def obstacle_orientation(self, obstacle: int) -> Floats:
        """A unit quaternion x, y, z, w.

        Of a block or a mesh, it is its `orientation` now. Of any other obstacle, it is the turn
        that it has made since it was added or set.
        """
        return frombuffer(self._core.obstacle_orientation(obstacle), FLOAT)

    def rotation(self, obstacle: int) -> Floats:
        """Its angular velocity, summed since it was added or set. In 2D, z is its angle."""
        return frombuffer(self._core.rotation(obstacle), FLOAT)

    def displacement(self, obstacle: int) -> Floats:
        """How far its `oscillation` has moved it from the place that `obstacle` gives."""
        return frombuffer(self._core.displacement(obstacle), FLOAT)

    def force_on(self, obstacle: int) -> Floats:
        """The force of the balls that lie on it now. Hits count only in `impulse_on`."""
        return frombuffer(self._core.force_on(obstacle), FLOAT)

    def impulse_on(self, obstacle: int) -> Floats:
        """Of all hits and lasting contacts so far. Its gain over a time is the mean force."""
        return frombuffer(self._core.impulse_on(obstacle), FLOAT)

    # Settings

    @property
    def box(self) -> dict[str, Any] | None:
        """A dict of `min`, `max`, `periodic` and its other keys. `None` in open space."""
        box: dict[str, Any] | None = self._core.setting("box")
        return box

    @property
    def box_size(self) -> Floats | None:
        """The box's length along each axis. `None` in open space."""
        box = self.box
        return None if box is None else frombuffer(np.subtract(box["max"], box["min"]).tobytes())

    @property
    def sources(self) -> Sequence[Mapping[str, Any]]:
        """Dicts of `ball`, `min`, `max`, `rate` and the `count` to come. Assign a whole list."""
        return tuple(self._core.setting("sources"))

    @sources.setter
    def sources(self, sources: Sequence[Mapping[str, Any]]) -> None:
        self._core.set_sources(sources)

    @property
    def thermostat(self) -> Mapping[str, float] | None:
        """Andersen's: a dict of `temperature` and `rate`. Assign a whole dict, or `None`."""
        thermostat: dict[str, float] | None = self._core.setting("thermostat")
        return thermostat

    @thermostat.setter
    def thermostat(self, thermostat: Mapping[str, float] | None) -> None:
        self._core.set_thermostat(thermostat)

    @property
    def well(self) -> Mapping[str, float] | None:
        """The square well between all balls: a dict of `range` and `depth`, or `None`."""
        well: dict[str, float] | None = self._core.setting("well")
        return well

    @property
    def seed(self) -> int:
        """Of the draws of thermal walls, the thermostat and sources."""
        return int(self._core.setting("seed"))

    @property
    def gravity(self) -> Floats:
        """Setting it keeps the changes of the timeline that are still to come."""
        return frombuffer(self._core.gravity(), FLOAT)

    @gravity.setter
    def gravity(self, gravity: Floats) -> None:
        self._core.set_gravity(gravity)

    @property
    def wind(self) -> Floats:
        """The velocity of the air. It acts through drag."""
        return frombuffer(self._core.wind(), FLOAT)

    @wind.setter
    def wind(self, wind: Floats) -> None:
        self._core.set_wind(wind)

    @property
    def attractors(self) -> Sequence[Mapping[str, Any]]:
        """Dicts of `position`, `strength` and `radius`. Assign a whole list to change them."""
        return tuple(self._core.setting("attractors"))

    @attractors.setter
    def attractors(self, attractors: Sequence[Mapping[str, Any]]) -> None:
        self._core.set_attractors(attractors)

    @property
    def restitution(self) -> float:
        """For pairs in which neither side has its own."""
        return float(self._core.setting("restitution"))

    @restitution.setter
    def restitution(self, restitution: float) -> None:
        self._core.set_restitution(restitution)

    @property
    def friction(self) -> float:
        """For pairs in which neither side has its own."""
        return float(self._core.setting("friction"))

    @friction.setter
    def friction(self, friction: float) -> None:
        self._core.set_friction(friction)

    def set_rest(
        self, *, tick: float | None = None, speed: float | None = None, sleep: bool = True
    ) -> None:
        """Set the contact solver's step, the speed at which bouncing stops, and sleep.

        What is `None` is derived anew when the clock next moves.
        """
        self._core.set_rest(tick, speed, sleep)

    # Queries

    def overlapping(
        self,
        centre: ArrayLike,
        radius: float = 0,
        *,
        mask: int | None = None,
        ignore: int | None = None,
        sensors: bool = False,
    ) -> Records:
        """What touches a disc or sphere, or holds a point: `kind` and `other`, as in `events`.

        Only the groups in `mask` count, never the ball `ignore`, and sensors and pockets
        only with `sensors`.
        """
        return frombuffer(self._core.overlapping(centre, radius, mask, ignore, sensors), THING)

    def overlapping_box(
        self,
        min: ArrayLike,
        max: ArrayLike,
        *,
        mask: int | None = None,
        ignore: int | None = None,
        sensors: bool = False,
    ) -> Records:
        """As `overlapping`, for a box between two corners."""
        return frombuffer(self._core.overlapping_box(min, max, mask, ignore, sensors), THING)

    def cast(
        self,
        origin: ArrayLike,
        direction: ArrayLike,
        radius: float = 0,
        *,
        distance: float = math.inf,
        mask: int | None = None,
        ignore: int | None = None,
        sensors: bool = False,
    ) -> np.void | None:
        """The first thing that a ray, or a ball moved along it, runs into.

        The record has `kind`, `other`, `distance`, `point` and `normal`. The filters are
        those of `overlapping`.
        """
        hit = self._core.cast(origin, direction, radius, distance, mask, ignore, sensors)
        return None if hit is None else frombuffer(hit, self._rows.cast)[0]

    def preview(
        self,
        ball: int,
        *,
        hits: int = 1,
        duration: float = 10,
        max_steps: int = 1_000_000,
        others_still: bool = False,
    ) -> Records:
        """The ball's future, as it will be if the world is not edited.

        From each leg's `time` on, the ball is at `position + velocity t + acceleration t²/2`;
        `kind` and `other` are what it has just hit. The last leg begins where the preview
        ends: after `hits`, `duration`, or `max_steps` of all that it simulates.

        With `others_still` the other balls stand where they are, as pegs. That is not what will
        happen, but its cost does not grow with the world.
        """
        legs = self._core.preview(ball, hits, duration, max_steps, others_still)
        return frombuffer(legs, self._rows.leg)

    def preview_shot(
        self,
        ball: int | None = None,
        *,
        hits: int = 1,
        duration: float = 10,
        max_steps: int = 1_000_000,
        others_still: bool = False,
        **keys: Unpack[BallKeys],
    ) -> Records:
        """The `preview` that would follow `set_ball(ball, **keys)`, or with no ball `add_ball`."""
        legs = self._core.preview_shot(ball, keys, hits, duration, max_steps, others_still)
        return frombuffer(legs, self._rows.leg)

    # Shots

    def strike(
        self,
        ball: int,
        *,
        speed: float,
        direction: ArrayLike,
        tip: ArrayLike = (0, 0),
        elevation: float = 0,
        cue_mass: float = CUE_MASS,
    ) -> None:
        """Set a ball off with a cue, in 2D. Units are metres, kilograms, seconds and radians.

        speed      Of the cue. A centre hit makes a pool ball 1.54 times as fast.
        direction  A vector of any length.
        tip        In radii, right of and above the ball's centre. Beyond 0.5 it is a miscue.
        elevation  Of the cue's butt: from 0, level, to pi / 2.
        """
        self._core.strike(ball, speed, direction, tip, elevation, cue_mass)

    def play_shots(
        self,
        ball: int,
        *,
        speed: ArrayLike | None = None,
        direction: ArrayLike | None = None,
        tip: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        cue_mass: ArrayLike | None = None,
        velocity: ArrayLike | None = None,
        duration: float = 60,
        record: EventTypes = None,
        threads: int = 0,
    ) -> Shots:
        """Play many shots from the present state, each on a copy, on all cores.

        A shot is a `strike` of `ball`, or in any world a new `velocity` for it as `set_ball`
        gives one. Each of those arguments has a row for each shot, or is one value for all.
        A shot ends at rest, or after `duration`, with the bits that it has when played alone.
        """
        cue = {
            "speed": speed,
            "direction": direction,
            "tip": tip,
            "elevation": elevation,
            "cue_mass": cue_mass,
        }
        count, aims = aims_of(choose_aims(velocity, cue), self.dimensions)
        outcomes = self._core.play_shots(ball, count, aims, duration, record, threads)
        return shots_of(outcomes, self.dimensions)

    # Measurements

    def run(
        self: SomeWorld,
        until: float | Literal["rest"] | None = None,
        *,
        warmup: float | None = None,
        tables: str | Iterable[str] = (),
        samples: int | None = None,
        rdf_range: float | None = None,
        rdf_bin: float | None = None,
        profile_axis: Literal["x", "y", "z"] | None = None,
        profile_bin: float | None = None,
        by: Literal["name"] | None = None,
        errors: bool = False,
        trajectory: _sources.Path | None = None,
        fps: float | None = None,
        unwrapped: bool = False,
        events: _sources.Path | None = None,
        checkpoint: _sources.Path | None = None,
        checkpoint_every: float = 300,
        callback: Callable[[SomeWorld], object] | None = None,
        every: float | None = None,
        threads: int = 1,
    ) -> RunResult:
        """Advance and measure, as `carom run` does with the flags of the same names.

        until       A time on the world's clock, or "rest". By default, the scene's duration
                    from now. A scene that will never rest raises `RuntimeError`.
        warmup      The time at which measurements start. By default, now.
        tables      Some of "rdf", "msd", "speeds", "energy" and "profile".
        samples     How many times each table but "msd" looks at the balls. By default 100.
        rdf_range   By default five mean diameters, or half the box.
        rdf_bin     By default a fiftieth of the mean diameter.
        profile_axis, profile_bin  Across the layers, and their width. By default y, and a diameter.
        by          With "name", also measure the balls of each of the `names` apart.
        errors      Add a column of standard errors for each mean of a table. A profile always
                    has them, and so has each table with `by`.
        trajectory  A file for the balls in every frame: .csv, .xyz, .dump or .gsd.
        fps         Frames in a unit of the world's time. By default 60.
        unwrapped   Its positions count the laps of a periodic box.
        events      A CSV file with a row for each collision.
        checkpoint  A .carom file that keeps the run. If it holds a run that began or stopped at
                    this world, the world jumps to it, and that run goes on bit for bit.
        checkpoint_every  In seconds of the wall clock.
        callback    It gets the world now and in every frame, and may read or copy it, but not
                    change it. If it returns `True`, the run stops as `interrupted`.
        every       The time between its calls, in place of that between frames.

        After Ctrl-C, or an exception in the callback, the files hold the run so far.
        """
        keys = {name: value for name, value in locals().items() if name != "self"}
        return measured_run(self._core, self, keys)

    @property
    def contacts(self) -> Records:
        """The lasting contacts, awake or asleep, as a structured array.

        ball, kind, other  As in `events`. A pair of balls has one row.
        point, normal      Where the two touch, and the unit vector from `ball` to `other`.
        force              On `ball`, with friction.
        """
        return frombuffer(self._core.contacts(), self._rows.contact)

    @property
    def stress(self) -> Floats:
        """Of shape (dimensions, dimensions): the mean over the box, now. Pressure is positive.

        It has the momentum that flight and lasting contacts carry. Hits take no time, so they
        count only in `collision_sums`, and in the `stress` of a run's summary.
        """
        return tensor_of(self._core.stress(), self.dimensions)

    @property
    def well_energy(self) -> float:
        """The part of `energy` that is in wells, of all pairs together."""
        return self._core.well_energy()

    @property
    def turnover(self) -> dict[str, int]:
        """How many balls sources have "poured" and pockets have "removed"."""
        poured, removed = self._core.turnover()
        return {"poured": poured, "removed": removed}

    @property
    def collision_sums(self) -> dict[str, Any]:
        """The impulses of hits and lasting contacts since the world was made.

        virial         Between balls: the impulse times the distance of the centres.
        virial_tensor  At [i, j], the impulse along axis i times the separation along axis j.
        wall_impulse   Along the normal of each wall: xmin, xmax, ymin and so on.
        complete       False under gravity once a ball has been added asleep.
        """
        virial, tensor, walls, complete = self._core.collision_sums()
        return {
            "virial": virial,
            "virial_tensor": tensor_of(tensor, self.dimensions),
            "wall_impulse": frombuffer(walls, FLOAT, 2 * self.dimensions),
            "complete": complete,
        }

    @property
    def energy(self) -> float:
        """Of motion, spin and height, and that of springs, attractors and wells."""
        return self._core.energy()

    @property
    def max_overlap(self) -> float:
        """The deepest, over the smaller ball's radius."""
        return self._core.max_overlap()

    @property
    def collision_counts(self) -> dict[str, int]:
        """Since the world was made: "ball", "wall", "obstacle", and "well" if it has one."""
        ball, wall, obstacle, well = self._core.collision_counts()
        counts = {"ball": ball, "wall": wall, "obstacle": obstacle}
        return {**counts, "well": well} if self.well else counts

    def hash(self) -> int:
        """64 bits of the state: the same on every platform, within one `physics_revision`."""
        return self._core.hash()

    # Keeping and showing

    def copy(self: SomeWorld) -> SomeWorld:
        """A world that goes on with the same bits and the same handles."""
        twin = object.__new__(type(self))
        twin._core = self._core.copy()
        twin._rows = self._rows
        if type(self) is not World and hasattr(self, "__dict__"):
            twin.__dict__.update(self.__dict__)
        return twin

    def assign(self, other: World) -> None:
        """Become a copy of `other`. To roll back, this is faster than `copy`."""
        if not isinstance(other, World):
            raise Error(f"other must be a World, not {type(other).__name__}")
        self._core.assign(other._core)

    def save(self, path: _sources.Path, *, unwrapped: bool = False) -> None:
        """Write the present state in the format of the extension, whole or not at all.

        A .carom snapshot goes on bit for bit. What a format can't hold gives a warning.
        With `unwrapped`, positions count the laps of a periodic box.
        """
        self._core.save(_sources.file_name(path), bool(unwrapped))

    def to_dict(self) -> dict[str, Any]:
        """The present state as the dict of a scene, which `load` takes. It has no steering."""
        scene: dict[str, Any] = json.loads(self._core.written("scene.json"))
        return scene

    def png(
        self,
        width: int = 640,
        height: int = 360,
        *,
        color: Coloring = "own",
        arrows: bool = False,
        force_chains: bool = False,
        y_down: bool = False,
    ) -> bytes:
        """The picture that `carom render` draws of the present state, as a PNG file's bytes.

        The keywords are those of `animate`.
        """
        switches = {"arrows": arrows, "force_chains": force_chains, "y_down": y_down}
        return self._core.png(_pictures.look_of(width, height, color, trails=False, **switches))

    def animate(
        self,
        until: float | Literal["rest"] | None = None,
        *,
        seconds: float = 4,
        fps: float = 25,
        width: int = 640,
        height: int = 360,
        color: Coloring = "speed",
        top_speed: float | None = None,
        trails: bool = False,
        arrows: bool = False,
        force_chains: bool = False,
        y_down: bool = False,
    ) -> Animation:
        """Film what `run(until)` would do. The world itself stays as it is.

        seconds, fps  How long the film plays, and its frames in each of those seconds.
        color         By "speed", by "sleep", or each ball's "own".
        top_speed     What the last colour stands for. By default 98% of the moving balls in all
                      frames are slower.
        trails, arrows, force_chains  Also draw paths, velocities, or the forces of contacts.

        It plays the run twice: first to find one view and one scale of colours for all frames.
        """
        switches = {"arrows": arrows, "force_chains": force_chains, "y_down": y_down}
        plan = _pictures.look_of(width, height, color, trails=trails, **switches)
        plan.update(_pictures.timing_of(seconds, fps, top_speed))
        if until is None:
            until = self.time + self._core.setting("duration")
        elif isinstance(until, str) and until == "rest":
            until = self.copy().run("rest").summary["time"]
        return Animation(self.copy(), {**plan, "until": _pictures.end_of(until, self.time)})

    def _repr_png_(self) -> bytes | None:
        return self.png() if _pictures.can_draw() else None

    def __repr__(self) -> str:
        balls = f"{self.ball_count:,} ball{'' if self.ball_count == 1 else 's'}"
        return f"<carom.World: {balls} in {self.dimensions}D at time {self.time:.9g}>"

    def __copy__(self: SomeWorld) -> SomeWorld:
        return self.copy()

    def __deepcopy__(self: SomeWorld, memo: dict[int, Any]) -> SomeWorld:
        twin = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            twin.__dict__.update(deepcopy(self.__dict__, memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {
            "version": _PICKLE_VERSION,
            "snapshot": self._core.written("world.carom"),
            "attributes": getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise Error(f"the pickle has version {state['version']}, so it is from a newer carom")
        self._adopt(_core.read(state["snapshot"], "the pickle", {}))
        if "steps" in state:  # Its snapshot is too old to hold them.
            self._core.set_steps(*state["steps"])
        if state["attributes"]:
            self.__dict__.update(state["attributes"])
