import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Frame } from "../../../scene/frame.ts";
import { markRadius } from "../../../scene/marks.ts";
import type { Rgb } from "../../../scene/palette.ts";
import { classColour } from "../../../scene/palette.ts";
import { during } from "../../../state/live.ts";
import { imageCanvas, sizeOf } from "../parts/chart.ts";
import type { Scope } from "../parts/overlay.ts";
import { placeNear } from "./relief-camera.ts";
import { reliefPainter } from "./relief-canvas.ts";
import { geometry } from "./relief-geometry.ts";
import type { Relief } from "./relief-job.ts";
import { rotatable } from "./rotatable.ts";

/** The grey among the class colours, for what lies outside a single class. */
const OUTSIDE = 7;

const bytesOf = (colour: string) =>
  colour
    .match(/[\d.]+/g)
    ?.slice(0, 3)
    .map(Number) as unknown as Rgb;

/** A relief in three dimensions, where a drag turns it and a click selects a point. Without WebGL there is none. */
export function turntable(
  scope: Scope,
  relief: ReadonlySignal<Relief | undefined>,
  frame: ReadonlySignal<Frame>,
  lift: ReadonlySignal<number>,
) {
  const { store } = scope;
  const canvas = imageCanvas(
    "relief",
    "A surface in three dimensions. Drag it, or use the arrow keys, to turn it",
  );
  const gl = canvas.getContext("webgl2");
  if (!gl) return undefined;
  scope.signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  const paint = reliefPainter(gl);
  const size = sizeOf(scope, canvas);
  const sheer = computed(() => relief.value?.wrong !== undefined);
  const rise = computed(() => (sheer.value ? lift.value : 1));
  const groups = computed(() => {
    const labels = relief.value?.labels ?? [];
    return labels.length
      ? labels.map((label) => Math.max(0, store.scene.peek().classes.indexOf(label)))
      : [OUTSIDE, 0];
  });

  const shape = computed(() => relief.value && geometry(store, relief.value, frame.peek(), groups.value[1]));

  const { pose, template } = rotatable(canvas, (pixel) => {
    if (!shape.value || !size.value) return;
    const { points, ground } = shape.value;
    const places = points.map(({ place: [x, y, z] }) => [x, y, ground + rise.value * (z - ground)]);
    store.selected.value = points[placeNear(places, pose.value, size.value, pixel)]?.row;
  });

  during(scope, () => {
    const [palette, density, box, solid] = [
      store.palette.value,
      store.density.value,
      size.value,
      shape.value,
    ];
    if (!palette || !box || !solid) return;
    const colours = [
      ...groups.value.map((group) => classColour(palette, group)),
      bytesOf(palette.ink),
      bytesOf(palette.paper),
    ];
    const pointSize = 3.6 * density * markRadius({ ...frame.peek(), ...box }, relief.value?.rows.length ?? 0);
    const picture = { ...solid, ...pose.value, colours, pointSize, sheer: sheer.value, rise: rise.value };
    const request = requestAnimationFrame(() => {
      const [width, height] = [box.width, box.height].map((length) => Math.round(length * density));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      paint(picture);
    });
    return () => cancelAnimationFrame(request);
  });

  return template;
}
