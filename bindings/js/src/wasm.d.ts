// scripts/web.sh writes these modules.
declare module "*.wasm.js" {
  /** A WebAssembly module, gzipped and in base 64. */
  const packed: string;
  export default packed;
}
