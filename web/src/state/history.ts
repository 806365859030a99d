import { batch, computed, signal } from "@preact/signals-core";
import { OUTLOOK_KEYS, outlookOf, workOf } from "../scene/parts.ts";
import { same } from "../scene/same.ts";
import { LIMITS, type Outlook, type Scene, type Work } from "../scene/scene.ts";

/** A work to go back to, with the outlook on it. */
interface Stop {
  work: Work;
  outlook: Outlook;
  /** The keys of the outlook that the edit itself changed, as loading another table does. */
  reframed: (keyof Outlook)[];
}

/** One piece of work, the outlook on it, and its steps of undo. */
export interface Desk {
  /** The work as the host or the lesson gave it. What may change is measured from here. */
  start: Work;
  work: Work;
  outlook: Outlook;
  past: readonly Stop[];
  future: readonly Stop[];
}

export function freshDesk(scene: Scene, start: Work = scene): Desk {
  return { start: workOf(start), work: workOf(scene), outlook: outlookOf(scene), past: [], future: [] };
}

/** The desk after a change. One that leaves the work as it was adds no step of undo. */
export function changed(desk: Desk, scene: Scene, withinStep = false): Desk {
  const [work, outlook] = [workOf(scene), outlookOf(scene)];
  const reframed = OUTLOOK_KEYS.filter((key) => !same(outlook[key], desk.outlook[key]));
  const looked = reframed.length ? { ...desk, outlook } : desk;
  if (same(work, desk.work)) return looked;
  const stop = { work: desk.work, outlook: desk.outlook, reframed };
  return {
    ...looked,
    work,
    future: [],
    past: withinStep ? desk.past : [...desk.past.slice(1 - LIMITS.undo), stop],
  };
}

/** The desk after one Undo or Redo. A later zoom or slice stays, unless its axes belong to other columns. */
function travelled(desk: Desk, from: "past" | "future", to: "past" | "future"): Desk {
  const stop = desk[from].at(-1);
  if (!stop) return desk;
  const shape = ({ columns, target, predictors }: Work) => [columns, target, predictors];
  const stranded = !same(shape(stop.work), shape(desk.work)) && !same(stop.outlook.axes, desk.outlook.axes);
  const keys = (stranded ? OUTLOOK_KEYS : stop.reframed).filter((key) => key !== "view");
  return {
    ...desk,
    work: stop.work,
    outlook: { ...desk.outlook, ...Object.fromEntries(keys.map((key) => [key, stop.outlook[key]])) },
    [from]: desk[from].slice(0, -1),
    [to]: [...desk[to], { work: desk.work, outlook: desk.outlook, reframed: keys }],
  };
}

/** The desk on screen, with one step of undo for each gesture. */
export class History {
  readonly #desk;
  /** While a gesture lasts: whether it has changed the work yet. */
  readonly #changed = signal<boolean | undefined>(undefined);

  readonly desk = computed(() => this.#desk.value);
  readonly inGesture = computed(() => this.#changed.value !== undefined);
  readonly canUndo = computed(() => this.#desk.value.past.length > 0);
  readonly canRedo = computed(() => this.#desk.value.future.length > 0);

  constructor(scene: Scene) {
    this.#desk = signal(freshDesk(scene));
  }

  /** The commits from here to `end` undo as one. */
  begin(): void {
    this.#changed.value ??= false;
  }

  end(): void {
    this.#changed.value = undefined;
  }

  /** Ends a gesture and takes back what it did. */
  abandon(): void {
    const desk = this.#desk.value;
    this.replace(this.#changed.value ? { ...travelled(desk, "past", "future"), future: [] } : desk);
  }

  commit(scene: Scene): void {
    const before = this.#desk.value;
    const after = changed(before, scene, this.#changed.value);
    batch(() => {
      if (this.inGesture.value && after.work !== before.work) this.#changed.value = true;
      this.#desk.value = after;
    });
  }

  undo(): void {
    this.replace(travelled(this.#desk.value, "past", "future"));
  }

  redo(): void {
    this.replace(travelled(this.#desk.value, "future", "past"));
  }

  /** Puts another desk on screen, which ends any gesture. */
  replace(desk: Desk): void {
    batch(() => {
      this.end();
      this.#desk.value = desk;
    });
  }
}
