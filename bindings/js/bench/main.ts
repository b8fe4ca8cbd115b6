// A gas and a pile in carom as WebAssembly, in native carom, and in three engines for JavaScript.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createWorld, load, type World } from "carom";
import { type Contender, type Engine, engines, frameSeconds, type Scene } from "./contenders.js";

const mostFrames = 600;

interface Outcome {
  /** CPU milliseconds for each second in which something was awake. */
  cost: number;
  awake: number;
  overlap: number;
  /** At the end, over that at the start, less one. */
  energy: number;
}

const { values: flags } = parseArgs({
  options: { native: { type: "string", default: "carom" }, large: { type: "boolean" } },
});
const folder = mkdtempSync(join(tmpdir(), "carom-"));
const native = (...words: (string | number)[]): string =>
  execFileSync(flags.native, words.map(String), { encoding: "utf8", stdio: "pipe" });

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const median = (numbers: number[]): number =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;

/** Both measures come from a world that is laid out as the contender stands, and never run. */
async function measure(
  scene: Scene,
  positions: Float64Array,
  contender: Contender,
): Promise<{ overlap: number; energy: number }> {
  const world = await createWorld(scene.world);
  const velocities = contender.velocities();
  scene.balls.forEach((ball, i) => {
    const [x, y, angularVelocity] = velocities[i] ?? [0, 0, 0];
    world.addBall({
      ...ball,
      position: positions.subarray(2 * i, 2 * i + 2),
      velocity: [x, y],
      angularVelocity,
    });
  });
  const measures = { overlap: world.maxOverlap(), energy: world.energy() };
  world.dispose();
  return measures;
}

async function play(scene: Scene, engine: Engine, startEnergy: number): Promise<Outcome> {
  const contender = await engine(scene);
  const positions = new Float64Array(2 * scene.balls.length);
  const framesBetweenLooks = scene.world.restitution === 1 ? 60 : 10;
  const outcome = { cost: 0, awake: 0, overlap: 0, energy: 0 };
  for (let frames = 0; frames < mostFrames && !contender.isAsleep();) {
    const start = cpuMilliseconds();
    for (let i = 0; i < framesBetweenLooks; i++, frames++) contender.frame(positions);
    outcome.cost += cpuMilliseconds() - start;
    const { overlap, energy } = await measure(scene, positions, contender);
    outcome.overlap = Math.max(outcome.overlap, overlap);
    outcome.energy = energy / startEnergy - 1;
    outcome.awake = frames * frameSeconds;
  }
  contender.dispose();
  return { ...outcome, cost: outcome.cost / outcome.awake };
}

/** The command line times itself by the wall clock, and reads no frames. */
function playNatively(file: string, until: number): number {
  const summary = JSON.parse(native("run", file, "--until", until, "--json")) as {
    simulate_seconds: number;
  };
  return (1000 * summary.simulate_seconds) / until;
}

async function compare(name: string, start: World, repeats: number): Promise<void> {
  const file = join(folder, "start.carom");
  writeFileSync(file, start.save());
  const scene = {
    world: start.definition(),
    balls: start.balls().map((ball) => start.ball(ball)),
  } as Scene;
  const runs = engines.map(([label, engine]) => ({ label, engine, outcomes: [] as Outcome[] }));
  const nativeCosts = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const { label, engine, outcomes } of runs) {
      const outcome = await play(scene, engine, start.energy());
      outcomes.push(outcome);
      if (label === "carom") nativeCosts.push(playNatively(file, outcome.awake));
    }
  }
  const costOf = (outcomes: Outcome[] = []): number => median(outcomes.map(({ cost }) => cost));
  const row = (label: string, cost: number, ...rest: string[]): void => {
    const ratio = cost / costOf(runs[0]?.outcomes);
    console.log(`| ${[name, label, cost.toFixed(1), ratio.toFixed(2), ...rest].join(" | ")} |`);
  };
  row("carom, native", median(nativeCosts), "", "", "");
  for (const { label, outcomes } of runs) {
    const { overlap, energy, awake } = outcomes[0] as Outcome;
    const asleep = awake < (mostFrames - 0.5) * frameSeconds ? awake.toFixed(1) : "over 10";
    row(
      label,
      costOf(outcomes),
      overlap < 1e-9 ? "0" : overlap.toPrecision(2),
      energy.toPrecision(3),
      asleep,
    );
  }
}

/** That of bench/gas.cpp. */
async function gas(count: number): Promise<World> {
  const file = join(folder, "gas.json");
  native(
    "make",
    "gas",
    "--balls",
    count,
    "--dimensions",
    2,
    "--packing",
    0.3,
    "--radii",
    0.25,
    0.5,
    "--out",
    file,
  );
  const world = await load(readFileSync(file));
  for (const ball of world.balls())
    world.setVelocity(
      ball,
      world.velocity(ball).map((speed) => 3 * speed),
    );
  return world;
}

try {
  console.log(
    "| Scene | Engine | CPU ms a second | Times carom's | Worst overlap | Change of energy | Asleep after (s) |",
  );
  console.log("|---|---|---|---|---|---|---|");
  await compare("Gas, 1,000", await gas(1000), 5);
  await compare(
    "Pile, 1,000",
    await load(readFileSync(new URL("../../../../scenes/pile.json", import.meta.url))),
    3,
  );
  if (flags.large) await compare("Gas, 10,000", await gas(10_000), 1);
} finally {
  rmSync(folder, { recursive: true });
}
