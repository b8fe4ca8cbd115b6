import assert from "node:assert/strict";
import { test } from "node:test";
import { desktop, phone, textOf, visit } from "./browser.js";
import {
  follow,
  fragmentOf,
  hurried,
  linkFrom,
  packed,
  press,
  revision,
  sameEnding,
  site,
  spendShots,
  storedLinks,
  textNow,
  unpacked,
} from "./page-support.js";

/** A link to the cradle, in which gravity comes on at once. */
const cradleLink = () =>
  visit(`${site}#scenes/cradle`, desktop, async (page) => {
    await textOf(page, "#readout", /t = [\d.]*[1-9]/);
    await press(page, "Space", "r", "g", "n");
    await textOf(page, "#readout", /hits/);
    return linkFrom(page, "#scene-share");
  });

test("a bad link is a message", () =>
  visit(site, desktop, async (page) => {
    const replay = { name: "cradle", edits: [], until: 0.1, hash: "0", revision };
    const cases = [
      ["nowhere", /no part "nowhere"/],
      ["scenes/index", /no scene "index"/],
      ["compare/soup", /no experiment "soup"/],
      ["compare/line/7", /frame rates are 5, 10/],
      ["scenes/file~eC5qc29u", /names the file x.json, which the page does not have/],
      [`scenes/${packed(replay).slice(0, -9)}`, /cut short/],
      ["scenes/2~AAAA", /newer version/],
      ["scenes/1~!", /cut short/],
      [`scenes/${packed(null)}`, /name is not text/],
      [`scenes/${packed({ name: " ".repeat(2 ** 25) })}`, /more than 32 MB/],
      [`scenes/${packed({ name: "<b>x", file: "ew" })}`, /<b>x: .*broken JSON/],
      [`scenes/${packed({ ...replay, edits: [[0, 6, 1, 1]] })}`, /edit 0 names no ball/],
      [
        `scenes/${packed({ ...replay, edits: [[0, 0, 1]] })}`,
        /item 0 of its edits is not 4 numbers/,
      ],
      [`scenes/${packed({ ...replay, edits: [[-1, 0, 1, 1]] })}`, /goes back in time/],
      [
        `scenes/${packed({ ...replay, edits: [[0, 0, 1, 1, -5, 1]] })}`,
        /edit 0 steers with a negative force/,
      ],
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
      await textOf(page, "#failure:visible, .problem:visible", pattern);
    }
  }));

test("a link from other physics plays to its end, and says why that may differ", async () => {
  const unfinished = `#bolas/${packed({ level: 1, shots: [], hash: "" })}`;
  for (const fragment of [...storedLinks, unfinished]) {
    await visit(site + fragment, hurried(phone), async (page) => {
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

test("a link opens after a mail program has escaped it, wrapped it or added a full stop", async () => {
  const [, fragment] = (await cradleLink()).split("#");
  for (const mangled of [
    fragment.replace("~", "%7E"),
    fragment.replace("~", "%257e"),
    encodeURIComponent(fragment).replaceAll("-", "%2D").replaceAll("_", "%5F"),
    `${fragment.slice(0, 40)}%0D%0A ${fragment.slice(40)}`,
    `${fragment}).`,
  ]) {
    await visit(`${site}#${mangled}`, phone, async (page) => {
      await textOf(page, "#message", sameEnding);
      assert.equal(await fragmentOf(page), `#${fragment}`);
    });
  }
});

test("Restart plays a received replay again, after an edit too, and the link passes on unchanged", async () => {
  const link = await cradleLink();
  await visit(link, desktop, async (page) => {
    await textOf(page, "#message", sameEnding);
    await press(page, "ArrowUp", "Escape");
    await page.click("#restart");
    await textOf(page, "#message", sameEnding);
    assert.equal(await linkFrom(page, "#scene-share"), link);

    await page.selectOption("#scene-list", "cradle");
    await textOf(page, '#gravity [aria-pressed="true"]', "Off");
    await page.selectOption("#scene-list", { label: "cradle (replay)" });
    await textOf(page, "#message", sameEnding);
  });
});

test("a replay that is paused halfway goes on after a reload, to the sender's hash", async () => {
  const link = await visit(`${site}#scenes/cradle`, desktop, async (page) => {
    await textOf(page, "#readout", /t =/);
    await press(page, "Space", "r", "g");
    for (let hit = 0; hit < 4; hit++) {
      await press(page, "n");
      await textOf(page, "#readout", /hits/);
      await press(page, "ArrowRight");
    }
    return linkFrom(page, "#scene-share");
  });
  await visit(link, desktop, async (page) => {
    await textOf(page, "#message", sameEnding);
    await press(page, "Space", "r", "n");
    const [time] = (await textOf(page, "#readout", /hits/)).match(/[\d.]+/);
    await page.reload();
    await textOf(page, "#readout", `t = ${Number(time).toPrecision(4)}`);
    assert.equal(await page.textContent("#notes"), "Replay");
    await press(page, "Space");
    await textOf(page, "#message", sameEnding);
  });
});

test("a received game of Bolas plays again on R, and on Back from the try to beat it", async () => {
  const link = await visit(`${site}#bolas/1`, hurried(phone), async (page) => {
    await spendShots(page);
    return linkFrom(page, "#bolas-share");
  });
  await visit(link, hurried(phone), async (page) => {
    await textOf(page, "#message", sameEnding);
    await press(page, "r");
    assert.equal(await textNow(page, "#level-name"), "Replay: Orchard");
    await page.getByRole("button", { name: "Beat it" }).click();
    await textOf(page, "#level-name", /^Orchard/);
    await page.goBack();
    await textOf(page, "#level-name", "Replay: Orchard");
  });
});

test("without a clipboard the link is shown, and the address goes on naming the scene", () =>
  visit(`${site}#scenes/cradle`, desktop, async (page) => {
    await textOf(page, "#readout", /t =/);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await press(page, "g");
    await page.click("#scene-share");
    await textOf(page, "#message", /for you to copy/);
    assert.equal(unpacked(await page.inputValue("#message-link")).edits.length, 1);
    assert.equal(await fragmentOf(page), "#scenes/cradle");
  }));
