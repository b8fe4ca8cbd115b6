// What the page keeps for as long as the browser's tab is open, through reloads too.
import { fromBase64, toBase64 } from "./base64.js";

/** Browsers store about 5 million letters for a site's session, and Base64 takes 4 for 3 bytes. */
const mostBytes = 3_750_000;

function withBytesAsText(_: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  if (value.length > mostBytes) throw new RangeError("too large to store");
  return { base64: toBase64(value) };
}

function withTextAsBytes(_: string, value: unknown): unknown {
  const text = (value as { base64?: string } | null)?.base64;
  return text === undefined ? value : fromBase64(text);
}

/** A map of values that consist of JSON and bytes. */
export class Shelf<T> {
  static readonly #all: Shelf<unknown>[] = [];
  readonly #prefix: string;
  readonly #values = new Map<string, T>();
  /** The keys whose values the session's storage lacks. */
  readonly #unstored = new Set<string>();

  /** With `isWork`, it holds what the user has done and could not simply open again. */
  constructor(
    name: string,
    private readonly isWork = false,
  ) {
    this.#prefix = `carom.1.${name}.`;
    Shelf.#all.push(this);
    try {
      for (const [key, json] of Object.entries<string>(sessionStorage)) {
        if (key.startsWith(this.#prefix))
          this.#values.set(key.slice(this.#prefix.length), JSON.parse(json, withTextAsBytes) as T);
      }
    } catch {
      // A browser may refuse storage. The shelf then lasts until a reload.
    }
  }

  /** Returns whether all work is now safe from a reload. */
  static storeAll(): boolean {
    for (const shelf of Shelf.#all) shelf.#store();
    return Shelf.#all.every((shelf) => !shelf.isWork || shelf.#unstored.size === 0);
  }

  keys(): string[] {
    return [...this.#values.keys()];
  }

  get(key: string): T | undefined {
    return this.#values.get(key);
  }

  /** Undefined removes. */
  set(key: string, value: T | undefined): void {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
    this.#unstored.add(key);
  }

  #store(): void {
    for (const key of this.#unstored) {
      const value = this.#values.get(key);
      if (value === undefined) this.#unstored.delete(key);
      try {
        // An older value must not outlive a newer one that does not fit.
        sessionStorage.removeItem(this.#prefix + key);
        if (value === undefined) continue;
        sessionStorage.setItem(this.#prefix + key, JSON.stringify(value, withBytesAsText));
        this.#unstored.delete(key);
      } catch {
        // The storage is full or refused, which `storeAll` reports.
      }
    }
  }
}
