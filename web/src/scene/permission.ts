// The one rule for what may change. Every edit on the page goes through it, and so does marking.
import type { Scaling } from "../../../wasm/src/types.ts";
import type { ControlKey } from "./controls.ts";
import { isUnedited } from "./datasets.ts";
import { regenerate } from "./edits.ts";
import { same } from "./same.ts";
import {
  DRAWN_CLASSES,
  isDrawn,
  isFixedScaling,
  type Policy,
  type Scene,
  type SceneOptions,
  taskOf,
  type Work,
  withOptions,
} from "./scene.ts";
import { PART_SETTINGS, type SettingKey, setting, settingOf } from "./settings.ts";
import { TUNE_GRID } from "./tune-grid.ts";

export interface Rules extends Pick<Policy, "controls" | "locked"> {
  /** The view that was open at the start. It can be used whether or not `controls` names it. */
  view?: string;
  /** Sets of options that one click puts on the plot: a lesson's fits. */
  fits?: readonly Partial<SceneOptions>[];
  /** `false` in a step for newcomers, which shows none. */
  formulas?: boolean;
}

export type WorkKey = SettingKey | "points";

export const shows = ({ controls }: Rules, key: ControlKey) => controls?.includes(key) ?? true;

/** A lock would mean little if these could be changed, so it takes them in, unless `controls` names them. */
const LOCKED_WITH: Partial<Record<ControlKey, ControlKey>> = {
  formula: "kernel",
  transform: "kernel",
  weights: "classWeights",
};

/** Other data would mean other points, so locking the points locks the Data menu too. */
export const isLocked = ({ locked = [], controls }: Rules, key: ControlKey) =>
  locked.includes(key) ||
  (key === "data" && locked.includes("points")) ||
  (locked.includes(LOCKED_WITH[key] ?? key) && !controls?.includes(key));

/** Whether the visitor can use a control. */
export const allows = (rules: Rules, key: ControlKey) => shows(rules, key) && !isLocked(rules, key);

interface Change {
  rules: Rules;
  from: Work;
  to: Work;
  scaling?: Scaling;
}

type Reason = (change: Change, key: SettingKey) => boolean;

const byOwnControl: Reason = ({ rules }, key) => allows(rules, key);
const byPoints: Reason = ({ rules }) => allows(rules, "points");
const byData: Reason = ({ rules }, key) => allows(rules, "data") && !isLocked(rules, key);
const byTask: Reason = ({ rules }) => allows(rules, "type");
const always: Reason = () => true;

/** A real data set has no size or noise to keep. */
const byRealData: Reason = ({ rules, to }) => allows(rules, "data") && to.size === undefined;

/** Another task predicts another column, but from the same numbers. */
const byOtherTask: Reason = ({ rules, from, to }) => {
  const measured = ({ predictors, target, options }: Work) =>
    [...predictors, ...(taskOf(options.type) === "curve" ? [target] : [])].sort();
  const switched = taskOf(from.options.type) !== taskOf(to.options.type);
  return allows(rules, "type") && switched && same(measured(from), measured(to));
};

/** Classifying a table that has no labels adds a column of them. */
const byAddedLabels: Reason = ({ rules, from, to }) =>
  allows(rules, "type") && same(to.columns.slice(0, -1), from.columns);

const byAddedLabelsAlone: Reason = (change, key) =>
  byAddedLabels(change, key) &&
  same(
    change.to.points,
    change.from.points.map((row) => [...row, DRAWN_CLASSES[0]]),
  );

/** Choosing the polynomial kernel for a drawing raises coef0 from 0 to 1. */
const byKernel: Reason = ({ rules, from, to }, key) =>
  allows(rules, "kernel") &&
  !isLocked(rules, key) &&
  isDrawn(to) &&
  from.options.coef0 === 0 &&
  to.options.coef0 === 1;

/** The menu offers a kernel of one's own only where there is a formula to use, or a box to type one in. */
const byKernelMenu: Reason = ({ rules, from, to }) =>
  allows(rules, "kernel") &&
  (to.options.kernel !== "custom" || allows(rules, "formula") || from.options.formula !== undefined);

/** The column of weights goes with its table. */
const byLosingWeights: Reason = ({ rules, from, to }) =>
  allows(rules, "data") &&
  to.options.weights === undefined &&
  !to.columns.includes(from.options.weights as string);

/** A regression has no hard margin. */
const byLosingHardMargin: Reason = ({ from, to }) =>
  from.options.cost === Infinity && to.options.cost === 1 && taskOf(to.options.type) !== "classify";

const byTuning: Reason = ({ rules, to }, key) =>
  (rules.view === "tune" || (allows(rules, "tune") && !isLocked(rules, "view"))) &&
  !isLocked(rules, key) &&
  Boolean(TUNE_GRID[key as keyof typeof TUNE_GRID]?.includes(settingOf(to, key) as number));

/** A scaling's numbers are fixed at an edit to the points, and let go with the table or the task. */
const byScaling: Reason = (change, key) => {
  const { rules, from, to, scaling } = change;
  const [was, is] = [from.options.scale, to.options.scale];
  const otherTable = byData(change, key) && !same(from.points, to.points);
  const otherShape = !same(
    [from.columns, from.predictors, from.options.transform],
    [to.columns, to.predictors, to.options.transform],
  );
  if (!isFixedScaling(is)) {
    const released = is === true && was !== false && (otherShape || from.options.type !== to.options.type);
    return released || otherTable || (allows(rules, key) && typeof is === "boolean");
  }
  if (was !== false && same(is, scaling)) return true;
  return allows(rules, "points") && (allows(rules, key) || otherTable || (was !== false && otherShape));
};

/** The reasons for which a key may differ. Any other key needs its own control or, having none, the Data menu. */
const REASONS: Partial<Record<WorkKey, Reason[]>> = {
  points: [byPoints, byData, byAddedLabelsAlone],
  erased: [byPoints, byData],
  classes: [byPoints, byData, byTask],
  size: [byData, byRealData],
  noise: [byData, byRealData],
  columns: [byData, byAddedLabels],
  target: [byData, byOtherTask, byAddedLabels],
  predictors: [byData, byOtherTask],
  type: [byOwnControl, byData],
  kernel: [byKernelMenu],
  weights: [byOwnControl, byLosingWeights],
  gamma: [byOwnControl, byTuning],
  nu: [byOwnControl, byTuning],
  cost: [byOwnControl, byTuning, byLosingHardMargin],
  coef0: [byOwnControl, byKernel],
  scale: [byScaling],
  otherTasks: [always],
  private: [always],
};

const WORK_KEYS = [
  "points",
  ...Object.keys({ ...PART_SETTINGS.work, ...PART_SETTINGS.options }),
] as WorkKey[];

const valueAt = (work: Work, key: WorkKey) => (key === "points" ? work.points : settingOf(work, key));

/**
 * The keys in which `to` differs from `from` in a way that no use of the controls could bring about. `scaling` is
 * that of the model of `from`, which an edit to the points may have written into `to`.
 */
export function forbiddenChanges(rules: Rules, from: Work, to: Work, scaling?: Scaling): WorkKey[] {
  const change = { rules, from, to, scaling };
  const unexplained = WORK_KEYS.filter((name) => {
    const key = name as SettingKey;
    const reasons = REASONS[name] ?? [setting(key).applies ? byOwnControl : byData];
    return !reasons.some((reason) => reason(change, key)) && !same(valueAt(from, name), valueAt(to, name));
  });
  const given = (fit: Partial<SceneOptions>, key: WorkKey) =>
    key in fit && !isLocked(rules, key) && same(fit[key as keyof SceneOptions], valueAt(to, key));
  const left = (rules.fits ?? []).map((fit) => unexplained.filter((key) => !given(fit, key)));
  return left.reduce((fewest, keys) => (keys.length < fewest.length ? keys : fewest), unexplained);
}

/** `to`, with the settings that it may not change put back, as when another data set suggests its own. */
export function withSettingsKept(rules: Rules, from: Work, to: Scene, scaling?: Scaling): Scene {
  let kept = to;
  for (const key of forbiddenChanges(rules, from, to, scaling)) {
    if (key === "points") continue;
    const value = settingOf(from, key);
    if (key === "type" && taskOf(from.options.type) !== taskOf(to.options.type)) continue;
    if (key === "scale" && !same(from.predictors, to.predictors)) {
      kept = withOptions(kept, { scale: value !== false });
    } else if (setting(key).option) kept = withOptions(kept, { [key]: value });
    else if (key === "holdout") kept = { ...kept, holdout: from.holdout };
    else if (["size", "noise", "seed"].includes(key) && isUnedited(kept)) {
      kept = regenerate(kept, { [key]: value });
    }
  }
  return kept;
}
