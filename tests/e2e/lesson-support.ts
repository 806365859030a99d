import { readFileSync } from "node:fs";
import { button, expect, settled } from "./support.ts";

export const card = (page) => page.getByRole("region", { name: "Lesson", exact: true });
export const heading = (page) => card(page).getByRole("heading");
export const solved = (page) => card(page).getByText("Solved.", { exact: true });
export const lessonsMenu = (page) => page.locator("summary", { hasText: "Lessons" }).click();

export async function next(page, title) {
  await button(page, /^(Next|Finish)$/).click();
  await expect(heading(page)).toHaveText(title);
  await settled(page);
}

export async function openFile(page, value) {
  await lessonsMenu(page);
  await page.locator(".opener [type=file]").setInputFiles(fileOf("mine.json", value));
}

export async function pasteLink(page, link) {
  await lessonsMenu(page);
  await page.getByRole("textbox", { name: "Link to a lesson or to answers" }).fill(link);
  await page.keyboard.press("Enter");
}

export async function setCost(page, cost) {
  await page.getByRole("spinbutton", { name: "cost value" }).fill(String(cost));
  await page.keyboard.press("Enter");
}

export function fileOf(name, value) {
  const buffer = Buffer.from(
    typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value),
  );
  return { name, mimeType: "application/octet-stream", buffer };
}

/** The name and the text of the file that a button saves. */
export async function saved(page, label) {
  const saving = page.waitForEvent("download");
  await button(page, label).click();
  const download = await saving;
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export async function forLecturers(page, label) {
  await lessonsMenu(page);
  if (await button(page, label).isHidden()) await page.getByText("For lecturers").click();
  await button(page, label).click();
}

/** Makes any prediction that a step's source asks for, rightly. */
export async function predict(page, { question }) {
  if (!question?.predict) return;
  if (question.type === "choice") {
    await card(page)
      .getByRole("radio")
      .nth(question.choices.indexOf([question.answer].flat()[0]))
      .check();
  } else
    await card(page)
      .getByRole("textbox")
      .fill(typeof question.answer === "number" ? `${question.answer}` : "1");
  await button(page, "Reveal").click();
  await expect(button(page, "Reveal")).toBeHidden();
  await settled(page);
}
