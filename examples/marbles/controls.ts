// Turns keys, the mouse and a finger into a lean of the board.
import { Vector2 } from "three";

const keyLeans = [
  { codes: ["ArrowLeft", "KeyA"], lean: new Vector2(-1, 0) },
  { codes: ["ArrowRight", "KeyD"], lean: new Vector2(1, 0) },
  { codes: ["ArrowUp", "KeyW"], lean: new Vector2(0, 1) },
  { codes: ["ArrowDown", "KeyS"], lean: new Vector2(0, -1) },
];
/** A drag of this length tilts the board as far as it goes. */
const fullDragPixels = 90;

export class Controls {
  readonly #heldKeys = new Set<string>();
  readonly #drag = new Vector2();
  #press: PointerEvent | undefined;

  constructor(canvas: HTMLCanvasElement) {
    addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey) this.#heldKeys.add(code);
    });
    addEventListener("keyup", ({ code }) => this.#heldKeys.delete(code));
    addEventListener("blur", () => {
      this.#heldKeys.clear();
    });
    canvas.addEventListener("pointerdown", (press) => {
      if (this.#press || press.button !== 0) return;
      this.#press = press;
      canvas.setPointerCapture(press.pointerId);
    });
    canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.#press?.pointerId) return;
      this.#drag.set(clientX - this.#press.clientX, this.#press.clientY - clientY);
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (pointerId !== this.#press?.pointerId) return;
      this.#press = undefined;
      this.#drag.set(0, 0);
    });
  }

  lean(): Vector2 {
    const sum = this.#drag.clone().divideScalar(fullDragPixels);
    for (const { codes, lean } of keyLeans)
      if (codes.some((code) => this.#heldKeys.has(code))) sum.add(lean);
    return sum;
  }
}
