import { html, nothing } from "lit";
import { checkbox, select } from "../../ui/fields.ts";
import { canBeTarget, type Draft } from "./draft.ts";
import { clipped } from "./preview.ts";
import { numberField, toggled } from "./subset-form.ts";
import { classRule, labelsOf, medianOf, respelled, summaryOf } from "./target-classes.ts";

type Mode = "all" | "some" | "one" | "median" | "value";

const MODES: [Mode, string][] = [
  ["all", "One for each value"],
  ["some", "Only some of them"],
  ["one", "One against the rest"],
  ["median", "Split at the median"],
  ["value", "Split at a value"],
];

function modeOf(draft: Draft): Mode {
  const { grouping } = draft;
  if (!grouping) return classRule(draft) ? "some" : "all";
  return "one" in grouping ? "one" : grouping.above === "median" ? "median" : "value";
}

function withMode(draft: Draft, mode: Mode, target: string): Draft {
  const plain = {
    ...draft,
    grouping: undefined,
    subset: draft.subset.filter((rule) => rule !== classRule(draft)),
  };
  const labels = labelsOf(draft, target);
  if (mode === "all") return plain;
  if (mode === "some")
    return { ...plain, subset: [...plain.subset, { column: target, values: labels.slice(0, 2) }] };
  if (mode === "one") return { ...plain, grouping: { one: labels[0] } };
  return { ...plain, grouping: { above: mode === "median" ? mode : medianOf(plain) } };
}

function details(draft: Draft, target: string, set: (draft: Draft) => void) {
  const { grouping, subset } = draft;
  const rule = classRule(draft);
  if (rule) {
    const kept = respelled(draft, target, rule.values ?? []);
    const keep = (values: typeof kept) =>
      set({ ...draft, subset: subset.with(subset.indexOf(rule), { ...rule, values }) });
    return labelsOf(draft, target).map((label) =>
      checkbox(clipped(label), kept.includes(label), (on) => keep(toggled(kept, label, on))),
    );
  }
  if (!grouping) return nothing;
  if ("one" in grouping) {
    const labels = labelsOf(draft, target).map((label) => [label, clipped(label)] as const);
    const [chosen] = respelled(draft, target, [grouping.one]);
    return select("The one", labels, chosen, (one) => set({ ...draft, grouping: { one } }));
  }
  if (grouping.above === "median") return html`<span class="help">Over ${medianOf(draft)}, or not.</span>`;
  return numberField("Over", "Split value", grouping.above, (above = medianOf(draft)) =>
    set({ ...draft, grouping: { above } }),
  );
}

/** The choice of which classes a classifier is to tell apart. */
export function classesForm(draft: Draft, set: (draft: Draft) => void) {
  const { task, target } = draft;
  if (task !== "classify" || target === null) return nothing;
  const column = summaryOf(draft, target);
  const current = modeOf(draft);
  const suits = (mode: Mode) =>
    mode === "median" || mode === "value" ? column.numeric : canBeTarget(column, "classify");
  if (current === "all" && column.values.length <= 2) return nothing;
  const modes = MODES.filter(([mode]) => mode === current || suits(mode));
  return html`<div class="choices" role="group" aria-label="Classes of the target">
    ${select("Classes", modes, current, (mode) => set(withMode(draft, mode, target)))}${details(draft, target, set)}
  </div>`;
}
