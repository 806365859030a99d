import { signal } from "@preact/signals-core";
import { html } from "lit";
import type { Pixel } from "../../../plot/tools.ts";
import { ARROWS } from "../parts/grip.ts";
import type { Pose } from "./relief-camera.ts";

const RADIANS_PER_PIXEL = 0.01;
const KEY_PIXELS = 12;
const BUTTON_PIXELS = 40;
/** A press that travels no further than this is a click. */
const CLICK_PIXELS = 5;

/** Lets a drag or the arrow keys turn what a canvas shows. `template` is the canvas with two buttons that turn it too. */
export function rotatable(canvas: HTMLCanvasElement, click: (pixel: Pixel) => void) {
  const pose = signal<Pose>({ yaw: 0.35, pitch: 0.7 });
  const turn = (right: number, down: number) => {
    const { yaw, pitch } = pose.value;
    pose.value = {
      yaw: yaw + RADIANS_PER_PIXEL * right,
      pitch: Math.max(-0.6, Math.min(Math.PI / 2, pitch + RADIANS_PER_PIXEL * down)),
    };
  };
  let last: PointerEvent;
  let travelled = 0;
  canvas.tabIndex = 0;
  canvas.onpointerdown = (event) => {
    last = event;
    travelled = 0;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    turn(right, down);
    travelled += Math.hypot(right, down);
    last = event;
  };
  canvas.onclick = ({ offsetX, offsetY }) => {
    if (travelled <= CLICK_PIXELS) click([offsetX, offsetY]);
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    turn(KEY_PIXELS * arrow[0], KEY_PIXELS * arrow[1]);
  };
  const template = html`<div class="turntable">${canvas}<div>
    <button class="quiet square" aria-label="Turn left" @click=${() => turn(-BUTTON_PIXELS, 0)}>↶</button>
    <button class="quiet square" aria-label="Turn right" @click=${() => turn(BUTTON_PIXELS, 0)}>↷</button></div></div>`;
  return { pose, template };
}
