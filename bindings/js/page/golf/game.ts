// The rules of one hole. It uses only the package's public API.
import type { BallId, Leg, Vec, World } from "carom";
import { length, moved } from "../vectors.js";

export const topSpeed = 10;
/** After this many strokes the ball is picked up. */
export const mostStrokes = 8;
/** The preview ends at this bounce, so that a long shot still takes judgement. */
const bouncesShown = 2;
/** No putt rolls this long. */
const longestRoll = 30;

export type Phase = "aiming" | "rolling" | "holed" | "pickedUp";

export interface State {
  strokes: number;
  /** From where the last putt was played. */
  lie: Vec;
}

export interface Preview {
  /** The last begins where the preview ends. */
  legs: Leg[];
  end: "bounce" | "rest" | "water" | "cup";
}

export const placeOn = ({ time, position, velocity, acceleration }: Leg, at: number): Vec =>
  moved(position, moved(velocity, acceleration, (at - time) / 2), at - time);

export class Game {
  readonly ball: BallId;
  readonly cup: Vec;
  readonly state: State;

  /** Without a state it begins the hole, with the ball at rest. */
  constructor(
    readonly world: World,
    state?: State,
  ) {
    this.ball = world.balls()[0] as BallId;
    this.cup = world.definition().obstacles.find(({ type }) => type === "pocket")?.position ?? [
      0, 0,
    ];
    this.state = state ?? { strokes: 0, lie: world.position(this.ball) };
    if (!state) world.setVelocity(this.ball, [0, 0]);
  }

  phase(): Phase {
    const { pocketed, velocity } = this.world.ball(this.ball);
    if (pocketed) return "holed";
    if (length(velocity) > 0) return "rolling";
    return this.state.strokes < mostStrokes ? "aiming" : "pickedUp";
  }

  /** Returns whether it was the time for one. */
  putt(velocity: Vec): boolean {
    if (this.phase() !== "aiming") return false;
    this.state.lie = this.world.position(this.ball);
    this.state.strokes++;
    this.world.setBall(this.ball, { velocity });
    return true;
  }

  /** Returns whether the ball has stopped in water. That costs a stroke, and it is played again from its lie. */
  advance(seconds: number): boolean {
    const { world, ball, state } = this;
    world.advance(seconds);
    if (length(world.velocity(ball)) > 0 || !this.#isInWater(world.position(ball))) return false;
    world.setPosition(ball, state.lie);
    state.strokes = Math.min(state.strokes + 1, mostStrokes);
    return true;
  }

  /** What that putt would do if it were played at this instant. */
  preview(velocity: Vec): Preview {
    const { world, ball } = this;
    const legs = world.previewShot(
      { ...world.ball(ball), velocity },
      { hits: bouncesShown, duration: longestRoll },
      ball,
    );
    for (const [index, { hit, position, velocity: leaving, acceleration }] of legs.entries()) {
      const upToHere = (end: Preview["end"]): Preview => ({ legs: legs.slice(0, index + 1), end });
      if (hit?.kind === "obstacle" && world.obstacle(hit.obstacle).type === "pocket")
        return upToHere("cup");
      if (length(leaving) + length(acceleration) === 0)
        return upToHere(this.#isInWater(position) ? "water" : "rest");
    }
    return { legs, end: "bounce" };
  }

  #isInWater(place: Vec): boolean {
    return this.world.overlapping(place, 0, { sensors: true }).some((thing) => {
      const zone = thing.kind === "obstacle" ? this.world.obstacle(thing.obstacle).zone : undefined;
      return Boolean(zone?.drag) && !zone?.wind;
    });
  }
}
