// Fetches and starts a WebAssembly module, in a browser, a worker or Node.
import { CaromError } from "./error.js";
import { joinStreams } from "./join.js";
import { unpack } from "./unpack.js";

type Exported = (...numbers: (number | bigint)[]) => number;

export const utf8 = {
  encoder: new TextEncoder(),
  decoder: new TextDecoder("utf-8", { ignoreBOM: true }),
};

export class Module {
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  #view: DataView;

  private constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
    this.#memory = instance.exports["memory"] as WebAssembly.Memory;
    this.#view = new DataView(this.#memory.buffer);
  }

  static async start(code: WebAssembly.Module): Promise<Module> {
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    // The C library may ask for its environment, which is empty. Otherwise it only aborts.
    for (const { module, name } of WebAssembly.Module.imports(code)) {
      (imports[module] ??= {})[name] = () => {
        if (name.startsWith("environ_")) return 0;
        throw new Error(`carom has a bug, or has run out of memory: it called ${name}`);
      };
    }
    (imports["env"] ??= {})["emscripten_notify_memory_growth"] = () => {
      started.#view = new DataView(started.#memory.buffer);
    };
    const started: Module = new Module(await WebAssembly.instantiate(code, imports));
    started.call("_initialize");
    return started;
  }

  /** Any call may grow the memory, which ends the life of this view and those of `bytes`. */
  get view(): DataView {
    return this.#view;
  }

  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address, size);
  }

  /** The text at `address`, up to its zero byte unless `size` is given. */
  text(address: number, size?: number): string {
    size ??= new Uint8Array(this.#memory.buffer, address).indexOf(0);
    return utf8.decoder.decode(this.bytes(address, size));
  }

  call(name: string, ...numbers: (number | bigint)[]): number {
    return (this.#exports[name] as Exported)(...numbers);
  }
}

/**
 * The modules come as JavaScript, because `import()` is the only reference to a file that every
 * bundler follows.
 */
export async function compile(
  name: string,
  file: Promise<typeof import("*.wasm.js")>,
): Promise<WebAssembly.Module> {
  const { default: base64, sizes } = await file.catch((cause: unknown) => {
    const advice =
      "reload, or check that the site has all of the package's dist folder or of the bundle";
    throw new CaromError(`cannot fetch carom's ${name}.wasm.js; ${advice}`, { cause });
  });
  const letters = atob(base64);
  const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const [sorted, code] = [new Uint8Array(sizes.sorted), new Uint8Array(sizes.module)];
  unpack(packed, sorted);
  joinStreams(sorted, sizes.starts, code);
  try {
    return await WebAssembly.compile(code);
  } catch (cause) {
    const needs = "WebAssembly with SIMD and exceptions, which the page's policy must allow";
    throw new CaromError(`carom needs ${needs}: ${String(cause)}`, { cause });
  }
}

/** Does `make` once, or again after it has failed. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}
