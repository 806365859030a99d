// Serves the playground, and builds and reloads it on each change. The engine is compiled only when C++ changes.
import { watch } from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { bundlePage, embedEngine } from "./bundle.mjs";
import { root } from "./shell.mjs";
import { compile } from "./toolchain.mjs";

const engineFolders = ["core", "wasm/bindings"];
const pageFolders = ["web", "wasm/src", "data"];
/** In milliseconds. An editor or a checkout writes several files in a burst. */
const pause = 100;

// The page writes out its own code and its worker's, so it must be served as built. Vite only adds the reloading.
const server = await createServer({
  configFile: false,
  root: join(root, "dist"),
  cacheDir: join(root, "build/vite"),
  optimizeDeps: { noDiscovery: true },
  server: { watch: null },
});

let engineChanged = true;
let building = Promise.resolve();
let timer;

async function rebuild() {
  try {
    if (engineChanged) {
      compile("wasm");
      embedEngine();
      engineChanged = false;
    }
    await bundlePage();
    server.moduleGraph.invalidateAll();
    server.ws.send({ type: "full-reload" });
    console.log(`Built at ${new Date().toLocaleTimeString()}.`);
  } catch (error) {
    console.error(error.message);
  }
}

await rebuild();
for (const folder of [...engineFolders, ...pageFolders]) {
  watch(join(root, folder), { recursive: true }, () => {
    engineChanged ||= engineFolders.includes(folder);
    clearTimeout(timer);
    timer = setTimeout(() => (building = building.then(rebuild)), pause);
  });
}
await server.listen();
server.printUrls();
