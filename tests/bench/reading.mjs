// How the time to read a table grows with its rows.
import { range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { time } from "./timing.mjs";

const labels = ["setosa", "versicolor", "virginica"];
const quoted = (cell) => `"${cell}"`;

/** Each takes a row's numbers, as text, and its label. */
const dialects = {
  commas: { header: "a,b,c,d,kind", line: (numbers, label) => [...numbers, label].join() },
  semicolons: {
    header: "A title\r\na;b;c;d;kind",
    line: (numbers, label) => `${[...numbers, quoted(label)].join(";").replaceAll(".", ",")}\r`,
  },
  spaces: {
    header: "a b c d kind",
    line: (numbers, label) => [...numbers, label].map((cell) => cell.padStart(11)).join(""),
  },
  libsvm: {
    header: "",
    line: (numbers, label) => [labels.indexOf(label), ...numbers.map((x, at) => `${at + 1}:${x}`)].join(" "),
  },
};

export const readingCases = Object.keys(dialects).map((dialect) => ({
  name: dialect,
  dialect,
  rows: 100_000,
}));

/** `ratio` is the time for all the rows over that for a tenth of them, so 10 is linear. */
export function reading({ dialect, rows }, { svm, seed }) {
  const { header, line } = dialects[dialect];
  const normal = randomNormal.source(randomLcg(seed))();
  const file = (length) => {
    const lines = range(length).map((row) =>
      line(
        range(4).map(() => normal().toFixed(4)),
        labels[row % 3],
      ),
    );
    return new TextEncoder().encode([header, ...lines].join("\n"));
  };
  const [parts, whole] = [range(10).map(() => file(rows / 10)), file(rows)];
  // The fastest run of one small file would be the one that escaped garbage collection, so ten are read and kept.
  const small = time(() => parts.map((bytes) => svm.readTable(bytes))).ms / parts.length;
  const large = time(() => svm.readTable(whole));
  return {
    cells: { "a tenth, ms": small, "all, ms": large.ms },
    ratio: large.ms / small,
    fault: large.value.rows.length !== rows && `${large.value.rows.length} rows were read`,
  };
}
