// What stands under the model's controls where it applies: a typed kernel's verdict, z-space, and f multiplied out.
import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing, unsafeCSS } from "lit";
import { staleness } from "../../../panels/tally.ts";
import { switchesOf } from "../../../plot/switches.ts";
import { draftsOf } from "../../../state/formula-drafts.ts";
import { during, live } from "../../../state/live.ts";
import { scrollToTop } from "../../../ui/scroll.ts";
import { watch } from "../../../ui/watch.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { verdict } from "../kernel/verdict.ts";
import { sizeOf } from "../parts/chart.ts";
import { pairChoice } from "../parts/pair.ts";
import { hasRoom } from "../parts/room.ts";
import { note } from "../parts/text.ts";
import styles from "./boundary.css?inline";
import { polynomialText, subscript } from "./polynomial-text.ts";
import { zBox, zPlane } from "./z-space.ts";

/** Mercer's test of a typed kernel, made again whenever an edit has settled. */
function mercerLine(context: FeatureContext) {
  const { store } = context;
  const wanted = computed(() => {
    const { options, view } = store.scene.value;
    return (
      options.kernel === "custom" && store.shows("formula") && store.shows("kernel-view") && view !== "kernel"
    );
  });
  const answer = live(context, "mercer", () =>
    wanted.value && !store.history.inGesture.value && store.shown.value ? {} : undefined,
  );
  const look = () => {
    store.look({ view: "kernel" });
    requestAnimationFrame(() => scrollToTop(context.element.shadowRoot?.querySelector(".panel > .view")));
  };
  const open = html`<button class="link" @click=${look}>Look at the matrix</button>`;
  return () => {
    if (!wanted.value || answer.value.failure) return nothing;
    const result = draftsOf(store).unfinished.value ? undefined : answer.value.value;
    return html`<section class="mercer" aria-label="Mercer’s test">
      ${result ? verdict(result) : note("Mercer’s test follows each edit.")}${store.isLocked("view") ? nothing : open}
    </section>`;
  };
}

function start(context: FeatureContext) {
  const { store } = context;
  const { pair, chooser } = pairChoice(store);
  const coordinates = computed(() => store.scene.value.options.transform?.length ?? 0);
  const answer = live(context, "boundaryEquation", () => {
    const fit = switchesOf(store).veiled.value ? undefined : store.shown.value?.fit;
    const wanted = store.shows("equation") || coordinates.value === 3;
    return wanted && fit && !/radial|sigmoid/.test(fit.parameters.kernel) ? pair.value.machine : undefined;
  });
  const equation = computed(() => answer.value.value ?? undefined);

  const pictured = computed(() => {
    const hasPlaces = store.data.value.rows.length > 0 && store.shown.value?.failure?.option !== "transform";
    return store.shows("transform") && hasPlaces ? coordinates.value : 0;
  });
  const picture = signal<unknown>(undefined);
  const whole = sizeOf(context, context.element);
  /** z-space takes the views' column while no view wants it. */
  const apart = computed(
    () => Boolean(picture.value) && !store.scene.value.view && hasRoom(store, whole.value?.width ?? 0),
  );
  during(context, () => {
    const size = pictured.value;
    if (size !== 2 && size !== 3) return;
    const closing = new AbortController();
    const scope = { ...context, signal: closing.signal };
    const plane = computed(() => (store.task.value === "curve" ? undefined : equation.value));
    picture.value = untracked(() => (size === 2 ? zPlane(scope) : zBox(scope, plane)));
    return () => {
      closing.abort();
      picture.value = undefined;
    };
  });

  function written() {
    if (!equation.value || !store.shows("equation")) return nothing;
    const { problem } = store.shown.value ?? {};
    const names =
      problem?.options.transform?.map((_, at) => `z${subscript(at + 1)}`) ??
      problem?.data.features.map(({ name }) =>
        name.replace(/^x(\d+)$/, (_, digits) => `x${subscript(digits)}`),
      );
    const meaning = store.task.value === "curve" ? "The curve" : "The boundary is f = 0";
    return html`<p class="polynomial">f = ${polynomialText(equation.value, names ?? [])}</p>
      ${note(`${meaning}, in ${coordinates.value ? "z" : "the data"}’s own units.`)}`;
  }

  function section() {
    if (!picture.value && !(equation.value && store.shows("equation"))) return nothing;
    return html`<section class="boundary-panel ${apart.value ? "view" : ""} ${staleness(store)}" aria-label=${picture.value ? "z-space" : "Equation"}>
      ${apart.value ? html`<div class="view-head"><h2>z-space</h2></div>` : nothing}
      ${picture.value ?? nothing}${equation.value ? chooser() : nothing}${watch(written)}
    </section>`;
  }

  const mercer = mercerLine(context);
  return {
    model: () => html`${watch(mercer)}${apart.value ? nothing : watch(section)}`,
    below: () => (apart.value ? watch(section) : nothing),
  };
}

export const boundary: Feature = { styles: unsafeCSS(styles), start };
