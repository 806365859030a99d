import { button } from "./support.ts";

export const GROUPS = {
  "What the model does": ["Margin", "Inspect", "Surface", "Loss"],
  "How it is found": ["Dual", "Kernel trick", "Kernel", "Solver"],
  "Whether it is any good": ["Test", "Compare", "Tune"],
};

export const view = (page) => page.locator(".view");
export const numberIn = (text) => Number.parseFloat(text.replace("−", "-").replaceAll(",", ""));
export const numbersIn = async (cells) => (await cells.allTextContents()).map(numberIn);
export const figures = (page, group = 0) => view(page).locator(".numbers").nth(group).locator("dd");

/** Opens a view from the row under the plot. A narrow row shows one question at a time. */
export async function openView(page, title) {
  const [question] = Object.entries(GROUPS).find(([, titles]) => titles.includes(title));
  await page.getByRole("group", { name: "Views" }).waitFor();
  if (await button(page, question).isHidden()) await page.locator(".unfolded .question").click();
  if ((await button(page, question).getAttribute("aria-expanded")) === "false")
    await button(page, question).click();
  await button(page, title).click();
}
