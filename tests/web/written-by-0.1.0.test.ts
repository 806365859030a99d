import { describe, expect, test } from "vitest";
import { findLesson } from "../../web/src/features/lessons/catalogue.ts";
import { parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { checkSheet } from "../../web/src/features/lessons/marking/sheet.ts";
import { readLink } from "../../web/src/scene/link.ts";
import { unpack } from "../../web/src/scene/pack.ts";
import { trainingData } from "../../web/src/scene/problem.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";
import { toJSON } from "../../web/src/scene/scene.ts";
import { lessons, works } from "../fixtures/written-by-0.1.0.json";
import { examples } from "../package/consumer.ts";
import { svm } from "../wasm/support/library.ts";
import { train } from "./export-models.ts";
import { statesOf } from "./sheets.ts";

const near = (values) => values.map((value) => expect.closeTo(value, 3));

describe.each(works)("$name", ({ link, scene, trained, heldOut, model, x, f, predicted, probabilities }) => {
  test.each([
    ["link", () => readLink(link)],
    ["file", () => parseScene(scene)],
  ])("opens whole from its %s, with the same rows and the same f", async (_, open) => {
    const opened = await open();
    expect(toJSON(opened)).toMatchObject(scene);
    const data = trainingData(opened);
    expect([[...data.rows], [...data.heldOut.rows]]).toEqual([trained, heldOut]);
    expect([...train(opened).decisionValues(x)]).toEqual(near(f));
  });

  test("has a model that predicts as it did", () => {
    const loaded = svm.fromJSON(model);
    expect([...loaded.decisionValues(x)]).toEqual(near(f));
    expect(loaded.predict(x)).toEqual(loaded.tube === undefined ? predicted : near(predicted));
    if (probabilities) expect([...loaded.probabilities(x)]).toEqual(near(probabilities));
  });
});

describe.each(lessons)("the lesson $name", ({ packed, answers }) => {
  test.each([
    ["today's lesson", (key) => findLesson(key)],
    ["a lecturer's copy of it", () => findLesson(packed)],
  ])("has answers that are still right for %s", async (_, find) => {
    const handedIn = await readLink(answers);
    const sheet = checkSheet(await unpack(handedIn.answers));
    const states = await statesOf(await find(handedIn.lesson), sheet);
    expect(states.filter((state) => state !== "untried")).toEqual(sheet.answers.map(() => "right"));
  });
});

test("the manual's lesson and its answer open, and the answer is right", async () => {
  const [lesson, sheet] = examples("tests/fixtures/examples-of-0.1.0.md", "json").map((text) =>
    JSON.parse(text),
  );
  expect(await statesOf(parseLesson(lesson), checkSheet(sheet))).toEqual(["right"]);
});
