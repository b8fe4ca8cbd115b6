// Orientations, and the shapes of real levels.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load } from "carom";
import { assertNear } from "./support.js";

const aboutZ = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
// prettier-ignore
const square = {
  type: "mesh",
  vertices: [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]],
  triangles: [[0, 2, 1], [0, 3, 2]],
};

test("a ball turns by its spin, its twists and its pushes", async () => {
  const world = await createWorld();
  world.addBall({ radius: 2 });
  // Its moment of inertia is 2.
  const ball = world.addBall({ position: [9, 0], radius: 2, inertia: 0.5, orientation: 0.25 });
  world.setAngularVelocity(ball, 0.5);
  world.twist(ball, 0.5);
  world.pushAt(ball, [0, 1], [11, 0]);
  assertNear([...world.angularVelocity(ball), ...world.velocity(ball)], [0, 0, 1.75, 0, 1]);
  world.advance(1);
  assertNear([world.angle(ball), ...world.angles()], [2, 0, 2]);
  assertNear(world.orientation(ball), aboutZ(2));
  assertNear(world.ball(ball).orientation, aboutZ(2));
  assertNear([...world.orientations(new Float32Array(8))], [...aboutZ(0), ...aboutZ(2)], 1e-7);
});

test("an angle gives the same bits here as in a scene", async () => {
  const ball = { position: [0, 0], radius: 1, orientation: 1.234 };
  const [ours, read] = [await createWorld(), await load(JSON.stringify({ balls: [ball] }))];
  ours.addBall(ball);
  assert.deepEqual(ours.orientations(), read.orientations());
});

test("the keys of each shape read back, from a call, a scene and a snapshot", async () => {
  // prettier-ignore
  const points = [[1, 0], [2, 1], [1, 3]];
  const cases = [
    [2, { type: "polygon", points, radius: 0.5, surfaceVelocity: [4, 5] }],
    [2, { type: "arc", position: [1, 2], radius: 3, angles: [0.5, 2], oneWay: true }],
    [3, { type: "block", position: [1, 2, 3], size: [4, 5, 6], orientation: [0, 1, 0, 0] }],
    [3, { type: "lathe", position: [1, 2, 3], axis: [0, 0, 1], points }],
    [3, { ...square, scale: 2, orientation: [0.5, 0.5, 0.5, 0.5] }],
  ];
  for (const [dimensions, shape] of cases) {
    const definition = { dimensions, obstacles: [shape] };
    const made = await createWorld(definition);
    const scene = JSON.stringify({ ...definition, balls: [] });
    for (const world of [
      made,
      await createWorld(made.definition()),
      await load(made.save()),
      await load(scene.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)),
    ]) {
      const read = world.obstacle(world.obstacles()[0]);
      assert.deepEqual(read, { ...read, ...shape });
    }
  }
});

test("a ball rolls down a mesh of flat typed arrays at 5/7 g sin θ", async () => {
  const world = await createWorld({ gravity: [1, -10, 0], friction: 1, rollingResistance: 0 });
  const mesh = world.addObstacle({
    type: "mesh",
    vertices: new Float32Array(square.vertices.flat()),
    triangles: new Uint16Array(square.triangles.flat()),
  });
  assert.deepEqual(world.obstacle(mesh).vertices, square.vertices);
  const ball = world.addBall({ position: [-0.5, 0.5, 0], radius: 0.5 });
  world.advance(2);
  assertNear(world.velocity(ball), [(2 * 5) / 7, 0, 0], 0.007);
  assertNear(world.orientation(ball), aboutZ(-(2 * 5) / 7 / 0.5), 0.02);
});

test("a mesh gives the same lists as it is turned, set and rolled back", async () => {
  const world = await createWorld({ dimensions: 3, obstacles: [square] });
  const [mesh] = world.obstacles();
  const kept = world.copy();
  const first = world.obstacle(mesh);
  const expectSameLists = () => {
    assert.equal(world.obstacle(mesh).vertices, first.vertices);
    assert.equal(world.definition().obstacles[0].triangles, first.triangles);
  };
  world.setObstacle(mesh, { ...first, orientation: aboutZ(0.5) });
  world.setObstacle(mesh, { angularVelocity: [0, 0, 1] });
  world.advance(1);
  assertNear(world.orientation(mesh), aboutZ(1.5));
  expectSameLists();
  world.assign(kept);
  expectSameLists();
  assert.throws(() => (first.vertices[0][0] = 1), TypeError);
});

test("a new mesh reads back as itself, though it has the memory of an old one", async () => {
  const world = await createWorld({ dimensions: 3, obstacles: [square] });
  const [mesh] = world.obstacles();
  for (let height = 1; height < 20; height++) {
    const vertices = square.vertices.map(([x, , z]) => [x, height, z]);
    world.setObstacle(mesh, { vertices });
    assert.deepEqual(world.obstacle(mesh).vertices, vertices);
  }
});

test("a bad mesh, lathe or orientation is an error that names the place", async () => {
  const world = await createWorld({ dimensions: 3 });
  const lathe = { type: "lathe", axis: [0, 1, 0], points: square.vertices };
  for (const [shape, message] of [
    [{ ...square, triangles: [0, 1, 2, 0, 1, 4] }, /triangles\[1\]/],
    [{ ...square, triangles: [0, 1, 2, 0, -1, 2] }, /triangles\[1\]\[1\] must be a whole number/],
    [{ ...square, triangles: [[0, 1, 1.5]] }, /triangles\[0\]\[2\] must be a whole number/],
    [{ ...square, triangles: [[0, 1, 2, 3]] }, /triangles\[0\] must be a list of 3 numbers/],
    [{ ...square, vertices: new Float32Array(7) }, /3 numbers for each item, but has 7/],
    [{ ...square, vertices: [[0, 0, "1"]] }, /vertices\[0\]\[2\] must be a number/],
    [{ ...square, vertices: { array: [] } }, /vertices must be a list of triples/],
    [{ ...square, vertices: [...square.vertices.slice(1), [0, NaN, 0]] }, /triangles\[1\]/],
    [{ ...square, orientation: 1 }, /orientation must be a list of 4 numbers/],
    [lathe, /points\[0\] must be a list of 2 numbers/],
  ])
    assert.throws(() => world.addObstacle(shape), { name: "CaromError", message });
  assert.deepEqual(world.obstacles(), []);
});
