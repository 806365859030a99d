// Runs the manual's own recipes for Quarto and Jupyter, and opens what they make.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { conda, condaEnvironment } from "../../scripts/conda.mjs";
import { run } from "../../scripts/shell.mjs";
import { CATS_TABLE, confusionCells, DIST, expect, test } from "../e2e/support.ts";

const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
const blocks = (pattern: RegExp) => [...manual.matchAll(pattern)].map(([, code]) => code);
const inFolder = (name: string) => test.info().outputPath(name);

function runTool(...command: string[]) {
  const prefix = condaEnvironment("documents", ["quarto", "nbconvert-core", "ipykernel"]);
  run(conda, ["run", "-p", prefix, ...command], { cwd: inFolder("") });
}

test.beforeEach(async ({ page }) => {
  cpSync(new URL("svm-playground.js", DIST), inFolder("svm-playground.js"));
  // A notebook's export asks the web for libraries that it does not need here.
  await page.route(/^http/, (route) => route.abort());
});

for (const embeds of [false, true]) {
  test(`Quarto shows the element and the frame, with embed-resources: ${embeds}`, async ({ page }) => {
    cpSync(new URL("index.html", DIST), inFolder("playground/index.html"));
    const header = `---\ntitle: Notes\nembed-resources: ${embeds}\nresources: [svm-playground.js, playground]\n---\n`;
    writeFileSync(inFolder("notes.qmd"), [header, ...blocks(/^````markdown\n([\s\S]*?)^````/gm)].join("\n"));
    runTool("quarto", "render", "notes.qmd", "--to", "html", "--quiet");
    expect(readFileSync(inFolder("notes.html"), "utf8").includes('src="svm-playground.js"')).toBe(!embeds);

    await page.goto(String(pathToFileURL(inFolder("notes.html"))));
    await expect(confusionCells(page)).toHaveCount(4);
    await expect(page.getByLabel("degree value")).toHaveValue("2");
    await page.locator("iframe").scrollIntoViewIfNeeded();
    await expect(confusionCells(page.frameLocator("iframe"))).toHaveText(CATS_TABLE);
  });
}

test("a Jupyter notebook shows the element", async ({ page }) => {
  const [source] = blocks(/^```python\n([\s\S]*?)^```/gm);
  const cells = [{ id: "a", cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }];
  writeFileSync(
    inFolder("notes.ipynb"),
    JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }),
  );
  runTool("jupyter", "nbconvert", "--execute", "--to", "html", "--log-level=ERROR", "notes.ipynb");
  await page.goto(String(pathToFileURL(inFolder("notes.html"))));
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
});
