// examples/marbles: its rules in Node, and its page in Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector2, Vector3 } from "three";
import { boardGeometry, pointAt } from "../../../examples/marbles/compiled/board.js";
import { Game } from "../../../examples/marbles/compiled/game.js";
import { serve, textOf, visit } from "./browser.js";
import { dragFinger } from "./page-support.js";
import { inCheckout } from "./support.js";

/** Distances from the middle, and turns: round each lane beside its holes, and through its gap. */
// prettier-ignore
const route = [
  [4.5, 0.8], [4.85, 0.87], [4.85, 0.97], [4.3, 1.03], [4.25, 1.13], [4.4, 1.25], [3.3, 1.25],
  [3.45, 1.12], [3.5, 1], [3.45, 0.88], [3.2, 0.75], [1.95, 0.75], [1.95, 1], [1.95, 1.25], [0, 1.25],
];
const waypoints = route.slice(1).flatMap(([radius, turn], index) => {
  const [fromRadius, fromTurn] = route[index];
  const between = (share) =>
    pointAt(fromRadius + share * (radius - fromRadius), fromTurn + share * (turn - fromTurn));
  return [0.25, 0.5, 0.75, 1].map(between);
});

/** The lean that takes a marble on along the route, from wherever it is. */
function leanFor({ world }, marble, progress) {
  const place = new Vector3(...world.position(marble)).setY(0);
  if (place.distanceTo(waypoints[progress.next]) < 0.3)
    progress.next = Math.min(progress.next + 1, waypoints.length - 1);
  const wanted = waypoints[progress.next].clone().sub(place).setLength(1);
  const lacking = wanted.sub(new Vector3(...world.velocity(marble))).multiplyScalar(0.4);
  return new Vector2(lacking.x, -lacking.z);
}

test("a steady hand rolls a marble through the maze, and the last one home wins", async () => {
  const game = await Game.start(boardGeometry());
  const [first, second, last] = game.marbles;
  game.world.setPosition(first, [0.35, 0.5, 0]);
  game.world.setPosition(second, [-0.35, 0.5, 0]);
  const progress = { next: 0 };
  for (let frame = 0; frame < 90 * 60 && !game.isWon; frame++)
    game.advance(1 / 60, leanFor(game, last, progress));
  assert.deepEqual([game.isWon, game.falls], [true, 0]);
  const { seconds } = game;
  game.advance(3, new Vector2(1, 0));
  assert.deepEqual([game.isWon, game.seconds], [true, seconds]);
});

const small = { viewport: { width: 360, height: 420 }, hasTouch: true };

test("in Chromium, a key tilts marbles into a hole, and a finger starts the next game", async () =>
  visit(await serve(inCheckout("examples/marbles/dist")), small, async (page) => {
    await textOf(page, "#home", "0 of 3");
    await page.keyboard.down("ArrowUp");
    await textOf(page, "#falls", /[1-9]/);
    await page.keyboard.up("ArrowUp");
    await page.click("#restart");
    await textOf(page, "#falls", /^0$/);
    assert.equal(await page.textContent("#time"), "0.0");
    await dragFinger(
      page,
      [150, 180, 200, 220, 240, 260].map((x) => [x, 200]),
    );
    await textOf(page, "#time", /[1-9]/);
    assert.equal(await page.textContent("#banner"), "");
  }));
