// Chooses the tab from the address, and hands it frames, keys and files.
import { BolasTab } from "./bolas/tab.js";
import { CompareTab } from "./compare/tab.js";
import { byId, element, onClick } from "./dom.js";
import { damaged, isPacked, unpack } from "./link.js";
import { complain, dismiss } from "./message.js";
import { ScenesTab } from "./scenes/tab.js";
import { setAddress, type Tab, Turns } from "./tab.js";

const scenes = new ScenesTab();
const tabs = new Map<string, Tab>([
  ["compare", new CompareTab()],
  ["scenes", scenes],
  ["bolas", new BolasTab()],
]);
/** After a stall or a hidden tab, time goes on from where it was. */
const longestFrameSeconds = 0.1;
const visits = new Turns();
let current: Tab | undefined;

function show(name: string): Tab | undefined {
  for (const id of tabs.keys()) {
    byId(id).hidden = id !== name;
    byId(`${id}-link`).ariaCurrent = String(id === name);
  }
  return (current = tabs.get(name));
}

/** If `open` fails, the tab goes on with what it had. */
async function visit(
  name: string,
  open: (tab: Tab, isLatest: () => boolean) => Promise<void>,
): Promise<void> {
  const isLatest = visits.take();
  dismiss();
  const tab = show(name);
  if (!tab) return;
  try {
    await open(tab, isLatest);
  } catch (problem) {
    if (!isLatest()) return;
    complain(problem);
    await tab.open().catch(complain);
  }
}

async function followAddress(): Promise<void> {
  const [name = "", place = ""] = (location.hash.slice(1) || "compare").split("/");
  await visit(tabs.has(name) ? name : "compare", async (tab, isLatest) => {
    if (!tabs.has(name)) throw damaged(`the page has no part "${name.slice(0, 60)}"`);
    if (!tab.replay || !isPacked(place)) return tab.open(place || undefined);
    const fields = await unpack(place);
    if (isLatest()) await tab.replay(fields);
  });
}

async function openFile(file: File | undefined): Promise<void> {
  if (!file) return;
  setAddress("scenes");
  await visit("scenes", () => scenes.openFile(file));
}

function acceptFiles(): void {
  const chooser = element("#file", HTMLInputElement);
  onClick(byId("open"), () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    void openFile(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    void openFile(event.dataTransfer?.files[0]);
  });
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Escape") dismiss();
  const { target } = event;
  const pressesButton = target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
  if (pressesButton || target instanceof HTMLSelectElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const act = current?.keys[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  act(event);
}

function runFrames(before: number): void {
  requestAnimationFrame((now) => {
    runFrames(now);
    current?.frame(Math.min((now - before) / 1000, longestFrameSeconds));
  });
}

for (const id of tabs.keys()) onClick(byId(`${id}-link`), () => undefined);
addEventListener("error", (event) => {
  complain(event.error ?? event.message);
});
addEventListener("unhandledrejection", (event) => {
  complain(event.reason);
});
addEventListener("hashchange", () => void followAddress());
addEventListener("keydown", onKey);
acceptFiles();
requestAnimationFrame(runFrames);
await followAddress();
