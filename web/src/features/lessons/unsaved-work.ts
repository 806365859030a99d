import { computed } from "@preact/signals-core";
import { during, type Scope } from "../../state/live.ts";
import { CATALOGUE } from "./catalogue.ts";
import type { Course } from "./course.ts";
import type { Draft } from "./editor/draft.ts";
import { isUnsaved, standingAt } from "./student/standing.ts";

/** Homework, a lesson being written and marks that were given all say when they are unsaved, and ask before closing. */
export function guardUnsavedWork(scope: Scope, course: Course, draft: Draft): void {
  const { progress } = scope.store;
  const homework = computed(() => {
    const open = course.open.value;
    // A built-in lesson is homework once the student has signed it.
    const signed = open?.paper && CATALOGUE.has(open.key) && open.paper.student;
    const all = [
      ...course.shelf.entries.value,
      ...(signed ? [{ ...open.lesson, key: open.key, place: open.paper.place }] : []),
    ];
    const reachable = all.filter(
      ({ key, id }) => (course.roams || key === open?.key) && id !== draft.source.value?.id,
    );
    return reachable.filter(({ place }) => isUnsaved(standingAt(progress, place)));
  });
  const risks = computed(() => [
    ...homework.value.map(({ key, title }) => ({
      text: `Your work on “${title}” is not saved or copied.`,
      label: "Go to your answers",
      act: () => course.enter({ lesson: key, step: Infinity }),
    })),
    ...(course.roams && draft.unsaved
      ? [
          {
            text: "The lesson that you are writing is not saved.",
            label: "Go to the editor",
            act: () => draft.write(),
          },
        ]
      : []),
    ...(course.roll.given.value.unsaved
      ? [
          {
            text: "Your marking is not saved.",
            label: "Go to the class",
            act: () => (course.roll.shown.value = true),
          },
        ]
      : []),
  ]);
  during(scope, () => {
    progress.risks.value = risks.value;
  });
}
