import { batch } from "@preact/signals-core";
import type { Running } from "../features/feature.ts";
import type { ViewName } from "../scene/controls.ts";
import { policyOf } from "../scene/parts.ts";
import { allows } from "../scene/permission.ts";
import { DRAWN_COLUMNS, isDrawn, type Scene } from "../scene/scene.ts";
import { failureOf } from "../state/failure.ts";
import type { Store } from "../state/store.ts";
import type { ErrorDetail } from "./events.ts";

type LessonReader = Required<Running>["readLesson"];

/** The visitor's own part of a scene that was read during a lesson. */
const ownOf = (scene: Scene) => (scene.lesson && scene.behind) || scene;

/** Opens links, messages, attributes and files. Each is read and checked whole before it replaces anything. */
export class Opener {
  readonly #store: Store;
  readonly #readLesson: LessonReader;
  readonly #refused: (detail: ErrorDetail) => void;
  #asked = 0;
  #opened = 0;
  #reading = 0;

  constructor(store: Store, readLesson: LessonReader, refused: (detail: ErrorDetail) => void) {
    this.#store = store;
    this.#readLesson = readLesson;
    this.#refused = refused;
  }

  /** Whether any scene has been opened yet. */
  get used(): boolean {
    return this.#opened > 0;
  }

  /**
   * Opens the host's scene, at once if nothing in it must be waited for. A later scene wins. If it cannot be read,
   * nothing changes, and a message that begins with `failing` says why.
   */
  async open(read: () => Scene | Promise<Scene | undefined>, failing: string): Promise<void> {
    const store = this.#store;
    const turn = ++this.#asked;
    this.#reading++;
    store.loading.value = true;
    try {
      const reading = read();
      const scene = reading instanceof Promise ? await reading : reading;
      if (!scene) return;
      const enter = scene.lesson ? await this.#readLesson(scene) : () => store.leave();
      if (turn < this.#opened) return;
      batch(() => {
        // An embed starts with nothing to undo, however many times its host sets it up.
        store.open({ ...ownOf(scene), ...policyOf(scene) }, this.used && !store.guest.value);
        enter();
        store.selected.value = store.alert.value = undefined;
      });
      this.#opened = turn;
    } catch (error) {
      if (turn < this.#opened) return;
      const { code, message } = failureOf(error);
      store.alert.value = `${failing} ${message}`;
      this.#refused({ code, message });
    } finally {
      if (--this.#reading === 0) store.loading.value = false;
    }
  }

  /** Opens the visitor's scene file, as one edit under the policy in force. It throws if it cannot. */
  async openFile(scene: Scene): Promise<void> {
    const store = this.#store;
    const roams = scene.lesson && allows(store.hostPolicy.value, "lessons");
    const enter = roams ? await this.#readLesson(scene) : undefined;
    const own = ownOf(scene);
    batch(() => {
      store.selected.value = store.alert.value = undefined;
      if (enter) store.leave();
      store.edit(() => ({ ...own, private: own.private ?? (isTable(own) || undefined) }));
      if (store.alert.value) return;
      if (!own.view || store.shows(own.view as ViewName)) store.look({ view: own.view });
      store.saved.value = store.ownWork.value;
      enter?.();
    });
  }
}

/** Whether the points are neither a drawing nor one of the page's own data sets. */
const isTable = (scene: Scene) =>
  !scene.dataset && !(isDrawn(scene) && scene.columns.length <= DRAWN_COLUMNS.length);
