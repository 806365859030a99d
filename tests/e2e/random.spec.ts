import { LIMITS } from "../../web/src/scene/scene.ts";
import { actAtRandom } from "./monkey.ts";
import { expect, open, settled, test } from "./support.ts";
import { expectTruePicture } from "./true-picture.ts";

const SEED = Number(process.env.SEED ?? 1);
const [ROUNDS, ACTIONS] = [4, 500];

/** Runs before the page does, and lets the test see the size of the worker's wasm memory. */
function watchMemory() {
  const spy = `WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, { async apply(start, _, input) {
    const made = await start(...input);
    self.heap = Object.values(made.instance.exports).find((each) => each instanceof WebAssembly.Memory);
    return made;
  } });`;
  window.Blob = new Proxy(Blob, {
    construct: (Kind, [parts, options]) =>
      new Kind(options?.type === "text/javascript" ? [spy, ...parts] : parts, options),
  });
}

/** The nodes that have left the document and are still held, apart from the template that Lit keeps for each part. */
async function detachedNodes(devtools) {
  const { detachedNodes: trees } = await devtools.send("DOM.getDetachedDomNodes");
  const count = ({ children = [] }) => children.reduce((sum, child) => sum + count(child), 1);
  const roots = trees.map(({ treeNode }) => treeNode);
  const held = roots.filter(({ nodeName }) => !["TEMPLATE", "#document-fragment"].includes(nodeName));
  return held.reduce((sum, root) => sum + count(root), 0);
}

/** The bytes of the page's JavaScript data, without the code that is compiled as each feature is first used. */
async function dataBytes(devtools) {
  const chunks = [];
  const collect = ({ chunk }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", collect);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", collect);
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const [type, size] = ["type", "self_size"].map((field) => nodes[at + fields.indexOf(field)]);
    if (!["code", "native"].includes(types[type])) bytes += size;
  }
  return bytes;
}

/** What the page holds once the undo history has been filled with small scenes. */
async function memoryOf(page, devtools) {
  await page.locator("svm-playground").evaluate((element, steps) => {
    for (let step = 0; step <= steps; step++) element.scene = { dataset: "blobs", size: 10, seed: step };
    window.events.length = 0;
  }, LIMITS.undo);
  await settled(page);
  await page.requestGC();
  const { backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const bytes = backingStorageSize + (await dataBytes(devtools));
  const { jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const wasm = await page.workers()[0].evaluate(() => self.heap.buffer.byteLength);
  return {
    megabytes: bytes / 1e6,
    nodes: await detachedNodes(devtools),
    listeners: jsEventListeners,
    wasm: wasm / 1e6,
  };
}

test("2,000 random actions leave no error, a true picture, and no more in memory", async ({ page }) => {
  test.setTimeout(600_000);
  await page.addInitScript(watchMemory);
  await open(page);
  const devtools = await page.context().newCDPSession(page);
  const [worker] = page.workers();
  const seen = [];
  const memory = [];
  for (let round = 0; round < ROUNDS; round++) {
    seen.push(...(await page.evaluate(actAtRandom, { seed: `${SEED}.${round}`, count: ACTIONS })));
    await expectTruePicture(page);
    expect(await page.evaluate(() => window.events.filter(({ code }) => code === "internal"))).toEqual([]);
    memory.push(await memoryOf(page, devtools));
  }
  // The plot's worker was never restarted, and there is at most one helper for each core.
  const [plotWorker, ...helpers] = page.workers();
  expect(plotWorker).toBe(worker);
  expect(helpers.length).toBeLessThanOrEqual(await page.evaluate(() => navigator.hardwareConcurrency));
  expect(seen).toEqual(
    expect.arrayContaining([expect.stringMatching(/^view/), expect.stringMatching(/^lesson/)]),
  );
  // The first round pays for what each feature keeps once it has been used, and later ones for a little more.
  const [first, last] = [memory[0], memory.at(-1)];
  expect(last.megabytes - first.megabytes).toBeLessThan(3);
  expect(last.nodes - first.nodes).toBeLessThan(1500);
  expect(last.listeners - first.listeners).toBeLessThan(100);
  expect(last.wasm).toBe(first.wasm);
});
