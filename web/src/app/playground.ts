import { effect, signal } from "@preact/signals-core";
import { html, LitElement, nothing } from "lit";
import type { Fit } from "../engine/fit.ts";
import { UNSUPPORTED } from "../engine/support.ts";
import type { Running, Slot } from "../features/feature.ts";
import { MainPlot } from "../plot/main-plot.ts";
import { ATTRIBUTES } from "../scene/attributes.ts";
import { applyKeys, readKeys } from "../scene/link.ts";
import { pack } from "../scene/pack.ts";
import { policyOf } from "../scene/parts.ts";
import { parseScene } from "../scene/resolve.ts";
import { same } from "../scene/same.ts";
import { type Policy, type Scene, type SceneInput, toJSON } from "../scene/scene.ts";
import { PART_SETTINGS } from "../scene/settings.ts";
import { when } from "../state/derive.ts";
import { Store } from "../state/store.ts";
import type { Outcome } from "../state/training.ts";
import { watch } from "../ui/watch.ts";
import type { ErrorDetail, TrainedDetail } from "./events.ts";
import { FEATURES } from "./features.ts";
import { layout } from "./layout.ts";
import { Opener } from "./opener.ts";
import { STYLES } from "./styles.ts";
import serve from "./worker.ts";

function eventOf({ fit, failure }: Outcome): ["svm-trained", TrainedDetail] | ["svm-error", ErrorDetail] {
  if (failure) return ["svm-error", { code: failure.code, message: failure.message }];
  const { status, points, supportVectors, classes, confusion } = fit as Fit;
  return ["svm-trained", { status, points, supportVectors, classes, confusion }];
}

/** `<svm-playground>`: a scene in, through `scene` or the attributes, and `svm-trained` or `svm-error` out. */
export class Playground extends LitElement {
  static override styles = [STYLES, FEATURES.map(({ styles }) => styles ?? [])];

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit finalises the class, styles included, in this getter.
    return [...(super.observedAttributes ?? []), ...ATTRIBUTES.keys()];
  }

  readonly store = new Store();
  readonly #plot = new MainPlot(this.store);
  readonly #slots = signal<readonly Running[] | undefined>(undefined);
  #connection?: AbortController;
  #announced?: Outcome;
  /** The keys whose attributes have changed, and are still being read. */
  #changed: string[] = [];

  readonly opener = new Opener(
    this.store,
    (scene) => this.#readLesson(scene),
    (detail) => this.#send("svm-error", detail),
  );

  get scene(): SceneInput {
    const { snapshot, visit, progress } = this.store;
    const answers = visit.value && progress.get(visit.value.id);
    const scene = {
      ...this.store.withScaling(snapshot.value),
      ...(answers ? { answers: pack(answers) } : {}),
    };
    return structuredClone(toJSON(scene));
  }

  /** An invalid scene sends `svm-error`, and leaves the present one in place. */
  set scene(value: SceneInput) {
    const pending = this.#attributes().filter(
      ([key]) => this.#changed.includes(key) && key in PART_SETTINGS.policy,
    );
    const read = () =>
      parseScene(value, policyOf({ ...this.store.hostPolicy.value, ...readKeys(pending) } as Policy));
    this.opener.open(read, "This scene cannot be used.");
  }

  /** Repaints the plot in the present values of the `--svm-*` properties, which send no event as they change. */
  refreshTheme(): void {
    this.#plot.measure();
  }

  override async attributeChangedCallback(
    name: string,
    old: string | null,
    value: string | null,
  ): Promise<void> {
    if (old === value || !ATTRIBUTES.has(name)) return;
    const changed = [...this.#changed, ATTRIBUTES.get(name) as string];
    this.#changed = changed;
    const read = async () => {
      // Attributes that are set together are read together, by the last of them.
      await Promise.resolve();
      if (this.#changed !== changed) return undefined;
      return applyKeys(this.#attributes(), changed, this.opener.used ? this.store.ownScene.value : undefined);
    };
    await this.opener.open(read, "The playground's attributes cannot be used.");
    if (this.#changed === changed) this.#changed = [];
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
    // Work is kept as a gesture ends, and typing a formula is one until it pauses.
    addEventListener("pagehide", () => store.history.end(), { signal });
    this.#plot.connect(signal, () => this.#announce());
    this.#slots.value = FEATURES.map((feature) =>
      feature.start({
        store,
        plot: this.#plot,
        element: this,
        signal,
        slot: (name) => this.#slot(name),
        openFile: (scene) => this.opener.openFile(scene),
      }),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#slots.value = undefined;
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

  #attributes(): [string, string][] {
    return [...ATTRIBUTES].flatMap(([attribute, key]): [string, string][] => {
      const text = this.getAttribute(attribute);
      return text === null ? [] : [[key, text]];
    });
  }

  /** Features run only in a document, so a scene with a lesson waits for one. */
  async #readLesson(scene: Scene): Promise<() => void> {
    const features = await when(() => this.#slots.value);
    const reader = features.find(({ readLesson }) => readLesson) as Required<Running>;
    return reader.readLesson(scene);
  }

  /** Tells the host of each model once it is painted. One that was solved again is told only if its counts moved. */
  #announce(): void {
    const outcome = this.store.training.outcome.value;
    if (!outcome || outcome.problem !== this.store.problem.value) return;
    const earlier = this.#announced;
    this.#announced = outcome;
    const [type, detail] = eventOf(outcome);
    const repeated =
      earlier?.provisional && earlier.problem === outcome.problem && same(eventOf(earlier), [type, detail]);
    if (outcome !== earlier && !repeated) this.#send(type, detail);
  }

  #send<Detail>(type: string, detail: Detail): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
