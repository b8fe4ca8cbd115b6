// Draws any world, and finds the ball under a pointer.
import type { Ball, BallId, Definition, Thing, Vec, World, WorldEvent } from "carom";
import { colors, defaultColor } from "../draw/colors.js";
import type { Bounds, Pen } from "../draw/pen.js";
import { drawBox, drawObstacle, isMoving } from "../draw/scenery.js";
import { dot, length, minus, moved, scaled, vectorAt } from "../vectors.js";

/** A finger may miss a small ball by this much. */
const reachPixels = 16;

function boundsOf({ box, obstacles, dimensions }: Definition, balls: Ball[]): Bounds {
  if (box) return box;
  const round = obstacles
    .filter(({ type }) => type !== "plane")
    .flatMap(({ type, position, points, radius }) =>
      (type === "chain" ? points : [position]).map((point) => ({ position: point, radius })),
    );
  const discs = [...balls, ...round];
  if (discs.length === 0)
    discs.push({ position: Array<number>(dimensions).fill(0) as Vec, radius: 1 });
  // A plane's own position may be anywhere on it.
  const middle = discs.reduce(
    (sum, { position }) => moved(sum, position, 1 / discs.length),
    scaled(discs[0]?.position ?? [0, 0], 0),
  );
  for (const { type, position, normal } of obstacles) {
    if (type !== "plane") continue;
    const height = dot(minus(middle, position), normal) / dot(normal, normal);
    discs.push({ position: moved(middle, normal, -height), radius: 0 });
  }
  const edge = (side: number): Vec =>
    Array.from(
      { length: dimensions },
      (_, axis) =>
        side *
        discs.reduce(
          (most, { position, radius }) => Math.max(most, side * (position[axis] ?? 0) + radius),
          -Infinity,
        ),
    ) as Vec;
  const [min, max] = [edge(-1), edge(1)];
  const isHeldIn = obstacles.some(({ type, closed }) => type === "bowl" || closed);
  const margin = (isHeldIn ? 0.01 : 0.3) * length(minus(max, min)) || 1;
  return { min: min.map((x) => x - margin) as Vec, max: max.map((x) => x + margin) as Vec };
}

export class Picture {
  readonly bounds: Bounds;
  readonly definition: Definition;
  readonly #ids: BallId[];
  readonly #balls: Ball[];
  /** The places of the balls that may grow or be pocketed, which are read anew in each frame. */
  readonly #changing: number[];
  readonly #hasMachines: boolean;

  constructor(
    private readonly pen: Pen,
    private readonly world: World,
  ) {
    this.definition = world.definition();
    this.#ids = world.balls();
    this.#balls = this.#ids.map((id) => world.ball(id));
    this.bounds = boundsOf(this.definition, this.#balls);
    const hasPockets = this.definition.obstacles.some(({ type }) => type === "pocket");
    this.#changing = this.#balls.flatMap(({ growth }, index) =>
      hasPockets || growth !== 0 ? [index] : [],
    );
    this.#hasMachines = this.definition.obstacles.some(isMoving);
  }

  /** The length of the diagonal of what is shown. */
  get size(): number {
    return length(minus(this.bounds.max, this.bounds.min));
  }

  draw(): void {
    const { pen, world } = this;
    const { box, cloth, dimensions, obstacles } = this.definition;
    for (const index of this.#changing) this.#balls[index] = world.ball(this.#ids[index] as BallId);
    const positions = world.positions();
    this.#balls.forEach((ball, index) => (ball.position = vectorAt(positions, index, dimensions)));

    pen.begin(this.bounds);
    if (box) drawBox(pen, box, cloth ? colors.cloth : colors.floor);
    for (const obstacle of this.#hasMachines ? world.definition().obstacles : obstacles) {
      drawObstacle(pen, obstacle, cloth ? colors.cushion : colors.obstacle);
    }
    for (const [index, { position, radius, color }] of this.#fromFarToNear()) {
      pen.ball(position, radius, color ?? defaultColor(index));
    }
  }

  /** The place of the ball under the pointer, or else of the nearest within reach. */
  ballAt(pointer: MouseEvent): number | undefined {
    let found: number | undefined;
    let least = reachPixels / this.pen.scale;
    for (const [index, { position, radius }] of this.#fromFarToNear()) {
      const gap = Math.max(
        length(minus(this.pen.pointAt(pointer, position), position)) - radius,
        0,
      );
      if (gap <= least) [found, least] = [index, gap];
    }
    return found;
  }

  /** The nearest place to `point` at which the ball is inside the walls. */
  insideWalls(index: number, point: Vec): Vec {
    const { box } = this.definition;
    const radius = this.#balls[index]?.radius ?? 0;
    if (!box) return point;
    return point.map((x, axis) =>
      Math.min(Math.max(x, (box.min[axis] ?? x) + radius), (box.max[axis] ?? x) - radius),
    ) as Vec;
  }

  markBall(index: number): void {
    const ball = this.#balls[index];
    if (ball)
      this.pen.ring(ball.position, ball.radius + 3 / this.pen.scale, {
        color: colors.ink,
        width: 2,
      });
  }

  /** Rings the balls of a hit, and shows how they leave. */
  markHit({ ball, other, point }: WorldEvent): void {
    const ids = other?.kind === "ball" ? [ball, other.ball] : [ball];
    const fastest = Math.max(...ids.map((id) => length(this.world.velocity(id))));
    for (const id of ids) {
      const { position, velocity, radius } = this.world.ball(id);
      this.markBall(this.#ids.indexOf(id));
      const arrow = scaled(velocity, (radius + 45 / this.pen.scale) / (fastest || 1));
      this.pen.arrow(position, moved(position, arrow), colors.accent);
    }
    this.pen.disc(point, 4 / this.pen.scale, colors.bumper);
  }

  describe({ ball, other }: WorldEvent): string {
    const nameOf = (thing: Thing): string => {
      if (thing.kind !== "ball") return thing.kind === "wall" ? "a wall" : "an obstacle";
      return this.world.ball(thing.ball).name ?? `ball ${this.#ids.indexOf(thing.ball)}`;
    };
    return `${nameOf({ kind: "ball", ball })} hits ${other ? nameOf(other) : "something"}`;
  }

  #fromFarToNear(): [number, Ball][] {
    const inPlay = [...this.#balls.entries()].filter(([, ball]) => !ball.pocketed);
    if (this.definition.dimensions === 2) return inPlay;
    return inPlay.sort(
      ([, a], [, b]) => this.pen.nearness(a.position) - this.pen.nearness(b.position),
    );
  }
}
