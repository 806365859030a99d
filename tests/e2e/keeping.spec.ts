import { readFileSync } from "node:fs";
import {
  button,
  clickAt,
  expect,
  lastEvent,
  open,
  openHost,
  SCRIPT,
  sceneOf,
  settled,
  test,
} from "./support.ts";

const TABLE = "Age,Dose,Outcome\n31,2,ill\n45,3,ill\n52,9,well\n28,8,well\n";

const menu = (page, name) => page.locator("summary", { hasText: name });
const hashOf = (page) => new URL(page.url()).hash;

async function reload(page) {
  await page.reload();
  await settled(page);
}

async function openTable(page) {
  await menu(page, "Data").click();
  const file = { name: "trial.csv", mimeType: "text/csv", buffer: Buffer.from(TABLE) };
  await page.locator(".gallery input[type=file]").setInputFiles(file);
  await button(page, "Use this table").click();
  await settled(page);
}

async function type(page, name, value) {
  await page.getByRole("spinbutton", { name: `${name} value` }).fill(String(value));
  await page.keyboard.press("Enter");
  await settled(page);
}

test("a reload in the very task of an edit brings the edit back, and the zoom", async ({ page }) => {
  await open(page, "dataset=blobs&size=10");
  await button(page, "Zoom in").click();
  const { viewport } = await sceneOf(page);
  const loaded = page.waitForEvent("load");
  await button(page, "Clear").evaluate((clear) => {
    clear.click();
    location.reload();
  });
  await loaded;
  await settled(page);
  expect(await sceneOf(page)).toMatchObject({ points: [], viewport });
});

test("an opened table stays out of the address, survives a reload, and is unsaved until its file is", async ({
  page,
}) => {
  const asked = [];
  page.on("dialog", (dialog) => dialog.accept(void asked.push(dialog.type())));
  await open(page);
  await openTable(page);
  await expect.poll(() => hashOf(page)).toMatch(/^#kept=\w+$/);
  await reload(page);
  expect(asked).toEqual(["beforeunload"]);
  expect((await sceneOf(page)).points[2]).toEqual([52, 9, "well"]);

  const stranger = await page.context().newPage();
  await stranger.goto(page.url());
  await expect(stranger.getByRole("alert")).toContainText("stayed with its owner");

  await menu(page, "Unsaved").click();
  const download = page.waitForEvent("download");
  await button(page, "Save the scene file").click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8")).columns).toContain("Dose");
  await expect(menu(page, "Unsaved")).toHaveCount(0);
  await reload(page);
  expect(asked).toHaveLength(1);
});

test("Back returns to a table after another link was pasted over it", async ({ page }) => {
  await open(page);
  await openTable(page);
  await expect.poll(() => hashOf(page)).toMatch(/^#kept=/);
  await open(page, "dataset=cats&locked=points");
  await expect.poll(async () => (await sceneOf(page)).dataset).toBe("cats");
  await page.goBack();
  await expect.poll(async () => (await sceneOf(page)).target).toBe("Outcome");
  expect((await sceneOf(page)).locked).toBeUndefined();
});

test("what outlives the tab holds nothing of a large table that can be read", async ({ page }) => {
  await open(page);
  const stored = await page.locator("svm-playground").evaluate(async (element) => {
    const points = Array.from({ length: 9000 }, (_, row) => [row, 1, row < 4500 ? "secret" : "other"]);
    element.scene = { points, private: true };
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("svm-playground"));
    const tables = await result(database.transaction("tables").objectStore("tables").getAll());
    return [tables.length > 0, tables.some((bytes) => new TextDecoder().decode(bytes).includes("secret"))];
  });
  expect(stored).toEqual([true, false]);
});

test("an embed says at once that a reload would lose an opened table", async ({ page }) => {
  await openHost(page, `${SCRIPT}<svm-playground></svm-playground>`);
  await settled(page);
  await openTable(page);
  await expect(menu(page, "Unsaved")).toContainText("a reload loses it");
  expect(hashOf(page)).toBe("");
});

test("Undo takes back a new class, and neither the point before it nor a zoom", async ({ page }) => {
  await open(page, "dataset=blobs&size=10");
  await clickAt(page, 0.9, -0.9);
  await button(page, "Add a class").click();
  await button(page, "Zoom in").click();
  const { viewport } = await sceneOf(page);
  await button(page, "Undo").click();
  expect(await sceneOf(page)).toMatchObject({ classes: ["A", "B"], points: { length: 11 }, viewport });
});

test("a drawing is the visitor's own, which Noise cannot replace", async ({ page }) => {
  await open(page);
  await button(page, "Clear").click();
  await clickAt(page, 0.3, 0.3);
  await reload(page);
  await expect(menu(page, "Data")).toContainText("Your own");
  await menu(page, "Data").click();
  await expect(button(page, "Moons")).toHaveAttribute("aria-pressed", "false");
  await expect(page.getByRole("slider", { name: "Noise" })).toHaveCount(0);
});

test("another task and back keeps the hard margin, and the C behind it", async ({ page }) => {
  await open(page, "dataset=blobs&kernel=linear&cost=30");
  await page.getByRole("checkbox", { name: /hard margin/i }).check();
  await page.getByText("More options").click();
  await page.getByLabel("Task").selectOption("Fit a curve");
  expect((await sceneOf(page)).options.cost).toBe(30);
  await page.getByLabel("Task").selectOption("Classify");
  expect(await sceneOf(page)).toMatchObject({ target: "class", options: { cost: "Infinity" } });
});

test("a scene has the counts of a new tab, whether it was typed or dragged to", async ({ page }) => {
  await open(page, "dataset=cats&gamma=10&cost=0.08");
  const fresh = await lastEvent(page);
  for (const cost of [0.05, 0.1, 0.07, 0.08]) await type(page, "cost", cost);
  expect(await lastEvent(page)).toEqual(fresh);

  const slider = page.getByRole("slider", { name: "cost" });
  const home = Number(await slider.inputValue());
  for (const steps of [-3, 1, -1, 0]) {
    await slider.evaluate((range, position) => {
      range.value = position;
      range.dispatchEvent(new Event("input"));
    }, home + steps);
    await settled(page);
  }
  await slider.dispatchEvent("change");
  await settled(page);
  expect(await lastEvent(page)).toEqual(fresh);
});
