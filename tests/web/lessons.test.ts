import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { CATALOGUE, findLesson } from "../../web/src/features/lessons/catalogue.ts";
import { parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { LESSON_JOBS } from "../../web/src/features/lessons/lesson-jobs.ts";
import { keysIn, parseJson, readSheet } from "../../web/src/features/lessons/marking/hand-ins.ts";
import { attemptsOf } from "../../web/src/features/lessons/marking/matching.ts";
import { checkSheet } from "../../web/src/features/lessons/marking/sheet.ts";
import { runsOf } from "../../web/src/features/lessons/markup.ts";
import { addPoints, withKernel } from "../../web/src/scene/edits.ts";
import { pack } from "../../web/src/scene/pack.ts";
import { trainingData, trainingOptions } from "../../web/src/scene/problem.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { withOptions } from "../../web/src/scene/scene.ts";
import { svm } from "../wasm/support/library.ts";
import { damaged } from "./damage.ts";
import { sheetOf, statesOf } from "./sheets.ts";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const HOMEWORK = JSON.parse(read("../fixtures/lesson.json"));
const withStep = (change) => ({ title: "T", steps: [{ title: "S", text: "", ask: "", ...change }] });

async function measuresOf(scene) {
  const data = trainingData(scene);
  return (await LESSON_JOBS.assess({ svm }, { data, options: trainingOptions(scene, data) }, {})).measures;
}

describe("the built-in lessons", () => {
  test.each([...CATALOGUE.keys()])("%s has a task, and each task a hint", async (name) => {
    const tasks = (await findLesson(name)).steps.filter(({ check }) => check);
    expect(tasks.length).toBeGreaterThan(0);
    for (const { hint } of tasks) expect(hint).toBeTruthy();
  });

  test("use a hard margin through the first six, as the lecture does", async () => {
    for (const name of [...CATALOGUE.keys()].slice(1, 7)) {
      for (const { scene } of (await findLesson(name)).steps) expect(scene.options.cost).toBe(Infinity);
    }
  });

  test("label each fit of the cats with the R call for its options", async () => {
    const fits = (await findLesson("cats")).steps.slice(0, 4).flatMap(({ fits }) => fits);
    expect(fits).toHaveLength(8);
    for (const { label, options } of fits) {
      const [, rest] = label.match(/^`svm\(Sex ~ Bwt \+ Hwt, data = cats, (.*)\)`$/);
      expect(JSON.parse(`{${rest.replace(/(\w+) =/g, '"$1":')}}`)).toEqual(options);
    }
  });
});

describe("a lecturer's lesson", () => {
  test("is written as the manual shows, and so are its answers", () => {
    const [lesson, answers] = [...read("../../docs/lessons.md").matchAll(/```json\n(.*?)```/gs)].map(
      ([, json]) => JSON.parse(json),
    );
    expect(attemptsOf(parseLesson(lesson), checkSheet(answers))[0].scene.options.cost).toBe(100);
  });

  test("opens alike from a link, and from a file with a byte order mark and Windows line ends", async () => {
    const file = `\uFEFF${JSON.stringify(HOMEWORK, null, 2).replaceAll("\n", "\r\n")}`;
    const link = ` https://example.org/svm/#lesson=${pack(HOMEWORK)}\n`;
    expect(parseLesson(parseJson(file))).toEqual(parseLesson(HOMEWORK));
    expect(await findLesson(keysIn(link).lesson)).toEqual(parseLesson(HOMEWORK));
  });

  test("may set a matrix, and lines of aligned working", () => {
    const text = [
      "$$\\begin{pmatrix}1&0\\end{pmatrix}$$",
      "$$\\begin{aligned}a&=\\left(b\\right)\\end{aligned}$$",
    ];
    expect(parseLesson(withStep({ text })).steps[0].text).toEqual(text);
  });

  test("lends its scene to each step, but not its data to a step with its own", () => {
    const scene = { dataset: "xor", size: 12, options: { gamma: 7, cost: 2 } };
    const steps = [{ options: { cost: 3 } }, { dataset: "cats" }].flatMap(
      (own) => withStep({ scene: own }).steps,
    );
    const [first, second] = parseLesson({ title: "T", scene, steps }).steps.map((step) => step.scene);
    expect([first.points.length, first.options.gamma, first.options.cost]).toEqual([12, 7, 3]);
    expect([second.points.length, second.size, second.options.gamma]).toEqual([144, undefined, 7]);
  });

  test.each([
    [{ steps: [] }, /title: this field is missing/],
    [{ title: "T", steps: [] }, /steps: A lesson needs a step/],
    [withStep({ hnit: "" }), /no field “steps\.0\.hnit”/],
    [withStep({ check: {} }), /steps\.0\.check: .*at least one/],
    [withStep({ check: { margin: { min: 2, max: 1 } } }), /steps\.0\.check\.margin: min is above max/],
    [withStep({ check: { errors: { most: 1 } } }), /steps\.0\.check\.errors\.most/],
    [withStep({ check: { kernel: "gauss" } }), /steps\.0\.check\.kernel/],
    [withStep({ check: { validationErrors: 0 }, scene: { controls: [] } }), /validationErrors: .*cross/],
    [withStep({ text: ["", "$\\gama$"] }), /steps\.0\.text\.1: The formula/],
    [withStep({ ask: "$\theta$" }), /steps\.0\.ask: .*backslash/],
    [withStep({ ask: "$\\href{https://example.org}{x}$" }), /steps\.0\.ask: The formula/],
    [withStep({ ask: `$${"{".repeat(990)}$` }), /steps\.0\.ask: The formula/],
    [withStep({ ask: "$\\def\\a{\\a\\a}\\a$" }), /steps\.0\.ask: The formula/],
    [withStep({ ask: "$\\begin{alignedat}{999999999}a\\end{alignedat}$" }), /steps\.0\.ask: .*alignat/],
    [withStep({ scene: { controls: ["gama"] } }), /steps\.0\.scene\.controls\.0/],
    [withStep({ scene: { dataset: "dogs" } }), /steps\.0\.scene: There is no data set/],
    [
      { title: "T", steps: Array(9).fill(withStep({ scene: { size: 100_000 } }).steps[0]) },
      /steps\.3\.scene: .*cells/,
    ],
  ])("is refused with the field at fault (%#)", (lesson, cause) => {
    expect(() => parseLesson(lesson)).toThrow(cause);
  });
});

test("random bytes, text and damage give a lesson, answers or an SvmError", async () => {
  const lesson = parseLesson(HOMEWORK);
  const sheet = sheetOf(lesson, [{ scene: lesson.steps[0].scene }]);
  const tex = fc.string({
    unit: fc.constantFrom(..."{}$^_&#%x*` ", "\\", "\\frac", "\\left(", "\\def", "\\begin{array}"),
  });
  const given = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.json(),
    fc.uint8Array({ maxLength: 200 }).map((bytes) => `#lesson=${Buffer.from(bytes).toString("base64url")}`),
    fc
      .oneof(
        damaged(HOMEWORK),
        damaged(sheet),
        tex.map((text) => withStep({ text: `$${text}$` })),
      )
      .map((value) => JSON.stringify(value)),
  );
  await fc.assert(
    fc.asyncProperty(given, async (text) => {
      const asLesson = async () => parseLesson(parseJson(text)).steps;
      const asAnswers = async () => attemptsOf(lesson, await readSheet(text));
      for (const read of [asLesson, asAnswers]) {
        const result = await read().catch((error) => error);
        expect(result instanceof SvmError || Array.isArray(result), String(result)).toBe(true);
      }
    }),
    { seed: 8, numRuns: 800 },
  );
});

test("markup is cut at its marks, and nothing else has a meaning", () => {
  const runs = runsOf("<b>\\$5</b> $x$, $$y$$ **z** `a$b` * $").filter(([, text]) => text.trim());
  expect(runs.map((run) => run.filter(Boolean).join("|"))).toEqual([
    ...["plain|<b>", "plain|$", "plain|5</b> "],
    ...["math|x|,", "display|y", "strong|z", "code|a$b", "plain| * $"],
  ]);
});

describe("a task", () => {
  const points = [
    [0, 0, "a"],
    [-3, 0, "a"],
    [1, 0, "b"],
  ];
  const given = { points, options: { kernel: "linear", cost: "Infinity" }, controls: ["kernel"] };
  const start = parseScene(given);
  const isSolved = async (check, scene, from = given) => {
    const lesson = parseLesson(withStep({ check, scene: from }));
    return (await statesOf(lesson, sheetOf(lesson, [{ scene }])))[0] === "right";
  };

  test("measures what a calculation by hand gives", async () => {
    // Two points a unit apart have α = 2 each, and a margin of ½. With C = 1, both stop at the bound.
    const [margin, alphaSum] = [0.5, 4].map((value) => expect.closeTo(value, 2));
    expect(await measuresOf(start)).toEqual({ errors: 0, supportVectors: 2, atBound: 0, margin, alphaSum });
    expect(await measuresOf(withOptions(start, { cost: 1 }))).toMatchObject({ atBound: 2, alphaSum: 2 });
  });

  test.each([
    [{ errors: 0, supportVectors: { min: 2, max: 2 }, kernel: ["radial", "linear"], hardMargin: true }, true],
    [{ errors: 0, supportVectors: 3 }, false],
    [{ margin: { min: 0.6 } }, false],
    [{ kernel: "radial" }, false],
    [{ hardMargin: false }, false],
    [{ separable: true }, true],
    [{ separable: false }, false],
  ])("is solved only when every condition holds (%#)", async (check, solved) => {
    expect(await isSolved(check, start)).toBe(solved);
  });

  test("is not solved without a model, or by a change that the step has no control for", async () => {
    const solves = (scene) => isSolved({ errors: 0 }, scene);
    const empty = { ...given, points: [] };
    expect(await isSolved({ kernel: "linear" }, parseScene(empty), empty)).toBe(false);
    expect(await isSolved({ heldOutErrors: { max: 9 } }, start, { ...given, controls: ["holdout"] })).toBe(
      false,
    );
    expect(await solves(withKernel(start, "polynomial"))).toBe(true);
    expect(await solves(withOptions(start, { cost: 5 }))).toBe(false);
    expect(await solves(addPoints(start, [[5, 5]], "b"))).toBe(false);
    expect(await solves({ ...start, subset: [{ max: 2 }] })).toBe(false);
  });

  test("can ask that no hard margin exists, which a single class or no points do not show", async () => {
    const drawing = { ...given, controls: ["points", "cost"] };
    const solves = (scene) => isSolved({ separable: false }, scene, drawing);
    const between = addPoints(start, [[-1, 0]], "b");
    expect(await solves(between)).toBe(true);
    expect(await solves(withOptions(between, { cost: 1 }))).toBe(true);
    expect(await solves({ ...start, points: points.slice(0, 2) })).toBe(false);
    expect(await solves({ ...start, points: [] })).toBe(false);
  });
});

describe("answers", () => {
  test("come back from their file as the same problems", async () => {
    for (const name of CATALOGUE.keys()) {
      const lesson = await findLesson(name);
      const back = attemptsOf(
        lesson,
        sheetOf(
          lesson,
          lesson.steps.map(({ scene }) => ({ scene })),
        ),
      );
      lesson.steps.forEach(({ check, scene }, index) => {
        if (check)
          expect(back[index].scene).toEqual({
            ...scene,
            controls: undefined,
            locked: undefined,
            view: undefined,
          });
      });
    }
  });

  test.each([
    [{ lesson: "Another", answers: [] }, /are for “Another”/],
    [{ lesson: HOMEWORK.title, answers: [{ step: 3, scene: {} }] }, /answers\.0\.step/],
    [{ lesson: HOMEWORK.title, answers: [{ step: 1, scene: {}, solved: true }] }, /answers\.0\.solved/],
    [{ lesson: HOMEWORK.title, answers: Array(2).fill({ step: 1, scene: {} }) }, /answered twice/],
    [{ version: 3, lesson: HOMEWORK.title, answers: [] }, /newer playground/],
  ])("are refused with the field at fault (%#)", (sheet, cause) => {
    expect(() => attemptsOf(parseLesson(HOMEWORK), checkSheet(sheet))).toThrow(cause);
  });
});
