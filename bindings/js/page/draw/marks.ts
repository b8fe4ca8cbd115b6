// The marks that show what a surface does, and how a round thing has turned.
import type { Quaternion, Vec } from "carom";
import { dot, length, minus, moved, turned, unit } from "../vectors.js";
import { colors } from "./colors.js";
import { leftOf, segmentsOf } from "./outline.js";
import type { Pen } from "./pen.js";

/** From one stripe of a belt to the next. */
export const stripePixels = 24;
/** A belt hardly drags a surface that is more nearly square to it than this cosine. */
export const leastBeltShare = 0.25;

const chevron = { apartPixels: 30, pixels: 5, most: 200 };

/** Where a ball has its spots. In 2D, those of the first two face the viewer. */
export const spotDirections: Vec[] = [
  [0.6, 0, 0.8],
  [-0.6, 0, 0.8],
  [0, 0.8, -0.6],
  [0, -0.8, -0.6],
];
/** In radii of the ball. */
export const spotRadius = 0.22;

/** Stripes that run along the path, as the belt's surface has by `time`. */
export function drawBelt(pen: Pen, path: readonly Vec[], velocity: Vec, time: number): void {
  const [way, travelled] = [unit(velocity), length(velocity) * time];
  for (const [start, end] of segmentsOf(path)) {
    const [from, to] = dot(minus(end, start), way) < 0 ? [end, start] : [start, end];
    const share = dot(unit(minus(to, from)), way);
    if (!(share > leastBeltShare)) continue;
    const period = stripePixels / share;
    const phase = (((dot(from, way) - travelled) * pen.scale) % stripePixels) + stripePixels;
    const dash = [0.4 * period, 0.6 * period];
    pen.line([from, to], { color: colors.machine, width: 4, dash, dashOffset: phase / share });
  }
}

/** Chevrons on the left of the path, which point the way that balls may pass. */
export function drawOneWay(pen: Pen, path: readonly Vec[], radius: number, color: string): void {
  const segments = segmentsOf(path);
  const total = segments.reduce((sum, [from, to]) => sum + length(minus(to, from)), 0);
  const count = Math.min(Math.ceil((total * pen.scale) / chevron.apartPixels), chevron.most);
  const [apart, size] = [total / count, chevron.pixels / pen.scale];
  let ahead = apart / 2;
  for (const [from, to] of segments) {
    const [span, along] = [length(minus(to, from)), unit(minus(to, from))];
    for (; ahead < span; ahead += apart) {
      const foot = moved(moved(from, along, ahead), leftOf(along), radius + 0.8 * size);
      const tip = moved(foot, leftOf(along), size);
      pen.line([moved(foot, along, -size), tip, moved(foot, along, size)], { color, width: 1.5 });
    }
    ahead -= span;
  }
}

/** Light on a dark colour, and dark on a light one. `color` is #rgb or #rrggbb. */
function spotColorOn(color: string): string {
  const digits = (color.length - 1) / 3;
  const [red = 0, green = 0, blue = 0] = [0, 1, 2].map(
    (part) => parseInt(color.charAt(1 + part * digits), 16) / 15,
  );
  return 0.3 * red + 0.6 * green + 0.1 * blue > 0.72 ? "#04060a90" : "#ffffffb8";
}

export function drawSpots(
  pen: Pen,
  centre: Vec,
  radius: number,
  orientation: Quaternion,
  color: string,
): void {
  if (radius * pen.scale < 4) return;
  const spotColor = spotColorOn(color);
  for (const direction of spotDirections)
    pen.spot(centre, radius, turned(orientation, direction), spotRadius, spotColor);
}
