import fc from "fast-check";
import { expect, test } from "vitest";
import { parseFormula } from "../../wasm/src/formula/parse.ts";
import { printFormula } from "../../wasm/src/formula/print.ts";
import { attempt } from "./support/library.ts";

/** Every operation in brackets of its own. */
const bracketed = (text, context) =>
  printFormula(parseFormula(text, context), (node, print) => {
    if (node.kind === "negate") return `(-${print(node.operand)})`;
    return node.kind === "binary" ? `(${print(node.left)}${node.operator}${print(node.right)})` : undefined;
  });

function mistakeIn(text, context) {
  const { error } = attempt(() => parseFormula(text, context));
  return error && { ...error.facts, code: error.code, at: text.slice(error.place.start, error.place.end) };
}

test.each([
  ["-u1^2", "(-(u1^2))"],
  ["u1^v1^2", "(u1^(v1^2))"],
  ["2^-u1*3", "((2^(-u1))*3)"],
  ["2^-u1^2", "(2^(-(u1^2)))"],
  ["(-u1)^2", "((-u1)^2)"],
  ["1-u1-v1", "((1-u1)-v1)"],
  ["1/u1*v1+2", "(((1/u1)*v1)+2)"],
  ["-u1*v1", "((-u1)*v1)"],
  ["u1**2 + +.5e1", "((u1^2)+5)"],
  ["exp(−γ · sum((u − v)^2))", "exp(((-gamma)*sum(((u-v)^2))))"],
])("%s has R's precedence", (text, tree) => expect(bracketed(text)).toBe(tree));

test.each([
  ["exp(-gama * u1)", "gama", "gamma"],
  ["epx(u1)", "epx", "exp"],
  ["1 + x1 * v1", "x1", "u1"],
  ["u1 * v3", "v3", "v2"],
  ["constructor(u1)", "constructor"],
  ["sum(u * v))", ")"],
  ["u1 + * v1", "*"],
  ["2u1", "u"],
  ["u[1]", "["],
  ["u1; v1", ";"],
  ["u1 * v1,", ","],
  ["u1 > v1", ">"],
  ["min(u1)", "min(u1)"],
  ["min(u1 v1)", "min(u1 v1)"],
  ["gamma(u1)", "("],
  ["u.length", "u.length"],
  ["1e999", "1e999"],
  ["u * v", "u * v"],
  ["sum(u * v", ""],
  ["u1 ^", ""],
  ["", ""],
])("the mistake in %j is at %j", (text, at, nearest) => {
  expect(mistakeIn(text, { columns: 2 })).toMatchObject({
    code: "invalid-input",
    at,
    ...(nearest && { nearest }),
  });
});

test("a transform takes its columns' names", () => {
  const context = { role: "transform", names: ["width", "Petal.Length", "leaf area", "x1"] };
  expect(printFormula(parseFormula("width * Petal.Length / `leaf area` + x1 + `x1`", context))).toBe(
    "x1 * x2 / x3 + x1 + x4",
  );
  expect(mistakeIn("widht^2", context).nearest).toBe("width");
});

test("a formula past the limits is refused", () => {
  for (const text of [
    "1+".repeat(600),
    `${"(".repeat(41)}1${")".repeat(41)}`,
    `${"-".repeat(900)}1`,
    "(".repeat(1e6),
  ])
    expect(mistakeIn(text).code).toBe("too-large");
});

test("random text is a mistake with a place, or else a tree that survives printing", () => {
  const pieces = [
    ..."uv12.e+-*/^(), `[]'\"?:;_γ",
    "u1",
    "v2",
    "sum(",
    "exp(",
    "min(",
    "gamma",
    "this",
    "null",
    "()",
  ];
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 9 }),
  );
  let trees = 0;
  const check = (text) => {
    const { value, error } = attempt(() => parseFormula(text, { columns: 1 }));
    if (error) {
      const { start, end } = error.place;
      expect(0 <= start && start <= end && end <= text.length).toBe(true);
    } else {
      trees++;
      expect(bracketed(printFormula(value), { columns: 1 })).toBe(bracketed(text, { columns: 1 }));
    }
  };
  fc.assert(fc.property(texts, check), { seed: 1, numRuns: 6000 });
  expect(trees).toBeGreaterThan(50);
});
