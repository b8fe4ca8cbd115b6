// An experiment in each of the two methods.
import { createWorld } from "carom";
import { vectorAt } from "../vectors.js";
import type { Experiment } from "./experiments.js";
import { type Disc, step } from "./stepped.js";

export interface Run {
  readonly discs: readonly Disc[];
  step(seconds: number): void;
  dispose(): void;
}

export function steppedRun(experiment: Experiment): Run {
  const discs = structuredClone(experiment.discs);
  return {
    discs,
    step: (seconds) => {
      step(discs, experiment, seconds);
    },
    dispose: () => undefined,
  };
}

export async function exactRun({ discs: start, size, gravity }: Experiment): Promise<Run> {
  const discs = structuredClone(start);
  const world = await createWorld({ box: { min: [0, 0], max: size }, gravity: [0, -gravity] });
  for (const { x, y, vx, vy, radius, mass } of discs) {
    if (mass === Infinity) world.addObstacle({ type: "peg", position: [x, y], radius });
    else world.addBall({ position: [x, y], velocity: [vx, vy], radius, mass });
  }
  const free = discs.filter(({ mass }) => mass < Infinity);
  return {
    discs,
    step: (seconds) => {
      world.advance(seconds);
      const [positions, velocities] = [world.positions(), world.velocities()];
      free.forEach((disc, index) => {
        [disc.x, disc.y] = vectorAt(positions, index);
        [disc.vx, disc.vy] = vectorAt(velocities, index);
      });
    },
    dispose: () => {
      world.dispose();
    },
  };
}
