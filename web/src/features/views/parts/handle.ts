import { computed, signal } from "@preact/signals-core";
import { type Pixel, placeFor } from "../../../plot/tools.ts";
import { type Place, placed, sliceRow } from "../../../scene/plane.ts";
import { featureValue } from "../../../scene/table.ts";
import type { Store } from "../../../state/store.ts";
import { grip, isWithin } from "./grip.ts";
import type { Scope } from "./overlay.ts";

/** A named place on the main plot, which is not a data point. It can be dragged, or moved with the arrow keys. */
export class Handle {
  readonly #store: Store;
  readonly #name: string;
  readonly #home: Pixel;
  readonly chosen = signal<Place | undefined>(undefined);

  /** Its place, which is `home` until it is moved, and whenever it would be out of sight. */
  readonly place = computed((): Place | undefined => {
    const [frame, chosen] = [this.#store.frame.value, this.chosen.value];
    if (!frame) return undefined;
    if (chosen && isWithin(frame.window, chosen)) return chosen;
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
  show(scope: Scope): void {
    const move = (pixel: Pixel) => (this.chosen.value = placeFor(this.#store, pixel));
    const look = { className: "handle", text: this.#name, label: `The place ${this.#name}` };
    grip(scope, look, () => this.place.value, move);
  }
}
