import { signal } from "@preact/signals-core";
import { ARROWS } from "./handle.ts";
import type { Pose } from "./relief-canvas.ts";

const RADIANS_PER_PIXEL = 0.01;
const KEY_PIXELS = 12;

/** Lets a drag or the arrow keys turn what a canvas shows. */
export function rotatable(canvas: HTMLCanvasElement) {
  const pose = signal<Pose>({ yaw: 0.35, pitch: 0.7 });
  const turn = (right: number, down: number) => {
    const { yaw, pitch } = pose.value;
    pose.value = {
      yaw: yaw + RADIANS_PER_PIXEL * right,
      pitch: Math.max(-0.6, Math.min(Math.PI / 2, pitch + RADIANS_PER_PIXEL * down)),
    };
  };
  let last: PointerEvent;
  canvas.tabIndex = 0;
  canvas.onpointerdown = (event) => {
    last = event;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    turn(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    turn(KEY_PIXELS * arrow[0], KEY_PIXELS * arrow[1]);
  };
  return { pose, turn };
}
