import type { Label } from "../../../wasm/src/types.ts";
import { typedKernel } from "./formulas.ts";
import { type Place, placed, sliceRow } from "./plane.ts";
import { PRESETS } from "./presets.ts";
import { resolveScene } from "./resolve.ts";
import {
  COMPONENT_AXES,
  type Components,
  DRAWN_CLASSES,
  isDrawn,
  type KernelChoice,
  LIMITS,
  type Row,
  type Scene,
  type SceneOptions,
  withOptions,
} from "./scene.ts";
import { serialsOf } from "./split.ts";
import { columnOf, levelsOf } from "./table.ts";
import { labelColumn } from "./tasks.ts";
import { fitViewport } from "./viewport.ts";

export function addPoints(scene: Scene, places: readonly Place[], label: Label): Scene {
  const template = sliceRow(scene);
  const column = labelColumn(scene);
  // Before a table has been classified, the page has no class of its own to offer.
  if (column >= 0) template[column] = scene.classes.length ? label : (levelsOf(scene, column)[0] ?? label);
  if (scene.options.weights !== undefined) template[columnOf(scene, scene.options.weights)] ??= 1;
  const room = LIMITS.rows - scene.points.length;
  const added = places.slice(0, room).map((place) => placed(scene, template, place));
  return { ...scene, points: scene.points.concat(added) };
}

export function replacePoint(scene: Scene, index: number, row: Row): Scene {
  return { ...scene, points: scene.points.with(index, row) };
}

export function movePoint(scene: Scene, index: number, place: Place): Scene {
  const row = placed(scene, scene.points[index], place);
  return row.every((cell, column) => cell === scene.points[index][column])
    ? scene
    : replacePoint(scene, index, row);
}

export function removePoints(scene: Scene, indexes: readonly number[]): Scene {
  if (!indexes.length) return scene;
  const removed = new Set(indexes);
  const points = scene.points.filter((_, index) => !removed.has(index));
  if (!scene.holdout && !scene.split && !scene.erased) return { ...scene, points };
  const gaps = serialsOf(scene).filter((_, index) => removed.has(index));
  return { ...scene, points, erased: gaps.concat(scene.erased ?? []).sort((a, b) => a - b) };
}

export function relabelPoints(scene: Scene, indexes: readonly number[], label: Label): Scene {
  const column = labelColumn(scene);
  const changed = indexes.filter((index) => column >= 0 && scene.points[index][column] !== label);
  if (!changed.length) return scene;
  const points = [...scene.points];
  for (const index of changed) points[index] = points[index].with(column, label);
  return { ...scene, points };
}

/** A label for one more class, of the same kind as the others, or `undefined` when there is no room. */
export function nextClass({ classes }: Scene): Label | undefined {
  if (classes.length >= DRAWN_CLASSES.length || typeof classes[0] === "boolean") return undefined;
  if (typeof classes[0] === "number") return Math.max(...(classes as number[])) + 1;
  return DRAWN_CLASSES.find((label) => !classes.includes(label));
}

export function withKernel(scene: Scene, kernel: KernelChoice): Scene {
  // At coef0 = 0 a polynomial has only terms of its top degree, which looks broken on drawn points.
  const lift = kernel === "polynomial" && isDrawn(scene) && scene.options.coef0 === 0;
  const formula = kernel === "custom" ? typedKernel(scene.options) : undefined;
  return withOptions(scene, { kernel, formula, ...(lift && { coef0: 1 }) });
}

const fitted = (scene: Scene): Scene => ({ ...scene, viewport: fitViewport(scene) });

export function withAxes(scene: Scene, axes: readonly string[]): Scene {
  const swapped = axes[0] === scene.axes[1] && axes[1] === scene.axes[0];
  const { x, y } = scene.viewport;
  if (swapped) return { ...scene, axes, viewport: { x: y, y: x } };
  return fitted({ ...scene, axes, components: undefined });
}

export const withComponents = (scene: Scene, components: Components) =>
  fitted({ ...scene, axes: [...COMPONENT_AXES], components });

const CARRIED = [
  "kernel",
  "formula",
  "transform",
  "gamma",
  "degree",
  "coef0",
  "cost",
  "cross",
  "probability",
] as const;

/** Loads a preset or a data set. From one drawing to the next, the settings that the user changed stay. */
export function withDataset(scene: Scene, dataset: string): Scene {
  const next = resolveScene({ dataset });
  if (!isDrawn(scene) || !isDrawn(next) || scene.options.type !== next.options.type) return next;
  const suggested: Partial<SceneOptions> = PRESETS[scene.dataset ?? ""]?.options ?? {};
  const changed = CARRIED.filter((key) => scene.options[key] !== suggested[key]);
  const options = Object.fromEntries(changed.map((key) => [key, scene.options[key]]));
  return { ...withOptions(next, options), holdout: scene.holdout };
}

/** Generates a preset's points again. */
export function regenerate(scene: Scene, change: Partial<Pick<Scene, "size" | "noise" | "seed">>): Scene {
  return resolveScene({ ...scene, ...change, points: undefined, erased: undefined });
}
