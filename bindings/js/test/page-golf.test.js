import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, mostStrokes, placeOn } from "../page/compiled/golf/game.js";
import { holes, worldOf } from "../page/compiled/golf/holes.js";
import { desktop, nextFrames, phone, textOf, visit } from "./browser.js";
import {
  dragFinger,
  dragMouse,
  hurried,
  placesOn,
  press,
  site,
  textNow,
  times,
} from "./page-support.js";
import { assertNear, builtInScene } from "./support.js";

const begin = async (hole) => new Game(await worldOf(hole, async (name) => builtInScene(name)));
const named = (name) => holes.find((hole) => hole.name === name);
const along = (angle, speed) => [speed * Math.cos(angle), speed * Math.sin(angle)];

/** Returns whether the ball went into the water. */
function rollOut(game) {
  let isWet = false;
  for (let frame = 0; game.phase() === "rolling"; frame++) {
    assert.ok(frame < 100, `it rolls for ever, at ${game.world.position(game.ball)}`);
    isWet ||= game.advance(0.25);
  }
  return isWet;
}

test("the preview of a putt comes true through sand, slopes, wind and water, at any frame rate", async () => {
  const crossed = new Set();
  for (const hole of holes) {
    for (const [index, angle] of [0.9, 1.2, 1.4, 1.6, 1.9, 2.2].entries()) {
      const game = await begin(hole);
      const { world, ball } = game;
      game.advance(0.37 * index);
      const velocity = along(angle, 9.5 - 0.6 * index);
      const { legs } = game.preview(velocity);
      game.putt(velocity);
      const last = legs.at(-1);
      for (const frame = 1 / [24, 60, 144][index % 3]; world.time() + frame < last.time;) {
        world.advance(frame);
        const place = world.position(ball);
        assertNear(
          place,
          placeOn(
            legs.findLast(({ time }) => time <= world.time()),
            world.time(),
          ),
          1e-11,
        );
        for (const { obstacle } of world.overlapping(place, 0, { sensors: true, ignore: ball })) {
          const { zone = {} } = world.obstacle(obstacle);
          crossed.add(["wind", "drag", "gravity", "deceleration"].find((key) => zone[key]));
        }
      }
      world.advanceTo(last.time);
      if (!world.ball(ball).pocketed) assertNear(world.position(ball), last.position, 1e-11);
      world.dispose();
    }
  }
  for (const key of ["wind", "drag", "gravity", "deceleration"]) assert.ok(crossed.has(key), key);
});

test("the preview of a putt into sand ends where the two decelerations stop it", async () => {
  const game = await begin(named("Turnstiles"));
  game.world.setPosition(game.ball, [4, 0.7]);
  const { legs, end } = game.preview([0, 4]);
  assert.equal(end, "rest");
  assertNear(legs.at(-1).position, [4, 2.7 + (16 - 2 * 2.2 * 2) / (2 * 11)], 1e-9);
});

test("a ball that stops in the water is played again from its lie, for a stroke more", async () => {
  const game = await begin(named("Crosswind"));
  game.world.setPosition(game.ball, [2.4, 8.6]);
  assert.equal(game.preview([4, 0]).end, "water");
  game.putt([4, 0]);
  assert.equal(game.putt([4, 0]), false);
  assert.ok(rollOut(game));
  assert.deepEqual([game.state.strokes, game.world.position(game.ball)], [2, [2.4, 8.6]]);
});

/** Putts that a search finds for a hole, each the best of a fan, with a few kept in play. */
function strokesFound(first, most) {
  let games = [first];
  for (let strokes = 1; strokes <= most; strokes++) {
    const trials = [];
    for (const game of games) {
      const [x, y] = game.world.position(game.ball).map((at, axis) => game.cup[axis] - at);
      for (let step = 0; step < 24; step++) {
        for (const speed of [Math.min(Math.sqrt(4.4 * Math.hypot(x, y) + 2), 10), 10]) {
          const trial = new Game(game.world.copy(), { ...game.state });
          trial.putt(along(Math.atan2(y, x) + (step * Math.PI) / 12, speed));
          if (!rollOut(trial)) trials.push(trial);
          if (trial.phase() === "holed") return strokes;
        }
      }
    }
    const wayLeft = ({ world, ball, cup }) =>
      Math.hypot(...world.position(ball).map((at, axis) => (cup[axis] - at) * (1 + axis)));
    games = trials.sort((a, b) => wayLeft(a) - wayLeft(b)).slice(0, 2);
  }
  return Infinity;
}

test("every hole can be played in par, and every ball comes to rest", async () => {
  for (const hole of holes)
    assert.ok(strokesFound(await begin(hole), hole.par) <= hole.par, hole.name);
});

test("the putt of the built-in scene is the hole in one that it says it is", async () => {
  const world = await worldOf(named("Windmill"), async (name) => builtInScene(name));
  world.advance(world.duration());
  assert.ok(world.ball(world.balls()[0]).pocketed);
});

async function strokeEnd(page) {
  await nextFrames(page);
  await page.waitForSelector('#green[aria-busy="false"]');
}

/** The centres of the next frame's circles of a ball's size, in the units of the green. The ball is the last. */
const circles = (page) =>
  page.locator("#green").evaluate(async (canvas) => {
    const context = canvas.getContext("2d");
    const scale = Math.min((canvas.clientWidth - 8) / 9, (canvas.clientHeight - 8) / 13);
    const found = [];
    context.arc = (x, y, radius) =>
      Math.abs(radius / scale - 0.17) < 1e-9 &&
      found.push([
        4.5 + (x - canvas.clientWidth / 2) / scale,
        6.5 - (y - canvas.clientHeight / 2) / scale,
      ]);
    await new Promise(requestAnimationFrame);
    delete context.arc;
    return found;
  });

test("the keys putt through the wind, and the ball stops in the ring that was shown", () =>
  visit(`${site}#golf/3`, hurried(), async (page) => {
    await textOf(page, "#hole-name", "Crosswind");
    await press(page, times(22, "ArrowLeft"), times(5, "ArrowUp"), "Shift+ArrowDown");
    assert.equal(await textNow(page, "#power"), "Power 40%");
    const [ring, tee] = await circles(page);
    assert.ok(ring[1] > 5 && ring[0] > tee[0], `it was aimed left, and ends at ${ring}`);
    await press(page, "Space");
    await strokeEnd(page);
    assertNear((await circles(page)).at(-1), ring, 1e-9);
    await page.reload();
    await textOf(page, "#strokes", /^1$/);
    assertNear((await circles(page)).at(-1), ring, 1e-9);
  }));

for (const [name, device, drag] of [
  ["mouse", desktop, dragMouse],
  ["finger", phone, dragFinger],
]) {
  test(`a ${name} draws back to putt, and cancels by going back`, () =>
    visit(`${site}#golf`, hurried(device), async (page) => {
      await textOf(page, "#strokes", /^0$/);
      const at = await placesOn(page, "#green");
      await drag(page, [at(0, 0), at(0, -0.1), at(0, 0)]);
      assert.equal(await textNow(page, "#strokes"), "0");
      await drag(page, [at(0, 0), at(0, -0.05), at(0, -0.1)]);
      await textOf(page, "#strokes", /^1$/);
      await strokeEnd(page);
      const [x, y] = (await circles(page)).at(-1);
      assertNear(x, 1.8, 1e-9);
      assert.ok(y > 3, `${y}`);
    }));
}

test("the card keeps the strokes of a hole until it is tried again", () =>
  visit(`${site}#golf/1`, hurried(), async (page) => {
    await textOf(page, "#par", /^2$/);
    for (let stroke = 0; stroke < mostStrokes; stroke++) {
      await press(page, times(5, "ArrowDown"), "Space");
      await strokeEnd(page);
    }
    await textOf(page, "#golf-result", "8 strokes. You are at 6 over par.");
    await press(page, "Enter");
    await textOf(page, "#hole-name", "Hillside");
    assert.equal(await page.textContent("#round"), "+6");
    await page.getByRole("button", { name: "1 (8)" }).click();
    await textOf(page, "#golf-verdict", "Picked up");
    await press(page, "r");
    await textOf(page, "#round", "±0");
    await page.goto(`${site}#golf/6`);
    await textOf(page, "#failure-text", /holes 1 to 5/);
  }));
