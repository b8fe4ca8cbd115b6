// The vertices and the triangles of a mesh, which may be millions.
import { CaromError, mismatch } from "./error.js";
import { double, uint32 } from "./fields.js";
import type { Field, Frame } from "./frame.js";

type Triples = readonly (readonly number[])[];

/**
 * The lists that have been read, by their addresses. A world shares them with its copies. Only a
 * new mesh can take the address of an old one, so they hold until one is written.
 */
export type MeshLists = Map<number, Triples>;

function triplesOf(flat: Float64Array | Uint32Array): Triples {
  const triple = (_: unknown, index: number): readonly number[] =>
    Object.freeze([flat[3 * index] ?? 0, flat[3 * index + 1] ?? 0, flat[3 * index + 2] ?? 0]);
  return Object.freeze(Array.from({ length: flat.length / 3 }, triple));
}

/** A count and a pointer. `number` says what is wrong with a value that `Flat` cannot hold. */
function meshList(
  Flat: Float64ArrayConstructor | Uint32ArrayConstructor,
  number: Field<number>,
): Field<ArrayLike<unknown>> {
  const view = (frame: Frame, first: number, count: number): Float64Array | Uint32Array =>
    new Flat(frame.view.buffer as ArrayBuffer, first, 3 * count);

  function read(frame: Frame, address: number): ArrayLike<unknown> {
    const [count, first] = [uint32.read(frame, address), uint32.read(frame, address + 4)];
    if (count === 0) return [];
    // With no world to keep it for, the list is only on its way into another module.
    if (!frame.meshLists) return view(frame, first, count).slice();
    const list = frame.meshLists.get(first) ?? triplesOf(view(frame, first, count));
    frame.meshLists.set(first, list);
    return list;
  }

  function write(frame: Frame, address: number, value: unknown, place: string): void {
    if (value === frame.meshLists?.get(uint32.read(frame, address + 4))) return;
    const list = value as ArrayLike<unknown>;
    if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value))
      throw mismatch(place, "a list of triples, or a flat list or typed array", value);
    const isFlat = typeof list[0] === "number";
    const count = isFlat ? list.length / 3 : list.length;
    if (!Number.isInteger(count)) {
      const wrong = `must have 3 numbers for each item, but has ${list.length}`;
      throw new CaromError(`${place} ${wrong}`, { field: place });
    }

    const first = frame.allocate(3 * count * number.size);
    const flat = view(frame, first, count);
    for (let item = 0; item < count; item++) {
      const triple = (isFlat ? list : list[item]) as ArrayLike<unknown> | null;
      if (!isFlat && triple?.length !== 3)
        throw mismatch(`${place}[${item}]`, "a list of 3 numbers", triple);
      for (let part = 0, at = 3 * item; part < 3; part++, at++) {
        const given = triple?.[isFlat ? at : part];
        if (typeof given === "number") flat[at] = given;
        if (flat[at] !== given)
          number.write(frame, first + at * number.size, given, `${place}[${item}][${part}]`);
      }
    }
    if (count > 0) frame.meshLists?.clear();
    uint32.write(frame, address, count, place);
    uint32.write(frame, address + 4, first, place);
  }

  return { size: 8, read, write };
}

export const vertices = meshList(Float64Array, double);
export const triangles = meshList(Uint32Array, uint32);
