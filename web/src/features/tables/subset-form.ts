import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Label } from "../../../../wasm/src/types.ts";
import { type Condition, LIMITS } from "../../scene/scene.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { iconButton } from "../../ui/icons.ts";
import type { Draft } from "./draft.ts";
import { clipped } from "./preview.ts";
import type { ColumnSummary } from "./summary.ts";
import { classRule, labelsOf } from "./target-classes.ts";

const ROW_NUMBER = "Row number";

export function toggled<T>(list: readonly T[], item: T, on: boolean): T[] {
  const others = list.filter((other) => other !== item);
  return on ? [...others, item] : others;
}

/** A labelled box whose number is `undefined` while it is empty. */
export function numberField(
  word: string,
  name: string,
  value: number | undefined,
  set: (value?: number) => void,
) {
  const change = ({ target }: Event) => {
    const typed = (target as HTMLInputElement).valueAsNumber;
    set(Number.isFinite(typed) ? typed : undefined);
  };
  return html`<label class="row">${word}<input type="number" step="any" aria-label=${name}
    .value=${live(String(value ?? ""))} @change=${change} /></label>`;
}

function bounds(name: string, condition: Condition, set: (condition: Condition) => void) {
  const box = (end: "min" | "max", word: string) =>
    numberField(word, `${name} ${word}`, condition[end], (value) => set({ ...condition, [end]: value }));
  return [box("min", "from"), box("max", "to")];
}

function levels(all: Label[], condition: Condition, set: (condition: Condition) => void) {
  const chosen = condition.values ?? all;
  return all.map((label) =>
    checkbox(clipped(label), chosen.includes(label), (on) =>
      set({ ...condition, values: toggled(chosen, label, on) }),
    ),
  );
}

/** The rules that a row must meet, as in R's `subset`. */
export function subsetForm(
  draft: Draft,
  offered: readonly ColumnSummary[],
  set: (subset: Condition[]) => void,
) {
  const { subset, summaries } = draft;
  const rule = (condition: Condition, index: number) => {
    if (condition === classRule(draft)) return nothing;
    const name = condition.column ?? ROW_NUMBER;
    const summary = summaries.find((column) => column.name === condition.column);
    const change = (next: Condition) => set(subset.with(index, next));
    const labels = summary && labelsOf(draft, name);
    const byLabel = summary?.numeric === false || condition.values;
    return html`<div class="rule" role="group" aria-label="Rule for ${name}">
      <div class="choices"><b>${clipped(name)}</b>
        ${byLabel ? levels(labels ?? [...(condition.values ?? [])], condition, change) : bounds(name, condition, change)}
      </div>
      ${iconButton("close", `Remove the rule for ${name}`, () => set(subset.toSpliced(index, 1)))}
    </div>`;
  };
  const offers: [Condition | undefined, string][] = [
    [undefined, subset.length ? "Add a rule…" : "All rows"],
    [{}, `Choose by ${ROW_NUMBER.toLowerCase()}`],
    ...offered
      .filter(({ numeric, values }) => numeric || values.length <= LIMITS.classes)
      .map(({ name }): [Condition, string] => [{ column: name }, `Choose by ${clipped(name)}`]),
  ];
  return html`<div class="choices">
      ${select("Rows", offers, undefined, (condition) => condition && set([...subset, condition]))}
    </div>
    ${subset.length ? subset.map(rule) : nothing}`;
}
