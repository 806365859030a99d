import { workOf } from "../../scene/parts.ts";
import type { Rules } from "../../scene/permission.ts";
import { same } from "../../scene/same.ts";
import type { Scene, SceneOptions } from "../../scene/scene.ts";
import { PART_SETTINGS } from "../../scene/settings.ts";
import type { LessonFit, Step } from "./lesson.ts";

export function optionsOf({ options: { cost, ...rest } }: LessonFit): Partial<SceneOptions> {
  return cost === undefined ? rest : { ...rest, cost: Number(cost) };
}

/** What a step lets the student change. */
export function rulesOf({ scene: { controls, locked, view }, fits }: Step): Rules {
  return { controls, locked, view, fits: fits?.map(optionsOf) };
}

const ALL_WORK = ["points", ...Object.keys({ ...PART_SETTINGS.work, ...PART_SETTINGS.options })];

/** Rules under which these controls show, and nothing of the work can change. */
export const frozen = (controls?: readonly string[]): Rules => ({ controls, locked: ALL_WORK });

export const isUntouched = (step: Step, scene: Scene) => same(workOf(scene), workOf(step.scene));
