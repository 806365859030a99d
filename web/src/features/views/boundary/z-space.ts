// The points after the transform, where a linear model's boundary is flat.
import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Equation } from "../../../../../wasm/src/kernel-types.ts";
import type { JobOutput } from "../../../engine/jobs.ts";
import { drawMarks } from "../../../plot/draw-marks.ts";
import { halo } from "../../../plot/highlights.ts";
import type { Overlay } from "../../../plot/plot-canvas.ts";
import { switchesOf } from "../../../plot/switches.ts";
import type { Frame } from "../../../scene/frame.ts";
import { type Marks, rowsNear } from "../../../scene/marks.ts";
import { during, live } from "../../../state/live.ts";
import { paintRequest } from "../../../state/plotted.ts";
import { drawLine, imageCanvas, sizeOf } from "../parts/chart.ts";
import type { Scope } from "../parts/overlay.ts";
import { plotBox } from "../parts/small-plot.ts";
import type { Pose, Size } from "../surface/relief-camera.ts";
import { rotatable } from "../surface/rotatable.ts";
import { subscript } from "./polynomial-text.ts";
import { EDGES, inBox, outlineOf, planeOf, viewOf } from "./z-box.ts";

type Space = JobOutput<"zSpace">;

const REACH = 14;
const title = (axis: number) => `z${subscript(axis + 1)}`;

/** The plot's own marks, with their flags and switches, at other places. */
function moved(marks: Marks, place: (row: number) => readonly number[]): Marks {
  const places = Array.from(marks.x, (x, row) => (Number.isNaN(x) ? [x, x] : place(row)));
  return { ...marks, x: Float64Array.from(places, ([x]) => x), y: Float64Array.from(places, ([, y]) => y) };
}

function askFor({ store, signal }: Scope, size: ReadonlySignal<Size | undefined>) {
  const answer = live(
    { store, signal },
    "zSpace",
    () => {
      const [shown, palette, box] = [store.shown.value, store.palette.value, size.value];
      if (!shown || !palette || !box || (shown.problem.options.transform?.length ?? 0) < 2) return undefined;
      return paintRequest(
        shown.scene,
        shown.problem.data,
        { ...box, window: shown.scene.viewport },
        palette,
        1,
      );
    },
    ({ picture }) => picture?.tint?.image.close(),
  );
  return computed(() => answer.value.value);
}

function selection({ store }: Scope, marks: Marks): Overlay[] {
  return store.selected.value === undefined ? [] : [halo(marks, [store.selected.value])];
}

export function zPlane(scope: Scope): HTMLElement {
  const { store } = scope;
  const { canvas, element } = plotBox("The points in z-space");
  element.classList.add("pickable");
  const size = sizeOf(scope, element);
  const space = askFor(scope, size);
  during(scope, () => {
    const [palette, box, found] = [store.palette.value, size.value, space.value];
    // The worker may answer from a newer model, whose transform has fewer coordinates or none.
    if (!palette || !box || !found?.z[1]) return;
    const frame = { ...box, window: found.window };
    const { marks: plotted, veiled, linesOff } = switchesOf(store);
    const marks = moved(plotted.value, (row) => [found.z[0][row], found.z[1][row]]);
    const picture = veiled.value ? undefined : found.picture;
    const titles = [title(0), title(1)];
    canvas.draw({
      frame,
      palette,
      density: store.density.value,
      titles,
      marks,
      picture,
      linesOff: linesOff.value,
      overlays: selection(scope, marks),
    });
    element.onclick = ({ offsetX, offsetY }) => {
      store.selected.value = rowsNear(frame, marks, offsetX, offsetY, REACH)[0];
    };
  });
  return element;
}

/** The marks where a pose puts them, in a frame whose units are pixels, and the plane with the marks behind it. */
function project({ z, ranges }: Space, plotted: Marks, pose: Pose, size: Size, equation?: Equation) {
  const { pixel, away } = viewOf(pose, size);
  const placeOf = (row: number) =>
    inBox(
      z.map((values) => values[row]),
      ranges,
    );
  const marks = moved(plotted, (row) => {
    const [left, top] = pixel(placeOf(row));
    return [left, size.height - top];
  });
  const f = equation && planeOf(equation, ranges);
  const farSide = f ? f(away) - f([0, 0, 0]) : 0;
  const only = (behind: boolean) => ({
    ...marks,
    x: marks.x.map((x, row) => (Boolean(f && f(placeOf(row)) * farSide > 0) === behind ? x : Number.NaN)),
  });
  return { pixel, marks, behind: only(true), before: only(false), outline: f ? outlineOf(f, pixel) : [] };
}

export function zBox(scope: Scope, equation: ReadonlySignal<Equation | undefined>) {
  const { store } = scope;
  const canvas = imageCanvas("relief", "The points in z-space. Drag, or use the arrow keys, to turn it");
  const size = sizeOf(scope, canvas);
  const space = askFor(scope, size);
  let pick = (_left: number, _top: number) => {};
  const { pose, template } = rotatable(canvas, (pixel) => pick(...pixel));
  pose.value = { yaw: 0.5, pitch: 0.3 };
  during(scope, () => {
    const [palette, box, found, density] = [
      store.palette.value,
      size.value,
      space.value,
      store.density.value,
    ];
    if (!palette || !box || found?.z.length !== 3) return;
    const { pixel, marks, behind, before, outline } = project(
      found,
      switchesOf(store).marks.value,
      pose.value,
      box,
      equation.value,
    );
    const frame: Frame = { ...box, window: { x: [0, box.width], y: [0, box.height] } };
    const blank = () => {
      const layer = Object.assign(document.createElement("canvas"), {
        width: canvas.width,
        height: canvas.height,
      });
      return layer.getContext("2d") as CanvasRenderingContext2D;
    };
    Object.assign(canvas, { width: box.width * density, height: box.height * density });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const paste = (some: Marks) => {
      const layer = blank();
      layer.scale(density, density);
      drawMarks(layer, frame, palette, some);
      pen.drawImage(layer.canvas, 0, 0, box.width, box.height);
    };
    pen.scale(density, density);
    pen.globalAlpha = 0.35;
    for (const edge of EDGES) drawLine(pen, edge.map(pixel), palette.muted, 1);
    Object.assign(pen, {
      globalAlpha: 1,
      font: `600 12px ${palette.font}`,
      textAlign: "center",
      fillStyle: palette.ink,
    });
    [
      [0, -1.2, -1.2],
      [-1.2, 0, -1.2],
      [-1, 1, 1.12],
    ].forEach((place, axis) => {
      pen.fillText(title(axis), ...pixel(place));
    });
    paste(behind);
    drawLine(pen, [...outline, ...outline.slice(0, 1)], palette.ink, 1.5);
    Object.assign(pen, { globalAlpha: 0.25, fillStyle: palette.muted }).fill();
    pen.globalAlpha = 1;
    paste(before);
    for (const ring of selection(scope, marks)) ring(pen, frame, palette);
    pick = (left, top) => {
      store.selected.value = rowsNear(frame, marks, left, top, REACH)[0];
    };
  });
  return template;
}
