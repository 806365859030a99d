import { html, nothing } from "lit";
import type { Label } from "../../../wasm/src/types.ts";
import type { Fit } from "../engine/fit.ts";
import { swatch } from "../plot/swatch.ts";
import { switchesOf } from "../plot/switches.ts";
import type { Store } from "../state/store.ts";
import { count, percent, plural, rounded } from "../ui/format.ts";
import { mainCounts, staleness, widths } from "./tally.ts";

/** Why the boundary and the shading by probability need not agree. */
function twoLines({ classes, confusion = [] }: Fit) {
  const never = classes.filter((_, predicted) => confusion[predicted]?.every((cases) => !cases));
  return html`<p class="help">The solid boundary, f = 0, decides which points are crossed out.
    ${never.length ? `Here it calls no point ${never.join(" or ")}, and may be nowhere in sight.` : nothing}
    The shading is a probability, fitted to f afterwards. It allows for how common each class is, so its dashed line of even odds can lie elsewhere.</p>`;
}

const line = (name: string, value: string) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`;

/** `confusion[predicted][actual]`, as R prints it. `order` gives each class its colour. */
export function confusionTable(
  { classes, confusion }: Pick<Fit, "classes" | "confusion">,
  order: readonly Label[],
) {
  if (!confusion?.length) return nothing;
  const name = (label: Label) =>
    html`<span title=${label}>${swatch(order.indexOf(label))}<span>${label}</span></span>`;
  const cell = (cases: number, right: boolean) =>
    html`<td class=${right ? "right" : cases ? "wrong" : ""}>${cases}</td>`;
  return html`<div class="confusion ${classes.length > 2 ? "many" : ""}" role="group" aria-label="Confusion table" tabindex=${classes.length > 4 ? 0 : nothing}>
    <table aria-label="Predicted by actual class">
      <thead>
        <tr><th scope="col" class="corner"><span>actual →</span><span>predicted ↓</span></th>
          ${classes.map((label) => html`<th scope="col">${name(label)}</th>`)}</tr>
      </thead>
      <tbody>
        ${confusion.map(
          (row, predicted) => html`<tr><th scope="row">${name(classes[predicted])}</th>
            ${row.map((cases, actual) => cell(cases, actual === predicted))}</tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** The error on training points beside the errors on unseen ones, which is where overfitting shows. */
function scores(store: Store, { error, heldOut }: Fit) {
  const folds = store.folds.value;
  if (!folds && !heldOut) return nothing;
  const task = store.task.value;
  const measure = { classify: "accuracy", outliers: "share inside", curve: "squared error" }[task];
  const show = (value: number) => (task === "curve" ? rounded(value) : percent(1 - value));
  const validation = store.training.validation.value;
  const failed = validation && "code" in validation ? validation : undefined;
  const result = validation && "folds" in validation ? validation : undefined;
  const validated = result
    ? show(result.meanSquaredError ?? 1 - (result.accuracy as number))
    : failed
      ? "none"
      : "…";
  return html`<dl class="scores">
      ${line(`Training ${measure}`, show(error))}
      ${folds ? line(`Cross-validated ${measure}`, validated) : nothing}
      ${heldOut ? line(`Held-out ${measure} (${count(heldOut.points)})`, show(heldOut.error)) : nothing}
    </dl>
    ${failed ? html`<p class="help">${failed.message}</p>` : nothing}`;
}

/** The results. Where the main counts are `tallied` under the plot, they are not given again. */
export function readout(store: Store, tallied: boolean) {
  if (!store.shows("readout") || switchesOf(store).veiled.value) return nothing;
  const fit = store.shown.value?.fit;
  const { classes, options } = store.scene.value;
  const { missing } = store.data.value;
  const indefinite = fit?.margin === null && fit.classes.length === 2 && fit.parameters.kernel !== "custom";
  return html`<section class="readout ${staleness(store)}" aria-label="Result">
    ${
      fit
        ? html`<div class="figures">${tallied ? nothing : mainCounts(store, fit)}${widths(store, fit)}</div>
          ${scores(store, fit)}${confusionTable(fit, classes)}
          ${indefinite ? html`<p class="help">This kernel is not an inner product, so there is no margin width, and the answer may be one of several.</p>` : nothing}
          ${fit.degenerate ? html`<p class="help">This kernel cannot enclose these points, so there is no boundary.${store.allows("kernel") ? " Try the radial kernel." : ""}</p>` : nothing}
          ${options.probability && store.task.value === "classify" ? twoLines(fit) : nothing}
          <p class="help">Trained in ${rounded(Math.max(fit.milliseconds, 0.1), 2)} ms, on
            ${options.scale === false ? "unscaled" : "scaled"} columns.</p>`
        : html`<p class="help">No model yet.</p>`
    }
    ${missing ? html`<p class="help">${count(missing)} ${plural(missing, "row")} with missing values left out.</p>` : nothing}
  </section>`;
}
