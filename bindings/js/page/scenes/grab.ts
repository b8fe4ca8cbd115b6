// Carries and throws a ball with the mouse or a finger.
import type { BallId, Vec } from "carom";
import type { Pen } from "../draw/pen.js";
import { length, minus, moved, scaled } from "../vectors.js";
import type { Picture } from "./picture.js";
import { type Player, rounded } from "./player.js";

/** A press that moves less is a click. */
const slackPixels = 5;
const followSeconds = 0.04;
/** Of a held ball, in diagonals of the picture and seconds of watching. */
const mostAcceleration = 30;
/** Each steer is an edit, which a link has to carry. */
const secondsBetweenSteers = 0.03;
/** A throw has the pointer's mean velocity over this time. */
const throwMilliseconds = 100;

export class Grab {
  readonly #anchor: Vec;
  /** From the pointer to the ball's centre. */
  readonly #grip: Vec;
  #path: PointerEvent[];
  #sinceSteer = Infinity;
  #lastSteer = "";
  /** Until the pointer moves, the press may be a click, which changes nothing. */
  isDrag = false;

  constructor(
    readonly ball: BallId,
    readonly press: PointerEvent,
    private readonly pen: Pen,
    private readonly player: Player,
  ) {
    this.#anchor = player.world.position(ball);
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
    const { world } = this.player;
    // To about a ten-thousandth of the picture, wherever its origin is.
    const digitsFor = (x: number): number =>
      Math.min(4 + Math.ceil(Math.log10(1 + Math.abs(x) / picture.size)), 17);
    const target = picture
      .insideWalls(this.ball, this.#target(-1))
      .map((x) => rounded(x, digitsFor(x))) as Vec;
    const steer = [...target, rate].join();
    if (steer === this.#lastSteer) return;
    [this.#sinceSteer, this.#lastSteer] = [0, steer];
    const acceleration = (mostAcceleration * picture.size) / rate ** 2 + length(world.gravity());
    this.player.steer(
      this.ball,
      target,
      world.ball(this.ball).mass * acceleration,
      followSeconds * rate,
    );
  }

  release(pointer: PointerEvent, rate: number): void {
    this.move(pointer);
    if (!this.isDrag) return;
    this.player.letGo();
    const way = minus(this.#target(-1), this.#target(0));
    this.player.edit(this.ball, scaled(way, 1000 / (throwMilliseconds * rate)));
  }

  #target(step: number): Vec {
    return moved(this.pen.pointAt(this.#path.at(step) ?? this.press, this.#anchor), this.#grip);
  }
}
