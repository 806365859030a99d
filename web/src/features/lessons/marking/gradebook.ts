import * as v from "valibot";
import { toCsv } from "../../../scene/csv.ts";
import { invalid } from "../../../scene/invalid.ts";
import { checkShape } from "../../../scene/schema.ts";
import type { Lesson } from "../lesson.ts";
import { marksSchema } from "../text-schema.ts";
import type { ClassRow, Given } from "./class-list.ts";
import { parseJson } from "./hand-ins.ts";
import { itemsOf } from "./items.ts";
import { isSameLesson } from "./matching.ts";

/** Students choose their names and their files' names, and a terminal would obey any escape codes in them. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, " ");

export function gradebookCsv(lesson: Lesson, rows: readonly ClassRow[]): string {
  return toCsv({
    columns: ["file", "student", "total", ...itemsOf(lesson).map(({ title }) => title)],
    points: rows.map(({ file, student, total, scores }) => [
      ...[file, student].map(printable),
      ...[total, ...scores].map((score) => score ?? null),
    ]),
  });
}

const givenSchema = v.strictObject({
  version: v.literal(1),
  lesson: v.string(),
  id: v.string(),
  marks: v.record(v.string(), marksSchema),
});

/** The file that keeps the marks which the lecturer gave. */
export const writeGiven = ({ title, id }: Lesson, marks: Given) =>
  JSON.stringify({ version: 1, lesson: title, id, marks }, null, 2);

export function readGiven(lesson: Lesson, text: string): Given {
  const file = checkShape(givenSchema, parseJson(text), "file of marks") as v.InferOutput<typeof givenSchema>;
  if (isSameLesson({ id: file.id, title: file.lesson }, lesson)) return file.marks;
  throw invalid(`These marks are for “${file.lesson.slice(0, 120)}”, which is another lesson.`);
}
