// Where a scene comes from, and how a link carries it and its replay.
import type { BallId, Vec, World } from "carom";
import { toBase64 } from "../base64.js";
import { bytesIn, damaged, type Fields, revisionIn, rowsIn, textIn } from "../link.js";
import { textOf } from "../message.js";
import type { Edit, Replay } from "./player.js";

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

/** The length of a row tells its kind. */
function rowOf(edit: Edit): number[] {
  if (edit.type === "gravity") return [edit.time, noBall, ...edit.vector];
  if (edit.type === "letGo") return [edit.time, edit.ball];
  return [
    edit.time,
    edit.ball,
    ...edit.vector,
    ...(edit.type === "steer" ? [edit.maxForce, edit.lag] : []),
  ];
}

function mayBePoured(ball: number, world: World): boolean {
  try {
    // It throws for a number that is no handle.
    return !world.contains(ball as BallId) && world.definition().sources.length > 0;
  } catch {
    return false;
  }
}

function editIn([time = 0, ball = 0, ...rest]: number[], index: number, world: World): Edit {
  const vector = rest.slice(0, world.dimensions()) as Vec;
  const [maxForce, lag = 0] = rest.slice(world.dimensions());
  if (ball === noBall && rest.length === world.dimensions())
    return { time, type: "gravity", vector };
  if (
    !Number.isInteger(ball) ||
    ball < 0 ||
    (ball >= world.ballCount() && !mayBePoured(ball, world))
  )
    throw damaged(`edit ${index} names no ball`);
  if (rest.length === 0) return { time, type: "letGo", ball };
  if (maxForce === undefined) return { time, type: "velocity", ball, vector };
  if (maxForce < 0 || lag <= 0)
    throw damaged(`edit ${index} steers with a negative force, or with no lag`);
  return { time, type: "steer", ball, vector, maxForce, lag };
}

export function fieldsOf({ name, bytes, isBuiltIn }: Source, replay: Replay | undefined): Fields {
  const edits = replay?.edits.map(rowOf);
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
  const width = 2 + world.dimensions();
  const edits = rowsIn(fields, "edits", width, [2, width + 2]).map((row, index) => {
    const edit = editIn(row, index, world);
    if (edit.time < latest) throw damaged(`edit ${index} goes back in time`);
    latest = edit.time;
    return edit;
  });
  const { until } = fields;
  if (typeof until !== "number" || until < latest)
    throw damaged("it does not end after its last edit");
  return { edits, until, hash: textIn(fields, "hash"), revision: revisionIn(fields) };
}
