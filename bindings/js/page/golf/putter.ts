// Aims with the mouse, a finger or the keys. A pointer draws back from wherever it is pressed.
import type { Vec } from "carom";
import { isHovering } from "../dom.js";
import type { Pen } from "../draw/pen.js";
import { length, minus, scaled } from "../vectors.js";
import { topSpeed } from "./game.js";

/** In the units of the green. */
const fullDraw = 3.5;
/** A shorter draw is no putt. */
const slackPixels = 10;
const keyTurn = 0.03;
const keyPower = 0.04;
const leastPower = 0.004;
const firstPower = 0.2;

export class Putter {
  #angle = 0;
  /** From 0 to 1. A ball rolls about as far as this is great. */
  power = firstPower;
  #draw: { press: PointerEvent; isLongEnough: boolean } | undefined;

  constructor(
    private readonly pen: Pen,
    putt: () => void,
  ) {
    const { canvas } = pen;
    canvas.addEventListener("pointerdown", (press) => {
      if (!press.isPrimary) return;
      this.#draw = press.button === 0 ? { press, isLongEnough: false } : undefined;
      canvas.setPointerCapture(press.pointerId);
    });
    canvas.addEventListener("pointermove", (pointer) => {
      if (this.#draw?.press.pointerId !== pointer.pointerId) return;
      if (isHovering(pointer)) this.cancel();
      else this.#follow(this.#draw.press, pointer);
    });
    // On the window, since the canvas may be hidden by then.
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => {
        if (this.#draw?.press.pointerId !== pointerId) return;
        if (type === "pointerup" && this.#draw.isLongEnough) putt();
        this.cancel();
      });
    }
  }

  get velocity(): Vec {
    return scaled([Math.cos(this.#angle), Math.sin(this.#angle)], topSpeed * Math.sqrt(this.power));
  }

  /** Letting go now would not putt. */
  get isCancelling(): boolean {
    return this.#draw?.isLongEnough === false;
  }

  cancel(): void {
    this.#draw = undefined;
  }

  /** Points a gentle putt along `way`, unless a pointer is aiming. */
  reset([x, y]: Vec): void {
    if (!this.#draw) [this.#angle, this.power] = [Math.atan2(y, x), firstPower];
  }

  /** Anticlockwise. */
  turn(steps: number): void {
    this.#angle += steps * keyTurn;
  }

  strengthen(steps: number): void {
    this.#setPower(this.power + steps * keyPower);
  }

  #setPower(power: number): void {
    this.power = Math.min(Math.max(power, leastPower), 1);
  }

  #follow(press: PointerEvent, pointer: PointerEvent): void {
    const way = minus(this.pen.pointAt(press), this.pen.pointAt(pointer));
    this.#draw = { press, isLongEnough: length(way) * this.pen.scale > slackPixels };
    if (!this.#draw.isLongEnough) return;
    this.#angle = Math.atan2(way[1], way[0]);
    this.#setPower((length(way) / fullDraw) ** 2);
  }
}
