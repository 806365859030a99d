import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findLesson } from "../../web/src/features/lessons/catalogue.ts";
import { parseLesson } from "../../web/src/features/lessons/lesson.ts";
import { attemptsOf } from "../../web/src/features/lessons/marking/matching.ts";
import { checkSheet } from "../../web/src/features/lessons/marking/sheet.ts";
import { readLink } from "../../web/src/scene/link.ts";
import { unpack } from "../../web/src/scene/pack.ts";
import { parseScene } from "../../web/src/scene/resolve.ts";

// People keep links and files for years. A failure here calls for a version 2, not for a new fixture.
const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8"));
const { datasets, links, scenes, homework } = fixture("version-1");

test.each(Object.entries(datasets))("%s keeps its points and its defaults", (dataset, expected) => {
  const { points, ...rest } = parseScene({ dataset });
  expect({ ...rest, points: createHash("sha256").update(JSON.stringify(points)).digest("hex") }).toEqual(
    expected,
  );
});

test("an empty link is the moons", async () => {
  expect(await readLink("")).toEqual(parseScene({ dataset: "moons" }));
});

test.each(links)("the stored link $link opens", async ({ link, means }) => {
  expect(await readLink(link)).toEqual(parseScene(means));
});

test.each(scenes)("stored scene %# opens", (scene) => {
  expect(parseScene(scene)).toMatchObject(scene);
});

test("a stored link to homework opens, with its answers", async () => {
  const { lesson: key, answers } = await readLink(homework);
  const lesson = await findLesson(key);
  expect(lesson).toEqual(parseLesson(fixture("lesson")));
  expect(attemptsOf(lesson, checkSheet(await unpack(answers)))[0].scene.options.cost).toBe(100);
});
