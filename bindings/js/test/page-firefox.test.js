// Playwright needs a Firefox of its own making, so Puppeteer drives the system's by WebDriver BiDi.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { load } from "carom";
import puppeteer from "puppeteer-core";
import { desktop, nextFrames, programPath, textOf, visit } from "./browser.js";
import {
  dragMouse,
  hashInPage,
  hurried,
  hurryFrames,
  linkFrom,
  placesOn,
  press,
  sameEnding,
  site,
  spendShots,
  storedLinks,
  times,
  unpacked,
} from "./page-support.js";
import { comparedScenes, nativeRun } from "./support.js";

let firefox;
before(async () => {
  firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: programPath("firefox-esr"),
    timeout: 120_000,
    // Lets a page read the clipboard without asking.
    extraPrefsFirefox: { "dom.events.testing.asyncClipboard": true },
  });
});
after(() => firefox.close());

async function visitInFirefox(url, use) {
  const context = await firefox.createBrowserContext();
  const faults = [];
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    await page.setViewport(desktop.viewport);
    await page.evaluateOnNewDocument(hurryFrames);
    await page.goto(url);
    return await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits until the element is visible and its text matches, and returns that text. */
async function textInFirefox(page, selector, { source }) {
  for (;;) {
    await nextFrames(page);
    const text = await page.$eval(selector, (part) =>
      part.checkVisibility() ? part.textContent : "",
    );
    if (new RegExp(source).test(text)) return text;
  }
}

async function linkInFirefox(page, button) {
  await page.$eval(button, (part) => part.focus());
  await press(page, "Escape", "Enter");
  await textInFirefox(page, "#message", /The link is copied/);
  return page.evaluate(() => navigator.clipboard.readText());
}

const patience = { timeout: 300_000 };

test("Firefox gives the native bits", patience, () =>
  visitInFirefox(`${site}#bolas`, async (page) => {
    for (const [name, path, until] of comparedScenes()) {
      const hash = (await load(nativeRun(path, until, "carom"))).hash();
      assert.equal(await hashInPage(page, readFileSync(path), until), hash, name);
    }
  }),
);

test(
  "throws and gravity from Chromium replay in Firefox to the same hash, and Firefox's in Chromium",
  patience,
  async () => {
    const link = await visit(`${site}#scenes/turning-gravity`, hurried(), async (page) => {
      await textOf(page, "#readout", /t = [1-9]/);
      const at = await placesOn(page, "#scene-canvas");
      await press(page, "ArrowUp", "ArrowLeft", "g");
      await dragMouse(page, [at(0, -0.4), at(0.05, -0.2), at(0.1, 0)]);
      await textOf(page, "#readout", /t = ([6-9]|\d\d)/);
      return linkFrom(page, "#scene-share");
    });
    const longer = await visitInFirefox(link, async (page) => {
      assert.match(await textInFirefox(page, "#message", /replay (ended|is over)/), sameEnding);
      await press(page, "g", "b", "ArrowRight");
      await textInFirefox(page, "#readout", /t = \d\d/);
      return linkInFirefox(page, "#scene-share");
    });
    assert.ok(unpacked(longer).edits.length > unpacked(link).edits.length);
    await visit(longer, hurried(), (page) => textOf(page, "#message", sameEnding));
  },
);

test(
  "the same keys play the same game of Bolas in both browsers, through a reload and Back",
  patience,
  async () => {
    const link = await visit(`${site}#bolas/1`, hurried(), async (page) => {
      await textOf(page, "#stars", /\d/);
      await press(page, times(7, "ArrowRight"));
      await spendShots(page);
      return linkFrom(page, "#bolas-share");
    });
    const game = unpacked(link);
    await visitInFirefox(`${site}#bolas/1`, async (page) => {
      await textInFirefox(page, "#stars", /\d/);
      await press(page, times(7, "ArrowRight"));
      for (let turn = 0; turn < game.shots.length; turn++) {
        await press(page, " ");
        await nextFrames(page);
        while ((await page.$eval("#field", (field) => field.ariaBusy)) === "true")
          await nextFrames(page);
      }
      await page.click("#scenes-link");
      await textInFirefox(page, "#readout", /t =/);
      await page.reload();
      await textInFirefox(page, "#readout", /t =/);
      await page.evaluate(() => history.back());
      await textInFirefox(page, "#ending", /points/);
      assert.deepEqual(unpacked(await linkInFirefox(page, "#bolas-share")), game);
    });
    await visitInFirefox(link, async (page) => {
      assert.match(await textInFirefox(page, "#message", /replay (ended|is over)/), sameEnding);
    });
  },
);

test("links of the first release play in Firefox", patience, async () => {
  for (const fragment of storedLinks.slice(0, 2))
    await visitInFirefox(site + fragment, (page) =>
      textInFirefox(page, "#message", /replay is over/),
    );
});
