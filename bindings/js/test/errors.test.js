import assert from "node:assert/strict";
import { test } from "node:test";
import { billiardTable, CaromError, createWorld, load, World } from "carom";

const saying = (pattern) => (error) => {
  assert.ok(error instanceof CaromError && error instanceof Error, String(error));
  assert.match(error.message, pattern);
  return true;
};

test("a bad argument is an error that names it, and changes nothing", async () => {
  const world = await createWorld({ box: { min: [0, 0], max: [9, 9] } });
  const gone = world.addBall({ position: [1, 1], radius: 1 });
  world.removeBall(gone);
  const ball = world.addBall({ position: [4, 4], radius: 1, name: "kept" });
  const peg = world.addObstacle({ type: "peg", position: [7, 7], radius: 1 });
  const spatial = await createWorld({ dimensions: 3 });
  const before = world.save();
  const cases = [
    [() => world.addBall({ radius: -1.5 }), /^radius must be positive and finite, but is -1.5$/],
    [() => world.addBall({ radius: "1" }), /ball.radius must be a number, not the text "1"/],
    [() => world.addBall({ raduis: 1 }), /unknown key "raduis" in ball; did you mean "radius"/],
    [() => world.addBall({ radius: 1, gravity_scale: 1 }), /did you mean "gravityScale"/],
    [() => world.addBall({ radius: 1, growth: -1 }), /^finalRadius must be set where growth/],
    [() => world.addBall({ radius: 1, friction: -1 }), /friction must not be negative/],
    [() => world.addBall({ radius: 1, group: 1.5 }), /ball.group must be a whole number/],
    [() => world.addBall({ radius: 1, color: "url(x)" }), /ball.color must be a colour/],
    [() => world.addBall(), /ball must be an object, not undefined/],
    [() => world.setBall(ball, { name: "lost", mass: 0 }), /mass must be positive/],
    [
      () => world.setVelocity(ball, [1, 2, 3]),
      /velocity must be a list of 2 numbers, not a list of 3/,
    ],
    [() => world.setVelocity(ball, { x: 1, y: 2 }), /list of 2 numbers, not an object/],
    [() => world.setVelocity(ball, [NaN, 0]), /velocity must be finite/],
    [() => world.position(gone), /names no ball/],
    [() => world.setBall(gone, { name: "x" }), /names no ball/],
    [() => world.position(0), /ball must be a handle from addBall\(\) or balls\(\), not 0/],
    [() => world.position(peg), /ball must be a handle/],
    [() => world.removeObstacle(ball), /obstacle must be a handle/],
    [() => world.addObstacle({ type: "box" }), /type must be one of peg, plane/],
    [
      () => world.addObstacle({ type: "chain", points: [[0, 0], [1]] }),
      /points\[1\] must be a list of 2/,
    ],
    [() => world.advance(), /duration must be a number, not undefined/],
    [() => world.advance(-1), /negative/],
    [() => world.advance(1, { record: "hits" }), /options.record must be one of hit,/],
    [() => world.positions(new Float64Array(1)), /out must hold 2 numbers, not 1/],
    [() => world.strike(ball, { speed: 1, direction: [1, 0], tip: [0.9, 0] }), /tip/],
    [() => world.assign({}), /source must be a World/],
    [() => world.assign(spatial), /source must have 2 dimensions, not 3/],
    [() => new World(), /load\(\) or createWorld\(\)/],
  ];
  for (const [call, pattern] of cases) assert.throws(call, saying(pattern));
  assert.deepEqual(world.save(), before);
});

test("an error has the field at fault, as JavaScript spells it", async () => {
  const world = await createWorld();
  assert.throws(() => world.addBall({ radius: 1, gravityScale: NaN }), {
    field: "gravityScale",
    message: "gravityScale must be finite, but has the value nan",
  });
  assert.throws(() => world.addBall({ radius: "1" }), { field: "ball.radius" });
  const ball = world.addBall({ radius: 1 });
  world.removeBall(ball);
  assert.throws(() => world.position(ball), { field: undefined, message: /^the / });
  await assert.rejects(createWorld({ cloth: { cushionHeight: 3 } }), {
    field: "cloth.cushionHeight",
  });
});

test("many errors leave the engine sound", async () => {
  const world = await createWorld();
  for (let i = 0; i < 5000; i++) assert.throws(() => world.addBall({ radius: 0 }), CaromError);
  assert.equal(world.contains(world.addBall({ radius: 1 })), true);
});

test("a world that is disposed of says so, and may be disposed of again", async () => {
  const world = await createWorld();
  world.dispose();
  world.dispose();
  assert.throws(() => world.time(), saying(/disposed/));
});

test("a bad definition, scene or snapshot is refused with its place and cause", async () => {
  const snapshot = (await createWorld()).save();
  const balls = (...items) => `{"balls": [\n${items.join(",\n")}]}`;
  const ball = '{"position": [0, 0], "radius": 1}';
  const cases = [
    [() => createWorld({ box: { min: [0, 0] } }), /missing key "max" in world.box/],
    [() => createWorld({ box: { min: [0, 0], max: [0, 0] } }), /box.max must be above/],
    [() => createWorld({ dimensions: 4 }), /dimensions must be 2 or 3/],
    [() => createWorld({ obstacles: [{ type: "peg" }] }), /obstacles\[0\].radius/],
    [() => billiardTable("golf"), /game must be one of pool/],
    [
      () => load(balls(ball, '{"position": [5, 0], "raduis": 1}'), { name: "s.json" }),
      /^s.json: line 3: ball 1: unknown key "raduis"; did you mean "radius"\?$/,
    ],
    [() => load(balls(ball, ball)), /ball 0 overlaps ball 1/],
    [
      () => load(balls('{"position": [0, 0], "radius": 0}')),
      /line 2: ball 0: radius must be positive/,
    ],
    [() => load('{"version": 3, "balls": []}'), /newer/],
    [() => load('{"balls": ['), /broken JSON/],
    [() => load(`{"a":${"[".repeat(100_000)}`), /nested/],
    [() => load(""), /empty/],
    [() => load("x,y,radius\n1,2,3\n"), /carom convert/],
    [() => load({ balls: [] }), /the text of a scene/],
    [() => load(snapshot.slice(0, -1), { name: "s.carom" }), /^s.carom: .*cut short/],
    [async () => load((await createWorld()).save('{"carom": 1, oops')), /attachment is damaged/],
  ];
  for (const [call, pattern] of cases) await assert.rejects(call, saying(pattern));
});
