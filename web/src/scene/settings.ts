import * as v from "valibot";
import { FORMULA_LIMITS } from "../../../wasm/src/formula/tree.ts";
import type { SvmType } from "../../../wasm/src/types.ts";
import { isUnedited } from "./datasets.ts";
import { mentions } from "./formulas.ts";
import { KERNELS } from "./kernel-list.ts";
import {
  type Bookmark,
  LIMITS,
  type Outlook,
  type Policy,
  type Scene,
  type SceneOptions,
  taskOf,
  WEIGHTED_TYPES,
  type Work,
} from "./scene.ts";
import { splitsByShare } from "./split.ts";
import {
  between,
  components,
  condition,
  label,
  names,
  number,
  positive,
  range,
  recoding,
  scaling,
  seed,
  split,
  whole,
} from "./value-schemas.ts";

const TYPES: SvmType[] = [
  "C-classification",
  "nu-classification",
  "one-classification",
  "eps-regression",
  "nu-regression",
];

export interface Slider {
  label: string;
  /** The lecture's symbol, in TeX. */
  symbol?: string;
  help: string;
  /** Takes the place of `help`, in a scene where the setting means something else. */
  helpIn?: (scene: Scene) => string | false;
  min: number;
  max: number;
  /** Without a step, the slider is logarithmic. */
  step?: number;
}

export interface Setting {
  schema: v.GenericSchema;
  /** How a link or an attribute spells the value: as it is, as JSON, as names or formulas with commas between, or as 1 or 0. */
  spelling: "text" | "json" | "names" | "formulas" | "flag";
  /** Whether it lives in `scene.options`. */
  option?: boolean;
  slider?: Slider;
  /** Whether it has any effect on this scene. A setting without one has no control. */
  applies?: (scene: Scene) => boolean;
}

const text = (schema: v.GenericSchema): Setting => ({ schema, spelling: "text" });
const json = (schema: v.GenericSchema): Setting => ({ schema, spelling: "json" });
const list: Setting = { schema: names, spelling: "names" };
const option = (setting: Setting, applies: Setting["applies"], slider?: Slider): Setting => ({
  ...setting,
  option: true,
  applies,
  slider,
});

const always = () => true;
const inKernel = (key: string) => (scene: Scene) =>
  KERNELS[scene.options.kernel].uses.includes(key) || mentions(scene, key);
const inTypes =
  (...types: SvmType[]) =>
  (scene: Scene) =>
    types.includes(scene.options.type);
/** Generating the points again would replace any that the visitor has drawn. */
const generated = (scene: Scene) => scene.size !== undefined && isUnedited(scene);

/** The type checker demands a row for each key of a part. */
type Rows<Part> = Record<keyof Part, Setting>;

const OPTIONS = {
  type: option(text(v.picklist(TYPES)), always),
  kernel: option(text(v.picklist(Object.keys(KERNELS))), always),
  formula: option(text(v.string()), (scene) => scene.options.kernel === "custom"),
  transform: option(
    { schema: v.pipe(v.array(v.string()), v.maxLength(FORMULA_LIMITS.coordinates)), spelling: "formulas" },
    always,
  ),
  gamma: option(json(positive), inKernel("gamma"), {
    label: "gamma",
    symbol: "\\gamma",
    help: "Multiplies what the kernel measures.",
    helpIn: ({ options }) => options.kernel.endsWith("radial") && "Larger values shorten each point’s reach.",
    min: 0.01,
    max: 1000,
  }),
  degree: option(json(whole(0, 100)), inKernel("degree"), {
    label: "degree",
    symbol: "Q",
    help: "The highest power of x in the model.",
    min: 1,
    max: 10,
    step: 1,
  }),
  coef0: option(json(number), inKernel("coef0"), {
    label: "coef0",
    symbol: "\\zeta",
    help: "A constant that mixes in the lower powers.",
    min: -2,
    max: 5,
    step: 0.1,
  }),
  cost: option(
    json(v.union([v.pipe(v.number(), v.gtValue(0)), v.literal("Infinity")])),
    inTypes("C-classification", "eps-regression", "nu-regression"),
    {
      label: "cost",
      symbol: "C",
      help: "The price of each margin violation.",
      helpIn: ({ options }) => taskOf(options.type) === "curve" && "The price of straying outside the tube.",
      min: 0.01,
      max: 1e6,
    },
  ),
  nu: option(
    json(v.pipe(positive, v.maxValue(1))),
    inTypes("nu-classification", "one-classification", "nu-regression"),
    {
      label: "nu",
      symbol: "\\nu",
      help: "At most this share of points have slack, and at least this share are support vectors.",
      min: 0.01,
      max: 1,
      step: 0.01,
    },
  ),
  epsilon: option(json(v.pipe(number, v.minValue(0))), inTypes("eps-regression"), {
    label: "epsilon",
    symbol: "\\varepsilon",
    help: "Errors inside this tube cost nothing.",
    min: 0,
    max: 1,
    step: 0.01,
  }),
  tolerance: option(json(positive), undefined),
  scale: option(json(v.union([v.boolean(), v.array(v.boolean()), scaling])), always),
  classWeights: option(
    json(v.union([v.picklist(["inverse", "balanced"]), v.record(v.string(), positive)])),
    inTypes("C-classification"),
  ),
  weights: option(
    text(v.union([v.string(), v.array(v.pipe(number, v.minValue(0)))])),
    inTypes(...WEIGHTED_TYPES),
  ),
  probability: option(json(v.boolean()), (scene) => taskOf(scene.options.type) === "classify"),
  cross: option(json(whole(0, LIMITS.rows)), always),
} satisfies Rows<SceneOptions>;

const taskSettings = v.optional(
  v.partial(
    v.strictObject({
      type: OPTIONS.type.schema,
      cost: OPTIONS.cost.schema,
      scale: OPTIONS.scale.schema,
      target: v.nullable(v.string()),
      predictors: names,
    }),
  ),
);

const WORK = {
  dataset: text(v.string()),
  size: {
    ...json(whole(2, LIMITS.rows)),
    applies: generated,
    slider: { label: "Points", help: "How many points to generate.", min: 10, max: 20_000 },
  },
  noise: {
    ...json(between(0, 1)),
    applies: generated,
    slider: { label: "Noise", help: "How far points stray from the pattern.", min: 0, max: 1, step: 0.01 },
  },
  seed: json(seed),
  columns: list,
  target: text(v.nullable(v.string())),
  predictors: list,
  classes: json(v.pipe(v.array(label), v.maxLength(LIMITS.classes))),
  subset: json(v.pipe(v.array(condition), v.maxLength(LIMITS.columns))),
  holdout: {
    ...json(between(0, 0.9)),
    applies: splitsByShare,
    slider: {
      label: "Held-out share",
      help: "Hollow points are kept out of training, to judge the model by.",
      min: 0,
      max: 0.5,
      step: 0.05,
    },
  },
  split: json(split),
  recode: json(v.pipe(v.array(recoding), v.maxLength(LIMITS.steps))),
  erased: json(v.array(whole(0, 2 ** 31 - 1))),
  otherTasks: json(v.strictObject({ classify: taskSettings, outliers: taskSettings, curve: taskSettings })),
  private: json(v.boolean()),
} satisfies Rows<Omit<Work, "version" | "points" | "options">>;

const OUTLOOK = {
  axes: { ...list, applies: always },
  components: json(components),
  at: { ...json(v.record(v.string(), label)), applies: always },
  viewport: json(v.strictObject({ x: range, y: range })),
  view: text(v.string()),
} satisfies Rows<Outlook>;

const BOOKMARK = {
  lesson: text(v.string()),
  step: json(whole(1, LIMITS.steps)),
  answers: text(v.string()),
} satisfies Rows<Omit<Bookmark, "behind">>;

const POLICY = {
  controls: { ...list, schema: v.nullable(names) },
  locked: { ...list, schema: v.nullable(names) },
  theme: text(v.nullable(v.picklist(["light", "dark"]))),
  present: { ...json(v.nullable(v.boolean())), spelling: "flag" },
  pointTable: { ...json(v.nullable(v.boolean())), spelling: "flag" },
} satisfies Rows<Policy>;

/** Which part of the state each key belongs to. The options are part of the work. */
export const PART_SETTINGS = {
  work: WORK,
  options: OPTIONS,
  outlook: OUTLOOK,
  bookmark: BOOKMARK,
  policy: POLICY,
};

/** The one table behind the scene's schema, the link's keys, the attributes and the controls. */
export const SETTINGS = { ...WORK, ...OPTIONS, ...OUTLOOK, ...BOOKMARK, ...POLICY };

export type SettingKey = keyof typeof SETTINGS;
export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];
export const setting = (key: SettingKey): Setting => SETTINGS[key];

export function settingOf(scene: Work, key: SettingKey): unknown {
  return setting(key).option ? scene.options[key as keyof SceneOptions] : scene[key as keyof Work];
}
