import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { billiardTable, createWorld, load } from "carom";
import { assertNear, builtInScene, inCheckout, temporary } from "./support.js";

const box = { min: [0, 0], max: [16, 9] };

test("a dropped ball bounces when and as hard as the formula says", async () => {
  const world = await createWorld({ box, gravity: [0, -10] });
  const ball = world.addBall({ position: [8, 5.5], radius: 0.5, mass: 3 });
  const result = world.advance(5, { stopAt: "hit" });
  assert.equal(result.stop, "event");
  const [{ time, point, normal, impulse, closingSpeed, ...rest }] = world.events();
  assert.deepEqual(rest, { type: "hit", ball, other: { kind: "wall", wall: "ymin" } });
  assertNear(
    [result.time, time, ...point, ...normal, impulse, closingSpeed],
    [1, 1, 8, 0, 0, -1, 60, 10],
  );
  assertNear(world.velocity(ball), [0, 10]);
  assertNear(world.energy(), 3 * 10 * 5.5);
  assert.deepEqual(world.collisionCounts(), { ball: 0, wall: 1, obstacle: 0, well: 0 });
});

test("Galperin's balls count out pi, and a budget stops them", async () => {
  const world = await load(builtInScene("galperin"));
  assert.equal(world.advanceTo(16, { maxCollisions: 100 }).stop, "budget");
  assert.equal(world.advanceTo(16, { maxWork: 100 }).stop, "budget");
  assert.deepEqual(world.advanceTo(16, { maxCollisions: Infinity }), { time: 16, stop: "reached" });
  assert.equal(world.collisionCounts().ball + world.collisionCounts().wall, 3141);
});

test("every field of a ball reads back, and a change leaves the others alone", async () => {
  const world = await createWorld({ dimensions: 3 });
  const definition = {
    position: [1, 2, 3],
    velocity: [4, 5, 6],
    angularVelocity: [7, 8, 9],
    orientation: [0.5, -0.5, 0.5, 0.5],
    radius: 0.5,
    mass: 10,
    inertia: 0.6,
    restitution: 0.7,
    friction: 0.8,
    gravityScale: 11,
    growth: 0.1,
    finalRadius: 12,
    restitutionFalloff: 16,
    drag: 17,
    quadraticDrag: 18,
    angularDrag: 19,
    deceleration: 20,
    force: [21, 22, 23],
    torque: [24, 25, 26],
    maxSpeed: 27,
    tangentialRestitution: 0.28,
    user: 2 ** 53 - 1,
    group: 13,
    mask: 14,
    material: 15,
    asleep: false,
    pocketed: false,
    color: "#abc",
    name: "b",
  };
  const ball = world.addBall(definition);
  assert.deepEqual(world.ball(ball), definition);
  world.setBall(ball, { mass: 2, friction: null, name: null });
  const changed = { ...definition, mass: 2 };
  delete changed.friction;
  delete changed.name;
  assert.deepEqual(world.ball(ball), changed);
  world.push(ball, [2, 0, 0]);
  world.setPosition(ball, new Float64Array([3, 2, 1]));
  world.setUser(ball, 7);
  assert.deepEqual(
    [world.position(ball), world.velocity(ball), world.user(ball)],
    [[3, 2, 1], [5, 5, 6], 7],
  );
});

test("every field of a world and of an obstacle reads back", async () => {
  const chain = {
    type: "chain",
    sensor: false,
    position: [0, 0],
    normal: [0, 0],
    axis: [0, 0],
    size: [0, 0],
    angles: [0, 0],
    vertices: [],
    triangles: [],
    orientation: [0, 0, 0, 1],
    scale: 1,
    oneWay: true,
    removes: false,
    tangentialRestitution: 0.17,
    surfaceVelocity: [15, 16],
    radius: 0.1,
    restitution: 0.2,
    friction: 0.3,
    kick: 4,
    velocity: [5, 6],
    angularVelocity: [0, 0, 7],
    pivot: [8, 9],
    duration: 10,
    user: 11,
    group: 12,
    mask: 13,
    material: 14,
    closed: true,
    points: [
      [1, 1],
      [2, 1],
      [2, 3],
    ],
  };
  const definition = {
    dimensions: 2,
    box: {
      ...box,
      periodic: [false, true],
      restitution: 0.4,
      friction: 0.5,
      material: 6,
      temperature: 7,
      shearRate: 0,
    },
    gravity: [1, 2],
    time: 3,
    restitution: 0.6,
    friction: 0.7,
    rollingResistance: 0.8,
    deceleration: 9,
    drag: 10,
    quadraticDrag: 11,
    angularDrag: 12,
    wind: [13, 14],
    attractors: [{ position: [15, 16], strength: 17, radius: 18 }],
    pathTolerance: 0.01,
    restitutionFalloff: 19,
    tangentialRestitution: 0.2,
    thermostat: { temperature: 21, rate: 22 },
    seed: 23,
    sources: [],
    rest: { tick: 0.01, speed: 0.02, sleep: false },
    timeline: [{ time: 4, gravity: [5, 6] }],
    obstacles: [chain],
    materials: [{ a: 1, b: 2, restitution: 0.1, friction: 0.2 }],
  };
  const world = await createWorld(definition);
  assert.deepEqual(world.definition(), definition);
  world.setObstacle(world.obstacles()[0], { kick: 1 });
  assert.deepEqual(world.obstacle(world.obstacles()[0]), { ...chain, kick: 1 });
  world.setGravity([0, -1]);
  world.setRestitution(0.25);
  world.setFriction(0.75);
  world.setRest({ tick: 0.5, speed: 2 });
  const { restitution, friction, rest } = world.definition();
  assert.deepEqual(
    [world.gravity(), restitution, friction, rest],
    [[0, -1], 0.25, 0.75, { tick: 0.5, speed: 2, sleep: true }],
  );

  const cloth = {
    sliding: 0.1,
    rolling: 0.2,
    spinning: 0.3,
    gravity: 4,
    cushionHeight: 1.5,
    ballThrow: true,
  };
  assert.deepEqual((await createWorld({ cloth })).definition().cloth, cloth);
});

test("a flipper turns as told, and a sensor reports a crossing", async () => {
  const world = await createWorld();
  const flipper = world.addObstacle({
    type: "chain",
    points: [
      [0, 9],
      [2, 9],
    ],
  });
  const gate = world.addObstacle({
    type: "peg",
    position: [5, 0],
    radius: 1,
    sensor: true,
    user: 3,
  });
  world.addBall({ velocity: [1, 0], radius: 0.5 });
  world.setMotion(flipper, { angularVelocity: Math.PI, duration: 0.5 });
  world.advance(10, { record: ["sensorEnter", "sensorExit"] });
  assertNear(world.obstacle(flipper).points[1], [0, 11], 1e-9);
  assertNear(world.rotation(flipper), [0, 0, Math.PI / 2], 1e-9);
  const events = world.events();
  assert.deepEqual(
    events.map((event) => [event.type, event.other.obstacle]),
    [
      ["sensorEnter", gate],
      ["sensorExit", gate],
    ],
  );
  assertNear(
    events.map((event) => event.time),
    [3.5, 6.5],
    1e-3,
  );
  assert.equal(world.user(gate), 3);
  world.removeObstacle(gate);
  assert.deepEqual([world.contains(gate), world.obstacles()], [false, [flipper]]);
});

test("queries and previews find what geometry says", async () => {
  const world = await createWorld({ box });
  const shot = world.addBall({ position: [2, 4], velocity: [2, 0], radius: 0.5 });
  const target = world.addBall({ position: [9, 4], radius: 1, group: 2 });
  const thing = { kind: "ball", ball: target };
  assert.deepEqual(world.overlapping([9, 4.9]), [thing]);
  assert.deepEqual(world.overlapping([9, 4], 1, { mask: ~2 }), []);
  assert.deepEqual(world.overlappingBox([7, 3], [8.5, 5]), [thing]);
  const ray = { origin: [2, 4], direction: [3, 0] };
  assert.deepEqual(world.cast(ray, { ignore: shot }), {
    thing,
    distance: 6,
    point: [8, 4],
    normal: [1, 0],
  });
  assert.equal(world.cast({ ...ray, distance: 5 }, { ignore: shot }), undefined);
  const leg = world.preview(shot).at(-1);
  assert.deepEqual(leg.hit, thing);
  assertNear([leg.time, ...leg.position, ...leg.velocity], [2.75, 7.5, 4, 0, 0]);

  const othersStill = true;
  assertNear(world.preview(shot, { othersStill }).at(-1).velocity, [-2, 0]);
  const faster = { ...world.ball(shot), velocity: [4, 0] };
  assert.equal(world.previewShot(faster, {}, shot).at(-1).time, 1.375);
  const fromAbove = { position: [2, 7], velocity: [0, -1], radius: 0.5, color: "#fff" };
  assert.deepEqual(world.previewShot(fromAbove, { othersStill }).at(-1).hit, {
    kind: "ball",
    ball: shot,
  });
});

test("a cue gives the speed of an elastic impact, and the table comes to rest", async () => {
  const table = await billiardTable("pool");
  const [cue] = table.balls();
  table.strike(cue, { speed: 2, direction: [1, 0], cueMass: 0.5 });
  assertNear(table.velocity(cue), [(2 * 2) / (1 + table.ball(cue).mass / 0.5), 0]);
  assert.equal(table.advance(100, { untilRest: true }).stop, "rest");
  assert.equal(table.ballCount(), 16);
  assert.ok(table.velocities().every((speed) => speed === 0));
});

test("a copy, a rollback and a snapshot go on with the same bits, handles and labels", async () => {
  const world = await load(builtInScene("turning-gravity"));
  world.advanceTo(1);
  const [heavy] = world.balls();
  const [copy, kept, resumed] = [world.copy(), world.copy(), await load(world.save())];
  world.removeBall(heavy);
  world.advanceTo(2);
  world.assign(kept);
  for (const each of [world, copy, resumed]) each.advanceTo(6);
  for (const each of [world, resumed]) {
    assert.equal(each.hash(), copy.hash());
    assert.equal(each.ball(heavy).name, "heavy");
  }
});

test("a game's attachment outlives loading and saving", async () => {
  const bytes = new Uint8Array([0, 255, 7]);
  const world = await load((await createWorld()).save(bytes));
  assert.deepEqual((await load(world.save())).attachment(), bytes);
});

test("positions stay whole when the memory grows, and can go into an array of yours", async () => {
  const world = await createWorld();
  world.addBall({ position: [-1, -2], radius: 0.4 });
  const before = world.positions();
  for (let i = 0; i < 50_000; i++)
    world.addBall({ position: [i % 250, Math.floor(i / 250)], radius: 0.4 });
  world.advance(1);
  assert.deepEqual(before, new Float64Array([-1, -2]));
  const out = new Float32Array(100_004);
  assert.equal(world.positions(out), out);
  assert.deepEqual([...out.slice(-4)], [249, 199, 0, 0]);
  world.dispose();
});

test("a snapshot of the first revision of the physics opens whole, and goes on", async () => {
  for (const name of ["yard-2d", "yard-3d"]) {
    const world = await load(
      readFileSync(inCheckout(`tests/snapshot/fixtures/version-1/${name}.carom`)),
    );
    assert.ok(world.physicsRevision() > 1);
    assert.deepEqual([world.ballCount(), world.asleepCount(), world.time()], [12, 3, 241 / 60]);
    world.advanceTo(6.5);
    // It rides in the notch of a lift, which rises at 0.25 until 5.5.
    assertNear(world.position(world.balls()[4])[1], 2 + 0.25 * 5.5 + 0.6 * Math.SQRT2, 0.01);
  }
});

test("a scene may have comments, and come as UTF-16", async () => {
  const text = '\ufeff// é\n{"balls": [{"position": [1, 2], "radius": 1, "name": "é"},]}';
  const world = await load(Buffer.from(text, "utf16le"));
  assert.equal(world.ball(world.balls()[0]).name, "é");
  assert.equal((await load(text)).hash(), world.hash());
});

test("the package has the engine's version, and engines of under 250 KB gzipped", () => {
  const file = (path) => readFileSync(inCheckout(path));
  const { version } = JSON.parse(file("bindings/js/package.json"));
  assert.ok(file("CMakeLists.txt").includes(`project(carom VERSION ${version} `));
  const all = readdirSync(inCheckout("bindings/js/dist"));
  for (const engine of ["engine-2d.wasm.js", "engine-3d.wasm.js"]) {
    const files = [engine, ...all.filter((name) => /(?<!\.wasm)\.js$/.test(name))];
    const size = files.reduce(
      (sum, name) => sum + gzipSync(file(`bindings/js/dist/${name}`)).length,
      0,
    );
    assert.ok(size < 250_000, `${engine} and the JavaScript have ${size} bytes`);
  }
});

/** Binaryen's text of each function, with no hints of alignment, and its locals numbered as they come. */
function instructionsOf(path) {
  const text = execFileSync("wasm-dis", [path], { encoding: "utf8", maxBuffer: Infinity });
  return text
    .replace(/^ +| align=\d+/gm, "")
    .split("\n(func ")
    .map((lines) => {
      const declared = /^\(local (\$\d+) (\w+)\)\n/gm;
      const types = new Map(
        Array.from(lines.matchAll(declared), ([, local, type]) => [local, type]),
      );
      const names = new Map();
      return lines.replace(declared, "").replace(/(?<=local\.[a-z]+ )\$\d+/g, (local) => {
        if (types.has(local) && !names.has(local))
          names.set(local, `${types.get(local)}.${names.size}`);
        return names.get(local) ?? local;
      });
    });
}

test("each module unpacks to the instructions that were built", async (context) => {
  const compile = context.mock.method(WebAssembly, "compile");
  const fresh = await import("../dist/index.js?fresh");
  await fresh.createWorld();
  await fresh.load('{"dimensions": 3, "balls": []}');
  ["engine-2d", "reader", "engine-3d"].forEach((name, index) => {
    writeFileSync(temporary("unpacked.wasm"), compile.mock.calls[index].arguments[0]);
    const unpacked = instructionsOf(temporary("unpacked.wasm"));
    const built = instructionsOf(inCheckout(`build-web/wasm/${name}.wasm`));
    assert.ok(built.length > 100 && unpacked.length === built.length, name);
    assert.equal(
      built.findIndex((lines, place) => lines !== unpacked[place]),
      -1,
      name,
    );
  });
});

// Clang 14 may move such a load past a store: see wasm/CMakeLists.txt. Emscripten brings wasm-dis.
test("no engine spreads a number over a vector as it loads it", () => {
  for (const engine of ["engine-2d.wasm", "engine-3d.wasm"]) {
    const text = execFileSync("wasm-dis", [inCheckout(`build-web/wasm/${engine}`)], {
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    assert.ok(text.includes("f64x2.mul"), `${engine} has no SIMD`);
    assert.equal(text.match(/v128\.load\d+_splat/)?.[0], undefined, engine);
  }
});
