// Serves a folder on loopback: node serve.js FOLDER [--port N]
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import sirv from "sirv";

function fail(message, status) {
  console.error(`carom: ${message}`);
  process.exit(status);
}

const { values, positionals } = parseArgs({
  options: { port: { type: "string" } },
  allowPositionals: true,
});
const port = Number(values.port ?? 8000);
if (port > 65535) fail(`--port must be from 0 to 65535, but is ${values.port}`, 2);

const server = createServer(sirv(positionals[0], { dev: true }));
server.on("listening", () => console.log(`http://127.0.0.1:${server.address().port}/`));
server.on("error", (error) => {
  if (error.code === "EADDRINUSE" && values.port === undefined) server.listen(0, "127.0.0.1");
  else fail(`cannot serve on port ${port} (${error.code}); choose another with --port`, 1);
});
server.listen(port, "127.0.0.1");
