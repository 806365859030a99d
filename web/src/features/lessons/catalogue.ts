import { invalid } from "../../scene/invalid.ts";
import { unpack } from "../../scene/pack.ts";
import cats from "./lecture/cats.json" with { type: "json" };
import choosing from "./lecture/choosing.json" with { type: "json" };
import dual from "./lecture/dual.json" with { type: "json" };
import gaussian from "./lecture/gaussian.json" with { type: "json" };
import geometry from "./lecture/geometry.json" with { type: "json" };
import hinge from "./lecture/hinge.json" with { type: "json" };
import infiniteDimensions from "./lecture/infinite-dimensions.json" with { type: "json" };
import kernelTrick from "./lecture/kernel-trick.json" with { type: "json" };
import margin from "./lecture/margin.json" with { type: "json" };
import polynomial from "./lecture/polynomial.json" with { type: "json" };
import scaling from "./lecture/scaling.json" with { type: "json" };
import secondOrder from "./lecture/second-order.json" with { type: "json" };
import softMargin from "./lecture/soft-margin.json" with { type: "json" };
import start from "./lecture/start.json" with { type: "json" };
import supportVectors from "./lecture/support-vectors.json" with { type: "json" };
import testing from "./lecture/testing.json" with { type: "json" };
import validKernels from "./lecture/valid-kernels.json" with { type: "json" };
import { type Lesson, parseLesson } from "./lesson.ts";

/** The built-in lessons by name, in the groups and the order in which the menu leads through them. */
export const PATH: { heading: string; lessons: Record<string, { title: string }> }[] = [
  { heading: "In two minutes", lessons: { start } },
  { heading: "The widest margin", lessons: { margin, dual, "support-vectors": supportVectors } },
  {
    heading: "Kernels",
    lessons: {
      "kernel-trick": kernelTrick,
      "second-order": secondOrder,
      geometry,
      polynomial,
      "infinite-dimensions": infiniteDimensions,
      gaussian,
      choosing,
    },
  },
  { heading: "Real data", lessons: { "soft-margin": softMargin, cats } },
  { heading: "Going further", lessons: { hinge, scaling, testing, "valid-kernels": validKernels } },
];

/** A built-in lesson's id is its name. */
export const CATALOGUE = new Map(
  PATH.flatMap(({ lessons }) => Object.entries(lessons)).map(([id, source]) => [id, { id, ...source }]),
);

/** The introduction comes before the numbered lessons. */
export const INTRODUCTION = "start";

/** A built-in lesson's number, or 0. */
export const numberOf = (key: string) =>
  [...CATALOGUE.keys()].filter((name) => name !== INTRODUCTION).indexOf(key) + 1;

export const CREDIT =
  "These lessons follow Li-Hsien Sun’s lecture “Kernel Support Vector Machine” (National Central University, 2018).";

/** No lesson packs into so few characters, so a shorter key was meant as a name. */
const SHORTEST_PACKED = 40;

/** The lesson that a scene's `lesson` stands for: a name, or a lecturer's own, packed. */
async function sourceOf(key: string): Promise<unknown> {
  if (!CATALOGUE.has(key) && key.length < SHORTEST_PACKED) {
    throw invalid(`There is no lesson “${key}”. The choices are ${[...CATALOGUE.keys()].join(", ")}.`);
  }
  return CATALOGUE.get(key) ?? unpack(key);
}

export const findLesson = async (key: string): Promise<Lesson> => parseLesson(await sourceOf(key));
