// The forces in lasting contacts, as lines between the centres.
import type { Ball, BallId, ContactForce, Vec } from "carom";
import { length, minus, moved, scaled } from "../vectors.js";
import { colors, mixed } from "./colors.js";
import type { Pen } from "./pen.js";

const strongestInMeans = 4;
/** In the mean radius. In space, many lines lie behind each other. */
const widest = { 2: 0.9, 3: 0.55 };
const shades = Array.from({ length: 17 }, (_, step) =>
  mixed(colors.weakForce, colors.strongForce, step / 16),
);

/** A ball's colour, dimmed so that the lines stand out. */
export const underForceChains = (color: string): string => mixed(color, colors.floor, 0.68);

/** A line's width is in proportion to its force, up to four times the mean. */
export function drawForceChains(
  pen: Pen,
  contacts: readonly ContactForce[],
  ballOf: (id: BallId) => Ball | undefined,
): void {
  const struts: { ends: [Vec, Vec]; force: number }[] = [];
  let [count, forces, radii] = [0, 0, 0];
  for (const contact of contacts) {
    const [ball, force] = [ballOf(contact.ball), length(contact.force)];
    if (!ball || force === 0) continue;
    [count, forces, radii] = [count + 1, forces + force, radii + ball.radius];
    const other = contact.other.kind === "ball" ? ballOf(contact.other.ball) : undefined;
    const span = scaled(contact.normal, ball.radius + (other?.radius ?? 0));
    const end = moved(ball.position, span);
    struts.push({ ends: [ball.position, end], force });
    const wraps = other && length(minus(other.position, end)) > length(span);
    if (wraps) struts.push({ ends: [minus(other.position, span), other.position], force });
  }
  const isFlat = pen.centre.length === 2;
  struts.sort((a, b) =>
    isFlat ? a.force - b.force : pen.nearness(a.ends[0]) - pen.nearness(b.ends[0]),
  );
  for (const { ends, force } of struts) {
    const share = Math.min((force * count) / (strongestInMeans * forces), 1);
    pen.line(ends, {
      color: shades[Math.round(share * (shades.length - 1))] ?? colors.strongForce,
      width: share * widest[isFlat ? 2 : 3] * (radii / count) * pen.scale,
    });
  }
}
