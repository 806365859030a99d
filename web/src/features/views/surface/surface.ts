import { computed, signal } from "@preact/signals-core";
import { html } from "lit";
import { derive } from "../../../state/derive.ts";
import { live } from "../../../state/live.ts";
import { paintRequest } from "../../../state/plotted.ts";
import type { Store } from "../../../state/store.ts";
import { count, plural } from "../../../ui/format.ts";
import { slider } from "../../../ui/slider.ts";
import { absent, choices, equation, note, tex } from "../parts/text.ts";
import type { View } from "../view.ts";
import { CELLS } from "./relief-canvas.ts";
import type { Relief } from "./relief-job.ts";
import styles from "./surface.css?inline";
import { turntable } from "./turntable.ts";

const RISE = { label: "Height of the lift", help: "", min: 0, max: 1, step: 0.01 };

/** Why this scene has no such picture, if it has none. */
function obstacle(store: Store, lifted: boolean): string | undefined {
  if (store.task.value === "curve")
    return "A regression’s f is already on the plot, as its curve. Classify to see f as a landscape.";
  if (store.scene.value.axes.length < 2) return "A surface needs two numeric predictors to stand on.";
  if (lifted && store.task.value === "outliers")
    return "The lift separates two classes, and this model has only one.";
  if (lifted && store.scene.value.options.transform?.length)
    return "The lift is a transform of its own, and these points have one already.";
  if (lifted && store.data.value.features.length > 2)
    return "The lift adds a third dimension to two, and this model already has more.";
  return undefined;
}

export const surface: View = {
  title: "Surface",
  group: "does",
  styles,
  byPair: true,
  start(context) {
    const { store, pair } = context;
    const rise = signal(1);
    const chosen = signal<boolean | undefined>(undefined);
    const secondOrder = computed(() => {
      const { kernel, degree } = store.scene.value.options;
      return kernel === "quadratic" || (kernel === "polynomial" && degree === 2);
    });
    const lifted = computed(() => {
      const inseparable = store.shown.value?.failure?.code === "not-separable";
      return chosen.value ?? ((secondOrder.value || inseparable) && !obstacle(store, true));
    });
    const blocked = computed(() => obstacle(store, lifted.value));
    const viewport = computed(() => store.scene.value.viewport);
    const frame = computed(() => ({ width: 2, height: 2, window: viewport.value }));

    const slice = derive(
      () => [store.scene.value.axes, store.scene.value.at],
      () => store.scene.value,
    );

    const answer = live(context, "relief", () => {
      const [shown, palette] = [store.shown.value, store.palette.peek()];
      if (!shown || !palette || blocked.value || !(shown.fit || lifted.value)) return undefined;
      const request = paintRequest(slice.value, shown.problem.data, frame.value, palette, 1);
      return { ...request, cells: CELLS, lifted: lifted.value, pair: pair.value };
    });
    const relief = computed(() => answer.value.value);
    const picture = turntable(context, relief, frame, rise);
    if (!picture)
      return () =>
        html`<p class="vacant">This picture needs WebGL 2, which this browser does not offer or has turned off.</p>`;

    function explanation({ wrong }: Relief) {
      if (wrong === undefined) {
        const bumps =
          store.scene.value.options.kernel === "radial"
            ? "Each support vector raises a bump or digs a hollow. "
            : "";
        const slice =
          store.data.value.features.length > 2
            ? " The surface is the plot’s slice, so points may lie off it."
            : "";
        return note(
          html`The height is ${tex`f(x)`}. ${bumps}The boundary is the shoreline, where the plane ${tex`f=0`} cuts through.${slice}`,
        );
      }
      const set = (value: number) => (rise.value = Math.max(0, Math.min(1, value)));
      return html`${slider(store, RISE, rise.value, set)}
        ${equation(tex`(x_1,x_2)\mapsto(x_1,\ x_2,\ \textstyle\sum w_{ij}x_i x_j)`)}
        ${note(
          `The height is the second-order part of ${secondOrder.value ? "f" : "a quadratic kernel’s f"}. At full height a flat plane ${
            wrong
              ? `leaves ${count(wrong)} ${plural(wrong, "point")} on the wrong side`
              : "separates the classes"
          }, and its cut, seen from above, is a conic.`,
        )}`;
    }

    return () => html`${choices(
      "Picture",
      [
        [false, "Landscape"],
        [true, "Lift"],
      ],
      lifted.value,
      (value) => (chosen.value = value),
    )}
      ${
        blocked.value
          ? html`<p class="vacant">${blocked.value}</p>`
          : relief.value
            ? [picture, explanation(relief.value)]
            : absent(store, answer.value)
      }`;
  },
};
