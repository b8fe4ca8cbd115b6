import type { Fields } from "./link.js";

/** One of the page's three parts. */
export interface Tab {
  /** Shows what `#tab/place` names. With no place it goes on where it was. */
  open(place?: string): Promise<void>;
  /** Shows what a link carries, or throws and changes nothing. */
  replay?(fields: Fields): Promise<void>;
  frame(seconds: number): void;
  /** What each key does, by its name in lower case. */
  readonly keys: Partial<Record<string, (event: KeyboardEvent) => unknown>>;
}

/** Of several loads that overlap, only the last that began may show its result. */
export class Turns {
  #latest = 0;

  /** Returns a function that tells whether this is still the last. */
  take(): () => boolean {
    const turn = ++this.#latest;
    return () => turn === this.#latest;
  }
}

/** Makes the address name what is shown, without opening it again. */
export function setAddress(fragment: string): void {
  history.replaceState(null, "", `#${fragment}`);
}
