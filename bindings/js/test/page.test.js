// The engine in Chromium, and the comparison.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "carom";
import { desktop, textOf, visit } from "./browser.js";
import { hashInPage, site, textNow } from "./page-support.js";
import { comparedScenes, nativeRun } from "./support.js";

test("Chromium gives the native bits, from scenes and from native snapshots", () =>
  visit(`${site}#bolas`, desktop, async (page) => {
    for (const [name, path, until] of comparedScenes()) {
      const hash = (await load(nativeRun(path, until, "carom"))).hash();
      for (const bytes of [readFileSync(path), nativeRun(path, until * 0.7, "carom")]) {
        assert.equal(await hashInPage(page, bytes, until), hash, name);
      }
    }
  }));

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

test("Space pauses after an experiment is chosen by keyboard, and once however long it is held", () =>
  visit(site, desktop, async (page) => {
    await page.getByRole("button", { name: "A line" }).press("Enter");
    await textOf(page, '#experiments [aria-pressed="true"]', "A line");
    await page.keyboard.down("Space");
    await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    assert.equal(await textNow(page, "#compare-pause"), "Play");
  }));
