import { batch, effect, signal } from "@preact/signals-core";
import { html, LitElement, nothing } from "lit";
import { UNSUPPORTED } from "../engine/support.ts";
import type { Slot, Slots } from "../features/feature.ts";
import { MainPlot } from "../plot/main-plot.ts";
import { ATTRIBUTES } from "../scene/attributes.ts";
import { applyKeys } from "../scene/link.ts";
import { parseScene } from "../scene/resolve.ts";
import { type Scene, type SceneInput, toJSON } from "../scene/scene.ts";
import { failureOf } from "../state/failure.ts";
import { Store } from "../state/store.ts";
import type { Outcome } from "../state/training.ts";
import { watch } from "../ui/watch.ts";
import type { ErrorDetail, TrainedDetail } from "./events.ts";
import { FEATURES } from "./features.ts";
import { layout } from "./layout.ts";
import { STYLES } from "./styles.ts";
import serve from "./worker.ts";

/** `<svm-playground>`: a scene in, through `scene` or the attributes, and `svm-trained` or `svm-error` out. */
export class Playground extends LitElement {
  static override styles = [STYLES, FEATURES.map(({ styles }) => styles ?? [])];

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit finalises the class, styles included, in this getter.
    return [...(super.observedAttributes ?? []), ...ATTRIBUTES.keys()];
  }

  readonly store = new Store();
  readonly #plot = new MainPlot(this.store);
  readonly #slots = signal<readonly Slots[] | undefined>(undefined);
  #connection?: AbortController;
  #announced?: Outcome;
  #loading?: Promise<unknown>;
  #loaded = false;
  /** The keys whose attributes have changed since a scene was last shown. */
  readonly #changed = new Set<string>();

  get scene(): SceneInput {
    return structuredClone(toJSON(this.store.withScaling(this.store.scene.peek())));
  }

  /** An invalid scene sends `svm-error`, and leaves the present one in place. */
  set scene(value: SceneInput) {
    this.#loading = undefined;
    this.#show(() => parseScene(value), "This scene cannot be used.");
  }

  /** Repaints the plot in the present values of the `--svm-*` properties, which send no event as they change. */
  refreshTheme(): void {
    this.#plot.measure();
  }

  /** Shows a scene that takes a moment to read. A later one wins. `failing` opens the message if it fails. */
  async load(reading: Promise<Scene>, failing: string): Promise<void> {
    this.#loading = reading;
    this.store.loading.value = true;
    const [result] = await Promise.allSettled([reading]);
    if (this.#loading !== reading) return;
    this.#show(() => {
      if (result.status === "rejected") throw result.reason;
      return result.value;
    }, failing);
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value || !ATTRIBUTES.has(name)) return;
    this.#changed.add(ATTRIBUTES.get(name) as string);
    const keys = [...ATTRIBUTES].flatMap(([attribute, key]): [string, string][] => {
      const text = this.getAttribute(attribute);
      return text === null ? [] : [[key, text]];
    });
    const running = this.#loaded ? this.store.history.own.peek() : undefined;
    this.load(applyKeys(keys, [...this.#changed], running), "The playground's attributes cannot be used.");
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A page may set `scene` before this class is defined, which hides the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (early && Reflect.deleteProperty(this, "scene")) this.scene = early.value;

    if (UNSUPPORTED) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const { store } = this;
    const stops = [
      store.connect(serve),
      effect(() => {
        void store.theme.value;
        requestAnimationFrame(() => this.#plot.measure());
      }),
    ];
    for (const stop of stops) signal.addEventListener("abort", () => stop());
    this.#plot.connect(signal, () => this.#announce());
    this.#slots.value = FEATURES.map((feature) =>
      feature.start({ store, plot: this.#plot, element: this, signal, slot: (name) => this.#slot(name) }),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  /** The first render is long, so it has a task to itself, apart from the script and the reading of a scene. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.hasUpdated) await new Promise((resolve) => setTimeout(resolve));
    super.scheduleUpdate();
  }

  protected override render(): unknown {
    if (UNSUPPORTED) return html`<p role="alert">${UNSUPPORTED}</p>`;
    return watch(() =>
      this.#slots.value ? layout(this.store, this.#plot, (name) => this.#slot(name)) : nothing,
    );
  }

  #slot(name: Slot): unknown {
    return this.#slots.value?.map(({ [name]: template }) => (template ? watch(template) : nothing));
  }

  #show(read: () => Scene, failing: string): void {
    const { store } = this;
    try {
      const scene = read();
      store.selected.value = store.alert.value = undefined;
      batch(() => {
        store.history.rejoin();
        if (this.#loaded || store.history.canUndo.peek()) store.history.commit(scene);
        else store.history.amend(scene);
      });
    } catch (error) {
      const { code, message } = failureOf(error);
      store.alert.value = `${failing} ${message}`;
      this.#send<ErrorDetail>("svm-error", { code, message });
    }
    this.#loaded = true;
    store.loading.value = false;
    this.#changed.clear();
  }

  #announce(): void {
    const outcome = this.store.training.outcome.value;
    if (!outcome || outcome === this.#announced || outcome.problem !== this.store.problem.value) return;
    this.#announced = outcome;
    const { fit, failure } = outcome;
    if (failure) this.#send<ErrorDetail>("svm-error", { code: failure.code, message: failure.message });
    if (!fit) return;
    const { status, points, supportVectors, classes, confusion } = fit;
    this.#send<TrainedDetail>("svm-trained", { status, points, supportVectors, classes, confusion });
  }

  #send<Detail>(type: string, detail: Detail): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
