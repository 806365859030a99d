// Steps through the dialogs that open and export files.
import { readFileSync } from "node:fs";
import { button, expect, plot, settled } from "./support.ts";

export const dialog = (page) => page.getByRole("dialog");
export const choose = (page, label, option) =>
  dialog(page).getByLabel(label, { exact: true }).selectOption(option);
export const tick = (page, name) => dialog(page).getByRole("checkbox", { name, exact: true });

export async function drop(page, text, name = "table.csv") {
  const dataTransfer = await page.evaluateHandle(
    ([content, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], fileName));
      return transfer;
    },
    [text, name],
  );
  await plot(page).dispatchEvent("drop", { dataTransfer });
}

export async function leave(page, label) {
  await dialog(page).getByRole("button", { name: label, exact: true }).click();
  await expect(page.locator("dialog.files")).toHaveCount(0);
}

export async function use(page, label = "Use this table") {
  await leave(page, label);
  await settled(page);
}

export async function fromMenu(page, menu, item) {
  await page.locator("summary", { hasText: new RegExp(`^\\s*${menu}`) }).click();
  await page.getByRole("button", { name: item }).click();
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  await leave(page, "Close");
  return readFileSync(await file.path());
}

export async function exported(page, item) {
  await fromMenu(page, "Export", item);
  return download(page);
}

export async function fill(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(String(value));
  await page.keyboard.press("Enter");
}
