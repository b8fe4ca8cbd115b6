// Generated from api/fields.toml by api/generate.py. Do not edit.
// The plain objects that go into a world and come out of it. `null` unsets a field.
import type {
  BallId,
  FlatList,
  OrientationLike,
  Spin,
  Thing,
  TriangleLike,
  Vec,
  VecLike,
} from "./types.js";

// prettier-ignore
export type ObstacleType =
  /** A solid disc or sphere. It has `position`, `radius`. */
  | "peg"
  /** It is solid behind its normal. It has `position`, `normal`. */
  | "plane"
  /** Segments that join points. It has `points`, `closed` (optional), `radius` (optional),
   * `oneWay` (optional). */
  | "chain"
  /** The inside of a circle or sphere. It has `position`, `radius`. */
  | "bowl"
  /** A hole, which takes a ball whose centre enters it. It has `position`, `radius`. */
  | "pocket"
  /** In 2D, the solid area within points. It has `points`, `radius` (optional). */
  | "polygon"
  /** A solid rectangle or cuboid. It has `position`, `size`, `orientation` (optional), `radius`
   * (optional). */
  | "block"
  /** In 2D, a part of a circle. It has `position`, `radius`, `angles`, `oneWay` (optional). */
  | "arc"
  /** In 3D, a chain turned about an axis. It has `position`, `axis`, `points`, `closed`
   * (optional), `radius` (optional). */
  | "lathe"
  /** In 3D, a shell of triangles. It has `vertices`, `triangles`, `position` (optional),
   * `orientation` (optional), `scale` (optional), `oneWay` (optional). */
  | "mesh";

// prettier-ignore
export type Wall =
  | "xmin"
  | "xmax"
  | "ymin"
  | "ymax"
  | "zmin"
  | "zmax";

// prettier-ignore
export type Kind =
  | "none"
  | "ball"
  | "wall"
  | "obstacle";

// prettier-ignore
export type EventType =
  | "hit"
  /** A pair has stopped bouncing, and now rests or rolls. */
  | "contactBegin"
  | "contactEnd"
  | "sensorEnter"
  | "sensorExit"
  | "sleep"
  | "wake"
  /** The ball is crushed. A moving obstacle then passes through it, and growth stops. */
  | "jam"
  | "pocket";

// prettier-ignore
export type Stop =
  /** The world is at the time that was asked for. */
  | "reached"
  /** `maxCollisions` or `maxWork` ran out. */
  | "budget"
  /** With `untilRest`: nothing moves, and no change of gravity is to come. */
  | "rest"
  /** At an event of `stopAt`. */
  | "event";

// prettier-ignore
export type Billiards =
  | "pool"
  | "snooker"
  | "carom";

/** An axis-aligned container. Each axis has two walls, or wraps round if it is periodic. */
export interface BoxDef {
  /** The lower corner. */
  min: VecLike;
  /** The upper corner. */
  max: VecLike;
  /** For each axis, whether it wraps round. */
  periodic?: readonly boolean[];
  /** Beats the world's. */
  restitution?: number | null;
  /** Beats the world's. */
  friction?: number | null;
  /** For the world's `materials`. */
  material?: number;
}

/** What two materials do when they meet. It beats the values of both sides and of the world. */
export interface MaterialPair {
  /** One material. */
  a: number;
  /** The other. The order does not matter. */
  b: number;
  /** The share of the closing speed that a bounce keeps. */
  restitution?: number | null;
  /** Coulomb's coefficient. */
  friction?: number | null;
}

/** A billiard cloth under a 2D world. Balls slide, roll and spin on it, and never leave it. */
export interface ClothDef {
  /** The friction of a ball that slides. Default: 0.2. */
  sliding?: number;
  /** The friction of a ball that rolls. Default: 0.01. */
  rolling?: number;
  /** The friction that slows spin about the vertical. Default: 0.0127. */
  spinning?: number;
  /** Presses the balls on the table. Default: 9.81. */
  gravity?: number;
  /** Between balls, friction falls with the speed of their slip, in place of `friction`. The
   * curve is for metres and seconds. */
  ballThrow?: boolean;
  /** The height at which walls and obstacles meet a ball, in its radii. A cushion's is 1.28.
   * Default: 1. */
  cushionHeight?: number;
}

/** Gravity becomes `gravity` at exactly `time`. */
export interface GravityChange {
  /** On the world's clock. */
  time: number;
  /** From then on. */
  gravity: VecLike;
}

/** How an obstacle moves, whatever hits it. */
export interface Motion {
  /** Of its pivot. */
  velocity?: VecLike;
  /** In 2D only z counts, and is anticlockwise. */
  angularVelocity?: Spin;
  /** The point that it turns about. If unset it stays as it was: at first `position`, or the
   * first point of a chain or a polygon. */
  pivot?: VecLike | null;
  /** It stops after exactly this long. If unset, never. */
  duration?: number | null;
}

/** Something that balls hit, and that they can't move. */
export interface ObstacleDef {
  /** Its shape, which decides the other keys that count. */
  type: ObstacleType;
  /** Its centre, any point of a plane, or where the origin of a lathe or a mesh lies. */
  position?: VecLike;
  /** Of a chain or a lathe, half its thickness. It rounds a polygon or a block outwards. */
  radius?: number;
  /** Points to the free side, with any length. */
  normal?: VecLike;
  /** Of a lathe, with any length. */
  axis?: VecLike;
  /** The ends of its segments. Of a lathe, each is a distance from the axis and a height along
   * it. */
  points?: readonly VecLike[];
  /** Joins the last point to the first. */
  closed?: boolean;
  /** Of a block, along each of its axes. */
  size?: VecLike;
  /** Of an arc: from and to, in radians anticlockwise from +x. */
  angles?: VecLike;
  /** The corners of a mesh, before `scale`, `orientation` and `position`. */
  vertices?: readonly VecLike[] | FlatList;
  /** Three indices into `vertices` for each, which count from 0. */
  triangles?: readonly TriangleLike[] | FlatList;
  /** Turns a block or a mesh about `position`. */
  orientation?: OrientationLike;
  /** Multiplies the `vertices`. Default: 1. */
  scale?: number;
  /** It stops only balls that come from its front: the left of a chain, the inside of an arc, or
   * where a triangle's corners run anticlockwise. */
  oneWay?: boolean;
  /** Beats the world's. */
  restitution?: number | null;
  /** Beats the world's. */
  friction?: number | null;
  /** Of its pivot. */
  velocity?: VecLike;
  /** In 2D only z counts, and is anticlockwise. */
  angularVelocity?: Spin;
  /** The point that it turns about. If unset it stays as it was: at first `position`, or the
   * first point of a chain or a polygon. */
  pivot?: VecLike | null;
  /** It stops after exactly this long. If unset, never. */
  duration?: number | null;
  /** Its part along the surface drags what touches, as a belt does. The obstacle stays. */
  surfaceVelocity?: VecLike;
  /** A bumper adds this speed to each bounce, up to a bounce of 16 times this speed. */
  kick?: number;
  /** It only reports the balls that come to overlap it and that leave it, and changes no bit. */
  sensor?: boolean;
  /** As for a ball. Default: 1. */
  group?: number;
  /** The groups that it stops. Default: all 32 bits. */
  mask?: number;
  /** For the world's `materials`. */
  material?: number;
  /** A number of yours, which snapshots keep. */
  user?: number;
}

/** How balls come to rest. What is unset follows, for each pile and at each moment, from its own
 * smallest radius and what accelerates it, or with no gravity from its speed. */
export interface RestDef {
  /** The step of the solver of lasting contacts. */
  tick?: number | null;
  /** Inelastic balls that keep meeting below it stop bouncing. */
  speed?: number | null;
  /** Whether piles may sleep. Default: true. */
  sleep?: boolean;
}

/** All of a world but its balls. */
export interface WorldDef {
  /** 2 or 3. The default is 2, unless JavaScript gives a box or gravity in 3D. */
  dimensions?: 2 | 3;
  /** Without it, space is open. */
  box?: BoxDef | null;
  /** An acceleration. */
  gravity?: VecLike;
  /** Changes of gravity, in any order. Those at or before `time` have already happened. */
  timeline?: readonly GravityChange[];
  /** The clock at the start. */
  time?: number;
  /** The share of the closing speed that a bounce keeps. Default: 1. */
  restitution?: number;
  /** Coulomb's coefficient. */
  friction?: number;
  /** Where there is friction, rolling is slowed by a torque of up to this times the radius and
   * the normal force. Default: 0.02. */
  rollingResistance?: number;
  /** For a table seen from above: each ball slows at this rate until it stops. Not with gravity. */
  deceleration?: number;
  /** How balls come to rest. */
  rest?: RestDef;
  /** What the balls hit, beside each other and the box. */
  obstacles?: readonly ObstacleDef[];
  /** What pairs of materials do when they meet. */
  materials?: readonly MaterialPair[];
  /** In 2D, and not with gravity or `deceleration`. */
  cloth?: ClothDef | null;
}

/** A disc or a sphere. */
export interface BallDef {
  /** Of its centre. */
  position?: VecLike;
  /** Of its centre. */
  velocity?: VecLike;
  /** In the unit of the positions. */
  radius: number;
  /** In any unit. Default: 1. */
  mass?: number;
  /** Beats the world's. Where both sides have their own, the lower wins. */
  restitution?: number | null;
  /** Beats the world's. Where both sides have their own, the higher wins. */
  friction?: number | null;
  /** In 2D, z is the anticlockwise spin. */
  angularVelocity?: Spin;
  /** It turns with the spin, and changes no motion. */
  orientation?: OrientationLike;
  /** I / m r^2. A solid sphere has 0.4, and a disc 0.5. Default: 0.4. */
  inertia?: number;
  /** It lies still, whatever the gravity, until something wakes it. */
  asleep?: boolean;
  /** Out of play: it lies still and meets nothing. */
  pocketed?: boolean;
  /** Two things collide only if the `group` of each has a bit in the `mask` of the other.
   * Default: 1. */
  group?: number;
  /** The groups that it collides with. Walls stop every ball. Default: all 32 bits. */
  mask?: number;
  /** For the world's `materials`. */
  material?: number;
  /** Multiplies the gravity that it feels. Default: 1. */
  gravityScale?: number;
  /** The radius changes at this rate, and the mass stays. A ball with no room left stops
   * growing. */
  growth?: number;
  /** Where growth ends. A ball that shrinks needs one. */
  finalRadius?: number | null;
  /** A number of yours, which snapshots keep. */
  user?: number;
  /** #rrggbb or #rgb. */
  color?: string | null;
  /** Any text. Messages show it. */
  name?: string | null;
}

/** Something that has happened to a ball. */
export interface WorldEvent {
  time: number;
  type: EventType;
  ball: BallId;
  /** None for sleep and waking. In a hit, a ball here has the higher index. */
  other?: Thing;
  /** Where the two touch. For sleep and waking, the ball's centre. */
  point: Vec;
  /** Of unit length, from `ball` towards `other`. */
  normal: Vec;
  /** Of a hit: the momentum exchanged along the normal. */
  impulse: number;
  /** Of a hit: along the normal, just before it. */
  closingSpeed: number;
}

/** What a query looks for. */
export interface Filter {
  /** The groups of the balls and obstacles that count. Default: all 32 bits. */
  mask?: number;
  /** A ball that does not count. */
  ignore?: BallId;
  /** Whether sensors and pockets count. */
  sensors?: boolean;
}

/** A ball that is moved along a line through the world as it stands. With no radius, a ray. */
export interface Cast {
  origin: VecLike;
  /** Of any length. */
  direction: VecLike;
  radius?: number;
  /** In a periodic box, a cast goes at most 16 times the box's diagonal. Default: no limit. */
  distance?: number;
}

/** The first thing that a cast runs into. */
export interface CastHit {
  thing: Thing;
  distance: number;
  /** Where the two touch. */
  point: Vec;
  /** Of unit length, from the cast towards `thing`. */
  normal: Vec;
}

/** A stretch of a ball's path: `position + velocity t + acceleration t^2 / 2`, for the time t
 * since `time`. It lasts until the next begins. */
export interface Leg {
  time: number;
  position: Vec;
  velocity: Vec;
  acceleration: Vec;
  /** What the ball has just hit, or the pocket that took it. Else none. */
  hit?: Thing;
}

/** Collisions since the world was made, by what the ball hit. */
export interface CollisionCounts {
  ball: number;
  wall: number;
  obstacle: number;
}

/** What an advance records, and where it stops early. Stopping and going on changes no bit. */
export interface AdvanceOptions {
  /** Stop after this many collisions, or a few more where several are simultaneous. Default: no
   * limit. */
  maxCollisions?: number;
  /** The events to keep for the world's `events`. */
  record?: EventType | readonly EventType[] | "all";
  /** Stop at the first event of these types, which is then the last of `events`. */
  stopAt?: EventType | readonly EventType[] | "all";
  /** Stop at the instant at which the last ball stops. */
  untilRest?: boolean;
  /** Stop after about this much work. A collision counts 1, a tick of lasting contacts 1 for
   * each of its balls, and a lap of a periodic box 1 for each ball. Default: no limit. */
  maxWork?: number;
}

/** The time that an advance reached, and why it stopped. */
export interface AdvanceResult {
  time: number;
  stop: Stop;
}

/** A preview ends at the first of these limits, or where the ball is pocketed. */
export interface PreviewOptions {
  /** It ends with the leg that follows this many hits of the ball. Default: 1. */
  hits?: number;
  /** Default: 10. */
  duration?: number;
  /** Collisions, ticks and the like, of all the balls that it has to simulate. Default: 1000000. */
  maxSteps?: number;
  /** The other balls stand where they are, as pegs. That is not what will happen, but its cost
   * does not grow with the world. */
  othersStill?: boolean;
}

/** A stroke of a billiard cue, in metres, kilograms, seconds and radians. */
export interface CueStrike {
  /** Of the cue. A centre hit makes a pool ball 1.54 times as fast. */
  speed: number;
  /** Of any length. */
  direction: VecLike;
  /** Where the tip meets the ball, in radii from the centre as seen along the cue: x to the
   * right, and y up. Beyond 0.5 it slips off. */
  tip?: VecLike;
  /** Of the cue's butt: from 0, level, to pi / 2. */
  elevation?: number;
  /** Default: 0.567. */
  cueMass?: number;
}
