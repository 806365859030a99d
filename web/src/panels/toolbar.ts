import { html, nothing } from "lit";
import type { Label } from "../../../wasm/src/types.ts";
import { TOOL_HINTS } from "../plot/caption.ts";
import { swatch } from "../plot/swatch.ts";
import { addPoints, nextClass } from "../scene/edits.ts";
import type { Store } from "../state/store.ts";
import type { Tool } from "../state/workbench.ts";
import { checkbox } from "../ui/fields.ts";
import { icon, iconButton } from "../ui/icons.ts";
import { menu } from "../ui/menu.ts";

const TOOLS: [Tool, name: string][] = [
  ["point", "Point"],
  ["spray", "Spray"],
  ["move", "Move"],
  ["erase", "Erase"],
  ["relabel", "Relabel"],
];

function classButtons(store: Store) {
  if (store.task.value !== "classify") return nothing;
  const { classes } = store.scene.value;
  const choose = (group: number) => {
    store.brush.value = group;
    if (store.tool.value === "move" || store.tool.value === "erase") store.tool.value = "point";
  };
  const another = nextClass(store.scene.value);
  const add = () => {
    store.edit((scene) => ({ ...scene, classes: [...classes, another as Label] }));
    choose(classes.length);
  };
  return html`<div class="segments classes" role="group" aria-label="Class to draw">
    ${classes.map(
      (label, group) => html`<button aria-label="Class ${label}" title="Draw class ${label}"
        aria-pressed=${label === store.label.value} @click=${() => choose(group)}>
        ${swatch(group)}${classes.length <= 3 ? html`<span>${label}</span>` : nothing}
      </button>`,
    )}
    ${another === undefined ? nothing : iconButton("plus", "Add a class", add)}
  </div>`;
}

function exactEntry(store: Store) {
  const add = (event: Event) => {
    const form = (event.currentTarget as Element).closest(".entry") as Element;
    const boxes = [...form.querySelectorAll("input")];
    if (!boxes.every((box) => box.reportValidity())) return;
    const [x = 0, y = 0] = boxes.map((box) => box.valueAsNumber);
    store.editPoints((scene) => addPoints(scene, [[x, y]], store.label.value));
    store.reveal([x, y]);
    boxes[0]?.select();
  };
  // A sandboxed frame may forbid forms, so Enter is handled here.
  const enter = (event: KeyboardEvent) => event.key === "Enter" && add(event);
  return menu(
    html`${icon("grid")}<span class="wide">Exact</span>`,
    html`<div class="stack">
      <div class="entry">
        ${store.scene.value.axes.map(
          (name) => html`<label>${name}<input type="number" step="any" required @keydown=${enter} /></label>`,
        )}
        <button class="primary" @click=${add}>Add</button>
      </div>
      ${checkbox("Snap to a grid", store.snap.value, (on) => (store.snap.value = on))}
    </div>`,
  );
}

export function toolbar(store: Store) {
  if (!store.editable.value) return nothing;
  const { history } = store;
  const tools = TOOLS.filter(([tool]) => tool !== "relabel" || store.task.value === "classify");
  const crowded = store.task.value === "classify" && store.scene.value.classes.join().length > 7;
  const clear = () => store.editPoints((scene) => ({ ...scene, points: [] }));
  return html`<div class="toolbar ${crowded ? "crowded" : ""}">
    ${classButtons(store)}
    <div class="segments tools" role="group" aria-label="Tool">
      ${tools.map(
        ([tool, name]) => html`<button title=${TOOL_HINTS[tool][0]} aria-pressed=${store.tool.value === tool}
          @click=${() => (store.tool.value = tool)}>${icon(tool)}<span class="wide">${name}</span></button>`,
      )}
    </div>
    ${exactEntry(store)}
    <div class="actions">
      ${iconButton("undo", "Undo", () => history.undo(), !history.canUndo.value)}
      ${iconButton("redo", "Redo", () => history.redo(), !history.canRedo.value)}
      ${iconButton("clear", "Clear", clear, !store.scene.value.points.length)}
    </div>
  </div>`;
}
