import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readTable, tableLimits } from "../../wasm/src/table/read-table.ts";
import { similarLabels } from "../../wasm/src/table/similar-labels.ts";

const read = (text, options?) => readTable(new TextEncoder().encode(text), options);
const lines = (...rows) => `${rows.join("\n")}\n`;

function failure(source, options?) {
  try {
    typeof source === "string" ? read(source, options) : readTable(source, options);
  } catch (error) {
    return error;
  }
  throw new Error("The file was read.");
}

describe("a file as people save it reads as the clean one does", () => {
  const columns = ["Sex", "Bwt", "Hwt"];
  const rows = [
    ["F", 2, 7.4],
    ["M", 3.5, -11],
    ["M", 2.25, 1200],
  ];

  test.each(
    Object.entries({
      clean: lines("Sex,Bwt,Hwt", "F,2,7.4", "M,3.5,-11", "M,2.25,1200"),
      "semicolons, decimal commas and a title": lines(
        "Cats, 1947;;",
        ";;",
        "Sex;Bwt;Hwt",
        "F;2;7,4",
        "M;3,5;-11",
        "M;2,25;1.200",
      ),
      "tabs and decimal commas": lines("Sex\tBwt\tHwt", "F\t2\t7,4", "M\t3,5\t−11", "M\t2,25\t1\u202f200"),
      "quoted decimal commas": lines("Sex,Bwt,Hwt", 'F,2,"7,4"', 'M,"3,5",-11', 'M,"2,25",1200'),
      "quoted thousands": lines("Sex,Bwt,Hwt", "F,2,7.4", "M,3.5,-11", 'M,2.25,"1,200"'),
      "a mark, a sep line and mixed endings":
        "\ufeffsep=|\r\nSex|Bwt|Hwt\rF|2|7.4\nM|3.5|-11\r\nM|2.25|1.2E+03",
      "stray spaces": lines('Sex , "Bwt" ,Hwt ', ' "F", 2,\u00a07.4', "", "M , +3.5, -11", "M,2.25, 1200"),
      "aligned text": lines("  Sex   Bwt  Hwt", "  F       2  7.4", "  M     3.5  -11 ", "  M    2.25 1200"),
      "aligned decimal commas": lines("Sex Bwt Hwt", "F 2 7,4", "M 3,5 -11", "M 2,25 1200"),
      "trailing commas on the rows": lines("Sex,Bwt,Hwt", "F,2,7.4,", "M,3.5,-11,", "M,2.25,1200,"),
      "a trailing comma on the header": lines("Sex,Bwt,Hwt,", "F,2,7.4", "M,3.5,-11", "M,2.25,1200"),
      "an empty first column": lines(",Sex,Bwt,Hwt", ",F,2,7.4", ",M,3.5,-11", ",M,2.25,1200"),
      "comments and footers": lines(
        '# "cats", by sex, 1947',
        "Sex,Bwt,Hwt",
        "F,2,7.4",
        "# males",
        "M,3.5,-11",
        "M,2.25,1200",
        "Total,7.75,1196.4",
        "Source: Fisher, 1947",
      ),
      "a header in a comment": lines("# Sex Bwt Hwt", "F 2 7.4", "M 3.5 -11", "M 2.25 1200"),
      "a line of units": lines("Sex,Bwt,Hwt", ",kg,g", "F,2,7.4", "M,3.5,-11", "M,2.25,1200"),
      "a line of units, unknown": lines("Sex,Bwt,Hwt", ",-,-", "F,2,7.4", "M,3.5,-11", "M,2.25,1200"),
      "a repeated header": lines("Sex,Bwt,Hwt", "F,2,7.4", "Sex,Bwt,Hwt", "M,3.5,-11", "M,2.25,1200"),
      Markdown: lines(
        "| Sex | Bwt | Hwt |",
        "| --- | --- | --- |",
        "| F | 2 | 7.4 |",
        "| M | 3.5 | -11 |",
        "| M | 2.25 | 1200 |",
      ),
      "write.csv": lines('"","Sex","Bwt","Hwt"', '"1","F",2,7.4', '"2","M",3.5,-11', '"7","M",2.25,1200'),
      "write.table": lines('"Sex" "Bwt" "Hwt"', '"1" "F" 2 7.4', '"2" "M" 3.5 -11', '"7" "M" 2.25 1200'),
      "R's print, with spaces in the row names": lines(
        "        Sex  Bwt    Hwt",
        "Old Tom   F 2.00    7.4",
        "Felix     M 3.50  -11.0",
        "Kit 2     M 2.25 1200.0",
      ),
      "R's print": lines(
        "      Sex  Bwt    Hwt",
        "Tom     F 2.00    7.4",
        "Felix   M 3.50  -11.0",
        "Kit     M 2.25 1200.0",
      ),
    }),
  )("%s", (_, text) => {
    expect(read(text)).toMatchObject({ columns, rows, kinds: ["text", "number", "number"] });
  });

  test("the cats", () => {
    const table = readTable(readFileSync("data/cats.csv"));
    expect(table.rows.filter(([sex]) => sex === "F")).toHaveLength(47);
    expect(table.rows.filter(([sex]) => sex === "M")).toHaveLength(97);
  });
});

describe("what was understood", () => {
  test("the dialect and the skipped lines are reported, by their numbers in the file", () => {
    const table = read(lines("Cats", "", "name;w", '"a', 'b";1,5', "# next", "c;2", "The end"));
    expect(table.dialect).toEqual({ format: "delimited", delimiter: ";", decimal: ",", header: true });
    expect(table.skipped).toEqual([
      { line: 1, text: "Cats", reason: "title" },
      { line: 6, text: "# next", reason: "comment" },
      { line: 8, text: "The end", reason: "footer" },
    ]);
  });

  test("R's row names and escaped quotes", () => {
    expect(read(lines('"x" "say"', '"Mazda RX4" 1 "a \\"b\\" c"', '"Fiat" 2 ""'))).toMatchObject({
      rowNames: ["Mazda RX4", "Fiat"],
      rows: [
        [1, 'a "b" c'],
        [2, null],
      ],
    });
  });

  test.each([
    ["a title shaped like a row", lines("Cats, 1947", "Sex,Bwt", "F,2"), ["Sex", "Bwt"], [["F", 2]]],
    [
      "a last row with only a name",
      lines("name,x", "Bo,2", "Cy,"),
      ["name", "x"],
      [
        ["Bo", 2],
        ["Cy", null],
      ],
    ],
    [
      "times",
      lines("1 12:30", "2 13:45"),
      ["V1", "V2"],
      [
        [1, "12:30"],
        [2, "13:45"],
      ],
    ],
    [
      "no header",
      lines("1,5;2,5", "3,5;4,5"),
      ["V1", "V2"],
      [
        [1.5, 2.5],
        [3.5, 4.5],
      ],
    ],
    [
      "a title and no header",
      lines("Cats,,", "1,2,a", "3,4,b"),
      ["V1", "V2", "V3"],
      [
        [1, 2, "a"],
        [3, 4, "b"],
      ],
    ],
    [
      "a missing value in the first row",
      lines("NA,2,a", "3,4,b"),
      ["V1", "V2", "V3"],
      [
        [null, 2, "a"],
        [3, 4, "b"],
      ],
    ],
    ["one column", lines("body weight", "1.5", "NA", "2"), ["body weight"], [[1.5], [null], [2]]],
    ["one column of decimal commas", lines("w", "1", "2,5", "3", "4"), ["w"], [[1], [2.5], [3], [4]]],
    ["one column of text", lines("city", "New York", "San José"), ["city"], [["New York"], ["San José"]]],
    [
      "nothing but text",
      lines("size,kind", "big,+", "small,-"),
      ["size", "kind"],
      [
        ["big", "+"],
        ["small", "-"],
      ],
    ],
    ["repeated and empty names", lines("x,x,,x.1", "1,2,3,4"), ["x", "x.2", "V3", "x.1"], [[1, 2, 3, 4]]],
    [
      "spaces in aligned cells",
      lines("body weight  home town", "1.5          New York", "2            Rome"),
      ["body weight", "home town"],
      [
        [1.5, "New York"],
        [2, "Rome"],
      ],
    ],
    [
      "spaces in tabbed cells",
      lines("1\t2\tgroup 1", "3\t4\tgroup 2"),
      ["V1", "V2", "V3"],
      [
        [1, 2, "group 1"],
        [3, 4, "group 2"],
      ],
    ],
    [
      "semicolons in cells",
      lines("x,tags", "1,a;b", "2,c;d"),
      ["x", "tags"],
      [
        [1, "a;b"],
        [2, "c;d"],
      ],
    ],
    [
      "other scripts",
      lines("體重,é", "1,貓", "2,e\u0301"),
      ["體重", "é"],
      [
        [1, "貓"],
        [2, "é"],
      ],
    ],
    [
      "labels with leading zeros",
      lines("x,y", "1,01", "2,1", "3,10"),
      ["x", "y"],
      [
        [1, "01"],
        [2, "1"],
        [3, "10"],
      ],
    ],
    [
      "labels of which one looks like a number",
      lines("x,y", "1,1e3", "2,2a1", "3,0x1"),
      ["x", "y"],
      [
        [1, "1e3"],
        [2, "2a1"],
        [3, "0x1"],
      ],
    ],
    [
      "labels that are one number spelled twice",
      lines("x,y", "1,1e3", "2,10e2"),
      ["x", "y"],
      [
        [1, "1e3"],
        [2, "10e2"],
      ],
    ],
    ["long identifiers", lines("id,y", "12345678901234567891,1"), ["id", "y"], [["12345678901234567891", 1]]],
    [
      "labels that start with #",
      lines("y,x", "#1,2", "#2,3"),
      ["y", "x"],
      [
        ["#1", 2],
        ["#2", 3],
      ],
    ],
    [
      "missing values",
      lines("x,y", "1,none", "NaN,NA", "-,?", "#N/A,b"),
      ["x", "y"],
      [
        [1, "none"],
        [null, null],
        [null, null],
        [null, "b"],
      ],
    ],
    [
      "LIBSVM",
      lines("# note", "+1 1:0.5 3:2 # first", "-1", "2 2:1e-3"),
      ["x1", "x2", "x3", "label"],
      [
        [0.5, 0, 2, 1],
        [0, 0, 0, -1],
        [0, 0.001, 0, 2],
      ],
    ],
    [
      "LIBSVM from 0",
      lines("1 0:4", "2 1:5"),
      ["x0", "x1", "label"],
      [
        [4, 0, 1],
        [0, 5, 2],
      ],
    ],
  ])("%s", (_, text, columns, rows) => {
    expect(read(text)).toMatchObject({ columns, rows });
  });

  test("a column that looks numeric but is read as text gets a note", () => {
    expect(read(lines("dose,y", "5 mg,1", "10 mg,2")).notes).toEqual([
      expect.stringMatching(/“dose”.*text.*5 mg/),
    ]);
  });
});

describe("an ambiguous file names its line, and each choice settles it", () => {
  test.each([
    [
      lines("x;y", "7;a", "1,234;b"),
      /^Line 3: “1,234” could be 1234 or 1.234/,
      [
        [1234, "b"],
        [1.234, "b"],
      ],
    ],
    [
      lines("x;y", "1.234;b"),
      /^Line 2: “1.234” could be/,
      [
        [1.234, "b"],
        [1234, "b"],
      ],
    ],
    [
      lines("x,y", '"1,234",b'),
      /^Line 2: “1,234” could be/,
      [
        [1234, "b"],
        [1.234, "b"],
      ],
    ],
    [lines("x", "1,5", "2,5"), /^Line 1: .*1 name above rows of 2/, [[2.5], [2, 5]]],
    [
      lines("x,y", "1.5,a", "2,a", "3 kg,b"),
      /^Line 4: “3 kg” in the column “x” is not a number/,
      [["3 kg", "b"]],
    ],
    [lines("x,2019", "1,2", "3,4"), /^Line 1: .*column names or a row/, [[3, 4]]],
  ])("%j", (text, message, lastRows) => {
    const error = failure(text);
    expect(error).toMatchObject({ code: "invalid-input", message: expect.stringMatching(message) });
    lastRows.forEach((row, at) => {
      expect(read(text, error.choices[at].options).rows.at(-1)).toEqual(row);
    });
  });
});

describe("what cannot be read is refused", () => {
  test.each([
    [lines("x,y,z", "1,2,a", "3,4", "5,6,b"), /^Line 3: .* 2 cells, but the table has 3/],
    [lines("x,y,z", "1,2,a", "5,6,b", "3,4"), /^Line 4: .* 2 cells/],
    [lines("x,y,z", "1,2,a", "5,6,b", "3,b"), /^Line 4: .* 2 cells/],
    [lines("x,y,z", "1,a,a", "5,b,b", "3,b,a,a"), /^Line 4: .* 4 cells/],
    [lines("x,y,z", "1,2", "3,4,a", "5,6,b"), /^Line 2: .* 2 cells/],
    [lines("1,2", "3,4,a", "5,6,b"), /^Line 1: .* 2 cells/],
    [lines("x,y", "1,5,2,5", "3,5,4,5"), /^Line 1: .* 2 cells, but the table has 4/],
    [lines("x,y", "1,5,a", "2,5,b"), /^Line 1: .*decimal marks/],
    [lines("x;y", "1.5;a", "2,5;b"), /^Line 3: .*different decimal marks/],
    [lines("x,y", "abc,a", "1.5,a", "2,b"), /^Line 2: “abc”/],
    [lines("x,y", "1,a", "-Inf,b"), /^Line 3: “-Inf” .* not finite/],
    [lines("x,y", "1,a", "1e999,b"), /^Line 3: “1e999” .* not finite/],
    [lines("x,y", "1,a", '2,"b', "3,c"), /^Line 3: a quoted cell/],
    [lines("1 1:2", "1 1:2 1:3"), /^Line 2: index 1 appears twice/],
    [lines("1 1:2", "1 2:3", "1 2:x"), /^Line 3: “2:x”/],
    [lines("x,y", "1,2", "", "u,v,w", "1,2,3"), /^Line 2: .* 2 cells/],
    [lines("x  y  z", "1  2  3", "4     6", "7  8  9"), /^Line 3: .*Write NA/],
    [lines("x,y", "0.5,a", "1.3-,b", "2.7-,b"), /^Line 3: “1.3-”/],
    [lines("x,y,z"), /no rows/],
    ['[{"x": 1}]', /JSON/],
    [" \n", /empty/],
    [Buffer.from("x,y\r\n1,a\r\n2,K\xf6ln\r\n", "latin1"), /^Line 3: .*not UTF-8.*CSV UTF-8/],
    [Buffer.from("\ufeffx\ty\n", "utf16le"), /UTF-16/],
    [Buffer.from("x\ty\n", "utf16le"), /UTF-16/],
    [Buffer.from("PK\x03\x04\x14\x00", "latin1"), /workbook/],
    [null, /bytes/],
  ])("%j", (source, message) => {
    expect(failure(source)).toMatchObject({ code: "invalid-input", message: expect.stringMatching(message) });
  });

  test("a bad option is named", () => {
    expect(failure("1,2", { decimal: ";" }).message).toMatch(/^decimal is ";"/);
    expect(failure("1,2", { sep: ";" }).message).toMatch(/no option "sep"/);
  });

  test.each([
    ["bytes", () => new Uint8Array(tableLimits.bytes + 1)],
    ["lines", () => "1\n".repeat(tableLimits.lines + 1)],
    ["columns", () => `${"1,".repeat(tableLimits.columns)}1`],
    ["columns", () => "1 1:1 4000000000:1"],
    ["values", () => "1 1999:1\n".repeat(7000)],
  ])("too many %s", (what, source) => {
    expect(failure(source())).toMatchObject({ code: "too-large", message: expect.stringContaining(what) });
  });
});

test("rows with quoted line breaks survive the joins between the parser's chunks", () => {
  const label = (row) => `row ${row},\n"${"x".repeat(row % 90)}"`;
  const rows = Array.from({ length: 100_000 }, (_, row) => `${row},"${label(row).replaceAll('"', '""')}"`);
  const text = `n,label\n${rows.join("\n")}`;
  const table = read(text);
  expect(table.rows).toHaveLength(100_000);
  expect(table.rows.findIndex(([n, cell], row) => n !== row || cell !== label(row))).toBe(-1);
  expect(failure(`${text}\n1,2,3`).line).toBe(200_002);
});

test("labels that differ only in case or spacing are grouped, the commonest first", () => {
  const cells = ["new york", "New York", "New\u00a0York", "New York", "Köln", "KÖLN", "Koln", null, 1];
  expect(similarLabels(cells)).toEqual([
    ["New York", "new york", "New\u00a0York"],
    ["Köln", "KÖLN"],
  ]);
});
