// Sources, pockets that remove, heat, shaking, wells, and the forces of contacts.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld, load } from "carom";
import { assertNear, nativeRun, temporary } from "./support.js";

const drain = { type: "pocket", position: [0, 0], radius: 1, removes: true };

/** Each of its balls reaches the drain 0.15 after it was poured. */
const sourceAt = (x, rate, label) => ({
  ball: { radius: 0.3, velocity: [-5 * x, 0], ...label },
  min: [x, 0],
  max: [x, 0],
  rate,
});

const [red, blue] = [{ color: "#ff0000", name: "red" }, { color: "#0000ff" }];
const twoSources = { obstacles: [drain], sources: [sourceAt(-4, 1, red), sourceAt(4, 0.4, blue)] };

function labelOf(world, ball = world.balls()[0]) {
  const { color, name } = world.ball(ball);
  return [color, name];
}

test("a game that follows the pour and pocket events knows every ball, in any frames", async () => {
  const world = await createWorld({
    obstacles: [drain],
    sources: [sourceAt(-4, 20), sourceAt(4, 9)],
  });
  const sprites = new Set();
  for (let frame = 0; frame < 60; frame++) {
    world.advance(frame % 10 ? 1 / 60 : 0.5, { record: ["pour", "pocket"] });
    for (const { type, ball } of world.events()) {
      assert.equal(sprites.has(ball), type === "pocket");
      if (type === "pour") sprites.add(ball);
      else sprites.delete(ball);
    }
    assert.deepEqual(sprites, new Set(world.balls()));
    assert.deepEqual(
      [...world.positions()],
      world.balls().flatMap((ball) => world.position(ball)),
    );
  }
  const { poured, removed } = world.turnover();
  assert.ok(removed > 100);
  assert.equal(poured - removed, world.ballCount());
});

test("a ball has its source's label, and none of the ball whose slot it takes", async () => {
  const world = await createWorld(twoSources);
  const mine = world.addBall({ position: [0, 3], velocity: [0, -9], radius: 0.3, name: "mine" });
  assert.equal(world.source(mine), undefined);
  world.advanceTo(2.05);
  const [first] = world.balls();
  assert.deepEqual([world.source(first), ...labelOf(world)], [0, "#ff0000", "red"]);
  world.setBall(first, { name: "renamed" });
  assert.deepEqual(labelOf(world), ["#ff0000", "renamed"]);
  world.setBall(first, { name: null, color: null });
  assert.deepEqual(labelOf(world), [undefined, undefined]);
  world.advanceTo(2.55);
  assert.deepEqual(labelOf(world), ["#0000ff", undefined]);
  for (const gone of [mine, first]) assert.throws(() => world.ball(gone), /names no ball/);
  assert.doesNotMatch(Buffer.from(world.save()).toString("latin1"), /mine/);
});

test("new sources leave the labels of poured balls, and bad ones change nothing", async () => {
  const world = await createWorld(twoSources);
  world.advanceTo(2.05);
  assert.throws(() => world.setSources([sourceAt(4, 0, blue)]), /sources\[0\]\.rate/);
  assert.throws(
    () => world.setSources([sourceAt(4, 1, { color: "red" })]),
    /sources\[0\]\.ball\.color/,
  );
  assert.equal(world.definition().sources[0].ball.name, "red");
  world.setSources(world.definition().sources.slice(1));
  assert.deepEqual(labelOf(world), ["#ff0000", "red"]);
  world.advanceTo(2.55);
  assert.deepEqual(labelOf(world), ["#0000ff", undefined]);
});

test("the labels of sources come from scenes, and go to the native program and back", async () => {
  const world = await load(JSON.stringify({ ...twoSources, balls: [] }));
  world.advanceTo(2.05);
  writeFileSync(temporary("sources.carom"), world.save());
  for (const other of [
    world.copy(),
    await load(nativeRun(temporary("sources.carom"), 2.1, "carom")),
  ]) {
    assert.deepEqual(labelOf(other), ["#ff0000", "red"]);
    other.advanceTo(2.55);
    assert.deepEqual(labelOf(other), ["#0000ff", undefined]);
  }
});

test("a source gives a world its dimensions, and counts down", async () => {
  const source = { ball: { radius: 0.1 }, min: [0, 0, 0], max: [9, 9, 9], rate: 10, count: 3 };
  const world = await createWorld({ sources: [source] });
  world.advance(1);
  assert.deepEqual([world.positions().length, world.definition().sources[0].count], [9, 0]);
});

test("a floor bears the weight of a ball", async () => {
  const world = await createWorld({ gravity: [0, -10], restitution: 0 });
  const floor = world.addObstacle({ type: "plane", position: [0, 0], normal: [0, 1] });
  const ball = world.addBall({ position: [0, 0.5], radius: 0.5, mass: 2 });
  world.advance(3);
  const [contact, ...others] = world.contacts();
  assert.deepEqual([contact.ball, contact.other.obstacle, others], [ball, floor, []]);
  assertNear([...contact.force, ...world.forceOn(floor)], [0, 20, 0, -20], 0.02);
  assertNear(world.impulseOn(floor), [0, -60], 0.6);
});

test("an oscillation is at its amplitude after a quarter of its period", async () => {
  const world = await createWorld();
  const peg = world.addObstacle({ type: "peg", position: [0, 0], radius: 1 });
  world.setMotion(peg, { oscillation: { amplitude: [0.2, 0.3], period: 4 } });
  world.advance(1);
  assertNear(world.displacement(peg), [0.2, 0.3]);
});

test("a thermostat stirs a ball until null switches it off", async () => {
  const world = await createWorld();
  const ball = world.addBall({ position: [0, 0], radius: 1 });
  world.setThermostat({ temperature: 3, rate: 100 });
  world.advance(1);
  const stirred = world.velocity(ball);
  assert.notDeepEqual(stirred, [0, 0]);
  world.setThermostat(null);
  world.advance(1);
  assert.deepEqual(world.velocity(ball), stirred);
});

test("a pair in a well has minus its depth, counts its laps and carries momentum", async () => {
  const box = { min: [0, 0], max: [10, 10], periodic: [true, true] };
  const world = await createWorld({ box, well: { range: 1.5, depth: 3 } });
  const [ball] = [5, 6.4].map((x) =>
    world.addBall({ position: [x, 5], velocity: [3, 4], radius: 0.5 }),
  );
  world.advance(10);
  assert.equal(world.wellEnergy(), -3);
  assertNear(world.unwrappedPosition(ball), [35, 45], 1e-9);
  assertNear(world.stress().flat(), [0.18, 0.24, 0.24, 0.32]);
});
