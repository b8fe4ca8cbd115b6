// Sorts the bytes of a WebAssembly module into streams, one for each kind of operand, and back.
// Like bytes then lie together, and the module packs an eighth smaller.

const stream = { other: 0, sizes: 1, code: 2, locals: 3, constants: 4, offsets: 5, realOffsets: 6 };
const headerSize = 8;
const codeSection = 10;

class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  take(): number {
    return this.bytes[this.at++] ?? 0;
  }

  put(byte: number): number {
    return (this.bytes[this.at++] = byte);
  }

  /** Numbers are LEB128: seven bits to a byte, the lowest first. */
  takeNumber(): number {
    const byte = this.take();
    return byte < 128 ? byte : byte - 128 + 128 * this.takeNumber();
  }

  putNumber(number: number): void {
    for (; number >= 128; number >>>= 7) this.put(number | 128);
    this.put(number);
  }
}

/** Takes each byte between the module and its stream, in either direction. */
class Sorter {
  /** A local is stored as its place in this list, in which the last used comes first. */
  #recent: number[] = [];

  constructor(
    private readonly module: Cursor,
    private readonly streams: Cursor[],
    private readonly isJoining: boolean,
  ) {}

  run(): void {
    this.#bytes(stream.other, headerSize);
    while (this.module.at < this.module.bytes.length) {
      const section = this.#byte(stream.other);
      const size = this.#number(stream.other);
      if (section !== codeSection) this.#bytes(stream.other, size);
      else for (let count = this.#number(stream.other); count > 0; count--) this.#function();
    }
  }

  #function(): void {
    const size = this.#number(stream.sizes);
    const end = this.module.at + size;
    this.#numbers(stream.sizes, 2 * this.#number(stream.sizes));
    this.#recent = [];
    while (this.module.at < end) this.#operands(this.#byte(stream.code));
  }

  /** The codes are those of the specification's index of instructions. */
  #operands(code: number): void {
    if (code >= 0x20 && code <= 0x22) this.#local();
    else if (code === 0x2b || code === 0x39) this.#memory(stream.realOffsets);
    else if (code >= 0x28 && code <= 0x3e) this.#memory(stream.offsets);
    else if (code === 0x41) this.#number(stream.constants);
    else if (code === 0x43) this.#bytes(stream.code, 4);
    else if (code === 0x44) this.#bytes(stream.code, 8);
    else if (code === 0x0e) this.#numbers(stream.code, this.#number(stream.code) + 1);
    else if (code === 0x11) this.#numbers(stream.code, 2);
    else if (code === 0xfc) this.#bulkOperands(this.#number(stream.code));
    else if (code === 0xfd) this.#vectorOperands(this.#number(stream.code));
    else if (code <= 0x42 && withOneNumber.includes(code)) this.#number(stream.code);
  }

  #bulkOperands(code: number): void {
    if (code === 10 || code === 11) this.#bytes(stream.code, 12 - code);
  }

  #vectorOperands(code: number): void {
    if (code <= 11 || (code >= 84 && code <= 93)) this.#memory(stream.realOffsets);
    if (code === 12 || code === 13) this.#bytes(stream.code, 16);
    if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) this.#byte(stream.code);
  }

  #memory(offsets: number): void {
    this.#number(stream.code);
    this.#number(offsets);
  }

  #local(): void {
    const [recent, locals] = [this.#recent, this.streams[stream.locals] as Cursor];
    const given = (this.isJoining ? locals : this.module).takeNumber();
    while (recent.length <= given) recent.push(recent.length);
    let place = this.isJoining ? given : recent.indexOf(given);
    const local = recent[place] ?? 0;
    if (this.isJoining) this.module.putNumber(local);
    else locals.putNumber(place);
    for (; place > 0; place--) recent[place] = recent[place - 1] ?? 0;
    recent[0] = local;
  }

  #byte(kind: number): number {
    const own = this.streams[kind] as Cursor;
    return this.isJoining ? this.module.put(own.take()) : own.put(this.module.take());
  }

  #bytes(kind: number, count: number): void {
    while (count-- > 0) this.#byte(kind);
  }

  #number(kind: number): number {
    const byte = this.#byte(kind);
    return byte < 128 ? byte : byte - 128 + 128 * this.#number(kind);
  }

  #numbers(kind: number, count: number): void {
    while (count-- > 0) this.#number(kind);
  }
}

/** Blocks, exceptions, branches, calls, globals, the size of the memory, and `i64.const`. */
const withOneNumber = [2, 3, 4, 6, 7, 8, 9, 0x0c, 0x0d, 0x10, 0x18, 0x23, 0x24, 0x3f, 0x40, 0x42];

export function splitStreams(code: Uint8Array): Uint8Array[] {
  const streams = Object.keys(stream).map(() => new Cursor(new Uint8Array(code.length)));
  new Sorter(new Cursor(code), streams, false).run();
  return streams.map(({ bytes, at }) => bytes.subarray(0, at));
}

/** `sorted` has the streams one after another, from their `starts`. */
export function joinStreams(sorted: Uint8Array, starts: number[], code: Uint8Array): void {
  const streams = starts.map((start) => new Cursor(sorted, start));
  new Sorter(new Cursor(code), streams, true).run();
}
