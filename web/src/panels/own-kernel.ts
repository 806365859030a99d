// The controls for a kernel and a transform of the visitor's own.
import { html, nothing } from "lit";
import { KERNEL_EXAMPLES, TRANSFORM_EXAMPLES } from "../scene/formula-examples.ts";
import { inputNames, withFormulas } from "../scene/formulas.ts";
import { draftsOf } from "../state/formula-drafts.ts";
import type { Store } from "../state/store.ts";
import { checkbox } from "../ui/fields.ts";
import { icon, iconButton } from "../ui/icons.ts";
import { exampleChoice, formulaBox, objection } from "./formula-box.ts";

/** A transform starts as the identity, on no more than this many predictors. */
const MOST_AT_FIRST = 4;
const MOST_BOXES = 30;
const MOST_NAMED = 6;

const notation = (points: unknown) => html`<details class="help notation"><summary>Notation</summary>
  <p>${points} Use <code>+ - * / ^</code>, <code>exp log sqrt abs sin cos tanh</code>, <code>min(a, b)</code> and
    <code>max(a, b)</code>. <code>sum</code> and <code>prod</code> run over the coordinates. <code>gamma</code>,
    <code>coef0</code> and <code>degree</code> bring their sliders, and <code>pi</code> is π.</p></details>`;

export function kernelBox(store: Store) {
  return html`${formulaBox(store, { key: "formula", index: 0, label: "Kernel formula", symbol: "K(u,v)" })}
    ${objection(store, "formula")}${exampleChoice(store, "formula", "Example", KERNEL_EXAMPLES)}
    ${notation(html`<code>u</code> and <code>v</code> are the two points, and <code>u1</code>, <code>v2</code>, … their coordinates.`)}`;
}

export function transformSwitch(store: Store) {
  const set = (on: boolean) => {
    const identity = inputNames(store.scene.value)
      .slice(0, MOST_AT_FIRST)
      .map((_, at) => `x${at + 1}`);
    store.edit((scene) => withFormulas(scene, "transform", on ? identity : []));
  };
  const on = Boolean(store.scene.value.options.transform?.length);
  // Among controls that were picked one by one, the boxes are enough.
  if (on && store.controls.value) return nothing;
  return checkbox("Transform the points first", on, set, store.isLocked("transform"));
}

function inputsNote(names: readonly string[]) {
  if (names.every((name, at) => name === `x${at + 1}`)) return nothing;
  const list = names.slice(0, MOST_NAMED).map((name, at) => `x${at + 1} is ${name}`);
  return html`<p class="help">${list.join(", ")}${names.length > MOST_NAMED ? ", …" : "."} Write either.</p>`;
}

/** A box for each coordinate of z = Φ(x). */
export function transformPanel(store: Store) {
  const drafts = draftsOf(store);
  const texts = drafts.texts("transform");
  if (!texts.length || !store.shows("transform")) return nothing;
  const [names, locked] = [inputNames(store.scene.value), store.isLocked("transform")];
  const box = (_: string, index: number) => {
    const remove = () => drafts.type("transform", texts.toSpliced(index, 1));
    const beside = locked ? nothing : iconButton("close", `Remove z${index + 1}`, remove);
    return formulaBox(store, {
      key: "transform",
      index,
      label: `z${index + 1}`,
      symbol: `z_{${index + 1}}`,
      beside,
    });
  };
  const add = ({ target }: Event) => {
    const section = (target as Element).closest("section");
    drafts.type("transform", [...texts, ""]);
    requestAnimationFrame(() => [...(section?.querySelectorAll("textarea") ?? [])].at(-1)?.focus());
  };
  const adding = html`<button class="quiet" @click=${add}>${icon("plus")}Add a coordinate</button>`;
  return html`<section class="transform" aria-label="Transform">
    <p class="row"><span class="name">Transform</span>${locked || texts.length >= MOST_BOXES ? nothing : adding}</p>
    ${texts.slice(0, MOST_BOXES).map(box)}
    ${texts.length > MOST_BOXES ? html`<p class="help">And ${texts.length - MOST_BOXES} more coordinates.</p>` : nothing}
    ${objection(store, "transform")}${inputsNote(names)}
    ${names.length === 2 ? exampleChoice(store, "transform", "Example", TRANSFORM_EXAMPLES) : nothing}
    ${notation(html`<code>x1</code>, <code>x2</code>, … are the predictors, and <code>x</code> is all of them.`)}
  </section>`;
}
