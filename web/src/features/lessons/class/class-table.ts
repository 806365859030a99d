import { sort } from "d3-array";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { failureOf } from "../../../state/failure.ts";
import { saveFile } from "../../../ui/deliver.ts";
import { fileButton } from "../../../ui/file-button.ts";
import { percent, plural } from "../../../ui/format.ts";
import { iconButton } from "../../../ui/icons.ts";
import { modal } from "../../../ui/modal.ts";
import type { Course } from "../course.ts";
import { type Lesson, parseLesson } from "../lesson.ts";
import { type ClassRow, remarksOn, sharesOf } from "../marking/class-list.ts";
import { gradebookCsv, readGiven, writeGiven } from "../marking/gradebook.ts";
import { type HandIn, parseJson } from "../marking/hand-ins.ts";
import { addMarks, itemsOf } from "../marking/items.ts";
import { requireAnswers } from "../marking/mark-sheet.ts";
import { openGiven, textOf } from "../opening.ts";
import { fileName } from "../pass-on.ts";
import { markBox, markWith, rivalNotice } from "./class-parts.ts";

/** How many of the hardest questions are named. */
const HARDEST = 3;

/** Reads a file that the lecturer chose. The dialog covers the page's messages, so a fault is shown in it. */
const reading =
  ({ roll }: Course, use: (text: string) => void) =>
  async ([file]: File[]) => {
    try {
      roll.notice.value = "";
      use(await textOf(file));
    } catch (error) {
      roll.notice.value = `“${file.name}” cannot be opened. ${failureOf(error).message}`;
    }
  };

function line(course: Course, row: ClassRow, width: number) {
  const { roll } = course;
  const { file, student, total, marks, scores } = row;
  const look = (step?: number) => () => {
    roll.shown.value = false;
    const handIn = roll.handIns.value.find((each) => each.file === file) as HandIn;
    course.attempt(() => course.readAnswers(handIn, step), "These answers cannot be opened.");
  };
  const cells = marks?.map(({ state, item, attempt, findings }, at) => {
    const about = `${student || file}, ${item.title}`;
    if (state !== "open")
      return html`<td class=${state}><button class="quiet" title="Look at this answer" aria-label="${about}: ${scores[at]}" @click=${look(item.index + 1)}>${scores[at]}</button></td>`;
    return html`<td class="open"><div>
      ${markBox(roll, row, at)}
      <p>${item.kind === "question" ? attempt.reply : ""} ${findings.length ? html`<button class="link" @click=${look(item.index + 1)}>${findings[0].text}</button>` : nothing}</p>
    </div></td>`;
  });
  return html`<tr>
    <th scope="row">${marks ? html`<button class="link" @click=${look()}>${student || "No name"}</button>` : student}<small>${file}</small></th>
    <td class="total">${total}</td>
    ${cells ?? html`<td class="fault" colspan=${width}>Could not be marked</td>`}
    <td>${iconButton("close", `Take ${file} out of the table`, () => roll.remove(file))}</td>
  </tr>`;
}

function table(course: Course, lesson: Lesson, rows: readonly ClassRow[]) {
  const shares = sharesOf(lesson, rows);
  const hardest = sort(
    shares.filter(({ share = 1 }) => share < 1),
    ({ share }) => share,
  ).slice(0, HARDEST);
  const totals = rows.flatMap(({ total }) => total ?? []);
  const mean =
    totals.length > 1
      ? `The mean of ${totals.length} totals is ${Number((addMarks(totals) / totals.length).toFixed(2))}.`
      : "";
  const remarks = remarksOn(lesson, rows);
  return html`<p>${mean}
      ${hardest.length ? html`<b>Hardest:</b> ${hardest.map(({ item, share = 0 }) => `${item.title} (${percent(share)})`).join("; ")}.` : nothing}</p>
    ${remarks.length ? html`<ul class="caution remarks" tabindex="0" aria-label="To look into">${remarks.map((remark) => html`<li>${remark}</li>`)}</ul>` : nothing}
    <div class="register" tabindex="0" role="group" aria-label="Marks"><table>
      <thead><tr>
        <th scope="col">Student</th><th scope="col">Total<small>of ${addMarks(itemsOf(lesson).map(({ worth }) => worth))}</small></th>
        ${shares.map(({ item, share }) => html`<th scope="col">${item.title}<small>of ${item.worth}${share === undefined ? "" : ` · ${percent(share)} earned`}</small></th>`)}
        <td></td>
      </tr></thead>
      <tbody>${repeat(
        rows,
        ({ file }) => file,
        (row) => line(course, row, shares.length),
      )}</tbody>
    </table></div>`;
}

function footer(course: Course, lesson: Lesson, rows: readonly ClassRow[], done: boolean) {
  const { roll } = course;
  const { marks, unsaved } = roll.given.value;
  const saveMarks = () => {
    saveFile(`${fileName(lesson.title, "given marks")}.json`, writeGiven(lesson, marks), "application/json");
    roll.give({}, false);
  };
  const load = reading(course, (text) => roll.give(readGiven(lesson, text), Boolean(unsaved)));
  const byHand = rows.some((row) => row.marks?.some(({ state }) => state === "open"));
  const exportCsv = () =>
    saveFile(`${fileName(lesson.title, "marks")}.csv`, gradebookCsv(lesson, rows), "text/csv");
  return html`<div class="row footer">
    <button @click=${() => roll.remove()}>Empty the table</button>
    ${byHand || unsaved ? html`${fileButton("Open saved marks…", load)}<button @click=${saveMarks}>Save my marks</button>` : nothing}
    <button class="primary" ?disabled=${!done} @click=${exportCsv}>Export CSV</button>
  </div>`;
}

/** The whole class at once: a row for each file, and a column for each task and question. */
export function classTable(course: Course) {
  const { roll } = course;
  return modal(roll.shown, "Mark a class", "files class", () => {
    const [lesson, rows, { length: count }] = [roll.copy.value, roll.rows.value, roll.handIns.value];
    const chooseCopy = reading(course, (text) => {
      const chosen = parseLesson(parseJson(text));
      requireAnswers(chosen);
      markWith(course, chosen);
    });
    const files = `${count} ${plural(count, "file")}`;
    const state = !count
      ? "Drop the students’ files here, or the course site’s zip of them."
      : !lesson
        ? `${files} to mark.`
        : rows.length < count
          ? `Marking: ${rows.length} of ${files}…`
          : `${files}.`;
    return html`<div class="stack body">
        <div class="choices">
          <p class="grow">${lesson ? html`Marked by your copy of <b>${lesson.title}</b>.` : html`<b>Choose your own copy of the lesson.</b> A student’s copy never marks a class.`}</p>
          ${fileButton("Choose my copy…", chooseCopy)}
        </div>
        <div class="choices">
          <p class="grow" role="status">${state} <b>${roll.notice.value}</b></p>
          ${fileButton("Add answers…", (chosen) => openGiven(course, chosen), true)}
        </div>
        ${rivalNotice(course)}${lesson && rows.length ? table(course, lesson, rows) : nothing}
      </div>
      ${lesson && count ? footer(course, lesson, rows, rows.length === count && !roll.undecided) : nothing}`;
  });
}
