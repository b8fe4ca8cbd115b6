// Joints, and the rails, axles, stops and springs of hinges and sliders, as thin lines.
import type { Ball, Box, HingeDef, JointType, Obstacle, SliderDef, Vec } from "carom";
import {
  between,
  cross,
  dot,
  length,
  minus,
  moved,
  scaled,
  squareTo,
  turnedAbout,
  unit,
  vec,
} from "../vectors.js";
import { colors } from "./colors.js";
import { axisOf, type Disc, discsOf, pivotOf } from "./discs.js";
import { segmentsOf } from "./outline.js";
import type { Pen, Stroke } from "./pen.js";

/** With one point it is a dot. */
export interface Wire {
  path: Vec[];
  stroke: Stroke;
}

/** A joint, with its balls as places in the list of balls. */
export interface Link {
  type: JointType;
  a: number;
  /** A ball's place, or an anchor. */
  b: number | Vec;
  length: number;
  stiffness: number;
}

const strokes = {
  rope: { color: colors.rope, width: 2 },
  rod: { color: colors.rod, width: 3.5 },
  spring: { color: colors.spring, width: 1.8 },
  guide: { color: colors.wall, width: 2 },
  stop: { color: colors.obstacle, width: 6 },
  anchor: { color: colors.ink, width: 9 },
};

const traced = (sides: number, at: (share: number) => Vec): Vec[] =>
  Array.from({ length: sides + 1 }, (_, side) => at(side / sides));

/** A parabola as long as the rope, which hangs with gravity, or else lies to one side. */
function ropeBetween(from: Vec, to: Vec, ropeLength: number, gravity: Vec): Vec[] {
  let path = [from, to];
  if (length(minus(to, from)) >= 0.999 * ropeLength) return path;
  const down = length(gravity) > 0 ? unit(gravity) : squareTo(minus(to, from));
  for (
    let [sag, change] = [ropeLength / 2, ropeLength / 4];
    change > ropeLength / 1000;
    change /= 2
  ) {
    path = traced(24, (share) =>
      moved(between(from, to, share), down, 4 * sag * share * (1 - share)),
    );
    const whole = segmentsOf(path).reduce(
      (sum, [start, end]) => sum + length(minus(end, start)),
      0,
    );
    sag += whole < ropeLength ? change : -change;
  }
  return path;
}

/** It has as many turns at any stretch, and a short straight piece at each end. */
function coilBetween(from: Vec, to: Vec, radius: number, restLength: number): Vec[] {
  const turns = Math.min(Math.max(Math.round(restLength / radius / 2), 5), 14);
  const side = scaled(squareTo(minus(to, from)), radius);
  const out = cross(unit(minus(to, from)), side);
  const coil = traced(12 * turns, (share) => {
    const angle = 2 * Math.PI * turns * share;
    return moved(
      moved(between(from, to, 0.08 + 0.84 * share), side, Math.sin(angle)),
      out,
      Math.cos(angle),
    );
  });
  return [from, ...coil, to];
}

/** Without its start, as far as that is inside the disc. */
function outside(path: readonly Vec[], { position, radius }: Disc): Vec[] {
  const distances = path.map((point) => length(minus(point, position)));
  const first = distances.findIndex((distance) => distance > radius);
  const [from, to] = [path[first - 1], path[first]];
  if (!from || !to) return to ? [...path] : [];
  const [inner = 0, outer = 0] = distances.slice(first - 1);
  return [between(from, to, (radius - inner) / (outer - inner)), ...path.slice(first)];
}

/** From the surface of one end to that of the other, so that none of it shows on a ball. */
function wireOf(link: Link, a: Disc, b: Disc, gravity: Vec): Wire {
  const whole =
    link.type === "rope"
      ? ropeBetween(a.position, b.position, link.length, gravity)
      : [a.position, b.position];
  const path = outside(outside(whole, a).reverse(), b);
  const [from, to] = path;
  const radius = Math.min(a.radius, b.radius || Infinity) / 2;
  const isCoil = link.type === "spring" && from && to;
  return {
    path: isCoil ? coilBetween(from, to, radius, link.length) : path,
    stroke: strokes[link.type],
  };
}

/** What takes `to` to its image that is nearest to `from`. */
const wrapTowards = (from: Vec, to: Vec, box: Box | undefined): Vec =>
  minus(from, to).map((way, axis) => {
    const period = (box?.max[axis] ?? 0) - (box?.min[axis] ?? 0);
    return box?.periodic[axis] ? period * Math.round(way / period) : 0;
  }) as Vec;

export function wiresOfLink(link: Link, balls: readonly Ball[], gravity: Vec, box?: Box): Wire[] {
  const a = balls[link.a];
  const b =
    typeof link.b === "number" ? balls[link.b] : { position: link.b, radius: 0, pocketed: false };
  const anchors = typeof link.b === "number" ? [] : [{ path: [link.b], stroke: strokes.anchor }];
  if (!a || !b || a.pocketed || b.pocketed) return anchors;
  const shift = wrapTowards(a.position, b.position, box);
  const image = ({ position, radius }: Disc, times: number): Disc => ({
    position: moved(position, shift, times),
    radius,
  });
  const wrapped = length(shift) > 0 ? [wireOf(link, image(a, -1), b, gravity)] : [];
  return [wireOf(link, a, image(b, 1), gravity), ...wrapped, ...anchors];
}

/** How far the discs reach from a point in a direction. */
const extentAlong = (discs: readonly Disc[], from: Vec, way: Vec): number =>
  discs.reduce(
    (most, { position, radius }) => Math.max(most, dot(minus(position, from), way) + radius),
    0,
  );

/** A rail with a stop at each limit, and the spring behind the obstacle. */
function wiresOfSlider(obstacle: Obstacle, slider: SliderDef, pixel: number): Wire[] {
  const [discs, axis] = [discsOf(obstacle), unit(vec(slider.axis))];
  const { offset = 0, stiffness = 0, limits } = slider;
  const middle = discs.reduce(
    (sum, { position }) => moved(sum, position, 1 / discs.length),
    scaled(obstacle.position, discs.length > 0 ? 0 : 1),
  );
  const width = Math.max(extentAlong(discs, middle, squareTo(axis)), 8 * pixel);
  const [least, most] = vec(limits ?? [Math.min(-4 * width, offset), Math.max(4 * width, offset)]);
  const back = moved(middle, axis, -extentAlong(discs, middle, scaled(axis, -1)));
  const front = moved(middle, axis, extentAlong(discs, middle, axis));
  const low = moved(back, axis, least - offset - (stiffness > 0 ? (most - least) / 3 : 0));
  const high = moved(front, axis, most - offset);
  const wires = [
    [low, back],
    [front, high],
  ].map((path) => ({ path, stroke: strokes.guide }));
  if (stiffness > 0)
    wires.push({ path: coilBetween(low, back, 0.6 * width, most - least), stroke: strokes.spring });
  if (limits) wires.push(...[low, high].map((end) => ({ path: [end], stroke: strokes.stop })));
  return wires;
}

/** Its pin or axle, an arc between its limits, and a spiral for its spring. */
function wiresOfHinge(obstacle: Obstacle, hinge: HingeDef, pixel: number): Wire[] {
  const [discs, pivot, axis] = [discsOf(obstacle), pivotOf(obstacle), axisOf(hinge)];
  const { angle = 0, stiffness = 0, limits } = hinge;
  // Of equal ones, always the first.
  const arm = discs
    .map(({ position }) => minus(position, pivot))
    .map((out) => moved(out, axis, -dot(out, axis)))
    .reduce(
      (longest, out) => (length(out) > 1.001 * length(longest) ? out : longest),
      scaled(squareTo(axis), pixel),
    );
  const at = (spoke: Vec, turn: number): Vec =>
    moved(pivot, turnedAbout(axis, turn - angle, spoke));
  const ends = [1, -1].map((side) =>
    moved(pivot, axis, side * (extentAlong(discs, pivot, scaled(axis, side)) + 16 * pixel)),
  );
  const wires = [
    pivot.length === 3
      ? { path: ends, stroke: strokes.rod }
      : { path: [pivot], stroke: strokes.anchor },
  ];
  if (limits) {
    const [least, most] = vec(limits);
    const arc = traced(48, (share) => at(arm, least + Math.min(most - least, 2 * Math.PI) * share));
    wires.push({ path: arc, stroke: strokes.guide });
    wires.push(...[arc.slice(0, 1), arc.slice(-1)].map((path) => ({ path, stroke: strokes.stop })));
  }
  if (stiffness > 0) {
    const wound = 5 * Math.PI + Math.min(Math.max(angle, -3), 3);
    const raised = minus(between(pivot, ends[0] ?? pivot, 0.9), pivot);
    const path = traced(48, (share) =>
      moved(at(scaled(unit(arm), 16 * pixel * share), angle - wound * (1 - share)), raised),
    );
    wires.push({ path, stroke: strokes.spring });
  }
  return wires;
}

/** `pixel` is its size in the world. */
export function wiresOfMount(obstacle: Obstacle, pixel: number): Wire[] {
  if (obstacle.hinge) return wiresOfHinge(obstacle, obstacle.hinge, pixel);
  return obstacle.slider ? wiresOfSlider(obstacle, obstacle.slider, pixel) : [];
}

export function drawWire(pen: Pen, { path, stroke }: Wire): void {
  if (path.length === 1 && path[0]) pen.disc(path[0], stroke.width / 2 / pen.scale, stroke.color);
  else pen.line(path, stroke);
}
