// The aiming line. It plays the shot in a copy of the game, so it is what will happen.
import type { BallId, Vec } from "carom";
import { launcher } from "./field.js";
import { type Game, type Happening, type Shot, sizes } from "./game.js";

export interface Preview {
  /** The launcher, and then the shot's place at each of its hits. It is straight between them. */
  path: Vec[];
  /** The balls that have been lit by the end of the path. */
  lit: BallId[];
}

export function previewOf(game: Game, shot: Shot): Preview {
  const trial = game.copy();
  const ball = trial.shoot(shot) ? trial.state.turn?.ball : undefined;
  const path = [launcher];
  const happenings: Happening[] = [];
  let position = launcher;
  while (ball !== undefined && path.length <= (sizes[shot[0]]?.hitsShown ?? 0)) {
    trial.step(Infinity, happenings);
    if (!trial.state.turn) {
      path.push(position);
      break;
    }
    position = trial.world.position(ball);
    const isHit = trial.world
      .events()
      .some((hit) => hit.ball === ball || (hit.other?.kind === "ball" && hit.other.ball === ball));
    if (isHit) path.push(position);
  }
  trial.world.dispose();
  return {
    path,
    lit: happenings.flatMap((happening) => (happening.type === "light" ? [happening.ball] : [])),
  };
}
