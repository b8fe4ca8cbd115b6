// Sorts a WebAssembly module into the streams that streams.ts describes. Only bundle.js uses it.
import { Cursor, i32Type, mark, op, stream, Walker } from "./streams.js";

class Splitter extends Walker {
  /** The last used is first. */
  #recent: number[] = [];
  /** By the index of the local. */
  #types: number[] = [];

  protected hasMoreSections(): boolean {
    return this.module.at < this.module.bytes.length;
  }

  protected byte(kind: number): number {
    return this.stream(kind).put(this.module.take());
  }

  protected codeSection(walk: () => void): void {
    this.#sized(walk);
  }

  protected function(parameters: number, walk: () => void): void {
    this.#recent = Array.from({ length: parameters }, (_, index) => index);
    this.#types = Array<number>(parameters);
    this.#sized(() => {
      for (let groups = this.module.takeNumber(); groups > 0; groups--) {
        const count = this.module.takeNumber();
        this.#types.push(...Array<number>(count).fill(this.module.take()));
      }
      walk();
    });
  }

  protected instruction(): number {
    const code = this.module.take();
    if (code < op.localGet || code > op.localTee) return this.stream(stream.code).put(code);
    const local = this.module.takeNumber();
    const place = this.#recent.indexOf(local);
    const told = place < 0 ? i32Type - (this.#types[local] ?? 0) : mark.types + place;
    if (place >= 0) this.#recent.splice(place, 1);
    this.#recent.unshift(local);
    const firstCode = mark.firstCode + (code - op.localGet) * mark.codesEach;
    this.stream(stream.code).put(firstCode + Math.min(told, mark.far));
    if (told >= mark.far) this.restOfMark(code).putNumber(told - mark.far);
    return code;
  }

  protected alignment(): void {
    this.module.takeNumber();
  }

  protected codeAfterNumber(): number {
    const ahead = new Cursor(this.module.bytes, this.module.at);
    ahead.takeNumber();
    return ahead.take();
  }

  #sized(read: () => void): void {
    const size = this.module.takeNumber();
    const end = this.module.at + size;
    read();
    if (this.module.at !== end) throw new Error("src/streams.ts lacks an instruction");
  }
}

export function splitStreams(code: Uint8Array): Uint8Array[] {
  const streams = Object.keys(stream).map(() => new Cursor(new Uint8Array(code.length)));
  new Splitter(new Cursor(code), streams).run();
  return streams.map(({ bytes, at }) => bytes.subarray(0, at));
}
