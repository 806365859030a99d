import type { Pixel } from "../../../plot/tools.ts";
import { pixelX, pixelY } from "../../../scene/frame.ts";
import type { Place } from "../../../scene/plane.ts";
import type { Viewport } from "../../../scene/scene.ts";
import { during } from "../../../state/live.ts";
import type { Scope } from "./overlay.ts";

export const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP = 10;

export const isWithin = ({ x, y }: Viewport, place: Place) =>
  [x, y].every(([low, high], axis) => low <= place[axis] && place[axis] <= high);

/** Makes each press on an element one gesture, in which the element keeps the pointer. */
export function capturing({ store }: Scope, element: HTMLElement): void {
  element.addEventListener("pointerdown", ({ pointerId }) => {
    element.setPointerCapture(pointerId);
    store.history.begin();
  });
  for (const type of ["pointerup", "pointercancel"])
    element.addEventListener(type, () => store.history.end());
}

/** A button at a place on the main plot, until the view closes. A drag or the arrow keys ask `move` for a new pixel. */
export function grip(
  scope: Scope,
  { className, label, text = "" }: { className: string; label: string; text?: string },
  place: () => Place | undefined,
  move: (pixel: Pixel) => void,
): void {
  const { store, plot } = scope;
  const button = Object.assign(document.createElement("button"), {
    className,
    textContent: text,
    ariaLabel: `${label}: drag it, or use the arrow keys`,
  });
  let pixel: Pixel = [0, 0];
  const shift = ([left, top]: Pixel, across: number, down: number) => {
    const within = (value: number, size: number) => Math.max(2, Math.min(size - 2, value));
    move([within(left + across, plot.surface.offsetWidth), within(top + down, plot.surface.offsetHeight)]);
  };
  let start = { pixel, clientX: 0, clientY: 0 };
  capturing(scope, button);
  button.onpointerdown = ({ clientX, clientY }) => (start = { pixel, clientX, clientY });
  button.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!button.hasPointerCapture(pointerId)) return;
    const scale = plot.surface.offsetWidth / plot.surface.getBoundingClientRect().width;
    shift(start.pixel, (clientX - start.clientX) * scale, (clientY - start.clientY) * scale);
  };
  button.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? 1 : store.snap.value ? 4 * KEY_STEP : KEY_STEP;
    shift(pixel, step * arrow[0], step * arrow[1]);
  };
  during(scope, () => {
    const [frame, at] = [store.frame.value, place()];
    button.hidden = !at;
    if (!frame || !at) return;
    if (!button.isConnected) plot.surface.parentElement?.append(button);
    pixel = [pixelX(frame, at[0]), pixelY(frame, at[1])];
    const percent = (share: number) => `${100 * Math.max(0, Math.min(1, share))}%`;
    Object.assign(button.style, {
      left: percent(pixel[0] / frame.width),
      top: percent(pixel[1] / frame.height),
    });
  });
  scope.signal.addEventListener("abort", () => button.remove());
}
