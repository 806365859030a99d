import fc from "fast-check";
import { expect, test } from "vitest";
import { checkScene } from "../../web/src/scene/schema.ts";
import { SETTING_KEYS, setting } from "../../web/src/scene/settings.ts";

function complaint(scene) {
  try {
    return void checkScene(scene);
  } catch (error) {
    return error.message;
  }
}

test.each([
  [{ options: { gamma: 0 } }, "gamma must be above 0, but it is 0."],
  [{ options: { cost: -1 } }, "cost must be above 0, but it is -1."],
  [{ options: { cost: "lots" } }, "cost must be a number or “Infinity”, but it is “lots”."],
  [{ options: { degree: 2.5 } }, "degree must be a whole number, but it is 2.5."],
  [{ theme: "blue" }, "theme must be “light” or “dark”, but it is “blue”."],
  [{ viewport: { x: [1, 0], y: [0, 1] } }, "viewport.x: A range runs from low to high."],
  [7, "A scene must be a set of named fields, but it is 7."],
])("%j is refused in plain words", (scene, words) => expect(complaint(scene)).toBe(words));

test("whatever is given for a setting, a refusal names it and is no validator's jargon", () => {
  const values = fc.oneof(fc.double(), fc.jsonValue({ maxDepth: 2, stringUnit: fc.constantFrom("a", "b") }));
  fc.assert(
    fc.property(fc.constantFrom(...SETTING_KEYS), values, (key, value) => {
      const message = complaint(setting(key).option ? { options: { [key]: value } } : { [key]: value });
      if (message === undefined) return;
      expect(message).toContain(key);
      expect(message).not.toMatch(/Invalid|Expected|received|undefined|Object|another form|[|<>]/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
