import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import Papa from "papaparse";
import { pack, unpack } from "../../web/src/scene/pack.ts";
import {
  card,
  fileOf,
  forLecturers,
  heading,
  lessonsMenu,
  next,
  openFile,
  pasteLink,
  saved,
  setCost,
  solved,
} from "./lesson-support.ts";
import {
  button,
  expect,
  expectAccessible,
  open,
  openHost,
  plot,
  SITE,
  sandboxed,
  sceneOf,
  serve,
  settled,
  test,
  tintAt,
} from "./support.ts";

const HOMEWORK = JSON.parse(readFileSync(new URL("../fixtures/lesson.json", import.meta.url), "utf8"));
const ONE_TASK = { ...HOMEWORK, steps: HOMEWORK.steps.slice(0, 1) };
const WEAKER = { ...ONE_TASK, steps: [{ ...ONE_TASK.steps[0], check: { points: 41 } }] };

const sheetAt = (cost) => ({
  version: 1,
  lesson: HOMEWORK.title,
  answers: [{ step: 1, scene: { dataset: "outlier", options: { kernel: "linear", cost } } }],
});
const linkTo = (lesson, sheet?) => `lesson=${pack(lesson)}&step=2${sheet ? `&answers=${pack(sheet)}` : ""}`;

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const tick = (page, name) => page.getByRole("checkbox", { name });
const unsaved = (page) => page.locator("summary", { hasText: "Unsaved" });
const register = (page) => page.getByRole("group", { name: "Marks" });
const asksBeforeClosing = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

async function openLesson(page, lesson) {
  await open(page);
  await openFile(page, lesson);
  await expect(heading(page)).toHaveText(lesson.steps[0].title);
  await settled(page);
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, text] of all) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await plot(page).dispatchEvent("drop", { dataTransfer });
}

test("a lesson written in the editor is solved by two students, and both are marked", async ({
  page,
  context,
}, info) => {
  test.slow();
  const editor = page.getByRole("region", { name: "Lesson editor" });
  await open(page, "dataset=outlier&kernel=linear&cost=1");
  await forLecturers(page, "Write a lesson");
  await expect(button(page, "Open link")).toBeHidden();
  await box(page, "The lesson’s title").fill("Week 3");
  await tick(page, "Graded").check();

  await button(page, "Add as a step").click();
  await box(page, "Title").fill("Explain");
  await box(page, "What it asks").fill("Why?");
  await editor.getByRole("combobox", { name: "A question" }).selectOption("Free text");
  await box(page, "Marks").fill("3");
  await button(page, "Done").click();

  await button(page, "Add as a step").click();
  await box(page, "Title").fill("Insist");
  await box(page, "Text").fill("Slack costs $C$, and **never** $\\nu$.");
  await expect(editor.getByRole("group", { name: "Preview" }).locator("math").last()).toHaveText("ν");
  await box(page, "What it asks").fill("Get every point right.");
  await tick(page, "Training errors: 1").check();
  await expect(editor).toContainText("The task is solved at the start.");
  await tick(page, "Training errors: 1").uncheck();
  await setCost(page, 100);
  await tick(page, "Training errors: 0").check();
  await expect(editor).toContainText("The playground as it is solves the task.");
  await expect(editor).not.toContainText("solved at the start");
  await box(page, "Explanation, once it is right").fill("SECRET");
  await expectAccessible(page);
  await button(page, "Done").click();

  await button(page, "Add as a step").click();
  await box(page, "Title").fill("Read off");
  await box(page, "What it asks").fill("What is your margin?");
  await tick(page, "their own points").check();
  await editor.getByRole("combobox", { name: "A question" }).selectOption("A number");
  await editor.getByRole("combobox", { name: "Answer" }).selectOption("Their own: Margin");
  await button(page, "Done").click();
  await button(page, "Move “Insist” up").click();
  await page.reload();
  await settled(page);
  expect(await asksBeforeClosing(page)).toBe(true);
  const [master, handout] = [await saved(page, "Save my copy"), await saved(page, "Save the handout")];
  await expect(unsaved(page)).toBeHidden();
  expect(master.text).toContain("SECRET");
  expect(handout.text).not.toMatch(/SECRET|"errors"|"answer"/);
  await button(page, "Try it as a student").click();
  await expect(page).toHaveURL(/lesson=/);
  expect(await unpack((await sceneOf(page)).lesson)).toEqual(JSON.parse(handout.text));

  async function sit(name, cost, essay, misread) {
    const student = await context.newPage();
    await openLesson(student, JSON.parse(handout.text));
    await setCost(student, cost);
    await expect(button(student, "Step 1: Insist, answered")).toBeVisible();
    await expect(card(student)).not.toContainText(/Solved|Training errors/);
    await next(student, "Explain");
    await box(student, "Your answer").fill(essay);
    await next(student, "Read off");
    await box(student, "Your name or id").fill(name);
    await button(student, "Continue").click();
    await settled(student);
    const margin = await student.locator(".figures p", { hasText: "margin" }).locator("b").textContent();
    await box(student, "Your answer").pressSequentially(String(margin * misread).replace(".", ","));
    await next(student, "Your answers");
    expect(await asksBeforeClosing(student)).toBe(true);
    const file = await saved(student, "Save as a file");
    expect(await asksBeforeClosing(student)).toBe(false);
    await student.close();
    return file;
  }
  const files = [await sit("Ann Lee", 100, "Errors are dear.", 1), await sit("007", 2, "", 2)];
  expect(files.map(({ name }) => name)).toEqual(["Ann-Lee_Week-3_answers.json", "007_Week-3_answers.json"]);

  await drop(
    page,
    files.map(({ name, text }) => [name, text]),
  );
  await expect(register(page).locator(".total")).toHaveText(["0", ""]);
  await box(page, "Mark for Ann Lee, 2. Explain").fill("2,5");
  await page.keyboard.press("Tab");
  await expect(register(page).locator(".total")).toHaveText(["0", "4.5"]);
  await expectAccessible(page);
  const [csv, given] = [await saved(page, "Export CSV"), await saved(page, "Save my marks")];
  expect(Papa.parse(csv.text.trim()).data).toEqual([
    ["file", "student", "total", "1. Insist", "2. Explain", "3. Read off"],
    [files[1].name, "007", "0", "0", "0", "0"],
    [files[0].name, "Ann Lee", "4.5", "1", "2.5", "1"],
  ]);

  mkdirSync(info.outputPath("answers"), { recursive: true });
  const write =
    (folder) =>
    ({ name, text }) => {
      writeFileSync(info.outputPath(folder, name), text);
      return info.outputPath(folder, name);
    };
  const command = fileURLToPath(new URL("../../scripts/command.mjs", import.meta.url));
  const args = [
    command,
    "mark",
    write("")(master),
    ...files.map(write("answers")),
    "--marks",
    write("")(given),
  ];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toBe(csv.text);

  await button(page, "Ann Lee").click();
  await expect(heading(page)).toHaveText("Answers of Ann Lee");
  await expect(card(page)).toContainText("4.5 of 5 marks");
});

test("each pasted link gets its own marks, from the lecturer's copy", async ({ page }) => {
  const paste = (link) => pasteLink(page, `https://example.org/#${link}`);
  await openLesson(page, ONE_TASK);
  await paste(linkTo(ONE_TASK, sheetAt(100)));
  await expect(card(page)).toContainText("1 of 1 task solved");
  await paste(linkTo(ONE_TASK));
  await expect(card(page)).toContainText("0 of 1 task solved");

  await paste(linkTo(ONE_TASK, sheetAt(100)));
  await expect(card(page)).toContainText("1 of 1 task solved");
  await paste(linkTo(ONE_TASK, sheetAt(2)).slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(card(page)).not.toContainText(/1 of 1|Solved/);

  for (const link of [linkTo(ONE_TASK, sheetAt(2)).slice(0, -9), `lesson=${pack(ONE_TASK)}`]) {
    await paste(linkTo(ONE_TASK, sheetAt(100)));
    await expect(card(page)).toContainText("1 of 1 task solved");
    await page.evaluate((hash) => (location.hash = hash), link);
    await expect(card(page)).not.toContainText("read-only");
  }

  await paste(linkTo(WEAKER));
  await expect(card(page)).toContainText("A different copy");
  await page.evaluate((link) => (location.hash = link), `lesson=${pack(WEAKER)}`);
  await expect(heading(page)).toHaveText("Insist");
  await paste(linkTo(WEAKER, sheetAt(2)));
  await expect(card(page)).toContainText("0 of 1 task solved");
  await expect(card(page)).toContainText("Not solved");
});

test("an answer opens read-only, stays so after a reload, and its own copy of the lesson marks no class", async ({
  page,
}) => {
  await open(page, linkTo(ONE_TASK, sheetAt(2)));
  await expect(card(page)).toContainText("came with the answers");
  await expect(page).not.toHaveURL(/answers=/);
  await button(page, "1. Insist").click();
  await expect(page.getByRole("slider", { name: "cost" })).toBeDisabled();
  await page.reload();
  await expect(page.getByRole("spinbutton", { name: "cost value" })).toHaveValue("2");
  await expect(page.getByRole("slider", { name: "cost" })).toBeDisabled();
  await expect(card(page)).toContainText("Not solved");
  await expectAccessible(page);

  await drop(
    page,
    [1, 100].map((cost) => [`${cost}.json`, JSON.stringify(sheetAt(cost))]),
  );
  await expect(page.getByRole("dialog")).toContainText("Choose your own copy");
  await drop(page, [["mine.json", JSON.stringify(ONE_TASK)]]);
  await expect(register(page).locator(".total")).toHaveText(["0", "1"]);
  await page.getByRole("dialog").getByLabel("Choose my copy…").setInputFiles(fileOf("mended.json", WEAKER));
  await expect(register(page).locator(".total")).toHaveText(["1", "1"]);
});

test("120 dropped files give 120 results, and so does their zip", async ({ page }) => {
  const files = Array.from({ length: 120 }, (_, at) => [
    `${100 + at}.json`,
    at === 7 ? "{" : JSON.stringify(sheetAt(at % 2 ? 100 + at : 2)),
  ]);
  const totals = files.map((_, at) => (at === 7 ? "" : `${at % 2}`));
  await openLesson(page, HOMEWORK);
  await drop(page, files);
  await expect(register(page).locator(".total")).toHaveText(totals);
  await expect(page.getByRole("dialog")).toContainText(
    /Hardest: 2\. Relent.*107\.json could not be marked.*Identical answers/s,
  );
  await button(page, "Empty the table").click();
  const zip = zipSync(Object.fromEntries(files.map(([name, text]) => [name, Buffer.from(text)])));
  await page.getByRole("dialog").getByLabel("Add answers…").setInputFiles(fileOf("class.zip", zip));
  await expect(register(page).locator(".total")).toHaveText(totals);
});

test("one of a step's fits solves it, and Reset takes that back", async ({ page }) => {
  const step = {
    ...ONE_TASK.steps[0],
    scene: { controls: [] },
    fits: [{ label: "Dear", options: { cost: 100 } }],
  };
  await openLesson(page, { ...ONE_TASK, steps: [step] });
  await button(page, "Dear").click();
  await expect(solved(page)).toBeVisible();
  await button(page, "Reset this step").click();
  await expect(solved(page)).toBeHidden();
  await next(page, "Your answers");
  await expect(card(page)).toContainText("0 of 1");
});

test("a step with locked points and no list of controls has no Data menu", async ({ page }) => {
  await openLesson(page, {
    ...ONE_TASK,
    scene: { ...ONE_TASK.scene, controls: undefined, locked: ["points", "cost"] },
  });
  await expect(page.getByRole("slider", { name: "cost" })).toBeDisabled();
  await expect(page.locator("summary", { hasText: "Data" })).toHaveCount(0);
});

test("progress outlasts leaving and a reload, is not found in another tab, and comes back from its file", async ({
  page,
  context,
}) => {
  await openLesson(page, HOMEWORK);
  await setCost(page, 100);
  await expect(solved(page)).toBeVisible();
  await next(page, "Relent");
  await expect(page).toHaveURL(/step=2/);
  await page.goBack();
  await expect(heading(page)).toHaveText("Insist");
  await page.keyboard.press("PageDown");
  await expect(heading(page)).toHaveText("Relent");
  const address = page.url();
  await button(page, "Leave the lesson").click();
  await page.reload();
  await lessonsMenu(page);
  await expect(button(page, /one stray point/).getByRole("img")).toHaveAccessibleName("1 of 2 done");
  await unsaved(page).click();
  await button(page, "Go to your answers").click();
  await box(page, "Your name or id").pressSequentially("Zoë Ng");
  const { name, text } = await saved(page, "Save as a file");
  expect([name.slice(0, 7), JSON.parse(text).student]).toEqual(["Zoë-Ng_", "Zoë Ng"]);

  const later = await context.newPage();
  await open(later, address.split("#")[1]);
  await expect(button(later, "Step 1: Insist")).toBeVisible();
  await button(later, "Leave the lesson").click();
  await openFile(later, text);
  await button(later, "Continue with these answers").click();
  await expect(solved(later)).toBeVisible();
  await next(later, "Relent");
  await setCost(later, 0.01);
  await next(later, "Your answers");
  await expect(card(later)).toContainText("2 of 2 tasks solved");
  await expect(box(later, "Your name or id")).toHaveValue("Zoë Ng");
});

test("progress in a course page's frame outlasts a reload of that page", async ({ page }) => {
  // A test's window is a private one, which gives no storage to a frame from another site.
  const course = "https://course.tools.test/";
  const body = `<iframe width="1200" height="640" src="${SITE}index.html#lesson=${pack(HOMEWORK)}"></iframe>`;
  await serve(page);
  await page.route(course, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(course);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("spinbutton", { name: "cost value" }).fill("100");
  await page.keyboard.press("Enter");
  await expect(solved(frame)).toBeVisible();
  await page.reload();
  await expect(solved(frame)).toBeVisible();
});

test("a version 1 link to answers opens on its results in a frame, though the lesson has grown", async ({
  page,
}) => {
  const sheet = { ...sheetAt(1), lesson: "The soft margin" };
  await openHost(page, sandboxed(`lesson=soft-margin&step=4&answers=${pack(sheet)}`));
  await expect(card(page.frameLocator("iframe"))).toContainText("1 of 2 tasks solved");
});

test("the menu does not offer the last lesson's link under the next one", async ({ page }) => {
  await open(page, "lesson=margin");
  await forLecturers(page, "Copy its link");
  await expect(box(page, "Link to hand on")).toHaveValue(/lesson=margin$/);
  await button(page, /The soft margin/).click();
  await expect(card(page)).toContainText("The soft margin");
  await lessonsMenu(page);
  await expect(button(page, "Copy its link")).toBeVisible();
  await expect(box(page, "Link to hand on")).toBeHidden();
});

test("a prediction comes before the model and the controls, and is final; a number can be tried again", async ({
  page,
}) => {
  const predicting = {
    type: "choice",
    choices: ["One", "None"],
    answer: "None",
    predict: true,
    hideModel: true,
  };
  const steps = [
    {
      title: "Guess",
      text: "",
      ask: "Errors?",
      question: predicting,
      reveal: { options: { cost: 100 } },
      explanation: "Dear.",
    },
    { title: "Count", text: "", ask: "How many?", question: { type: "number", answer: 1250 } },
  ];
  await openLesson(page, { ...HOMEWORK, steps });
  expect(await tintAt(page, -0.93, 0.02)).toBe("none");
  await expect(page.getByRole("slider")).toHaveCount(0);
  await page.getByRole("radio", { name: "One", exact: true }).check();
  await expect(card(page)).not.toContainText("Dear.");
  await expectAccessible(page);
  await button(page, "Reveal").click();
  await page.reload();
  await expect(card(page)).toContainText("The answer is “None”. Dear.");
  await expect(page.getByRole("radio", { name: "None" })).toBeDisabled();
  await expect(page.getByRole("spinbutton", { name: "cost value" })).toHaveValue("100");
  await settled(page);
  expect(await tintAt(page, -0.93, 0.02)).not.toBe("none");

  await next(page, "Count");
  for (const [typed, told] of [
    ["1,250", "could be 1.25 or 1250"],
    ["12", "Not right"],
    ["1250", "Right."],
  ]) {
    await box(page, "Your answer").fill(typed);
    await button(page, "Check").click();
    await expect(card(page)).toContainText(told);
  }
  await next(page, "Your answers");
  await expect(card(page)).toContainText("1 of 2 marks");
});

test("a lesson on a private table stays out of the address until it is handed out", async ({ page }) => {
  const points = [
    [1, 2, "ill"],
    [3, 1, "well"],
  ];
  await openLesson(page, {
    ...ONE_TASK,
    scene: { columns: ["dose", "age", "state"], points, private: true },
  });
  await expect(page).toHaveURL(/lesson=in-this-tab-\d+$/);
  await page.reload();
  await expect(heading(page)).toHaveText("Insist");
  await forLecturers(page, "Copy its link");
  await expect(box(page, "Link to hand on")).toHaveValue(/lesson=/);
  expect(
    (await unpack((await box(page, "Link to hand on").inputValue()).split("lesson=")[1])).scene.points,
  ).toEqual(points);
});

test("a formula typed a moment before a reload or a turn of the page is still the answer", async ({
  page,
}) => {
  const scene = { dataset: "circles", options: { formula: "sum(u * v)" }, controls: ["formula"] };
  const step = { title: "Type", text: "", ask: "Type it.", check: { errors: 0 } };
  await openLesson(page, { title: "Typing", graded: true, scene, steps: [step] });
  const type = async (formula) => {
    await box(page, "Kernel formula").fill(formula);
    await page.waitForFunction(
      (text) => document.querySelector("svm-playground").scene.options.formula === text,
      formula,
    );
  };
  await type("sum(u * v)^2");
  await page.reload();
  await expect(box(page, "Kernel formula")).toHaveValue("sum(u * v)^2");

  // In Safari a tap on a button leaves the focus in the box.
  await type("sum(u * v)^4");
  await button(page, "Finish").dispatchEvent("click");
  await button(page, /^Step 1/).click();
  await expect(box(page, "Kernel formula")).toHaveValue("sum(u * v)^4");
});
