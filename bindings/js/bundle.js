// Writes the package's JavaScript into dist: node bundle.js FOLDER_OF_THE_WASM_MODULES
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";

const inPackage = (path) => fileURLToPath(new URL(path, import.meta.url));

await build({
  entryPoints: [inPackage("src/index.ts")],
  outfile: inPackage("dist/index.js"),
  bundle: true,
  external: ["*.wasm.js"],
  format: "esm",
  target: "es2022",
  minify: true,
  // These two keep errors readable, since Node shows the line that threw and the name of the class.
  lineLimit: 100,
  keepNames: true,
  logLevel: "warning",
});

const streams = await transform(readFileSync(inPackage("src/streams.ts")), { loader: "ts" });
const { joinStreams, splitStreams } = await import(
  `data:text/javascript,${encodeURIComponent(streams.code)}`
);

// Each module becomes a JavaScript file, for the reason that src/module.ts gives.
for (const name of ["engine-2d", "engine-3d", "reader"]) {
  const code = readFileSync(join(process.argv[2], `${name}.wasm`));
  const parts = splitStreams(code);
  const input = Buffer.concat(parts);
  const starts = parts.map((_, index) => Buffer.concat(parts.slice(0, index)).length);
  const joined = Buffer.alloc(code.length);
  joinStreams(input, starts, joined);
  if (!joined.equals(code)) throw new Error(`src/streams.ts lacks an instruction of ${name}.wasm`);
  const packed = execFileSync("xz", ["--format=raw", "--lzma1=preset=6e,lc=2,lp=0,pb=0"], {
    input,
  });
  const sizes = JSON.stringify({ module: code.length, sorted: input.length, starts });
  writeFileSync(
    inPackage(`dist/${name}.wasm.js`),
    `export const sizes = ${sizes};\nexport default "${packed.toString("base64")}";\n`,
  );
}
