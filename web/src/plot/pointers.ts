import { batch } from "@preact/signals-core";
import { placeAt } from "../scene/frame.ts";
import type { Store } from "../state/store.ts";
import { calmDuringStroke } from "../ui/watch.ts";
import { beginStroke, isMovable, type Pixel, pan, rowsAt, type Stroke, zoom } from "./tools.ts";

const MOUSE_REACH = 9;
const FINGER_REACH = 18;
const ZOOM_PER_PIXEL = 0.002;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** Turns the mouse, a pen and fingers on `surface` into strokes, pans and zooms, until `signal` aborts. */
export function listenToPointers(store: Store, surface: HTMLElement, signal: AbortSignal): void {
  const pressed = new Map<number, Pixel>();
  let stroke: Stroke | undefined;

  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ) =>
    surface.addEventListener(type, (event) => store.frame.value && batch(() => handle(event)), {
      signal,
      passive: false,
    });
  const pixelOf = ({ clientX, clientY }: MouseEvent): Pixel => {
    // Slides are often scaled by a transform, under which client pixels are not the plot's own.
    const { left, top, width } = surface.getBoundingClientRect();
    const scale = surface.offsetWidth / Math.round(width);
    return [(clientX - left) * scale, (clientY - top) * scale];
  };
  const pinch = () => {
    const [a, b] = pressed.values();
    return {
      middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] as const,
      gap: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
    };
  };
  const finish = (keep: boolean) => {
    stroke?.end?.();
    stroke = undefined;
    calmDuringStroke(false);
    if (keep) store.history.end();
    else store.history.abandon();
  };
  const release = (event: PointerEvent) => {
    if (pressed.delete(event.pointerId)) finish(event.type === "pointerup");
  };

  on("pointerdown", (event) => {
    if (event.pointerType !== "mouse" && !store.awake.value) return;
    const pixel = pixelOf(event);
    pressed.set(event.pointerId, pixel);
    surface.setPointerCapture(event.pointerId);
    // A second finger means that the first was the start of a pinch, and not a stroke.
    if (pressed.size > 1) return finish(false);
    store.history.begin();
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    const otherClass = event.shiftKey || event.button === RIGHT_BUTTON;
    const mayScroll = event.pointerType === "touch" && store.guest.value && !isMovable(store);
    stroke =
      event.button === MIDDLE_BUTTON
        ? pan(store, pixel)
        : beginStroke(store, pixel, { reach, otherClass, mayScroll });
  });

  // Where the style sheet lets a finger scroll, a stroke that needs the finger keeps it.
  on("touchmove", (event) => stroke && !stroke.loose && event.cancelable && event.preventDefault());
  // A browser follows a tap with a click on the nearest button, though the finger was on the plot.
  on("touchend", (event) => {
    if (!store.awake.value || !event.cancelable) return;
    event.preventDefault();
    if (!store.presenting.value) surface.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    store.keyboard.value = false;
  });

  on("pointermove", (event) => {
    const pixel = pixelOf(event);
    store.pointer.value = store.frame.value && placeAt(store.frame.value, ...pixel);
    if (!pressed.has(event.pointerId)) {
      surface.classList.toggle("over-point", rowsAt(store, pixel, MOUSE_REACH).length > 0);
      return;
    }
    calmDuringStroke(true);
    const before = pressed.size > 1 && pinch();
    pressed.set(event.pointerId, pixel);
    if (!before) return stroke?.move(pixel);
    const after = pinch();
    pan(store, before.middle).move(after.middle);
    zoom(store, before.gap / after.gap, after.middle);
  });

  // A browser holds `pointermove` back for the next frame, by which time the model could already be here.
  on("pointerrawupdate", (raw) => {
    const event = raw as PointerEvent;
    const moved = stroke;
    if (!moved?.hurry || !pressed.has(event.pointerId)) return;
    const pixel = pixelOf(event);
    store.training.whenIdle(() => stroke === moved && moved.hurry?.(pixel));
  });

  on("pointerup", release);
  on("pointercancel", release);
  on("pointerleave", () => (store.pointer.value = undefined));
  on("contextmenu", (event) => store.editable.value && event.preventDefault());
  on("wheel", (event) => {
    // Until the plot has the focus, the wheel belongs to the page around it. A trackpad's pinch sets ctrlKey.
    const meant = surface.matches(":focus") || (event.ctrlKey && store.awake.value);
    if (!meant || !isMovable(store)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
    zoom(store, Math.exp(ZOOM_PER_PIXEL * Math.max(-150, Math.min(150, pixels))), pixelOf(event));
  });
  signal.addEventListener("abort", () => finish(true));
}
