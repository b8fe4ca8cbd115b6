// Where a scene comes from, and how a link carries it and its replay.
import type { Vec, World } from "carom";
import { damaged, type Fields, fromBase64, revisionIn, rowsIn, textIn, toBase64 } from "../link.js";
import type { Replay } from "./player.js";

export interface Source {
  name: string;
  bytes: Uint8Array;
  isBuiltIn: boolean;
}

const largestFile = 64 * 2 ** 20;
/** Stands in a link's edit for the ball, where gravity is meant. */
const noBall = -1;

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`Cannot load ${path}: status ${response.status}.`);
  return response;
}

let names: string[] | undefined;

export async function builtInNames(): Promise<string[]> {
  return (names ??= (await (await fetched("built-in/index.txt")).text()).trim().split("\n"));
}

export async function builtIn(name: string): Promise<Source> {
  if (!(await builtInNames()).includes(name))
    throw damaged(`there is no scene "${name.slice(0, 60)}"`);
  const bytes = new Uint8Array(await (await fetched(`built-in/${name}.json`)).arrayBuffer());
  return { name, bytes, isBuiltIn: true };
}

export async function fromFile(file: File): Promise<Source> {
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

export function fieldsOf({ name, bytes, isBuiltIn }: Source, replay: Replay | undefined): Fields {
  const edits = replay?.edits.map(({ time, ball = noBall, vector }) => [time, ball, ...vector]);
  return { name, file: isBuiltIn ? undefined : toBase64(bytes), ...replay, edits };
}

export async function sourceIn(fields: Fields): Promise<Source> {
  const name = textIn(fields, "name");
  if (fields["file"] === undefined) return builtIn(name);
  return { name: name.slice(0, 255), bytes: fromBase64(textIn(fields, "file")), isBuiltIn: false };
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
