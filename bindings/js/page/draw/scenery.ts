// The box and the obstacles.
import type { Box, Obstacle } from "carom";
import { length } from "../vectors.js";
import { colors } from "./colors.js";
import { type Bounds, cornersOf, type Pen } from "./pen.js";
import { drawPlane } from "./plane.js";

/** The corners of the three faces that are farthest from the viewer. The first serves in 2D. */
const backFaces = [
  [0, 1, 3, 2],
  [0, 2, 6, 4],
  [0, 1, 5, 4],
];

export function drawBox(pen: Pen, box: Bounds & Partial<Box>, floor = colors.floor): void {
  const corners = cornersOf(box);
  for (const face of backFaces.slice(0, box.min.length === 2 ? 1 : 3)) {
    pen.polygon(
      face.map((corner) => corners[corner] ?? box.min),
      floor,
    );
  }
  const dash = box.periodic?.includes(true) ? [4, 6] : [];
  corners.forEach((corner, bits) => {
    for (const bit of [1, 2, 4]) {
      const other = corners[bits + bit];
      if (other && !(bits & bit)) pen.line([corner, other], { color: colors.wall, width: 2, dash });
    }
  });
}

export const isMoving = (obstacle: Obstacle): boolean =>
  length(obstacle.velocity) + length(obstacle.angularVelocity) > 0;

function colorOf(obstacle: Obstacle, plain: string): string {
  if (obstacle.sensor) return colors.sensor;
  if (obstacle.kick > 0) return colors.bumper;
  return isMoving(obstacle) ? colors.machine : plain;
}

export function drawObstacle(pen: Pen, obstacle: Obstacle, plain = colors.obstacle): void {
  const { position, radius, points } = obstacle;
  const color = colorOf(obstacle, plain);
  const outline = { color, width: 2, dash: obstacle.sensor ? [3, 5] : [] };
  switch (obstacle.type) {
    case "pocket":
      pen.disc(position, radius, colors.hole);
      break;
    case "peg":
      if (!obstacle.sensor) pen.disc(position, radius, colors.solid);
      pen.ring(position, radius - 1 / pen.scale, outline);
      if (obstacle.kick > 0) pen.disc(position, radius / 2, color);
      break;
    case "bowl":
      pen.ring(position, radius + 1 / pen.scale, outline);
      break;
    case "chain": {
      const width = obstacle.sensor ? 2 : Math.max(2 * radius * pen.scale, 2);
      pen.line(obstacle.closed ? [...points, ...points.slice(0, 1)] : points, {
        ...outline,
        width,
      });
      break;
    }
    case "plane":
      drawPlane(pen, position, obstacle.normal, outline);
  }
}
