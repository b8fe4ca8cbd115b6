// The plain objects that go into a world and come out of it. They are the structs of the C++ API,
// with names in camel case and arrays for vectors. Most are in definitions.ts.
import type {
  AdvanceOptions,
  Attractor,
  BallDef,
  BoxDef,
  HingeDef,
  JointDef,
  ObstacleDef,
  Oscillation,
  SliderDef,
  Source as SourceFields,
  Steering,
  Wall,
  WorldDef as WorldFields,
  ZoneDef,
} from "./definitions.js";

export type * from "./definitions.js";

/** `[x, y]` or `[x, y, z]`, as the world has two or three dimensions. */
export type Vec = [x: number, y: number, ...z: number[]];
/** An array or a typed array, of as many numbers as the world has dimensions. */
export type VecLike = ArrayLike<number>;
/** Three components. In 2D a number, anticlockwise, serves for z. */
export type Spin = number | VecLike;
/** An orientation, of unit length. `[0, 0, 0, 1]` turns nothing. */
export type Quaternion = [x: number, y: number, z: number, w: number];
/** The four numbers of a `Quaternion`. In 2D an angle serves too, anticlockwise in radians. */
export type OrientationLike = number | ArrayLike<number>;
/** Three indices into the vertices of a mesh. */
export type TriangleLike = ArrayLike<number>;
/** An array or a typed array with three numbers for each item, as three.js has them. */
export type FlatList = ArrayLike<number>;
/** The vertices or the triangles of a mesh, as a world gives them. They are frozen. */
export type Triples = readonly (readonly [number, number, number])[];

declare const kind: unique symbol;
/** Names a ball in a world, its copies and its snapshots, until the ball is removed. */
export type BallId = number & { readonly [kind]: "ball" };
/** The same for an obstacle. */
export type ObstacleId = number & { readonly [kind]: "obstacle" };
/** The same for a joint, which also goes when one of its balls is removed. */
export type JointId = number & { readonly [kind]: "joint" };

export type Thing =
  | { kind: "ball"; ball: BallId }
  | { kind: "wall"; wall: Wall }
  | { kind: "obstacle"; obstacle: ObstacleId };

/** Pours copies of a ball into a region, each at a free place. */
export interface Source extends Omit<SourceFields, "ball"> {
  /** It needs no `position`. Each copy has its `color`, `name` and `user`. */
  ball: Omit<BallDef, "position"> & Partial<BallDef>;
}

/** All of a world but its balls. */
export interface WorldDef extends Omit<WorldFields, "sources"> {
  /** They pour balls in. */
  sources?: readonly Source[];
}

export type EventTypes = NonNullable<AdvanceOptions["record"]>;

/** A definition as a world gives it: with every field, but for those that are unset. */
type Present<Def> = {
  [Key in keyof Def as null extends Def[Key] ? never : Key]-?: Given<NonNullable<Def[Key]>>;
} & { [Key in keyof Def as null extends Def[Key] ? Key : never]?: Given<NonNullable<Def[Key]>> };
type Given<Value> = [Value] extends [string | number]
  ? Value
  : [Value] extends [readonly VecLike[]]
    ? Vec[]
    : [Value] extends [Spin]
      ? Vec
      : Value;

export type Ball = Present<Omit<BallDef, "orientation">> & { orientation: Quaternion };
export type Obstacle = Present<
  Omit<
    ObstacleDef,
    "orientation" | "vertices" | "triangles" | "zone" | "hinge" | "slider" | "oscillation"
  >
> & {
  orientation: Quaternion;
  vertices: Triples;
  triangles: Triples;
  zone?: Present<ZoneDef>;
  hinge?: Present<HingeDef>;
  slider?: Present<SliderDef>;
  oscillation?: Present<Oscillation>;
};
export type Joint = Present<JointDef> & { length: number };
export type PresentSteering = Present<Steering>;
export type PresentSource = Present<Omit<Source, "ball">> & { ball: Ball };
export type Box = Present<BoxDef>;

/** A world's settings as they are now. It serves as a `WorldDef`. */
export type Definition = Present<Omit<WorldDef, "box" | "obstacles" | "attractors" | "sources">> & {
  attractors: Present<Attractor>[];
  box?: Box;
  obstacles: Obstacle[];
  sources: PresentSource[];
};
