import { expect, test } from "vitest";
import { generate, lawOf, PRESETS } from "../../web/src/scene/presets.ts";
import { svm } from "../wasm/support/library.ts";

const CLASSIFIED = Object.keys(PRESETS).filter((name) => name !== "wave");

test.each(CLASSIFIED)("the law of %s foretells how often its Bayes rule errs on generated points", (name) => {
  const points = generate(PRESETS[name], 4000, 0.5, 3);
  const { classes, leads } = svm.bayes(
    lawOf(PRESETS[name], 0.5),
    points.map(([x, y]) => [x, y]),
  );
  const wrong = points.filter(([, , label], row) => label !== "ABCDE"[classes[row]]).length;
  // With more classes, the runner-up's odds leave out the third's, which are small.
  const foretold = leads.reduce((sum, lead) => sum + 1 / (1 + Math.exp(lead)), 0);
  expect(Math.abs(wrong - foretold)).toBeLessThan(4 * Math.sqrt(foretold + 1));
});
