// Where joints, attractors, hinges and sliders will take things, for a picture to show. These are estimates.
import type { Attractor, Ball, Obstacle, Vec } from "carom";
import { cross, dot, length, minus, moved, scaled, turnedAbout, unit, vec } from "../vectors.js";
import { axisOf, type Disc, discsOf, pivotOf } from "./discs.js";
import type { Link } from "./wires.js";

const lap = Array.from({ length: 64 }, (_, place) => (place * Math.PI) / 32);
/** In the ball's present distance. A wider orbit would leave all else too small to see. */
const widestOrbit = 10;

/** Of more than a few hundred, an even sample. */
const sampled = <T>(all: readonly T[]): T[] =>
  all.filter((_, index) => index % Math.ceil(all.length / 500) === 0);

const ellipse = (centre: Vec, across: Vec, along: Vec, radius: number): Disc[] =>
  lap.map((angle) => ({
    position: moved(moved(centre, across, Math.cos(angle)), along, Math.sin(angle)),
    radius,
  }));

/** The longest that a joint gets with this ball on it. */
function longest(
  link: Link,
  { position, velocity, mass }: Ball,
  otherEnd: Vec,
  gravity: Vec,
): number {
  const span = minus(position, otherEnd);
  if (link.type !== "spring") return link.length;
  if (link.stiffness === 0) return length(span);
  const give = mass / link.stiffness;
  const stretch = moved(scaled(span, 1 - link.length / (length(span) || 1)), gravity, -give);
  return (
    link.length +
    give * length(gravity) +
    Math.sqrt(dot(stretch, stretch) + give * dot(velocity, velocity))
  );
}

/** Each anchor, and discs along the swing of the balls that hang from it, by way of others too. */
export function swingsOf(links: readonly Link[], balls: readonly Ball[], gravity: Vec): Disc[] {
  const tethers = new Map<Ball, { anchor: Vec; reach: number }>();
  const neighbours = new Map<Ball, [Link, Ball][]>(balls.map((ball) => [ball, []]));
  const anchors: Disc[] = [];
  for (const link of links) {
    const [a, b] = [balls[link.a], typeof link.b === "number" ? balls[link.b] : link.b];
    if (!a || !b) continue;
    if (Array.isArray(b)) {
      anchors.push({ position: b, radius: 0 });
      const reach = longest(link, a, b, gravity);
      if (reach < (tethers.get(a)?.reach ?? Infinity)) tethers.set(a, { anchor: b, reach });
    } else {
      neighbours.get(a)?.push([link, b]);
      neighbours.get(b)?.push([link, a]);
    }
  }
  // None rises much above where the liveliest could. The loop also visits what it adds.
  let mostEnergy = -Infinity;
  for (const [ball, { anchor, reach }] of tethers) {
    mostEnergy = Math.max(
      mostEnergy,
      dot(ball.velocity, ball.velocity) / 2 - dot(gravity, ball.position),
    );
    for (const [link, next] of neighbours.get(ball) ?? []) {
      if (!tethers.has(next))
        tethers.set(next, { anchor, reach: reach + longest(link, next, ball.position, gravity) });
    }
  }
  const swings = sampled([...tethers].reverse()).flatMap(([{ radius }, { anchor, reach }]) => {
    const along = (axis: number): Vec =>
      [0, 1, 2].map((each) => (each === axis % 3 ? reach : 0)) as Vec;
    return (anchor.length === 2 ? [0] : [0, 1, 2]).flatMap((axis) =>
      ellipse(anchor, along(axis), along(axis + 1), radius),
    );
  });
  return [...anchors, ...swings.filter(({ position }) => -dot(gravity, position) <= mostEnergy)];
}

/** Each attractor, and discs along the ellipses of the balls that it holds. */
export function orbitsOf(attractors: readonly Attractor[], balls: readonly Ball[]): Disc[] {
  if (attractors.length === 0) return [];
  const orbits = sampled(balls).flatMap(({ position, velocity, radius }) => {
    const pullOf = (one: Attractor): number =>
      one.strength / length(minus(position, one.position)) ** 2;
    const sun = attractors.reduce((a, b) => (pullOf(b) > pullOf(a) ? b : a));
    const out = minus(position, sun.position);
    const major = 1 / (2 / length(out) - dot(velocity, velocity) / sun.strength);
    if (!(sun.strength > 0 && major > 0 && major < widestOrbit * length(out))) return [];
    const spin = cross(out, velocity);
    const eccentricity = minus(scaled(cross(velocity, spin), 1 / sun.strength), unit(out));
    const across = unit(length(eccentricity) > 0 ? eccentricity : out);
    const along = scaled(cross(spin, across), Math.sqrt(major / sun.strength));
    return ellipse(
      moved(vec(sun.position), eccentricity, -major),
      scaled(across, major),
      along,
      radius,
    );
  });
  return [
    ...attractors.map(({ position, radius }) => ({ position: vec(position), radius: radius ?? 0 })),
    ...orbits,
  ];
}

/** Discs along the way that an obstacle can go on its hinge or its slider. */
export function travelOf(obstacle: Obstacle): Disc[] {
  const { hinge, slider } = obstacle;
  const carried = (move: (point: Vec) => Vec[]): Disc[] =>
    sampled(discsOf(obstacle)).flatMap(({ position, radius }) =>
      move(position).map((place) => ({ position: place, radius })),
    );
  if (slider?.limits) {
    const shifts = Array.from(slider.limits, (limit) => limit - slider.offset);
    return carried((point) => shifts.map((shift) => moved(point, unit(vec(slider.axis)), shift)));
  }
  if (!hinge) return [];
  const [pivot, [least, most]] = [pivotOf(obstacle), vec(hinge.limits ?? [0, Infinity])];
  const turns = lap.map((angle) => Math.min(least + angle, most) - hinge.angle);
  return carried((point) =>
    turns.map((turn) => moved(pivot, turnedAbout(axisOf(hinge), turn, minus(point, pivot)))),
  );
}

/** Discs that reach as far as the obstacle does at the two ends of its oscillation. */
export function shakingOf(obstacle: Obstacle): Disc[] {
  const amplitude = obstacle.oscillation?.amplitude;
  if (!amplitude) return [];
  return discsOf(obstacle).flatMap(({ position, radius }) =>
    [-1, 1].map((side) => ({ position: moved(position, amplitude, side), radius })),
  );
}
