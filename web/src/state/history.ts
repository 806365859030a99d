import { batch, computed, signal } from "@preact/signals-core";
import { presentationOf, type Scene } from "../scene/scene.ts";
import { derive } from "./derive.ts";

export const UNDO_DEPTH = 200;

/** What a branch and the scene behind it have in common. */
export const carried = ({ lesson, step, answers, theme, present }: Scene) => ({
  lesson,
  step,
  answers,
  theme,
  present,
});

/** The current scene, with one step of undo for each gesture. */
export class History {
  readonly #scene;
  readonly #past = signal<readonly Scene[]>([]);
  readonly #future = signal<readonly Scene[]>([]);
  /** While a gesture lasts: whether it has changed the scene yet. */
  readonly #changed = signal<boolean | undefined>(undefined);

  /** What a branch has set aside. */
  readonly #trunk = signal<{ scene: Scene; past: readonly Scene[]; future: readonly Scene[] } | undefined>(
    undefined,
  );

  readonly scene = computed(() => this.#scene.value);
  readonly branched = computed(() => this.#trunk.value !== undefined);
  /** The visitor's own scene: in a lesson, the one that waits behind it, with the lesson's place noted. */
  readonly own = derive(
    () =>
      this.#trunk.value
        ? [this.#trunk.value, ...Object.values(carried(this.#scene.value))]
        : [this.#scene.value],
    (): Scene => {
      const [trunk, scene] = [this.#trunk.value, this.#scene.value];
      return trunk ? { ...trunk.scene, ...carried(scene) } : scene;
    },
  );
  readonly inGesture = computed(() => this.#changed.value !== undefined);
  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);

  constructor(scene: Scene) {
    this.#scene = signal(scene);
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
    batch(() => {
      if (this.#changed.value) {
        this.undo();
        this.#future.value = [];
      }
      this.end();
    });
  }

  commit(scene: Scene): void {
    if (scene === this.#scene.value) return;
    batch(() => {
      if (!this.#changed.value)
        this.#past.value = [...this.#past.value.slice(1 - UNDO_DEPTH), this.#scene.value];
      if (this.inGesture.value) this.#changed.value = true;
      if (this.canRedo.value) this.#future.value = [];
      this.#scene.value = scene;
    });
  }

  /** Changes the scene without a step of undo, as panning does. */
  amend(scene: Scene): void {
    this.#scene.value = scene;
  }

  /** Starts afresh from `scene`. The visitor's own scene and its undo steps wait for `rejoin`. */
  branch(scene: Scene): void {
    batch(() => {
      this.#trunk.value ??= { scene: this.#scene.value, past: this.#past.value, future: this.#future.value };
      this.#restart(scene, [], []);
    });
  }

  /** Goes back to the visitor's own scene, if a branch has set it aside. */
  rejoin(): void {
    const trunk = this.#trunk.value;
    if (!trunk) return;
    batch(() => {
      this.#restart(this.own.value, trunk.past, trunk.future);
      this.#trunk.value = undefined;
    });
  }

  undo(): void {
    this.#travel("back");
  }

  redo(): void {
    this.#travel("forward");
  }

  #restart(scene: Scene, past: readonly Scene[], future: readonly Scene[]): void {
    this.#scene.value = scene;
    this.#past.value = past;
    this.#future.value = future;
    this.end();
  }

  #travel(direction: "back" | "forward"): void {
    const [from, to] = direction === "back" ? [this.#past, this.#future] : [this.#future, this.#past];
    const scene = from.value.at(-1);
    if (!scene) return;
    batch(() => {
      this.end();
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.#scene.value];
      this.#scene.value = { ...scene, ...presentationOf(this.#scene.value) };
    });
  }
}
