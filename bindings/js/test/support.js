import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const inCheckout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const builtInScene = (name) => readFileSync(inCheckout(`scenes/${name}.json`), "utf8");

export function setting(name) {
  assert.ok(process.env[name], `${name} is not set; scripts/web.sh sets it`);
  return process.env[name];
}

const folder = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const temporary = (name) => join(folder, name);

/** Runs the native command line, and returns what it prints. */
export const native = (...words) =>
  execFileSync(setting("CAROM_NATIVE"), words.map(String), { encoding: "utf8", stdio: "pipe" });

/** The file that the native program writes after running `scene` up to a time. */
export function nativeRun(scene, until, extension) {
  const out = temporary(`native.${extension}`);
  native("run", scene, "--until", until, "--out", out);
  return readFileSync(out);
}

export function nativeGas(name, ...flags) {
  native("make", "gas", "--packing", 0.3, "--radii", 0.25, 0.5, ...flags, "--out", temporary(name));
  return temporary(name);
}

/** Scenes whose bits must be the native ones, each with a time to run to. */
export const comparedScenes = () => [
  ["a gas", nativeGas("gas.json", "--balls", 1000, "--dimensions", 2), 10],
  [
    "a periodic gas of spheres",
    nativeGas("spheres.json", "--balls", 500, "--dimensions", 3, "--periodic"),
    5,
  ],
  ["a pile", inCheckout("scenes/pile.json"), 3],
  ["a pool break", inCheckout("scenes/pool-break.json"), 4],
  ["a marble run", inCheckout("scenes/marble-run.json"), 5],
  ["a maze that tilts", inCheckout("scenes/maze.json"), 3],
  ["a hopper", inCheckout("scenes/hopper.json"), 3],
  ["a shaken bed", inCheckout("scenes/shaken-bed.json"), 2],
  ["a gas between thermal walls", inCheckout("scenes/hot-and-cold.json"), 3],
  ["square wells with a thermostat", inCheckout("scenes/droplets.json"), 3],
  ["a sheared gas", inCheckout("scenes/sheared-gas.json"), 3],
];

export function assertNear(actual, expected, tolerance = 1e-12) {
  const [a, b] = [[actual].flat(), [expected].flat()];
  assert.ok(
    a.length === b.length && a.every((x, i) => Math.abs(x - b[i]) <= tolerance),
    `${actual} is not ${expected}`,
  );
}
