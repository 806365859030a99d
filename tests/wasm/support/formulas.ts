// Formulas with their values worked out in JavaScript, apart from the parser and the engine.
import fc from "fast-check";

/** Each built-in kernel in the notation. The truncated Gaussian is of degree 2. */
export const typed = {
  linear: "sum(u * v)",
  polynomial: "(coef0 + gamma * sum(u * v))^degree",
  quadratic: "1 + sum(u * v) + sum(u * v)^2",
  sigmoid: "tanh(coef0 + gamma * sum(u * v))",
  radial: "exp(-gamma * sum((u - v)^2))",
  "truncated-radial":
    "exp(-gamma * (sum(u^2) + sum(v^2))) * (1 + 2 * gamma * sum(u * v) + (2 * gamma * sum(u * v))^2 / 2)",
};

const total = (values) => values.reduce((a, b) => a + b, 0);
const squaredDistance = (u, v) => total(u.map((value, c) => (value - v[c]) ** 2));

export const laplacian = {
  text: "exp(-sqrt(sum((u - v)^2)))",
  at: (u, v) => Math.exp(-Math.sqrt(squaredDistance(u, v))),
};
export const intersection = {
  text: "sum(min(u, v))",
  at: (u, v) => total(u.map((value, c) => Math.min(value, v[c]))),
};

const unary = [
  ["-(_)", (a) => -a],
  ["abs(_)", Math.abs],
  ["sin(_)", Math.sin],
  ["cos(_)", Math.cos],
  ["tanh(_)", Math.tanh],
  ["exp(-abs(_))", (a) => Math.exp(-Math.abs(a))],
  ["log(1 + (_)^2)", (a) => Math.log(1 + a * a)],
  ["sqrt(abs(_))", (a) => Math.sqrt(Math.abs(a))],
  ["(1 + abs(_))^-1.5", (a) => (1 + Math.abs(a)) ** -1.5],
  ["(2 + cos(_))^-3", (a) => (2 + Math.cos(a)) ** -3],
];
const binary = [
  ["(_) + (_)", (a, b) => a + b],
  ["(_) - (_)", (a, b) => a - b],
  ["(_) * (_)", (a, b) => a * b],
  ["(_) / (1 + (_)^2)", (a, b) => a / (1 + b * b)],
  ["min(_, _)", Math.min],
  ["max(_, _)", Math.max],
  ["(2 + sin(_))^tanh(_)", (a, b) => (2 + Math.sin(a)) ** Math.tanh(b)],
];

const applied = (operations, ...operands) =>
  fc.tuple(fc.constantFrom(...operations), ...operands).map(([[pattern, operate], ...parts]) => ({
    text: parts.reduce((text, part) => text.replace("_", part.text), pattern),
    at: (u, v, c) => operate(...parts.map((part) => part.at(u, v, c))),
  }));

const constants = [
  { text: "0.5", at: () => 0.5 },
  { text: "pi", at: () => Math.PI },
  { text: "gamma", at: () => 0.7 },
];

/** Random symmetric formulas in two or more coordinates, finite everywhere, for a gamma of 0.7. */
export const formulas = fc
  .letrec((tie) => ({
    vector: fc.oneof(
      { maxDepth: 2, depthIdentifier: "vector" },
      fc.constantFrom(
        { text: "u * v", at: (u, v, c) => u[c] * v[c] },
        { text: "(u - v)^2", at: (u, v, c) => (u[c] - v[c]) ** 2 },
        { text: "u + v", at: (u, v, c) => u[c] + v[c] },
        { text: "min(u, v)", at: (u, v, c) => Math.min(u[c], v[c]) },
      ),
      applied(unary, tie("vector")),
      applied(binary, tie("vector"), tie("vector")),
      applied(binary, tie("vector"), tie("scalar")),
    ),
    scalar: fc.oneof(
      { maxDepth: 3, depthIdentifier: "scalar" },
      fc.constantFrom(
        ...constants,
        { text: "u1 * v1", at: (u, v) => u[0] * v[0] },
        { text: "abs(u2 - v2)", at: (u, v) => Math.abs(u[1] - v[1]) },
      ),
      tie("vector").map(({ text, at }) => ({
        text: `sum(${text})`,
        at: (u, v) => total(u.map((_, c) => at(u, v, c))),
      })),
      tie("vector").map(({ text, at }) => ({
        text: `prod(cos(${text}))`,
        at: (u, v) => u.reduce((product, _, c) => product * Math.cos(at(u, v, c)), 1),
      })),
      applied(unary, tie("scalar")),
      applied(binary, tie("scalar"), tie("scalar")),
    ),
  }))
  .scalar.filter(({ text }) => text.length < 600 && text.includes("v"));

export const matrixOf = (at, rows, columns = rows) => rows.map((u) => columns.map((v) => at(u, v)));
