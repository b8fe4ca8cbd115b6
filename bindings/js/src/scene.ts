// Reads JSON scenes with the reader of the command line, which is a module of its own.
import { CaromError } from "./error.js";
import type { Field } from "./frame.js";
import { Frame } from "./frame.js";
import { compile, Module, once, utf8 } from "./module.js";
import * as structs from "./structs.js";
import type { BallDef, Definition, JointDef } from "./types.js";

export interface Scene {
  definition: Definition;
  description: string;
  duration: number;
  ballCount: number;
  ball(index: number): BallDef;
  /** Their ends are the handles that a new world gives to the balls. */
  joints: JointDef[];
}

const readerCode = once(() => compile("reader", import("./reader.wasm.js")));

/** The reader takes UTF-8 alone. */
function inUtf8(bytes: Uint8Array): Uint8Array {
  const mark = `${bytes[0] ?? 0},${bytes[1] ?? 0}`;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  return encoding === undefined
    ? bytes
    : utf8.encoder.encode(new TextDecoder(encoding).decode(bytes));
}

/** Says what to do with the tables and XYZ files that only the command line reads. */
function refuseUnlessJson(bytes: Uint8Array, fileName: string): void {
  if (/^\s*([{[/]|$)/.test(utf8.decoder.decode(bytes.subarray(0, 1024)))) return;
  throw new CaromError(
    `${fileName}: this is neither a JSON scene nor a snapshot; \`carom convert\` makes one from a table or an XYZ file`,
  );
}

export async function readScene(file: Uint8Array, fileName: string): Promise<Scene> {
  const bytes = inUtf8(file);
  refuseUnlessJson(bytes, fileName);
  // Memory never shrinks, so each scene has an instance that is then dropped.
  const reader = await Module.start(await readerCode());
  const text = (name: string, ...numbers: number[]): string =>
    reader.text(reader.call(name, ...numbers), reader.call("text_size"));

  const problems = Frame.run(reader, 0, (frame) =>
    reader.call(
      "read_scene",
      frame.putBytes(bytes),
      bytes.length,
      frame.putBytes(utf8.encoder.encode(fileName)),
    ),
  );
  if (problems !== 0) throw new CaromError(reader.text(problems));

  const get = <T>(struct: Field<T>, dimensions: number, name: string, ...numbers: number[]): T =>
    Frame.run(reader, dimensions, (frame) => {
      const result = frame.allocate(struct.size);
      reader.call(name, ...numbers, result);
      return struct.read(frame, result);
    });
  const { dimensions } = get(structs.world, 3, "scene_world");
  const labelOf = (kind: "ball" | "source", index: number): Pick<BallDef, "color" | "name"> => ({
    color: text(`scene_${kind}_color`, index) || null,
    name: text(`scene_${kind}_name`, index) || null,
  });
  const definition = get(structs.world, dimensions, "scene_world");
  definition.sources.forEach(({ ball }, index) => Object.assign(ball, labelOf("source", index)));
  return {
    definition,
    description: text("scene_description"),
    duration: reader.call("scene_duration"),
    joints: Array.from({ length: reader.call("scene_joint_count") }, (_, index) =>
      get(structs.joint, dimensions, "scene_joint", index),
    ),
    ballCount: reader.call("scene_ball_count"),
    ball: (index) =>
      Object.assign(get(structs.ball, dimensions, "scene_ball", index), labelOf("ball", index)),
  };
}
