import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "../../wasm/src/table/read-table.ts";
import { pythonScript } from "../../web/src/features/export/python.ts";
import { rScript } from "../../web/src/features/export/r.ts";
import { pointsCsv, toCsv } from "../../web/src/scene/csv.ts";
import { resolveScene } from "../../web/src/scene/resolve.ts";
import { train } from "./export-models.ts";

const near = (value) => expect.closeTo(value, 4);

// By hand: f = x1 − x2 − 1, and α = ½, ½, 1, 0.
const byHand = resolveScene({
  points: [
    [0, 0, "a"],
    [2, 2, "a"],
    [null, 1, "a"],
    [2, 0, "b"],
    [3, 0, "b"],
    [5, 0, null],
  ],
  options: { kernel: "linear", cost: Infinity, tolerance: 1e-7 },
});

describe("the points as CSV", () => {
  test("hold each row's prediction, f, α and role", () => {
    expect(readTable(pointsCsv(byHand, train(byHand)))).toMatchObject({
      columns: ["x1", "x2", "class", "predicted", "f", "alpha", "role"],
      rows: [
        [0, 0, "a", "a", near(-1), near(0.5), "training"],
        [2, 2, "a", "a", near(-1), near(0.5), "training"],
        [null, 1, "a", null, null, null, "left out"],
        [2, 0, "b", "b", near(1), near(1), "training"],
        [3, 0, "b", "b", near(2), 0, "training"],
        [5, 0, null, "b", near(4), null, "left out"],
      ],
    });
  });

  test("have an f and an α for each pair of classes", () => {
    const scene = resolveScene({
      points: [
        [0, 0, "a"],
        [2, 0, "b"],
        [4, 0, "c"],
      ],
      options: byHand.options,
    });
    const { columns, rows } = readTable(pointsCsv(scene, train(scene)));
    expect(columns.slice(4, 8)).toEqual(["f: b vs a", "f: c vs a", "f: c vs b", "alpha: b vs a"]);
    expect(rows[0].slice(4, 10)).toEqual([-1, -1, -3, 0.5, 0.125, 0].map(near));
  });

  test("keep a spreadsheet from running text, and leave all else alone", () => {
    const points = [
      ["=1+1", -2],
      ["@x", 1],
      ["a;=1", 1],
      ["01", 1],
      ["-1,5", 1],
      ["-1+2", 1],
    ];
    expect(toCsv({ columns: ["+y", "x"], points }).split("\r\n")).toEqual([
      `\ufeff"'+y","x"`,
      `"'=1+1",-2`,
      `"'@x",1`,
      `"a;'=1",1`,
      `"01",1`,
      `"-1,5",1`,
      `"'-1+2",1`,
      "",
    ]);
  });

  test("keep a label spelled NA apart from a missing one", () => {
    const points = [
      [1, "NA"],
      [2, null],
      [null, "EU"],
      [4, "?"],
    ];
    expect(readTable(toCsv({ columns: ["x", "region"], points })).rows).toEqual(points);
  });

  test("read back with the same text and numbers", () => {
    const piece = fc.constantFrom(..."=+-@'\";,\\\n\t 01.aé貓");
    const text = fc
      .array(piece, { minLength: 1, maxLength: 6 })
      .map((all) => all.join(""))
      .filter((all) => all === all.trim());
    const number = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((value) => value + 0);
    fc.assert(
      fc.property(text, fc.array(fc.tuple(number, text), { minLength: 1 }), (name, points) => {
        const columns = ["x", name];
        expect(readTable(toCsv({ columns, points }), { text: [name], header: true })).toMatchObject({
          columns,
          rows: points,
        });
      }),
      { seed: 6, numRuns: 1000 },
    );
  });
});

describe("the scripts", () => {
  test("turn the hard margin into a cost above the largest α, and say so", () => {
    const model = train(byHand);
    expect(rScript(byHand, model).text).toMatch(/# The hard margin[^=]*cost = 100?,/);
    expect(pythonScript(byHand, model).text).toMatch(/# The hard margin[^=]*C=100?,/);
  });

  test("use the lecture's formula until an edit parts the scene's scaling from R's", () => {
    const scene = resolveScene({ dataset: "cats" });
    const model = train(scene);
    expect(rScript(scene, model)).toEqual({
      text: expect.stringMatching(/Sex ~ Bwt \+ Hwt,[^)]*scale = TRUE/),
      caveats: [],
    });
    const edited = {
      ...scene,
      points: scene.points.slice(1),
      options: { ...scene.options, scale: model.scaling },
    };
    expect(rScript(edited, train(edited)).text).toContain(`center = c(${model.scaling.center.join(", ")})`);
  });
});
