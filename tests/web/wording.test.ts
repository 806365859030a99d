import fc from "fast-check";
import { expect, test } from "vitest";
import binary from "../../wasm/generated/binary.js";
import { createSvm } from "../../wasm/src/create.ts";
import { unpack } from "../../wasm/src/unpack.ts";
import { pointsOf } from "../../web/src/engine/session.ts";
import { trainingData, trainingOptions } from "../../web/src/scene/problem.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { checkScene } from "../../web/src/scene/schema.ts";
import { SETTING_KEYS, setting } from "../../web/src/scene/settings.ts";
import { failureOf } from "../../web/src/state/failure.ts";

const svm = await createSvm(await unpack(binary));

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

test("whatever small scene fails to train, its message is for a visitor", () => {
  const coordinate = fc.constantFrom(0, 1, -1, 0.5, 1e-9, 1e150);
  const scenes = fc.record({
    points: fc.array(fc.tuple(coordinate, coordinate, fc.constantFrom("A", "B", "C")), { maxLength: 7 }),
    options: fc.record({
      type: fc.constantFrom("C-classification", "nu-classification", "one-classification", "eps-regression"),
      kernel: fc.constantFrom("linear", "polynomial", "radial", "sigmoid"),
      cost: fc.constantFrom(1, 1e12, "Infinity"),
      nu: fc.constantFrom(0.001, 0.5, 1),
      degree: fc.constantFrom(0, 3, 100),
      cross: fc.constantFrom(0, 1, 10),
      probability: fc.boolean(),
      scale: fc.boolean(),
    }),
  });
  const messages = new Set();
  for (const input of fc.sample(scenes, { seed: 1, numRuns: 400 })) {
    const scene = resolveScene(input);
    const data = trainingData(scene);
    try {
      const options = trainingOptions(scene, data);
      svm.train(pointsOf(data), data.y, { ...options, cross: Math.min(options.cross, data.rows.length) });
    } catch (error) {
      messages.add(failureOf(error).message);
    }
  }
  expect(messages.size).toBeGreaterThan(5);
  const jargon = /float|tolerance|finite|Infinity|NaN|\b(x|y|nu|true|false|type|cross)\b/;
  expect([...messages].filter((message) => jargon.test(message))).toEqual([]);
});
