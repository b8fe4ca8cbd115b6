// Keeps the address, the title and what is shown in step. Nothing else changes any of the three.
//
// A choice on the page is loaded first, and enters the address only when it is shown. An address
// that comes from outside stays as it is, and if it cannot be loaded the page shows why.
import { type Address, addressIn, fragmentOf } from "./address.js";
import { byId, element, onClick, setText } from "./dom.js";
import { damaged } from "./link.js";
import { complain, dismiss, textOf } from "./message.js";
import { Shelf } from "./shelf.js";
import type { Go, Loaded, Tab, Way } from "./tab.js";

interface Part {
  id: string;
  tab: Tab;
  section: HTMLElement;
  link: HTMLAnchorElement;
  /** What the tab holds. It stays while another tab is in front. */
  held?: { place: string; title: string };
}

export class Navigation {
  readonly #parts: Part[];
  readonly #lastPlaces = new Shelf<string>("place");
  #front: Part | undefined;
  /** Of loads that overlap, only the last that began is shown. */
  #latestLoad: unknown;

  /** Each key is the id of a section of the page. The first is the home page. */
  constructor(makers: Record<string, (go: Go) => Tab>) {
    this.#parts = Object.entries(makers).map(([id, make]) => {
      const part: Part = {
        id,
        tab: make((place, way) => this.#go(part, place, way)),
        section: byId(id),
        link: element(`#${id}-link`, HTMLAnchorElement),
      };
      onClick(part.link, () => undefined);
      return part;
    });
    // Some browsers remember a module's failure to arrive until the page is reloaded.
    onClick(byId("try-again"), () => {
      location.reload();
    });
    addEventListener("popstate", () => void this.follow());
  }

  get tabInFront(): Tab | undefined {
    return this.#front?.tab;
  }

  /** Returns whether all that the user has done would survive a reload. */
  store(): boolean {
    for (const { tab } of this.#parts) tab.shelve?.();
    return Shelf.storeAll();
  }

  /** Shows what the address names. */
  async follow(): Promise<void> {
    const address = addressIn(location.hash);
    const part = address.tab ? this.#parts.find(({ id }) => id === address.tab) : this.#parts[0];
    dismiss();
    if (!part) {
      this.#fail(damaged(`the page has no part "${address.tab.slice(0, 60)}"`));
      return;
    }
    const place = address.place || this.#addressOf(part).place;
    if (part !== this.#front) this.#bringForward(undefined, part);
    try {
      await this.#open(part, place, { replaces: true });
    } catch (problem) {
      if (this.#lastPlaces.get(part.id) === place) this.#lastPlaces.set(part.id, undefined);
      this.#fail(problem, part);
    }
  }

  async #go(part: Part, place: string, way: Way = {}): Promise<void> {
    dismiss();
    try {
      await this.#open(part, place, way);
    } catch (problem) {
      // This may have overtaken the load of the address.
      const followed = this.follow();
      complain(problem);
      await followed;
    }
  }

  async #open(part: Part, place: string, { load, replaces }: Way): Promise<void> {
    let loaded: Loaded | undefined;
    if (load || part.held?.place !== place) {
      const loading = load?.() ?? part.tab.load(place);
      this.#waitFor(loading);
      await Promise.allSettled([loading]);
      if (this.#latestLoad !== loading) return;
      loaded = await loading;
    }
    this.#waitFor(undefined);
    // First, so that the entry that is left keeps its title in the browser's history.
    const fragment = fragmentOf({ tab: part.id, place });
    if (fragment !== location.hash)
      history[replaces ? "replaceState" : "pushState"](null, "", fragment);
    this.#lastPlaces.set(part.id, place);
    if (loaded) {
      part.tab.shelve?.();
      part.held = { place, title: loaded.title };
    }
    this.#bringForward(part, part);
    loaded?.show();
  }

  #waitFor(loading: Promise<Loaded> | undefined): void {
    this.#latestLoad = loading;
    byId("loading").hidden = !loading;
  }

  #addressOf({ id, tab, held }: Part): Address {
    return { tab: id, place: held?.place ?? this.#lastPlaces.get(id) ?? tab.firstPlace };
  }

  /** While the `chosen` part loads, or if it has failed, none is in front. */
  #bringForward(front: Part | undefined, chosen: Part | undefined): void {
    this.#front = front;
    for (const part of this.#parts) {
      part.section.hidden = part !== front;
      part.link.ariaCurrent = String(part === chosen);
      part.link.href = fragmentOf(this.#addressOf(part));
    }
    byId("failure").hidden = true;
    const title = [front?.held?.title, chosen?.link.textContent, "carom"];
    document.title = title.filter(Boolean).join(" · ");
  }

  #fail(problem: unknown, part?: Part): void {
    this.#waitFor(undefined);
    this.#bringForward(undefined, part);
    const { link } = (part ?? this.#parts[0]) as Part;
    const wayOut = element("#way-out", HTMLAnchorElement);
    wayOut.href = link.href;
    setText(wayOut, `Go to ${link.textContent}`);
    setText(byId("failure-text"), textOf(problem));
    byId("failure").hidden = false;
    document.title = `Cannot open this · ${document.title}`;
  }
}
