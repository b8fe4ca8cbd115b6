// The lines that bound shapes in a plane.
import type { Obstacle, Vec } from "carom";
import { cross, dot, length, minus, moved, scaled, turned, unit } from "../vectors.js";

const stepsPerTurn = 96;

export const leftOf = ([x, y]: Vec): Vec => [-y, x];

export const segmentsOf = (path: readonly Vec[]): [Vec, Vec][] =>
  path.slice(1).map((to, index) => [path[index] ?? to, to]);

export const looped = (points: readonly Vec[]): Vec[] => [...points, ...points.slice(0, 1)];

export function arcPoints(centre: Vec, radius: number, from: number, sweep: number): Vec[] {
  const steps = Math.max(Math.ceil((stepsPerTurn * sweep) / (2 * Math.PI)), 1);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = from + (sweep * step) / steps;
    return moved(centre, [Math.cos(angle), Math.sin(angle)], radius);
  });
}

/** The path that keeps `radius` to the right of a closed one. */
function pathBeside(loop: readonly Vec[], radius: number): Vec[] {
  const sides = segmentsOf(loop)
    .filter(([from, to]) => length(minus(to, from)) > 0)
    .map(([from, to]) => ({ from, out: leftOf(unit(minus(from, to))) }));
  if (sides.length === 0) return arcPoints(loop[0] ?? [0, 0], radius, 0, 2 * Math.PI);
  return looped(
    sides.flatMap(({ from, out }, index) => {
      const before = sides.at(index - 1)?.out ?? out;
      // Adding 0 turns -0 into 0, so that the end of a line is rounded.
      const turn = Math.atan2((cross(before, out)[2] ?? 0) + 0, dot(before, out));
      if (turn >= 0) return arcPoints(from, radius, Math.atan2(before[1], before[0]), turn);
      // The limit keeps a sharp notch from throwing its corner far out.
      return [moved(from, moved(before, out), radius / Math.max(1 + dot(before, out), 0.25))];
    }),
  );
}

/** The closed path round an area whose corners are rounded outwards. */
export function roundArea(corners: readonly Vec[], radius: number): Vec[] {
  const loop = looped(corners);
  const area = segmentsOf(loop).reduce((sum, [from, to]) => sum + (cross(from, to)[2] ?? 0), 0);
  if (area < 0) loop.reverse();
  return radius > 0 ? pathBeside(loop, radius) : loop;
}

/** The closed path round a line that is `2 * radius` thick. */
export const roundLine = (path: readonly Vec[], radius: number): Vec[] =>
  pathBeside([...path, ...[...path].reverse()], radius);

/** The middle line of a chain, or the profile of a lathe. */
export const pathOf = ({ points, closed }: Obstacle): Vec[] => (closed ? looped(points) : points);

/** Of a shape in 2D other than a plane: its edge, or the middle line of a chain. */
export function outlineOf(obstacle: Obstacle): Vec[] {
  const { position, radius } = obstacle;
  switch (obstacle.type) {
    case "chain":
      return pathOf(obstacle);
    case "polygon":
      return roundArea(obstacle.points, radius);
    case "block": {
      const [x, y] = scaled(obstacle.size, 0.5);
      const corner = (...offset: Vec): Vec => moved(position, turned(obstacle.orientation, offset));
      return roundArea([corner(-x, -y), corner(x, -y), corner(x, y), corner(-x, y)], radius);
    }
    case "arc":
      return arcPoints(position, radius, obstacle.angles[0], sweepOf(obstacle.angles));
    default:
      return arcPoints(position, radius, 0, 2 * Math.PI);
  }
}

function sweepOf([from, to]: Vec): number {
  const whole = 2 * Math.PI;
  return to > from ? Math.min(to - from, whole) : whole - ((from - to) % whole);
}
