// An endless plane: a line in 2D, and in 3D a slab of glass with a grid, cut off by the view.
import type { Vec } from "carom";
import { cross, dot, length, minus, moved, scaled, unit } from "../vectors.js";
import type { Bounds, Pen, Stroke } from "./pen.js";

const gridLinesAcross = 12;
/** The solid side has some depth, so that a plane that is seen edge on is more than a line. */
const depthPixels = 8;

/** The part of a convex polygon, or of a segment, where `height` is not negative. */
function cut(corners: Vec[], height: (point: Vec) => number): Vec[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length] ?? from;
    const [a, b] = [height(from), height(to)];
    const crossing = a < 0 === b < 0 ? [] : [moved(from, minus(to, from), a / (a - b))];
    return a < 0 ? crossing : [from, ...crossing];
  });
}

const within = ({ min, max }: Bounds, corners: Vec[]): Vec[] =>
  min.reduce(
    (left, low, axis) =>
      cut(
        cut(left, (point) => (point[axis] ?? 0) - low),
        (point) => (max[axis] ?? 0) - (point[axis] ?? 0),
      ),
    corners,
  );

/** The grid has moved by `shift`, as that of a belt does. */
export function drawSlab(pen: Pen, position: Vec, normal: Vec, shift: Vec, stroke: Stroke): void {
  const { min, max } = pen.bounds;
  // A pixel more keeps a plane that lies in a wall of the box.
  const pixel = [1, 1, 1].map((one) => one / pen.scale);
  const bounds = { min: minus(min, pixel), max: moved(max, pixel) };
  const [middle, reach] = [scaled(moved(min, max), 0.5), length(minus(max, min))];
  const centre = moved(middle, normal, -dot(minus(middle, position), normal));
  const along = unit(cross(normal, Math.abs(normal[2] ?? 0) < 0.9 ? [0, 0, 1] : [0, 1, 0]));
  const across = cross(normal, along);
  const at = (u: number, v: number): Vec =>
    moved(moved(centre, along, u * reach), across, v * reach);

  const face = within(bounds, [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)]);
  const below = (point: Vec): Vec => moved(point, normal, -depthPixels / pen.scale);
  pen.faded(0.18, () => {
    pen.polygon(face, stroke.color);
    face.forEach((from, index) => {
      const to = face[(index + 1) % face.length] ?? from;
      pen.polygon([from, to, below(to), below(from)], stroke.color);
    });
  });
  pen.faded(0.3, () => {
    for (let line = 0; line <= gridLinesAcross; line++) {
      const [u = 0, v = 0] = [along, across].map(
        (way) => line / gridLinesAcross - 0.5 + ((dot(shift, way) / reach) % (1 / gridLinesAcross)),
      );
      pen.line(within(bounds, [at(u, -1), at(u, 1)]), { ...stroke, width: 1 });
      pen.line(within(bounds, [at(-1, v), at(1, v)]), { ...stroke, width: 1 });
    }
  });
  pen.line([...face, ...face.slice(0, 1)], stroke);
}

/** In 2D, a stretch of the plane that crosses the whole picture. */
export function stretchOfPlane(pen: Pen, position: Vec, normal: Vec): Vec[] {
  const along = unit([-normal[1], normal[0]]);
  const nearest = moved(position, along, dot(minus(pen.bounds.min, position), along));
  const reach = (pen.canvas.clientWidth + pen.canvas.clientHeight) / pen.scale;
  return [moved(nearest, along, -reach), moved(nearest, along, reach)];
}
