// The box and the obstacles.
import type { Box, Obstacle, Quaternion, Vec } from "carom";
import { length, moved, scaled, unit } from "../vectors.js";
import { colors } from "./colors.js";
import { drawZone, groundOf } from "./forces.js";
import { drawBelt, drawOneWay, drawSpots } from "./marks.js";
import { outlineOf, pathOf, roundLine } from "./outline.js";
import { type Bounds, cornersOf, edgesOf, type Pen } from "./pen.js";
import { drawSlab, stretchOfPlane } from "./plane.js";

/** An obstacle as it is now, with its `World.orientation`. An oscillation has displaced it. */
export interface Piece {
  obstacle: Obstacle;
  orientation: Quaternion;
  /** Its colour, if it has a temperature. */
  heat?: string | undefined;
}

/** The corners of the low face across each axis. The first serves in 2D. */
const faces = [
  { axis: 2, low: [0, 1, 3, 2] },
  { axis: 0, low: [0, 2, 6, 4] },
  { axis: 1, low: [0, 1, 5, 4] },
];

/** In 3D, it fills the three faces that are farthest from the viewer. */
export function drawBox(
  pen: Pen,
  box: Bounds & Partial<Box>,
  floor = colors.floor,
  heat?: string,
): void {
  const corners = cornersOf(box);
  for (const { axis, low } of faces.slice(0, box.min.length === 2 ? 1 : 3)) {
    const side = (pen.axes.near[axis] ?? 0) < 0 ? 2 ** axis : 0;
    pen.polygon(
      low.map((corner) => corners[corner + side] ?? box.min),
      floor,
    );
  }
  const dash = box.periodic?.includes(true) ? [4, 6] : [];
  for (const [from, to] of edgesOf(box)) {
    const bordersWall = from.some((x, axis) => x === to[axis] && !box.periodic?.[axis]);
    pen.line([from, to], {
      color: (bordersWall ? heat : undefined) ?? colors.wall,
      width: 2,
      dash,
    });
  }
}

/** Whether it moves, or balls can move it. */
export const isMoving = ({
  velocity,
  angularVelocity,
  hinge,
  slider,
  oscillation,
}: Obstacle): boolean =>
  Boolean(hinge ?? slider ?? oscillation) || length(velocity) + length(angularVelocity) > 0;

/** Moved as a whole, with its pivot. */
export function displaced(obstacle: Obstacle, by: Vec): Obstacle {
  const { type, pivot, points, position } = obstacle;
  const place =
    type === "chain" || type === "polygon"
      ? { points: points.map((point) => moved(point, by)) }
      : { position: moved(position, by) };
  return { ...obstacle, ...place, ...(pivot && { pivot: moved(pivot, by) }) };
}

/** Whether balls go through it. */
export const isSeeThrough = ({ sensor, zone }: Obstacle): boolean => sensor || Boolean(zone);

export const isBelt = ({ surfaceVelocity }: Obstacle): boolean => length(surfaceVelocity) > 0;

/** It is solid for ever in some direction, so only its surface is drawn. */
export const isEndless = ({ type }: Obstacle): boolean => type === "plane" || type === "bowl";

export const needsStage = ({ type, position }: Obstacle): boolean =>
  position.length === 3 && ["block", "lathe", "mesh"].includes(type);

function colorOf(obstacle: Obstacle, plain: string): string {
  if (obstacle.zone) return colors[groundOf(obstacle.zone)];
  if (obstacle.sensor) return colors.sensor;
  if (obstacle.kick > 0) return colors.bumper;
  return isMoving(obstacle) && obstacle.temperature === undefined ? colors.machine : plain;
}

/** Any but those that need a stage. */
export function drawObstacle(
  pen: Pen,
  obstacle: Obstacle,
  plain = colors.obstacle,
  time = 0,
): void {
  const { position, radius, normal, surfaceVelocity } = obstacle;
  const color = colorOf(obstacle, plain);
  const outline = { color, width: 2, dash: isSeeThrough(obstacle) ? [3, 5] : [] };
  if (obstacle.zone) drawZone(pen, obstacle, obstacle.zone, time);
  if (obstacle.zone && position.length === 2) return;
  switch (obstacle.type) {
    case "pocket":
      pen.disc(position, radius, colors.hole);
      if (obstacle.removes)
        pen.ring(position, radius, { color: `${colors.source}99`, width: 1.2, dash: [4, 5] });
      break;
    case "peg":
      if (obstacle.zone) pen.disc(position, radius, `${color}38`);
      else if (!obstacle.sensor) pen.disc(position, radius, colors.solid);
      pen.ring(position, radius - 1 / pen.scale, outline);
      if (obstacle.kick > 0) pen.disc(position, radius / 2, color);
      break;
    case "bowl":
      pen.ring(position, radius + 1 / pen.scale, outline);
      break;
    case "chain": {
      const width = obstacle.sensor ? 2 : Math.max(2 * radius * pen.scale, 2);
      pen.line(pathOf(obstacle), { ...outline, width });
      if (obstacle.oneWay) drawOneWay(pen, pathOf(obstacle), radius, color);
      break;
    }
    case "arc":
      pen.line(outlineOf(obstacle), outline);
      if (obstacle.oneWay) drawOneWay(pen, outlineOf(obstacle), 0, color);
      break;
    case "polygon":
    case "block": {
      const edge = outlineOf(obstacle);
      pen.polygon(edge, obstacle.sensor ? `${color}18` : colors.solid);
      pen.line(edge, outline);
      break;
    }
    case "plane":
      if (normal.length === 2) pen.line(stretchOfPlane(pen, position, normal), outline);
      else drawSlab(pen, position, unit(normal), scaled(surfaceVelocity, time), outline);
  }
  if (isBelt(obstacle)) drawBelt(pen, surfaceOf(pen, obstacle), surfaceVelocity, time);
}

/** Zones come first, since they lie under all else. */
export const zonesFirst = (a: Obstacle, b: Obstacle): number => Number(!a.zone) - Number(!b.zone);

/** The path along which a belt's stripes run. */
function surfaceOf(pen: Pen, obstacle: Obstacle): Vec[] {
  const { type, position, normal, radius } = obstacle;
  if (position.length === 3) return type === "chain" ? pathOf(obstacle) : [];
  if (type === "plane") return stretchOfPlane(pen, position, normal);
  return type === "chain" && radius > 0 ? roundLine(pathOf(obstacle), radius) : outlineOf(obstacle);
}

/** A peg looks the same however it has turned, so one that spins has spots. */
export function drawPiece(pen: Pen, piece: Piece, plain: string, time: number): void {
  const { type, position, radius, angularVelocity } = piece.obstacle;
  drawObstacle(pen, piece.obstacle, piece.heat ?? plain, time);
  if (type === "peg" && length(angularVelocity) > 0)
    drawSpots(pen, position, radius, piece.orientation, colors.solid);
}
