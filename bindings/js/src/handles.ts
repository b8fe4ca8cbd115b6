// A handle is one number, so that it compares with === and serves as a key. Its low bits are the
// index and its high bits the generation. An obstacle's is negative, and a joint's has a half more.
import { mismatch } from "./error.js";
import type { Member } from "./fields.js";
import type { Field } from "./frame.js";
import type { BallId, JointId, Kind, ObstacleId, Thing, Wall } from "./types.js";

/** More balls than fit in a module's memory. */
const indices = 2 ** 24;

export const joinHandle = (index: number, generation: number): number =>
  generation * indices + index;

export const splitHandle = (handle: number): { index: number; generation: number } => ({
  index: handle % indices,
  generation: Math.floor(handle / indices),
});

type Handle = Record<"index" | "generation", Member<number>>;

const jointMark = 0.5;

export const isJoint = (handle: unknown): boolean =>
  typeof handle === "number" && handle % 1 === jointMark;

function handle<Id>(
  size: number,
  layout: Handle,
  sign: number,
  wanted: string,
  mark = 0,
): Field<Id> {
  const { index: indexAt, generation: generationAt } = layout;
  return {
    size,
    read: (frame, address) => {
      const index = frame.view.getUint32(address + indexAt.offset, true);
      const generation = frame.view.getUint32(address + generationAt.offset, true);
      return (sign * joinHandle(index, generation) + mark) as Id;
    },
    write: (frame, address, value, place) => {
      if (
        typeof value !== "number" ||
        !Number.isSafeInteger(value - mark) ||
        sign * value < indices
      ) {
        throw mismatch(place, wanted, value);
      }
      const { index, generation } = splitHandle(sign * value - mark);
      frame.view.setUint32(address + indexAt.offset, index, true);
      frame.view.setUint32(address + generationAt.offset, generation, true);
    },
  };
}

export const ballId = (size: number, layout: Handle): Field<BallId> =>
  handle(size, layout, 1, "a handle from addBall() or balls()");
export const obstacleId = (size: number, layout: Handle): Field<ObstacleId> =>
  handle(size, layout, -1, "a handle from addObstacle() or obstacles()");
export const jointId = (size: number, layout: Handle): Field<JointId> =>
  handle(size, layout, 1, "a handle from addJoint() or joints()", jointMark);

/** In C, a handle of zeros names nothing. */
export const orNone = <Id extends number>(id: Field<Id>): Field<Id | undefined> => ({
  size: id.size,
  read: (frame, address) => {
    const value = id.read(frame, address);
    return value < indices ? undefined : value;
  },
  write: (frame, address, value, place) => {
    if (value === null) frame.module.bytes(address, id.size).fill(0);
    else id.write(frame, address, value, place);
  },
});

/** It has `kind`, and the one member that this names. */
export const thing = (
  size: number,
  layout: Record<"kind" | Thing["kind"], Member>,
): Field<Thing | undefined> => ({
  size,
  read: (frame, address) => {
    const kind = layout.kind.field.read(frame, address + layout.kind.offset) as Kind;
    if (kind === "none") return undefined;
    const value = layout[kind].field.read(frame, address + layout[kind].offset);
    if (kind === "ball") return { kind, ball: value as BallId };
    return kind === "wall"
      ? { kind, wall: value as Wall }
      : { kind, obstacle: value as ObstacleId };
  },
  write: () => {
    throw new Error("no call of the C API takes a thing");
  },
});
