import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { desktop, nextFrames, phone, textOf, visit } from "./browser.js";
import {
  dragFinger,
  dragMouse,
  drop,
  hurried,
  linkFrom,
  openScene,
  placesOn,
  press,
  sameEnding,
  site,
  textNow,
  unpacked,
} from "./page-support.js";
import { assertNear, builtInScene, inCheckout, nativeRun } from "./support.js";

const room = { min: [-9, -9], max: [9, 9] };

/** How far the scene's clock goes in frames that are said to take a second. */
const paceOf = (page) =>
  page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const clock = () => parseFloat(document.querySelector("#readout").textContent.slice(4));
    let [before, seconds] = [await frame(), 0];
    const start = clock();
    while (seconds < 0.5) {
      const now = await frame();
      seconds += Math.min((now - before) / 1000, 0.1);
      before = now;
    }
    return (clock() - start) / seconds;
  });

test("every built-in scene runs", () =>
  visit(`${site}#scenes`, desktop, async (page) => {
    for (const name of readdirSync(inCheckout("scenes")).map((file) => file.replace(".json", ""))) {
      await page.selectOption("#scene-list", name);
      await textOf(
        page,
        "#description",
        { pinball: "pinball table", maze: "A maze" }[name] ??
          JSON.parse(builtInScene(name)).description,
      );
      await nextFrames(page);
      await textOf(page, "#readout", /t = [\d.]*[1-9]/);
      assert.equal(await page.isVisible("#message"), false, name);
      assert.doesNotMatch(await page.textContent("#scenes"), /times (faster|slower)/, name);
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
      await textOf(page, "#readout", / [1-9]\d* collision/);
      const link = await linkFrom(page, "#scene-share");
      const { edits } = unpacked(link);
      assert.ok(edits.some(([, ball, x, , force]) => ball === 0 && x > 2 && force > 0));
      assert.deepEqual(
        edits.slice(-2).map((edit) => edit.length),
        [2, 4],
        "it lets go, and throws",
      );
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

test("a scene that is too heavy for real time says so, and leaves the page alive", () =>
  visit(site, desktop, async (page) => {
    const ball = { position: [5, 1 + 5e-7], velocity: [1, 100], radius: 1 };
    await openScene(page, { box: { min: [0, 0], max: [9, 2 + 1e-6] }, balls: [ball] });
    await textOf(page, "#readout", /\d,\d{3} collisions/);
    await textOf(page, "#notes", /too heavy/);
    await page.click("#pause");
    await textOf(page, "#pause", "Play");
  }));

test("a click on a ball changes nothing, paused or playing, and a drag sets a paused scene going", () =>
  visit(site, desktop, async (page) => {
    await openScene(page, {
      box: room,
      balls: [{ position: [0, 0], velocity: [0.1, 0], radius: 6, mass: 200 }],
    });
    const at = await placesOn(page, "#scene-canvas");
    const [x, y] = at(0, 0);
    const click = () =>
      dragMouse(page, [
        [x, y],
        [x + 2, y],
        [x + 2, y + 1],
      ]);
    await press(page, "Space", "r");
    const paused = await textNow(page, "#readout");
    assert.match(paused, /energy 1\.00000$/);
    await click();
    assert.deepEqual(
      [await textNow(page, "#readout"), await page.textContent("#pause")],
      [paused, "Play"],
    );

    await press(page, "Space");
    await click();
    assert.match(await textNow(page, "#readout"), /energy 1\.00000$/);

    await press(page, "Space", "r");
    await dragMouse(page, [at(0, 0), at(0.02, 0), at(0.04, 0)]);
    assert.equal(await textNow(page, "#pause"), "Pause");
  }));

test("a press whose release the page never hears of lets go of its ball", () =>
  visit(site, desktop, async (page) => {
    const balls = [{ position: [0, 0], velocity: [0.1, 0], radius: 6, mass: 200 }];
    await openScene(page, { box: room, balls });
    const [x, y] = (await placesOn(page, "#scene-canvas"))(0, 0);
    await page.evaluate(() =>
      addEventListener("pointerup", (up) => up.stopImmediatePropagation(), true),
    );
    await page.mouse.click(x, y);
    await page.mouse.move(x + 50, y);
    const before = await textNow(page, "#readout");
    const after = await textNow(page, "#readout");
    assert.notEqual(after, before);
    assert.match(after, /energy 1\.00000$/);
  }));

test("a scene plays in real time whatever its duration, and says so if its units forbid that", () =>
  visit(site, desktop, async (page) => {
    for (const [duration, speed, pace, note] of [
      [3600, 5, 1, ""],
      [0.01, 5, 1, ""],
      [10, 5e9, 1e-9, "Shown 1e+9 times slower than the scene's clock"],
      [3600, 5e-3, 1000, "Shown 1,000 times faster than the scene's clock"],
    ]) {
      const balls = [{ position: [0, 0], velocity: [speed, 0], radius: 1 }];
      await openScene(page, { duration, balls, box: room });
      assertNear((await paceOf(page)) / pace, 1, 0.01);
      assert.equal(await page.textContent("#notes"), note);
    }
  }));

test("the user's gravity outlasts the timeline, in a reload and a link too, until Restart", () =>
  visit(site, hurried(), async (page) => {
    const timeline = [1, 2, 1e5].map((time) => ({ time, gravity: [-3, 0] }));
    await openScene(page, {
      box: room,
      gravity: [0, -3],
      timeline,
      balls: [{ position: [0, 0], radius: 1 }],
    });
    await press(page, "Space", "r");
    await page.getByRole("button", { name: "Up" }).click();
    const chosen = '#gravity [aria-pressed="true"]';
    await textOf(page, chosen, "↑");
    await page.reload();
    await page.getByRole("button", { name: "Play" }).click();
    await textOf(page, "#readout", /t = ([3-9]|\d\d)/);
    assert.equal(await page.textContent(chosen), "↑");
    await textOf(page, "#notes", /replaces the scene's timeline/);
    await visit(await linkFrom(page, "#scene-share"), hurried(), async (other) => {
      await textOf(other, "#message", sameEnding);
      assert.equal(await other.textContent(chosen), "↑");
    });
    await press(page, "r");
    await textOf(page, chosen, "←");
  }));

test("a plane in 3D shows as a surface, whichever way it faces and wherever its position is", () =>
  visit(site, desktop, async (page) => {
    const paintedShare = () =>
      page.locator("#scene-canvas").evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return (
          data.filter((alpha, index) => index % 4 === 3 && alpha > 0 && alpha < 128).length /
          canvas.height ** 2
        );
      });
    // The last is seen edge on. A line of the same length paints less than 0.004.
    for (const [normal, position, least] of [
      [[0, 1, 0], [0, -3, 0], 0.05],
      [[0, 0, 1], [500, 0, -3], 0.05],
      [[-1, 0, 0], [3, 0, 0], 0.05],
      [[1, 2, 3], [-1, -1, -1], 0.05],
      [[4, 0, -3], [-3, 0, 0], 0.008],
    ]) {
      const obstacles = [{ type: "plane", position, normal }];
      await openScene(page, { obstacles, balls: [{ position: [0, 0, 0], radius: 1 }] });
      await nextFrames(page);
      const share = await paintedShare();
      assert.ok(share > least, `${share} for the normal ${normal}`);
    }
  }));

test("Galperin's balls pause at the count of their caption, and say why it grows after that", () =>
  visit(`${site}#scenes/galperin`, hurried(), async (page) => {
    await textOf(page, "#readout", /t = (1[6-9]|[2-9]\d)\./);
    assert.match(await textNow(page, "#readout"), /^t = 16\.00 · 3,141 collisions/);
    await page.getByRole("button", { name: "Play" }).click();
    await textOf(page, "#readout", /3,14[2-9] collisions/);
    await textOf(page, "#notes", /far wall/);
  }));
