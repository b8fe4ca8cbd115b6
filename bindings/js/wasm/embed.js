// Writes a JavaScript module whose export is a file in base 64.
import { readFileSync, writeFileSync } from "node:fs";

const [file, module] = process.argv.slice(2);
writeFileSync(module, `export default "${readFileSync(file, "base64")}";\n`);
