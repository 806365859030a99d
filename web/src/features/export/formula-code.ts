// A typed kernel or transform as R or Python. The code is printed from the parsed tree, which holds only numbers
// and the notation's own names, so nothing in a link's text can reach a script.
import { parseFormula } from "../../../../wasm/src/formula/parse.ts";
import { printFormula, type Spelling } from "../../../../wasm/src/formula/print.ts";
import { type FormulaNode, nodesOf } from "../../../../wasm/src/formula/tree.ts";
import type { Model } from "../../../../wasm/src/types.ts";
import { lines } from "./source.ts";

const isReduction = (name: string) => name === "sum" || name === "prod";

/** A point is a row of a matrix. A single value keeps an axis of length 1, so that it spreads over coordinates. */
const python: Spelling = (node, print) => {
  // Python would raise a whole number to a vast power digit by digit.
  if (node.kind === "number") return String(node.value).replace(/^\d+$/, "$&.0");
  if (node.kind === "point") return node.coordinate ? `${node.name}[:, [${node.coordinate - 1}]]` : undefined;
  if (node.kind === "constant") return node.name === "pi" ? "np.pi" : undefined;
  if (node.kind !== "call") return undefined;
  const args = node.args.map(print).join(", ");
  if (isReduction(node.name))
    return node.args[0].vector ? `np.${node.name}(${args}, axis=1, keepdims=True)` : `(${args})`;
  return `np.${node.name.replace(/^m(in|ax)$/, "$&imum")}(${args})`;
};

const r: Spelling = (node, print) => {
  if (node.kind === "point") return node.coordinate ? `x[, ${node.coordinate}]` : undefined;
  if (node.kind !== "call") return undefined;
  // pmin and pmax take their shape from their first argument.
  const args = node.args
    .toSorted((a, b) => Number(b.vector) - Number(a.vector))
    .map(print)
    .join(", ");
  if (!isReduction(node.name)) return `${node.name.replace(/^m(in|ax)$/, "p$&")}(${args})`;
  if (!node.args[0].vector) return `(${args})`;
  return node.name === "sum" ? `rowSums(${args})` : `apply(${args}, 1, prod)`;
};

/** The options that some trees mention, as further arguments with their values as defaults. */
function optionsIn(trees: FormulaNode[], { parameters }: Model, equals: string): string {
  const used = new Set(trees.flatMap(nodesOf).map((node) => node.kind === "constant" && node.name));
  const names = (["gamma", "coef0", "degree"] as const).filter((name) => used.has(name));
  return names
    .map((name) => `, ${name}${equals}${String(parameters[name]).replace(/^-?\d+$/, "$&.0")}`)
    .join("");
}

const transformOf = ({ parameters, columns }: Model) =>
  (parameters.transform ?? []).map((text) => parseFormula(text, { role: "transform", columns }));

/** The function `phi`, from a matrix of x to one of z, where the model has a transform. */
export function rTransform(model: Model): string | false {
  const trees = transformOf(model);
  const coordinates = trees.map((tree, at) => `    z${at + 1} = ${printFormula(tree, r)}`).join(",\n");
  return (
    trees.length > 0 &&
    `phi <- function(x${optionsIn(trees, model, " = ")}) {\n  cbind(\n${coordinates}\n  )\n}`
  );
}

export function pythonTransform(model: Model): string | false {
  const trees = transformOf(model);
  return (
    trees.length > 0 &&
    lines(
      `def phi(x${optionsIn(trees, model, "=")}):`,
      "    z = [",
      ...trees.map((tree) => `        ${printFormula(tree, python, "**")},`),
      "    ]",
      "    return np.hstack([np.broadcast_to(column, (len(x), 1)) for column in z])\n",
    )
  );
}

/** The function `own_kernel`, which gives K between the rows of two matrices, as scikit-learn wants it. */
export function pythonKernel(model: Model): string {
  const tree = parseFormula(model.parameters.formula ?? "", { columns: model.scaling.center.length });
  return lines(
    `def own_kernel(a, v${optionsIn([tree], model, "=")}):`,
    `    rows = (${printFormula(tree, python, "**")} for u in a[:, None, :])`,
    "    return np.hstack([np.broadcast_to(row, (len(v), 1)) for row in rows]).T",
  );
}
