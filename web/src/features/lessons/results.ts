import { html, nothing } from "lit";
import { pack } from "../../scene/pack.ts";
import { writeAnswers } from "./answers.ts";
import type { Course, Sitting } from "./course.ts";
import { findings } from "./findings.ts";
import { handout } from "./handout.ts";
import { prose } from "./prose.ts";

/** Every task with its verdict, and the answers to hand in. */
export function results(course: Course, { key, lesson, marking }: Sitting) {
  const answers = marking.answers.value;
  const tasks = lesson.steps.flatMap(({ title, check }, index) =>
    check ? [{ title, step: index + 1 }] : [],
  );
  const solved = tasks.filter(({ step }) => answers.get(step)?.verdict?.solved).length;
  const waiting = [...answers.values()].some(({ verdict }) => !verdict);
  const score = `${solved} of ${tasks.length} ${tasks.length === 1 ? "task" : "tasks"} solved.`;
  const row = ({ title, step }: (typeof tasks)[number]) => {
    const answer = answers.get(step);
    const state = answer
      ? answer.verdict
        ? answer.verdict.solved
          ? "Solved"
          : "Not solved"
        : "…"
      : "Not tried";
    return html`<li>
      <div class="row"><button class="link" @click=${() => course.go(step)}>${step}. ${title}</button><b>${state}</b></div>
      ${findings(answer?.verdict)}
    </li>`;
  };
  const file = () => writeAnswers(lesson, answers);
  return html`<p role="status">${tasks.length ? (waiting ? "Training the answers again…" : score) : "This lesson has no tasks."}</p>
    <ul class="marks">${tasks.map(row)}</ul>
    ${
      answers.size
        ? html`${handout("Copy my answers", { lesson: key, step: lesson.steps.length + 1, answers: pack(file()) }, "answers.json", file)}
          <p class="help">The link and the file hold your scene for each task. Whoever opens one trains and checks them again.</p>`
        : nothing
    }
    ${lesson.credit ? html`<p class="help">${prose(lesson.credit)}</p>` : nothing}`;
}
