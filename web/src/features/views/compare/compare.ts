import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit";
import { parcelOf } from "../../../engine/parcel.ts";
import type { Picture } from "../../../engine/picture.ts";
import { offered, setSetting } from "../../../panels/setting-controls.ts";
import { drawLines } from "../../../plot/draw-regions.ts";
import type { Overlay } from "../../../plot/plot-canvas.ts";
import { pixelX, pixelY } from "../../../scene/frame.ts";
import { KERNELS } from "../../../scene/kernel-list.ts";
import { BOUNDED, FREE, markRadius } from "../../../scene/marks.ts";
import { css } from "../../../scene/palette.ts";
import { type SceneOptions, withOptions } from "../../../scene/scene.ts";
import { type SettingKey, type Slider, setting, settingOf } from "../../../scene/settings.ts";
import { during, liveAside } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import { count, plural, rounded } from "../../../ui/format.ts";
import { slider } from "../../../ui/slider.ts";
import { watch } from "../../../ui/watch.ts";
import { PINK } from "../parts/chart.ts";
import { bareProblem } from "../parts/last-model.ts";
import { type Painting, smallPlot } from "../parts/small-plot.ts";
import { choices, key, note, tex } from "../parts/text.ts";
import type { View, ViewContext } from "../view.ts";
import styles from "./compare.css?inline";

type Variant = [title: unknown, change: Partial<Omit<SceneOptions, "weights">>];

const [FEW_POINTS, FEW_SQUARES] = [100, 20];

const SETS = {
  degrees: "Degrees 1, 3, 5",
  gammas: "γ = 1, 10, 100",
  geometry: "Two quadratics",
  kernels: "Three kernels",
  pinned: "Pin",
};
type SetName = keyof typeof SETS;

const parametersOf = ({ kernel, formula, gamma, degree, coef0, cost, nu, epsilon }: SceneOptions) => ({
  ...{ kernel, formula, gamma, degree, coef0, cost, nu, epsilon },
});

const spaceOf = (options: SceneOptions) =>
  [
    options.kernel,
    options.formula,
    ...(options.kernel === "custom" || options.transform
      ? ["gamma", "degree", "coef0"]
      : KERNELS[options.kernel].uses
    ).map((key) => options[key as keyof SceneOptions]),
  ].join();

function variantsOf(set: SetName, pinned: SceneOptions): Variant[] {
  switch (set) {
    case "degrees":
      return [1, 3, 5].map((degree) => [
        tex`(x\cdot x')^${degree}`,
        { kernel: "polynomial", degree, gamma: 1, coef0: 0 },
      ]);
    case "gammas":
      return [1, 10, 100].map((gamma) => [tex`\gamma=${gamma}`, { kernel: "radial", gamma }]);
    case "geometry":
      return [
        [tex`${KERNELS.quadratic.formula}`, { kernel: "quadratic" }],
        [tex`(1+\gamma\,x\cdot x')^2`, { kernel: "polynomial", degree: 2, coef0: 1 }],
      ];
    case "kernels":
      return [
        ["Linear", { kernel: "linear" }],
        ["Cubic", { kernel: "polynomial", degree: 3, coef0: 1 }],
        ["Gaussian", { kernel: "radial" }],
      ];
    case "pinned":
      return [
        ["Pinned", parametersOf(pinned)],
        ["Now", {}],
      ];
  }
}

function suitedTo({ kernel, degree }: SceneOptions): SetName {
  if (kernel === "quadratic" || (kernel === "polynomial" && degree === 2)) return "geometry";
  if (kernel === "polynomial") return "degrees";
  return kernel === "radial" ? "gammas" : "kernels";
}

/** Some of the models use the scene's γ, for which the panel has no slider unless the scene's own kernel does too. */
function gammaSlider(store: Store) {
  if (offered(store, "gamma") || !store.shows("gamma")) return nothing;
  const spec = { ...(setting("gamma").slider as Slider), help: "" };
  const set = (gamma: number) => setSetting(store, "gamma", gamma);
  return slider(store, spec, store.scene.value.options.gamma, set, store.isLocked("gamma"));
}

/** One of the places side by side. `all` gives the flags of every model on show. */
function card(context: ViewContext, variant: () => Variant | undefined, all: () => Uint8Array[]) {
  const { store } = context;
  const painting = signal<Painting>({});
  const plot = smallPlot(context, "One of the models being compared", () => painting.value);
  const answer = liveAside(
    context,
    "variant",
    () => {
      const [change, request, shown] = [variant()?.[1], plot.request.value, store.shown.value];
      if (!change || !request || !shown) return undefined;
      const { data, options } = bareProblem(shown.problem);
      const [parcel] = parcelOf({ data, options: { ...options, ...change } });
      return { ...parcel, request };
    },
    ({ picture }) => picture.tint?.image.close(),
  );
  const flags = computed(() => answer.value.value?.fit.flags);
  const differing = computed(() => {
    const supports = (each: Uint8Array, row: number) => each[row] & (FREE | BOUNDED);
    const [own, others] = [flags.value, all()];
    return own
      ? [...own.keys()].filter((row) => supports(own, row) && !others.every((each) => supports(each, row)))
      : [];
  });
  const marked =
    (rows: number[], picture?: Picture): Overlay =>
    (pen, frame, palette) => {
      const { x, y } = store.plainMarks.peek();
      const reach = 2.1 * markRadius(frame, x.length);
      const crowded = rows.length > FEW_SQUARES;
      Object.assign(pen, {
        strokeStyle: css(palette.classes[PINK], crowded ? 0.5 : 1),
        lineWidth: crowded ? 0.6 : 1,
      });
      for (const row of rows)
        pen.strokeRect(pixelX(frame, x[row]) - reach, pixelY(frame, y[row]) - reach, 2 * reach, 2 * reach);
      if (picture) drawLines(pen, frame, palette, picture, "boundary");
    };
  const paint = () => {
    painting.value = {
      picture: answer.value.value?.picture,
      // Rings round a crowd of points would hide the boundary, which is what there is to compare.
      flags: (flags.value?.length ?? 0) > FEW_POINTS ? undefined : flags.value,
      overlay: marked(differing.value, answer.value.value?.picture),
    };
  };

  function template(withMargin: boolean) {
    const [title, change] = variant() ?? [];
    if (!change) return nothing;
    const { value, failure, busy } = answer.value;
    const keys = Object.keys(change) as SettingKey[];
    const usable =
      keys.length &&
      keys.every(
        (key) =>
          store.allows(key) || change[key as keyof typeof change] === settingOf(store.scene.value, key),
      );
    const use = () => store.edit((scene) => withOptions(scene, change));
    const fit = value?.fit;
    const errors = (error: number, points: number) =>
      store.task.value === "curve"
        ? `squared error ${rounded(error)}`
        : `${count(Math.round(error * points))} ${store.task.value === "classify" ? "misclassified" : "outside"}`;
    return html`<figure aria-busy=${Boolean(busy) || !(fit || failure)}>
      <figcaption><b>${title}</b>${usable ? html`<button class="link" @click=${use}>Use</button>` : nothing}</figcaption>
      ${plot.element}
      ${
        fit
          ? html`<p><b>${count(fit.supportVectors)}</b> ${plural(fit.supportVectors, "support vector")}</p>
            ${note(html`${count(differing.value.length)} not shared<br />${errors(fit.error, fit.points)}
              ${fit.margin === null || !withMargin ? nothing : html`<br />margin ${rounded(fit.margin, 2)}`}`)}`
          : note(failure ?? "Training…")
      }
    </figure>`;
  }
  return { flags, paint, template };
}

export const compare: View = {
  title: "Compare",
  group: "good",
  wide: true,
  styles,
  start(context) {
    const { store } = context;
    const now = () => store.scene.peek().options;
    const choice = signal({ set: suitedTo(now()), pinned: now() });
    const variants = computed(() =>
      variantsOf(choice.value.set, choice.value.pinned).map(
        ([title, change]): Variant => [title, change.kernel ? { formula: undefined, ...change } : change],
      ),
    );
    const all = (): Uint8Array[] => cards.flatMap(({ flags }) => (flags.value ? [flags.value] : []));
    // A higher γ or degree usually trains for longest, so the last card asks first, and the others share the next core.
    const cards = [2, 1, 0].map((place) => card(context, () => variants.value[place], all)).reverse();
    // Margins can be compared only where one kernel measures them all.
    const oneSpace = () =>
      new Set(variants.value.map(([, change]) => spaceOf({ ...store.scene.value.options, ...change })))
        .size === 1;
    for (const { paint } of cards) during(context, paint);

    return () => {
      const { set } = choice.value;
      const sets = Object.entries(SETS) as [SetName, string][];
      return html`${choices("Models to compare", sets, set, (next) => (choice.value = { set: next, pinned: now() }))}
        ${set === "geometry" || set === "kernels" ? gammaSlider(store) : nothing}
        <div class="lineup">${cards.map(({ template }) => watch(() => template(oneSpace())))}</div>
        ${note(html`${key(PINK, "A square", "hollow")} marks a support vector
          that another of these models does without. ${set === "pinned" ? "The settings of this moment are pinned. Change the kernel or a slider to see the two part." : "Every other setting is the plot’s own."}`)}`;
    };
  },
};
