import type jsep from "jsep";
import { SvmError } from "../error.ts";
import { nearestTo } from "../invalid.ts";
import { readSyntax, type Syntax } from "./syntax.ts";
import { CONSTANTS, FORMULA_LIMITS, type FormulaNode, FUNCTIONS, OPERATORS } from "./tree.ts";

export interface FormulaContext {
  /** A kernel is written in u and v, and a transform in x. */
  role?: "kernel" | "transform";
  /** How many coordinates a point has, where that is known. */
  columns?: number;
  /** A transform may call its columns by these names too. */
  names?: readonly string[];
}

const GREEK: Record<string, string> = { γ: "gamma", π: "pi", ζ: "coef0" };
const oneOf = <Name extends string>(names: readonly Name[], name: string) =>
  names.find((known) => known === name);
const functionNames = Object.keys(FUNCTIONS) as (keyof typeof FUNCTIONS)[];

/** Reads a formula, or throws an `SvmError` with the `place` of the mistake. Nothing in it is ever run. */
export function parseFormula(text: string, context: FormulaContext = {}): FormulaNode {
  const { role = "kernel", names = [], columns = context.names?.length } = context;
  const points = role === "kernel" ? (["u", "v"] as const) : (["x"] as const);
  const option = role === "kernel" ? "formula" : "transform";

  function refuse(start: number, end: number, problem: string, tooLarge = false, nearest?: string): never {
    const facts = { option, place: { start, end }, ...(nearest && { nearest }) };
    throw new SvmError(tooLarge ? "too-large" : "invalid-input", problem, [], facts);
  }

  function unknown(name: string, start: number, end: number, known: readonly string[]): never {
    const nearest = nearestTo(name, known);
    refuse(start, end, `“${name}” is not known here. Did you mean ${nearest}?`, false, nearest);
  }

  function named(name: string, start: number, end: number): FormulaNode {
    const place = { start, end, vector: false };
    const [, letter = "", digits] = /^([uvx])([1-9]\d*)?$/.exec(name) ?? [];
    const point = oneOf(points, letter);
    // x1 is always the first column and gamma the option, whatever the columns are called, unless in back ticks.
    const constant = oneOf(CONSTANTS, Object.hasOwn(GREEK, name) ? GREEK[name] : name);
    const column = role === "transform" ? names.indexOf(name) : -1;
    if (column >= 0 && (text[start] === "`" || !(constant || (point && digits))))
      return { ...place, kind: "point", name: "x", coordinate: column + 1 };
    if (constant) return { ...place, kind: "constant", name: constant };
    if (point && !digits) return { ...place, kind: "point", name: point, vector: true };
    if (point && Number(digits) > (columns ?? Number.MAX_SAFE_INTEGER))
      refuse(
        start,
        end,
        `There is no ${name}: the last coordinate is ${point}${columns}.`,
        false,
        `${point}${columns}`,
      );
    if (point) return { ...place, kind: "point", name: point, coordinate: Number(digits) };
    if (oneOf(functionNames, name)) refuse(start, end, `${name} needs brackets, as in ${name}(…).`);
    const coordinate = /\d+$/.exec(name)?.[0] ?? "";
    const alike = points.map((known) => known + (Number(coordinate) > 0 ? coordinate : ""));
    return unknown(name, start, end, [...alike, ...CONSTANTS, ...(role === "transform" ? names : [])]);
  }

  function called(
    { callee, arguments: given }: jsep.CallExpression,
    start: number,
    end: number,
  ): FormulaNode {
    const open = text.indexOf("(", start + 1);
    if (callee.type !== "Identifier" || callee.start !== undefined)
      refuse(start, end, "Write * for a product.");
    const typed = String(callee.name);
    const name = oneOf(functionNames, typed);
    if (!name && (oneOf(CONSTANTS, typed) || /^[uvx]\d*$/.test(typed)))
      refuse(open, open + 1, "Write * for a product.");
    if (!name) unknown(typed, start, start + typed.length, functionNames);
    const args = given.map(convert);
    if (args.length !== FUNCTIONS[name] || (args[1] && !text.slice(args[0].end, args[1].start).includes(",")))
      refuse(
        start,
        end,
        FUNCTIONS[name] === 1
          ? `${name} takes one value.`
          : `${name} takes two values, with a comma between.`,
      );
    const vector = name !== "sum" && name !== "prod" && args.some((arg) => arg.vector);
    return { kind: "call", name, args, start, end, vector };
  }

  function convert(expression: jsep.Expression): FormulaNode {
    const node = expression as Syntax;
    const { start = 0, end = text.length } = node;
    if (node.type === "Literal" && typeof node.value === "number") {
      if (!Number.isFinite(node.value)) refuse(start, end, "This number is too large.");
      return { kind: "number", value: node.value, start, end, vector: false };
    }
    if (node.type === "Identifier") return named(node.name, start, end);
    if (node.type === "CallExpression") return called(node, start, end);
    if (node.type === "UnaryExpression") {
      const operand = convert(node.argument);
      return node.operator === "+"
        ? operand
        : { kind: "negate", operand, start, end, vector: operand.vector };
    }
    const operator = node.type === "BinaryExpression" && oneOf(OPERATORS, node.operator);
    if (operator) {
      const [left, right] = [convert(node.left), convert(node.right)];
      const place = { start: left.start, end: right.end };
      return { kind: "binary", operator, left, right, ...place, vector: left.vector || right.vector };
    }
    const parts =
      node.type === "Compound" ? node.body : node.type === "SequenceExpression" && node.expressions;
    if (!parts) refuse(start, end, `“${text.slice(start, end)}” is not part of the notation.`);
    if (parts.length === 0) refuse(0, text.length, "The formula is empty.");
    const [first, second] = parts.slice(0, 2).map(convert);
    return refuse(first.end, second.end, "An operator is missing here. Write * for a product.");
  }

  const { length } = FORMULA_LIMITS;
  if (text.length > length)
    refuse(length, text.length, `The formula is longer than ${length} characters.`, true);
  const tree = convert(readSyntax(text, refuse));
  if (tree.vector && columns !== 1)
    refuse(0, text.length, "This gives a number for each coordinate. Put sum(…) or prod(…) round it.");
  return tree;
}
