// The benchmark's results as Markdown.
import { sort } from "d3-array";

const symbols = { gamma: "γ", cost: "C", nu: "ν" };

export function nameOf({ name, data, rows, columns, classes, noise, texture, options, edit, grid, queries }) {
  if (name) return name;
  const { type, kernel: named, formula, ...numbers } = options;
  const kernel = formula ?? named;
  const settings = Object.entries(numbers).map(([key, value]) =>
    value === true ? key : `${symbols[key] ?? key} ${value}`,
  );
  const table = [
    columns ? `${texture ?? data} ${rows} × ${columns}` : `${data} ${rows}`,
    classes > 2 && `${classes} classes`,
    noise && `noise ${noise}`,
  ];
  const more = [
    edit && `new ${edit}`,
    grid && `${grid.cost.length} × ${grid.gamma.length} grid`,
    queries && `${queries} rows`,
  ];
  return [...table, type, kernel, ...settings, ...more].filter(Boolean).join(", ");
}

const show = (value) =>
  typeof value === "number" ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : (value ?? "");
const line = (cells) => console.log(`| ${cells.join(" | ")} |`);

function heading(title, columns) {
  console.log(`\n### ${title}\n`);
  line(columns);
  line(columns.map((_, at) => (at === 0 ? "---" : "---:")));
}

/** Prints a table a row at a time, as the rows are measured. */
export function tablePrinter(title) {
  let columns;
  return ({ name, cells = {}, ratio, fault, remark }) => {
    const note = fault ? `FAULT: ${fault}` : remark;
    const all = { ...cells, ratio: ratio && `${show(ratio)}×` };
    if (!columns) {
      columns = Object.keys(all).filter((column) => column !== "ratio" || ratio || "ours, ms" in cells);
      heading(title, ["Case", ...columns]);
    }
    line([note ? `${name} (${note})` : name, ...columns.map((column) => show(all[column]))]);
  };
}

function printTargets(results) {
  heading("Against the targets", ["Work", "Cases", "Target", "Measured"]);
  for (const { title, targets = [], rows } of results) {
    const figures = targets
      .map((target) => ({ ...target, value: target.of(rows) }))
      .filter(({ value }) => Number.isFinite(value));
    const bounds = figures
      .filter(({ least, most }) => least ?? most)
      .map(({ label, unit, least, most }) => `${label} ${show(least ?? most)}${unit}`);
    const measured = figures.map(({ label, unit, least, most, value }) => {
      const text = `${label} ${show(value)}${unit}`;
      return value < least || value > most ? `**${text}**` : text;
    });
    const faults = rows.filter((row) => row.fault).length;
    if (faults > 0) measured.push(`**FAULTS in ${faults}**`);
    if (measured.length > 0) line([title, rows.length, bounds.join("; "), measured.join("; ")]);
  }
  console.log("\nBold figures miss their target.");
}

/** Prints rows of any groups with the faster peer's time, or with what each peer did instead of finishing. */
function printAgainstPeer(title, rows) {
  const print = tablePrinter(title);
  for (const { cells, peers, ...row } of rows) {
    const ours = cells["ours, ms"];
    const peer = row.ratio ? row.ratio * ours : [...new Set(peers.map((name) => cells[name]))].join("; ");
    print({ ...row, cells: { "ours, ms": ours, peer } });
  }
}

/** `results` has each group with its `rows`. */
export function printSummary(results) {
  printTargets(results);
  const compared = (groups) =>
    groups
      .flatMap(({ peers, rows }) => rows.map((row) => ({ ...row, peers })))
      .filter(({ peers, cells }) => peers && cells);
  const worst = (rows, count) =>
    sort(
      rows.filter((row) => row.ratio),
      (row) => row.ratio,
    ).slice(0, count);
  const isSurvey = ({ name }) => name === "survey";
  printAgainstPeer("The survey's ten worst ratios", worst(compared(results.filter(isSurvey)), 10));
  const fixed = results.filter((group) => !isSurvey(group));
  printAgainstPeer("The five worst of the other cases", worst(compared(fixed), 5));
  printAgainstPeer(
    "Where no peer finished",
    compared(results).filter((row) => !row.ratio),
  );
}
