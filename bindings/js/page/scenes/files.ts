// The user's own files. An address holds only a file's name, so its contents stay out of the
// browser's history.
import { toBase64 } from "../base64.js";
import { byId, element, onClick } from "../dom.js";
import { bytesIn } from "../link.js";
import { Shelf } from "../shelf.js";
import type { Source } from "./source.js";

const largestFile = 64 * 2 ** 20;
const prefix = "file~";
const opened = new Shelf<Uint8Array>("file");

export const placeOfFile = (name: string): string =>
  prefix + toBase64(new TextEncoder().encode(name));

export const isFile = (place: string): boolean => place.startsWith(prefix);

export const openedNames = (): string[] => opened.keys();

export function keepFile({ name, bytes }: Source): void {
  opened.set(name, bytes);
}

export function keptFile(place: string): Source {
  const name = new TextDecoder().decode(bytesIn(place.slice(prefix.length)));
  const bytes = opened.get(name);
  if (bytes) return { name, bytes, isBuiltIn: false };
  throw new Error(
    `This address names the file ${name.slice(0, 255)}, which the page does not have. Drop it ` +
      'here to open it. To send a scene to someone, use "Copy link".',
  );
}

export async function readFile(file: File): Promise<Source> {
  if (file.size > largestFile) {
    throw new Error(
      `${file.name}: the page opens at most ${largestFile / 2 ** 20} MB; the command line takes more`,
    );
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: this cannot be read as a file`);
  });
  return { name: file.name, bytes: new Uint8Array(bytes), isBuiltIn: false };
}

/** From the chooser, or dropped anywhere on the page. */
export function acceptFiles(open: (file: File) => unknown): void {
  const chooser = element("#file", HTMLInputElement);
  onClick(byId("open"), () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) open(chooser.files[0]);
    chooser.value = "";
  });
  for (const type of ["dragenter", "dragover"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
  }
  addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  });
}
