// A typed formula as it would be written by hand. Only its tree is typeset, never its text.
import { needsBrackets } from "../../../wasm/src/formula/print.ts";
import type { FormulaNode } from "../../../wasm/src/formula/tree.ts";

type NodeOf<Kind> = Extract<FormulaNode, { kind: Kind }>;

const SYMBOLS = { gamma: "\\gamma ", coef0: "\\zeta ", degree: "Q", pi: "\\pi " };

const bracketed = (tex: string) => (/\\(?:frac|sum|prod)/.test(tex) ? `\\left(${tex}\\right)` : `(${tex})`);
const isWholePoint = (node: FormulaNode): node is NodeOf<"point"> => node.kind === "point" && node.vector;
const isOperation = (node: FormulaNode, operator: string): node is NodeOf<"binary"> =>
  node.kind === "binary" && node.operator === operator;

/** x, u − v and their like, without an index. */
function vectorTex(node: FormulaNode): string | undefined {
  if (isWholePoint(node)) return node.name;
  const isDifference = isOperation(node, "-") && isWholePoint(node.left) && isWholePoint(node.right);
  return isDifference ? `${vectorTex(node.left)}-${vectorTex(node.right)}` : undefined;
}

/** An inner product or a squared norm, where a sum is one. */
function familiarSum(terms: FormulaNode): string | undefined {
  if (terms.kind !== "binary") return undefined;
  const { operator, left, right } = terms;
  if (operator === "*" && isWholePoint(left) && isWholePoint(right))
    return `${left.name}\\cdot ${right.name}`;
  const squared = operator === "^" && right.kind === "number" && right.value === 2 && vectorTex(left);
  return squared ? `\\|${squared}\\|^2` : undefined;
}

function callTex({ name, args }: NodeOf<"call">): string {
  const [first] = args;
  const inner = args.map(texOf).join(",");
  if (name === "sum" || name === "prod") {
    const isSum = isOperation(first, "+") || isOperation(first, "-") || first.kind === "negate";
    if (!first.vector) return bracketed(inner);
    return (
      (name === "sum" && familiarSum(first)) || `\\${name}\\nolimits_i ${isSum ? bracketed(inner) : inner}`
    );
  }
  if (name === "sqrt") return /^\\\|[^|]*\\\|\^2$/.test(inner) ? inner.slice(0, -2) : `\\sqrt{${inner}}`;
  return name === "abs" ? `\\lvert ${inner}\\rvert ` : `\\${name}${bracketed(inner)}`;
}

/** Σ and Π take in all that follows them, and an inner product is no single symbol. */
const isReduction = (node: FormulaNode) =>
  node.kind === "call" && (node.name === "sum" || node.name === "prod");

function binaryTex(node: NodeOf<"binary">): string {
  const { operator, left, right } = node;
  const [first, second] = [texOf(left), texOf(right)];
  if (operator === "/") return `\\frac{${first}}{${second}}`;
  const isOpen =
    (isReduction(left) && (operator === "^" || !first.endsWith("^2"))) ||
    (operator === "^" && /\\times|\^2$/.test(first));
  const before =
    needsBrackets(node, left) || (isOpen && (operator === "^" || operator === "*"))
      ? bracketed(first)
      : first;
  if (operator === "^") return `${left.kind === "point" ? before : `{${before}}`}^{${second}}`;
  const after = needsBrackets(node, right) || second.startsWith("-") ? bracketed(second) : second;
  if (operator !== "*") return `${before}${operator}${after}`;
  return `${before}${/^\{*(?:\d|\\frac)/.test(after) ? "\\times " : "\\,"}${after}`;
}

export function texOf(node: FormulaNode): string {
  switch (node.kind) {
    case "number":
      return String(node.value).replace(/e\+?(.*)/, "\\times10^{$1}");
    case "point":
      return `${node.name}_{${node.coordinate ?? "i"}}`;
    case "constant":
      return SYMBOLS[node.name];
    case "negate":
      return `-${needsBrackets(node, node.operand) ? bracketed(texOf(node.operand)) : texOf(node.operand)}`;
    case "binary":
      return binaryTex(node);
    case "call":
      return callTex(node);
  }
}
