// A scene's own kernel and transform, as the visitor typed them.
import { SvmError } from "../../../wasm/src/error.ts";
import { type FormulaContext, parseFormula } from "../../../wasm/src/formula/parse.ts";
import { printFormula } from "../../../wasm/src/formula/print.ts";
import { type FormulaNode, FUNCTIONS, nodesOf } from "../../../wasm/src/formula/tree.ts";
import { type Scene, type SceneOptions, withOptions } from "./scene.ts";
import { featuresOf } from "./table.ts";

export type FormulaKey = "formula" | "transform";
type Setup = Pick<Scene, "columns" | "points" | "predictors" | "options">;

/** A longer series would pass the limit on a formula's length. */
const MOST_TERMS = 20;

function truncatedGaussian(degree: number): string {
  let factorial = 1;
  const terms = Array.from({ length: Math.min(degree, MOST_TERMS) }, (_, at) => {
    factorial *= at + 1;
    return ` + (2*gamma*sum(u*v))^${at + 1}/${factorial}`;
  });
  return `exp(-gamma * sum(u^2 + v^2)) * (1${terms.join("")})`;
}

const GAUSSIAN = "exp(-gamma * sum((u - v)^2))";

/** The present kernel in the notation of formulas. */
export function typedKernel({
  kernel,
  degree,
  formula,
}: Pick<SceneOptions, "kernel" | "degree" | "formula">): string {
  return {
    linear: "sum(u * v)",
    polynomial: "(coef0 + gamma * sum(u * v))^degree",
    radial: GAUSSIAN,
    sigmoid: "tanh(gamma * sum(u * v) + coef0)",
    quadratic: "1 + sum(u * v) + sum(u * v)^2",
    "truncated-radial": truncatedGaussian(degree),
    custom: formula ?? GAUSSIAN,
  }[kernel];
}

/** The formulas that a scene has under a key: one for its kernel, or one for each coordinate of z. */
export function textsOf(
  { kernel, formula, transform = [] }: SceneOptions,
  key: FormulaKey,
): readonly string[] {
  return key === "transform" ? transform : kernel === "custom" && formula ? [formula] : [];
}

/** The predictors as the model takes them, which a transform calls x1, x2, … or by these names. */
export const inputNames = (scene: Setup) => featuresOf(scene, scene.predictors).map(({ name }) => name);

function treeOrMistake(text: string, context: FormulaContext): FormulaNode | SvmError {
  try {
    return parseFormula(text, context);
  } catch (error) {
    if (error instanceof SvmError) return error;
    throw error;
  }
}

/** A formula's tree, or its mistake. A kernel sees z where there is a transform. */
export function readFormula(scene: Setup, key: FormulaKey, text: string, names = inputNames(scene)) {
  const columns = scene.options.transform?.length || names.length;
  return treeOrMistake(text, key === "transform" ? { role: "transform", names } : { columns });
}

/** The trees of those of a scene's formulas that suit its columns. */
export function treesOf(scene: Setup, key: FormulaKey): FormulaNode[] {
  const texts = textsOf(scene.options, key);
  const names = texts.length ? inputNames(scene) : [];
  return texts.flatMap((text) => {
    const tree = readFormula(scene, key, text, names);
    return tree instanceof SvmError ? [] : tree;
  });
}

/** Whether a typed kernel or transform mentions an option, whose slider then shows. */
export const mentions = (scene: Setup, option: string) =>
  [...treesOf(scene, "formula"), ...treesOf(scene, "transform")]
    .flatMap(nodesOf)
    .some((node) => node.kind === "constant" && node.name === option);

/** The library knows no column's name. A formula with a mistake goes as it is, so that training reports it. */
export function libraryTransform(scene: Setup, names: string[]): string[] | undefined {
  if (!scene.options.transform?.length) return undefined;
  return scene.options.transform.map((text) => {
    const tree = readFormula(scene, "transform", text, names);
    return tree instanceof SvmError ? text : printFormula(tree);
  });
}

/** A mistake that would be one for any number of coordinates. A point of just one needs no sum. */
export function mistakeIn(
  text: string,
  role: FormulaContext["role"],
  names?: string[],
): SvmError | undefined {
  const [wide, single] = [Number.MAX_SAFE_INTEGER, 1].map((columns) =>
    treeOrMistake(text, { role, names, columns }),
  );
  return wide instanceof SvmError && single instanceof SvmError ? wide : undefined;
}

/**
 * Refuses a formula that no choice of predictors could mend. One that only names a column which is not a predictor
 * now is let through, since a change of task or of columns brings that about.
 */
export function checkFormulas(scene: Setup): void {
  const { formula, transform = [] } = scene.options;
  const names = transform.length ? [...inputNames(scene), ...scene.columns] : [];
  const check = (key: FormulaKey, text: string) => {
    const mistake = mistakeIn(text, key === "transform" ? key : "kernel", names);
    if (!mistake) return;
    const { code, message, facts } = mistake;
    throw new SvmError(code, `${key}, at character ${(facts.place?.start ?? 0) + 1}: ${message}`, [], facts);
  };
  if (formula !== undefined) check("formula", formula);
  for (const text of transform) check("transform", text);
}

/** A scaling that was held for the earlier z means nothing for the new one, in this task or in any other. */
export function withFormulas(scene: Scene, key: FormulaKey, texts: readonly string[]): Scene {
  if (key === "formula") return withOptions(scene, { formula: texts[0] });
  const others = Object.entries(scene.otherTasks ?? {}).map(([task, settings]) => [
    task,
    settings?.scale ? { ...settings, scale: true } : settings,
  ]);
  return {
    ...withOptions(scene, {
      transform: texts.length ? texts : undefined,
      scale: scene.options.scale !== false,
    }),
    ...(others.length && { otherTasks: Object.fromEntries(others) }),
  };
}

/** Splits a list of formulas at the commas that are outside brackets and back ticks. */
export function splitFormulas(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const piece of text.match(/`[^`]*`|./gs) ?? []) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (piece === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return text ? parts : [];
}

/**
 * An address turns a + that was typed into a space. Between two operands a space has no meaning of its own, so there
 * it was a plus.
 */
export const withPluses = (text: string) =>
  text.replace(/(`[^`]*`|[\w.]+|\))( +(?=[\w.(`]))?/g, (whole, operand: string, gap?: string) =>
    gap && !Object.hasOwn(FUNCTIONS, operand) ? `${operand}+` : whole,
  );
