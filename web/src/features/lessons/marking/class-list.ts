import { groups, sort } from "d3-array";
import { failureOf } from "../../../state/failure.ts";
import { canonical, digest, identityOf } from "../digest.ts";
import type { Lesson } from "../lesson.ts";
import type { HandIn } from "./hand-ins.ts";
import { addMarks, type Item, itemsOf } from "./items.ts";
import { type Mark, markSheet, scoreOf } from "./mark-sheet.ts";
import type { Train } from "./measuring.ts";
import { isTried, type Sheet } from "./sheet.ts";

/** One file, marked. Without `marks`, `fault` says why it could not be. */
export interface Marked extends HandIn {
  marks?: Mark[];
}

/** A line of the class's table. */
export interface ClassRow extends Marked {
  student: string;
  /** For each item, its mark, or else the lecturer's, or else nothing. */
  scores: (number | undefined)[];
  /** Absent while any score is, since part of a total would pass for the whole in a gradebook. */
  total?: number;
}

/** The marks that the lecturer gave, by `givenKey`. */
export type Given = Readonly<Record<string, number>>;

/** A given mark belongs to one student's one answer, so that it does not pass to a later, different one. */
export function givenKey(lesson: Lesson, { file, sheet }: HandIn, { item, attempt }: Mark): string {
  const { scene, reply } = attempt;
  const answer = item.kind === "task" ? [scene?.points, scene?.options] : reply;
  const who = identityOf(sheet?.student ?? "") || file;
  return [who, lesson.steps[item.index].id, item.kind, digest(canonical(answer ?? null))].join("|");
}

/** It never throws for the file's own fault, so that one bad file does not stop the rest. */
export async function markHandIn(lesson: Lesson, handIn: HandIn, train: Train): Promise<Marked> {
  try {
    return handIn.sheet ? { ...handIn, marks: await markSheet(lesson, handIn.sheet, train) } : handIn;
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code === "cancelled") throw error;
    return { ...handIn, fault: message };
  }
}

export function rowOf(lesson: Lesson, marked: Marked, given: Given): ClassRow {
  const scores = itemsOf(lesson).map(({ worth }, at) => {
    const mark = marked.marks?.[at];
    if (mark?.state !== "open") return mark && scoreOf(mark);
    const score = given[givenKey(lesson, marked, mark)];
    return score <= worth ? score : undefined;
  });
  const complete = marked.marks && !scores.includes(undefined);
  const student = marked.sheet?.student?.trim() ?? "";
  return { ...marked, student, scores, total: complete ? addMarks(scores as number[]) : undefined };
}

/** A row for each file, in the order of their names. */
export function rowsOf(lesson: Lesson, marked: readonly Marked[], given: Given = {}): ClassRow[] {
  return sort(marked, ({ file }) => file).map((each) => rowOf(lesson, each, given));
}

/** A sheet's work, without what a copier would have to change. */
const workOf = ({ answers }: Sheet) =>
  canonical(
    answers
      .filter(isTried)
      .map(({ step, scene, reply }) => [step, scene && { ...scene, seed: undefined }, reply]),
  );

/** All that the lecturer should know before trusting the table, a sentence each. */
export function remarksOn(lesson: Lesson, rows: readonly ClassRow[]): string[] {
  const files = (some: readonly ClassRow[]) => some.map(({ file }) => file).join(", ");
  const marked = rows.filter(({ marks }) => marks);
  const listed = (what: string, test: (row: ClassRow) => unknown) =>
    marked.some(test) ? [`${what}: ${files(marked.filter(test))}.`] : [];
  const alike = (key: (row: ClassRow) => string, blank: string) =>
    groups(marked, key).flatMap(([value, some]) => (value !== blank && some.length > 1 ? [some] : []));
  return [
    ...rows.flatMap(({ file, fault }) => (fault ? [`${file} could not be marked. ${fault}`] : [])),
    ...alike(({ student }) => identityOf(student), "").map(
      (some) => `${some[0].student} handed in ${some.length} sheets: ${files(some)}.`,
    ),
    ...alike(({ sheet }) => workOf(sheet as Sheet), "[]").map((some) => `Identical answers: ${files(some)}.`),
    ...listed("No name or id", ({ student }) => !student),
    ...listed(
      "Answers to another edition of the lesson",
      ({ sheet, marks }) =>
        sheet?.lesson !== lesson.title || marks?.some(({ attempt }) => attempt.otherEdition),
    ),
    ...listed("Waiting for a mark from you, so without a total", ({ total }) => total === undefined),
  ];
}

/** The share of each item's marks that the class earned, once every answer to it has a mark. */
export function sharesOf(lesson: Lesson, rows: readonly ClassRow[]): { item: Item; share?: number }[] {
  return itemsOf(lesson).map((item, at) => {
    const scores = rows.flatMap(({ scores }) => scores[at] ?? []);
    const complete = scores.length && scores.length === rows.filter(({ marks }) => marks).length;
    return { item, share: complete ? addMarks(scores) / scores.length / item.worth : undefined };
  });
}
