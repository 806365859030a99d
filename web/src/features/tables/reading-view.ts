// How a file was read or why it was not, with the means to have it read otherwise.
import { html, nothing } from "lit";
import {
  DELIMITER_NAMES,
  type Decimal,
  type Delimiter,
  ENCODING_NAMES,
  type TableChoice,
} from "../../../../wasm/src/table/types.ts";
import { checkbox, select } from "../../ui/fields.ts";
import { count } from "../../ui/format.ts";
import { clipped } from "./preview.ts";
import type { Fault, Reading, ReadOptions, Sheets } from "./read.ts";

/** Reads the same file again with more options, or without any. */
export type Reread = (more?: ReadOptions) => void;

const MOST_REMARKS = 6;

const DELIMITERS = Object.entries(DELIMITER_NAMES) as [Delimiter, string][];
const DECIMALS: [Decimal, string][] = [
  [".", "point"],
  [",", "comma"],
];
const FORMATS = { libsvm: "LIBSVM's sparse format", arff: "Weka's ARFF" };

const choiceButtons = (choices: readonly TableChoice[], reread: Reread) =>
  choices.map(({ label, options }) => html`<button @click=${() => reread(options)}>${label}</button>`);

function sheetChoice(sheets: Sheets | undefined, reread: Reread) {
  if (!sheets || sheets.names.length < 2) return nothing;
  const names = sheets.names.map((name) => [name, name] as const);
  return select("Sheet", names, sheets.chosen, (sheet) => reread({ sheet }));
}

function remarksOn({ notes, skipped }: Reading) {
  const lines = skipped.map(
    ({ line, text, reason }) => `Skipped line ${line} (${reason}): ${clipped(text, 70)}`,
  );
  const list = (remarks: string[]) => remarks.map((remark) => html`<li>${remark}</li>`);
  const remarks = [...notes, ...lines];
  const [first, rest] = [remarks.slice(0, MOST_REMARKS), remarks.slice(MOST_REMARKS, 1000)];
  return html`${first.length ? html`<ul class="help remarks">${list(first)}</ul>` : nothing}
    ${
      rest.length
        ? html`<details class="help"><summary>${count(remarks.length - first.length)} more…</summary>
            <ul class="remarks">${list(rest)}</ul></details>`
        : nothing
    }`;
}

/** What the reader skipped and decided, and the means to overrule it. */
export function readingNotes(reading: Reading, reread: Reread) {
  const { dialect, sheets, encoding, choices } = reading;
  const controls =
    dialect.format === "delimited"
      ? [
          sheets
            ? nothing
            : select("Split at", DELIMITERS, dialect.delimiter, (delimiter) => reread({ delimiter })),
          select("Decimal", DECIMALS, dialect.decimal, (decimal) => reread({ decimal })),
          checkbox("Has column names", dialect.header, (header) => reread({ header })),
        ]
      : html`<p class="help">Read as ${FORMATS[dialect.format]}.</p>`;
  return html`${remarksOn(reading)}
    <div class="choices dialect">
      ${sheetChoice(sheets, reread)}
      ${encoding ? select("Encoding", Object.entries(ENCODING_NAMES), encoding, (next) => reread({ encoding: next })) : nothing}
      ${controls}${choiceButtons(choices.slice(0, MOST_REMARKS), reread)}
    </div>`;
}

/** The buttons take the place of the options that the library's message names. */
export function faultNotes(
  { message, choices, sheets }: Fault,
  { sheet, ...given }: ReadOptions,
  reread: Reread,
) {
  const overruled = Object.keys(given).length > 0;
  const afresh = html`<button @click=${() => reread()}>Read it afresh</button>`;
  const ways = [sheetChoice(sheets, reread), ...choiceButtons(choices, reread), overruled ? afresh : nothing];
  return html`<p class="caution" role="alert">${message.replace(/, with the \w+ option/, "")}</p>
    ${ways.some((way) => way !== nothing) ? html`<div class="choices">${ways}</div>` : nothing}`;
}
