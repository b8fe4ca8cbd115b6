// Where a scene comes from, and how a link carries it and its replay.
import type { Vec, World } from "carom";
import { toBase64 } from "../base64.js";
import { bytesIn, damaged, type Fields, revisionIn, rowsIn, textIn } from "../link.js";
import { textOf } from "../message.js";
import type { Replay } from "./player.js";

export interface Source {
  name: string;
  bytes: Uint8Array;
  isBuiltIn: boolean;
}

/** Stands in a link's edit for the ball, where gravity is meant. */
const noBall = -1;

async function fetched(path: string): Promise<Uint8Array> {
  try {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`Cannot load ${path}: ${textOf(cause)}`, { cause });
  }
}

let names: string[] | undefined;

export async function builtInNames(): Promise<string[]> {
  names ??= new TextDecoder()
    .decode(await fetched("built-in/index.txt"))
    .trim()
    .split("\n");
  return names;
}

export async function builtIn(name: string): Promise<Source> {
  if (!(await builtInNames()).includes(name))
    throw damaged(`there is no scene "${name.slice(0, 60)}"`);
  return { name, bytes: await fetched(`built-in/${name}.json`), isBuiltIn: true };
}

export function fieldsOf({ name, bytes, isBuiltIn }: Source, replay: Replay | undefined): Fields {
  const edits = replay?.edits.map(({ time, ball = noBall, vector }) => [time, ball, ...vector]);
  return { name, file: isBuiltIn ? undefined : toBase64(bytes), ...replay, edits };
}

export async function sourceIn(fields: Fields): Promise<Source> {
  const name = textIn(fields, "name");
  if (fields["file"] === undefined) return builtIn(name);
  return { name: name.slice(0, 255), bytes: bytesIn(textIn(fields, "file")), isBuiltIn: false };
}

export function replayIn(fields: Fields, world: World): Replay | undefined {
  if (fields["edits"] === undefined) return undefined;
  let latest = world.time();
  const edits = rowsIn(fields, "edits", 2 + world.dimensions()).map(
    ([time = 0, ball = 0, ...vector], index) => {
      if (time < latest) throw damaged(`edit ${index} goes back in time`);
      if (!Number.isInteger(ball) || ball < noBall || ball >= world.ballCount())
        throw damaged(`edit ${index} names no ball`);
      latest = time;
      return { time, ball: ball === noBall ? undefined : ball, vector: vector as Vec };
    },
  );
  const { until } = fields;
  if (typeof until !== "number" || until < latest)
    throw damaged("it does not end after its last edit");
  return { edits, until, hash: textIn(fields, "hash"), revision: revisionIn(fields) };
}
