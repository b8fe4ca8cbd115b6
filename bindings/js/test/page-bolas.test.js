import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../page/compiled/bolas/game.js";
import { levels } from "../page/compiled/bolas/levels.js";
import { desktop, nextFrames, phone, textOf, visit } from "./browser.js";
import {
  dragFinger,
  dragMouse,
  hurried,
  linkFrom,
  placesOn,
  press,
  sameEnding,
  site,
  spendShots,
  textNow,
  times,
  turnEnd,
  unpacked,
} from "./page-support.js";
import { assertNear } from "./support.js";

const fullStock = "Pea × 1Ball × 2Boulder × 1";

/** After this many presses of →. */
const shotAt = (size, steps) => [
  size,
  Math.round(1e4 * Math.sin(0.02 * steps)),
  Math.round(1e4 * Math.cos(0.02 * steps)),
];

/** Every way to win level 1 in three shots from a few, with its score, the best first. */
async function waysToWin() {
  const ways = [];
  const search = (game, turns) => {
    if (game.phase() === "won") ways.push({ turns, score: game.state.score });
    if (game.phase() !== "aiming" || turns.length === 3) return;
    const size = [2, 1, 1][turns.length];
    for (const steps of [-30, -20, -10, 0, 10, 20, 30]) {
      const trial = game.copy();
      trial.shoot(shotAt(size, steps));
      trial.advance(100);
      search(trial, [...turns, { size, steps }]);
      trial.world.dispose();
    }
  };
  search(await Game.start(levels[0]), []);
  return ways.sort((a, b) => b.score - a.score);
}

async function play(page, { turns }) {
  let aim = 0;
  for (const { size, steps } of turns) {
    const arrows = times(Math.abs(steps - aim), steps > aim ? "ArrowRight" : "ArrowLeft");
    await press(page, String(size + 1), arrows, "Space");
    await turnEnd(page);
    aim = steps;
  }
}

/** The corners of the dotted line in the next frame, in the units of the field. */
const dottedLine = (page) =>
  page.locator("#field").evaluate(async (canvas) => {
    const context = canvas.getContext("2d");
    const scale = Math.min((canvas.clientWidth - 8) / 9, (canvas.clientHeight - 8) / 13);
    let [path, dotted] = [[], []];
    context.beginPath = () => (path = []);
    context.lineTo = (x, y) =>
      path.push([
        4.5 + (x - canvas.clientWidth / 2) / scale,
        6.5 - (y - canvas.clientHeight / 2) / scale,
      ]);
    context.stroke = () => context.getLineDash().length > 0 && (dotted = path);
    await new Promise(requestAnimationFrame);
    return dotted;
  });

test("a mouse plays Bolas to its end, and a link replays the game to the same score", () =>
  visit(`${site}#bolas`, hurried(), async (page) => {
    await textOf(page, "#stars", /^4$/);
    const at = await placesOn(page, "#field");
    await page.getByRole("button", { name: "Boulder" }).click();
    for (let turn = 0; await page.isHidden("#ending"); turn++) {
      await page.mouse.click(...at([0.3, -0.3, 0][turn % 3], 0));
      await turnEnd(page);
    }
    const score = await textOf(page, "#score", /[1-9]/);
    const link = await linkFrom(page, "#bolas-share");

    const { shots } = unpacked(link);
    assert.deepEqual([shots[0][0], Math.sign(shots[0][1]), Math.sign(shots[1][1])], [2, 1, -1]);
    const game = await Game.start(levels[0]);
    for (const shot of shots) assert.ok(game.shoot(shot) && game.advance(100));
    assert.equal(score, game.state.score.toLocaleString("en"));

    await visit(link, hurried(phone), async (other) => {
      await textOf(other, "#message", sameEnding);
      assert.deepEqual(
        [await other.textContent("#score"), await other.textContent("#best")],
        [score, "–"],
      );
    });
    await page.reload();
    await textOf(page, "#best", game.phase() === "won" ? score : "–");
  }));

test("a finger and the keys shoot in Bolas", () =>
  visit(`${site}#bolas/2`, phone, async (page) => {
    await textOf(page, "#stars", /^5$/);
    const at = await placesOn(page, "#field");
    await dragFinger(page, [at(0, 0), at(0, 0.55)]);
    await nextFrames(page);
    assert.equal(
      await page.getAttribute("#field", "aria-busy"),
      "false",
      "letting go outside must not shoot",
    );
    await dragFinger(page, [at(0, 0), at(0.2, 0)]);
    await textOf(page, "#shots", /Ball × 1/);
    await textOf(page, "#score", /[1-9]/);
    await page.keyboard.press("r");
    await textOf(page, "#shots", /Ball × 2/);
    for (const key of ["3", "ArrowLeft", "Space"]) await page.keyboard.press(key);
    await textOf(page, "#shots", /Boulder × 0/);
  }));

test("a win is kept as the best, but not over a higher score from another of the browser's tabs", () =>
  visit(`${site}#bolas/1`, hurried(phone), async (page) => {
    await textOf(page, "#stars", /^4$/);
    const other = await page.context().newPage();
    await other.goto(`${site}#bolas/1`);
    await textOf(other, "#best", "–");
    await page.bringToFront();
    const ways = await waysToWin();
    const [best, worse] = [ways[0], ways.at(-1)];
    assert.ok(worse.score < best.score);
    await play(page, best);
    await textOf(page, "#ending", /A new best/);
    await other.bringToFront();
    await play(other, worse);
    assert.doesNotMatch(await textOf(other, "#ending", /Cleared/), /new best/);
    await other.reload();
    assert.equal(await textOf(other, "#best", /\d/), best.score.toLocaleString("en"));
  }));

test("a best score that the first release stored is shown", () =>
  visit(`${site}#bolas/3`, phone, async (page) => {
    await page.evaluate(() => localStorage.setItem("carom.bolas.1.best.3", "4320"));
    await page.reload();
    await textOf(page, "#best", "4,320");
  }));

test("Space shoots after a level, a size or Retry is chosen by keyboard", () =>
  visit(`${site}#bolas/1`, desktop, async (page) => {
    await textOf(page, "#stars", /^4$/);
    for (const [name, key, stock] of [
      ["2", "Enter", "Pea × 2Ball × 1Boulder × 1"],
      ["Retry", "Space", "Pea × 2Ball × 1Boulder × 1"],
      ["3", "Space", "Pea × 3Ball × 0Boulder × 1"],
      ["Retry", "Enter"],
      ["Pea × 3", "Enter", "Pea × 2Ball × 1Boulder × 1"],
    ]) {
      await page.getByRole("button", { name, exact: true }).press(key);
      await nextFrames(page);
      if (!stock) continue;
      await press(page, "Space");
      assert.equal(await textNow(page, "#shots"), stock, name);
    }
  }));

test("one more Space or click leaves the result, and Enter goes on", () =>
  visit(`${site}#bolas/1`, hurried(phone), async (page) => {
    await page.locator("#go-on").evaluate((button) => {
      new MutationObserver(() => {
        const { x, y, width, height } = button.getBoundingClientRect();
        if (width > 0)
          window.firstUnderPointer ??= document.elementFromPoint(x + width / 2, y + height / 2).id;
      }).observe(button.closest("#ending"), { attributes: true });
    });
    await spendShots(page);
    assert.equal(await page.evaluate("firstUnderPointer"), "field");
    await press(page, "Space", "Space");
    await nextFrames(page);
    assert.ok(await page.isVisible("#ending"));
    await press(page, "Enter");
    await textOf(page, "#score", /^0$/);
  }));

test("a double click or a double tap on the result's button fires no shot", async () => {
  for (const device of [desktop, phone]) {
    await visit(`${site}#bolas/1`, hurried(device), async (page) => {
      await spendShots(page);
      await page.click("#go-on", { trial: true });
      const [x, y] = (await placesOn(page, "#go-on"))(0, 0);
      const session = await page.context().newCDPSession(page);
      const start = Date.now() / 1000;
      const click = async (clickCount, timestamp) => {
        for (const isDown of [true, false]) {
          await (device === phone
            ? session.send("Input.dispatchTouchEvent", {
                type: isDown ? "touchStart" : "touchEnd",
                touchPoints: isDown ? [{ x, y }] : [],
                timestamp,
              })
            : session.send("Input.dispatchMouseEvent", {
                type: isDown ? "mousePressed" : "mouseReleased",
                button: "left",
                x,
                y,
                clickCount,
                timestamp,
              }));
        }
      };
      await click(1, start);
      await textOf(page, "#score", /^0$/);
      await click(2, start + 0.2);
      assert.match(await textNow(page, "#shots"), /Ball × 2/);
      await click(1, start + 1.2);
      await textOf(page, "#shots", /Ball × 1/);
    });
  }
});

test("letting go on any side of the field shoots nothing", async () => {
  for (const [device, drag] of [
    [desktop, dragMouse],
    [{ ...phone, viewport: { width: 400, height: 600 } }, dragFinger],
  ]) {
    await visit(`${site}#bolas/1`, device, async (page) => {
      await textOf(page, "#stars", /^4$/);
      const { width, height } = await page.locator("#field").boundingBox();
      const at = await placesOn(page, "#field");
      // Just outside the walls, which stand 4 pixels inside the canvas where they fill it.
      const side = (4.5 * Math.min((width - 8) / 9, (height - 8) / 13) + 2) / width;
      for (const end of [at(side, 0), at(-side, 0), at(0, 0.52), at(0, -0.505)]) {
        await drag(page, [at(0, 0), end]);
        assert.equal(await textNow(page, "#shots"), fullStock);
      }
      await drag(page, [at(0, 0), at(0.9 * side, 0)]);
      await textOf(page, "#shots", /Ball × 1/);
    });
  }
});

test("the dotted line of a shot that stops early ends where the shot does", () =>
  visit(`${site}#bolas/1`, hurried(), async (page) => {
    await textOf(page, "#stars", /^4$/);
    await press(page, times(25, "ArrowRight"), "Space");
    await turnEnd(page);
    await press(page, "1", times(19, "ArrowLeft"));

    const game = await Game.start(levels[0]);
    game.shoot(shotAt(1, 25));
    game.advance(100);
    game.shoot(shotAt(0, 6));
    const { ball } = game.state.turn;
    let last;
    for (; game.state.turn; game.advance(1e-3)) last = game.world.position(ball);
    assertNear((await dottedLine(page)).at(-1), last, 1e-4);
  }));

test("Bolas says how to shoot, what rings and sizes mean, and the level's hint, on any device", async () => {
  const sideways = { ...phone, viewport: { width: 700, height: 360 } };
  for (const [device, how] of [
    [desktop, /click to shoot/],
    [phone, /finger.*let go to shoot/],
    [sideways, /finger.*let go to shoot/],
  ]) {
    await visit(`${site}#bolas/2`, device, async (page) => {
      await textOf(page, "#stars", /^5$/);
      const shown = await page.innerText("#rules");
      for (const pattern of [how, /Rings mark/, /pea is fast.*boulder ploughs/])
        assert.match(shown, pattern);
      const { y, height } = await page.getByText(levels[1].hint).boundingBox();
      assert.ok(y + height <= device.viewport.height);
    });
  }
});
