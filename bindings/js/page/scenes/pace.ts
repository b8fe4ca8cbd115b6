// How fast a scene plays. Its units may be anything, so its motion decides.
import type { World } from "carom";
import { length, vectorAt } from "../vectors.js";

/** Between these times to cross the picture, motion can be watched in real time. */
const watchableSeconds = { least: 0.02, most: 1000 };

/** About how long the fastest thing takes to go a distance, or to turn once. Infinite if all is at rest. */
function timeToCross(world: World, distance: number): number {
  const {
    dimensions,
    gravity,
    timeline,
    deceleration,
    cloth,
    obstacles,
    attractors,
    sources,
    box,
    thermostat,
  } = world.definition();
  const velocities = world.velocities();
  let rate = 0;
  for (let ball = 0; ball < velocities.length / dimensions; ball++)
    rate = Math.max(rate, length(vectorAt(velocities, ball, dimensions)) / distance);
  for (const { velocity, angularVelocity, surfaceVelocity } of obstacles) {
    const speed = Math.max(length(velocity), length(surfaceVelocity));
    rate = Math.max(rate, speed / distance, length(angularVelocity) / (2 * Math.PI));
  }
  for (const { ball } of sources) rate = Math.max(rate, length(ball.velocity) / distance);
  for (const { oscillation } of obstacles)
    if (oscillation)
      rate = Math.max(
        rate,
        (2 * Math.PI * length(oscillation.amplitude)) / (oscillation.period * distance),
      );
  const [first] = world.balls();
  const mass = first === undefined ? (sources[0]?.ball.mass ?? 1) : world.ball(first).mass;
  for (const heater of [box, thermostat, ...obstacles])
    rate = Math.max(rate, Math.sqrt((heater?.temperature ?? 0) / mass) / distance);
  rate = Math.max(rate, Math.abs(box?.shearRate ?? 0) / 2);
  const pulls = [gravity, ...timeline.map((change) => change.gravity)];
  const accelerations = pulls.map((pull) => Math.hypot(...Array.from(pull)));
  for (const acceleration of [deceleration, cloth?.gravity ?? 0, ...accelerations])
    rate = Math.max(rate, Math.sqrt(acceleration / distance));
  for (const { strength } of attractors)
    rate = Math.max(rate, Math.sqrt(Math.abs(strength) / distance ** 3));
  return 1 / rate;
}

/** The scene's time that passes in a second: 1, or else a power of ten that makes it watchable. */
export function naturalRate(world: World, size: number): number {
  const time = timeToCross(world, size);
  const isWatchable = time >= watchableSeconds.least && time <= watchableSeconds.most;
  return isWatchable || !(time > 0 && time < Infinity)
    ? 1
    : Number(`1e${Math.floor(Math.log10(time))}`);
}

export function describeRate(rate: number): string {
  const factor = rate > 1 ? rate : 1 / rate;
  const times = factor < 1e7 ? Math.round(factor).toLocaleString("en") : factor.toExponential(0);
  return `Shown ${times} times ${rate > 1 ? "faster" : "slower"} than the scene's clock`;
}
