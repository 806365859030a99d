import { expect, test } from "vitest";
import { handoutOf, lessonFor, parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { runsOf } from "../../web/src/features/lessons/markup.ts";

const lessonOf = (...steps) => ({
  title: "T",
  steps: steps.map((step) => ({ title: "S", text: "", ask: "", ...step })),
});

test.each([
  ['"$\\nu$"', "\\nu"],
  ['"$a \\ne b \\neq \\nabla f$"', "a \\ne b \\neq \\nabla f"],
  ['"$$\\nu = 1\\n$$"', "\nu = 1\n"],
  ['"$$a \\\\\\\\\\nu$$"', "a \\\\\nu"],
  ['"$a +\\ne^x$"', "a +\ne^x"],
])("the JSON text %s holds the formula that its author meant", (json, tex) => {
  expect(runsOf(JSON.parse(json))[1][1]).toBe(tex);
});

test.each([
  [{ question: { type: "number" } }, /question\.answer: this field is missing/],
  [{ question: { type: "number", answer: "width" } }, /question\.answer: Give a number/],
  [{ question: { type: "number", answer: 1, tolerance: -1 } }, /question\.tolerance/],
  [{ question: { type: "choice", choices: ["a", "b"], answer: "c" } }, /one of the choices/],
  [{ question: { type: "choice", choices: ["a", "b"], answer: 1 } }, /text of the right choice/],
  [{ question: { type: "choice", choices: ["a", "a"], answer: "a" } }, /the same/],
  [{ question: { type: "essay" } }, /question\.type/],
  [{ question: { type: "text" }, check: { errors: 0 } }, /question\.ask/],
  [{ reveal: {} }, /reveal: .*predict/],
  [{ personal: true, scene: { dataset: "cats" } }, /personal: /],
  [{ marks: -1 }, /marks: /],
  [{ id: "2" }, /steps\.1\.id: another step/],
])("a step is refused with the field at fault (%#)", (step, cause) => {
  expect(() => parseLesson(lessonOf(step, {}))).toThrow(cause);
});

test("a graded handout holds no check, answer or explanation, and sets the same work", () => {
  const source = {
    ...lessonOf(
      { check: { margin: { min: 0.7171 } }, explanation: "SECRET" },
      { question: { type: "number", answer: 7171, tolerance: 0.7171, explanation: "SECRET" } },
      { question: { type: "number", answer: "alphaSum", predict: true }, reveal: { options: { cost: 5 } } },
      { question: { type: "choice", choices: ["one", "other"], answer: "other" } },
    ),
    graded: true,
  };
  const handout = handoutOf(source);
  expect(JSON.stringify(handout)).not.toMatch(/7171|SECRET|margin|alphaSum|answer|other.*other/);
  const work = (lesson) => parseLesson(lesson).steps.map(({ id, setup, scene }) => [id, setup, scene]);
  expect(work(handout)).toEqual(work(source));
});

test("a personal step has one seed however the id is typed, and another for another id", () => {
  const lesson = parseLesson(lessonOf({ personal: true }, {}));
  const scenes = (student) => lessonFor(lesson, student).steps.map(({ scene }) => scene);
  // FNV-1a's published value for "foobar" is 0xbf9cf968.
  expect(scenes("foobar")[0].seed).toBe(0xbf9cf968 >>> 1);
  expect(scenes(" Foo ｂａｒ\u200b")).toEqual(scenes("foobar"));
  expect(scenes("foobaz")[0].points).not.toEqual(scenes("foobar")[0].points);
  expect(scenes("foobaz")[1]).toEqual(scenes("foobar")[1]);
});
