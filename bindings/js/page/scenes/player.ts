// A world, and the edits that make a replay of it.
import type { BallId, Vec, World, WorldEvent } from "carom";
import type { Ending } from "../message.js";

/** From `time`, a ball has this velocity. With no ball, it is gravity that is set. */
export interface Edit {
  time: number;
  ball: number | undefined;
  vector: Vec;
}

export interface Replay extends Ending {
  edits: Edit[];
  until: number;
}

/** A heavy scene runs slowly, and leaves the page alive. */
const millisecondsPerFrame = 20;
const workPerCall = 2000;

/** With few digits, to keep links short. */
const rounded = (x: number, digits: number): number => Number(x.toPrecision(digits)) + 0;

export class Player {
  readonly world: World;
  readonly balls: BallId[];
  readonly #start: World;
  #edits: Edit[] = [];
  /** What is being played back, and its edits still to come, the next one last. */
  #playback: { replay: Replay; toCome: Edit[] } | undefined;
  /** The time for one call of the engine, which follows how long those calls take. */
  #slice: number;

  constructor(
    world: World,
    private readonly onReplayEnd: (world: World, senders: Ending) => void,
  ) {
    this.world = world;
    this.balls = world.balls();
    this.#start = world.copy();
    this.#slice = world.duration() * 1e-9 || 1e-9;
  }

  dispose(): void {
    this.world.dispose();
    this.#start.dispose();
  }

  restart(replay?: Replay): void {
    this.world.assign(this.#start);
    this.#edits = [];
    this.#playback = replay && { replay, toCome: replay.edits.toReversed() };
  }

  isReplaying(): boolean {
    return this.#playback !== undefined;
  }

  /** All that has been done since the start, if anything. */
  replay(): Replay | undefined {
    if (this.#playback) return this.#playback.replay;
    if (this.#edits.length === 0) return undefined;
    const until = this.#finishInstant();
    const revision = this.world.physicsRevision();
    return { edits: this.#edits, until, hash: this.world.hash(), revision };
  }

  /** Takes over from a replay. `ball` is a place in `balls`. A pocketed ball stays where it is. */
  edit(ball: number | undefined, vector: Vec): void {
    this.#finishInstant();
    if (ball !== undefined && this.world.ball(this.balls[ball] as BallId).pocketed) return;
    this.#playback = undefined;
    this.#apply({
      time: this.world.time(),
      ball,
      vector: vector.map((x) => rounded(x, 4)) as Vec,
    });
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
      const due = this.#playback?.toCome.at(-1)?.time ?? this.#playback?.replay.until ?? Infinity;
      const { time, stop } = this.world.advanceTo(
        Math.min(end, due, this.world.time() + this.#slice),
        options,
      );
      if (stop === "event") return this.world.events().at(-1);
      if (stop === "reached" && time === due) this.#playNext();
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

  /** A stop at a hit may leave others of the same instant, which a replay handles before an edit. */
  #finishInstant(): number {
    return this.world.advanceTo(this.world.time()).time;
  }

  #playNext(): void {
    if (!this.#playback) return;
    const { replay, toCome } = this.#playback;
    const edit = toCome.pop();
    if (edit) {
      this.#apply(edit);
      return;
    }
    this.#playback = undefined;
    this.onReplayEnd(this.world, replay);
  }

  #apply(edit: Edit): void {
    if (edit.ball === undefined) this.world.setGravity(edit.vector);
    else this.world.setVelocity(this.balls[edit.ball] as BallId, edit.vector);
    this.#edits.push(edit);
  }
}
