// The three scenes that run side by side.
import type { Vec } from "carom";
import { colors } from "../draw/colors.js";
import { seeded } from "../random.js";
import { overlapping } from "./measures.js";
import type { Disc, Room } from "./stepped.js";

export interface Experiment extends Room {
  id: string;
  name: string;
  question: string;
  discs: Disc[];
  /** Places at which a ball should stay. */
  marks: Disc[];
  /** Whether the first disc leaves a trail. */
  hasTrail: boolean;
  /** What goes wrong here in particular. Each run starts a count, and calls it after each frame. */
  fault: { name: string; startCount(): (discs: readonly Disc[]) => number };
}

const size: Vec = [12, 9];
const still = { vx: 0, vy: 0 };

function line(): Experiment {
  const ball = { ...still, y: size[1] / 2, radius: 0.5, mass: 1 };
  const marks = [4.5, 5.5, 6.5, 7.5].map((x) => ({ ...ball, x, color: "#aab4c2" }));
  const countStrays = (discs: readonly Disc[]): number =>
    marks.filter(({ x, radius }, index) => Math.abs((discs[index + 1]?.x ?? x) - x) > radius / 10)
      .length;
  return {
    id: "line",
    name: "A line",
    question: "A hit should pass through touching balls, and leave the grey ones on their marks.",
    size,
    gravity: 0,
    discs: [
      { ...ball, x: 0.7, vx: 7, color: "#e8402a" },
      ...marks,
      { ...ball, x: 8.5, color: "#3d8bfd" },
    ],
    marks,
    hasTrail: false,
    fault: { name: "Off their marks", startCount: () => countStrays },
  };
}

function fastBall(): Experiment {
  const [middle, radius] = [size[0] / 2, 0.18];
  const fence = Array.from({ length: 25 }, (_, index) => ({
    ...still,
    x: middle,
    y: (2 * index + 1) * radius,
    radius,
    mass: Infinity,
    color: colors.obstacle,
  }));
  function startCount(): (discs: readonly Disc[]) => number {
    let [wasLeft, crossings] = [true, 0];
    return ([ball]) => {
      const isLeft = (ball?.x ?? 0) < middle;
      if (isLeft !== wasLeft) crossings++;
      wasLeft = isLeft;
      return crossings;
    };
  }
  return {
    id: "fast",
    name: "A fast ball",
    question: "The fence has no gap, so the ball should stay on the left.",
    size,
    gravity: 0,
    discs: [{ x: 1, y: 2, vx: 24, vy: 7, radius: 0.12, mass: 1, color: colors.accent }, ...fence],
    marks: [],
    hasTrail: true,
    fault: { name: "Times through", startCount },
  };
}

function crowd(): Experiment {
  const random = seeded(20_011);
  const palette = ["#3d8bfd", "#35b8c9", "#6f7bf7", "#58c4a0", "#ffd166"];
  const discs: Disc[] = [];
  while (discs.length < 110) {
    const radius = 0.11 + 1.9 / (discs.length / 1.5 + 2.4);
    const [x, y] = [random(radius, size[0] - radius), random(radius, 0.7 * size[1] - radius)];
    if (discs.some((other) => Math.hypot(other.x - x, other.y - y) < other.radius + radius))
      continue;
    const color = palette[discs.length % palette.length] ?? colors.ink;
    discs.push({
      x,
      y,
      vx: random(-2, 2),
      vy: random(-2, 2),
      radius,
      mass: radius * radius,
      color,
    });
  }
  return {
    id: "crowd",
    name: "A crowd",
    question: "Perfectly bouncy balls should keep their energy, and never sink into each other.",
    size,
    gravity: 6,
    discs,
    marks: [],
    hasTrail: false,
    fault: { name: "Balls sunk in", startCount: () => (all) => overlapping(all).discs.size },
  };
}

export const experiments: readonly Experiment[] = [crowd(), line(), fastBall()];
