// Turns the view of a 3D scene with the mouse or a finger.
import type { View } from "../draw/pen.js";

const radiansPerPixel = 0.008;

export class Orbit {
  readonly #start: View;

  constructor(
    readonly press: PointerEvent,
    private readonly view: View,
  ) {
    this.#start = { ...view };
  }

  move({ clientX, clientY }: PointerEvent): void {
    const pitch = this.#start.pitch + (clientY - this.press.clientY) * radiansPerPixel;
    this.view.pitch = Math.min(Math.max(pitch, -Math.PI / 2), Math.PI / 2);
    this.view.yaw = this.#start.yaw - (clientX - this.press.clientX) * radiansPerPixel;
  }
}
