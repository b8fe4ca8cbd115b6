// Quiet marks for sources, shear, wells and heat.
import type { Ball, Box, Definition, PresentSource, Vec } from "carom";
import { between, minus, moved } from "../vectors.js";
import { colors, mixed } from "./colors.js";
import { rectangleOf } from "./forces.js";
import { type Bounds, edgesOf, type Pen } from "./pen.js";

const shearArrows = 8;
const mostHalos = 5000;

/** The space that its balls may fill as they come. */
export const roomOf = ({ min, max, ball }: PresentSource): Bounds => ({
  min: min.map((x) => x - ball.radius) as Vec,
  max: max.map((x) => x + ball.radius) as Vec,
});

function drawSource(pen: Pen, source: PresentSource): void {
  const [room, isSpent] = [roomOf(source), source.count === 0];
  if (room.min.length === 2 && !isSpent) pen.polygon(rectangleOf(room), `${colors.source}12`);
  const stroke = { color: colors.source + (isSpent ? "33" : "99"), width: 1.2, dash: [5, 6] };
  for (const edge of edgesOf(room)) pen.line(edge, stroke);
}

/** A column of arrows, each as long as the flow is fast at its height. */
function drawShear(pen: Pen, { min, max, shearRate }: Box): void {
  const [width, height] = minus(max, min);
  pen.faded(0.3, () => {
    for (let arrow = 0; arrow < shearArrows; arrow++) {
      const level = (arrow + 0.5) / shearArrows - 0.5;
      const foot = moved(between(min, max, 0.5), [0, level * height]);
      pen.arrow(foot, moved(foot, [0.4 * Math.sign(shearRate) * level * width]), colors.wind);
    }
  });
}

/** They lie under the balls. Two halos touch as their balls reach the edge of the well. */
export function drawDriving(
  pen: Pen,
  { box, well, dimensions }: Definition,
  sources: readonly PresentSource[],
  balls: readonly Ball[],
): void {
  if (box?.shearRate) drawShear(pen, box);
  for (const source of sources) drawSource(pen, source);
  if (!well || balls.length > mostHalos) return;
  const tint = colors.well + (dimensions === 2 ? "1f" : "0a");
  for (const { position, radius, pocketed } of balls)
    if (!pocketed) pen.disc(position, well.range * radius, tint);
}

/** Colours a surface that has a temperature: from blue for the scene's coldest to red for its hottest. */
export function heatColors({
  box,
  obstacles,
}: Definition): (temperature?: number) => string | undefined {
  const all = [box, ...obstacles].flatMap((surface) => surface?.temperature ?? []);
  const coldest = all.reduce((a, b) => Math.min(a, b), Infinity);
  const span = all.reduce((a, b) => Math.max(a, b), 0) - coldest;
  return (temperature) =>
    temperature === undefined
      ? undefined
      : mixed(colors.cold, colors.hot, span > 0 ? (temperature - coldest) / span : 1);
}
