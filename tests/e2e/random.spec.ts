import { LIMITS } from "../../web/src/scene/scene.ts";
import { actAtRandom } from "./monkey.ts";
import { button, expect, open, sceneOf, setScene, settled, test } from "./support.ts";

const SEED = Number(process.env.SEED ?? 1);
const [ROUNDS, ACTIONS] = [4, 500];

/** Runs before the page does: seeds `Math.random`, and lets the test see the size of the worker's wasm memory. */
function prepare(seed) {
  let state = seed;
  // Park and Miller's generator.
  Math.random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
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

/** The regions and the points, without highlights, shrunk to 80 by 60 pixels. */
const thumbnail = (page) =>
  page.locator("svm-playground").evaluate(async ({ store, shadowRoot }) => {
    store.selected.value = store.pointer.value = undefined;
    store.keyboard.value = false;
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(80, 60).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(shadowRoot.querySelector(".plot canvas"), 0, 0, 80, 60);
    return [...context.getImageData(0, 0, 80, 60).data];
  });

/** Compares the plot with that of a new page, which has seen only the final scene. */
async function expectTruePicture(page) {
  // A lesson, a view and the legend's switches all change the picture, and a new page would have none of them.
  await page.locator("svm-playground").evaluate(async ({ store }) => {
    store.leave();
    store.look({ view: undefined });
    store.history.end();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  await settled(page);
  const switchedOff = page.locator('.legend [aria-pressed="false"]');
  while (await switchedOff.count()) await switchedOff.first().dispatchEvent("click");
  await settled(page);
  if (await page.getByText("Training was cancelled").isVisible()) await button(page, "Train again").click();
  await settled(page);
  const fresh = await page.context().newPage();
  await open(fresh);
  const { width, height } = await page.locator(".plot").first().boundingBox();
  await fresh
    .locator(".plot")
    .evaluate(
      (box, size) => (box.style.cssText = size),
      `flex: none; width: ${width}px; height: ${height}px`,
    );
  const { lesson, step, answers, view, ...scene } = await sceneOf(page);
  await setScene(fresh, scene);
  expect((await sceneOf(fresh)).points).toEqual(scene.points);
  const difference = async () => {
    const [shown, expected] = [await thumbnail(page), await thumbnail(fresh)];
    return shown.filter((value, index) => Math.abs(value - expected[index]) > 24).length;
  };
  // A warm start and a cold one agree to the solver's tolerance, which can put a ring on a point or take it off.
  await expect.poll(difference, { message: JSON.stringify(scene) }).toBeLessThan(115);
  await fresh.close();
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
  await page.addInitScript(prepare, SEED);
  await open(page);
  const devtools = await page.context().newCDPSession(page);
  const [worker] = page.workers();
  const seen = [];
  const memory = [];
  for (let round = 0; round < ROUNDS; round++) {
    seen.push(...(await page.evaluate(actAtRandom, ACTIONS)));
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
