import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, nextFrames, phone, textOf, visit } from "./browser.js";
import { site } from "./page-support.js";

const tabs = [
  ["compare", "#exact dd"],
  ["scenes", "#readout"],
  ["bolas", "#stars"],
  ["golf", "#strokes"],
];

/** Runs in the page. Names each control, picture or figure that is cut off, tiny or under another. */
function flawsOfLayout() {
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const parts = [
    ...document.querySelectorAll(
      "h1, h2, nav a, button, select, input, .stage canvas, dt, dd, #readout",
    ),
  ]
    .filter((part) => part.checkVisibility())
    .map((part) => ({
      part,
      name: part.id || part.ariaLabel || part.textContent,
      box: part.getBoundingClientRect(),
    }));
  const flaws = scrollWidth > clientWidth ? ["the page is too wide"] : [];
  for (const [index, { part, name, box }] of parts.entries()) {
    if (box.left < 0 || box.top < 0 || box.right > clientWidth || box.bottom > clientHeight)
      flaws.push(`${name} is off the screen`);
    if (part.scrollWidth > part.clientWidth + 1) flaws.push(`${name} is cut short`);
    if (part.matches("canvas") && Math.min(box.width, box.height) < 100)
      flaws.push(`${name} is tiny`);
    for (const other of parts.slice(0, index)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (across > 1 && down > 1) flaws.push(`${name} is on ${other.name}`);
    }
  }
  return flaws;
}

for (const [width, height, device = phone] of [
  [320, 568],
  [360, 700],
  [568, 320],
  [667, 331],
  [844, 390],
  [768, 1024],
  [1100, 700, desktop],
]) {
  test(`every tab fits a screen of ${width} by ${height}`, () =>
    visit(site, { ...device, viewport: { width, height } }, async (page) => {
      for (const [tab, ready] of tabs) {
        await page.click(`#${tab}-link`);
        await textOf(page, ready, /\d/);
        await nextFrames(page);
        assert.deepEqual(await page.evaluate(flawsOfLayout), [], tab);
        // Upright, the rules of a game go on below the screen.
        if (!["bolas", "golf"].includes(tab) || width > height)
          assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
      }
    }));
}

test("an address that names only a tab leaves the tabs on a small screen", () =>
  visit(`${site}#compare`, { ...phone, viewport: { width: 320, height: 568 } }, async (page) => {
    await textOf(page, "#exact dd", /\d/);
    await page.goto(`${site}#bolas`);
    await textOf(page, "#stars", /\d/);
    await page.goto(`${site}#bolas`);
    await nextFrames(page);
    assert.deepEqual(await page.evaluate(flawsOfLayout), []);
  }));

test("in forced colours, the chosen tab and each chosen button look unlike the others", () =>
  visit(`${site}#bolas/2`, { ...desktop, forcedColors: "active" }, async (page) => {
    await textOf(page, "#stars", /\d/);
    const look = (selector, property) =>
      page
        .locator(selector)
        .first()
        .evaluate((part, name) => getComputedStyle(part)[name], property);
    assert.notEqual(
      await look("#bolas-link", "borderBottomColor"),
      await look("#scenes-link", "borderBottomColor"),
    );
    for (const row of ["#levels", "#shots"]) {
      assert.notEqual(
        await look(`${row} [aria-pressed="true"]`, "backgroundColor"),
        await look(`${row} [aria-pressed="false"]`, "backgroundColor"),
      );
    }
  }));
