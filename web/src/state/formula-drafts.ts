import { batch, computed, signal } from "@preact/signals-core";
import { SvmError } from "../../../wasm/src/error.ts";
import type { Objection } from "../engine/kernel-jobs.ts";
import { type FormulaKey, readFormula, textsOf, withFormulas } from "../scene/formulas.ts";
import { trainingOptions } from "../scene/problem.ts";
import { same } from "../scene/same.ts";
import { Scheduler } from "./scheduler.ts";
import type { Store } from "./store.ts";

/** In milliseconds. Keystrokes with no longer a pause between them are one step of undo. */
const PAUSE = 700;

/** What is in the boxes, and has not reached the scene. */
interface Draft {
  texts: readonly string[];
  /** What it was typed over. Once the scene holds anything else, as after Undo, the draft is dropped. */
  over: unknown[];
  /** Whether it was turned down, and is not just on its way. */
  refused: boolean;
  objection?: Objection;
}

/** Empty boxes at the end of a transform are room for more coordinates, and no part of it. */
const filledOf = (texts: readonly string[]) =>
  texts.slice(
    0,
    1 +
      Math.max(
        0,
        texts.findLastIndex((text) => text.trim()),
      ),
  );

/** Lets a formula into the scene only once it is complete, so that the last good model stays while it is typed. */
class FormulaDrafts {
  readonly #store: Store;
  readonly #drafts = signal<Partial<Record<FormulaKey, Draft>>>({});
  readonly #vetting = new Scheduler<Objection | undefined>();
  #pause?: ReturnType<typeof setTimeout>;

  /** The key whose boxes hold something other than what the picture shows. */
  readonly unfinished = computed(() =>
    (["formula", "transform"] as const).find((key) => this.of(key)?.refused),
  );
  /** The rows that show why. */
  readonly rows = computed(
    () => (this.unfinished.value && this.of(this.unfinished.value)?.objection?.rows) || [],
  );

  constructor(store: Store) {
    this.#store = store;
  }

  of(key: FormulaKey): Draft | undefined {
    const draft = this.#drafts.value[key];
    return draft && same(draft.over, this.#present(key)) ? draft : undefined;
  }

  texts(key: FormulaKey): readonly string[] {
    return this.of(key)?.texts ?? textsOf(this.#store.scene.value.options, key);
  }

  type(key: FormulaKey, texts: readonly string[]): void {
    const store = this.#store;
    const [scene, engine] = [store.scene.value, store.engine.value];
    const filled = filledOf(texts);
    if (same(filled, textsOf(scene.options, key))) return void this.#accept(key, texts);
    const complete = filled.every((text) => !(readFormula(scene, key, text) instanceof SvmError));
    const draft = { texts, over: this.#present(key), refused: !complete || Boolean(this.of(key)?.refused) };
    this.#set(key, draft);
    if (!complete || !engine) return void this.#vetting.clear();
    const options = trainingOptions(withFormulas(scene, key, filled), store.data.value);
    this.#vetting.ask(() => ({
      run: (signal) => engine.run("vetFormula", options, { signal }),
      finish: ({ value: objection }) => {
        if (this.of(key) !== draft) return;
        if (objection) this.#set(key, { ...draft, refused: true, objection });
        else this.#commit(key, texts);
      },
    }));
  }

  /** Puts the scene's own formulas back in the boxes. */
  discard(key: FormulaKey): void {
    this.#set(key, undefined);
  }

  /** Ends the step of undo, as leaving the box does. */
  finish(): void {
    if (this.#pause === undefined) return;
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#store.history.end();
  }

  #commit(key: FormulaKey, texts: readonly string[]): void {
    const store = this.#store;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.finish(), PAUSE);
    batch(() => {
      store.history.begin();
      store.edit((scene) => withFormulas(scene, key, filledOf(texts)));
      this.#accept(key, texts);
    });
  }

  /** Shows the scene's own formulas, followed by any empty boxes that end `texts`. */
  #accept(key: FormulaKey, texts: readonly string[]): void {
    const empty = texts.slice(filledOf(texts).length);
    const kept = [...textsOf(this.#store.scene.value.options, key), ...empty];
    this.#set(key, empty.length ? { texts: kept, over: this.#present(key), refused: false } : undefined);
  }

  #present(key: FormulaKey): unknown[] {
    const { options, lesson, step } = this.#store.scene.value;
    return [textsOf(options, key), lesson, step];
  }

  #set(key: FormulaKey, draft: Draft | undefined): void {
    this.#drafts.value = { ...this.#drafts.peek(), [key]: draft };
  }
}

const all = new WeakMap<Store, FormulaDrafts>();

export function draftsOf(store: Store): FormulaDrafts {
  if (!all.has(store)) all.set(store, new FormulaDrafts(store));
  return all.get(store) as FormulaDrafts;
}
