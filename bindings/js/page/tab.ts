/** What a place names, ready to be shown. */
export interface Loaded {
  /** For the browser's tab and its history. */
  title: string;
  show(): void;
}

/** One of the page's parts. What it shows is named by a place, as in `#tab/place`. */
export interface Tab {
  readonly firstPlace: string;
  /** Changes nothing on the page, so a load that fails or is overtaken costs nothing. */
  load(place: string): Promise<Loaded>;
  /** Puts what the user has done on a shelf, before it is replaced or the page is left. */
  shelve?(): void;
  frame(seconds: number): void;
  /** What each key does, by its name in lower case. */
  readonly keys: Partial<Record<string, (event: KeyboardEvent) => unknown>>;
}

export interface Way {
  /** Loads the place anew in this way, even if it is shown. */
  load?: () => Promise<Loaded>;
  /** Back skips what was shown before. */
  replaces?: boolean;
}

/** A tab's only means to show something else, so that the address cannot fall behind. */
export type Go = (place: string, way?: Way) => Promise<void>;
