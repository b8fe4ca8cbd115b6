// A link's fragment is `#tab/1~DATA`: a version, and a JSON object, deflated and in URL-safe Base64.
// Browsers do not send a fragment to the server.
import { complain, tell } from "./message.js";
import { setAddress } from "./tab.js";

export type Fields = Record<string, unknown>;

const version = 1;
/** Firefox takes no longer address. */
const longestLink = 1_000_000;
const mostBytes = 32 * 2 ** 20;

export const damaged = (cause: string): Error => new Error(`This link is damaged: ${cause}.`);

export function toBase64(bytes: Uint8Array): string {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
  } catch {
    throw damaged("it is cut short, or has been changed");
  }
}

export const isPacked = (place: string): boolean => /^\d+~/.test(place);

async function pack(fields: Fields): Promise<string> {
  const json = new Blob([JSON.stringify(fields)]);
  const deflated = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  if (json.size > mostBytes || deflated.byteLength > (longestLink * 3) / 4) {
    throw new Error("This is too large for a link. Send the scene's file instead.");
  }
  return `${version}~${toBase64(new Uint8Array(deflated))}`;
}

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const pieces = [];
  for (let size = 0; size <= mostBytes;) {
    const { value } = await reader.read().catch(() => {
      throw damaged("it is cut short, or has been changed");
    });
    if (!value) return new Blob(pieces).text();
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw damaged(`it holds more than ${mostBytes / 2 ** 20} MB`);
}

export async function unpack(place: string): Promise<Fields> {
  if (parseInt(place) > version)
    throw new Error("This link was made by a newer version of the page.");
  const json = await inflate(fromBase64(place.slice(place.indexOf("~") + 1)));
  try {
    return { ...(JSON.parse(json) as Fields) };
  } catch {
    throw damaged("it holds no JSON");
  }
}

export function textIn(fields: Fields, key: string): string {
  const value = fields[key];
  if (typeof value !== "string") throw damaged(`its ${key} is not text`);
  return value;
}

/** Of the physics. Links of the first revision do not state it. */
export function revisionIn({ revision = 1 }: Fields): number {
  if (typeof revision !== "number") throw damaged("its revision is not a number");
  return revision;
}

/** A list of rows, each of `width` finite numbers. */
export function rowsIn(fields: Fields, key: string, width: number): number[][] {
  const rows = fields[key];
  if (!Array.isArray(rows)) throw damaged(`its ${key} are not a list`);
  const bad = rows.findIndex(
    (row) => !Array.isArray(row) || row.length !== width || !row.every(Number.isFinite),
  );
  if (bad >= 0) throw damaged(`item ${bad} of its ${key} is not ${width} numbers`);
  return rows as number[][];
}

/** Puts a link in the address bar and, where the browser allows it, on the clipboard. */
export async function share(tab: string, content: Fields | string): Promise<void> {
  try {
    setAddress(`${tab}/${typeof content === "string" ? content : await pack(content)}`);
  } catch (problem) {
    complain(problem);
    return;
  }
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied.");
  } catch {
    tell("The link is in the address bar.");
  }
}
