import * as v from "valibot";
import { invalid } from "./invalid.ts";
import { inWords } from "./rules-in-words.ts";
import type { SceneInput } from "./scene.ts";
import { SETTING_KEYS, setting } from "./settings.ts";

const entries = (inOptions: boolean) =>
  Object.fromEntries(
    SETTING_KEYS.filter((key) => Boolean(setting(key).option) === inOptions).map((key) => [
      key,
      v.optional(setting(key).schema),
    ]),
  );

const isCell = (cell: unknown) =>
  cell === null || Number.isFinite(cell) || typeof cell === "string" || typeof cell === "boolean";

// One check a row, since a schema for each cell is slow on millions of them.
const row = v.custom(
  (cells) => Array.isArray(cells) && cells.findIndex((cell) => !isCell(cell)) < 0,
  "A point is a list of finite numbers, text and nulls",
);

export const sceneSchema = v.strictObject({
  version: v.optional(v.literal(1, "This playground reads version 1 only")),
  points: v.optional(v.array(row)),
  options: v.optional(v.strictObject(entries(true))),
  ...entries(false),
});

/** Checks the shape of a value from outside, and names the first field at fault. */
export function checkShape(schema: v.GenericSchema, value: unknown, noun: string): unknown {
  const result = v.safeParse(schema, value, { abortEarly: true, message: "" });
  if (result.success) return result.output;
  throw invalid(inWords(result.issues[0], noun));
}

const snapshotSchema = v.strictObject({ ...sceneSchema.entries, behind: v.optional(sceneSchema) });

export const checkScene = (value: unknown) => checkShape(snapshotSchema, value, "scene") as SceneInput;
