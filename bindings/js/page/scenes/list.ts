// The list of scenes: the links and the files that this visit has opened, and the built-in ones.
import { element } from "../dom.js";
import { isPacked } from "../link.js";
import { Shelf } from "../shelf.js";
import { openedNames, placeOfFile } from "./files.js";

export class SceneList {
  readonly #select = element("#scene-list", HTMLSelectElement);
  /** Their titles, by their places. */
  readonly #links = new Shelf<string>("link");
  #shownPlace = "";

  constructor(choose: (place: string) => Promise<void>) {
    const select = this.#select;
    let isByPointer = false;
    select.addEventListener("pointerdown", () => (isByPointer = true));
    select.addEventListener("blur", () => (isByPointer = false));
    select.addEventListener("change", () => {
      const place = select.value;
      // After a choice by the pointer, letters belong to the page again, and not to the list.
      if (isByPointer) select.blur();
      void choose(place).then(() => {
        // It may have failed. A later choice is still loading, and will come here too.
        if (select.value === place) select.value = this.#shownPlace;
      });
    });
  }

  show(place: string, title: string, builtInNames: readonly string[]): void {
    if (isPacked(place)) this.#links.set(place, title);
    this.#select.replaceChildren(
      ...this.#links.keys().map((link) => new Option(this.#links.get(link), link)),
      ...openedNames().map((name) => new Option(name, placeOfFile(name))),
      ...builtInNames.map((name) => new Option(name, name)),
    );
    this.#select.value = this.#shownPlace = place;
  }
}
