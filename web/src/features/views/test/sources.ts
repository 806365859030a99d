import { computed, signal } from "@preact/signals-core";
import { generate, lawOf, PRESETS } from "../../../scene/presets.ts";
import { trainingData } from "../../../scene/problem.ts";
import { resolveScene } from "../../../scene/resolve.ts";
import { same } from "../../../scene/same.ts";
import { DRAWN_COLUMNS } from "../../../scene/scene.ts";
import { derive } from "../../../state/derive.ts";
import type { Store } from "../../../state/store.ts";

export const FRESH_POINTS = 10_000;

export const SOURCES = { heldOut: "Held-out", folds: "Cross-validated", fresh: "Fresh sample" };
export type Source = keyof typeof SOURCES;

/** The unseen rows that this scene can be tested on, and the visitor's choice among them. */
export function testSources(store: Store) {
  const recipe = derive(
    () => {
      const { dataset, noise, seed, target, predictors } = store.scene.value;
      return [dataset, noise, seed, target, predictors.join(), store.task.value];
    },
    () => {
      const { dataset = "", noise, seed, target, predictors, options } = store.scene.value;
      const preset = PRESETS[dataset];
      const known = [target, ...predictors].every((name) => DRAWN_COLUMNS.includes(name as string));
      if (!preset || noise === undefined || !known) return undefined;
      // No scene has a negative seed, so these points are in no scene.
      const points = generate(preset, FRESH_POINTS, noise, -1 - seed);
      const { x, y, rows } = trainingData({
        ...resolveScene({ dataset }),
        points,
        target,
        predictors,
        options,
      });
      const whole = store.task.value === "classify" && same(predictors, DRAWN_COLUMNS.slice(0, 2));
      return { sample: { x, y, rows }, classes: new Set(y), law: whole ? lawOf(preset, noise) : undefined };
    },
  );
  /** The generator, unless the visitor has drawn classes that it knows nothing of. */
  const fresh = computed(() => {
    const [made, own] = [recipe.value, new Set(store.data.value.y)];
    const alike = own.size === made?.classes.size && [...own].every((label) => made.classes.has(label));
    return alike || store.task.value === "curve" ? made : undefined;
  });
  const offered = computed(() => {
    const possible = { heldOut: store.data.value.heldOut.rows.length > 0, folds: true, fresh: fresh.value };
    return (Object.keys(SOURCES) as Source[]).filter((source) => possible[source]);
  });
  const chosen = signal<Source | undefined>(undefined);
  const source = computed((): Source => {
    const wishes = [chosen.value, "heldOut", store.folds.value ? "folds" : "fresh"] as const;
    return wishes.find((wish) => wish && offered.value.includes(wish)) ?? "folds";
  });
  return { fresh, offered, chosen, source };
}
