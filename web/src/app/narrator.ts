import { effect, signal } from "@preact/signals-core";
import { html } from "lit";
import type { Fit } from "../engine/fit.ts";
import type { Feature } from "../features/feature.ts";
import { KERNELS } from "../scene/kernel-list.ts";
import type { Store } from "../state/store.ts";
import { count, plural, rounded } from "../ui/format.ts";

function summaryOf(store: Store, { points, supportVectors, error, margin }: Fit): string {
  const wrong = `${count(Math.round(error * points))} of ${count(points)}`;
  const result = {
    classify: `${wrong} misclassified`,
    outliers: `${wrong} are outliers`,
    curve: `mean squared error ${rounded(error)}`,
  }[store.task.value];
  const width = margin === null ? "" : `, margin ${rounded(margin, 2)}`;
  const { name } = KERNELS[store.scene.value.options.kernel];
  return `${name} kernel: ${count(supportVectors)} ${plural(supportVectors, "support vector")}, ${result}${width}.`;
}

/** Tells a screen reader of each model that has come to rest, and of what the keys did on the plot. */
export const narrator: Feature = {
  start({ store, signal: connected }) {
    const summary = signal("");
    const stop = effect(() => {
      if (store.history.inGesture.value || !store.training.settled.value) return;
      summary.value = store.fit.value ? summaryOf(store, store.fit.value) : "";
    });
    connected.addEventListener("abort", () => stop());
    // Ten embeds that all spoke as they loaded would drown the page's own text.
    return {
      below: () => html`<p class="unseen" aria-live="polite">${store.spoken.value}</p>
        <p class="unseen summary" aria-live=${store.awake.value ? "polite" : "off"} aria-atomic="true">${summary.value}</p>`,
    };
  },
};
