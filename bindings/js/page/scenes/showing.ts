// A scene as it is being watched and played with.
import type { BallId, Vec, WorldEvent } from "carom";
import { grouped } from "../dom.js";
import type { Pen } from "../draw/pen.js";
import { tell } from "../message.js";
import { moved, length, scaled } from "../vectors.js";
import { type Caption, captionOf } from "./captions.js";
import { Grab } from "./grab.js";
import { Orbit } from "./orbit.js";
import { describeRate, naturalRate } from "./pace.js";
import type { Picture } from "./picture.js";
import type { Player, Progress } from "./player.js";
import type { Source } from "./source.js";

const slowRate = 1 / 8;
/** How far the search for the next collision goes, in seconds of play. */
const seekSeconds = 20;

export interface Shelved {
  progress: Progress;
  isPaused: boolean;
  isSlow: boolean;
}

export class Showing {
  readonly caption: Caption;
  readonly #naturalRate: number;
  isSlow = false;
  #isPaused = false;
  #grab: Grab | undefined;
  #orbit: Orbit | undefined;
  #picked: BallId | undefined;
  #hit: WorldEvent | undefined;
  /** While the next collision is sought: the time at which the search gives up. */
  #seeksUntil: number | undefined;
  /** The share of the time asked for that the engine has managed, over the last second or so. */
  #keptUp = 1;

  /** The player must be at its start. */
  constructor(
    readonly place: string,
    readonly source: Source,
    readonly player: Player,
    readonly picture: Picture,
    private readonly pen: Pen,
  ) {
    this.caption = captionOf(source);
    this.#naturalRate = naturalRate(player.world, this.picture.size);
  }

  dispose(): void {
    this.picture.dispose();
    this.player.dispose();
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  get isGrabbing(): boolean {
    return this.#grab !== undefined;
  }

  /** Nothing if the scene has only been watched: it then starts anew. */
  shelved(): Shelved | undefined {
    const { player, isPaused, isSlow } = this;
    const isLeftByUser = isPaused && player.world.time() !== this.#end();
    if (!player.isEdited() && !isLeftByUser) return undefined;
    return { progress: player.progress(), isPaused, isSlow };
  }

  /** Returns whether it could. */
  async resume({ progress, isPaused, isSlow }: Shelved): Promise<boolean> {
    if (!(await this.player.resume(progress))) return false;
    [this.#isPaused, this.isSlow] = [isPaused, isSlow];
    return true;
  }

  pause(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.#hit = this.#seeksUntil = undefined;
  }

  restart(): void {
    this.pause(this.#isPaused && this.player.world.time() !== this.#end());
    this.#grab = undefined;
    this.player.restart();
    this.#forgetRemoved();
  }

  seekHit(): void {
    this.pause(true);
    this.#seeksUntil = this.player.world.time() + seekSeconds * this.#naturalRate;
  }

  /** Gravity is as strong as the scene's own, or else takes a ball across in about two seconds. */
  pull(way: Vec): void {
    const { gravity } = this.picture.definition;
    const strength = length(gravity) || this.picture.size / 2 / this.#naturalRate ** 2;
    this.player.edit(undefined, moved(scaled(gravity, 0), way, strength));
  }

  pick(step: number): void {
    const balls = this.player.world.balls();
    const place = this.#picked === undefined ? Math.min(-step, 0) : balls.indexOf(this.#picked);
    this.#picked = balls.at((place + step) % balls.length);
  }

  push(way: Vec): void {
    if (this.#picked === undefined) this.pick(1);
    if (this.#picked === undefined) return;
    const { player, picture } = this;
    const velocity = player.world.velocity(this.#picked);
    player.edit(this.#picked, moved(velocity, way, picture.size / 4 / this.#naturalRate));
  }

  /** Returns whether the pointer has taken hold of a ball, or of the view in 3D. */
  press(pointer: PointerEvent): boolean {
    const { picture } = this;
    const ball = picture.ballAt(pointer);
    if (this.#grab || pointer.button !== 0) return false;
    if (ball !== undefined && this.player.world.contains(ball))
      this.#grab = new Grab(ball, pointer, this.pen, this.player);
    else if (picture.definition.dimensions === 3) this.#orbit = new Orbit(pointer, picture.view);
    else return false;
    return true;
  }

  move(pointer: PointerEvent): void {
    if (this.#orbit?.press.pointerId === pointer.pointerId) this.#orbit.move(pointer);
    const grab = this.#grabBy(pointer);
    if (!grab) return;
    const wasDrag = grab.isDrag;
    grab.move(pointer);
    if (grab.isDrag && !wasDrag) this.pause(false);
  }

  /** A drag ends in a throw, and a click picks the ball. Any other end only lets go. */
  release(pointer: PointerEvent): void {
    if (this.#orbit?.press.pointerId === pointer.pointerId) this.#orbit = undefined;
    const grab = this.#grabBy(pointer);
    if (!grab) return;
    this.#grab = undefined;
    if (pointer.type !== "pointerup") return;
    grab.release(pointer, this.#rate());
    if (!grab.isDrag) this.#picked = grab.ball;
  }

  advance(seconds: number): void {
    // A drag may have been cut short, by a reload or by taking over from a replay.
    if (!this.#grab && !this.player.isReplaying()) this.player.letGo();
    // Time stands under a press until it is a drag, so the ball is still where it was grabbed.
    if (this.#grab?.isDrag === false) return;
    if (this.#seeksUntil !== undefined) this.#seek(this.#seeksUntil);
    else if (!this.#isPaused) this.#play(seconds);
    this.#forgetRemoved();
  }

  draw(showsForces: boolean): void {
    this.picture.draw(showsForces);
    const marked = this.#grab?.ball ?? this.#picked;
    if (marked !== undefined) this.picture.markBall(marked);
    if (this.#hit) this.picture.markHit(this.#hit);
  }

  readout(): string {
    const { world } = this.player;
    const { ball, wall, obstacle } = world.collisionCounts();
    const time = `t = ${world.time().toPrecision(this.#hit ? 9 : 4)}`;
    const count = ball + wall + obstacle;
    const totals = `${grouped(count)} collision${count === 1 ? "" : "s"} · energy ${world.energy().toPrecision(6)}`;
    return `${time} · ${this.#hit ? this.picture.describe(this.#hit) : totals}`;
  }

  /** Each way in which what is shown differs from the scene as it is written, in real time. */
  notes(): string[] {
    const { player } = this;
    return [
      player.isReplaying() && "Replay",
      this.#naturalRate !== 1 && describeRate(this.#rate()),
      this.#keptUp < 0.5 && "Running slowly: the scene is too heavy for this computer",
      player.overridesTimeline() && "The chosen gravity replaces the scene's timeline",
      player.world.time() >= this.#end() && this.caption.atEnd,
    ].filter((note) => typeof note === "string");
  }

  #forgetRemoved(): void {
    const { world } = this.player;
    if (this.#grab && !world.contains(this.#grab.ball)) this.#grab = undefined;
    if (this.#picked !== undefined && !world.contains(this.#picked)) this.#picked = undefined;
  }

  #grabBy({ pointerId }: PointerEvent): Grab | undefined {
    return this.#grab?.press.pointerId === pointerId ? this.#grab : undefined;
  }

  #rate(): number {
    return this.#naturalRate * (this.isSlow ? slowRate : 1);
  }

  /** When the scene pauses by itself. */
  #end(): number {
    const { player, caption } = this;
    const isAsWritten = !player.isEdited() && !player.received;
    return caption.atEnd && isAsWritten ? player.world.duration() : Infinity;
  }

  #seek(until: number): void {
    const left = until - this.player.world.time();
    this.#hit = this.player.advance(Math.min(left, this.#naturalRate), true);
    if (!this.#hit && left >= this.#naturalRate) return;
    this.#seeksUntil = undefined;
    if (!this.#hit) tell("No collision is coming soon. Throw a ball.");
  }

  #play(seconds: number): void {
    const { world } = this.player;
    this.#grab?.hold(this.picture, seconds, this.#rate());
    const [start, end] = [world.time(), this.#end()];
    const duration = Math.min(seconds * this.#rate(), start < end ? end - start : Infinity);
    this.player.advance(duration);
    if (duration > 0) this.#keptUp += seconds * ((world.time() - start) / duration - this.#keptUp);
    if (start < end && world.time() >= end) this.pause(true);
  }
}
