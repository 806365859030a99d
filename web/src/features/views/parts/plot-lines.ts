import { computed } from "@preact/signals-core";
import type { Lines } from "../../../engine/contour.ts";
import type { PaintRequest } from "../../../engine/paint.ts";
import { classVariable } from "../../../plot/swatch.ts";
import { switchesOf } from "../../../plot/switches.ts";
import type { Pixel } from "../../../plot/tools.ts";
import { type Frame, pixelX, pixelY } from "../../../scene/frame.ts";
import { css } from "../../../scene/palette.ts";
import { same } from "../../../scene/same.ts";
import { derive } from "../../../state/derive.ts";
import { during } from "../../../state/live.ts";
import { paintRequest } from "../../../state/plotted.ts";
import type { Store } from "../../../state/store.ts";
import { drawLine } from "./chart.ts";
import { overlay, type Scope } from "./overlay.ts";

/** What the worker needs to paint the scene's slice into a frame: by default, the main plot's. */
export function requestFor(store: Store, frame: { value: Frame | undefined } = store.frame) {
  return derive(
    () => [frame.value, store.palette.value, store.shown.value, store.scene.value.axes, store.scene.value.at],
    (): PaintRequest | undefined => {
      const [palette, shown] = [store.palette.value, store.shown.value];
      return (
        frame.value &&
        palette &&
        shown &&
        paintRequest(store.scene.value, shown.problem.data, frame.value, palette, 1)
      );
    },
  );
}

export interface LineLook {
  hue: number;
  /** Its name in the legend. */
  text?: string;
  dashed?: boolean;
  faint?: boolean;
}

/** Names a line in the legend, for as long as `shown` holds. */
export function legendLine(scope: Scope, { hue, text, dashed }: LineLook, shown: () => unknown): void {
  const { extraLines } = switchesOf(scope.store);
  const listed = computed(() => Boolean(shown()));
  during(scope, () => {
    if (!text || !listed.value) return;
    const entry = { text, dashed, colour: classVariable(hue) };
    extraLines.value = [...extraLines.peek(), entry];
    return () => {
      extraLines.value = extraLines.peek().filter((each) => each !== entry);
    };
  });
}

/** Draws another boundary on the main plot. */
export function plotLines(scope: Scope, look: LineLook, lines: () => Lines | undefined): void {
  legendLine(scope, look, lines);
  overlay(scope, () => {
    const drawn = lines();
    if (!drawn) return undefined;
    return (pen, frame, palette) => {
      // Lines close just outside the window that they were traced for, which a pan would bring into sight.
      if (!same(frame.window, drawn.window)) return;
      for (const line of drawn.lines) {
        const pixels = Array.from(
          { length: line.length / 2 },
          (_, at): Pixel => [pixelX(frame, line[2 * at]), pixelY(frame, line[2 * at + 1])],
        );
        const colour = css(palette.classes[look.hue], look.faint ? 0.45 : 1);
        drawLine(pen, pixels, colour, look.faint ? 1.5 : 2.5, look.dashed ? [8, 5] : []);
      }
    };
  });
}
