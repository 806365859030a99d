import { addPoints, movePoint, relabelPoints, removePoints } from "../scene/edits.ts";
import { type Frame, pixelX, pixelY } from "../scene/frame.ts";
import type { Place } from "../scene/plane.ts";
import type { Store } from "../state/store.ts";
import { count, rounded } from "../ui/format.ts";
import { type Pixel, pan, placeFor, SNAP_SPACING, ZOOM_STEP, zoom } from "./tools.ts";

export const KEY_HELP: [keys: string, action: string, edits?: boolean][] = [
  ["Arrows", "move"],
  ["Enter", "adds a point", true],
  ["N, P", "select points"],
  ["Delete", "removes one", true],
  ["1–8", "set the class", true],
  ["Esc", "deselects"],
];

/** In CSS pixels: an arrow key's step, and its step with Shift. */
const [STEP, STRIDE] = [10, 50];
const ARROWS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const frameOf = (store: Store) => store.frame.value as Frame;

function placeOf(store: Store, row: number): Place {
  const { x, y } = store.plainMarks.value;
  return [x[row], y[row]];
}

/** Where the keys act: at the selected point, or else at a cursor that starts in the middle. */
export function cursorOf(store: Store): Place {
  const frame = frameOf(store);
  const row = store.selected.value;
  if (row !== undefined && Number.isFinite(store.plainMarks.value.x[row])) return placeOf(store, row);
  const { cursor } = store;
  const inSight = [frame.window.x, frame.window.y].every(
    ([low, high], axis) => cursor.value && low <= cursor.value[axis] && cursor.value[axis] <= high,
  );
  return inSight ? (cursor.value as Place) : placeFor(store, [frame.width / 2, frame.height / 2]);
}

function say(store: Store, what: string, place = cursorOf(store)): void {
  const cells = store.scene.value.axes.map((name, axis) => `${name} ${rounded(place[axis], 4)}`);
  store.spoken.value = `${what} at ${cells.join(", ")}.`;
}

function sayRow(store: Store, row: number): void {
  const { points, columns, target } = store.scene.value;
  const label =
    store.task.value === "classify" ? `, class ${points[row][columns.indexOf(target ?? "")]},` : "";
  say(store, `Row ${count(row + 1)} of ${count(points.length)}${label}`);
}

function move(store: Store, [across, down]: Pixel, far: boolean): void {
  const frame = frameOf(store);
  const [x, y] = cursorOf(store);
  const step = far ? STRIDE : store.snap.value ? SNAP_SPACING : STEP;
  const pixel = [pixelX(frame, x) + across * step, pixelY(frame, y) + down * step] as const;
  const reached = placeFor(store, pixel);
  const place: Place = [across ? reached[0] : x, down ? reached[1] : y];
  const row = store.selected.value;
  if (pixel[0] < 0 || pixel[1] < 0 || pixel[0] > frame.width || pixel[1] > frame.height)
    pan(store, [0, 0]).move([-across * STRIDE, -down * STRIDE]);
  store.cursor.value = store.pointer.value = place;
  if (row !== undefined && store.editable.value) {
    store.history.begin();
    store.editPoints((scene) => movePoint(scene, row, place));
  } else store.selected.value = undefined;
}

/** Rows that are left out of the plot are passed over. */
function selectNext(store: Store, direction: 1 | -1): void {
  const { x } = store.plainMarks.value;
  let row = store.selected.value ?? (direction > 0 ? -1 : 0);
  for (let tried = 0; tried < x.length; tried++) {
    row = (row + direction + x.length) % x.length;
    if (Number.isNaN(x[row])) continue;
    store.selected.value = row;
    store.reveal(placeOf(store, row));
    sayRow(store, row);
    return;
  }
}

/** What a key does to the points, if anything. */
function editFor(store: Store, key: string): (() => void) | undefined {
  const row = store.selected.value;
  const { classes } = store.scene.value;
  if ((key === "Enter" || key === " ") && row === undefined) {
    return () => {
      store.editPoints((scene) => addPoints(scene, [cursorOf(store)], store.label.value));
      say(store, "Added a point");
    };
  }
  if ((key === "Delete" || key === "Backspace") && row !== undefined) {
    return () => {
      store.cursor.value = cursorOf(store);
      store.editPoints((scene) => removePoints(scene, [row]));
      say(store, `Deleted row ${count(row + 1)}`);
    };
  }
  if (store.task.value !== "classify" || classes[Number(key) - 1] === undefined) return undefined;
  return () => {
    store.brush.value = Number(key) - 1;
    if (row !== undefined) store.editPoints((scene) => relabelPoints(scene, [row], store.label.value));
    store.spoken.value = `Class ${store.label.value}.`;
  };
}

function actionFor(store: Store, { key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  if (Object.hasOwn(ARROWS, key)) return () => move(store, ARROWS[key], shiftKey);
  if (/^[np]$/i.test(key)) return () => selectNext(store, /n/i.test(key) ? 1 : -1);
  if (/^[-+=]$/.test(key)) return () => zoom(store, key === "-" ? ZOOM_STEP : 1 / ZOOM_STEP);
  if (store.selected.value !== undefined && ["Escape", "Enter", " "].includes(key)) {
    return () => {
      store.cursor.value = cursorOf(store);
      store.selected.value = undefined;
      say(store, "Cursor");
    };
  }
  return store.editable.value ? editFor(store, key) : undefined;
}

/** Lets the keyboard do on `surface` what a pointer can, until `signal` aborts. A held arrow is one gesture. */
export function listenToKeys(store: Store, surface: HTMLElement, signal: AbortSignal): void {
  let moving = false;
  const press = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !store.frame.value) return;
    const action = actionFor(store, event);
    if (!action) return;
    event.preventDefault();
    store.keyboard.value = true;
    moving ||= Object.hasOwn(ARROWS, event.key);
    action();
  };
  const release = () => {
    if (!moving) return;
    moving = false;
    store.history.end();
    say(store, store.selected.value === undefined ? "Cursor" : "Point");
  };
  const blur = () => {
    release();
    store.keyboard.value = false;
  };
  surface.addEventListener("keydown", press, { signal });
  surface.addEventListener("keyup", release, { signal });
  surface.addEventListener("blur", blur, { signal });
  surface.addEventListener("focus", () => (store.keyboard.value = surface.matches(":focus-visible")), {
    signal,
  });
  surface.addEventListener("pointerdown", () => (store.keyboard.value = false), { signal });
}
