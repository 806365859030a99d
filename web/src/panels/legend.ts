import { html, nothing } from "lit";
import { swatch } from "../plot/swatch.ts";
import { type ExtraLine, type MarkKind, switchesOf } from "../plot/switches.ts";
import { BOUNDED, FREE, HELD_OUT, WRONG } from "../scene/marks.ts";
import { hiddenPredictors } from "../scene/plane.ts";
import { holdsOut } from "../scene/split.ts";
import type { Store } from "../state/store.ts";
import { count, plural } from "../ui/format.ts";

export interface LegendEntry extends MarkKind {
  text: string;
}

export function legendEntries(store: Store): LegendEntry[] {
  const { classes, options } = store.scene.value;
  const tested = holdsOut(store.scene.value);
  const task = store.task.value;
  const trained = store.shown.value?.fit?.classes ?? [];
  const signs = trained.length === 2 ? [" (−1)", " (+1)"] : [];
  const soft = options.cost !== Infinity || options.type !== "C-classification";
  const weighted =
    options.weights !== undefined || Object.values(options.classWeights ?? {}).some((weight) => weight !== 1);
  const limit = options.type === "C-classification" && !weighted ? "at α = C" : "at its bound";
  const bound = store.rules.value.formulas === false ? "in the margin" : limit;
  const evenOdds = trained.length > 2 ? "even odds" : "p = ½";
  const entries: (LegendEntry | false)[] = [
    ...(task === "classify" ? classes : []).map((label, group) => ({
      text: `${label}${signs[trained.indexOf(label)] ?? ""}`,
      group,
    })),
    { line: "boundary", text: task === "curve" ? "curve" : "boundary" },
    task === "curve" && { line: "margins", text: "ε tube" },
    task === "classify" && { line: "margins", text: options.probability ? evenOdds : "margin" },
    { flags: FREE, text: task === "curve" ? "support vector on the tube" : "support vector" },
    soft && { flags: BOUNDED, text: task === "curve" ? "outside it" : bound },
    task !== "curve" &&
      (soft || tested) && { flags: WRONG, text: task === "classify" ? "misclassified" : "outlier" },
    tested && { flags: HELD_OUT, text: "held out" },
  ];
  return entries.filter((entry) => entry !== false);
}

function sliceNote(store: Store) {
  const scene = store.scene.value;
  if (!scene.axes.length) return html`<li><b>No picture, since every predictor is text</b></li>`;
  const others = hiddenPredictors(scene).length;
  return others
    ? html`<li><b>A slice, with ${count(others)} other ${plural(others, "predictor")} fixed</b></li>`
    : nothing;
}

const extraLine = ({ text, colour, dashed }: ExtraLine) =>
  html`<li class="extra"><i .style=${`border-top: 2px ${dashed ? "dashed" : "solid"} ${colour}`}></i>${text}</li>`;

/** Each entry is a button that switches its kind of mark off and on. */
export function legend(store: Store) {
  if (!store.shows("legend")) return nothing;
  const switches = switchesOf(store);
  const inSight = ({ group, flags }: LegendEntry) =>
    !switches.veiled.value || group !== undefined || flags === HELD_OUT;
  const item = ({ text, ...kind }: LegendEntry) => html`<li>
    <button title="Show or hide on the plot" aria-pressed=${switches.isOn(kind)} @click=${() => switches.toggle(kind)}>
      ${kind.line ? html`<i class=${kind.line}></i>` : swatch(kind.group, kind.flags)}${text}</button></li>`;
  const { classes } = store.scene.value;
  const long =
    (store.task.value === "classify" && classes.join().length > 9) ||
    holdsOut(store.scene.value) ||
    switches.extraLines.value.length > 0;
  return html`<ul class="legend ${long || hiddenPredictors(store.scene.value).length ? "long" : ""}" aria-label="Legend">
    ${switches.extraLines.value.map(extraLine)}${legendEntries(store).filter(inSight).map(item)}${sliceNote(store)}
  </ul>`;
}
