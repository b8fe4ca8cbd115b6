// Hands frames and keys to the tab that is in front.
import { BolasTab } from "./bolas/tab.js";
import { CompareTab } from "./compare/tab.js";
import { GolfTab } from "./golf/tab.js";
import { complain, dismiss } from "./message.js";
import { Navigation } from "./navigation.js";
import { ScenesTab } from "./scenes/tab.js";

const navigation = new Navigation({
  compare: (go) => new CompareTab(go),
  scenes: (go) => new ScenesTab(go),
  bolas: (go) => new BolasTab(go),
  golf: (go) => new GolfTab(go),
});
/** After a stall or a hidden tab, time goes on from where it was. */
const longestFrameSeconds = 0.1;

/** Whether the control that has the focus needs the key. A choice that is made needs no Space. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLButtonElement)
    return key === "Enter" || (key === " " && !target.matches('.choices [aria-pressed="true"]'));
  if (target instanceof HTMLAnchorElement) return key === "Enter";
  return target instanceof Element && target.matches('select, [type="text"]');
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Escape") dismiss();
  if (isForControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const act = navigation.tabInFront?.keys[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  // Keys that step go on while they are held. The others switch something, once.
  if (!event.repeat || /^(Arrow.*|n|b)$/i.test(event.key)) act(event);
}

function runFrames(before: number): void {
  requestAnimationFrame((now) => {
    runFrames(now);
    navigation.tabInFront?.frame(Math.min((now - before) / 1000, longestFrameSeconds));
  });
}

addEventListener("error", (event) => {
  complain(event.error ?? event.message);
});
addEventListener("unhandledrejection", (event) => {
  complain(event.reason);
});
// A phone may close a hidden page without another word.
addEventListener("visibilitychange", () => document.hidden && navigation.store());
addEventListener("beforeunload", (event) => {
  if (!navigation.store()) event.preventDefault();
});
addEventListener("keydown", onKey);
requestAnimationFrame(runFrames);
await navigation.follow();
