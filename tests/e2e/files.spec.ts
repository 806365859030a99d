import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import Papa from "papaparse";
import { load } from "../../wasm/src/index.ts";
import { choose, dialog, download, drop, exported, fromMenu, leave, tick, use } from "./dialogs.ts";
import { button, confusionCells, DIST, expect, open, sceneOf, test } from "./support.ts";

const CATS = readFileSync(new URL("../../data/cats.csv", import.meta.url), "utf8");
const LECTURE = "dataset=cats&kernel=radial&gamma=10&cost=1";
const LECTURE_TABLE = ["33", "8", "14", "89"];

const records = (bytes) => Papa.parse(String(bytes), { header: true, skipEmptyLines: true }).data;

test("a semicolon file with decimal commas and a title gives the lecture's table for the cats", async ({
  page,
}) => {
  const [header, ...rows] = CATS.trim().replaceAll(",", ";").replaceAll(".", ",").split("\n");
  const lines = ["Katzen nach Fisher", `${header};Käfig`, ...rows.map((row, at) => `${row};${at % 3}`)];
  await open(page);
  await drop(page, lines.join("\r\n"));
  await expect(dialog(page)).toContainText("Skipped line 1 (title): Katzen nach Fisher");
  await choose(page, "Target", "Sex");
  await tick(page, "Käfig").uncheck();
  await use(page);
  await page.getByLabel("gamma value").fill("10");
  await page.keyboard.press("Enter");
  await expect(confusionCells(page)).toHaveText(LECTURE_TABLE);
});

test("a failed import leaves the scene, and a successful one is undone in a step", async ({ page }) => {
  await open(page);
  const before = await sceneOf(page);
  for (const [text, message] of [
    ["x,y,class\n1,2,a\n3,4\n5,6,b\n7,8,b\n", "Line 3"],
    ['{"points": [[1, 2', "JSON is damaged"],
    ['{"points": [[1, 2, "a"]], "options": {"gamma": -1}}', "gamma"],
    ['```json\n{"dataset": "cats"}\n```', "JSON is damaged"],
    ['{"name": "a package"}', "not a scene"],
    [`x,y\n${"1,a\n".repeat(100_001)}`, "100,001 rows"],
  ]) {
    await drop(page, text);
    await expect(dialog(page).getByRole("alert")).toContainText(message);
    await leave(page, "Cancel");
  }
  expect(await sceneOf(page)).toEqual(before);
  await drop(page, CATS);
  await use(page);
  expect(await sceneOf(page)).toMatchObject({ target: "Sex", predictors: ["Bwt", "Hwt"] });
  await button(page, "Undo").click();
  expect(await sceneOf(page)).toEqual(before);
});

test("each doubt about a file is settled by a button, and the answers add up", async ({ page }) => {
  await open(page);
  await drop(page, "x\ty\tz\n1,234\t1\t1\n2,345\t2\t2\n3,456\t3\t3\n4,567\tlow\t4\n5,678\t5\thigh\n");
  const choices = dialog(page).locator(".body button");
  await choices.filter({ hasText: /“y”/ }).click();
  await choices.filter({ hasText: /“z”/ }).click();
  await choices.filter({ hasText: "is a point" }).click();
  await expect(dialog(page).locator("tbody tr").first().locator("td")).toHaveText(["1234", "1", "1"]);
  await drop(page, "x;y;kind\n1,5;2;a\n3;4;b\n5,5;6,5;a\n");
  await choose(page, "Split at", "commas");
  await button(page, "Read it afresh").click();
  await expect(dialog(page).locator("tbody tr").first().locator("td")).toHaveText(["1.5", "2", "a"]);
});

test("overruling the reader keeps the choices made by hand, and guesses the others again", async ({
  page,
}) => {
  await open(page);
  await drop(page, "1,5,0,9,0\n2,4,1,8,0\n3,3,0,7,1\n4,2,1,6,1\n5,1,0,5,1\n");
  await choose(page, "Target", { index: 2 });
  await dialog(page).getByRole("group", { name: "Predictors" }).getByRole("checkbox").first().uncheck();
  await choose(page, "Split at", "semicolons");
  await choose(page, "Split at", "commas");
  await tick(page, "Has column names").check();
  await expect(dialog(page)).toContainText("4 rows, 5 columns");
  await use(page);
  const { columns, target, predictors } = await sceneOf(page);
  expect([target, ...predictors].map((name) => columns.indexOf(name))).toEqual([2, 1, 3, 4]);
});

test("a dropped lesson opens, even over another, and the drawing waits behind it", async ({ page }) => {
  await open(page);
  const before = await sceneOf(page);
  const lesson = readFileSync(new URL("../fixtures/lesson.json", import.meta.url), "utf8");
  await drop(page, lesson, "homework.json");
  await expect(page.getByRole("heading", { name: JSON.parse(lesson).steps[0].title })).toBeVisible();
  await expect(dialog(page)).toHaveCount(0);
  await drop(page, JSON.stringify({ ...JSON.parse(lesson), title: "Second draft" }), "homework.json");
  await expect(page.locator(".lesson .heading")).toContainText("Second draft");
  await button(page, "Leave the lesson").click();
  expect(await sceneOf(page)).toEqual(before);
});

test("dropped answers to a built-in lesson are marked", async ({ page }) => {
  await open(page);
  const scene = { dataset: "outlier", options: { kernel: "linear", cost: 0.3 } };
  await drop(page, JSON.stringify({ version: 1, lesson: "The soft margin", answers: [{ step: 1, scene }] }));
  await expect(page.locator(".lesson")).toContainText("1 of 2 tasks solved");
});

test("pasted cells can be subset and merged, with missing rows counted, and chosen again", async ({
  page,
}) => {
  const rows = ["1\t5\tN\tYes", "2\t3\tN\tyes", "3\t\tN\tYes", "4\t9\tS\tNo", "5\t8\tN\tNo", "6\t7.5\tN\tNo"];
  await open(page);
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    ["dose\tage\tsite\tcured", ...rows].join("\n"),
  );
  await tick(page, "Merge them in cured").check();
  await tick(page, "site").uncheck();
  await choose(page, "Rows", "Choose by site");
  await tick(page, "S").uncheck();
  await expect(dialog(page)).toContainText(
    "4 rows to use. 1 left out for missing values. 1 outside the subset.",
  );
  await use(page);
  await expect(page.locator(".panel").getByText("1 row with missing values left out.").first()).toBeVisible();
  expect(await sceneOf(page)).toMatchObject({
    classes: ["No", "Yes"],
    subset: [{ column: "site", values: ["N"] }],
  });

  await fromMenu(page, "Data", "Columns and rows…");
  await choose(page, "Target", "age");
  await button(page, "Remove the rule for site").click();
  await use(page, "Apply");
  expect(await sceneOf(page)).toMatchObject({
    target: "age",
    predictors: ["dose", "cured"],
    subset: [],
    options: { type: "eps-regression" },
  });
  await expect(page.getByText("The plot is a slice.")).toBeVisible();
});

test("a second table is predicted by column name", async ({ page }) => {
  await open(page, LECTURE);
  await fromMenu(page, "Data", "Predict a table…");
  const upload = (text) =>
    dialog(page)
      .locator("[type=file]")
      .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await upload("Hwt,weight\n8,2\n9,3\n");
  await expect(dialog(page).getByRole("alert")).toContainText("“Bwt”");
  await upload(`${CATS.replace(/^(.*),(.*),(.*)$/gm, "$3,$1,$2")}NA,F,2\n`);
  await expect(dialog(page)).toContainText("122 of 144 right");
  const predicted = records(await download(page)).map((row) => row.predicted);
  expect(["F", "M", ""].map((label) => predicted.filter((each) => each === label).length)).toEqual([
    41, 103, 1,
  ]);
});

test("the scripts, the points, the model and the scene all hold the model on screen", async ({ page }) => {
  await open(page, LECTURE);
  expect(String(await exported(page, "R script"))).toMatch(/library\(e1071\).*gamma = 10/s);
  expect(String(await exported(page, "Python script"))).toMatch(/SVC\(.*gamma=10/s);
  const csv = await exported(page, "Points CSV");
  const points = records(csv);
  expect(points.filter(({ Sex, predicted }) => Sex !== predicted)).toHaveLength(8 + 14);
  const model = await exported(page, "Model JSON");
  const revived = (await load()).fromJSON(JSON.parse(String(model)));
  expect(revived.predict(points.map(({ Bwt, Hwt }) => [+Bwt, +Hwt]))).toEqual(
    points.map((row) => row.predicted),
  );
  const scene = await exported(page, "Scene JSON");

  await drop(page, String(model), "model.json");
  await expect(dialog(page).getByRole("alert")).toContainText("This is a trained model");
  await leave(page, "Cancel");
  await drop(page, String(csv));
  await use(page);
  expect(await sceneOf(page)).toMatchObject({
    target: "Sex",
    predictors: ["Bwt", "Hwt"],
    options: { gamma: 0.5 },
  });
  await drop(page, String(scene), "scene.json");
  await expect(confusionCells(page)).toHaveText(LECTURE_TABLE);
});

test("the SVG and the PNG show each region in its class's colour", async ({ page }) => {
  await open(page);
  await drop(page, "u,v,kind\n0,0,a\n0,1,a\n10,10,b\n10,9,b\n");
  await use(page);
  const svg = await exported(page, "SVG drawing");
  const png = await exported(page, "PNG image");
  expect(png.readUInt32BE(16)).toBeGreaterThan(3000);
  expect(String(svg)).not.toContain("<image");
  const { x, y } = (await sceneOf(page)).viewport;
  const box = /viewBox="(.*?)"/.exec(String(svg))[1].split(" ").map(Number);
  const [, width, height] = /<rect width="(\d+)" height="(\d+)"/.exec(String(svg)).map(Number);
  const places = [
    [1.5, 2.5],
    [8.5, 7.5],
  ].map(([u, v]) => [(width * (u - x[0])) / (x[1] - x[0]), (height * (y[1] - v)) / (y[1] - y[0])]);
  for (const url of [
    `image/svg+xml;base64,${svg.toString("base64")}`,
    `image/png;base64,${png.toString("base64")}`,
  ]) {
    const colours = await page.evaluate(
      async ([source, [left, top, across, down], pixels]) => {
        const image = Object.assign(new Image(), { src: `data:${source}` });
        await image.decode();
        const context = new OffscreenCanvas(across, down).getContext("2d");
        context.drawImage(image, 0, 0, across, down);
        return pixels.map(([u, v]) => {
          const [red, , blue] = context.getImageData(u - left, v - top, 1, 1).data;
          return Math.abs(blue - red) < 10 ? "none" : blue > red ? "blue" : "orange";
        });
      },
      [url, box, places],
    );
    expect(colours).toEqual(["blue", "orange"]);
  }
});

test("names and labels stay text in the page, the SVG and the CSV", async ({ page }) => {
  const columns = ["a<img src=x onerror=alert(1)>", "</text><script>a&b</script>", "__proto__"];
  const labels = ["=1+1", "<b>]]>"];
  await open(page);
  await drop(page, Papa.unparse([columns, ...[1, 2, 3, 4].map((at) => [at, at * at, labels[at % 2]])]));
  await expect(dialog(page).getByRole("columnheader")).toContainText(columns);
  await use(page);
  await expect(page.locator("svm-playground img")).toHaveCount(0);
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    String(await exported(page, "SVG drawing")),
  );
  expect(texts).toEqual(expect.arrayContaining([columns[0], columns[1], "<b>]]> (−1)", "=1+1 (+1)"]));
  expect(String(await exported(page, "Points CSV"))).toContain(`2,4,"'=1+1"`);
});

test("a sandbox without clipboard or downloads gets the script selected", async ({ page }) => {
  await open(page);
  await page.evaluate(
    (src) => {
      document.body.innerHTML = `<iframe sandbox="allow-scripts" width="1100" height="680" src="${src}"></iframe>`;
    },
    `${new URL("index.html", DIST)}?framed#${LECTURE}`,
  );
  const frame = page.frameLocator("iframe");
  await expect(confusionCells(frame)).toHaveText(LECTURE_TABLE);
  await fromMenu(frame, "Export", "R script");
  await button(frame, "Copy").click();
  await expect(dialog(frame)).toContainText("selected for you to copy");
  const selected = await frame
    .getByLabel("svm.R")
    .evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  expect(selected).toContain("library(e1071)");
});

test("every hidden predictor of a wide table can be reached", async ({ page }) => {
  const names = Array.from({ length: 60 }, (_, at) => `p${at + 1}`);
  const rows = Array.from({ length: 40 }, (_, row) => [
    ...names.map((_, at) => Math.sin(row * (at + 1))),
    "ab"[row % 2],
  ]);
  await open(page);
  await drop(page, Papa.unparse([[...names, "kind"], ...rows]));
  await use(page);
  await page.getByLabel("Axes", { exact: true }).selectOption("Predictors");
  await page.getByLabel("Find a predictor").fill("P60");
  await page.getByLabel("p60 value").fill("0.5");
  await page.keyboard.press("Enter");
  expect((await sceneOf(page)).at).toEqual({ p60: 0.5 });
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the dialogs are accessible, and fit 320 pixels, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 320, height: 640 });
    const check = async (ready) => {
      await expect(button(page, ready)).toBeVisible();
      const { violations } = await new AxeBuilder({ page })
        .include({ fromShadowDom: ["svm-playground", "dialog.files"] })
        .analyze();
      expect(violations).toEqual([]);
      expect(
        await dialog(page)
          .locator(".body")
          .evaluate((body) => body.scrollWidth - body.clientWidth),
      ).toBe(0);
      await page.keyboard.press("Escape");
      await expect(page.locator("dialog.files")).toHaveCount(0);
    };
    await open(page, LECTURE);
    await fromMenu(page, "Data", "Paste a table…");
    await check("Read");
    await drop(page, "Title\nx,y,kind\n1,2,a\n2,NA,A\n3,1,b\n4,2,b\n");
    await choose(page, "Rows", "Choose by x");
    await check("Use this table");
    await fromMenu(page, "Export", "SVG drawing");
    await check("Download");
    await expect(page.locator("summary", { hasText: "Export" })).toBeFocused();
  });
}

test("a table that leaves the worker in several batches arrives whole and in order", async ({ page }) => {
  const rows = Array.from({ length: 2500 }, (_, row) => [
    ...Array.from({ length: 99 }, (_, column) => (row % 2) * 5000 + row + column / 4),
    row % 2 ? "odd" : "even",
  ]);
  await open(page);
  await drop(page, [rows[0].map((_, column) => `c${column}`), ...rows].join("\n"));
  await use(page);
  const arrived = await page.locator("svm-playground").evaluate(({ scene }) => scene.points.join("\n"));
  expect(arrived === rows.join("\n")).toBe(true);
});

test("a merge can be taken back, and made again", async ({ page }) => {
  await open(page);
  await drop(page, "a,b,cured\n1,5,Yes\n2,3,yes\n3,4,Yes\n4,9,No\n5,8,No");
  await tick(page, "Merge them in cured").check();
  await use(page);
  for (const labels of [
    ["No", "Yes", "yes"],
    ["No", "Yes"],
  ]) {
    await fromMenu(page, "Data", "Columns and rows…");
    await tick(page, "Merge them in cured").click();
    await use(page, "Apply");
    const { classes, points, recode = [] } = await sceneOf(page);
    expect(classes.toSorted()).toEqual(labels);
    expect(points[1][2]).toBe(labels.at(-1));
    expect(recode).toHaveLength(3 - labels.length);
  }
  await page.reload();
  await fromMenu(page, "Data", "Columns and rows…");
  await expect(dialog(page)).toContainText("Similar labels in cured are merged");
});
