import fc from "fast-check";
import { expect, test } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { readTable } from "../../wasm/src/table/read-table.ts";

const seed = 6;
const encode = (text) => new TextEncoder().encode(text);

const NAMES = ["x", "Bwt", "body weight", "體重", "größe", "a,b", "a;b", 'the "size"', "p|q", "w (kg)"];
const LABELS = [
  "a",
  "b",
  "New York",
  "貓",
  "Köln",
  "x, y",
  "x;y",
  'say "hi"',
  "two\nlines",
  "it's",
  "+",
  "a\\b",
];

const number = fc.oneof(
  fc.integer({ min: -9999, max: 9999 }),
  fc.integer({ min: -99999, max: 99999 }).map((n) => n / 100),
  fc.double({ noNaN: true, noDefaultInfinity: true, min: 1e-12, max: 1e-7 }),
);
const orMissing = (cell) => fc.option(cell, { freq: 12 });

/** The first column is whole and numeric, and the first row is complete, so that a header can be told. */
const tables = fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }).chain((isText) => {
  const cells = isText.map((text) => (text ? fc.constantFrom(...LABELS) : number));
  return fc.record({
    columns: fc.shuffledSubarray(NAMES, { minLength: cells.length + 1, maxLength: cells.length + 1 }),
    rows: fc
      .tuple(
        fc.tuple(number, ...cells),
        fc.array(fc.tuple(number, ...cells.map(orMissing)), { minLength: 2 }),
      )
      .map(([first, rest]) => [first, ...rest]),
  });
});

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|", " ", "   "),
  decimal: fc.constantFrom(".", ","),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  missing: fc.constantFrom("", "NA"),
  quoting: fc.constantFrom("needed", "text", "all"),
  padding: fc.constantFrom("", "", " "),
  header: fc.constantFrom("plain", "plain", "none", "write.csv", "write.table"),
  title: fc.constantFrom([], ["Measurements"], ["Results of the spring survey", ""], ["# made by a program"]),
  mark: fc.constantFrom("", "\ufeff"),
  gaps: fc.boolean(),
  finalNewline: fc.boolean(),
});

function write({ columns, rows }, dialect) {
  const { delimiter, quoting, header } = dialect;
  const spaced = delimiter.startsWith(" ");
  const cell = (value) => {
    if (value === null) return spaced ? "NA" : dialect.missing;
    const text = typeof value === "number" ? String(value).replace(".", dialect.decimal) : value;
    const needed = text === "" || text.includes(delimiter[0]) || /["\n]/.test(text);
    const quoted = needed || quoting === "all" || (quoting === "text" && typeof value === "string");
    return quoted ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (cells) => cells.map(cell).join(dialect.padding + delimiter + dialect.padding);
  const named = header.startsWith("write");
  const body = rows.map((row, at) => line(named ? [`r${at}`, ...row] : row));
  const top = header === "none" ? [] : [line(header === "write.csv" ? ["", ...columns] : columns)];
  const all = [
    ...dialect.title,
    ...top,
    ...body.flatMap((row, at) => (dialect.gaps && at % 2 ? ["", row] : row)),
  ];
  return dialect.mark + [...all, ...(dialect.finalNewline ? [""] : [])].join(dialect.newline);
}

test("a table written in any dialect reads back", () => {
  fc.assert(
    fc.property(tables, dialects, (table, dialect) => {
      // With no header below it, nothing tells a title from the names of the columns.
      fc.pre(dialect.header !== "none" || dialect.title.length === 0);
      const { columns, rows } = readTable(encode(write(table, dialect)));
      expect(rows).toEqual(table.rows);
      expect(columns).toEqual(
        table.columns.map((name, at) => (dialect.header === "none" ? `V${at + 1}` : name)),
      );
    }),
    { seed, numRuns: 3000 },
  );
});

test("a matrix written in LIBSVM's format reads back", () => {
  const value = fc.oneof(fc.constant(0), number);
  const matrices = fc.array(fc.tuple(value, value, value, fc.integer({ min: -1, max: 3 })), { minLength: 1 });
  fc.assert(
    fc.property(matrices, (rows) => {
      fc.pre(rows.some((row) => row[2] !== 0));
      const pairs = (row) => row.slice(0, 3).flatMap((x, at) => (x === 0 ? [] : `${at + 1}:${x}`));
      const text = rows.map((row) => [row[3], ...pairs(row)].join(" ")).join("\n");
      expect(readTable(encode(text)).rows).toEqual(rows);
    }),
    { seed },
  );
});

function expectTableOrError(bytes) {
  let table: ReturnType<typeof readTable>;
  try {
    table = readTable(bytes);
  } catch (error) {
    if (error instanceof SvmError) return;
    throw error;
  }
  expect(new Set(table.columns).size).toBe(table.columns.length);
  const fitsKind = (cell, at) =>
    cell === null || (table.kinds[at] === "number" ? Number.isFinite(cell) : typeof cell === "string");
  expect(table.rows.every((row) => row.length === table.columns.length && row.every(fitsKind))).toBe(true);
}

test("random bytes give a well-formed table or an SvmError", () => {
  const pieces = fc.constantFrom(...',;\t |\n\n\r"\\#:.-1209eaé', "NA", "sep=", "1:1", "Total", "---");
  const soup = fc.array(pieces, { maxLength: 60, size: "max" }).map((all) => encode(all.join("")));
  fc.assert(fc.property(fc.oneof(fc.uint8Array(), soup, soup, soup), expectTableOrError), {
    seed,
    numRuns: 10_000,
  });
});

test.each(['"', '"a"b\n', " ", ",", "1", "1 ", ' "', "#\n", '\\"', "'", "<a>", "1,000"])(
  "a megabyte of %j ends without a crash",
  (piece) => {
    expectTableOrError(encode(`x,y\n1,${piece.repeat(1e6 / piece.length)}x\n`));
    expectTableOrError(encode(`${piece.repeat(1e6 / piece.length)}x\n1 2\n`));
  },
);

test("three rows with no header are read right or refused, whatever else their cells could be split at", () => {
  fc.assert(
    fc.property(tables, dialects, ({ columns, rows }, dialect) => {
      const few = { columns, rows: rows.slice(0, 3) };
      let read = few.rows;
      try {
        read = readTable(write(few, { ...dialect, header: "none", title: [] })).rows;
      } catch (error) {
        if (!(error instanceof SvmError)) throw error;
      }
      expect(read).toEqual(few.rows);
    }),
    { seed, numRuns: 3000 },
  );
});

test("spaces with decimal commas and no header are offered both ways", () => {
  const text = '1,5 "two\nlines"\n2,5 a\n3,5 b\n';
  const split = { label: "Split at spaces", options: { delimiter: " " } } as const;
  expect(() => readTable("1,5 c\n2,5 a\n3,5 b\n")).toThrow(
    expect.objectContaining({ choices: expect.arrayContaining([split]) }),
  );
  expect(readTable(text, split.options).rows).toEqual([
    [1.5, "two\nlines"],
    [2.5, "a"],
    [3.5, "b"],
  ]);
});
