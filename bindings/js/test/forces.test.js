// Forces, zones, joints, hinges and sliders.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld, load } from "carom";
import { assertNear, inCheckout, nativeRun } from "./support.js";

test("a force, a torque and the wind act until they are changed", async () => {
  const world = await createWorld();
  const pushed = world.addBall({ position: [0, 0], radius: 0.5, mass: 2 });
  const blown = world.addBall({ position: [0, 9], radius: 0.5, drag: 1 });
  world.setForce(pushed, [4, 0]);
  world.setTorque(pushed, 0.2);
  world.setWind([2, 0]);
  world.advance(3);
  assertNear(world.position(pushed), [9, 0]);
  assertNear(world.angularVelocity(pushed), [0, 0, 3], 1e-9);
  assertNear(world.velocity(blown), [2 - 2 * Math.exp(-3), 0], 1e-3);
});

test("attractors give a world its dimensions, and are replaced whole or not at all", async () => {
  const sun = { position: [0, 0, 0], strength: 4 };
  const world = await createWorld({ attractors: [{ ...sun, strength: 1 }] });
  world.setAttractors([sun]);
  assert.throws(() => world.setAttractors([{ ...sun, radius: 0 }]), /attractors\[0\]\.radius/);
  assert.deepEqual(world.definition().attractors, [sun]);
  const planet = world.addBall({ position: [1, 0, 0], velocity: [0, 0, 2], radius: 0.1 });
  world.advance(Math.PI / 2);
  assertNear(world.position(planet), [-1, 0, 0], 1e-3);
});

test("a rope snaps taut, bears a weight, and goes with its ball", async () => {
  const world = await createWorld();
  const bob = world.addBall({ position: [0, -1], velocity: [0, -2], radius: 0.5, mass: 2 });
  const rope = world.addJoint({ type: "rope", a: bob, anchor: [0, 0] });
  world.setJoint(rope, { length: 3 });
  world.advance(2, { record: "taut" });
  const [taut] = world.events();
  assert.deepEqual([taut.type, taut.joint, taut.ball], ["taut", rope, bob]);
  assertNear([taut.time, taut.impulse], [1, 4], 1e-9);
  world.setGravity([0, -10]);
  world.advance(1);
  assertNear(world.tension(rope), 20, 0.01);
  assert.deepEqual([world.joints(), world.contains(rope)], [[rope], true]);
  world.removeBall(bob);
  assert.deepEqual([world.joints(), world.contains(rope)], [[], false]);
});

test("a joint changes its other end, and no handle passes for another kind", async () => {
  const world = await createWorld();
  const [a, b] = [0, 3].map((x) => world.addBall({ position: [x, 0], radius: 0.5 }));
  const rod = world.addJoint({ type: "rod", a, b });
  assert.deepEqual([world.joint(rod).b, world.joint(rod).length], [b, 3]);
  world.setJoint(rod, { b: null, anchor: [0, 3] });
  assert.deepEqual([world.joint(rod).b, world.joint(rod).anchor], [undefined, [0, 3]]);
  assert.throws(() => world.removeBall(rod), /addBall/);
  assert.throws(() => world.removeJoint(a), /addJoint/);
  assert.throws(() => world.setJoint(rod, { length: -2 }), /length must not be negative/);
  world.removeJoint(rod);
  assert.deepEqual(world.joints(), []);
});

test("steering pulls with its most force, also in a snapshot", async () => {
  const first = await createWorld();
  const ball = first.addBall({ position: [0, 0], radius: 0.5, mass: 2 });
  first.steer(ball, { target: [1000, 0], velocity: [1, 0], maxForce: 4 });
  const world = await load(first.save());
  world.advance(1);
  assertNear(world.steering(ball).target, [1001, 0], 1e-9);
  world.stopSteering(ball);
  world.advance(1);
  assert.equal(world.steering(ball), undefined);
  assertNear(world.velocity(ball), [2, 0], 0.01);
});

test("a motor turns a hinge, and a zone is replaced whole", async () => {
  const world = await createWorld();
  const bar = world.addObstacle({ type: "block", size: [2, 1], hinge: { inertia: 4 } });
  world.setMotor(bar, 9, 2);
  world.advance(2);
  assertNear(world.obstacle(bar).hinge.angle, 1, 0.02);
  const sand = world.addObstacle({ type: "peg", position: [9, 9], radius: 1, zone: { drag: 1 } });
  world.setObstacle(sand, { zone: { deceleration: 2 } });
  assert.deepEqual(world.obstacle(sand).zone, { deceleration: 2 });
  world.setObstacle(sand, { zone: null });
  assert.equal(world.obstacle(sand).zone, undefined);
});

test("a scene with all of them gives the native bits", async () => {
  const path = inCheckout("tests/fuzz/corpus/json/forces");
  const world = await load(readFileSync(path));
  assert.equal(world.joints().length, 3);
  for (let frame = 0; frame < 120; frame++) world.advance(1 / 60);
  assert.equal(world.hash(), (await load(nativeRun(path, 2, "carom"))).hash());
});
