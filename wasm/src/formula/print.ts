import type { FormulaNode } from "./tree.ts";

/** R and Python agree on these. */
function precedenceOf(node: FormulaNode): number {
  if (node.kind === "binary") return { "+": 1, "-": 1, "*": 2, "/": 2, "^": 4 }[node.operator];
  return node.kind === "negate" ? 3 : 5;
}

/** Whether an operand, written bare, would be read as another tree. */
export function needsBrackets(parent: FormulaNode, operand: FormulaNode): boolean {
  if (parent.kind === "call") return false;
  const tighter = precedenceOf(operand) - precedenceOf(parent);
  if (tighter !== 0 || parent.kind !== "binary") return tighter <= 0;
  return operand === (parent.operator === "^" ? parent.left : parent.right);
}

/** Another language's text for a node, or `undefined` to keep the usual one. It must need no brackets round it. */
export type Spelling = (node: FormulaNode, print: (node: FormulaNode) => string) => string | undefined;

/** A tree as text, made only of numbers and the notation's own names. */
export function printFormula(tree: FormulaNode, spell?: Spelling, power = "^"): string {
  function print(node: FormulaNode): string {
    const operand = (inner: FormulaNode) => (needsBrackets(node, inner) ? `(${print(inner)})` : print(inner));
    const spelt = spell?.(node, print);
    if (spelt !== undefined) return spelt;
    switch (node.kind) {
      case "number":
        return String(node.value);
      case "point":
        return `${node.name}${node.coordinate ?? ""}`;
      case "constant":
        return node.name;
      case "negate":
        return `-${operand(node.operand)}`;
      case "binary":
        return (
          operand(node.left) + (node.operator === "^" ? power : ` ${node.operator} `) + operand(node.right)
        );
      case "call":
        return `${node.name}(${node.args.map(print).join(", ")})`;
    }
  }
  return print(tree);
}
