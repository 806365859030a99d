/** Characters in a formula, brackets and powers inside one another, and formulas in a transform. */
export const FORMULA_LIMITS = { length: 1000, depth: 40, coordinates: 1000 } as const;

/** How many arguments each function takes. */
export const FUNCTIONS = {
  sum: 1,
  prod: 1,
  exp: 1,
  log: 1,
  sqrt: 1,
  abs: 1,
  sin: 1,
  cos: 1,
  tanh: 1,
  min: 2,
  max: 2,
} as const;
export const CONSTANTS = ["gamma", "coef0", "degree", "pi"] as const;
export const OPERATORS = ["+", "-", "*", "/", "^"] as const;

export type FormulaNode = {
  /** Its characters in the text, from `start` up to `end`. */
  start: number;
  end: number;
  /** Whether it has a value for each coordinate. */
  vector: boolean;
} & (
  | { kind: "number"; value: number }
  /** `coordinate` counts from 1, and is absent for the whole point. */
  | { kind: "point"; name: "u" | "v" | "x"; coordinate?: number }
  | { kind: "constant"; name: (typeof CONSTANTS)[number] }
  | { kind: "negate"; operand: FormulaNode }
  | { kind: "binary"; operator: (typeof OPERATORS)[number]; left: FormulaNode; right: FormulaNode }
  | { kind: "call"; name: keyof typeof FUNCTIONS; args: FormulaNode[] }
);

function operandsOf(node: FormulaNode): FormulaNode[] {
  if (node.kind === "binary") return [node.left, node.right];
  return node.kind === "negate" ? [node.operand] : node.kind === "call" ? node.args : [];
}

/** Every node of a tree, with operands before what takes them. */
export const nodesOf = (node: FormulaNode): FormulaNode[] => [...operandsOf(node).flatMap(nodesOf), node];
