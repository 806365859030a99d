import { writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  button,
  clickAt,
  confusionCells,
  DIST,
  expect,
  lastEvent,
  open,
  sceneOf,
  setScene,
  settled,
  test,
} from "./support.ts";

const CATS = '<svm-playground dataset="cats" gamma="10"></svm-playground>';

async function host(page, body, head = "") {
  const file = test.info().outputPath("host.html");
  const script = `<script src="${new URL("svm-playground.js", DIST)}"></script>`;
  writeFileSync(file, `<!doctype html><meta charset="utf-8">${head}${script}${body}`);
  await page.goto(String(pathToFileURL(file)));
}

test("reloading loses nothing", async ({ page }) => {
  await open(page, "dataset=xor&kernel=quadratic");
  await clickAt(page, 1.4, 0.2);
  await expect(page).toHaveURL(/points=/);
  const scene = await sceneOf(page);
  await page.reload();
  await settled(page);
  expect(await sceneOf(page)).toEqual(scene);
});

test("a damaged link gets a message and a working page", async ({ page }) => {
  await open(page, "points=eJyLjjbQ");
  await expect(page.getByRole("alert")).toContainText("damaged");
  await clickAt(page, 1.4, -0.5);
  expect(await lastEvent(page)).toMatchObject({ type: "svm-trained", points: 81 });
});

test("an invalid scene sends svm-error, and leaves the scene as it was", async ({ page }) => {
  await open(page, "dataset=cats");
  await setScene(page, { options: { cost: -1 } });
  expect(await lastEvent(page)).toMatchObject({
    code: "invalid-input",
    message: expect.stringContaining("cost"),
  });
  expect((await sceneOf(page)).dataset).toBe("cats");
});

test("labels stay text", async ({ page }) => {
  await open(page);
  await setScene(page, {
    points: [
      [0, 0, "<img src=x>"],
      [1, 1, "b"],
    ],
  });
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("<img src=x>");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a scene can hide and lock controls", async ({ page }) => {
  await open(page, "controls=gamma,cost&locked=cost");
  await expect(page.getByRole("slider")).toHaveCount(2);
  await expect(page.getByRole("slider", { name: "cost" })).toBeDisabled();
  await expect(button(page, "Clear")).toHaveCount(0);
});

test("elements take attributes, and share a worker that ends with the last of them", async ({ page }) => {
  await host(page, CATS + CATS.replace("10", "100"));
  await expect(confusionCells(page)).toHaveText(["33", "8", "14", "89", "39", "2", "8", "95"]);
  expect(page.workers()).toHaveLength(1);
  const first = page.locator("svm-playground").first();
  await first.evaluate((element) => element.remove());
  await first.evaluate((element) => element.setAttribute("gamma", "1"));
  await expect(confusionCells(page)).toHaveText(["32", "14", "15", "83"]);
  await first.evaluate((element) => element.remove());
  await expect.poll(() => page.workers().length).toBe(0);
});

test("an element that is moved goes on working", async ({ page }) => {
  await host(page, CATS);
  await settled(page);
  await page.locator("svm-playground").evaluate((element) => {
    document.body.prepend(element);
    element.setAttribute("gamma", "1");
  });
  await expect(confusionCells(page)).toHaveText(["32", "14", "15", "83"]);
});

test("it trains and is styled under a policy that forbids workers and inline styles", async ({ page }) => {
  const policy = "default-src 'none'; script-src file: 'wasm-unsafe-eval'";
  await host(page, CATS, `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await expect(confusionCells(page)).toHaveText(["33", "8", "14", "89"]);
  await expect(page.locator(".app")).toHaveCSS("display", "grid");
});

test("the module form works without a doctype, and takes a scene set before it loaded", async ({ page }) => {
  await page.setContent("<svm-playground></svm-playground>");
  await page.locator("svm-playground").evaluate((element) => {
    element.scene = { dataset: "cats", options: { gamma: 10 } };
  });
  await page.addScriptTag({ type: "module", path: fileURLToPath(new URL("element.js", DIST)) });
  await expect(confusionCells(page)).toHaveText(["33", "8", "14", "89"]);
  expect(page.workers()).toHaveLength(1);
});
