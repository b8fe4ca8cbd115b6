// The parts of the page that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "carom";
import { launcher } from "../page/compiled/bolas/field.js";
import { Game, sizes } from "../page/compiled/bolas/game.js";
import { levels } from "../page/compiled/bolas/levels.js";
import { previewOf } from "../page/compiled/bolas/preview.js";
import { experiments } from "../page/compiled/compare/experiments.js";
import { energyOf } from "../page/compiled/compare/measures.js";
import { steppedRun } from "../page/compiled/compare/runs.js";
import { step } from "../page/compiled/compare/stepped.js";
import { Player } from "../page/compiled/scenes/player.js";
import { assertNear } from "./support.js";

/** Three balls straight above the launcher, of which the last has the star. */
const column = (hue) => ({
  seed: 1,
  stock: [0, 2, 0],
  crowd: { count: 0 },
  hue,
  stars: [[4.5, 7]],
  placed: [5, 6, 7].map((y) => ({ position: [4.5, y], radius: 0.45 })),
});

test("in Bolas fire spreads through one colour, and scores as the rules say", async () => {
  const game = await Game.start(column(() => 0));
  game.shoot([1, 0, 1]);
  game.advance(100);
  assert.deepEqual([game.phase(), game.state.score], ["won", 10 + 20 + 30 + 250 + 1000]);

  const mixed = await Game.start(column((_, y) => y));
  mixed.shoot([1, 0, 1]);
  assert.equal(mixed.advance(0.4).filter(({ type }) => type === "light").length, 1);
});

test("Bolas refuses a shot that is out of stock, backwards or out of turn", async () => {
  const game = await Game.start(column(() => 0));
  const shots = [
    [0, 0, 1],
    [1.5, 0, 1],
    [1, 0, -1],
    [1, 0, 0],
    [1, 0, 1e-200],
    [1, 0, 1],
    [1, 0, 1],
  ];
  assert.deepEqual(
    shots.map((shot) => game.shoot(shot)),
    [false, false, false, false, false, true, false],
  );
});

test("the aiming line meets the first ball where geometry says", async () => {
  const { hits } = previewOf(await Game.start(column(() => 0)), [1, 0, 1]);
  assertNear(hits[0], [4.5, 5 - 0.45 - sizes[1].radius], 1e-9);
});

for (const level of levels) {
  test(`on "${level.name}" shots follow their aiming lines, and frame rate changes nothing`, async () => {
    for (const shot of [
      [0, -5, 4],
      [1, 1, 7],
      [2, 3, 5],
    ]) {
      const game = await Game.start(level);
      const path = [launcher, ...previewOf(game, shot).hits];
      game.shoot(shot);
      const [atOnce, stopping] = [game.copy(), game.copy()];
      atOnce.advance(100);
      while (game.phase() === "rolling") game.advance(1 / 47);
      assert.deepEqual([game.world.hash(), game.state], [atOnce.world.hash(), atOnce.state]);

      const legs = stopping.world.preview(stopping.state.turn.ball, {
        hits: path.length - 1,
        duration: 1,
      });
      const corners = [launcher, ...legs.filter(({ hit }) => hit).map(({ position }) => position)];
      assert.ok(corners.length > 1);
      assert.deepEqual(path.slice(0, corners.length), corners);
    }
  });

  test(`on "${level.name}" an aiming line has a corner at each hit alone, and ends where its shot stops`, async () => {
    const game = await Game.start(level);
    let stops = 0;
    // Each turn leaves more room, in which more shots stop early.
    for (; game.phase() === "aiming"; game.advance(100)) {
      const size = game.state.stock.findLastIndex(Boolean);
      for (let x = -40; x <= 40; x += 2) {
        const { hits, stop } = previewOf(game, [size, x, 10]);
        const trial = game.copy();
        trial.shoot([size, x, 10]);
        const { ball } = trial.state.turn;
        const seen = { hits: [], place: launcher };
        const isMoving = () => trial.world.velocity(ball).some(Boolean);
        while (seen.hits.length < hits.length || (stop && isMoving())) {
          trial.step(trial.world.time() + 0.01, []);
          if (!trial.state.turn) break;
          seen.place = trial.world.position(ball);
          if (trial.world.events().some((hit) => [hit.ball, hit.other.ball].includes(ball)))
            seen.hits.push(seen.place);
        }
        assert.deepEqual(hits, seen.hits);
        // The last 0.01 of time, at a deceleration of 3.
        if (stop) assertNear(stop, seen.place, (3 * 0.01 ** 2) / 2);
        else assert.equal(hits.length, sizes[size].hitsShown);
        if (stop) stops++;
        trial.world.dispose();
      }
      game.shoot([size, 1, 7]);
    }
    assert.ok(stops > 0);
  });

  test(`"${level.name}" can be won`, async () => {
    let game = await Game.start(level);
    while (game.phase() === "aiming") {
      const trials = [0, 1, 2].flatMap((size) =>
        [-14, -9, -6, -4, -2, 0, 2, 4, 6, 9, 14].flatMap((x) => {
          const trial = game.copy();
          return trial.shoot([size, x, 10]) && trial.advance(100) ? [trial] : [];
        }),
      );
      [game] = trials.sort(
        (a, b) => a.starsLeft() - b.starsLeft() || b.state.score - a.state.score,
      );
    }
    assert.equal(game.phase(), "won");
  });
}

test("the frame-stepped loop is fair: a lone hit and a lone bounce are elastic", () => {
  const disc = { y: 5, vx: 0, vy: 0, radius: 0.5 };
  const pair = [
    { ...disc, x: 2, vx: 4, mass: 3 },
    { ...disc, x: 5, mass: 1 },
  ];
  for (let frame = 0; frame < 30; frame++) step(pair, { size: [99, 9], gravity: 0 }, 1 / 30);
  assertNear(
    pair.map(({ vx }) => vx),
    [2, 6],
  );

  const lone = [{ ...disc, x: 2, mass: 1 }];
  for (let frame = 0; frame < 300; frame++) step(lone, { size: [9, 9], gravity: 10 }, 1 / 30);
  assertNear(energyOf(lone, 10), 50, 1e-9);
});

test("with short enough frames the frame-stepped loop gets the fence right", () => {
  const run = steppedRun(experiments.find(({ id }) => id === "fast"));
  for (let frame = 0; frame < 2400; frame++) {
    run.step(1 / 240);
    assert.ok(run.discs[0].x < 6);
  }
});

test("a ball that is carried into a pocket stays there", async () => {
  const world = await createWorld({ obstacles: [{ type: "pocket", position: [3, 0], radius: 1 }] });
  const ball = world.addBall({ radius: 0.5 });
  const player = new Player(world);
  while (world.time() < 5) {
    player.edit(0, [1, 0]);
    player.advance(0.1);
  }
  assert.deepEqual(world.position(ball), [3, 0]);
});
