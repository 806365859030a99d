import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SvmError } from "../../wasm/src/error.ts";
import { readTable } from "../../wasm/src/table/read-table.ts";

const file = (name) => readFileSync(`tests/fixtures/tables/${name}`);
const lines = (...rows) => `${rows.join("\n")}\n`;
const column = ({ rows }, at = 0) => rows.map((row) => row[at]);

describe("encodings", () => {
  test.each([
    [file("windows-1252.csv"), "windows-1252", "Größe"],
    [file("big5.csv"), "big5", "體重"],
    [file("unicode-text.txt"), "utf-16le", "a"],
    [Buffer.from("cce5d6d82c790a312c320a", "hex"), "gbk", "体重"],
    [Buffer.from("91cc8f642c790a312c320a", "hex"), "shift_jis", "体重"],
    [Buffer.from("a\tb\n1\t2\n", "utf16le"), "utf-16le", "a"],
  ])("file %# is refused, and a choice reads it", (bytes, encoding, first) => {
    expect(() => readTable(bytes)).toThrow(
      expect.objectContaining({
        message: expect.stringContaining("encoding"),
        choices: expect.arrayContaining([expect.objectContaining({ options: { encoding } })]),
      }),
    );
    expect(readTable(bytes, { encoding }).columns[0]).toBe(first);
  });

  test("an unknown label is named", () => {
    expect(() => readTable("1,2", { encoding: "ansi" })).toThrow(/^encoding is "ansi"/);
  });
});

describe("formatted numbers", () => {
  test("per cents, money and failed formulas are read, each with a note", () => {
    const table = readTable(file("formatted.csv"));
    expect([0, 1, 2].map((at) => column(table, at))).toEqual([
      [0.5, 0.925, 0.8, 0.35],
      [900.5, 1200, 75.25, 310],
      [0.5, null, 1.5, 0.2],
    ]);
    expect(table.notes).toEqual(
      [/Attendance.*50%.*0\.5/, /Fee.*900\.5/, /Ratio.*#DIV\/0!/].map((note) => expect.stringMatching(note)),
    );
  });

  test.each([
    [
      ["1.1%", "-7 %", "0"],
      [0.011, -0.07, 0],
    ],
    [
      ["12,5 %", "3%"],
      [0.125, 0.03],
    ],
    [
      ["1.200,50 €", "-3,00\u00a0€", "7"],
      [1200.5, -3, 7],
    ],
    [
      ["-$5.00", "$-6", "($1,007.50)", "$ (8.00)", "$ -"],
      [-5, -6, -1007.5, -8, 0],
    ],
    [
      ["R$ 5,20", "R$ 1.000,00"],
      [5.2, 1000],
    ],
    [
      ["CHF 1'200.50", "CHF 3.00"],
      [1200.5, 3],
    ],
    [
      ["#WERT!", "#¿NOMBRE?", "#NV", "#ДЕЛ/0!", "Err:502", "#NAME?", "1"],
      [null, null, null, null, null, null, 1],
    ],
    [
      ["5$5", "1%2"],
      ["5$5", "1%2"],
    ],
  ])("%j", (cells, values) => {
    expect(column(readTable(lines("x\ty", ...cells.map((cell, at) => `${cell}\t${at}`))))).toEqual(values);
  });

  test.each([
    ["50%", "7"],
    ["0.5", "7%"],
    ["$5", "€7"],
  ])("%s above %s is refused", (first, second) => {
    expect(() => readTable(lines("x,y", `${first},a`, `${second},b`))).toThrow(/^Line 3: .*same units/);
  });

  test("per cents above bare numbers are names", () => {
    expect(readTable(lines("25%,75%", "1,2", "3,4")).columns).toEqual(["25%", "75%"]);
    expect(readTable(lines("25%,75%", "1%,2%", "3%,4%")).rows).toHaveLength(3);
  });
});

describe("a label spelled NA", () => {
  test.each([
    ["in quotes that mark text", lines('"x","y"', '1,"NA"', '2,"EU"'), "NA"],
    ["in quotes round everything", lines('"x","y"', '"1","NA"', '"2","EU"'), null],
    ["as R writes a missing one", lines('"x","y"', "1,NA", '2,"EU"'), null],
  ])("%s", (_, text, cell) => {
    expect(readTable(text).rows[0]).toEqual([1, cell]);
  });

  test("among codes of two letters, it is offered as one", () => {
    const text = lines("x,country", "1,NA", "2,NO", "3,");
    expect(column(readTable(text, readTable(text).choices[0].options), 1)).toEqual(["NA", "NO", null]);
  });
});

describe("ARFF", () => {
  const head = lines(
    "@RELATION r",
    "@ATTRIBUTE 'leaf width' REAL",
    "@attribute note string",
    "@attribute class{0, 1}",
    "@data",
  );

  test("the leaves", () => {
    const table = readTable(file("leaves.arff"));
    expect(table).toMatchObject({ columns: ["width", "height", "class"], dialect: { format: "arff" } });
    expect(column(table, 1)).toEqual([2.4, null, 3.6, 1.9]);
  });

  test("quotes, comments, sparse rows and weights", () => {
    const table = readTable(head + lines("1.5, 'it\\'s, 5%', 1 % first", "% next", "{1 NA}", "?,'?',0,{2}"));
    expect(table).toMatchObject({
      columns: ["leaf width", "note", "class"],
      kinds: ["number", "text", "text"],
      rows: [
        [1.5, "it's, 5%", "1"],
        [0, "NA", "0"],
        [null, "?", "0"],
      ],
      notes: [expect.stringContaining("weights")],
    });
  });

  test.each([
    ["1,a", /^Line 6: .*2 values for 3 attributes/],
    ["wide,a,1", /^Line 6: “wide”/],
    ["1,'a,1", /^Line 6: a quote/],
    ["{3 1}", /^Line 6: “3” is not an index/],
    ["", /no rows/],
  ])("the row %j is refused", (row, message) => {
    expect(() => readTable(head + row)).toThrow(message);
  });

  test("random text gives a table of the declared width or an SvmError", () => {
    const piece = fc.constantFrom(..."'\"\\{},% \n?01a", "@data\n", "@attribute x ", "real\n", "1,a,1\n");
    const soup = fc.array(piece, { maxLength: 30 }).map((all) => Buffer.from(all.join("")));
    const check = (bytes) => {
      try {
        const { columns, rows } = readTable(Buffer.concat([Buffer.from(head), bytes]));
        return rows.every((row) => row.length === columns.length);
      } catch (error) {
        return error instanceof SvmError;
      }
    };
    fc.assert(fc.property(fc.oneof(soup, fc.uint8Array()), check), { seed: 12, numRuns: 3000 });
    for (const run of ["'", "\\'", "{", "1,", " ", "\n"])
      expect(check(Buffer.from(`'${run.repeat(3e5)}`))).toBe(true);
  });
});

test("LIBSVM's qid is no predictor", () => {
  expect(readTable(file("ranked.svm"))).toMatchObject({
    columns: ["x1", "x2", "x3", "label"],
    rows: [
      [5, 7, 0, 0],
      [6, 0, 1, 1],
      [0, 2, 0, 1],
    ],
  });
});

describe("what is no table is called what it is", () => {
  test.each([
    [readFileSync("docs/images/dual.png"), /is a picture/],
    [Buffer.from("ffd8ffe000104a464946", "hex"), /is a picture/],
    ['<?xml version="1.0"?>\n<svg width="1"></svg>', /is a picture/],
    [Buffer.from("%PDF-1.7\n%\xe2\xe3", "latin1"), /is a PDF/],
    [Buffer.from("1f8b0800", "hex"), /compressed/],
    [lines("# Homework", "library(e1071)", "fit <- svm(Sex ~ ., cats, cost = 1)"), /is a script/],
    [lines("import numpy as np", "x = np.array([1, 2, 3])"), /is a script/],
    [lines("mpg cyl", "1 21.0   6", "  gear carb", "1    4    4"), /^Line 3: R wrapped/],
    [lines("#!/bin/sh", "echo 1 2"), /is a script/],
    [
      lines("   mpg cyl", "1 21.0   6", "2 22.8   4", "  gear carb", "1    4    4", "2    4    1"),
      /^Line 4: R wrapped.*write\.csv/,
    ],
    [
      lines("           mpg cyl", "Mazda RX4 21.0   6", "          gear", "Mazda RX4    4"),
      /^Line 3: R wrapped/,
    ],
  ])("file %#", (source, message) => {
    expect(() => readTable(source)).toThrow(message);
  });

  test.each([
    lines("BMI,age", "1,2"),
    lines("import export", "1 2", "3 4"),
    lines("PK,y", "1,2"),
    lines(" 1 2", "10 3", " 2 4", "10 5"),
  ])("but %j is a table", (text) => expect(readTable(Buffer.from(text)).columns).toHaveLength(2));
});

test("10,000 columns are read, beside row names", () => {
  const names = Array.from({ length: 10_000 }, (_, at) => `gene ${at}`);
  const row = (at) => [`s${at}`, ...names.map((_, column) => at + column / 8)].join();
  const table = readTable(lines(["", ...names].join(), row(1), row(2), row(3)));
  expect(table.columns).toEqual(names);
  expect(table.rows[2][9999]).toBe(1252.875);
});
