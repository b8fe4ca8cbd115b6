// Aims with the mouse, a finger or the keys.
import { isHovering } from "../dom.js";
import type { Pen } from "../draw/pen.js";
import { minus } from "../vectors.js";
import { field, launcher } from "./field.js";

/** In radians from straight up. */
const widestAngle = 1.4;
const keyTurn = { coarse: 0.02, fine: 0.002 };
const doubleClickMilliseconds = 500;

export interface Trigger {
  isReady(): boolean;
  pull(): void;
}

export class Aim {
  #angle = 0;
  /** The pointer that shoots when it lets go, if it is then on the field. */
  #armed: { id: number; isOnField: boolean } | undefined;
  #previousPress: PointerEvent | undefined;

  /** A mouse aims as it hovers, and a finger as it drags. */
  constructor(
    private readonly pen: Pen,
    trigger: Trigger,
  ) {
    const { canvas } = pen;
    canvas.addEventListener("pointerdown", (press) => {
      if (!press.isPrimary) return;
      const shoots = press.button === 0 && trigger.isReady() && !this.#fallsThrough(press);
      this.#armed = shoots ? { id: press.pointerId, isOnField: false } : undefined;
      this.#follow(press);
    });
    canvas.addEventListener("pointermove", (pointer) => {
      if (isHovering(pointer) && this.#armed?.id === pointer.pointerId) this.disarm();
      if (pointer.isPrimary) this.#follow(pointer);
    });
    canvas.addEventListener("pointerleave", ({ pointerId }) => {
      if (this.#armed?.id === pointerId) this.#armed.isOnField = false;
    });
    // These hear of presses anywhere on the page, and after the canvas does.
    addEventListener("pointerdown", (press) => (this.#previousPress = press));
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => {
        if (this.#armed?.id !== pointerId) return;
        if (type === "pointerup" && this.#armed.isOnField) trigger.pull();
        this.#armed = undefined;
      });
    }
  }

  /** Sines differ between browsers, so a direction is whole numbers. */
  get direction(): [number, number] {
    return [Math.round(1e4 * Math.sin(this.#angle)) + 0, Math.round(1e4 * Math.cos(this.#angle))];
  }

  /** Letting go now would not shoot. */
  get isCancelling(): boolean {
    return this.#armed?.isOnField === false;
  }

  /** A press that began on another game must not shoot in this one. */
  disarm(): void {
    this.#armed = undefined;
  }

  turn(side: number, isFine: boolean): void {
    this.#turnTo(this.#angle + side * (isFine ? keyTurn.fine : keyTurn.coarse));
  }

  #turnTo(angle: number): void {
    this.#angle = Math.min(Math.max(angle, -widestAngle), widestAngle);
  }

  #follow(pointer: PointerEvent): void {
    const point = this.pen.pointAt(pointer);
    const isOnField = point.every((x, axis) => x >= 0 && x <= (field.max[axis] ?? 0));
    if (this.#armed?.id === pointer.pointerId) this.#armed.isOnField = isOnField;
    this.pen.canvas.style.cursor = isOnField ? "crosshair" : "";
    const [x, y] = minus(point, launcher);
    this.#turnTo(Math.atan2(x, y));
  }

  /** Whether this is the second half of a double click on something that the first has closed. */
  #fallsThrough({ timeStamp }: PointerEvent): boolean {
    const first = this.#previousPress;
    if (!first || timeStamp - first.timeStamp > doubleClickMilliseconds) return false;
    return first.target instanceof Element && first.target.closest("[hidden]") !== null;
  }
}
