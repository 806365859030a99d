import { untracked } from "@preact/signals-core";
import { during, type Scope } from "../../../state/live.ts";
import type { Course } from "../course.ts";
import { itemsOfStep } from "../marking/items.ts";

/**
 * Writes the scene on screen into the student's answers, as a step opens and after each gesture. In practice a solved
 * task keeps the scene that solved it, so that the student is free to go on exploring.
 */
export function recordScenes(scope: Scope, course: Course): void {
  const { store } = scope;
  let recorded: unknown;
  during(scope, () => {
    const [sitting, step, work] = [course.open.value, course.working, store.work.value];
    const ofModel = step?.question?.type === "number" && !step.question.predict;
    // On leaving, the visitor's own work is back on screen a moment before the lesson is closed.
    if (!store.visit.value || !sitting?.paper?.ready || !step || !(step.check || ofModel)) return;
    if (store.history.inGesture.value || work === recorded) return;
    recorded = work;
    untracked(() => {
      const [{ paper }, index] = [sitting, sitting.step - 1];
      const edited = store.history.canUndo.value || store.history.canRedo.value;
      if (!paper.isRight(itemsOfStep(step, index)[0])) paper.recordScene(index, store.scene.value, edited);
    });
  });
}
