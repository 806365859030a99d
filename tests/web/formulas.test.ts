import { describe, expect, test } from "vitest";
import { parseFormula } from "../../wasm/src/formula/parse.ts";
import { load } from "../../wasm/src/index.ts";
import { pythonScript } from "../../web/src/features/export/python.ts";
import { rScript } from "../../web/src/features/export/r.ts";
import { formulaValues } from "../../web/src/features/lessons/formula-checks.ts";
import { problemOf } from "../../web/src/features/lessons/marking/measuring.ts";
import { polynomialText } from "../../web/src/features/views/boundary/polynomial-text.ts";
import { addPoints, withKernel } from "../../web/src/scene/edits.ts";
import { KERNEL_EXAMPLES } from "../../web/src/scene/formula-examples.ts";
import { texOf } from "../../web/src/scene/formula-tex.ts";
import { withFormulas } from "../../web/src/scene/formulas.ts";
import { KERNELS } from "../../web/src/scene/kernel-list.ts";
import { readLink, writeLink } from "../../web/src/scene/link.ts";
import { forbiddenChanges } from "../../web/src/scene/permission.ts";
import { parseScene, resolveScene } from "../../web/src/scene/resolve.ts";
import { withWeights } from "../../web/src/scene/weights.ts";
import { train, usableRows } from "./export-models.ts";

const svm = await load();
const moons = resolveScene({
  dataset: "moons",
  size: 40,
  options: { gamma: 1, coef0: 0.5, tolerance: 1e-8 },
});
const near = (values) => Array.from(values, (value) => expect.closeTo(value, 5));

test.each(Object.keys(KERNELS).filter((name) => name !== "custom"))(
  "“Your own” starts as the %s kernel",
  (kernel) => {
    const scene = withKernel(moons, kernel);
    const { options } = problemOf(withKernel(scene, "custom"));
    const x = usableRows(scene);
    expect([...svm.kernelMatrix(x, options)]).toEqual(near(svm.kernelMatrix(x, problemOf(scene).options)));
  },
);

test.each(KERNEL_EXAMPLES)("the example $name is what its name says", ({ name, formulas: [formula] }) => {
  const x = usableRows(moons).map((point) => [...point]);
  const passes = (points) => svm.mercer(points, { kernel: "custom", formula, gamma: 1, scale: false }).valid;
  expect(passes(x.map((point) => point.map(Math.abs)))).toBe(!name.startsWith("Not"));
  expect(passes(x)).toBe(!/^Not|≥ 0/.test(name));
});

test.each([
  ["exp(-gamma * sum((u - v)^2))", "\\exp(-\\gamma \\,\\|u-v\\|^2)"],
  ["sum(u * v)^2", "{(u\\cdot v)}^{2}"],
  ["sum(abs(u)) * 2", "\\left(\\sum\\nolimits_i \\lvert u_{i}\\rvert \\right)\\times 2"],
  ["(u1 / v1)^2", "{\\left(\\frac{u_{1}}{v_{1}}\\right)}^{2}"],
  ["u1 * -v1 - (u2 - v2)", "u_{1}\\,(-v_{1})-(u_{2}-v_{2})"],
])("%s is typeset with the same meaning", (text, tex) => {
  expect(texOf(parseFormula(text))).toBe(tex);
});

test("a long equation keeps its constant, and names are parted by dots", () => {
  const term = (coefficient, ...factors) => ({ coefficient, factors });
  const terms = [term(0.5, 0, 1), term(-1, 0), term(2.25)];
  expect(polynomialText({ terms, denominator: null }, ["Bwt", "Hwt"])).toBe(
    "0.5·Bwt·Hwt −\u00a0Bwt +\u00a02.25",
  );
  const names = Array.from({ length: 30 }, (_, at) => `g${at}`);
  const wide = [...names.map((_, at) => term(1, at)), term(-7)];
  expect(polynomialText({ terms: wide, denominator: 1 }, names)).toMatch(/g18 \+\s\(11 more terms\) −\s7$/);
});

describe("a link", () => {
  test("keeps a formula, a transform and weights", async () => {
    const options = {
      kernel: "custom",
      formula: "1 + sum(u * v)",
      transform: ["min(x1, Hwt)", "x2 + 1"],
      weights: "Bwt",
    };
    const scene = resolveScene({ dataset: "cats", options });
    expect((await readLink(await writeLink(scene))).options).toEqual(scene.options);
  });

  test("may be typed with a bare plus, and with commas between formulas", async () => {
    const { options } = await readLink("formula=(1+sum(u*v))^2+exp%20(-1e+1)&transform=x1+x2,max(x1,2)");
    expect(options).toMatchObject({
      kernel: "custom",
      formula: "(1+sum(u*v))^2+exp (-1e+1)",
      transform: ["x1+x2", "max(x1,2)"],
    });
  });

  test.each([
    "formula=alert(1)",
    "formula=sum(u*v);system(1)",
    "transform=x1,quit()",
    `formula=${"(".repeat(5000)}`,
  ])("that holds anything else is refused: %#", (link) =>
    expect(readLink(link)).rejects.toThrow(/^(formula|transform), at character/),
  );
});

test("a script holds a formula's tree, and none of its text", () => {
  const name = 'system("x")';
  const points = moons.points;
  const scene = resolveScene({
    columns: [name, "b", "c"],
    points,
    options: { transform: [`( \`${name}\` )^2`, "b"] },
  });
  const model = train(scene);
  expect(rScript(scene, model).text).toContain("z1 = x[, 1]^2,");
  expect(pythonScript(scene, model).text).toContain("x[:, [0]]**2.0,");
});

describe("a policy", () => {
  const own = withKernel(moons, "custom");
  const retyped = withFormulas(own, "formula", ["sum(u * v)"]);
  const lifted = withFormulas(moons, "transform", ["x1^2", "x2^2"]);

  test.each([
    [{}, moons, retyped, []],
    [{ controls: ["kernel"] }, moons, own, ["kernel", "formula"]],
    [{ controls: ["formula"] }, own, retyped, []],
    [{ locked: ["formula"] }, own, retyped, ["formula"]],
    [{ locked: ["kernel"] }, own, retyped, ["formula"]],
    [{ locked: ["kernel"] }, moons, lifted, ["transform"]],
    [{ locked: ["kernel"], controls: ["kernel", "formula"] }, own, retyped, []],
  ])("%j", (rules, from, to, forbidden) => {
    expect(forbiddenChanges(rules, from, to)).toEqual(forbidden);
  });
});

test("a lesson knows a formula by its values", () => {
  const judged = (scene, check) => formulaValues(svm, problemOf(scene), check);
  const typed = (text) => withFormulas(withKernel(moons, "custom"), "formula", [text]);
  const check = { formula: "sum(u * v)^2", valid: true };
  expect(judged(typed("(u1*v1 + v2*u2)^2"), check)).toEqual({ formula: true, valid: true });
  expect(judged(typed("sum(u * v)^2 - 0.01"), check)).toEqual({ formula: false, valid: false });
  const phi = withFormulas(withKernel(moons, "linear"), "transform", ["x1^2", "sqrt(2)*x1*x2", "x2^2"]);
  expect(judged(phi, { ...check, transform: ["x1^2", "x2^2"] })).toMatchObject({
    formula: true,
    transform: false,
  });
});

describe("a column of weights", () => {
  const rows = moons.points.map(([a, b, label], at) => [a, b, 1 + (at % 3), label]);
  const options = { ...moons.options, scale: false };
  const scene = withWeights(resolveScene({ columns: ["a", "b", "n", "class"], points: rows, options }), "n");

  test("is no predictor, and counts as copies of each row", () => {
    const copies = moons.points.flatMap((row, at) => Array(1 + (at % 3)).fill(row));
    const x = usableRows(moons);
    expect(scene.predictors).toEqual(["a", "b"]);
    expect([...train(scene).decisionValues(x)]).toEqual(
      near(train({ ...moons, points: copies }).decisionValues(x)),
    );
  });

  test("gives a new point the weight 1, and leaves out a row that has none", () => {
    const edited = addPoints(
      { ...scene, points: scene.points.with(0, rows[0].with(2, null)) },
      [[0, 0]],
      "A",
    );
    const { data, options: used } = problemOf(edited);
    expect([data.missing, used.weights.length, used.weights.at(-1)]).toEqual([1, 40, 1]);
  });

  test("may be given as a number for each row", () => {
    const weights = rows.map((row) => row[2]);
    const given = parseScene({ points: moons.points, options: { weights } });
    expect([given.predictors, [...problemOf(given).options.weights]]).toEqual([["x1", "x2"], weights]);
  });
});
