import { tickStep } from "d3-array";
import { addPoints, movePoint, relabelPoints, removePoints } from "../scene/edits.ts";
import { type Frame, pixelX, pixelY, placeAt } from "../scene/frame.ts";
import { rowsNear } from "../scene/marks.ts";
import type { Place } from "../scene/plane.ts";
import { moveViewport } from "../scene/viewport.ts";
import type { Store } from "../state/store.ts";
import { switchesOf } from "./switches.ts";

/** In CSS pixels from the plot's top left corner. */
export type Pixel = readonly [left: number, top: number];

/** What one press does, from the moment that it begins. */
export interface Stroke {
  move(pixel: Pixel): void;
  /** Takes a move ahead of its frame. `move` still follows, and may repeat it. */
  hurry?(pixel: Pixel): void;
  end?(): void;
  /** Only a tap means anything here, so a finger that moves is left to scroll the page. */
  loose?: boolean;
}

export const BRUSH_RADIUS = 26;
const SPRAY_INTERVAL = 40;
export const SNAP_SPACING = 40;
export const ZOOM_STEP = 1.5;

const frameOf = (store: Store) => store.frame.value as Frame;
const distance = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Without the zoom buttons there would be no way back from a pan or a zoom. */
export const isMovable = (store: Store) => store.shows("viewport") && !store.isLocked("viewport");

export function rowsAt(store: Store, pixel: Pixel, reach: number): number[] {
  return rowsNear(frameOf(store), switchesOf(store).marks.value, ...pixel, reach);
}

/** The place under a pixel, on the snapping grid or else with no more digits than a pixel can tell apart. */
export function placeFor(store: Store, pixel: Pixel): Place {
  const frame = frameOf(store);
  const [x, y] = placeAt(frame, ...pixel).map((value, axis) => {
    const [[low, high], length] = axis ? [frame.window.y, frame.height] : [frame.window.x, frame.width];
    const step = store.snap.value
      ? tickStep(low, high, length / SNAP_SPACING)
      : 10 ** Math.floor(Math.log10((high - low) / length));
    return Number((Math.round(value / step) * step).toPrecision(14));
  });
  return [x, y];
}

/** A press that strays no further than `slop` is a click. */
function drag(store: Store, row: number, start: Pixel, slop: number, click?: () => void): Stroke {
  const { x, y } = store.plainMarks.value;
  const grip = [pixelX(frameOf(store), x[row]) - start[0], pixelY(frameOf(store), y[row]) - start[1]];
  let moved = false;
  const move = (pixel: Pixel) => {
    moved ||= distance(pixel, start) > slop;
    if (!moved || !store.editable.value || row >= store.scene.value.points.length) return;
    const { width, height } = frameOf(store);
    const inside = (axis: number, size: number) => Math.max(0, Math.min(size, pixel[axis] + grip[axis]));
    store.editPoints((scene) =>
      movePoint(scene, row, placeFor(store, [inside(0, width), inside(1, height)])),
    );
  };
  return { move, hurry: move, end: () => moved || click?.(), loose: !store.editable.value };
}

export function pan(store: Store, start: Pixel): Stroke {
  let last = start;
  return {
    loose: !isMovable(store),
    move(pixel) {
      if (!isMovable(store)) return;
      const [from, to] = [last, pixel].map((each) => placeAt(frameOf(store), ...each));
      last = pixel;
      store.look({
        viewport: moveViewport(store.scene.value.viewport, 1, from, [from[0] - to[0], from[1] - to[1]]),
      });
    },
  };
}

export function zoom(store: Store, factor: number, pixel?: Pixel): void {
  if (!isMovable(store)) return;
  const frame = frameOf(store);
  const about = placeAt(frame, ...(pixel ?? ([frame.width / 2, frame.height / 2] as const)));
  store.look({ viewport: moveViewport(store.scene.value.viewport, factor, about) });
}

function spray(store: Store, start: Pixel): Stroke {
  let nozzle = start;
  let last = start;
  const puff = () => {
    last = nozzle;
    const [radius, angle] = [BRUSH_RADIUS * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    const place = placeFor(store, [
      nozzle[0] + radius * Math.cos(angle),
      nozzle[1] + radius * Math.sin(angle),
    ]);
    store.editPoints((scene) => addPoints(scene, [place], store.label.value));
  };
  puff();
  const timer = setInterval(puff, SPRAY_INTERVAL);
  return {
    move(pixel) {
      nozzle = pixel;
      if (distance(pixel, last) > BRUSH_RADIUS / 2) puff();
    },
    end: () => clearInterval(timer),
  };
}

/** Applies `act` along the pointer's path, leaving no gaps however fast it moves. */
function brush(store: Store, start: Pixel, act: (rows: number[]) => void): Stroke {
  let last = start;
  const move = (pixel: Pixel) => {
    const steps = Math.max(1, Math.ceil((2 * distance(last, pixel)) / BRUSH_RADIUS));
    const along = (step: number, axis: number) =>
      last[axis] + ((pixel[axis] - last[axis]) * (step + 1)) / steps;
    act(
      Array.from({ length: steps }, (_, step) =>
        rowsAt(store, [along(step, 0), along(step, 1)], BRUSH_RADIUS),
      ).flat(),
    );
    last = pixel;
  };
  move(start);
  return { move };
}

/** How a stroke is made. */
export interface Press {
  /** How near a point must be to be picked up, in CSS pixels. */
  reach: number;
  otherClass: boolean;
  /** Whether a swipe from an empty place should scroll the page. */
  mayScroll: boolean;
}

/** Begins the chosen tool's stroke. */
export function beginStroke(store: Store, pixel: Pixel, { reach, otherClass, mayScroll }: Press): Stroke {
  const tool = store.editable.value ? store.tool.value : "move";
  if (tool === "spray") return spray(store, pixel);
  if (tool === "erase")
    return brush(store, pixel, (rows) => store.editPoints((scene) => removePoints(scene, rows)));
  if (tool === "relabel") {
    return brush(store, pixel, (rows) =>
      store.editPoints((scene) => relabelPoints(scene, rows, store.label.value)),
    );
  }
  const [row] = rowsAt(store, pixel, reach);
  const select = () => {
    store.selected.value = row;
    store.alert.value = undefined;
  };
  if (row !== undefined) return drag(store, row, pixel, reach / 3, select);
  store.selected.value = undefined;
  if (tool === "move") return pan(store, pixel);
  const { classes, points } = store.scene.value;
  const next = classes[(classes.indexOf(store.label.value) + 1) % classes.length];
  const add = () =>
    store.editPoints((scene) =>
      addPoints(scene, [placeFor(store, pixel)], (otherClass ? next : undefined) ?? store.label.value),
    );
  if (mayScroll) return { move() {}, end: add, loose: true };
  add();
  return drag(store, points.length, pixel, reach / 3);
}
