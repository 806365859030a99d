import { max, mean, min } from "d3-array";

const symbols = { gamma: "γ", cost: "C", nu: "ν" };

export function nameOf({ name, data, rows, options, edit, grid, queries }) {
  if (name) return name;
  const { type, kernel, ...numbers } = options;
  const settings = Object.entries(numbers).map(([key, value]) =>
    value === true ? key : `${symbols[key] ?? key} ${value}`,
  );
  const extra = [edit && `new ${edit}`, grid && "10 × 10 grid", queries && `${queries} rows`];
  return [`${data} ${rows}`, type, kernel, ...settings, ...extra].filter(Boolean).join(", ");
}

const show = (value) =>
  typeof value === "number" ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : (value ?? "");

/** Prints a Markdown table a row at a time, as the rows are measured. */
export function tablePrinter(names) {
  const width = max(names, (name) => name.length);
  const line = (first, rest, end = "") =>
    console.log(`| ${first.padEnd(width)} | ${rest.map((cell) => cell.padStart(12)).join(" | ")} |${end}`);
  let columns;
  return (name, { cells, ratio, fault }) => {
    if (!cells) return line(name, [], ` FAULT: ${fault}`);
    const all = ratio === undefined ? cells : { ...cells, ratio: `${show(ratio)}×` };
    if (!columns) {
      columns = Object.keys(all);
      line("Case", columns);
      line("---", Array(columns.length).fill("---:"));
    }
    const values = columns.map((column) => show(all[column]));
    line(name, values, fault ? ` FAULT: ${fault}` : "");
  };
}

const worst = (key, label, unit) => ({
  label,
  unit,
  of: (rows) => max(rows, (row) => row[key]),
  ceiling: true,
});

const measures = {
  mean: {
    label: "geometric mean",
    unit: "×",
    of: (rows) => Math.exp(mean(rows, (row) => Math.log(row.ratio))),
  },
  least: { label: "least", unit: "×", of: (rows) => min(rows, (row) => row.ratio) },
  megabytes: worst("megabytes", "most memory", " MB"),
  firstPicture: worst("firstPicture", "first picture", " ms"),
  latency: worst("latency", "pointer to paint among 1,000 points at p95", " ms"),
  task: worst("task", "longest task with 20,000 points", " ms"),
};

/** One line that sets a group's rows against its targets. A row without a ratio is not counted. */
export function summary({ title, target = {} }, rows) {
  const parts = Object.entries(measures).flatMap(([key, { label, unit, of, ceiling }]) => {
    const value = of(rows);
    if (!Number.isFinite(value)) return [];
    const met = ceiling ? value <= target[key] : value >= target[key];
    const verdict = key in target ? ` (target ${show(target[key])}${unit}: ${met ? "met" : "MISSED"})` : "";
    return [`${label} ${show(value)}${unit}${verdict}`];
  });
  const faults = rows.filter((row) => row.fault).length;
  if (faults > 0) parts.push(`FAULTS in ${faults} of ${rows.length} cases`);
  return `${title}: ${parts.join(", ") || "no ratios"}`;
}
