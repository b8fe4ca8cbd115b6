// Writes the package's JavaScript into dist: node bundle.js FOLDER_OF_THE_WASM_MODULES
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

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

async function importSource(path) {
  const options = { entryPoints: [inPackage(path)], bundle: true, format: "esm", write: false };
  const [{ text }] = (await build(options)).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

const { splitStreams } = await importSource("src/split.ts");
const { joinStreams } = await importSource("src/join.ts");

// Each module becomes a JavaScript file, for the reason that src/module.ts gives.
for (const name of ["engine-2d", "engine-3d", "reader"]) {
  const code = readFileSync(join(process.argv[2], `${name}.wasm`));
  const parts = splitStreams(code);
  const input = Buffer.concat(parts);
  const starts = parts.map((_, index) => Buffer.concat(parts.slice(0, index)).length);
  const room = Buffer.alloc(2 * code.length);
  const joined = room.subarray(0, joinStreams(input, starts, room));
  // Its locals have other numbers, so it is the streams that must be the same.
  if (!WebAssembly.validate(joined) || !Buffer.concat(splitStreams(joined)).equals(input))
    throw new Error(`${name}.wasm does not come back from its streams`);
  const packed = execFileSync("xz", ["--format=raw", "--lzma1=preset=6e,lc=2,lp=0,pb=0"], {
    input,
  });
  const sizes = JSON.stringify({ module: joined.length, sorted: input.length, starts });
  writeFileSync(
    inPackage(`dist/${name}.wasm.js`),
    `export const sizes = ${sizes};\nexport default "${packed.toString("base64")}";\n`,
  );
}
