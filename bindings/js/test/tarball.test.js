// The packed package, as its users meet it. The program is the one that its README shows.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { desktop, serve, textOf, visit } from "./browser.js";
import { inCheckout, setting, temporary } from "./support.js";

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

test("the programs of the docs run in Node, print what they say, and pass the type checker", () => {
  assert.ok(programs.length >= 2);
  programs.forEach((program, index) => {
    for (const extension of ["js", "ts"]) write(`program${index}.${extension}`, program);
    assert.equal(run(process.execPath, `program${index}.js`), promisedBy(program));
  });
  write(
    "wrong.ts",
    `import { load } from "carom";\n// @ts-expect-error\n(await load("")).position(3);`,
  );
  const files = ["wrong.ts", ...programs.map((_, index) => `program${index}.ts`)];
  run(
    inCheckout("bindings/js/node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    ...files,
  );
});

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

test("a page that Vite builds runs it, with no configuration", async () => {
  writePage();
  await build({ root: folder, configFile: false, logLevel: "warn" });
  await showsTheResult(await serve(join(folder, "dist")));
});

test("so does Vite's development server", async () => {
  writePage();
  const server = await createServer({
    root: folder,
    configFile: false,
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await showsTheResult((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});
