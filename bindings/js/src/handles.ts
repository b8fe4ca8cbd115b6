// A handle is one number, so that it compares with === and serves as a key. Its low bits are the
// index and its high bits the generation. An obstacle's is negative.
import { mismatch } from "./error.js";
import { choice, uint32 } from "./fields.js";
import type { Field } from "./frame.js";
import type { BallId, ObstacleId, Thing, Wall } from "./types.js";

/** More balls than fit in a module's memory. */
const indices = 2 ** 24;

export const joinHandle = (index: number, generation: number): number =>
  generation * indices + index;

export const splitHandle = (handle: number): { index: number; generation: number } => ({
  index: handle % indices,
  generation: Math.floor(handle / indices),
});

function handle<Id extends number>(sign: number, wanted: string): Field<Id> {
  return {
    size: 8,
    align: 4,
    read: (frame, address) =>
      (sign * joinHandle(uint32.read(frame, address), uint32.read(frame, address + 4))) as Id,
    write: (frame, address, value, place) => {
      if (typeof value !== "number" || !Number.isSafeInteger(value) || sign * value < indices) {
        throw mismatch(place, wanted, value);
      }
      const { index, generation } = splitHandle(sign * value);
      frame.view.setUint32(address, index, true);
      frame.view.setUint32(address + 4, generation, true);
    },
  };
}

export const ballId = handle<BallId>(1, "a handle from addBall() or balls()");
export const obstacleId = handle<ObstacleId>(-1, "a handle from addObstacle() or obstacles()");

const kind = choice("none", "ball", "wall", "obstacle");
const wall = choice<Wall>("xmin", "xmax", "ymin", "ymax", "zmin", "zmax") as Field<Wall>;

export const thing: Field<Thing | undefined> = {
  size: 24,
  align: 4,
  read: (frame, address) => {
    switch (kind.read(frame, address)) {
      case "wall":
        return { kind: "wall", wall: wall.read(frame, address + 4) };
      case "ball":
        return { kind: "ball", ball: ballId.read(frame, address + 8) };
      case "obstacle":
        return { kind: "obstacle", obstacle: obstacleId.read(frame, address + 16) };
      default:
        return undefined;
    }
  },
  write: () => {
    throw new Error("no call of the C API takes a thing");
  },
};
