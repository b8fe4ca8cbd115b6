// The buttons that turn gravity.
import type { Vec } from "carom";
import { byId, choices, markChosen } from "../dom.js";
import { dot, length } from "../vectors.js";
import type { Showing } from "./showing.js";

const pulls: { name: string; label: string; way: Vec }[] = [
  { name: "Off", label: "No gravity", way: [0, 0] },
  { name: "↓", label: "Down", way: [0, -1] },
  { name: "←", label: "Left", way: [-1, 0] },
  { name: "↑", label: "Up", way: [0, 1] },
  { name: "→", label: "Right", way: [1, 0] },
];

/** A table that is seen from above can have none. */
function allowsGravity({ picture }: Showing): boolean {
  return picture.definition.cloth === undefined && picture.definition.deceleration === 0;
}

function pullOf({ player }: Showing): number {
  const gravity = player.world.gravity();
  return length(gravity) === 0
    ? 0
    : pulls.findIndex(({ way }) => dot(gravity, way) > 0.99 * length(gravity));
}

export function turnGravity(showing: Showing): void {
  const next = pulls[(pullOf(showing) + 1) % pulls.length];
  if (next && allowsGravity(showing)) showing.pull(next.way);
}

export class GravityButtons {
  readonly #buttons: HTMLButtonElement[];

  constructor(pull: (way: Vec) => unknown) {
    this.#buttons = choices(byId("gravity"), pulls, ({ way }) => pull(way));
    this.#buttons.forEach((button, index) => (button.ariaLabel = pulls[index]?.label ?? null));
  }

  show(showing: Showing): void {
    markChosen(this.#buttons, pullOf(showing));
    for (const button of this.#buttons) button.disabled = !allowsGravity(showing);
  }
}
