import { computed, signal } from "@preact/signals-core";
import { type Pixel, placeFor } from "../../../plot/tools.ts";
import { pixelX, pixelY } from "../../../scene/frame.ts";
import { type Place, placed, sliceRow } from "../../../scene/plane.ts";
import { featureValue } from "../../../scene/table.ts";
import { during } from "../../../state/live.ts";
import type { Store } from "../../../state/store.ts";
import type { Scope } from "./overlay.ts";

export const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP = 10;

/** A named place on the main plot, which is not a data point. It can be dragged, or moved with the arrow keys. */
export class Handle {
  readonly #store: Store;
  readonly #name: string;
  readonly #home: Pixel;
  readonly chosen = signal<Place | undefined>(undefined);

  /** Until it is moved, and whenever it would be out of sight, it is at home. */
  readonly place = computed((): Place | undefined => {
    const [frame, chosen] = [this.#store.frame.value, this.chosen.value];
    if (!frame) return undefined;
    const ranges = [frame.window.x, frame.window.y];
    if (chosen?.every((value, axis) => ranges[axis][0] <= value && value <= ranges[axis][1])) return chosen;
    return placeFor(this.#store, [this.#home[0] * frame.width, this.#home[1] * frame.height]);
  });

  /** `home` is in shares of the plot's width and height. */
  constructor(store: Store, name: string, home: Pixel) {
    this.#store = store;
    this.#name = name;
    this.#home = home;
  }

  /** Its value for each of the model's columns. It follows the last outcome, which is what the worker holds. */
  features(): number[] | undefined {
    const [shown, place] = [this.#store.shown.value, this.place.value];
    if (!shown || !place) return undefined;
    const { axes, at } = this.#store.scene.value;
    const scene = { ...shown.scene, axes, at };
    const row = placed(scene, sliceRow(scene), place);
    return shown.problem.data.features.map((feature) => featureValue(feature, row));
  }

  /** Puts it on the plot until the view closes. */
  show(context: Scope): void {
    const { store, plot } = context;
    const button = Object.assign(document.createElement("button"), {
      className: "handle",
      textContent: this.#name,
      ariaLabel: `The place ${this.#name}: drag it, or use the arrow keys`,
    });
    let pixel: Pixel = [0, 0];
    const move = (left: number, top: number) => {
      const within = (value: number, size: number) => Math.max(2, Math.min(size - 2, value));
      const { offsetWidth, offsetHeight } = plot.surface;
      this.chosen.value = placeFor(store, [within(left, offsetWidth), within(top, offsetHeight)]);
    };
    let grip = { pixel, clientX: 0, clientY: 0 };
    button.onpointerdown = ({ pointerId, clientX, clientY }) => {
      grip = { pixel, clientX, clientY };
      button.setPointerCapture(pointerId);
    };
    button.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!button.hasPointerCapture(pointerId)) return;
      const scale = plot.surface.offsetWidth / plot.surface.getBoundingClientRect().width;
      move(
        grip.pixel[0] + (clientX - grip.clientX) * scale,
        grip.pixel[1] + (clientY - grip.clientY) * scale,
      );
    };
    button.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const step = store.snap.value ? 4 * KEY_STEP : KEY_STEP;
      move(pixel[0] + step * arrow[0], pixel[1] + step * arrow[1]);
    };
    during(context, () => {
      const [frame, place] = [store.frame.value, this.place.value];
      if (!frame || !place) return;
      if (!button.isConnected) plot.surface.after(button);
      pixel = [pixelX(frame, place[0]), pixelY(frame, place[1])];
      Object.assign(button.style, {
        left: `${(100 * pixel[0]) / frame.width}%`,
        top: `${(100 * pixel[1]) / frame.height}%`,
      });
    });
    context.signal.addEventListener("abort", () => button.remove());
  }
}
