import { batch, computed, signal } from "@preact/signals-core";
import type { Scaling } from "../../../wasm/src/types.ts";
import type { ControlKey } from "../scene/controls.ts";
import { invalid } from "../scene/invalid.ts";
import { bare, OUTLOOK_KEYS, policyOf, workOf } from "../scene/parts.ts";
import {
  allows,
  forbiddenChanges,
  isLocked,
  type Rules,
  shows,
  withSettingsKept,
} from "../scene/permission.ts";
import { resolveScene } from "../scene/resolve.ts";
import { same } from "../scene/same.ts";
import {
  isFixedScaling,
  type Outlook,
  type Policy,
  type Scene,
  type SceneOptions,
  type Work,
} from "../scene/scene.ts";
import { derive } from "./derive.ts";
import { failureOf } from "./failure.ts";
import { changed, type Desk, freshDesk, History } from "./history.ts";
import { Progress } from "./progress.ts";

/** The open step of a lesson. */
export interface Visit {
  /** The value of a scene's `lesson`. */
  lesson: string;
  /** The lesson's key in `progress`. */
  id: string;
  /** From 1. */
  step: number;
  /** The step's rules, which take the place of the host's `controls` and `locked`. */
  rules: Rules;
}

const placeOf = (visit?: Visit) =>
  visit && { lesson: visit.lesson, step: visit.step > 1 ? visit.step : undefined };

/** The four kinds of state, and the only ways to change them: work, outlook, policy and progress. */
export class Workspace {
  readonly history = new History(resolveScene({}));
  readonly progress = new Progress();
  /** A message about something that could not be done. It goes with the next edit that can. */
  readonly alert = signal<string | undefined>(undefined);

  readonly #host = signal<Policy & Rules>({});
  /** While a lesson is open: its step, and the visitor's own desk, which waits behind it. */
  readonly #lesson = signal<{ visit: Visit; own: Desk } | undefined>(undefined);
  readonly #ownDesk = computed(() => this.#lesson.value?.own ?? this.history.desk.value);

  readonly visit = computed(() => this.#lesson.value?.visit);
  readonly work = computed(() => this.history.desk.value.work);
  readonly outlook = computed(() => this.history.desk.value.outlook);
  readonly ownWork = computed(() => this.#ownDesk.value.work);
  readonly hostPolicy = computed(() => policyOf(this.#host.value));
  readonly rules = computed((): Rules => this.visit.value?.rules ?? this.#host.value);

  /** The policy in force: the host's, with any lesson's step laid over it. */
  readonly policy = computed((): Policy => {
    const { controls, locked } = this.rules.value;
    return { ...this.hostPolicy.value, controls, locked };
  });

  /** All that is on screen, as one value to read. */
  readonly scene = computed(
    (): Scene => ({
      ...this.work.value,
      ...this.outlook.value,
      ...this.policy.value,
      ...placeOf(this.visit.value),
    }),
  );

  /** The visitor's own scene under the host's policy. In a lesson it is the one behind, with the place noted. */
  readonly ownScene = derive(
    () => [this.ownWork.value, this.#ownDesk.value.outlook, this.hostPolicy.value, this.visit.value],
    (): Scene => ({
      ...this.ownWork.value,
      ...this.#ownDesk.value.outlook,
      ...this.hostPolicy.value,
      ...placeOf(this.visit.value),
    }),
  );

  /** The one scene from which `open` and the lesson bring the same screen back. */
  readonly snapshot = computed((): Scene => {
    const own = this.ownScene.value;
    if (!this.visit.value) return own;
    return { ...bare(this.scene.value), ...policyOf(own), ...placeOf(this.visit.value), behind: bare(own) };
  });

  shows(key: ControlKey): boolean {
    return shows(this.rules.value, key);
  }

  isLocked(key: ControlKey): boolean {
    return isLocked(this.rules.value, key);
  }

  allows(key: ControlKey): boolean {
    return allows(this.rules.value, key);
  }

  /** Whether `edit` would accept a change. */
  permits(change: (scene: Scene) => Scene): boolean {
    try {
      return Boolean(this.#checked(change(this.scene.value)));
    } catch {
      return false;
    }
  }

  /** One step of undo. A change that throws, or that the rules forbid, shows a message and changes nothing. */
  edit(change: (scene: Scene) => Scene, scaling?: Scaling): void {
    try {
      this.history.commit(this.#checked(change(this.scene.value), scaling));
      this.alert.value = undefined;
    } catch (error) {
      this.alert.value = failureOf(error).message;
    }
  }

  /** Changes the outlook, which Undo leaves alone. */
  look(change: Partial<Outlook>): void {
    const locked = OUTLOOK_KEYS.some((key) => key in change && this.isLocked(key));
    if (!locked) this.history.commit({ ...this.scene.value, ...change });
  }

  /**
   * Takes a checked scene from the host as the visitor's own, and leaves any lesson open. If it is `undoable`, Undo
   * leads back to as much of the earlier work as the new policy permits.
   */
  open(scene: Scene, undoable: boolean): void {
    const host = { ...policyOf(scene), view: scene.view };
    const earlier = this.#ownDesk.value;
    const next = undoable || earlier.past.length ? changed(earlier, scene) : freshDesk(scene);
    // A new object even for equal work, so that it is trained again and the host gets `svm-trained`.
    const work = workOf(scene);
    const reachable = (stop: { work: Work }) => !forbiddenChanges(host, work, stop.work).length;
    const own = {
      ...next,
      work,
      start: work,
      past: next.past.filter(reachable),
      future: next.future.filter(reachable),
    };
    batch(() => {
      if (!same(host, this.#host.value)) this.#host.value = host;
      if (this.#lesson.value) this.#lesson.value = { ...this.#lesson.value, own };
      else this.history.replace(own);
    });
  }

  /** Shows a lesson's step, which begins as `start`. The visitor's own work and its undo steps wait for `leave`. */
  enter(visit: Visit, start: Scene, resumed = start): void {
    batch(() => {
      this.#lesson.value = { visit, own: this.#ownDesk.value };
      this.history.replace(freshDesk(resumed, start));
    });
  }

  leave(): void {
    const lesson = this.#lesson.value;
    if (!lesson) return;
    batch(() => {
      this.#lesson.value = undefined;
      this.history.replace(lesson.own);
    });
  }

  /** A proposed scene as the rules allow it. Its fixed scaling is no change of the visitor's if it equals `scaling`. */
  #checked(proposed: Scene, scaling: SceneOptions["scale"] = this.work.value.options.scale): Scene {
    const [rules, { start, outlook }] = [this.rules.value, this.history.desk.value];
    const vouched = isFixedScaling(scaling) ? scaling : undefined;
    const kept = withSettingsKept(rules, start, proposed, vouched);
    if (forbiddenChanges(rules, start, kept, vouched).length) {
      throw invalid(
        `${this.visit.value ? "This step" : "This page"} is set up so that this cannot be changed.`,
      );
    }
    return { ...kept, view: outlook.view };
  }
}
