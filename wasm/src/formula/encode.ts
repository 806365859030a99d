import type { Formula, FormulaPart } from "../../generated/engine.js";
import { SvmError } from "../error.ts";
import { invalid } from "../invalid.ts";
import { type FormulaContext, parseFormula } from "./parse.ts";
import { FORMULA_LIMITS, type FormulaNode, nodesOf } from "./tree.ts";

function partOf(node: FormulaNode): FormulaPart {
  switch (node.kind) {
    case "number":
      return { operation: "number", value: node.value };
    case "point":
      return { operation: node.name, value: node.coordinate ?? 0 };
    case "negate":
      return { operation: "negate", value: 0 };
    case "binary":
      return { operation: node.operator, value: 0 };
    default:
      return node.name === "pi"
        ? { operation: "number", value: Math.PI }
        : { operation: node.name, value: 0 };
  }
}

/** A formula as the core takes it. `index` says which of a transform's it is. */
function encode(text: unknown, context: FormulaContext, index?: number): Formula {
  const name = index === undefined ? "formula" : `transform[${index}]`;
  if (typeof text !== "string") throw invalid(name, text, "text");
  try {
    return { text, nodes: nodesOf(parseFormula(text, context)).map(partOf) };
  } catch (error) {
    if (!(error instanceof SvmError && error.place)) throw error;
    const message = `In ${name}, at character ${error.place.start + 1}: ${error.message}`;
    const place = index === undefined ? error.place : { ...error.place, index };
    throw new SvmError(error.code, message, [], { ...error.facts, place });
  }
}

export const readFormula = (text: unknown, columns?: number): Formula => encode(text, { columns });

export function readTransform(list: unknown, columns?: number): Formula[] {
  if (!Array.isArray(list)) throw invalid("transform", list, "an array with one formula for each coordinate");
  if (list.length > FORMULA_LIMITS.coordinates) {
    const message = `transform has more formulas than the limit of ${FORMULA_LIMITS.coordinates}.`;
    throw new SvmError("too-large", message, [], { option: "transform" });
  }
  return Array.from(list, (text, index) => encode(text, { role: "transform", columns }, index));
}
