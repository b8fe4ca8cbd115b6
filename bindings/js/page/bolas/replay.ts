// A link carries a game of Bolas as its level and its shots.
import { damaged, type Fields, revisionIn, rowsIn, textIn } from "../link.js";
import type { Ending } from "../message.js";
import type { Game, Shot } from "./game.js";
import { levels } from "./levels.js";

export interface Replay extends Ending {
  level: number;
  shots: Shot[];
}

export const fieldsOf = (level: number, game: Game): Fields => ({
  level,
  shots: game.state.shots,
  hash: game.world.hash(),
  revision: game.world.physicsRevision(),
});

/** Levels count from 1. */
export function checkedLevel(level: unknown): number {
  if (typeof level !== "number" || !levels[level - 1])
    throw damaged(`Bolas has levels 1 to ${levels.length}`);
  return level;
}

export function replayIn(fields: Fields): Replay {
  const shots = rowsIn(fields, "shots", 3).map(([size = 0, x = 0, y = 0]): Shot => [size, x, y]);
  return {
    level: checkedLevel(fields["level"]),
    shots,
    hash: textIn(fields, "hash"),
    revision: revisionIn(fields),
  };
}
