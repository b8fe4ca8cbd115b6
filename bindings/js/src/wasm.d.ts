// bundle.js writes these modules.
declare module "*.wasm.js" {
  /** A WebAssembly module, packed and in base 64. */
  const packed: string;
  /** Of the module, and of its streams together. `starts` are the places of the streams. */
  export const sizes: { module: number; sorted: number; starts: number[] };
  export default packed;
}
