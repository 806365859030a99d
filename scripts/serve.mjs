// `svm-playground`: serves dist/ on the loopback address.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { parseArgs } from "node:util";

export const usage = "svm-playground [--port <number>]\n  Serves the playground to this computer only.";
const defaultPort = 8080;
const dist = new URL("../dist/", import.meta.url);
const types = { ".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8" };

const server = createServer(async (request, response) => {
  const name = request.url.split("?")[0].slice(1) || "index.html";
  const served = /^[\w-]+\.(html|js)$/.test(name);
  const body = served && (await readFile(new URL(name, dist)).catch(() => false));
  if (body)
    response.writeHead(200, { "content-type": types[extname(name)], "cache-control": "no-cache" }).end(body);
  else response.writeHead(404).end("Not found");
});

const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");

export async function run(args) {
  const { values } = parseArgs({ args, options: { port: { type: "string" } } });
  // Port 0 asks the system for any free one.
  await (values.port ? listen(Number(values.port)) : listen(defaultPort).catch(() => listen(0)));
  console.log(`SVM Playground is at http://127.0.0.1:${server.address().port}/ (Ctrl+C stops it)`);
}
