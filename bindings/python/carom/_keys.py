# Generated from api/fields.toml by api/generate.py. Do not edit.
"""The keywords of balls, obstacles and joints. `None` gives a keyword its default."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import Any, TypedDict

from numpy.typing import ArrayLike


class OptionalBallKeys(TypedDict, total=False):
    """The keywords:

    velocity          Of its centre.
    mass              In any unit. Default: 1.
    restitution       Beats the world's. Where both sides have their own, the lower wins.
    friction          Beats the world's. Where both sides have their own, the higher wins.
    angular_velocity  In 2D, z is the anticlockwise spin.
    orientation       It turns with the spin, and changes no motion.
    inertia           I / m r^2. A solid sphere has 0.4, and a disc 0.5. Default: 0.4.
    asleep            It lies still, whatever the gravity, until something wakes it.
    pocketed          Out of play: it lies still and meets nothing.
    group             Two things collide only if the `group` of each has a bit in the `mask` of the
                      other. Default: 1.
    mask              The groups that it collides with. Walls stop every ball. Default: all 32 bits.
    material          For the world's `materials`.
    gravity_scale     Multiplies the gravity that it feels. Default: 1.
    growth            The radius changes at this rate, and the mass stays. A ball with no room left
                      stops growing.
    final_radius      Where growth ends. A ball that shrinks needs one.
    restitution_falloff Beats the world's. Where both sides have their own, the higher wins.
    tangential_restitution Beats the world's. Where both sides have their own, the lower wins.
    drag              Beats the world's.
    quadratic_drag    Beats the world's.
    angular_drag      Beats the world's.
    deceleration      Beats the world's.
    force             It acts on the centre until it is changed.
    torque            It acts until it is changed. In 2D only z counts.
    max_speed         No bounce or force leaves it faster, except to keep clear of a moving surface.
    user              A number of yours, which snapshots keep.
    color             #rrggbb or #rgb.
    name              Any text. Messages show it.
    """

    velocity: ArrayLike | None
    mass: float | None
    restitution: float | None
    friction: float | None
    angular_velocity: ArrayLike | None
    orientation: ArrayLike | None
    inertia: float | None
    asleep: bool | None
    pocketed: bool | None
    group: int | None
    mask: int | None
    material: int | None
    gravity_scale: float | None
    growth: float | None
    final_radius: float | None
    restitution_falloff: float | None
    tangential_restitution: float | None
    drag: float | None
    quadratic_drag: float | None
    angular_drag: float | None
    deceleration: float | None
    force: ArrayLike | None
    torque: ArrayLike | None
    max_speed: float | None
    user: int | None
    color: str | None
    name: str | None


class BallKeys(OptionalBallKeys, total=False):
    """The keywords:

    position          Of its centre.
    radius            In the unit of the positions.
    """

    position: ArrayLike
    radius: float


class OptionalObstacleKeys(TypedDict, total=False):
    """The keywords:

    position          Its centre, any point of a plane, or where the origin of a lathe or a mesh
                      lies.
    radius            Of a chain or a lathe, half its thickness. It rounds a polygon or a block
                      outwards.
    normal            Points to the free side, with any length.
    axis              Of a lathe, with any length.
    points            The ends of its segments. Of a lathe, each is a distance from the axis and a
                      height along it.
    closed            Joins the last point to the first.
    size              Of a block, along each of its axes.
    angles            Of an arc: from and to, in radians anticlockwise from +x.
    vertices          The corners of a mesh, before `scale`, `orientation` and `position`.
    triangles         Three indices into `vertices` for each, which count from 0.
    file              An OBJ, STL or glTF file, in place of `vertices` and `triangles`.
    orientation       Turns a block or a mesh about `position`.
    scale             Multiplies the `vertices`. Default: 1.
    one_way           It stops only balls that come from its front: the left of a chain, the inside
                      of an arc, or where a triangle's corners run anticlockwise.
    capture_speed     A faster ball passes over a pocket. If unset, it takes every ball.
    removes           A ball that drops into this pocket is removed from the world.
    restitution       Beats the world's.
    friction          Beats the world's.
    velocity          Of its pivot.
    angular_velocity  In 2D only z counts, and is anticlockwise.
    pivot             The point that it turns about. If unset it stays as it was: at first
                      `position`, or the first point of a chain or a polygon.
    duration          It stops after exactly this long. If unset, never.
    oscillation       It shakes about the place that the other fields give. A dict with `amplitude`,
                      `period`, `phase`.
    surface_velocity  Its part along the surface drags what touches, as a belt does. The obstacle
                      stays.
    kick              A bumper adds this speed to each bounce, up to a bounce of 16 times this
                      speed.
    sensor            It only reports the balls that come to overlap it and that leave it, and
                      changes no bit.
    group             As for a ball. Default: 1.
    mask              The groups that it stops. Default: all 32 bits.
    material          For the world's `materials`.
    restitution_falloff Beats the world's.
    tangential_restitution Beats the world's.
    temperature       A ball leaves it with a velocity drawn at this kT.
    zone              It stops no ball, but changes what acts on those inside it. Of two zones, the
                      later wins. A dict with `gravity`, `drag`, `quadratic_drag`, `wind`,
                      `deceleration`.
    hinge             Balls turn it about its `pivot`. Its `angular_velocity` is how it turns now. A
                      dict with `inertia`, `axis`, `angle`, `limits`, `stiffness`, `damping`,
                      `motor`.
    slider            Balls push it along a line. Its `velocity` is how it moves now. A dict with
                      `mass`, `axis`, `offset`, `limits`, `stiffness`, `damping`, `motor`,
                      `gravity_scale`.
    user              A number of yours, which snapshots keep.

    The types:

    peg               A solid disc or sphere. It has `position`, `radius`.
    plane             It is solid behind its normal. It has `position`, `normal`.
    chain             Segments that join points. It has `points`, `closed` (optional), `radius`
                      (optional), `one_way` (optional).
    bowl              The inside of a circle or sphere. It has `position`, `radius`.
    pocket            A hole, which takes a ball whose centre enters it. It has `position`,
                      `radius`, `capture_speed` (optional), `removes` (optional).
    polygon           In 2D, the solid area within points. It has `points`, `radius` (optional).
    block             A solid rectangle or cuboid. It has `position`, `size`, `orientation`
                      (optional), `radius` (optional).
    arc               In 2D, a part of a circle. It has `position`, `radius`, `angles`, `one_way`
                      (optional).
    lathe             In 3D, a chain turned about an axis. It has `position`, `axis`, `points`,
                      `closed` (optional), `radius` (optional).
    mesh              In 3D, a shell of triangles. It has `vertices`, `triangles`, `position`
                      (optional), `orientation` (optional), `scale` (optional), `one_way`
                      (optional).
    """

    position: ArrayLike | None
    radius: float | None
    normal: ArrayLike | None
    axis: ArrayLike | None
    points: ArrayLike | None
    closed: bool | None
    size: ArrayLike | None
    angles: ArrayLike | None
    vertices: ArrayLike | None
    triangles: ArrayLike | None
    file: str | bytes | PathLike[str] | PathLike[bytes] | None
    orientation: ArrayLike | None
    scale: float | None
    one_way: bool | None
    capture_speed: float | None
    removes: bool | None
    restitution: float | None
    friction: float | None
    velocity: ArrayLike | None
    angular_velocity: ArrayLike | None
    pivot: ArrayLike | None
    duration: float | None
    oscillation: Mapping[str, Any] | None
    surface_velocity: ArrayLike | None
    kick: float | None
    sensor: bool | None
    group: int | None
    mask: int | None
    material: int | None
    restitution_falloff: float | None
    tangential_restitution: float | None
    temperature: float | None
    zone: Mapping[str, Any] | None
    hinge: Mapping[str, Any] | None
    slider: Mapping[str, Any] | None
    user: int | None


class ObstacleKeys(OptionalObstacleKeys, total=False):
    """The keywords:

    type              Its shape, which decides the other keys that count.
    """

    type: str


class OptionalJointKeys(TypedDict, total=False):
    """The keywords:

    anchor            A fixed point at the other end.
    length            If unset, the present distance.
    stiffness         Of a spring: its force for a unit of stretch.
    damping           Of a spring: its force for a unit of stretching speed.
    restitution       Of a rope: the share of its speed that it gives back when it snaps taut.
    user              A number of yours, which snapshots keep.
    """

    anchor: ArrayLike | None
    length: float | None
    stiffness: float | None
    damping: float | None
    restitution: float | None
    user: int | None


class JointKeys(OptionalJointKeys, total=False):
    """The keywords:

    type              The two balls of a rod do not collide with each other.
    a                 The ball at one end.
    b                 The ball at the other end, unless that is an `anchor`.
    """

    type: str
    a: int
    b: int | None


class MotionKeys(TypedDict, total=False):
    """The keywords:

    velocity          Of its pivot.
    angular_velocity  In 2D only z counts, and is anticlockwise.
    pivot             The point that it turns about. If unset it stays as it was: at first
                      `position`, or the first point of a chain or a polygon.
    duration          It stops after exactly this long. If unset, never.
    oscillation       It shakes about the place that the other fields give. A dict with `amplitude`,
                      `period`, `phase`.
    """

    velocity: ArrayLike | None
    angular_velocity: ArrayLike | None
    pivot: ArrayLike | None
    duration: float | None
    oscillation: Mapping[str, Any] | None


BALL_VECTORS = {
    "position": "vector",
    "velocity": "vector",
    "angular_velocity": "spin",
    "orientation": "orientation",
    "force": "vector",
    "torque": "spin",
}
