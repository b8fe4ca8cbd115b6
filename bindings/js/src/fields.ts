// The kinds of field that the structs of the C API have.
import { CaromError, mismatch } from "./error.js";
import type { Field, Frame } from "./frame.js";
import type { Box, Quaternion, Vec } from "./types.js";

export function asNumber(value: unknown, place: string): number {
  if (typeof value !== "number") throw mismatch(place, "a number", value);
  return value;
}

function asWhole(value: unknown, place: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  throw mismatch(place, `a whole number from 0 to ${most}`, value);
}

export const asUser = (value: unknown, place: string): bigint =>
  BigInt(asWhole(value, place, 0, Number.MAX_SAFE_INTEGER));

export function asObject(value: unknown, place: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw mismatch(place, "an object", value);
  }
  return value as Record<string, unknown>;
}

function asList(value: unknown, place: string, length: number, items: string): ArrayLike<unknown> {
  const list = value as ArrayLike<unknown> | null;
  if (typeof list === "object" && list?.length === length) return list;
  throw mismatch(place, `a list of ${length} ${items}`, value);
}

export const double: Field<number> = {
  size: 8,
  read: (frame, address) => frame.view.getFloat64(address, true),
  write: (frame, address, value, place) => {
    frame.view.setFloat64(address, asNumber(value, place), true);
  },
};

const unset = -1;

export const optional: Field<number | undefined> = {
  ...double,
  read: (frame, address) => {
    const value = double.read(frame, address);
    return value === unset ? undefined : value;
  },
  write: (frame, address, value, place) => {
    if (value === unset)
      throw new CaromError(`${place} must not be negative, but is ${unset}`, { field: place });
    double.write(frame, address, value ?? unset, place);
  },
};

/** 32 bits, which are stored as `encode` and `decode` say. */
function word<T>(
  decode: (bits: number) => T,
  encode: (value: unknown, place: string) => number,
): Field<T> {
  return {
    size: 4,
    read: (frame, address) => decode(frame.view.getUint32(address, true)),
    write: (frame, address, value, place) => {
      frame.view.setUint32(address, encode(value, place), true);
    },
  };
}

export const uint32 = word(Number, (value, place) => asWhole(value, place, 0, 2 ** 32 - 1));
/** Also takes the negative results of JavaScript's operators on bits, such as `~2`. */
export const bits = word(Number, (value, place) => asWhole(value, place, -(2 ** 31), 2 ** 32 - 1));

export const flag = word(Boolean, (value, place) => {
  if (typeof value !== "boolean") throw mismatch(place, "true or false", value);
  return Number(value);
});

function indexAmong(names: readonly string[], value: unknown, place: string): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw mismatch(place, `one of ${names.join(", ")}`, value);
  return index;
}

export const choice = <Name extends string>(names: Name[]): Field<Name | undefined> =>
  word(
    (index) => names[index],
    (value, place) => indexAmong(names, value, place),
  );

/** A bit for each name. One comes out, and one, several or "all" go in. */
export const choices = <Name extends string>(names: Name[]): Field<Name | undefined> =>
  word(
    (bit) => names[31 - Math.clz32(bit)],
    (value, place) =>
      (value === "all" ? names : [value].flat()).reduce<number>(
        (set, name) => set | (1 << indexAmong(names, name, place)),
        0,
      ),
  );

export const uint64: Field<number> = {
  ...double,
  read: (frame, address) => Number(frame.view.getBigUint64(address, true)),
  write: (frame, address, value, place) => {
    frame.view.setBigUint64(address, asUser(value, place), true);
  },
};

export const hash: Field<string> = {
  ...uint64,
  read: (frame, address) => frame.view.getBigUint64(address, true).toString(16).padStart(16, "0"),
};

/** A count for which `Infinity` means no limit. */
export const limit: Field<number> = {
  ...uint64,
  write: (frame, address, value, place) => {
    if (value === Infinity) frame.view.setBigInt64(address, -1n, true);
    else uint64.write(frame, address, value, place);
  },
};

/** One `item` for each axis. C always has room for at least three. */
function perAxis<T>(item: Field<T>, noun: string, axes?: number): Field<T[]> {
  return {
    size: Math.max(axes ?? 0, 3) * item.size,
    read: (frame, address) => frame.readAll(item, address, axes ?? frame.dimensions),
    write: (frame, address, value, place) => {
      const items = asList(value, place, axes ?? frame.dimensions, noun);
      for (let axis = 0; axis < items.length; axis++) {
        item.write(frame, address + axis * item.size, items[axis], `${place}[${axis}]`);
      }
    },
  };
}

export const vector = perAxis(double, "numbers") as Field<Vec>;
export const pair = perAxis(double, "numbers", 2) as Field<Vec>;
export const flags = perAxis(flag, "booleans");
export const tensor = perAxis(vector, "rows");

const vector3 = perAxis(double, "numbers", 3) as Field<Vec>;

export const spin: Field<Vec> = {
  ...vector3,
  write: (frame, address, value, place) => {
    const isAboutZ = frame.dimensions === 2 && typeof value === "number";
    vector3.write(frame, address, isAboutZ ? [0, 0, value] : value, place);
  },
};

const quaternion = perAxis(double, "numbers", 4) as Field<Quaternion>;

export const orientation: Field<Quaternion> = {
  ...quaternion,
  write: (frame, address, value, place) => {
    // The engine's sine is the same in every browser.
    if (frame.dimensions === 2 && typeof value === "number")
      frame.module.call("carom_quaternion_of_angle", address, value);
    else quaternion.write(frame, address, value, place);
  },
};

/** A count and a pointer. */
export function list<T>(item: Field<T>): Field<T[]> {
  return {
    size: 8,
    read: (frame, address) =>
      frame.readAll(item, uint32.read(frame, address + 4), uint32.read(frame, address)),
    write: (frame, address, value, place) => {
      if (!Array.isArray(value)) throw mismatch(place, "a list", value);
      const count = value.length;
      const first = frame.allocate(count * item.size);
      for (let i = 0; i < count; i++) {
        frame.put(item, value[i], `${place}[${i}]`, first + i * item.size);
      }
      frame.view.setUint32(address, count, true);
      frame.view.setUint32(address + 4, first, true);
    },
  };
}

/** Those of a lathe are pairs. The obstacle's `type` lies `offset` bytes on, and is written first. */
export function points(type: Field, offset: number): Field<Vec[]> {
  const [pairs, vectors] = [list(pair), list(vector)];
  const kind = (frame: Frame, address: number): Field<Vec[]> =>
    type.read(frame, address + offset) === "lathe" ? pairs : vectors;
  return {
    size: vectors.size,
    read: (frame, address) => kind(frame, address).read(frame, address),
    write: (frame, address, value, place) => {
      kind(frame, address).write(frame, address, value, place);
    },
  };
}

/** In C, a box whose corners are zero stands for open space. */
export function unlessEmpty(box: Field<Box>): Field<Box | undefined> {
  const read = (frame: Frame, address: number): Box | undefined => {
    const value = box.read(frame, address);
    return [...value.min, ...value.max].every((x) => x === 0) ? undefined : value;
  };
  const write = (frame: Frame, address: number, value: unknown, place: string): void => {
    if (value === null) return;
    box.write(frame, address, value, place);
    const field = `${place}.max`;
    if (!read(frame, address)) throw new CaromError(`${field} must be above its min`, { field });
  };
  return { ...box, read, write };
}

export interface Member<T = unknown> {
  field: Field<T>;
  offset: number;
  /** Of the flag that says whether it is set. */
  flagOffset?: number;
  required?: true;
}

/** Writing leaves alone what the value does not name. */
export function struct<T>(
  size: number,
  defaults: string | undefined,
  layout: Record<string, Member>,
): Field<T> {
  // All of one shape, so that the loops below stay fast.
  const members = new Map(
    Object.entries(layout).map(([key, { field, offset, flagOffset, required }]) => [
      key,
      { field, offset, flagOffset, required },
    ]),
  );

  function read(frame: Frame, address: number): T {
    const object: Record<string, unknown> = {};
    for (const [key, { field, offset, flagOffset }] of members) {
      if (flagOffset !== undefined && !flag.read(frame, address + flagOffset)) continue;
      const value = field.read(frame, address + offset);
      if (value !== undefined) object[key] = value;
    }
    return object as T;
  }

  function write(frame: Frame, address: number, value: unknown, place: string, isPartial?: true) {
    const object = asObject(value, place);
    for (const key of Object.keys(object)) {
      if (!members.has(key)) throw unknownKey(key, place, [...members.keys()]);
    }
    for (const [key, { field, offset, flagOffset, required }] of members) {
      const item = object[key];
      if (item === undefined) {
        if (required && !isPartial) throw new CaromError(`missing key "${key}" in ${place}`);
        continue;
      }
      if (flagOffset === undefined) {
        field.write(frame, address + offset, item, `${place}.${key}`);
        continue;
      }
      // What may be unset is replaced whole.
      flag.write(frame, address + flagOffset, item !== null, place);
      if (item === null) frame.module.bytes(address + offset, field.size).fill(0);
      else frame.put(field, item, `${place}.${key}`, address + offset);
    }
  }

  return { size, read, write, defaults };
}

function unknownKey(key: string, place: string, known: string[]): CaromError {
  const letters = (name: string): string =>
    name.replaceAll("_", "").toLowerCase().split("").sort().join();
  const meant = known.find((name) => letters(name) === letters(key));
  const advice =
    meant === undefined ? `the keys are ${known.join(", ")}` : `did you mean "${meant}"?`;
  return new CaromError(`unknown key ${JSON.stringify(key)} in ${place}; ${advice}`);
}
