// The exercises of James, Witten, Hastie and Tibshirani, from their files through the page to R's test error.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { condaEnvironment } from "../../scripts/conda.mjs";
import { output } from "../../scripts/shell.mjs";
import { choose, dialog, drop, exported, fill, use } from "../e2e/dialogs.ts";
import { expect, open, sceneOf, settled, test } from "../e2e/support.ts";

/** Runs R in the test's own folder, with the book's data at hand. That is all that is needed of its package. */
function r(code: string) {
  const data = join(condaEnvironment("islr", ["--no-deps", "r-islr"]), "lib/R/library/ISLR/data/Rdata");
  const start = `library(e1071); invisible(lazyLoad(${JSON.stringify(data)})); pdf(NULL)`;
  return output("Rscript", ["-e", `${start}; ${code}`], { cwd: test.info().outputPath() });
}

const csv = (frame: string) => r(`write.csv(${frame}, row.names = FALSE)`);

/** The page's test rows, as an R vector. */
async function testRows(page) {
  const { data } = Papa.parse(String(await exported(page, "Points CSV")), {
    header: true,
    skipEmptyLines: true,
  });
  return `c(${data.flatMap(({ role }, at) => (role === "held out" ? at + 1 : []))})`;
}

/** A boundary that runs through the points: each side of it has some, by the colours on the plot. */
async function expectBoundary(page) {
  const { lines, colours } = await page.locator("svm-playground").evaluate(({ store }) => {
    const { boundary, tint } = store.training.picture.value;
    const context = new OffscreenCanvas(tint.image.width, tint.image.height).getContext("2d");
    context.drawImage(tint.image, 0, 0);
    const { x, y } = store.marks.value;
    const under = [...x].map((across, row) => {
      const left = ((across - tint.x[0]) / (tint.x[1] - tint.x[0])) * tint.image.width;
      const top = ((tint.y[1] - y[row]) / (tint.y[1] - tint.y[0])) * tint.image.height;
      const [red, green, blue] = context.getImageData(left, top, 1, 1).data;
      return `${red > green} ${green > blue} ${blue > red}`;
    });
    return { lines: boundary.length, colours: under };
  });
  expect(lines).toBeGreaterThan(0);
  const commonest = Math.max(...colours.map((colour) => colours.filter((other) => other === colour).length));
  expect(commonest / colours.length).toBeLessThan(0.9);
}

async function expectTestError(page, wrong: number, rows: number) {
  await settled(page);
  const accuracy = `${Number((100 * (1 - wrong / rows)).toFixed(1))}%`;
  await expect(page.locator(".scores div", { hasText: `(${rows})` }).locator("dd")).toHaveText(accuracy);
  const script = test.info().outputPath("svm.R");
  writeFileSync(script, await exported(page, "R script"));
  const printed = r('source("svm.R")');
  expect(printed).toContain(`Held-out errors: ${wrong} of ${rows}`);
  expect(printed).toContain("This is the playground's model.");
}

async function linear(page, cost: number) {
  await page.getByLabel("Kernel", { exact: true }).selectOption("Linear");
  await fill(page, "cost value", cost);
  await settled(page);
}

test("Auto: whether a car's mileage is above the median", async ({ page }) => {
  await open(page);
  await drop(page, csv("Auto"), "Auto.csv");
  await choose(page, "Target", "mpg");
  await choose(page, "Task", "Classify");
  await expect(dialog(page)).toContainText("Over 22.75");
  await choose(page, "Test set", "A random share");
  await use(page);
  await expectBoundary(page);

  const wrong = r(`test <- ${await testRows(page)}
    d <- data.frame(Auto[2:8], high = factor(Auto$mpg > median(Auto$mpg)))
    cat(sum(predict(svm(high ~ ., d[-test, ]), d[test, ]) != d$high[test]))`);
  await expectTestError(page, Number(wrong), 98);
});

test("OJ: 800 rows to train, and the rest to test", async ({ page }) => {
  await open(page);
  await drop(page, csv("OJ"), "OJ.csv");
  await choose(page, "Target", "Purchase");
  await choose(page, "Test set", "A random number of rows");
  await fill(page, "Rows to train on", 800);
  await expect(dialog(page)).toContainText("800 rows to train on, 270 to test on.");
  await use(page);
  await expectBoundary(page);
  expect(await sceneOf(page)).toMatchObject({
    axes: expect.arrayContaining(["LoyalCH"]),
    predictors: { length: 17 },
  });

  const rows = await testRows(page);
  const wrong = (options: string) =>
    Number(
      r(
        `test <- ${rows}; cat(sum(predict(svm(Purchase ~ ., OJ[-test, ], ${options}), OJ[test, ]) != OJ$Purchase[test]))`,
      ),
    );
  await expectTestError(page, wrong("cost = 1"), 270);
  await linear(page, 0.01);
  await expectTestError(page, wrong('kernel = "linear", cost = 0.01'), 270);
});

test("Khan: 2,308 genes, with its own test file", async ({ page }) => {
  await open(page);
  await drop(page, csv("data.frame(x = Khan$xtrain, y = Khan$ytrain)"), "train.csv");
  await choose(page, "Test set", "A second file");
  const buffer = Buffer.from(csv("data.frame(x = Khan$xtest, y = Khan$ytest)"));
  await dialog(page)
    .locator("input[type=file]")
    .setInputFiles({ name: "test.csv", mimeType: "text/csv", buffer });
  await expect(dialog(page)).toContainText("63 rows to train on, 20 to test on.");
  await use(page);
  await expectBoundary(page);
  expect((await sceneOf(page)).axes).toEqual(["Component 1", "Component 2"]);

  await linear(page, 10);
  const wrong = r(`model <- svm(Khan$xtrain, factor(Khan$ytrain), kernel = "linear", cost = 10)
    cat(sum(predict(model, Khan$xtest) != Khan$ytest))`);
  expect(wrong).toBe("2");
  await page.reload();
  await expectTestError(page, 2, 20);
});
