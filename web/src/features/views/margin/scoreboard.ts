import { html, nothing } from "lit";
import type { Trial } from "../../../../../wasm/src/primal-types.ts";
import { count, percent, plural, rounded } from "../../../ui/format.ts";
import { GREEN, PINK, PURPLE } from "../parts/chart.ts";
import { key, ledger, note, tex } from "../parts/text.ts";
import type { LineContest } from "./line-jobs.ts";

/** A line within this share of the optimum counts as having found it. */
const CLOSE = 0.005;

export interface Standing {
  own: Trial;
  /** The optimum's trial, once it has been asked for. */
  best?: Trial;
  revealed: boolean;
  hard: boolean;
  /** Whether to do without formulas. */
  plain: boolean;
  scaled: boolean;
}

const intruders = ({ slack }: Trial) => slack.reduce((sum, each) => sum + (each > 0 ? 1 : 0), 0);

export function scoreboard({ own, best, revealed, hard, plain, scaled }: Standing) {
  const row = (name: unknown, figure: (trial: Trial) => string) => [
    name,
    figure(own),
    best ? figure(best) : revealed ? "–" : "?",
  ];
  const errors = row("On the wrong side", (trial) => count(trial.errors));
  const units = scaled ? ", in scaled units" : "";
  const width = row(html`Width ${plain ? "of the margin" : tex`2/\|w\|`}${units}`, ({ margin }) =>
    rounded(2 * margin),
  );
  const heads = [key(PURPLE, "Your line"), "The SVM’s"];
  if (plain) return ledger("Your line against the SVM’s", heads, [errors, width], 1);
  const slack = row(html`Slack ${tex`\textstyle\sum\xi`}`, ({ totalSlack }) => rounded(totalSlack));
  const soft = [
    row(tex`\tfrac12\|w\|^2`, ({ norm }) => rounded(norm, 4)),
    row(tex`C\textstyle\sum\xi`, ({ penalty }) => rounded(penalty, 4)),
  ];
  const objective = row(
    hard ? html`${tex`\tfrac12\|w\|^2`}, with no slack` : tex`\tfrac12\|w\|^2+C\textstyle\sum\xi`,
    (trial) => (trial.objective < Infinity ? rounded(trial.objective, 4) : "barred"),
  );
  return ledger(
    "Your line against the SVM’s",
    heads,
    [errors, width, slack, ...(hard ? [] : soft), objective],
    1,
  );
}

/** One sentence on how the line is doing, and what to try next. */
export function verdict({ own, best, revealed, hard, plain }: Standing) {
  const points = (number: number) =>
    `${count(number)} ${plural(number, "point")} ${number === 1 ? "is" : "are"}`;
  if (revealed && !best) return "No straight line separates these classes.";
  if (best && own.objective <= best.objective * (1 + CLOSE))
    return "You have the SVM’s line. No line does better.";
  if ((hard || plain) && own.errors)
    return `${points(own.errors)} on the wrong side. Drag the ends of your line.`;
  if (hard && intruders(own))
    return `${points(intruders(own))} inside your margin. Narrow it, or move the line.`;
  if (!best)
    return hard
      ? `Your margin is clear, and ${rounded(2 * own.margin)} wide. Can it be wider?`
      : `Your total is ${rounded(own.objective, 4)}. Can it be smaller?`;
  return hard
    ? `Your margin is ${percent(own.margin / best.margin)} as wide as the SVM’s.`
    : `Your total is ${rounded(own.objective / best.objective)} times the least possible.`;
}

/** What the marks on the plot mean. */
export function explanation({ hard, hulls, optimum, others, scaled }: LineContest, revealed: boolean) {
  const segment = optimum
    ? html`The SVM’s line halves the ${key(GREEN, "shortest segment")} between them.`
    : "No line can part hulls that meet.";
  return [
    html`A ${key(PINK, "segment")} is a point’s slack ${tex`\xi`}: how far it falls short of its own edge, in margins.
      ${hard ? "A hard margin allows none." : nothing} The arrow ${tex`w`} grows as the margin narrows.`,
    hulls && html`The shaded shapes are the classes’ convex hulls. ${revealed ? segment : nothing}`,
    others > 0 && `The SVM also uses ${count(others)} ${plural(others, "predictor")} that your line cannot.`,
    scaled && "Widths and right angles are those of the scaled columns, so they may look skew.",
  ].map((text) => (text ? note(text) : nothing));
}
