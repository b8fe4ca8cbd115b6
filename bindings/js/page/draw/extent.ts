// What a picture must show of a world that has no box.
import type { Ball, Definition, Obstacle, Vec } from "carom";
import { cross, dot, length, minus, moved, scaled, turned, unit } from "../vectors.js";
import { arcPoints, outlineOf } from "./outline.js";
import { type Bounds, cornersOf } from "./pen.js";
import { needsStage } from "./scenery.js";

type Disc = Pick<Ball, "position" | "radius">;

const hullDirections = 100;
/** Of a mesh with more vertices, an even sample stands for it. */
const mostVertices = 20_000;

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

/** Discs or spheres that reach as far as the obstacle does. */
function discsOf(obstacle: Obstacle): Disc[] {
  const { position, orientation } = obstacle;
  const at = (points: readonly Vec[], radius = obstacle.radius): Disc[] =>
    points.map((point) => ({ position: point, radius }));
  const placed = (point: Vec): Vec => moved(position, turned(orientation, point));
  switch (obstacle.type) {
    case "plane":
      return [];
    case "chain":
    case "polygon":
      return at(obstacle.points);
    case "arc":
      return at(outlineOf(obstacle), 0);
    case "block": {
      const max = scaled(obstacle.size, 0.5);
      return at(cornersOf({ min: scaled(max, -1), max }).map(placed));
    }
    case "mesh": {
      const stride = Math.ceil(obstacle.vertices.length / mostVertices);
      const sample = obstacle.vertices.filter((_, index) => index % stride === 0);
      return at(
        sample.map((vertex) => placed(scaled([...vertex], obstacle.scale))),
        0,
      );
    }
    case "lathe": {
      const axis = unit(obstacle.axis);
      const across = unit(cross(axis, Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
      const rim = ([distance, height]: Vec): Vec[] =>
        arcPoints([0, 0], distance, 0, 2 * Math.PI).map(([x, y]) =>
          moved(moved(moved(position, axis, height), across, x), cross(axis, across), y),
        );
      return at(obstacle.points.flatMap(rim));
    }
    default:
      return at([position]);
  }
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
function marginOf(obstacles: readonly Obstacle[]): number {
  const levelShapes = ["polygon", "block", "arc", "lathe", "mesh"];
  if (obstacles.some(({ type }) => levelShapes.includes(type))) return 0.03;
  return obstacles.some(({ type, closed }) => type === "bowl" || closed) ? 0.01 : 0.3;
}

export function boundsOf({ box, obstacles, dimensions }: Definition, balls: Ball[]): Bounds {
  if (box) return box;
  const discs = [...balls, ...obstacles.flatMap(discsOf)];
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
  const margin = marginOf(obstacles) * length(minus(max, min)) || 1;
  // A plane is drawn across the whole box.
  const hasHull = obstacles.some(needsStage) && !obstacles.some(({ type }) => type === "plane");
  return {
    min: min.map((x) => x - margin) as Vec,
    max: max.map((x) => x + margin) as Vec,
    hull: hasHull ? hullOf(discs, margin) : undefined,
  };
}
