// A link's fragment is `#tab/1~DATA`: a version, and a JSON object, deflated and in URL-safe Base64.
// Browsers do not send a fragment to the server.
import { type Address, fragmentOf } from "./address.js";
import { fromBase64, toBase64 } from "./base64.js";
import { offerLink, tell } from "./message.js";

export type Fields = Record<string, unknown>;

const version = 1;
/** Firefox takes no longer address. */
const longestLink = 1_000_000;
const mostBytes = 32 * 2 ** 20;

export const damaged = (cause: string): Error => new Error(`This link is damaged: ${cause}.`);

export function bytesIn(base64: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64(base64);
  } catch {
    throw damaged("it is cut short, or has been changed");
  }
}

export const isPacked = (place: string): boolean => /^\d+~/.test(place);

/** The place of a link that carries `fields`. */
export async function pack(fields: Fields): Promise<string> {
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
  const json = await inflate(bytesIn(place.slice(place.indexOf("~") + 1)));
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

/** A list of rows, each of `width` finite numbers, or of one of the other widths. */
export function rowsIn(
  fields: Fields,
  key: string,
  width: number,
  otherWidths: readonly number[] = [],
): number[][] {
  const rows = fields[key];
  if (!Array.isArray(rows)) throw damaged(`its ${key} are not a list`);
  const bad = rows.findIndex(
    (row) =>
      !Array.isArray(row) ||
      ![width, ...otherWidths].includes(row.length) ||
      !row.every(Number.isFinite),
  );
  if (bad >= 0) throw damaged(`item ${bad} of its ${key} is not ${width} numbers`);
  return rows as number[][];
}

/** Browsers offer the clipboard only to pages on HTTPS or loopback, and may refuse it even then. */
export async function share(address: Address): Promise<void> {
  const link = new URL(fragmentOf(address), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    tell("The link is copied.");
  } catch {
    offerLink(link);
  }
}
