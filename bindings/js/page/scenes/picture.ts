// Draws any world, and finds the ball under a pointer.
import type { Ball, BallId, Definition, ObstacleId, Thing, Vec, World, WorldEvent } from "carom";
import { colors, defaultColor } from "../draw/colors.js";
import { boundsOf } from "../draw/extent.js";
import { drawAttractor, drawWind, drawZone, rectangleOf } from "../draw/forces.js";
import { drawSpots } from "../draw/marks.js";
import { type Bounds, lowView, type Pen, type View } from "../draw/pen.js";
import {
  drawBox,
  drawPiece,
  isEndless,
  isMoving,
  needsStage,
  type Piece,
  zonesFirst,
} from "../draw/scenery.js";
import type { Stage } from "../draw/solids/stage.js";
import { drawWire, type Link, type Wire, wiresOfLink, wiresOfMount } from "../draw/wires.js";
import { between, length, minus, moved, quaternionAt, scaled, vec, vectorAt } from "../vectors.js";

/** A finger may miss a small ball by this much. */
const reachPixels = 16;
/** Tracks and boards are best seen from well above. */
const stagePitch = 0.62;

/** Whether a ball has turned, or ever may. */
function canTurn(definition: Definition, balls: Ball[]): boolean {
  const { box, cloth, obstacles, materials } = definition;
  const surfaces = [definition, box, ...obstacles, ...materials, ...balls];
  return (
    cloth !== undefined ||
    surfaces.some((each) => (each?.friction ?? 0) > 0) ||
    balls.some(
      (ball) => length(ball.angularVelocity) + length(ball.torque) > 0 || ball.orientation[3] !== 1,
    )
  );
}

function linksOf(world: World): Link[] {
  const places = new Map<BallId | undefined, number>(world.balls().map((id, place) => [id, place]));
  return world.joints().map((id) => {
    const { type, a, b, anchor, length: restLength, stiffness } = world.joint(id);
    return {
      type,
      a: places.get(a) ?? -1,
      b: anchor ? vec(anchor) : (places.get(b) ?? -1),
      length: restLength,
      stiffness,
    };
  });
}

export class Picture {
  readonly bounds: Bounds;
  readonly definition: Definition;
  readonly view: View = { ...lowView };
  readonly #ids: BallId[];
  readonly #balls: Ball[];
  readonly #links: Link[];
  /** The places of the balls that may grow or be pocketed, which are read anew in each frame. */
  readonly #changing: number[];
  readonly #hasSpots: boolean;
  readonly #pieces: Piece[];
  /** The pieces that move, which are read anew too. */
  readonly #machines = new Map<ObstacleId, Piece>();
  #stage: Stage | undefined;

  private constructor(
    private readonly pen: Pen,
    private readonly world: World,
  ) {
    this.definition = world.definition();
    this.#ids = world.balls();
    this.#balls = this.#ids.map((id) => world.ball(id));
    this.#links = linksOf(world);
    this.bounds = boundsOf(this.definition, this.#balls, this.#links);
    const hasPockets = this.definition.obstacles.some(({ type }) => type === "pocket");
    this.#changing = this.#balls.flatMap(({ growth }, index) =>
      hasPockets || growth !== 0 ? [index] : [],
    );
    this.#hasSpots = canTurn(this.definition, this.#balls);
    this.#pieces = world.obstacles().map((id) => {
      const piece = this.#pieceOf(id);
      if (isMoving(piece.obstacle)) this.#machines.set(id, piece);
      return piece;
    });
    this.#pieces.sort((a, b) => zonesFirst(a.obstacle, b.obstacle));
  }

  static async of(pen: Pen, world: World): Promise<Picture> {
    const picture = new Picture(pen, world);
    if (picture.definition.obstacles.some(needsStage)) {
      const { Stage } = await import("../draw/solids/stage.js");
      picture.#stage = new Stage(picture.bounds, picture.#pieces, picture.#balls);
      picture.view.pitch = stagePitch;
    }
    return picture;
  }

  dispose(): void {
    this.#stage?.dispose();
  }

  /** The length of the diagonal of what is shown. */
  get size(): number {
    return length(minus(this.bounds.max, this.bounds.min));
  }

  draw(): void {
    const { pen } = this;
    const { box, cloth, wind, attractors } = this.definition;
    const time = this.world.time();
    this.#followWorld();
    pen.begin(this.bounds, this.view);
    if (box) drawBox(pen, box, cloth ? colors.cloth : colors.floor);
    drawWind(pen, wind, time);
    for (const piece of this.#pieces) {
      const { obstacle } = piece;
      const { zone } = obstacle;
      if (zone && box?.min.length === 2)
        pen.clipped(rectangleOf(box), () => {
          drawZone(pen, obstacle, zone, time);
        });
      else if (!this.#stage || isEndless(obstacle))
        drawPiece(pen, piece, cloth ? colors.cushion : colors.obstacle, time);
      else if (zone) drawZone(pen, obstacle, zone, time);
    }
    for (const attractor of attractors) drawAttractor(pen, attractor);
    const wires = this.#wires();
    if (this.#stage) {
      for (const wire of wires) drawWire(pen, wire);
      this.#stage.draw(pen, this.#pieces, this.#balls, wires, time);
    } else this.#drawBallsAmong(wires);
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

  #pieceOf(id: ObstacleId): Piece {
    return { obstacle: this.world.obstacle(id), orientation: this.world.orientation(id) };
  }

  #followWorld(): void {
    const { world } = this;
    for (const [id, piece] of this.#machines) Object.assign(piece, this.#pieceOf(id));
    for (const index of this.#changing) this.#balls[index] = world.ball(this.#ids[index] as BallId);
    const positions = world.positions();
    const orientations = this.#hasSpots ? world.orientations() : undefined;
    this.#balls.forEach((ball, index) => {
      ball.position = vectorAt(positions, index, this.definition.dimensions);
      if (orientations) ball.orientation = quaternionAt(orientations, index);
    });
  }

  #wires(): Wire[] {
    const gravity = this.world.gravity();
    return [
      ...[...this.#machines.values()].flatMap(({ obstacle }) =>
        wiresOfMount(obstacle, 1 / this.pen.scale),
      ),
      ...this.#links.flatMap((link) =>
        wiresOfLink(link, this.#balls, gravity, this.definition.box),
      ),
    ];
  }

  /** A wire counts as being where its middle is. */
  #drawBallsAmong(wires: readonly Wire[]): void {
    const { pen } = this;
    const nearness = ({ path: [first = pen.centre, ...rest] }: Wire): number =>
      pen.nearness(between(first, rest.at(-1) ?? first, 0.5));
    const waiting = wires
      .map((wire) => ({ wire, nearness: nearness(wire) }))
      .sort((a, b) => a.nearness - b.nearness)
      .reverse();
    const drawWiresUpTo = (limit: number): void => {
      for (let next = waiting.at(-1); next && next.nearness <= limit; next = waiting.at(-1)) {
        drawWire(pen, next.wire);
        waiting.pop();
      }
    };
    for (const [index, ball] of this.#fromFarToNear()) {
      drawWiresUpTo(pen.nearness(ball.position));
      this.#drawBall(index, ball);
    }
    drawWiresUpTo(Infinity);
  }

  #drawBall(index: number, ball: Ball): void {
    const { position, radius, orientation, color = defaultColor(index) } = ball;
    this.pen.ball(position, radius, color, () => {
      if (this.#hasSpots) drawSpots(this.pen, position, radius, orientation, color);
    });
  }

  #fromFarToNear(): [number, Ball][] {
    const inPlay = [...this.#balls.entries()].filter(([, ball]) => !ball.pocketed);
    if (this.definition.dimensions === 2) return inPlay;
    return inPlay.sort(
      ([, a], [, b]) => this.pen.nearness(a.position) - this.pen.nearness(b.position),
    );
  }
}
