import { button, drag, pixelOf, settled } from "./support.ts";

const type = (name, value) => async (page) => {
  const box = page.getByRole("spinbutton", { name: `${name} value` });
  await box.fill(String(value));
  await box.press("Enter");
  await settled(page);
};
const write =
  (text, name = "Kernel formula") =>
  async (page) => {
    const box = page.getByRole("textbox", { name, exact: true });
    await box.fill(text);
    await page.waitForFunction(
      (typed) => JSON.stringify(document.querySelector("svm-playground").scene.options).includes(typed),
      text,
    );
    await box.blur();
    await settled(page);
  };
const move = (from, to) => (page) => drag(page, from, to);
const kernel = (label) => (page) => page.getByRole("combobox", { name: "Kernel" }).selectOption({ label });
const soften = (page) => page.getByRole("checkbox", { name: /Hard margin/ }).uncheck();
const scale = (page) => page.getByRole("checkbox", { name: /Scale/ }).check();
const erase =
  (...places) =>
  async (page) => {
    await button(page, "Erase").click();
    for (const place of places) await page.mouse.click(...(await pixelOf(page, ...place)));
  };

/** For each lesson and step, what a student who follows the hint does. Only the last action solves the task. */
export const SOLUTIONS = {
  start: { 6: [kernel("Radial (Gaussian)")] },
  margin: { 2: [move([-0.2, 0.1], [-0.35, 0.2]), move([0.2, -0.2], [0.65, -0.35])] },
  dual: { 2: [move([0.5, 0], [0.3, 0]), move([0.3, 0], [0, 0])] },
  "support-vectors": {
    2: [move([0.8, 0], [0.5, 0.4])],
    3: [erase([-0.8, -0.1], [-0.5, 0.7], [-0.9, 0.5], [0.8, 0], [0.5, -0.7]), erase([0.9, -0.6])],
  },
  "kernel-trick": { 3: [kernel("Quadratic")] },
  "second-order": { 3: [move([0.3, 0], [0.1, 0.55])] },
  geometry: { 2: [type("gamma", 10), type("gamma", 100)] },
  polynomial: { 1: [type("degree", 2), type("degree", 4), type("degree", 3)] },
  "infinite-dimensions": { 2: [type("degree", 4), type("degree", 6), type("degree", 5)] },
  gaussian: { 2: [type("gamma", 100), type("gamma", 300)], 3: [type("gamma", 10), type("gamma", 1)] },
  choosing: { 3: [type("gamma", 30), type("gamma", 2)] },
  "soft-margin": { 1: [soften], 2: [type("cost", 10), type("cost", 100)] },
  cats: { 6: [type("cost", 10), type("gamma", 0.1)] },
  hinge: { 2: [type("cost", 1), type("cost", 0.1)], 4: [type("epsilon", 0.1), type("epsilon", 0.2)] },
  scaling: { 2: [scale] },
  testing: { 2: [type("cost", 1), type("gamma", 5)] },
  "valid-kernels": {
    1: [write("1 + sum(u * v)^2"), write("(sum(v * u) + 1)^2")],
    2: [write("u1^2 * v1^2 + u2^2 * v2^2")],
    3: [write("(1 + u1 * v1) * (1 + u2 * v2)")],
    4: [write("sum(u * v) - exp(-sum((u - v)^2))")],
    5: [move([-0.8, -0.6], [-0.4, 0.8]), move([0.8, -0.6], [0.4, 0.8])],
    6: [write("x2^2 - 2 * x1 + 3", "z1"), write("x1^2 - 2 * x2 - 3", "z2")],
  },
};
