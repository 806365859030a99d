import { batch, computed, effect, signal } from "@preact/signals-core";
import { Engine } from "../engine/client.ts";
import type { Serve } from "../engine/connection.ts";
import { frameOf } from "../scene/frame.ts";
import type { Palette } from "../scene/palette.ts";
import type { Place } from "../scene/plane.ts";
import { type Problem, trainingData, trainingOptions, weightsColumn } from "../scene/problem.ts";
import { same } from "../scene/same.ts";
import {
  DRAWN_CLASSES,
  isDrawn,
  isFixedScaling,
  type Scene,
  taskOf,
  type Work,
  withOptions,
} from "../scene/scene.ts";
import { fitViewport } from "../scene/viewport.ts";
import { derive } from "./derive.ts";
import { flagged, marksOf } from "./plotted.ts";
import { Training } from "./training.ts";
import { Workspace } from "./workspace.ts";

export type Tool = "point" | "spray" | "move" | "erase" | "relabel";

/** Everything that one playground knows: its workspace, what is derived from it, and what lasts only for a visit. */
export class Store extends Workspace {
  /** Present while the element is in a document. */
  readonly engine = signal<Engine | undefined>(undefined);
  /** No training starts while a scene is being read, or while the playground is paused. */
  readonly loading = signal(false);
  readonly paused = signal(false);
  readonly active = computed(() => !this.loading.value && !this.paused.value);

  /** On someone else's page, the plot takes a finger only once it has been `visited`, by a tap or the focus. */
  readonly guest = signal(true);
  readonly visited = signal(false);
  readonly awake = computed(() => !this.guest.value || this.visited.value);

  readonly tool = signal<Tool>("point");
  /** The index, in `scene.classes`, of the class being drawn. */
  readonly brush = signal(0);
  readonly snap = signal(false);
  /** The cost to go back to when the hard margin is turned off. */
  softCost = 1;
  /** A row of `scene.points`. */
  readonly selected = signal<number | undefined>(undefined);
  readonly pointer = signal<Place | undefined>(undefined);
  /** Whether the keyboard is in use on the plot, and where it left its cursor. */
  readonly keyboard = signal(false);
  readonly cursor = signal<Place | undefined>(undefined);
  /** A line for screen readers alone. */
  readonly spoken = signal("");

  /** The main plot's size, theme and pixel density, once it is on screen. */
  readonly size = signal<{ width: number; height: number } | undefined>(undefined);
  readonly palette = signal<Palette | undefined>(undefined);
  readonly density = signal(1);

  /** The work as it was when its scene file was last saved or opened. */
  readonly saved = signal<Work | undefined>(undefined);
  /** False where the page has found that its address cannot hold the visitor's work. */
  readonly inAddress = signal(true);
  /** Whether the tab keeps the work across a reload. */
  readonly reloadable = signal(false);

  readonly task = computed(() => taskOf(this.scene.value.options.type));
  readonly folds = computed(() => this.scene.value.options.cross);
  readonly theme = computed(() => this.scene.value.theme);
  readonly presenting = computed(() => Boolean(this.scene.value.present));
  readonly controls = computed(() => this.policy.value.controls);
  readonly locked = computed(() => this.policy.value.locked);
  readonly editable = computed(() => this.allows("points"));
  readonly label = computed(() => {
    const { classes } = this.scene.value;
    return classes[this.brush.value] ?? classes[0] ?? DRAWN_CLASSES[0];
  });

  readonly data = derive(
    () => {
      const { points, columns, target, predictors, subset, holdout, split } = this.scene.value;
      return [
        points,
        columns,
        target,
        predictors,
        subset,
        holdout,
        split,
        this.task.value,
        weightsColumn(this.scene.value),
      ];
    },
    () => trainingData(this.scene.value),
  );

  readonly problem = derive<Problem>(
    () => [this.data.value, this.scene.value.options, this.scene.value.seed],
    () => ({ data: this.data.value, options: trainingOptions(this.scene.value, this.data.value) }),
  );

  readonly training: Training = new Training(this);

  /** The fit of the scene on screen; `undefined` from an edit until its model arrives. */
  readonly fit = computed(() => {
    const outcome = this.training.outcome.value;
    return outcome?.problem === this.problem.value ? outcome.fit : undefined;
  });

  readonly frame = derive(
    () => [this.size.value, this.scene.value.viewport, this.#equalAxes()],
    () => {
      const size = this.size.value;
      return size && frameOf(this.scene.value.viewport, size.width, size.height, this.#equalAxes());
    },
  );

  /** The last outcome, which may be an edit behind, unless it is of another table or task altogether. */
  readonly shown = computed(() => {
    const outcome = this.training.outcome.value;
    const kind = ({ dataset, target, predictors, options }: Scene) =>
      JSON.stringify([dataset, target, predictors, taskOf(options.type)]);
    return outcome && kind(outcome.scene) === kind(this.scene.value) ? outcome : undefined;
  });

  readonly plainMarks = derive(
    () => [this.data.value, this.scene.value.axes, this.scene.value.components, this.scene.value.classes],
    () => marksOf(this.scene.value, this.data.value),
  );

  readonly marks = derive(
    () => [this.plainMarks.value, this.shown.value],
    () => {
      const [marks, shown] = [this.plainMarks.value, this.shown.value];
      return shown?.fit
        ? flagged(marks, shown.fit.flags, this.scene.value.points, shown.scene.points)
        : marks;
    },
  );

  /** An edit to the points. It first fixes the scaling, so that moving one point does not move the others. */
  editPoints(change: (scene: Scene) => Scene): void {
    const [{ start, work }, fit] = [this.history.desk.value, this.fit.value];
    // Only the numbers of the model at the start can be checked by whoever marks the work.
    const atStart = same(
      { ...start, options: undefined, classes: [] },
      { ...work, options: undefined, classes: [] },
    );
    const vouched = atStart && fit && !isFixedScaling(work.options.scale) ? fit.scaling : undefined;
    this.edit((scene) => {
      const changed = change(scene);
      return changed === scene ? scene : this.withScaling(changed);
    }, vouched);
  }

  /** A frame may drop a download without a word, so there the work still counts as unsaved. */
  markSaved(): void {
    if (parent === window) this.saved.value = this.ownWork.value;
  }

  /** Fits the plot to the data, if a place is out of sight. */
  reveal(place: Place): void {
    const { x, y } = this.frame.value?.window ?? this.scene.value.viewport;
    const inside = [x, y].every(([low, high], axis) => low < place[axis] && place[axis] < high);
    if (!inside) this.look({ viewport: fitViewport(this.scene.value) });
  }

  /** Writes the numbers of the present model's scaling into a scene that only says to scale. */
  withScaling(scene: Scene): Scene {
    const { scale } = scene.options;
    const fit = this.fit.value;
    return fit && scale !== false && !isFixedScaling(scale)
      ? withOptions(scene, { scale: fit.scaling })
      : scene;
  }

  /** Starts training. The function returned stops it, and frees the worker's share. */
  connect(serve: Serve): () => void {
    const engine = new Engine(serve, (reason) => this.training.recover(reason));
    this.engine.value = engine;
    const stops = [this.training.start(engine), this.#keepSelection()];
    return () => {
      for (const stop of stops) stop();
      batch(() => {
        this.engine.value = this.training.outcome.value = this.training.picture.value = undefined;
      });
      engine.close();
    };
  }

  #equalAxes(): boolean {
    return isDrawn(this.scene.value) && this.scene.value.options.scale === false;
  }

  /** Erasing renumbers the rows, so the selection follows its point, or ends with it. */
  #keepSelection(): () => void {
    let before = this.scene.peek().points;
    return effect(() => {
      const { points } = this.scene.value;
      const row = this.selected.peek();
      if (row !== undefined && row < before.length && points.length !== before.length) {
        const now = points.indexOf(before[row]);
        this.selected.value = now < 0 ? undefined : now;
      }
      before = points;
    });
  }
}
