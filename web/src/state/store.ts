import { batch, computed, signal } from "@preact/signals-core";
import { Engine } from "../engine/client.ts";
import type { Serve } from "../engine/connection.ts";
import { frameOf } from "../scene/frame.ts";
import type { Palette } from "../scene/palette.ts";
import type { Place } from "../scene/plane.ts";
import { type Problem, trainingData, trainingOptions, weightsColumn } from "../scene/problem.ts";
import { same } from "../scene/same.ts";
import { isDrawn, isFixedScaling, type Scene, taskOf, type Work, withOptions } from "../scene/scene.ts";
import { fitViewport } from "../scene/viewport.ts";
import { derive } from "./derive.ts";
import { flagged, marksOf } from "./plotted.ts";
import { Training } from "./training.ts";
import { Workbench } from "./workbench.ts";

/** All that one playground knows. To its workbench it adds what follows from the scene: the model and the marks. */
export class Store extends Workbench {
  /** Present while the element is in a document. */
  readonly engine = signal<Engine | undefined>(undefined);
  /** No training starts while a scene is being read, or while the playground is paused. */
  readonly loading = signal(false);
  readonly paused = signal(false);
  readonly active = computed(() => !this.loading.value && !this.paused.value);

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
    // Marking can recompute the scaling only of the starting points, so the rules accept no other as unedited.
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

  /** Notes that the scene file was saved. A frame may block a download silently, so there it does not count. */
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
    const stops = [this.training.start(engine), this.keepSelection()];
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
}
