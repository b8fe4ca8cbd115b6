// The aiming line. It plays the shot in a copy of the game, so it is what will happen.
import type { BallId, Vec } from "carom";
import { length } from "../vectors.js";
import { type Game, type Happening, type Shot, sizes } from "./game.js";

export interface Preview {
  /** The shot's place at each of its first hits. From the launcher on, it is straight between them. */
  hits: Vec[];
  /** Where it stops, if that comes before the last hit that would be shown. */
  stop?: Vec;
  /** The balls that have been lit by then. */
  lit: BallId[];
}

export function previewOf(game: Game, shot: Shot): Preview {
  const trial = game.copy();
  const ball = trial.shoot(shot) ? trial.state.turn?.ball : undefined;
  const preview: Preview = { hits: [], lit: [] };
  while (ball !== undefined && preview.hits.length < (sizes[shot[0]]?.hitsShown ?? 0)) {
    const happenings: Happening[] = [];
    trial.step(Infinity, happenings);
    const isHit = trial.world
      .events()
      .some((hit) => hit.ball === ball || (hit.other?.kind === "ball" && hit.other.ball === ball));
    const end = happenings.find((happening) => happening.type === "end");
    if (end || (!isHit && length(trial.world.velocity(ball)) === 0)) {
      preview.stop = end?.position ?? trial.world.position(ball);
      break;
    }
    if (isHit) preview.hits.push(trial.world.position(ball));
    for (const happening of happenings)
      if (happening.type === "light") preview.lit.push(happening.ball);
  }
  trial.world.dispose();
  return preview;
}
