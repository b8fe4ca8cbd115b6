// Draws on a canvas in a world's own units. Space is seen with no perspective.
import type { Vec } from "carom";
import { cross, dot, minus, moved, scaled } from "../vectors.js";

export interface Bounds {
  min: Vec;
  max: Vec;
  /** The outermost points of what is to be seen, if that does not fill the box. */
  hull?: Vec[];
}

/** Its width is in pixels of the page. */
export interface Stroke {
  color: string;
  width: number;
  dash?: number[];
  dashOffset?: number;
}

interface Axes {
  right: Vec;
  up: Vec;
  near: Vec;
}

/** From where space is seen, in radians: turned about y from +z, and raised. */
export interface View {
  yaw: number;
  pitch: number;
}

export const lowView: Readonly<View> = { yaw: Math.asin(0.6), pitch: Math.asin(0.28) };

const flat: Axes = { right: [1, 0], up: [0, 1], near: [0, 0, 1] };

function axesOf({ yaw, pitch }: View): Axes {
  const right: Vec = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const near = moved([0, Math.sin(pitch), 0], [Math.sin(yaw), 0, Math.cos(yaw)], Math.cos(pitch));
  return { right, up: cross(near, right), near };
}

const marginPixels = 4;

/** In the order of the binary numbers whose bits are x, y and z. */
export const cornersOf = ({ min, max }: Bounds): Vec[] =>
  Array.from(
    { length: 2 ** min.length },
    (_, bits) => min.map((low, axis) => ((bits >> axis) & 1 ? max[axis] : low)) as Vec,
  );

export function edgesOf(bounds: Bounds): [Vec, Vec][] {
  const corners = cornersOf(bounds);
  return corners.flatMap((corner, bits) =>
    [1, 2, 4].flatMap((bit): [Vec, Vec][] => {
      const other = corners[bits + bit];
      return other && !(bits & bit) ? [[corner, other]] : [];
    }),
  );
}

/** Light and shade, which make a sphere of any disc under them. */
function makeShading(): HTMLCanvasElement {
  const radius = 96;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: 2 * radius,
    height: 2 * radius,
  });
  const context = contextOf(canvas);
  const light = context.createRadialGradient(
    0.66 * radius,
    0.6 * radius,
    0,
    0.8 * radius,
    0.76 * radius,
    1.32 * radius,
  );
  light.addColorStop(0, "#ffffff90");
  light.addColorStop(0.14, "#ffffff38");
  light.addColorStop(0.45, "#ffffff00");
  light.addColorStop(0.46, "#04060a00");
  light.addColorStop(1, "#04060a98");
  context.fillStyle = light;
  context.arc(radius, radius, radius, 0, 2 * Math.PI);
  context.fill();
  return canvas;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Clears a canvas, and gives it the screen's resolution and the page's pixels as its unit. */
export function wipe(context: CanvasRenderingContext2D): Vec {
  const { canvas } = context;
  const size: Vec = [canvas.clientWidth, canvas.clientHeight];
  const [width, height] = [
    Math.round(size[0] * devicePixelRatio),
    Math.round(size[1] * devicePixelRatio),
  ];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size[0] + 1, size[1] + 1);
  context.lineCap = context.lineJoin = "round";
  return size;
}

const shading = makeShading();

export class Pen {
  readonly #context: CanvasRenderingContext2D;
  /** The point in the middle of the picture. */
  centre: Vec = [0, 0];
  #size: Vec = [0, 0];
  axes = flat;
  /** Pixels for each unit of the world. */
  scale = 1;
  /** What the picture shows. */
  bounds: Bounds = { min: [0, 0], max: [0, 0] };

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#context = contextOf(canvas);
  }

  /** Starts a picture that shows all of `bounds`. */
  begin(bounds: Bounds, view: View = lowView): void {
    this.bounds = bounds;
    this.#size = wipe(this.#context);
    this.axes = bounds.min.length === 3 ? axesOf(view) : flat;
    this.centre = scaled(moved(bounds.min, bounds.max), 0.5);
    const outermost = bounds.hull ?? cornersOf(bounds);
    const fits = [this.axes.right, this.axes.up].map((axis, index) => {
      const places = outermost.map((point) => dot(minus(point, this.centre), axis));
      const [least, most] = [Math.min(...places), Math.max(...places)];
      this.centre = moved(this.centre, axis, (least + most) / 2);
      return Math.max((this.#size[index] ?? 0) - 2 * marginPixels, 2) / (most - least);
    });
    this.scale = Math.min(...fits);
  }

  pixelOf(point: Vec): [number, number] {
    const offset = minus(point, this.centre);
    return [
      this.#size[0] / 2 + dot(offset, this.axes.right) * this.scale,
      this.#size[1] / 2 - dot(offset, this.axes.up) * this.scale,
    ];
  }

  nearness(point: Vec): number {
    return dot(point, this.axes.near);
  }

  /** The point under the pointer that is as near to the viewer as `anchor`. */
  pointAt({ clientX, clientY }: MouseEvent, anchor: Vec = this.centre): Vec {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = this.pixelOf(anchor);
    return moved(
      moved(anchor, this.axes.right, (clientX - left - x) / this.scale),
      this.axes.up,
      (y - clientY + top) / this.scale,
    );
  }

  /** What `draw` draws is this opaque. */
  faded(opacity: number, draw: () => void): void {
    this.#context.globalAlpha = Math.min(Math.max(opacity, 0), 1);
    draw();
    this.#context.globalAlpha = 1;
  }

  /** What `draw` draws shows only inside the polygon. */
  clipped(polygon: readonly Vec[], draw: () => void): void {
    this.#context.save();
    this.#trace(polygon);
    this.#context.clip();
    draw();
    this.#context.restore();
  }

  disc(centre: Vec, radius: number, color: string): void {
    this.#traceCircle(centre, Math.max(radius * this.scale, 0.75));
    this.#fill(color);
  }

  /** `decorate` draws what lies under the light and shade. */
  ball(centre: Vec, radius: number, color: string, decorate?: () => void): void {
    this.disc(centre, radius, color);
    decorate?.();
    const [[x, y], pixels] = [this.pixelOf(centre), radius * this.scale];
    if (pixels > 3)
      this.#context.drawImage(shading, x - pixels, y - pixels, 2 * pixels, 2 * pixels);
  }

  /** A spot of `size` radii on a sphere, if it faces the viewer. */
  spot(centre: Vec, radius: number, direction: Vec, size: number, color: string): void {
    const facing = dot(direction, this.axes.near);
    if (facing <= 0) return;
    const [x, y] = this.pixelOf(moved(centre, direction, radius * Math.sqrt(1 - size * size)));
    const slant = Math.atan2(-dot(direction, this.axes.up), dot(direction, this.axes.right));
    const pixels = size * radius * this.scale;
    this.#context.beginPath();
    this.#context.ellipse(x, y, pixels * facing, pixels, slant, 0, 2 * Math.PI);
    this.#fill(color);
  }

  /** Lays another picture of the same size over this one. */
  cover(picture: CanvasImageSource): void {
    this.#context.drawImage(picture, 0, 0, this.#size[0], this.#size[1]);
  }

  ring(centre: Vec, radius: number, stroke: Stroke): void {
    this.#traceCircle(centre, radius * this.scale);
    this.#stroke(stroke);
  }

  line(points: readonly Vec[], stroke: Stroke): void {
    this.#trace(points);
    this.#stroke(stroke);
  }

  polygon(points: readonly Vec[], color: string): void {
    this.#trace(points);
    this.#fill(color);
  }

  arrow(from: Vec, to: Vec, color: string): void {
    const [[fromX, fromY], [x, y]] = [this.pixelOf(from), this.pixelOf(to)];
    if (Math.hypot(x - fromX, y - fromY) < 4) return;
    const angle = Math.atan2(y - fromY, x - fromX);
    this.#trace([from, to]);
    for (const side of [-0.45, 0.45]) {
      this.#context.moveTo(x, y);
      this.#context.lineTo(x - 9 * Math.cos(angle + side), y - 9 * Math.sin(angle + side));
    }
    this.#stroke({ color, width: 2.5 });
  }

  text(centre: Vec, words: string, height: number, color: string): void {
    const context = this.#context;
    context.font = `700 ${height * this.scale}px Inter, system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.setLineDash([]);
    context.lineWidth = 0.18 * height * this.scale;
    context.strokeStyle = "#04060a";
    context.strokeText(words, ...this.pixelOf(centre));
    context.fillStyle = color;
    context.fillText(words, ...this.pixelOf(centre));
  }

  #trace(points: readonly Vec[]): void {
    this.#context.beginPath();
    for (const point of points) this.#context.lineTo(...this.pixelOf(point));
  }

  #traceCircle(centre: Vec, pixels: number): void {
    this.#context.beginPath();
    this.#context.arc(...this.pixelOf(centre), Math.max(pixels, 0), 0, 2 * Math.PI);
  }

  #fill(color: string): void {
    this.#context.fillStyle = color;
    this.#context.fill();
  }

  #stroke({ color, width, dash = [], dashOffset = 0 }: Stroke): void {
    this.#context.strokeStyle = color;
    this.#context.lineWidth = width;
    this.#context.setLineDash(dash);
    this.#context.lineDashOffset = dashOffset;
    this.#context.stroke();
  }
}
