// What each page of a lesson puts on screen, and under which rules.
import type { Rules } from "../../scene/permission.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Review } from "./class/review.ts";
import { identityOf } from "./digest.ts";
import type { Lesson, Step } from "./lesson.ts";
import { frozen, rulesOf } from "./step-rules.ts";
import type { Paper } from "./student/paper.ts";

interface Place {
  /** The scene's `lesson`. */
  key: string;
  lesson: Lesson;
  /** From 1. The number after the last step's is the page of results. */
  step: number;
}

/** A lesson that is open, with either the student's own answers or someone's to look at. */
export type Sitting = Place & ({ paper: Paper; review?: undefined } | { review: Review; paper?: undefined });

export interface Stage {
  start: Scene;
  scene: Scene;
  rules: Rules;
  /** Whether the plot shows the points alone. */
  veiled: boolean;
}

/** What a step needs from the student before they can work on it. */
export function awaited(paper: Paper, index: number): "name" | "prediction" | undefined {
  const { personal, before } = paper.lesson.steps[index];
  if (personal && !identityOf(paper.student)) return "name";
  return before && !paper.answers.value[index]?.reply ? "prediction" : undefined;
}

/** A marker sees the settings and the results, whichever of them the step showed to the student. */
const FOR_MARKERS = ["readout", "kernel", "gamma", "degree", "coef0", "cost", "nu", "epsilon"];

function reviewRules({ scene: { controls } }: Step, { handout }: Lesson): Rules {
  return frozen(controls && [...controls, ...(handout ? [] : FOR_MARKERS)]);
}

export function stageOf({ lesson, step, paper, review }: Sitting): Stage {
  const index = Math.min(step, lesson.steps.length) - 1;
  const shown = lesson.steps[index];
  const attempt = paper ? paper.attempt(index) : review.attempts[index];
  const waiting = paper ? awaited(paper, index) : shown.before && !attempt.reply;
  const given = (waiting && shown.before) || shown.scene;
  const results = step > lesson.steps.length;
  const answer = review && !shown.check ? (attempt.replyScene ?? attempt.scene) : attempt.scene;
  const scene = { ...((!waiting && answer) || given), view: results ? undefined : given.view };
  const own = results || waiting ? frozen([]) : review ? reviewRules(shown, lesson) : rulesOf(shown);
  return {
    start: paper && !results ? given : scene,
    scene,
    rules: {
      ...own,
      controls: own.controls && [...own.controls, "legend", "viewport"],
      formulas: shown.formulas,
    },
    veiled: Boolean(waiting && shown.question?.hideModel),
  };
}
