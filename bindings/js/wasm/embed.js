// Writes a JavaScript module that holds a file, packed as src/unpack.ts reads it and in base 64.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const [file, module] = process.argv.slice(2);
const input = readFileSync(file);
const packed = execFileSync("xz", ["--format=raw", "--lzma1=preset=6e,lc=4,lp=0,pb=0"], { input });
writeFileSync(
  module,
  `export const size = ${input.length};\nexport default "${packed.toString("base64")}";\n`,
);
