// The address names what is shown, and each tab keeps its state.
import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, nextFrames, phone, textOf, visit } from "./browser.js";
import {
  drop,
  follow,
  fragmentOf,
  hurried,
  linkFrom,
  openScene,
  press,
  site,
  spendShots,
  storedLinks,
  textNow,
  turnEnd,
} from "./page-support.js";

const chosenExperiment = '#experiments [aria-pressed="true"]';
const offline = { ...desktop, expectedErrors: /Failed to load resource/ };
const lone = {
  box: { min: [0, 0], max: [9, 9] },
  balls: [{ position: [4, 4], velocity: [1, 2], radius: 1 }],
};

async function openTab(page, id) {
  await page.click(`#${id}-link`);
  await page.waitForSelector(`#${id}`);
}

/** Pushes a ball, and stops after its next hit. Returns what the readout then says. */
async function playWithScene(page) {
  await textOf(page, "#readout", /t =/);
  await press(page, "ArrowUp", "n");
  await textOf(page, "#readout", /hits/);
  await press(page, "Space", "Space");
  return textNow(page, "#readout");
}

/** Returns the score and the shots that are left. */
async function shootOnce(page) {
  await textOf(page, "#stars", /\d/);
  await press(page, "Space");
  await turnEnd(page);
  return boardOf(page);
}

async function boardOf(page) {
  await textOf(page, "#score", /\d/);
  return [await textNow(page, "#score"), await page.textContent("#shots")];
}

async function readoutOf(page) {
  await textOf(page, "#readout", /t =/);
  return textNow(page, "#readout");
}

test("Back and Forward find each tab as it was left", () =>
  visit(`${site}#bolas/2`, hurried(), async (page) => {
    const board = await shootOnce(page);
    await follow(page, "scenes/cradle");
    const readout = await playWithScene(page);
    await openTab(page, "compare");
    await textOf(page, "#stepped .wrong", /\d/);
    await page.click("#compare-pause");
    const gauges = await textNow(page, "#stepped dl");

    await page.goBack();
    assert.equal(await readoutOf(page), readout);
    await page.goBack();
    assert.deepEqual(await boardOf(page), board);
    await page.goForward();
    await page.goForward();
    await page.waitForSelector("#compare");
    assert.equal(await textNow(page, "#stepped dl"), gauges);
  }));

test("Back goes through the experiments to the first, and each view has its own title", () =>
  visit(site, desktop, async (page) => {
    await textOf(page, chosenExperiment, "A crowd");
    const titles = [await page.title()];
    await page.getByRole("button", { name: "A line" }).click();
    await textOf(page, chosenExperiment, "A line");
    // Choosing what is shown adds no step to the way back.
    await page.getByRole("button", { name: "A line" }).click();
    await openTab(page, "compare");
    titles.push(await page.title());
    await page.goBack();
    await textOf(page, chosenExperiment, "A crowd");
    for (const [tab, ready] of [
      ["scenes", "#readout"],
      ["bolas", "#stars"],
    ]) {
      await openTab(page, tab);
      await textOf(page, ready, /\d/);
      titles.push(await page.title());
    }
    assert.deepEqual(titles, [
      "A crowd · Side by side · carom",
      "A line · Side by side · carom",
      "turning-gravity · Scenes · carom",
      "Orchard · Bolas · carom",
    ]);
  }));

test("after a change of tab, the address and a reload give the same experiment, scene and level", () =>
  visit(`${site}#compare/fast`, desktop, async (page) => {
    await textOf(page, chosenExperiment, "A fast ball");
    await page.locator("#frame-rate").fill("1");
    await openTab(page, "scenes");
    await page.selectOption("#scene-list", "bowl");
    await textOf(page, "#description", /bowl/);
    await openTab(page, "bolas");
    await page.getByRole("button", { name: "4" }).click();
    for (const [tab, fragment, selector, text] of [
      ["compare", "#compare/fast/10", "#compare", /(^|\s)10 frames.*fence/s],
      ["scenes", "#scenes/bowl", "#description", /bowl/],
      ["bolas", "#bolas/4", "#level-name", "The keep"],
    ]) {
      await openTab(page, tab);
      assert.equal(await fragmentOf(page), fragment);
      await page.reload();
      await textOf(page, selector, text);
    }
  }));

test("a game outlasts a reload and a visit to another level, and so does its result", () =>
  visit(`${site}#bolas/1`, hurried(phone), async (page) => {
    const board = await shootOnce(page);
    await page.reload();
    assert.deepEqual(await boardOf(page), board);
    for (const name of ["1", "2", "1"])
      await page.getByRole("button", { name, exact: true }).click();
    assert.deepEqual(await boardOf(page), board);

    await spendShots(page);
    const link = await linkFrom(page, "#bolas-share");
    await page.getByRole("button", { name: "3", exact: true }).click();
    await page.reload();
    await textOf(page, "#level-name", "Bumpers");
    await page.goBack();
    assert.equal(await linkFrom(page, "#bolas-share"), link);
  }));

test("a dropped file and the throws in it outlast a reload and a visit to another scene", () =>
  visit(site, desktop, async (page) => {
    await openScene(page, lone, "моя сцена (1).json");
    const readout = await playWithScene(page);
    const link = await linkFrom(page, "#scene-share");
    await page.selectOption("#scene-list", "cradle");
    await textOf(page, "#description", /touching balls/);
    await page.reload();
    await page.selectOption("#scene-list", { label: "моя сцена (1).json" });
    await textOf(page, "#description", /моя/);
    assert.equal(await readoutOf(page), readout);
    await page.reload();
    assert.equal(await readoutOf(page), readout);
    assert.equal(await linkFrom(page, "#scene-share"), link);

    await press(page, "r", "Space");
    await page.reload();
    await textOf(page, "#readout", /energy/);
    assert.equal(await page.isVisible("#message"), false);
  }));

test("where storage is refused the page works, and asks before a reload loses a game", () => {
  const prepare = (page) =>
    page.addInitScript(() => {
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("refused", "SecurityError");
          },
        });
    });
  return visit(`${site}#bolas/1`, { ...phone, prepare }, async (page) => {
    const questions = [];
    page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept());
    await page.getByRole("button", { name: "Pea" }).click();
    await page.reload();
    assert.deepEqual(questions, []);
    await page.getByRole("button", { name: "Pea" }).click();
    await press(page, "Space");
    await page.reload();
    assert.deepEqual(questions, ["beforeunload"]);
  });
});

test("a broken file leaves the address and the tab as they were", () =>
  visit(site, desktop, async (page) => {
    for (const [fragment, ready] of [
      [storedLinks[0], "#readout"],
      ["#bolas/2", "#stars"],
    ]) {
      await follow(page, fragment);
      await textOf(page, ready, /\d/);
      await drop(page, "broken.json", "{");
      await textOf(page, ".problem", /broken\.json/);
      assert.equal(await fragmentOf(page), fragment);
      assert.ok(await page.isVisible(ready));
    }
  }));

test("after a failed fetch the list and the address name the scene shown, and a retry clears the error", () =>
  visit(`${site}#scenes/cradle`, offline, async (page) => {
    await textOf(page, "#readout", /t =/);
    await page.route("**/bowl.json", (route) => route.abort(), { times: 1 });
    await page.selectOption("#scene-list", "bowl");
    await textOf(page, ".problem", /./);
    await nextFrames(page);
    assert.deepEqual(
      [await page.inputValue("#scene-list"), await fragmentOf(page)],
      ["cradle", "#scenes/cradle"],
    );
    assert.match(await page.textContent(".problem"), /Cannot load built-in\/bowl\.json/);
    await page.selectOption("#scene-list", "bowl");
    await textOf(page, "#description", /bowl/);
    assert.equal(await page.isVisible("#message"), false);
  }));

test("an address that fails to load stays, and Try again opens it", async () => {
  for (const file of ["index.txt", "bowl.json", "reader.wasm.js", "engine-2d.wasm.js"]) {
    const prepare = (page) => page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await visit(`${site}#scenes/bowl`, { ...offline, prepare }, async (page) => {
      await textOf(page, "#failure", new RegExp(`(Cannot load|did not arrive).*${file}`));
      assert.equal(await fragmentOf(page), "#scenes/bowl");
      await page.getByRole("button", { name: "Try again" }).click();
      await textOf(page, "#description", /bowl/);
      assert.equal(await page.isVisible("#failure"), false);
    });
  }
});

test("the page says that it is loading, and a load that is overtaken changes nothing", () => {
  const gates = new Map(["main.js", "engine-2d.wasm.js", "bowl.json"].map((file) => [file, {}]));
  for (const gate of gates.values()) gate.opened = new Promise((open) => (gate.open = open));
  const prepare = async (page) => {
    for (const [file, { opened }] of gates)
      await page.route(`**/${file}`, (route) => opened.then(() => route.continue()));
  };
  return visit(`${site}icon.svg`, { ...desktop, prepare }, async (page) => {
    await page.goto(`${site}#scenes/cradle`, { waitUntil: "commit" });
    await textOf(page, "#loading", "Loading");
    const engine = page.waitForRequest("**/engine-2d.wasm.js");
    gates.get("main.js").open();
    await engine;
    assert.ok(await page.isVisible("#loading"));
    gates.get("engine-2d.wasm.js").open();
    await textOf(page, "#readout", /t =/);
    assert.equal(await page.isVisible("#loading"), false);

    await page.selectOption("#scene-list", "bowl");
    await textOf(page, "#loading", "Loading");
    await openTab(page, "bolas");
    gates.get("bowl.json").open();
    await page.waitForFunction(() => document.querySelector("#scene-list").value === "cradle");
    assert.deepEqual([await fragmentOf(page), await page.isVisible("#bolas")], ["#bolas/1", true]);
  });
});

test("a script that does not arrive is a message", () => {
  const prepare = (page) => page.route("**/game.js", (route) => route.abort());
  return visit(site, { ...offline, prepare }, (page) => textOf(page, "main", /did not load/));
});
