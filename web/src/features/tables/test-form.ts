import { html, nothing } from "lit";
import { select } from "../../ui/fields.ts";
import { fileButton } from "../../ui/file-button.ts";
import type { Importer } from "./importer.ts";
import { clipped, counted } from "./preview.ts";
import { faultNotes, readingNotes } from "./reading-view.ts";
import { numberField } from "./subset-form.ts";
import type { TestFile, TestSet } from "./test-set.ts";

const USUAL_SHARE = 0.25;
const MOST_PERCENT = 90;
const LAST_SEED = 2 ** 31 - 1;

const KINDS: [TestSet["kind"], string][] = [
  ["none", "None"],
  ["share", "A random share"],
  ["count", "A random number of rows"],
  ["file", "A second file"],
  ["even", "An evenly spread share"],
  ["column", "As the scene sets it"],
];

const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

function ofKind(kind: TestSet["kind"], earlier: TestSet, rows: number): TestSet {
  const seed = "seed" in earlier ? earlier.seed : 1;
  const share = "share" in earlier ? earlier.share : USUAL_SHARE;
  if (kind === "share") return { kind, share, seed };
  if (kind === "count") return { kind, count: Math.max(1, Math.round(share * rows)), seed };
  return kind === "none" || kind === "file" ? { kind } : earlier;
}

function sizes(test: TestSet, rows: number, set: (test: TestSet) => void) {
  if ("share" in test) {
    const percent = Number((100 * test.share).toPrecision(12));
    return numberField("Per cent", "Per cent to test on", percent, (typed = percent) =>
      set({ ...test, share: within(typed, 1, MOST_PERCENT) / 100 }),
    );
  }
  if (test.kind !== "count") return nothing;
  const hold = (count: number) =>
    set({ ...test, count: within(Math.round(count), 1, Math.max(1, rows - 2)) });
  const trained = Math.max(0, rows - test.count);
  return [
    numberField("Train on", "Rows to train on", trained, (typed = trained) => hold(rows - typed)),
    numberField("Test on", "Rows to test on", test.count, (typed = test.count) => hold(typed)),
  ];
}

function fileNotes({ fault, reading, source }: TestFile, importer: Importer) {
  if (!source || !(fault || reading)) return nothing;
  return html`<div class="stack attached" role="group" aria-label="The test file">
    ${fault ? faultNotes(fault, source.options, importer.rereadTest) : reading && readingNotes(reading, importer.rereadTest)}
  </div>`;
}

/** The choice of rows to test on. `rows` is how many are usable, for training and testing together. */
export function testForm(test: TestSet, rows: number, importer: Importer, set: (test: TestSet) => void) {
  const kinds = KINDS.filter(([kind]) => kind === test.kind || (kind !== "even" && kind !== "column"));
  const seed =
    "seed" in test &&
    numberField("Seed", "Seed", test.seed, (typed = test.seed) =>
      set({ ...test, seed: within(Math.round(typed), 0, LAST_SEED) }),
    );
  const file =
    test.kind === "file" &&
    html`${fileButton(test.name ? "Open another…" : "Open the test file…", ([file]) => importer.open(file))}
      ${test.name ? html`<span class="help">${clipped(test.name)}${test.table ? `: ${counted(test.table.points.length, "row")}` : ""}</span>` : nothing}`;
  return html`<div class="choices">
      ${select("Test set", kinds, test.kind, (kind) => set(ofKind(kind, test, rows)))}
      ${sizes(test, rows, set)}${seed || file || nothing}
    </div>
    ${seed ? html`<p class="help">The test rows have the same mix of targets as the rest. The same seed draws the same rows.</p>` : nothing}
    ${test.kind === "file" ? fileNotes(test, importer) : nothing}`;
}
