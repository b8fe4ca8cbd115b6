// Arithmetic on vectors of two or three numbers. A missing z counts as zero.
import type { Quaternion, Vec, VecLike } from "carom";

export const vec = (from: VecLike): Vec => Array.from(from) as Vec;

export const moved = (from: Vec, by: VecLike, times = 1): Vec =>
  from.map((x, axis) => x + (by[axis] ?? 0) * times) as Vec;

export const minus = (a: Vec, b: VecLike): Vec => moved(a, b, -1);

export const scaled = (a: Vec, factor: number): Vec => a.map((x) => x * factor) as Vec;

export const dot = (a: Vec, b: VecLike): number =>
  a.reduce((sum, x, axis) => sum + x * (b[axis] ?? 0), 0);

export const cross = ([ax, ay, az = 0]: Vec, [bx, by, bz = 0]: Vec): Vec => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

/** Unlike `Math.hypot`, this gives the same bits in every browser. */
export const length = (a: Vec): number => Math.sqrt(dot(a, a));

export const unit = (a: Vec): Vec => scaled(a, 1 / length(a));

export const between = (from: Vec, to: Vec, share: number): Vec =>
  moved(from, minus(to, from), share);

/** Of unit length, and level with the plane z = 0. */
export const squareTo = ([x, y]: Vec): Vec => (x === 0 && y === 0 ? [1, 0] : unit([-y, x]));

/** Anticlockwise about an axis of unit length. Always of three numbers. */
export function turnedAbout([x, y, z = 0]: Vec, angle: number, vector: Vec): Vec {
  const sine = Math.sin(angle / 2);
  return turned([x * sine, y * sine, z * sine, Math.cos(angle / 2)], vector);
}

/** The vector of one ball, from the flat array of `World.positions`. */
export function vectorAt(all: Float64Array, index: number, dimensions = 2): Vec {
  const at = (axis: number): number => all[dimensions * index + axis] ?? 0;
  return dimensions === 2 ? [at(0), at(1)] : [at(0), at(1), at(2)];
}

/** Always of three numbers. */
export function turned([x, y, z, w]: Quaternion, [vx, vy, vz = 0]: Vec): Vec {
  const twice = scaled(cross([x, y, z], [vx, vy, vz]), 2);
  return moved(moved([vx, vy, vz], twice, w), cross([x, y, z], twice));
}

/** The orientation of one ball, from the flat array of `World.orientations`. */
export const quaternionAt = (all: Float64Array, index: number): Quaternion =>
  [...all.subarray(4 * index, 4 * index + 4)] as Quaternion;
