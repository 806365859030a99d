// What a step asks of the student: their name, a reply to a question, a task, or just to try something.
import { html, nothing } from "lit";
import { plural } from "../../../ui/format.ts";
import type { Course } from "../course.ts";
import { findings, TICK } from "../findings.ts";
import { type Item, itemsOf, itemsOfStep } from "../marking/items.ts";
import { prose } from "../prose.ts";
import type { Question } from "../question.ts";
import { awaited } from "../staging.ts";
import { isUntouched } from "../step-rules.ts";
import { nameBox } from "./hand-in.ts";
import type { Paper } from "./paper.ts";
import { numberFault, replyForm } from "./reply-form.ts";

const hintOf = (hint?: string) =>
  hint ? html`<details><summary>Hint</summary><p>${prose(hint)}</p></details>` : nothing;

function lead(word: string, { lesson }: Paper, item?: Item) {
  const weighted = lesson.graded || itemsOf(lesson).some(({ worth }) => worth !== 1);
  return html`<b>${word}${weighted && item?.worth ? ` (${item.worth} ${plural(item.worth, "mark")})` : ""}.</b>`;
}

/** Puts the step's own scene back, as one step of undo, and with it the answer. */
function resetButton({ store }: Course, paper: Paper, index: number) {
  const step = paper.lesson.steps[index];
  const { scene = step.scene } = paper.attempt(index);
  if (isUntouched(step, scene) && isUntouched(step, store.scene.value)) return nothing;
  const reset = () => {
    if (step.check) paper.recordScene(index, step.scene, false);
    store.edit(() => step.scene);
  };
  return html`<button class="link" @click=${reset}>Reset this step</button>`;
}

function taskBox(course: Course, paper: Paper, index: number, item?: Item) {
  const { ask, hint, explanation } = paper.lesson.steps[index];
  const [mark, solved] = [item && paper.markOf(item), paper.isRight(item)];
  const kept = mark?.attempt.scene;
  const onScreen =
    !solved || (kept && isUntouched({ ...paper.lesson.steps[index], scene: kept }, course.store.scene.value));
  return html`<div class="ask ${solved ? "solved" : ""}">
    <p>${lead(item ? "Task" : "Try it", paper, item)} ${prose(ask)}</p>
    ${mark && onScreen ? findings(mark) : nothing}
    ${item && paper.lesson.graded ? html`<p class="help">Your answer is the playground as you leave it.</p>` : nothing}
    <div role="status">${solved ? html`<p><b class="met">${TICK}Solved.</b> ${prose(explanation ?? "")}</p>` : nothing}</div>
    <div class="aids">${hintOf(solved ? undefined : hint)}${resetButton(course, paper, index)}</div>
  </div>`;
}

/** The verdict on a reply. A wrong prediction is told the answer, since it cannot be tried again. */
function verdict(paper: Paper, item: Item, question: Question, reply: string, explanation = "") {
  const mark = paper.markOf(item);
  if (!mark || !reply.trim() || (question.type === "number" && numberFault(reply))) return nothing;
  if (question.type === "text") return question.predict ? html`<p>${prose(explanation)}</p>` : nothing;
  if (mark.attempt.reply !== reply) return nothing;
  if (mark.state === "right") return html`<p><b class="met">${TICK}Right.</b> ${prose(explanation)}</p>`;
  if (!question.predict) return html`<p><b class="unmet">Not right.</b> Try again.</p>${findings(mark)}`;
  const [right] =
    question.type === "choice" || typeof question.answer === "number" ? [question.answer].flat() : [];
  const told =
    right === undefined ? nothing : html`The answer is “${prose(String(right).replace(/\.$/, ""))}”.`;
  return html`<p><b>Not this time.</b> ${told} ${prose(explanation)}</p>`;
}

function questionBox(course: Course, paper: Paper, item: Item, alone: boolean) {
  const { index } = item;
  const step = paper.lesson.steps[index];
  const question = step.question as Question;
  const reply = paper.answers.value[index]?.reply ?? "";
  const take = (text: string) => {
    paper.recordReply(index, text, course.store.scene.value);
    if (question.predict) course.go(index + 1);
  };
  const counts = question.predict
    ? "submit"
    : paper.lesson.graded || question.type === "text"
      ? "input"
      : "change";
  const closed = Boolean(question.predict && reply);
  const explanation = question.explanation ?? (step.check ? undefined : step.explanation);
  const right = paper.markOf(item)?.state === "right";
  return html`<div class="ask question ${paper.lesson.graded ? "graded" : ""} ${right ? "solved" : ""}">
    <p>${lead(question.predict ? "Predict" : "Question", paper, item)} ${prose(question.ask ?? step.ask)}</p>
    ${replyForm(question, { reply, counts, closed, take })}
    ${question.predict && !closed && item.worth ? html`<p class="help">You cannot change it afterwards.</p>` : nothing}
    <div role="status">${verdict(paper, item, question, reply, explanation)}</div>
    ${alone ? html`<div class="aids">${hintOf(right || closed ? undefined : step.hint)}${course.working ? resetButton(course, paper, index) : nothing}</div>` : nothing}
  </div>`;
}

export function requests(course: Course, paper: Paper, index: number) {
  const step = paper.lesson.steps[index];
  const waiting = awaited(paper, index);
  if (waiting === "name") {
    return html`<div class="ask"><p><b>This step’s points are yours alone.</b> They are made from your name or id, so give the one that you will hand in.</p>
      ${nameBox(course, paper, "Continue")}</div>`;
  }
  const [task, asked] = ["task", "question"].map((kind) =>
    itemsOfStep(step, index).find((item) => item.kind === kind),
  );
  const alone = asked && !(step.question?.ask && (step.ask || task));
  const question = asked && questionBox(course, paper, asked, Boolean(alone));
  const other = alone || waiting ? nothing : taskBox(course, paper, index, task);
  return step.question?.predict ? html`${question}${other}` : html`${other}${question}`;
}
