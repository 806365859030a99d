import { type Unzipped, unzipSync } from "fflate";
import { SvmError } from "../../../../../wasm/src/error.ts";
import { invalid } from "../../../scene/invalid.ts";
import { unpack } from "../../../scene/pack.ts";
import { failureOf } from "../../../state/failure.ts";
import { findLesson } from "../catalogue.ts";
import { LESSON_LIMITS } from "../text-schema.ts";
import { checkSheet, type Sheet } from "./sheet.ts";

const CLASS_LIMITS = { files: 5000, bytes: 512 * 2 ** 20 };

/** What one student handed in: a sheet, or else the reason that it is none. */
export interface HandIn {
  file: string;
  sheet?: Sheet;
  fault?: string;
}

export interface RawFile {
  name: string;
  read(): Promise<Uint8Array>;
  size: number;
}

const tooLarge = (what: string, bytes: number) =>
  new SvmError("too-large", `${what} may take ${bytes / 2 ** 20} MB.`);

export function limitSize(bytes: number): void {
  if (bytes > LESSON_LIMITS.bytes) throw tooLarge("A lesson or its answers", LESSON_LIMITS.bytes);
}

export function parseJson(text: string): object {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw invalid(
      `It is not valid JSON, where each backslash is written twice. ${(error as Error).message}.`,
    );
  }
}

export const isJson = (text: string) => text.trimStart().startsWith("{");

/** The `lesson` and `answers` of a link, alone or in the web page that a course site makes of a pasted one. */
export function keysIn(text: string): { lesson: string; answers?: string } {
  const values = (key: string) => [
    ...new Set(
      Array.from(text.matchAll(new RegExp(`(?:^|[#&;])${key}=([\\w-]*)`, "g")), ([, value]) => value),
    ),
  ];
  const [[lesson], answers] = [values("lesson"), values("answers")];
  if (!lesson) throw invalid("It is neither JSON nor a link with “lesson=” in it.");
  // A course site may shorten the text of a link, and keep the whole of it as its address.
  const whole = answers.filter((each) => !answers.some((other) => other !== each && other.startsWith(each)));
  if (whole.length > 1) throw invalid("It holds links to more than one sheet of answers.");
  return { lesson, answers: whole[0] };
}

export const A_LESSON = "It is a lesson, not a sheet of answers.";

/** The sheet in a file's text or in a link. A link to a lesson alone is a sheet on which nothing was tried. */
export async function readSheet(text: string): Promise<Sheet> {
  if (isJson(text)) {
    const value = parseJson(text);
    if ("steps" in value) throw invalid(A_LESSON);
    if (!("answers" in value)) throw invalid("It is not a sheet of answers.");
    return checkSheet(value);
  }
  const { lesson: key, answers } = keysIn(text.trim());
  if (answers !== undefined) return { handout: key, ...checkSheet(await unpack(answers)) };
  const { id, title } = await findLesson(key);
  return { version: 1, lesson: title, id, answers: [], handout: key };
}

async function readHandIn(file: string, read: () => Promise<string>): Promise<HandIn> {
  try {
    return { file, sheet: await readSheet(await read()) };
  } catch (error) {
    return { file, fault: failureOf(error).message };
  }
}

export const isZip = (name: string) => /\.zip$/i.test(name);

/** Folders, and what macOS and Windows leave in them. */
const LITTER = /\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

/** The files in a zip, which may take `room` bytes before and after it is inflated. */
async function entriesOf(zip: RawFile, folder: string, room: number): Promise<RawFile[]> {
  if (zip.size > room) throw tooLarge("A zip file", room);
  const entries: RawFile[] = [];
  let inflated = 0;
  const contents: Unzipped = unzipSync(await zip.read(), {
    filter({ name, originalSize: size }) {
      if (LITTER.test(name)) return false;
      entries.push({ name: folder + name, size, read: async () => contents[name] });
      // A file that is too large is not inflated, and gets a row in the class's table that says so.
      if (size > LESSON_LIMITS.bytes) return false;
      inflated += size;
      if (inflated > room) throw tooLarge("The files in a zip", room);
      return true;
    },
  });
  if (entries.length && entries.length <= CLASS_LIMITS.files) return entries;
  throw invalid(`It holds ${entries.length} files, and may hold from 1 to ${CLASS_LIMITS.files}.`);
}

/** A course site's zip may hold a student's own, but no deeper. */
async function handInsOf(file: RawFile, depth: number): Promise<HandIn[]> {
  if (!isZip(file.name) || depth > 1) {
    const text = async () => {
      limitSize(file.size);
      return new TextDecoder().decode(await file.read());
    };
    return [await readHandIn(file.name, text)];
  }
  try {
    const [folder, room] = depth ? [`${file.name}/`, LESSON_LIMITS.bytes] : ["", CLASS_LIMITS.bytes];
    const found: HandIn[] = [];
    for (const entry of await entriesOf(file, folder, room))
      found.push(...(await handInsOf(entry, depth + 1)));
    return found;
  } catch (error) {
    return [{ file: file.name, fault: `It cannot be opened as a zip file: ${failureOf(error).message}` }];
  }
}

/** One hand-in for each file, and for each file in a zip. None is skipped. */
export async function readHandIns(files: readonly RawFile[]): Promise<HandIn[]> {
  const found: HandIn[] = [];
  for (const file of files) found.push(...(await handInsOf(file, 0)));
  return found;
}
