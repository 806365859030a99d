import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { predictFile } from "../../web/src/features/tables/predict-file.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { train } from "./export-models.ts";

const HARD = { kernel: "linear", cost: Infinity, tolerance: 1e-9, scale: false };

function predictor(columns, points, options = HARD) {
  const scene = resolveScene({ columns, points, options });
  const model = train(scene);
  return (content, given = {}) => predictFile(scene, model, { content: new Blob([content]), options: given });
}

// By hand: f = x1 − 1.
const predict = predictor(
  ["x1", "x2", "y"],
  [
    [0, 0, "a"],
    [2, 0, "b"],
  ],
);
const output = async (...input) => (await predict(...input)).file.text.slice(1);

test("every row and column comes back as it was typed", async () => {
  const input = readFileSync("tests/fixtures/tables/notes-to-predict.csv", "utf8").replace(
    "Height,Weight",
    "x1,x2",
  );
  expect((await output(input)).split("\n")).toEqual([
    ",Code,Seen,Country,x1,x2,predicted,f",
    "first,0201,2024-03-06,NA,21,4,b,20",
    ",,,,,,,",
    "third,1.10,2024-03-07,NO,33,8,b,32",
    "fourth,,,,,,,",
    "",
  ]);
});

test.each([
  [
    "a title, semicolons and decimal commas",
    "Mai\r\nx2;f;x1\r\n0;=A1;-0,5",
    "Mai;;;;\r\nx2;f;x1;predicted;f.1\r\n0;'=A1;-0,5;a;-1,5\r\n",
  ],
  [
    "a decimal mark that only an unused column shows",
    "x1\tx2\tw\n0\t0\t2,5\n",
    "x1\tx2\tw\tpredicted\tf\n0\t0\t2,5\ta\t-1\n",
  ],
  ["a sep line", "sep=|\nx1|x2\n3|0\n", "sep=|\nx1|x2|predicted|f\n3|0|b|2\n"],
  ["write.table", '"x1" "x2"\n"r" 3 0\n"s" NA 0\n', '"x1" "x2" predicted f\n"r" 3 0 b 2\n"s" NA 0 NA NA\n'],
  ["row names under a short header", '"x1","x2"\n"r",3,0\n', '"x1","x2",predicted,f\n"r",3,0,b,2\n'],
  [
    "LIBSVM without its last index",
    "1 qid:7 1:3.0\n1 qid:7 1:0\n",
    "qid,x1,label,predicted,f\r\n7,3.0,1,b,2\r\n7,0,1,a,-1\r\n",
  ],
  [
    "ARFF",
    "@relation r\n@attribute x1 real\n@attribute x2 real\n@data\n3.0,0\n?,0\n",
    "x1,x2,predicted,f\r\n3.0,0,b,2\r\n?,0,,\r\n",
  ],
])("%s", async (_, input, expected) => {
  expect(await output(input)).toBe(expected);
});

test("without the added columns and the guard, the output is the input", async () => {
  const piece = fc.constantFrom(...'=+-@";,|\t\n 01.aé貓#', "NA", "\r\n", "0201", "1.10", "2024-03-06");
  const text = fc.array(piece, { maxLength: 4 }).map((all) => all.join(""));
  const x = fc.constantFrom("3.50", "-0.5", " 2.5 ", "+4.0", "1e-1", "", "NA", "n.d.");
  const row = fc.oneof(fc.tuple(text, x, x, text), fc.tuple(text, x, x, text), fc.constant(["", "", "", ""]));
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row), dialect, fc.constantFrom(".", ","), async (rows, format, mark) => {
      const body = [
        ["first", "1.5", "0", "z"],
        ["second", "0.5", "0", "z"],
        ...rows,
        ["last", "1.5", "0", "z"],
      ];
      const marked = (cell, at) => (at === 1 || at === 2 ? cell.replace(/(?<=\d)\./, mark) : cell);
      const cells = [["name", "x1", "x2", ""], ...body.map((each) => each.map(marked))];
      const { file, reading } = await predict(Papa.unparse(cells, format), { delimiter: format.delimiter });
      const back = Papa.parse(file.text.slice(1), format).data.slice(0, -1);
      expect(back.map((each) => each.slice(0, -2).map((cell) => cell.replaceAll("'", "")))).toEqual(cells);
      for (const cell of back.flat()) expect(cell).not.toMatch(/^(?:[=@]|[-+].*[a貓=])/);
      const comments = reading.skipped.filter(({ reason }) => reason === "comment").length;
      const f = body.map(([, x1, x2]) => (/\d/.test(x1) && /\d/.test(x2) ? x1 - 1 : null));
      const found = back.slice(1).map((each) => (each[5] ? Number(each[5].replace(mark, ".")) : null));
      if (!comments)
        expect(found).toEqual(f.map((value) => (value === null ? null : expect.closeTo(value, 6))));
    }),
    { seed: 12, numRuns: 500 },
  );
});

test("a row that cannot be predicted is counted with its reason, and the others are predicted", async () => {
  const byCode = predictor(
    ["code", "size", "y"],
    [
      ["1.10", 0, "a"],
      ["NA", 0, "b"],
    ],
  );
  const result = await byCode("code,size,y\n1.10,0,a\n1.1,0,a\n7,0,a\nNA,0,a\nNA,big,b\n,0,b\nNA,0,c\n");
  expect(result.head.points.map(([label]) => label)).toEqual(["a", null, null, "b", null, null, "b"]);
  expect(result.gaps).toEqual([
    { column: "code", cause: "unseen", example: "1.1", rows: 2 },
    { column: "size", cause: "text", example: "big", rows: 1 },
    { column: "code", cause: "missing", example: null, rows: 1 },
  ]);
  expect(result.score).toMatchObject({ known: 2, right: 1, strangers: 1 });
  await expect(byCode("size\n1\n")).rejects.toThrow(/column “code”/);
});

test("a regression with true values gets its error", async () => {
  const points = [0, 1, 2].map((x) => [x, 2 * x]);
  const line = predictor(["x", "y"], points, { ...HARD, type: "eps-regression", cost: 100, epsilon: 0 });
  // The errors are 1 and −3.
  expect((await line("x,y\n1,3\n4,5\n2,\n")).score).toMatchObject({
    known: 2,
    meanSquaredError: expect.closeTo(5, 5),
  });
  expect((await line("x\n1\n4\n")).file.text).toMatch(/^\ufeffx,predicted,f\n1,/);
});

test("a row at which the transform has no value gets no prediction", async () => {
  const points = [
    [1, "a"],
    [9, "b"],
  ];
  const rooted = predictor(["x", "y"], points, { ...HARD, transform: ["sqrt(x)"] });
  const { head, gaps } = await rooted("x\n3\n-1\n5\n-2\n16\n");
  expect(head.points.map(([label]) => label)).toEqual(["a", null, "b", null, "b"]);
  expect(gaps).toMatchObject([{ cause: "formula", rows: 2 }]);
});
