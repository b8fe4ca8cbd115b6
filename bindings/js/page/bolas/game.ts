// The rules of Bolas, with no drawing. They act at the exact instants of hits and fuses, and the clock
// stands between turns. So a game follows from its list of shots, at any frame rate.
import type { BallId, Vec, World, WorldEvent } from "carom";
import { length, scaled } from "../vectors.js";
import { groups, launcher, layOut, type Piece } from "./field.js";
import type { Level } from "./levels.js";

export const sizes = [
  { name: "Pea", radius: 0.15, mass: 0.03, speed: 26, hitsShown: 4 },
  { name: "Ball", radius: 0.32, mass: 0.2, speed: 16, hitsShown: 3 },
  { name: "Boulder", radius: 0.6, mass: 1.1, speed: 9, hitsShown: 2 },
] as const;

export const fuseSeconds = 1;
export const points = { link: 10, star: 250, spareShot: 1000 };
/** A turn with this many bursts earns a pea. */
export const burstsForPea = 25;
/** Bumpers could keep a ball going for ever. */
const longestTurnSeconds = 10;

/** A place in `sizes`, and the direction. */
export type Shot = readonly [size: number, x: number, y: number];

export type Happening =
  | { type: "hit"; position: Vec; speed: number }
  | { type: "light"; ball: BallId }
  | { type: "burst"; position: Vec; piece: Piece; chain: number; points: number }
  | { type: "pea" }
  /** The turn is over, and its shot was here. */
  | { type: "end"; position: Vec };

interface State {
  pieces: Map<BallId, Piece>;
  /** When each lit ball bursts, the soonest first. */
  fuses: Map<BallId, number>;
  stock: number[];
  shots: Shot[];
  score: number;
  turn?: { ball: BallId; size: number; deadline: number; bursts: number } | undefined;
}

export class Game {
  private constructor(
    readonly world: World,
    readonly state: State,
  ) {}

  static async start(level: Level): Promise<Game> {
    const { world, pieces } = await layOut(level);
    return new Game(world, {
      pieces,
      fuses: new Map(),
      stock: [...level.stock],
      shots: [],
      score: 0,
    });
  }

  copy(): Game {
    return new Game(this.world.copy(), structuredClone(this.state));
  }

  starsLeft(): number {
    return [...this.state.pieces.values()].filter(({ hasStar }) => hasStar).length;
  }

  shotsLeft(): number {
    return this.state.stock.reduce((sum, count) => sum + count);
  }

  phase(): "aiming" | "rolling" | "won" | "lost" {
    if (this.state.turn) return "rolling";
    if (this.starsLeft() === 0) return "won";
    return this.shotsLeft() > 0 ? "aiming" : "lost";
  }

  /** Returns false, and does nothing, if the shot is not allowed now. */
  shoot(shot: Shot): boolean {
    const [size, x, y] = shot;
    const [kind, left] = [sizes[size], this.state.stock[size]];
    const pace = (kind?.speed ?? 0) / length([x, y]);
    if (this.phase() !== "aiming" || !kind || !left || !(y > 0 && pace < Infinity)) return false;
    const { radius, mass } = kind;
    const ball = this.world.addBall({
      position: launcher,
      velocity: scaled([x, y], pace),
      radius,
      mass,
      group: groups.shot,
    });
    this.state.stock[size] = left - 1;
    this.state.shots.push(shot);
    this.state.turn = { ball, size, deadline: this.world.time() + longestTurnSeconds, bursts: 0 };
    return true;
  }

  advance(seconds: number): Happening[] {
    const happenings: Happening[] = [];
    const end = this.world.time() + seconds;
    while (this.state.turn && this.step(end, happenings));
    return happenings;
  }

  /** Goes on to the next hit, burst or end of the turn. Returns false if `end` comes first. */
  step(end: number, happenings: Happening[]): boolean {
    const { turn, fuses } = this.state;
    if (!turn) return false;
    const [nextFuse] = fuses;
    const due = nextFuse?.[1] ?? Math.max(turn.deadline, this.world.time());
    const { time, stop } = this.world.advanceTo(Math.min(end, due), {
      stopAt: "hit",
      untilRest: !nextFuse,
    });
    if (stop === "event")
      for (const hit of this.world.events()) this.#onHit(hit, turn.ball, happenings);
    else if (stop === "reached" && time < due) return false;
    else if (nextFuse) this.#burst(nextFuse[0], ++turn.bursts, happenings);
    else this.#endTurn(turn.ball, happenings);
    return true;
  }

  #onHit(
    { ball, other, point, closingSpeed, time }: WorldEvent,
    shot: BallId,
    happenings: Happening[],
  ): void {
    happenings.push({ type: "hit", position: point, speed: closingSpeed });
    if (other?.kind !== "ball") return;
    const { pieces, fuses } = this.state;
    for (const [from, to] of [
      [ball, other.ball],
      [other.ball, ball],
    ] as const) {
      const hue = pieces.get(to)?.hue;
      if (hue === undefined || fuses.has(to)) continue;
      if (from !== shot && !(fuses.has(from) && pieces.get(from)?.hue === hue)) continue;
      fuses.set(to, time + fuseSeconds);
      happenings.push({ type: "light", ball: to });
    }
  }

  #burst(ball: BallId, chain: number, happenings: Happening[]): void {
    const { state } = this;
    const piece = state.pieces.get(ball) as Piece;
    const worth = points.link * chain + (piece.hasStar ? points.star : 0);
    happenings.push({
      type: "burst",
      position: this.world.position(ball),
      piece,
      chain,
      points: worth,
    });
    state.score += worth;
    state.pieces.delete(ball);
    state.fuses.delete(ball);
    this.world.removeBall(ball);
    if (chain !== burstsForPea) return;
    state.stock[0] = (state.stock[0] ?? 0) + 1;
    happenings.push({ type: "pea" });
  }

  #endTurn(shot: BallId, happenings: Happening[]): void {
    happenings.push({ type: "end", position: this.world.position(shot) });
    this.world.removeBall(shot);
    for (const ball of this.state.pieces.keys()) {
      if (length(this.world.velocity(ball)) > 0) this.world.setVelocity(ball, [0, 0]);
    }
    this.state.turn = undefined;
    if (this.starsLeft() === 0) this.state.score += points.spareShot * this.shotsLeft();
  }
}
