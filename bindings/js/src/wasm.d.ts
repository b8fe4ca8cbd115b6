// scripts/web.sh writes these modules.
declare module "*.wasm.js" {
  /** A WebAssembly module, packed and in base 64. */
  const packed: string;
  /** Of the module, once it is unpacked. */
  export const size: number;
  export default packed;
}
