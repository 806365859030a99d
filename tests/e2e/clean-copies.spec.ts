import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { button, CATS_TABLE, confusionCells, expect, open, sceneOf, settled, test } from "./support.ts";

const inFolder = (name) => test.info().outputPath(name);

async function save(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  await file.saveAs(inFolder(file.suggestedFilename()));
}

async function visit(page, name, fragment = "") {
  await page.goto(pathToFileURL(inFolder(name)) + fragment);
  await settled(page);
}

test("an offline copy saves the element's script, and that element saves a clean page", async ({ page }) => {
  await open(page, "dataset=iris");
  await button(page, "Share").click();
  await save(page, "Download this playground");
  await visit(page, "svm-playground.html");
  await button(page, "Share").click();
  await save(page, "svm-playground.js");

  const host =
    '<script src="svm-playground.js"></script><svm-playground dataset="cats" gamma="10"></svm-playground>';
  writeFileSync(inFolder("course.html"), `<!doctype html>${host}`);
  await visit(page, "course.html");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  expect(page.url()).not.toContain("#");
  await button(page, "Share").click();
  await save(page, "index.html");
  await save(page, "Download this playground");

  await visit(page, "svm-playground.html");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  await visit(page, "index.html");
  expect((await sceneOf(page)).dataset).toBe("moons");
  await visit(page, "index.html", "#dataset=cats&gamma=10");
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
  for (const name of ["index.html", "svm-playground.js"])
    expect(readFileSync(inFolder(name), "utf8").includes("STIX Fonts Project Authors")).toBe(true);
});
