// What acts on balls without touching them: zones, wind and attractors.
import type { Attractor, Obstacle, Vec, ZoneDef } from "carom";
import { dot, length, minus, moved, scaled, unit, vec } from "../vectors.js";
import { colors } from "./colors.js";
import { leftOf, looped, outlineOf } from "./outline.js";
import type { Bounds, Pen } from "./pen.js";
import { stretchOfPlane } from "./plane.js";

const mark = { apartPixels: 30, pixels: 6 };
/** Sand and water would not pass for such if they were as faint as the others. */
const opacities = { wind: "30", water: "90", slope: "38", sand: "a0" };
const markColors = { ...colors, water: "#bfe0ff", sand: "#fff4d6" };

/** What a zone does: blows, drags, tilts or slows. Of several, the first counts. */
export function groundOf(zone: ZoneDef): "wind" | "water" | "slope" | "sand" {
  if (zone.wind && length(vec(zone.wind)) > 0) return "wind";
  if (zone.drag || zone.quadraticDrag) return "water";
  return zone.gravity ? "slope" : "sand";
}

/** The lines of a streak, a wave, a chevron or some grains, in sizes of a mark to the right and up. */
function linesOf(zone: ZoneDef, pen: Pen): Vec[][] {
  const ground = groundOf(zone);
  const way = vec((ground === "wind" ? zone.wind : zone.gravity) ?? [0, 0]);
  const ahead = scaled([dot(way, pen.axes.right), dot(way, pen.axes.up)], 1 / (length(way) || 1));
  const at = (forward: number, left: number): Vec =>
    moved(scaled(ahead, forward), leftOf(ahead), left);
  switch (ground) {
    case "wind":
      return [
        [at(-1.6, 0), at(1.6, 0)],
        [at(0.8, 0.5), at(1.6, 0), at(0.8, -0.5)],
      ];
    case "water":
      return [
        Array.from({ length: 9 }, (_, x): Vec => [x / 4 - 1, Math.sin((x * Math.PI) / 4) / 4]),
      ];
    case "slope":
      return [[at(-0.5, 1), at(0.5, 0), at(-0.5, -1)]];
    case "sand":
      return [0, 2, 4].map((angle) =>
        [1.1, 1.2].map((out) => scaled([Math.cos(angle), Math.sin(angle)], out)),
      );
  }
}

/** A lattice of marks that faces the viewer, as many to each side of `middle` as `reach` takes. Wind moves it. */
function drawMarks(pen: Pen, zone: ZoneDef, middle: Vec, reach: Vec, time: number): void {
  const { right, up } = pen.axes;
  const [step, size] = [mark.apartPixels / pen.scale, mark.pixels / pen.scale];
  const stroke = { color: markColors[groundOf(zone)], width: 1.5 };
  const lines = linesOf(zone, pen);
  const [columns = [], rows = []] = [right, up].map((axis, index) => {
    const count = Math.ceil((reach[index] ?? 0) / step);
    const drift = ((dot(axis, zone.wind ?? []) * time) / 4) % step;
    return Array.from({ length: 2 * count + 1 }, (_, place) => (place - count) * step + drift);
  });
  for (const x of columns) {
    for (const y of rows) {
      const at = ([u, v]: Vec): Vec => moved(moved(middle, right, x + u * size), up, y + v * size);
      for (const line of lines) pen.line(line.map(at), stroke);
    }
  }
}

/** Marks over the part of the picture that a flat polygon covers. */
function markArea(pen: Pen, zone: ZoneDef, area: readonly Vec[], time: number): void {
  const half = scaled([pen.canvas.clientWidth, pen.canvas.clientHeight], 0.5 / pen.scale);
  const [min = half, max = half] = [-1, 1].map(
    (side) =>
      half.map((most, axis) => {
        const farthest = area.reduce(
          (far, point) => Math.max(far, side * (point[axis] ?? 0)),
          -Infinity,
        );
        return side * Math.min(farthest, side * (pen.centre[axis] ?? 0) + most);
      }) as Vec,
  );
  pen.clipped(area, () => {
    drawMarks(pen, zone, scaled(moved(min, max), 0.5), scaled(minus(max, min), 0.5), time);
  });
}

export const rectangleOf = ({ min, max }: Bounds): Vec[] => [
  min,
  [max[0], min[1]],
  max,
  [min[0], max[1]],
];

/** A flat zone as one polygon. That of a bowl is a frame round the circle, which winds the other way. */
function areaOf(pen: Pen, obstacle: Obstacle): Vec[] {
  const { type, position, normal } = obstacle;
  const far =
    (pen.canvas.clientWidth + pen.canvas.clientHeight) / pen.scale +
    length(minus(position, pen.centre));
  if (type === "plane") {
    const edge = stretchOfPlane(pen, position, normal);
    return [...edge, ...edge.map((end) => moved(end, unit(normal), -far)).reverse()];
  }
  if (type !== "bowl") return outlineOf(obstacle);
  const frame = rectangleOf({
    min: moved(position, [far, far], -1),
    max: moved(position, [far, far]),
  });
  return [...outlineOf(obstacle), ...looped(frame).reverse()];
}

/** In 3D it has only a few marks here, and its shape is drawn as a sensor's is. */
export function drawZone(pen: Pen, obstacle: Obstacle, zone: ZoneDef, time: number): void {
  const { type, position, normal } = obstacle;
  const color = colors[groundOf(zone)];
  if (position.length === 3) {
    const height = type === "plane" ? dot(minus(pen.centre, position), unit(normal)) : 0;
    const middle = type === "plane" ? moved(pen.centre, unit(normal), -height) : position;
    pen.faded(0.6, () => {
      drawMarks(pen, zone, middle, [1 / pen.scale, 0], time);
    });
    return;
  }
  const area = areaOf(pen, obstacle);
  pen.polygon(area, color + opacities[groundOf(zone)]);
  pen.faded(0.6, () => {
    markArea(pen, zone, area, time);
    pen.line(type === "plane" ? area.slice(0, 2) : outlineOf(obstacle), {
      color,
      width: 1.5,
      dash: [5, 6],
    });
  });
}

/** The world's own wind, over all that is shown. */
export function drawWind(pen: Pen, wind: Vec, time: number): void {
  if (length(wind) === 0) return;
  const half = length(minus(pen.bounds.max, pen.bounds.min)) / 5;
  pen.faded(0.14, () => {
    if (wind.length === 2) markArea(pen, { wind }, rectangleOf(pen.bounds), time);
    else drawMarks(pen, { wind }, pen.centre, [half, half], time);
  });
}

/** A glow, with arrows that point the way that it pulls. */
export function drawAttractor(pen: Pen, { position, strength, radius }: Attractor): void {
  const [centre, pixel] = [vec(position), 1 / pen.scale];
  const color = strength >= 0 ? colors.attractor : colors.repeller;
  const core = Math.max(radius ?? 0, 5 * pixel);
  for (const halo of [12, 8, 4]) pen.disc(centre, core + halo * pixel, `${color}18`);
  pen.disc(centre, core, `${color}80`);
  pen.disc(centre, 4 * pixel, color);
  for (let arrow = 0; arrow < 8; arrow++) {
    const at = (turn: number, pixels: number): Vec => {
      const out = core + (16 + (strength >= 0 ? pixels : -pixels)) * pixel;
      const angle = (arrow * Math.PI) / 4 + (turn * pixel) / out;
      return moved(
        moved(centre, pen.axes.right, out * Math.cos(angle)),
        pen.axes.up,
        out * Math.sin(angle),
      );
    };
    pen.line([at(-4, 3), at(0, -3), at(4, 3)], { color: `${color}a0`, width: 1.5 });
  }
}
