// What the page draws of each shape, and of a ball's orientation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextFrames, textOf, visit } from "./browser.js";
import {
  dragMouse,
  hurried,
  linkFrom,
  openScene,
  placesOn,
  press,
  sameEnding,
  site,
} from "./page-support.js";

const small = { viewport: { width: 760, height: 560 } };
const box = { min: [-5, -5], max: [5, 5] };
const [floor, solid] = ["171e2b", "2a3448"];

/** The colours at points of `box`. In 3D, [0, 0] is the middle of the picture. */
async function colorsAt(page, points) {
  await nextFrames(page);
  return page.locator("#scene-canvas").evaluate((canvas, places) => {
    const scale = (Math.min(canvas.width, canvas.height) - 8) / 10;
    return places.map(([x, y]) => {
      const pixel = [canvas.width / 2 + x * scale, canvas.height / 2 - y * scale];
      const { data } = canvas.getContext("2d").getImageData(...pixel, 1, 1);
      return [...data.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("");
    });
  }, points);
}

const row = (y) => Array.from({ length: 100 }, (_, step) => [step / 50 - 1, y]);

test("polygons and blocks are filled, as they are turned and rounded, and an arc is a part", () =>
  visit(site, small, async (page) => {
    // prettier-ignore
    const obstacles = [
      { type: "polygon", points: [[-4, 1], [-4, 4], [-1, 4], [-3, 3]] },
      { type: "block", position: [2, 2], size: [4, 0.2], radius: 0.4, orientation: Math.PI / 4 },
      { type: "arc", position: [0, -2], radius: 2, angles: [Math.PI, 2 * Math.PI] },
    ];
    await openScene(page, { box, obstacles, balls: [] });
    // prettier-ignore
    const [inside, outside] = [[[-3.5, 3.5], [3, 3], [2.25, 1.75]], [[-2.5, 2.5], [3, 1], [0, 0]]];
    assert.deepEqual(await colorsAt(page, inside), [solid, solid, solid]);
    assert.deepEqual(await colorsAt(page, outside), [floor, floor, floor]);
    assert.notDeepEqual(await colorsAt(page, [[0, -4]]), [floor]);
  }));

test("a ball's spots lie where its orientation puts them", () =>
  visit(site, small, async (page) => {
    const ball = { position: [0, 0], radius: 4, color: "#0000ff", orientation: Math.PI / 4 };
    await openScene(page, { box, balls: [ball] });
    const [spot, plain] = await colorsAt(page, [
      [1.7, 1.7],
      [1.7, -1.7],
    ]);
    assert.ok(spot > "80" && plain < "30", `${spot} and ${plain}`);
  }));

test("a one-way chain has marks on its front, and a belt's stripes run", () =>
  visit(site, small, async (page) => {
    // prettier-ignore
    const obstacles = [
      { type: "chain", points: [[-4, 2], [4, 2]], one_way: true },
      { type: "chain", points: [[-4, -2], [4, -2]], surface_velocity: [0.3, 0] },
    ];
    await openScene(page, { box, obstacles, balls: [] });
    assert.ok((await colorsAt(page, row(2.2))).some((color) => color !== floor));
    assert.ok((await colorsAt(page, row(1.8))).every((color) => color === floor));
    await textOf(page, "#readout", /t = [\d.]*[1-9]/);
    await press(page, "Space");
    const later = await colorsAt(page, row(-2));
    await press(page, "r");
    assert.notDeepEqual(await colorsAt(page, row(-2)), later);
  }));

// prettier-ignore
const screensAt = (y) => [
  { type: "block", position: [0, y, 0], size: [9, 0.1, 9] },
  { type: "lathe", position: [0, y, 0], axis: [0, 1, 0], points: [[0, 0], [4.5, 0]] },
  { type: "mesh", position: [0, y, 0], scale: 4.5, triangles: [[0, 1, 2], [0, 3, 2]],
    vertices: [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]] },
];
const room = { min: [-5, -5, -5], max: [5, 5, 5] };
const redBall = { position: [0, 0, 0], radius: 0.8, color: "#ff0000" };
const showsRed = async (page) => /^[6-f].[0-3]/.test((await colorsAt(page, [[0, 0]]))[0]);

test("a block, a lathe and a mesh hide a ball behind them, and none before them", () =>
  visit(site, small, async (page) => {
    for (const y of [1.5, -1.5]) {
      for (const screen of screensAt(y)) {
        await openScene(page, { box: room, obstacles: [screen], balls: [redBall] }, `${y}.json`);
        assert.equal(await showsRed(page), y < 0, `a ${screen.type} at ${y}`);
      }
    }
    // Seen from below, the last hides it.
    const at = await placesOn(page, "#scene-canvas");
    await dragMouse(page, [at(0.4, -0.25), at(0.4, 0), at(0.4, 0.25)]);
    assert.equal(await showsRed(page), false);
  }));

test("a link and a reload keep a mesh, a lathe and a block", () =>
  visit(site, small, async (page) => {
    const obstacles = [-2, -3, -4].map((y, index) => screensAt(y)[index]).reverse();
    await openScene(page, { box: room, obstacles, balls: [redBall] });
    await press(page, "Space", "b", "ArrowDown", "n");
    await textOf(page, "#readout", /hits an obstacle/);
    const picture = await colorsAt(page, row(-2));
    await page.reload();
    await textOf(page, "#message", /as you left it/);
    assert.deepEqual(await colorsAt(page, row(-2)), picture);
    const link = await linkFrom(page, "#scene-share");
    await visit(link, hurried(small), (other) => textOf(other, "#message", sameEnding));
  }));

test("a slack rope sags, a rod is straight, and a zone lies under its ball in its own colour", () =>
  visit(site, small, async (page) => {
    const balls = [3, -1].map((y) => ({ position: [2, y], radius: 0.3, gravity_scale: 0 }));
    balls.push({ position: [-3, -3], radius: 0.3, gravity_scale: 0, color: "#ff0000" });
    // A parabola that is 4 wide and 1 deep is this long.
    const length = 2 * (Math.SQRT2 + Math.asinh(1));
    const joints = [
      { type: "rope", a: 0, anchor: [-2, 3], length },
      { type: "rod", a: 1, anchor: [-2, -1] },
    ];
    const obstacles = [{ deceleration: 1 }, { drag: 1 }].map((zone, index) => ({
      type: "peg",
      position: [6 * index - 3, -3],
      radius: 1.5,
      zone,
    }));
    await openScene(page, { box, gravity: [0, -1], balls, joints, obstacles });
    const [chord, sag, rod, anchor, ball, sand, water] = await colorsAt(page, [
      [0, 3],
      [0, 2],
      [0, -1],
      [-2, 3],
      [-3, -3],
      [-3, -3.4],
      [3, -3.4],
    ]);
    const redOverBlue = (color) => parseInt(color.slice(0, 2), 16) - parseInt(color.slice(4), 16);
    assert.deepEqual([chord, rod, anchor], [floor, "b4c0d6", "e8edf5"]);
    assert.ok(redOverBlue(sag) > 20 && redOverBlue(ball) > 200, `${sag} ${ball}`);
    assert.ok(redOverBlue(sand) > 0 && redOverBlue(water) < -40, `${sand} ${water}`);
  }));

test("K shows a force chain through a stack, and a shaken block is where it has moved to", () =>
  visit(site, small, async (page) => {
    const balls = [-4, -2].map((y) => ({ position: [0, y], radius: 1, color: "#0000ff" }));
    const oscillation = { amplitude: [0, 3], period: 1e5, phase: Math.PI / 2 };
    const obstacles = [{ type: "block", position: [3, 0], size: [1, 1], oscillation }];
    await openScene(page, { box, gravity: [0, -10], restitution: 0, obstacles, balls });
    await textOf(page, "#readout", /^t = [1-9]/);
    const [before, ...block] = await colorsAt(page, [
      [0, -2.6],
      [3, 3],
      [3, 0],
    ]);
    assert.deepEqual(block, [solid, floor]);
    await press(page, "k");
    const [after] = await colorsAt(page, [[0, -2.6]]);
    assert.ok(before < "50" && after > "b0", `${before} and ${after}`);
  }));

test("a poured ball has its source's colour, is carried into a drain, and a link replays that", () =>
  visit(site, small, async (page) => {
    const ball = { radius: 1, color: "#ff0000" };
    await openScene(page, {
      box,
      obstacles: [{ type: "pocket", position: [4, 0], radius: 2, removes: true }],
      sources: [{ ball, min: [0, 0], max: [0, 0], rate: 2, count: 1 }],
      balls: [],
    });
    await textOf(page, "#readout", /^t = [1-9]/);
    assert.match((await colorsAt(page, [[0, 0]]))[0], /^[d-f].[0-3].[0-3].$/);
    const at = await placesOn(page, "#scene-canvas");
    await dragMouse(
      page,
      [0, 0.05, 0.1, 0.15, ...Array(30).fill(0.2)].map((right) => at(right, 0)),
    );
    await textOf(page, "#readout", /energy 0\.0+$/);
    assert.deepEqual(await colorsAt(page, [[3.8, 0]]), ["06080c"]);
    assert.equal(await page.isVisible("#message"), false);
    const link = await linkFrom(page, "#scene-share");
    await visit(link, small, (other) => textOf(other, "#message", sameEnding));
  }));
