// Carries and throws a ball with the mouse or a finger.
import type { BallId, Vec } from "carom";
import type { Pen } from "../draw/pen.js";
import { minus, moved, scaled } from "../vectors.js";
import type { Picture } from "./picture.js";
import type { Player } from "./player.js";

/** A press that moves less is a click. */
const slackPixels = 5;
const followSeconds = 0.06;
/** Each steer is an edit, which a link has to carry. */
const secondsBetweenSteers = 0.03;
/** A throw has the pointer's mean velocity over this time. */
const throwMilliseconds = 100;

export class Grab {
  readonly #id: BallId;
  readonly #anchor: Vec;
  /** From the pointer to the ball's centre. */
  readonly #grip: Vec;
  #path: PointerEvent[];
  #sinceSteer = Infinity;
  /** Until the pointer moves, the press may be a click, which changes nothing. */
  isDrag = false;

  constructor(
    readonly ball: number,
    readonly press: PointerEvent,
    private readonly pen: Pen,
    private readonly player: Player,
  ) {
    this.#id = player.balls[ball] as BallId;
    this.#anchor = player.world.position(this.#id);
    this.#grip = minus(this.#anchor, pen.pointAt(press, this.#anchor));
    this.#path = [press];
  }

  move(pointer: PointerEvent): void {
    const { clientX, clientY } = this.press;
    this.isDrag ||= Math.hypot(pointer.clientX - clientX, pointer.clientY - clientY) > slackPixels;
    this.#path.push(pointer);
    // A pointer stays where it was last heard of, so one older event is kept.
    while ((this.#path[1]?.timeStamp ?? Infinity) <= pointer.timeStamp - throwMilliseconds)
      this.#path.shift();
  }

  /** The ball is steered and not placed, so that it pushes other balls and never enters them. */
  hold(picture: Picture, seconds: number, rate: number): void {
    this.#sinceSteer += seconds;
    if (this.#sinceSteer < secondsBetweenSteers) return;
    this.#sinceSteer = 0;
    const way = minus(
      picture.insideWalls(this.ball, this.#target(-1)),
      this.player.world.position(this.#id),
    );
    this.player.edit(this.ball, scaled(way, 1 / (Math.max(followSeconds, 1.5 * seconds) * rate)));
  }

  release(pointer: PointerEvent, rate: number): void {
    this.move(pointer);
    if (!this.isDrag) return;
    const way = minus(this.#target(-1), this.#target(0));
    this.player.edit(this.ball, scaled(way, 1000 / (throwMilliseconds * rate)));
  }

  #target(step: number): Vec {
    return moved(this.pen.pointAt(this.#path.at(step) ?? this.press, this.#anchor), this.#grip);
  }
}
