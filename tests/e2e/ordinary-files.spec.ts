import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { button, expect, open, sceneOf, settled, test } from "./support.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/tables/${name}`, import.meta.url));
const dialog = (page) => page.getByRole("dialog");
const headings = (page) => dialog(page).getByRole("columnheader");

async function choose(page, item, name, buffer = fixture(name)) {
  await page.locator("summary", { hasText: /^\s*Data/ }).click();
  await button(page, item).click();
  await dialog(page).locator("[type=file]").first().setInputFiles({ name, mimeType: "", buffer });
}

async function use(page) {
  await button(page, "Use this table").click();
  await settled(page);
}

test("a workbook offers its sheets, even from one that holds no table", async ({ page }) => {
  // Past half a megabyte, the zip library would want a worker of its own.
  const padding = { "xl/padding.xml": strToU8(`<a>${" ".repeat(1e6)}</a>`) };
  const workbook = zipSync({ ...unzipSync(fixture("workbook.xlsx")), ...padding });
  await open(page);
  await choose(page, "Paste a table…", "leaves.xlsx", Buffer.from(workbook));
  await expect(headings(page)).toContainText(["Picked", "Width", "Damage", "Tree"]);
  await expect(dialog(page)).toContainText("missing values in “Damage” (1 row)");
  await dialog(page).getByLabel("Sheet").selectOption("About");
  await expect(dialog(page).getByRole("alert")).toContainText("no rows");
  await dialog(page).getByLabel("Sheet").selectOption("Leaves");
  await use(page);
  expect(await sceneOf(page)).toMatchObject({ target: "Tree", predictors: ["Width", "Damage"] });
});

test("one click on an encoding shows the preview, where a wrong one can be changed", async ({ page }) => {
  await open(page);
  await choose(page, "Paste a table…", "big5.csv");
  await expect(dialog(page).getByRole("alert")).toContainText("encoding is not UTF-8");
  await button(page, "Western (Windows-1252)").click();
  await dialog(page).getByLabel("Encoding").selectOption("Traditional Chinese (Big5)");
  await expect(headings(page).first()).toContainText("體重");
});

test("a script and a folder are called what they are", async ({ page }, { project }) => {
  await open(page);
  await choose(page, "Paste a table…", "homework.R", Buffer.from("cats$Bwt\nsummary(cats)\n"));
  await expect(dialog(page).getByRole("alert")).toContainText("is a script");
  await button(page, "Cancel").click();
  // A dialog's close event comes a frame later, and would dismiss a file that was dropped within that frame.
  await expect(page.locator("dialog.files")).toHaveCount(0);
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [project.testDir], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await expect(dialog(page).getByRole("alert")).toContainText("is a folder");
});

test("a predicted table comes back row for row, and says which rows got no prediction", async ({ page }) => {
  await open(page);
  await choose(page, "Paste a table…", "notes.csv");
  await expect(dialog(page)).toContainText("24 rows to use");
  await use(page);
  await choose(page, "Predict a table…", "notes-to-predict.csv");
  await expect(dialog(page)).toContainText("No prediction for 1 row: “Height” is missing.");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const lines = readFileSync(await saved.path(), "utf8")
    .slice(1)
    .trimEnd()
    .split("\n");
  expect(lines.map((line) => line.replace(/,[^,]*$/, ""))).toEqual([
    ",Code,Seen,Country,Height,Weight,predicted",
    "first,0201,2024-03-06,NA,21,4,a",
    ",,,,,,",
    "third,1.10,2024-03-07,NO,33,8,b",
    "fourth,,,,,,",
  ]);
});
