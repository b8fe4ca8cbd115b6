// Both sides are measured by these, from what they show.
import { type Disc, forEachPair } from "./stepped.js";

/** In radii. Less cannot be seen. */
const visibleOverlap = 0.02;

export function energyOf(discs: readonly Disc[], gravity: number): number {
  return discs.reduce(
    (sum, { mass, vx, vy, y }) =>
      mass < Infinity ? sum + mass * ((vx * vx + vy * vy) / 2 + gravity * y) : sum,
    0,
  );
}

/** The deepest overlap, over the smaller radius, and the discs that visibly overlap. */
export function overlapping(all: readonly Disc[]): { deepest: number; discs: Set<Disc> } {
  const found = { deepest: 0, discs: new Set<Disc>() };
  forEachPair(all, (a, b) => {
    const distance = Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
    const depth = (a.radius + b.radius - distance) / Math.min(a.radius, b.radius);
    found.deepest = Math.max(found.deepest, depth);
    if (depth > visibleOverlap) found.discs.add(a).add(b);
  });
  return found;
}
