import { computed, effect, signal } from "@preact/signals-core";
import type { Place } from "../scene/plane.ts";
import { DRAWN_CLASSES } from "../scene/scene.ts";
import { Workspace } from "./workspace.ts";

export type Tool = "point" | "spray" | "move" | "erase" | "relabel";

/** A workspace with what the visitor has in hand: the tool, the selection and the pointer. None of that is stored. */
export class Workbench extends Workspace {
  /** On someone else's page, the plot takes a finger only once it has been `visited`, by a tap or the focus. */
  readonly guest = signal(true);
  readonly visited = signal(false);
  readonly awake = computed(() => !this.guest.value || this.visited.value);

  readonly tool = signal<Tool>("point");
  /** The index, in `scene.classes`, of the class being drawn. */
  readonly brush = signal(0);
  /** The class being drawn. */
  readonly label = computed(() => {
    const { classes } = this.scene.value;
    return classes[this.brush.value] ?? classes[0] ?? DRAWN_CLASSES[0];
  });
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

  /** Erasing renumbers the rows, so the selection follows its point, or ends with it. */
  protected keepSelection(): () => void {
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
