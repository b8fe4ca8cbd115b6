import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "carom";
import { builtInScene, comparedScenes, inCheckout, nativeRun, temporary } from "./support.js";

for (const [name, path, until] of comparedScenes()) {
  test(`${name} gives the native bits, frame by frame and from a native snapshot`, async () => {
    const hash = (await load(nativeRun(path, until, "carom"))).hash();
    const { balls } = JSON.parse(nativeRun(path, until, "json"));

    const world = await load(readFileSync(path, "utf8"));
    assert.notEqual(world.hash(), hash);
    for (let frame = 0; frame < until * 60; frame++) world.advance(1 / 60);
    assert.equal(world.hash(), hash);
    assert.deepEqual(
      [...world.positions()],
      balls.flatMap((ball) => ball.position),
    );
    assert.deepEqual(
      [...world.velocities()],
      balls.flatMap((ball) => ball.velocity),
    );

    const resumed = await load(nativeRun(path, until * 0.7, "carom"));
    resumed.advanceTo(until);
    assert.equal(resumed.hash(), hash);
  });
}

test("every built-in scene starts with the native bits and labels", async () => {
  for (const file of readdirSync(inCheckout("scenes"))) {
    const path = inCheckout(`scenes/${file}`);
    const [ours, theirs] = [
      await load(readFileSync(path)),
      await load(nativeRun(path, 0.75, "carom")),
    ];
    ours.advanceTo(0.75);
    const told = (world) => [
      world.hash(),
      world.description(),
      world.duration(),
      world.definition(),
      world.ball(world.balls()[0]),
    ];
    assert.deepEqual(told(ours), told(theirs), file);
  }
});

test("the native program resumes a snapshot from here, with its names and colours", async () => {
  const world = await load(builtInScene("turning-gravity"));
  world.advanceTo(2);
  world.removeBall(world.balls()[3]);
  const name = 'ñ "<b>\u0000\n😀';
  world.addBall({ position: [8, 8.8], radius: 0.1, name, color: "#123456" });
  writeFileSync(temporary("ours.carom"), world.save());
  world.advanceTo(7);

  const { balls, description } = JSON.parse(nativeRun(temporary("ours.carom"), 7, "json"));
  assert.deepEqual(
    [...world.positions()],
    balls.flatMap((ball) => ball.position),
  );
  assert.deepEqual([balls[0].name, balls[3].name, balls[3].color], ["heavy", name, "#123456"]);
  assert.equal(description, world.description());
});

test("a snapshot of the first format opens", async () => {
  const world = await load(readFileSync(inCheckout("tests/snapshot/fixtures/version-1.carom")));
  const { balls } = JSON.parse(
    nativeRun(inCheckout("tests/snapshot/fixtures/version-1.carom"), world.time(), "json"),
  );
  assert.ok(balls.length > 0);
  assert.deepEqual(
    [...world.positions()],
    balls.flatMap((ball) => ball.position),
  );
});
