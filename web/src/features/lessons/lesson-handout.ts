import { pack } from "../../scene/pack.ts";
import { CATALOGUE } from "./catalogue.ts";
import type { Lesson } from "./lesson.ts";
import { fileName, passOn } from "./pass-on.ts";
import { publicHandout } from "./shelf.ts";

/** The link and the file that go to students. `key` is the lesson's, where it is open. */
export function lessonHandout(lesson: Lesson, key = "") {
  const { source, title, graded } = lesson;
  const builtIn = CATALOGUE.has(key);
  // A built-in lesson's file is the start of another lesson, which must not go by its id.
  const content = () => (builtIn ? { ...source, id: undefined } : publicHandout(source));
  return passOn({
    key: key || lesson,
    labels: graded ? ["Copy the handout’s link", "Save the handout"] : ["Copy its link", "Save as a file"],
    bookmark: () => ({ lesson: builtIn ? key : pack(content()) }),
    name: fileName(title, graded ? "handout" : "lesson"),
    content,
  });
}
