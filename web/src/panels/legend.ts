import { html, nothing } from "lit";
import { type LegendEntry, legendEntries } from "../plot/legend-entries.ts";
import { swatch } from "../plot/swatch.ts";
import { type ExtraLine, switchesOf } from "../plot/switches.ts";
import { HELD_OUT } from "../scene/marks.ts";
import { hiddenPredictors } from "../scene/plane.ts";
import { holdsOut } from "../scene/split.ts";
import type { Store } from "../state/store.ts";
import { count, plural } from "../ui/format.ts";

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
