// The ways to get a world. They are asynchronous because the first one fetches the engine.
import { CaromError, mismatch } from "./error.js";
import { asObject, uint32 } from "./fields.js";
import { Frame } from "./frame.js";
import { unlabelledSources } from "./labels.js";
import { compile, Module, once, utf8 } from "./module.js";
import { blankNotes, type Notes, notesOf } from "./notes.js";
import { readScene } from "./scene.js";
import * as structs from "./structs.js";
import type { Attractor, Billiards, Source, WorldDef } from "./types.js";
import { World } from "./world.js";

const start2d = once(async () =>
  Module.start(await compile("engine-2d", import("./engine-2d.wasm.js"))),
);
const start3d = once(async () =>
  Module.start(await compile("engine-3d", import("./engine-3d.wasm.js"))),
);
const startEngine = (dimensions: number | undefined): Promise<Module> =>
  dimensions === 3 ? start3d() : start2d();

/** The place in a snapshot's header. */
const dimensionsByte = 12;

function dimensionsOf(definition: WorldDef): number {
  const stated: unknown = asObject(definition, "world")["dimensions"];
  if (stated === 2 || stated === 3) return stated;
  if (stated !== undefined) throw mismatch("world.dimensions", "2 or 3", stated);
  const { box, gravity, wind, attractors, sources } = definition;
  const attractor = attractors?.[0] as Partial<Attractor> | null | undefined;
  const source = sources?.[0] as Partial<Source> | null | undefined;
  return (box?.min ?? gravity ?? wind ?? attractor?.position ?? source?.min)?.length === 3 ? 3 : 2;
}

function create(engine: Module, definition: WorldDef, notes: Notes): World {
  const dimensions = dimensionsOf(definition);
  const [sources, sourceLabels] = unlabelledSources(
    definition.sources ?? [],
    "world.sources",
    dimensions,
  );
  return Frame.run(engine, dimensions, (frame) => {
    const struct = frame.put(structs.world, { ...definition, dimensions, sources }, "world");
    return new World(engine, frame.get(uint32, "carom_world_create", struct), {
      ...notes,
      sourceLabels,
    });
  });
}

function resume(engine: Module, snapshot: Uint8Array, fileName: string): World {
  return Frame.run(engine, 0, (frame) => {
    let address = 0;
    try {
      address = frame.get(uint32, "carom_world_load", frame.putBytes(snapshot), snapshot.length);
      const { first, count } = frame.borrow("carom_world_attachment", address);
      return new World(engine, address, notesOf(engine.bytes(first, count).slice()));
    } catch (error) {
      engine.call("carom_world_destroy", address);
      throw error instanceof CaromError ? new CaromError(`${fileName}: ${error.message}`) : error;
    }
  });
}

/** A copy, since the caller may change the source while the engine loads. */
function bytesOf(source: unknown): Uint8Array {
  if (typeof source === "string") return utf8.encoder.encode(source);
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  if (source instanceof ArrayBuffer) return new Uint8Array(source).slice();
  throw mismatch(
    "the source",
    "the text of a scene, or the bytes of a scene or a snapshot",
    source,
  );
}

const isSnapshot = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x89 && utf8.decoder.decode(bytes.subarray(1, 6)) === "carom";

/** A world with no balls yet. */
export async function createWorld(definition: WorldDef = {}): Promise<World> {
  return create(await startEngine(dimensionsOf(definition)), definition, blankNotes());
}

/**
 * The world of a JSON scene or of a snapshot. `name` is what messages call it. A bad scene rejects
 * with a `CaromError` that lists its problems, one to a line.
 */
export async function load(
  source: string | ArrayBuffer | ArrayBufferView,
  options: { name?: string } = {},
): Promise<World> {
  const bytes = bytesOf(source);
  if (isSnapshot(bytes))
    return resume(await startEngine(bytes[dimensionsByte]), bytes, options.name ?? "snapshot");
  const scene = await readScene(bytes, options.name ?? "scene");
  const engine = await startEngine(scene.definition.dimensions);
  const { description, duration } = scene;
  const world = create(engine, scene.definition, { ...blankNotes(), description, duration });
  try {
    for (let index = 0; index < scene.ballCount; index++) world.addBall(scene.ball(index));
    for (const joint of scene.joints) world.addJoint(joint);
  } catch (error) {
    world.dispose();
    throw error;
  }
  return world;
}

/** A table with its balls racked, the cue ball first. It is centred on the origin, in metres. */
export async function billiardTable(game: Billiards): Promise<World> {
  const engine = await startEngine(2);
  return Frame.run(engine, 2, (frame) => {
    const index = uint32.read(frame, frame.put(structs.billiards, game, "game"));
    const world = create(
      engine,
      frame.get(structs.world, "carom_billiard_table", index),
      blankNotes(),
    );
    for (const ball of frame.list(structs.ball, "carom_billiard_rack", index)) world.addBall(ball);
    return world;
  });
}
