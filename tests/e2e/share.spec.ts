import { pathToFileURL } from "node:url";
import {
  button,
  CATS_TABLE,
  COURSE,
  confusionCells,
  expect,
  open,
  openHost,
  SCRIPT,
  SITE,
  sandboxed,
  sceneOf,
  serve,
  setScene,
  settled,
  test,
} from "./support.ts";

const dialog = (page) => page.getByRole("dialog", { name: "Share" });
const text = (page, name) => dialog(page).getByRole("textbox", { name });
const CATS = '<svm-playground dataset="cats" gamma="10"></svm-playground>';

/** Saves the playground from the open dialog, and opens the file with the network off. */
async function openDownload(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download this playground").click(),
  ]);
  const file = test.info().outputPath(`${crypto.randomUUID()}.html`);
  await download.saveAs(file);
  await page.context().setOffline(true);
  await page.goto(String(pathToFileURL(file)));
  await settled(page);
}

test("the builder's choices show in the preview, and in the embeds that it writes", async ({ page }) => {
  await serve(page);
  await page.goto(`${SITE}index.html#dataset=cats&gamma=10`);
  await settled(page);
  await button(page, "Share").click();
  await expect(text(page, "Link")).toHaveValue(`${SITE}index.html#dataset=cats&gamma=10`);
  await dialog(page).getByRole("checkbox", { name: "Drawing tools" }).uncheck();
  await dialog(page).getByRole("checkbox", { name: "The parameters" }).check();
  await dialog(page).getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await dialog(page).getByLabel("Height in pixels").fill("700");
  await page.keyboard.press("Enter");

  const expectChoices = async (embed) => {
    await expect(embed.locator(".confusion td")).toHaveText(CATS_TABLE);
    await expect(embed.locator(".toolbar")).toHaveCount(0);
    await expect(embed.locator('input[aria-label="gamma"]')).toBeDisabled();
    await expect(embed.locator(".app")).toHaveCSS("color-scheme", "dark");
    await expect(embed.locator(".app")).toHaveCSS("height", "700px");
  };
  await expectChoices(dialog(page).locator("svm-playground"));
  expect(await page.evaluate(() => window.events.length)).toBe(1);

  const snippets = {};
  for (const name of ["Iframe", "Element"]) {
    await button(page, name).click();
    await expect(text(page, name)).toHaveValue(/700/);
    snippets[name] = await text(page, name).inputValue();
  }
  await openHost(page, snippets.Iframe);
  await expectChoices(page.frameLocator("iframe"));
  await openHost(page, snippets.Element);
  await expectChoices(page);
});

test("in a sandbox, the link is the frame's own, and is left selected", async ({ page }) => {
  await openHost(page, sandboxed("dataset=xor"));
  const frame = page.frameLocator("iframe");
  await button(frame, "Share").click();
  await button(frame, "Copy link").click();
  await expect(dialog(frame)).toContainText("selected for you to copy");
  const selected = await text(frame, "Link").evaluate((box) =>
    box.value.slice(box.selectionStart, box.selectionEnd),
  );
  expect(selected).toBe(`${SITE}index.html#dataset=xor`);
});

test("an element links to the page beside its script, but only if that is a playground", async ({ page }) => {
  await openHost(page, SCRIPT + CATS);
  await button(page, "Share").click();
  await expect(text(page, "Link")).toHaveValue(`${SITE}index.html#dataset=cats&gamma=10`);

  const headers = { "access-control-allow-origin": "*" };
  await page.route(`${SITE}index.html`, (route) =>
    route.fulfill({ contentType: "text/html", headers, body: "Welcome" }),
  );
  await page.goto(COURSE);
  await button(page, "Share").click();
  await expect(dialog(page)).toContainText("no address on the web");
  await openDownload(page);
  await expect(confusionCells(page)).toHaveText(CATS_TABLE);
});

test("from a file, Share offers a file, which opens offline with the scene and can be saved again", async ({
  page,
}) => {
  await open(page);
  await setScene(page, {
    points: [
      [0, 0, "</script><!--"],
      [1, 1, "$& é \u2028"],
    ],
    options: { kernel: "linear", cost: "Infinity" },
  });
  const scene = await sceneOf(page);
  for (let generation = 0; generation < 2; generation++) {
    await button(page, "Share").click();
    await expect(dialog(page)).toContainText("no address on the web");
    await expect(button(page, "Copy link")).toHaveCount(0);
    await openDownload(page);
    expect(await sceneOf(page)).toEqual(scene);
    await expect(confusionCells(page)).toHaveText(["1", "0", "0", "1"]);
  }
});

test("a scene that is too large for a link says so, and goes into the file", async ({ page }) => {
  await serve(page);
  await page.goto(`${SITE}index.html`);
  await settled(page);
  await page.locator("svm-playground").evaluate((element) => {
    const row = (_, index) => [
      ...Array.from({ length: 600 }, (_, column) => (index + column) % 7),
      `${index % 2}`,
    ];
    element.scene = { points: Array.from({ length: 500 }, row), predictors: ["x1", "x2"] };
  });
  page.on("dialog", (question) => question.accept());
  await button(page, "Share").click();
  await expect(dialog(page)).toContainText("too large for a link");
  await openDownload(page);
  expect(await page.locator("svm-playground").evaluate(({ scene }) => scene.points.length)).toBe(500);
});
