import { SvmError } from "../../../../wasm/src/error.ts";
import { invalid } from "../../scene/invalid.ts";
import { pack, unpack } from "../../scene/pack.ts";
import type { Bookmark } from "../../scene/scene.ts";
import { checkSheet, readAnswers } from "./answers.ts";
import { CATALOGUE, findLesson } from "./catalogue.ts";
import { LESSON_LIMITS, type Lesson, parseLesson } from "./lesson.ts";

/** A lesson, with the value of `lesson` that stands for it in a scene. */
export interface Keyed {
  key: string;
  lesson: Lesson;
}

export function limitSize(bytes: number): void {
  if (bytes > LESSON_LIMITS.bytes) {
    throw new SvmError("too-large", `A lesson or its answers may take ${LESSON_LIMITS.bytes / 2 ** 20} MB.`);
  }
}

/** The lesson already open comes first, so that a marker's copy of the checks wins over a student's. */
async function handedIn(value: unknown, open?: Keyed, linked?: string): Promise<Bookmark> {
  const title = checkSheet(value).lesson;
  const [builtIn] = [...CATALOGUE].find(([, each]) => each.title === title) ?? [];
  const key = open?.key ?? linked ?? builtIn;
  if (!key) throw invalid(`These are answers. Open their lesson, “${title.slice(0, 120)}”, first.`);
  const lesson = open?.lesson ?? (await findLesson(key));
  readAnswers(lesson, value);
  return { lesson: key, step: lesson.steps.length + 1, answers: pack(value) };
}

async function fromLink(link: string, open?: Keyed): Promise<Bookmark> {
  const keys = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const [lesson, answers] = [keys.get("lesson"), keys.get("answers")];
  if (!lesson) throw invalid("It is neither JSON nor a link with “lesson=” in it.");
  if (answers) return handedIn(await unpack(answers), open, lesson);
  await findLesson(lesson);
  return { lesson };
}

function parseJson(text: string): object {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(
      `It is not valid JSON, where each backslash is written twice. ${(error as Error).message}.`,
    );
  }
}

/** Reads a lesson or a student's answers, given as a file's text or as a link, and checks all of it. */
export async function readOpened(given: string, open?: Keyed): Promise<Bookmark> {
  limitSize(given.length);
  const text = given.trim();
  if (!text.startsWith("{")) return fromLink(text, open);
  const value = parseJson(text);
  if ("answers" in value) return handedIn(value, open);
  parseLesson(value);
  return { lesson: pack(value) };
}
