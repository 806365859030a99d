import type { Lesson, Step } from "../lesson.ts";

/** Something that earns marks: a step's task, or its question. */
export interface Item {
  /** The step's index. */
  index: number;
  kind: "task" | "question";
  /** Its heading in the gradebook, which no other item has. */
  title: string;
  worth: number;
}

export function itemsOfStep({ title, check, question, marks = 1 }: Step, index: number): Item[] {
  const heading = `${index + 1}. ${title}`;
  const items: (Item | undefined)[] = [
    check && { index, kind: "task", title: heading, worth: marks },
    question && {
      index,
      kind: "question",
      title: check ? `${heading} (question)` : heading,
      worth: question.marks ?? (check ? 1 : marks),
    },
  ];
  return items.filter((item) => item !== undefined);
}

/** The items that count, in the lesson's order. */
export const itemsOf = ({ steps }: Lesson): Item[] =>
  steps.flatMap(itemsOfStep).filter(({ worth }) => worth > 0);

/** A sum of marks, rounded so that 0.1 + 0.2 is 0.3. */
export const addMarks = (marks: readonly number[]) => Number(marks.reduce((a, b) => a + b, 0).toFixed(6));
