import type { Remedy } from "../../../wasm/src/error.ts";
import { withDataset } from "../scene/edits.ts";
import { same } from "../scene/same.ts";
import { taskOf } from "../scene/scene.ts";
import { fitViewport } from "../scene/viewport.ts";
import type { Failure } from "../state/failure.ts";
import type { Store } from "../state/store.ts";
import type { Outcome } from "../state/training.ts";
import { type Action, actionsFor, offer } from "./remedies.ts";
import { isMovable } from "./tools.ts";

interface Advice {
  title: string;
  text: string;
  actions: Action[];
}

/** The room under the plot holds this many buttons. */
const MOST_ACTIONS = 2;

/** Where the training rows are too few, or of one class. */
function lackOfPoints(store: Store, { scene, problem: { data } }: Outcome): Advice | undefined {
  const holdNone = offer(store, "holdout", "Hold none out", (current) => ({ ...current, holdout: 0 }));
  if (!data.rows.length) {
    if (data.heldOut.rows.length)
      return { title: "Every point is held out.", text: "None is left to train on.", actions: holdNone };
    const actions = offer(store, "data", "Load an example", (current) => withDataset(current, "moons"));
    if (scene.points.length)
      return {
        title: "Every row is left out.",
        text: "None is in the subset with all of its values.",
        actions,
      };
    return {
      title: "No points yet.",
      text: store.editable.value ? "Click or tap the plot to add one." : "",
      actions,
    };
  }
  const present = new Set(data.y);
  if (taskOf(scene.options.type) !== "classify" || present.size > 1) return undefined;
  const held = data.heldOut.y?.find((label) => !present.has(label));
  if (held !== undefined)
    return {
      title: `All of class ${held} is held out.`,
      text: "Training needs two classes.",
      actions: holdNone,
    };
  const other = scene.classes.findIndex((label) => !present.has(label));
  const draw = () => {
    store.brush.value = other;
    store.tool.value = "point";
  };
  const idle = other >= 0 && store.editable.value && store.brush.value !== other;
  return {
    title: "Only one class so far.",
    text: "A boundary needs points of a second class.",
    actions: idle ? [[`Draw class ${scene.classes[other]}`, draw]] : [],
  };
}

/** A model can be sound and yet overflow far from its points. */
function zoomBack(store: Store, { code, remedies }: Failure): Action[] {
  if (code !== "overflow" || remedies.length || !isMovable(store)) return [];
  const viewport = fitViewport(store.scene.value);
  const fit = () => {
    store.look({ viewport });
    store.training.retry();
  };
  return same(viewport, store.scene.value.viewport) ? [] : [["Zoom to the points", fit]];
}

/** Why there is no model, and the steps that the visitor can take with the controls that they have. */
export function adviceFor(store: Store, outcome: Outcome): Advice | undefined {
  const { failure, scene } = outcome;
  if (!failure) return undefined;
  const lack = lackOfPoints(store, outcome);
  if (lack) return lack;
  const retry: Action = ["Train again", () => store.training.retry()];
  const undo: Action[] = store.history.canUndo.value ? [["Undo", () => store.history.undo()]] : [];
  if (failure.code === "cancelled")
    return { title: "Training was cancelled.", text: "", actions: [retry, ...undo] };
  if (failure.code === "internal")
    return { title: "The engine stopped.", text: failure.message, actions: [retry] };

  const soften = scene.options.cost === Infinity && failure.code !== "overflow";
  const remedies = soften
    ? [
        { action: "lower", option: "cost" } as const,
        ...failure.remedies.filter(({ option }) => option !== "cost"),
      ]
    : failure.remedies;
  // Past the cube, a polynomial's size owes far more to its degree than to anything that the cost could make up for.
  const urgency = ({ option }: Remedy) =>
    ({ scale: 2, degree: Number(scene.options.degree > 3) })[option] ?? 0;
  const ordered = soften ? remedies : remedies.toSorted((a, b) => urgency(b) - urgency(a));
  const steps = [...zoomBack(store, failure), ...ordered.flatMap((remedy) => actionsFor(store, remedy))];
  const actions = [...steps, ...undo].slice(0, MOST_ACTIONS);
  if (failure.code !== "not-separable")
    return { title: "There is no model.", text: failure.message, actions };
  return {
    title: failure.message,
    text: failure.rows.length ? "The circled points rule it out." : "",
    actions,
  };
}
