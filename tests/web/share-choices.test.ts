import { expect, test } from "vitest";
import { EVERYTHING, LOCKS } from "../../web/src/features/share/choices.ts";
import { controlOf, PARTS, VIEW_NAMES } from "../../web/src/scene/controls.ts";
import { SETTING_KEYS, setting } from "../../web/src/scene/settings.ts";

const controlled = SETTING_KEYS.filter((key) => setting(key).applies);

test("unticking one control in Share hides no other, since each has a box", () => {
  expect(
    [...controlled, ...PARTS, ...VIEW_NAMES.map(controlOf)].filter((key) => !EVERYTHING.includes(key)),
  ).toEqual([]);
});

test("Share can lock every option that has a control", () => {
  const options = controlled.filter((key) => setting(key).option);
  expect(options.filter((key) => !Object.values(LOCKS).flat().includes(key))).toEqual([]);
});
