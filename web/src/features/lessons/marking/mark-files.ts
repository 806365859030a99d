// The build makes dist/marking.js of this, for the package's command.
import type { Svm } from "../../../../../wasm/src/create.ts";
import { parseLesson } from "../lesson.ts";
import { LESSON_JOBS } from "../lesson-jobs.ts";
import { type Marked, markHandIn, remarksOn, rowsOf } from "./class-list.ts";
import { gradebookCsv, printable, readGiven } from "./gradebook.ts";
import { parseJson, type RawFile, readHandIns } from "./hand-ins.ts";
import { requireAnswers } from "./mark-sheet.ts";
import type { Train } from "./measuring.ts";

export const trainerOf =
  (svm: Svm): Train =>
  (problem) =>
    LESSON_JOBS.assess({ svm }, problem, {});

/** From the text of the lecturer's lesson, and of any marks that they saved, to the gradebook's CSV. */
export async function markFiles(svm: Svm, lessonText: string, files: RawFile[], givenText?: string) {
  const lesson = parseLesson(parseJson(lessonText));
  requireAnswers(lesson);
  const given = givenText === undefined ? {} : readGiven(lesson, givenText);
  const marked: Marked[] = [];
  for (const handIn of await readHandIns(files))
    marked.push(await markHandIn(lesson, handIn, trainerOf(svm)));
  const rows = rowsOf(lesson, marked, given);
  return { csv: gradebookCsv(lesson, rows), remarks: remarksOn(lesson, rows).map(printable), rows };
}
