// Makes a WebAssembly module of the streams that streams.ts describes.
import { Cursor, i32Type, mark, op, stream, Walker } from "./streams.js";

/** A size is written before it is known, so it takes the most bytes that it may. */
const sizeWidth = 5;

class Joiner extends Walker {
  /** A function's code waits here until its locals are known. */
  readonly #body: Cursor;
  /** The last used is last. */
  #recent: number[] = [];
  #types: number[] = [];

  constructor(
    module: Cursor,
    streams: Cursor[],
    private readonly endOfOther: number,
  ) {
    super(module, streams);
    this.#body = new Cursor(new Uint8Array(module.bytes.length));
  }

  protected hasMoreSections(): boolean {
    return this.stream(stream.other).at < this.endOfOther;
  }

  protected byte(kind: number): number {
    return this.module.put(this.stream(kind).take());
  }

  protected codeSection(walk: () => void): void {
    this.#sized(walk);
  }

  protected function(parameters: number, walk: () => void): void {
    const [module, body] = [this.module, this.#body];
    this.#recent = Array.from({ length: parameters }, (_, index) => parameters - 1 - index);
    [this.#types, this.module, body.at] = [[], body, 0];
    walk();
    this.module = module;
    this.#sized(() => {
      module.putNumber(this.#types.length);
      for (const type of this.#types) {
        module.put(1); // So many of this type.
        module.put(type);
      }
      module.bytes.set(body.bytes.subarray(0, body.at), module.at);
      module.at += body.at;
    });
  }

  protected instruction(): number {
    const given = this.stream(stream.code).take();
    const marked = given - mark.firstCode;
    const code = op.localGet + Math.floor(marked / mark.codesEach);
    if (marked < 0 || code > op.localTee) return this.module.put(given);
    let told = marked % mark.codesEach;
    if (told === mark.far) told += this.restOfMark(code).takeNumber();
    this.module.put(code);
    this.module.putNumber(this.#local(told));
    return code;
  }

  /** The hint changes no result, and 0 is always allowed. */
  protected alignment(): void {
    this.module.put(0);
  }

  protected codeAfterNumber(): number {
    return this.stream(stream.code).peek();
  }

  #local(told: number): number {
    const recent = this.#recent;
    if (told < mark.types) {
      this.#types.push(i32Type - told);
      return recent.push(recent.length) - 1;
    }
    let place = recent.length - 1 - (told - mark.types);
    const local = recent[place] ?? 0;
    for (; place < recent.length - 1; place++) recent[place] = recent[place + 1] ?? 0;
    return (recent[place] = local);
  }

  #sized(write: () => void): void {
    const size = new Cursor(this.module.bytes, this.module.at);
    const start = (this.module.at += sizeWidth);
    write();
    size.putNumber(this.module.at - start, sizeWidth);
  }
}

/** `sorted` has the streams one after another, from their `starts`. Returns the module's size. */
export function joinStreams(sorted: Uint8Array, starts: number[], code: Uint8Array): number {
  const module = new Cursor(code);
  const streams = starts.map((start) => new Cursor(sorted, start));
  new Joiner(module, streams, starts[stream.other + 1] ?? 0).run();
  return module.at;
}
