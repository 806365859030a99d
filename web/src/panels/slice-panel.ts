import { html, nothing } from "lit";
import { withAxes, withComponents } from "../scene/edits.ts";
import { hiddenPredictors } from "../scene/plane.ts";
import type { Components, Scene } from "../scene/scene.ts";
import { numericPredictors } from "../scene/table.ts";
import { failureOf } from "../state/failure.ts";
import type { Store } from "../state/store.ts";
import { select } from "../ui/fields.ts";
import { count, percent } from "../ui/format.ts";
import { PredictorList } from "./predictor-list.ts";

/** A list of axes offers at most this many predictors. The search reaches the others. */
const MOST_CHOICES = 100;

const PLANES = [
  [false, "Predictors"],
  [true, "Components"],
] as const;

const lists = new WeakMap<Store, PredictorList>();

function look(store: Store, { axes, components, viewport }: Scene): void {
  store.look({ axes, components, ...(store.isLocked("viewport") ? {} : { viewport }) });
}

function axisChoice(store: Store, axis: number, numeric: readonly string[], found: readonly string[]) {
  const scene = store.scene.value;
  if (!numeric.includes(scene.axes[axis])) return nothing;
  const choose = (name: string) => {
    const axes = scene.axes.map((other) => (other === name ? scene.axes[axis] : other)).with(axis, name);
    look(store, withAxes(scene, axes));
  };
  const offered =
    numeric.length > MOST_CHOICES ? new Set([...scene.axes, ...found.slice(0, MOST_CHOICES)]) : undefined;
  const choices = numeric.filter((name) => offered?.has(name) ?? true).map((name) => [name, name] as const);
  return select(axis ? "Vertical" : "Horizontal", choices, scene.axes[axis], choose, store.isLocked("axes"));
}

/** Goes to the plane of the principal components, or to that of the two predictors that separate the classes best. */
async function changePlane(store: Store, toComponents: boolean): Promise<void> {
  const [engine, problem] = [store.engine.value, store.problem.value];
  try {
    const plane = await engine?.run(toComponents ? "principalComponents" : "bestAxes", problem);
    if (!plane || problem.data !== store.data.value) return;
    const scene = store.scene.value;
    look(store, Array.isArray(plane) ? withAxes(scene, plane) : withComponents(scene, plane));
  } catch (error) {
    store.alert.value = failureOf(error).message;
  }
}

function explanation({ axes, predictors, components }: Scene) {
  if (!axes.length) {
    return html`<b>There is no picture.</b> Every predictor is text, and an axis needs numbers. The model is trained
      all the same, and can predict a table.`;
  }
  const spread = ({ shares }: Components) => percent(shares[0] + shares[1]);
  return html`${
    components
      ? html`<b>The plot is the plane of the first two principal components,</b> which hold ${spread(components)} of the variance.`
      : html`<b>The plot is a slice.</b>`
  } The model uses all ${count(predictors.length)} predictors, so a point off the ${components ? "plane" : "slice"} may be
    right in a region of another colour.`;
}

/** Where the plot cuts through a model that has more predictors than the plot has axes. */
export function slicePanel(store: Store) {
  const scene = store.scene.value;
  const isWhole = !scene.components && !hiddenPredictors(scene).length;
  if (isWhole || !(store.shows("axes") || store.shows("at"))) return nothing;
  const list = lists.get(store) ?? new PredictorList(store);
  lists.set(store, list);
  const numeric = numericPredictors(scene);
  const hasPlanes = numeric.length > 2 && store.task.value !== "curve" && store.data.value.rows.length > 1;
  const axes = () => [
    hasPlanes
      ? select(
          "Axes",
          PLANES,
          Boolean(scene.components),
          (next) => changePlane(store, next),
          store.isLocked("axes"),
        )
      : nothing,
    scene.components ? nothing : [0, 1].map((axis) => axisChoice(store, axis, numeric, list.found.value)),
  ];
  return html`<section class="slice" aria-label="Slice">
    <p class="help">${explanation(scene)}</p>
    ${store.shows("axes") ? axes() : nothing}
    ${store.shows("at") ? list.render() : nothing}
  </section>`;
}
