import { computed, effect, signal, untracked } from "@preact/signals-core";
import type { Picture } from "../engine/picture.ts";
import { HELD_OUT, type Marks } from "../scene/marks.ts";
import { during, type Scope } from "../state/live.ts";
import type { Store } from "../state/store.ts";
import { legendEntries, type MarkKind } from "./legend-entries.ts";

export interface ExtraLine {
  text: string;
  /** Any CSS colour. */
  colour: string;
  dashed?: boolean;
}

const sameKind = (a: MarkKind, b: MarkKind) =>
  a.line === b.line && a.group === b.group && a.flags === b.flags;
const hidesPoints = ({ group, flags }: MarkKind) => group !== undefined || flags === HELD_OUT;

function without(marks: Marks, off: readonly MarkKind[]): Marks {
  if (off.every(({ line }) => line)) return marks;
  const mask = off.reduce((all, { flags = 0 }) => all | flags, 0);
  const groups = new Set(off.map(({ group }) => group));
  const hidden = (row: number) => groups.has(marks.group[row]) || marks.flags[row] & mask & HELD_OUT;
  return {
    ...marks,
    x: marks.x.map((x, row) => (hidden(row) ? Number.NaN : x)),
    flags: marks.flags.map((flags) => flags & ~mask),
  };
}

/** What the legend and the views have switched off and on in the main plot. */
class Switches {
  readonly #store: Store;
  readonly #off = signal<readonly MarkKind[]>([]);
  readonly #veils = signal(0);
  /** While a view asks the visitor to guess, nothing on the plot or in the results gives the model away. */
  readonly veiled = computed(() => this.#veils.value > 0);
  /** A template that takes the caption's place under the plot, where it is in sight during a drag. */
  readonly remark = signal<(() => unknown) | undefined>(undefined);
  /** A shade that a view puts in the place of the classes' tint. */
  readonly backdrop = signal<Picture["tint"]>(undefined);
  /** The lines that a view draws among the points, for the legend to name. */
  readonly extraLines = signal<readonly ExtraLine[]>([]);
  /** The marks that are left to draw, and so to pick up. */
  readonly marks = computed(() =>
    without(
      this.#store[this.veiled.value || this.#store.training.sketched.value ? "plainMarks" : "marks"].value,
      this.#off.value,
    ),
  );
  readonly linesOff = computed(() => this.#off.value.flatMap(({ line }) => line ?? []));

  constructor(store: Store) {
    this.#store = store;
  }

  /** Veils the model whenever `wanted` holds, until the scope ends. */
  veil(scope: Pick<Scope, "signal">, wanted: () => boolean): void {
    const held = computed(wanted);
    during(scope, () => {
      if (!held.value) return;
      this.#veils.value = this.#veils.peek() + 1;
      return () => {
        this.#veils.value = this.#veils.peek() - 1;
      };
    });
  }

  isOn(kind: MarkKind): boolean {
    return !this.#off.value.some((each) => sameKind(each, kind));
  }

  toggle(kind: MarkKind): void {
    const others = this.#off.value.filter((each) => !sameKind(each, kind));
    this.#off.value = this.isOn(kind) ? [...others, kind] : others;
  }

  /**
   * A kind of mark comes back once the legend has no switch for it. Hidden points also come back with any change to
   * the data, which may give their group's number to other points.
   */
  start(): () => void {
    const store = this.#store;
    const keepOff = (wanted: (kind: MarkKind) => boolean) => {
      const off = this.#off.value;
      if (!off.every(wanted)) this.#off.value = off.filter(wanted);
    };
    const hasSwitch = (kind: MarkKind) =>
      store.shows("legend") && legendEntries(store).some((entry) => sameKind(entry, kind));
    const stops = [
      effect(() => keepOff(hasSwitch)),
      effect(() => {
        void store.data.value;
        untracked(() => keepOff((kind) => !hidesPoints(kind)));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }
}

const all = new WeakMap<Store, Switches>();

export function switchesOf(store: Store): Switches {
  if (!all.has(store)) all.set(store, new Switches(store));
  return all.get(store) as Switches;
}
