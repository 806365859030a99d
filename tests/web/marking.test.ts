import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { findLesson } from "../../web/src/features/lessons/catalogue.ts";
import { warningsOn } from "../../web/src/features/lessons/editor/warnings.ts";
import { handoutOf, lessonFor, parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { givenKey } from "../../web/src/features/lessons/marking/class-list.ts";
import { writeGiven } from "../../web/src/features/lessons/marking/gradebook.ts";
import { markFiles } from "../../web/src/features/lessons/marking/mark-files.ts";
import { markSheet } from "../../web/src/features/lessons/marking/mark-sheet.ts";
import { checkSheet } from "../../web/src/features/lessons/marking/sheet.ts";
import { readingsOf } from "../../web/src/features/lessons/marking/typed-number.ts";
import { pack } from "../../web/src/scene/pack.ts";
import { toJSON, withOptions } from "../../web/src/scene/scene.ts";
import { svm } from "../wasm/support/library.ts";
import { lessonOf, rawFile, sheetOf, sourceOf, statesOf, train } from "./sheets.ts";

const OUTLIER = { dataset: "outlier", options: { kernel: "linear", cost: 1 }, controls: ["cost"] };
const TASK = { scene: OUTLIER, check: { errors: 0 } };
const atCost = (lesson, cost, index = 0) => ({ scene: withOptions(lesson.steps[index].scene, { cost }) });

/** Two points `gap` apart, whose hard margin is half of that. With C < 2/gap², the margin is 1/(C·gap). */
const pair = (gap, controls = ["cost"]) => ({
  points: [
    [0, 0, "a"],
    [gap, 0, "b"],
  ],
  options: { kernel: "linear", cost: "Infinity" },
  controls,
});

describe("a task", () => {
  test("with locked points and cost fails for another cost or other data", async () => {
    const lesson = lessonOf([
      { ...TASK, scene: { ...OUTLIER, controls: undefined, locked: ["points", "cost"] } },
    ]);
    const blobs = {
      version: 1,
      lesson: "Homework",
      answers: [{ step: 1, scene: { dataset: "blobs", options: OUTLIER.options } }],
    };
    expect(await statesOf(lesson, sheetOf(lesson, [atCost(lesson, 100)]))).toEqual(["wrong"]);
    expect(await statesOf(lesson, checkSheet(blobs))).toEqual(["wrong"]);
  });

  test("on the widest margin is not solved by halving the units", async () => {
    const lesson = await findLesson("margin");
    const scene = withOptions(lesson.steps[1].scene, { scale: { center: [0, 0], scale: [0.5, 0.5] } });
    const sheet = checkSheet({
      version: 1,
      lesson: "The widest margin",
      answers: [{ step: 2, scene: toJSON(scene) }],
    });
    expect((await markSheet(lesson, sheet, train))[0].findings).toEqual([
      { text: "This step allows no change to scale", met: false },
    ]);
  });

  test.each([
    [{ fits: [{ label: "", options: { cost: 100 } }] }, {}, "right"],
    [{ fits: [{ label: "", options: { cost: 100 } }] }, { locked: ["cost"] }, "wrong"],
    [{ fits: [{ label: "", options: { cost: 200 } }] }, {}, "wrong"],
    [{}, { view: "tune" }, "right"],
    [{}, { controls: ["tune"] }, "right"],
    [{}, { view: "tune", locked: ["cost"] }, "wrong"],
  ])(
    "takes the values of its own fits and of Tune, unless they are locked (%#)",
    async (step, rules, state) => {
      const lesson = lessonOf([{ ...TASK, ...step, scene: { ...OUTLIER, controls: [], ...rules } }]);
      expect(await statesOf(lesson, sheetOf(lesson, [atCost(lesson, 100)]))).toEqual([state]);
    },
  );

  test("takes the readout's rounded margin only where there is no tick to go by", async () => {
    const verdict = async (graded) => {
      const lesson = lessonOf([{ scene: pair(0.8992, ["readout"]), check: { margin: { min: 0.45 } } }], {
        graded,
      });
      return (await markSheet(lesson, sheetOf(lesson, [{ scene: lesson.steps[0].scene }]), train))[0]
        .findings;
    };
    expect(await verdict(true)).toEqual([{ text: "Margin: 0.4496", met: true }]);
    expect(await verdict(false)).toEqual([{ text: "Margin: 0.4496", met: false }]);
  });

  test("takes the scaling that an edit to the points fixed, to within rounding, and no other", async () => {
    const points = [
      [0, 0, "a"],
      [2, 4, "a"],
      [4, 8, "b"],
    ];
    const scene = { points, options: { scale: true }, controls: ["points"] };
    const lesson = lessonOf([{ scene, check: { points: 3 } }]);
    const state = (spread) => {
      const scale = { center: [2, 4], scale: [2, spread] };
      return statesOf(lesson, sheetOf(lesson, [{ scene: withOptions(lesson.steps[0].scene, { scale }) }]));
    };
    expect([await state(4 + 1e-14), await state(4.001)]).toEqual([["right"], ["wrong"]]);
  });

  test("is left to the lecturer if the engine fails, and is not marked 0", async () => {
    const lesson = lessonOf([TASK]);
    const broken = () => Promise.reject(new SvmError("too-large", "There is no memory."));
    expect((await markSheet(lesson, sheetOf(lesson, [atCost(lesson, 100)]), broken))[0].state).toBe("open");
  });

  test("with a seed from the id does not pass under another name, or under none", async () => {
    const lesson = lessonOf([{ scene: OUTLIER, check: { cost: 100 }, personal: true }]);
    const sheetFor = (student) => sheetOf(lesson, [atCost(lessonFor(lesson, student), 100)], student);
    expect(await statesOf(lesson, { ...sheetFor("Ann Lee"), student: " ann  LEE" })).toEqual(["right"]);
    expect(await statesOf(lesson, { ...sheetFor("Ann Lee"), student: "Bo" })).toEqual(["wrong"]);
    expect(await statesOf(lesson, sheetFor(""))).toEqual(["wrong"]);
  });
});

describe("a number", () => {
  test.each([
    ...["0.25", "0,25", " ,25", "+.25", "1/4", "2.5e-1", "2,5E−1", "０．２５", "0,250"].map((text) => [
      text,
      [0.25],
    ]),
    ...["1 250,5", "1.250,5", "1,250.5"].map((text) => [text, [1250.5]]),
    ["− 3", [-3]],
    ["1,250,000", [1_250_000]],
    ["1,250", [1.25, 1250]],
    ...["", "about 3", "10²", "1/0", "1/2/3", "0x10", "1,2,3", "5%", "1 2"].map((text) => [text, []]),
  ])("typed as “%s” is read as %j", (text, readings) => {
    expect(readingsOf(text)).toEqual(readings);
  });

  test.each([
    [
      { answer: 0.5, tolerance: 0.01 },
      { "0,51": "right", 0.49: "right", 0.511: "wrong", "-0.5": "wrong", half: "open", " ": "untried" },
    ],
    [
      { answer: -200, tolerance: "2%" },
      { "-204": "right", "-205": "wrong" },
    ],
    [{ answer: 0 }, { 0: "right", "1e-20": "wrong" }],
    [{ answer: 1250 }, { 1250: "right", "1,250": "open", "1,350": "wrong" }],
    [{ answer: "supportVectors" }, { 2: "right", 2.01: "wrong" }],
    [{ answer: "margin" }, { 0.1449: "right", 0.145: "right", 0.14: "right", 0.15: "wrong", 0.141: "wrong" }],
    [
      { answer: "margin", tolerance: 0.0001 },
      { 0.14: "right", 0.1452: "wrong" },
    ],
  ])("is judged within its tolerance (%j)", async (question, expected) => {
    const lesson = lessonOf([
      { scene: pair(0.2898, ["readout"]), question: { type: "number", ...question } },
    ]);
    for (const [reply, state] of Object.entries(expected))
      expect(await statesOf(lesson, sheetOf(lesson, [{ reply }])), reply).toEqual([state]);
  });

  test("of the student's own model may be of the one that they had, or of the one that they left", async () => {
    const question = { type: "number", answer: "margin" };
    const states = async (lesson, reply) => {
      const work = { reply, replyScene: atCost(lesson, 0.5).scene, ...atCost(lesson, 0.25) };
      return (await statesOf(lesson, sheetOf(lesson, [work])))[0];
    };
    const [free, fixed] = [["cost"], []].map((controls) =>
      lessonOf([{ scene: pair(1, controls), question }]),
    );
    expect(await Promise.all(["2", "4", "0.5"].map((reply) => states(free, reply)))).toEqual([
      "right",
      "right",
      "wrong",
    ]);
    expect(await states(fixed, "2")).toBe("wrong");
    const predicted = lessonOf([
      { scene: pair(1), question: { ...question, predict: true }, reveal: { options: { cost: 0.1 } } },
    ]);
    expect([await states(predicted, "10"), await states(predicted, "2")]).toEqual(["right", "wrong"]);
  });
});

describe("answers to an earlier edition", () => {
  const choice = (choices, answer) => ({ question: { type: "choice", choices, answer } });

  test.each([
    [["Wider", "Narower", "Same"], "Wider", ["right", "wrong"]],
    [["Same", "Narower", "Wider"], "Narower", ["wrong", "right"]],
    [["Wider", "Narrower", "Same"], "Narrower", ["wrong", "right"]],
    [["Narrower", "Wider", "Same"], "Narrower", ["wrong", "right"]],
    [["Wider", "It vanishes", "Same"], "It vanishes", ["wrong", "open"]],
    [["Up", "Down", "Level"], "Up", ["open", "open"]],
  ])(
    "follow a choice that was moved or mended, and are otherwise the lecturer's (%j)",
    async (choices, answer, states) => {
      const old = lessonOf([choice(["Wider", "Narower", "Same"], "Wider")]);
      const marked = ["Wider", "Narower"].map((reply) =>
        statesOf(lessonOf([choice(choices, answer)]), sheetOf(old, [{ reply }])),
      );
      expect((await Promise.all(marked)).flat()).toEqual(states);
    },
  );

  const [one, two] = [1, 2].map((answer) => ({ title: `Q${answer}`, question: { type: "number", answer } }));
  const replies = [{ reply: "1" }, { reply: "3" }];

  test("follow ids through new titles and a new order", async () => {
    const sheet = sheetOf(
      lessonOf(
        [
          { ...one, id: "a" },
          { ...two, id: "b" },
        ],
        { id: "hw" },
      ),
      replies,
    );
    const mended = lessonOf([{ ...two, id: "b", title: "Q1" }, {}, { ...one, id: "a", title: "X" }], {
      id: "hw",
      title: "New",
    });
    expect(await statesOf(mended, sheet)).toEqual(["wrong", "right"]);
    await expect(statesOf(lessonOf([one, two], { id: "other" }), sheet)).rejects.toThrow(/another lesson/);
  });

  test("without ids follow a step's title, or else its place if no step has moved", async () => {
    const sheet = sheetOf(lessonOf([one, two]), replies);
    expect(await statesOf(lessonOf([two, one]), sheet)).toEqual(["wrong", "right"]);
    expect(await statesOf(lessonOf([{ ...one, title: "Mended" }, two]), sheet)).toEqual(["right", "wrong"]);
    expect(await statesOf(lessonOf([{ ...two, title: "New" }, one, two]), sheet)).toEqual([
      "open",
      "right",
      "wrong",
    ]);
    expect(
      await statesOf(
        lessonOf(
          [
            { ...one, id: "a" },
            { ...two, id: "b" },
          ],
          { id: "hw" },
        ),
        sheet,
      ),
    ).toEqual(["right", "wrong"]);
  });

  test("are marked by a mended check, but left to the lecturer where the step's points have changed", async () => {
    const old = lessonOf([TASK]);
    const sheet = sheetOf(old, [atCost(old, 100)]);
    expect(await statesOf(lessonOf([{ ...TASK, check: { errors: 1 }, text: "Mended" }]), sheet)).toEqual([
      "wrong",
    ]);
    expect(await statesOf(lessonOf([{ ...TASK, scene: { ...OUTLIER, seed: 2 } }]), sheet)).toEqual(["open"]);
  });

  test("of version 1 match by title and step, after the editor has renamed and moved them too", async () => {
    const answers = [{ step: 1, scene: { dataset: "outlier", options: { kernel: "linear", cost: 100 } } }];
    const sheet = checkSheet({ version: 1, lesson: "Homework", answers });
    const edited = lessonOf(
      [
        { ...TASK, id: "2" },
        { ...TASK, id: "1" },
      ],
      { id: "Homework", title: "Mended" },
    );
    expect(await statesOf(lessonOf([TASK, TASK], { id: "hw" }), sheet)).toEqual(["right", "untried"]);
    expect(await statesOf(edited, sheet)).toEqual(["untried", "right"]);
  });
});

describe("a class", () => {
  const source = sourceOf(
    [
      { ...TASK, marks: 2.5 },
      { question: { type: "text" }, marks: 3 },
      { question: { type: "text" }, marks: 0 },
    ],
    { graded: true },
  );
  const lesson = parseLesson(source);
  const mark = (files, given) => markFiles(svm, JSON.stringify(source), files, given);
  const sheet = (student, cost, reply) => sheetOf(lesson, [atCost(lesson, cost), { reply }], student);
  const cells = (csv) => Papa.parse(csv.trim()).data;

  test("has a row for each file, and says which are unreadable, repeated, identical or unmarked", async () => {
    const { csv, remarks } = await mark([
      rawFile("a.json", sheet("007", 100)),
      rawFile("b.json", sheet("=1+1", 100)),
      rawFile("c.json", sheet("Zoë", 2, "Because")),
      rawFile("d.json", sheet("zoë ", 3)),
      rawFile("e.pdf", "%PDF"),
      rawFile("f.json", { ...sheet("Flo", 100), id: "x", lesson: "Week 2" }),
      rawFile("g.json", source),
    ]);
    expect(cells(csv)).toEqual([
      ["file", "student", "total", "1. Step A", "2. Step B"],
      ["a.json", "007", "2.5", "2.5", "0"],
      ["b.json", "'=1+1", "2.5", "2.5", "0"],
      ["c.json", "Zoë", "", "0", ""],
      ["d.json", "zoë", "0", "0", "0"],
      ["e.pdf", "", "", "", ""],
      ["f.json", "Flo", "", "", ""],
      ["g.json", "", "", "", ""],
    ]);
    const expected = [
      /^e\.pdf/,
      /^f\.json.*Week 2/,
      /^g\.json.*is a lesson/,
      /2 sheets: c\.json, d\.json/,
      /Identical.*a\.json, b\.json/,
      /Waiting.*c\.json\.$/,
    ];
    expect(remarks).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test("takes a mark that the lecturer saved for that student's very answer, and none from the students' files", async () => {
    const files = [rawFile("c.json", sheet("Cy", 100, "Because"))];
    const [row] = (await mark(files)).rows;
    const given = writeGiven(lesson, { [givenKey(lesson, row, row.marks[1])]: 1.5 });
    const totals = async (...rest) => (await mark(...rest)).rows.map(({ total }) => total);
    expect(await totals([rawFile("renamed.json", sheet("Cy", 100, "Because"))], given)).toEqual([4]);
    expect(await totals([rawFile("c.json", sheet("Cy", 100, "Why not"))], given)).toEqual([undefined]);
    expect(await totals([rawFile("c.json", sheet("Di", 100, "Because"))], given)).toEqual([undefined]);
    expect(await totals([...files, rawFile("marks.json", given)])).toEqual([undefined, undefined]);
  });

  test("comes out of a course site's zip, with its folders, pasted links and students' own zips", async () => {
    const json = (student) => strToU8(JSON.stringify(sheet(student, 100)));
    const link = `https://example.org/#lesson=${pack(handoutOf(source))}&amp;step=4&amp;answers=${pack(sheet("Bo", 100))}`;
    const zip = zipSync({
      Ann_1_assignsubmission_file: { "answers.json": json("Ann"), ".DS_Store": json("") },
      "Bo_2_assignsubmission_onlinetext/onlinetext.html": strToU8(
        `<p><a href="${link}">${link.slice(0, -30)}…</a></p>`,
      ),
      "cy.zip": zipSync({ "answers.json": json("Cy") }),
      "di.zip": strToU8("not a zip"),
      "__MACOSX/._cy.zip": json(""),
    });
    const { rows } = await mark([rawFile("all.zip", zip)]);
    expect(rows.map(({ file, student, total }) => [file, student, total])).toEqual([
      ["Ann_1_assignsubmission_file/answers.json", "Ann", 2.5],
      ["Bo_2_assignsubmission_onlinetext/onlinetext.html", "Bo", 2.5],
      ["cy.zip/answers.json", "Cy", 2.5],
      ["di.zip", "", undefined],
    ]);
  });

  test("is never marked by the handout, whose empty checks would pass everyone", async () => {
    await expect(markFiles(svm, JSON.stringify(handoutOf(source)), [])).rejects.toThrow(/handout/);
  });
});

test.each([
  [TASK, []],
  [{ ...TASK, check: { errors: { max: 5 } } }, [/solved at the start/]],
  [
    { ...TASK, scene: { ...OUTLIER, controls: ["gamma", "readout"] } },
    [/No control .* “Training errors: 1”/],
  ],
  [{ ...TASK, check: { points: 3 } }, [/No control .* “Points: 41”/]],
  [{ ...TASK, scene: { ...OUTLIER, controls: ["tune"] } }, []],
  [{ ...TASK, scene: { ...OUTLIER, controls: undefined } }, [/Data menu/]],
  [{ ...TASK, check: { points: 41 }, personal: true }, [/12 of 12 ids/]],
  [{ scene: OUTLIER, question: { type: "number", answer: 0.33 } }, [/no tolerance/]],
  [{ scene: OUTLIER, question: { type: "number", answer: "margin" } }, [/cannot read/]],
])("the editor warns of a step that would not work (%#)", async (step, expected) => {
  expect(await warningsOn(lessonOf([step]), 0, train)).toEqual(
    expected.map((pattern) => expect.stringMatching(pattern)),
  );
});
