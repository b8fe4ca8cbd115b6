// What a picture must show of a world that has no box.
import type { Ball, Definition, Obstacle, Vec } from "carom";
import { dot, length, minus, moved, scaled } from "../vectors.js";
import { type Disc, discsOf } from "./discs.js";
import { type Bounds, cornersOf } from "./pen.js";
import { orbitsOf, shakingOf, swingsOf, travelOf } from "./reach.js";
import { needsStage } from "./scenery.js";
import type { Link } from "./wires.js";

const hullDirections = 100;

function boundsOfDiscs(discs: readonly Disc[], dimensions: number): Bounds {
  const edge = (side: number): Vec =>
    Array.from(
      { length: dimensions },
      (_, axis) =>
        side *
        discs.reduce(
          (most, { position, radius }) => Math.max(most, side * (position[axis] ?? 0) + radius),
          -Infinity,
        ),
    ) as Vec;
  return { min: edge(-1), max: edge(1) };
}

/** The outermost point in each of many directions, which a spiral spreads over the sphere. */
function hullOf(discs: readonly Disc[], margin: number): Vec[] {
  return Array.from({ length: hullDirections }, (_, index) => {
    const [y, angle] = [(2 * index + 1) / hullDirections - 1, index * Math.PI * (3 - Math.sqrt(5))];
    const way = moved([0, y, 0], [Math.cos(angle), 0, Math.sin(angle)], Math.sqrt(1 - y * y));
    const reach = ({ position, radius }: Disc): number => dot(position, way) + radius;
    const { position, radius } = discs.reduce((a, b) => (reach(b) > reach(a) ? b : a));
    return moved(position, way, radius + margin);
  });
}

/** The margin round all things, in diagonals. Balls may fly far from a few pegs and planes. */
function marginOf(obstacles: readonly Obstacle[], isKept: boolean): number {
  const levelShapes = ["polygon", "block", "arc", "lathe", "mesh"];
  if (isKept || obstacles.some(({ type }) => levelShapes.includes(type))) return 0.03;
  return obstacles.some(({ type, closed }) => type === "bowl" || closed) ? 0.01 : 0.3;
}

export function boundsOf(definition: Definition, balls: Ball[], links: Link[]): Bounds {
  const { box, obstacles, dimensions, gravity, attractors, sources } = definition;
  if (box) return box;
  const kept = [...swingsOf(links, balls, gravity), ...orbitsOf(attractors, balls)];
  const poured = sources.flatMap((source) =>
    cornersOf(source).map((position) => ({ position, radius: source.ball.radius })),
  );
  const reached = [discsOf, travelOf, shakingOf].flatMap((discsOfOne) =>
    obstacles.flatMap(discsOfOne),
  );
  const discs = [...balls, ...poured, ...reached, ...kept];
  if (discs.length === 0)
    discs.push({ position: Array<number>(dimensions).fill(0) as Vec, radius: 1 });
  // A plane's own position may be anywhere on it.
  const middle = discs.reduce(
    (sum, { position }) => moved(sum, position, 1 / discs.length),
    scaled(discs[0]?.position ?? [0, 0], 0),
  );
  for (const { type, position, normal } of obstacles) {
    if (type !== "plane") continue;
    const height = dot(minus(middle, position), normal) / dot(normal, normal);
    discs.push({ position: moved(middle, normal, -height), radius: 0 });
  }
  const { min, max } = boundsOfDiscs(discs, dimensions);
  const margin = marginOf(obstacles, kept.length > 0) * length(minus(max, min)) || 1;
  // A plane is drawn across the whole box.
  const hasHull = obstacles.some(needsStage) && !obstacles.some(({ type }) => type === "plane");
  return {
    min: min.map((x) => x - margin) as Vec,
    max: max.map((x) => x + margin) as Vec,
    hull: hasHull ? hullOf(discs, margin) : undefined,
  };
}
