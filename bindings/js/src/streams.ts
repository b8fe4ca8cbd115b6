// A WebAssembly module packs a fifth smaller if its bytes are first sorted into streams, one for each
// kind of operand. This is what split.ts and join.ts, the two ways, have in common.
// The streams leave out the sizes of functions, the declarations of locals and the hints of alignment.

// prettier-ignore
export const stream = {
  other: 0, code: 1, gets: 2, sets: 3, branches: 4, calls: 5,
  constants: 6, addends: 7, reals: 8, offsets: 9, realOffsets: 10,
};

/** The codes are those of the specification's index of instructions. */
export const op = { localGet: 0x20, localTee: 0x22, i32Add: 0x6a, i32Sub: 0x6b };

/**
 * A local is told by a mark: its type at its first use, and from then on its place among those
 * used last. Its instruction takes a code that WebAssembly leaves free, which holds the mark too,
 * or else `far`, with the rest in a stream.
 */
export const mark = { firstCode: 0xe0, codesEach: 8, types: 5, far: 7 };
/** The codes of the other types count down from it. */
export const i32Type = 0x7f;

const section = { types: 1, functions: 3, code: 10 };
const headerSize = 8;

export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  peek(): number {
    return this.bytes[this.at] ?? 0;
  }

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

  /** In at least `width` bytes. */
  putNumber(number: number, width = 1): void {
    for (; number >= 128 || width > 1; number >>>= 7, width--) this.put(number | 128);
    this.put(number);
  }
}

/** Blocks, tags, globals, the size of the memory, and `i64.const`. */
const withOneNumber = [2, 3, 4, 6, 7, 8, 9, 0x18, 0x23, 0x24, 0x3f, 0x40, 0x42];

/** Goes through a module, and takes each byte between it and its stream. */
export abstract class Walker {
  constructor(
    protected module: Cursor,
    private readonly streams: Cursor[],
  ) {}

  protected abstract hasMoreSections(): boolean;
  /** Copies a byte, and returns it. */
  protected abstract byte(kind: number): number;
  /** Each of these two deals with the size that comes first, and calls `walk` for what follows. */
  protected abstract codeSection(walk: () => void): void;
  protected abstract function(parameters: number, walk: () => void): void;
  /** Copies the code of an instruction, or the whole of one that names a local. */
  protected abstract instruction(): number;
  protected abstract alignment(): void;
  protected abstract codeAfterNumber(): number;

  protected stream(kind: number): Cursor {
    return this.streams[kind] as Cursor;
  }

  protected restOfMark(code: number): Cursor {
    return this.stream(code === op.localGet ? stream.gets : stream.sets);
  }

  run(): void {
    const starts = new Map<number, number>();
    this.#bytes(stream.other, headerSize);
    while (this.hasMoreSections()) {
      const id = this.byte(stream.other);
      if (id === section.code) {
        const counts = parameterCounts(this.module.bytes, starts);
        this.codeSection(() => {
          this.#number(stream.other);
          for (const count of counts)
            this.function(count, () => {
              this.#body();
            });
        });
        continue;
      }
      const size = this.#number(stream.other);
      starts.set(id, this.module.at);
      this.#bytes(stream.other, size);
    }
  }

  #body(): void {
    for (let depth = 1; depth > 0;) {
      const code = this.instruction();
      if (code === 0x0b || code === 0x18) depth--;
      else if (code >= 2 && code <= 6 && code !== 5) depth++;
      if (code < op.localGet || code > op.localTee) this.#operands(code);
    }
  }

  #operands(code: number): void {
    if (code === 0x2b || code === 0x39) this.#memory(stream.realOffsets);
    else if (code >= 0x28 && code <= 0x3e) this.#memory(stream.offsets);
    else if (code === 0x41) this.#constant();
    else if (code === 0x43) this.#bytes(stream.reals, 4);
    else if (code === 0x44) this.#bytes(stream.reals, 8);
    else if (code === 0x0c || code === 0x0d) this.#number(stream.branches);
    else if (code === 0x0e) this.#numbers(stream.branches, this.#number(stream.branches) + 1);
    else if (code === 0x10) this.#number(stream.calls);
    else if (code === 0x11) this.#numbers(stream.code, 2);
    else if (code === 0xfc) this.#bulkOperands(this.#number(stream.code));
    else if (code === 0xfd) this.#vectorOperands(this.#number(stream.code));
    else if (code <= 0x42 && withOneNumber.includes(code)) this.#number(stream.code);
  }

  #constant(): void {
    const next = this.codeAfterNumber();
    this.#number(next === op.i32Add || next === op.i32Sub ? stream.addends : stream.constants);
  }

  #bulkOperands(code: number): void {
    if (code === 10 || code === 11) this.#bytes(stream.code, 12 - code);
  }

  #vectorOperands(code: number): void {
    if (code <= 11 || (code >= 84 && code <= 93)) this.#memory(stream.realOffsets);
    if (code === 12 || code === 13) this.#bytes(stream.code, 16);
    if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) this.byte(stream.code);
  }

  #memory(offsets: number): void {
    this.alignment();
    this.#number(offsets);
  }

  #bytes(kind: number, count: number): void {
    while (count-- > 0) this.byte(kind);
  }

  #number(kind: number): number {
    const byte = this.byte(kind);
    return byte < 128 ? byte : byte - 128 + 128 * this.#number(kind);
  }

  #numbers(kind: number, count: number): void {
    while (count-- > 0) this.#number(kind);
  }
}

/** Of each function of a module, given where its sections start. */
function parameterCounts(module: Uint8Array, starts: Map<number, number>): number[] {
  const itemsOf = (id: number, take: (from: Cursor) => number): number[] => {
    const from = new Cursor(module, starts.get(id));
    return Array.from({ length: from.takeNumber() }, () => take(from));
  };
  const ofTypes = itemsOf(section.types, (from) => {
    from.take();
    const parameters = from.takeNumber();
    from.at += parameters;
    const results = from.takeNumber();
    from.at += results;
    return parameters;
  });
  return itemsOf(section.functions, (from) => ofTypes[from.takeNumber()] ?? 0);
}
