// The plain objects that go into a world and come out of it. They are the structs of the C++ API,
// with names in camel case and arrays for vectors.

/** `[x, y]` or `[x, y, z]`, as the world has two or three dimensions. */
export type Vec = [x: number, y: number, ...z: number[]];
/** An array or a typed array, of as many numbers as the world has dimensions. */
export type VecLike = ArrayLike<number>;
/** Three components. In 2D a number, anticlockwise, serves for z. */
export type Spin = number | VecLike;

declare const kind: unique symbol;
/** Names a ball in a world, its copies and its snapshots, until the ball is removed. */
export type BallId = number & { readonly [kind]: "ball" };
/** The same for an obstacle. */
export type ObstacleId = number & { readonly [kind]: "obstacle" };

/** What balls and obstacles have in common. */
interface Matter {
  /** Beats the world's. Where both sides have their own, the lower wins. `null` unsets it. */
  restitution?: number | null;
  /** Beats the world's. Where both sides have their own, the higher wins. `null` unsets it. */
  friction?: number | null;
  /** Two things collide if the `group` of each has a bit in the `mask` of the other. Default 1. */
  group?: number;
  /** Default: all 32 bits. */
  mask?: number;
  /** For `WorldDef.materials`. */
  material?: number;
  /** Yours: a whole number, which is saved with the world. */
  user?: number;
}

export interface BallDef extends Matter {
  position?: VecLike;
  velocity?: VecLike;
  radius: number;
  /** Default 1. */
  mass?: number;
  angularVelocity?: Spin;
  /** I / mr². Default 0.4, a solid sphere's. */
  inertia?: number;
  /** Lies still until something wakes it. */
  asleep?: boolean;
  /** Out of play: it lies still and meets nothing. */
  pocketed?: boolean;
  gravityScale?: number;
  /** The rate at which the radius changes, until it is `finalRadius`. */
  growth?: number;
  finalRadius?: number | null;
  /** `#rrggbb` or `#rgb`. Like `name`, it is only carried along. */
  color?: string | null;
  name?: string | null;
}

/** A definition as a world gives it: with every field, but for those of `Unset` that are unset. */
type Present<Def, Unset extends keyof Def> = {
  [Key in Exclude<keyof Def, Unset>]-?: Given<NonNullable<Def[Key]>>;
} & { [Key in Unset]?: Given<NonNullable<Def[Key]>> };
type Given<Value> = [Value] extends [string | number]
  ? Value
  : [Value] extends [readonly VecLike[]]
    ? Vec[]
    : [Value] extends [Spin]
      ? Vec
      : Value;

export type Ball = Present<BallDef, "restitution" | "friction" | "finalRadius" | "color" | "name">;

/** How an obstacle moves, whatever hits it. */
export interface Motion {
  velocity?: VecLike;
  angularVelocity?: Spin;
  /** What it turns about. At first its `position`, or a chain's first point. */
  pivot?: VecLike | null;
  /** It stops after exactly this long. */
  duration?: number | null;
}

export interface ObstacleDef extends Matter, Motion {
  type: "peg" | "plane" | "chain" | "bowl" | "pocket";
  /** The centre, or a point of a plane. */
  position?: VecLike;
  /** Required for a peg, a bowl and a pocket. For a chain, half its thickness. */
  radius?: number;
  /** Required for a plane, which is solid behind it. */
  normal?: VecLike;
  /** A chain's corners. */
  points?: readonly VecLike[];
  /** Joins a chain's last point to its first. */
  closed?: boolean;
  /** The speed that a bumper adds to each bounce. */
  kick?: number;
  /** It only reports the balls that enter and leave it. */
  sensor?: boolean;
}

export type Obstacle = Present<ObstacleDef, "restitution" | "friction" | "pivot" | "duration">;

export interface BoxDef {
  min: VecLike;
  max: VecLike;
  /** For each axis, whether it wraps round. */
  periodic?: readonly boolean[];
  restitution?: number | null;
  friction?: number | null;
  material?: number;
}

export type Box = Present<BoxDef, "restitution" | "friction">;

/** How balls come to rest. What is unset is derived when the clock next moves. */
export interface RestDef {
  /** The step of the solver of lasting contacts. */
  tick?: number | null;
  /** Inelastic balls that keep meeting below this speed stop bouncing. */
  speed?: number | null;
  /** Whether piles may sleep. Default true. */
  sleep?: boolean;
}

/** A billiard cloth under a 2D world. */
export interface ClothDef {
  sliding?: number;
  rolling?: number;
  spinning?: number;
  gravity?: number;
  ballThrow?: boolean;
  cushionHeight?: number;
}

/** What two materials do when they meet. It beats all other values. */
export interface MaterialPair {
  a: number;
  b: number;
  restitution?: number | null;
  friction?: number | null;
}

export interface WorldDef {
  /** Default: the length of the box's corners or of gravity, or else 2. */
  dimensions?: 2 | 3;
  /** Without it, space is open. */
  box?: BoxDef;
  gravity?: VecLike;
  /** Changes of gravity, each at its exact time. */
  timeline?: readonly { time: number; gravity: VecLike }[];
  /** The clock at the start. */
  time?: number;
  /** Default 1. */
  restitution?: number;
  friction?: number;
  /** Default 0.02. */
  rollingResistance?: number;
  /** For a table seen from above: each ball slows at this rate until it stops. */
  deceleration?: number;
  rest?: RestDef;
  obstacles?: readonly ObstacleDef[];
  materials?: readonly MaterialPair[];
  cloth?: ClothDef | null;
}

/** A world's settings as they are now. It serves as a `WorldDef`. */
export type Definition = Present<Omit<WorldDef, "box" | "obstacles">, "cloth"> & {
  box?: Box;
  obstacles: Obstacle[];
};

export type Wall = "xmin" | "xmax" | "ymin" | "ymax" | "zmin" | "zmax";

export type Thing =
  | { kind: "ball"; ball: BallId }
  | { kind: "wall"; wall: Wall }
  | { kind: "obstacle"; obstacle: ObstacleId };

export type EventType =
  | "hit"
  | "contactBegin"
  | "contactEnd"
  | "sensorEnter"
  | "sensorExit"
  | "sleep"
  | "wake"
  | "jam"
  | "pocket";

export type EventTypes = EventType | readonly EventType[] | "all";

export interface WorldEvent {
  time: number;
  type: EventType;
  ball: BallId;
  /** Absent for sleep and waking. */
  other?: Thing;
  /** Where the two touch. For sleep and waking, the ball's centre. */
  point: Vec;
  /** Of unit length, from `ball` towards `other`. */
  normal: Vec;
  /** Of a hit, along the normal, like `closingSpeed`. */
  impulse: number;
  closingSpeed: number;
}

export interface AdvanceOptions {
  /** Stop after this many collisions. Stopping and going on changes no bit. */
  maxCollisions?: number;
  /** The same for work, in which ticks of lasting contacts and laps of a periodic box count too. */
  maxWork?: number;
  /** The events to keep for `World.events`. */
  record?: EventTypes;
  /** Stop at the first event of these types, which is then the last of `World.events`. */
  stopAt?: EventTypes;
  /** Stop at the instant at which the last ball stops. */
  untilRest?: boolean;
}

export interface AdvanceResult {
  time: number;
  stop: "reached" | "budget" | "rest" | "event";
}

/** What a query looks for. */
export interface Filter {
  /** The groups that count. */
  mask?: number;
  ignore?: BallId;
  /** Whether sensors and pockets count. */
  sensors?: boolean;
}

/** A ball that is moved along a line through the world as it stands. With no radius, a ray. */
export interface Cast {
  origin: VecLike;
  direction: VecLike;
  radius?: number;
  distance?: number;
}

export interface CastHit {
  thing: Thing;
  distance: number;
  point: Vec;
  /** Of unit length, from the cast towards `thing`. */
  normal: Vec;
}

/** A preview ends at the first of these limits. */
export interface PreviewOptions {
  /** Of the ball. Default 1. */
  hits?: number;
  /** Default 10. */
  duration?: number;
  /** Collisions, ticks and the like, in the whole world. Default 1,000,000. */
  maxSteps?: number;
}

/** From `time` until the next leg, a ball is at `position + velocity t + acceleration t² / 2`. */
export interface Leg {
  time: number;
  position: Vec;
  velocity: Vec;
  acceleration: Vec;
  /** What it has just hit, or the pocket that took it. */
  hit?: Thing;
}

export interface CollisionCounts {
  ball: number;
  wall: number;
  obstacle: number;
}

/** In metres, kilograms, seconds and radians. */
export interface CueStrike {
  /** Of the cue. */
  speed: number;
  direction: VecLike;
  /** In radii, right of and above the centre, and at most 0.5 from it. */
  tip?: VecLike;
  elevation?: number;
  /** Default 0.567. */
  cueMass?: number;
}
