import { html, nothing } from "lit";
import type { JobOutput } from "../../engine/jobs.ts";
import type { Gap } from "../../scene/predictions.ts";
import type { Parts } from "../../ui/file-dialog.ts";
import { count, percent, rounded } from "../../ui/format.ts";
import { textActions, textBox } from "../../ui/text-result.ts";
import { clipped, counted, type PreviewColumn, preview } from "./preview.ts";
import { type Reread, readingNotes } from "./reading-view.ts";
import type { Score } from "./score.ts";

const MOST_GAPS = 6;

function gapText({ column, cause, example, rows }: Gap): string {
  const [name, cell] = [column, example].map((text) => `“${clipped(text)}”`);
  const reasons = {
    missing: `${name} is missing`,
    unseen: `${name} has a category that did not occur in training, such as ${cell}`,
    formula: "your kernel or transform has no finite value there",
    text: `${name} holds text such as ${cell}, where the model needs a number`,
  };
  return `No prediction for ${counted(rows, "row")}: ${reasons[cause]}.`;
}

function scoreText(score: Score): string {
  const { known } = score;
  if (score.task === "curve") {
    return `Mean squared error ${rounded(score.meanSquaredError, 4)}, on ${counted(known, "row")} with a true value.`;
  }
  const { right, strangers } = score;
  const share = known ? `${count(right)} of ${count(known)} right (${percent(right / known)}).` : "";
  return strangers
    ? `${share} Not counted: ${counted(strangers, "row")} of classes that the model does not know.`
    : share;
}

export function predictionParts(
  { head, predicted, gaps, score, reading, file }: Extract<JobOutput<"predictFile">, { kind: "predictions" }>,
  reread: Reread,
): Parts {
  const columns = head.columns.map((_, at): PreviewColumn => ({ at, look: at ? undefined : "target" }));
  const points = head.points.map((row) =>
    row.map((cell, at) =>
      at < head.added && typeof cell === "number" && cell % 1 ? Number(cell.toPrecision(5)) : cell,
    ),
  );
  const others = gaps.slice(MOST_GAPS).reduce((sum, { rows }) => sum + rows, 0);
  const reasons = gaps.slice(0, MOST_GAPS).map(gapText);
  if (others) reasons.push(`No prediction for ${counted(others, "row")} more, because of other columns.`);
  return [
    html`<div role="status">
        <p><b>${counted(predicted, "row")} predicted.</b> ${score ? scoreText(score) : nothing}</p>
        ${reasons.map((reason) => html`<p>${reason}</p>`)}
      </div>
      ${preview({ columns: head.columns, points }, columns, points.length)}
      ${readingNotes(reading, reread)}
      <details><summary class="help">Show all as text…</summary>${textBox(file)}</details>`,
    textActions(file),
  ];
}
