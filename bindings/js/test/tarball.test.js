// The packed package, as its users meet it. The program is the one that its README shows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, serve, textOf, visit } from "./browser.js";
import { inCheckout, setting, temporary } from "./support.js";

const ours = createRequire(inCheckout("bindings/js/package.json"));
const others = createRequire(inCheckout("bindings/js/test/tools/package.json"));
const versionOf = (require, name) => require(`${name}/package.json`).version;

const folder = temporary("game");
const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: folder, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);
const programsIn = (path) =>
  [...readFileSync(path, "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const promisedBy = (program) =>
  [...program.matchAll(/\/\/ Prints: (.*)/g)].map(([, line]) => `${line}\n`).join("");

mkdirSync(folder);
write("package.json", '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", setting("CAROM_TARBALL"));

const programs = [join(folder, "node_modules/carom/README.md"), inCheckout("docs/web.md")].flatMap(
  programsIn,
);

test("the programs of the docs run in Node, and print what they say", () => {
  assert.ok(programs.length >= 2);
  programs.forEach((program, index) => {
    write(`program${index}.js`, program);
    assert.equal(run(process.execPath, `program${index}.js`), promisedBy(program));
  });
});

for (const require of [ours, others]) {
  test(`they pass TypeScript ${versionOf(require, "typescript")}, and a misuse does not`, () => {
    const claims = `import { load } from "carom";
      const world = await load("");
      new Blob([world.save(), world.positions(), world.velocities()]);
      // @ts-expect-error
      world.position(3);
      // @ts-expect-error
      world.positions()[0].length;`;
    const files = [claims, ...programs].map((program, index) => {
      write(`program${index}.ts`, program);
      return `program${index}.ts`;
    });
    const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
    run(process.execPath, require.resolve("typescript/lib/tsc.js"), ...options, ...files);
  });
}

function writePage() {
  write("log.js", "console.log = (...words) => document.body.append(words.join(' '), '\\n');");
  write("game.js", programs[0]);
  write("main.js", 'import "./log.js";\nimport "./game.js";');
  write(
    "index.html",
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.js"></script><body></body>',
  );
}

const showsTheResult = (url) =>
  visit(url, desktop, (page) => textOf(page, "body", promisedBy(programs[0])));

for (const require of [ours, others]) {
  const vite = `Vite ${versionOf(require, "vite")}`;
  const { build, createServer } = await import(require.resolve("vite"));
  const settings = { root: folder, configFile: false, logLevel: "warn" };

  test(`a page that ${vite} builds runs it, with no configuration`, async () => {
    writePage();
    await build(settings);
    await showsTheResult(await serve(join(folder, "dist")));
  });

  test(`so does the development server of ${vite}`, async () => {
    writePage();
    const server = await createServer({
      ...settings,
      cacheDir: join(folder, "node_modules", vite),
      server: { host: "127.0.0.1", port: 0 },
    });
    try {
      await showsTheResult((await server.listen()).resolvedUrls.local[0]);
    } finally {
      await server.close();
    }
  });
}

for (const [kind, options] of Object.entries({
  "a plain script": {},
  "one module": { format: "esm" },
  "modules that load on demand": { format: "esm", splitting: true },
})) {
  test(`esbuild makes ${kind} of it, with no configuration`, async () => {
    const outdir = join(folder, kind);
    writePage();
    // A plain script can't await at its top.
    write("game.js", programs[0].replace(/(?<=;\n)([^]*)/, "(async () => {$1})();"));
    const entryPoints = [join(folder, "main.js"), join(folder, "index.html")];
    const loader = { ".html": "copy" };
    const built = await others("esbuild").build({
      entryPoints,
      loader,
      outdir,
      bundle: true,
      ...options,
    });
    assert.deepEqual(built.warnings, []);
    await showsTheResult(await serve(outdir));
  });
}

test("an engine that can't be fetched is named, with what to do", () => {
  cpSync(join(folder, "node_modules/carom/dist"), join(folder, "partial"), {
    recursive: true,
    filter: (path) => !path.includes("engine-3d"),
  });
  write(
    "partial.js",
    `import { createWorld } from "./partial/index.js";
    await createWorld({ dimensions: 3 }).catch((error) => console.log(String(error)));`,
  );
  assert.match(
    run(process.execPath, "partial.js"),
    /^CaromError: cannot fetch carom's engine-3d\.wasm\.js; .* all of the package's dist folder/,
  );
});
