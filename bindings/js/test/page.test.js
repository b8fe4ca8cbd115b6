import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { load } from "carom";
import { Game } from "../page/compiled/bolas/game.js";
import { levels } from "../page/compiled/bolas/levels.js";
import { desktop, nextFrames, phone, serve, textOf, visit } from "./browser.js";
import {
  assertNear,
  builtInScene,
  comparedScenes,
  inCheckout,
  nativeRun,
  setting,
  temporary,
} from "./support.js";

const site = await serve(setting("CAROM_SITE"));
const sameEnding = /ended exactly as it did/;
const revision = (await load('{"balls": []}')).physicsRevision();

const packed = (fields) => `1~${deflateSync(JSON.stringify(fields)).toString("base64url")}`;
const unpacked = (link) => JSON.parse(inflateSync(Buffer.from(link.split("~")[1], "base64url")));
const follow = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);

async function linkFrom(page, button) {
  await page.click(button);
  await textOf(page, "#message", /The link is/);
  return page.url();
}

/** The browser's own drag, of a file on disk. */
async function drop(page, name, content) {
  writeFileSync(temporary(name), content);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [temporary(name)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

async function dragFinger(page, points) {
  const session = await page.context().newCDPSession(page);
  for (const [index, [x, y]] of points.entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: index ? "touchMove" : "touchStart",
      touchPoints: [{ x, y }],
    });
    await nextFrames(page);
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function dragMouse(page, points) {
  for (const [index, point] of points.entries()) {
    await page.mouse.move(...point);
    if (index === 0) await page.mouse.down();
    await nextFrames(page);
  }
  await page.mouse.up();
}

/** From a canvas's centre, in shares of its width and height. */
async function placesOn(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return (right, up) => [x + width * (0.5 + right), y + height * (0.5 - up)];
}

const isBusy = (page, busy) => page.waitForSelector(`#field[aria-busy="${busy}"]`);

test("Chromium gives the native bits, from scenes and from native snapshots", () =>
  visit(`${site}#bolas`, desktop, async (page) => {
    for (const [name, path, until] of comparedScenes()) {
      const hash = (await load(nativeRun(path, until, "carom"))).hash();
      for (const bytes of [readFileSync(path), nativeRun(path, until * 0.7, "carom")]) {
        const theirs = await page.evaluate(
          async ([base64, time]) => {
            const { load } = await import("./carom/index.js");
            const world = await load(
              Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
            );
            world.advanceTo(time);
            return world.hash();
          },
          [bytes.toString("base64"), until],
        );
        assert.equal(theirs, hash, name);
      }
    }
  }));

test("every part of the page fits a phone's width and a desktop's", async () => {
  for (const device of [phone, desktop]) {
    await visit(site, device, async (page) => {
      for (const [tab, ready] of [
        ["compare", "#exact dd"],
        ["scenes", "#readout"],
        ["bolas", "#stars"],
      ]) {
        await page.click(`#${tab}-link`);
        await textOf(page, ready, /\d/);
        const size = await page.evaluate(() => ({
          width: document.documentElement.scrollWidth,
          height: document.documentElement.scrollHeight,
        }));
        assert.deepEqual(size, device.viewport, tab);
      }
    });
  }
});

test("side by side, only the frame-stepped loop goes wrong", () =>
  visit(site, desktop, async (page) => {
    await page.locator("#frame-rate").fill("1");
    await textOf(page, "#frame-rate-text", /^10$/);
    for (const [name, fault] of [
      ["A line", "Off their marks"],
      ["A fast ball", "Times through"],
      ["A crowd", "Balls sunk in"],
    ]) {
      await page.getByRole("button", { name }).click();
      await textOf(page, "#stepped dl div:has(.wrong)", new RegExp(fault));
      assert.deepEqual(await page.locator("#exact dd").allTextContents(), [
        "100.00%",
        "0.00 radii",
        "0",
      ]);
    }
  }));

test("every built-in scene runs", () =>
  visit(`${site}#scenes`, desktop, async (page) => {
    for (const name of readdirSync(inCheckout("scenes")).map((file) => file.replace(".json", ""))) {
      await page.selectOption("#scene-list", name);
      await textOf(
        page,
        "#description",
        name === "pinball" ? "pinball table" : JSON.parse(builtInScene(name)).description,
      );
      await nextFrames(page);
      await textOf(page, "#readout", /t = [\d.]*[1-9]/);
      assert.equal(await page.isVisible("#message"), false, name);
    }
  }));

test("the keys stop at the next collision, push a ball and turn gravity", () =>
  visit(`${site}#scenes/cradle`, desktop, async (page) => {
    await textOf(page, "#readout", /t =/);
    for (const key of ["Space", "r", "n"]) await page.keyboard.press(key);
    // The striker has 3 to go, at a speed of 4.
    await textOf(
      page,
      "#readout",
      /^t = 0\.750000000 · (striker hits ball 1|ball 1 hits striker)$/,
    );
    for (const key of ["b", "ArrowUp", "g", "s"]) await page.keyboard.press(key);
    await textOf(page, '#gravity [aria-pressed="true"]', "↓");
    await textOf(page, '#slow[aria-pressed="true"]', "Slow");
    const link = await linkFrom(page, "#scene-share");
    const [push, pull] = unpacked(link).edits;
    assertNear(push, [0.75, 0, 0, Math.hypot(16, 4) / 4], 1e-3);
    assertNear(pull, [0.75, -1, 0, -Math.hypot(16, 4) / 2], 1e-3);
    await visit(link, desktop, (other) => textOf(other, "#message", sameEnding));
  }));

for (const [name, device, drag] of [
  ["mouse", desktop, dragMouse],
  ["finger", phone, dragFinger],
]) {
  test(`a ${name} carries a ball of a dropped scene, and a link replays that`, () =>
    visit(site, device, async (page) => {
      const scene = {
        description: "Two at rest",
        box: { min: [-9, -9], max: [9, 9] },
        balls: [
          { position: [0, 0], radius: 1 },
          { position: [3, 0], radius: 1 },
        ],
      };
      await drop(page, "two.json", JSON.stringify(scene));
      await textOf(page, "#readout", / 0 collisions · energy 0\.0+$/);
      const at = await placesOn(page, "#scene-canvas");
      await drag(
        page,
        [0, 0.04, 0.08, 0.12, 0.16, 0.2, 0.24].map((right) => at(right, 0)),
      );
      await textOf(page, "#readout", / [1-9]\d* collisions/);
      const link = await linkFrom(page, "#scene-share");
      assert.ok(unpacked(link).edits.some(([, ball, vx]) => ball === 0 && vx > 0));
      await visit(link, device === phone ? desktop : phone, (other) =>
        textOf(other, "#message", sameEnding),
      );
    }));
}

test("a bad file is a message, loses nothing, and its names stay text", () =>
  visit(`${site}#scenes/cradle`, desktop, async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await textOf(page, "#description", /line of touching balls/);
    await drop(
      page,
      `${markup}.json`,
      `{"balls": [\n{"position": [0, 0], "radius": -1, "${markup}": 1}]}`,
    );
    const message = await textOf(page, "#message-text", /line 2/);
    assert.ok(
      message.startsWith(`${markup}.json: `) && message.includes(`unknown key "${markup}"`),
      message,
    );
    await drop(page, "photo.png", readFileSync(inCheckout("docs/pool.png")));
    await textOf(page, "#message-text", /^photo.png: this is neither a JSON scene nor a snapshot/);
    assert.equal(await page.inputValue("#scene-list"), "cradle");

    const balls = [
      { position: [0, 0], velocity: [1, 0], radius: 1, name: markup },
      { position: [20, 0], radius: 1 },
    ];
    await drop(page, `${markup}.json`, JSON.stringify({ description: markup, balls }));
    await textOf(page, "#description", markup);
    await page.click("#next");
    await textOf(page, "#readout", markup);
    assert.equal(await page.locator("main img, #message img").count(), 0);
  }));

test("the chooser opens a native snapshot", () =>
  visit(`${site}#scenes`, desktop, async (page) => {
    const buffer = nativeRun(inCheckout("scenes/galperin.json"), 16, "carom");
    await page.setInputFiles("#file", {
      name: "pi.carom",
      mimeType: "application/octet-stream",
      buffer,
    });
    await textOf(page, "#readout", /3,14\d collisions/);
  }));

test("a scene that is too heavy for real time leaves the page alive", () =>
  visit(site, desktop, async (page) => {
    const ball = { position: [5, 5], velocity: [1e12, 3e11], radius: 1 };
    await drop(
      page,
      "heavy.json",
      JSON.stringify({ box: { min: [0, 0], max: [9, 9] }, balls: [ball] }),
    );
    await textOf(page, "#readout", /\d,\d{3} collisions/);
    await page.click("#pause");
    await textOf(page, "#pause", "Play");
  }));

test("a bad link is a message", () =>
  visit(site, desktop, async (page) => {
    const replay = { name: "cradle", edits: [], until: 0.1, hash: "0", revision };
    const cases = [
      ["nowhere", /no part "nowhere"/],
      ["scenes/index", /no scene "index"/],
      ["compare/soup", /no experiment "soup"/],
      [`scenes/${packed(replay).slice(0, -9)}`, /cut short/],
      ["scenes/2~AAAA", /newer version/],
      ["scenes/1~!", /cut short/],
      [`scenes/${packed(null)}`, /name is not text/],
      [`scenes/${packed({ name: " ".repeat(2 ** 25) })}`, /more than 32 MB/],
      [`scenes/${packed({ name: "<b>x", file: "ew" })}`, /^<b>x: .*broken JSON/],
      [`scenes/${packed({ ...replay, edits: [[0, 6, 1, 1]] })}`, /edit 0 names no ball/],
      [
        `scenes/${packed({ ...replay, edits: [[0, 0, 1]] })}`,
        /item 0 of its edits is not 4 numbers/,
      ],
      [`scenes/${packed({ ...replay, edits: [[-1, 0, 1, 1]] })}`, /goes back in time/],
      [`scenes/${packed({ ...replay, edits: [[0, 0, 1e300, 1]] })}`, /velocity/],
      [`scenes/${packed(replay)}`, /ended otherwise/],
      [`scenes/${packed({ ...replay, revision: "new" })}`, /revision is not a number/],
      ["bolas/99", /levels 1 to/],
      [
        `bolas/${packed({ level: 1, shots: [[7, 0, 1]], hash: "", revision })}`,
        /shot 1 is missing or not allowed/,
      ],
    ];
    for (const [fragment, pattern] of cases) {
      await follow(page, fragment);
      await textOf(page, ".problem #message-text", pattern);
    }
  }));

test("a link from other physics plays to its end, and says why that may differ", async () => {
  const stored = readFileSync(new URL("fixtures/links-1.txt", import.meta.url), "utf8");
  const unfinished = `#bolas/${packed({ level: 1, shots: [], hash: "" })}`;
  for (const fragment of [...stored.trim().split("\n"), unfinished]) {
    await visit(site + fragment, phone, async (page) => {
      await textOf(
        page,
        "#message",
        /replay is over.* revision 1 of the physics.* end differently/,
      );
      assert.equal(await page.locator(".problem").count(), 0);
    });
  }
  const long = { name: "cradle", edits: [], until: 1e6, hash: "0", revision: revision + 1 };
  await visit(`${site}#scenes/${packed(long)}`, phone, (page) =>
    textOf(page, "#message-text", /^This link was made with revision/),
  );
});

test("a mouse plays Bolas to its end, and a link replays the game to the same score", () =>
  visit(`${site}#bolas`, desktop, async (page) => {
    await textOf(page, "#stars", /^4$/);
    const at = await placesOn(page, "#field");
    await page.getByRole("button", { name: "Boulder" }).click();
    for (let turn = 0; await page.isHidden("#ending"); turn++) {
      await page.mouse.click(...at([0.3, -0.3, 0][turn % 3], 0));
      await isBusy(page, true);
      await isBusy(page, false);
    }
    const score = await textOf(page, "#score", /[1-9]/);
    const link = await linkFrom(page, "#bolas-share");

    const { shots } = unpacked(link);
    assert.deepEqual([shots[0][0], Math.sign(shots[0][1]), Math.sign(shots[1][1])], [2, 1, -1]);
    const game = await Game.start(levels[0]);
    for (const shot of shots) assert.ok(game.shoot(shot) && game.advance(100));
    assert.equal(score, game.state.score.toLocaleString("en"));

    await visit(link, phone, async (other) => {
      await textOf(other, "#message", sameEnding);
      assert.deepEqual(
        [await other.textContent("#score"), await other.textContent("#best")],
        [score, "–"],
      );
    });
    await follow(page, "bolas/1");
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
