// An obstacle as a few discs or spheres, for whatever needs to know how far it reaches.
import type { Ball, HingeDef, Obstacle, Vec } from "carom";
import { cross, length, moved, scaled, turned, unit, vec } from "../vectors.js";
import { arcPoints, outlineOf } from "./outline.js";
import { cornersOf } from "./pen.js";

export type Disc = Pick<Ball, "position" | "radius">;

/** Of a mesh with more vertices, an even sample stands for it. */
const mostVertices = 20_000;

export const pivotOf = ({ type, pivot, points, position }: Obstacle): Vec =>
  pivot ?? (type === "chain" || type === "polygon" ? points[0] : undefined) ?? position;

/** Of unit length. */
export const axisOf = ({ axis = 0 }: HingeDef): Vec =>
  typeof axis === "number" || length(vec(axis)) === 0 ? [0, 0, 1] : unit(vec(axis));

/** Discs or spheres that reach as far as the obstacle does. */
export function discsOf(obstacle: Obstacle): Disc[] {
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
