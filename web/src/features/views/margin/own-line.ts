import { computed, signal } from "@preact/signals-core";
import type { Pixel } from "../../../plot/tools.ts";
import { type Frame, pixelX, pixelY, placeAt } from "../../../scene/frame.ts";
import type { Place } from "../../../scene/plane.ts";
import { grip, isWithin } from "../parts/grip.ts";
import type { Scope } from "../parts/overlay.ts";
import { type Band, bandWithin, lineOf, placeOn, valueAt } from "./band.ts";
import type { Line } from "./line-jobs.ts";

/** Where along the line its bracket stands, with the grip for its width. */
export const BRACKET_AT = 0.24;
/** In pixels: the least distance between the two ends, and the least margin. */
const [SHORTEST, NARROWEST] = [24, 0.5];

const scaledHeight = ({ window: { y } }: Frame, unit: Place) => (y[1] - y[0]) / unit[1];

function homeIn(frame: Frame, unit: Place): Band {
  const at = (left: number, top: number) => placeAt(frame, left * frame.width, top * frame.height);
  return { ends: [at(0.2, 0.42), at(0.8, 0.52)], margin: scaledHeight(frame, unit) / 22, unit };
}

/** The student's line, with its grips on the plot. While `leader` gives a line, it follows that until it is moved. */
export function ownLine(scope: Scope, unit: () => Place | undefined, leader: () => Line | undefined) {
  const { store } = scope;
  const drawn = signal<Omit<Band, "unit"> | undefined>(undefined);
  const following = signal(false);

  const band = computed((): Band | undefined => {
    const [frame, units] = [store.frame.value, unit()];
    if (!frame || !units) return undefined;
    const own = drawn.value && { ...drawn.value, unit: units };
    const led = following.value ? leader() : undefined;
    if (!led && own?.ends.every((end) => isWithin(frame.window, end))) return own;
    const line = led ?? (own && lineOf(own));
    return (line && bandWithin(line, units, frame.window)) ?? homeIn(frame, units);
  });

  function change(edit: (band: Band, frame: Frame) => Partial<Band>): void {
    const [now, frame] = [band.value, store.frame.value];
    if (!now || !frame) return;
    const next = { ...now, ...edit(now, frame) };
    const [from, to] = next.ends.map(([x, y]) => [pixelX(frame, x), pixelY(frame, y)]);
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) < SHORTEST) return;
    const least = (NARROWEST * scaledHeight(frame, now.unit)) / frame.height;
    drawn.value = { ...next, margin: Math.max(least, next.margin) };
    following.value = false;
  }

  function addGrip(
    kind: string,
    label: string,
    at: (band: Band) => Place,
    to: (band: Band, place: Place) => Partial<Band>,
  ) {
    const move = (pixel: Pixel) => change((now, frame) => to(now, placeAt(frame, ...pixel)));
    grip(scope, { className: `grip ${kind}`, label }, () => band.value && at(band.value), move);
  }

  addGrip(
    "end",
    "One end of your line",
    ({ ends }) => ends[0],
    ({ ends }, place) => ({ ends: [place, ends[1]] }),
  );
  addGrip(
    "end",
    "The other end of your line",
    ({ ends }) => ends[1],
    ({ ends }, place) => ({ ends: [ends[0], place] }),
  );
  addGrip(
    "middle",
    "The whole of your line",
    (now) => placeOn(now, 0.5),
    (now, [x, y]) => {
      const middle = placeOn(now, 0.5);
      const shifted = (end: Place): Place => [end[0] + x - middle[0], end[1] + y - middle[1]];
      return { ends: [shifted(now.ends[0]), shifted(now.ends[1])] };
    },
  );
  addGrip(
    "edge",
    "The edge of your margin",
    (now) => placeOn(now, BRACKET_AT, now.margin),
    (now, place) => ({
      margin: now.margin * Math.abs(valueAt(lineOf(now), place)),
    }),
  );

  return {
    band,
    following,
    widenTo: (margin: number) => change(() => ({ margin })),
    reset() {
      drawn.value = undefined;
      following.value = false;
    },
  };
}
