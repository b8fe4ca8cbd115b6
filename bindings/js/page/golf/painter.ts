// Draws a hole, with the putter and the preview.
import type { Leg, Vec } from "carom";
import { colors } from "../draw/colors.js";
import type { Pen } from "../draw/pen.js";
import { drawBox, drawObstacle, zonesFirst } from "../draw/scenery.js";
import { drawWire, wiresOfMount } from "../draw/wires.js";
import { between, length, minus, moved, scaled } from "../vectors.js";
import { type Game, placeOn, type Preview, topSpeed } from "./game.js";
import { green } from "./holes.js";

const grass = "#14573c";
const ballColor = "#f4f1ea";
const secondsInAChord = 1 / 40;
const endColors = { bounce: colors.ink, rest: colors.ink, water: colors.bad, cup: colors.accent };

function pathOf(legs: readonly Leg[]): Vec[] {
  return legs.flatMap((leg, index) => {
    const span = (legs[index + 1] ?? leg).time - leg.time;
    const chords = Math.max(Math.ceil(span / secondsInAChord), 1);
    return Array.from({ length: chords }, (_, chord) =>
      placeOn(leg, leg.time + (span * chord) / chords),
    );
  });
}

function drawPreview(pen: Pen, { legs, end }: Preview, radius: number): void {
  const [first, last] = [legs[0], legs.at(-1)];
  if (!first || !last) return;
  const color = endColors[end];
  pen.line(pathOf(legs), { color, width: 3, dash: [0, 8] });
  pen.ring(last.position, radius, { color, width: 2, dash: end === "bounce" ? [2, 4] : [] });
  const back = scaled(first.velocity, -1 / length(first.velocity));
  const at = (distance: number): Vec => moved(first.position, back, 1.6 * radius + distance);
  pen.line([at(0), at((1.2 * length(first.velocity)) / topSpeed)], {
    color: colors.accent,
    width: 5,
  });
}

function drawFlag(pen: Pen, cup: Vec, ball: Vec): void {
  const top = moved(cup, [0, 0.95]);
  // It is lifted out for a ball that is near.
  pen.faded(length(minus(ball, cup)) - 0.6, () => {
    pen.polygon([top, moved(top, [0.55, -0.18]), between(cup, top, 0.62)], colors.bad);
    pen.line([cup, top], { color: colors.ink, width: 2 });
  });
}

export function drawHole(pen: Pen, { world, ball, cup }: Game, preview: Preview | undefined): void {
  const { position, radius, pocketed } = world.ball(ball);
  pen.begin(green);
  drawBox(pen, green, grass);
  for (const obstacle of world.definition().obstacles.sort(zonesFirst)) {
    drawObstacle(pen, obstacle, colors.obstacle, world.time());
    for (const wire of wiresOfMount(obstacle, 1 / pen.scale)) drawWire(pen, wire);
  }
  drawFlag(pen, cup, position);
  if (preview) drawPreview(pen, preview, radius);
  pen.faded(pocketed ? 0.5 : 1, () => {
    pen.ball(pocketed ? cup : position, pocketed ? 0.8 * radius : radius, ballColor);
  });
}
