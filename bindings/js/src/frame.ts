import { CaromError } from "./error.js";
import type { MeshLists } from "./mesh-lists.js";
import type { Module } from "./module.js";

/** How a value lies in a module's memory. */
export interface Field<T = unknown> {
  readonly size: number;
  read(frame: Frame, address: number): T;
  /** Checks what C cannot express, and leaves the rest to the engine. `place` is for messages. */
  write(frame: Frame, address: number, value: unknown, place: string, isPartial?: true): void;
  /** The C function that fills in the defaults. */
  readonly defaults?: string | undefined;
}

/** The memory that one call into a module needs for its arguments and results. */
export class Frame {
  readonly #blocks: number[] = [];

  private constructor(
    readonly module: Module,
    readonly dimensions: number,
    readonly meshLists: MeshLists | undefined,
  ) {}

  static run<T>(
    module: Module,
    dimensions: number,
    body: (frame: Frame) => T,
    meshLists?: MeshLists,
  ): T {
    const frame = new Frame(module, dimensions, meshLists);
    try {
      return body(frame);
    } finally {
      for (const block of frame.#blocks) module.call("free", block);
    }
  }

  get view(): DataView {
    return this.module.view;
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.module.call("malloc", size + 1) : 0;
    if (address === 0) throw new CaromError("out of memory");
    this.#blocks.push(address);
    return address;
  }

  /** A copy of `bytes`, followed by a zero. */
  putBytes(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length);
    this.module.bytes(address, bytes.length).set(bytes);
    this.view.setUint8(address + bytes.length, 0);
    return address;
  }

  /** Writes `value` over the field's defaults. */
  put(field: Field, value: unknown, place: string, address = this.allocate(field.size)): number {
    if (field.defaults === undefined) this.module.bytes(address, field.size).fill(0);
    else this.module.call(field.defaults, address);
    field.write(this, address, value, place);
    return address;
  }

  /** Calls a function of the C API, and throws if it fails. */
  check(name: string, ...numbers: (number | bigint)[]): void {
    if (this.module.call(name, ...numbers) === 0) return;
    const told = (what: string): string => this.module.text(this.module.call(what));
    const inC = told("carom_last_error_field");
    const field = inC.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    // The message is the function's name, the field if there is one, and what is wrong.
    const wrong = told("carom_last_error").slice(`${name}: ${inC}`.length);
    throw new CaromError(field + wrong, { field: field || undefined });
  }

  /** The same for a function whose last argument is its result. */
  get<T>(field: Field<T>, name: string, ...numbers: number[]): T {
    const result = this.allocate(field.size);
    this.check(name, ...numbers, result);
    return field.read(this, result);
  }

  /** The same for a function that lends a list. */
  borrow(name: string, ...numbers: number[]): { first: number; count: number } {
    const result = this.allocate(8);
    this.check(name, ...numbers, result, result + 4);
    return {
      first: this.view.getUint32(result, true),
      count: this.view.getUint32(result + 4, true),
    };
  }

  list<T>(item: Field<T>, name: string, ...numbers: number[]): T[] {
    const { first, count } = this.borrow(name, ...numbers);
    return this.readAll(item, first, count);
  }

  readAll<T>(item: Field<T>, first: number, count: number): T[] {
    const items: T[] = [];
    for (let i = 0; i < count; i++) items.push(item.read(this, first + i * item.size));
    return items;
  }
}
