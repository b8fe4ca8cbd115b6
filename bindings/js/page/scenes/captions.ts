// What the page says of built-in scenes, where their own descriptions do not hold on it.
import type { Source } from "./source.js";

export interface Caption {
  description?: string;
  /** The description holds only for the scene's duration. The scene pauses there, and says this. */
  atEnd?: string;
}

const captions = new Map<string, Caption>([
  [
    "pinball",
    { description: "A pinball table: throw the ball. The flippers work in the desktop sandbox" },
  ],
  [
    "maze",
    { description: "A maze that tilts by itself here. In the desktop sandbox you steer it" },
  ],
  [
    "galperin",
    { atEnd: "The count is complete at t = 16. Later, the far wall sends the heavy ball back" },
  ],
]);

export const captionOf = ({ name, isBuiltIn }: Source): Caption =>
  (isBuiltIn ? captions.get(name) : undefined) ?? {};
