// Draws any world, and finds the ball under a pointer.
import type { Ball, BallId, Definition, ObstacleId, Thing, Vec, World, WorldEvent } from "carom";
import { colors } from "../draw/colors.js";
import { drawDriving, heatColors } from "../draw/driving.js";
import { boundsOf } from "../draw/extent.js";
import { drawForceChains, underForceChains } from "../draw/force-chains.js";
import { drawAttractor, drawWind, drawZone, rectangleOf } from "../draw/forces.js";
import { drawSpots } from "../draw/marks.js";
import { type Bounds, lowView, type Pen, type View } from "../draw/pen.js";
import {
  displaced,
  drawBox,
  drawPiece,
  isEndless,
  isMoving,
  needsStage,
  type Piece,
  zonesFirst,
} from "../draw/scenery.js";
import type { Stage } from "../draw/solids/stage.js";
import { drawWire, type Wire, wiresOfLink, wiresOfMount } from "../draw/wires.js";
import { between, length, minus, moved, scaled } from "../vectors.js";
import { Roster } from "./roster.js";

/** A finger may miss a small ball by this much. */
const reachPixels = 16;
/** Tracks and boards are best seen from well above. */
const stagePitch = 0.62;

export class Picture {
  readonly bounds: Bounds;
  readonly definition: Definition;
  readonly view: View = { ...lowView };
  readonly #roster: Roster;
  readonly #heatColor: (temperature?: number) => string | undefined;
  readonly #pieces: Piece[];
  /** The pieces that move, which are read anew in each frame. */
  readonly #machines = new Map<ObstacleId, Piece>();
  #stage: Stage | undefined;

  private constructor(
    private readonly pen: Pen,
    private readonly world: World,
  ) {
    this.definition = world.definition();
    this.#roster = new Roster(world, this.definition);
    this.#heatColor = heatColors(this.definition);
    this.bounds = boundsOf(this.definition, this.#roster.balls, this.#roster.links);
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
      picture.#stage = new Stage(picture.bounds, picture.#pieces, world.ballCount());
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

  draw(showsForces: boolean): void {
    const { pen } = this;
    const { box, cloth, wind, attractors } = this.definition;
    const time = this.world.time();
    this.#followWorld();
    pen.begin(this.bounds, this.view);
    if (box)
      drawBox(pen, box, cloth ? colors.cloth : colors.floor, this.#heatColor(box.temperature));
    drawWind(pen, wind, time);
    for (const piece of this.#pieces) {
      const { obstacle } = piece;
      const { zone } = obstacle;
      const draw = (): void => {
        if (!this.#stage || isEndless(obstacle))
          drawPiece(pen, piece, cloth ? colors.cushion : colors.obstacle, time);
        else if (zone) drawZone(pen, obstacle, zone, time);
      };
      const mayReachOut = zone !== undefined || obstacle.type === "plane" || obstacle.removes;
      if (mayReachOut && box?.min.length === 2) pen.clipped(rectangleOf(box), draw);
      else draw();
    }
    for (const attractor of attractors) drawAttractor(pen, attractor);
    const { balls } = this.#roster;
    drawDriving(pen, this.definition, this.#sources(), balls);
    const paintOf = ({ color = colors.ink }: Ball): string =>
      showsForces ? underForceChains(color) : color;
    const wires = this.#wires();
    if (this.#stage) {
      for (const wire of wires) drawWire(pen, wire);
      this.#stage.draw(pen, this.#pieces, balls, paintOf, wires, time);
    } else this.#drawBallsAmong(wires, paintOf, this.#roster.hasSpots && !showsForces);
    if (showsForces) drawForceChains(pen, this.world.contacts(), (id) => this.#roster.ball(id));
  }

  /** The ball under the pointer, or else the nearest within reach. */
  ballAt(pointer: MouseEvent): BallId | undefined {
    let found: BallId | undefined;
    let least = reachPixels / this.pen.scale;
    for (const [index, { position, radius }] of this.#fromFarToNear()) {
      const gap = Math.max(
        length(minus(this.pen.pointAt(pointer, position), position)) - radius,
        0,
      );
      if (gap <= least) [found, least] = [this.#roster.ids[index], gap];
    }
    return found;
  }

  /** The nearest place to `point` at which the ball is inside the walls. */
  insideWalls(id: BallId, point: Vec): Vec {
    const { box } = this.definition;
    const radius = this.#roster.ball(id)?.radius ?? 0;
    if (!box) return point;
    return point.map((x, axis) =>
      Math.min(Math.max(x, (box.min[axis] ?? x) + radius), (box.max[axis] ?? x) - radius),
    ) as Vec;
  }

  markBall(id: BallId): void {
    const ball = this.#roster.ball(id);
    if (ball)
      this.pen.ring(ball.position, ball.radius + 3 / this.pen.scale, {
        color: colors.ink,
        width: 2,
      });
  }

  /** Rings the balls of a hit, and shows how they leave. */
  markHit({ ball, other, point }: WorldEvent): void {
    const ids = (other?.kind === "ball" ? [ball, other.ball] : [ball]).filter((id) =>
      this.world.contains(id),
    );
    const fastest = Math.max(...ids.map((id) => length(this.world.velocity(id))));
    for (const id of ids) {
      const { position, velocity, radius } = this.world.ball(id);
      this.markBall(id);
      const arrow = scaled(velocity, (radius + 45 / this.pen.scale) / (fastest || 1));
      this.pen.arrow(position, moved(position, arrow), colors.accent);
    }
    this.pen.disc(point, 4 / this.pen.scale, colors.bumper);
  }

  describe({ ball, other }: WorldEvent): string {
    const nameOf = (thing: Thing): string => {
      if (thing.kind !== "ball") return thing.kind === "wall" ? "a wall" : "an obstacle";
      return this.#roster.ball(thing.ball)?.name ?? `ball ${this.#roster.placeOf(thing.ball)}`;
    };
    return `${nameOf({ kind: "ball", ball })} hits ${other ? nameOf(other) : "something"}`;
  }

  #pieceOf(id: ObstacleId): Piece {
    const { world } = this;
    const obstacle = world.obstacle(id);
    return {
      obstacle: obstacle.oscillation ? displaced(obstacle, world.displacement(id)) : obstacle,
      orientation: world.orientation(id),
      heat: this.#heatColor(obstacle.temperature),
    };
  }

  /** Those that have a count may have run out. */
  #sources(): Definition["sources"] {
    const { sources } = this.definition;
    return sources.some(({ count }) => count) ? this.world.definition().sources : sources;
  }

  #followWorld(): void {
    for (const [id, piece] of this.#machines) Object.assign(piece, this.#pieceOf(id));
    this.#roster.followWorld();
  }

  #wires(): Wire[] {
    const gravity = this.world.gravity();
    return [
      ...[...this.#machines.values()].flatMap(({ obstacle }) =>
        wiresOfMount(obstacle, 1 / this.pen.scale),
      ),
      ...this.#roster.links.flatMap((link) =>
        wiresOfLink(link, this.#roster.balls, gravity, this.definition.box),
      ),
    ];
  }

  /** A wire counts as being where its middle is. */
  #drawBallsAmong(
    wires: readonly Wire[],
    paintOf: (ball: Ball) => string,
    hasSpots: boolean,
  ): void {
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
    for (const [, ball] of this.#fromFarToNear()) {
      const [{ position, radius, orientation }, color] = [ball, paintOf(ball)];
      drawWiresUpTo(pen.nearness(position));
      pen.ball(position, radius, color, () => {
        if (hasSpots) drawSpots(pen, position, radius, orientation, color);
      });
    }
    drawWiresUpTo(Infinity);
  }

  #fromFarToNear(): [number, Ball][] {
    const inPlay = [...this.#roster.balls.entries()].filter(([, ball]) => !ball.pocketed);
    if (this.definition.dimensions === 2) return inPlay;
    return inPlay.sort(
      ([, a], [, b]) => this.pen.nearness(a.position) - this.pen.nearness(b.position),
    );
  }
}
