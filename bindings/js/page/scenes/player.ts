// A world, and the edits that make a replay of it.
import { type BallId, load, type Vec, type World, type WorldEvent } from "carom";
import type { Ending } from "../message.js";

/** `ball` is a place in the list of the balls at the start, or the handle of one that was poured. */
export type Change =
  | { type: "gravity"; vector: Vec }
  | { type: "velocity"; ball: number; vector: Vec }
  | { type: "steer"; ball: number; vector: Vec; maxForce: number; lag: number }
  | { type: "letGo"; ball: number };

export type Edit = Change & { time: number };

export interface Replay extends Ending {
  edits: Edit[];
  until: number;
}

/** All that a player needs to go on from where another was. */
export interface Progress {
  /** Of the scene at its start, which may have been replaced since. */
  startHash: string;
  snapshot: Uint8Array;
  edits: Edit[];
  isReplaying: boolean;
  isEdited: boolean;
  chosenGravity: Vec | undefined;
}

/** A heavy scene runs slowly, and leaves the page alive. */
const millisecondsPerFrame = 20;
const workPerCall = 2000;

/** With few digits, to keep links short. */
export const rounded = (x: number, digits: number): number => Number(x.toPrecision(digits)) + 0;

const heldAfter = (held: number | undefined, edit: Edit): number | undefined =>
  edit.type === "steer" ? edit.ball : edit.type === "letGo" ? undefined : held;

export class Player {
  readonly world: World;
  readonly #firstBalls: BallId[];
  readonly #start: World;
  #edits: Edit[] = [];
  #isEdited = false;
  /** While the received replay plays: its edits still to come, the next one last. */
  #editsToCome: Edit[] | undefined;
  /** When the scene's timeline will change gravity, the next time last. */
  #turnsToCome: number[] = [];
  /** It is set again after each of those changes, by an edit like any other. */
  #chosenGravity: Vec | undefined;
  /** The ball that is steered, as a `Change` names it. */
  #held: number | undefined;
  /** The time for one call of the engine, which follows how long those calls take. */
  #slice: number;

  constructor(
    world: World,
    readonly received?: Replay,
    private readonly onReplayEnd?: (world: World, senders: Ending) => void,
  ) {
    this.world = world;
    this.#firstBalls = world.balls();
    this.#start = world.copy();
    this.#slice = world.duration() * 1e-9 || 1e-9;
    this.restart();
  }

  dispose(): void {
    this.world.dispose();
    this.#start.dispose();
  }

  /** A replay that was received plays again. */
  restart(): void {
    this.#resumeFrom(this.#start, { edits: [], isReplaying: true, isEdited: false });
  }

  progress(): Progress {
    return {
      startHash: this.#start.hash(),
      snapshot: this.world.save(),
      edits: [...this.#edits],
      isReplaying: this.isReplaying(),
      isEdited: this.#isEdited,
      chosenGravity: this.#chosenGravity,
    };
  }

  /** Returns false, and does nothing, if the progress was made in another scene. */
  async resume(progress: Progress): Promise<boolean> {
    if (progress.startHash !== this.#start.hash()) return false;
    const saved = await load(progress.snapshot);
    this.#resumeFrom(saved, progress);
    saved.dispose();
    return true;
  }

  isReplaying(): boolean {
    return this.#editsToCome !== undefined;
  }

  /** By this user, and not by a replay. */
  isEdited(): boolean {
    return this.#isEdited;
  }

  overridesTimeline(): boolean {
    return this.#chosenGravity !== undefined && this.#turnsToCome.length > 0;
  }

  /** All that has been done since the start, if anything. */
  replay(): Replay | undefined {
    if (this.#edits.length === 0) return undefined;
    const until = this.#finishInstant();
    const revision = this.world.physicsRevision();
    return { edits: this.#edits, until, hash: this.world.hash(), revision };
  }

  /** Takes over from a replay. With no ball, it sets gravity. */
  edit(ball: BallId | undefined, exact: Vec): void {
    const vector = exact.map((x) => rounded(x, 4)) as Vec;
    this.#make(
      ball === undefined
        ? { type: "gravity", vector }
        : { type: "velocity", ball: this.#numberOf(ball), vector },
    );
  }

  /** Pulls one ball at a time towards a point, until `letGo`. */
  steer(id: BallId, vector: Vec, maxForce: number, lag: number): void {
    const ball = this.#numberOf(id);
    if (ball !== this.#held) this.letGo();
    this.#make({
      type: "steer",
      ball,
      vector,
      maxForce: rounded(maxForce, 2),
      lag: rounded(lag, 2),
    });
  }

  letGo(): void {
    if (this.#held !== undefined) this.#make({ type: "letGo", ball: this.#held });
  }

  /** Goes on by about `duration`, or as far as a frame's work allows, or to a hit that it returns. */
  advance(duration: number, stopsAtHit = false): WorldEvent | undefined {
    const exact = this.world.time() + duration;
    const end = Math.abs(rounded(exact, 6) - exact) < duration / 10 ? rounded(exact, 6) : exact;
    const options = {
      maxWork: workPerCall,
      stopAt: stopsAtHit ? ("hit" as const) : [],
    };
    const deadline = performance.now() + millisecondsPerFrame;
    for (let now = performance.now(); now < deadline;) {
      const due = Math.min(this.#turnsToCome.at(-1) ?? Infinity, this.#nextInReplay());
      const { time, stop } = this.world.advanceTo(
        Math.min(end, due, this.world.time() + this.#slice),
        options,
      );
      if (stop === "event") return this.world.events().at(-1);
      if (stop === "reached" && time === due) this.#doWhatIsDue(time);
      else if (time === end) break;
      const took = performance.now() - now;
      this.#slice =
        took < millisecondsPerFrame / 4
          ? Math.min(2 * this.#slice, Math.max(duration, this.#slice))
          : this.#slice / 2;
      now += took;
    }
    return undefined;
  }

  #numberOf(ball: BallId): number {
    const place = this.#firstBalls.indexOf(ball);
    return place < 0 ? ball : place;
  }

  /** Undefined if a pocket has removed it. */
  #ballOf(number: number): BallId | undefined {
    const ball = this.#firstBalls[number] ?? (number as BallId);
    return this.world.contains(ball) ? ball : undefined;
  }

  /** A pocketed ball stays where it is. */
  #make(change: Change): void {
    const time = this.#finishInstant();
    if (change.type === "velocity" || change.type === "steer") {
      const ball = this.#ballOf(change.ball);
      if (ball === undefined || this.world.ball(ball).pocketed) return;
    }
    [this.#editsToCome, this.#isEdited] = [undefined, true];
    this.#apply({ ...change, time });
  }

  /** A stop at a hit may leave others of the same instant, which a replay handles before an edit. */
  #finishInstant(): number {
    return this.world.advanceTo(this.world.time()).time;
  }

  #resumeFrom(
    world: World,
    {
      edits,
      isReplaying,
      isEdited,
      chosenGravity,
    }: Pick<Progress, "edits" | "isReplaying" | "isEdited"> & Partial<Progress>,
  ): void {
    this.world.assign(world);
    [this.#edits, this.#isEdited, this.#chosenGravity] = [[...edits], isEdited, chosenGravity];
    this.#held = edits.reduce<number | undefined>(heldAfter, undefined);
    this.#editsToCome = isReplaying
      ? this.received?.edits.slice(edits.length).reverse()
      : undefined;
    this.#turnsToCome = world
      .definition()
      .timeline.map(({ time }) => time)
      .filter((time) => time > world.time())
      .sort((a, b) => b - a);
  }

  #nextInReplay(): number {
    if (!this.#editsToCome || !this.received) return Infinity;
    return this.#editsToCome.at(-1)?.time ?? this.received.until;
  }

  #doWhatIsDue(time: number): void {
    if (time === this.#turnsToCome.at(-1)) {
      this.#turnsToCome.pop();
      // A replay has the edit that sets it again, if its sender's page made one.
      if (this.isReplaying()) this.#chosenGravity = undefined;
      if (this.#chosenGravity) this.#apply({ time, type: "gravity", vector: this.#chosenGravity });
      return;
    }
    const edit = this.#editsToCome?.pop();
    if (edit) this.#apply(edit);
    else if (this.received) {
      this.#editsToCome = undefined;
      this.onReplayEnd?.(this.world, this.received);
    }
  }

  #apply(edit: Edit): void {
    if (edit.type === "gravity") this.world.setGravity((this.#chosenGravity = edit.vector));
    else this.#applyToBall(edit);
    this.#held = heldAfter(this.#held, edit);
    this.#edits.push(edit);
  }

  #applyToBall(change: Exclude<Change, { type: "gravity" }>): void {
    const ball = this.#ballOf(change.ball);
    if (ball === undefined) return;
    if (change.type === "velocity") this.world.setVelocity(ball, change.vector);
    else if (change.type === "letGo") this.world.stopSteering(ball);
    else
      this.world.steer(ball, { target: change.vector, maxForce: change.maxForce, lag: change.lag });
  }
}
