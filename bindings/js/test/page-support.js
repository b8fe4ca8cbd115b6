// What a visitor does on the page.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { load } from "carom";
import { desktop, nextFrames, serve, textOf } from "./browser.js";
import { setting, temporary } from "./support.js";

export const site = await serve(setting("CAROM_SITE"));
export const sameEnding = /ended exactly as it did/;
export const revision = (await load('{"balls": []}')).physicsRevision();
/** Made by the first release. */
export const storedLinks = readFileSync(new URL("fixtures/links-1.txt", import.meta.url), "utf8")
  .trim()
  .split("\n");

export const packed = (fields) => `1~${deflateSync(JSON.stringify(fields)).toString("base64url")}`;
export const unpacked = (link) =>
  JSON.parse(inflateSync(Buffer.from(link.split("~")[1], "base64url")));
export const follow = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);
export const fragmentOf = (page) => page.evaluate(() => location.hash);

/** Of a scene or a snapshot that the page's own copy of the package runs up to a time. */
export const hashInPage = (page, bytes, until) =>
  page.evaluate(
    async ([base64, time]) => {
      const { load } = await import(new URL("carom/index.js", location.href).href);
      const world = await load(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
      world.advanceTo(time);
      return world.hash();
    },
    [bytes.toString("base64"), until],
  );

/** Runs in a page, whose frames then seem to come six times as far apart. */
export function hurryFrames() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((now) => callback(6 * now));
}

export const hurried = (device = desktop) => ({
  ...device,
  prepare: (page) => page.context().addInitScript(hurryFrames),
});

export async function linkFrom(page, button) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.keyboard.press("Escape");
  await page.click(button);
  await textOf(page, "#message", /The link is copied/);
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function press(page, ...keys) {
  for (const key of keys.flat()) await page.keyboard.press(key);
}

export const times = (count, key) => Array(count).fill(key);

/** Once the page has caught up with what was done to it. */
export async function textNow(page, selector) {
  await nextFrames(page);
  return page.textContent(selector);
}

/** The browser's own drag, of a file on disk. */
export async function drop(page, name, content) {
  writeFileSync(temporary(name), content);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [temporary(name)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

export async function dragFinger(page, points) {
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

export async function dragMouse(page, points) {
  for (const [index, point] of points.entries()) {
    await page.mouse.move(...point);
    if (index === 0) await page.mouse.down();
    await nextFrames(page);
  }
  await page.mouse.up();
}

/** From a canvas's centre, in shares of its width and height. */
export async function placesOn(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return (right, up) => [x + width * (0.5 + right), y + height * (0.5 - up)];
}

/** Drops a scene, and waits until it is shown. */
export async function openScene(page, scene, name = "mine.json") {
  const description = `${name}: ${JSON.stringify(scene).slice(0, 200)}`;
  await drop(page, name, JSON.stringify({ ...scene, description }));
  await textOf(page, "#description", description);
}

/** Waits until no shot of Bolas rolls. */
export async function turnEnd(page) {
  await nextFrames(page);
  await page.waitForSelector('#field[aria-busy="false"]');
}

export async function spendShots(page) {
  await textOf(page, "#stars", /\d/);
  while (await page.isHidden("#ending")) {
    await press(page, "Space");
    await turnEnd(page);
  }
}
