import { greatest, groups } from "d3-array";
import { invalid } from "../../scene/invalid.ts";
import { markWith } from "./class/class-parts.ts";
import type { Course } from "./course.ts";
import { type Lesson, parseLesson } from "./lesson.ts";
import {
  A_LESSON,
  type HandIn,
  isJson,
  isZip,
  keysIn,
  limitSize,
  parseJson,
  readHandIns,
  readSheet,
} from "./marking/hand-ins.ts";
import { requireAnswers } from "./marking/mark-sheet.ts";
import { isFor, isSameLesson } from "./marking/matching.ts";

export async function textOf(file: File): Promise<string> {
  limitSize(file.size);
  return file.text();
}

/** Opens a lesson that the lecturer chose, from its file or from the editor. */
export async function readLesson(course: Course, lesson: Lesson): Promise<() => void> {
  await course.roll.restore();
  const key = course.shelf.keyFor(lesson);
  const enter = await course.read({ lesson: key }, true);
  return () => {
    course.roll.offer(lesson, true);
    enter();
  };
}

/** Reads a lesson or one student's answers, given as a file's text or as a link. */
async function readOne(course: Course, name: string, text: string): Promise<() => void> {
  limitSize(text.length);
  const open = course.open.value;
  let linked: Lesson | undefined;
  if (isJson(text)) {
    const value = parseJson(text);
    if (!("answers" in value)) return readLesson(course, parseLesson(value));
  } else {
    const { lesson: key, answers } = keysIn(text.trim());
    linked = answers === undefined ? await course.shelf.find(key) : undefined;
    // With the lecturer's lesson open, a link to the same one is from a student who tried nothing.
    const handedIn =
      open && linked && (linked.title === open.lesson.title || isSameLesson(linked, open.lesson));
    if (linked && !(handedIn && (await course.shelf.copyOf(open.lesson, open.key))))
      return course.read({ lesson: key });
  }
  const sheet = await readSheet(text);
  if (open && !isFor(sheet, open.lesson))
    throw invalid(`These answers are for “${sheet.lesson.slice(0, 120)}”. Leave this lesson first.`);
  const show = await course.readAnswers({ file: name, sheet });
  return () => {
    show();
    if (linked) course.roll.offer(linked, false);
  };
}

/** The open lesson if there is one, or else the one that most of the sheets name. */
async function copyFor({ open, shelf }: Course, handIns: readonly HandIn[]): Promise<Lesson | undefined> {
  const sheets = handIns.flatMap(({ sheet }) => (sheet ? [{ id: sheet.id, title: sheet.lesson }] : []));
  const commonest = greatest(
    groups(sheets, ({ title }) => title),
    ([, some]) => some.length,
  )?.[1][0];
  const named = open.value?.lesson ?? commonest;
  return named && (await shelf.copyOf(named, open.value?.key))?.lesson;
}

/** Opens the class's table, with these files added to it. A lesson alone is the copy that the table is waiting for. */
export async function readClass(course: Course, files: readonly File[]): Promise<() => void> {
  const { roll } = course;
  const raw = files.map((file) => {
    return { name: file.name, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
  });
  const handIns = await readHandIns(raw);
  if (!roll.copy.value && files.length === 1 && !isZip(files[0].name) && handIns[0].fault === A_LESSON) {
    const chosen = parseLesson(parseJson(await textOf(files[0])));
    requireAnswers(chosen);
    return () => markWith(course, chosen);
  }
  await roll.restore();
  const marking = roll.shown.value || course.open.value;
  if (files.length && !marking && !handIns.some(({ sheet }) => sheet))
    throw invalid("There are no answers to a lesson here. A table must be unzipped, and opened alone.");
  const copy = roll.shown.value && roll.copy.value ? undefined : await copyFor(course, handIns);
  return () => {
    if (copy) roll.markWith(copy);
    roll.add(handIns);
    roll.shown.value = true;
  };
}

/** Opens whatever the visitor dropped, chose or pasted. */
export function openGiven(course: Course, given: readonly File[] | string): Promise<void> {
  if (typeof given === "string")
    return course.attempt(
      () => readOne(course, isJson(given) ? "answers" : "link", given),
      "This cannot be opened.",
    );
  const [file] = given;
  if (given.length > 1 || isZip(file.name) || course.roll.shown.value)
    return course.attempt(() => readClass(course, given), "These files cannot be opened.");
  const read = async () => readOne(course, file.name, await textOf(file));
  return course.attempt(read, `“${file.name}” cannot be opened.`);
}
