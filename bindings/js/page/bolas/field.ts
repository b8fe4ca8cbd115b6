// Lays out a level as a world. It uses only arithmetic that is the same in every browser.
import { type BallId, createWorld, type Vec, type World } from "carom";
import { seeded } from "../random.js";
import { length, minus } from "../vectors.js";
import type { Level } from "./levels.js";

export const field = { min: [0, 0] as Vec, max: [9, 13] as Vec };
export const launcher: Vec = [4.5, 0.9];
/** Only shots cross this height, so the launcher stays clear. */
export const fenceHeight = 2;
export const groups = { crowd: 1, shot: 2 };
const lowestBall = 4;

export interface Piece {
  readonly radius: number;
  /** A stone has none. */
  readonly hue: number | undefined;
  readonly hasStar: boolean;
}

export async function layOut(level: Level): Promise<{ world: World; pieces: Map<BallId, Piece> }> {
  const world = await createWorld({
    box: field,
    restitution: 0.96,
    deceleration: 3,
    obstacles: [
      ...(level.obstacles ?? []),
      { type: "plane", position: [0, fenceHeight], normal: [0, 1], mask: groups.crowd },
    ],
  });
  const pieces = new Map<BallId, Piece>();
  const add = (position: Vec, radius: number, isStone = false): void => {
    const ball = world.addBall({
      position,
      radius,
      mass: (isStone ? 3 : 1) * radius * radius,
      group: groups.crowd,
    });
    pieces.set(ball, {
      radius,
      hue: isStone ? undefined : level.hue(position[0], position[1]),
      hasStar: false,
    });
  };
  for (const { position, radius, isStone } of level.placed ?? []) add(position, radius, isStone);

  const random = seeded(level.seed);
  const { count, largest, smallest } = level.crowd;
  for (let added = 0, tries = 0; added < count && tries < 100 * count; tries++) {
    const left = 1 - added / count;
    const radius = smallest + (largest - smallest) * left * left;
    const position: Vec = [
      random(radius, field.max[0] - radius),
      random(lowestBall + radius, field.max[1] - radius),
    ];
    if (world.overlapping(position, radius + 0.02).length > 0) continue;
    add(position, radius);
    added++;
  }

  for (const place of level.stars) {
    const range = (ball: BallId): number => length(minus(world.position(ball), place));
    const [ball, piece] = [...pieces]
      .filter(([, { hue, hasStar }]) => hue !== undefined && !hasStar)
      .reduce((best, next) => (range(next[0]) < range(best[0]) ? next : best));
    pieces.set(ball, { ...piece, hasStar: true });
  }
  return { world, pieces };
}
