import { trainingData } from "../../scene/problem.ts";
import type { Scene } from "../../scene/scene.ts";
import { failureOf } from "../../state/failure.ts";
import { count } from "../../ui/format.ts";
import type { Draft } from "./draft.ts";
import { sceneOfDraft } from "./draft-scene.ts";
import { counted } from "./preview.ts";

/** The scene that a draft makes and a sentence about it, or only the sentence where it makes none. */
export interface Verdict {
  scene?: Scene;
  text: string;
  /** How many rows there are to train and to test on. */
  used: number;
}

/** Drafts are never changed in place. */
const verdicts = new WeakMap<Draft, Verdict>();

function judge(draft: Draft): Verdict {
  const scene = sceneOfDraft(draft);
  // Numeric columns with no missing value change none of these counts, so a wide table saves time by skipping them.
  const plain = new Set(
    draft.summaries.flatMap(({ name, numeric, missing }) => (numeric && !missing ? name : [])),
  );
  const attached = draft.test.kind === "file";
  const predictors = scene.predictors.filter((name) => attached || !plain.has(name));
  const { rows, y, heldOut, missing, features } = trainingData({ ...scene, predictors });
  const tested = heldOut.rows.length;
  const used = rows.length + tested;
  const outside = scene.points.length - used - missing;
  const indicators = features.filter(({ level }) => level !== undefined).length;
  const chosenClasses = draft.grouping || draft.subset.length > 0;
  const oneClass = draft.task === "classify" && chosenClasses && new Set(y).size === 1;
  const text = [
    tested
      ? `${counted(rows.length, "row")} to train on, ${count(tested)} to test on.`
      : `${counted(used, "row")} to use.`,
    missing > 0 && `${count(missing)} left out for missing values${attached ? " or new categories" : ""}.`,
    outside > 0 && `${count(outside)} outside the subset.`,
    indicators > 0 && `Text becomes ${counted(indicators, "indicator column")}.`,
    oneClass && "They are all of one class, and a classifier needs two.",
  ];
  return { scene: rows.length && !oneClass ? scene : undefined, text: text.filter(Boolean).join(" "), used };
}

export function verdictOn(draft: Draft): Verdict {
  if (!draft.predictors.length)
    return { text: "Choose at least one predictor.", used: draft.table.points.length };
  try {
    const verdict = verdicts.get(draft) ?? judge(draft);
    verdicts.set(draft, verdict);
    return verdict;
  } catch (error) {
    return { text: failureOf(error).message, used: draft.table.points.length };
  }
}
